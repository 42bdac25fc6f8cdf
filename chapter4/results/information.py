"""Whether an experiment is worth its cost."""

from collections.abc import Callable
from functools import cached_property
from typing import Any

from chapter4.core.display import Bold, Line, Result, Table, Title, immutable
from chapter4.core.experiment import Experiment
from chapter4.core.language import _
from chapter4.core.numbers.arrays import Array
from chapter4.core.numbers.scalars import Undecided
from chapter4.core.problem import Problem
from chapter4.solvers.price import Pricing


@immutable
class InformationValue(Result):
    """Whether an experiment is worth its cost. At exactly its price, it is not bought."""

    problem: Problem
    experiment: Experiment
    _cost: Array
    _now: Array  # the value of acting at once …
    _later: Array  # … and of paying, observing and then acting
    _worth: Array | Pricing  # the price, or what finds it under a utility
    _efficiency: Callable[[], Any]

    @property
    def cost(self) -> Any:
        return self._cost.item()

    @cached_property
    def _price(self) -> Array:
        return self._worth.price() if isinstance(self._worth, Pricing) else self._worth

    @cached_property
    def _side(self) -> int:
        """The sign of the net worth. If there is no price, the utility at this cost still tells."""
        try:
            return int((self._price - self._cost).signs())
        except ValueError:
            if isinstance(self._worth, Pricing):
                return int(self._worth.advantage().signs())
            raise

    @cached_property
    def efficiency(self) -> Any:
        """EVSI ÷ EVPI."""
        return self._efficiency()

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
        utility = isinstance(self._worth, Pricing)
        without, informed = self._now.item(), self._later.item()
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
            Table([_("plan"), _("expected utility") if utility else _(self.problem.measure)], rows),
            line,
            *self.experiment.disagreement(self.problem),
        ]
