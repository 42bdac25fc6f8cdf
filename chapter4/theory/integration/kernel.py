"""A function of θ on an interval, narrowed to where its indicators are not zero."""

from dataclasses import dataclass
from functools import cached_property

import sympy as sp

from chapter4.core.language import _

from .algebra import Factors, quadratic
from .errors import NoClosedForm
from .patience import patiently

KINKED = (sp.Piecewise, sp.Heaviside, sp.Abs, sp.sign, sp.Max, sp.Min)


@dataclass(frozen=True)
class Kernel:
    """Prior × likelihood, or any other integrand, between `low` and `high`."""

    expr: sp.Expr
    theta: sp.Symbol
    low: sp.Expr
    high: sp.Expr

    @cached_property
    def factors(self) -> Factors:
        return Factors(self.expr, self.theta)

    @cached_property
    def parameters(self) -> set[sp.Symbol]:
        """The symbols other than θ."""
        return set(sp.Tuple(self.expr, self.low, self.high).free_symbols) - {self.theta}

    def times(self, weight: sp.Expr) -> "Kernel":
        return (
            self if weight == 1 else narrowed(self.expr * weight, self.theta, self.low, self.high)
        )

    def pieces(self) -> list["Kernel"]:
        """The kernel cut at its kinks, with a smooth formula for each piece where one is found."""
        fixed = sp.Tuple(self.low, self.high, *self.expr.atoms(*KINKED))
        if len(fixed) == 2 or fixed.free_symbols - {self.theta}:
            return [self]
        inside = {point for point in kinks(self.expr, self.theta) if self.low < point < self.high}
        edges = [self.low, *sorted(inside), self.high]
        return [self._piece(edges[i], edges[i + 1]) for i in range(len(edges) - 1)]

    def _piece(self, low: sp.Expr, high: sp.Expr) -> "Kernel":
        start = low if low.is_finite else sp.Min(high, 0) - 1
        point = {self.theta: (start + sp.Min(high, start + 1)) / 2}

        def branch(node: sp.Expr) -> sp.Expr:
            if isinstance(node, sp.Piecewise):
                return next((f for f, case in node.args if case.subs(point)), sp.S.Zero)
            if isinstance(node, sp.Abs):
                return node.args[0] * sp.sign(node.args[0].subs(point))
            if isinstance(node, (sp.Max, sp.Min)):
                return next(f for f in node.args if f.subs(point) == node.subs(point))
            return node.subs(point)

        smooth = self.expr.replace(lambda node: isinstance(node, KINKED), branch)
        return Kernel(smooth, self.theta, low, high)


def kinks(expr: sp.Expr, theta: sp.Symbol) -> set[sp.Expr]:
    """The values of θ where `expr` changes its formula, as far as they can be found."""
    switches = set()
    for node in expr.atoms(sp.Rel, *KINKED[1:]):
        if isinstance(node, (sp.Rel, sp.Max, sp.Min)):
            switches |= {f - g for i, f in enumerate(node.args) for g in node.args[:i]}
        else:
            switches.add(node.args[0])
    return {root for switch in switches for root in _roots(switch, theta)}


def _roots(expr: sp.Expr, theta: sp.Symbol) -> list[sp.Expr]:
    if not expr.has(theta):
        return []
    if (found := quadratic(expr, theta)) and found[0] == 0:
        return [-found[2] / found[1]] if found[1] != 0 else []
    for size in expr.atoms(sp.Abs):  # a root of |f| − c is a root of f − c or of −f − c
        options = (expr.xreplace({size: sign * size.args[0]}) for sign in (1, -1))
        return [root for option in options for root in _roots(option, theta)]
    try:
        roots = patiently(lambda: sp.solveset(expr, theta, sp.S.Reals))
    except NoClosedForm:
        return []
    return list(roots) if roots.is_FiniteSet else []


def narrowed(expr: sp.Expr, theta: sp.Symbol, low: sp.Expr, high: sp.Expr) -> Kernel:
    """Move indicators into the limits: a uniform likelihood 1/θ for θ ≥ x raises `low` to x."""
    if expr.has(sp.Piecewise, sp.Heaviside):
        lows, highs = [low], [high]

        def strip(factor: sp.Expr) -> sp.Expr:
            if factor.is_Mul:
                return sp.Mul(*map(strip, factor.args))
            if factor.is_Pow and not (factor.exp.is_nonpositive or factor.exp.has(theta)):
                return strip(factor.base) ** factor.exp
            inside, condition = _indicator(factor)
            if condition is sp.true:
                return factor
            others = []
            for clause in sp.And.make_args(condition):
                if ends := _interval(clause, theta):
                    lows.append(ends[0])
                    highs.append(ends[1])
                else:
                    others.append(clause)
            return strip(inside) * sp.Piecewise((1, sp.And(*others)), (0, True))

        expr, low, high = strip(expr), _extreme(sp.Max, lows), _extreme(sp.Min, highs)
    if expr == 0 or (high - low).is_extended_nonpositive:
        raise impossible()
    return Kernel(expr, theta, low, high)


def impossible() -> ValueError:
    return ValueError(
        _(
            "Prior × likelihood is zero on the whole support, so the data are impossible under "
            "this prior. Check the support and the data."
        )
    )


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
