"""The price of information in utility: the payment c with Σ_x max_a Σ_θ p(x, θ)·u(y − c) equal to
the best expected utility without it.

A payment may push an outcome below where the utility exists and rises. That action is then ruin.
"""

from typing import Any

import numpy as np
import sympy as sp

from chapter4.core.language import _
from chapter4.core.numbers.arrays import Array, Exact, Floats, Values
from chapter4.core.numbers.scalars import show, sign
from chapter4.core.utility import GAIN, Utility
from chapter4.solvers.curve import Curve, rises_from
from chapter4.solvers.equivalents import FEW_DIGITS, bisect, expected_utilities
from chapter4.solvers.roots import crossings


class Pricing:
    """`joint` is p(x, θ), with a row for each observation; `gains` has a row for each state."""

    def __init__(
        self, utility: Utility, joint: Array, prior: Array, gains: Array, cost: Array
    ) -> None:
        self.utility, self.joint, self.prior, self.gains = utility, joint, prior, gains
        self.cost, self.symbolic = cost, joint.symbolic or prior.symbolic or utility(gains).symbolic
        if self.symbolic:
            return
        self.u, self.curve = utility.varying, Curve(utility.varying, gains)
        self.least, most = (x.exact().item() for x in (gains.min().min(), gains.max().max()))
        reach = most - self.least + 1 + (0 if cost.symbolic else abs(cost.exact().item()))
        low = self.least - reach
        self.floor = utility.span[0] if utility.span else rises_from(self.u, low, most)
        self.closed = bool(self.floor.is_finite and self.u(self.floor).is_real)  # as for √y at 0
        with self.curve.precision():
            self.weights, self.table = self.curve.numbers(joint), self.curve.numbers(gains)
            self.edge = self.curve.numbers(Exact.of(max(self.floor, low))).item()

    def _ruinous(self) -> bool:
        """Whether the cost pushes an outcome out of the range in which the utility rises."""
        if self.symbolic or self.cost.symbolic or self.utility.span or self.floor == -sp.oo:
            return False
        left = self.least - self.cost.exact().item() - self.floor
        return self.floor <= self.least and sign(left) < (0 if self.closed else 1)

    def _weighted(self, payment: Any, flat: bool = False) -> Values:
        """Σ_θ p(x, θ)·u(y − payment). With `flat`, u stays level below its range."""
        paid = self.table - payment
        below = paid < self.edge if self.closed else paid <= self.edge
        flat = flat or self.utility.span is not None  # the most that it could be there
        utilities = self.curve(np.where(below, self.edge if flat else self.table, paid))
        if not self.curve.fine:
            utilities = np.maximum(utilities, -1e300)  # 0 × ∞ would be NaN
        weighted = self.weights @ utilities
        if flat or not below.any():
            return np.asarray(weighted)
        return np.where((self.weights > 0) @ below, -np.inf, weighted)

    def informed(self) -> Array:
        """The best expected utility after paying and observing."""
        if not self._ruinous():
            return (self.joint @ self.utility(self.gains - self.cost)).max(axis=1).sum()
        self.price()  # refuses, if even the price lies beyond ruin
        with self.curve.precision():
            best = self._weighted(self.curve.numbers(self.cost)).max(axis=1).sum()
        return Floats(float(self.utility.formula - self.u(GAIN)) + float(best))

    def advantage(self) -> Array:
        """How much more expected utility that is than acting at once."""
        paid = expected_utilities(self.utility, self.joint, self.gains - self.cost)
        return (
            paid.max(axis=1).sum() - expected_utilities(self.utility, self.prior, self.gains).max()
        )

    def price(self) -> Array:
        if self.symbolic:
            raise ValueError(_("A price in utility needs numbers; put one in for each symbol."))
        exact = expected_utilities(self.utility, self.joint, self.gains)
        # A report given as posteriors may imply another prior, and then be worth less than nothing.
        coherent = not (self.joint.sum() - self.prior).signs().any()
        if coherent and (-exact).is_least().all(axis=0).any():  # one action is always best
            return Exact(0).like(self.gains)
        if self.floor > self.least:
            message = _("The utility must rise over all the outcomes, but stops below {gain}.")
            raise ValueError(message.format(gain=show(self.floor)))
        with self.curve.precision():
            without = (self.curve.numbers(self.prior) @ self.curve(self.table)).max()

            def too_much(payment: Any, flat: bool = False) -> Values:
                return np.asarray(self._weighted(payment, flat).max(axis=1).sum() <= without)

            spread = np.ptp(self.table)
            least = 0 * spread if coherent else -spread
            price = bisect(too_much, np.array(least), np.array(spread)).item()
            margin = 1e-6 * abs(price) + 1e-12 * spread
            rule = self._weighted(max(price - margin, least)).argmax(axis=1)
            if self.closed and not self.utility.span:
                kept = self._weighted(price + margin, flat=True)[np.arange(len(rule)), rule]
                if kept.sum() > without:  # still worth more, but nothing is left to pay with
                    message = _(
                        "The price needs the utility below the gain {gain}, where it has no value "
                        "or does not rise. Add the starting wealth."
                    )
                    raise ValueError(message.format(gain=show(self.floor)))
        possible = self.joint.signs() > 0
        outcomes = self.gains.T[rule][possible]
        found: Array = Floats(float(price), 1e-9 * abs(float(price)))
        if not isinstance(self.gains, Floats):
            terms = zip(self.joint[possible].values, outcomes.values, strict=True)
            now = expected_utilities(self.utility, self.prior, self.gains).max().item()
            gap = sp.Add(*(w * self.u(y - GAIN) for w, y in terms)) - now
            found = Exact.of(self._as_formula(gap, float(price), float(margin)))
        self.utility.check_span(outcomes - found)
        return found

    def _as_formula(self, gap: sp.Expr, price: float, margin: float) -> sp.Expr:
        """The zero of the gap beside the price that was found."""
        low, high = sp.Rational(price - margin), sp.Rational(price + margin)
        plain = self.joint.exact().rational and not gap.has(sp.floor, sp.ceiling)
        if self.curve.lost > FEW_DIGITS or not plain:
            return sp.Float(price)
        roots = crossings(sp.expand(gap, log=False, multinomial=False), GAIN, low, high)
        return min(roots, key=lambda root: abs(float(root) - price), default=sp.Float(price))
