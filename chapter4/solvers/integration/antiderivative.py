"""Exact integrals: by families where possible, else by sympy, whose answers are checked."""

import itertools
import random
import time
from collections.abc import Iterator

import numpy as np
import sympy as sp

from chapter4.solvers.integration import errors
from chapter4.solvers.integration.conditions import as_real, guarded, has_room
from chapter4.solvers.integration.errors import Divergent, Impossible, NoClosedForm, patiently
from chapter4.solvers.integration.integrand import check_sign
from chapter4.solvers.integration.kernel import Kernel, narrowed
from chapter4.solvers.integration.numeric import Numeric
from chapter4.solvers.integration.quadrature import Integral
from chapter4.solvers.integration.recognition import recognise

Values = dict[sp.Symbol, sp.Expr]


def integrate(kernel: Kernel, weight: sp.Expr, numeric: Numeric | None = None) -> sp.Expr:
    """∫ weight · kernel dθ. Raises `Divergent` or `NoClosedForm` rather than guess."""
    try:
        product = kernel.times(weight)
    except Impossible:
        return sp.S.Zero
    if product.parameters:
        formula = _with_symbols(kernel, weight, product)
        if (product.ends, product.indicated) == (kernel.ends, kernel.indicated):
            return formula
        return sp.Piecewise((formula, product.indicated & has_room(*product.ends)), (0, True))
    numeric = numeric or Numeric(kernel)
    check = numeric.integral(weight)  # first, since it also settles convergence
    formula = sp.Add(
        *(_by_sympy(piece) if area is None else area for piece, area in _areas(product))
    )
    if not _agrees(formula, numeric, check):
        raise NoClosedForm
    return formula


def _areas(kernel: Kernel) -> Iterator[tuple[Kernel, sp.Expr | None]]:
    """Each smooth piece, with its area if the families give it."""
    deadline = time.thread_time() + errors.SECONDS
    for piece in kernel.pieces():
        try:
            area = _by_families(piece, deadline)
        except Divergent:  # one term of a sum may diverge where the sum does not
            area = None
        yield piece, area


def _by_families(kernel: Kernel, deadline: float) -> sp.Expr | None:
    """A family's area, or the sum of several after multiplying out a mixture or a polynomial."""
    if time.thread_time() > deadline:
        raise NoClosedForm
    if kernel.expr == 0:
        return sp.S.Zero
    if (match := recognise(kernel)) and (area := match.integral()) is not None:
        return area
    theta, factors = kernel.theta, kernel.factors
    if (area := _of_polynomial(kernel)) is not None:
        return area
    sums = [b for b, k in factors.powers.items() if b.is_Add and k.is_Integer and 0 < k <= 60]
    if not sums:  # measured from an end that is a symbol, θ is a sum
        start = kernel.high if kernel.low.is_infinite else kernel.low
        if not (start.free_symbols and factors.powers.get(theta, sp.S.Half).is_Integer):
            return None
        low, high = (end if end.is_infinite else end - start for end in kernel.ends)
        return _by_families(
            Kernel(kernel.expr.subs(theta, theta + start), theta, low, high), deadline
        )
    base = min(sums, key=lambda b: (not b.diff(theta).has(theta), factors.powers[b]))
    rest = sp.Mul(
        *(c**k for c, k in factors.constants),
        *(b**k for b, k in factors.powers.items() if b != base),
        sp.exp(sp.Add(*factors.exponents)),
    )
    areas = []
    terms = patiently(sp.expand_multinomial, base ** factors.powers[base], deep=False)
    for term in sp.Add.make_args(terms):
        if (area := _by_families(Kernel(rest * term, theta, *kernel.ends), deadline)) is None:
            return None
        areas.append(area)
    return sp.Add(*areas)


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
    powers = (sp.Poly(base, theta) ** int(k) for base, k in factors.powers.items())
    area = patiently(sp.prod, powers, sp.Poly(1, theta)).integrate()
    return sp.Mul(*(c**k for c, k in factors.constants), area(kernel.high) - area(kernel.low))


