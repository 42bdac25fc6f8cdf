"""A function of θ on an interval, narrowed to where its indicators are not zero."""

from dataclasses import dataclass
from functools import cached_property

import sympy as sp

from chapter4.solvers.integration.algebra import Factors, quadratic
from chapter4.solvers.integration.conditions import Condition, has_room, positive
from chapter4.solvers.integration.errors import Impossible
from chapter4.solvers.roots import KINKS, smooth_pieces


@dataclass(frozen=True)
class Kernel:
    """Prior × likelihood, or any other integrand, between `low` and `high`."""

    expr: sp.Expr
    theta: sp.Symbol
    low: sp.Expr
    high: sp.Expr
    indicated: Condition = sp.true  # what its indicators ask of the other symbols

    @cached_property
    def factors(self) -> Factors:
        return Factors(self.expr, self.theta)

    @cached_property
    def parameters(self) -> set[sp.Symbol]:
        """The symbols other than θ."""
        parts = sp.Tuple(self.expr, self.low, self.high, self.indicated)
        return set(parts.free_symbols) - {self.theta}

    @cached_property
    def possible(self) -> Condition:
        """The condition that the kernel is real, and not zero throughout."""
        counts = [c.args for c, __ in self.factors.constants if isinstance(c, sp.binomial)]
        enough = [n >= k for n, k in counts if n.is_integer and k.is_integer and n.is_nonnegative]
        powers = (factor.as_base_exp() for factor in sp.Mul.make_args(self.expr))
        roots = [self._at_ends(base) for base, k in powers if not k.is_integer]
        real = [
            positive(u, strict=v == 0) & positive(v, strict=u == 0) for u, v in filter(None, roots)
        ]
        return sp.And(self.indicated, has_room(*self.ends), *enough, *real)

    @cached_property
    def one_sign(self) -> Condition:
        """What it takes for the kernel not to change sign, as far as its form tells."""
        amounts, pieces = [], self.pieces()
        for piece in pieces:
            if len(pieces) > 1:
                amounts += [c for c, k in piece.factors.constants if not k.is_even]
            for base, k in piece.factors.powers.items():
                if not k.is_even:
                    amounts += piece._signs(base)
        finite = (x for x in amounts if x.free_symbols and not x.has(sp.nan, sp.zoo, sp.oo, -sp.oo))
        return sp.And(*(positive(amount, strict=False) for amount in finite))

    def _signs(self, base: sp.Expr) -> list[sp.Expr]:
        """A factor has one sign at both ends, and a mixture has no negative weight."""
        if ends := self._at_ends(base):
            return [sp.Mul(*ends)]
        if not (self.low.is_infinite or self.high.is_infinite):
            return [sp.Mul(*(base.subs(self.theta, end) for end in self.ends))]
        terms = [term.as_independent(self.theta, as_Add=False) for term in sp.Add.make_args(base)]
        return [weight for weight, part in terms if part.has(sp.exp)]

    def _at_ends(self, line: sp.Expr) -> list[sp.Expr]:
        """Two amounts with the signs of a straight line at the two ends; none for a curve."""
        a, b, c = quadratic(line, self.theta) or (1, 0, 0)
        if a != 0 or b == 0:
            return []
        return [b * sp.sign(x) if x.is_infinite else b * x + c for x in self.ends]

    @property
    def ends(self) -> tuple[sp.Expr, sp.Expr]:
        return self.low, self.high

    def times(self, weight: sp.Expr) -> "Kernel":
        if weight == 1:
            return self
        return narrowed(self.expr * weight, self.theta, *self.ends, self.indicated)

    def pieces(self) -> list["Kernel"]:
        """The kernel cut at its kinks, unless other symbols hide their places."""
        theta, shift = self.theta, sp.S.Zero
        switches = _switches(self.expr, theta)
        if switches and self.ends == (-sp.oo, sp.oo):  # measured from x, |θ − x| bends at 0
            a, b, c = quadratic(min(switches, key=str), theta) or sp.ones(3, 1)
            shift = -c / b if a == 0 and b != 0 and b.is_number and c.free_symbols else shift
        moved = self.expr.subs(theta, theta + shift) if shift != 0 else self.expr
        hidden = sp.Tuple(*self.ends, *_switches(moved, theta)).free_symbols - {theta}
        if hidden or not switches:
            return [self]
        return [
            Kernel(smooth.subs(theta, theta - shift), theta, _from(shift, low), _from(shift, high))
            for low, high, (smooth,) in smooth_pieces(sp.Tuple(moved), theta, *self.ends)
        ]


