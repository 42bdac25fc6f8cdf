"""The admissible actions, and what beats each of the others."""

from functools import cached_property
from typing import Any

import numpy as np

from chapter4.core.display import Line, Result, Table, Title, abridged, immutable, short, text
from chapter4.core.labels import ByLabel, Labels, by_label, chosen
from chapter4.core.language import _
from chapter4.core.numbers.arrays import Array, Values
from chapter4.core.problem import Problem


@immutable
class Dominance(Result):
    """The admissible actions, and for each of the others an action or a mixture that beats it."""

    problem: Problem
    _rivals: Values  # for each action, one that beats it, or −1
    _mixed: dict[int, tuple[Values, Array]]  # for some of the others, a mixture that does
    mixtures: bool

    @cached_property
    def _beaten(self) -> Values:
        beaten = self._rivals >= 0
        beaten[list(self._mixed)] = True
        return beaten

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
            rival = " + ".join(f"{short(w)} × {text(action)}" for action, w in rival.items())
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
        rows = abridged(len(beaten), lambda i: self._comparison(beaten[i]))
        return [title, Table([_("action"), name, _("dominated by"), name], rows), verdict]
