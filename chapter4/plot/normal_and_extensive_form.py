"""§4.4: the risk set, and what an experiment is worth as its accuracy or the prior moves."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes

from chapter4.core.experiment import Experiment
from chapter4.core.language import _
from chapter4.core.numbers.arrays import Reals
from chapter4.core.numbers.scalars import exact
from chapter4.core.problem import Problem
from chapter4.plot.canvas.labels import label_line, label_point
from chapter4.plot.canvas.lettering import BLUE, GREEN, GREY, INK, RED, number
from chapter4.plot.canvas.style import figure, text
from chapter4.theory.normal_and_extensive_form import evpi, evsi, minimax_mixture, normal_form
from chapter4.theory.risk import bayes

MOST_NAMES = 6  # with more rules, only admissible corners are named; with more of those, a best one
STEPS = 180


def risk_set(
    problem: Problem,
    experiment: Experiment | None = None,
    minimax: bool = True,
    ax: Axes | None = None,
) -> Axes:
    """The risks of all rules (or, with no experiment, all actions) and of their mixtures.

    The admissible edge is thick. With a prior, the line of least Bayes risk touches the set.
    """
    if len(problem.states) != 2:
        raise ValueError(
            _("A risk set is drawn for 2 states, one on each axis; this problem has {n}.").format(
                n=len(problem.states)
            )
        )
    rules = problem if experiment is None else normal_form(problem, experiment)
    points = rules.numeric().table.T
    losses = problem.sense == "loss"
    sign = problem.as_losses(1)
    lower, upper = sign * _lower_edge(sign * points), -sign * _lower_edge(-sign * points)
    admissible = lower[: (sign * lower[:, 1]).argmin() + 1]
    choice = None if rules.prior is None else bayes(rules)
    best = () if choice is None else choice.best
    with figure(ax) as ax:
        ax.fill(*np.vstack([lower, upper]).T, color=BLUE, alpha=0.12, linewidth=0)
        ax.plot(*admissible.T, color=BLUE, linewidth=3, gid="admissible")
        ax.plot(*points.T, "o", color=GREY, ms=4 if len(points) < 50 else 2, gid="rules")
        ax.margins(0.28, 0.22)
        ax.set(xlim=ax.get_xlim(), ylim=ax.get_ylim())
        named = best[:1]
        if len(points) <= MOST_NAMES:
            named = rules.actions
        elif len(admissible) <= MOST_NAMES:
            named = tuple(rules.actions[(points == c).all(axis=1).argmax()] for c in admissible)
        names = {rule: text(rule, 22) for rule in named}
        if minimax:
            weights = minimax_mixture(rules).weights
            mixed = np.array([float(weights.get(rule, 0)) for rule in rules.actions]) @ points
            ax.plot(*mixed, "D", color=RED, zorder=3, gid="minimax")
            words = _("minimax") if losses else _("maximin")
            if pure := [rule for rule in names if weights.get(rule) == 1]:
                names[pure[0]] += "\n" + words
            else:
                label_point(ax, mixed[0], mixed[1], words, RED)
            if np.isclose(mixed[0], mixed[1], atol=0):
                ends = _across(ax, mixed, np.array([1.0, -1.0]))
                [line] = ax.plot(*ends.T, color=GREY, linestyle=":", linewidth=1)
                label_line(ax, line, _("the same in both states"))
        for rule, name in names.items():
            x, y = points[rules.actions.index(rule)]
            ax.plot(x, y, "o", color=INK, ms=7)  # so that a name is not read as a neighbour's
            label_point(ax, x, y, name, GREEN if rule in best else INK)
        if choice is not None:
            winners = set(best)
            touch = points[[rule in winners for rule in rules.actions]]
            ends = _across(ax, touch[0], rules.pi.numeric().values)
            [line] = ax.plot(*ends.T, color=GREEN, linewidth=1.5, gid="bayes")
            ax.plot(*touch.T, "o", color=GREEN, ms=10)
            words = _("Bayes risk {value}") if losses else _("expected payoff {value}")
            label_line(ax, line, words.format(value=number(choice.value)))
        axis = _("risk if {state}") if losses else _("expected payoff if {state}")
        across, up = (axis.format(state=state) for state in problem.states)
        ax.set(xlabel=text(across, 48, 2), ylabel=text(up, 26))
    return ax


def _lower_edge(points: Reals) -> Reals:
    """The corners along the underside of the points' convex hull, from left to right."""
    edge: list[tuple[float, float]] = []
    for x, y in np.unique(points, axis=0).tolist():
        while len(edge) > 1:
            (x0, y0), (x1, y1) = edge[-2:]
            if (x1 - x0) * (y - y0) > (y1 - y0) * (x - x0):  # a left turn
                break
            edge.pop()
        edge.append((x, y))
    return np.array(edge)


def _across(ax: Axes, point: Reals, prior: Reals) -> Reals:
    """The ends, at the edges of the view, of the line of equal expectation through a point."""
    way = np.array([prior[1], -prior[0]])
    limits = np.array([ax.get_xlim(), ax.get_ylim()])
    reach = np.sort([(limits[k] - point[k]) / way[k] for k in (0, 1) if way[k]])
    return np.asarray(point + np.outer([reach[:, 0].max(), reach[:, 1].min()], way))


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
    likelihoods = experiment.changed(_implied=None)  # as the prior moves, the likelihoods stay
    state = problem.states[0] if state is None else state
    chances = np.linspace(0, 1, STEPS + 1)
    if prior := problem.prior:
        chances = np.union1d(chances, [prior.get(state, 0)])
    moved = [problem.with_chance(state, p) for p in chances]
    values = [evsi(each, likelihoods) for each in moved]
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
    ax: Axes, x: Reals, sample: list[Any], perfect: list[Any], cost: Any, at: float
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
