"""MathJax's MathML as Office's own equations, where those can say exactly the same."""

from collections.abc import Callable
from copy import deepcopy
from typing import Any

from lxml.etree import Element

from chapter4.publish.html.blocks import Block
from chapter4.publish.html.styles import colour

OFFICE_MATH = "{http://schemas.openxmlformats.org/officeDocument/2006/math}"
_COMBINING = "\u0302\u0303\u0305\u0307\u0308\u030c\u0306\u0301\u0300\u20d7"
ACCENTS = dict(zip("^~¯˙¨ˇ˘´`→", _COMBINING, strict=True))
BAR = "―"
_LARGE = set("∑∏∐∫∬∭∮⋃⋂⋁⋀")
_SIGNS = set("=≈≠≤≥<>⇒⇔→∈∝∼+−×⋅∗/")
_SCRIPTS = {
    "msub": ("sSub", "sub"),
    "msup": ("sSup", "sup"),
    "msubsup": ("sSubSup", "sub", "sup"),
    "munder": ("limLow", "sub"),
    "mover": ("limUpp", "sup"),
    "munderover": ("", "sub", "sup"),
}
_ALPHABETS = ("script", "fraktur", "double-struck", "sans-serif", "monospace")
_STRIKES = {
    "horizontalstrike": "strikeH",
    "updiagonalstrike": "strikeBLTR",
    "downdiagonalstrike": "strikeTLBR",
}
_DECORATED = """.//*[@mathbackground or @style or @frame[. != 'none'] or self::mpadded[@width = '0']
    or contains(@columnlines, 'd') or contains(@rowlines, 'd')]"""  # solid, dashed or dotted


class _NoEquivalent(Exception):
    pass


def equation(formula: Block, look: Callable[[str | None], Any] = lambda rgb: None) -> Any:
    """The `m:oMath` of a typeset formula, or None. `look` gives a run's properties for a colour."""
    math = deepcopy(formula.find("math"))
    for row in math.xpath(". | .//mrow | .//mstyle | .//mtd"):
        _pair_brackets(row)
    try:
        if math.xpath(_DECORATED):
            return None
        result = _part("oMath", *math)
    except _NoEquivalent:
        return None
    for run in result.iter(f"{OFFICE_MATH}r"):
        if (properties := look(run.attrib.pop("colour", None))) is not None:
            run[-1].addprevious(properties)
    return result


def _pair_brackets(row: Block) -> None:
    """Make a row of what stands in brackets. TeX hangs the 2 of (a + b)² on the bracket alone."""
    opened: list[Block] = []
    for node in [] if _fenced(row) else list(row):
        sign = node[0] if node.tag in _SCRIPTS else node
        if node.tag == "mo" and node.text in ("(", "[", "{"):
            opened.append(node)
        elif sign.tag == "mo" and sign.text in (")", "]", "}") and opened:
            inside = row[row.index(opened.pop()) : row.index(node)]
            sign.addprevious(group := row.makeelement("mrow", paired=""))
            group.extend([*inside, sign])


def _m(tag: str, *children: Any, **settings: str) -> Any:
    """An element, with its settings first: `_m("f", …, type="noBar")`."""
    element = Element(OFFICE_MATH + tag, nsmap={"m": OFFICE_MATH[1:-1]})
    if settings:
        element.append(_m(f"{tag}Pr", *(_value(*setting) for setting in settings.items())))
    element.extend(children)
    return element


def _value(name: str, value: str) -> Any:
    return Element(OFFICE_MATH + name, {f"{OFFICE_MATH}val": value})


def _part(tag: str, *nodes: Block) -> Any:
    """A slot. Blanks stand in for what is missing: Office marks an empty slot or a lone sign."""
    parts, text = _row(list(nodes)), "".join(node.text_content() for node in nodes)
    if not parts or text[:1] in _SIGNS - {"−", "+"}:
        parts.insert(0, _run("\u200b", nor="1"))
    if text[-1:] in _SIGNS:
        parts.append(_run("\u200b", nor="1"))
    return _m(tag, *parts)


def _run(text: str, **settings: str) -> Any:
    words = _m("t")
    words.text = text
    words.set("{http://www.w3.org/XML/1998/namespace}space", "preserve")
    return _m("r", words, **settings)


def _row(nodes: list[Block]) -> list[Any]:
    parts: list[Any] = []
    while nodes:
        node = nodes.pop(0)
        base = node[0] if node.tag in _SCRIPTS else node
        if base is not node and base.text in _LARGE:
            parts.append(_large(node, nodes[:1]))
            del nodes[:1]
        elif base.tag in ("mi", "mo") and len(base.text or "") > 1 and base.text.isalpha():
            parts += [_run("\u2009")] * bool(parts) + [*_convert(node), _run("\u2009")]  # max, log
        else:
            parts += _convert(node)
    return parts


