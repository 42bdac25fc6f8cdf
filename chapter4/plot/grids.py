"""Tables as pictures: a problem's own, its regrets, the criteria's scores and Milnor's verdicts."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba
from matplotlib.patches import Rectangle

from chapter4.core.choice import Choice
from chapter4.core.language import _
from chapter4.core.numbers.scalars import Number
from chapter4.core.problem import Problem
from chapter4.plot.labels import Floats
from chapter4.plot.lettering import BLUE, GREY, ORANGE, SMALL, TYPE, columns_of, number
from chapter4.plot.style import SIZE, figure, panels, text
from chapter4.plot.trees import tree
from chapter4.theory.comparison import compare
from chapter4.theory.milnor import REQUIREMENTS, MilnorReport
from chapter4.theory.uncertainty import savage

MOST_ROWS, MOST_COLUMNS = 12, 8
LARGE = 16  # points, for numbers with room to spare


def table(problem: Problem, ax: Axes | None = None) -> Axes:
    """The table with a row for each state. The worse an outcome, the darker its cell."""
    _check_size(problem)
    with figure(ax, _size(problem, tables=1)) as ax:
        _outcomes(ax, problem)
    return ax


def table_and_tree(problem: Problem, ax: Axes | None = None) -> Axes:
    """The table beside its tree: a column is a branch, and a cell is a leaf."""
    _check_size(problem)
    plain, (width, height) = problem.with_prior(None), _size(problem, tables=2)
    names = max(len(text(label, 36, 1)) for label in (*problem.states, *problem.actions))
    size = width + names / 12, max(height, 0.9 + 0.3 * problem.table.size)
    with figure(ax, size) as ax:
        left, right = panels(ax, 2, width_ratios=[1, 1.3])
        tree(plain, ax=right)
        _outcomes(left, plain)
        leaves = [words for words in right.texts if words.get_verticalalignment() == "center"]
        for leaf, shade in zip(leaves, _spread(plain.numeric().losses.values).T.flat, strict=True):
            leaf.set_bbox({"facecolor": _fill(shade), "linewidth": 0, "pad": 2.5})
        left.set_box_aspect(min(1, len(problem.states) / len(problem.actions)))
    return ax


def scores(choice: Choice, ax: Axes | None = None) -> Axes:
    """The table that a criterion works on, with its scores below and the best of them boxed."""
    if not isinstance(choice, Choice):
        raise ValueError(_("Pass a criterion's result, such as c4.wald(problem)."))
    _check_size(choice.problem)
    problem = choice.problem.numeric()
    cells = _numbers(np.vstack([problem.table, choice.entries.numeric().values]))
    shades = np.vstack([_spread(problem.losses.values), np.full(len(problem.actions), np.nan)])
    boxed = np.isnan(shades) & choice.losses.is_least()
    rows = [text(label, 16, 2) for label in (*problem.states, _(choice.name))]
    with figure(ax, _size(problem, tables=1)) as ax:
        _grid(ax, cells, shades, rows, problem.actions, boxed)
        ax.set_title(choice.heading().render(False))
    return ax


def regret(problem: Problem, ax: Axes | None = None) -> Axes:
    """The table with each state's best outcome boxed, and the regrets with each action's worst."""
    _check_size(problem)
    regrets, choice = problem.regret(), savage(problem)
    with figure(ax, _size(problem, tables=2)) as ax:
        left, right = panels(ax, 2, wspace=0.1)
        _outcomes(left, problem, boxed=regrets.entries.signs() == 0)
        _outcomes(right, regrets, boxed=(regrets.entries - choice.entries).signs() == 0)
        left.set_xlabel(_("boxed: the best in each row"), color=GREY)
        right.set_xlabel(_("boxed: the largest in each column"), color=GREY)
        right.set(title=_("Regrets"), yticks=[])
    return ax


def criteria(problem: Problem, optimism: Number = 0.5, ax: Axes | None = None) -> Axes:
    """The scores of `c4.compare`, with each criterion's best actions boxed."""
    _check_size(problem, rows=False)
    choices = list(compare(problem, optimism).values())
    values = np.array([choice.entries.numeric().values for choice in choices])
    ranks = np.array([choice.losses.ranks() for choice in choices])
    best = np.array([choice.losses.is_least() for choice in choices])
    names = [choice.heading().render(False) for choice in choices]
    with figure(ax, (max(SIZE[0], 2.6 + len(problem.actions)), SIZE[1])) as ax:
        shades = np.array([_spread(row) for row in ranks])
        rows = [text(name, 30, 2) for name in names]
        _grid(ax, _numbers(values), shades, rows, problem.actions, best)
        ax.set_xlabel(_("boxed: the best in each row; darker: ranked lower"), color=GREY)
    return ax


