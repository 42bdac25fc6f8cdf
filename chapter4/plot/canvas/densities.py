"""Drawing densities: where to look, and at what scale."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import sympy as sp
from matplotlib.axes import Axes

from chapter4.core.language import _
from chapter4.core.numbers.arrays import Reals
from chapter4.core.numbers.scalars import exact
from chapter4.plot.canvas.style import text
from chapter4.solvers.integration.errors import needs_numbers
from chapter4.solvers.integration.logspace import Compiler
from chapter4.theory.bayes_theorem import Posterior

POINTS, MOST_CURVES = 400, 6


def named_curves(curves: Any, name: str) -> Mapping[Any, Any]:
    if not isinstance(curves, Mapping) or not 0 < len(curves) <= MOST_CURVES:
        message = _("Give {name} as a dict, with a name for each, and at most {most} of them.")
        raise ValueError(message.format(name=name, most=MOST_CURVES))
    return curves


def plot_ends(span: Any) -> tuple[float, float]:
    message = _("Give the span as (low, high), two numbers with low < high.")
    try:
        low, high = (float(exact(end)) for end in span)
    except (TypeError, ValueError):
        raise ValueError(message) from None
    if not low < high:
        raise ValueError(message)
    return low, high


def plot_points(posteriors: list[Posterior], span: Any, spare: float, including: Any = ()) -> Reals:
    """Points across the span and inside the support; more of them where a posterior is."""
    bulks = [quantiles(each, 1, 99) for each in posteriors]
    if span is None:
        low, high = min(*np.ravel(bulks), *including), max(*np.ravel(bulks), *including)
        span = low - spare * (high - low), high + spare * (high - low)
    low, high = np.clip(plot_ends(span), *np.array(posteriors[0]._given_support, dtype=float))
    if low == high:
        raise ValueError(_("The span lies outside the support. Choose one that overlaps it."))
    inset = 1e-12 * (high - low)  # a density may be infinite at an end
    around = [(2 * start - stop, 2 * stop - start) for start, stop in bulks]
    x = np.array([np.linspace(*ends, POINTS) for ends in ((low, high), *around)])
    return np.unique(x.clip(low + inset, high - inset))


def quantiles(posterior: Posterior, *percents: int) -> Reals:
    """Near enough to draw by, even in a valley so deep that `Posterior.quantile` refuses."""
    return np.array([posterior._in_floats.quantile(sp.Rational(p, 100)) for p in percents])


def values_at(risk: Any, theta: sp.Symbol, x: Reals) -> Reals:
    if isinstance(risk, sp.Expr):
        return np.asarray(Compiler(theta).value(risk)(x, np.zeros_like(x)), dtype=float)
    return np.array([risk(point) for point in x], dtype=float)


def logs_at(formula: sp.Expr, theta: sp.Symbol, x: Reals) -> Reals:
    if others := formula.free_symbols - {theta}:
        raise needs_numbers(others)
    with np.errstate(all="ignore"):
        logs, __ = Compiler(theta).logarithm(formula)(x, np.zeros_like(x))
    return np.asarray(np.nan_to_num(logs, nan=-np.inf, neginf=-np.inf))


def unit_area(formula: sp.Expr, theta: sp.Symbol, x: Reals) -> Reals:
    logs = logs_at(formula, theta, x)
    if logs.max() == -np.inf:
        return np.zeros_like(x)
    shape = np.exp(logs - logs.max())
    area = (np.gradient(x) * shape)[1:-1].sum()  # not the ends, which may be poles
    return np.asarray(shape / area)


def curve_height(posterior: Posterior, density: Reals) -> float:
    """The top of the curve, short of a spike at the edge that would flatten the rest."""
    body = posterior.pdf(quantiles(posterior, 25, 50, 75)).max()
    return float(min(density.max(), 4 * body) or body)


def frame(ax: Axes, theta: sp.Symbol, x: Reals, top: float, ylabel: str) -> None:
    written = sp.pretty(theta, use_unicode=True)
    ax.set(xlim=x[[0, -1]], ylim=(0, top), xlabel=text(written, 30, 1), ylabel=ylabel)
