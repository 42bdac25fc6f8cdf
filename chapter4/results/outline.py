"""As much of a rolled-back tree as a page can hold, and its working as an outline."""

from __future__ import annotations

import heapq
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import count
from typing import TYPE_CHECKING, Any

import sympy as sp

from chapter4.core.display import GAP, Bold, Line, abridged, short, text
from chapter4.core.language import _
from chapter4.core.numbers.scalars import Undecided

if TYPE_CHECKING:
    from chapter4.results.rollback import Rollback

WIDEST = 7  # branches of one node, in a tree that does not fit whole


@dataclass
class Branch:
    """A branch, the node that it leads to, and those of the node's branches that are shown."""

    to: Rollback | None  # None stands for several branches that are left out
    label: Any = ""
    probability: Any = None
    cash: Any = 0
    chosen: bool = False
    pruned: bool = False
    live: bool = True  # whether a best plan can come this way
    branches: list[Branch] = field(default_factory=list)

    @property
    def folded(self) -> bool:
        return self.to is None or (self.to.fork is not None and not self.branches)

    def walk(self) -> Iterator[Branch]:
        yield self
        for branch in self.branches:
            yield from branch.walk()


def opened(result: Rollback, ends: int, levels: int, solved: bool = True) -> Branch:
    """The tree with at most so many ends and levels. Far and pruned branches fold first."""
    for widest in (ends, min(ends, WIDEST)):
        root, room, order = Branch(result, cash=result.cash), ends - 1, count(1)
        waiting = [(False, 0, 0, root)]
        while waiting:
            level, branch = heapq.heappop(waiting)[1::2]
            fork = branch.to and branch.to.fork
            if fork and level < levels and min(len(fork.labels), widest) - 1 <= room:
                branch.branches = _branches(branch, widest, solved)
                room -= len(branch.branches) - 1
                for x in branch.branches:
                    heapq.heappush(waiting, (not x.live, level + 1, next(order), x))
        if not any(branch.folded for branch in root.walk()):
            break
    return root


def _branches(parent: Branch, widest: int, solved: bool) -> list[Branch]:
    node = parent.to
    assert node and node.fork
    labels, p, cash = node.fork[:3]
    try:
        best = node.solution.leaders(node.node) if solved and not p else []
    except Undecided:
        best = []
    shown = list(range(len(labels)))
    if len(shown) > widest:
        shown = sorted([*dict.fromkeys([*best, *shown])][: widest - 1])
    found = []
    for j in shown:
        pruned = bool(best) and j not in best
        live = parent.live and not pruned
        found.append(Branch(node.after(j), labels[j], p and p[j], cash[j], j in best, pruned, live))
    if others := len(labels) - len(shown):
        pruned, name = bool(best) and {*best} <= {*shown}, _("{count} others").format(count=others)
        found.append(Branch(None, name, pruned=pruned, live=parent.live and not pruned))
    return found


class Outline(Line):
    """A line for each node, with its sum or its choice, indented under the node before."""

    def __init__(self, result: Rollback) -> None:
        self.root = opened(result, ends=40, levels=10)

    def render(self, markdown: bool) -> str:
        def lines(branch: Branch, level: int) -> Iterator[str]:
            label = text(Bold(branch.label) if branch.chosen else branch.label, markdown)
            if branch.cash != 0 and branch.to and branch.to.fork:
                label += f" [{_signed(branch.cash, markdown)}]"
            parts = filter(None, [label.strip(), _sum(branch, markdown)])
            yield "  " * level + "- " * markdown + ": ".join(parts)
            for x in branch.branches:  # the ends of a chance node are in its sum
                if x.probability is None or (x.to and x.to.fork):
                    yield from lines(x, level + 1)

        return "\n".join(lines(self.root, 0))


def _signed(cash: Any, markdown: bool) -> str:
    words = short(cash, markdown)
    return words if words[0] in "-−$" else f"+{words}"


def _factor(number: Any, markdown: bool) -> str:
    words = short(number, markdown)
    bare = words[0] not in "-−" and not (isinstance(number, sp.Expr) and number.free_symbols)
    return words if bare or isinstance(number, sp.Symbol) else f"({words})"


def _sum(branch: Branch, markdown: bool) -> str:
    if (node := branch.to) is None:
        return ""
    value = text(node.value, markdown)
    if not node.fork:
        return value
    sign = "○" if node.fork.p else "□"
    terms = abridged(len(branch.branches), lambda j: _term(branch.branches[j], markdown), 8)
    if not terms:
        return f"{sign} {GAP} = {value}"
    if node.fork.p:
        return f"{sign} {' + '.join(terms)} = {value}"
    if isinstance(node.value, sp.Min | sp.Max):
        return f"{sign} {value}"
    return (
        f"{sign} {'min' if node.solution.sense == 'loss' else 'max'}({', '.join(terms)}) = {value}"
    )


def _term(branch: Any, markdown: bool) -> str:
    if branch.to is None:
        return GAP
    if branch.probability is None:
        return short(branch.to.value, markdown)
    p = float(branch.probability) if branch.to.tree.floats else branch.probability
    return f"{_factor(p, markdown)} × {_factor(branch.to.value, markdown)}"
