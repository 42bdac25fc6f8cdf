"""Every action's score against one moving symbol, and the points where the best one changes."""

from typing import Any

import numpy as np
import sympy as sp
from matplotlib.axes import Axes

from chapter4.core.display import listed
from chapter4.core.language import _
from chapter4.core.numbers.arrays import Reals
from chapter4.core.numbers.scalars import show
from chapter4.plot.canvas.labels import label_line, label_point
from chapter4.plot.canvas.lettering import GREY, INK, PALE, SMALL, columns_of, number
from chapter4.plot.canvas.style import COLOURS, colour, figure, text
from chapter4.results.sensitivity import Sensitivity

STEPS = 240
MOST_NAMED = 8  # lines, or switch points, that get a label
STRIP = 0.085  # the height of the strip that names the winners, as a share of the Axes
LAMBDA = sp.Symbol("λ")


def sensitivity(result: Sensitivity, ax: Axes | None = None) -> Axes:
    """Draw a result of `c4.sensitivity`: the scores, their envelope and its switch points.

    The strip along the bottom names the best action. An endless range is cut past the last switch.
    """
    if not isinstance(result, Sensitivity):
        raise ValueError(_("Pass the result of c4.sensitivity(choice, symbol, low, high)."))
    actions = [*result.scores]
    edges = _edges(result)
    hair = 1e-9 * (edges[-1] - edges[0])  # a score may jump at a switch: sample both sides of it
    beside = [edge + side for edge in edges for side in (-hair, hair)][1:-1]
    x = np.union1d(np.linspace(edges[0], edges[-1], STEPS + 1), beside)
    scores = _scores(result, x)
    winners = [actions.index(x.best[0]) if x.best else 0 for x in result.segments]
    named = list(range(len(actions)) if len(actions) <= len(COLOURS) else dict.fromkeys(winners))
    colours = {j: colour(k) for k, j in enumerate(named)}

    with figure(ax) as ax:
        for j, curve in enumerate(scores):
            style: dict[str, Any] = {"color": colours.get(j, PALE), "zorder": 2 + (j in named)}
            [line] = ax.plot(x, curve, linewidth=1.3, gid="score", **style)
            if j in named and len(named) <= MOST_NAMED:
                label_line(ax, line, text(actions[j], 20, 2), at=_clearest(scores, j))
        for low, high, j, policy in zip(edges, edges[1:], winners, result.policies, strict=False):
            part = (low + hair <= x) & (x <= high - hair)
            ax.plot(x[part], scores[j, part], color=colours[j], lw=4, zorder=3, gid="envelope")
            moves = [move for best in policy.values() for move in best]
            _name_span(ax, low, high, edges[-1] - edges[0], moves, colours[j])
        bottom, top = ax.get_ylim()
        bottom -= 0.16 * (top - bottom)
        for point, at, j in zip(result.points, edges[1:], winners, strict=False):
            height = scores[j, np.searchsorted(x, at - hair)]
            ax.plot([at, at], [bottom, height], ":", color=GREY, linewidth=1)
            ax.plot(at, height, "o", color=INK, markersize=6, zorder=4, gid="switch")
            if len(result.points) <= MOST_NAMED:
                label_point(ax, at, height, _exactly(point))
        ax.set(xlim=(x[0], x[-1]), ylim=(bottom, top), xlabel=_letter(result.symbol))
        ax.set_ylabel(text(result.name, 36, 2))
    return ax


def between_criteria(ax: Axes, meaning: str, right: str) -> Axes:
    ticks = ["0\n" + _("Wald"), "0.2", "0.4", "0.6", "0.8", "1\n" + right]
    ax.set_xticks(np.linspace(0, 1, len(ticks)), ticks)
    ax.set_xlabel(meaning, labelpad=-8)
    return ax


def _edges(result: Sensitivity) -> list[float]:
    """The ends of the segments, with finite stand-ins for infinite ones."""
    edges = [float(result.segments[0].low), *(float(part.high) for part in result.segments)]
    finite = [edge for edge in edges if np.isfinite(edge)] or [0.0]
    reach = (finite[-1] - finite[0]) or abs(finite[0]) or 1.0
    return [edge if np.isfinite(edge) else _beyond(edge, finite, reach) for edge in edges]


def _beyond(end: float, finite: list[float], reach: float) -> float:
    return finite[-1] + reach if end > 0 else finite[0] - reach


def _scores(result: Sensitivity, x: Reals) -> Reals:
    """A row for each action. Where a score is undefined, its line has a gap."""
    formulas, t = result.scores.values(), sp.Dummy(real=True)
    curves = sp.lambdify(t, [score.xreplace({result.symbol: t}) for score in formulas])
    with np.errstate(all="ignore"):
        scores = np.array([np.broadcast_to(curve, x.shape) for curve in curves(x)], dtype=float)
    return np.where(np.isfinite(scores), scores, np.nan)


def _clearest(scores: Reals, j: int) -> float:
    """The fraction of the way along line j at which the other lines are farthest from it."""
    gaps = np.abs(np.delete(scores, j, axis=0) - scores[j]).min(axis=0, initial=np.inf)
    return float(np.clip(np.nan_to_num(gaps).argmax() / len(gaps), 0.05, 0.95))


def _name_span(ax: Axes, low: float, high: float, whole: float, best: Any, shade: str) -> None:
    ax.axvspan(low, high, 0, STRIP, color=shade, alpha=0.25, linewidth=0)
    points = (high - low) / whole * ax.bbox.width * 72 / ax.figure.dpi
    letters, words = int(points / (0.62 * SMALL)), listed(map(str, best))
    if letters >= min(8, len(columns_of(words)) or 1):
        place: dict[str, Any] = {"transform": ax.get_xaxis_transform(), "fontsize": SMALL}
        middle = (low + high) / 2
        ax.text(middle, STRIP / 2, text(words, letters, 1), ha="center", va="center", **place)


def _exactly(point: sp.Expr) -> str:
    """A short fraction as it is, and anything else as a decimal."""
    if isinstance(point, sp.Rational) and point.q < 100 and abs(point.p) < 1000:
        return str(point).replace("-", "−")
    return show(point) if point.is_Rational else f"≈ {number(point, 5)}"


def _letter(symbol: sp.Symbol) -> str:
    """The symbol as it looks in a formula: α for Symbol("alpha")."""
    return text(sp.pretty(symbol, use_unicode=True), 40, 1)
