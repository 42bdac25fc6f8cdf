"""Slides as an editable PowerPoint file."""

import io
from copy import deepcopy
from datetime import UTC, datetime
from functools import partial
from itertools import groupby
from typing import Any

from lxml.etree import Element, SubElement
from pptx import Presentation
from pptx.enum.text import MSO_ANCHOR, MSO_AUTO_SIZE, PP_ALIGN
from pptx.opc.constants import RELATIONSHIP_TYPE
from pptx.oxml.ns import qn

from chapter4.core.language import _
from chapter4.publish.html import formulas
from chapter4.publish.html.blocks import Block, remark, replace, words
from chapter4.publish.html.formulas import formulas_in
from chapter4.publish.html.pictures import picture_bytes
from chapter4.publish.html.styles import background
from chapter4.publish.paper.equations import equation
from chapter4.publish.paper.office import mended
from chapter4.publish.slides import layout
from chapter4.publish.slides.layout import GAP, HEIGHT, WIDTH
from chapter4.publish.slides.outline import Slide
from chapter4.publish.slides.paragraphs import EQUATIONS, TINT, alignment, fill, pixels, write

Box = tuple[float, float, float, float]  # left, top, width, height

LEFT, TOP = 64, 124
_COVER, _TITLE_ONLY = 0, 5  # layouts of python-pptx's blank presentation
_CHOICES = "http://schemas.openxmlformats.org/markup-compatibility/2006"
_PLAIN_TABLE = "{2D5ABB26-0587-4C30-8999-92F81FD0307C}"  # PowerPoint's "No Style, No Grid"


def adapt(slides: list[Slide]) -> None:
    """Draw each formula that no Office equation can stand for, and remark on what is not kept."""
    for formula in formulas_in(block for slide in slides for block in slide.body):
        if equation(formula) is None:
            image = formulas.picture(formula, 28)
            message = _("The formula {tex} is a picture, as PowerPoint has no such equation.")
            remark(image, message.format(tex=" ".join(image.get("alt").split())[:60]))
            if words(formula.getparent()) == words(formula):
                replace(formula, image)
            else:  # a picture cannot stand in a line of text
                formula.getparent().append(image)
    for slide in slides:
        for image in (i for block in (slide.title, *slide.notes) for i in block.iter("img")):
            remark(image, _("PowerPoint's titles and notes hold no picture. Move it to the slide."))


def presentation(slides: list[Slide]) -> bytes:
    deck = _blank()
    for slide in slides:
        page = deck.slides.add_slide(deck.slide_layouts[_COVER if slide.cover else _TITLE_ONLY])
        ems = max(layout.width(slide.title) * 1.1, 1)
        if slide.cover:
            size = min(64, (1060 * 200 / ems / 1.4) ** 0.5)
            _cover(page, slide)
        else:
            size = min(40, max(WIDTH / ems, min(34, (WIDTH * 80 / ems / 1.3) ** 0.5)))
            _body(page, slide.body)
            _number(page)
        # A title's formulas stay text, so that the outline and slide sorter can show them.
        write(page.shapes.title.text_frame, [slide.title], size)
        if slide.notes:
            write(page.notes_slide.notes_text_frame, slide.notes, None)
    about = deck.core_properties
    about.title, about.created = words(slides[0].title)[:255], datetime.now(UTC)
    about.author = about.last_modified_by = about.comments = ""
    about.modified = about.created
    deck.save(buffer := io.BytesIO())
    return mended(buffer.getvalue())


def _blank() -> Any:
    """An empty 16:9 presentation whose master and theme match the HTML deck."""
    deck: Any = Presentation()
    deck.slide_width, deck.slide_height = pixels(1280), pixels(720)
    del deck.element.find(qn("p:sldSz")).attrib["type"]
    master = deck.slide_master
    for sheet in (master, *deck.slide_layouts):
        for shape in sheet.placeholders:
            if shape.element.spPr.xfrm is not None:  # widened from 4:3
                shape.left, shape.width = shape.left * 4 // 3, shape.width * 4 // 3
    _place(master.placeholders[0], (LEFT, 24, WIDTH, 92))
    cover = deck.slide_layouts[_COVER]
    _place(cover.placeholders[0], (110, 150, 1060, 220)).vertical_anchor = MSO_ANCHOR.BOTTOM
    _place(cover.placeholders[1], (110, 394, 1060, 230))
    cover.element.xpath(".//a:lvl1pPr[@algn]")[0].set("algn", "l")
    [title] = master.element.xpath(".//p:titleStyle/a:lvl1pPr")
    title.set("algn", "l")
    title.find(qn("a:defRPr")).attrib.update({"sz": "3000", "b": "1"})
    next(title.iter(qn("a:schemeClr"))).set("val", "accent1")
    theme = master.part.part_related_by(RELATIONSHIP_TYPE.THEME)
    theme._blob = theme.blob.replace(b"4F81BD", b"14568C").replace(b"Calibri", b"Arial")
    return deck


