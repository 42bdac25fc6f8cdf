"""The numbers in a typed answer: one, a list or a table."""

import re
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from typing import Any

import numpy as np
import sympy as sp

from chapter4.core.inputs.reader import read
from chapter4.core.language import _
from chapter4.core.numbers.arrays import Reals
from chapter4.tutor.answers.names import by_name, find
from chapter4.tutor.answers.notation import rewritten, with_products
from chapter4.tutor.answers.typed import (
    Mistaken,
    Typed,
    Unreadable,
    pairs,
    plain_text,
    single,
    split,
    unbracketed,
)
from chapter4.tutor.answers.values import value_at

MOST_SIDES = 6
NAME = re.compile(r"[\\]?[^\W\d](?:[^-−+*/^<>!≠(\[]|-(?=[a-z]{2})|\^?\*(?=$|\()|[(\[].*[)\]]$)*")
NO_NAME = re.compile(r"^(?:sqrt|exp|ln|log)\(|(?:\bnot?|n.?t be|never|[不非未没])\w?$")
DECIMAL = re.compile(r"[-−]?[\d,]*(?:\.(\d+))?\s*(%?)")
RESTATED = re.compile(
    r"([-\d./%]+) ?(?:\(≈? ?([-\d./%]+)\)|(?:or|或|即) ?([-\d./%]+))"
)  # 2/5 (0.4)
INTERVAL = re.compile(r"([^<≤]+)[<≤]=?\s*[^\W\d]\w*(?:\([^()]*\))?\s*[<≤]=?([^<≤]+)")
RISING = {  # other ways to write an INTERVAL
    r"^([^>≥]+)[>≥]=?\s*([^\W\d]\w*)\s*[>≥]=?([^>≥]+)$": r"\3<\2<\1",
    r"^(\w+) ?[>≥]=?([^<≤,]+?)(?:,|,? and |,?且) ?\1 ?[<≤]=?": r"\2<\1<",
}
IN_A_LIST = {
    r"(?s)^(?:Matrix|array|Interval)\((.*)\)$": r"\1",  # pasted from an output
    r"(?i)^(?:between|from|[a-z]?从|介于|在|分别[为是])\s*|\s*(?:之间|respectively)$": "",
    r",? and |\s*(?:[和与及到至~]| to |\.\.+)\s*": ", ",
}
BEFORE_A_VALUE = re.compile(  # a label with no colon, at the start of an item
    r"(?:^|,? and |[,;\n和] *| +)(?P<name>[^\W\d]+(?: [a-z]+)*?(?:_?\d+)?)"
    r"(?: is | ?[为是] ?| +|(?<=[一-鿿]))(?=[-−(\[¥]?[\d.]|\([-−])"
)
RANGE = re.compile(r"([\d./]+ ?%?) ?(?:[-−–—]|——) ?([\d./]+ ?%?)")  # where two numbers are due


def is_name(text: str) -> bool:
    """Whether text could name a value, as "p*" and "P(A | x)" do, and "sqrt(2)" does not."""
    return bool(NAME.fullmatch(text)) and not NO_NAME.search(text)


def one_text(typed: Typed) -> str:
    text = single(typed)
    if text is None:
        raise miscounted(typed)
    return text


def miscounted(items: Any) -> Unreadable:
    """Says how an answer was cut up, when that gave too many pieces or too few."""
    pieces = " | ".join(str(item).replace("'", "")[:20] for item in [*items][:12])
    message = _("That was read as a list of {count}: {pieces}.")
    return Unreadable(message.format(count=len(items), pieces=pieces or _("none")))


def expression(typed: Typed) -> sp.Expr:
    """One number, which may be introduced and rounded as in "p = 1/3 ≈ 0.333"."""
    text = one_text(typed)
    if twice := RESTATED.fullmatch(text):
        with suppress(ValueError):  # otherwise it is a product
            return expression(f"{twice[1]} = {twice[2] or twice[3]}")
    (value, *others), slack = sides(text)
    if others and not np.allclose(floats(others), floats(value), rtol=1e-9, atol=slack):
        raise unequal()
    return value


