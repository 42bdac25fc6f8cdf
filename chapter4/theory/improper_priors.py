"""Losses for estimating θ by a (§4.4). Each takes numbers, NumPy arrays or sympy expressions."""

from functools import partial
from typing import Any

import numpy as np
import sympy as sp

from chapter4.core.language import _
from chapter4.core.numbers.scalars import Scalar, exact
from chapter4.solvers.integration.inputs import Loss as Loss


def squared_loss(theta: Any, a: Any) -> Any:
    """(θ − a)², for which the posterior mean is best.

    >>> squared_loss(5, 2)
    9
    """
    return (theta - a) ** 2


def absolute_loss(theta: Any, a: Any) -> Any:
    """|θ − a|, for which the posterior median is best.

    >>> absolute_loss(2, 5)
    3
    """
    return abs(theta - a)


def linear_loss(under: Scalar, over: Scalar) -> Loss:
    """Each unit too low costs `under`, each unit too high `over`.

    The posterior quantile at under/(under + over) is best.

    >>> linear_loss(under=2, over=1)(10, 7)
    6
    """
    under, over = exact(under, "under"), exact(over, "over")
    if under.is_nonpositive or over.is_nonpositive:
        raise ValueError(_("under and over are costs for each unit of error; make both positive."))
    return partial(_linear, under, over)


def linex_loss(c: Scalar) -> Loss:
    """e^(c·d) − c·d − 1 with d = a − θ. With c > 0, too high costs more than too low.

    The best estimate is −log E[e^(−cθ)] / c.

    >>> linex_loss(1)(3, 4)
    -2 + E
    """
    c = exact(c, "c")
    if c.is_zero:
        raise ValueError(_("With c = 0 the LINEX loss is always zero; use another c."))
    return partial(_linex, c)


def _linear(under: Any, over: Any, theta: Any, a: Any) -> Any:
    d = a - theta
    if _in_floats(d, under + over):
        return float(under) * np.maximum(-d, 0) + float(over) * np.maximum(d, 0)
    return under * sp.Max(-d, 0) + over * sp.Max(d, 0)


def _linex(c: Any, theta: Any, a: Any) -> Any:
    d = a - theta
    if _in_floats(d, c):
        return np.expm1(float(c) * d) - float(c) * d
    return sp.exp(c * d) - c * d - 1


def _in_floats(d: Any, parameter: sp.Expr) -> bool:
    return bool(parameter.is_number) and (isinstance(d, float) or hasattr(d, "dtype"))
