"""Recognise a kernel as a constant times a family's shape in y, where θ = origin ± width·y."""

from collections import defaultdict
from dataclasses import dataclass, replace
from itertools import combinations

import sympy as sp

from chapter4.solvers.integration.algebra import polynomial, quadratic
from chapter4.solvers.integration.conditions import Condition, guarded, positive
from chapter4.solvers.integration.errors import Divergent
from chapter4.solvers.integration.families import (
    Beta,
    Family,
    Gamma,
    InverseGamma,
    LogNormal,
    Normal,
)
from chapter4.solvers.integration.kernel import Kernel
from chapter4.solvers.integration.power_laws import BetaPrime, Pareto, Power, Straight, Student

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
    assumed: Condition = sp.true  # what the symbols must satisfy for the kernel to be of this form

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

    def condition(self, order: int = 0) -> Condition:
        """When the formulas hold, up to the moment of this order. Raises `Divergent` if never."""
        ends = self.ends(*self.kernel.ends)
        needs = [(amount, y) for amount, y in self.family.needs(order) if y in ends]
        for amount, y in needs:
            if positive(amount) is sp.false:
                raise Divergent(self.theta(y))
        if any((a + b).is_nonpositive for (a, __), (b, __) in combinations(needs, 2)):
            raise Divergent  # at one end or at the other
        amounts = {amount for amount, __ in needs} | set(self.family.area_needs())
        return sp.And(self.assumed, *map(positive, amounts))

    def area(self, low: sp.Expr, high: sp.Expr) -> sp.Expr:
        """The integral of the family's shape over the values of y that θ takes from low to high."""
        return self.family.area(*self.ends(low, high))

    def integral(self) -> sp.Expr | None:
        if (condition := self.condition()) is sp.false:
            return None
        constants = (base**k for base, k in self.constants)
        return guarded(sp.Mul(*constants, self.width, self.area(*self.kernel.ends)), condition)


def recognise(kernel: Kernel) -> Match | None:
    """The family whose range holds the kernel's support, or None."""
    theta, factors = kernel.theta, kernel.factors
    exponent = polynomial(sp.Add(*factors.exponents, evaluate=False), theta)
    if exponent is None:
        return _lognormal(kernel)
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
    assumed = []
    for slope, root, k, unsigned in lines:
        if (side := _side(kernel, root, slope)) is None:
            return None
        if k.is_Integer and k > 0 and _clear(kernel, root, side, strict=False) is not sp.true:
            alone = len(lines) == 1 and k == 1 and not (exponent or unsigned)
            return _straight(kernel, constants) if alone else None  # or multiply it out
        assumed.append(_clear(kernel, root, side, strict=not k.is_nonnegative))
        constants.append((abs(slope) if unsigned else side * slope, k))
        roots[root, side] += k
    powers = [(root, side, sp.expand(k)) for (root, side), k in roots.items() if sp.expand(k) != 0]
    match = _of_powers(kernel, constants, exponent, powers)
    return match and replace(match, assumed=sp.And(match.assumed, *assumed))


def _of_powers(
    kernel: Kernel,
    constants: Constants,
    exponent: dict[int, sp.Expr],
    powers: list[tuple[sp.Expr, int, sp.Expr]],
) -> Match | None:
    """The family of Π |θ − root|ᵏ over `powers`, times e to the `exponent`."""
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
        return Match(kernel, family, constants, ZERO, side, ONE, _clear(kernel, ZERO, side))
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


def _side(kernel: Kernel, root: sp.Expr, slope: sp.Expr) -> int | None:
    """The sign of θ − root on the support; the likelier one where symbols leave it open."""
    sides = (-1, 1) if slope.could_extract_minus_sign() else (1, -1)
    clear = {side: _clear(kernel, root, side, strict=False) for side in sides}
    possible = (side for side in sides if clear[side] is not sp.false)
    return min(possible, key=lambda side: clear[side] is not sp.true, default=None)


def _clear(kernel: Kernel, root: sp.Expr, side: int, strict: bool = True) -> Condition:
    """The condition that the support is on this side of the root, or begins there."""
    end = kernel.low if side == 1 else kernel.high
    if end.is_infinite or end == root:
        return sp.true if end == root else sp.false
    return positive(side * (end - root), strict)


def _straight(kernel: Kernel, constants: Constants) -> Match | None:
    if kernel.low.is_infinite or kernel.high.is_infinite:
        return None
    [line] = kernel.factors.powers
    u, v = (line.subs(kernel.theta, end) for end in kernel.ends)
    if (total := simplified(u + v)) == 0:
        return None
    family, width = Straight(simplified(v / total)), kernel.high - kernel.low
    assumed = positive(u, strict=False) & positive(v, strict=False) & positive(total)
    return Match(kernel, family, [*constants, (total, ONE)], kernel.low, 1, width, assumed)


def _free_origin(kernel: Kernel, exponent: dict[int, sp.Expr]) -> tuple[sp.Expr, int | None]:
    """With no power of θ to fix the origin, take the end of the support where the kernel peaks."""
    if -1 in exponent:
        return ZERO, _side(kernel, ZERO, ONE)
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
    variance = simplified(-1 / (2 * exponent[2]))
    mean = simplified(exponent.get(1, ZERO) * variance)
    constants += [(slope, k), (sp.E, mean**2 / (2 * variance))]
    return Match(kernel, Normal(mean - root, variance, int(k)), constants, root)


def _lognormal(kernel: Kernel) -> Match | None:
    """A kernel whose logarithm is a quadratic in u = log θ."""
    theta, factors = kernel.theta, kernel.factors
    y, u = sp.Dummy(positive=True), sp.Dummy(real=True)
    assumed = _clear(kernel, ZERO, 1, strict=False)
    if assumed is sp.false or not sp.Tuple(*factors.exponents).has(sp.log):
        return None
    in_u = sp.expand_log(factors.logarithm.subs(theta, y)).subs(sp.log(y), u)
    a, b, c = (not in_u.has(y) and quadratic(in_u, u)) or (ZERO, ZERO, ZERO)
    if a == 0:
        return None
    variance = simplified(-1 / (2 * a))
    mean = sp.expand((b + 1) * variance)
    constants = [*factors.constants, (sp.E, sp.expand(c + mean**2 / (2 * variance)))]
    assumed = sp.And(assumed, *(positive(log.args[0]) for log in in_u.atoms(sp.log)))
    return Match(kernel, LogNormal(mean, variance), constants, assumed=assumed)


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
    return Match(kernel, family, [*constants, (width, j + k)], near, side, width, positive(width))


def _student(
    kernel: Kernel, constants: Constants, a: sp.Expr, b: sp.Expr, c: sp.Expr, k: sp.Expr
) -> Match | None:
    centre = simplified(-b / (2 * a))
    height = simplified(c - a * centre**2)
    if (height / a).is_nonpositive or (height / a).could_extract_minus_sign() or a.is_negative:
        return None
    family = Student(-2 * k - 1)
    width, assumed = sp.sqrt(height / a), positive(height) & positive(a)
    return Match(kernel, family, [*constants, (height, k)], centre, 1, width, assumed)


def simplified(expr: sp.Expr) -> sp.Expr:
    """One fraction, as a textbook prints it. Long formulas would take too long, so they stay."""
    return expr if expr.is_Atom or len(expr.free_symbols) > 12 else sp.factor(expr)
