"""Answers that are a number, or a list or table of numbers."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import sympy as sp
from numpy.typing import NDArray

from chapter4.core.language import _
from chapter4.core.numbers.arrays import Reals
from chapter4.core.problem import Problem
from chapter4.tutor.answers.entries import after_labels, entries, expression, floats
from chapter4.tutor.answers.kind import Kind
from chapter4.tutor.answers.names import find
from chapter4.tutor.answers.typed import Mistaken, Typed, Unreadable, pairs
from chapter4.tutor.authoring import slips
from chapter4.tutor.authoring.wording import Grid, grid, rounded, shown

EXACTLY = 1e-9  # the relative difference that floating point may leave in an exact answer


class Number(Kind):
    """A number, wanted exactly or to so many decimal places.

    Its `unit`, and the `side` of a threshold, are found in the question unless they are given.
    """

    picks: tuple[str, ...] = ("value", "points")

    def __init__(
        self, value: Any, places: int | None = None, side: str = "", unit: str | None = None
    ) -> None:
        self.value, self.places, self.side, self.unit = value, places, side, unit
        self.right = self.adopt(value)
        self.step = 0.0 if places is None else 10.0**-places

    def wanted(self) -> str:
        return _("Give one number, {precision}.").format(precision=self._precision())

    def _precision(self) -> str:
        if self.places is None:
            return _("without rounding")
        if self.places == 0:
            return _("to the nearest whole number or better")
        if self.places == 1:
            return _("to 1 decimal place or better")
        return _("to {places} decimal places or better").format(places=self.places)

    def read(self, typed: Typed) -> Reals:
        return floats(expression(typed))

    def adopt(self, value: Any) -> Reals:
        return np.array(value, dtype=float)

    def answer(self) -> Any:
        return self.value

    def markdown(self) -> str:
        return self._entry(self.value)

    def _entry(self, value: Any) -> str:
        if self.places is not None:
            return rounded(value, self.places)
        return shown(value) if _is_rational(value) else f"${shown(value)}$"

    def _near(self, given: Reals, target: Reals, margin: Any) -> NDArray[np.bool_]:
        noise = EXACTLY * np.abs(target) + 1e-13 * (target == 0)
        return np.asarray(np.abs(given - target) <= margin + noise)

    def matches(self, given: Reals, target: Reals) -> bool:
        return given.shape == target.shape and bool(self._near(given, target, self.step / 2).all())

    def roughly(self, given: Reals, target: Reals) -> bool:
        if given.shape != target.shape or not given.any():
            return False
        places = [
            len(np.format_float_positional(x, 12).partition(".")[2].rstrip("0")) for x in given.flat
        ]
        last_place = 10.0 ** -np.reshape(places, given.shape)
        last_place = np.maximum(
            last_place, np.abs(target) / 100 * (given % 10 == 0)
        )  # 1020 for 1024
        coarsest = np.maximum(0.01, np.abs(target) / 10)  # two places, or about two digits
        return bool(self._near(given, target, np.minimum(last_place, coarsest) / 2).all())

    def could_accept(self, slip: Reals) -> bool:
        same_shape = slip.shape == self.right.shape
        return same_shape and bool(self._near(slip, self.right, self.step).all())

    def remark(self, given: Reals) -> str | None:
        if np.abs(self.right).max() <= 1 and self.accepts(given / 100):
            return _("That looks like a percentage. Add its % sign (in a notebook, in quotes).")
        if self.accepts(-given):
            return _("Check the sign.")
        fewer = range(1, 9 if self.places is None else self.places)
        roundings = (np.round(self.right * (1 + 1e-12), n) for n in fewer)
        if self.roughly(given, self.right) or any(self.matches(given, x) for x in roundings):
            return _("That is rounded too far.") + " " + self.wanted()
        if self._near(
            given, self.right, np.minimum(20 * self.step, np.abs(self.right) / 100)
        ).all():
            return _(
                "Close, but not to the precision asked. If you rounded a step on the way, "
                "keep fractions or more digits until the last line."
            )
        return None


def _is_rational(value: Any) -> bool:
    return not isinstance(value, sp.Expr) or bool(value.is_Rational)


class Numbers(Number):
    """A list or table of numbers. A dict, a Grid or a Problem gives it labels too."""

    picks = ("scores", "posterior", "weights", "points")

    def __init__(self, value: Any, places: int | None = None, unit: str | None = None) -> None:
        self.labels: list[Sequence[Any]] = []
        if isinstance(value, Problem):
            value = grid(value)
        if isinstance(value, Grid):
            self.labels = [value.rows, value.columns]
        elif isinstance(value, Mapping):
            self.labels = [list(value)]
        super().__init__(np.array(_bare(value), dtype=object).tolist(), places, unit=unit)

    def wanted(self) -> str:
        shape, precision = self.right.shape, self._precision()
        if len(shape) == 2:
            text = _("Give a table of {rows} rows of {columns} numbers, {precision}.")
            text = text.format(rows=shape[0], columns=shape[1], precision=precision)
            order = _("The rows are {rows}; the columns are {columns}.")
        else:
            text = _("Give a list of {count} numbers, {precision}.")
            text = text.format(count=shape[0], precision=precision)
            order = _("The order is {rows}.")
        if not self.labels:
            return text
        return f"{text} {order.format(rows=shown(self.labels[0]), columns=shown(self.labels[-1]))}"

    def take(self, answer: Any) -> Any:
        if isinstance(answer, Problem) and len(self.labels) == 2:
            answer = _aligned(answer, *self.labels)
        return super().take(answer)

    def read(self, typed: Typed) -> Reals:
        shape, labels = self.right.shape, self.labels
        is_text = isinstance(typed, str)
        if isinstance(typed, str) and len(labels) == 2:
            typed = pairs(typed) or after_labels(typed, [*labels[0], *labels[1]]) or typed
        if isinstance(typed, dict) and len(shape) == 2:
            if not labels:
                raise Unreadable("")  # its keys might be rows or columns
            rows, columns = (all(find(key, side) is not None for key in typed) for side in labels)
            # Where both fit, text goes by rows, and a dict by columns as in Problem and pandas.
            if columns and not (rows and is_text):
                return floats(entries(typed, shape[::-1], labels[::-1])).T
        try:
            return floats(entries(typed, shape, labels))
        except Unreadable as error:
            if shape == shape[::-1] or isinstance(typed, dict):
                raise
            try:
                entries(typed, shape[::-1])
            except Unreadable:
                raise error from None
        raise Mistaken(_(slips.TABLE_TURNED))

    def adopt(self, value: Any) -> Reals:
        return super().adopt(_bare(value))

    def markdown(self) -> str:
        cells = np.vectorize(self._entry, otypes=[object])(np.array(self.value, dtype=object))
        if cells.ndim == 1:
            return ", ".join(cells)
        return "; ".join("({})".format(", ".join(row)) for row in cells)

    def remark(self, given: Reals) -> str | None:
        if given.ndim == 2 and self.accepts(given.T):
            return _(slips.TABLE_TURNED)
        if general := super().remark(given):
            return general
        wrong = np.argwhere(~self._near(given, self.right, self.step / 2)) + 1
        if 2 * len(wrong) > given.size:
            return None
        if given.ndim == 1:
            where = _("Look again at number {row}.")
        else:
            where = _("Look again at row {row}, column {column}.")
        return " ".join(
            [
                _("At least half of the numbers are right."),
                where.format(row=wrong[0][0], column=wrong[0][-1]),
            ]
        )


def _aligned(problem: Problem, rows: Sequence[Any], columns: Sequence[Any]) -> Any:
    """A problem's table in the question's order, along each side that has the question's labels."""
    table = problem.table
    for axis, (own, asked) in enumerate([(problem.states, rows), (problem.actions, columns)]):
        places = [find(str(label), asked) for label in own]
        if None not in places:
            table = table.take(np.argsort(np.array(places)), axis)
    return table


def _bare(value: Any) -> Any:
    """The numbers of a labelled list or table."""
    if isinstance(value, Problem):
        return value.table
    if isinstance(value, Grid):
        return value.entries
    return list(value.values()) if isinstance(value, Mapping) else value
