"""Randomised minimax (§4.4): min over mixtures w of max over θ of Σ w(a)·l(θ, a).

By the minimax theorem this equals the greatest Bayes risk over all priors. A prior that attains it
is least favourable, and the mixture and that prior prove each other optimal.
"""

from functools import cached_property
from typing import Any

import numpy as np
import sympy as sp

from ..core.arguments import checked
from ..core.arrays import Array, Exact, Floats, Values, each
from ..core.display import Line, Result, Table, Title
from ..core.labels import ByLabel, by_label
from ..core.language import _
from ..core.problem import Problem
from .linear.bounds import Bounds, shares, undecided
from .linear.mixtures import float_minimax, solved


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
        return (self._prior @ self.problem.entries @ self._mixture).settled().item()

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
    w = _equalising(losses.values[states], actions, game.weights)
    prior = _equalising(losses.values.T[actions], states, game.point)
    value = prior @ losses @ w
    slacks = (w, prior, value - losses @ w, prior @ losses - value)
    if not all(_never_negative(slack) for slack in slacks):
        if symbols:
            raise undecided(losses)
        return shares(game.weights, losses), shares(game.point, losses)  # right to 50 digits
    return w, prior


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
    system = sp.Matrix([*(core[i, :] - core[0, :] for i in range(1, core.rows)), [1] * core.cols])
    weights = np.zeros(len(support), dtype=object)
    try:
        solution = system.LUsolve(sp.eye(core.rows)[:, -1])
    except (ValueError, NotImplementedError):  # no single solution
        return Exact(near, near.sum())
    weights[support] = list(solution)
    return Exact.of(weights)


@checked
def minimax_mixture(problem: Problem) -> MinimaxMixture:
    """The random choice of action whose worst expected outcome is best.

    >>> mixture = minimax_mixture(Problem(loss={"a1": [0, 3], "a2": [1, 0]}))
    >>> mixture.weights, mixture.value, mixture.least_favourable_prior
    ({'a1': 1/4, 'a2': 3/4}, 3/4, {'θ1': 3/4, 'θ2': 1/4})
    """
    return MinimaxMixture(problem)
