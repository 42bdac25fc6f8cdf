"""Searches in floats: where a cdf is level, a density highest, and an expected loss least."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np
import sympy as sp

from chapter4.core.language import _
from chapter4.solvers.integration.errors import Unresolved, several_estimates
from chapter4.solvers.integration.integrand import lowest
from chapter4.solvers.integration.logspace import quietly
from chapter4.solvers.integration.numeric import Numeric

Span = tuple[float, float]


def level_stretch(posterior: Numeric, q: sp.Expr) -> Span | None:
    """The stretch, between two peaks, all along which P(θ ≤ t) is q to eleven digits."""
    low, high = _around(posterior, q, 11)
    if high - low <= max(1e-6 * posterior.width, 8 * np.spacing(abs(high))):
        return None
    lower, higher = _around(posterior, q, 8)  # on a slope, a thousand times as far apart
    return (low, high) if high - low > 0.1 * (higher - lower) else None


def _around(posterior: Numeric, q: sp.Expr, digits: int) -> Span:
    nudge = min(q, 1 - q) / 10**digits
    return posterior.quantile(q - nudge), posterior.quantile(q + nudge)


@quietly
def least_quantile(posterior: Numeric, q: sp.Expr) -> float:
    """The least t with P(θ ≤ t) = q. Rounding hides it in a deep valley, but not before a gap."""
    stretch = level_stretch(posterior, q)
    if stretch and posterior.integrand.at(np.array([sum(stretch) / 2]))[0] > -np.inf:
        raise Unresolved
    return stretch[0] if stretch else posterior.quantile(q)


@quietly
def highest_density(posterior: Numeric, level: float) -> Span:
    """Lower a line across the density until the θ above it have probability `level`."""
    from scipy.optimize import brentq

    f = posterior.integrand
    anchor, direction, start, stop = posterior.whole.panels.T[:4, :, None]
    nodes = anchor + direction * np.exp(start + (stop - start) * np.linspace(0, 1, 33))
    x = np.unique(np.r_[f.grid(), f.peaks, nodes.ravel()])
    x = x[(f.low < x) & (x < f.high) & ~np.isnan(f.at(x))]
    heights = f.at(x)  # logarithms

    def above(line: float) -> Any:
        def excess(t: float) -> float:
            return float(np.clip(np.nan_to_num(f.at(np.array([t]))[0] - line, nan=-9), -9, 9))

        inside = heights >= line
        [turns] = np.nonzero(np.diff(inside))
        cuts = [brentq(excess, x[i], x[i + 1], xtol=1e-300, disp=False) for i in turns]
        return np.reshape([f.low] * int(inside[0]) + cuts + [f.high] * int(inside[-1]), (-1, 2))

    def surplus(line: float) -> float:
        below = [posterior.cdf(sp.Float(end)) for end in above(line).ravel()]
        return sum(below[1::2]) - sum(below[::2]) - level

    top = heights[np.isfinite(heights)].max()
    bottom = max(heights[np.isfinite(heights)].min() - 1, top - 800)
    if surplus(bottom) * surplus(top + 1e-9) > 0:
        raise Unresolved
    line = brentq(surplus, bottom, top + 1e-9, xtol=1e-13, disp=False)
    if abs(surplus(line)) > 1e-6:
        message = _("The density is level there, so no one interval is highest. Use equal tails.")
        raise ValueError(message)
    pieces = above(line)
    if len(pieces) > 1:
        message = _("The region of highest density is not one interval, but {pieces}.")
        listed = ", ".join(f"({low:.6g}, {high:.6g})" for low, high in pieces)
        raise ValueError(message.format(pieces=listed))
    return float(pieces[0, 0]), float(pieces[0, 1])


def least(function: Callable[[float], float], starts: list[float]) -> float | None:
    """The best minimum among the starts or downhill from them; None if all are infinite."""
    values = {x: function(x) for x in starts}
    if min(values.values()) == math.inf:
        return None
    for __ in range(80):
        points = sorted(values)
        floor = min(values.values())
        ends = [i for i in (0, -1) if values[points[i]] <= floor + 1e-10 * abs(floor)]
        if not ends:
            break
        if sum(values[x] <= floor + 1e-10 * abs(floor) for x in values.keys() - starts) > 3:
            raise no_minimum()  # it has levelled off
        for i in ends:
            beyond = points[i] + (points[i] - points[-1 - i] or 1.0)
            values[beyond] = function(beyond)
    else:
        raise no_minimum()
    dips = [
        (left, x, right)
        for left, x, right in zip(points, points[1:], points[2:], strict=False)
        if values[x] < values[left] and values[x] <= values[right]
    ]
    best = sorted(dips, key=lambda dip: values[dip[1]])[:3]
    refined = [lowest(function, left, right) for left, __, right in best]
    x, start = min(refined, key=function), best[0][1]
    x = start if values[start] < function(x) - 1e-10 * abs(values[start]) else x
    # A rival as low, in another dip or a short step away, is a tie.
    floor, step = function(x), min(right - left for left, __, right in best) / 10
    rivals = [y for y in refined if abs(y - x) > step] + [x - step, x + step]
    if tied := [y for y in rivals if function(y) <= floor + 1e-11 * abs(floor)]:
        raise several_estimates(sorted([x, *tied]))
    return x


def no_minimum() -> ValueError:
    return ValueError(
        _(
            "The expected loss has no minimum in a. Check that the loss grows as the estimate "
            "moves away, on both sides."
        )
    )
