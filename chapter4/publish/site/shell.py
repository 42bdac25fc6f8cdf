"""What every page of the site has: its head, its bar of links and its assets."""

import json
from collections.abc import Iterable
from html import escape
from pathlib import Path
from zlib import crc32

from chapter4.core.language import N_, _
from chapter4.publish.html.files import asset
from chapter4.publish.html.page import document
from chapter4.publish.site import fonts

ASSETS = Path(__file__).parent / "assets"
TABS = {"index": N_("Read"), "practice": N_("Practise"), "solve": N_("Solve")}
# The browser refuses any other host, and any script written into the page.
# Older Safari needs 'unsafe-eval' for WebAssembly.
_POLICY = (
    "default-src 'self' data: blob:; style-src 'self' 'unsafe-inline'; "
    "script-src 'self' blob: 'unsafe-eval'; base-uri 'none'"
)


def save(
    path: Path, title: str, body: str, styles: Iterable[str] = (), scripts: Iterable[str] = ()
) -> None:
    """Write a page. `body` is HTML; `styles` and `scripts` name files in assets/."""
    tab = path.stem if path.stem in TABS else "index"
    name, skip = _("Bayesian Analysis"), _("Skip to the text")
    head = [f'<link rel="stylesheet" href="{_address(style)}">' for style in ("site.css", *styles)]
    head += [f'<script defer src="{_address(script)}"></script>' for script in scripts]
    links = [
        f'<a href="{key}.html"{" aria-current=true" * (key == tab)}>{escape(_(label))}</a>'
        for key, label in TABS.items()
    ]
    head += ['<meta name="color-scheme" content="light dark">']
    head += ['<link rel="icon" href="assets/icon.svg">']
    body = f"""<a class="skip" href="#main">{skip}</a>
<header class="bar"><a class="home" href="index.html"><span>{name}</span></a>
<nav>{"".join(links)}</nav></header>
<main id="main">
{body}
</main>"""
    page = document(name if title == name else f"{title} · {name}", _POLICY, "".join(head), body)
    path.write_text(page, encoding="utf-8", newline="\n")


def data(id: str, value: object) -> str:
    """An element that holds JSON for a page's scripts."""
    text = json.dumps(value, ensure_ascii=False).replace("<", "\\u003c")
    return f'<script type="application/json" id="{id}">{text}</script>'


def write(out: Path) -> None:
    """Every page's styles, scripts and Latin fonts."""
    (out / "assets").mkdir(parents=True, exist_ok=True)
    for name, content in (_assets() | fonts.latin()).items():
        (out / "assets" / name).write_bytes(content)


def _assets() -> dict[str, bytes]:
    own = {path.name: path.read_bytes() for path in ASSETS.iterdir() if path.is_file()}
    return own | {"sliders.js": asset("sliders.js").encode()}


def _address(name: str) -> str:
    """It changes with the file, or a browser would run its old copy in a new page."""
    return f"assets/{name}?v={crc32(_assets().get(name, b'')):08x}"
