"""Minimum-risk classification: for each case x, the least R(a|x) = Σ l(θ, a)·P(θ|x)."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any

import numpy as np
import sympy as sp

from chapter4.core.arguments import checked
from chapter4.core.display import GAP, Bold, Line, Result, Table, Title, abridge, text
from chapter4.core.inputs.entries import (
    is_list,
    is_numeric,
    objects,
    probabilities,
    to_array,
    unmasked,
)
from chapter4.core.inputs.tables import grid
from chapter4.core.labels import Labels, is_counter, numbered, positions, read_labels
from chapter4.core.language import _
from chapter4.core.numbers.arrays import Array, Exact, Floats, Values, frozen
from chapter4.core.numbers.scalars import Undecided
from chapter4.core.problem import Problem
from chapter4.solvers.many_cases import decide


class MinimumRisk(Result):
    """Arrays with a row for each case: its `risks`, its `best` actions, and the first of them."""

    def __init__(self, problem: Problem, posteriors: Any, classes: Any = None) -> None:
        self.problem = problem
        cells = _cells(posteriors, problem.states, classes)
        floats = is_numeric(posteriors) or isinstance(problem.entries, Floats)
        if floats and cells.dtype.kind != "f":
            array = to_array(cells, lambda i, j: _place(i, problem.states[j]), floats)
            cells = array.values
        self._found: tuple[Values, Values] | None = None
        if cells.dtype.kind == "f" and not problem.entries.symbolic:
            risks, *found = decide(problem, cells, lambda i: _checked(cells[i], i, problem.states))
            vars(self).update(risks=frozen(risks), _found=found)
        else:
            rows = [_checked(row, i, problem.states).values for i, row in enumerate(cells)]
            self._risks = Exact.of(np.reshape(rows, cells.shape)) @ problem.entries

    @cached_property
    def risks(self) -> Values:
        """The posterior expected loss, or payoff, with a column for each action."""
        return self._risks.values

    @cached_property
    def best(self) -> Values:
        """True for each action that is best, ties included."""
        if self._found:
            return frozen(self._found[0])
        return frozen((self._risks if self.problem.sense == "loss" else -self._risks).is_least())

    @cached_property
    def actions(self) -> Values:
        """The label of the first best action."""
        labels = self.problem.actions
        plain = {type(label) for label in labels} in ({str}, {int}, {float}, {bool})
        first = self._found[1] if self._found else self.best.argmax(axis=1)
        return frozen((np.array(labels) if plain else objects(labels)).take(first))

    def _row(self, i: int) -> list[Any]:
        try:
            best = self.best[i]
        except Undecided:
            return [i + 1, *self.risks[i], "?"]
        cells = [Bold(risk) if b else risk for risk, b in zip(self.risks[i], best, strict=True)]
        return [i + 1, *cells, [self.problem.actions[j] for j in np.flatnonzero(best)]]

    def working(self) -> list[Line | Table]:
        header = [_("case"), *self.problem.actions, _("best")]
        rows = [
            [GAP] * len(header) if i is None else self._row(i) for i in abridge(len(self.risks))
        ]
        loss = self.problem.sense == "loss"
        title = _("Conditional risks") if loss else _("Conditional expected payoffs")
        return [Title(title), Table(header, rows)]


def _place(i: int, state: Any) -> str:
    return _("{name} for {label}").format(name=_name(i), label=state)


def _name(i: int) -> str:
    return _("row {number} of the posteriors").format(number=i + 1)


def _checked(row: Values, i: int, states: Labels) -> Array:
    return probabilities(row, states, _name(i), floats=False)


def _cells(data: Any, states: Labels, classes: Any) -> Values:
    """A row for each case and a column for each state, in the problem's order."""
    typed_in = False  # a list of lists is in the reader's own order, as a prior is
    if hasattr(data, "columns") and hasattr(data, "iloc"):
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


@checked
def minimum_risk(problem: Problem, posteriors: Any, classes: Any = None) -> MinimumRisk:
    """The best action for each row of class probabilities, such as from `predict_proba`.

    `classes` names the columns of an array, as `model.classes_` does.

    >>> costs = Problem(loss={"pass": [0, 10], "scrap": [10, 0], "inspect": [3, 3]})
    >>> minimum_risk(costs, np.array([[0.8, 0.2], [0.6, 0.4], [0.1, 0.9]])).actions.tolist()
    ['pass', 'inspect', 'scrap']
    """
    return MinimumRisk(problem, posteriors, classes)
