"""Recognise a kernel as a constant times a family's shape in y, where θ = origin ± width·y."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

import sympy as sp

from .algebra import polynomial, quadratic
from .errors import Divergent
from .families import Beta, Family, Gamma, InverseGamma, Normal
from .kernel import Kernel
from .power_laws import BetaPrime, Pareto, Power, Student

ZERO, ONE = sp.S.Zero, sp.S.One
Constants = list[tuple[sp.Expr, sp.Expr]]  # (base, exponent), multiplied out only on demand


@dataclass(frozen=True)
class Match:
    kernel: Kernel
    family: Family
    constants: Constants
    origin: sp.Expr = ZERO
    side: int = 1  # −1 where θ falls as y rises
    width: sp.Expr = ONE

    def theta(self, y: sp.Expr) -> sp.Expr:
        return self.side * y if y.is_infinite else self.origin + self.side * self.width * y

    def y(self, theta: sp.Expr) -> sp.Expr:
        if theta.is_infinite:
            return self.side * theta
        y = self.side * (theta - self.origin) / self.width
        return sp.cancel(y) if self.width.free_symbols else y

    def ends(self, low: sp.Expr, high: sp.Expr) -> tuple[sp.Expr, sp.Expr]:
        return (self.y(low), self.y(high))[:: self.side]

    @property
    def whole(self) -> bool:
        """Whether the kernel is the family itself, rather than a truncation or a moment of it."""
        family, kernel = self.family, self.kernel
        same = self.ends(kernel.low, kernel.high) == (family.low, family.high)
        return same and not getattr(family, "power", 0)

    @contextmanager
    def blaming_theta(self) -> Iterator[None]:
        try:
            yield
        except Divergent as error:
            raise Divergent(self.theta(error.where)) from None

    def area(self, low: sp.Expr, high: sp.Expr) -> sp.Expr | None:
        """The integral of the family's shape over the values of y that θ takes from low to high."""
        ends = self.ends(low, high)
        with self.blaming_theta():
            self.family.require(0, ends)
        return self.family.area(*ends)

    def integral(self) -> sp.Expr | None:
        area = self.area(self.kernel.low, self.kernel.high)
        if area is None:
            return None
        return sp.Mul(*(base**k for base, k in self.constants), self.width, area)


def recognise(kernel: Kernel) -> Match | None:
    """The family whose range holds the kernel's support, or None."""
    theta, factors = kernel.theta, kernel.factors
    exponent = polynomial(sp.Add(*factors.exponents, evaluate=False), theta)
    if exponent is None:
        return None
    constants = [*factors.constants, (sp.E, exponent.pop(0, ZERO))]
    lines = []
    for base, k in factors.powers.items():
        unsigned = isinstance(base, sp.Abs)
        found = quadratic(base.args[0] if unsigned else base, theta)
        if found is None or found[0] == found[1] == 0:
            return None
        if found[0] != 0:
            alone = len(factors.powers) == 1 and not exponent
            return _student(kernel, constants, *found, k) if alone else None
        lines.append((found[1], sp.cancel(-found[2] / found[1]) if found[2] else ZERO, k, unsigned))
    if 2 in exponent:
        return _normal(kernel, constants, exponent, lines) if set(exponent) <= {1, 2} else None
    roots: dict[tuple[sp.Expr, int], sp.Expr] = defaultdict(lambda: ZERO)
    for slope, root, k, unsigned in lines:
        if (side := _side(kernel, root, slope, unsigned)) is None:
            return None
        constants.append((abs(slope) if unsigned else side * slope, k))
        roots[root, side] += k
    powers = [(root, side, sp.expand(k)) for (root, side), k in roots.items() if sp.expand(k) != 0]
    if len(powers) == 2 and not exponent:
        return _beta(kernel, constants, *powers)
    if len(powers) > 1:
        return None
    origin, side, k = powers[0] if powers else (*_free_origin(kernel, exponent), ZERO)
    if side is None:
        return None
    family: Family
    if set(exponent) == {1}:
        constants.append((sp.E, exponent[1] * origin))
        family = Gamma(k + 1, -side * exponent[1])
    elif set(exponent) == {-1} and origin == 0:
        family = InverseGamma(-k - 1, -side * exponent[-1])
    elif exponent:
        return None
    elif not powers and kernel.low.is_finite is not False and kernel.high.is_finite is not False:
        return Match(kernel, Beta(ONE, ONE), constants, origin, 1, kernel.high - kernel.low)
    else:
        low, high = (side * (end - origin) for end in (kernel.low, kernel.high)[::side])
        if (low, high) == (0, 1):
            family = Beta(k + 1, ONE)
        else:
            family = (Pareto if high == sp.oo else Power)(k, low, high)
    return Match(kernel, family, constants, origin, side)


