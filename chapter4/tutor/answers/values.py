"""The value of a formula in floating point: quick whatever it is, as an overflow is just inf."""

import math
from collections.abc import Callable, Mapping
from functools import reduce
from typing import Any

import numpy as np
import sympy as sp

from chapter4.core.language import _
from chapter4.tutor.answers.typed import Unreadable


@np.vectorize
def _gamma(x: complex) -> float:
    try:
        return math.nan if x.imag else math.gamma(x.real)
    except (ValueError, OverflowError):  # a pole, or a huge value
        return math.inf


OPERATIONS: dict[Any, Callable[..., Any]] = {
    sp.Add: lambda *terms: sum(terms),
    sp.Mul: lambda *factors: math.prod(factors),
    sp.Pow: np.power,
    sp.exp: np.exp,
    sp.log: np.log,
    sp.Abs: np.abs,
    sp.Max: lambda *items: reduce(np.maximum, items),
    sp.Min: lambda *items: reduce(np.minimum, items),
    sp.gamma: _gamma,
    sp.factorial: lambda n: _gamma(n + 1),
    sp.binomial: lambda n, k: _gamma(n + 1) / _gamma(k + 1) / _gamma(n - k + 1),
}


def value_at(formula: sp.Expr, points: Mapping[str, Any]) -> Any:
    """The formula's value, given a number or an array for each symbol, by name."""

    def value(part: Any) -> Any:
        if part.is_Symbol and part.name in points:
            return points[part.name]
        if part.is_Number or part.is_NumberSymbol:
            return np.complex128(float(part))
        if part.func not in OPERATIONS:
            raise Unreadable(_("This answer has no use for “{text}”.").format(text=str(part)[:40]))
        return np.asarray(OPERATIONS[part.func](*map(value, part.args)), dtype=complex)

    with np.errstate(all="ignore"):
        return value(formula)
