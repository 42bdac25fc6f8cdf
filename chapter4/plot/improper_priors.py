"""§4.5: priors that flatten, estimates, and the risks of rules."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import sympy as sp
from matplotlib.axes import Axes

from chapter4.core.language import _
from chapter4.core.numbers.arrays import Reals
from chapter4.core.numbers.scalars import exact
from chapter4.plot.canvas.densities import (
    POINTS,
    curve_height,
    frame,
    logs_at,
    named_curves,
    plot_ends,
    plot_points,
    quantiles,
    values_at,
)
from chapter4.plot.canvas.labels import label_line, label_point
from chapter4.plot.canvas.lettering import GREY, INK, number
from chapter4.plot.canvas.style import colour, figure, panels, text
from chapter4.theory.bayes_theorem import Posterior
from chapter4.theory.improper_priors import Loss


def flattening(
    posterior: Posterior, priors: Mapping[Any, Any], span: Any = None, ax: Axes | None = None
) -> Axes:
    """Named priors closing in on the posterior's own (left), and their posteriors on it (right).

    A constant factor in a prior cancels, so each is scaled to touch the limit from below.
    """
    limit, theta = posterior.numeric(), posterior.theta
    others = [
        Posterior(theta, prior, limit.likelihood, limit._given_support).numeric()
        for prior in named_curves(priors, _("the priors")).values()
    ]
    x = plot_points([*others, limit], span, spare=0.3)
    ceiling = logs_at(limit.prior, theta, x)
    level = logs_at(limit.prior, theta, quantiles(limit, 50))
    names = [*(text(name, 16, 2) for name in priors), _("the limit")]
    with figure(ax) as ax:
        left, right = panels(ax, 2)
        for i, (each, name) in enumerate(zip([*others, limit], names, strict=True)):
            style: Any = {"color": INK, "ls": "--"} if each is limit else {"color": colour(i)}
            logs, weighty = logs_at(each.prior, theta, x), ceiling > -np.inf
            excess = np.max(logs[weighty] - ceiling[weighty], initial=-1e300)
            shape = np.exp(np.minimum(logs - excess - level, 50))
            left.plot(x, shape, gid="prior", label=name, **style)
            right.plot(x, each.pdf(x), gid="posterior", **style)
        left.legend(loc="upper right", handlelength=1.5, labelspacing=0.2, borderaxespad=0)
        rows = sum(1 + name.count("\n") for name in names)  # the legend goes above the curves
        frame(
            left, theta, x, min(shape.max(), 3) / max(0.92 - 0.07 * rows, 0.2), _("relative height")
        )
        top = max(curve_height(each, each.pdf(x)) for each in (*others, limit))
        frame(right, theta, x, 1.1 * top, _("density"))
        left.set_title(_("priors"))
        right.set_title(_("posteriors"))
    return ax


def estimates(
    posterior: Posterior, losses: Mapping[Any, Loss], span: Any = None, ax: Axes | None = None
) -> Axes:
    """The posterior density, with the best estimate under each named loss."""
    after = posterior.numeric()
    best = [after.estimate(loss) for loss in named_curves(losses, _("the losses")).values()]
    x = plot_points([after], span, spare=0.05, including=best)
    density = after.pdf(x)
    top = curve_height(after, density)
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
        frame(ax, after.theta, x, top * (1.2 + 0.17 * len(best)), _("posterior density"))
    return ax


def risk_curves(risks: Mapping[Any, Any], span: Any, ax: Axes | None = None) -> Axes:
    """R(θ, δ) for named rules, each a formula in one symbol or a function of θ.

    A rule that another beats throughout the span is dashed, and the gap between them is shaded.
    """
    x = np.linspace(*plot_ends(span), POINTS + 1)
    risks = {
        name: risk if callable(risk) and not isinstance(risk, sp.Basic) else exact(risk, str(name))
        for name, risk in named_curves(risks, _("the risks")).items()
    }
    symbols = sp.Tuple(*(r for r in risks.values() if isinstance(r, sp.Expr))).free_symbols
    if len(symbols) > 1:
        names = ", ".join(sorted(map(str, symbols)))
        message = _("The risks have the symbols {symbols}. Give all but the parameter a value.")
        raise ValueError(message.format(symbols=names))
    theta = next(iter(symbols), sp.Symbol("theta"))
    with np.errstate(all="ignore"):
        curves = np.array([values_at(risk, theta, x) for risk in risks.values()])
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
        highest = np.nanmax(curves)
        frame(ax, theta, x, 1.15 * highest if highest > 0 else 1, _("risk R(θ, δ)"))
        ax.set_ylim(bottom=min(0, 1.15 * np.nanmin(curves)))
    return ax


def _beats(first: Reals, second: Reals) -> bool:
    gap = np.where(np.isclose(first, second, rtol=1e-12, atol=0), 0, second - first)
    return bool(gap.min() >= 0 and gap.max() > 0)
