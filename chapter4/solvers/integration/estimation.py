"""The estimate a that minimises ∫ l(θ, a)·f(x|θ)·π(θ) dθ.

A factor of the loss that depends on θ alone joins the kernel. What is left is solved by a
quantile if it is linear on each side, by moments if ∂l/∂a separates, and otherwise by search.
"""

import math
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress

import numpy as np
import sympy as sp

from chapter4.core.language import _
from chapter4.core.numbers.arrays import Reals
from chapter4.core.numbers.scalars import exact
from chapter4.solvers.integration.antiderivative import integrate
from chapter4.solvers.integration.conditions import Condition, guarded, positive, unguarded
from chapter4.solvers.integration.errors import (
    Divergent,
    NoClosedForm,
    Unresolved,
    needs_numbers,
    patiently,
    several_estimates,
)
from chapter4.solvers.integration.inputs import Loss, check_symbols
from chapter4.solvers.integration.integrand import check_sign
from chapter4.solvers.integration.kernel import Kernel
from chapter4.solvers.integration.logspace import Logarithm, quietly
from chapter4.solvers.integration.numeric import Numeric
from chapter4.solvers.integration.quadrature import Integral
from chapter4.solvers.integration.search import least, level_stretch, no_minimum
from chapter4.solvers.integration.symbolic import Symbolic
from chapter4.solvers.roots import KINKS

Distribution = Numeric | Symbolic
A = sp.Dummy("a", real=True)


def estimate(posterior: Distribution, loss: Loss) -> sp.Expr:
    """Raises `Divergent` if the integral is infinite for every a."""
    theta = posterior.kernel.theta
    try:
        formula = loss(theta, A)
    except (TypeError, AttributeError):  # written with if, max, math or NumPy: numbers only
        numeric = _numeric(posterior)
        return _search(numeric, lambda a: numeric.weighted(_logarithm(loss, a), [a], blunt=True))
    formula = exact(formula, _("the loss"))
    check_symbols(formula, theta, posterior.kernel.expr)
    if not formula.has(A):
        raise no_minimum()
    unknown = formula.free_symbols - {theta, A}
    if unknown and isinstance(posterior, Numeric):
        raise needs_numbers(unknown)
    weight, core = _split(formula, theta)
    if weight != 1:
        check_sign(_("weight in the loss"), weight, posterior.kernel)
        posterior = type(posterior)(posterior.kernel.times(weight))
    try:
        posterior.require(0)
        best = _by_quantile(posterior, core)
        best = _by_moments(posterior, core) if best is None else best
        best = None if best is None else guarded(best, posterior.condition)
    except Divergent as error:
        best = _pinned(posterior.kernel, core, error.where)
        if best is None and (unknown or posterior.kernel.parameters):
            raise
    if best is not None:
        return best
    if unknown:
        raise NoClosedForm
    numeric = _numeric(posterior)
    return _search(numeric, lambda a: numeric.integral(core.xreplace({A: sp.Rational(a)}), False))


def _numeric(posterior: Distribution) -> Numeric:
    return posterior if isinstance(posterior, Numeric) else posterior.fallback


def _split(loss: sp.Expr, theta: sp.Symbol) -> tuple[sp.Expr, sp.Expr]:
    """The loss as w(θ) · the rest."""
    if loss.is_rational_function(theta, A) and not loss.is_polynomial(theta):
        loss = sp.factor(loss)
    outer, core = loss.as_independent(A, as_Add=False)
    scale, weight = outer.as_independent(theta, as_Add=False)
    return (outer, core) if scale.is_number and weight != 1 else (weight, scale * core)


def _by_quantile(posterior: Distribution, loss: sp.Expr) -> sp.Expr | None:
    """Costs of `under` and `over` a unit of error make the under/(under + over) quantile best."""
    if not loss.has(*KINKS):
        return None
    d = sp.Dummy(positive=True)
    sides = (loss.xreplace({posterior.kernel.theta: A + way * d}) for way in (1, -1))
    under, over = (sp.expand(side / d) for side in sides)
    if under.has(A, d) or over.has(A, d):
        return None
    if under.is_nonpositive or over.is_nonpositive:
        raise no_minimum()
    q = under / (under + over)
    unnamed = isinstance(posterior, Numeric) or (posterior.numeric and not posterior.match)
    if q.is_number and unnamed and (stretch := level_stretch(_numeric(posterior), q)):
        raise several_estimates(stretch)
    return guarded(sp.S.One * posterior.quantile(q), positive(under), positive(over))


def _by_moments(posterior: Distribution, loss: sp.Expr) -> sp.Expr | None:
    """Where ∂l/∂a = Σ g(a)·h(θ), solve Σ g(a)·E h(θ) = 0."""
    kernel = posterior.kernel
    if any(node.has(A) for node in loss.atoms(*KINKS, sp.floor, sp.ceiling)):
        return None
    slope = sp.expand_log(loss.diff(A), force=bool(kernel.low.is_nonnegative))
    groups: dict[sp.Expr, sp.Expr] = defaultdict(lambda: sp.S.Zero)
    for term in sp.Add.make_args(sp.expand(slope)):
        h, g = term.as_independent(A, as_Add=False)
        groups[g] += h
    symbols = kernel.parameters or loss.free_symbols - {kernel.theta, A}
    if any(g.has(kernel.theta) for g in groups) or (len(groups) != 2 and not symbols):
        return None
    means = {g: unguarded(_expect(posterior, h)) for g, h in groups.items()}
    moments = {g: moment for g, (moment, __) in means.items()}
    slope = sp.Add(*(g * moment for g, moment in moments.items()))
    minima = _invert(moments)
    if minima is None:
        roots = patiently(sp.solve, slope, A) if symbols else []
        minima = {a: positive(slope.diff(A).subs(A, a)) for a in roots if a.is_real is not False}
    minima = {a: case for a, case in minima.items() if case is not sp.false}
    if len(minima) == 2 and loss == loss.xreplace({A: -A}):
        raise several_estimates(minima)
    if len(minima) != 1:
        return None
    [(a, case)] = minima.items()
    return guarded(a, case, *(condition for __, condition in means.values()))


