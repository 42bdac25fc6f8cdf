"""Bring the Chinese catalogues up to date with the English, and list what is left to do."""

import argparse
import ast
import fnmatch
import hashlib
import io
import re
import sys
from pathlib import Path
from typing import Any

from babel.messages.catalog import Catalog, Message
from babel.messages.pofile import read_po, write_po

from chapter4.core.language import LOCALE, translate, using
from chapter4.publish import book
from chapter4.publish.folder import ERRATA
from chapter4.publish.proofread import faults
from chapter4.publish.translation import translated, translated_page, translated_workbook

FOLDER = LOCALE / "zh"
BANK = book.PACKAGE / "tutor" / "bank"
HEADER = b'msgid ""\nmsgstr ""\n"Language: zh\\n"\n"Content-Type: text/plain; charset=utf-8\\n"\n\n'
DISPLAYED = re.compile(r"\$\$.+?\$\$", re.DOTALL)
# The calls whose texts are translated, and which of their arguments those are.
MARKS = dict.fromkeys(["_", "N_", "q.tell", "q.ask", "q.slip", "q.hint", "q.solution"], slice(1))
MARKS |= {"q.choose": slice(3), "written": slice(1, 2)}


def templates() -> dict[str, Catalog]:
    """The English that each catalogue must hold, by the catalogue's name."""
    found = {"messages": Catalog()}
    taken: dict[object, Catalog] = {}  # a text that several files use has one translation
    for path in sorted(book.PACKAGE.rglob("*.py"), key=lambda p: (BANK in p.parents, p.parts)):
        name = f"bank_{path.parent.name}" if path.parent.parent == BANK else "messages"
        place = path.relative_to(book.PACKAGE).as_posix()
        for text in _marked(path):
            if text not in taken:
                taken[text] = found.setdefault(name, Catalog())
            taken[text].add(text, locations=[(place, 0)])
    return found | {f"notebooks/{name}": _page_template(name) for name in [*book.names(), "errata"]}


def _marked(path: Path) -> list[str]:
    """The texts given to MARKS, in order. Babel would miss those inside an f-string."""
    found: list[Any] = []
    for call in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(call, ast.Call) and (texts := MARKS.get(ast.unparse(call.func))):
            for given in call.args[texts]:
                found += [*given.keys, *given.values] if isinstance(given, ast.Dict) else [given]
    typed = [(x.lineno, x.col_offset, str(x.value)) for x in found if isinstance(x, ast.Constant)]
    return [text for *__, text in sorted(typed)]


def _page_template(name: str) -> Catalog:
    """Go through the motions of translating a page and its workbook, noting each text."""
    template = Catalog()

    def note(text: str) -> str:
        template.add(text)
        return text

    if name == "errata":
        translated_page((book.ROOT / ERRATA).read_bytes(), note)
    else:
        with using("en"):
            translated(book.notebook(name), note)
    for path in book.NOTEBOOKS.glob(f"{name}.xlsx"):
        translated_workbook(path.read_bytes(), note)
    return template


def load(name: str) -> Catalog:
    path = FOLDER / f"{name}.po"
    return read_po(io.BytesIO(path.read_bytes() if path.exists() else HEADER), abort_invalid=True)


def save(name: str, catalogue: Catalog) -> None:
    body = io.BytesIO()
    write_po(body, catalogue, 100, omit_header=True, ignore_obsolete=True, include_lineno=False)
    path = FOLDER / f"{name}.po"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(HEADER + body.getvalue())


def updated(name: str, template: Catalog) -> Catalog:
    """The catalogue for today's English. Where that has changed, the old Chinese is fuzzy."""
    catalogue = load(name)
    catalogue.update(template)
    if not name.startswith("notebooks/"):
        for entry in entries(catalogue):  # a text may have moved here from another file
            if (known := translate(str(entry.id), "zh")) != entry.id and not _finished(entry):
                entry.string = known
                entry.flags.discard("fuzzy")
    return catalogue


def entries(catalogue: Catalog) -> list[Message]:
    return [entry for entry in catalogue if entry.id]


def problems(catalogue: Catalog, template: Catalog) -> dict[str, str]:
    """What is wrong, by English text."""
    found = {str(entry.id): "missing" for entry in entries(template) if entry.id not in catalogue}
    for entry in entries(catalogue):
        english = str(entry.id)
        if english not in template:
            found[english] = "no longer in the English"
        elif not _finished(entry):
            found[english] = "outdated" if entry.string else "missing"
        elif wrong := faults(english, str(entry.string)):
            found[english] = "; ".join(wrong)
    return found


def key(english: object) -> str:
    """A short name for a text, so that a translator need not retype it."""
    return hashlib.sha256(str(english).encode()).hexdigest()[:6]


def fill(catalogues: list[Catalog], answers: str) -> None:
    """Enter translations, each written after `@@ KEY`, on that line or below it."""
    by_key = {key(entry.id): entry for catalogue in catalogues for entry in entries(catalogue)}
    for block in re.split(r"^@@ *", answers, flags=re.MULTILINE)[1:]:
        name, text = block[:6], block[6:].strip()
        if name not in by_key:
            print(f"Skipped {name}: no text has this key now.", file=sys.stderr)
            continue
        entry, english = by_key[name], str(by_key[name].id)
        for formula in DISPLAYED.findall(english):
            text = text.replace("$$=$$", formula, 1)
        if text:  # it keeps the spaces around the English
            entry.string = english if text == "=" else english.replace(english.strip(), text)
            entry.flags.discard("fuzzy")


def _finished(entry: Message) -> bool:
    return bool(entry.string) and not entry.fuzzy


def main() -> int:
    parser = argparse.ArgumentParser("python start.py catalogues", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help="default: count what each lacks")
    parser.add_argument("--fill", type=Path, metavar="FILE", help="translations to enter")
    options = parser.parse_args()
    english = templates()
    known = {name.removeprefix("notebooks/"): name for name in english}
    matches = [fnmatch.filter(known, pattern) for pattern in options.names or ["*"]]
    if not all(matches):
        parser.error(f"the catalogues are {', '.join(known)}")
    if options.fill and not options.names:
        parser.error("--fill needs the name of a catalogue")
    names = [known[short] for match in matches for short in match]
    chosen = {name: updated(name, english[name]) for name in names}
    if options.fill:
        fill(list(chosen.values()), options.fill.read_text(encoding="utf-8-sig"))
    left = 0
    for name, catalogue in chosen.items():
        save(name, catalogue)
        to_do = problems(catalogue, english[name])
        left += len(to_do)
        print(f"{name.removeprefix('notebooks/')}: {len(to_do)} of {len(catalogue)} to do")
        for text, problem in to_do.items() if options.names else ():
            print(f"@@ {key(text)}\n{text}")
            if problem != "missing":
                print(f"!! {problem}. The Chinese is now:\n{catalogue[text].string}")
    return 1 if left else 0


if __name__ == "__main__":
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    sys.exit(main())
