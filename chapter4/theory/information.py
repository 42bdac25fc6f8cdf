"""What information is worth (§4.4): the best one can expect with it, less the best without."""

from functools import cached_property
from typing import Any

from chapter4.core.arguments import checked
from chapter4.core.display import Bold, Line, Result, Table, Title
from chapter4.core.experiment import Experiment
from chapter4.core.inputs.entries import number
from chapter4.core.language import _
from chapter4.core.numbers.arrays import Array
from chapter4.core.numbers.scalars import Number, Undecided
from chapter4.core.problem import Problem
from chapter4.core.tree import Tree
from chapter4.core.utility import Utility
from chapter4.solvers.equivalents import expected_utilities
from chapter4.solvers.price import Pricing
from chapter4.theory.decision_trees import value_of_knowing
from chapter4.theory.forms import weighted_outcomes


def evpi(problem: Problem | Tree, about: Any = None) -> Any:
    """The expected value of perfect information: of learning the state before acting.

    >>> evpi(Problem(loss={"a1": [0.62, 0.19], "a2": [1, 0]}, prior=[0.6, 0.4]))
    19/250
    """
    if isinstance(problem, Tree):
        return value_of_knowing(problem, about)
    if not isinstance(problem, Problem) or about is not None:
        raise ValueError(_("Give a c4.Problem alone, or a c4.Tree with about=."))
    return _worth(problem, problem.weights[:, None] * problem.entries).item()


@checked
def evsi(problem: Problem, experiment: Experiment) -> Any:
    """The expected value of sample information: of seeing the experiment before acting.

    >>> farm = Problem(loss={"a1": [0.62, 0.19], "a2": [1, 0]}, prior=[0.6, 0.4])
    >>> evsi(farm, Experiment([[0.8, 0.2], [0.2, 0.8]]))
    19/1250
    """
    return _worth(problem, _weighted(problem, experiment)).item()


def _weighted(problem: Problem, experiment: Experiment) -> Array:
    return weighted_outcomes(experiment.backed(problem), experiment.matched(problem))


def _informed(problem: Problem, weighted: Array) -> Array:
    """Choose the best action for each observation (a row of r′), and add up."""
    return problem.best(weighted, axis=1).sum()


def _worth(problem: Problem, weighted: Array) -> Array:
    """How much better that is than adding up first, and choosing one action for all."""
    informed, uninformed = (
        _informed(problem, weighted),
        problem.best(problem.weights @ problem.entries),
    )
    worth = uninformed - informed if problem.sense == "loss" else informed - uninformed
    return worth.settled(scale=problem.entries)


class InformationValue(Result):
    """Whether an experiment is worth its cost. At exactly its price, it is not bought."""

    def __init__(self, problem: Problem, experiment: Experiment, cost: Number, utility: Any):
        self.problem, self.experiment = problem, experiment
        self._cost = number(cost, "cost", problem.entries)
        self.cost = self._cost.item()
        self.utility = None if utility is None else Utility(utility, problem.gains())
        paying = problem.entries + self._cost * (1 if problem.sense == "loss" else -1)
        self._paid = paid = problem.changed(entries=paying)
        pricing = None
        if self.utility:
            problem = problem.in_utility(self.utility)
            if not (self._joint.symbolic or problem.entries.symbolic):
                gains = self.problem.gains()
                pricing = Pricing(self.utility, self._joint, problem.weights, gains, self._cost)
        self._without = problem.best(problem.weights @ problem.entries)
        self._pricing = pricing
        if pricing and pricing.ruins(self._cost):
            vars(self).update(_price=pricing.price(), _with=pricing.informed(self._cost))
        else:
            paid = paid.in_utility(self.utility) if self.utility else paid
            self._with = _informed(paid, _weighted(paid, experiment))

    @cached_property
    def _joint(self) -> Array:
        return (
            self.experiment.matched(self.problem).T * self.experiment.backed(self.problem).weights
        )

    @cached_property
    def _price(self) -> Array:
        if self.utility is None:
            return _worth(self.problem, _weighted(self.problem, self.experiment))
        if self._pricing is None:
            raise ValueError(_("A price in utility needs numbers; put one in for each symbol."))
        return self._pricing.price()

    @cached_property
    def _side(self) -> int:
        """The sign of the net worth. If there is no price, the utility at this cost still tells."""
        try:
            return int((self._price - self._cost).signs())
        except ValueError:
            if self.utility is None:
                raise
        now = expected_utilities(self.utility, self.problem.weights, self.problem.gains())
        paid = expected_utilities(self.utility, self._joint, self._paid.gains())
        return int((paid.max(axis=1).sum() - now.max()).signs())

    @cached_property
    def efficiency(self) -> Any:
        """EVSI ÷ EVPI."""
        if (perfect := evpi(self.problem)) == 0:
            raise ValueError(
                _("Even perfect information is worth nothing here: EVSI ÷ EVPI is 0 ÷ 0.")
            )
        return evsi(self.problem, self.experiment) / perfect

    @cached_property
    def price(self) -> Any:
        """The most that is worth paying, in the table's units."""
        return self._price.item()

    @cached_property
    def net(self) -> Any:
        return (self._price - self._cost).settled().item()

    @cached_property
    def buy(self) -> bool:
        return self._side > 0

    def working(self) -> list[Line | Table]:
        try:
            side = self._side
            verdict = [_("It is a tie."), _("Buy it."), _("Do not buy it.")][side]
        except Undecided:
            side, verdict = 0, ""
        measure = _("expected loss") if self.problem.sense == "loss" else _("expected payoff")
        without, informed = self._without.item(), self._with.item()
        rows = [
            [_("act now"), Bold(without) if side < 0 else without],
            [_("pay, observe, then act"), Bold(informed) if side > 0 else informed],
        ]
        try:
            words = _("The information is worth up to {price}, and costs {cost}. {verdict}")
            line = Line(words, price=self.price, cost=self.cost, verdict=verdict)
        except ValueError as cause:  # the verdict needs the utility at one cost only
            words = _("{verdict} Its price cannot be found. {cause}")
            line = Line(words, verdict=verdict, cause=str(cause))
        return [
            Title(_("Is the information worth its cost?")),
            Table([_("plan"), measure if self.utility is None else _("expected utility")], rows),
            line,
            *self.experiment.disagreement(self.problem),
        ]


@checked
def value_of_information(
    problem: Problem, experiment: Experiment, cost: Number = 0, utility: Any = None
) -> InformationValue:
    """Is the experiment worth buying? The cost is paid before the utility is applied.

    >>> farm = Problem(payoff={"a1": [20, 60], "a2": [0, 100]}, prior=[0.6, 0.4])
    >>> deal = value_of_information(farm, Experiment([[0.8, 0.2], [0.2, 0.8]]), cost=5)
    >>> deal.price, deal.net, deal.buy
    (32/5, 7/5, True)
    """
    return InformationValue(problem, experiment, cost, utility)
