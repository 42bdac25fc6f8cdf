"""Rows of class probabilities, with their columns in the order of the states."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import sympy as sp

from chapter4.core.display import text
from chapter4.core.inputs.entries import (
    is_frame,
    is_list,
    is_numeric,
    place_in,
    probabilities,
    to_array,
    unmasked,
)
from chapter4.core.inputs.tables import grid
from chapter4.core.labels import Labels, is_counter, numbered, positions, read_labels
from chapter4.core.language import _
from chapter4.core.numbers.arrays import Array, Exact, Floats, Values
from chapter4.core.problem import Problem


def read_posteriors(problem: Problem, data: Any, classes: Any) -> Exact | Values:
    """Checked exact rows, or else bare floats, which are checked in the pass that uses them."""
    cells = _cells(data, problem.states, classes)
    if (is_numeric(data) or isinstance(problem.entries, Floats)) and cells.dtype.kind != "f":
        cells = to_array(cells, lambda i, j: place_in(_name(i), problem.states)(j), True).values
    if cells.dtype.kind == "f" and not problem.entries.symbolic:
        return cells
    rows = [checked_row(row, i, problem.states).values for i, row in enumerate(cells)]
    return Exact.of(np.reshape(rows, cells.shape))


def _name(i: int) -> str:
    return _("row {number} of the posteriors").format(number=i + 1)


def checked_row(row: Values, i: int, states: Labels) -> Array:
    return probabilities(row, states, _name(i), floats=False)


def _cells(data: Any, states: Labels, classes: Any) -> Values:
    """A row for each case and a column for each state, in the problem's order."""
    typed_in = False  # a list of lists is in the reader's own order, as a prior is
    if is_frame(data):
        cells, labels = data.to_numpy(), tuple(data.columns)
        if is_counter(data.columns) and (classes is not None or set(labels) != set(states)):
            labels = ()
    elif isinstance(data, np.ndarray):
        cells, labels = np.atleast_2d(unmasked(data)), ()
    else:
        data = data.tolist() if isinstance(data, sp.MatrixBase) else data
        data = list(data) if isinstance(data, Iterator) else data
        rows = list(data.values() if isinstance(data, dict) else data) if is_list(data) else []
        table = grid(data if rows and is_list(rows[0]) else [data])
        by_state = isinstance(data, dict) and is_list(rows[0])  # columns, as pandas reads a dict
        __, columns, cells = table.T if by_state else table
        labels = columns or ()
        typed_in = not any(map(is_numeric, [data, *rows]))
    if cells.ndim != 2 or cells.shape[1] != len(states):
        message = _(
            "The posteriors are {shape}, but they need a row for each case and {count} columns, "
            "one for each state."
        )
        raise ValueError(message.format(shape=" × ".join(map(str, cells.shape)), count=len(states)))
    if classes is not None:
        classes = read_labels(classes, "classes")
        if labels and read_labels(labels, _("the posteriors")) != classes:
            raise ValueError(_("The posteriors name their own columns, so leave out classes=."))
        labels = classes
    if not labels and not typed_in:
        _check_sorted(states)
    if not labels or labels == states:
        return np.asarray(cells)
    name = _("the posteriors")
    return np.take(cells, positions(read_labels(labels, name), states, name), axis=1)


def _check_sorted(states: Labels) -> None:
    """Classifiers sort their classes, so only then is a bare array's order beyond doubt."""
    try:
        ordered = tuple(sorted(states))  # type: ignore[type-var]
    except TypeError:
        ordered = tuple(sorted(states, key=str))
    if states not in (ordered, numbered("θ", len(states))):
        message = _(
            "The columns of the posteriors have no names. The states are {states}, but a "
            "classifier would sort them. Name the columns: classes=model.classes_ for "
            "predict_proba, or classes=problem.states if they follow the states."
        )
        raise ValueError(message.format(states=text(list(states))))
