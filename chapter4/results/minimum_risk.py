"""The conditional risks of many cases, and the best action for each."""

from functools import cached_property
from typing import Any

import numpy as np

from chapter4.core.display import Bold, Line, Result, Table, Title, abridged, immutable
from chapter4.core.inputs.entries import objects
from chapter4.core.language import _
from chapter4.core.numbers.arrays import Array, Values, read_only
from chapter4.core.numbers.scalars import Undecided
from chapter4.core.problem import Problem


@immutable
class MinimumRisk(Result):
    """Arrays with a row for each case: its `risks`, its `best` actions, and the first of them."""

    problem: Problem
    _risks: Array
    _found: tuple[Values, Values] | None = None  # the best and the first best, if already known

    @cached_property
    def risks(self) -> Values:
        """The posterior expected loss, or payoff, with a column for each action."""
        return self._risks.values

    @cached_property
    def best(self) -> Values:
        """True for each action that is best, ties included."""
        if self._found:
            return read_only(self._found[0])
        return read_only(self.problem.as_losses(self._risks).is_least())

    @cached_property
    def actions(self) -> Values:
        """The label of the first best action."""
        labels = self.problem.actions
        plain = {type(label) for label in labels} in ({str}, {int}, {float}, {bool})
        first = self._found[1] if self._found else self.best.argmax(axis=1)
        return read_only((np.array(labels) if plain else objects(labels)).take(first))

    def _row(self, i: int) -> list[Any]:
        try:
            best = self.best[i]
        except Undecided:
            return [i + 1, *self.risks[i], "?"]
        cells = [Bold(risk) if b else risk for risk, b in zip(self.risks[i], best, strict=True)]
        return [i + 1, *cells, [self.problem.actions[j] for j in np.flatnonzero(best)]]

    def working(self) -> list[Line | Table]:
        header = [_("case"), *self.problem.actions, _("best")]
        rows = abridged(len(self.risks), self._row)
        loss = self.problem.sense == "loss"
        title = _("Conditional risks") if loss else _("Conditional expected payoffs")
        return [Title(title), Table(header, rows)]
