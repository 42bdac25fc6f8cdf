"""Bayes' formula for densities (§4.3), and estimates from it (§4.4, §4.5).

π(θ|x) = f(x|θ)·π(θ) / m(x),  where  m(x) = ∫ f(x|θ)·π(θ) dθ.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from typing import Any

import numpy as np
import sympy as sp

from chapter4.core.display import Line, Result, Table
from chapter4.core.language import _
from chapter4.core.numbers import Number, exact, exact_or_infinite

from .integration import inputs
from .integration.errors import Divergent
from .integration.errors import ImproperPosterior as ImproperPosterior
from .integration.estimation import estimate, needs_numbers
from .integration.kernel import narrowed
from .integration.numeric import Numeric, check_signs
from .integration.symbolic import Symbolic
from .integration.working import working
from .losses import Loss


class Posterior(Result):
    """The distribution of θ given the data, from a prior (proper or not) and a likelihood.

    The support defaults to the real line, or to the half that θ's assumptions allow.

    >>> p = sp.Symbol("p")
    >>> after = Posterior(p, prior=1, likelihood=p**4 * (1 - p) ** 8, support=(0, 1))
    >>> after.mean(), after.mode(), round(after.numeric().quantile(0.5), 4)
    (5/14, 1/3, 0.3502)
    """

    def __init__(
        self,
        theta: sp.Symbol,
        prior: Number,
        likelihood: Number = 1,
        support: Sequence[Number] | sp.Interval | None = None,
    ) -> None:
        self.theta = inputs.parameter(theta)
        self.prior = inputs.density(prior, theta, _("the prior"))
        self.likelihood = inputs.density(likelihood, theta, _("the likelihood"))
        self._given_support = inputs.support(support, theta)
        self._by_quadrature = False
        self._kernel = narrowed(self.prior * self.likelihood, theta, *self._given_support)
        check_signs(self._kernel, {_("prior"): self.prior, _("likelihood"): self.likelihood})
        self.support = self._kernel.low, self._kernel.high

    def numeric(self) -> "Posterior":
        """The same posterior by quadrature, with floats for answers."""
        if self._kernel.parameters:
            raise needs_numbers(self._kernel.parameters)
        return self._computed(by_quadrature=True)

    def exact(self) -> "Posterior":
        """The same posterior in closed form, with sympy expressions for answers."""
        return self._computed(by_quadrature=False)

    @property
    def marginal(self) -> Any:
        """m(x), which is infinite for an improper posterior."""
        try:
            mass = self._distribution.mass
        except Divergent:
            return self._answer(sp.oo)
        return self._answer(mass) if not self._by_quadrature or 1e-300 < mass < 1e300 else mass

    @property
    def density(self) -> sp.Expr:
        """π(θ|x) as a formula, which holds on the support that was given."""
        (low, high), (given_low, given_high) = self.support, self._given_support
        inside = sp.And(
            low == given_low or self.theta >= low, high == given_high or self.theta <= high
        )
        return sp.Piecewise((self._proper.density, inside), (0, True))

    def pdf(self, points: Any) -> Any:
        """π(θ|x) in floats at a point or an array of them, for drawing. It does not underflow."""
        return self._in_floats._proper.pdf(np.asarray(points, dtype=float))[()]  # type: ignore[union-attr]

    def mean(self) -> Any:
        with _exists(_("The posterior has no mean. {cause} Use a quantile or the mode.")):
            return self._answer(self._proper.mean)

    def variance(self) -> Any:
        with _exists(_("The posterior has no variance. {cause} Use quantiles to show its spread.")):
            return self._answer(self._proper.variance)

    def mode(self) -> Any:
        return self._answer(self._proper.mode)

    def cdf(self, t: Number) -> Any:
        """P(θ ≤ t | x)."""
        posterior, t = self._proper, self._argument(exact_or_infinite(t, "t"))
        return self._answer(sp.Integer(bool(t > 0)) if t.is_infinite else posterior.cdf(t))

    def quantile(self, q: Number) -> Any:
        """The least t with P(θ ≤ t | x) = q."""
        posterior, q = self._proper, self._argument(exact(q, "q"))
        if q.is_negative or (q - 1).is_positive:
            raise ValueError(_("q is a probability; give one between 0 and 1, such as 0.95."))
        return self._answer(self.support[int(q)] if q in (0, 1) else posterior.quantile(q))

    def estimate(self, loss: Loss) -> Any:
        """The a that minimises ∫ loss(θ, a)·f(x|θ)·π(θ) dθ, even where m(x) is infinite."""
        posterior, loss = self._distribution, inputs.loss(loss)
        try:
            return self._answer(estimate(posterior, loss))
        except Divergent as cause:
            self._proper  # raises first if the posterior itself is improper
            message = _(
                "The expected loss is infinite for every estimate. {cause} Use a gentler loss."
            )
            raise ValueError(message.format(cause=cause)) from None

    @cached_property
    def _distribution(self) -> Numeric | Symbolic:
        return Numeric(self._kernel) if self._by_quadrature else Symbolic(self._kernel)

    @cached_property
    def _proper(self) -> Numeric | Symbolic:
        message = _(
            "The posterior is improper: m(x) is infinite. {cause} "
            "Use a proper prior or more data, and check the support."
        )
        with _exists(message, ImproperPosterior):
            self._distribution.require(0)
        return self._distribution

    @cached_property
    def _in_floats(self) -> "Posterior":
        return self.numeric()

    def _computed(self, by_quadrature: bool) -> "Posterior":
        if by_quadrature == self._by_quadrature:
            return self
        twin = object.__new__(Posterior)
        vars(twin).update(self.__getstate__(), _by_quadrature=by_quadrature)
        return twin

    def _argument(self, value: sp.Expr) -> sp.Expr:
        if self._by_quadrature and value.free_symbols:
            raise needs_numbers(value.free_symbols)
        return value

    def _answer(self, value: Any) -> Any:
        return float(value) if self._by_quadrature else value

    def __getstate__(self) -> dict[str, Any]:
        """Everything but the cached work, which holds compiled functions."""
        return {name: value for name, value in vars(self).items() if not hasattr(Posterior, name)}

    def working(self) -> list[Line | Table]:
        return working(self, self._distribution)


@contextmanager
def _exists(message: str, error: type[ValueError] = ValueError) -> Iterator[None]:
    try:
        yield
    except Divergent as cause:
        raise error(message.format(cause=cause)) from None
