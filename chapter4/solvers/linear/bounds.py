"""A table of any kind of number as integers, each with a bound on its error."""

from fractions import Fraction
from functools import cached_property
from typing import Any

import numpy as np
import sympy as sp

from chapter4.core.numbers.arrays import Array, Exact, Floats, Values, each
from chapter4.core.numbers.digits import approximate, shared_digits
from chapter4.core.numbers.scalars import EPS, Undecided

DIGITS = 60  # of irrational numbers, past those that they share; the last ten are in doubt


class Bounds:
    """The entries are `(value ± error) / unit`. Rationals have no error."""

    def __init__(self, table: Array) -> None:
        if table.symbolic:
            raise undecided(table)
        if isinstance(table, Floats):
            digits, powers = np.frexp([table.values, table.error])
            lowest = min(int(powers.min()), 0)
            whole = (digits * 2.0**53).astype(np.int64).astype(object)
            self.value, self.error = whole << (powers - lowest).astype(object)
            self.unit = 1 << (53 - lowest)
        elif (exact := table.exact()).rational:
            self.value, self.error, self.unit = exact.top, exact.top * 0, exact.bottom
        else:
            kept = DIGITS + shared_digits(table.values)
            near = Exact.of(each(_nearby, table.values, kept))
            self.value, self.unit = near.top * 10**kept, near.bottom * 10**kept
            self.error = np.abs(near.top) * 10**10

    def excess(self, k: int, rivals: Any, side: int = 0) -> Values:
        """A row for each rival: its column minus column k, at its least (−1) or greatest (1)."""
        gap = self.value[:, rivals].T - self.value[:, k]
        return gap + side * (self.error[:, rivals].T + self.error[:, k]) if side else gap  # type: ignore[no-any-return]

    @cached_property
    def stretch(self) -> Values:
        """For each row, the factor that makes its range about that of the widest."""
        bits = [int(spread).bit_length() for spread in np.ptp(self.value, axis=1)]
        return np.array([1 << (max(bits) - b) if b else 1 for b in bits], dtype=object)

    @cached_property
    def rescaled(self) -> tuple[Values, Values]:
        """Floats with each row stretched over 0 to 1, and how far off a row's differences are."""
        spread = (self.value - self.value.min(axis=1)[:, None]) * self.stretch[:, None]
        errors = 2 * self.error.max(axis=1) * self.stretch
        top = max(spread.max(), errors.max(), 1)
        rounding = 4 * (len(spread) + 2) * EPS
        return (spread / top).astype(float), (errors / top).astype(float) + rounding


def relative_bounds(table: Array) -> Bounds:
    """For comparing columns, where a symbol that a whole row shares may cancel."""
    return Bounds(table - table[:, :1] if table.symbolic else table)


def undecided(table: Array) -> Undecided:
    return Undecided(", ".join(sorted(map(str, sp.Tuple(*table.values.flat).free_symbols))))


def shares(amounts: Values, like: Array) -> Array:
    """Amounts as shares of their total, in the other array's kind of number."""
    if isinstance(like, Floats):
        return Floats(amounts / amounts.sum())
    return Exact(amounts, amounts.sum())


def _nearby(x: sp.Expr, digits: int) -> Fraction:
    near = x if x.is_Rational else sp.Rational(approximate(x, digits))
    return Fraction(near.p, near.q)
