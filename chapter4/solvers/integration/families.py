"""The textbook families in a standard variable y, with their areas and summaries.

`area` takes any part of the family's range. The summaries hold for the whole range only.
Each formula is bare: `needs` and `area_needs` say what must be positive for it to hold.
"""

from dataclasses import dataclass
from typing import ClassVar

import sympy as sp

from chapter4.core.language import N_, _
from chapter4.solvers.integration.conditions import positive
from chapter4.solvers.integration.errors import several_modes

LARGE = 500  # past this, factorials and incomplete functions are left unexpanded
Needs = list[tuple[sp.Expr, sp.Expr]]  # (what must be positive, the y where it matters)


def _call(function: type, *args: sp.Expr) -> sp.Expr:
    large = any(arg.is_number and arg.is_finite and abs(arg) > LARGE for arg in args)
    return function(*args, evaluate=not large)


def beta_function(a: sp.Expr, b: sp.Expr) -> sp.Expr:
    """B(a, b), worked out where that gives a short number."""
    short = all((2 * x).is_Integer and 0 < x <= LARGE for x in (a, b))
    return sp.beta(a, b).rewrite(sp.gamma) if short else _call(sp.beta, a, b)


class Family:
    name: ClassVar[str]
    low: sp.Expr = sp.S.Zero
    high: sp.Expr = sp.oo

    def needs(self, order: int) -> Needs:
        """What it takes for ∫ y^order · shape(y) dy to converge."""
        raise NotImplementedError

    def area_needs(self) -> list[sp.Expr]:
        """What the formula for the area needs, even over a part of the range."""
        return [amount for amount, __ in self.needs(0)]

    def shape(self, y: sp.Expr) -> sp.Expr:
        raise NotImplementedError

    def area(self, a: sp.Expr, b: sp.Expr) -> sp.Expr:
        """∫ shape(y) dy from a to b."""
        raise NotImplementedError

    def mean(self) -> sp.Expr:
        raise NotImplementedError

    def variance(self) -> sp.Expr:
        raise NotImplementedError

    def mode(self) -> sp.Expr:
        raise NotImplementedError

    def quantile(self, q: sp.Expr) -> sp.Expr | None:
        return None


@dataclass(frozen=True)
class Normal(Family):
    """With a `power`, yᵏ times the normal shape: a moment's integrand rather than a family."""

    centre: sp.Expr
    spread: sp.Expr  # the variance
    power: int = 0
    name = N_("So {y} is normal with mean {centre} and variance {spread}.")
    low = -sp.oo

    def needs(self, order: int) -> Needs:
        return [(1 / self.spread, sp.oo), (1 / self.spread, -sp.oo)]

    def shape(self, y: sp.Expr) -> sp.Expr:
        return sp.exp(-((y - self.centre) ** 2) / (2 * self.spread))

    def area(self, a: sp.Expr, b: sp.Expr) -> sp.Expr:
        m, v = self.centre, self.spread
        za, zb = (y if y.is_infinite else (y - m) / sp.sqrt(2 * v) for y in (a, b))
        if za.is_positive:  # in a tail, erfc keeps the digits that erf loses
            gap = sp.erfc(za) - sp.erfc(zb)
        else:
            gap = sp.erfc(-zb) - sp.erfc(-za) if zb.is_negative else sp.erf(zb) - sp.erf(za)
        before, area = sp.S.Zero, sp.sqrt(sp.pi * v / 2) * gap
        for k in range(self.power):  # by parts
            ea, eb = (0 if y.is_infinite else y**k * self.shape(y) for y in (a, b))
            before, area = area, sp.expand_mul(m * area + v * k * before + v * (ea - eb))
        return area

    def mean(self) -> sp.Expr:
        return self.centre

    mode = mean

    def variance(self) -> sp.Expr:
        return self.spread

    def quantile(self, q: sp.Expr) -> sp.Expr | None:
        if q.is_number and min(q, 1 - q) < 1e-6:  # erfinv loses digits next to ±1
            from scipy.special import ndtri

            z = ndtri(float(q)) if q < 0.5 else -ndtri(float(1 - q))
            return self.centre + sp.sqrt(self.spread) * z
        return self.centre + sp.sqrt(2 * self.spread) * sp.erfinv(2 * q - 1)


@dataclass(frozen=True)
class LogNormal(Family):
    centre: sp.Expr
    spread: sp.Expr
    name = N_("So the logarithm of {y} is normal with mean {centre} and variance {spread}.")

    def needs(self, order: int) -> Needs:
        return [(1 / self.spread, sp.oo), (1 / self.spread, sp.S.Zero)]

    def shape(self, y: sp.Expr) -> sp.Expr:
        return Normal(self.centre, self.spread).shape(sp.log(y)) / y

    def area(self, a: sp.Expr, b: sp.Expr) -> sp.Expr:
        return Normal(self.centre, self.spread).area(-sp.oo if a == 0 else sp.log(a), sp.log(b))

    def mean(self) -> sp.Expr:
        return sp.exp(self.centre + self.spread / 2)

    def variance(self) -> sp.Expr:
        return self.mean() ** 2 * (sp.exp(self.spread) - 1)

    def mode(self) -> sp.Expr:
        return sp.exp(self.centre - self.spread)

    def quantile(self, q: sp.Expr) -> sp.Expr:
        return sp.exp(Normal(self.centre, self.spread).quantile(q))


