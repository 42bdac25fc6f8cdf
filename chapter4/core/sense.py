"""Losses and payoffs. The chapter minimises losses, and a payoff is a loss with its sign turned."""

from typing import TypeVar

from chapter4.core.language import N_
from chapter4.core.numbers.arrays import Array

Amount = TypeVar("Amount")


class Sensed:
    """Whatever holds outcomes whose `sense` is "loss" or "payoff"."""

    sense: str

    def as_losses(self, outcomes: Amount) -> Amount:
        """The outcomes, turned so that less is better. It also turns losses back."""
        return outcomes if self.sense == "loss" else -outcomes  # type: ignore[operator]

    def best_of(self, outcomes: Array, axis: int = 0) -> Array:
        """The least of some losses, or the greatest of some payoffs."""
        return outcomes.min(axis) if self.sense == "loss" else outcomes.max(axis)

    def worst_of(self, outcomes: Array, axis: int = 0) -> Array:
        return outcomes.max(axis) if self.sense == "loss" else outcomes.min(axis)

    @property
    def measure(self) -> str:
        """What the mean of such outcomes is called."""
        return N_("expected loss") if self.sense == "loss" else N_("expected payoff")
