"""A minimax mixture, with the prior that proves it best."""

from functools import cached_property
from typing import Any

import numpy as np

from chapter4.core.display import Line, Result, Table, Title, immutable
from chapter4.core.labels import ByLabel, by_label
from chapter4.core.language import _
from chapter4.core.numbers.arrays import Array, Floats
from chapter4.core.problem import Problem


@immutable
class MinimaxMixture(Result):
    """One best way to choose an action at random, judged by its worst expected outcome."""

    problem: Problem
    _mixture: Array
    _prior: Array

    @cached_property
    def weights(self) -> ByLabel:
        return by_label(self.problem.actions, self._mixture.values)

    @cached_property
    def least_favourable_prior(self) -> ByLabel:
        return by_label(self.problem.states, self._prior.values)

    @cached_property
    def value(self) -> Any:
        if isinstance(self._prior, Floats):
            return (self._prior @ self.problem.entries @ self._mixture).settled().item()
        state = np.argmax(self._prior.values != 0)  # each that counts has it, in a shorter formula
        return (self.problem.entries[state] @ self._mixture).item()

    def working(self) -> list[Line | Table]:
        problem, used = self.problem, np.flatnonzero(self._mixture.values != 0)
        outcomes = (problem.entries @ self._mixture).settled().values
        states = zip(problem.states, outcomes, self._prior.values, strict=True)
        if problem.sense == "loss":
            verdict = _("No mixture has a worst case below {value}.")
        else:
            verdict = _("No mixture has a worst case above {value}.")
        return [
            Title(_("Randomised minimax")),
            Table(
                [_("action"), _("weight")],
                [(problem.actions[j], self._mixture.values[j]) for j in used],
            ),
            Table([_("state"), _(problem.measure), _("least favourable prior")], list(states)),
            Line(verdict, value=self.value),
        ]
