"""Figures for §4.6: what each state predicts, and which priors make each action Bayes."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from chapter4.core.display import listed
from chapter4.core.language import _
from chapter4.core.numbers.arrays import Values
from chapter4.core.problem import Problem
from chapter4.plot.canvas.labels import label_line, label_point
from chapter4.plot.canvas.lettering import GREY, INK, number
from chapter4.plot.canvas.style import COLOURS, colour, figure, text
from chapter4.results.partial_prior import WORST
from chapter4.results.prior_set import PriorSet
from chapter4.theory.partial_prior_information import bayes_region, partial_prior

TRIANGLE = np.array([[0, 0], [1, 0], [0.5, 0.75**0.5]])  # where each state is certain


def check_colours(count: int) -> None:
    if count > len(COLOURS):
        message = _("This figure has {limit} colours, but {count} are needed.")
        raise ValueError(message.format(limit=len(COLOURS), count=count))


def state_densities(
    densities: Mapping[Any, Callable[[Any], Any]],
    low: float,
    high: float,
    observed: float | None = None,
    ax: Axes | None = None,
) -> Axes:
    """The density f(x|θ) of a measurement in each state, and its height at the observed x."""
    check_colours(len(densities))
    x = np.linspace(low, high, 400)
    with figure(ax) as ax:
        for i, (state, f) in enumerate(densities.items()):
            [line] = ax.plot(x, y := np.vectorize(f, otypes=[float])(x), color=colour(i))
            label_line(ax, line, text(state), at=float(y.argmax() / len(x)))
            if observed is not None:
                ax.plot(observed, float(f(observed)), "o", color=colour(i))
        if observed is not None:
            ax.axvline(observed, color=GREY, linewidth=1, linestyle="--")
            ax.set_title(_("How well each state explains x = {x}").format(x=number(observed)))
        ax.margins(x=0, y=0.2)
        ax.set(xlabel="x", ylabel=_("density f(x|θ)"), ylim=(0, None))
    return ax


def _outline(priors: PriorSet) -> Values:
    """The vertices as points of the triangle, in order round their centre."""
    points = np.array(priors.vertices, dtype=float).reshape(-1, 3) @ TRIANGLE
    x, y = (points - points.sum(axis=0) / max(len(points), 1)).T
    return np.take(points, np.argsort(np.arctan2(y, x)), axis=0)


def _verdict(problem: Problem, priors: PriorSet, likelihood: Any) -> str:
    """In words, since a region's share of Q can be too thin to see."""
    found = partial_prior(problem, priors, likelihood)
    words = _("Bayes for all of Q: {actions}") if found.certain else _("Still possible: {actions}")
    return words.format(actions=listed(text(a, 18, 1) for a in found.certain or found.possible))


def prior_triangle(
    problem: Problem, priors: PriorSet | None = None, likelihood: Any = None, ax: Axes | None = None
) -> Axes:
    """All the priors on three states, coloured by their Bayes action, with the set Q on top."""
    if len(problem.states) != 3:
        message = _("The triangle of priors needs 3 states, but there are {count}.")
        raise ValueError(message.format(count=len(problem.states)))
    check_colours(len(problem.actions))
    regions = [_outline(bayes_region(problem, action, likelihood)) for action in problem.actions]
    with figure(ax) as ax:
        for j, (action, region) in enumerate(zip(problem.actions, regions, strict=True)):
            if len(region):
                ax.fill(*region.T, color=colour(j), alpha=0.45, label=text(action, 18, 2))
        if priors is not None:
            known = _outline(priors.matched(problem.states))
            ax.fill(*known.T, fill=False, color=INK, hatch="//", label=_("what is known, Q"))
            ax.plot(*known.T, "o", color=INK, markersize=4)
            ax.set_title(_verdict(problem, priors, likelihood))
        for state, (x, y) in zip(problem.states, TRIANGLE, strict=True):
            place = (x, y + 0.025, "bottom") if y else (x, y - 0.03, "top")
            ax.text(*place[:2], text(state, 16, 2), ha="center", va=place[2])
        handles, names = ax.patches, [str(patch.get_label()) for patch in ax.patches]
        ax.legend(handles, names, loc="upper right", title=_("Bayes action"))
        ax.set(xlim=(-0.25, 1.75), ylim=(-0.16, 1.02), aspect="equal")
        ax.set_axis_off()
    return ax


def expectation_ranges(
    problem: Problem, priors: PriorSet, likelihood: Any = None, ax: Axes | None = None
) -> Axes:
    """Each action's posterior expectation as the prior ranges over the set. A dot is its worst."""
    check_colours(len(problem.actions))
    mirrored = problem.changed(sense="payoff" if problem.sense == "loss" else "loss")
    worst, best = (partial_prior(p, priors, likelihood).gamma_minimax for p in (problem, mirrored))
    ends = np.array([best.entries.numeric().values, worst.entries.numeric().values]).T
    with figure(ax) as ax:
        for j, (lucky, unlucky) in enumerate(ends):
            ax.plot([lucky, unlucky], [j, j], "-o", color=colour(j), markevery=[1], markersize=10)
            label_point(ax, unlucky, j, number(unlucky, 6), colour(j))
        ax.set_yticks(range(len(ends)), [text(action, 18, 2) for action in problem.actions])
        ax.margins(x=0.15)
        ax.set(ylim=(len(ends) - 0.4, -0.6), xlabel=_("posterior expectation, over all of Q"))
        ax.set_title(_("Each dot is an action's {worst}").format(worst=_(WORST[problem.sense])))
    return ax
