"""§4.3: Bayes' formula for states and for densities. A prior is a list, a dict or a Problem."""

from collections.abc import Sequence
from numbers import Integral
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator, NullLocator

from chapter4.core.bayes_formula import bayes_table
from chapter4.core.experiment import Experiment
from chapter4.core.inputs.entries import is_list
from chapter4.core.labels import own_labels
from chapter4.core.language import _
from chapter4.core.problem import Problem
from chapter4.plot.canvas.densities import curve_height, frame, plot_ends, plot_points, unit_area
from chapter4.plot.canvas.labels import label_line, label_point
from chapter4.plot.canvas.lettering import BLUE, GREY, ORANGE, columns_of, number
from chapter4.plot.canvas.style import colour, figure, panels, text
from chapter4.theory.bayes_theorem import Posterior

MOST_BARS, MOST_LINES, MOST_RUNS = 10, 6, 10_000_000
ROOM = 80  # letters that fit along an axis


def prior_times_likelihood(prior: Any, likelihood: Any, ax: Axes | None = None) -> Axes:
    """Three bar charts: the prior, the likelihood of what was seen, and the posterior."""
    if isinstance(prior, Problem):
        table = prior.update(likelihood)
    else:
        table = bayes_table(prior, likelihood)
    count = _count(table.states, MOST_BARS)
    columns = [_floats(column) for column in (table.prior, table.likelihood, table.posterior)]
    titles = _("prior"), _("× likelihood"), _("∝ posterior")
    with figure(ax) as ax:
        for panel, column, title in zip(panels(ax, 3), columns, titles, strict=True):
            full = (column.max() or 1) if column is columns[1] else 1
            bars = panel.barh(range(count), column, 0.6, color=[colour(i) for i in range(count)])
            panel.bar_label(bars, [number(p, 3) for p in column], padding=4)
            panel.set(title=title, xlim=(0, 1.6 * full), ylim=(count - 0.4, -0.6))
            panel.set(xticks=[], yticks=[])
            panel.spines["bottom"].set_visible(False)
        lines = min(3, MOST_BARS // count)
        ax.set_yticks(range(count), [text(state, 16, lines) for state in table.states])
    return ax


def draw_by_draw(
    prior: Any, experiment: Experiment, seen: Sequence[Any], ax: Axes | None = None
) -> Axes:
    """The posterior after each observation in `seen`, from independent runs of one experiment."""
    problem = _problem(prior, experiment)
    _count(problem.states, MOST_LINES)
    if not is_list(seen):
        raise ValueError(_("Give the observations as a list, in the order they were seen."))
    seen = list(seen)
    likelihood = experiment.matched(problem, relative=True).values
    with np.errstate(divide="ignore"):  # in logarithms, a long run does not underflow
        logs = np.log(likelihood[:, [_place(x, experiment.observations) for x in seen]]).cumsum(
            axis=1
        )
    after = [problem.update(log, log=True).updated for log in logs.T]
    paths = np.array([weights.values for weights in (problem.pi, *after)]).T
    names = [_("prior"), *(text(x, ROOM, 1) for x in seen)]
    letters = len(names) * (1 + max(len(columns_of(name)) for name in names))
    with figure(ax) as ax:
        for i, (state, path) in enumerate(zip(problem.states, paths, strict=True)):
            [line] = ax.plot(path, "o-" if len(seen) <= 40 else "-", color=colour(i))
            label_line(ax, line, text(state, 24, 2))
        if letters <= ROOM:
            ax.set_xticks(range(len(names)), names, rotation=45 if letters > 0.85 * ROOM else 0)
        else:
            ax.xaxis.set_major_locator(MaxNLocator(6, integer=True))
        ax.set(xlabel=_("observations so far"), ylabel=_("posterior probability"))
        ax.set(ylim=(-0.12, 1.12), yticks=np.linspace(0, 1, 5))
    return ax


def simulation(
    prior: Any,
    experiment: Experiment,
    seen: Any,
    state: Any = None,
    runs: int = 100_000,
    seed: int = 0,
    ax: Axes | None = None,
) -> Axes:
    """Draw a state and an observation many times, and keep the runs that give `seen`.

    The share of one state (the first, unless named) settles on its posterior probability.
    The band is two standard errors to either side.
    """
    problem, k = _problem(prior, experiment), _place(seen, experiment.observations)
    i = 0 if state is None else _place(state, problem.states)
    if not isinstance(runs, Integral) or not 0 < runs <= MOST_RUNS:
        message = _("The number of runs must be a whole number from 1 to {most}.")
        raise ValueError(message.format(most=number(MOST_RUNS)))
    posterior = problem.given(experiment.matched(problem, relative=True).values[:, k]).pi
    random = np.random.default_rng(seed).random
    states = problem.pi.values.cumsum()[:-1].searchsorted(random(runs), side="right")
    kept = states[random(runs) < experiment.matched(problem).values[states, k]]
    if len(kept) < 2:
        message = _("Hardly any of {runs} runs gave this observation. Ask for more runs.")
        raise ValueError(message.format(runs=number(runs)))
    counts = np.unique(np.geomspace(1, len(kept), 600).round().astype(int))
    shares, p = (kept == i).cumsum()[counts - 1] / counts, posterior.values[i]
    band = np.clip(p + np.outer([-2, 2], np.sqrt(p * (1 - p) / counts)), 0, 1)
    tally = {"kept": number(len(kept), 9), "runs": number(runs, 9)}
    with figure(ax) as ax:
        [formula] = ax.plot(counts[[0, -1]], [p, p], "--", color=GREY, linewidth=1.5, gid="formula")
        ax.plot(counts, shares, color=colour(i), gid="share")
        ax.fill_between(counts, *band, color=GREY, alpha=0.12, linewidth=0)
        label_line(ax, formula, _("Bayes' formula: {p}").format(p=number(p, 3)), at=0.1)
        found = _("simulation: {p}").format(p=number(shares[-1], 3))
        label_point(ax, counts[-1], shares[-1], found, color=colour(i))
        reach = 1.2 * np.abs(shares - p).max() or 0.05
        ax.set(xscale="log", xlim=(1, len(kept)), ylim=np.clip([p - reach, p + reach], -0.01, 1.01))
        ax.set_xlabel(_("runs kept: {kept} of {runs}").format(**tally))
        ax.set_ylabel(_("share of {state}").format(state=text(problem.states[i], 24, 2)))
        ax.xaxis.set_major_formatter(lambda count, __: number(count, 9))
        ax.xaxis.set_minor_locator(NullLocator())
    return ax


def _problem(prior: Any, experiment: Experiment) -> Problem:
    """The prior in floats, as a problem that the experiment's rows can be matched with."""
    if not isinstance(experiment, Experiment):
        raise ValueError(_("Give the likelihoods as a c4.Experiment."))
    if not isinstance(prior, Problem):
        if not is_list(prior):
            raise ValueError(_("Give the prior as a list of probabilities, or as a dict by state."))
        states = own_labels(prior) or experiment.states
        prior = Problem(
            loss=[[0] * len(states or prior)], rows="actions", states=states, prior=prior
        )
    return experiment.backed(prior.numeric())


def _place(label: Any, labels: Sequence[Any]) -> int:
    if label not in labels:
        some = ", ".join(map(repr, labels[:15])) + ", …" * (len(labels) > 15)
        message = _("There is no {label} here. Choose one of: {labels}.")
        raise ValueError(message.format(label=repr(label), labels=some))
    return labels.index(label)


def _count(states: Sequence[Any], most: int) -> int:
    if len(states) > most:
        message = _("This figure has room for {most} states, not {count}. Merge or drop some.")
        raise ValueError(message.format(most=most, count=len(states)))
    return len(states)


def _floats(by_state: dict[Any, Any]) -> Any:
    try:
        return np.array(list(by_state.values()), dtype=float)
    except TypeError:
        raise ValueError(_("A figure needs numbers. Give each symbol a value first.")) from None


def posterior_density(
    posterior: Posterior, span: Any = None, ax: Axes | None = None, interval: Any = None
) -> Axes:
    """Prior, likelihood and posterior on one axis, with `interval=(low, high)` shaded.

    The likelihood, and a prior that is improper, are rescaled to an area of 1 in the picture.
    """
    after = posterior.numeric()
    ends = () if interval is None else plot_ends(interval)
    x = plot_points([after], span, spare=0.5, including=ends)
    before = Posterior(after.theta, after.prior, support=after._given_support).numeric()
    proper = before.marginal != np.inf
    prior = before.pdf(x) if proper else unit_area(after.prior, after.theta, x)
    likelihood, density = unit_area(after.likelihood, after.theta, x), after.pdf(x)
    top = curve_height(after, density)
    with figure(ax) as ax:
        [first] = ax.plot(x, prior, color=GREY, gid="prior")
        [second] = ax.plot(x, likelihood, "--", color=ORANGE, zorder=3, gid="likelihood")
        ax.plot(x, density, color=BLUE, gid="posterior")
        ax.fill_between(x, density, color=BLUE, alpha=0.12, linewidth=0)
        if ends:
            inside = np.unique(x.clip(*ends))
            ax.fill_between(inside, after.pdf(inside), color=BLUE, alpha=0.3, lw=0, gid="interval")
        label_point(ax, x[density.argmax()], min(density.max(), top), _("posterior"), color=BLUE)
        label_line(ax, second, _("likelihood (rescaled)"), at=0.3)
        label_line(ax, first, _("prior") if proper else _("improper prior (rescaled)"))
        top = np.clip(max(prior.max(), likelihood.max()), top, 2 * top)
        frame(ax, after.theta, x, 1.15 * top, _("density"))
    return ax
