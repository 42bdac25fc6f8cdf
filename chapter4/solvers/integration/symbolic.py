"""The summaries of a kernel as sympy expressions.

All hold under `Symbolic.condition`; one that needs more has a guard of its own.
"""

from functools import cached_property

import sympy as sp

from chapter4.solvers.integration.antiderivative import integrate
from chapter4.solvers.integration.conditions import Condition, guarded, positive, unguarded
from chapter4.solvers.integration.errors import NoClosedForm, if_quick
from chapter4.solvers.integration.families import LARGE, Normal
from chapter4.solvers.integration.kernel import Kernel
from chapter4.solvers.integration.numeric import Numeric
from chapter4.solvers.integration.power_laws import Student
from chapter4.solvers.integration.recognition import Match, recognise, simplified
from chapter4.solvers.integration.search import highest_density, least_quantile


class Symbolic:
    """The distribution proportional to a kernel. `Divergent` says that an integral is infinite."""

    def __init__(self, kernel: Kernel) -> None:
        self.kernel = kernel
        self._hopeless: set[sp.Expr] = set()

    def integral(self, weight: sp.Expr) -> sp.Expr:
        """∫ weight · kernel. Nobody waits twice for sympy to fail."""
        if weight in self._hopeless:
            raise NoClosedForm
        try:
            return integrate(self.kernel, weight, self.numeric)
        except NoClosedForm:
            self._hopeless.add(weight)
            raise

    @cached_property
    def match(self) -> Match | None:
        """The family, if the kernel is one over its whole range."""
        match = recognise(self.kernel)
        return match if match and match.whole and match.assumed is not sp.false else None

    @cached_property
    def numeric(self) -> Numeric | None:
        return None if self.kernel.parameters else Numeric(self.kernel)

    @property
    def fallback(self) -> Numeric:
        """Quadrature in place of a formula, which a symbol rules out."""
        if self.numeric is None:
            raise NoClosedForm
        return self.numeric

    def require(self, order: int = 0) -> None:
        """Raise `Divergent` unless the moments up to this order exist."""
        if self.match:
            self.match.condition(order)
        elif self.numeric:
            self.numeric.require(order)
        else:
            self.mass

    @cached_property
    def condition(self) -> Condition:
        """The values of the symbols for which this is a distribution."""
        kernel = self.kernel
        if not kernel.parameters:
            return sp.true
        if self.match:
            return kernel.possible & self.match.condition()
        mass, converges = unguarded(self.mass)
        some = positive(mass) if mass.is_rational_function() else sp.true
        return kernel.possible & kernel.one_sign & converges & some

    @cached_property
    def mass(self) -> sp.Expr:
        if self.match:
            area, condition = unguarded(self.match.integral())
            return guarded(_merge_exponentials(area), condition)
        return self.integral(sp.S.One)

    @cached_property
    def density(self) -> sp.Expr:
        kernel, match = self.kernel, self.match
        if not match:
            return kernel.expr / self.mass
        area = match.area(kernel.low, kernel.high)
        return match.family.shape(match.y(kernel.theta)) / (match.width * area)

    def expect(self, weight: sp.Expr) -> sp.Expr:
        try:
            if weight == self.kernel.theta:
                return self.mean
            mass = self.mass
            return _simplest(self.integral(weight) / mass)
        except NoClosedForm:
            if weight.free_symbols - {self.kernel.theta}:
                raise
            return self.fallback.expect(weight).evalf(15)

    @cached_property
    def mean(self) -> sp.Expr:
        self.require(1)
        if match := self.match:
            return guarded(simplified(match.theta(match.family.mean())), match.condition(1))
        mass = self.mass
        return self._checked(self.integral(self.kernel.theta) / mass, "mean")

    @cached_property
    def variance(self) -> sp.Expr:
        self.require(2)
        if match := self.match:
            return guarded(simplified(match.width**2 * match.family.variance()), match.condition(2))
        mass = self.mass
        square = _simplest(self.integral(self.kernel.theta**2) / mass)
        return self._checked(square - self.mean**2, "variance")

    def _checked(self, formula: sp.Expr, summary: str) -> sp.Expr:
        """Terms that cancel to hundreds of digits would give the reader a wrong `float`."""
        formula = _simplest(formula)
        if numeric := self.numeric:
            value = getattr(numeric, summary)
            slack = abs(value) if summary == "variance" else abs(value) + numeric.width
            if not abs(complex(formula) - value) <= 1e-5 * slack:
                raise NoClosedForm
        return formula

    def cdf(self, t: sp.Expr) -> sp.Expr:
        kernel, match = self.kernel, self.match
        if not match:
            return _simplest(sp.Add(*(_below(piece, t) for piece in kernel.pieces())) / self.mass)
        if not (t.is_number and self.numeric):
            return self._area_below(match, t)
        # With large shapes, or far in a tail, sympy cannot evaluate its own formula.
        value = self.numeric.cdf(t)
        large = any(abs(amount) > LARGE for amount, __ in match.family.needs(0))
        if large and not isinstance(match.family, Normal):
            return sp.Float(value)
        part = self._area_below(match, t)
        return part if abs(complex(part) - value) <= 1e-5 * value + 1e-300 else sp.Float(value)

    def _area_below(self, match: Match, t: sp.Expr) -> sp.Expr:
        low, high = self.kernel.low, self.kernel.high
        if (t - low).is_extended_nonpositive or (t - high).is_extended_nonnegative:
            return _clamped(sp.nan, sp.S.One, t, low, high)
        part = sp.factor_terms(match.area(low, t) / match.area(low, high))
        return _clamped(part, sp.S.One, t, low, high)

    def quantile(self, q: sp.Expr) -> sp.Expr:
        match = self.match
        if match and (y := match.family.quantile(q if match.side == 1 else 1 - q)) is not None:
            return match.theta(y)
        if not q.is_number:
            raise NoClosedForm
        return sp.Float(least_quantile(self.fallback, q))

    def highest_density(self, level: sp.Expr) -> tuple[sp.Expr, sp.Expr]:
        """By quantiles for a symmetric family or one that only falls or rises, else in numbers."""
        low, high = self.kernel.ends
        if self.match and isinstance(self.match.family, Normal | Student):
            return self.quantile((1 - level) / 2), self.quantile((1 + level) / 2)
        if self.numeric and level.is_number:
            start, stop = map(sp.Float, highest_density(self.numeric, float(level)))
            at_low, at_high = float(start) == float(low), float(stop) == float(high)
            if not (at_low or at_high):
                return start, stop
        elif not (self.match and self.mode in (low, high)):
            raise NoClosedForm
        else:
            at_low = self.mode == low
        return (low, self.quantile(level)) if at_low else (self.quantile(1 - level), high)

    @cached_property
    def mode(self) -> sp.Expr:
        match, kernel = self.match, self.kernel
        if match:
            y = match.family.mode()
            cases = y.args if y.is_Piecewise else [(y, True)]
            return sp.Piecewise(*((simplified(match.theta(peak)), case) for peak, case in cases))
        cut = recognise(kernel)
        bell = cut and cut.family
        if isinstance(bell, Normal) and not bell.power and not bell.spread.is_negative:
            return sp.Max(kernel.low, sp.Min(bell.centre, kernel.high))
        mode = self.fallback.mode
        guess = sp.Rational(mode).limit_denominator(10**4)
        near = abs(guess - mode) < 1e-7 * self.fallback.width
        for piece in kernel.pieces():
            for end in (piece.low, piece.high):
                if float(end) == mode:
                    return end
            if near and piece.low < guess < piece.high and _is_level(piece, guess):
                return guess
        return sp.Float(mode)


