"""§4.1: scores, regrets, Hurwicz's lines and Milnor's verdicts."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from chapter4.core.choice import Choice
from chapter4.core.language import _
from chapter4.core.numbers.scalars import Scalar
from chapter4.core.problem import Problem
from chapter4.plot.canvas.grids import (
    MOST_COLUMNS,
    cell_texts,
    check_size,
    draw_grid,
    draw_outcomes,
    grid_size,
    spread,
)
from chapter4.plot.canvas.lettering import GREY
from chapter4.plot.canvas.style import SIZE, figure, panels, text
from chapter4.plot.switches import LAMBDA, between_criteria, sensitivity
from chapter4.results.milnor import REQUIREMENTS, MilnorReport
from chapter4.theory.sensitivity import sensitivity as switch_points
from chapter4.theory.strict_uncertainty import compare, savage
from chapter4.theory.strict_uncertainty import hurwicz as blend


def scores(choice: Choice, ax: Axes | None = None) -> Axes:
    """The table that a criterion works on, with its scores below and the best of them boxed."""
    if not isinstance(choice, Choice):
        raise ValueError(_("Pass a criterion's result, such as c4.wald(problem)."))
    check_size(choice.problem)
    problem = choice.problem.numeric()
    cells = cell_texts(np.vstack([problem.table, choice.entries.numeric().values]))
    shades = np.vstack([spread(problem.losses.values), np.full(len(problem.actions), np.nan)])
    boxed = np.isnan(shades) & choice.losses.is_least()
    rows = [text(label, 16, 2) for label in (*problem.states, _(choice.name))]
    with figure(ax, grid_size(problem, tables=1)) as ax:
        draw_grid(ax, cells, shades, rows, problem.actions, boxed)
        ax.set_title(choice.heading().render(False))
    return ax


def regret(problem: Problem, ax: Axes | None = None) -> Axes:
    """The table with each state's best outcome boxed, and the regrets with each action's worst."""
    check_size(problem)
    regrets, choice = problem.regret(), savage(problem)
    with figure(ax, grid_size(problem, tables=2)) as ax:
        left, right = panels(ax, 2, wspace=0.1)
        draw_outcomes(left, problem, boxed=regrets.entries.signs() == 0)
        draw_outcomes(right, regrets, boxed=(regrets.entries - choice.entries).signs() == 0)
        left.set_xlabel(_("boxed: the best in each row"), color=GREY)
        right.set_xlabel(_("boxed: the largest in each column"), color=GREY)
        right.set(title=_("Regrets"), yticks=[])
    return ax


def criteria(problem: Problem, optimism: Scalar = 0.5, ax: Axes | None = None) -> Axes:
    """The scores of `c4.compare`, with each criterion's best actions boxed."""
    check_size(problem, rows=False)
    choices = list(compare(problem, optimism).values())
    values = np.array([choice.entries.numeric().values for choice in choices])
    ranks = np.array([choice.losses.ranks() for choice in choices])
    best = np.array([choice.losses.is_least() for choice in choices])
    names = [choice.heading().render(False) for choice in choices]
    with figure(ax, (max(SIZE[0], 2.6 + len(problem.actions)), SIZE[1])) as ax:
        shades = np.array([spread(row) for row in ranks])
        rows = [text(name, 30, 2) for name in names]
        draw_grid(ax, cell_texts(values), shades, rows, problem.actions, best)
        ax.set_xlabel(_("boxed: best in its row; stronger colour: worse"), color=GREY)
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
        draw_grid(ax, np.where(broken, "✗", "✓").tolist(), 1.0 * broken, rows, list(reports))
        ax.set_xlabel(_("✗: broken by a counterexample; ✓: none found"), color=GREY)
    return ax


def hurwicz(problem: Problem, ax: Axes | None = None) -> Axes:
    """Hurwicz's line for each action, from the pessimist's score to the optimist's."""
    result = switch_points(blend(problem, LAMBDA), LAMBDA, 0, 1)
    return between_criteria(sensitivity(result, ax), _("optimism λ"), _("optimist"))
