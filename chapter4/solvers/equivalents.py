"""Certainty equivalents: the sure gain y for which u(y) equals an action's expected utility."""

from collections.abc import Callable
from functools import lru_cache

import numpy as np
import sympy as sp
from sympy.solvers.solveset import invert_real

from chapter4.core.language import _
from chapter4.core.numbers.arrays import Array, Exact, Floats, Values, vectorised
from chapter4.core.numbers.scalars import sign
from chapter4.core.utility import GAIN, Utility, blurs
from chapter4.solvers.curve import Curve
from chapter4.solvers.roots import KINKS, crossings

FEW_DIGITS = 20  # that may cancel in a formula, for float(formula) to be right


def varying_utilities(utility: Utility, gains: Array) -> Array:
    """The utilities less their constant, to be compared. Exact if floats would blur them."""
    u, y = utility.varying, gains.values
    blurred = isinstance(gains, Floats) and blurs(u, y, 1e-10 * np.abs(y).max())
    return (gains.exact() if blurred else gains).map(u)


def expected_utilities(utility: Utility, prior: Array, gains: Array) -> Array:
    """The mean of those for each column of gains."""
    values = varying_utilities(utility, gains)
    return prior.like(values) @ values


def certainty_equivalents(utility: Utility, prior: Array, gains: Array) -> Array:
    """One for each column of gains. Each lies between the column's least and greatest gain."""
    u, expected = utility.varying, expected_utilities(utility, prior, gains)
    if expected.symbolic:
        return Exact.of([_inverse(u(GAIN), value) for value in expected.values])
    possible = gains[prior.signs() > 0].like(expected)
    low, high = possible.min().values, possible.max().values
    if not isinstance(expected, Floats):
        curve = Curve(u, gains)
        if curve.lost > FEW_DIGITS:
            with curve.precision():
                goal, *ends = map(curve.numbers, (expected, possible.min(), possible.max()))
                found = bisect(lambda y: curve(y) >= goal, *ends)
                return Exact.of([sp.Float(y, 25) for y in found]).like(gains)
        gaps = (u(GAIN) - value for value in expected.values)
        return Exact.of([*map(_solved, gaps, low, high)]).like(gains)
    f = vectorised(u)
    with np.errstate(all="ignore"):
        return Floats(bisect(lambda y: f(y) >= expected.values, low, high))


def bisect(reached: Callable[[Values], Values], low: Values, high: Values) -> Values:
    """The least y between low and high at which `reached(y)` turns true."""
    for __ in range(100):
        middle = (low + high) / 2
        there = reached(middle)
        low, high = np.where(there, low, middle), np.where(there, middle, high)
    return high


@lru_cache(maxsize=256)  # a display asks once for Markdown and once for plain text
def _solved(gap: sp.Expr, low: sp.Expr, high: sp.Expr) -> sp.Expr:
    """The first gain in [low, high] at which a gap that never falls reaches zero."""
    if sign(gap.subs(GAIN, low)) >= 0:
        return low
    points = [*crossings(gap, GAIN, low, high), high]
    if not gap.has(*KINKS):  # then every crossing is a zero, which is slow to confirm
        return points[0]
    return next(y for y in points if y == high or y.is_Float or sign(gap.subs(GAIN, y)) >= 0)


def _inverse(u: sp.Expr, value: sp.Expr) -> sp.Expr:
    v = sp.Dummy(real=True)
    left, solutions = invert_real(u, v, GAIN)
    found = solutions.atoms(sp.FiniteSet)
    if left != GAIN or len(found) != 1 or len(only := found.pop()) != 1:
        raise ValueError(_("This utility cannot be inverted with symbols; put in numbers."))
    return only.args[0].subs(v, value)
