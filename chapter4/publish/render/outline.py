"""From an executed notebook to slides: by its slide metadata, or by its headings if it has none."""

import re
from dataclasses import dataclass, field
from pathlib import Path

from lxml.html.builder import E
from nbformat import NotebookNode

from chapter4.publish.book import SECTIONS
from chapter4.publish.render.cells import cell_blocks
from chapter4.publish.render.formulas import typeset
from chapter4.publish.render.markup import HEADINGS, Block, printable

_HIDING = {"hide-input", "remove-input"}


@dataclass
class Slide:
    title: Block
    body: list[Block] = field(default_factory=list)
    notes: list[Block] = field(default_factory=list)
    cover: bool = False


def outline(notebook: NotebookNode, path: Path) -> list[Slide]:
    """The slides as their author divided them, however long. The first is the title slide."""
    cells = _title_first(notebook.cells)
    kinds = [(cell.metadata.get("slideshow") or {}).get("slide_type") for cell in cells]
    by_headings = not {"slide", "subslide"} & set(kinds[1:])
    # All code is shown, unless the notebook picks the cells that show theirs, as the book's do.
    tags = [set(cell.metadata.get("tags", [])) for cell in cells]
    picks_code = path.stem in SECTIONS or any("show-code" in tag for tag in tags)
    slides = [Slide(E.h1(printable(path.stem.replace("_", " "))), cover=True)]
    untitled, pending, step = True, False, 0
    for cell, kind, tag in zip(cells, kinds, tags, strict=True):
        if kind == "skip" or "remove-cell" in tag:
            continue
        hidden = "show-code" not in tag if picks_code else bool(_HIDING & tag)
        blocks = cell_blocks(cell, notebook, path.parent, code=not hidden)
        if kind == "notes":
            slides[-1].notes += [block for block in blocks if block.tag != "figure"]
            continue
        pending |= kind in ("slide", "subslide")
        step += kind == "fragment"
        for block in blocks:
            current = slides[-1]
            if untitled and block.tag == "h1":
                current.title, current.body = block, []
            elif block.tag in HEADINGS and (pending or by_headings or current.cover):
                block.tag, step = "h2", 0
                slides.append(Slide(block))
            elif pending or (current.cover and (untitled or current.body or block.tag != "p")):
                slides.append(Slide(current.title, [block]))  # no heading: the last one still holds
                step = 0
            else:
                current.body.append(block)
                if step:
                    block.set("data-fragment-index", str(step))
            untitled, pending = untitled and block.tag != "h1" and len(slides) == 1, False
    typeset(dict.fromkeys(b for s in slides for b in (s.title, *s.body, *s.notes)))
    return slides


def _title_first(cells: list[NotebookNode]) -> list[NotebookNode]:
    """The cell with the title opens the deck, even where the imports stand above it."""
    first = next((i for i, cell in enumerate(cells) if cell.cell_type == "markdown"), 0)
    if first and re.fullmatch(r"\s*# ((?!\n#).)*", cells[first].source, re.DOTALL):
        return [cells[first], *cells[:first], *cells[first + 1 :]]
    return cells
