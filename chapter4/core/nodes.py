"""The nodes from which a decision tree is built. `Tree` checks them, as it knows their paths."""

from collections.abc import Mapping
from copy import copy
from typing import Any, NamedTuple, NoReturn, Self

from chapter4.core.labels import Labels
from chapter4.core.language import _


class Node:
    """Branches by label. `node + c` is the same node, with a cash flow on the way to it."""

    __array_ufunc__ = None  # so that a NumPy number can stand first in c + node

    def __init__(self, branches: Mapping[Any, Any], name: str | None = None) -> None:
        if not hasattr(branches, "items"):
            message = _("Give the branches as a dict: {example}.")
            raise ValueError(message.format(example=example(isinstance(self, Chance))))
        self.branches, self.name = dict(branches.items()), name
        self.flows: tuple[tuple[int, Any], ...] = ()  # each with its sign

    def _after(self, sign: int, cash: Any) -> Self:
        node = copy(self)  # it shares the branches, and so is solved only once
        node.flows = (*self.flows, (sign, cash))
        return node

    def __add__(self, cash: Any) -> Self:
        return self._after(1, cash)

    def __sub__(self, cash: Any) -> Self:
        return self._after(-1, cash)

    def _refuse(self, *other: Any) -> NoReturn:
        raise ValueError(
            _(
                "A node takes only cash flows: node + 100 or node - 100. To discount it, or to "
                "turn its sign, change each amount in it."
            )
        )

    __radd__ = __add__
    __mul__ = __rmul__ = __truediv__ = __rsub__ = __neg__ = _refuse

    def __repr__(self) -> str:
        flows = "".join(f" {'+' if sign > 0 else '-'} {cash}" for sign, cash in self.flows)
        return f"{type(self).__name__}({', '.join(map(str, self.branches))}){flows}"


class Decision(Node):
    """A choice among `{label: outcome}`. An outcome is a number or another node."""


class Chance(Node):
    """A draw from `{label: (probability, outcome)}`. Nodes of one name are one event."""


def example(chance: bool) -> str:
    if chance:
        return 'c4.Chance({"a": (0.7, 100), "b": (0.3, -20)})'
    return 'c4.Decision({"a": 100, "b": 0})'


END = -1  # what follows a branch that ends in a number


class Fork(NamedTuple):
    """A node once it has been checked. Its tuples have an entry for each branch."""

    labels: Labels
    p: tuple[Any, ...] | None  # None at a decision
    cash: tuple[Any, ...]
    following: tuple[int, ...]  # places in the tree's list of forks
    name: str | None
