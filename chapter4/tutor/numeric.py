"""Answers that are a number, a list or table of numbers, or a formula."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import sympy as sp
from numpy.typing import NDArray

from ..core.language import _
from ..core.numbers import exact
from ..core.problem import Problem
from ..core.reader import read
from . import slips
from .draws import digest
from .kind import Kind
from .names import find, in_order
from .typed import Typed, Unreadable, pairs, single, split, tidy, unbracketed
from .values import value_at
from .wording import Grid, grid, rounded, shown

Floats = NDArray[np.float64]
EXACTLY = 1e-9  # the relative difference that floating point may leave in an exact answer


def expression(typed: Typed, symbols: Sequence[sp.Symbol] = ()) -> sp.Expr:
    """One number or formula, which may be introduced as in "p = 1/3 ≈ 0.333"."""
    text = single(typed)
    if text is None:
        raise Unreadable("")
    sides = split(text.replace("＝", "=").strip().strip("$").removesuffix("。"), "[=≈]") or [""]
    if len(sides) > 1 and re.fullmatch(r"[^\W\d][^<>+*/^]*", sides[0]):
        del sides[0]
    value, *others = (read(side, symbols) for side in sides)
    if others and not np.allclose(floats(others), floats(value), rtol=0.02, atol=0):
        raise Unreadable(_("The two sides of that are not equal."))
    return value


def entries(typed: Typed, shape: Sequence[int | None], labels: Sequence[Any] = ()) -> Any:
    """Nested lists of exact numbers, of a shape in which None stands for any length."""
    if not shape:
        return expression(typed)
    if isinstance(typed, str):
        typed = pairs(typed) or _items(typed, shape)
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


class Number(Kind):
    """A number, wanted exactly or to so many decimal places."""

    def __init__(self, value: Any, places: int | None = None) -> None:
        self.value, self.places = value, places
        self.right = self.adopt(value)
        self.unit = 0.0 if places is None else 10.0**-places

    def wanted(self) -> str:
        return _("Give one number, {precision}.").format(precision=self._precision())

    def _precision(self) -> str:
        if self.places is None:
            return _("exactly (as a decimal or a fraction)")
        if self.places == 0:
            return _("to the nearest whole number or better")
        if self.places == 1:
            return _("to 1 decimal place or better")
        return _("to {places} decimal places or better").format(places=self.places)

    def read(self, typed: Typed) -> Floats:
        return floats(expression(typed))

    def adopt(self, value: Any) -> Floats:
        return np.array(value, dtype=float)

    def answer(self) -> Any:
        return self.value

    def markdown(self) -> str:
        return self._entry(self.value)

    def _entry(self, value: Any) -> str:
        if self.places is not None:
            return rounded(value, self.places)
        return shown(value) if _is_rational(value) else f"${shown(value)}$"

    def _near(self, given: Floats, target: Floats, margin: Any) -> NDArray[np.bool_]:
        noise = EXACTLY * np.abs(target) + 1e-13 * (target == 0)
        return np.asarray(np.abs(given - target) <= margin + noise)

    def matches(self, given: Floats, target: Floats) -> bool:
        return given.shape == target.shape and bool(self._near(given, target, self.unit / 2).all())

    def could_accept(self, slip: Floats) -> bool:
        same_shape = slip.shape == self.right.shape
        return same_shape and bool(self._near(slip, self.right, self.unit).all())

    def remark(self, given: Floats) -> str | None:
        if np.abs(self.right).max() <= 1 and self.accepts(given / 100):
            return _("That looks like a percentage. Write it in quotes, with its % sign.")
        if self.accepts(-given):
            return _("Check the sign.")
        fewer = range(1, 9 if self.places is None else self.places)
        if any(self.matches(given, np.round(self.right * (1 + 1e-12), n)) for n in fewer):
            return _("That is rounded too far.") + " " + self.wanted()
        if self._near(
            given, self.right, np.minimum(20 * self.unit, np.abs(self.right) / 100)
        ).all():
            return _(
                "Close, but not to the precision asked. If you rounded a step on the way, "
                "keep fractions or more digits until the last line."
            )
        return None


def _is_rational(value: Any) -> bool:
    return not isinstance(value, sp.Expr) or bool(value.is_Rational)


def floats(numbers: Any) -> Floats:
    table = np.array(numbers, dtype=object)
    found = np.reshape([value_at(number, {}) for number in table.flat], table.shape)
    if not np.isfinite(found).all() or found.imag.any():
        raise Unreadable(_("That is not a finite real number."))
    return np.asarray(found.real)


class Numbers(Number):
    """A list or table of numbers. A dict, a Grid or a Problem gives it labels too."""

    def __init__(self, value: Any, places: int | None = None) -> None:
        self.labels: list[Sequence[Any]] = []
        if isinstance(value, Problem):
            value = grid(value)
        if isinstance(value, Grid):
            self.labels = [value.rows, value.columns]
        elif isinstance(value, Mapping):
            self.labels = [list(value)]
        super().__init__(np.array(_bare(value), dtype=object).tolist(), places)

    def wanted(self) -> str:
        shape, precision = self.right.shape, self._precision()
        if len(shape) == 2:
            text = _("Give a table as a list of {rows} rows of {columns} numbers, {precision}.")
            text = text.format(rows=shape[0], columns=shape[1], precision=precision)
            order = _("The rows are {0}; the columns are {1}.")
        else:
            text = _("Give a list of {count} numbers, {precision}.")
            text = text.format(count=shape[0], precision=precision)
            order = _("The order is {0}.")
        return f"{text} {order.format(*map(shown, self.labels))}" if self.labels else text

    def read(self, typed: Typed) -> Floats:
        shape, labels = self.right.shape, self.labels
        if isinstance(typed, str):
            typed = pairs(typed) or typed
        first = next(iter(typed), "") if isinstance(typed, dict) else None
        if len(labels) == 2 and first is not None and find(first, labels[0]) is None:
            return floats(entries(typed, shape[::-1], labels[::-1])).T  # a dict by column
        try:
            return floats(entries(typed, shape, labels))
        except Unreadable:
            if shape == shape[::-1] or isinstance(typed, dict):
                raise
        entries(typed, shape[::-1])  # raises unless the table is there, turned round
        raise Unreadable(_(slips.TABLE_TURNED))

    def adopt(self, value: Any) -> Floats:
        return super().adopt(_bare(value))

    def markdown(self) -> str:
        cells = np.vectorize(self._entry, otypes=[object])(np.array(self.value, dtype=object))
        if cells.ndim == 1:
            return ", ".join(cells)
        return "; ".join("({})".format(", ".join(row)) for row in cells)

    def remark(self, given: Floats) -> str | None:
        if given.ndim == 2 and self.accepts(given.T):
            return _(slips.TABLE_TURNED)
        if general := super().remark(given):
            return general
        wrong = np.argwhere(~self._near(given, self.right, self.unit / 2)) + 1
        if 2 * len(wrong) > given.size:
            return None
        if given.ndim == 1:
            text = _("{good} of the {count} numbers are right. Look again at number {0}.")
        else:
            text = _("{good} of the {count} numbers are right. Look again at row {0}, column {1}.")
        return text.format(*wrong[0], good=given.size - len(wrong), count=given.size)


def _bare(value: Any) -> Any:
    """The numbers of a labelled list or table."""
    if isinstance(value, Problem):
        return value.table
    if isinstance(value, Grid):
        return value.entries
    return list(value.values()) if isinstance(value, Mapping) else value


class Formula(Kind):
    """A formula. `over` gives each symbol that may appear in it the range it lies in.

    Two formulas are equal if they agree at the same scattered points, which takes a bounded time.
    """

    POINTS = 40

    def __init__(self, value: sp.Expr, over: Mapping[sp.Symbol, tuple[Any, Any]]) -> None:
        self.value, self.symbols = value, tuple(over)
        self.points = {
            symbol.name: float(low) + float(high - low) * self._scatter(symbol.name)
            for symbol, (low, high) in over.items()
        }
        self.right = self.adopt(value)
        if not np.isfinite(self.right).all():
            raise ValueError(f"{value} has no value somewhere in {over}: narrow the ranges.")

    def _scatter(self, name: str) -> Floats:
        """One point in each of the equal parts of (0, 1), in an order that depends on the name."""
        hashes = sorted((digest(f"{name}|{i}"), i) for i in range(self.POINTS))
        return np.array([(i + 0.05 + 0.9 * (h % 9973) / 9973) / self.POINTS for h, i in hashes])

    def wanted(self) -> str:
        text = _("Give a formula in {symbols}: in quotes, or as a sympy expression.")
        return text.format(symbols=", ".join(f"`{symbol.name}`" for symbol in self.symbols))

    def read(self, typed: Typed) -> Any:
        return self.adopt(expression(typed, self.symbols))

    def adopt(self, value: Any) -> Any:
        return value_at(exact(value), self.points) + np.zeros(self.POINTS)

    def matches(self, given: Any, target: Any) -> bool:
        return bool(np.allclose(given, target, rtol=1e-8, atol=1e-11 * np.median(np.abs(target))))

    def answer(self) -> Any:
        return self.value

    def markdown(self) -> str:
        return f"${sp.latex(self.value)}$"

    def remark(self, given: Any) -> str | None:
        if np.allclose(given, self.right, rtol=5e-3, atol=0):
            return _("Close, but not equal. Keep the constants exact: write 1/3, not 0.333.")
        return _("Check the sign.") if self.accepts(-given) else None