@dataclass(frozen=True)
class Gamma(Family):
    alpha: sp.Expr
    rate: sp.Expr
    name = N_("So {y} is gamma with shape {alpha} and rate {rate}.")

    def needs(self, order: int) -> Needs:
        return [(self.alpha, sp.S.Zero), (self.rate, sp.oo)]

    def area_needs(self) -> list[sp.Expr]:
        return [] if self.alpha.is_Integer and 0 < self.alpha <= LARGE else [self.rate]

    def shape(self, y: sp.Expr) -> sp.Expr:
        return y ** (self.alpha - 1) * sp.exp(-self.rate * y)

    def area(self, a: sp.Expr, b: sp.Expr) -> sp.Expr:
        alpha, rate = self.alpha, self.rate
        if a == 0:
            whole = b == sp.oo
            area = _call(sp.gamma, alpha) if whole else _call(sp.lowergamma, alpha, rate * b)
        else:
            beyond = 0 if b == sp.oo else _call(sp.uppergamma, alpha, rate * b)
            area = _call(sp.uppergamma, alpha, rate * a) - beyond
        return area * _call(sp.Pow, rate, -alpha)

    def mean(self) -> sp.Expr:
        return self.alpha / self.rate

    def variance(self) -> sp.Expr:
        return self.alpha / self.rate**2

    def mode(self) -> sp.Expr:
        return sp.Piecewise(((self.alpha - 1) / self.rate, self.alpha >= 1), (0, True))

    def quantile(self, q: sp.Expr) -> sp.Expr | None:
        return -sp.log(1 - q) / self.rate if self.alpha == 1 else None


@dataclass(frozen=True)
class InverseGamma(Family):
    alpha: sp.Expr
    scale: sp.Expr
    name = N_("So {y} is inverse gamma with shape {alpha} and scale {scale}.")

    def needs(self, order: int) -> Needs:
        return [(self.scale, sp.S.Zero), (self.alpha - order, sp.oo)]

    def area_needs(self) -> list[sp.Expr]:
        return [self.scale]

    def shape(self, y: sp.Expr) -> sp.Expr:
        return y ** (-self.alpha - 1) * sp.exp(-self.scale / y)

    def area(self, a: sp.Expr, b: sp.Expr) -> sp.Expr:
        return Gamma(self.alpha, self.scale).area(1 / b, sp.oo if a == 0 else 1 / a)

    def mean(self) -> sp.Expr:
        return self.scale / (self.alpha - 1)

    def variance(self) -> sp.Expr:
        return self.mean() ** 2 / (self.alpha - 2)

    def mode(self) -> sp.Expr:
        return self.scale / (self.alpha + 1)


@dataclass(frozen=True)
class Beta(Family):
    alpha: sp.Expr
    beta: sp.Expr
    name = N_("So {y} is beta with parameters {alpha} and {beta}.")
    high = sp.S.One

    def needs(self, order: int) -> Needs:
        return [(self.alpha, sp.S.Zero), (self.beta, sp.S.One)]

    def shape(self, y: sp.Expr) -> sp.Expr:
        return y ** (self.alpha - 1) * (1 - y) ** (self.beta - 1)

    def area(self, a: sp.Expr, b: sp.Expr) -> sp.Expr:
        alpha, beta = self.alpha, self.beta
        if (a, b) == (0, 1):
            return beta_function(alpha, beta)
        if beta.is_Integer and alpha.is_Rational and alpha + beta <= LARGE:
            return sum(
                sp.binomial(beta - 1, j) * (-1) ** j * (b**k - a**k) / k
                for j in range(beta)
                for k in [alpha + j]
            )
        return sp.betainc(alpha, beta, a, b)

    def mean(self) -> sp.Expr:
        return self.alpha / (self.alpha + self.beta)

    def variance(self) -> sp.Expr:
        total = self.alpha + self.beta
        return self.alpha * self.beta / (total**2 * (total + 1))

    def mode(self) -> sp.Expr:
        left, right = self.alpha - 1, self.beta - 1
        if (left.is_negative and right.is_negative) or left == right == 0:
            raise several_modes([_("both ends of the support")])
        rises, falls = positive(left, strict=False), positive(right, strict=False)
        peak = left / (left + right), rises & falls & positive(left + right)
        return sp.Piecewise(peak, (0, ~rises & falls), (1, rises & ~falls))

    def quantile(self, q: sp.Expr) -> sp.Expr | None:
        if self.beta == 1:
            return q ** (1 / self.alpha)
        if self.alpha == 1:
            return 1 - (1 - q) ** (1 / self.beta)
        return q if self.alpha == self.beta and q == sp.S.Half else None
