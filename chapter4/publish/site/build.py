"""Make the whole site in a scratch folder, and put it in place only when all went well."""

import os
from pathlib import Path
from tempfile import TemporaryDirectory

import lxml.html

from chapter4.core.language import LOCALE, _, language
from chapter4.publish import book
from chapter4.publish.execute import run_book
from chapter4.publish.saving import save_folder
from chapter4.publish.site import fonts, practice, reading, runtime, shell, solve
from chapter4.tutor.catalogue import load_own


def export(out: Path, bank: Path | None = None) -> Path:
    """Write the site into `out`, with the exercises of `bank` too, and give its front page."""
    nearest = next(place for place in (out.absolute(), *out.absolute().parents) if place.exists())
    if not nearest.is_dir() or not os.access(nearest, os.W_OK):  # say so before the long part
        message = _("{path} is not a folder that you can write to. Choose another --out.")
        raise ValueError(message.format(path=nearest))
    if bank:
        load_own(bank)
    with TemporaryDirectory() as scratch:
        draft = Path(scratch)
        runtime.write(draft, bank)  # first, as it may find that Node.js is missing
        shell.write(draft)
        # The front page stands in for the start page.
        others = [name for name in book.names() if name not in (*book.SECTIONS, book.START)]
        reading.write(draft, run_book([*book.SECTIONS, *others], "html", _("Making the site")))
        practice.write(draft)
        solve.write(draft)
        _add_chinese(draft, bank)
        files = sorted(path for path in draft.rglob("*") if path.is_file())
        save_folder({path.relative_to(draft).as_posix(): path.read_bytes() for path in files}, out)
    return out / "index.html"


def _add_chinese(draft: Path, bank: Path | None) -> None:
    """Fonts for the pages' text, and for whatever Python may say in the browser."""
    pages = sorted(draft.glob("*.html"))
    sources = [*pages, *(LOCALE / language()).glob("*.po"), *([bank] if bank else [])]
    text = "".join(path.read_text(encoding="utf-8") for path in sources)
    titles = "//h1//text() | //article/h2//text() | //*[@class='front']//h2//text()"
    headings = [lxml.html.fromstring(page.read_bytes()).xpath(titles) for page in pages]
    for name, font in fonts.chinese(text, "".join(map("".join, headings))).items():
        (draft / "assets" / name).write_bytes(font)
