"""Blocks as PowerPoint paragraphs, with native equations."""

from collections.abc import Iterator
from itertools import groupby
from typing import Any

from lxml.etree import Element, SubElement
from pptx.dml.color import RGBColor
from pptx.enum.dml import MSO_THEME_COLOR
from pptx.enum.text import PP_ALIGN
from pptx.oxml.ns import qn
from pptx.util import Emu

from chapter4.core.language import language
from chapter4.publish.html.blocks import HEADINGS, Block
from chapter4.publish.html.styles import style_of
from chapter4.publish.paper.equations import OFFICE_MATH, equation
from chapter4.publish.paper.runs import Run, inherited, runs
from chapter4.publish.slides.layout import CODE, GAP

EQUATIONS = "http://schemas.microsoft.com/office/drawing/2010/main"
TINT = RGBColor(0xF2, 0xF5, 0xF8)  # type: ignore[no-untyped-call]
_BOLD = {"b", "strong", "th", *HEADINGS}


def pixels(length: float) -> Emu:
    return Emu(round(length * 9525))


def alignment(block: Block) -> str:
    centred = {"formula", "centred"} & set(block.classes)
    return style_of(block).get("text-align", "center" if centred else "left")


def fill(parent: Any, rgb: str, tag: str = "a:solidFill") -> None:
    SubElement(SubElement(parent, qn(tag)), qn("a:srgbClr"), val=rgb)


def write(frame: Any, blocks: list[Block], size: float | None, equations: bool = False) -> None:
    """Fill a text frame. Without `equations`, each formula is ordinary text on a line."""
    for index, (block, level) in enumerate(p for b in blocks for p in _paragraphs(b, 0)):
        paragraph = frame.add_paragraph() if index else frame.paragraphs[0]
        own = size and size * (CODE if block.tag == "pre" else 1)
        if size and index:
            paragraph.space_before = pixels(size * (0.35 if level else GAP))
        sides = {"center": PP_ALIGN.CENTER, "right": PP_ALIGN.RIGHT}
        paragraph.alignment = sides.get(alignment(block))
        if level:
            _bullet(paragraph._p.get_or_add_pPr(), block, level, size or 16)
        parts = _trimmed(runs(block, equations, inherited(block)))
        for __, group in groupby(parts, lambda run: run[1:]):
            first, *rest = group
            if first.formula is not None:
                _equation(paragraph, first.formula, first, own)
            else:
                _text(paragraph, first.text + "".join(run.text for run in rest), first, own)
        if own:  # or an empty paragraph would take the default size
            SubElement(paragraph._p, qn("a:endParaRPr"), sz=_points(own))


def _paragraphs(block: Block, level: int) -> Iterator[tuple[Block, int]]:
    """Each paragraph in the block, with its depth in lists."""
    if block.tag in ("ul", "ol", "blockquote") and len(block) and not (block.text or "").strip():
        for child in block:
            yield from _paragraphs(child, level + (child.tag == "li"))
    else:
        yield block, level
        lists = block.xpath(".//ul | .//ol")
        for inner in lists:
            if not any(outer in lists for outer in inner.iterancestors()):
                yield from _paragraphs(inner, level)


def _trimmed(parts: Iterator[Run]) -> list[Run]:
    """The runs without the white space that a browser would not show at a paragraph's start."""
    found = [run for run in parts if run.text or run.formula is not None]
    while found and found[0].formula is None and "pre" not in found[0].styles:
        if text := found[0].text.lstrip():
            return [found[0]._replace(text=text), *found[1:]]
        del found[0]
    return found


def _bullet(properties: Any, item: Block, level: int, size: float) -> None:
    properties.set("marL", str(pixels(1.5 * size * level)))
    properties.set("indent", str(pixels(-1.5 * size)))
    properties.set("lvl", str(min(level - 1, 8)))
    if item.getparent().tag == "ol":
        start = str(max(1, int(item.getparent().get("start", 1))))
        SubElement(properties, qn("a:buAutoNum"), type="arabicPeriod", startAt=start)
    else:
        SubElement(properties, qn("a:buChar"), char="•")


def _points(size: float) -> str:
    """In hundredths of a point."""
    return str(max(100, round(size * 75)))


def _text(paragraph: Any, text: str, style: Run, size: float | None) -> None:
    for index, line in enumerate(text.split("\n")):
        if index:
            paragraph.add_line_break()
            if size:
                SubElement(paragraph._p[-1], qn("a:rPr"), sz=_points(size))
        run = paragraph.add_run()
        run.text = line
        font, properties = run.font, run._r.get_or_add_rPr()
        properties.set("lang", {"en": "en-GB", "zh": "zh-CN"}[language()])
        font.bold = bool(style.styles & _BOLD) or None
        font.italic = bool(style.styles & {"i", "em"}) or None
        if size:
            properties.set("sz", _points(size))
        if style.styles & {"sub", "sup"}:
            properties.set("baseline", "30000" if "sup" in style.styles else "-25000")
        if style.styles & {"s", "del"}:
            properties.set("strike", "sngStrike")
        font.underline = "u" in style.styles or None
        if style.colour:
            fill(properties, style.colour)
        elif style.styles >= {"td", "strong"}:
            font.color.theme_color = MSO_THEME_COLOR.ACCENT_1
        if style.highlight:
            fill(properties, style.highlight, "a:highlight")
        if style.styles & {"code", "pre"}:
            font.name = "Consolas"
        if style.link and style.link.startswith(("http:", "https:")):
            run.hyperlink.address = style.link


def _equation(paragraph: Any, formula: Block, style: Run, size: float | None) -> None:
    def look(rgb: str | None) -> Any:
        properties = Element(qn("a:rPr"), {"sz": _points(size)} if size else {})
        if rgb := rgb or style.colour:
            fill(properties, rgb)
        SubElement(properties, qn("a:latin"), typeface="Cambria Math")
        return properties

    if (math := equation(formula, look)) is None:  # its picture follows the text
        for run in runs(formula, False, style._replace(formula=None)):
            _text(paragraph, run.text, run, size)
        return
    holder = SubElement(paragraph._p, f"{{{EQUATIONS}}}m", nsmap={"a14": EQUATIONS})
    if "display" in formula.classes and "p" in style.styles:
        holder = SubElement(holder, f"{OFFICE_MATH}oMathPara", nsmap={"m": OFFICE_MATH[1:-1]})
    holder.append(math)
