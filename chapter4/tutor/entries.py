"""The numbers in a typed answer: one, a list or a table."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import numpy as np
import sympy as sp
from numpy.typing import NDArray

from ..core.language import _
from ..core.reader import read
from .names import in_order
from .typed import Typed, Unreadable, pairs, single, split, tidy, unbracketed
from .values import value_at

Floats = NDArray[np.float64]
MOST_SIDES = 6
BOUND = re.compile(r"(?:[^\W\d][^<>≤≥]*)?(?P<sign>[<>≤≥])=?(?P<value>[^<>≤≥]+)")
NAME = re.compile(r"[\\]?[^\W\d](?:[^-−+*/^<>!≠(\[]|-(?=[a-z]{2})|\^?\*(?=$|\()|[(\[].*[)\]]$)*")
DECIMAL = re.compile(r"[-−]?[\d,]*(?:\.(\d+))?\s*(%?)")
INTERVAL = re.compile(r"([^<≤]+)[<≤]=?\s*[^\W\d]\w*\s*[<≤]=?([^<≤]+)")


def threshold(typed: Typed, side: str) -> Typed:
    """The value in "p > 0.15", if that is the side that was asked about."""
    bound = BOUND.fullmatch(tidy(single(typed) or ""))
    if bound and side != ("<" if bound["sign"] in "<≤" else ">"):
        raise Unreadable(_("Leave out the inequality, and give only the value asked for."))
    return bound["value"] if bound else typed


def expression(typed: Typed) -> sp.Expr:
    """One number, which may be introduced and rounded as in "p = 1/3 ≈ 0.333"."""
    text = single(typed) or ""
    (value, *others), slack = sides(text)
    if others and not np.allclose(floats(others), floats(value), rtol=1e-9, atol=slack):
        raise unequal()
    return value


@lru_cache(maxsize=4096)  # a class gives the same answers again and again
def sides(text: str, symbols: tuple[sp.Symbol, ...] = ()) -> tuple[list[sp.Expr], float]:
    """An equation's sides but for a name, least rounded first, and how far they may differ."""
    pieces = split(re.sub(r"^(?:约等于|大?约|about )", "", tidy(text)), "[=≈]")
    if not 0 < len(pieces) <= MOST_SIDES:
        raise Unreadable("")
    if len(pieces) > 1 and NAME.fullmatch(pieces[0]):
        del pieces[0]
    try:
        values = [read(piece, symbols) for piece in pieces]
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


def unequal() -> Unreadable:
    return Unreadable(_("The two sides of that are not equal."))


def entries(typed: Typed, shape: Sequence[int | None], labels: Sequence[Any] = ()) -> Any:
    """Nested lists of exact numbers, of a shape in which None stands for any length."""
    if not shape:
        return expression(typed)
    if isinstance(typed, str):
        ends = INTERVAL.fullmatch(tidy(typed))  # 0.1 ≤ p ≤ 0.4
        typed = [*ends.groups()] if ends else pairs(typed) or _items(typed, shape)
    if isinstance(typed, dict) and len(shape) == len(typed) == 1 and single(typed) is None:
        [typed] = typed.values()  # a DataFrame of one column
    if isinstance(typed, dict):
        typed = in_order(typed, labels[0]) if labels else list(typed.values())
    if len(shape) == 1 and len(typed) == 1 and isinstance(typed[0], list):
        typed = typed[0]  # a matrix of one row
    if not typed or shape[0] not in (None, len(typed)):
        raise Unreadable("")
    found = [entries(item, shape[1:], labels[1:]) for item in typed]
    if len(shape) > 1 and len({len(row) for row in found}) > 1:
        raise Unreadable("")
    return found


def _items(text: str, shape: Sequence[int | None]) -> list[Typed]:
    """The rows of a typed table, or the numbers of a typed list."""
    text = re.sub(r"(?s)^(?:Matrix|array)\((.*)\)$", r"\1", tidy(text))  # pasted from an output
    text = unbracketed(re.sub(r",? and |[和与]", ", ", text))
    rows, numbers = (r";|,? *\n", r",|\s"), (r"[,;\n]", r",\s|[;\n]", r"\s")
    ways = [split(text, separators) for separators in (rows if len(shape) > 1 else numbers)]
    fitting = (way for way in ways if len(way) == shape[0] or (shape[0] is None and len(way) > 1))
    return [*next(fitting, ways[0])]


def floats(numbers: Any) -> Floats:
    table = np.array(numbers, dtype=object)
    found = np.reshape([value_at(number, {}) for number in table.flat], table.shape)
    if not np.isfinite(found).all() or found.imag.any():
        raise Unreadable(_("That is not a finite real number."))
    return np.asarray(found.real)
