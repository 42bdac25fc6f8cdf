"""A problem as a decision tree, rolled back: average at a chance node, choose at a decision."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any, Literal

from chapter4.core.experiment import Experiment
from chapter4.core.language import _
from chapter4.core.problem import Problem
from chapter4.theory.forms import extensive_form
from chapter4.theory.information import value_of_information
from chapter4.theory.risk import bayes

Stage = Literal["root", "purchase", "observation", "action", "state"]


@dataclass(frozen=True)
class Branch:
    """A branch, the value of the node that it ends in, and the branches that leave that node."""

    stage: Stage
    label: Any = ""
    value: float | None = None
    children: tuple["Branch", ...] = ()
    probability: float | None = None
    pruned: bool = False

    def walk(self) -> Iterator["Branch"]:
        yield self
        for child in self.children:
            yield from child.walk()


def rollback(problem: Problem, experiment: Experiment | None = None, cost: Any = None) -> Branch:
    """The whole tree. With a cost, it opens with the decision whether to buy the experiment."""
    for part in (problem, experiment or problem):
        part.numeric()  # refuses a free symbol, and names it
    if experiment is None:
        if cost is not None:
            raise ValueError(_("A cost needs an experiment to pay for: give experiment= too."))
        return _act(problem)
    if cost is None:
        return _observe(problem, experiment)
    worth = value_of_information(problem, experiment, cost)
    paid = float(worth.cost)
    buy = _observe(problem, experiment, paid if problem.sense == "loss" else -paid)
    skip = _act(problem)
    options = (
        replace(buy, stage="purchase", label=_("buy"), pruned=bool(worth.net < 0)),
        replace(skip, stage="purchase", label=_("do not buy"), pruned=bool(worth.net > 0)),
    )
    return Branch("root", value=(buy if worth.buy else skip).value, children=options)


def _observe(problem: Problem, experiment: Experiment, shift: float = 0) -> Branch:
    form = extensive_form(problem, experiment)
    seen = []
    for x, m in form.marginal.items():
        after = Branch("observation")  # nothing follows an impossible observation
        if x in form.choices:
            after = _act(form.choices[x].problem, shift)
        seen.append(replace(after, stage="observation", label=x, probability=float(m)))
    return Branch("root", value=float(form.value) + shift, children=tuple(seen))


def _act(problem: Problem, shift: float = 0) -> Branch:
    choice = bayes(problem) if problem.prior else None
    chances = [float(problem.prior[s]) if problem.prior else None for s in problem.states]
    actions = []
    for action, outcomes in zip(problem.actions, problem.table.T, strict=True):
        ends = zip(problem.states, outcomes, chances, strict=True)
        states = tuple(Branch("state", s, float(end) + shift, probability=p) for s, end, p in ends)
        value = None if choice is None else float(choice.scores[action]) + shift
        pruned = choice is not None and action not in choice.best
        actions.append(Branch("action", action, value, states, pruned=pruned))
    value = None if choice is None else float(choice.value) + shift
    return Branch("root", value=value, children=tuple(actions))


def without_states(branch: Branch) -> Branch:
    """The tree with each last chance node folded into its expected value."""
    kept = tuple(without_states(child) for child in branch.children if child.stage != "state")
    return replace(branch, children=kept)


def without_pruned(branch: Branch) -> Branch:
    """The tree with the pruned actions at each decision folded into one branch."""
    kept = [without_pruned(c) for c in branch.children if c.stage != "action" or not c.pruned]
    others = len(branch.children) - len(kept)
    if others == 1:
        return branch
    if others:
        kept.append(Branch("action", _("{count} others").format(count=others), pruned=True))
    return replace(branch, children=tuple(kept))