def _switches(expr: sp.Expr, theta: sp.Symbol) -> list[sp.Expr]:
    """What decides between the cases of each kink."""
    found: list[sp.Expr] = []
    for node in expr.atoms(sp.Rel, *KINKS) - expr.atoms(sp.Piecewise):
        compares = isinstance(node, sp.Rel | sp.Min | sp.Max)
        found += [node.args[0] - other for other in node.args[1:]] if compares else node.args[:1]
    return [switch for switch in found if switch.has(theta)]


def _from(origin: sp.Expr, end: sp.Expr) -> sp.Expr:
    return end if end.is_infinite else origin + end


def narrowed(
    expr: sp.Expr, theta: sp.Symbol, low: sp.Expr, high: sp.Expr, indicated: Condition = sp.true
) -> Kernel:
    """Move indicators into the limits: a uniform likelihood 1/θ for θ ≥ x raises `low` to x."""
    if expr.has(sp.Piecewise, sp.Heaviside):
        lows, highs, asked = [low], [high], [indicated]

        def strip(factor: sp.Expr) -> sp.Expr:
            if factor.is_Mul:
                return sp.Mul(*map(strip, factor.args))
            if factor.is_Pow and not (factor.exp.is_nonpositive or factor.exp.has(theta)):
                if (base := strip(factor.base)) != factor.base:
                    asked.append(positive(factor.exp))
                return base**factor.exp
            inside, condition = _indicator(factor)
            if condition is sp.true:
                return factor
            others = []
            for clause in sp.And.make_args(condition):
                if not clause.has(theta):
                    asked.append(clause)
                elif ends := _interval(clause, theta):
                    lows.append(ends[0])
                    highs.append(ends[1])
                else:
                    others.append(clause)
            return strip(inside) * sp.Piecewise((1, sp.And(*others)), (0, True))

        expr, low, high = strip(expr), _extreme(sp.Max, lows), _extreme(sp.Min, highs)
        indicated = sp.And(*asked)
    if expr == 0 or (high - low).is_extended_nonpositive:
        raise Impossible
    return Kernel(expr, theta, low, high, indicated)


def _extreme(choose: type, ends: list[sp.Expr]) -> sp.Expr:
    """Max or Min; sympy's own takes quadratic time over a long list of numbers."""
    numbers = sorted(end for end in ends if end.is_number)
    return choose(*numbers[:1], *numbers[-1:], *(end for end in ends if not end.is_number))


def _indicator(factor: sp.Expr) -> tuple[sp.Expr, sp.Basic]:
    """(f, condition) for a factor that is f under the condition and zero otherwise."""
    if isinstance(factor, sp.Heaviside):
        return sp.S.One, factor.args[0] >= 0
    if isinstance(factor, sp.Piecewise):
        live = [i for i, (f, __) in enumerate(factor.args) if f != 0]
        if len(live) == 1:
            inside, case = factor.args[live[0]]
            earlier = (~other for __, other in factor.args[: live[0]])
            return inside, sp.to_nnf(sp.And(case, *earlier), simplify=False)
    return factor, sp.true


def _interval(clause: sp.Basic, theta: sp.Symbol) -> tuple[sp.Expr, sp.Expr] | None:
    """The ends of the interval that an inequality in θ, or in |θ − x|, describes."""
    if not isinstance(clause, (sp.Ge, sp.Gt, sp.Le, sp.Lt)):
        return None
    gap = clause.gts - clause.lts
    radius, rest = gap.as_independent(theta, as_Add=True)
    if isinstance(-rest, sp.Abs):
        sides = [_interval(radius + sign * (-rest).args[0] >= 0, theta) for sign in (1, -1)]
        if sides[0] and sides[1]:
            return sp.Max(sides[0][0], sides[1][0]), sp.Min(sides[0][1], sides[1][1])
    a, b, c = quadratic(gap, theta) or (1, sp.S.Zero, 0)
    if a != 0 or not (b.is_positive or b.is_negative):
        return None
    return (-c / b, sp.oo) if b.is_positive else (-sp.oo, -c / b)
