"""The families made of powers of y. See `families` for the conventions."""

from dataclasses import dataclass

import sympy as sp

from chapter4.core.language import N_
from chapter4.solvers.integration.conditions import positive
from chapter4.solvers.integration.families import Beta, Family, Gamma, Needs


@dataclass(frozen=True)
class BetaPrime(Family):
    alpha: sp.Expr
    beta: sp.Expr
    name = N_("So {y} is beta prime with parameters {alpha} and {beta}.")

    def needs(self, order: int) -> Needs:
        return [(self.alpha, sp.S.Zero), (self.beta - order, sp.oo)]

    def shape(self, y: sp.Expr) -> sp.Expr:
        return y ** (self.alpha - 1) * (1 + y) ** (-self.alpha - self.beta)

    def area(self, a: sp.Expr, b: sp.Expr) -> sp.Expr:
        return Beta(self.alpha, self.beta).area(1 - 1 / (1 + a), 1 - 1 / (1 + b))

    def mean(self) -> sp.Expr:
        return self.alpha / (self.beta - 1)

    def variance(self) -> sp.Expr:
        return self.mean() * (self.mean() + 1) / (self.beta - 2)

    def mode(self) -> sp.Expr:
        return Gamma(self.alpha, self.beta + 1).mode()


@dataclass(frozen=True)
class Power(Family):
    """yᵏ between any two ends."""

    k: sp.Expr
    low: sp.Expr
    high: sp.Expr
    name = N_("So {y} is a power law with exponent {k}.")

    def needs(self, order: int) -> Needs:
        return [(self.k + 1, sp.S.Zero), (-self.k - 1 - order, sp.oo)]

    def area_needs(self) -> list[sp.Expr]:
        return []

    def shape(self, y: sp.Expr) -> sp.Expr:
        return y**self.k

    def area(self, a: sp.Expr, b: sp.Expr, order: int = 0) -> sp.Expr:
        k = self.k + order + 1
        if k == 0:
            return sp.log(b / a)
        return ((0 if b == sp.oo else b**k) - (0 if a == 0 else a**k)) / k

    def _moment(self, order: int) -> sp.Expr:
        if self.low == 0 or self.high == sp.oo:
            end = self.high if self.low == 0 else self.low
            return end**order * (self.k + 1) / (self.k + 1 + order)
        return self.area(self.low, self.high, order) / self.area(self.low, self.high)

    def mean(self) -> sp.Expr:
        return self._moment(1)

    def variance(self) -> sp.Expr:
        return self._moment(2) - self._moment(1) ** 2

    def mode(self) -> sp.Expr:
        if self.high == sp.oo:
            return self.low
        return sp.Piecewise((self.low, positive(-self.k)), (self.high, positive(self.k)))

    def quantile(self, q: sp.Expr) -> sp.Expr:
        k, low, high = self.k + 1, self.low, self.high
        if high == sp.oo:
            return low * (1 - q) ** (1 / k)
        if low == 0:
            return high * q ** (1 / k)
        return low * (high / low) ** q if k == 0 else ((1 - q) * low**k + q * high**k) ** (1 / k)


@dataclass(frozen=True)
class Pareto(Power):
    name = N_("So {y} is Pareto with shape {alpha} and scale {low}.")

    @property
    def alpha(self) -> sp.Expr:
        return -self.k - 1


@dataclass(frozen=True)
class Straight(Family):
    """A straight line from the height 1 − p to the height p, which may rise or fall."""

    p: sp.Expr
    name = N_("So the density of {y} is a straight line.")
    high = sp.S.One

    def needs(self, order: int) -> Needs:
        return []

    def shape(self, y: sp.Expr) -> sp.Expr:
        return (1 - self.p) * (1 - y) + self.p * y

    def area(self, a: sp.Expr, b: sp.Expr) -> sp.Expr:
        return sp.expand((b - a) * self.shape((a + b) / 2))

    def mean(self) -> sp.Expr:
        return (1 + self.p) / 3

    def variance(self) -> sp.Expr:
        return (1 + 2 * self.p) / 6 - self.mean() ** 2

    def mode(self) -> sp.Expr:
        return sp.Piecewise((0, positive(1 - 2 * self.p)), (1, positive(2 * self.p - 1)))

    def quantile(self, q: sp.Expr) -> sp.Expr:
        return q / (1 - self.p + sp.sqrt((1 - q) * (1 - self.p) ** 2 + q * self.p**2))


@dataclass(frozen=True)
class Student(Family):
    """(1 + y²)^(−(ν + 1)/2): Student's t divided by √ν. One degree of freedom is Cauchy's."""

    degrees: sp.Expr
    name = N_("So {y} is a scaled Student's t with ν = {degrees}.")
    low = -sp.oo

    def needs(self, order: int) -> Needs:
        return [(self.degrees - order, sp.oo), (self.degrees - order, -sp.oo)]

    def shape(self, y: sp.Expr) -> sp.Expr:
        return (1 + y**2) ** (-(self.degrees + 1) / 2)

    def area(self, a: sp.Expr, b: sp.Expr) -> sp.Expr:
        if self.degrees == 1:
            return sp.atan(b) - sp.atan(a)
        half = Beta(sp.S.Half, self.degrees / 2)
        ends = [half.area(0, 1 if y.is_infinite else y**2 / (1 + y**2)) for y in (a, b)]
        return (sp.sign(b) * ends[1] - sp.sign(a) * ends[0]) / 2

    def mean(self) -> sp.Expr:
        return sp.S.Zero

    mode = mean

    def variance(self) -> sp.Expr:
        return 1 / (self.degrees - 2)

    def quantile(self, q: sp.Expr) -> sp.Expr | None:
        if self.degrees == 1:
            return sp.tan(sp.pi * (q - sp.S.Half))
        return sp.S.Zero if q == sp.S.Half else None
