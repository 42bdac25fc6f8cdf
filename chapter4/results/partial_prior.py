"""An action's region of priors, and what a set of priors settles."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from chapter4.core.choice import Choice
from chapter4.core.display import Line, Result, Table, Title, abridged, immutable
from chapter4.core.labels import ByLabel, Label, Labels, by_label, chosen
from chapter4.core.language import N_, _
from chapter4.core.numbers.arrays import Array, Exact, Floats, Values, each
from chapter4.core.numbers.digits import approximate
from chapter4.core.numbers.scalars import Undecided
from chapter4.core.problem import Problem
from chapter4.results.prior_set import PriorSet
from chapter4.solvers.linear.beliefs import Beliefs
from chapter4.solvers.linear.bounds import shares

WORST = {"loss": N_("worst expected loss"), "payoff": N_("worst expected payoff")}


@dataclass(frozen=True, init=False, repr=False, eq=False)
class BayesRegion(PriorSet):
    """Π_k(x): the priors for which one action is Bayes. There may be none."""

    problem: Problem
    action: Label
    _D: Array

    @property
    def matrix(self) -> Values:
        """D_k(x), with a row for each action and a column for each state."""
        return self._D.values

    def described(self) -> Sequence[Line | Table]:
        rows = [
            (action, *row) for action, row in zip(self.problem.actions, self.matrix, strict=True)
        ]
        title = _("The priors for which {action} is Bayes: D·π ≥ 0")
        return [Title(title, action=self.action), Table(["D", *self.names], rows)]


@immutable
class PartialPrior(Result):
    """What a set of priors settles, and what it leaves open."""

    problem: Problem
    priors: PriorSet
    _points: Exact  # priors that span the set
    _joint: Exact  # each of them × the likelihood
    _beliefs: Beliefs

    @cached_property
    def possible(self) -> Labels:
        """The actions that are Bayes for some prior in the set."""
        return tuple(self.problem.actions[k] for k in self._beliefs.witnesses)

    @cached_property
    def certain(self) -> Labels:
        """The actions that are Bayes for every prior in the set."""
        return chosen(self.problem.actions, self._beliefs.certain())

    @cached_property
    def maximal(self) -> Labels:
        """The actions that no one rival beats for every prior in the set."""
        return chosen(self.problem.actions, self._beliefs.maximal())

    @cached_property
    def witnesses(self) -> ByLabel:
        """For each possible action, a prior in the set for which it is Bayes."""
        found = self._beliefs.witnesses.items()
        return ByLabel((self.problem.actions[k], self._prior(y)) for k, y in found)

    def _prior(self, belief: Values) -> ByLabel:
        entries = self.problem.entries
        if self._points.rational:
            return by_label(self.problem.states, shares(belief @ self._points.top, entries).values)
        amounts = Exact(belief) @ self._points
        if not amounts.symbolic and np.count_nonzero(belief) > 1:  # those weights are rounded
            amounts = Exact.of(each(approximate, amounts.values, 40))
        return by_label(self.problem.states, (amounts / amounts.sum()).like(entries).values)

    @cached_property
    def gamma_minimax(self) -> Choice:
        """Judge each action by its worst posterior expectation over the set."""
        problem = self.problem
        if self._beliefs.A is None:  # the worst is at a vertex
            worst = problem.worst_of(self._joint.like(problem.entries) @ problem.entries)
        else:
            joint = np.array(self._beliefs.worst()) @ self._joint.top  # a row for each action
            totals = joint.sum(axis=1)
            if isinstance(problem.entries, Floats):
                worst = (Floats(joint / totals[:, None]) * problem.entries.T).sum(axis=1)
            else:  # dividing last keeps the integers short
                worst = (Exact(joint) * problem.entries.T).sum(axis=1) / Exact(totals)
        return Choice(problem, worst, title=N_("Γ-minimax"), name=WORST[problem.sense])

    def _row(self, k: int) -> list[Any]:
        action = self.problem.actions[k]
        witness = tuple(self.witnesses[action].values()) if action in self.witnesses else "—"
        where = _("some priors") if action in self.witnesses else _("no prior")
        worst = self.gamma_minimax.entries[k].settled().item()
        return [action, _("every prior") if action in self.certain else where, witness, worst]

    def working(self) -> list[Line | Table]:
        title = Title(_("Partial prior information"))
        try:
            rows = abridged(len(self.problem.actions), self._row, keep=self._beliefs.witnesses)
            summary = Line(
                _("Maximal: {maximal}. Γ-minimax: {best}."),
                maximal=list(self.maximal),
                best=list(self.gamma_minimax.best),
            )
        except Undecided:
            return [title, *self.gamma_minimax.working()[1:]]
        header = [_("action"), _("Bayes for"), _("such as"), _(WORST[self.problem.sense])]
        return [title, Table(header, rows), summary]
