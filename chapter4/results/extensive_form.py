"""The Bayes rule, with the posteriors and scores behind it."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

from chapter4.core.bayes_formula import is_zero
from chapter4.core.choice import Choice
from chapter4.core.display import GAP, MAX_COLUMNS, Bold, Line, Result, Table, Title, abridge
from chapter4.core.experiment import Experiment
from chapter4.core.labels import ByLabel, Labels, by_label, chosen
from chapter4.core.language import _
from chapter4.core.numbers.arrays import Array
from chapter4.core.numbers.scalars import Undecided
from chapter4.core.problem import Problem, symbolic_entries
from chapter4.theory.normal_and_extensive_form import weighted_outcomes
from chapter4.theory.risk import bayes

Picked = list[tuple[int | None, Any]]


class ExtensiveForm(Result):
    """The best actions for each observation, with the posteriors behind them."""

    def __init__(self, problem: Problem, experiment: Experiment) -> None:
        self._remarks = experiment.disagreement(problem)
        problem = experiment.backed(problem)
        self.problem, self.experiment = problem, experiment
        self.observations = experiment.observations
        p = experiment.matched(problem)
        self._marginal, self._weighted = problem.weights @ p, weighted_outcomes(problem, p)

    @cached_property
    def _relative(self) -> Array:
        return self.experiment.matched(self.problem, relative=True)

    @cached_property
    def rule(self) -> ByLabel:
        weighted = weighted_outcomes(self.problem, self._relative)
        best = (weighted if self.problem.sense == "loss" else -weighted).is_least()
        return by_label(self.observations, [chosen(self.problem.actions, row) for row in best])

    @cached_property
    def value(self) -> Any:
        """The Bayes risk, or with payoffs the expected payoff, of the rule."""
        return self.problem.best(self._weighted, axis=1).sum().item()

    @cached_property
    def marginal(self) -> ByLabel:
        return by_label(self.observations, self._marginal.values)

    @cached_property
    def choices(self) -> ByLabel:
        found = ((x, self._choice(k)) for k, x in enumerate(self.observations))
        return ByLabel((x, choice) for x, choice in found if choice is not None)

    @cached_property
    def posteriors(self) -> ByLabel:
        return ByLabel((x, choice.problem.prior) for x, choice in self.choices.items())

    def _choice(self, k: int) -> Choice | None:
        """The Bayes choice after observation k, or None if that is impossible."""
        prior, p = self.problem.weights, self._relative[:, k]
        joint = prior * p
        if is_zero(joint.sum()):
            return None
        nonnegative = self.problem.nonnegative + symbolic_entries(prior) + symbolic_entries(p)
        return bayes(self.problem.changed(_prior=joint / joint.sum(), nonnegative=nonnegative))

    def working(self) -> list[Line | Table]:
        states = _picked(self.problem.states, MAX_COLUMNS // 2)
        actions = _picked(self.problem.actions, MAX_COLUMNS // 2)
        beliefs: list[list[Any]] = []
        scores: list[list[Any]] = []
        for k in abridge(len(self.observations)):
            x, choice = (GAP, None) if k is None else (self.observations[k], self._choice(k))
            if choice is None:
                beliefs.append([x, GAP if k is None else 0, *[""] * len(states)])
                scores.append([x, *[""] * 2 * len(actions), GAP if k is None else _("impossible")])
                continue
            try:
                best = list(choice.best)
            except Undecided:
                best = []
            beliefs.append([x, self._marginal[k].item(), *_cells(choice.problem.weights, states)])
            both = (_cells(row, actions, best) for row in (self._weighted[k], choice.entries))
            scores.append([x, *next(both), *next(both), best or "?"])
        total = _("Bayes risk: {value}.") if self.problem.sense == "loss" else None
        return [
            Title(_("The extensive form")),
            Table(["x", "m(x)", *_headings("π({}|x)", states)], beliefs),
            Table(
                ["x", *_headings("r′({})", actions), *_headings("r″({})", actions), _("best")],
                scores,
            ),
            Line(total or _("Expected payoff: {value}."), value=self.value),
            *self._remarks,
        ]


def _picked(labels: Labels, limit: int) -> Picked:
    return [(j, GAP if j is None else labels[j]) for j in abridge(len(labels), limit)]


def _headings(form: str, picked: Picked) -> list[str]:
    return [GAP if j is None else form.format(label) for j, label in picked]


def _cells(row: Array, picked: Picked, best: Sequence[Any] = ()) -> list[Any]:
    cells = [(GAP if j is None else row[j].settled().item(), label) for j, label in picked]
    return [Bold(cell) if label in best else cell for cell, label in cells]
