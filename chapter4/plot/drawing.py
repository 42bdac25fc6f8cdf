"""Drawing a decision tree. All lengths here are in points."""

from collections import defaultdict
from typing import Any

import sympy as sp
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.font_manager import FontProperties
from matplotlib.textpath import text_to_path

from chapter4.core.language import _
from chapter4.core.numbers.scalars import show
from chapter4.plot.style import BLUE, FONTS, GREY, INK, RED, SMALL, number, text
from chapter4.results.outline import Branch

FAN, GAP = 20, 9  # the slanted start of a branch; the space between two texts
LINE = 1.2 * SMALL
CASH = "#8A4B00"


def room(ax: Axes) -> tuple[float, float]:
    return ax.bbox.width * 72 / ax.figure.dpi, ax.bbox.height * 72 / ax.figure.dpi


def _width(*texts: str) -> float:
    font = FontProperties(family=FONTS, size=SMALL)
    measure = text_to_path.get_text_width_height_descent
    lines = {line for words in texts for line in words.split("\n") if line}
    return max((float(measure(line, font, False)[0]) for line in lines), default=0)


def _figure(value: Any, digits: int = 5) -> str:
    """A number, or a formula as far as a line holds it."""
    if isinstance(value, sp.Expr) and value.free_symbols:
        return text(show(value).replace("*", "·").replace("··", "^").replace("-", "−"), 28, 1)
    return number(value, digits if abs(value) >= 1 else min(digits, 4))


def _cash(branch: Branch) -> str:
    words = _figure(branch.cash) if branch.cash != 0 else ""
    return words if words[:1] in "−" else f"+{words}"


def _is_end(branch: Branch) -> bool:
    return branch.to is not None and branch.to.fork is None


