"""Formulas typeset by MathJax: each as SVG to be seen, with MathML that says what it is."""

import re
from collections.abc import Iterable
from copy import deepcopy
from itertools import pairwise

import lxml.etree
import lxml.html
import resvg_py
from lxml.html.builder import E

from chapter4.core.language import _
from chapter4.publish.html import mathjax
from chapter4.publish.html.blocks import Block, data_address, remark
from chapter4.publish.html.files import CHINESE_FONT, SYMBOL_FONT

_EM = 930  # MathJax's units in an em of our text, at which the letters of both are equally high
_SHORT = 6 * _EM  # a formula up to this wide stays on one line
_BREAK_AFTER = set("=≈≤≥<>⇒⇔⟹⟺+−,")
# TeX can set links, classes and styles too. Only these attributes, which draw, are kept.
_DRAWING = re.compile(
    "d|data-c|transform|viewBox|width|height|[crxy][xy12]?|points|fill|stroke(-.*)?|font-(size|style|weight)"
)
_LINES = {"mjx-solid": "none", "mjx-dashed": "140", "mjx-dotted": "35 105"}


def formulas_in(blocks: Iterable[Block]) -> list[Block]:
    return [span for block in blocks for span in block.xpath(".//span[@data-tex]")]


def typeset(blocks: Iterable[Block]) -> None:
    """Fill the formulas in order, as a macro holds for later ones. Bad TeX is shown as code."""
    spans = formulas_in(blocks)
    formulas = [(span.get("data-tex"), "display" in span.classes) for span in spans]
    for span, done in zip(spans, mathjax.convert(formulas) if spans else [], strict=True):
        tex, error = span.get("data-tex"), done.get("error")
        if error:
            del span.attrib["data-tex"]
            span.append(E.code(tex, {"class": "unread"}))
        else:
            math, svg = _parsed(done["mathml"]), _drawing(_parsed(done["svg"]))
            unknown = math.xpath(r".//mtext[@mathcolor='red'][starts-with(., '\')]/text()")
            if unknown or "???" in done["mathml"]:
                error = _("{name} is not defined").format(name=(*unknown, r"\label")[0])
            if math.text_content() or math.xpath(".//mspace"):
                span.extend([*_pieces(svg, math), _simplified(math)])
            else:  # only definitions
                del span.attrib["data-tex"]
        if error:
            message = _("The formula {tex} cannot be read ({cause}). Correct its TeX.")
            remark(span, message.format(tex=" ".join(tex.split())[:60], cause=error))


def size(formula: Block) -> tuple[float, float]:
    """The width and height in ems of a typeset formula, or of a piece of one."""
    boxes = [_box(svg) for svg in formula.xpath("svg | span/svg")]
    return sum(box[2] for box in boxes) / _EM, max((box[3] for box in boxes), default=0) / _EM


def picture(formula: Block, type_size: float) -> Block:
    """The formula as an `<img>`, for a file that cannot hold it as an equation."""
    pieces = formula.xpath("span/svg")
    (width, height), top = size(formula), _box(pieces[0])[1]
    box = f"-100 {top - 100} {width * _EM + 200} {height * _EM + 200}"
    whole = E.svg({"xmlns": "http://www.w3.org/2000/svg", "viewBox": box})
    whole.set("font-family", "Noto Sans SC, DejaVu Sans")
    whole.extend(deepcopy(piece[0]) for piece in pieces)
    across, down = (max(1, round((side + 200 / _EM) * type_size)) for side in (width, height))
    png = resvg_py.svg_to_bytes(
        svg_string=lxml.etree.tostring(whole, encoding="unicode"),
        width=min(5 * across, 5000),
        skip_system_fonts=True,
        font_files=[str(CHINESE_FONT), str(SYMBOL_FONT)],
    )
    address, tex = data_address(bytes(png), "image/png"), formula.get("data-tex")
    return E.img({"class": "sized"}, src=address, width=str(across), height=str(down), alt=tex)


def for_browser(root: Block) -> None:
    """Leave only the drawings, and let no line break between a formula and its punctuation."""
    for span in formulas_in([root]):
        span.remove(span.find("math"))
        span.attrib.update({"role": "math", "aria-label": span.get("data-tex")})
        if closing := re.match(r"[.,;:!?)，。；：！？、）]+", span.tail or ""):
            span[-1][0].tail, span.tail = closing[0], span.tail[closing.end() :]
        before = span.getprevious()
        holder, part = (span.getparent(), "text") if before is None else (before, "tail")
        if (text := getattr(holder, part) or "").endswith(("(", "（")):
            span[0].text = text[-1]
            setattr(holder, part, text[:-1])