def _large(node: Block, operand: list[Block]) -> Any:
    """A sum or an integral, with its limits."""
    limits = dict(zip(_SCRIPTS[node.tag][1:], node[1:], strict=True))
    slots = [_part(s, limits[s]) if s in limits else _m(s) for s in ("sub", "sup")]
    hidden = {f"{side}Hide": "1" for side in ("sub", "sup") if side not in limits}
    place = "subSup" if node.tag.startswith("ms") else "undOvr"
    return _m("nary", *slots, _part("e", *operand), chr=node[0].text, limLoc=place, **hidden)


def _convert(node: Block) -> list[Any]:
    tag, inner = node.tag, list(node)
    if tag in ("mi", "mn", "mo", "mtext"):
        return _token(node)
    if tag == "mspace":
        ems = node.get("width", "0")
        return [] if ems[0] == "-" else [_run({"1": "\u2003", "2": "\u2003" * 2}.get(ems[0], " "))]
    if tag == "mrow" and _fenced(node):
        signs = {"begChr": node[0].text or "", "endChr": node[-1].text or ""}
        return [_m("d", _part("e", *inner[1:-1]), **signs)]
    if tag in ("mrow", "mstyle", "mpadded"):
        return _row(inner)
    if tag == "mfrac":
        kind = "noBar" if node.get("linethickness") in ("0", "0pt") else "bar"
        return [_m("f", _part("num", node[0]), _part("den", node[1]), type=kind)]
    if tag == "msqrt":
        return [_m("rad", _m("deg"), _part("e", *inner), degHide="1")]
    if tag == "mroot":
        return [_m("rad", _part("deg", node[1]), _part("e", node[0]))]
    if tag == "mphantom":
        return [_m("phant", _part("e", *inner), show="0")]
    if tag in _SCRIPTS:
        return [_scripted(node)]
    if tag == "mtable":
        return [_matrix(node)]
    if tag == "menclose" and node.get("notation") == "box":
        return [_m("borderBox", _part("e", *inner))]
    if tag == "menclose" and (marks := set(node.get("notation", "box").split())) <= set(_STRIKES):
        sides = {f"hide{side}": "1" for side in ("Top", "Bot", "Left", "Right")}
        strikes = {name: "1" for mark, name in _STRIKES.items() if mark in marks}
        return [_m("borderBox", _part("e", *inner), **sides, **strikes)]
    raise _NoEquivalent


def _fenced(row: Block) -> bool:
    r"""Whether brackets grow around the row, as with \left and \right, or in a binomial."""
    ends = row[:1] + row[1:][-1:]
    grows = (
        end.tag == "mo" and (end.get("data-mjx-texclass") or end.get("minsize")) for end in ends
    )
    single = all(len(end.text or "") < 2 for end in ends)
    return "paired" in row.attrib or (len(row) > 2 and all(grows) and single)


def _token(node: Block) -> list[Any]:
    text = (node.text or "").strip("\u2061\u2062\u2063\u2064")
    variant = node.get("mathvariant", "italic" if node.tag == "mi" and len(text) == 1 else "")
    slant = "b" * ("bold" in variant) + "i" * ("italic" in variant)
    alphabet = next(({"scr": name} for name in _ALPHABETS if name in variant), {})
    # LibreOffice would take a bar that is not text for "or".
    plain = (node.tag == "mtext" or text == "|") and not (slant or alphabet)
    run = _run(text, nor="1") if plain else _run(text, **alphabet, sty=slant or "p")
    for name in node.xpath("ancestor-or-self::*[@mathcolor][1]/@mathcolor"):
        if (rgb := colour(name)) is None:
            raise _NoEquivalent
        run.set("colour", rgb)
    return [run] if text else []


def _scripted(node: Block) -> Any:
    base, (kind, *slots) = _part("e", node[0]), _SCRIPTS[node.tag]
    if node.tag.startswith("ms"):
        return _m(kind, base, *map(_part, slots, node[1:]))
    for slot, script in zip(slots, node[1:], strict=True):
        sign, side = script.text if script.tag == "mo" else None, "top" if slot == "sup" else "bot"
        if sign in (BAR, "_"):
            whole = _m("bar", base, pos=side)
        elif sign in ("⏞", "⏟"):
            whole = _m("groupChr", base, chr=sign, pos=side, vertJc="bot" if sign == "⏞" else "top")
        elif sign in ACCENTS and side == "top":
            whole = _m("acc", base, chr=ACCENTS[sign])
        else:
            whole = _m("limUpp" if side == "top" else "limLow", base, _part("lim", script))
        base = _m("e", whole)
    return whole


def _matrix(table: Block) -> Any:
    count = max(map(len, table), default=0)
    if not count:
        raise _NoEquivalent
    sides = table.get("columnalign", "center").split()
    columns = [_m("mc", count="1", mcJc=side) for side in (sides + sides[-1:] * count)[:count]]
    rows: list[list[Block]] = [[*row, *[[]] * (count - len(row))] for row in table]
    lines = [_m("mr", *(_part("e", *cell) for cell in row)) for row in rows]
    return _m("m", _m("mPr", _m("mcs", *columns)), *lines)
