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
BOUND = re.compile(r"(?:[^\W\d][^<>≤≥]*)?(?P<sign>[<>≤≥])=?(?P<value>[^<>≤≥]+)")
INTERVAL = re.compile(r"([^<≤]+)[<≤]=?\s*[^\W\d]\w*\s*[<≤]=?([^<≤]+)")


def threshold(typed: Typed, side: str) -> Typed:
    """The value in "p > 0.15", if that is the side that was asked about."""
    bound = BOUND.fullmatch(tidy(single(typed) or ""))
    if bound and side != ("<" if bound["sign"] in "<≤" else ">"):
        raise Unreadable(_("Leave out the inequality, and give only the value asked for."))
    return bound["value"] if bound else typed


def expression(typed: Typed, symbols: Sequence[sp.Symbol] = ()) -> sp.Expr:
    """One number or formula, which may be introduced as in "p = 1/3 ≈ 0.333"."""
    text = single(typed)
    if text is None:
        raise Unreadable("")
    return _expression(text, tuple(symbols))


@lru_cache(maxsize=4096)  # a class gives the same answers again and again
def _expression(text: str, symbols: tuple[sp.Symbol, ...]) -> sp.Expr:
    sides = split(text.replace("＝", "=").strip().strip("$").removesuffix("。"), "[=≈]") or [""]
    if len(sides) > 1 and re.fullmatch(r"[^\W\d][^<>+*/^]*", sides[0]):
        del sides[0]
    try:
        value, *others = (read(side, symbols) for side in sides)
    except ValueError as cause:
        raise Unreadable(
            _("Cannot read “{text}”: {cause}.").format(text=text[:40], cause=cause)
        ) from None
    if others and not np.allclose(floats(others), floats(value), rtol=0.02, atol=0):
        raise Unreadable(_("The two sides of that are not equal."))
    return value


def entries(typed: Typed, shape: Sequence[int | None], labels: Sequence[Any] = ()) -> Any:
    """Nested lists of exact numbers, of a shape in which None stands for any length."""
    if not shape:
        return expression(typed)
    if isinstance(typed, str):
        ends = INTERVAL.fullmatch(tidy(typed))  # 0.1 ≤ p ≤ 0.4
        typed = [*ends.groups()] if ends else pairs(typed) or _items(typed, shape)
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
    text = unbracketed(tidy(text))
    rows, numbers = (r"[;\n]", r",|\s"), (r"[,;\n]", r",\s|[;\n]", r"\s")
    ways = [split(text, separators) for separators in (rows if len(shape) > 1 else numbers)]
    fitting = (way for way in ways if len(way) == shape[0] or (shape[0] is None and len(way) > 1))
    return [*next(fitting, ways[0])]


def floats(numbers: Any) -> Floats:
    table = np.array(numbers, dtype=object)
    found = np.reshape([value_at(number, {}) for number in table.flat], table.shape)
    if not np.isfinite(found).all() or found.imag.any():
        raise Unreadable(_("That is not a finite real number."))
    return np.asarray(found.real)
