"""Where the best action changes as one symbol moves: λ, α, a prior, an accuracy, a loss."""

from itertools import pairwise
from typing import Any, NamedTuple

import sympy as sp

from ..core.choice import Choice
from ..core.display import Line, Result, Table, Title
from ..core.expressions import replaced
from ..core.labels import Labels
from ..core.language import _
from ..core.numbers import exact_or_infinite, show, sign
from ..core.problem import symbolic_entries
from .roots import between, crossings, envelope, order, smooth_pieces


class Segment(NamedTuple):
    low: sp.Expr
    high: sp.Expr
    best: Labels


class Sensitivity(Result):
    """The `.segments` of the range with their best actions, and the `.points` between them."""

    def __init__(self, choice: Choice, symbol: sp.Symbol, segments: list[Segment]) -> None:
        self.choice, self.symbol, self.segments = choice, symbol, tuple(segments)
        self.points = tuple(segment.high for segment in segments[:-1])

    def working(self) -> list[Line | Table]:
        def shown(point: sp.Expr) -> Any:
            return f"≈ {show(point)}" if point.is_Float else point

        rows = [[shown(low), shown(high), list(best)] for low, high, best in self.segments]
        title = Title(_("The best action as {symbol} moves"), symbol=self.symbol)
        blocks: list[Line | Table] = [title, Table([_("from"), _("to"), _("best")], rows)]
        if any(point.is_Float for point in self.points):
            blocks.append(Line(_("Points marked ≈ were found numerically.")))
        return blocks


def sensitivity(choice: Choice, symbol: sp.Symbol, low: Any, high: Any) -> Sensitivity:
    """The switch points of a choice whose scores hold one symbol, between low and high.

    >>> from chapter4 import Problem, bayes
    >>> p = sp.Symbol("p")
    >>> farm = Problem(loss={"a1": [0.62, 0.19], "a2": [1, 0]}, prior=[p, 1 - p])
    >>> sensitivity(bayes(farm), p, 0, 1).points
    (1/3,)
    """
    if not isinstance(choice, Choice) or not isinstance(symbol, sp.Symbol):
        raise ValueError(_("Pass a criterion's result and a sympy symbol: bayes(problem), p."))
    low, high = exact_or_infinite(low, "low"), exact_or_infinite(high, "high")
    if low.free_symbols or high.free_symbols or order(low, high) >= 0:
        raise ValueError(_("The range must run from a number up to a larger number."))
    scores = sp.Tuple(*choice.losses.exact().values)
    if others := scores.free_symbols - {symbol}:
        message = _(
            "The scores also depend on {others}; put in numbers for all but {symbol}. "
            "Symbols of one name are different if their assumptions differ."
        )
        raise ValueError(message.format(others=", ".join(sorted(map(str, others))), symbol=symbol))
    t = sp.Dummy(real=True)
    if scores.has(sp.floor, sp.ceiling, sp.Mod):
        raise ValueError(_("Scores that move in whole steps have no switch points to solve for."))
    bases = [power.base for power in scores.atoms(sp.Pow) if not power.exp.is_integer]
    inside = (
        [] if scores.has(sp.Piecewise) else [*bases, *(x.args[0] for x in scores.atoms(sp.log))]
    )
    for value in {*_nonnegative(choice), *inside}:
        if value.free_symbols == {symbol}:
            _check_not_negative(value, symbol, t, low, high)

    segments: list[Segment] = []
    for a, b, smooth in smooth_pieces(replaced(scores, {symbol: t}), t, low, high):
        for start, end, leaders in envelope(dict(enumerate(smooth)), t, a, b):
            best = tuple(choice.problem.actions[j] for j in leaders)
            if segments and segments[-1].best == best:
                start = segments.pop().low
            segments.append(Segment(start, end, best))
    return Sensitivity(choice, symbol, segments)


def _nonnegative(choice: Choice) -> set[sp.Expr]:
    """The formulas behind a choice that must not be negative, such as its probabilities."""
    found: set[sp.Expr] = set()
    if choice.problem.prior is not None:
        found |= set(symbolic_entries(choice.problem.weights))
    if choice.parameter and choice.parameter[0] == "λ":
        found |= set(symbolic_entries(choice.parameter[1]))
    return {*found, *(1 - value for value in found if value.is_Symbol), *choice.problem.nonnegative}


def _check_not_negative(value: sp.Expr, x: sp.Symbol, t: sp.Symbol, low: Any, high: Any) -> None:
    if value.xreplace({x: t}).is_nonnegative:
        return
    points = [low, *crossings(value.xreplace({x: t}), t, low, high), high]
    for a, b in pairwise(points):
        there = value.xreplace({x: between(a, b)})
        if there.is_real is False or there is sp.nan or sign(there) < 0:
            message = _(
                "For {symbol} from {low} to {high} the problem makes no sense: "
                "{value} is negative or undefined there. Narrow the range."
            )
            raise ValueError(message.format(value=show(value), symbol=x, low=show(a), high=show(b)))
