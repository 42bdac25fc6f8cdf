"""The sure digits of an exact number, by interval arithmetic, however far its terms cancel."""

import math
from functools import lru_cache
from itertools import pairwise
from typing import Any

import mpmath
import sympy as sp

from chapter4.core.language import _

MAX_DIGITS = 5000  # that may cancel


@lru_cache(maxsize=2**14)
def approximate(number: sp.Expr, digits: int = 20) -> sp.Expr:
    """A number as a decimal. It is 0 if its terms cancel 150 digits past the smallest of them.

    >>> approximate(sp.tanh(1000) - 1) < 0, approximate(sp.log(6) - sp.log(2) - sp.log(3))
    (True, 0)
    """
    if number.is_Rational or number.is_Float:
        return number.evalf(digits)
    if found := _within(number, digits, 15):
        return found
    if _reach(number) > 1000:
        number = sp.expand(number)  # equal terms cancel, which saves their digits
    reach = _reach(number)
    found = _within(number, digits, 150 + min(reach, MAX_DIGITS))
    if not found and reach > MAX_DIGITS:
        message = _("Two numbers agree to {limit} digits, so their order cannot be told.")
        raise ValueError(message.format(limit=MAX_DIGITS))
    return found


def shared_digits(numbers: Any) -> int:
    """The most leading digits that two different numbers of an array have in common."""
    near = sorted(((approximate(x), x) for x in set(numbers.flat)), key=lambda pair: pair[0])
    gaps = [
        (x, y - x if y - x > 1e-15 * abs(x) else approximate(b - a))
        for (x, a), (y, b) in pairwise(near)
    ]
    return max([0, *(mpmath.mag(x / gap) // 3 for x, gap in gaps if x and gap)])


def _within(number: sp.Expr, digits: int, spare: int) -> sp.Expr:
    """The number, if so many spare digits are enough to find it; else 0."""
    box = _interval(number, digits + spare)
    if 0 in box or not box.delta * 10**digits < abs(box.mid):
        return sp.S.Zero
    return sp.Float(box.mid._mpi_[0], digits)


@lru_cache(maxsize=2**14)  # formulas share most of their parts
def _interval(x: sp.Expr, digits: int) -> Any:
    iv = _intervals(digits)
    if x.is_Rational:
        return iv.mpf(x.p) / x.q
    if x.is_Add or x.is_Mul:
        return (sum if x.is_Add else math.prod)(_interval(arg, digits) for arg in x.args)
    if x.is_Pow and x.exp.is_Integer:
        return _interval(x.base, digits) ** int(x.exp)
    if x.is_Pow and x.exp.is_Rational and (base := _interval(x.base, digits)).b > 0:
        power = _interval(x.exp, digits)
        return base**power if base.a > 0 else iv.mpf([0, (base.b**power).b])
    near = sp.Float(x.evalf(digits, maxn=digits + MAX_DIGITS), digits)._mpf_
    return iv.make_mpf((near, near)) * (1 + iv.mpf([-100, 100]) / 10**digits)


@lru_cache(maxsize=16)
def _intervals(digits: int) -> Any:
    context = type(mpmath.iv)()
    context.dps = digits
    return context


def _reach(number: sp.Expr) -> int:
    """About how many digits can lie between the terms of a number, as in 1 − e^(−1000)."""
    sizes = [abs(f.args[0].evalf()) for f in number.atoms(sp.exp, sp.tanh, sp.cosh, sp.sinh)]
    sizes += [f.args[0].evalf() ** 2 for f in number.atoms(sp.erf, sp.erfc)]
    sizes += [max(abs(x.p), x.q).bit_length() // 3 for x in number.atoms(sp.Rational)]
    return int(min(max(sizes, default=0), 2 * MAX_DIGITS))