def _side(kernel: Kernel, root: sp.Expr, slope: sp.Expr, unsigned: bool) -> int | None:
    """The sign of θ − root on the support. Where symbols leave it open, the base is positive."""
    above, below = kernel.low - root, root - kernel.high
    if above.is_extended_nonnegative or below.is_extended_nonnegative:
        return 1 if above.is_extended_nonnegative else -1
    if below == -sp.oo or above == -sp.oo:
        side = 1 if below == -sp.oo else -1
    elif unsigned:
        return None
    else:
        side = -1 if slope.could_extract_minus_sign() else 1
    return None if (above if side == 1 else below).is_extended_negative else side


def _free_origin(kernel: Kernel, exponent: dict[int, sp.Expr]) -> tuple[sp.Expr, int | None]:
    """With no power of θ to fix the origin, take the end of the support where the kernel peaks."""
    if -1 in exponent:
        return ZERO, _side(kernel, ZERO, ONE, unsigned=False)
    rising = exponent.get(1, ZERO).is_positive
    if kernel.high != sp.oo and (rising or kernel.low == -sp.oo):
        return kernel.high, -1
    if kernel.low == -sp.oo:
        raise Divergent(-sp.oo if exponent.get(1, ZERO).is_negative else sp.oo)
    return kernel.low, 1


def _normal(
    kernel: Kernel,
    constants: Constants,
    exponent: dict[int, sp.Expr],
    lines: list[tuple[sp.Expr, sp.Expr, sp.Expr, bool]],
) -> Match | None:
    slope, root, k, unsigned = lines[0] if lines else (ONE, ZERO, ZERO, False)
    if len(lines) > 1 or unsigned or not (k.is_Integer and 0 <= k <= 40):
        return None
    variance = tidy(-1 / (2 * exponent[2]))
    mean = tidy(exponent.get(1, ZERO) * variance)
    constants += [(slope, k), (sp.E, mean**2 / (2 * variance))]
    return Match(kernel, Normal(mean - root, variance, int(k)), constants, root)


def _beta(
    kernel: Kernel, constants: Constants, *powers: tuple[sp.Expr, int, sp.Expr]
) -> Match | None:
    (near, side, j), (far, other_side, k) = sorted(
        powers, key=lambda power: (-power[1], power[0] not in (kernel.low, kernel.high))
    )
    width = far - near if side != other_side else side * (near - far)
    if width.is_nonpositive or (side == other_side and near not in (kernel.low, kernel.high)):
        return None
    family = Beta(j + 1, k + 1) if side != other_side else BetaPrime(j + 1, -k - j - 1)
    return Match(kernel, family, [*constants, (width, j + k)], near, side, width)


def _student(
    kernel: Kernel, constants: Constants, a: sp.Expr, b: sp.Expr, c: sp.Expr, k: sp.Expr
) -> Match | None:
    centre = tidy(-b / (2 * a))
    height = tidy(c - a * centre**2)
    if (height / a).is_nonpositive or (height / a).could_extract_minus_sign() or a.is_negative:
        return None
    family = Student(-2 * k - 1)
    return Match(kernel, family, [*constants, (height, k)], centre, 1, sp.sqrt(height / a))


def tidy(expr: sp.Expr) -> sp.Expr:
    """One fraction, as a textbook prints it. Long formulas would take too long, so they stay."""
    return expr if expr.is_Atom or len(expr.free_symbols) > 12 else sp.factor(expr)