def _by_sympy(kernel: Kernel) -> sp.Expr:
    x = sp.Dummy(positive=True) if kernel.low.is_nonnegative else sp.Dummy(real=True)
    formula = patiently(sp.integrate, kernel.expr.xreplace({kernel.theta: x}), (x, *kernel.ends))
    if formula.is_Piecewise and formula.args[-1].expr.has(sp.Integral):  # keep sympy's conditions
        formula = sp.Piecewise(*formula.args[:-1])
    if formula.has(sp.Integral):
        raise NoClosedForm
    return formula


def _agrees(formula: sp.Expr, numeric: Numeric, check: Integral) -> bool:
    value = patiently(formula.evalf, 15)
    error = abs(value - numeric.unscaled(check)).evalf(15)
    size = sp.exp(numeric.integrand.log_constant + check.scale) * np.abs(check.panels[:, 4]).sum()
    return bool(error.is_comparable and error.is_finite and error <= 2e-6 * size)


def _with_symbols(kernel: Kernel, weight: sp.Expr, product: Kernel) -> sp.Expr:
    if (match := recognise(product)) and (area := match.integral()) is not None:
        return area
    areas = [area for __, area in _areas(product)]
    if None not in areas:
        return guarded(sp.Add(*areas))
    trials = list(_trials(kernel, weight, product.parameters))
    if trials and all(isinstance(check, Divergent) for *__, check in trials):
        values, __, cause = trials[0]
        assert isinstance(cause, Divergent)
        raise cause if _always_diverges(product, values, cause.where) else NoClosedForm
    formula = _by_sympy(product)
    if formula.has(sp.meijerg):  # unreadable, and wrong at single points that no trial would hit
        raise NoClosedForm
    verdicts = []
    for values, numeric, check in trials:
        value = patiently(formula.subs, values)
        if isinstance(check, Divergent):
            if not value.has(sp.nan, sp.oo, sp.zoo):
                raise NoClosedForm
        elif value is not sp.nan:
            verdicts.append(_agrees(value, numeric, check))
    if not verdicts or not all(verdicts):
        raise NoClosedForm
    return formula


def _always_diverges(kernel: Kernel, values: Values, where: sp.Expr) -> bool:
    """It diverges towards `where` at these values. Is it no thinner there at any others?"""
    if where not in kernel.ends:
        return False
    ratio = (kernel.expr / kernel.expr.subs(values)).xreplace(real := as_real(kernel.expr))
    side = "+" if where == kernel.low else "-"
    limit = patiently(sp.limit, ratio, real[kernel.theta], where, side)
    return bool(limit.is_extended_nonzero)


def _trials(
    kernel: Kernel, weight: sp.Expr, symbols: set[sp.Symbol]
) -> Iterator[tuple[Values, Numeric, Integral | Divergent]]:
    """Quadrature at sample values of the symbols: small and large, and of each sign allowed."""
    if not all(symbol.is_Symbol for symbol in symbols) or kernel.expr.has(sp.Indexed):
        return
    rng = random.Random(0)
    for size, negatives in itertools.product((7, 30, 150), (0, 0, 0.5, 0.5, 1)):
        values = {}
        for symbol in sorted(symbols, key=sp.default_sort_key):
            value = sp.Rational(rng.randint(1, size), 7)
            flip = symbol.is_nonpositive or (not symbol.is_nonnegative and rng.random() < negatives)
            values[symbol] = (-1 if flip else 1) * (
                sp.ceiling(value) if symbol.is_integer else value
            )
        try:
            expr, low, high = patiently(sp.Tuple(kernel.expr, *kernel.ends).subs, values)
            numeric = Numeric(narrowed(expr, kernel.theta, low, high))
            check_sign("", expr, numeric.kernel)
            yield values, numeric, numeric.integral(weight.subs(values))
        except Divergent as cause:
            yield values, numeric, cause
        except ValueError:  # these values make no distribution
            continue
