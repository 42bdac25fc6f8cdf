"""The corners of {y ≥ 0 : A·y ≥ 0}, exactly, by the double description method.

Start from the unit vectors and cut with one row at a time. The corners on its wrong side go, and
a new one appears on each edge that it crosses.
"""

import numpy as np
import sympy as sp

from chapter4.core.numbers.arrays import Exact, Values, each
from chapter4.solvers.linear.simplex import maximin

MAX_VERTICES = 3000


def corners(A: Exact, limit: int = MAX_VERTICES) -> Values | None:
    """A row for each corner, at any scale; None if there are more than `limit` along the way."""
    n = A.shape[1]
    rays = np.eye(n, dtype=int).astype(object)
    tight = rays == 0  # which inequalities each corner meets with equality
    for row in A.top[np.argsort((A.signs() >= 0).sum(axis=1), kind="stable")]:
        levels = rays @ row
        side = (Exact(levels) if A.rational else Exact.of(levels)).signs()
        if not (side < 0).any():
            continue
        edges = _crossed_edges(tight, side, n, limit)
        if edges is None:
            return None
        i, j = edges
        new = levels[i, None] * rays[j] - levels[j, None] * rays[i]
        new = new // np.gcd.reduce(new, axis=1)[:, None] if A.rational else each(sp.expand, new)
        rays = np.vstack([rays[side >= 0], new])
        on_cut = np.append(side[side >= 0] == 0, np.ones(len(new), dtype=bool))
        tight = np.column_stack([np.vstack([tight[side >= 0], tight[i] & tight[j]]), on_cut])
    return rays


def _crossed_edges(tight: Values, side: Values, n: int, limit: int) -> Values | None:
    """Two corners share an edge if no third meets all the equalities that both do."""
    Z = tight.astype(np.float32)
    inside, outside = np.flatnonzero(side > 0), np.flatnonzero(side < 0)
    a, b = np.nonzero(Z[inside] @ Z[outside].T >= n - 2)
    if len(a) > 20 * limit:
        return None
    pairs, edges, room = np.array([inside[a], outside[b]]), [], limit - (side >= 0).sum()
    for i, j in np.array_split(pairs, 1 + len(a) // 1000, axis=1):
        shared = Z[i] * Z[j]
        alone = (shared @ Z.T == shared.sum(axis=1)[:, None]).sum(axis=1) == 2
        edges.append([i[alone], j[alone]])
        room -= alone.sum()
        if room < 0:
            return None
    return np.hstack(edges)


def distance_to_hull(points: Values, point: Values) -> sp.Rational:
    """How far a point is, in its worst coordinate, from the mixtures of some integer points."""
    gaps = (points - point).T
    nearest = maximin(np.vstack([gaps, -gaps]))
    assert nearest is not None
    return sp.Rational(-nearest.value)
