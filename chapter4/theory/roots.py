"""Where a formula in one symbol may change sign: its zeros, its poles and its kinks.

Points are exact where algebra finds them. The others are found numerically, as `sp.Float`.
"""

from functools import cmp_to_key
from itertools import combinations, pairwise
from typing import Any

import mpmath
import numpy as np
import sympy as sp
from sympy.solvers.solvers import unrad
from sympy.solvers.solveset import invert_real

from ..core.arrays import Exact
from ..core.numbers import sign

KINKS = (sp.Min, sp.Max, sp.Abs, sp.Piecewise, sp.Heaviside, sp.sign)
DIGITS = 40
MAX_DEGREE = 200


def crossings(formula: sp.Expr, t: sp.Symbol, low: sp.Expr, high: sp.Expr) -> list[sp.Expr]:
    """Points strictly between low and high, in order, between which the sign is constant."""
    points = []
    for a, b, (piece,) in smooth_pieces(sp.Tuple(formula), t, low, high):
        points += [*zeros(piece, t, a, b), b]
    return points[:-1]


def smooth_pieces(
    formulas: sp.Tuple, t: sp.Symbol, low: sp.Expr, high: sp.Expr
) -> list[tuple[sp.Expr, sp.Expr, sp.Tuple]]:
    """Split the range so that in each part the formulas need no Min, Max, Abs or cases."""
    kinks = [k for k in formulas.atoms(*KINKS) if k.has(t)]
    inner = [k for k in kinks if not any(arg.has(*kinks) for arg in k.args)]
    if not inner:
        return [(low, high, formulas)]
    cuts = [z for kink in inner for gap in _gaps(kink) for z in zeros(gap, t, low, high)]
    pieces = []
    for a, b in pairwise([low, *in_order(cuts), high]):
        at = {t: between(a, b)}
        pieces += smooth_pieces(formulas.xreplace({k: _branch(k, at) for k in inner}), t, a, b)
    return pieces


def _gaps(kink: sp.Expr) -> list[sp.Expr]:
    if isinstance(kink, sp.Min | sp.Max):
        return [a - b for a, b in combinations(kink.args, 2)]
    if isinstance(kink, sp.Piecewise):
        return [test.lhs - test.rhs for test in kink.atoms(sp.core.relational.Relational)]
    return [kink.args[0]]


def _branch(kink: sp.Expr, at: dict[sp.Symbol, sp.Expr]) -> sp.Expr:
    if isinstance(kink, sp.Min | sp.Max):
        ranks = Exact.of([arg.xreplace(at) for arg in kink.args]).ranks()
        return kink.args[ranks.argmin() if isinstance(kink, sp.Min) else ranks.argmax()]
    if isinstance(kink, sp.Piecewise):
        return next((case for case, test in kink.args if test.subs(at)), sp.nan)
    if isinstance(kink, sp.Abs):
        return sign(kink.args[0].xreplace(at)) * kink.args[0]
    return kink.xreplace(at)


def between(low: sp.Expr, high: sp.Expr) -> sp.Rational:
    """A rational number well inside the range."""
    if low.is_infinite or high.is_infinite:
        ends = [end + step * (abs(end) + 1) for end, step in ((low, 1), (high, -1))]
        middle = next((end for end in ends if end.is_finite), sp.S.Zero)
    else:
        middle = (low + high) / 2
    return middle if middle.is_Rational else sp.Rational(str(middle.evalf(DIGITS)))


def order(a: sp.Expr, b: sp.Expr) -> int:
    """The sign of a − b, where points that agree to 30 digits are the same point."""
    if a.is_Rational and b.is_Rational:
        return sign(a - b)
    if a.is_infinite or b.is_infinite:
        return 0 if a == b else 1 if a > b else -1
    x, y = a.evalf(DIGITS), b.evalf(DIGITS)
    return 0 if abs(x - y) <= 1e-30 * (abs(x) + abs(y)) else 1 if x > y else -1


def in_order(points: list[sp.Expr]) -> list[sp.Expr]:
    """Sorted, with each point once."""
    ordered = sorted(sorted(set(points), key=sp.count_ops), key=cmp_to_key(order))
    return ordered[:1] + [b for a, b in pairwise(ordered) if order(a, b)]


def zeros(formula: sp.Expr, t: sp.Symbol, low: sp.Expr, high: sp.Expr) -> list[sp.Expr]:
    """The zeros and poles of a smooth formula, strictly between low and high."""
    constant, rest = formula.as_coeff_Add()
    slope, variable = rest.as_coeff_Mul()
    if variable == t and slope.is_Rational and constant.is_Rational:  # the usual case
        zero = -constant / slope
        return [zero] if order(low, zero) < 0 < order(high, zero) else []
    found = []
    for part in sp.fraction(sp.together(formula)):
        if part.has(t):
            exact = _exact_zeros(part, t)
            found += _numeric_zeros(part, t, low, high) if exact is None else exact
    return in_order([z for z in found if order(low, z) < 0 and order(z, high) < 0])


