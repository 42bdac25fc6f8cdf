"""Blocks as PowerPoint paragraphs, with native equations."""

from collections.abc import Iterator, Mapping
from copy import deepcopy
from itertools import groupby
from typing import Any

from lxml.etree import SubElement
from pptx.dml.color import RGBColor
from pptx.enum.dml import MSO_THEME_COLOR
from pptx.enum.text import PP_ALIGN
from pptx.oxml.ns import qn
from pptx.util import Emu

from chapter4.core.language import language
from chapter4.publish.render.formulas import OFFICE_MATH
from chapter4.publish.render.layout import CODE, GAP
from chapter4.publish.render.markup import HEADINGS, Block
from chapter4.publish.render.runs import Run, runs

EQUATIONS = "http://schemas.microsoft.com/office/drawing/2010/main"
TINT = RGBColor(0xF2, 0xF5, 0xF8)  # type: ignore[no-untyped-call]
_BOLD = {"b", "strong", "th", *HEADINGS}


def pixels(length: float) -> Emu:
    return Emu(round(length * 9525))


def write(
    frame: Any, blocks: list[Block], size: float | None, equations: Mapping[Block, Block] | None
) -> None:
    """Fill a text frame. Without `equations`, each formula is ordinary text on a line."""
    for index, (block, level) in enumerate(p for b in blocks for p in _paragraphs(b, 0)):
        paragraph = frame.add_paragraph() if index else frame.paragraphs[0]
        own = size and size * (CODE if block.tag == "pre" else 1)
        if size and index:
            paragraph.space_before = pixels(size * (0.35 if level else GAP))
        if {"formula", "centred"} & set(block.classes) or "center" in block.get("style", ""):
            paragraph.alignment = PP_ALIGN.CENTER
        elif "right" in block.get("style", ""):
            paragraph.alignment = PP_ALIGN.RIGHT
        if level:
            _bullet(paragraph._p.get_or_add_pPr(), block, level, size or 16)
        parts = [r for r in runs(block, equations is not None) if r.text or r.formula is not None]
        for __, group in groupby(parts, lambda run: run[1:]):
            first, *rest = group
            if equations and first.formula is not None:
                _equation(paragraph, equations[first.formula], first, own)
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
        for inner in block.xpath("ul | ol"):
            yield from _paragraphs(inner, level)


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
        if style.styles >= {"td", "strong"}:
            font.color.theme_color = MSO_THEME_COLOR.ACCENT_1
        if style.styles & {"code", "pre"}:
            font.name = "Consolas"
        if style.link and style.link.startswith(("http:", "https:")):
            run.hyperlink.address = style.link


def _equation(paragraph: Any, math: Block, style: Run, size: float | None) -> None:
    holder = SubElement(paragraph._p, f"{{{EQUATIONS}}}m", nsmap={"a14": EQUATIONS})
    if style.formula is not None and "display" in style.formula.classes and "p" in style.styles:
        holder = SubElement(holder, f"{OFFICE_MATH}oMathPara", nsmap={"m": OFFICE_MATH[1:-1]})
    holder.append(math := deepcopy(math))
    for text in math.iter(f"{OFFICE_MATH}t"):  # Word's equations take their size from the page
        properties = text.makeelement(qn("a:rPr"), {"sz": _points(size)} if size else {})
        SubElement(properties, qn("a:latin"), typeface="Cambria Math")
        text.addprevious(properties)
