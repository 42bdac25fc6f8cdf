"""Choices under risk that hold more than their scores."""

from functools import cached_property
from typing import Any

import numpy as np

from chapter4.core.choice import Choice
from chapter4.core.display import GAP, MAX_COLUMNS, Line, Table, abridge
from chapter4.core.inputs.entries import number
from chapter4.core.labels import ByLabel, Labels, by_label, chosen
from chapter4.core.language import N_, _
from chapter4.core.numbers.arrays import Array, Values
from chapter4.core.numbers.scalars import Number, Undecided
from chapter4.core.problem import Problem
from chapter4.core.utility import Utility
from chapter4.solvers.equivalents import certainty_equivalents, expected_utilities
from chapter4.solvers.pareto import beaten_by
from chapter4.theory.risk import SQRT


class UtilityChoice(Choice):
    """Expected utilities, and the sure outcome that is as good as each action."""

    def __init__(self, problem: Problem, utility: Any) -> None:
        self._outcomes, self._utility = problem, Utility(utility, problem.gains())
        utilities = problem.in_utility(self._utility)
        expected = utilities.weights @ utilities.entries
        title, name = N_("The Bernoulli principle"), N_("expected utility")
        super().__init__(utilities, expected, title=title, name=name, prior=True)

    @cached_property
    def losses(self) -> Array:
        return -expected_utilities(self._utility, self._outcomes.weights, self._outcomes.gains())

    @cached_property
    def certainty_equivalents(self) -> ByLabel:
        return by_label(self.problem.actions, self._sure(slice(None)))

    def _sure(self, columns: slice) -> Values:
        outcomes = self._outcomes
        gains = certainty_equivalents(self._utility, outcomes.weights, outcomes.gains()[:, columns])
        return (gains if outcomes.sense == "payoff" else -gains).values

    def working(self) -> list[Line | Table]:
        heading, table, verdict = super().working()
        if self.entries.symbolic:
            return [heading, table, verdict]
        actions = self.problem.actions
        shown = abridge(len(actions), MAX_COLUMNS, [actions.index(self.best[0])])
        header = [GAP if j is None else actions[j] for j in shown]
        sure = [GAP if j is None else self._sure(slice(j, j + 1))[0] for j in shown]
        return [heading, table, Table(["", *header], [[_("certainty equivalent"), *sure]]), verdict]


class MeanVarianceChoice(Choice):
    """Scores that trade the mean against the spread, and the actions not beaten in both."""

    def __init__(self, problem: Problem, aversion: Number, form: str) -> None:
        problem.gains()  # refuses a table of averages
        alpha = number(aversion, "aversion", problem.entries)
        problem = problem.exact() if alpha.symbolic else problem
        self._means = mean = problem.weights @ problem.entries
        deviation = problem.entries - mean
        self._variances = variance = problem.weights @ (deviation * deviation)
        if form == "sd":
            risk, name = variance.map(SQRT), "α·σ"
        elif form == "variance":
            risk, name = variance, "α·σ²"
        elif form == "second_moment":
            risk, name = mean * mean + variance, "α·(μ² + σ²)"
        else:
            raise ValueError(_('The form must be "sd", "variance" or "second_moment".'))
        super().__init__(
            problem,
            mean + alpha * risk if problem.sense == "loss" else mean - alpha * risk,
            title=N_("Mean and variance"),
            name=f"μ {'+' if problem.sense == 'loss' else '−'} {name}",
            steps=[(N_("mean μ"), mean), (N_("variance σ²"), variance)],
            parameter=("α", alpha),
            prior=True,
        )

    @cached_property
    def means(self) -> ByLabel:
        return by_label(self.problem.actions, self._means.values)

    @cached_property
    def variances(self) -> ByLabel:
        return by_label(self.problem.actions, self._variances.settled().values)

    @cached_property
    def efficient(self) -> Labels:
        mean_loss = self._means if self.problem.sense == "loss" else -self._means
        ranks = np.array([mean_loss.ranks(), self._variances.ranks()])
        return chosen(self.problem.actions, beaten_by(ranks) < 0)

    def working(self) -> list[Line | Table]:
        try:
            line = Line(_("Not beaten in both mean and variance: {set}."), set=[*self.efficient])
        except Undecided:
            return super().working()
        return [*super().working(), line]
