"""How much room blocks take, and how a slide that is too full is divided.

Lengths are pixels of a 1280 × 720 slide; `size` is the type size. These are estimates: a browser
makes the last adjustment itself, and PowerPoint is laid out from them directly.
"""

import math
import re
from collections.abc import Iterator
from copy import deepcopy
from unicodedata import east_asian_width

from lxml.html.builder import E

from chapter4.publish.render.markup import BLOCKS, HEADINGS, Block, flatten, words
from chapter4.publish.render.outline import Slide

WIDTH, HEIGHT = 1152, 540  # the room under a one-line heading
LARGE, SMALL = 32, 23  # type shrinks this far before a slide is divided
LINE, GAP, CODE, CELL = 1.35, 0.6, 0.78, 1.2  # in ems: leading, between blocks, code, cell padding
FIGURE, CAPTION = 300, 40  # the least height of a figure; that of its sliders or caption
BESIDE = 0.38  # the text's share of the width beside a figure
MONO = 1.28  # how much wider code is than prose
_STACKED = ("mfrac", "mtable", "munder", "mover", "munderover")


def text_width(text: str | None) -> float:
    """In ems."""
    return sum(1 if east_asian_width(c) in "WF" else 0.47 + 0.09 * c.isdigit() for c in text or "")


def width(node: Block) -> float:
    """The width in ems of an element set on one line."""
    if node.tag in _STACKED:
        return max(map(width, node), default=0) + 0.2
    if node.tag in ("msub", "msup", "msubsup"):
        return width(node[0]) + 0.7 * max(map(width, node[1:]))
    if node.tag == "mo":
        return 0.4 if node.get("stretchy") or node.text in (",", "′", ".") else 1.2
    if node.tag == "mspace":
        return float(node.get("width", "0").removesuffix("em"))
    own: float = text_width(node.text) * (1.15 if node.tag in ("mi", "code") else 1)
    return own + int(node.tag == "mtd") + sum(width(c) + text_width(c.tail) for c in node)


def depth(node: Block) -> float:
    """The height in lines of an element's tallest formula."""
    parts = [depth(child) for child in node]
    if node.tag == "mtable":
        return sum(parts) * 1.2
    if node.tag in _STACKED:
        small = node.xpath("ancestor::math[@display='inline'][not(ancestor::p[@class])]")
        return max(1, sum(parts) * (0.65 if small else 0.9))
    return max(parts, default=1)


def rows(table: Block) -> list[Block]:
    return list(table.xpath("tr | */tr"))


def column_widths(table: Block, size: float, room: float) -> list[float]:
    """Each column's width. In a table that is too wide, the columns of prose wrap."""
    count = max(map(len, rows(table)), default=0)
    columns = [[row[j] for row in rows(table) if j < len(row)] for j in range(count)]
    most = [(max(map(width, column)) * 1.06 + CELL) * size for column in columns]
    least = [(max(map(_unbreakable, column)) * 1.06 + CELL) * size for column in columns]
    slack = sum(most) - sum(least)
    share = min(1, max(0, (room - sum(least)) / slack)) if slack > 0 else 1
    return [low + share * (high - low) for low, high in zip(least, most, strict=True)]


