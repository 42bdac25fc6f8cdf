"""Whether an experiment is worth its cost."""

from functools import cached_property
from typing import Any

from chapter4.core.display import Bold, Line, Result, Table, Title
from chapter4.core.experiment import Experiment
from chapter4.core.inputs.entries import number
from chapter4.core.language import _
from chapter4.core.numbers.arrays import Array
from chapter4.core.numbers.scalars import Number, Undecided
from chapter4.core.problem import Problem
from chapter4.core.utility import Utility
from chapter4.solvers.equivalents import expected_utilities
from chapter4.solvers.price import Pricing
from chapter4.theory.normal_and_extensive_form import (
    _informed,
    _weighted,
    _worth,
    evpi,
    evsi,
)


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
