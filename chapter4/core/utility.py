"""A utility of gains, given as a formula or as assessed points, as one sympy function."""

from collections.abc import Mapping
from itertools import pairwise
from typing import Any

import numpy as np
import sympy as sp

from chapter4.core.language import _
from chapter4.core.numbers.arrays import Array, Floats, Values
from chapter4.core.numbers.scalars import exact, show, sign

GAIN = sp.Dummy("y", real=True)
MOST_CHECKED = 50


class Utility:
    """u(y) as `.formula` in `GAIN`. Assessed points are joined by lines and cover `.span`."""

    def __init__(self, given: Any, gains: Array) -> None:
        self.span: tuple[sp.Expr, sp.Expr] | None = None
        if isinstance(given, Mapping):
            self.formula, self.span = _joined(given)
        else:
            self.formula = _formula(given, gains)
        self.function = sp.Lambda(GAIN, self.formula)
        # Without its constant, 1 − e^(−y) still tells large gains apart in floats.
        __, varying = sp.expand_mul(self.formula).as_independent(GAIN, as_Add=True)
        self.varying = sp.Lambda(GAIN, varying)

    def __call__(self, gains: Array) -> Array:
        """The utility of each gain. It must exist, and must not fall as the gain rises."""
        self.check_span(gains)
        flat = gains.rearranged(np.ravel)
        with np.errstate(all="ignore"):
            try:
                utilities = flat.map(self.function)
            except TypeError:  # a complex number in a comparison
                raise ValueError(_("The utility is not a real number for every gain.")) from None
        if isinstance(utilities, Floats):
            real = np.isfinite(utilities.values)
            if not real.all() and self.function(flat[np.argmin(real)].exact().item()).is_real:
                return self(gains.exact())  # it exists, but is too large for a float
        else:
            real = np.array([bool(u.free_symbols or u.is_real) for u in utilities.values])
        if not real.all():
            message = _(
                "The utility has no finite value at the gain {gain}. A loss l is the gain −l; "
                "for a logarithm or a root, add the starting wealth."
            )
            raise ValueError(message.format(gain=show(flat.values[np.argmin(real)])))
        if not (flat.symbolic or utilities.symbolic):
            _check_rising(flat, utilities)
        return utilities.rearranged(lambda entries: entries.reshape(gains.shape))

    def margins(self, gain: sp.Expr) -> list[sp.Expr]:
        """How far a gain lies inside each end of the assessed points."""
        return [gain - self.span[0], self.span[1] - gain] if self.span else []

    def check_span(self, gains: Array) -> None:
        if self.span is None or gains.symbolic:
            return
        flat = gains.rearranged(np.ravel)
        low, high = self.span
        for gain in (flat.min().exact().item(), flat.max().exact().item()):
            if sign(gain - low) < 0 or sign(high - gain) < 0:
                message = _(
                    "The assessed utilities cover gains from {low} to {high}, but {gain} is "
                    "needed. Add a point there; a loss l is the gain −l."
                )
                raise ValueError(message.format(low=show(low), high=show(high), gain=show(gain)))


def blurs(u: sp.Lambda, gains: Values, step: float) -> bool:
    """Whether u's values in float64 would lose a change of `step` in these gains.

    >>> [blurs(sp.Lambda(GAIN, 1 - sp.exp(-GAIN)), np.array([w, w + 1]), 1e-6) for w in (0, 40)]
    [False, True]
    """
    if u.free_symbols:
        return False
    y = np.unique(gains)
    utilities, gaps = Floats(y).map(u).numeric(), np.diff(y)
    with np.errstate(all="ignore"):
        seen = np.abs(np.diff(utilities.values)) * step > (utilities.error[1:] + 1e-300) * gaps
    lost = np.flatnonzero(~seen & (gaps > step))
    # Where the utility is level or does not exist, nothing is lost.
    ends = [u(exact(y[i + 1])) - u(exact(y[i])) for i in (*lost[:1], *lost[-1:])]
    return any(rise.is_real and rise != 0 for rise in ends)


def _formula(given: Any, gains: Array) -> sp.Expr:
    if isinstance(given, sp.Expr) and not isinstance(given, sp.Lambda):
        if len(given.free_symbols) != 1:
            raise ValueError(_("Say which symbol is the gain: give the utility as lambda y: …"))
        return exact(given.subs(given.free_symbols.pop(), GAIN))
    message = _(
        "Write the utility with sympy (sp.exp, sp.log, sp.Piecewise), such as "
        "lambda y: 1 - sp.exp(-y / 50), or give assessed points {gain: utility}."
    )
    try:
        formula = exact(given(GAIN), _("the utility"))
    except (TypeError, AttributeError, LookupError) as error:
        raise ValueError(message) from error
    # Python's == and dict.get do not fail on a symbol: they quietly take one branch.
    if not formula.has(GAIN) or _branches(given, formula, gains):
        raise ValueError(message)
    return formula


def _branches(given: Any, formula: sp.Expr, gains: Array) -> bool:
    """Whether the function differs from its formula, beyond rounding, at one of the first gains."""
    first = gains.rearranged(lambda entries: entries.ravel()[:MOST_CHECKED]).exact()
    pairs = [(given(gain), formula.xreplace({GAIN: gain})) for gain in set(first.values)]
    if all(direct == through for direct, through in pairs):
        return False
    real = [(float(a), float(b)) for a, b in pairs if b.is_number and b.is_real]
    size = max((abs(b) for __, b in real), default=0) or 1
    return any(abs(a - b) > 1e-6 * size for a, b in real)


def _joined(points: Mapping[Any, Any]) -> tuple[sp.Expr, tuple[sp.Expr, sp.Expr]]:
    known = {exact(y, _("a gain")): exact(u, _("a utility")) for y, u in points.items()}
    if len(known) < max(2, len(points)) or any(y.free_symbols for y in known):
        raise ValueError(_("Assess the utility at two or more different numeric gains."))
    gains = sorted(known)
    lines = [
        (known[a] + (known[b] - known[a]) / (b - a) * (GAIN - a), GAIN <= b)  # noqa: SIM300
        for a, b in pairwise(gains)
    ]
    return sp.Piecewise(*lines[:-1], (lines[-1][0], True)), (gains[0], gains[-1])


def _check_rising(gains: Array, utilities: Array) -> None:
    order = np.argsort(gains.ranks())
    falls = (utilities[order[1:]] - utilities[order[:-1]]).signs() < 0
    if falls.any():
        low, high = (show(gains.values[order[np.argmax(falls) + k]]) for k in (0, 1))
        message = _(
            "The utility falls from the gain {low} to the larger gain {high}. "
            "It must rise with the gain; a loss l is the gain −l."
        )
        raise ValueError(message.format(low=low, high=high))
