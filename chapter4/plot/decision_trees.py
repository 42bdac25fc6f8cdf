"""Figures for decision trees: the tree itself, its risk profiles, and a tornado diagram."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import sympy as sp
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.font_manager import FontProperties
from matplotlib.textpath import text_to_path

from chapter4.core.experiment import Experiment
from chapter4.core.language import _
from chapter4.core.numbers.scalars import exact
from chapter4.core.problem import Problem
from chapter4.core.tree import Tree
from chapter4.plot.canvas.drawing import MARK, MOST_LEVELS, RIM, Drawing
from chapter4.plot.canvas.lettering import BLUE, GREY, INK, ORANGE, SMALL, TYPE, number
from chapter4.plot.canvas.style import FONTS, SIZE, colour, figure, text
from chapter4.results.outline import opened
from chapter4.results.rollback import Rollback
from chapter4.theory.decision_trees import roll_back

MOST_ENDS = 48  # in one figure
MOST_PROFILES, MOST_BARS, STEPS = 6, 16, 20


def _solved(subject: Any) -> Rollback:
    if isinstance(subject, Rollback):
        return subject
    return roll_back(Tree.from_problem(subject) if isinstance(subject, Problem) else subject)


def tree(
    problem: Problem | Tree | Rollback,
    experiment: Experiment | None = None,
    cost: Any = None,
    ax: Axes | None = None,
    *,
    solved: bool = True,
) -> Axes:
    """A `Tree`, the result of `roll_back`, or a table's tree, with its pruned branches struck out.

    A table may come with an experiment; with a cost too, its tree opens with the choice to buy.
    `solved=False` leaves the rolling back to the reader. Far branches of a large tree are folded.
    """
    if experiment is None and cost is not None:
        raise ValueError(_("A cost needs an experiment to pay for: give experiment= too."))
    bare = isinstance(problem, Problem) and problem.prior is None and experiment is None
    if isinstance(problem, Problem) and bare:  # any prior gives the shape, and is not shown
        problem = problem.with_prior([sp.Rational(1, len(problem.states))] * len(problem.states))
    if experiment is None:
        result = _solved(problem)
    else:
        offer = {_("buy"): (experiment, 0 if cost is None else cost)}
        result = roll_back(Tree.from_problem(problem, offer))  # type: ignore[arg-type]
        result = result.after(0) if cost is None else result
    solved = solved and not bare
    if ax is not None:
        _spread(ax)
    ends = MOST_ENDS if ax is None else max(2, min(MOST_ENDS, int(_room(ax)[1] / 12) - 2))
    drawing = Drawing(opened(result, ends, MOST_LEVELS, solved), _width, solved, chances=not bare)
    size = max(SIZE[0], drawing.width / 72 + 0.2), max(2.6, 1.2 * drawing.height / 72)
    with figure(ax, size) as axes:
        width, height = _room(axes) if ax else (drawing.width, drawing.height)
        _paint(drawing, axes, min(1, width / drawing.width, height / drawing.height))
    return axes


def _spread(ax: Axes) -> None:
    """A tree needs no margins for ticks, so an Axes that is alone fills all below its title."""
    place = ax.get_subplotspec()
    if ax.figure.axes == [ax] and place and place.get_geometry()[:2] == (1, 1):
        title = 2.4 * TYPE / 72 * ax.figure.dpi / ax.figure.bbox.height
        ax.set_position((0.01, 0.01, 0.98, 0.99 - title))


def _room(ax: Axes) -> tuple[float, float]:
    return ax.bbox.width * 72 / ax.figure.dpi, ax.bbox.height * 72 / ax.figure.dpi


def _width(line: str) -> float:
    font = FontProperties(family=FONTS, size=SMALL)
    return float(text_to_path.get_text_width_height_descent(line, font, False)[0])


def _paint(drawing: Drawing, ax: Axes, scale: float) -> None:
    if drawing.strokes:
        paths, colours, widths = zip(*drawing.strokes, strict=True)
        ax.add_collection(LineCollection(paths, colors=colours, linewidths=widths))
    look: dict[str, Any] = {"ms": MARK * scale, "mfc": "white", "mew": RIM, "clip_on": False}
    for x, y, chance, shade in drawing.marks:
        ax.plot(x, y, "o" if chance else "s", color=shade, **look)
    look = {"fontsize": SMALL * scale, "linespacing": 1.1, "parse_math": False, "in_layout": False}
    for x, y, words, shade, ha, va in drawing.words:
        ax.text(x, y, words, color=shade, ha=ha, va=va, **look)
    ax.set(xlim=(0, drawing.right), ylim=(drawing.height, 0), xticks=[], yticks=[])
    ax.set_axis_off()


def risk_profile(subject: Problem | Tree | Rollback, ax: Axes | None = None) -> Axes:
    """For each first move, played on at its best: the chance of each outcome or a smaller one."""
    result = _solved(subject)
    if result.tree.symbols:
        result.tree.numeric()  # refuses, and names them
    plans = {_("the best plan"): result}
    if result.best:
        moves = opened(result, MOST_PROFILES + 1, 1).branches
        plans = {x.label: x.to for x in moves if x.to}
    profiles = [np.array([*plan.profile.items()], dtype=float).T for plan in plans.values()]
    low, high = min(x[0] for x, __ in profiles), max(x[-1] for x, __ in profiles)
    margin = 0.08 * (high - low) or 1
    with figure(ax) as ax:
        for k, (label, (x, p)) in enumerate(zip(plans, profiles, strict=True)):
            name = _("{plan}: mean {mean}").format(plan=text(label, 24, 2), mean=number(x @ p))
            steps = [low - margin, *x, high + margin], [0, *p.cumsum(), 1]
            width = 3.2 if label in result.best else 1.8
            ax.step(*steps, where="post", color=colour(k), lw=width, label=name, gid="profile")
            if len(x) <= 20:
                ax.plot(x, p.cumsum(), "o", color=colour(k), markersize=6)
        outcome = _("loss") if result.tree.sense == "loss" else _("payoff")
        ax.set(xlim=(low - margin, high + margin), ylim=(-0.03, 1.05), xlabel=outcome)
        ax.set_ylabel(_("probability of this or less"))
        ax.xaxis.set_major_formatter(lambda x, __: number(x))
        ax.locator_params(axis="x", nbins=5)
        ax.legend(loc="upper left", bbox_to_anchor=(1, 1), handlelength=1.2)
    return ax


def tornado(
    subject: Problem | Tree | Rollback, ranges: Mapping[sp.Symbol, Any], ax: Axes | None = None
) -> Axes:
    """How far the value swings as each symbol alone moves over its `(low, base, high)`.

    Where the best first move is no longer that of the base case, the bar is orange.
    """
    start = _solved(subject)
    model, spans = start.tree, _spans(start.tree, ranges)
    bases = {symbol: span[1] for symbol, span in spans.items()}
    base = roll_back(model.subs(bases))
    sweeps = {}
    for symbol, (low, middle, high) in spans.items():
        points = sorted({middle, *(low + (high - low) * k / STEPS for k in range(STEPS + 1))})
        results = [roll_back(model.subs(bases | {symbol: x})) for x in points]
        same = [not base.best or bool({*base.best} & {*x.best}) for x in results]
        sweeps[symbol] = np.array([x.value for x in results], dtype=float), same, points
    order = sorted(sweeps, key=lambda symbol: -np.ptp(sweeps[symbol][0]))
    with figure(ax, (SIZE[0], max(2.6, 1.2 + 0.4 * len(order)))) as ax:
        for row, symbol in enumerate(order):
            values, same, tried_at = sweeps[symbol]
            ax.barh(row, np.ptp(values), 0.55, values.min(), color=BLUE, gid="swing")
            for k in range(len(values) - 1):
                if not (same[k] or same[k + 1]):
                    ax.barh(row, values[k + 1] - values[k], 0.55, values[k], color=ORANGE)
            other = values[np.logical_not(same)]  # a sure sum has no width, yet must be seen
            ax.vlines(other, row - 0.275, row + 0.275, ORANGE, linewidth=5, gid="other")
            tried = [0, len(values) - 1, *range(len(values))]  # where values tie, name an end
            least, most = min(tried, key=values.item), max([tried[1], *tried], key=values.item)
            for k, side in (least, -1), (most, 1):
                x, end = values[k], tried_at[k]
                place: Any = {"ha": "right" if side < 0 else "left", "va": "center", "size": SMALL}
                ax.annotate(
                    number(end), (x, row), (5 * side, 0), textcoords="offset points", **place
                )
        ax.axvline(float(base.value), color=INK, linewidth=1)
        names = [text(sp.pretty(symbol, use_unicode=True), 20, 2) for symbol in order]
        ax.set_yticks(range(len(order)), names)
        ax.use_sticky_edges = False
        ax.margins(x=0.16)
        ax.set(ylim=(len(order) - 0.4, -0.6), xlabel=base.measure)
        ax.xaxis.set_major_formatter(lambda x, __: number(x))
        title = _("Base case: {value}").format(value=number(base.value))
        ax.set_title(title)
        if not all(all(sweep[1]) for sweep in sweeps.values()):
            ax.set_title(_("orange: another first move"), loc="right", color=GREY, size=SMALL)
    return ax


def _spans(model: Tree, ranges: Any) -> dict[sp.Symbol, list[sp.Expr]]:
    given = ranges if isinstance(ranges, Mapping) else {}
    spans = {x: [exact(y, str(x)) for y in span] for x, span in given.items() if np.ndim(span) == 1}
    fine = (
        len(x) == 3 and all(y.is_number for y in x) and x[0] <= x[1] <= x[2] for x in spans.values()
    )
    if {*spans} != model.symbols or not all(fine) or not 0 < len(spans) <= MOST_BARS:
        message = _(
            "A tornado needs a tree with 1 to {most} symbols, and (low, base, high) for each "
            "of them: {symbols}."
        )
        symbols = ", ".join(sorted(map(str, model.symbols))) or "—"
        raise ValueError(message.format(most=MOST_BARS, symbols=symbols))
    return spans
