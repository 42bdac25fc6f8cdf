"""What a criterion returns: a score for each action, and the best actions, ties included."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np
import sympy as sp

from chapter4.core.display import Line, Result, Table, Title, immutable
from chapter4.core.inputs.entries import vector
from chapter4.core.labels import ByLabel, Label, Labels, by_label, chosen
from chapter4.core.language import N_, _
from chapter4.core.numbers.arrays import Array, Floats
from chapter4.core.numbers.scalars import EPS, Undecided
from chapter4.core.problem import Problem, symbolic_entries
from chapter4.core.sense import Sensed


@immutable
class Choice(Result, Sensed):
    """The actions of a problem, scored. Build one to write a criterion of your own.

    >>> problem = Problem(loss={"a1": [1, 9], "a2": [4, 6], "a3": [6, 4]})
    >>> Choice(problem, problem.table.max(axis=0)).ranking
    (('a2', 'a3'), ('a1',))

    `sense` says whether the scores are a "loss" or a "payoff"; it defaults to the table's.
    The other keywords describe the working: `title`, the `name` of a score, the rows of `steps`
    that lead to it, the `parameter` as (letter, value), and whether the `prior` was used.
    `shares` are parameters that must stay between 0 and 1.
    """

    problem: Problem
    entries: Array
    sense: str
    title: str
    name: str
    steps: tuple[tuple[str, Array], ...]
    parameter: tuple[str, Array] | None
    shares: tuple[Array, ...]
    uses_prior: bool

    def __init__(
        self,
        problem: Problem,
        scores: Any,
        sense: str | None = None,
        *,
        title: str = N_("Scores"),
        name: str = N_("score"),
        steps: Sequence[tuple[str, Array]] = (),
        parameter: tuple[str, Array] | None = None,
        shares: Sequence[Array] = (),
        prior: bool = False,
    ) -> None:
        if sense not in (None, "loss", "payoff"):
            raise ValueError(_('The sense must be "loss" or "payoff".'))
        entries = scores if isinstance(scores, Array) else _read_scores(problem, scores)
        vars(self).update(problem=problem, entries=entries, sense=sense or problem.sense)
        vars(self).update(title=title, name=name, steps=tuple(steps), uses_prior=prior)
        vars(self).update(parameter=parameter, shares=tuple(shares))

    @cached_property
    def losses(self) -> Array:
        """The scores, turned so that less is better."""
        return self.as_losses(self.entries)

    @cached_property
    def scores(self) -> ByLabel:
        return by_label(self.problem.actions, self.entries.values)

    @cached_property
    def best(self) -> Labels:
        return chosen(self.problem.actions, self.losses.is_least())

    @cached_property
    def value(self) -> Any:
        return self.best_of(self.entries).item()

    @cached_property
    def ranking(self) -> tuple[Labels, ...]:
        """Groups of tied actions, the best first."""
        groups: dict[int, list[Label]] = {}
        ranks = np.where(self.losses.is_least(), -1, self.losses.ranks())
        for action, rank in zip(self.problem.actions, ranks.tolist(), strict=True):
            groups.setdefault(rank, []).append(action)
        return tuple(tuple(groups[rank]) for rank in sorted(groups))

    @property
    def nonnegative(self) -> set[sp.Expr]:
        """The formulas behind the scores that must not be negative, such as probabilities."""
        arrays = (*self.shares, self.problem.pi) if self.problem.prior else self.shares
        shares = {x for array in arrays for x in symbolic_entries(array)}
        return {*shares, *(1 - x for x in shares if x.is_Symbol), *self.problem.nonnegative}

    @cached_property
    def leaders(self) -> list[int]:
        """The numbers of the best actions; none if that depends on a symbol."""
        try:
            return np.flatnonzero(self.losses.is_least()).tolist()
        except Undecided:
            return []

    def heading(self) -> Title:
        if self.parameter is None or isinstance(value := self.parameter[1].item(), sp.Symbol):
            return Title("{title}", title=_(self.title))
        words = _("{title}, {letter} = {value}")
        return Title(words, title=_(self.title), letter=self.parameter[0], value=value)

    def working(self) -> list[Line | Table]:
        rows = [(_(name), row) for name, row in (*self.steps, (self.name, self.entries))]
        table = self.problem.shown(rows, self.leaders, self.uses_prior)
        return [self.heading(), table, verdict(self)]


def verdict(result: Any) -> Line:
    """The best actions of a table, or first moves of a tree, with their value."""
    try:
        best = list(result.best)
    except Undecided as undecided:
        return Line(_("The best action depends on {symbols}."), symbols=undecided.args[0])
    if len(best) == 1:
        return Line(_("Best: {best}, with {value}."), best=best, value=result.value)
    return Line(_("Tied for best: {best}, with {value}."), best=best, value=result.value)


def _read_scores(problem: Problem, scores: Any) -> Array:
    floats = isinstance(problem.entries, Floats)
    found = vector(scores, problem.actions, _("the scores"), floats)
    if not isinstance(found, Floats):
        return found
    # However the reader reached a score, it has about the rounding of a sum down its column.
    return Floats(found.values, len(problem.states) * EPS * np.abs(problem.table).max(axis=0))