def share_glyphs(root: Block) -> None:
    """Draw each letter's outline once for the whole page, which makes it far smaller."""
    outlines: dict[str, Block] = {}
    for path in root.xpath(".//svg//path[@data-c]"):
        letter = {name: path.attrib.pop(name, "") for name in ("d", "data-c")}
        if letter["d"] not in outlines:
            outlines[letter["d"]] = E.path(letter, id=f"g{len(outlines)}")
        path.tag = "use"
        path.set("href", "#" + outlines[letter["d"]].get("id"))
    root.append(E.svg(E.defs(*outlines.values()), {"class": "glyphs"}))


def _parsed(markup: str) -> Block:
    parser = lxml.html.XHTMLParser(recover=True, remove_blank_text=True, huge_tree=True)
    return lxml.etree.fromstring(re.sub(r' xmlns="[^"]*"', "", markup, count=1), parser)


def _drawing(svg: Block) -> Block:
    """The SVG with nothing but its shapes, and with no need of MathJax's style sheet."""
    lxml.etree.strip_elements(svg, "title", "image", "foreignObject")
    for part in svg.iter():
        part.tag = "g" if part.tag == "a" else part.tag
        if dashes := _LINES.get(part.get("class")):
            part.attrib.update({"stroke-width": "60", "stroke-dasharray": dashes, "fill": "none"})
        if part.tag == "text":
            part.set("font-size", "1000" if part.get("data-variant") != "-explicitFont" else "884")
        for name, value in part.attrib.items():
            if not _DRAWING.fullmatch(name) or re.search(r"(?i)url|\\", value):
                del part.attrib[name]
    return svg


def _box(svg: Block) -> list[float]:
    return [float(number) for number in svg.get("viewBox").split()]


def _pieces(svg: Block, math: Block) -> list[Block]:
    """The drawing cut at the places where a line may break."""
    __, top, width, height = _box(svg)
    row = svg[0][0]
    while len(math) == len(row) == 1 and math[0].tag == "mstyle" and not row[0].attrib:
        math, row = math[0], row[0]
    parts = list(row)
    starts = [re.match(r"translate\((-?[\d.]+)", part.get("transform", "")) for part in parts]
    lefts = [float(start[1]) if start else 0 for start in starts] + [width]
    cuts = _cuts(list(math), lefts) if len(math) == len(parts) and width > _SHORT else []
    pieces = []
    for first, last in pairwise([0, *cuts, len(parts)]):
        left = lefts[first] if first else 0
        across = max(lefts[last] - left, 1)
        piece = E.svg(
            E.g(dict(svg[0].attrib), *parts[first:last]),
            viewBox=f"{left:g} {top:g} {across:g} {height:g}",
            width=f"{across / _EM:.3f}em",
            height=f"{height / _EM:.3f}em",
            style=f"vertical-align:{-(top + height) / _EM:.3f}em",
        )
        pieces.append(E.span(piece))
    return pieces


def _cuts(terms: list[Block], lefts: list[float]) -> list[int]:
    """Lines break between equations that stand side by side, and after a sign outside brackets."""
    gaps, signs, depth = [], [], 0
    for index, term in enumerate(terms[:-1], 1):
        sign = term.text if term.tag == "mo" else None
        base = term[0].text if term.tag in ("msup", "msub", "msubsup") else sign  # as in )²
        depth += (sign in ("(", "[", "{")) - (base in (")", "]", "}"))
        if depth <= 0 and lefts[index] > lefts[index - 1]:
            if term.xpath("self::mstyle/mspace[@width='1em' or @width='2em']"):
                gaps.append(index)
            elif sign in _BREAK_AFTER and index > 1 and terms[index].tag != "mstyle":
                signs.append(index)
    if gaps:  # a short equation among others stays whole
        ranges = pairwise([0, *gaps, len(terms)])
        long = [range(a, b) for a, b in ranges if lefts[b] - lefts[a] > 17 * _EM]
        signs = [index for index in signs if any(index in equation for equation in long)]
    return sorted(gaps + signs)


def _simplified(math: Block) -> Block:
    """The MathML with a row wherever several things stand together, and nowhere else."""
    for root in math.xpath(".//msqrt"):
        root[:] = [E.mrow(*root)]
    for row in math.xpath(".//mrow[count(*) = 1][not(@mathcolor | @mathbackground | @style)]"):
        row.drop_tag()
    return math