class Drawing:
    """A row for each end, and a column for each level, counted from the ends."""

    def __init__(self, root: Branch, solved: bool, chances: bool) -> None:
        assert root.to
        self.root, self.solved, self.chances, branches = root, solved, chances, [*root.walk()]
        self.level: dict[int, int] = {}
        for x in reversed(branches):
            self.level[id(x)] = max((1 + self.level[id(y)] for y in x.branches), default=0)
        self.columns: dict[int, tuple[float, float, str]] = {}  # left, pruning mark, heading
        left = _width(self.value(root), _cash(root)) + GAP
        for level in range(self.level[id(root)], 0, -1):
            nodes = [x for x in branches if self.level[id(x)] == level]
            leaving = [x for node in nodes for x in node.branches]
            names = {x.to.fork.name for x in nodes if x.to and x.to.fork}
            heading = text(names.pop() or "", 26, 1) if len(names) == 1 else ""
            below = [_cash(x) for x in leaving if not _is_end(x)]
            cut = left + FAN + _width(heading, *map(self.caption, leaving), *below) + GAP
            self.columns[level] = (left, cut, heading)
            arriving = [self.value(x) for x in branches if self.level[id(x)] == level - 1]
            left = cut + GAP + 3 + _width(*arriving)
        self.columns[0] = (left, left, "")
        self.outcome = _("loss") if root.to.tree.sense == "loss" else _("payoff")
        if root.to.solution.utility and solved:
            self.outcome += f" ({_('utility')})"
        self.right = left + GAP + _width(self.outcome, *map(self.end, branches)) + 2
        self.key = self.explained(branches)
        self.width = max(self.right, _width(self.key) + 2)
        self.row = 6 + LINE * max(self.caption(x).count("\n") + 1 for x in branches)
        self.y: dict[int, float] = {}
        self.height = self.place(root, LINE + 5) + LINE * (2 + self.key.count("\n"))

    def explained(self, branches: list[Branch]) -> str:
        key = [_("□ decision    ○ chance")]
        if self.solved and self.root.to:
            above = _("// pruned    above a node: its {measure}")
            key.append(above.format(measure=self.root.to.measure))
        more = [_("brown: cash flow")] * any(_cash(x) and not _is_end(x) for x in branches)
        more += [_("… folded")] * any(x.folded for x in branches)
        return "\n".join("    ".join(line) for line in (key, more) if line)

    def caption(self, branch: Branch) -> str:
        shown = self.chances and branch.probability is not None
        return text(branch.label, 26, 2) + (f" ({_figure(branch.probability, 3)})" if shown else "")

    def value(self, branch: Branch) -> str:
        """What stands before a node: its value or, at an end, the part of it that is paid there."""
        if branch.to and _is_end(branch):
            return _cash(branch) if branch.to.cash != branch.cash else ""
        return _figure(branch.to.value) if branch.to and self.solved else ""

    def end(self, branch: Branch) -> str:
        if not (branch.to and _is_end(branch)):
            return "…" * branch.folded
        utility = f" ({_figure(branch.to.value)})" * bool(
            branch.to.solution.utility and self.solved
        )
        return _figure(branch.to.cash) + utility

    def place(self, branch: Branch, top: float) -> float:
        """Give a node and all that follow it their heights; return the bottom of the last."""
        bottom = top if branch.branches else top + self.row
        for x in branch.branches:
            bottom = self.place(x, bottom)
        heights = [self.y[id(x)] for x in branch.branches] or [bottom]
        self.y[id(branch)] = y = (heights[0] + heights[-1]) / 2
        return max(bottom, y + LINE) if _cash(branch) and not _is_end(branch) else bottom

    def draw(self, ax: Axes, scale: float) -> None:
        self.ax, self.scale = ax, scale
        self.lines: list[tuple[Any, str, float]] = []
        self.marks: dict[tuple[str, str], list[tuple[float, float]]] = defaultdict(list)
        for branch in self.root.walk():
            self.node(branch)
        if self.root.branches:
            self.write(0, self.y[id(self.root)] + 7, _cash(self.root), CASH, va="top")
            paths, colours, widths = zip(*self.lines, strict=True)
            ax.add_collection(LineCollection(paths, colors=colours, linewidths=widths))
        for (marker, shade), places in self.marks.items():
            style: dict[str, Any] = {"ms": 10 * scale, "mfc": "white", "mew": 1.4, "color": shade}
            ax.plot(*zip(*places, strict=True), marker=marker, ls="", clip_on=False, **style)
        for left, __, heading in self.columns.values():
            self.write(left + FAN + 2, 0, heading, GREY, va="top")
        self.write(self.columns[0][0] + GAP, 0, self.outcome, GREY, va="top")
        self.write(0, self.height, self.key, GREY)
        ax.set(xlim=(0, self.right), ylim=(self.height, 0), xticks=[], yticks=[])
        ax.set_axis_off()

    def write(self, x: float, y: float, words: str, shade: str, **style: Any) -> None:
        style = {"va": "bottom", "fontsize": SMALL * self.scale, "linespacing": 1.1, **style}
        if words:
            self.ax.text(x, y, words, color=shade, **style).set_in_layout(False)

    def point(self, branch: Branch) -> tuple[float, float]:
        return self.columns[self.level[id(branch)]][0], self.y[id(branch)]

    def node(self, branch: Branch) -> None:
        """Draw the node at the end of a branch, and the branches that leave it."""
        (x, y), ink = self.point(branch), INK if branch.live else GREY
        self.write(x + GAP, y, self.end(branch), ink, va="center")
        if branch.to and branch.to.fork:
            self.marks["o" if branch.to.fork.p else "s", ink].append((x, y))
            self.write(x - 3, y - 5, self.value(branch), BLUE if branch.live else GREY, ha="right")
        else:
            self.write(x, y - 1.5, self.value(branch), CASH if branch.live else GREY, ha="right")
        for leaving in branch.branches:
            self.branch(leaving, (x, y), self.columns[self.level[id(branch)]][1])

    def branch(self, branch: Branch, start: tuple[float, float], cut: float) -> None:
        (x, y), bend, live = self.point(branch), start[0] + FAN, branch.live
        look = (BLUE, 2.4) if live and branch.chosen else (INK, 1.0) if live else (GREY, 0.7)
        self.lines.append(([start, (bend, y), (x, y)], *look))
        self.write(bend + 2, y - 1.5, self.caption(branch), INK if live else GREY)
        if not _is_end(branch):
            self.write(bend + 2, y + 3, _cash(branch), CASH if live else GREY, va="top")
        if branch.pruned:
            for at in (cut - 1, cut + 3):
                self.lines.append(([(at - 2, y + 4.5), (at + 2, y - 4.5)], RED, 1.5))
