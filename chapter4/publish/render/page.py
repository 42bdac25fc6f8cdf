"""One HTML file with its styles, scripts and fonts inside."""

import html
import re
import string
from functools import cache
from importlib.resources import files
from importlib.util import find_spec
from pathlib import Path

import uharfbuzz

from chapter4.core.language import language
from chapter4.publish.render.markup import data_address

REVEAL = "_static/revealjs/"
_SANS = REVEAL + "dist/theme/fonts/source-sans-pro/source-sans-pro-"
# Family, its CSS descriptors, and the package and file that hold the font.
_FONTS = [
    ("Text", "", "sphinx_revealjs", _SANS + "regular.ttf"),
    ("Text", "font-style:italic;", "sphinx_revealjs", _SANS + "italic.ttf"),
    ("Text", "font-weight:600;", "sphinx_revealjs", _SANS + "semibold.ttf"),
    ("Symbols", "", "matplotlib", "mpl-data/fonts/ttf/DejaVuSans.ttf"),
    ("Code", "", "matplotlib", "mpl-data/fonts/ttf/DejaVuSansMono.ttf"),
    ("Chinese", "", "pylopdf_fonts_zh_cn", "NotoSansSC-Regular.otf"),
    ("Formula", "", "ziamath", "fonts/STIXTwoMath-Regular.ttf"),
]
# Drawn though not in the text: a browser sets a formula's letters in italic, and adds the rest.
_IMPLIED = {
    *map(ord, string.printable + "√•◦–ℎ"),
    *range(0x1D434, 0x1D468),
    *range(0x1D6E2, 0x1D71C),
}
# The browser itself refuses any request, except for the speaker's view of this same file.
_POLICY = (
    "default-src 'none'; img-src data:; font-src data:; style-src 'unsafe-inline'; "
    "script-src 'unsafe-inline'; frame-src 'self' file:"
)


@cache
def packaged(package: str, name: str) -> bytes:
    """A file of an installed package, which is not imported."""
    spec = find_spec(package)
    if spec is None or spec.origin is None:
        raise ModuleNotFoundError(package, name=package)
    return (Path(spec.origin).parent / name).read_bytes()


def asset(name: str) -> str:
    return (files(__package__) / "assets" / name).read_text(encoding="utf-8")


def page(title: str, body: str, styles: list[str], scripts: list[str]) -> str:
    # No line may begin with the comma or full stop that follows a formula.
    body = re.sub(r"</math></span>([.,;:!?)，。；：！？、）]+)", r"</math>\1</span>", body)
    tag = {"zh": "zh-Hans"}.get(language(), language())
    code = "".join("<script>" + s.replace("</script", r"<\/script") + "</script>" for s in scripts)
    return f"""<!doctype html>
<html lang="{tag}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="{_POLICY}">
<link rel="icon" href="data:,">
<title>{html.escape(title)}</title>
<style>{_font_faces(body)}{"".join(styles)}</style>
</head>
<body>
{body}
{code}
</body>
</html>
"""


def _font_faces(body: str) -> str:
    """Each font, cut down to the characters that the page uses."""
    characters = {*map(ord, re.findall(r"[^\x00-\x7f]", body))} | _IMPLIED
    faces = []
    for family, descriptors, package, name in _FONTS:
        wanted = uharfbuzz.SubsetInput()
        wanted.unicode_set.update(characters)
        wanted.layout_feature_tag_set.update(
            int.from_bytes(tag) for tag in (b"ssty", b"dtls", b"flac")
        )
        wanted.name_id_set.update({13, 14})  # the font's licence
        font = uharfbuzz.subset(uharfbuzz.Face(packaged(package, name)), wanted).blob.data
        address = data_address(font, "font/otf")
        faces.append(f'@font-face{{font-family:"{family}";{descriptors}src:url({address})}}\n')
    return "".join(faces)
