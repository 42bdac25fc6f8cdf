"""An exercise's sentences: translated, and filled with the student's numbers, as Markdown."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from string import Formatter
from typing import Any

import numpy as np
import sympy as sp

from chapter4.core.display import escape, markdown_table
from chapter4.core.language import N_, _
from chapter4.core.numbers.scalars import exact
from chapter4.core.problem import Problem
from chapter4.core.tree import Tree
from chapter4.results.rollback import Rollback
from chapter4.tutor.answers.names import spelled
from chapter4.tutor.authoring.pictures import picture, without_pictures


class Markdown(str):
    """Text that a notebook shows formatted. Printed, it has words in place of its pictures."""

    def __str__(self) -> str:
        return without_pictures(self._repr_markdown_())

    def __repr__(self) -> str:
        return repr(str(self))

    def _repr_markdown_(self) -> str:
        return super().__str__()

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(str(self))


@dataclass(frozen=True)
class Grid:
    """A table for a question, with labels for its rows and its columns."""

    entries: Any
    rows: Sequence[Any]
    columns: Sequence[Any]
    corner: str = ""

    def markdown(self) -> str:
        lines = [
            [_(self.corner) if self.corner else " ", *map(shown, self.columns)],
            *(
                [shown(row), *map(shown, entries)]
                for row, entries in zip(self.rows, self.entries, strict=True)
            ),
        ]
        return markdown_table(lines)


def grid(problem: Problem) -> Grid:
    corner = N_("loss") if problem.sense == "loss" else N_("payoff")
    return Grid(problem.table, problem.states, problem.actions, corner)


def shown(value: Any) -> str:
    """A number, formula, label, list, table or tree as Markdown. A formula has no $ signs."""
    if isinstance(value, Tree | Rollback):
        return picture(value)
    if isinstance(value, Problem):
        value = grid(value)
    if isinstance(value, Grid):
        return value.markdown()
    if isinstance(value, str):
        return escape(spelled(value))
    if isinstance(value, Mapping):
        return "; ".join(f"{_inner(key)}: {shown(item)}" for key, item in value.items())
    if isinstance(value, Iterable) and not isinstance(value, sp.Basic | sp.MatrixBase):
        return ", ".join(map(_inner, value))
    if isinstance(value, float | np.floating):
        return f"{value:.6g}"
    if isinstance(value, int | np.integer | Fraction | sp.Rational):
        return _decimal(Fraction(str(value)))
    return str(sp.latex(value))


def _inner(value: Any) -> str:
    return f"({shown(value)})" if isinstance(value, tuple | list | np.ndarray) else shown(value)


def _decimal(number: Fraction) -> str:
    """A fraction as a decimal, if that is exact and short."""
    if 10**8 % number.denominator:
        return str(number)
    return f"{Decimal(number.numerator) / number.denominator:f}"


class _Filler(Formatter):
    def format_field(self, value: Any, format_spec: str) -> str:
        if not format_spec:
            return shown(value)
        if isinstance(value, Mapping):
            entries = (
                f"{_inner(k)}: {self.format_field(v, format_spec)}" for k, v in value.items()
            )
            return "; ".join(entries)
        if isinstance(value, list | tuple | np.ndarray):
            return ", ".join(self.format_field(item, format_spec) for item in value)
        if format_spec == "%":
            return shown(100 * exact(value)) + "%"
        found = re.fullmatch(r"\.?(\d+)(f?|%)", format_spec)
        if not found:
            return format(float(value), format_spec)
        if found[2] == "%":
            return rounded(100 * value, int(found[1])) + "%"
        return rounded(value, int(found[1]))


def rounded(value: Any, places: int) -> str:
    """A number to so many decimal places, a half going up as it does by hand."""
    digits = Decimal(f"{float(value):.14g}").quantize(Decimal(10) ** -places, "ROUND_HALF_UP")
    return f"{digits + 0:f}"


def fill(text: str, values: Mapping[str, Any]) -> str:
    """`{p}` is a value as `shown` gives it, `{p:%}` a percentage and `{p:.3f}` three places."""
    try:
        return _Filler().vformat(_(text).replace("\\$", escape("$")), (), values)
    except (LookupError, ValueError, TypeError, AttributeError) as error:
        raise ValueError(_unfilled(_(text), values, error)) from error


def _unfilled(text: str, values: Mapping[str, Any], error: Exception) -> str:
    """Why a text could not be filled in."""
    double = _("Write a brace of a formula twice: {example}.").format(example="\\frac{{1}}{{2}}")
    try:
        fields = [field[1:3] for field in Formatter().parse(text) if field[1] is not None]
    except ValueError:
        return _("“{text}” has a single brace.").format(text=text[:60]) + " " + double
    for name, spec in fields:
        field = f"{{{name}{':' * bool(spec)}{spec}}}"
        if re.split(r"[.\[]", str(name))[0] not in values:
            message = _("Nothing was given for {field} in “{text}”. Pass it by keyword.")
            return message.format(field=field, text=text[:60]) + " " + double
        try:
            _Filler().vformat(field, (), values)
        except (LookupError, ValueError, TypeError, AttributeError) as cause:
            message = _("{field} cannot be filled in ({cause}). The usual forms are {forms}.")
            return message.format(field=field, cause=cause, forms="{p}, {p:%}, {p:.1%}, {p:.3f}")
    return str(error)
