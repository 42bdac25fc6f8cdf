"""The saddle point of a table of losses: a minimax mixture, and a least favourable prior."""

import numpy as np
import sympy as sp

from chapter4.core.numbers.arrays import Array, Exact, Floats, Values, each
from chapter4.core.numbers.digits import approximate
from chapter4.solvers.linear.bounds import Bounds, shares, undecided
from chapter4.solvers.linear.mixtures import float_minimax, solved

MOST_FORMULAS = 3  # actions in a mixture whose irrational weights are given as formulas


def saddle_point(losses: Array) -> tuple[Array, Array]:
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