@lru_cache(maxsize=4096)  # a class gives the same answers again and again
def sides(text: str, symbols: tuple[sp.Symbol, ...] = ()) -> tuple[list[sp.Expr], float]:
    """An equation's sides but for a name, least rounded first, and how far they may differ."""
    pieces = split(plain_text(text), "[=≈]" if "=" in text else r"≈|(?<=[^\W\d]):|[为是]| is ")
    if not 0 < len(pieces) <= MOST_SIDES:
        raise Unreadable("")
    if len(pieces) > 1 and is_name(pieces[0]):
        del pieces[0]
    names = [symbol.name for symbol in symbols]
    try:
        values = [read(with_products(piece, names), symbols) for piece in pieces]
    except ValueError as cause:
        raise Unreadable(
            _("Cannot read “{text}”: {cause}.").format(text=text[:40], cause=cause)
        ) from None
    units = [_last_place(piece, whole="≈" in text) for piece in pieces]
    return [values[i] for i in np.argsort(units, kind="stable")], max(units) / 2


def _last_place(text: str, whole: bool) -> float:
    """The unit that a decimal was rounded to, or 0. Whole numbers are exact unless `whole`."""
    found = DECIMAL.fullmatch(text)
    if not found or not (whole or any(found.groups())):
        return 0
    return 10.0 ** -(len(found[1] or "") + 2 * len(found[2]))


def unequal() -> Mistaken:
    return Mistaken(_("The two sides of that are not equal."))


def entries(typed: Typed, shape: Sequence[int | None], labels: Sequence[Any] = ()) -> Any:
    """Nested lists of exact numbers, of a shape in which None stands for any length."""
    if not shape:
        return expression(typed)
    if isinstance(typed, str):
        text = rewritten(_unnamed(plain_text(typed)), RISING)
        ends = INTERVAL.fullmatch(text) or (shape == (2,) and RANGE.fullmatch(text))
        named = with_names(text) or (labels and after_labels(text, labels[0]))
        typed = [*ends.groups()] if ends else named or _items(text, shape)
    if isinstance(typed, dict) and len(shape) == len(typed) == 1 and single(typed) is None:
        [typed] = typed.values()  # a DataFrame of one column
    if isinstance(typed, dict):
        typed = by_name(typed, labels[0]) if labels else list(typed.values())
    if len(shape) == 1 and len(typed) == 1 and isinstance(typed[0], list):
        typed = typed[0]  # a matrix of one row
    if not typed or shape[0] not in (None, len(typed)):
        raise miscounted(typed)
    found = [entries(item, shape[1:], labels[1:]) for item in typed]
    if len(shape) > 1 and len({len(row) for row in found}) > 1:
        raise miscounted(typed)
    return found


def with_names(text: str) -> dict[str, Typed] | None:
    """Text such as "low = 1 and high = 2" as a dict."""
    return pairs(re.sub(r"(?:,? and |和)(?=[^,]*[=:])", ", ", text))


def after_labels(text: str, labels: Sequence[Any]) -> dict[str, Typed] | None:
    """Text such as "a1 70, a2 is 55" as a dict. A label that is a number needs its colon."""
    starts = [
        found
        for found in BEFORE_A_VALUE.finditer(text)
        if not found["name"][0].isdigit() and find(found["name"], labels) is not None
    ]
    if len({found["name"] for found in starts}) != len(starts) or not starts or starts[0].start():
        return None
    ends = [found.start() for found in starts[1:]] + [len(text)]
    return {m["name"]: text[m.end() : end] for m, end in zip(starts, ends, strict=True)}


def _unnamed(text: str) -> str:
    """A list without the one name before it: "λ = 0.6, 0.9" or "p ∈ [0.1, 0.4]"."""
    name, *rest = split(text, r"[=≈∈:]| in (?=[(\[])") or [""]
    return rest[0] if len(rest) == 1 and is_name(name) else text


def _items(text: str, shape: Sequence[int | None]) -> list[Typed]:
    """The rows of a typed table, or the numbers of a typed list."""
    if len(shape) == 1:
        text = re.sub(r"(?<=[)\]])\^?(?:T|\{T\})$", "", text)  # a column, written as a row
    text = unbracketed(rewritten(text, IN_A_LIST))
    rows, numbers = (r";|,? *\n", r",|\s"), (r"[,;\n]", r",\s|[;\n]", r"\s")
    ways = [split(text, separators) for separators in (rows if len(shape) > 1 else numbers)]
    fitting = (way for way in ways if len(way) == shape[0] or (shape[0] is None and len(way) > 1))
    return [*next(fitting, ways[0])]


def floats(numbers: Any) -> Reals:
    table = np.array(numbers, dtype=object)
    found = np.reshape([value_at(number, {}) for number in table.flat], table.shape)
    if not np.isfinite(found).all() or found.imag.any():
        raise Unreadable(_("That is not a finite real number."))
    return np.asarray(found.real)
