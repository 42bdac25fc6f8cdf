"""The zeros of a smooth formula where algebra cannot find them.

A grid alone would step over a narrow bell, or a pair of zeros. So a step is halved for as long as
its ends differ in shape: in the sign of the formula or of its slope, in which term is the largest,
in the order in which the terms grow, in the sign of a function's argument, or in the phase of a
wave. The range then hardly matters.
"""

from collections.abc import Callable
from itertools import pairwise
from typing import Any

import mpmath
import numpy as np
import sympy as sp

from chapter4.core.language import _
from chapter4.core.numbers.scalars import show, sign

DIGITS = 40  # of a zero
WORKING_DIGITS, NOISE = 100, 1e-35  # a sum this far below its terms has no sure sign
HALVINGS, MOST_STEPS = 40, 8000
SIZES = 10.0 ** np.array([*range(-300, -30, 30), *range(-30, 30), *range(30, 301, 30)])


def numeric_zeros(f: sp.Expr, t: sp.Symbol, low: sp.Expr, high: sp.Expr) -> list[sp.Expr]:
    """The points between low and high at which f changes sign."""
    with mpmath.workdps(WORKING_DIGITS):
        shape, value = _shape(f, t), _compiled(t, [f])
        shapes = {x: shape(x) for x in _grid(low, high)}
        _check_signs(shapes)
        steps = [(a, b, HALVINGS) for a, b in pairwise(shapes)]
        while steps:
            a, b, left = steps.pop()
            if left and shapes[a] != shapes[b] and (abs(a) < 1e30 or (shapes[a] and shapes[b])):
                middle = (a + b) / 2
                shapes[middle] = shape(middle)
                steps += [(a, middle, left - 1), (middle, b, left - 1)]
            if len(shapes) > MOST_STEPS:
                message = _("The scores turn too often from {low} to {high}; narrow the range.")
                raise ValueError(message.format(low=show(low), high=show(high)))
        sides = [(x, shapes[x][0]) for x in sorted(shapes) if shapes[x] and shapes[x][0]]
        found = [_zero(value, a, b, s) for (a, s), (b, other) in pairwise(sides) if s != other]
        return [_simplest(sp.Float(z, DIGITS), f, t) for z in found]


def _check_signs(shapes: dict[Any, tuple[int, ...]]) -> None:
    """Refuse a stretch of ordinary numbers over which the terms cancel to mere rounding."""
    for (a, left), (b, right) in pairwise(shapes.items()):
        if left[:1] == right[:1] == (0,) and 1e-3 < abs(a) < 1e9 and b - a > abs(a) / 1000:
            message = _(
                "The scores are too close to compare from {low} to {high}; narrow the range."
            )
            raise ValueError(message.format(low=show(float(a)), high=show(float(b))))


def _compiled(t: sp.Symbol, formulas: list[sp.Expr]) -> Callable[[Any], list[Any]]:
    """A function for their values, which gives none where one is not a real number."""

    def exp(x: Any) -> Any:
        if abs(x) > 1e62:  # its digits would all be rounding error
            raise OverflowError
        return mpmath.exp(x)

    function = sp.lambdify(t, formulas, [{"exp": exp}, "mpmath"], cse=True)

    def values(x: Any) -> list[Any]:
        try:
            return [mpmath.mpf(y) for y in function(x)]
        except (ArithmeticError, TypeError):
            return []

    return values


def _shape(f: sp.Expr, t: sp.Symbol) -> Callable[[Any], tuple[int, ...]]:
    terms = list(sp.Add.make_args(sp.expand_mul(f)))
    inner = [e for e in f.atoms(sp.exp) if e.has(t)]
    waves = [wave.args[0] for wave in f.atoms(sp.sin, sp.cos, sp.tan)]
    bases = [power.base for power in f.atoms(sp.Pow) if not power.exp.is_positive]
    arguments = [g.args[-1] for g in f.atoms(sp.Function) if not isinstance(g, sp.exp | sp.log)]
    centres = [*arguments, *(g.diff(t) for g in (*arguments, *bases))]
    parts, n = terms + inner, len(terms)
    at = _compiled(t, [*parts, *(part.diff(t) for part in parts), *centres, *waves])

    def side(values: list[Any]) -> int:
        total = mpmath.fsum(values)
        return int(mpmath.sign(total)) if abs(total) > NOISE * max(map(abs, values)) else 0

    def shape(x: Any) -> tuple[int, ...]:
        if not (found := at(x)):
            return ()
        values, slopes = found[: len(parts)], found[len(parts) : 2 * len(parts)]
        sizes = [abs(y) for y in values]
        with mpmath.workdps(70):  # so that equal rates come out equal
            rates = [s / y if y else 0 for s, y in zip(slopes, values, strict=True)] + [0]
        largest = [_largest(some) for some in (sizes[:n], sizes[n:])]
        growth = sorted(range(len(rates)), key=rates.__getitem__) if inner else []
        others = found[2 * len(parts) :]
        phases = [y > 0 for y in others[: len(centres)]] + [int(y) for y in others[len(centres) :]]
        return side(values[:n]), side(slopes[:n]), *largest, *growth, *phases

    return shape


def _largest(sizes: list[Any]) -> int:
    """The first that is as large as any, but for rounding."""
    top = max(sizes, default=0) * (1 - 1e-9)
    return next((i for i, size in enumerate(sizes) if size >= top), 0)


def _grid(low: sp.Expr, high: sp.Expr) -> list[Any]:
    """Powers of ten, even steps, and steps that shrink toward each end."""
    a, b = (mpmath.mpf(x.evalf(WORKING_DIGITS) if x.is_finite else float(x)) for x in (low, high))
    points = [0, *SIZES.tolist(), *(-SIZES).tolist()]
    if mpmath.isfinite(b - a):
        points += mpmath.linspace(a, b, 33)
    for end, inward in ((a, 1), (b, -1)):
        span = min(b - a, abs(end) or 1)
        points += [end + inward * span / 100**k for k in range(13) if mpmath.isfinite(end)]
    return sorted({mpmath.mpf(x) for x in points if a < x < b})


def _zero(value: Callable[[Any], list[Any]], a: Any, b: Any, side: int) -> Any:
    for __ in range(4 * DIGITS):
        middle = (a + b) / 2
        a, b = (middle, b) if sum(value(middle)) * side > 0 else (a, middle)
        if b - a < abs(b) / 10**DIGITS:
            break
    return b


def _simplest(zero: sp.Float, f: sp.Expr, t: sp.Symbol) -> sp.Expr:
    """A short fraction, if that is the zero exactly."""
    short = sp.Rational(zero).limit_denominator(1000) if abs(zero) < 1e15 else sp.S.Zero
    if abs(short - zero) > 1e-15:
        return zero
    there = f.xreplace({t: short})
    return short if there.is_real and sign(there) == 0 else zero
