"""Names on the rows and columns of a matrix that was worked out by hand."""

from collections.abc import Iterable
from typing import Any

import numpy as np
import sympy as sp

from chapter4.core.display import Result, Table, immutable
from chapter4.core.language import _


@immutable
class Labelled(Result):
    table: Table

    def working(self) -> list[Table]:
        return [self.table]


def labelled(values: Any, rows: Iterable[Any], columns: Iterable[Any]) -> Labelled:
    """Show numbers or formulas as a table. A single row or column may be a flat list.

    >>> labelled([[13, 16], [4, 1]], ["worst", "best"], ["a1", "a2"])
           a1  a2
    worst  13  16
    best    4   1
    """
    rows, columns = list(rows), list(columns)
    cells, shape = np.array(values, dtype=object), (len(rows), len(columns))
    if not rows and not cells.size:  # a search that found nothing
        return Labelled(Table(["", *columns], [[_("none"), *["–"] * len(columns)]]))
    if cells.squeeze().shape != tuple(size for size in shape if size != 1):
        message = _("The names need {rows} × {columns} values, but the values have shape {shape}.")
        raise ValueError(message.format(rows=len(rows), columns=len(columns), shape=cells.shape))
    named = zip(rows, cells.reshape(shape), strict=True)
    return Labelled(Table(["", *columns], [[name, *map(_cell, line)] for name, line in named]))


def _cell(value: Any) -> Any:
    if isinstance(value, sp.Float):
        return float(str(value))  # after .n(4), only four digits are right
    return {sp.oo: "∞", -sp.oo: "−∞"}.get(value, value) if isinstance(value, sp.Expr) else value
