"""A continuous parameter: its posterior (§4.3), and flat priors, estimates and risks (§4.5).

`span=(low, high)` is the range of θ to draw. Without it, the posterior chooses.
"""

from collections.abc import Mapping
from typing import Any

import numpy as np
import sympy as sp
from matplotlib.axes import Axes

from chapter4.core.language import _
from chapter4.core.numbers.scalars import exact
from chapter4.plot.labels import Floats, label_line, label_point
from chapter4.plot.lettering import BLUE, GREY, INK, ORANGE, number
from chapter4.plot.style import colour, figure, panels, text
from chapter4.solvers.integration.errors import needs_numbers
from chapter4.solvers.integration.logspace import Compiler
from chapter4.theory.losses import Loss
from chapter4.theory.posterior import Posterior

POINTS, MOST_CURVES = 400, 6


def posterior_density(
    posterior: Posterior, span: Any = None, ax: Axes | None = None, interval: Any = None
) -> Axes:
    """Prior, likelihood and posterior on one axis, with `interval=(low, high)` shaded.

    The likelihood, and a prior that is improper, are rescaled to an area of 1 in the picture.
    """
    after = posterior.numeric()
    ends = () if interval is None else _ends(interval)
    x = _points([after], span, spare=0.5, including=ends)
    before = Posterior(after.theta, after.prior, support=after._given_support).numeric()
    proper = before.marginal != np.inf
    prior = before.pdf(x) if proper else _unit_area(after.prior, after.theta, x)
    likelihood, density = _unit_area(after.likelihood, after.theta, x), after.pdf(x)
    top = _height(after, density)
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
        _frame(ax, after.theta, x, 1.15 * top, _("density"))
    return ax


def flattening(
    posterior: Posterior, priors: Mapping[Any, Any], span: Any = None, ax: Axes | None = None
) -> Axes:
    """Named priors closing in on the posterior's own (left), and their posteriors on it (right).

    A constant factor in a prior cancels, so each is scaled to touch the limit from below.
    """
    limit, theta = posterior.numeric(), posterior.theta
    others = [
        Posterior(theta, prior, limit.likelihood, limit._given_support).numeric()
        for prior in _named(priors, _("the priors")).values()
    ]
    x = _points([*others, limit], span, spare=0.3)
    ceiling = _logs(limit.prior, theta, x)
    level = _logs(limit.prior, theta, _quantiles(limit, 50))
    names = [*(text(name, 16, 2) for name in priors), _("the limit")]
    with figure(ax) as ax:
        left, right = panels(ax, 2)
        for i, (each, name) in enumerate(zip([*others, limit], names, strict=True)):
            style: Any = {"color": INK, "ls": "--"} if each is limit else {"color": colour(i)}
            logs, weighty = _logs(each.prior, theta, x), ceiling > -np.inf
            excess = np.max(logs[weighty] - ceiling[weighty], initial=-1e300)
            shape = np.exp(np.minimum(logs - excess - level, 50))
            left.plot(x, shape, gid="prior", label=name, **style)
            right.plot(x, each.pdf(x), gid="posterior", **style)
        left.legend(loc="upper right", handlelength=1.5, labelspacing=0.2, borderaxespad=0)
        rows = sum(1 + name.count("\n") for name in names)  # the legend goes above the curves
        _frame(
            left, theta, x, min(shape.max(), 3) / max(0.92 - 0.07 * rows, 0.2), _("relative height")
        )
        top = max(_height(each, each.pdf(x)) for each in (*others, limit))
        _frame(right, theta, x, 1.1 * top, _("density"))
        left.set_title(_("priors"))
        right.set_title(_("posteriors"))
    return ax


def estimates(
    posterior: Posterior, losses: Mapping[Any, Loss], span: Any = None, ax: Axes | None = None
) -> Axes:
    """The posterior density, with the best estimate under each named loss."""
    after = posterior.numeric()
    best = [after.estimate(loss) for loss in _named(losses, _("the losses")).values()]
    x = _points([after], span, spare=0.05, including=best)
    density = after.pdf(x)
    top = _height(after, density)
    with figure(ax) as ax:
        ax.plot(x, density, color=GREY, gid="posterior")
        ax.fill_between(x, density, color=GREY, alpha=0.12, linewidth=0)
        # A staircase of stems, so that each label has a row of its own.
        for step, i in enumerate(np.argsort(best)[::-1]):
            height = top * (1.12 + 0.17 * step)
            ax.plot([best[i]] * 2, [0, height], "-o", markevery=[1], color=colour(i), gid="best")
            words = _("{loss}: {estimate}").format(
                loss=text(list(losses)[i], 36, 1), estimate=number(best[i])
            )
            label_point(ax, best[i], height, words, color=colour(i))
        _frame(ax, after.theta, x, top * (1.2 + 0.17 * len(best)), _("posterior density"))
    return ax


