"""The sympy expressions in an exact array: their order, and their shortest form."""

from collections.abc import Iterable
from functools import cache, lru_cache
from typing import Any

import numpy as np
import sympy as sp

from chapter4.core.numbers.digits import approximate
from chapter4.core.numbers.scalars import Undecided, sign


def compare(a: sp.Expr, b: sp.Expr) -> int:
    if a.is_Rational and b.is_Rational:
        return int(a.p * b.q > b.p * a.q) - int(a.p * b.q < b.p * a.q)
    x, y = _roughly(a), _roughly(b)
    if x and y and abs(x - y) > 1e-9 * (abs(x) + abs(y)):
        return 1 if x > y else -1
    return sign(a - b)


@lru_cache(maxsize=2**14)
def _roughly(x: sp.Expr) -> float | None:
    """A number to 15 sure digits, if a float can hold it."""
    try:
        near = approximate(x) if x.is_number else 0
    except ValueError:  # too close to 0
        return None
    return float(near) if 1e-300 < abs(near) < 1e300 else None


def replaced(formula: sp.Basic, parts: dict[Any, Any]) -> Any:
    """As `xreplace`, but Min and Max are spared comparing every pair of their formulas anew."""

    @cache
    def walk(x: sp.Basic) -> Any:
        if x in parts or not x.has(sp.Min, sp.Max):
            return x.xreplace(parts)
        args = [walk(arg) for arg in x.args]
        if isinstance(x, sp.Min | sp.Max) and any(arg.free_symbols for arg in args):
            return x.func(*args, evaluate=False)
        return x.func(*args)

    return walk(formula)


def expression(x: Any) -> sp.Expr:
    return x if isinstance(x, sp.Expr) else sp.Rational(x.numerator, x.denominator)


def extreme(line: Iterable[sp.Expr], operation: np.ufunc) -> sp.Expr:
    """The least or greatest expression: Min(…) or Max(…) of those that may be."""
    worse = 1 if operation is np.minimum else -1
    kept: list[sp.Expr] = []
    for x in line:
        orders = [_order_if_known(x, y) for y in kept]
        if worse not in orders and 0 not in orders:
            kept = [y for y, order in zip(kept, orders, strict=True) if order is None] + [x]
    return (sp.Min if worse == 1 else sp.Max)(*kept, evaluate=False)


def _order_if_known(a: sp.Expr, b: sp.Expr) -> int | None:
    try:
        return compare(a, b)
    except Undecided:
        return None


def tidy(x: sp.Expr) -> sp.Expr:
    """A polynomial or a ratio of polynomials in its shortest form; anything else as it is."""
    if x.is_Atom or x.has(sp.Function, sp.Min, sp.Max) or not x.is_rational_function():
        return x
    if x.is_number and any(
        power.exp.is_negative and power.base.is_Add for power in x.atoms(sp.Pow)
    ):
        return x  # a ratio of sums of roots, which only grows
    if x.is_number or x.is_polynomial():
        if any(
            part.is_Pow and part.exp.is_Integer and part.exp > 20 for part in x.args if x.is_Mul
        ):
            return x  # such as q³·(1 − q)⁹⁷, which only grows
        expanded = sp.expand(x)
        return x if expanded == x else min(expanded, x, key=sp.count_ops)
    top, bottom = sp.fraction(sp.cancel(x))
    if bottom.as_coeff_Add()[0] < 0:  # 4 − 3p, not 3p − 4
        top, bottom = -top, -bottom
    return top / bottom if sp.count_ops(top / bottom) <= sp.count_ops(x) + 2 else x
