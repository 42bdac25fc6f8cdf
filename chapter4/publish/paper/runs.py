"""A block's text as runs of one style each, for writers that have no HTML."""

from collections.abc import Iterator
from functools import reduce
from typing import NamedTuple
from unicodedata import normalize

from chapter4.publish.html.blocks import BLOCKS, BOXES, Block
from chapter4.publish.html.styles import background, colour, style_of
from chapter4.publish.paper.equations import ACCENTS, BAR

_SPACED = set("=≈≠≤≥<>⇒⇔⟹⟺→∈∣∝∼≻+−×")
_FACTOR = """self::*[(parent::mrow | parent::math | parent::mstyle | parent::mtd) and (
    preceding-sibling::*[1][self::mn]
    or following-sibling::*[normalize-space()][1][not(self::mo) or . = '(']
)]"""
_MARKS = ACCENTS | {BAR: "\u0305"}
_LOOKS = {"bold": "b", "700": "b", "italic": "i", "underline": "u", "line-through": "s"}
# Letters such as ℝ, by their alphabet and their plain form.
_FANCY = {
    (alphabet, normalize("NFKC", letter)): letter
    for alphabet, first, others in (
        ("double-struck", 0x1D538, "ℂℍℕℙℚℝℤ𝟙"),
        ("script", 0x1D49C, "ℬℰℱℋℐℒℳℛ"),
        ("fraktur", 0x1D504, "ℭℌℑℜℨ"),
    )
    for letter in (*map(chr, range(first, first + 52)), *others)
}


class Run(NamedTuple):
    text: str
    styles: frozenset[str] = frozenset()  # the tags around it
    link: str | None = None
    formula: Block | None = None  # the <span> of a formula that is left whole
    colour: str | None = None
    highlight: str | None = None


def runs(node: Block, whole_formulas: bool, style: Run = Run("")) -> Iterator[Run]:  # noqa: B008
    """The runs in `node`, up to any list inside it. Formulas are left whole or put on a line."""
    style = _within(node, style)
    if "data-tex" in node.attrib:
        math = node.find("math")
        yield from [style._replace(formula=node)] if whole_formulas else _linear(math, style)
        return
    yield style._replace(text="\n" if node.tag == "br" else _spaced(node.text, style))
    for child in node:
        if child.tag not in ("ul", "ol"):
            follows = child.getprevious() is not None or (node.text or "").strip()
            if child.tag in (BLOCKS | BOXES | {"tr"}) and follows:
                yield style._replace(text="\n")
            yield from runs(child, whole_formulas, style)
        yield style._replace(text=_spaced(child.tail, style))


def inherited(node: Block) -> Run:
    """The style that the lists and quotations around `node` give it."""
    outer = node.xpath("ancestor::*[self::ul or self::ol or self::blockquote]")
    return reduce(lambda style, around: _within(around, style), outer, Run(""))


def _within(node: Block, style: Run) -> Run:
    css = style_of(node)
    return style._replace(
        styles=style.styles | {node.tag} | {_LOOKS[v] for v in css.values() if v in _LOOKS},
        link=node.get("href", style.link),
        colour=colour(css.get("color")) or style.colour,
        highlight=(node.tag not in ("td", "th") and background(node)) or style.highlight,
    )


def _spaced(text: str | None, style: Run) -> str:
    return (text or "") if "pre" in style.styles else (text or "").replace("\n", " ")


def _linear(node: Block, style: Run) -> Iterator[Run]:
    """MathML on one line: a/b for a fraction, a; b for rows, and raised or lowered scripts."""

    def sign(text: str) -> list[Run]:
        return [style._replace(text=text)]

    def part(index: int, tag: str = "") -> list[Run]:
        return list(_linear(node[index], style._replace(styles=style.styles | {tag})))

    def group(index: int, closed: bool = False) -> list[Run]:
        simple = not closed and len(node[index].xpath("descendant-or-self::*[text()]")) < 2
        return part(index) if simple else sign("(") + part(index) + sign(")")

    scripted, variant = style.styles & {"sub", "sup"}, node.get("mathvariant", "")
    looks = {"b"} if "bold" in variant else {"s"} if "strike" in node.get("notation", "") else set()
    tint = colour(node.get("mathcolor")) or style.colour
    style = style._replace(styles=style.styles | looks, colour=tint)
    if node.xpath("self::mrow[count(*) = 3][*[1] = '(']/mfrac[@linethickness = '0']"):
        yield from sign("C(") + part(1) + sign(")")  # a binomial coefficient
    elif node.tag == "mfrac" and node.get("linethickness") == "0":
        yield from part(0) + sign(", ") + part(1)
    elif node.tag == "mfrac":
        fraction = group(0) + sign("/") + group(1)
        factor = node.xpath(_FACTOR)  # ½x must not read as 1/2x, nor 2½ as 21/2
        yield from sign("(") + fraction + sign(")") if factor else fraction
    elif node.tag == "mover" and node[1].tag == "mo" and node[1].text in _MARKS:
        if len(node[0].text_content()) > 1:  # a mark on each letter would mean something else
            name = "overline" if node[1].text in (BAR, "¯") else node[1].text
            yield from sign(name) + group(0, closed=True)
        else:
            yield from (
                run._replace(text=run.text + _MARKS[node[1].text]) for run in part(0) if run.text
            )
    elif node.tag in ("mover", "munder") and node[1].text in ("⏞", "⏟", BAR):
        yield from group(0)
    elif node.tag in ("msup", "mover") and scripted:
        yield from part(0) + sign("^") + group(1)
    elif node.tag in ("msup", "mover"):
        yield from part(0) + part(1, "" if node[1].text in ("′", "″") else "sup")
    elif node.tag in ("msub", "munder", "msubsup", "munderover"):
        yield from part(0) + part(1, "sub") + (part(2, "sup") if len(node) > 2 else [])
        yield from sign(" " * (len(node[0].text_content()) > 1 or node[0].tag == "mo"))
    elif node.tag in ("msqrt", "mroot"):
        yield from (part(1, "sup") if node.tag == "mroot" else []) + sign("√")
        yield from group(0, closed=bool(node.xpath(_FACTOR)))
    elif node.tag == "mspace":
        yield from sign("\u2003" if node.get("width", "0")[0] in "12" else "\u2009")
    elif (variant, node.text) in _FANCY:
        yield from sign(_FANCY[variant, node.text])
    elif node.tag == "mi" and len(node.text or "") == 1 and not variant:
        yield style._replace(text=node.text, styles=style.styles | {"i"})
    elif (
        node.tag == "mo"
        and not scripted
        and node.text in _SPACED
        and (node.getprevious() is not None or (node.text == "=" and node.xpath("ancestor::mtd")))
    ):
        yield from sign(f" {node.text} ")
    elif node.tag != "mphantom":
        yield from sign({",": ", ", "\u2061": " "}.get(node.text, node.text or ""))
        for index in range(len(node)):
            aligned = node.tag == "mtr" and node.getparent().get("columnalign", "")[:5] == "right"
            between = {"mtable": "; ", "mtr": " " if aligned else ",\u2002"}.get(node.tag, "")
            goes_on = node.tag == "mtable" and not node[index].xpath("string(*[1])")  # &= c
            yield from sign(between if index and not goes_on else "")
            yield from part(index)
