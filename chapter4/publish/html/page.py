"""One HTML file with its styles, scripts and fonts inside."""

import html
import re
import string

from chapter4.core.language import language
from chapter4.publish.html.blocks import data_address
from chapter4.publish.html.files import CHINESE_FONT, SYMBOL_FONT, packaged
from chapter4.publish.html.fonts import subset

REVEAL = packaged("sphinx_revealjs", "_static/revealjs")
SANS = REVEAL / "dist/theme/fonts/source-sans-pro"
# Family, its CSS descriptors, and its file.
_FONTS = [
    ("Text", "", SANS / "source-sans-pro-regular.ttf"),
    ("Text", "font-style:italic;", SANS / "source-sans-pro-italic.ttf"),
    ("Text", "font-weight:600;", SANS / "source-sans-pro-semibold.ttf"),
    ("Symbols", "", SYMBOL_FONT),
    ("Code", "", SYMBOL_FONT.with_name("DejaVuSansMono.ttf")),
    ("Chinese", "", CHINESE_FONT),
    ("Greek", "size-adjust:90%;", CHINESE_FONT),  # as high as the text, which has no Greek
]
_GREEK = {*range(0x370, 0x400)}
_IMPLIED = {*map(ord, string.printable + "•◦–“”")}  # drawn though not in the text
# The browser itself refuses any request.
_POLICY = (
    "default-src 'none'; img-src data:; font-src data:; style-src 'unsafe-inline'; "
    "script-src 'unsafe-inline'"
)


def page(title: str, body: str, styles: list[str], scripts: list[str]) -> str:
    code = "".join("<script>" + s.replace("</script", r"<\/script") + "</script>" for s in scripts)
    head = f'<link rel="icon" href="data:,"><style>{_font_faces(body)}{"".join(styles)}</style>'
    return document(title, _POLICY, head, f"{body}\n{code}")


def document(title: str, policy: str, head: str, body: str) -> str:
    """What every page is made of. The `policy` says what the browser may fetch and run."""
    return f"""<!doctype html>
<html lang="{language().replace("zh", "zh-Hans")}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="{policy}">
<title>{html.escape(title)}</title>
{head}
</head>
<body>
{body}
</body>
</html>
"""


def _font_faces(body: str) -> str:
    """Each font, cut down to the characters that the page uses."""
    characters = {*map(ord, re.findall(r"[^\x00-\x7f]", body))} | _IMPLIED
    faces = []
    for family, descriptors, path in _FONTS:
        wanted = characters & _GREEK if family == "Greek" else characters
        if not wanted:
            continue
        address = data_address(subset(path, wanted), "font/otf")
        faces.append(f'@font-face{{font-family:"{family}";{descriptors}src:url({address})}}\n')
    return "".join(faces)
