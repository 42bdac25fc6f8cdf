"""Drawing a table as shaded cells."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba
from matplotlib.patches import Rectangle

from chapter4.core.language import _
from chapter4.core.numbers.arrays import Reals
from chapter4.core.problem import Problem
from chapter4.plot.canvas.lettering import BLUE, ORANGE, SMALL, TYPE, columns_of, number
from chapter4.plot.canvas.style import SIZE, text

MOST_ROWS, MOST_COLUMNS = 12, 8
LARGE = 16  # points, for numbers with room to spare


def check_size(problem: Problem, rows: bool = True) -> None:
    if len(problem.actions) > MOST_COLUMNS or (rows and len(problem.states) > MOST_ROWS):
        message = _(
            "This figure holds at most {states} states and {actions} actions. "
            "Display the result itself to see an abridged table."
        )
        raise ValueError(message.format(states=MOST_ROWS, actions=MOST_COLUMNS))


def grid_size(problem: Problem, tables: int) -> tuple[float, float]:
    """Inches enough for the longest number in every cell."""
    digits = max(len(cell) for row in cell_texts(problem.numeric().table) for cell in row)
    names = max(len(str(action)) for action in problem.actions)
    cell = max(0.25 + 0.1 * digits, min(0.3 + 0.1 * names, 1.1))
    width = 1.6 + tables * cell * len(problem.actions)
    return max(SIZE[0], width), max(SIZE[1], 1.7 + 0.42 * len(problem.states))


def cell_texts(values: Reals) -> list[list[str]]:
    return [[number(value) for value in row] for row in values]


def spread(values: Any) -> Reals:
    """From 0 for the least value to 1 for the greatest."""
    return np.asarray((values - values.min()) / (np.ptp(values) or 1))


def cell_colour(shade: float) -> tuple[float, float, float, float]:
    """Orange, from pale at 0 to dark at 1. A cell with no shade is left clear."""
    return to_rgba(ORANGE, 0 if np.isnan(shade) else 0.15 + 0.55 * shade)


def draw_outcomes(ax: Axes, problem: Problem, boxed: Any = None) -> None:
    problem = problem.numeric()
    rows = [text(state, 16, 2) for state in problem.states]
    shades = spread(problem.losses.values)
    draw_grid(ax, cell_texts(problem.table), shades, rows, problem.actions, boxed)
    ax.set_title(_("Losses") if problem.sense == "loss" else _("Payoffs"))


def draw_grid(
    ax: Axes,
    cells: list[list[str]],
    shades: Reals,
    rows: list[str],
    columns: Sequence[Any],
    boxed: Any = None,
) -> None:
    """Cell (i, j) is centred on x = j, y = i, and the headings stand above row 0."""
    width = (ax.bbox.width / ax.figure.dpi - 0.8) * 72 / len(columns)  # of a cell, in points
    size = np.clip(1.1 * width / max(len(cell) for row in cells for cell in row), TYPE, LARGE)
    for (i, j), shade in np.ndenumerate(shades):
        ax.add_patch(Rectangle((j - 0.5, i - 0.5), 1, 1, fc=cell_colour(shade), ec="white", lw=2))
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
