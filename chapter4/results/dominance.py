"""The admissible actions, and what beats each of the others."""

from functools import cached_property
from typing import Any

import numpy as np

from chapter4.core.display import GAP, Line, Result, Table, Title, abridge, text
from chapter4.core.labels import ByLabel, Labels, by_label, chosen
from chapter4.core.language import _
from chapter4.core.problem import Problem
from chapter4.solvers.linear.dominance import beaten_by_mixtures
from chapter4.solvers.pareto import beaten_by


class Dominance(Result):
    """The admissible actions, and for each of the others an action or a mixture that beats it."""

    def __init__(self, problem: Problem, mixtures: bool) -> None:
        self.problem, self.mixtures = problem, mixtures
        ranks = problem.losses.ranks()
        self._rivals = beaten_by(ranks)
        left = np.flatnonzero(self._rivals < 0)
        self._mixed = beaten_by_mixtures(problem.losses, ranks, left) if mixtures else {}
        self._beaten = self._rivals >= 0
        self._beaten[list(self._mixed)] = True

    @cached_property
    def admissible(self) -> Labels:
        return chosen(self.problem.actions, ~self._beaten)

    @cached_property
    def dominated_by(self) -> ByLabel:
        """An action, or where no single action will do, a mixture as {action: weight}."""
        beaten = np.flatnonzero(self._beaten).tolist()
        return ByLabel((self.problem.actions[k], self._rival(k)) for k in beaten)

    def _rival(self, k: int) -> Any:
        actions = self.problem.actions
        if k not in self._mixed:
            return actions[self._rivals[k]]
        used, weights = self._mixed[k]
        return by_label([actions[j] for j in used], weights.values)

    def _comparison(self, k: int) -> list[Any]:
        entries, rival = self.problem.entries, self._rival(k)
        if k in self._mixed:
            used, weights = self._mixed[k]
            outcomes = entries[:, used] @ weights
            rival = " + ".join(f"{_short(w)} × {text(action)}" for action, w in rival.items())
        else:
            outcomes = entries[:, self._rivals[k]]
        both = (tuple(column.settled().values) for column in (entries[:, k], outcomes))
        return [self.problem.actions[k], next(both), rival, next(both)]

    def working(self) -> list[Line | Table]:
        title = Title(_("Dominance, mixtures included") if self.mixtures else _("Dominance"))
        verdict = Line(_("Admissible: {actions}."), actions=list(self.admissible))
        beaten = np.flatnonzero(self._beaten)
        if not len(beaten):
            return [title, Line(_("No action is dominated.")), verdict]
        name = _("losses") if self.problem.sense == "loss" else _("payoffs")
        rows = [
            [GAP] * 4 if i is None else self._comparison(beaten[i]) for i in abridge(len(beaten))
        ]
        return [title, Table([_("action"), name, _("dominated by"), name], rows), verdict]


def _short(weight: Any) -> str:
    return text(weight).partition(" ≈")[0]
