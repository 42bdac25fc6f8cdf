"""The parts of a symbol's range in which the same actions, or the same plan, are best."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

import sympy as sp

from chapter4.core.labels import Labels
from chapter4.core.language import _
from chapter4.core.nodes import END, Fork
from chapter4.core.numbers.expressions import replaced
from chapter4.core.numbers.scalars import exact_or_infinite, show, sign
from chapter4.core.stages import Stage
from chapter4.solvers import paths
from chapter4.solvers.roots import ascending, between, crossings, envelope, order, smooth_pieces


class Piece(NamedTuple):
    """Up to `high`, a fork has these best branches and this value."""

    high: sp.Expr
    leaders: list[int]
    value: sp.Expr


class Sweep:
    """A symbol's range, checked against the formulas that hold it. `t` stands in for the symbol."""

    def __init__(self, symbol: sp.Symbol, low: Any, high: Any) -> None:
        self.symbol, self.t = symbol, sp.Dummy(real=True)
        self.low, self.high = exact_or_infinite(low, "low"), exact_or_infinite(high, "high")
        if self.low.free_symbols or self.high.free_symbols or order(self.low, self.high) >= 0:
            raise ValueError(_("The range must run from a number up to a larger number."))

    def check(self, formulas: Iterable[Any], nonnegative: Iterable[sp.Expr]) -> None:
        scores = sp.Tuple(*formulas)
        if others := scores.free_symbols - {self.symbol}:
            message = _(
                "The scores also depend on {others}; put in numbers for all but {symbol}. "
                "Symbols of one name are different if their assumptions differ."
            )
            names = ", ".join(sorted(map(str, others)))
            raise ValueError(message.format(others=names, symbol=self.symbol))
        if scores.has(sp.floor, sp.ceiling, sp.Mod):
            raise ValueError(
                _("Scores that move in whole steps have no switch points to solve for.")
            )
        bases = [power.base for power in scores.atoms(sp.Pow) if not power.exp.is_integer]
        inside = [*bases, *(x.args[0] for x in scores.atoms(sp.log))]
        for value in {*nonnegative, *([] if scores.has(sp.Piecewise) else inside)}:
            if value.free_symbols == {self.symbol}:
                self._check_not_negative(value)

    def _check_not_negative(self, value: sp.Expr) -> None:
        if (formula := value.xreplace({self.symbol: self.t})).is_nonnegative:
            return
        points = [self.low, *crossings(formula, self.t, self.low, self.high), self.high]
        for a, b in pairwise(points):
            there = formula.xreplace({self.t: between(a, b)})
            if there.is_real is False or there is sp.nan or sign(there) < 0:
                message = _(
                    "For {symbol} from {low} to {high} the problem makes no sense: "
                    "{value} is negative or undefined there. Narrow the range."
                )
                words = {"value": show(value), "low": show(a), "high": show(b)}
                raise ValueError(message.format(symbol=self.symbol, **words))

    def leaders(self, losses: Iterable[Any], *ends: sp.Expr) -> Iterator[tuple[Any, list[int]]]:
        """The end of each part of the range, and the numbers of the least losses in that part."""
        scores = replaced(sp.Tuple(*losses), {self.symbol: self.t})
        for a, b, smooth in smooth_pieces(scores, self.t, *(ends or (self.low, self.high))):
            for __, end, best in envelope(dict(enumerate(smooth)), self.t, a, b):
                yield end, best

    def plans(
        self, forks: Sequence[Fork], stages: Sequence[Stage], side: int
    ) -> Iterator[tuple[sp.Expr, dict[Labels, Labels], list[sp.Expr]]]:
        """The end of each part, its best policy, and the value of each branch of the root.

        The tree is rolled back with formulas that hold piece by piece. `side` is 1 for losses.
        """
        cash = {
            k: row for s in stages for k, row in zip(s.forks, s.cash.exact().values, strict=True)
        }
        pieces = {END: [Piece(self.high, [], sp.S.Zero)]}

        def at(k: int, end: sp.Expr) -> Piece:
            return next(piece for piece in pieces[k] if order(piece.high, end) >= 0)

        def ends(nodes: Iterable[int]) -> list[sp.Expr]:
            return [*ascending([x.high for k in nodes for x in pieces[k][:-1]]), self.high]

        def scores(k: int, end: sp.Expr) -> list[sp.Expr]:
            return [c + at(j, end).value for c, j in zip(cash[k], forks[k].following, strict=True)]

        for k, fork in enumerate(forks):
            pieces[k] = []
            for a, b in pairwise([self.low, *ends(fork.following)]):
                V = scores(k, b)
                if fork.p:
                    mean = sp.Add(*(p * v for p, v in zip(fork.p, V, strict=True)))
                    pieces[k].append(Piece(b, [], sp.expand_mul(mean)))
                else:
                    parts = self.leaders([side * v for v in V], a, b)
                    pieces[k] += [Piece(end, best, V[best[0]]) for end, best in parts]
        root = len(forks) - 1
        for end in ends([root]):
            taken = paths.plan(forks, root, lambda k, end=end: at(k, end).leaders)  # type: ignore[misc]
            first = [at(root, end).value] if forks[root].p else scores(root, end)
            yield end, paths.policy(forks, taken), first
