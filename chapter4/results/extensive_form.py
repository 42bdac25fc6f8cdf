"""The Bayes rule, with the posteriors and scores behind it."""

from collections.abc import Callable
from functools import cached_property, partial
from typing import Any

from chapter4.core.choice import Choice
from chapter4.core.display import (
    GAP,
    MAX_COLUMNS,
    Line,
    Result,
    Table,
    Title,
    abridged,
    entry,
    immutable,
)
from chapter4.core.experiment import Experiment
from chapter4.core.labels import ByLabel, Labels, by_label, chosen
from chapter4.core.language import _
from chapter4.core.numbers.arrays import Array
from chapter4.core.problem import Problem


@immutable
class ExtensiveForm(Result):
    """The best actions for each observation, with the posteriors behind them."""

    problem: Problem
    experiment: Experiment
    _m: Array
    _r: Array  # r′
    value: Any  # the Bayes risk, or with payoffs the expected payoff, of the rule
    _bayes: Callable[[Problem], Choice]
    _remarks: list[Line]

    @property
    def observations(self) -> Labels:
        return self.experiment.observations

    @cached_property
    def _relative(self) -> Array:
        return self.experiment.matched(self.problem, relative=True)

    @cached_property
    def rule(self) -> ByLabel:
        """From r′ with each row rescaled, since a rare observation's could vanish in floats."""
        best = ((self._relative.T * self.problem.pi) @ self.problem.losses).is_least()
        return by_label(self.observations, [chosen(self.problem.actions, row) for row in best])

    @cached_property
    def marginal(self) -> ByLabel:
        return by_label(self.observations, self._m.values)

    @cached_property
    def choices(self) -> ByLabel:
        found = ((x, self._choice(k)) for k, x in enumerate(self.observations))
        return ByLabel((x, choice) for x, choice in found if choice is not None)

    @cached_property
    def posteriors(self) -> ByLabel:
        return ByLabel((x, choice.problem.prior) for x, choice in self.choices.items())

    def _choice(self, k: int) -> Choice | None:
        """The Bayes choice after observation k, or None if that is impossible."""
        p = self._relative[:, k]
        return None if (self.problem.pi @ p).item() == 0 else self._bayes(self.problem.given(p))

    def _rows(self, k: int) -> tuple[list[Any], list[Any]]:
        """Observation k's row in each of the two tables."""
        x, choice = self.observations[k], self._choice(k)
        states, actions = self.problem.states, self.problem.actions
        if choice is None:
            blanks = [_few(labels, lambda j: "") for labels in (states, actions)]
            return [x, 0, *blanks[0]], [x, *blanks[1] * 2, _("impossible")]
        belief = _few(states, partial(entry, choice.problem.pi, ()))
        r1, r2 = (
            _few(actions, partial(entry, r, choice.leaders)) for r in (self._r[k], choice.entries)
        )
        best = [actions[j] for j in choice.leaders] or "?"
        return [x, self._m[k].item(), *belief], [x, *r1, *r2, best]

    def working(self) -> list[Line | Table]:
        states, actions = self.problem.states, self.problem.actions
        rows = abridged(len(self.observations), self._rows)
        beliefs, scores = ([row if row is GAP else row[i] for row in rows] for i in (0, 1))
        r1 = _few(actions, lambda j: f"r′({actions[j]})")
        r2 = _few(actions, lambda j: f"r″({actions[j]})")
        total = _("Bayes risk: {value}.") if self.problem.sense == "loss" else None
        return [
            Title(_("The extensive form")),
            Table(["x", "m(x)", *_few(states, lambda i: f"π({states[i]}|x)")], beliefs),
            Table(["x", *r1, *r2, _("best")], scores),
            Line(total or _("Expected payoff: {value}."), value=self.value),
            *self._remarks,
        ]


def _few(labels: Labels, cell: Callable[[int], Any]) -> list[Any]:
    return abridged(len(labels), cell, MAX_COLUMNS // 2)
