"""Where a formula in one symbol may change sign: its zeros, its poles and its kinks.

Points are exact where algebra finds them. The others are found numerically, as `sp.Float`.
"""

from functools import cmp_to_key, lru_cache
from itertools import compress, pairwise

import sympy as sp
from sympy.solvers.solvers import unrad
from sympy.solvers.solveset import invert_real

from chapter4.core.language import _
from chapter4.core.numbers.arrays import Exact
from chapter4.core.numbers.expressions import replaced
from chapter4.core.numbers.scalars import show, sign
from chapter4.solvers.scan import DIGITS, numeric_zeros

KINKS = (sp.Min, sp.Max, sp.Abs, sp.Piecewise, sp.Heaviside, sp.sign)
MAX_DEGREE = 200
Range = tuple[sp.Expr, ...]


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
    kinks = {k for k in formulas.atoms(*KINKS) if k.has(t)}
    inner = [k for k in kinks if not kinks & sp.Tuple(*k.args).atoms(*KINKS)]
    if not inner:
        return [(low, high, formulas)]
    branches = {kink: _branches(kink, t, low, high) for kink in inner}
    pieces = []
    for a, b in pairwise([low, *ascending([end for x in branches.values() for end in x])]):
        taken = {k: next(x[end] for end in x if order(b, end) <= 0) for k, x in branches.items()}
        pieces += smooth_pieces(replaced(formulas, taken), t, a, b)
    return pieces


def _branches(kink: sp.Expr, t: sp.Symbol, low: sp.Expr, high: sp.Expr) -> dict[sp.Expr, sp.Expr]:
    """The smooth formulas that a kink stands for, in order, each under the point where it ends."""
    if isinstance(kink, sp.Min | sp.Max):
        scores = [arg if isinstance(kink, sp.Min) else -arg for arg in kink.args]
        parts = envelope(dict(enumerate(scores)), t, low, high)
        return {end: kink.args[best[0]] for __, end, best in parts}
    gaps = [kink.args[0]]
    if isinstance(kink, sp.Piecewise):
        gaps = [test.lhs - test.rhs for test in kink.atoms(sp.core.relational.Relational)]
    cuts = ascending([z for gap in gaps for z in zeros(gap, t, low, high)])
    return {b: _branch(kink, {t: between(a, b)}) for a, b in pairwise([low, *cuts, high])}


def _branch(kink: sp.Expr, at: dict[sp.Symbol, sp.Expr]) -> sp.Expr:
    if isinstance(kink, sp.Piecewise):
        return next((case for case, test in kink.args if test.subs(at)), sp.nan)
    if isinstance(kink, sp.Abs):
        return sign(kink.args[0].xreplace(at)) * kink.args[0]
    return kink.xreplace(at)


def envelope(
    scores: dict[int, sp.Expr], t: sp.Symbol, low: sp.Expr, high: sp.Expr, whole: Range = ()
) -> list[tuple[sp.Expr, sp.Expr, list[int]]]:
    """The parts of the range, each with the numbers of its least scores, which must be smooth.

    The leader at one inner point leads until it first meets a rival on either side.
    """
    whole, middle = whole or (low, high), between(low, high)
    quarter = between(low, middle)
    probes = [middle, *(quarter + (middle - quarter) / prime for prime in (7, 101, 1009))]

    def meet(j: int, k: int) -> list[sp.Expr]:
        found = _meetings(scores[min(j, k)] - scores[max(j, k)], t, whole)
        return [z for z in found if order(low, z) < 0 < order(high, z)]

    for inner in probes:
        values = [score.xreplace({t: inner}) for score in scores.values()]
        if not all(value.is_real or value.evalf().is_real for value in values):
            continue
        best = list(compress(scores, Exact.of(values).is_least()))
        gaps = [scores[j] - scores[best[0]] for j in best[1:]]
        elsewhere = (gap.xreplace({t: x}) for gap in gaps for x in probes[-2:])
        if any(gap.is_finite and sign(gap) for gap in elsewhere):
            continue  # they tie at this very point: try another
        meetings = {j: meet(j, best[0]) for j in scores if j not in best}
        cuts = ascending([z for some in meetings.values() for z in some])
        if all(order(cut, inner) for cut in cuts):
            start = [low, *(cut for cut in cuts if order(cut, inner) < 0)][-1]
            end = next((cut for cut in cuts if order(cut, inner) > 0), high)
            # Among polynomials, one that does not meet the leader on a side stays behind it there.
            kept = best if all(score.is_polynomial(t) for score in scores.values()) else scores
            sides = {(j, order(z, inner)) for j, some in meetings.items() for z in some}
            left, right = (
                {j: score for j, score in scores.items() if j in kept or (j, side) in sides}
                for side in (-1, 1)
            )
            before = envelope(left, t, low, start, whole) if start != low else []
            after = envelope(right, t, end, high, whole) if end != high else []
            return [*before, (start, end, best), *after]
    message = _(
        "The scores are not real numbers everywhere from {low} to {high}; narrow the range."
    )
    raise ValueError(message.format(low=show(low), high=show(high)))


@lru_cache(maxsize=1024)  # the same two scores are compared again in each part of the range
def _meetings(gap: sp.Expr, t: sp.Symbol, whole: Range) -> list[sp.Expr]:
    return zeros(gap, t, *whole)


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
    x, y = _digits(a), _digits(b)
    return 0 if abs(x - y) <= 1e-30 * (abs(x) + abs(y)) else 1 if x > y else -1


@lru_cache(maxsize=4096)
def _digits(point: sp.Expr) -> sp.Expr:
    return point.evalf(DIGITS)


def ascending(points: list[sp.Expr]) -> list[sp.Expr]:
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
    for part in sp.fraction(sp.together(formula.replace(sp.tanh, _logistic))):
        if part.has(t):
            exact = _exact_zeros(part, t)
            found += numeric_zeros(part, t, low, high) if exact is None else exact
    return ascending([z for z in found if order(low, z) < 0 and order(z, high) < 0])


def _logistic(z: sp.Expr) -> sp.Expr:
    """tanh z, in a form whose constant can cancel."""
    return 1 - 2 / (sp.exp(2 * z) + 1)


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
    radicals = [power for power in f.atoms(sp.Pow) if not power.exp.is_Integer]
    if f.is_algebraic_expr(t) and len(radicals) <= 3 and not f.has(sp.Function):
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
    degree = scale * sum(abs(w) for term, w in weights.items() if term.has(t))
    if degree > 12 or not all(isinstance(term, sp.log) for term in weights):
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
