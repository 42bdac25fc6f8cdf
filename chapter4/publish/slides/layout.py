"""How much room blocks take.

Lengths are pixels of a 1280 × 720 slide; `size` is the type size. These are estimates: a browser
makes the last adjustment itself, and PowerPoint is laid out from them directly.
"""

import math
from unicodedata import east_asian_width

from lxml.html.builder import E

from chapter4.publish.html import formulas
from chapter4.publish.html.blocks import BLOCKS, COLUMN, Block, words

WIDTH, HEIGHT = COLUMN, 540  # the room under a one-line heading
LARGE, SMALL = 32, 23  # type shrinks this far before a slide is divided
LINE, GAP, CODE, CELL = 1.35, 0.6, 0.78, 1.2  # in ems: leading, between blocks, code, cell padding
FIGURE, CAPTION = 300, 40  # the least height of a figure; that of its sliders or caption
BESIDE = 0.38  # the text's share of the width beside a figure
MONO = 1.28  # how much wider code is than prose
TALLEST = 480  # a picture of a stated size


def text_width(text: str | None) -> float:
    """In ems."""
    return sum(1 if east_asian_width(c) in "WF" else 0.47 + 0.09 * c.isdigit() for c in text or "")


def width(node: Block) -> float:
    """The width in ems of an element set on one line."""
    if "data-tex" in node.attrib:
        return formulas.size(node)[0]
    own: float = text_width(node.text) * (1.15 if node.tag == "code" else 1)
    return own + sum(width(child) + text_width(child.tail) for child in node)


def depth(node: Block) -> float:
    """The height in lines of an element's tallest formula."""
    return max([1, *((formulas.size(f)[1] + 0.1) / LINE for f in formulas.formulas_in([node]))])


def picture_size(image: Block, size: float, room: float = WIDTH) -> tuple[float, float]:
    """A picture among text keeps its size, unless it is too large or the type has had to shrink."""
    across, down = int(image.get("width")), int(image.get("height"))
    scale = min(1, room / across, TALLEST / down) * min(1, size / SMALL)
    return across * scale, down * scale


def picture_rows(block: Block, size: float, room: float) -> list[list[Block]]:
    """The block's pictures, as many in a row as there is room for."""
    found: list[list[Block]] = []
    used = room
    for image in block.iter("img"):
        across = picture_size(image, size, room)[0]
        if (
            used + across > room + 1
            or not found
            or image.xpath("preceding-sibling::*[1][self::br]")
        ):
            found.append([])
            used = 0
        found[-1].append(image)
        used += across
    return found


def pictures_height(block: Block, size: float, room: float) -> float:
    lines = picture_rows(block, size, room)
    return sum(max(picture_size(image, size, room)[1] for image in line) + 8 for line in lines)


def rows(table: Block) -> list[Block]:
    return list(table.xpath("tr | */tr"))


def column_widths(table: Block, size: float, room: float) -> list[float]:
    """Each column's width. In a table that is too wide, the columns of prose wrap."""
    count = max(map(len, rows(table)), default=0)
    columns = [[row[j] for row in rows(table) if j < len(row)] for j in range(count)]
    most = [(max(map(width, column)) * 1.06 + CELL) * size for column in columns]
    least = [(max(map(_unbreakable, column)) * 1.06 + CELL) * size for column in columns]
    for j, column in enumerate(columns):
        wide = max(sum(picture_size(i, size)[0] for i in cell.iter("img")) for cell in column)
        most[j] = max(most[j], wide + CELL * size)
        least[j] = max(least[j], min(most[j], wide + CELL * size, room / count))
    slack = sum(most) - sum(least)
    share = min(1, max(0, (room - sum(least)) / slack)) if slack > 0 else 1
    return [low + share * (high - low) for low, high in zip(least, most, strict=True)]


def row_heights(table: Block, size: float, room: float) -> list[float]:
    widths = column_widths(table, size, room)
    return [
        0.3 * size
        + max(
            (_flowed(c, size, w - (CELL - 0.01) * size) for c, w in zip(row, widths, strict=False)),
            default=0,
        )
        for row in rows(table)
    ]


