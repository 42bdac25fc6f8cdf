"""What every page of the site has: its head, its bar of links and its assets."""

import shutil
from collections.abc import Iterable
from html import escape
from pathlib import Path

from chapter4.core.language import N_, _, language

ASSETS = Path(__file__).parent / "assets"
TABS = {"index": N_("Read"), "practice": N_("Practise"), "solve": N_("Solve")}
# The browser refuses any other host, and any script written into the page.
# Older Safari needs 'unsafe-eval' for WebAssembly.
_POLICY = (
    "default-src 'self' data: blob:; style-src 'self' 'unsafe-inline'; "
    "script-src 'self' blob: 'unsafe-eval'; base-uri 'none'"
)


def page(
    title: str,
    body: str,
    *,
    styles: Iterable[str] = (),
    scripts: Iterable[str] = (),
    tab: str = "index",
) -> str:
    """A whole page. `body` is HTML; `styles` and `scripts` name files in assets/."""
    name = _("Bayesian Analysis")
    head = [f'<link rel="stylesheet" href="assets/{style}">' for style in ("site.css", *styles)]
    head += [f'<script defer src="assets/{script}"></script>' for script in scripts]
    links = [
        f'<a href="{key}.html"{" aria-current=true" * (key == tab)}>{escape(_(label))}</a>'
        for key, label in TABS.items()
    ]
    return f"""<!doctype html>
<html lang="{ {"zh": "zh-Hans"}.get(language(), language()) }">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<meta http-equiv="Content-Security-Policy" content="{_POLICY}">
<link rel="icon" href="assets/icon.svg">
<title>{escape(name if title == name else f"{title} · {name}")}</title>
{"".join(head)}
</head>
<body>
<a class="skip" href="#main">{_("Skip to the text")}</a>
<header class="bar"><a class="home" href="index.html"><span>{name}</span></a>
<nav>{"".join(links)}</nav></header>
<main id="main">
{body}
</main>
</body>
</html>
"""


def write(out: Path) -> None:
    """Copy every page's styles and scripts."""
    shutil.copytree(ASSETS, out / "assets", dirs_exist_ok=True, copy_function=shutil.copyfile)
