"""A utility for root finders: only where it rises, and with as many digits as its values need."""

from contextlib import AbstractContextManager
from functools import lru_cache
from itertools import pairwise
from typing import Any

import mpmath
import numpy as np
import sympy as sp

from chapter4.core.numbers.arrays import Array, Values, each, vectorised
from chapter4.core.numbers.digits import approximate, shared_digits
from chapter4.core.numbers.scalars import sign
from chapter4.core.utility import GAIN, blurs
from chapter4.solvers.roots import between, smooth_pieces, zeros


class Curve:
    """u on arrays of floats or, where floats would blur these gains, of mpmath's numbers.

    It is then `fine`, and `lost` digits cancel in telling one utility from the next.
    """

    def __init__(self, u: sp.Lambda, gains: Array) -> None:
        table = gains.numeric().values
        self.fine = np.ptp(table) < 1e-6 * np.abs(table).max() or blurs(
            u, table, 1e-9 * np.ptp(table)
        )
        both = (gains.exact(), gains.exact().map(u)) if self.fine else ()
        self.u, self.lost = u, max((shared_digits(x.values) for x in both), default=0)

    def precision(self) -> AbstractContextManager[None]:
        return mpmath.workdps(40 + self.lost)  # type: ignore[no-any-return]

    def numbers(self, array: Array) -> Values:
        if not self.fine:
            return array.numeric().values
        return each(lambda x: mpmath.mpf(approximate(x, mpmath.mp.dps)), array.exact().values)

    def __call__(self, gains: Values) -> Values:
        with np.errstate(all="ignore"):
            return each(_precise(self.u), gains) if self.fine else vectorised(self.u)(gains)


@lru_cache(maxsize=16)
def _precise(u: sp.Lambda) -> Any:
    return sp.lambdify(GAIN, u(GAIN), "mpmath")


@lru_cache(maxsize=64)
def rises_from(u: sp.Lambda, low: sp.Expr, high: sp.Expr) -> sp.Expr:
    """The gain from which u is real and never falls up to `high`; −∞ if it does so from `low`.

    >>> rises_from(sp.Lambda(GAIN, -1 / GAIN), sp.S(-80), sp.S(100))
    0
    """
    formula = u(GAIN)
    if formula.has(sp.floor, sp.ceiling) or formula.diff(GAIN).is_positive:
        return -sp.oo
    for start, end, (piece,) in reversed(smooth_pieces(sp.Tuple(formula), GAIN, low, high)):
        slope = piece.diff(GAIN)
        for b, a in pairwise([end, *reversed(zeros(slope, GAIN, start, end)), start]):
            middle = {GAIN: between(a, b)}
            if not piece.xreplace(middle).is_real or sign(slope.xreplace(middle)) < 0:
                return b
            if not u(a).is_real:
                return a
    return -sp.oo
