"""Choices under risk that hold more than their scores."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from chapter4.core.choice import Choice
from chapter4.core.display import MAX_COLUMNS, Line, Table, abridged
from chapter4.core.labels import ByLabel, Labels, by_label, chosen
from chapter4.core.language import _
from chapter4.core.numbers.arrays import Array, Values
from chapter4.core.numbers.scalars import Undecided
from chapter4.core.problem import Problem
from chapter4.core.utility import Utility
from chapter4.solvers.equivalents import certainty_equivalents, expected_utilities
from chapter4.solvers.pareto import beaten_by


@dataclass(frozen=True, init=False, repr=False, eq=False)
class UtilityChoice(Choice):
    """Expected utilities, and the sure outcome that is as good as each action."""

    outcomes: Problem  # before the utility was applied
    utility: Utility

    @cached_property
    def losses(self) -> Array:
        return -expected_utilities(self.utility, self.outcomes.pi, self.outcomes.gains())

    @cached_property
    def certainty_equivalents(self) -> ByLabel:
        return by_label(self.problem.actions, self._sure(slice(None)))

    def _sure(self, columns: slice) -> Values:
        outcomes = self.outcomes
        gains = certainty_equivalents(self.utility, outcomes.pi, outcomes.gains()[:, columns])
        return outcomes.as_losses(-gains).values

    def working(self) -> list[Line | Table]:
        heading, table, verdict = super().working()
        if self.entries.symbolic:
            return [heading, table, verdict]
        actions = self.problem.actions
        header, sure = (
            abridged(len(actions), cell, MAX_COLUMNS, self.leaders[:1])
            for cell in (actions.__getitem__, lambda j: self._sure(slice(j, j + 1))[0])
        )
        return [heading, table, Table(["", *header], [[_("certainty equivalent"), *sure]]), verdict]


class MeanVarianceChoice(Choice):
    """Scores that trade the mean against the spread, and the actions not beaten in both."""

    @cached_property
    def means(self) -> ByLabel:
        return by_label(self.problem.actions, self.steps[0][1].values)

    @cached_property
    def variances(self) -> ByLabel:
        return by_label(self.problem.actions, self.steps[1][1].settled().values)

    @cached_property
    def efficient(self) -> Labels:
        mean_loss = self.as_losses(self.steps[0][1])
        ranks = np.array([mean_loss.ranks(), self.steps[1][1].ranks()])
        return chosen(self.problem.actions, beaten_by(ranks) < 0)

    def working(self) -> list[Line | Table]:
        try:
            line = Line(_("Not beaten in both mean and variance: {set}."), set=[*self.efficient])
        except Undecided:
            return super().working()
        return [*super().working(), line]