def _place(shape: Any, box: Box) -> Any:
    shape.left, shape.top, shape.width, shape.height = map(pixels, box)
    frame = shape.text_frame
    frame.margin_left = frame.margin_right = frame.margin_top = frame.margin_bottom = 0
    frame.word_wrap, frame.auto_size = True, MSO_AUTO_SIZE.NONE
    return frame


def _cover(page: Any, slide: Slide) -> None:
    """The author and the date go under the title; logos, and what stood above it, go over it."""
    shape, top = page.placeholders[1], 24.0
    lines = [block for block in slide.body if words(block)]
    for block in [*slide.above, *slide.body]:
        if block in slide.above and words(block):
            _text(page, [block], 24, (110, top, 1060, 36), False)
            top += 36
        top += _pictures(page, block, 16 if top > 90 else 24, (110, top, 1060, 0))
    if top > 150:
        frame = _place(page.shapes.title, (110, min(top, 270), 1060, 370 - min(top, 270)))
        frame.vertical_anchor = MSO_ANCHOR.BOTTOM
    if lines:
        size = next((s for s in range(30, 12, -1) if layout.fits(lines, s, 280)), 12)
        write(shape.text_frame, lines, size)
    else:
        shape.element.getparent().remove(shape.element)


def _number(page: Any) -> None:
    """The slide's number, which a new slide does not take from its layout."""
    number = deepcopy(page.slide_layout.placeholders[-1].element)
    number.xpath(".//p:cNvPr")[0].set("id", str(page.shapes._next_shape_id))
    page.shapes._spTree.append(number)


def _body(page: Any, blocks: list[Block]) -> None:
    """Stack the blocks in the largest type that fits; figures share the room that is left."""
    largest = 28 if any(block.xpath(".//img") for block in blocks) else layout.LARGE
    size = next((s for s in range(largest, 4, -1) if _fits(blocks, s)), 4)
    blocks = list(blocks)
    figures = sum(block.tag == "figure" for block in blocks)
    across: float = WIDTH
    if layout.beside(blocks):
        across, figures = WIDTH * layout.BESIDE, 0
        _figure(page, blocks.pop(), (LEFT + across + 32, TOP, WIDTH - across - 32, HEIGHT))
    groups = [list(group) for __, group in groupby(blocks, _shape_key)]
    heights = [sum(layout.height(b, size, across) + GAP * size for b in g) for g in groups]
    spare = HEIGHT - sum(heights) + GAP * size
    top = TOP + (0 if figures else max(0, spare) * 0.4)
    for group, tall in zip(groups, heights, strict=True):
        if group[0].tag == "figure":
            tall += spare / figures
            _figure(page, group[0], (LEFT, top, across, tall - GAP * size))
        else:
            is_table = group[0].tag == "table"
            below = 0 if is_table else layout.pictures_height(group[0], size, across)
            box = (LEFT, top, across, max(0, tall - GAP * size - below))
            draw = partial(_table if is_table else _text, page, group, size, box)
            if is_table or words(group[0]):
                shape = draw(False)
                if formulas_in(group):
                    _offer(draw(True).element, shape.element)
            if is_table:
                _table_pictures(page, shape, group[0], size)
            else:
                _pictures(page, group[0], size, (LEFT, top + box[3], across, 0))
        top += tall


def _fits(blocks: list[Block], size: int) -> bool:
    if size > 22 and size > 1.5 * layout.smallest_label(blocks, size):
        return False
    pieces = [p for f in formulas_in(b for b in blocks if b.tag != "table") for p in f]
    return layout.fits(blocks, size) and all(formulas.size(p)[0] * size <= WIDTH for p in pieces)


def _shape_key(block: Block) -> object:
    """Neighbouring paragraphs and lists share a text box."""
    return block if block.tag in ("table", "pre") or block.xpath(".//img") else None


def _offer(native: Any, plain: Any) -> None:
    """PowerPoint takes the shape with equations; programs that have none take the plain one."""
    choices = Element(f"{{{_CHOICES}}}AlternateContent", nsmap={"mc": _CHOICES})
    plain.addprevious(choices)
    # LibreOffice claims whatever is prefixed "a14" and then drops the equations; hence an alias.
    nsmap = {"a14": EQUATIONS, "equations": EQUATIONS}
    SubElement(choices, f"{{{_CHOICES}}}Choice", Requires="equations", nsmap=nsmap).append(native)
    SubElement(choices, f"{{{_CHOICES}}}Fallback").append(plain)


