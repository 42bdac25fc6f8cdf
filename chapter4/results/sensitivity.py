"""The parts of a symbol's range, with what is best in each."""

from collections.abc import Iterable
from functools import cached_property
from itertools import groupby
from typing import Any, NamedTuple

import sympy as sp

from chapter4.core.display import Line, Result, Table, Title, immutable, text
from chapter4.core.labels import ByLabel, Labels
from chapter4.core.language import _
from chapter4.core.numbers.scalars import show


class Segment(NamedTuple):
    low: sp.Expr
    high: sp.Expr
    best: Labels


@immutable
class Sensitivity(Result):
    """The `.segments` of the range with their best actions, and the `.points` between them."""

    symbol: sp.Symbol
    segments: tuple[Segment, ...]
    policies: tuple[ByLabel, ...]  # for each segment, as `roll_back` gives it
    scores: ByLabel  # of each action or first move, as a formula
    name: str  # of a score

    @classmethod
    def of(
        cls, symbol: sp.Symbol, low: sp.Expr, parts: Iterable[Any], scores: Any, name: str
    ) -> "Sensitivity":
        """From the end and the policy of each part. Neighbours with one policy are one segment."""
        segments, policies = [], []
        for policy, run in groupby(parts, key=lambda part: part[1]):
            segments.append(Segment(low, low := [*run][-1][0], policy.get((), ())))
            policies.append(ByLabel(policy))
        return cls(symbol, tuple(segments), tuple(policies), ByLabel(scores), name)

    @cached_property
    def points(self) -> tuple[sp.Expr, ...]:
        return tuple(segment.high for segment in self.segments[:-1])

    def working(self) -> list[Line | Table]:
        def shown(point: sp.Expr) -> Any:
            return f"≈ {show(point)}" if point.is_Float else point

        header = [_("from"), _("to"), _("best")]
        rows = [[shown(low), shown(high), list(best)] for low, high, best in self.segments]
        if any(path for policy in self.policies for path in policy):
            header.append(_("and then"))
            for row, policy in zip(rows, self.policies, strict=True):
                later = (f"{text(path[-1])} → {text([*x])}" for path, x in policy.items() if path)
                row.append([*later])
        title = Title(_("The best action as {symbol} moves"), symbol=self.symbol)
        blocks: list[Line | Table] = [title, Table(header, rows)]
        if any(point.is_Float for point in self.points):
            blocks.append(Line(_("Points marked ≈ were found numerically.")))
        return blocks
