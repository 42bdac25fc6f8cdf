"""Figures for minimum-risk classification: thresholds, boundaries and losses on new cases."""

from collections.abc import Callable
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Patch

from chapter4.core.language import _
from chapter4.core.numbers.arrays import Values
from chapter4.core.problem import Problem
from chapter4.plot.canvas.labels import label_line, label_point
from chapter4.plot.canvas.lettering import BLUE, GREY, INK, number
from chapter4.plot.canvas.style import colour, figure, text
from chapter4.plot.partial_prior_information import check_colours
from chapter4.theory.minimum_risk_classification import minimum_risk
from chapter4.theory.partial_prior_information import bayes_region

MARKERS = "ox^+sv"


def thresholds(problem: Problem, ax: Axes | None = None) -> Axes:
    """Each action's risk against the posterior of the second of two states, and the best."""
    if len(problem.states) != 2:
        message = _("A threshold needs 2 states, but there are {count}.")
        raise ValueError(message.format(count=len(problem.states)))
    check_colours(len(problem.actions))
    table = problem.numeric().table
    switches: dict[float, Any] = {}
    with figure(ax) as ax:
        for j, action in enumerate(problem.actions):
            [line] = ax.plot([0, 1], table[:, j], color=colour(j))
            ends = [float(q) for __, q in bayes_region(problem, action).vertices]
            label_line(ax, line, text(action, 18, 2), at=sum(ends) / len(ends) if ends else 0.5)
            if ends:
                ax.axvspan(min(ends), max(ends), color=colour(j), alpha=0.15, linewidth=0)
            switches |= {q: np.interp(q, [0, 1], table[:, j]) for q in ends if 0 < q < 1}
        for q, risk in switches.items():
            ax.plot(q, risk, "o", color=INK)
            label_point(ax, q, risk, number(q, 3))
        ax.margins(x=0, y=0.15)
        ax.set_xlabel(
            _("posterior probability: {state}").format(state=text(problem.states[1], 30, 1))
        )
        ax.set_ylabel(_("conditional risk") if problem.sense == "loss" else _("expected payoff"))
    return ax


def _state_numbers(problem: Problem, truth: Any, cases: int) -> Values:
    where, given = {state: i for i, state in enumerate(problem.states)}, list(truth)
    if len(given) != cases or not all(state in where for state in given):
        message = _("Give the true state of each of the {count} cases, by the problem's labels.")
        raise ValueError(message.format(count=cases))
    return np.array([where[state] for state in given])


def decision_regions(
    problem: Problem,
    posteriors: Callable[[Values], Any],
    points: Any,
    truth: Any,
    ax: Axes | None = None,
    classes: Any = None,
) -> Axes:
    """Cases with two features, on the regions of each action. `posteriors` is a `predict_proba`."""
    points = np.asarray(points, dtype=float)
    if points.ndim != 2 or points.shape[1] != 2:
        raise ValueError(_("Give the points as a table with two columns, one for each feature."))
    check_colours(max(problem.entries.shape))
    states, pad = _state_numbers(problem, truth, len(points)), 0.05 * np.ptp(points, axis=0)
    x, y = np.meshgrid(*np.linspace(points.min(axis=0) - pad, points.max(axis=0) + pad, 120).T)
    on_grid = posteriors(np.column_stack([x.ravel(), y.ravel()]))
    risks = minimum_risk(problem, on_grid, classes).risks
    losses = problem.as_losses(risks.astype(float))
    with figure(ax) as ax:
        key: list[Any] = []
        for j, action in enumerate(problem.actions):
            rivals = np.delete(losses, j, axis=1).min(axis=1, initial=losses.max() + 1)
            lead = (rivals - losses[:, j]).reshape(x.shape)
            if lead.max() > 0:
                ax.contourf(x, y, lead, [0, lead.max()], colors=[colour(j)], alpha=0.3)
            key.append(Patch(color=colour(j), alpha=0.3, label=text(action, 16, 2)))
        for i, state in enumerate(problem.states):
            style: dict[str, Any] = {"color": INK if i else GREY, "label": text(state, 16, 2)}
            key += ax.plot(*points[states == i].T, MARKERS[i], markersize=4, **style)
        ax.legend(key, [part.get_label() for part in key], loc="upper left", bbox_to_anchor=(1, 1))
    return ax


def held_out_loss(
    problem: Problem, posteriors: Any, truth: Any, ax: Axes | None = None, classes: Any = None
) -> Axes:
    """The mean outcome on cases of known state: acting on the likeliest state, or on least risk."""
    problem, n = problem.numeric(), len(problem.states)
    chosen = minimum_risk(problem, posteriors, classes).best.argmax(axis=1)
    guessing = Problem(payoff=np.eye(n), rows="states", states=problem.states)
    likeliest = minimum_risk(guessing, posteriors, classes).best.argmax(axis=1)
    if_sure = problem.losses.is_least().argmax(axis=1)
    states = _state_numbers(problem, truth, len(chosen))
    means = [problem.table[states, actions].mean() for actions in (if_sure[likeliest], chosen)]
    with figure(ax) as ax:
        bars = ax.barh([_("largest posterior"), _("minimum risk")], means, 0.55, color=[GREY, BLUE])
        ax.bar_label(bars, [number(mean, 3) for mean in means], padding=5)
        ax.margins(0.2)
        ax.invert_yaxis()
        ax.set_xlabel(
            _("mean loss per case") if problem.sense == "loss" else _("mean payoff per case")
        )
    return ax