def milnor(reports: Mapping[Any, MilnorReport], ax: Axes | None = None) -> Axes:
    """Criteria against Milnor's requirements, from a dict of name: `c4.milnor(criterion)`."""
    found = list(reports.values()) if isinstance(reports, Mapping) else []
    if not 0 < len(found) <= MOST_COLUMNS or not all(isinstance(r, MilnorReport) for r in found):
        message = _('Pass up to {most} reports by name: {{"Wald": c4.milnor(c4.wald)}}.')
        raise ValueError(message.format(most=MOST_COLUMNS))
    broken = np.array([[n in report.counterexamples for report in found] for n in REQUIREMENTS])
    rows = [text(f"({n}) {_(name)}", 26, 2) for n, name in REQUIREMENTS.items()]
    with figure(ax, (max(SIZE[0], 2.2 + len(found)), SIZE[1])) as ax:
        _grid(ax, np.where(broken, "✗", "✓").tolist(), 1.0 * broken, rows, list(reports))
        ax.set_xlabel(_("✗: broken by a counterexample; ✓: none found"), color=GREY)
    return ax


def _check_size(problem: Problem, rows: bool = True) -> None:
    if len(problem.actions) > MOST_COLUMNS or (rows and len(problem.states) > MOST_ROWS):
        message = _(
            "This figure holds at most {states} states and {actions} actions. "
            "Display the result itself to see an abridged table."
        )
        raise ValueError(message.format(states=MOST_ROWS, actions=MOST_COLUMNS))


def _size(problem: Problem, tables: int) -> tuple[float, float]:
    """Inches enough for the longest number in every cell."""
    digits = max(len(cell) for row in _numbers(problem.numeric().table) for cell in row)
    names = max(len(str(action)) for action in problem.actions)
    cell = max(0.25 + 0.1 * digits, min(0.3 + 0.1 * names, 1.1))
    width = 1.6 + tables * cell * len(problem.actions)
    return max(SIZE[0], width), max(SIZE[1], 1.7 + 0.42 * len(problem.states))


def _numbers(values: Floats) -> list[list[str]]:
    return [[number(value) for value in row] for row in values]


def _spread(values: Any) -> Floats:
    """From 0 for the least value to 1 for the greatest."""
    return np.asarray((values - values.min()) / (np.ptp(values) or 1))


def _fill(shade: float) -> tuple[float, float, float, float]:
    """Orange, from pale at 0 to dark at 1. A cell with no shade is left clear."""
    return to_rgba(ORANGE, 0 if np.isnan(shade) else 0.15 + 0.55 * shade)


def _outcomes(ax: Axes, problem: Problem, boxed: Any = None) -> None:
    problem = problem.numeric()
    rows = [text(state, 16, 2) for state in problem.states]
    shades = _spread(problem.losses.values)
    _grid(ax, _numbers(problem.table), shades, rows, problem.actions, boxed)
    ax.set_title(_("Losses") if problem.sense == "loss" else _("Payoffs"))


def _grid(
    ax: Axes,
    cells: list[list[str]],
    shades: Floats,
    rows: list[str],
    columns: Sequence[Any],
    boxed: Any = None,
) -> None:
    """Cell (i, j) is centred on x = j, y = i, and the headings stand above row 0."""
    width = (ax.bbox.width / ax.figure.dpi - 0.8) * 72 / len(columns)  # of a cell, in points
    size = np.clip(1.1 * width / max(len(cell) for row in cells for cell in row), TYPE, LARGE)
    for (i, j), shade in np.ndenumerate(shades):
        ax.add_patch(Rectangle((j - 0.5, i - 0.5), 1, 1, fc=_fill(shade), ec="white", lw=2))
        ax.text(j, i, cells[i][j], ha="center", va="center", fontsize=size, gid="cell")
        if boxed is not None and boxed[i, j]:
            corner = (j - 0.43, i - 0.41)
            ax.add_patch(Rectangle(corner, 0.86, 0.82, fill=False, ec=BLUE, lw=2, gid="box"))
    letters = max(4, int(width / (0.54 * SMALL)))
    word = max((len(w) for c in columns for w in columns_of(str(c)).split()), default=0)
    points: float = SMALL
    if letters < word <= 1.4 * letters:  # smaller type, rather than a word cut in two
        points, letters = SMALL * letters / word, word
    headings = [text(column, letters) for column in columns]
    lines = 1 + max(heading.count("\n") for heading in headings)
    short = all(len(columns_of(heading)) < 0.8 * letters for heading in headings)
    for j, heading in enumerate(headings):
        ax.text(j, -0.62, heading, ha="center", va="baseline", fontsize=TYPE if short else points)
    room = (0.04 + 0.075 * lines) * len(rows) * SIZE[1] * ax.figure.dpi / ax.figure.bbox.height
    ax.set(xlim=(-0.5, len(columns) - 0.5), ylim=(len(rows) - 0.5, -0.6 - room), xticks=[])
    ax.set_yticks(range(len(rows)), rows)
    brief = all(len(columns_of(row)) <= 12 for row in rows)
    ax.tick_params(length=0, labelsize=TYPE if brief else SMALL)
    ax.spines[:].set_visible(False)