def row_heights(table: Block, size: float, room: float) -> list[float]:
    widths = column_widths(table, size, room)
    return [
        0.3 * size
        + max(
            (
                _lines(c, w / size - CELL + 0.01) * LINE * size
                for c, w in zip(row, widths, strict=False)
            ),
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
        per_line = (room - size) / (size * CODE * MONO) + 0.01
        lines = block.text_content().rstrip("\n").split("\n")
        count = sum(max(1, math.ceil(text_width(line) / per_line)) for line in lines)
        return (count * LINE * CODE + 0.8) * size
    inner = [child for child in block if child.tag in BLOCKS or child.tag == "li"]
    if not inner:
        return _lines(block, room / size) * LINE * size + 0.3 * size * int(block.tag == "li")
    own = math.ceil((width(block) - sum(map(width, inner)) - len(inner)) * size / room)
    own = max(own, bool((block.text or "").strip()))
    indent = 0 if block.tag == "li" else 1.5 * size
    return own * LINE * size + sum(height(child, size, room - indent) for child in inner)


def code_size(code: Block, size: float, room: float) -> float:
    """The type size for code: somewhat smaller if that keeps its lines whole."""
    longest = max(map(text_width, code.text_content().split("\n")))
    return min(size, max(SMALL, room / (longest * CODE * MONO + 1)))


def aspect(figure: Block) -> float:
    return int(figure[0].get("width")) / int(figure[0].get("height"))


def beside(blocks: list[Block]) -> bool:
    """Whether text goes to the left of the figure that follows it, rather than above."""
    *text, last = blocks or [E.p()]
    return (
        last.tag == "figure"
        and aspect(last) < 1.45
        and {block.tag for block in text} in ({"p"}, {"ul"}, {"p", "ul"})
        and all(width(piece) < 12 for block in text for piece in block.xpath(".//math"))
        and sum(height(block, 28, WIDTH * BESIDE) + GAP * 28 for block in text) < HEIGHT - 50
    )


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


def paginate(slides: list[Slide]) -> list[Slide]:
    """The slides, with each that is too full continued under the same heading."""
    result = []
    for slide in slides:
        if slide.cover and not fits(slide.body, LARGE, 200):
            result.append(Slide(slide.title, [], slide.notes, cover=True))
            slide = Slide(slide.title, slide.body)
        pages = [slide.body] if fits(slide.body, SMALL) else _pages(slide.body)
        result += [Slide(slide.title, page, slide.notes, slide.cover) for page in pages]
    return result


def _pages(blocks: list[Block]) -> list[list[Block]]:
    pages: list[list[Block]] = [[]]
    for piece in (piece for block in blocks for piece in _pieces(block)):
        page = pages[-1]
        if page and not fits([*page, piece], SMALL + 2):
            leads_in = page[-1].tag in HEADINGS or "source" in page[-1].classes
            leads_in |= words(page[-1]).endswith((":", "："))
            moves = leads_in and len(page) > 1 and fits([page[-1], piece], SMALL)
            pages.append([page.pop()] if moves else [])
        pages[-1].append(piece)
    return pages


def _pieces(block: Block) -> Iterator[Block]:
    """The block, or its halves, quarters… once they fit on a slide."""
    halves = [] if fits([block], SMALL) else _halves(block)
    if not halves:
        yield block
    for half in halves:
        yield from _pieces(half)


def _halves(block: Block) -> list[Block]:
    """Smaller blocks with the same content; none if it cannot be divided."""
    if block.tag == "table":
        return _table_halves(block)
    if block.tag in ("ul", "ol") and len(block) > 1:
        first, second, middle = deepcopy(block), deepcopy(block), len(block) // 2
        del first[middle:], second[:middle]
        second.set("start", str(int(block.get("start", 1)) + middle))
        return [first, second]
    if block.tag in ("ul", "ol", "blockquote"):
        return flatten(block if block.tag == "blockquote" else block[0])
    # Cut text after a line, else a sentence, else a word, else anywhere.
    for boundary in (r"(?<=\n)",) * (block.tag == "pre") + (r"(?<=[.!?] )|(?<=。)", r"(?<= )", ""):
        parts = re.split(boundary, block.text or "")
        for child in block:
            parts += [child, *re.split(boundary, child.tail or "")]
        parts = [part for part in parts if not isinstance(part, str) or part]
        cuts = [i for i in range(1, len(parts)) if _ends(parts[i - 1], boundary)]
        if cuts:
            cut = min(cuts, key=lambda i: abs(2 * i - len(parts)))
            return [_rebuilt(block, parts[:cut]), _rebuilt(block, parts[cut:])]
    if (
        len(block) == 1
        and block[0].tag in ("code", "span", "em", "strong")
        and not block.xpath(".//math")
    ):
        block[0].drop_tag()  # one long run of code or emphasis
        return [block]
    return []


def _ends(part: Block | str, boundary: str) -> bool:
    return not boundary or (
        isinstance(part, str) and bool(re.compile(boundary).match(part, len(part)))
    )


def _rebuilt(block: Block, parts: list[Block | str]) -> Block:
    parts = [deepcopy(part) for part in parts]
    for part in parts:
        if not isinstance(part, str):
            part.tail = None
    return E(block.tag, dict(block.attrib), *parts)


def _table_halves(table: Block) -> list[Block]:
    """Divided by columns if too wide, else by rows. Both halves keep the headings."""
    first, second = deepcopy(table), deepcopy(table)
    long = len(rows(table)) * SMALL > HEIGHT
    widths = [] if long else column_widths(table, SMALL, WIDTH)
    if sum(widths) > WIDTH + 1 and len(widths) > 2:
        middle = (len(widths) + 1) // 2
        for left, right in zip(rows(first), rows(second), strict=True):
            del left[middle:], right[1:middle]
        return [first, second]
    top, bottom = (half.xpath("tr | tbody/tr") for half in (first, second))
    if len(top) < 2 or not (long or sum(row_heights(table, SMALL, WIDTH)) > HEIGHT):
        return []
    for row in top[len(top) // 2 :] + bottom[: len(top) // 2]:
        row.getparent().remove(row)
    return [first, second]


def _unbreakable(cell: Block) -> float:
    """The width of the longest word or formula; a short cell is never broken."""
    prose = " ".join(cell.xpath(".//text()[not(ancestor::math)]"))
    parts = [*(min(text_width(word), 8) for word in prose.split()), *map(width, cell.iter("math"))]
    return max([*parts, min(width(cell), 6)])


def _lines(block: Block, ems: float) -> float:
    across = width(block)
    count = 1 if across <= ems else math.ceil(across * 1.05 / max(ems, 1))
    pictures = len(block.xpath(".//img")) * 4
    return count + len(block.xpath(".//br")) + pictures + (depth(block) - 1) * min(count, 2)
