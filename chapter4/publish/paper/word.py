"""Blocks as an editable Word document on A4, with native equations and tables."""

import io
from typing import Any

import docx
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.table import WD_TABLE_ALIGNMENT
from docx.oxml.ns import qn
from docx.shared import Mm, Pt, RGBColor
from lxml.etree import Element, SubElement
from lxml.html.builder import E

from chapter4.core.language import language
from chapter4.publish.html.blocks import Block, replace, to_html
from chapter4.publish.html.formulas import formulas_in, picture, typeset
from chapter4.publish.paper.equations import equation
from chapter4.publish.paper.office import mended, pandoc
from chapter4.publish.slides.layout import column_widths

# A paragraph that holds only one of these stands for what it names.
ANSWER_SPACE, NEW_PAGE = "{answer space}", "{new page}"
ROOM = 480  # points between the margins


def document(title: str, blocks: list[Block]) -> bytes:
    typeset(blocks)
    tables = [table for block in blocks for table in block.iter("table")]
    widths = [column_widths(table, size=12, room=ROOM) for table in tables]
    equations = _stand_ins(blocks)
    tag = {"en": "en-GB", "zh": "zh-CN"}[language()]
    converted = pandoc(to_html(*blocks), "--from=html", "--to=docx", f"--metadata=lang:{tag}")
    paper: Any = docx.Document(io.BytesIO(converted))
    for stand_in, math in zip(paper.element.xpath("//m:oMath"), equations, strict=True):
        stand_in.getparent().replace(stand_in, math)
    paper.core_properties.title = title
    _page(paper, title)
    for table, columns in zip(paper.tables, widths, strict=True):
        _ruled(table, columns)
    images = [image for block in blocks for image in block.iter("img")]
    for shape, image in zip(paper.inline_shapes, images, strict=True):
        if "sized" in image.classes:  # Pandoc has fitted it to a narrower page
            width = Pt(min(ROOM, 0.75 * int(image.get("width"))))
            shape.width, shape.height = width, round(shape.height * width / shape.width)
    paragraphs, start = paper.paragraphs, 0
    for index, paragraph in enumerate(paragraphs):
        if paragraph.text == ANSWER_SPACE:
            for earlier in paragraphs[start:index]:  # a question stays on one page
                earlier.paragraph_format.keep_with_next = True
            start = index + 1
            paragraph.text = ""
            paragraph.paragraph_format.line_spacing = Mm(32)
        elif paragraph.text == NEW_PAGE:
            paragraphs[index + 1].paragraph_format.page_break_before = True
            paragraph._p.getparent().remove(paragraph._p)
    paper.save(buffer := io.BytesIO())
    return mended(buffer.getvalue())


def _stand_ins(blocks: list[Block]) -> list[Any]:
    """Our own equations. Pandoc only keeps their places, or takes a picture where there is none."""

    def look(rgb: str | None) -> Any:
        properties = Element(qn("w:rPr"))
        SubElement(properties, qn("w:color"), {qn("w:val"): rgb or "auto"})
        return properties if rgb else None

    equations = []
    for span in formulas_in(blocks):
        if (math := equation(span, look)) is None:
            replace(span, picture(span, 14))
        else:
            equations.append(math)
            mode = "; mode=display" * ("display" in span.classes)
            replace(span, E.script("x", type=f"math/tex{mode}"))
    return equations


def _page(paper: Any, title: str) -> None:
    """A4 in black, with the title at the foot, so that a loose sheet shows its version."""
    [section] = paper.sections
    section.page_width, section.page_height = Mm(210), Mm(297)
    section.left_margin = section.right_margin = section.top_margin = Mm(20)
    section.bottom_margin, section.footer_distance = Mm(22), Mm(10)
    section.header_distance, section.gutter = Mm(10), Mm(0)
    footer = paper.styles.add_style("Footer", WD_STYLE_TYPE.PARAGRAPH, builtin=True)
    footer.style_id, footer.base_style, footer.font.size = "Footer", paper.styles["Normal"], Pt(9)
    section.footer.paragraphs[0].add_run(title)
    for style in paper.styles:
        size = {"Normal": 11, "Heading 1": 18, "Heading 2": 13}.get(style.name)
        if size:
            for themed in style.element.xpath(".//w:rFonts"):
                themed.getparent().remove(themed)
            style.font.name, style.font.size = "Times New Roman", Pt(size)
            style.font.bold, style.font.color.rgb = size > 11, RGBColor(0, 0, 0)
        if style.name in ("Body Text", "First Paragraph"):
            style.paragraph_format.space_before, style.paragraph_format.space_after = Pt(6), Pt(4)


def _ruled(table: Any, widths: list[float]) -> None:
    """Centre the table, rule it, and keep it on one page."""
    table.alignment, table.autofit = WD_TABLE_ALIGNMENT.CENTER, False
    for column, width in zip(table.columns, widths, strict=True):
        column.width = Pt(width)
        for cell in column.cells:
            cell.width = Pt(width)
            borders = SubElement(cell._tc.tcPr, qn("w:tcBorders"))
            for side in ("top", "left", "bottom", "right"):
                SubElement(borders, qn(f"w:{side}"), {qn("w:val"): "single", qn("w:sz"): "4"})
            for paragraph in cell.paragraphs:
                paragraph.paragraph_format.keep_with_next = True
