"""The conditional risks of many cases, and the best action for each."""

from functools import cached_property
from typing import Any

import numpy as np

from chapter4.core.display import GAP, Bold, Line, Result, Table, Title, abridge
from chapter4.core.inputs.entries import (
    is_numeric,
    objects,
    to_array,
)
from chapter4.core.inputs.posteriors import _place, checked_row, read_cells
from chapter4.core.language import _
from chapter4.core.numbers.arrays import Exact, Floats, Values, frozen
from chapter4.core.numbers.scalars import Undecided
from chapter4.core.problem import Problem
from chapter4.solvers.many_cases import decide


class MinimumRisk(Result):
    """Arrays with a row for each case: its `risks`, its `best` actions, and the first of them."""

    def __init__(self, problem: Problem, posteriors: Any, classes: Any = None) -> None:
        self.problem = problem
        cells = read_cells(posteriors, problem.states, classes)
        floats = is_numeric(posteriors) or isinstance(problem.entries, Floats)
        if floats and cells.dtype.kind != "f":
            array = to_array(cells, lambda i, j: _place(i, problem.states[j]), floats)
            cells = array.values
        self._found: tuple[Values, Values] | None = None
        if cells.dtype.kind == "f" and not problem.entries.symbolic:
            risks, *found = decide(
                problem, cells, lambda i: checked_row(cells[i], i, problem.states)
            )
            vars(self).update(risks=frozen(risks), _found=found)
        else:
            rows = [checked_row(row, i, problem.states).values for i, row in enumerate(cells)]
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
