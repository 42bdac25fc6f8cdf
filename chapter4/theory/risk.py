"""Criteria for decisions under risk (§4.2), where the states have a prior π(θ)."""

from functools import cached_property
from typing import Any

import numpy as np
import sympy as sp

from chapter4.core.arguments import checked
from chapter4.core.choice import Choice
from chapter4.core.display import GAP, MAX_COLUMNS, Line, Table, abridge
from chapter4.core.inputs.entries import number
from chapter4.core.labels import ByLabel, Labels, by_label, chosen
from chapter4.core.language import N_, _
from chapter4.core.numbers.arrays import Array, Exact, Values
from chapter4.core.numbers.scalars import Number, Undecided
from chapter4.core.problem import Problem
from chapter4.core.utility import GAIN, Utility
from chapter4.solvers.equivalents import certainty_equivalents, expected_utilities
from chapter4.solvers.pareto import beaten_by
from chapter4.theory.uncertainty import WORST_CASE

EXPECTED = {"loss": N_("expected loss"), "payoff": N_("expected payoff")}
SQRT = sp.Lambda(GAIN, sp.sqrt(GAIN))


@checked
def most_likely(problem: Problem) -> Choice:
    """Judge each action by its outcome in the most likely state, or its mean over tied ones.

    >>> most_likely(Problem(loss={"a1": [1, 9], "a2": [2, 3]}, prior=[0.6, 0.4])).best
    ('a1',)
    """
    likeliest = _likeliest(problem.weights)
    return Choice(
        problem,
        likeliest @ problem.entries / likeliest.sum(),
        title=N_("The most likely state"),
        name=N_("in the likeliest state"),
        prior=True,
    )


def _likeliest(prior: Array) -> Array:
    """1 for each most likely state, and 0 for the others."""
    if not prior.symbolic:
        return Exact((-prior).is_least().astype(int)).like(prior)
    tops = [sp.And(*(p >= q for q in prior.values)) for p in prior.values]
    return Exact.of([sp.Piecewise((1, top), (0, True)) for top in tops])


@checked
def bayes(problem: Problem) -> Choice:
    """The Bayes principle: judge each action by its expected outcome, Σ π(θ)·l(θ, a).

    >>> bayes(Problem(loss={"a1": [1, 9], "a2": [2, 3]}, prior=[0.6, 0.4])).scores
    {'a1': 21/5, 'a2': 12/5}
    """
    expected = problem.weights @ problem.entries
    title = N_("The Bayes principle")
    return Choice(problem, expected, title=title, name=EXPECTED[problem.sense], prior=True)


@checked
def hodges_lehmann(problem: Problem, confidence: Number) -> Choice:
    """Trust the prior only in part: λ·expected + (1 − λ)·worst.

    >>> hodges_lehmann(Problem(loss={"a1": [0, 8], "a2": [6, 6]}, prior=[0.5, 0.5]), 0.5).best
    ('a1', 'a2')
    """
    lam = number(confidence, "confidence", problem.entries, unit=True)
    problem = problem.exact() if lam.symbolic else problem
    expected, worst = problem.weights @ problem.entries, problem.worst(problem.entries)
    return Choice(
        problem,
        lam * expected + (1 - lam) * worst,
        title=N_("Hodges–Lehmann"),
        name=N_("λ·expected + (1 − λ)·worst"),
        steps=[(EXPECTED[problem.sense], expected), (WORST_CASE, worst)],
        parameter=("λ", lam),
        prior=True,
    )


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


@checked
def bernoulli(problem: Problem, utility: Any) -> UtilityChoice:
    """The Bernoulli principle: judge each action by its expected utility.

    >>> bet = Problem(payoff={"bet": [0, 100], "keep": [36, 36]}, prior=[0.5, 0.5])
    >>> bernoulli(bet, sp.sqrt).certainty_equivalents
    {'bet': 25, 'keep': 36}
    """
    return UtilityChoice(problem, utility)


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


@checked
def mean_variance(problem: Problem, aversion: Number, form: str) -> MeanVarianceChoice:
    """The E–V criterion: the mean, made worse by α times σ, σ² or μ² + σ².

    >>> bet = Problem(payoff={"bet": [0, 100], "keep": [36, 36]}, prior=[0.5, 0.5])
    >>> mean_variance(bet, aversion=0.2, form="sd").scores
    {'bet': 40, 'keep': 36}
    """
    return MeanVarianceChoice(problem, aversion, form)
