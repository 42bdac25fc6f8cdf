"""The site's fonts, cut small. site.css and reading.css name these files."""

import io
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from fontTools.ttLib import TTFont

from chapter4.publish.html.files import CHINESE_FONT, packaged
from chapter4.publish.html.fonts import subset
from chapter4.publish.html.page import SANS

_SERIF = packaged("font_source_serif_pro", "files")
_LATIN = {
    "text.woff": SANS / "source-sans-pro-regular.ttf",
    "text-italic.woff": SANS / "source-sans-pro-italic.ttf",
    "text-bold.woff": SANS / "source-sans-pro-semibold.ttf",
    "book.woff": _SERIF / "SourceSerifPro-Regular.otf",
    "book-italic.woff": _SERIF / "SourceSerifPro-It.otf",
    "book-bold.woff": _SERIF / "SourceSerifPro-Semibold.otf",
}
# Latin-1, Greek, and punctuation up to mathematical signs.
_CHARACTERS = [*range(0x20, 0x100), *range(0x391, 0x3CA), *range(0x2000, 0x2300)]


@cache
def latin() -> dict[str, bytes]:
    return {name: _woff(font, _CHARACTERS) for name, font in _LATIN.items()}


def chinese(text: str, titles: str) -> dict[str, bytes]:
    """A fallback that has every character of `text`, and a book face for `titles`."""
    serif = CHINESE_FONT.with_name("NotoSerifSC-Regular.otf")
    return {
        "chinese.woff": _woff(CHINESE_FONT, map(ord, text)),
        "chinese-titles.woff": _woff(serif, map(ord, titles + "—“”…")),
    }


def _woff(font: Path, characters: Iterable[int]) -> bytes:
    """WOFF is compressed, which a plain server would not do for us."""
    small = TTFont(io.BytesIO(subset(font, characters)), recalcTimestamp=False)
    small.flavor = "woff"
    small.save(buffer := io.BytesIO())
    return buffer.getvalue()
