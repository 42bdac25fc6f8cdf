"""A tree's drawing as SVG, for a page that has no matplotlib. A point becomes a pixel."""

import math
import re
from collections.abc import Iterator
from html import escape

from chapter4.core.fonts import CHINESE_FONT
from chapter4.plot.canvas.drawing import LINE, MARK, RIM, Drawing, Words
from chapter4.plot.canvas.lettering import SMALL, columns_of

FONTS = f"'{CHINESE_FONT}', Arial, 'PingFang SC', 'Microsoft YaHei', sans-serif"
MARGIN = 8
# Widths of letters, as parts of the type size. They are ample, as the reader's font is not known.
WIDTHS = {" .,:;'|!ijlft()[]/-": 0.35, "mwMW%@…□○·×—": 1.0, "abcdeghknopqrsuvxyz0123456789+−": 0.59}


def width(line: str) -> float:
    """About how wide a line is in any plain font."""

    def letter(c: str) -> float:
        other = 0.75 if columns_of(c) == c else 1
        return next((size for letters, size in WIDTHS.items() if c in letters), other)

    return SMALL * math.fsum(map(letter, line))  # sum() rounds otherwise from Python 3.12 on


def svg(drawing: Drawing) -> str:
    """The picture, on a white ground so that it can be read in a dark page."""
    w, h = round(drawing.width) + 2 * MARGIN, round(drawing.height) + 2 * MARGIN
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{w}" height="{h}" viewBox="0 0 {w} {h}" '
        f'font-family="{FONTS}" font-size="{SMALL}">'
        f'<rect width="{w}" height="{h}" fill="#fff"/>'
        f'<g transform="translate({MARGIN} {MARGIN})">{"".join(_shapes(drawing))}</g></svg>'
    )


def _shapes(drawing: Drawing) -> Iterator[str]:
    for points, colour, thickness in drawing.strokes:
        path = " ".join(f"{x:.1f},{y:.1f}" for x, y in points)
        yield f'<path d="M{path}" fill="none" stroke="{colour}" stroke-width="{thickness}"/>'
    for x, y, chance, colour in drawing.marks:
        yield (
            f'<rect x="{x - MARK / 2:.1f}" y="{y - MARK / 2:.1f}" width="{MARK}" height="{MARK}" '
            f'rx="{MARK / 2 * chance}" fill="#fff" stroke="{colour}" stroke-width="{RIM}"/>'
        )
    for words in drawing.words:
        yield from _lines(words)


def _lines(words: Words) -> Iterator[str]:
    lines = words.text.split("\n")
    top = words.y - LINE * len(lines) * {"top": 0, "center": 0.5, "bottom": 1}[words.va]
    anchor = ' text-anchor="end"' * (words.ha == "right")
    for k, line in enumerate(lines):
        place = f'x="{words.x:.1f}" y="{top + LINE * (k + 0.8):.1f}"{anchor}'
        text = escape(re.sub("[\0-\x1f\ufffe\uffff]", "", line))  # XML has no such characters
        yield f'<text {place} fill="{words.colour}" xml:space="preserve">{text}</text>'