def risk_curves(risks: Mapping[Any, Any], span: Any, ax: Axes | None = None) -> Axes:
    """R(θ, δ) for named rules, each a formula in one symbol or a function of θ.

    A rule that another beats throughout the span is dashed, and the gap between them is shaded.
    """
    x = np.linspace(*_ends(span), POINTS + 1)
    risks = {
        name: risk if callable(risk) and not isinstance(risk, sp.Basic) else exact(risk, str(name))
        for name, risk in _named(risks, _("the risks")).items()
    }
    symbols = sp.Tuple(*(r for r in risks.values() if isinstance(r, sp.Expr))).free_symbols
    if len(symbols) > 1:
        names = ", ".join(sorted(map(str, symbols)))
        message = _("The risks have the symbols {symbols}. Give all but the parameter a value.")
        raise ValueError(message.format(symbols=names))
    theta = next(iter(symbols), sp.Symbol("theta"))
    with np.errstate(all="ignore"):
        curves = np.array([_values(risk, theta, x) for risk in risks.values()])
    curves[np.isinf(curves)] = np.nan
    known = ~np.isnan(curves).any(axis=0)
    if not known.any():
        raise ValueError(_("The risks are not all finite anywhere in this span. Choose another."))
    with figure(ax) as ax:
        for i, (name, curve) in enumerate(zip(risks, curves, strict=True)):
            better = [other for other in curves if _beats(other[known], curve[known])]
            [line] = ax.plot(x, curve, "--" if better else "-", color=colour(i), gid="risk")
            if better:
                nearest = max(better, key=np.nansum)
                ax.fill_between(x, nearest, curve, color=colour(i), alpha=0.15, linewidth=0)
            label_line(ax, line, text(name, 30, 2), at=0.5)
        _frame(
            ax,
            theta,
            x,
            1.15 * np.nanmax(curves) if np.nanmax(curves) > 0 else 1,
            _("risk R(θ, δ)"),
        )
        ax.set_ylim(bottom=min(0, 1.15 * np.nanmin(curves)))
    return ax


def _beats(first: Floats, second: Floats) -> bool:
    gap = np.where(np.isclose(first, second, rtol=1e-12, atol=0), 0, second - first)
    return bool(gap.min() >= 0 and gap.max() > 0)


def _named(curves: Any, name: str) -> Mapping[Any, Any]:
    if not isinstance(curves, Mapping) or not 0 < len(curves) <= MOST_CURVES:
        message = _("Give {name} as a dict, with a name for each, and at most {most} of them.")
        raise ValueError(message.format(name=name, most=MOST_CURVES))
    return curves


def _ends(span: Any) -> tuple[float, float]:
    message = _("Give the span as (low, high), two numbers with low < high.")
    try:
        low, high = (float(exact(end)) for end in span)
    except (TypeError, ValueError):
        raise ValueError(message) from None
    if not low < high:
        raise ValueError(message)
    return low, high


def _points(posteriors: list[Posterior], span: Any, spare: float, including: Any = ()) -> Floats:
    """Points across the span and inside the support; more of them where a posterior is."""
    bulks = [_quantiles(each, 1, 99) for each in posteriors]
    if span is None:
        low, high = min(*np.ravel(bulks), *including), max(*np.ravel(bulks), *including)
        span = low - spare * (high - low), high + spare * (high - low)
    low, high = np.clip(_ends(span), *np.array(posteriors[0]._given_support, dtype=float))
    if low == high:
        raise ValueError(_("The span lies outside the support. Choose one that overlaps it."))
    inset = 1e-12 * (high - low)  # a density may be infinite at an end
    around = [(2 * start - stop, 2 * stop - start) for start, stop in bulks]
    x = np.array([np.linspace(*ends, POINTS) for ends in ((low, high), *around)])
    return np.unique(x.clip(low + inset, high - inset))


def _quantiles(posterior: Posterior, *percents: int) -> Floats:
    """Near enough to draw by, even in a valley so deep that `Posterior.quantile` refuses."""
    return np.array([posterior._in_floats.quantile(sp.Rational(p, 100)) for p in percents])


def _values(risk: Any, theta: sp.Symbol, x: Floats) -> Floats:
    if isinstance(risk, sp.Expr):
        return np.asarray(Compiler(theta).value(risk)(x, np.zeros_like(x)), dtype=float)
    return np.array([risk(point) for point in x], dtype=float)


def _logs(formula: sp.Expr, theta: sp.Symbol, x: Floats) -> Floats:
    if others := formula.free_symbols - {theta}:
        raise needs_numbers(others)
    with np.errstate(all="ignore"):
        logs, __ = Compiler(theta).logarithm(formula)(x, np.zeros_like(x))
    return np.asarray(np.nan_to_num(logs, nan=-np.inf, neginf=-np.inf))


def _unit_area(formula: sp.Expr, theta: sp.Symbol, x: Floats) -> Floats:
    logs = _logs(formula, theta, x)
    if logs.max() == -np.inf:
        return np.zeros_like(x)
    shape = np.exp(logs - logs.max())
    area = (np.gradient(x) * shape)[1:-1].sum()  # not the ends, which may be poles
    return np.asarray(shape / area)


def _height(posterior: Posterior, density: Floats) -> float:
    """The top of the curve, short of a spike at the edge that would flatten the rest."""
    body = posterior.pdf(_quantiles(posterior, 25, 50, 75)).max()
    return float(min(density.max(), 4 * body) or body)


def _frame(ax: Axes, theta: sp.Symbol, x: Floats, top: float, ylabel: str) -> None:
    written = sp.pretty(theta, use_unicode=True)
    ax.set(xlim=x[[0, -1]], ylim=(0, top), xlabel=text(written, 30, 1), ylabel=ylabel)
