"""Walks down a tree from a node: the outcomes on its paths, and the decisions that a plan meets."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from typing import Any

from chapter4.core.labels import Labels
from chapter4.core.language import _
from chapter4.core.nodes import END, Fork
from chapter4.core.numbers.arrays import Exact, Floats
from chapter4.core.stages import Stage, as_array, joined, staged
from chapter4.core.tree import Tree
from chapter4.core.utility import Utility
from chapter4.solvers.equivalents import varying_utilities

MAX_TOTALS = 500_000  # branches, each counted once for every total with which it can be reached
MAX_FORMULAS = 500  # nodes, where the utilities are exact and not rational
MAX_POLICY = 5_000_000  # labels in all the paths of a policy
Best = Callable[[int], Sequence[int]]  # from a decision to the numbers of its best branches


def _check_totals(count: int) -> None:
    if count > MAX_TOTALS:
        message = _(
            "The cash flows add up in too many ways (the limit is {limit}) to list whole "
            "outcomes, as a utility and a risk profile must."
        )
        raise ValueError(message.format(limit=f"{MAX_TOTALS:,}"))


def unshared(forks: Sequence[Fork], start: Any) -> tuple[list[Fork], list[Any]]:
    """A copy of each fork for each total that can have come before it, and those totals."""
    before: list[dict[Any, int]] = [{} for __ in forks]
    before[-1][start], count = 0, 0
    for fork, totals in zip(reversed(forks), reversed(before), strict=True):
        _check_totals(count := count + len(totals) * len(fork.labels))
        for cash, k in zip(fork.cash, fork.following, strict=True):
            if k != END:
                before[k].update(dict.fromkeys([total + cash for total in totals], 0))
    copies: list[Fork] = []
    for fork, totals in zip(forks, before, strict=True):
        for total in totals:
            totals[total] = len(copies)
            steps = zip(fork.cash, fork.following, strict=True)
            following = tuple([k if k == END else before[k][total + c] for c, k in steps])
            copies.append(fork._replace(following=following))
    return copies, [total for totals in before for total in totals]


def in_utility(tree: Tree, given: Any) -> tuple[Sequence[Fork], Sequence[Stage], Utility | None]:
    """The tree with the utility of the whole outcome at each end, less the utility's constant."""
    if given is None:
        return tree.forks, tree.stages, None
    if tree.source:
        tree.source.gains()  # refuses a table of averages
    forks, before = unshared(tree.forks, tree.start)
    outcomes: dict[Any, int] = {}  # each with its number, from 1

    def numbered(fork: Fork, total: Any) -> Fork:
        ends = [
            outcomes.setdefault(total + c, len(outcomes) + 1) if k == END else 0
            for c, k in zip(fork.cash, fork.following, strict=True)
        ]
        return fork._replace(cash=tuple(ends))

    ends = [*map(numbered, forks, before)]
    gains = -tree.as_losses(as_array([*outcomes], tree.floats))
    u = Utility(given, gains)
    u(gains)  # refuses a utility that falls, or is not defined
    worth = varying_utilities(u, gains)
    if isinstance(worth, Exact) and not worth.rational and len(forks) > MAX_FORMULAS:
        message = _(
            "Exact utilities make long formulas, so the limit is {limit} nodes. Use "
            "tree.numeric(), with a utility whose values float64 can tell apart."
        )
        raise ValueError(message.format(limit=MAX_FORMULAS))
    worth = joined([Exact([0]).like(worth), worth])
    stages = staged(ends, isinstance(worth, Floats))
    return forks, [s._replace(cash=worth[s.cash.numeric().values.astype(int)]) for s in stages], u


def profile(forks: Sequence[Fork], node: int, start: Any, best: Best) -> Counter[Any]:
    """The probability of each whole outcome, if each decision takes its first best branch."""
    reached: dict[int, Counter[Any]] = defaultdict(Counter, {node: Counter({start: 1})})
    count = 0
    for k in range(node, END, -1):
        if totals := reached.pop(k, None):
            fork = forks[k]
            _check_totals(count := count + len(totals) * len(fork.labels))
            for j, p in enumerate(fork.p) if fork.p else [(best(k)[0], 1)]:
                for total, chance in totals.items() if p != 0 else ():
                    reached[fork.following[j]][total + fork.cash[j]] += chance * p
    return reached[END]


def plan(forks: Sequence[Fork], node: int, best: Best) -> dict[int, Sequence[int]]:
    """The branches that a best plan can take, at each fork that it can reach."""
    taken: dict[int, Sequence[int]] = {}
    reached = {node}
    for k in range(node, END, -1):
        if k in reached:
            p = forks[k].p
            taken[k] = [j for j, x in enumerate(p) if x != 0] if p else best(k)
            reached.update(forks[k].following[j] for j in taken[k])
    return taken


def policy(forks: Sequence[Fork], taken: dict[int, Sequence[int]]) -> dict[Labels, Labels]:
    """A plan's decisions by their paths, in the order in which the tree is read."""
    count: Counter[int] = Counter()  # the decisions from each fork on …
    length: Counter[int] = Counter()  # … and the labels in their paths
    for k in reversed(taken):
        after = [forks[k].following[j] for j in taken[k]]
        count[k] = (forks[k].p is None) + sum(count[j] for j in after)
        length[k] = sum(length[j] + count[j] for j in after)
        if length[k] > MAX_POLICY:
            raise ValueError(_("This policy is too long to list. Ask for .at(…).best instead."))
    found: dict[Labels, Labels] = {}
    stack: list[tuple[int, Labels]] = [(max(taken, default=END), ())]
    while stack:
        k, path = stack.pop()
        if count[k]:
            labels, p, __, following = forks[k][:4]
            if p is None:
                found[path] = tuple([labels[j] for j in taken[k]])
            stack += [(following[j], (*path, labels[j])) for j in reversed(taken[k])]
    return found
