"""Drawing a decision tree. All lengths here are in points."""

from typing import Any

from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.font_manager import FontProperties
from matplotlib.textpath import text_to_path

from chapter4.core.experiment import Experiment
from chapter4.core.language import _
from chapter4.core.problem import Problem
from chapter4.plot.rollback import Branch, rollback, without_pruned, without_states
from chapter4.plot.style import BLUE, FONTS, GREY, INK, RED, SIZE, SMALL, figure, number, text

MOST_ROWS = 48  # branch ends in one figure
MOST_CELLS = 20_000  # states × actions × observations
FAN, GAP = 20, 9  # the slanted start of a branch; the space between two texts
DECISIONS = ("purchase", "action")


def tree(
    problem: Problem, experiment: Experiment | None = None, cost: Any = None, ax: Axes | None = None
) -> Axes:
    """The decision tree; with a prior it is rolled back and its pruned branches are marked.

    With `cost`, it opens with the decision whether to buy the experiment, and the outcomes on
    that branch include the cost. A tree too tall to read is folded, and says so.
    """
    cells = problem.table.size * (1 if experiment is None else len(experiment.observations))
    if cells > MOST_CELLS:
        raise _too_large()
    root = rollback(problem, experiment, cost)
    room = MOST_ROWS if ax is None else min(MOST_ROWS, int(_room(ax)[1] / 12) - 2)
    folded = _rows(root) > room and root.value is not None
    for fold in (without_states, without_pruned):
        if folded and _rows(root) > room:
            root = fold(root)
    if _rows(root) > room:
        raise _too_large()

    drawing = Drawing(root, problem.sense, folded)
    size = max(SIZE[0], drawing.width / 72 + 0.2), max(2.6, 1.2 * drawing.height / 72)
    with figure(ax, size) as axes:
        width, height = _room(axes) if ax else (drawing.width, drawing.height)
        drawing.draw(axes, min(1, width / drawing.width, height / drawing.height))
    return axes


def _too_large() -> ValueError:
    return ValueError(
        _(
            "This tree is too large to read: a full figure holds {most} branch ends. "
            "Read the tables of bayes or extensive_form instead."
        ).format(most=MOST_ROWS)
    )


def _room(ax: Axes) -> tuple[float, float]:
    return ax.bbox.width * 72 / ax.figure.dpi, ax.bbox.height * 72 / ax.figure.dpi


def _rows(root: Branch) -> int:
    return sum(not branch.children for branch in root.walk())


def _width(words: str) -> float:
    font = FontProperties(family=FONTS, size=SMALL)
    measure = text_to_path.get_text_width_height_descent
    return max(float(measure(line or " ", font, False)[0]) for line in words.split("\n"))


def _caption(branch: Branch) -> str:
    chance = "" if branch.probability is None else f" ({number(branch.probability, 3)})"
    return text(branch.label, 26, 2) + chance


def _value(branch: Branch) -> str:
    return "" if branch.value is None else number(branch.value)


class Drawing:
    """A column for each stage of the tree, as wide as its texts, and a row for each branch end."""

    def __init__(self, root: Branch, sense: str, folded: bool) -> None:
        self.root, branches = root, list(root.walk())
        self.outcome = _("loss") if sense == "loss" else _("payoff")
        self.key = _("□ decision    ○ chance")
        if folded:
            self.outcome = _("expected loss") if sense == "loss" else _("expected payoff")
            self.key = _(
                "□ decision    ○ chance    // pruned    states folded into expected values"
            )
        elif root.value is not None:
            self.key = _("□ decision    ○ chance    // pruned    above a node: its expected value")
        self.headings = {
            "purchase": _("experiment"),
            "observation": _("observation"),
            "action": _("action"),
            "state": _("state"),
        }
        self.start = x = _width(_value(root)) + GAP
        self.columns: dict[str, tuple[float, float, float]] = {}  # left, pruning mark, right
        for stage, heading in self.headings.items():
            if members := [branch for branch in branches if branch.stage == stage]:
                captions = max(map(_width, {heading, *map(_caption, members)}))
                values = max((_width(_value(b)) for b in members if b.children), default=0)
                cut = x + FAN + captions + GAP
                self.columns[stage] = (x, cut, x := cut + GAP + 3 + values)
        ends = {self.outcome, *(_value(branch) for branch in branches if not branch.children)}
        self.end = x
        self.right = x + GAP + max(map(_width, ends)) + 2
        self.width = max(self.right, _width(self.key) + 2)
        lines = max(_caption(branch).count("\n") + 1 for branch in branches)
        self.row = 6 + 12.5 * lines
        self.height = self.row * _rows(root) + 44

    def draw(self, ax: Axes, scale: float) -> None:
        self.ax, self.scale, self.y = ax, scale, 18.0
        self.lines: list[tuple[Any, str, float]] = []
        self.marks: dict[tuple[str, str], list[tuple[float, float]]] = {}
        self.node(self.root, self.start, live=True)
        paths, colours, widths = zip(*self.lines, strict=True)
        ax.add_collection(LineCollection(paths, colors=colours, linewidths=widths))
        for (marker, shade), places in self.marks.items():
            style: dict[str, Any] = {"ms": 10 * scale, "mfc": "white", "mew": 1.4, "color": shade}
            ax.plot(*zip(*places, strict=True), marker=marker, ls="", clip_on=False, **style)
        for stage, (left, *__) in self.columns.items():
            self.write(left + FAN + 2, 0, self.headings[stage], GREY, va="top")
        self.write(self.end + GAP, 0, self.outcome, GREY, va="top")
        self.write(0, self.height, self.key, GREY)
        ax.set(xlim=(0, self.right), ylim=(self.height, 0), xticks=[], yticks=[])
        ax.set_axis_off()

    def write(self, x: float, y: float, words: str, shade: str, **style: Any) -> None:
        style = {"va": "bottom", "fontsize": SMALL * self.scale, "linespacing": 1.1, **style}
        self.ax.text(x, y, words, color=shade, **style).set_in_layout(False)

    def node(self, branch: Branch, x: float, live: bool) -> float:
        """Draw the node at the end of a branch and all that follows it; return its height."""
        if not branch.children:
            self.y += self.row
            self.write(x + GAP, self.y, _value(branch), INK if live else GREY, va="center")
            return self.y
        heights = [
            self.node(child, self.columns[child.stage][2], live and not child.pruned)
            for child in branch.children
        ]
        y = (heights[0] + heights[-1]) / 2
        for child, height in zip(branch.children, heights, strict=True):
            self.branch(child, (x, y), height, live and not child.pruned)
        marker = "s" if branch.children[0].stage in DECISIONS else "o"
        self.marks.setdefault((marker, INK if live else GREY), []).append((x, y))
        self.write(x - 3, y - 5, _value(branch), BLUE if live else GREY, ha="right")
        return y

    def branch(self, branch: Branch, start: tuple[float, float], y: float, live: bool) -> None:
        left, cut, right = self.columns[branch.stage]
        bend = start[0] + FAN
        chosen = live and branch.stage in DECISIONS and self.root.value is not None
        look = (BLUE, 2.4) if chosen else (INK, 1.0) if live else (GREY, 0.7)
        self.lines.append(([start, (bend, y), (right, y)], *look))
        self.write(left + FAN + 2, y - 1.5, _caption(branch), INK if live else GREY)
        if branch.pruned:
            for x in (cut - 1, cut + 3):
                self.lines.append(([(x - 2, y + 4.5), (x + 2, y - 4.5)], RED, 1.5))
