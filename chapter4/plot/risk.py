"""§4.2: the mean–variance plane, the utility curve and the Hodges–Lehmann lines."""

from typing import Any

import numpy as np
import sympy as sp
from matplotlib.axes import Axes

from chapter4.core.language import _
from chapter4.core.numbers.arrays import Reals
from chapter4.core.numbers.scalars import Scalar
from chapter4.core.problem import Problem
from chapter4.core.utility import GAIN, Utility
from chapter4.plot.canvas.labels import label_line, label_point
from chapter4.plot.canvas.lettering import BLUE, GREY, INK, ORANGE, RED, number
from chapter4.plot.canvas.style import figure, text
from chapter4.plot.switches import LAMBDA, between_criteria, sensitivity
from chapter4.results.risk import MeanVarianceChoice
from chapter4.theory import risk
from chapter4.theory.sensitivity import sensitivity as switch_points

STEPS = 200
MOST_NAMED = 12  # points that get a label


def mean_variance(
    problem: Problem, aversion: Scalar | None = None, form: str = "variance", ax: Axes | None = None
) -> Axes:
    """Each action's mean against its spread, with the efficient ones filled in.

    With an `aversion`, a line joins the points that would score as well as the best action.
    """
    choice = risk.mean_variance(problem.numeric(), 0 if aversion is None else aversion, form)
    means, variances = (np.array([*part.values()]) for part in (choice.means, choice.variances))
    spreads = np.sqrt(variances) if form == "sd" else variances
    efficient = np.array([action in choice.efficient for action in problem.actions])
    front = np.flatnonzero(efficient)[np.argsort(spreads[efficient])]
    named = np.arange(len(means)) if len(means) <= MOST_NAMED else front[:: len(front) // 8 + 1]

    with figure(ax) as ax:
        ax.plot(spreads[front], means[front], "o-", color=BLUE, lw=1, zorder=3, gid="efficient")
        beaten = spreads[~efficient], means[~efficient]
        ax.plot(*beaten, "o", color=GREY, markerfacecolor="white", gid="beaten")
        for j in named:
            words = text(problem.actions[j], 20, 2)
            label_point(ax, spreads[j], means[j], words, color=BLUE if efficient[j] else GREY)
        ax.margins(0.2)
        ax.set(xlim=(max(ax.get_xlim()[0], -0.04 * ax.get_xlim()[1]), None), ylim=ax.get_ylim())
        if aversion is not None:
            best = [problem.actions.index(action) for action in choice.best]
            ax.plot(spreads[best], means[best], "o", color=RED, ms=15, mfc="none", gid="best")
            [line] = ax.plot(*_as_good(ax, choice, form), "--", color=RED, lw=1.3, gid="as good")
            label_line(ax, line, _("as good as the best"), at=0.1)
        ax.set_xlabel(_("standard deviation σ") if form == "sd" else _("variance σ²"))
        ax.set_ylabel(_("mean loss μ") if problem.sense == "loss" else _("mean payoff μ"))
        ax.set_title(_("Filled points are efficient: none beats them in both"))
    return ax


def _as_good(ax: Axes, choice: MeanVarianceChoice, form: str) -> tuple[Reals, Reals]:
    """The spreads and means at which the score μ ± α·risk equals the best score."""
    assert choice.parameter is not None
    slope = choice.as_losses(float(choice.parameter[1].item()))
    if slope == 0:
        return np.array(ax.get_xlim()), np.full(2, choice.value)
    means = np.linspace(*ax.get_ylim(), STEPS)
    return (choice.value - means) / slope - (form == "second_moment") * means**2, means


def utility(problem: Problem, utility: Any, action: Any = None, ax: Axes | None = None) -> Axes:
    """The utility curve with one action's outcomes, their mean and their certainty equivalent.

    The action is the one of best expected outcome, unless named.
    """
    problem = problem.numeric()
    action = risk.bayes(problem).best[0] if action is None else action
    if action not in problem.actions:
        message = _("There is no action {action}. Choose one of: {actions}.")
        actions = ", ".join(map(str, problem.actions))
        raise ValueError(message.format(action=repr(action), actions=actions))
    choice, j = risk.bernoulli(problem, utility), problem.actions.index(action)
    possible = problem.pi.values > 0
    outcomes, heights = problem.table[possible, j], choice.problem.table[possible, j]
    mean, sure = risk.bayes(problem).scores[action], choice.certainty_equivalents[action]
    level = choice.scores[action]
    x = np.union1d(np.linspace(problem.table.min(), problem.table.max(), STEPS), outcomes)
    u = sp.lambdify(GAIN, Utility(utility, problem.gains()).formula)

    with figure(ax) as ax:
        curve = np.broadcast_to(u(-problem.as_losses(x)), x.shape)
        ax.plot(x, curve, color=BLUE, gid="utility")
        ax.plot(outcomes, heights, "o", color=BLUE, gid="outcomes")
        if len(set(outcomes)) == 2:  # the mean and the expected utility then lie on a chord
            ax.plot(outcomes, heights, color=GREY, linewidth=1)
        ax.margins(0.06, 0.12)
        floor = ax.get_ylim()[0]
        ax.plot([mean, mean, sure, sure], [floor, level, level, floor], ":", color=INK, lw=1.2)
        ax.fill_between([sure, mean], floor, level, color=ORANGE, alpha=0.2, linewidth=0)
        ax.plot(sure, level, "o", color=RED, zorder=4, gid="sure")
        ax.plot(mean, level, "s", color=INK, markersize=6, gid="mean")
        words = _("certainty equivalent {value}").format(value=number(sure))
        label_point(ax, sure, level, words, color=RED)
        label_point(ax, mean, level, _("mean {value}").format(value=number(mean)))
        ax.set(ylim=(floor, None), ylabel=_("utility"), title=text(action, 60, 1))
        ax.set_xlabel(_("loss") if problem.sense == "loss" else _("payoff"))
    return ax


def hodges_lehmann(problem: Problem, ax: Axes | None = None) -> Axes:
    """The Hodges–Lehmann line for each action, from Wald's score to the Bayes score."""
    result = switch_points(risk.hodges_lehmann(problem, LAMBDA), LAMBDA, 0, 1)
    return between_criteria(sensitivity(result, ax), _("confidence in the prior, λ"), _("Bayes"))
