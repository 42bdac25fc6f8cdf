"""The layout of a decision tree: its lines, marks and texts, in points from the top left.

It needs no matplotlib, so a browser can draw it too. `trees.py` and `svg.py` paint it.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

import sympy as sp

from chapter4.core.language import _
from chapter4.core.numbers.scalars import show
from chapter4.plot.canvas.lettering import BLUE, GREY, INK, RED, SMALL, number, wrapped
from chapter4.results.outline import Branch

MOST_LEVELS = 8
FAN, GAP = 20, 9  # the slanted start of a branch; the space between two texts
MARK, RIM = 10, 1.4  # the size of a node, and the width of its outline
LINE = 1.2 * SMALL
CASH = "#8A4B00"


class Stroke(NamedTuple):
    points: list[tuple[float, float]]
    colour: str
    width: float


class Mark(NamedTuple):
    x: float
    y: float
    chance: bool  # a circle; a decision is a square
    colour: str


class Words(NamedTuple):
    x: float
    y: float
    text: str
    colour: str
    ha: str  # the side that is at x: "left" or "right"
    va: str  # and at y: "top", "center" or "bottom"


def figure(value: Any, digits: int = 5) -> str:
    """A number, or a formula as far as a line holds it."""
    if isinstance(value, sp.Expr) and value.free_symbols:
        return wrapped(show(value).replace("*", "·").replace("··", "^").replace("-", "−"), 28, 1)
    return number(value, digits if abs(value) >= 1 else min(digits, 4))


def cash(branch: Branch) -> str:
    words = figure(branch.cash) if branch.cash != 0 else ""
    return words if words[:1] in "−" else f"+{words}"


def _is_end(branch: Branch) -> bool:
    return branch.to is not None and branch.to.fork is None


class Drawing:
    """A row for each end, and a column for each level, counted from the ends.

    `measure` gives the width of a line of text, and `spell` the words for a label.
    """

    def __init__(
        self,
        root: Branch,
        measure: Callable[[str], float],
        solved: bool,
        chances: bool = True,
        spell: Callable[[Any], Any] = lambda label: label,
    ) -> None:
        assert root.to
        self.measure, self.spell = measure, spell
        self.root, self.solved, self.chances, branches = root, solved, chances, [*root.walk()]
        self.level: dict[int, int] = {}
        for x in reversed(branches):
            self.level[id(x)] = max((1 + self.level[id(y)] for y in x.branches), default=0)
        self.columns: dict[int, tuple[float, float, str]] = {}  # left, pruning mark, heading
        left = self.widest(self.value(root), cash(root)) + GAP
        for level in range(self.level[id(root)], 0, -1):
            nodes = [x for x in branches if self.level[id(x)] == level]
            leaving = [x for node in nodes for x in node.branches]
            names = {x.to.fork.name for x in nodes if x.to and x.to.fork}
            heading = wrapped(spell(*names), 26, 1) if len(names) == 1 and all(names) else ""
            below = [cash(x) for x in leaving if not _is_end(x)]
            cut = left + FAN + self.widest(heading, *map(self.caption, leaving), *below) + GAP
            self.columns[level] = (left, cut, heading)
            arriving = [self.value(x) for x in branches if self.level[id(x)] == level - 1]
            left = cut + GAP + 3 + self.widest(*arriving)
        self.columns[0] = (left, left, "")
        self.outcome = _("loss") if root.to.tree.sense == "loss" else _("payoff")
        if root.to.solution.utility and solved:
            self.outcome += f" ({_('utility')})"
        self.right = left + GAP + self.widest(self.outcome, *map(self.end, branches)) + 2
        self.key = self.explained(branches)
        self.width = max(self.right, self.widest(self.key) + 2)
        self.row = 6 + LINE * max(self.caption(x).count("\n") + 1 for x in branches)
        self.y: dict[int, float] = {}
        self.height = self.place(root, LINE + 5) + LINE * (2 + self.key.count("\n"))
        self.strokes: list[Stroke] = []
        self.marks: list[Mark] = []
        self.words: list[Words] = []
        for branch in branches:
            self.node(branch)
        if root.branches:
            self.write(0, self.y[id(root)] + 7, cash(root), CASH, va="top")
        for left, __, heading in self.columns.values():
            self.write(left + FAN + 2, 0, heading, GREY, va="top")
        self.write(self.columns[0][0] + GAP, 0, self.outcome, GREY, va="top")
        self.write(0, self.height, self.key, GREY)

    def widest(self, *texts: str) -> float:
        lines = {line for words in texts for line in words.split("\n") if line}
        return max(map(self.measure, lines), default=0)

    def explained(self, branches: list[Branch]) -> str:
        key = [_("□ decision    ○ chance")]
        if self.solved and self.root.to:
            above = _("// pruned    above a node: its {measure}")
            key.append(above.format(measure=self.root.to.measure))
        flows = any(cash(x) and not _is_end(x) for x in branches)
        more = [_("brown: cash flow, already counted in the totals")] * flows
        more += [_("… folded")] * any(x.folded for x in branches)
        return "\n".join("    ".join(line) for line in (key, more) if line)

    def caption(self, branch: Branch) -> str:
        shown = self.chances and branch.probability is not None
        chance = f" ({figure(branch.probability, 3)})" if shown else ""
        return wrapped(self.spell(branch.label), 26, 2) + chance

    def value(self, branch: Branch) -> str:
        """What stands before a node: its value or, at an end, the part of it that is paid there."""
        if branch.to and _is_end(branch):
            return cash(branch) if branch.to.cash != branch.cash else ""
        return figure(branch.to.value) if branch.to and self.solved else ""

    def end(self, branch: Branch) -> str:
        if not (branch.to and _is_end(branch)):
            return "…" * branch.folded
        utility = f" ({figure(branch.to.value)})" * bool(branch.to.solution.utility and self.solved)
        return figure(branch.to.cash) + utility

    def place(self, branch: Branch, top: float) -> float:
        """Give a node and all that follow it their heights; return the bottom of the last."""
        bottom = top if branch.branches else top + self.row
        for x in branch.branches:
            bottom = self.place(x, bottom)
        heights = [self.y[id(x)] for x in branch.branches] or [bottom]
        self.y[id(branch)] = y = (heights[0] + heights[-1]) / 2
        return max(bottom, y + LINE + 6) if cash(branch) and not _is_end(branch) else bottom

    def write(
        self, x: float, y: float, text: str, colour: str, ha: str = "left", va: str = "bottom"
    ) -> None:
        if text:
            self.words.append(Words(x, y, text, colour, ha, va))

    def point(self, branch: Branch) -> tuple[float, float]:
        return self.columns[self.level[id(branch)]][0], self.y[id(branch)]

    def node(self, branch: Branch) -> None:
        """Draw the node at the end of a branch, and the branches that leave it."""
        (x, y), ink = self.point(branch), INK if branch.live else GREY
        self.write(x + GAP, y, self.end(branch), ink, va="center")
        if branch.to and branch.to.fork:
            self.marks.append(Mark(x, y, bool(branch.to.fork.p), ink))
            self.write(x - 3, y - 5, self.value(branch), BLUE if branch.live else GREY, ha="right")
        else:
            shade = CASH if branch.live else GREY
            self.write(x - 3, y - 1.5, self.value(branch), shade, ha="right")
            self.strokes.append(Stroke([(x, y - 3), (x, y + 3)], ink, 1.0))
        for leaving in branch.branches:
            self.branch(leaving, (x, y), self.columns[self.level[id(branch)]][1])

    def branch(self, branch: Branch, start: tuple[float, float], cut: float) -> None:
        (x, y), bend, live = self.point(branch), start[0] + FAN, branch.live
        look = (BLUE, 2.4) if live and branch.chosen else (INK, 1.0) if live else (GREY, 0.7)
        self.strokes.append(Stroke([start, (bend, y), (x, y)], *look))
        self.write(bend + 2, y - 1.5, self.caption(branch), INK if live else GREY)
        if not _is_end(branch):
            self.write(bend + 2, y + 3, cash(branch), CASH if live else GREY, va="top")
        if branch.pruned:
            for at in (cut - 1, cut + 3):
                self.strokes.append(Stroke([(at - 2, y + 4.5), (at + 2, y - 4.5)], RED, 1.5))
