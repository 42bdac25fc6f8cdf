"""§4.0: a problem's table, its tree, and dominance."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes

from chapter4.core.language import _
from chapter4.core.problem import Problem
from chapter4.plot.canvas.grids import cell_colour, check_size, draw_outcomes, grid_size, spread
from chapter4.plot.canvas.labels import label_line, label_point
from chapter4.plot.canvas.lettering import BLUE, GREY
from chapter4.plot.canvas.style import colour, figure, panels, text
from chapter4.plot.decision_trees import tree
from chapter4.theory.introduction import dominance as find_dominated

MOST_POINTS = 16


def dominance(problem: Problem, ax: Axes | None = None) -> Axes:
    """Each action's outcomes, state by state. A dominated action's line is dashed.

    The gap between it and an action that dominates it is shaded.
    """
    check_size(problem)
    states, actions = problem.states, problem.actions
    outcomes = dict(zip(actions, problem.numeric().table.T, strict=True))
    beaten, x = find_dominated(problem).dominated_by, np.arange(len(states))
    with figure(ax) as ax:
        for j, (action, y) in enumerate(outcomes.items()):
            style: dict[str, Any] = {"ls": "--", "mfc": "white"} if action in beaten else {}
            [line] = ax.plot(x, y, marker="o", color=colour(j), gid="profile", **style)
            words = text(action, 22, 2)
            if action in beaten:
                ax.fill_between(x, y, outcomes[beaten[action]], color=colour(j), alpha=0.2, lw=0)
                words = _("{action}: dominated by {better}").format(
                    action=text(action, 16, 1), better=text(beaten[action], 16, 1)
                )
            label_line(ax, line, words, at=0.1)
        ax.set_xticks(x, [text(state, 64 // len(states)) for state in states])
        ax.margins(0.15, 0.18)
        ax.set_ylabel(_("loss") if problem.sense == "loss" else _("payoff"))
    return ax


def dominance_plane(problem: Problem, ax: Axes | None = None) -> Axes:
    """With two states an action is a point. It dominates every other point in its shaded corner."""
    if len(problem.states) != 2:
        raise ValueError(_("The plane needs exactly two states. For more, use plot.dominance."))
    points, kept = problem.numeric().table, find_dominated(problem).admissible
    admissible = np.array([action in kept for action in problem.actions])
    with figure(ax) as ax:
        ax.plot(*points[:, admissible], "o", color=BLUE, gid="admissible")
        ax.plot(*points[:, ~admissible], "o", color=GREY, mfc="white", gid="dominated")
        ax.margins(0.2)
        limits = np.array([ax.get_xlim(), ax.get_ylim()])
        worst_x, worst_y = limits[:, int(problem.sense == "loss")]
        for x, y in points[:, admissible].T:
            ax.fill_between([x, worst_x], y, worst_y, color=BLUE, alpha=0.15, lw=0, gid="shadow")
        if len(problem.actions) <= MOST_POINTS:
            for action, (x, y) in zip(problem.actions, points.T, strict=True):
                label_point(ax, x, y, text(action, 20, 2), color=BLUE if action in kept else GREY)
        axis = _("loss: {state}") if problem.sense == "loss" else _("payoff: {state}")
        across, up = (axis.format(state=text(state, 22, 2)) for state in problem.states)
        ax.set(xlim=limits[0], ylim=limits[1], xlabel=across, ylabel=up)
    return ax


def table(problem: Problem, ax: Axes | None = None) -> Axes:
    """The table with a row for each state. The worse an outcome, the darker its cell."""
    check_size(problem)
    with figure(ax, grid_size(problem, tables=1)) as ax:
        draw_outcomes(ax, problem)
    return ax


def table_and_tree(problem: Problem, ax: Axes | None = None) -> Axes:
    """The table beside its tree: a column is a branch, and a cell is a leaf."""
    check_size(problem)
    plain, (width, height) = problem.with_prior(None), grid_size(problem, tables=2)
    names = max(len(text(label, 36, 1)) for label in (*problem.states, *problem.actions))
    size = width + names / 12, max(height, 0.9 + 0.3 * problem.table.size)
    with figure(ax, size) as ax:
        left, right = panels(ax, 2, width_ratios=[1, 1.3])
        tree(plain, ax=right)
        draw_outcomes(left, plain)
        leaves = [words for words in right.texts if words.get_verticalalignment() == "center"]
        for leaf, shade in zip(leaves, spread(plain.numeric().losses.values).T.flat, strict=True):
            leaf.set_bbox({"facecolor": cell_colour(shade), "linewidth": 0, "pad": 2.5})
        left.set_box_aspect(min(1, len(problem.states) / len(problem.actions)))
    return ax