def _figure(page: Any, figure: Block, box: Box) -> None:
    left, top, across, tall = box
    for caption in figure.findall("figcaption"):
        tall -= layout.CAPTION
        shape = _text(page, [caption], 22, (left, top + tall, across, layout.CAPTION), False)
        shape.text_frame.paragraphs[0].alignment = PP_ALIGN.CENTER
    width = min(across, max(tall, 20) * layout.aspect(figure), 3 * int(figure[0].get("width")))
    height = width / layout.aspect(figure)
    place = (left + (across - width) / 2, top + (tall - height) / 2, width, height)
    _picture(page, figure[0], place)


def _picture(page: Any, image: Block, box: Box) -> None:
    picture = page.shapes.add_picture(io.BytesIO(picture_bytes(image)), *map(pixels, box))
    picture.element.xpath(".//p:cNvPr")[0].set("descr", image.get("alt", ""))


def _pictures(page: Any, block: Block, size: float, box: Box) -> float:
    """Set the block's pictures in their rows, from the top of the box. Gives the height taken."""
    left, top, across, __ = box
    share = {"center": 0.5, "right": 1}.get(alignment(block), 0)
    for row in layout.picture_rows(block, size, across):
        sizes = [layout.picture_size(image, size, across) for image in row]
        x = left + share * (across - sum(width for width, __ in sizes))
        for image, (width, height) in zip(row, sizes, strict=True):
            _picture(page, image, (x, top + 4, width, height))
            x += width + 6
        top += max(height for __, height in sizes) + 8
    return top - box[1]


def _table_pictures(page: Any, shape: Any, source: Block, size: float) -> None:
    """A cell cannot hold a picture, so each is laid over the foot of its cell."""
    top, pad = shape.top / pixels(1), size * layout.CELL / 2
    for row, cells in zip(shape.table.rows, layout.rows(source), strict=True):
        left, top = shape.left / pixels(1), top + row.height / pixels(1)
        for column, cell in zip(shape.table.columns, cells, strict=False):
            room = column.width / pixels(1) - 2 * pad
            tall = layout.pictures_height(cell, size, room)
            _pictures(page, cell, size, (left + pad, top - tall - 0.15 * size, room, 0))
            left += room + 2 * pad


def _text(page: Any, blocks: list[Block], size: float, box: Box, equations: bool) -> Any:
    shape = page.shapes.add_textbox(0, 0, 0, 0)
    frame = _place(shape, box)
    frame.vertical_anchor = MSO_ANCHOR.MIDDLE
    if blocks[0].tag == "pre":
        size = layout.code_size(blocks[0], size, box[2])
        frame.margin_left, frame.word_wrap = pixels(size / 2), "whole" not in blocks[0].classes
        shape.fill.solid()
        shape.fill.fore_color.rgb = TINT
    write(frame, blocks, size, equations)
    return shape


def _table(page: Any, blocks: list[Block], size: int, box: Box, equations: bool) -> Any:
    [source], (left, top, across, tall) = blocks, box
    rows, widths = layout.rows(source), layout.column_widths(source, size, across)
    widths = [width * min(1.15, across / sum(widths)) for width in widths]  # fonts differ
    place = (left + (across - sum(widths)) / 2, top, sum(widths), tall)
    shape = page.shapes.add_table(len(rows), len(widths), *map(pixels, place))
    table = shape.table
    shape.element.xpath(".//a:tableStyleId")[0].text = _PLAIN_TABLE
    for column, width in zip(table.columns, widths, strict=True):
        column.width = pixels(width)
    heavy = {len(source.xpath("thead/tr")) - 1, len(rows) - 1}
    for i, height in enumerate(layout.row_heights(source, size, across)):
        table.rows[i].height = pixels(height)
        for j, cell in enumerate(table.rows[i].cells):
            write(cell.text_frame, rows[i][j : j + 1], size, equations)
            pictured = any(own.xpath(".//img") for own in rows[i][j : j + 1])
            cell.vertical_anchor = MSO_ANCHOR.TOP if pictured else MSO_ANCHOR.MIDDLE
            cell.margin_left = cell.margin_right = pixels(size * 0.4)
            cell.margin_top = cell.margin_bottom = pixels(size * 0.1)
            _rule(cell, "a:lnT", i - 1 in heavy or not i)
            _rule(cell, "a:lnB", i in heavy)
            if tint := (j < len(rows[i]) and background(rows[i][j])) or background(rows[i]):
                fill(cell._tc.tcPr, tint)
    return shape


def _rule(cell: Any, side: str, heavy: bool) -> None:
    line = SubElement(cell._tc.get_or_add_tcPr(), qn(side), w=str(pixels(1.5 if heavy else 1)))
    fill(line, "1C2733" if heavy else "D5DCE3")
