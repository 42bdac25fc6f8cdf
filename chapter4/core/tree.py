"""A decision tree: decisions and chance events in any order, with cash flows on the branches."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

import sympy as sp

from chapter4.core.display import Line, Result, Title, immutable
from chapter4.core.experiment import Experiment
from chapter4.core.inputs.trees import MAX_BRANCHES, read_tree, substituted, too_large
from chapter4.core.language import _
from chapter4.core.nodes import Chance, Decision, Fork, Node
from chapter4.core.numbers.scalars import Undecided, exact
from chapter4.core.problem import Problem
from chapter4.core.sense import Sensed
from chapter4.core.stages import Stage, staged

MAX_SYMBOLIC_PATHS, MAX_SYMBOLIC_LEVELS = 1000, 30


@immutable
class Tree(Result, Sensed):
    """A tree of payoffs or of losses.

    >>> market = Chance({"good": (0.7, 1000), "poor": (0.3, -200)}, name="market")
    >>> Tree(payoff=Decision({"build": market - 300, "wait": 0}))
    A tree of payoffs
    Decisions: 1. Chance nodes: 1. First branches: build, wait.
    """

    sense: str  # "loss" or "payoff"
    forks: tuple[Fork, ...]  # the nodes, each after all that follow it
    start: Any  # the cash flow before the root
    floats: bool
    symbols: frozenset[sp.Symbol]
    stages: tuple[Stage, ...]  # the same numbers as arrays, for formulas
    source: Problem | None = None  # the table that it was made from

    def __init__(self, *, loss: Node | None = None, payoff: Node | None = None) -> None:
        if (loss is None) == (payoff is None):
            raise ValueError(_("Give the tree as loss= or as payoff=, one of the two."))
        forks, start = read_tree(payoff if loss is None else loss)
        sense = "payoff" if loss is None else "loss"
        self._build(sense=sense, forks=forks, start=start, floats=False)

    def _build(self, **parts: Any) -> Tree:
        vars(self).update(parts)
        numbers = (x for fork in self.forks for row in (fork.cash, fork.p or ()) for x in row)
        formulas = [x for x in (self.start, *numbers) if isinstance(x, sp.Expr)]
        if symbols := frozenset(sp.Tuple(*formulas).free_symbols):
            _check_small(self.forks)
        floats = self.floats and not symbols
        vars(self).update(symbols=symbols, floats=floats, stages=staged(self.forks, floats))
        return self

    def changed(self, **changes: Any) -> Tree:
        """A copy with some checked attributes replaced."""
        copy = super().changed(**changes)
        return copy if copy.forks is self.forks and copy.floats == self.floats else copy._build()

    def exact(self) -> Tree:
        """The same tree in exact arithmetic."""
        return self.changed(floats=False)

    def numeric(self) -> Tree:
        """The same tree in float64."""
        if self.symbols:
            raise Undecided(", ".join(sorted(map(str, self.symbols))))
        return self.changed(floats=True)

    def subs(self, values: Any, value: Any = None) -> Tree:
        """The tree with numbers, or other formulas, put in for some of its symbols."""
        values = dict(values) if isinstance(values, Mapping | list) else {values: value}
        if unknown := [str(symbol) for symbol in values if symbol not in self.symbols]:
            raise ValueError(_("The tree has no symbol {name}.").format(name=unknown[0]))
        numbers = {symbol: exact(x, str(symbol)) for symbol, x in values.items()}
        root = substituted(self.forks, numbers) + sp.S(self.start).subs(numbers)
        forks, start = read_tree(root)
        return self.changed(forks=forks, start=start)

    @staticmethod
    def from_problem(problem: Problem, experiments: Mapping[Any, Any] | None = None) -> Tree:
        """The tree of a table. It opens with a choice of `{label: (experiment, cost)}`, or none."""
        offers = _offers(problem, {} if experiments is None else experiments)
        reports = sum(len(experiment.observations) for experiment, __ in offers.values())
        if problem.table.size * (1 + reports) > MAX_BRANCHES:
            raise too_large()
        table = problem.exact()
        root: Node = _act(table)
        if offers:
            plans = {
                name: _observe(table, x) + problem.as_losses(c) for name, (x, c) in offers.items()
            }
            root = Decision(plans | {_("no experiment"): root}, name=_("experiment"))
        tree = Tree(**{problem.sense: root})
        return tree.changed(floats=problem.table.dtype == float, source=problem)

    def working(self) -> list[Line]:
        decisions = sum(fork.p is None for fork in self.forks)
        return [
            Title(_("A tree of losses") if self.sense == "loss" else _("A tree of payoffs")),
            Line(
                _("Decisions: {decisions}. Chance nodes: {chances}. First branches: {first}."),
                decisions=decisions,
                chances=len(self.forks) - decisions,
                first=list(self.forks[-1].labels),
            ),
        ]


def _check_small(forks: Sequence[Fork]) -> None:
    """A formula grows with every path through the tree, and nests at every level."""
    paths, levels = [1] * (len(forks) + 1), [0] * (len(forks) + 1)
    for k, fork in enumerate(forks):
        paths[k] = sum(paths[j] for j in fork.following)
        levels[k] = 1 + max(levels[j] for j in fork.following)
        if paths[k] > MAX_SYMBOLIC_PATHS or levels[k] > MAX_SYMBOLIC_LEVELS:
            message = _("A tree with symbols may have at most {paths} paths and {levels} levels.")
            raise ValueError(message.format(paths=MAX_SYMBOLIC_PATHS, levels=MAX_SYMBOLIC_LEVELS))


def _offers(problem: Any, given: Any) -> dict[Any, tuple[Experiment, sp.Expr]]:
    pairs = list(given.values()) if isinstance(given, Mapping) else [None]
    fine = (isinstance(x, tuple | list) and len(x) == 2 and type(x[0]) is Experiment for x in pairs)
    if not isinstance(problem, Problem) or not all(fine):
        raise ValueError(_('Give a c4.Problem, and experiments as {"survey": (experiment, cost)}.'))
    if (none := _("no experiment")) in given:
        raise ValueError(_("The branch {label} is added for you; leave it out.").format(label=none))
    return {label: (experiment, exact(cost, "cost")) for label, (experiment, cost) in given.items()}


def _act(problem: Problem) -> Decision:
    def states(column: Any) -> Chance:
        branches = zip(problem.states, zip(problem.pi.values, column, strict=True), strict=True)
        return Chance(dict(branches), name=_("state"))

    actions = zip(problem.actions, map(states, problem.table.T), strict=True)
    return Decision(dict(actions), name=_("action"))


def _observe(problem: Problem, experiment: Experiment) -> Chance:
    """An impossible observation gets no branch."""
    table, p = experiment.backed(problem), experiment.matched(problem).exact()
    marginal = zip(experiment.observations, (table.pi @ p).values, strict=True)
    seen = {x: (m, _act(table.given(p[:, k]))) for k, (x, m) in enumerate(marginal) if m != 0}
    return Chance(seen, name=_("observation"))
