"""One linear program, solved exactly: the y that makes the least of some averages greatest.

    maximise  min_j (G·y)_j / (mass·y)   over   y ≥ 0,  A·y ≥ 0,  mass·y > 0

Everything is a Python integer, so neither scale nor degeneracy can change an answer.
"""

from fractions import Fraction
from itertools import count
from typing import NamedTuple

import numpy as np

from chapter4.core.language import _
from chapter4.core.numbers.arrays import Values

MAX_SIDE = 150  # of the shorter side of a tableau


class Solution(NamedTuple):
    value: Fraction
    point: Values  # y, at any scale
    weights: Values  # on the rows of G, at any scale: their mixture is nowhere above the value


def maximin(G: Values, A: Values | None = None, mass: Values | None = None) -> Solution | None:
    """The optimum, or None if no y is allowed. G must be 0 wherever the mass is.

    >>> maximin(np.array([[1, -1], [-2, 4]], dtype=object)).value
    Fraction(1, 4)
    """
    size = G.shape[1]
    A = np.zeros((0, size), dtype=object) if A is None else A
    mass = np.ones(size, dtype=object) if mass is None else mass
    # Few rows matter at the optimum, so start with some and add those found wanting.
    batch = 2 * size + 10
    used = np.argsort(G.sum(axis=1), kind="stable")[:batch]
    while found := _maximin(G[used], A, mass):
        levels = G @ found.point
        wanting = np.flatnonzero(levels < levels[used].min())
        if not len(wanting):
            weights = np.zeros(len(G), dtype=object)
            weights[used] = found.weights
            return found._replace(weights=weights)
        used = np.append(used, wanting[np.argsort(levels[wanting])[:batch]])
    return None


def _maximin(G: Values, A: Values, mass: Values) -> Solution | None:
    """With K above every average, this is: maximise mass·y where (K·mass − G)·y ≤ 1."""
    K = (G // np.maximum(mass, 1)).max() + 1
    limits = np.array([1] * len(G) + [0] * len(A), dtype=object)
    y, duals, unit = _simplex(np.vstack([K * mass - G, -A]), limits, mass)
    total = int(mass @ y)
    return Solution(K - Fraction(unit, total), y, duals[: len(G)]) if total else None


def _simplex(M: Values, b: Values, c: Values) -> tuple[Values, Values, int]:
    """Maximise c·y where M·y ≤ b and y ≥ 0, for b ≥ 0: y and its duals, over one denominator."""
    rows, columns = M.shape
    if min(rows, columns) > MAX_SIDE:
        message = _(
            "This needs an exact linear program of {rows} × {columns}, but its shorter side may "
            "be at most {limit}. Use fewer states or fewer actions."
        )
        raise ValueError(message.format(rows=rows, columns=columns, limit=MAX_SIDE))
    nudge = [1 + (i + 1) ** 3 % 1009 for i in range(rows)]  # parts ties, against stalling
    T = np.zeros((rows + 1, columns + 2), dtype=object)
    T[:-1, :-2], T[:-1, -2], T[:-1, -1], T[-1, :-2] = M, b, nudge, -c
    outside, basis, unit = np.arange(columns), columns + np.arange(rows), 1
    for step in count():
        gaining = np.flatnonzero(T[-1, :-2] < 0)
        if not len(gaining):
            break
        bland = step > 10 * (rows + columns)  # Bland's rule is slower, but cannot cycle
        s = gaining[np.argmin(outside[gaining] if bland else T[-1, gaining])]
        blocking = np.flatnonzero(T[:-1, s] > 0)
        for column in (-2,) if bland else (-2, -1):
            blocking = _least_ratios(blocking, T[:, column], T[:, s])
        r = blocking[np.argmin(basis[blocking])]
        row, pivot_column, pivot = T[r].copy(), T[:, s].copy(), T[r, s]
        T = (T * pivot - np.outer(pivot_column, row)) // unit  # the division leaves no remainder
        T[r], T[:, s] = row, -pivot_column
        T[r, s], unit = unit, pivot
        basis[r], outside[s] = outside[s], basis[r]
    primal, dual = np.zeros((2, columns + rows), dtype=object)
    primal[basis], dual[outside] = T[:-1, -2], T[-1, :-2]
    y, duals = primal[:columns], dual[columns:]
    feasible = min(*y, *duals, *(b * unit - M @ y), *(duals @ M - c * unit)) >= 0
    assert feasible and c @ y == b @ duals, "a solution and its duals prove each other optimal"
    return y, duals, unit


def _least_ratios(among: Values, tops: Values, bottoms: Values) -> Values:
    least = among[0]
    for i in among[1:]:
        if tops[i] * bottoms[least] < tops[least] * bottoms[i]:
            least = i
    return among[tops[among] * bottoms[least] == tops[least] * bottoms[among]]  # type: ignore[no-any-return]