def height(block: Block, size: float, room: float = WIDTH) -> float:
    if block.tag == "figure":
        return min(FIGURE, room / aspect(block)) + CAPTION * (
            "data-frames" in block.attrib or len(block) > 1
        )
    if block.tag == "table":
        return sum(row_heights(block, size, room))
    if block.tag == "pre":
        size = code_size(block, size, room)
        if "whole" in block.classes:
            room = math.inf
        per_line = (room - size) / (size * CODE * MONO) + 0.01
        lines = block.text_content().rstrip("\n").split("\n")
        count = sum(max(1, math.ceil(text_width(line) / per_line)) for line in lines)
        return (count * LINE * CODE + 0.8) * size
    inner = [child for child in block if child.tag in BLOCKS or child.tag in ("li", "summary")]
    if not inner:
        return _flowed(block, size, room) + 0.3 * size * int(block.tag == "li")
    own = math.ceil((width(block) - sum(map(width, inner)) - len(inner)) * size / room)
    own = max(own, bool((block.text or "").strip()))
    indent = 0 if block.tag == "li" else 1.5 * size
    gaps: float = GAP * size * (len(inner) - 1) * (block.tag == "details")
    return own * LINE * size + gaps + sum(height(child, size, room - indent) for child in inner)


def code_size(code: Block, size: float, room: float) -> float:
    """The type size for code: somewhat smaller if that keeps its lines whole."""
    lines = code.text_content().split("\n")
    if "whole" in code.classes:
        longest = max(sum(1 if east_asian_width(c) in "WF" else 0.61 for c in s) for s in lines)
        return min(size, room / (longest * CODE + 1))
    return min(size, max(SMALL, room / (max(map(text_width, lines)) * CODE * MONO + 1)))


def aspect(figure: Block) -> float:
    return int(figure[0].get("width")) / int(figure[0].get("height"))


def beside(blocks: list[Block]) -> bool:
    """Whether text goes to the left of the figure that follows it, rather than above."""
    *text, last = blocks or [E.p()]
    return (
        last.tag == "figure"
        and aspect(last) < 1.45
        and {block.tag for block in text} in ({"p"}, {"ul"}, {"p", "ul"})
        and all(width(formula) < 12 for formula in formulas.formulas_in(text))
        and sum(height(block, 28, WIDTH * BESIDE) + GAP * 28 for block in text) < HEIGHT - 50
    )


def smallest_label(blocks: list[Block], size: float) -> float:
    """The type size at which the labels of the book's figures are seen, among text of `size`."""
    figures = [block for block in blocks if block.tag == "figure"]
    across, spare = WIDTH, HEIGHT - sum(height(block, size) + GAP * size for block in blocks)
    spare += GAP * size
    if beside(blocks):
        across, spare = int(WIDTH * (1 - BESIDE)) - 32, HEIGHT - height(blocks[-1], size)
    sizes = [math.inf]
    for figure in figures:
        tall = height(figure, size) + spare / len(figures) - CAPTION * (len(figure) > 1)
        scale = min(across, tall * aspect(figure)) / int(figure[0].get("width"))
        sizes.append(float(figure[0].get("data-label", math.inf)) * scale)
    return min(sizes)


def fits(blocks: list[Block], size: float, room: float = HEIGHT) -> bool:
    if any(len(rows(block)) * size > room for block in blocks):
        return False  # with no need to measure
    if beside(blocks):
        blocks, across = blocks[:-1], WIDTH * BESIDE
    else:
        across = WIDTH
    if any(b.tag == "table" and sum(column_widths(b, size, across)) > across + 1 for b in blocks):
        return False
    return sum(height(block, size, across) + GAP * size for block in blocks) - GAP * size <= room


def _unbreakable(cell: Block) -> float:
    """The width of the longest word or formula; a short cell is never broken."""
    prose = " ".join(cell.xpath(".//text()[not(ancestor::*/@data-tex)]"))
    whole = map(width, formulas.formulas_in([cell]))
    parts = [*(min(text_width(word), 8) for word in prose.split()), *whole]
    return max([*parts, min(width(cell), 6)])


def _flowed(block: Block, size: float, room: float) -> float:
    """The height of text that wraps, and of the pictures in it."""
    pictures, across, ems = pictures_height(block, size, room), width(block), room / size
    if pictures and not words(block):
        return pictures
    count = 1 if across <= ems else math.ceil(across * 1.05 / max(ems, 1))
    breaks = len(block.xpath(".//br")) + len(block.xpath(".//p[text()] | .//li")[1:])
    lines: float = count + breaks + (depth(block) - 1) * min(count, 2)
    return lines * LINE * size + pictures
