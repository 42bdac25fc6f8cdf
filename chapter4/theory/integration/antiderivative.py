"""Exact integrals: by families where possible, else by sympy, whose answers are checked."""

import random
from collections.abc import Iterator

import numpy as np
import sympy as sp

from .errors import Divergent, NoClosedForm
from .kernel import Kernel, narrowed
from .numeric import Numeric, check_signs
from .patience import patiently
from .quadrature import Integral
from .recognition import recognise


def integrate(kernel: Kernel, weight: sp.Expr, numeric: Numeric | None = None) -> sp.Expr:
    """∫ weight · kernel dθ. Raises `Divergent` or `NoClosedForm` rather than guess."""
    product = kernel.times(weight)
    if product.parameters:
        return _with_symbols(kernel, weight, product)
    numeric = numeric or Numeric(kernel)
    check = numeric.integral(weight)  # first, since it also settles convergence
    formula = patiently(lambda: sp.Add(*map(_smooth, product.pieces())))
    if not _agrees(formula, numeric, check):
        raise NoClosedForm
    return formula


def _smooth(kernel: Kernel) -> sp.Expr:
    try:
        formula = _by_families(kernel)
    except Divergent:  # one term of a sum may diverge where the sum does not
        formula = None
    return _by_sympy(kernel) if formula is None else formula


def _by_families(kernel: Kernel) -> sp.Expr | None:
    """A family's area, or the sum of several after multiplying out a mixture or a polynomial."""
    if kernel.expr == 0:
        return sp.S.Zero
    if (match := recognise(kernel)) and (area := match.integral()) is not None:
        return area
    theta, factors = kernel.theta, kernel.factors
    if kernel.low.is_nonnegative and any(term.has(sp.log(theta)) for term in factors.exponents):
        return _by_families(_in_logarithms(kernel))
    if (area := _of_polynomial(kernel)) is not None:
        return area
    sums = [b for b, k in factors.powers.items() if b.is_Add and k.is_Integer and 0 < k <= 60]
    if not sums:
        return None
    base = min(sums, key=lambda b: (not b.diff(theta).has(theta), factors.powers[b]))
    rest = sp.Mul(
        *(c**k for c, k in factors.constants),
        *(b**k for b, k in factors.powers.items() if b != base),
        sp.exp(sp.Add(*factors.exponents)),
    )
    areas = []
    for term in sp.Add.make_args(sp.expand_multinomial(base ** factors.powers[base], deep=False)):
        if (area := _by_families(Kernel(rest * term, theta, kernel.low, kernel.high))) is None:
            return None
        areas.append(area)
    return sp.Add(*areas)


def _in_logarithms(kernel: Kernel) -> Kernel:
    """The same integral in u = log θ, where a lognormal is normal."""
    u = sp.Dummy(real=True)
    low = -sp.oo if kernel.low == 0 else sp.log(kernel.low)
    return Kernel(
        kernel.expr.subs(kernel.theta, sp.exp(u)) * sp.exp(u), u, low, sp.log(kernel.high)
    )


def _of_polynomial(kernel: Kernel) -> sp.Expr | None:
    theta, factors = kernel.theta, kernel.factors
    finite = kernel.low.is_finite and kernel.high.is_finite and not factors.exponents
    if not finite or not all(
        k.is_Integer
        and 0 < k <= 2000
        and base.free_symbols == {theta}
        and base.is_polynomial(theta)
        for base, k in factors.powers.items()
    ):
        return None
    product = sp.Poly(1, theta)
    for base, k in factors.powers.items():
        product *= sp.Poly(base, theta) ** int(k)
    area = product.integrate()
    return sp.Mul(*(c**k for c, k in factors.constants), area(kernel.high) - area(kernel.low))


def _by_sympy(kernel: Kernel) -> sp.Expr:
    x = sp.Dummy(positive=True) if kernel.low.is_nonnegative else sp.Dummy(real=True)
    formula = sp.integrate(kernel.expr.xreplace({kernel.theta: x}), (x, kernel.low, kernel.high))
    if isinstance(formula, sp.Piecewise):  # keep sympy's conditions, and no answer outside them
        formula = sp.Piecewise(*((sp.nan if f.has(sp.Integral) else f, c) for f, c in formula.args))
    if formula.has(sp.Integral):
        raise NoClosedForm
    return formula


def _agrees(formula: sp.Expr, numeric: Numeric, check: Integral) -> bool:
    value = patiently(lambda: formula.evalf(15))
    error = abs(value - numeric.unscaled(check)).evalf(15)
    size = sp.exp(numeric.integrand.log_constant + check.scale) * np.abs(check.panels[:, 4]).sum()
    return bool(error.is_comparable and error.is_finite and error <= 2e-6 * size)


def _with_symbols(kernel: Kernel, weight: sp.Expr, product: Kernel) -> sp.Expr:
    if (match := recognise(product)) and (area := match.integral()) is not None:
        return area
    try:
        areas = patiently(lambda: [_by_families(piece) for piece in product.pieces()])
    except NoClosedForm:
        areas = [None]
    if None not in areas:
        return sp.Add(*areas)
    trials = list(_trials(kernel, weight, product.parameters))
    if trials and all(check is None for *__, check in trials):
        raise Divergent
    formula = patiently(lambda: _by_sympy(product))
    verdicts = []
    for values, numeric, check in trials:
        value = patiently(lambda: formula.subs(values))  # noqa: B023
        if check is not None and value is not sp.nan:
            verdicts.append(_agrees(value, numeric, check))
    if not verdicts or not all(verdicts):
        raise NoClosedForm
    return formula


def _trials(
    kernel: Kernel, weight: sp.Expr, symbols: set[sp.Symbol]
) -> Iterator[tuple[dict[sp.Symbol, sp.Expr], Numeric, Integral | None]]:
    """Quadrature at sample values of the symbols; None where the integral diverges."""
    if not all(symbol.is_Symbol for symbol in symbols) or kernel.expr.has(sp.Indexed):
        return
    rng = random.Random(0)
    for size, sign in ((7, 1), (30, 1), (30, 1), (30, 1), (150, 1), (150, 1), (30, -1), (30, -1)):
        values = {}
        for symbol in sorted(symbols, key=sp.default_sort_key):
            value = sp.Rational(rng.randint(1, size), 7)
            flip = symbol.is_nonpositive or (not symbol.is_nonnegative and rng.random() < -sign / 2)
            values[symbol] = (-1 if flip else 1) * (
                sp.ceiling(value) if symbol.is_integer else value
            )
        expr, low, high = (part.subs(values) for part in (kernel.expr, kernel.low, kernel.high))
        try:
            numeric = Numeric(narrowed(expr, kernel.theta, low, high))
            check_signs(numeric.kernel, {"": expr})
            yield values, numeric, numeric.integral(weight.subs(values))
        except Divergent:
            yield values, numeric, None
        except (ValueError, TypeError):  # these values make no distribution
            continue
