"""Where a cdf is level, and where a density is highest, by quadrature."""

from typing import Any

import numpy as np
import sympy as sp

from chapter4.core.language import _
from chapter4.solvers.integration.errors import Unresolved
from chapter4.solvers.integration.numeric import Numeric, quietly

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
