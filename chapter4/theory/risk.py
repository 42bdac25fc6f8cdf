"""Criteria for decisions under risk (§4.2), where the states have a prior π(θ)."""

from typing import Any

import sympy as sp

from chapter4.core.arguments import checked
from chapter4.core.choice import Choice
from chapter4.core.inputs.entries import number
from chapter4.core.language import N_, _
from chapter4.core.numbers.arrays import Array, Exact
from chapter4.core.numbers.scalars import Scalar
from chapter4.core.problem import Problem
from chapter4.core.utility import GAIN, Utility
from chapter4.results.risk import MeanVarianceChoice, UtilityChoice

SQRT = sp.Lambda(GAIN, sp.sqrt(GAIN))


@checked
def most_likely(problem: Problem) -> Choice:
    """Judge each action by its outcome in the most likely state, or its mean over tied ones.

    >>> most_likely(Problem(loss={"a1": [1, 9], "a2": [2, 3]}, prior=[0.6, 0.4])).best
    ('a1',)
    """
    likeliest = _likeliest(problem.pi)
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
    expected = problem.pi @ problem.entries
    title = N_("The Bayes principle")
    return Choice(problem, expected, title=title, name=problem.measure, prior=True)


@checked
def hodges_lehmann(problem: Problem, confidence: Scalar) -> Choice:
    """Trust the prior only in part: λ·expected + (1 − λ)·worst.

    >>> hodges_lehmann(Problem(loss={"a1": [0, 8], "a2": [6, 6]}, prior=[0.5, 0.5]), 0.5).best
    ('a1', 'a2')
    """
    lam = number(confidence, "confidence", problem.entries, unit=True)
    problem = problem.exact() if lam.symbolic else problem
    expected, worst = problem.pi @ problem.entries, problem.worst_of(problem.entries)
    return Choice(
        problem,
        lam * expected + (1 - lam) * worst,
        title=N_("Hodges–Lehmann"),
        name=N_("λ·expected + (1 − λ)·worst"),
        steps=[(problem.measure, expected), (N_("worst case"), worst)],
        parameter=("λ", lam),
        shares=[lam],
        prior=True,
    )


@checked
def bernoulli(problem: Problem, utility: Any) -> UtilityChoice:
    """The Bernoulli principle: judge each action by its expected utility.

    >>> bet = Problem(payoff={"bet": [0, 100], "keep": [36, 36]}, prior=[0.5, 0.5])
    >>> bernoulli(bet, sp.sqrt).certainty_equivalents
    {'bet': 25, 'keep': 36}
    """
    u = Utility(utility, problem.gains())
    utilities = problem.in_utility(u)
    expected = problem.pi @ utilities.entries
    title, name = N_("The Bernoulli principle"), N_("expected utility")
    choice = UtilityChoice(utilities, expected, title=title, name=name, prior=True)
    return choice.changed(outcomes=problem, utility=u)


@checked
def mean_variance(problem: Problem, aversion: Scalar, form: str) -> MeanVarianceChoice:
    """The E–V criterion: the mean, made worse by α times σ, σ² or μ² + σ².

    >>> bet = Problem(payoff={"bet": [0, 100], "keep": [36, 36]}, prior=[0.5, 0.5])
    >>> mean_variance(bet, aversion=0.2, form="sd").scores
    {'bet': 40, 'keep': 36}
    """
    problem.gains()  # refuses a table of averages
    alpha = number(aversion, "aversion", problem.entries)
    problem = problem.exact() if alpha.symbolic else problem
    mean = problem.pi @ problem.entries
    deviation = problem.entries - mean
    variance = problem.pi @ (deviation * deviation)
    if form == "sd":
        risk, name = variance.map(SQRT), "α·σ"
    elif form == "variance":
        risk, name = variance, "α·σ²"
    elif form == "second_moment":
        risk, name = mean * mean + variance, "α·(μ² + σ²)"
    else:
        raise ValueError(_('The form must be "sd", "variance" or "second_moment".'))
    return MeanVarianceChoice(
        problem,
        mean + problem.as_losses(alpha * risk),
        title=N_("Mean and variance"),
        name=f"μ {'+' if problem.sense == 'loss' else '−'} {name}",
        steps=[(N_("mean μ"), mean), (N_("variance σ²"), variance)],
        parameter=("α", alpha),
        prior=True,
    )
