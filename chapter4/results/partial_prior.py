"""An action's region of priors, and what a set of priors settles."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property
from typing import Any

import numpy as np

from chapter4.core.choice import Choice
from chapter4.core.display import GAP, Line, Result, Table, Title, abridge, text
from chapter4.core.labels import ByLabel, Label, Labels, by_label, chosen
from chapter4.core.language import N_, _
from chapter4.core.numbers.arrays import Exact, Floats, Values, each
from chapter4.core.numbers.digits import approximate
from chapter4.core.numbers.scalars import Undecided
from chapter4.core.problem import Problem
from chapter4.results.prior_set import FEW_VERTICES, PriorSet
from chapter4.solvers.linear.beliefs import Beliefs
from chapter4.solvers.linear.bounds import shares
from chapter4.solvers.linear.generators import exact_likelihood, impossible
from chapter4.solvers.linear.simplex import maximin

WORST = {"loss": N_("worst expected loss"), "payoff": N_("worst expected payoff")}


class BayesRegion(PriorSet):
    """Π_k(x): the priors for which one action is Bayes. There may be none."""

    def __init__(self, problem: Problem, action: Label, likelihood: Any) -> None:
        if action not in problem.actions:
            message = _("There is no action {action!r}; the actions are {actions}.")
            raise ValueError(message.format(action=action, actions=text(list(problem.actions))))
        p, L = exact_likelihood(problem, likelihood), problem.losses
        excess = (L.T - L[:, problem.actions.index(action)]).settled()
        D = (excess.exact() * p).exact()
        floats = isinstance(excess, Floats) and not D.symbolic
        A = D
        if floats and D.rational and maximin(D.top[:1] * 0, D.top) is None:
            # A region with no interior must not be lost to rounding.
            A = (Exact.of(each(Fraction, excess.values + excess.numeric().error)) * p).exact()
        self._fill(A, states=problem.states, floats=floats)
        self.problem, self.action, self._D = problem, action, D.numeric() if floats else D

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


class PartialPrior(Result):
    """What a set of priors settles, and what it leaves open."""

    def __init__(self, problem: Problem, priors: PriorSet, likelihood: Any) -> None:
        if not isinstance(priors, PriorSet):
            raise ValueError(_("Give the priors as a c4.PriorSet, such as from_vertices(rows)."))
        priors, p = priors.matched(problem.states), exact_likelihood(problem, likelihood)
        if priors.is_empty:
            raise ValueError(_("The set holds no prior."))
        table = problem.entries
        if priors.floats and isinstance(table, Exact) and not (table.rational or table.symbolic):
            problem = problem.numeric()  # or it would see past the rounding of the set's edges
        rational = all(x.rational for x in (priors.cone, priors.points or p, p))
        searchable = rational and not problem.entries.symbolic
        points = priors.spanning(FEW_VERTICES) if searchable else priors.listed
        listed = points is not None
        points = points or priors.points or Exact(np.eye(len(problem.states), dtype=int))
        sure = likelihood is None and not points.rational  # sympy would not see that these sum to 1
        m = Exact(np.ones(points.shape[0], dtype=int)) if sure else (points @ p).exact()
        self.problem = problem = problem.exact() if m.symbolic else problem
        self.priors, self._listed = priors, listed
        seen = m.values != 0
        # Each point is scaled to an m(x) near 1, so that a tiny likelihood cannot vanish in floats.
        if listed:  # every posterior is a mixture of the posteriors of the vertices
            points, A, mass = (points[seen] / m[seen][:, None]).exact(), None, None
        else:  # powers of two keep the integers short
            bits = [int(x).bit_length() or m.bottom.bit_length() for x in m.top]
            scale = Exact.of([Fraction(2) ** (m.bottom.bit_length() - b) for b in bits])
            points = (points * scale[:, None]).exact()
            A, mass = (priors.cone * scale).exact().top, (m * scale).exact().top
        if not seen.any() or (mass is not None and maximin(mass[None], A, mass) is None):
            raise impossible()
        self._points, self._joint = points, (points * p).exact()
        self._beliefs = Beliefs(self._joint.like(problem.entries) @ problem.losses, A, mass)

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
        if (
            not amounts.symbolic and np.count_nonzero(belief) > 1
        ):  # the solver's weights are rounded
            amounts = Exact.of(each(approximate, amounts.values, 40))
        return by_label(self.problem.states, (amounts / amounts.sum()).like(entries).values)

    @cached_property
    def gamma_minimax(self) -> Choice:
        """Judge each action by its worst posterior expectation over the set."""
        problem = self.problem
        if self._listed:
            worst = problem.worst(self._joint.like(problem.entries) @ problem.entries)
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
            shown = abridge(len(self.problem.actions), keep=self._beliefs.witnesses)
            rows = [[GAP] * 4 if k is None else self._row(k) for k in shown]
            summary = Line(
                _("Maximal: {maximal}. Γ-minimax: {best}."),
                maximal=list(self.maximal),
                best=list(self.gamma_minimax.best),
            )
        except Undecided:
            return [title, *self.gamma_minimax.working()[1:]]
        header = [_("action"), _("Bayes for"), _("such as"), _(WORST[self.problem.sense])]
        return [title, Table(header, rows), summary]
