"""How a slide that is too full is divided, and how a folded answer is shown on paper."""

import re
from collections.abc import Iterator
from copy import deepcopy
from dataclasses import replace

from lxml.html.builder import E

from chapter4.publish.html.blocks import HEADINGS, Block, flatten, words
from chapter4.publish.slides.layout import (
    HEIGHT,
    SMALL,
    WIDTH,
    column_widths,
    fits,
    row_heights,
    rows,
)
from chapter4.publish.slides.outline import Slide

_COVER = 420  # the room on the title slide, beside the title's own


def paginate(slides: list[Slide]) -> list[Slide]:
    """The slides, with each that is too full continued under the same heading."""
    result = []
    for slide in slides:
        if slide.cover:
            count = len(slide.body)
            while count and (
                not fits(slide.above + slide.body[:count], SMALL, _COVER)
                or any(block.tag in ("table", "details") for block in slide.body[:count])
            ):
                count -= 1
            result.append(replace(slide, body=slide.body[:count]))
            if not (slide := Slide(slide.title, slide.body[count:])).body:
                continue
        first, *rest = [slide.body] if fits(slide.body, SMALL) else _pages(slide.body)
        result += [replace(slide, body=first), *(Slide(slide.title, p, slide.notes) for p in rest)]
    return result


def unfold(slides: list[Slide]) -> list[Slide]:
    """For files where nothing can be clicked: a slide again for each answer that it unfolds."""
    result = []
    for slide in slides:
        count = sum(len(b.xpath("descendant-or-self::details[not(@open)]")) for b in slide.body)
        for opened in range(count + 1):
            root = E.div(*deepcopy(slide.body))
            for details in root.xpath(".//details[not(@open)]")[opened:]:
                details.text, details[:] = None, details.findall("summary")
                details[0].tail = None
            for details in reversed(root.xpath(".//details")):
                summary = details.find("summary")
                summary.tag, summary.text = "p", "▸ " + (summary.text or "")
                details.drop_tag()
            result.append(replace(slide, body=list(root)) if slide.body else slide)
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
    if block.tag == "details":
        inner = block[1:] if len(block) > 2 else _halves(block[-1])
        halves = [inner[: len(inner) // 2], inner[len(inner) // 2 :]] if inner else []
        return [_rebuilt(block, [block[0], *half]) for half in halves if half]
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
