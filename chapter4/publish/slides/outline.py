"""From an executed notebook to slides: by its slide metadata, or by its headings if it has none."""

from dataclasses import dataclass, field
from itertools import takewhile
from pathlib import Path
from urllib.parse import unquote

from lxml.html.builder import E
from nbformat import NotebookNode

from chapter4.core.language import _
from chapter4.publish.book import SECTIONS
from chapter4.publish.html.blocks import HEADINGS, Block, is_blank, printable, remark, words
from chapter4.publish.html.cells import cell_blocks
from chapter4.publish.html.formulas import typeset
from chapter4.publish.html.markup import resize

# A deck travels without the files that lay beside its notebook.
LOCAL_LINKS = ".//a[not(starts-with(@href, 'http') or starts-with(@href, 'mailto'))]"
_HIDING = {"hide-input", "remove-input"}
_STARTS = ("slide", "subslide")
_LOGO = 140  # the most pixels that a picture on the title slide is high


@dataclass
class Slide:
    title: Block
    body: list[Block] = field(default_factory=list)
    notes: list[Block] = field(default_factory=list)
    cover: bool = False
    above: list[Block] = field(default_factory=list)  # on the cover, what stands over the title
    unseen: list[Block] = field(default_factory=list)  # blank blocks, which may carry remarks


@dataclass
class _Cell:
    number: int
    kind: str | None
    is_text: bool
    blocks: list[Block]


def outline(notebook: NotebookNode, path: Path) -> list[Slide]:
    """The slides as their author divided them, however long. The first is the title slide."""
    cells = _cells(notebook, path)
    first = next((cell for cell in cells if cell.is_text), None)
    by_headings = not any(cell.kind in _STARTS for cell in cells if cell is not first)
    cover = Slide(E.h1(printable(path.stem.replace("_", " "))), cover=True)
    slides, pending, step = [cover], False, 0
    for cell in _fill_cover(cover, cells, by_headings):
        shown = [block for block in cell.blocks if not is_blank(block)]
        if cell.kind == "notes":
            slides[-1].notes += cell.blocks
            continue
        pending |= cell.kind in _STARTS
        step += cell.kind == "fragment"
        if cell.kind in _STARTS and not shown:
            message = _("Cell {number} starts a slide but shows nothing. Set its type to Skip.")
            cell.blocks.append(remark(E.p(), message.format(number=cell.number)))
        for block in shown:
            current = slides[-1]
            if block.tag in HEADINGS and (pending or by_headings or current.cover):
                block.tag, step = "h2", 0
                slides.append(Slide(block))
            elif pending or current.cover:
                slides.append(Slide(current.title, [block]))  # no heading: the last one still holds
                step = 0
            else:
                current.body.append(block)
                if step:
                    block.set("data-fragment-index", str(step))
            pending = False
        slides[-1].unseen += filter(is_blank, cell.blocks)
    return slides


def _cells(notebook: NotebookNode, path: Path) -> list[_Cell]:
    """The cells that are not skipped, typeset. Skipped ones may still define macros."""
    # All code is shown, unless the notebook picks the cells that show theirs, as the book's do.
    tags = [set(cell.metadata.get("tags", [])) for cell in notebook.cells]
    picks_code = path.stem in SECTIONS or any("show-code" in tag for tag in tags)
    cells = []
    for number, (cell, tag) in enumerate(zip(notebook.cells, tags, strict=True), 1):
        kind = (cell.metadata.get("slideshow") or {}).get("slide_type")
        hidden = "show-code" not in tag if picks_code else bool(_HIDING & tag)
        blocks = cell_blocks(cell, notebook, path.parent, code=not hidden)
        if path.stem not in SECTIONS:
            _remark_on_links(blocks)
        kind = "skip" if "remove-cell" in tag else kind
        cells.append(_Cell(number, kind, cell.cell_type == "markdown", blocks))
    typeset(block for cell in cells for block in cell.blocks)
    return [cell for cell in cells if cell.kind != "skip"]


def _remark_on_links(blocks: list[Block]) -> None:
    message = _("The link to {address} is shown as its text. Link to a web address instead.")
    for link in (link for block in blocks for link in block.xpath(LOCAL_LINKS)):
        remark(link, message.format(address=unquote(link.get("href"))[:80]))


def _fill_cover(cover: Slide, cells: list[_Cell], by_headings: bool) -> list[_Cell]:
    """Move the title, and what goes with it, to the cover. Gives the cells that are left.

    The title may stand below the imports, a logo or the name of the course.
    """
    texts = [cell for cell in cells if cell.is_text and cell.kind != "notes"]
    shown = [(cell, block) for cell in texts for block in cell.blocks if not is_blank(block)]
    lead = list(takewhile(lambda pair: pair[1].tag != "h1", shown))
    if len(lead) == len(shown):
        return cells
    own, title = shown[len(lead)]
    earlier = [(cell, block) for cell, block in lead if cell is not own]
    if len({cell.number for cell, __ in earlier}) > 2 or any(
        b.tag in HEADINGS for __, b in earlier
    ):
        return cells  # it heads a later section
    rest = [block for cell, block in shown[len(lead) + 1 :] if cell is own]
    lead = [(c, b) for c, b in lead if _slight(b) and (c is own or not words(b))]
    below = [(own, block) for block in (_before_sections(rest) if by_headings else rest)]
    later = cells[cells.index(own) + 1 :] if len(below) == len(rest) else []
    for cell in takewhile(lambda cell: _continues_title(cell, by_headings), later):
        below += [(cell, block) for block in cell.blocks if not is_blank(block)]
    for cell, block in (*lead, (own, title), *below):
        cell.blocks.remove(block)
        cell.kind = None
    cover.title = title
    cover.above, cover.body = ([_on_cover(b) for __, b in part] for part in (lead, below))
    return [own, *(cell for cell in cells if cell is not own)]


def _continues_title(cell: _Cell, by_headings: bool) -> bool:
    """Whether it is an author or a date in a cell of its own."""
    starts = cell.kind in (*_STARTS, "notes", "fragment")
    starts |= by_headings and any(block.tag in HEADINGS for block in cell.blocks)
    return cell.is_text and not starts and all(map(_slight, cell.blocks))


def _slight(block: Block) -> bool:
    """Whether it could be a name, a date or a logo."""
    text = words(block)
    sentence = text.endswith((".", "。", "?", "？", ":", "：")) and len(text) > 12
    line = block.tag in (*HEADINGS, "p", "figure") and "formula" not in block.classes
    return line and len(text) < 120 and not sentence


def _before_sections(blocks: list[Block]) -> list[Block]:
    """The blocks up to the first heading that has real content under it."""
    starts = [i for i, block in enumerate(blocks) if block.tag in HEADINGS]
    for start, end in zip(starts, [*starts[1:], len(blocks)], strict=False):
        if not all(_slight(block) for block in blocks[start + 1 : end]):
            return blocks[:start]
    return blocks


def _on_cover(block: Block) -> Block:
    if block.tag in (*HEADINGS, "figure"):
        block.tag = "p"
    for image in block.iter("img"):
        if "sized" not in image.classes:
            resize(image, None, min(int(image.get("height")), _LOGO))
    return block
