"""Mixtures of the columns of a table of losses: those that dominate, and the minimax one."""

import numpy as np

from chapter4.core.numbers.arrays import Array, Floats, Values
from chapter4.solvers.linear.bounds import Bounds, relative_bounds, shares
from chapter4.solvers.linear.screening import Screen
from chapter4.solvers.linear.simplex import Solution, maximin

# A mixture that uses up rounding error in one state can turn it into a small gain in another.
# Such a gain counts only if it is this many times the error.
CLEAR_GAIN = 10**6


def beaten_by_mixtures(
    losses: Array, ranks: Values, left: Values
) -> dict[int, tuple[Values, Array]]:
    """For each of the actions left that a mixture of them beats: its actions and their weights."""
    ranks = ranks[:, left]
    telling = np.ptp(ranks, axis=1) > 0  # the states in which they do not all tie
    if np.unique(ranks, axis=1).shape[1] < 3:
        return {}
    found = _beating_mixtures(relative_bounds(losses[telling][:, left]), ranks[telling])
    return {int(left[k]): (left[used], shares(w, losses)) for k, (used, w) in found.items()}


def _beating_mixtures(table: Bounds, ranks: Values) -> dict[int, tuple[Values, Values]]:
    """For each column that a mixture dominates: the columns mixed, and their amounts.

    No single column may dominate another. `ranks` orders each row.
    """
    screen, found = Screen(table), {}
    standing = np.ones(ranks.shape[1], dtype=bool)
    for k in np.argsort(-ranks.sum(axis=0), kind="stable").tolist():
        rivals = _useful(ranks - ranks[:, [k]], standing)
        if len(rivals) < 2:
            continue
        telling = (ranks[:, rivals] != ranks[:, [k]]).any(axis=1)
        proof = screen(k, rivals, telling)
        if proof.weights is not None:
            continue
        w = _beating(table, k, rivals, ranks) if proof.mixture is None else proof.mixture
        if w is not None:
            found[k], standing[k] = (rivals[w > 0], w[w > 0].astype(object)), False
    return found


def _useful(excess: Values, standing: Values) -> Values:
    """The rivals that a mixture may use. Where none is better, it cannot afford a worse one."""
    rivals = np.flatnonzero(standing & (excess < 0).any(axis=0))
    while True:
        part = excess[:, rivals]
        worse = (part[(part >= 0).all(axis=1)] > 0).any(axis=0)
        if not worse.any():
            return rivals
        rivals = rivals[~worse]


def _beating(table: Bounds, k: int, rivals: Values, ranks: Values) -> Values | None:
    differs = (ranks[:, rivals] != ranks[:, [k]]).T
    least, gap, most = (table.excess(k, rivals, side) * differs for side in (-1, 0, 1))
    strict = solved(most)
    if strict.value < 0:  # better in every state
        return strict.weights
    if (least @ strict.point).min() > 0:  # column k alone is best for these weights
        return None
    # Of the mixtures that are nowhere worse, take the one that gains most.
    error, gain = most - gap, -(gap @ table.stretch)[None]
    for excess, clear in ((most, 1), (least, CLEAR_GAIN))[: 1 + bool(error.any())]:
        best = maximin(gain, -excess.T)
        if best and (best.point @ (gap + clear * error) < 0).any():
            return best.point
    return None


def solved(G: Values) -> Solution:
    """The game in which one side mixes the rows to get little, and the other the columns."""
    if G.shape[0] >= G.shape[1]:
        solution = maximin(G)
        assert solution is not None
        return solution
    value, rows, columns = solved(-G.T)
    return Solution(-value, columns, rows)


def float_minimax(losses: Floats) -> tuple[Floats, Floats] | None:
    """A mixture and a prior that prove each other optimal to within rounding, if found."""
    from scipy.optimize import linprog

    L, (n, m) = losses.values, losses.shape
    L = (L - L.min()) / (np.ptp(L) or 1) + 1
    rough = linprog(-np.ones(m), A_ub=L, b_ub=np.ones(n))
    if not rough.success:
        return None
    # The solver is good to about 7 digits. Its supports give the rest.
    actions, states = rough.x > 0, rough.ineqlin.marginals < 0
    core, w, prior = L[np.ix_(states, actions)], np.zeros(m), np.zeros(n)
    for found, support, matrix in ((w, actions, core), (prior, states, core.T)):
        for __ in range(2):
            found[support] += np.linalg.lstsq(matrix, 1 - matrix @ found[support])[0]
    if min(w.min(), prior.min()) < 0 or not w.any():
        return None
    mixture, belief = Floats(w / w.sum()), Floats(prior / prior.sum())
    gap = (losses @ mixture).max() - (belief @ losses).min()
    return None if gap.signs() else (mixture, belief)
