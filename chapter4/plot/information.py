"""What an experiment is worth, as its accuracy or the prior moves."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes

from chapter4.core.experiment import Experiment
from chapter4.core.language import _
from chapter4.core.numbers.scalars import exact
from chapter4.core.problem import Problem
from chapter4.plot.labels import Floats, label_line, label_point
from chapter4.plot.lettering import BLUE, GREY, INK, RED, number
from chapter4.plot.style import figure, text
from chapter4.theory.information import evpi, evsi

STEPS = 180


def value_by_accuracy(problem: Problem, cost: Any = None, ax: Axes | None = None) -> Axes:
    """The value of a forecast that names the true state with probability q, against q.

    When it is wrong, it names each other state equally often. So q = 1/n is a blind guess.
    """
    problem, n = problem.numeric(), _count_states(problem)
    right = np.eye(n)
    accuracies = np.linspace(1 / n, 1, STEPS + 1)
    values = [
        evsi(problem, Experiment(q * right + (1 - q) / (n - 1) * (1 - right))) for q in accuracies
    ]
    with figure(ax) as ax:
        _curves(ax, accuracies, values, [evpi(problem)] * len(values), cost, at=0.75)
        ax.set_xlabel(_("probability that the forecast is right"))
    return ax


def value_by_prior(
    problem: Problem,
    experiment: Experiment,
    state: Any = None,
    cost: Any = None,
    ax: Axes | None = None,
) -> Axes:
    """EVSI and EVPI against the prior probability of one state (the first, unless named).

    The other states share the rest in their present proportions. A dot marks the present prior.
    """
    _count_states(problem)
    problem = problem.numeric()
    experiment = experiment.changed(_implied=None)  # as the prior moves, the likelihoods stay
    state = problem.states[0] if state is None else state
    chances = np.linspace(0, 1, STEPS + 1)
    if prior := problem.prior:
        chances = np.union1d(chances, [prior.get(state, 0)])
    moved = [problem.with_chance(state, p) for p in chances]
    values = [evsi(each, experiment) for each in moved]
    with figure(ax) as ax:
        _curves(ax, chances, values, [evpi(each) for each in moved], cost, at=0.4)
        if prior is not None:
            now = prior[state], evsi(problem, experiment)
            ax.plot(*now, "o", color=INK, clip_on=False, zorder=4, gid="now")
            label_point(ax, *now, number(now[1]))
        ax.set_xlabel(_("prior probability of {state}").format(state=text(state, 40, 2)))
    return ax


def _count_states(problem: Problem) -> int:
    if len(problem.states) < 2:
        raise ValueError(_("With one state there is nothing to learn. Give at least two."))
    return len(problem.states)


def _curves(
    ax: Axes, x: Floats, sample: list[Any], perfect: list[Any], cost: Any, at: float
) -> None:
    [ceiling] = ax.plot(x, perfect, color=GREY, linestyle="--", linewidth=1.5, gid="evpi")
    [curve] = ax.plot(x, sample, color=BLUE, clip_on=False, zorder=3, gid="evsi")
    label_line(ax, ceiling, _("perfect information (EVPI)"), at=0.6)
    label_line(ax, curve, _("the experiment (EVSI)"), at=at)
    price = 0.0 if cost is None else float(exact(cost, _("the cost")))
    ax.fill_between(x, price, np.maximum(sample, price), color=BLUE, alpha=0.12, linewidth=0)
    if cost is not None:
        [line] = ax.plot(x[[0, -1]], [price, price], color=RED, linewidth=1.5, gid="cost")
        label_line(ax, line, _("cost {cost}").format(cost=number(price)))
    top = 1.15 * max(*perfect, price) or 1
    ax.set(xlim=(x[0], x[-1]), ylim=(0, top), ylabel=_("value of information"))