def _exact_zeros(f: sp.Expr, t: sp.Symbol) -> list[sp.Expr] | None:
    if f.is_polynomial(t):
        return _polynomial_zeros(sp.Poly(f, t))
    if f.is_Mul:
        parts = [_exact_zeros(factor, t) for factor in f.args if factor.has(t)]
        return None if None in parts else [z for part in parts for z in part or ()]
    if isinstance(f, sp.exp):
        return []
    if f.is_Add and f.has(sp.log):
        return _logarithmic_zeros(f, t)
    # With t in one place, as in a·e^(−t) − b, undo the steps one by one.
    left, values = invert_real(sp.factor_terms(f) if f.count(t) > 1 else f, 0, t)
    if values is sp.S.EmptySet:
        return []
    if isinstance(values, sp.FiniteSet) and left.is_polynomial(t):
        return _checked(f, t, [_polynomial_zeros(sp.Poly(left - v, t)) for v in values])
    if f.is_algebraic_expr(t) and len([p for p in f.atoms(sp.Pow) if not p.exp.is_Integer]) <= 3:
        try:
            squared, change = unrad(f, t) or (f, True)
        except NotImplementedError:
            return None
        if not change and squared != 0 and squared.is_polynomial(t):
            return _checked(f, t, [_polynomial_zeros(sp.Poly(squared, t))])
    return None


def _logarithmic_zeros(f: sp.Expr, t: sp.Symbol) -> list[sp.Expr] | None:
    """Σ w·log g = 0 means Π g^w = 1, a polynomial equation if the weights are short fractions."""
    weights = sp.expand_mul(f).as_coefficients_dict()
    if not all(w.is_Rational for w in weights.values()):
        return None
    scale = sp.ilcm(1, 1, *(w.q for w in weights.values()))
    if scale * sum(map(abs, weights.values())) > 10 * MAX_DEGREE:
        return None
    constant, varying = sp.expand_mul(f).as_independent(t, as_Add=True)
    weight, only = varying.as_coeff_Mul()
    if isinstance(only, sp.log) and only.args[0].is_polynomial(t):
        return _polynomial_zeros(sp.Poly(only.args[0] - sp.exp(-constant / weight), t))
    if scale > 20 or not all(isinstance(term, sp.log) for term in weights):
        return None
    product = sp.Mul(*(term.args[0] ** (w * scale) for term, w in weights.items()))
    top, bottom = sp.fraction(sp.together(product))
    if not (top - bottom).is_polynomial(t):
        return None
    return _checked(f, t, [_polynomial_zeros(sp.Poly(top - bottom, t))])


def _checked(f: sp.Expr, t: sp.Symbol, groups: list[list[sp.Expr] | None]) -> list[sp.Expr] | None:
    """The candidates that are zeros, since squaring brings in false ones."""
    if None in groups:
        return None

    def is_zero(z: sp.Expr) -> bool:
        at = {t: z.evalf(2 * DIGITS)}
        terms = [term.xreplace(at).evalf(DIGITS) for term in f.args or [f]]
        value = f.xreplace(at).evalf(DIGITS)
        return bool(value.is_finite and abs(value) <= 1e-30 * (1 + sum(map(abs, terms))))

    return [z for group in groups for z in group or () if is_zero(z)]


def _polynomial_zeros(p: sp.Poly) -> list[sp.Expr] | None:
    if p.degree() <= 0:
        return []
    if p.degree() == 1:
        slope, constant = p.all_coeffs()
        return [(-constant * side) / (slope * side)] if (side := sign(slope)) else []
    if (p.domain.is_ZZ or p.domain.is_QQ) and p.degree() <= MAX_DEGREE:
        return list(p.sqf_part().real_roots())
    if p.degree() == 2 and sign(p.LC()):
        a, b, c = p.all_coeffs()
        spread = sign(b**2 - 4 * a * c)
        roots = [(-b + side * spread * sp.sqrt(b**2 - 4 * a * c)) / (2 * a) for side in (-1, 1)]
        return roots if spread >= 0 else []
    return None


def _numeric_zeros(f: sp.Expr, t: sp.Symbol, low: sp.Expr, high: sp.Expr) -> list[sp.Expr]:
    """Look for changes of sign on a grid that also holds every turning point it finds."""
    with mpmath.workdps(DIGITS):
        value, slope = (sp.lambdify(t, g, "mpmath", cse=True) for g in (f, f.diff(t)))
        grid = _grid(float(low), float(high))
        grid = sorted(grid + _sign_changes(slope, grid))  # between turns, at most one zero
        return [sp.Float(z, DIGITS) for z in _sign_changes(value, grid)]


def _grid(low: float, high: float) -> list[Any]:
    """Even steps, and steps that shrink toward each end and toward zero."""
    span = high - low
    near = np.geomspace(1e-12, 1, 49) * span if np.isfinite(span) else np.geomspace(1e-9, 1e9, 181)
    even = np.linspace(low, high, 129) if np.isfinite(span) else np.zeros(1)
    points = np.unique(np.concatenate([even, low + near, high - near, near, -near, [0]]))
    return [mpmath.mpf(x) for x in points if low < x < high]


def _sign_changes(f: Any, grid: list[Any]) -> list[Any]:
    def side(x: Any) -> int:
        try:
            y = f(x)
        except ZeroDivisionError:
            return 0
        return 0 if isinstance(y, mpmath.mpc) else int(mpmath.sign(y))

    found = []
    sides = [(x, s) for x in grid if (s := side(x))]
    for (a, left), (b, right) in pairwise(sides):
        if left != right:
            for __ in range(4 * DIGITS):
                middle = (a + b) / 2
                a, b = (middle, b) if side(middle) == left else (a, middle)
            found.append(b)
    return found