def _is_level(piece: Kernel, point: sp.Expr) -> bool:
    return bool(piece.factors.logarithm.diff(piece.theta).subs(piece.theta, point) == 0)


def _below(piece: Kernel, t: sp.Expr) -> sp.Expr:
    """The integral of one smooth piece, as far as t."""
    if piece.expr == 0 or (t - piece.low).is_extended_nonpositive:
        return sp.S.Zero
    if (t - piece.high).is_extended_nonnegative:
        return integrate(piece, sp.S.One)
    end = t if t.is_number else sp.Dummy(real=True)
    part = integrate(Kernel(piece.expr, piece.theta, piece.low, end), sp.S.One).subs(end, t)
    if t.is_number and not piece.parameters:
        return part
    return _clamped(part, integrate(piece, sp.S.One), t, piece.low, piece.high)


def _clamped(part: sp.Expr, whole: sp.Expr, t: sp.Expr, low: sp.Expr, high: sp.Expr) -> sp.Expr:
    cases = [(value, case) for value, case, end in ((0, t <= low, low), (whole, t >= high, high))
             if not end.is_infinite]  # fmt: skip
    return sp.Piecewise(*cases, (part, True))


def _merge_exponentials(product: sp.Expr) -> sp.Expr:
    exponents, rest = sp.sift(sp.Mul.make_args(product), lambda f: f.func == sp.exp, binary=True)
    return sp.Mul(*rest) * sp.exp(simplified(sp.Add(*(f.exp for f in exponents))))


def _as_gammas(a: sp.Expr, b: sp.Expr) -> sp.Expr:
    return sp.gamma(a) * sp.gamma(b) / sp.gamma(a + b)


def _simplest(formula: sp.Expr) -> sp.Expr:
    """A ratio of integrals with what cancels cancelled, if that is quick."""
    bare, condition = unguarded(formula)
    if not bare.has(sp.Piecewise):
        bare = _merge_exponentials(sp.factor_terms(bare))
        if not bare.is_number and sp.count_ops(bare) <= 150:
            bare = if_quick(sp.simplify, bare.replace(sp.beta, _as_gammas), doit=False)
            if bare.has(sp.erf, sp.erfc):  # simplify leaves e^z·e^(−z) around the brackets
                bare = min(bare, if_quick(sp.expand_mul, bare), key=lambda f: f.count(sp.exp))
    return guarded(bare, condition)
