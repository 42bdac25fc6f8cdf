"""Slow, plain answers in fractions, to compare the linear programs with."""

from fractions import Fraction
from itertools import combinations

import numpy as np


def dot(a, b):
    return sum(x * y for x, y in zip(a, b, strict=True))


def solve(rows):
    """Gauss–Jordan elimination on an augmented square system; None if it is singular."""
    rows = [[Fraction(x) for x in row] for row in rows]
    for k in range(len(rows)):
        pivot = next((i for i in range(k, len(rows)) if rows[i][k]), None)
        if pivot is None:
            return None
        rows[k], rows[pivot] = rows[pivot], rows[k]
        top = [x / rows[k][k] for x in rows[k]]
        rows = [[x - row[k] * t for x, t in zip(row, top, strict=True)] for row in rows]
        rows[k] = top
    return tuple(row[-1] for row in rows)


def vertices(A, n):
    """The corners of {π : A·π ≥ 0}, by trying every n − 1 constraints as equalities."""
    rows = [*map(list, A), *np.eye(n, dtype=int).tolist()]
    systems = ([[*row, 0] for row in some] + [[1] * (n + 1)] for some in combinations(rows, n - 1))
    points = filter(None, map(solve, systems))
    return {point for point in points if all(dot(row, point) >= 0 for row in rows)}


def region(columns, k, p):
    """D_k, from a list of losses for each action."""
    return [
        [(a - b) * w for a, b, w in zip(rival, columns[k], p, strict=True)] for rival in columns
    ]
