"""A table in any of its forms (dict, function, nested list, array, DataFrame) as labelled cells."""

from collections.abc import Callable, Collection, Mapping
from typing import Any, NamedTuple

import numpy as np
import sympy as sp

from chapter4.core.inputs import frames
from chapter4.core.inputs.entries import in_order, is_frame, is_list, objects, unmasked
from chapter4.core.inputs.names import state_first
from chapter4.core.labels import (
    Labels,
    Numbering,
    keys_of,
    numbered,
    own_labels,
    positions,
    read_labels,
)
from chapter4.core.language import _
from chapter4.core.numbers.arrays import Values
from chapter4.core.numbers.scalars import EPS, typed

MAX_FORMULA_CELLS = 1_000_000


class Cells(NamedTuple):
    """Unchecked cells, with the labels that came with them, if any."""

    rows: Labels | None
    columns: Labels | None
    cells: Values

    @property
    def T(self) -> "Cells":
        return Cells(self.columns, self.rows, self.cells.T)

    def with_rows(self, given: Any, letter: str, name: str) -> "Cells":
        """With the row labels settled: those given, else the table's own, else a1, a2, …"""
        own = None if self.rows is None else read_labels(self.rows, name)
        if given is None:
            named = own is not None and not isinstance(own, Numbering)
            return Cells(own if named else numbered(letter, len(self.cells)), *self[1:])
        labels = read_labels(given, name)
        if len(labels) != len(self.cells):
            message = _(
                "There are {found} labels in {name}, but the table has {count}. "
                "Check the labels, and which way round the table is."
            )
            raise ValueError(message.format(found=len(labels), name=name, count=len(self.cells)))
        cells = self.cells if own is None else self.cells[positions(own, labels, name)]
        return Cells(labels, self.columns, cells)


def grid(data: Any, columns: Any = None) -> Cells:
    """The rows of a dict, a nested list, an array or a DataFrame.

    Where some rows are dicts and others lists, the lists follow `columns`, if that is given.
    """
    if is_frame(data):
        found = Cells(*frames.split(data))
    elif isinstance(data, np.ndarray) and data.ndim == 2:
        found = Cells(None, None, unmasked(data))
    elif isinstance(data, Mapping):
        found = _stacked(list(data.values()), tuple(data), columns)
    elif hasattr(data, "iloc"):
        found = _stacked(list(data), keys_of(data), columns)
    elif is_list(data):
        rows = data.tolist() if isinstance(data, sp.MatrixBase) else list(data)
        found = _stacked(rows, None, columns)
    else:
        raise ValueError(_('Give the table as a dict, such as {"a1": [1, 9], "a2": [4, 6]}.'))
    if found.cells.size == 0:
        raise ValueError(_("The table is empty; it needs at least one row and one column."))
    return found


def _stacked(rows: list[Any], labels: Labels | None, columns: Any) -> Cells:
    if labels is None and all(getattr(row, "name", None) is not None for row in rows):
        labels = tuple(row.name for row in rows)  # of pandas Series
    names = [_("row {label}").format(label=x) for x in labels or range(1, len(rows) + 1)]
    for name, row in zip(names, rows, strict=True):
        if not is_list(row):
            raise ValueError(_("The table's {row} must be a list of numbers.").format(row=name))
    keys = next(filter(None, map(own_labels, rows)), None)
    if keys is not None:
        keys = read_labels(columns if isinstance(columns, Collection) else keys, names[0])
        rows = [in_order(row, keys, name) for name, row in zip(names, rows, strict=True)]
    lines = [objects(row) for row in rows]
    for name, line in zip(names, lines, strict=True):
        if len(line) != len(lines[0]):
            message = _(
                "The table's {row} has {found} entries, but {first} has {count}. "
                "Make them equally long; write 1200, not 1,200, and 0.6, not 0,6."
            )
            raise ValueError(
                message.format(row=name, found=len(line), first=names[0], count=len(lines[0]))
            )
    return Cells(labels, keys, np.array(lines, dtype=object))


def tabulated(formula: Callable[[Any, Any], Any], states: Any, actions: Any) -> Cells:
    """The table of a function of (state, action)."""
    if states is None or actions is None:
        raise ValueError(_("A table given as a function needs states= and actions=."))
    states, actions = read_labels(states, "states"), read_labels(actions, "actions")
    if len(states) * len(actions) > MAX_FORMULA_CELLS:
        message = _("A function can fill at most {limit} cells; pass a NumPy array.")
        raise ValueError(message.format(limit=MAX_FORMULA_CELLS))
    formula = state_first(formula)
    cells = [formula(state, action) for state in states for action in actions]
    # In 2.3·80 − 2.2·80 the error is of the size of the terms, not of their difference.
    floats = {x for x in cells if isinstance(x, float) and np.isfinite(x)}
    sizes = [label for label in (*states, *actions) if isinstance(label, float)]
    slack = 256 * EPS * max(map(abs, [*floats, *sizes]), default=0)
    meant = {x: typed(float(x), slack) for x in floats}
    cells = [meant.get(x, x) if isinstance(x, float) else x for x in cells]
    return grid(objects(cells).reshape(len(states), len(actions)))
