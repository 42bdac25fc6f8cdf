"""A tree that has been rolled back, seen from one of its nodes."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np

from chapter4.core.choice import verdict
from chapter4.core.display import Line, Result, Title, immutable, text
from chapter4.core.inputs.reader import clean
from chapter4.core.inputs.trees import path_text
from chapter4.core.labels import ByLabel, Label, Labels, by_label
from chapter4.core.language import _
from chapter4.core.nodes import END, Fork
from chapter4.core.numbers.arrays import Array
from chapter4.core.numbers.scalars import Undecided
from chapter4.core.problem import symbolic_entries
from chapter4.core.sense import Sensed
from chapter4.core.stages import Stage, as_array
from chapter4.core.tree import Tree
from chapter4.core.utility import GAIN, Utility
from chapter4.results.outline import Outline
from chapter4.solvers import paths
from chapter4.solvers.equivalents import certainty_equivalents


@dataclass(frozen=True, eq=False)
class Rolled(Sensed):
    """What each branch is worth from its fork on: `scores` has an array for each stage."""

    tree: Tree
    sense: str  # of the scores; utilities are payoffs
    forks: Sequence[Fork]
    stages: Sequence[Stage]
    utility: Utility | None
    scores: list[Array]
    _leaders: dict[int, Any] = field(default_factory=dict)

    @cached_property
    def _places(self) -> dict[int, tuple[int, int]]:
        return {k: (s, i) for s, stage in enumerate(self.stages) for i, k in enumerate(stage.forks)}

    def formulas(self) -> tuple[list[Any], set[Any]]:
        """The tree's numbers that hold a symbol, and those of them that must not be negative."""
        p = {x for fork in self.forks for x in fork.p or () if getattr(x, "free_symbols", ())}
        cash = [x for stage in self.stages for x in symbolic_entries(stage.cash)]
        source = self.tree.source
        limits = {*p, *(1 - x for x in p), *(source.nonnegative if source else ())}
        if self.utility and self.utility.span:  # the outcomes must stay among the assessed points
            for fork, total in zip(*paths.unshared(self.tree.forks, self.tree.start), strict=True):
                ends = [c for c, k in zip(fork.cash, fork.following, strict=True) if k == END]
                limits |= {
                    x for c in ends for x in self.utility.margins(-self.tree.as_losses(total + c))
                }
        return [*p, *cash], limits

    def row(self, k: int) -> Array:
        stage, row = (-1, 0) if k == len(self.forks) - 1 else self._places[k]
        return self.scores[stage][row]

    def leaders(self, k: int) -> list[int]:
        """The numbers of the best branches of decision k."""
        if k == len(self.forks) - 1 or self.scores[self._places[k][0]].symbolic:
            return np.flatnonzero(self.as_losses(self.row(k)).is_least()).tolist()
        stage, row = self._places[k]
        if stage not in self._leaders:  # all of a stage at once
            self._leaders[stage] = self.as_losses(self.scores[stage]).is_least().tolist()
        return [j for j, leads in enumerate(self._leaders[stage][row]) if leads]


@immutable
class Rollback(Result):
    """The value of a node, and the best plan from it on. Values count all cash from the root."""

    solution: Rolled
    node: int
    cash: Any  # on the way here from the root
    ahead: Array  # the value of what is still to come or, with a utility, of the whole

    @classmethod
    def of(cls, solution: Rolled, value: Array) -> Rollback:
        return cls(solution, len(solution.forks) - 1, solution.tree.start, value)

    @property
    def tree(self) -> Tree:
        return self.solution.tree

    @property
    def fork(self) -> Fork | None:
        return None if self.node == END else self.solution.forks[self.node]

    @cached_property
    def value(self) -> Any:
        """The expected payoff or loss or, with a utility, the expected utility."""
        return (self.ahead + self._number(self.offset)).settled().item()

    @property
    def offset(self) -> Any:
        """What the scores leave out: the cash so far, or the utility's constant."""
        u = self.solution.utility
        return (u.formula - u.varying(GAIN)).expand() if u else self.cash

    @cached_property
    def best(self) -> Labels:
        """The best branches, if this node is a decision."""
        fork = self.fork
        if fork is None or fork.p:
            return ()
        return tuple(fork.labels[j] for j in self.solution.leaders(self.node))

    @cached_property
    def policy(self) -> ByLabel:
        """The best branches of each decision that a best plan can reach, by its path from here."""
        forks = self.solution.forks
        return ByLabel(paths.policy(forks, paths.plan(forks, self.node, self.solution.leaders)))

    @cached_property
    def _distribution(self) -> tuple[Array, Array]:
        found = paths.profile(self.solution.forks, self.node, self.cash, self.solution.leaders)
        outcomes = self._number([*found])
        ranks = np.arange(len(found)) if outcomes.symbolic else outcomes.ranks()
        p = np.zeros(ranks.max() + 1, dtype=object)
        np.add.at(p, ranks, np.array([*found.values()], dtype=object))  # tied outcomes are one
        return outcomes[np.unique(ranks, return_index=True)[1]], self._number(p)

    @cached_property
    def profile(self) -> ByLabel:
        """The probability of each outcome. Of tied branches, the plan takes the first."""
        outcomes, p = self._distribution
        return by_label(outcomes.values.tolist(), p.values)

    @cached_property
    def certainty_equivalent(self) -> Any:
        """The sure outcome that is as good as the best plan. With no utility, it is the value."""
        if not (utility := self.solution.utility):
            return self.value
        outcomes, p = self._distribution
        sign = -self.tree.as_losses(1)
        return (certainty_equivalents(utility, p, outcomes[:, None] * sign) * sign).item()

    def _number(self, numbers: Any) -> Array:
        return as_array(numbers, self.tree.floats and not self.ahead.symbolic)

    def after(self, j: int) -> Rollback:
        """The node at the end of branch number j."""
        fork, ahead = self.solution.forks[self.node], self.solution.row(self.node)[j]
        if not self.solution.utility:
            ahead = ahead - self._number(fork.cash[j])
        return Rollback(self.solution, fork.following[j], self.cash + fork.cash[j], ahead)

    def at(self, *path: Label) -> Rollback:
        """The same for the node at the end of a path, such as `.at("test", "positive")`."""
        here = self
        if len(path) == 1 and isinstance(path[0], tuple) and path[0] not in self._labels:
            path = path[0]  # a key of the policy
        for steps, label in enumerate(path):
            names, wanted = [*here._labels], label
            if wanted not in names:  # 80 matches "80"
                names, wanted = [clean(str(x)) for x in names], clean(str(label))
            if wanted not in names:
                message = _("At {path} there is no branch {label!r}; the branches are: {labels}.")
                place, labels = path_text(path[:steps]), text([*here._labels]) or "—"
                raise ValueError(message.format(path=place, label=label, labels=labels))
            here = here.after(names.index(wanted))
        return here

    @property
    def _labels(self) -> Labels:
        return self.fork.labels if self.fork else ()

    @property
    def measure(self) -> str:
        return _("expected utility") if self.solution.utility else _(self.tree.measure)

    def working(self) -> list[Line]:
        lines = [Title(_("Rolling back: {measure}"), measure=self.measure), Outline(self)]
        if self.fork and not self.fork.p:
            lines.append(verdict(self))
        if self.solution.utility and not self.ahead.symbolic:
            with suppress(Undecided):  # a later decision may still depend on a symbol
                sure = self.certainty_equivalent
                lines.append(Line(_("Certainty equivalent: {value}."), value=sure))
        return lines
