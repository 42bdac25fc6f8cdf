"""Randomised minimax (§4.4): min over mixtures w of max over θ of Σ w(a)·l(θ, a).

By the minimax theorem this equals the greatest Bayes risk over all priors. A prior that attains it
is least favourable, and the mixture and that prior prove each other optimal.
"""

from functools import cached_property
from typing import Any

import numpy as np
import sympy as sp

from chapter4.core.arguments import checked
from chapter4.core.display import Line, Result, Table, Title
from chapter4.core.labels import ByLabel, by_label
from chapter4.core.language import _
from chapter4.core.numbers.arrays import Array, Exact, Floats, Values, each
from chapter4.core.numbers.digits import approximate
from chapter4.core.problem import Problem
from chapter4.solvers.linear.bounds import Bounds, shares, undecided
from chapter4.solvers.linear.mixtures import float_minimax, solved

MOST_FORMULAS = 3  # actions in a mixture whose irrational weights are given as formulas


class MinimaxMixture(Result):
    """One best way to choose an action at random, judged by its worst expected outcome."""

    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        self._mixture, self._prior = _saddle_point(problem.losses)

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
            name, verdict = _("expected loss"), _("No mixture has a worst case below {value}.")
        else:
            name, verdict = _("expected payoff"), _("No mixture has a worst case above {value}.")
        return [
            Title(_("Randomised minimax")),
            Table(
                [_("action"), _("weight")],
                [(problem.actions[j], self._mixture.values[j]) for j in used],
            ),
            Table([_("state"), name, _("least favourable prior")], list(states)),
            Line(verdict, value=self.value),
        ]


def _saddle_point(losses: Array) -> tuple[Array, Array]:
    """The mixture and the prior."""
    if isinstance(losses, Exact) and not losses.rational:
        return _as_formulas(losses)
    if isinstance(losses, Floats) and min(losses.shape) > 10 and (found := float_minimax(losses)):
        return found
    # Floats that stand for short decimals are solved as those, so no weight is mere rounding.
    short = isinstance(losses, Floats) and losses.values.size <= 1000
    game = solved(Bounds(losses.exact() if short else losses).value.T)
    return shares(game.weights, losses), shares(game.point, losses)


def _as_formulas(losses: Array) -> tuple[Array, Array]:
    """Find which states and actions count at one value of the symbols, and check it for all."""
    symbols = sorted(sp.Tuple(*losses.values.flat).free_symbols, key=str)
    trial = {x: _allowed_value(x, k) for k, x in enumerate(symbols)}
    sample = Exact.of(each(lambda entry: entry.subs(trial), losses.values))
    if not all(entry.is_real for entry in sample.values.flat):
        raise undecided(losses)
    game = solved(Bounds(sample).value.T)
    # Weights this small come from rounding the irrational entries.
    actions, states = (x * 10**40 > x.sum() for x in (game.weights, game.point))
    if not symbols:
        return (
            _confirmed(losses.values[states], actions, game.weights),
            _confirmed(losses.values.T[actions], states, game.point),
        )
    w = _equalising(losses.values[states], actions, game.weights)
    prior = _equalising(losses.values.T[actions], states, game.point)
    value = prior @ losses @ w
    slacks = (w, prior, value - losses @ w, prior @ losses - value)
    if not all(_never_negative(slack) for slack in slacks):
        raise undecided(losses)
    return w, prior


def _confirmed(rows: Values, support: Values, near: Values) -> Array:
    """The weights as formulas, if those are short and agree with the solver; else as decimals."""
    decimals = [sp.Float(sp.Rational(x, near.sum()), 40) for x in near]
    if support.sum() <= min(len(rows), MOST_FORMULAS):
        found = _equalising(rows, support, near)
        pairs = zip(found.values, decimals, strict=True)
        if all(abs(approximate(x, 40) - y) < 1e-30 for x, y in pairs):
            return found
    return Exact.of(np.where(support, decimals, sp.S.Zero))


def _allowed_value(symbol: sp.Symbol, k: int) -> sp.Rational:
    size = sp.Integer(k + 2) if symbol.is_integer else sp.Rational(k + 3, k + 7)
    return -size if symbol.is_nonpositive else size


def _never_negative(array: Array) -> bool:
    if array.symbolic:
        return all(sp.factor(x).is_nonnegative for x in array.values)
    return bool((array.signs() >= 0).all())


def _equalising(rows: Values, support: Values, near: Values) -> Array:
    """Weights on the support that give all the rows one average, or else those `near` them."""
    core = sp.Matrix(rows[:, support])
    gaps = sp.Matrix(core.rows - 1, core.cols, lambda i, j: core[i + 1, j] - core[0, j])
    weights = np.zeros(len(support), dtype=object)
    if core.rows < core.cols:
        return Exact(near, near.sum())
    # Cramer's rule, whose formulas stay short.
    top = gaps[: core.cols - 1, :].col_join(sp.ones(1, core.cols))
    amounts = [top.cofactor(top.rows - 1, j, method="laplace") for j in range(core.cols)]
    if sum(amounts) == 0:
        return Exact(near, near.sum())
    weights[support] = [amount / sum(amounts) for amount in amounts]
    return Exact.of(weights)


@checked
def minimax_mixture(problem: Problem) -> MinimaxMixture:
    """The random choice of action whose worst expected outcome is best.

    >>> mixture = minimax_mixture(Problem(loss={"a1": [0, 3], "a2": [1, 0]}))
    >>> mixture.weights, mixture.value, mixture.least_favourable_prior
    ({'a1': 1/4, 'a2': 3/4}, 3/4, {'θ1': 3/4, 'θ2': 1/4})
    """
    return MinimaxMixture(problem)