def _expect(posterior: Distribution, h: sp.Expr) -> sp.Expr:
    constant, rest = h.as_independent(posterior.kernel.theta, as_Add=True)
    scale, rest = sp.factor_terms(rest).as_independent(posterior.kernel.theta, as_Add=False)
    return constant if scale * rest == 0 else constant + scale * posterior.expect(rest)


def _invert(moments: dict[sp.Expr, sp.Expr]) -> dict[sp.Expr, Condition] | None:
    """Solve g₁(a)·m₁ + g₂(a)·m₂ = 0, and say when each root is a minimum."""
    if len(moments) != 2:
        return None
    for (g1, m1), (g2, m2) in (moments.items(), reversed(moments.items())):
        g = sp.powsimp(g1 / g2)
        if m1 != 0 and (roots := _undo(g, -m2 / m1)) is not None:
            rising = positive(m1 * g2 * g.diff(A))
            return {a: c & rising.subs(A, a) for a, c in roots.items() if c is not sp.false}
    return None


def _undo(g: sp.Expr, value: sp.Expr) -> dict[sp.Expr, Condition] | None:
    """Each real a with g(a) = value, if g is a power, an exponential or a logarithm."""
    base, k = g.as_base_exp()
    if g == A or g == sp.log(A):
        return {value if g == A else sp.exp(value): sp.true}
    if base == A and k.is_odd and k > 0:
        return {sp.sign(value) * abs(value) ** (1 / k): sp.true}
    if base == A and not k.has(A) and not k.is_negative:
        return {way * value ** (1 / k): positive(value) for way in ((1, -1) if k.is_even else (1,))}
    if base == sp.E and not (k / A).has(A):
        powers = (factor.as_base_exp() for factor in sp.Mul.make_args(value))
        logarithm = sp.expand_log(sp.Add(*(j * sp.log(abs(part)) for part, j in powers)))
        return {sp.expand_mul(logarithm * A / k): positive(value)}
    return None


def _pinned(kernel: Kernel, loss: sp.Expr, pole: sp.Expr | None) -> sp.Expr | None:
    """If the kernel has infinite mass at a point, only an a with no loss there can do."""
    if pole is None or pole.is_infinite:
        return None
    found = []
    with suppress(NoClosedForm):
        for a in patiently(sp.solve, loss.subs(kernel.theta, pole), A):
            weight = loss.subs(A, a)
            with suppress(Divergent):
                if kernel.times(weight).parameters:
                    found.append(guarded(a, unguarded(integrate(kernel, weight))[1]))
                else:
                    Numeric(kernel).integral(weight)
                    found.append(a)
    if len(found) > 1 and loss == loss.xreplace({A: -A}):
        raise several_estimates(found)
    if len(found) > 1:
        raise NoClosedForm
    return found[0] if found else None


def _logarithm(loss: Loss, a: float) -> Logarithm:
    def one(theta: float) -> float:
        try:
            return float(loss(theta, a))
        except (ArithmeticError, ValueError):  # an overflow, or outside the loss's domain
            return math.nan

    def logarithm(anchor: Reals, offset: Reals) -> tuple[Reals, Reals]:
        points, back = np.unique(anchor + offset, return_inverse=True)
        values = np.array([one(theta) for theta in points.tolist()])[back]
        return np.log(np.abs(values)), np.sign(values)

    return logarithm


@quietly
def _search(posterior: Numeric, integral: Callable[[float], Integral]) -> sp.Expr:
    failures: list[ValueError] = []
    units: list[float] = []

    def risk(a: float) -> float:
        try:
            found = integral(float(a))
        except (Divergent, Unresolved) as error:
            failures.append(error)
            return math.inf
        units.append(found.scale)
        return float(np.exp(found.scale - units[0]) * found.total) if found.total else 0.0

    starts = [x for x in posterior.anchors if math.isfinite(x)]
    try:
        starts = [posterior.quantile(sp.Rational(i, 32)) for i in range(1, 32, 2)] + [
            x for x in posterior.anchors[1:-1] if posterior.cdf(sp.Rational(x)) > 1e-6
        ]
    except Divergent as error:
        if error.where is not None and error.where.is_finite:  # as in `_pinned`
            pole = float(error.where)
            if risk(pole) < math.inf == risk(pole - 1e-6) == risk(pole + 1e-6):
                return error.where
        starts += [x + step for x in starts for step in (-1, -0.25, 0.25, 1)]
    best = least(risk, starts)
    if best is None:
        best = least(risk, [-10, -1, -0.5, 0, 0.1, 0.5, 0.9, 1, 2, 10])
    if best is None:
        raise max(failures, key=lambda error: isinstance(error, Divergent))
    return sp.Float(best)
