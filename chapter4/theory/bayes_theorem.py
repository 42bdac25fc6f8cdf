"""Bayes' formula for densities (§4.3), and estimates from it (§4.4, §4.5).

π(θ|x) = f(x|θ)·π(θ) / m(x),  where  m(x) = ∫ f(x|θ)·π(θ) dθ.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import fields
from functools import cached_property
from typing import Any, cast

import numpy as np
import sympy as sp

from chapter4.core.display import Line, Result, Table, immutable
from chapter4.core.language import _
from chapter4.core.numbers.scalars import Scalar, exact, exact_or_infinite
from chapter4.results.posterior import working
from chapter4.solvers.integration import inputs
from chapter4.solvers.integration.conditions import Condition, guarded, positive, unguarded
from chapter4.solvers.integration.errors import Divergent, improper, needs_numbers
from chapter4.solvers.integration.errors import ImproperPosterior as ImproperPosterior
from chapter4.solvers.integration.estimation import estimate
from chapter4.solvers.integration.integrand import check_sign
from chapter4.solvers.integration.kernel import Kernel, narrowed
from chapter4.solvers.integration.numeric import Numeric
from chapter4.solvers.integration.search import highest_density, least_quantile
from chapter4.solvers.integration.symbolic import Symbolic
from chapter4.theory.improper_priors import Loss


@immutable
class Posterior(Result):
    """The distribution of θ given the data, from a prior (proper or not) and a likelihood.

    The support defaults to the real line, or to the half that θ's assumptions allow.

    >>> p = sp.Symbol("p")
    >>> after = Posterior(p, prior=1, likelihood=p**4 * (1 - p) ** 8, support=(0, 1))
    >>> after.mean(), after.mode(), round(after.numeric().quantile(0.5), 4)
    (5/14, 1/3, 0.3502)
    """

    theta: sp.Symbol
    prior: sp.Expr
    likelihood: sp.Expr
    _given_support: tuple[sp.Expr, sp.Expr]
    _kernel: Kernel
    _by_quadrature: bool

    def __init__(
        self,
        theta: sp.Symbol,
        prior: Scalar,
        likelihood: Scalar = 1,
        support: Sequence[Scalar] | sp.Interval | None = None,
    ) -> None:
        theta = inputs.parameter(theta)
        pi = inputs.formula(prior, theta, _("the prior"))
        f = inputs.formula(likelihood, theta, _("the likelihood"))
        ends = inputs.support(support, theta)
        inputs.check_symbols(theta, pi, f, *ends)
        inputs.check_parameter(theta, pi, f, ends)
        kernel = narrowed(f * pi, theta, *ends)
        check_sign(_("prior"), pi, kernel)
        check_sign(_("likelihood"), f, kernel)
        vars(self).update(theta=theta, prior=pi, likelihood=f, _given_support=ends)
        vars(self).update(_kernel=kernel, _by_quadrature=False)

    def numeric(self) -> "Posterior":
        """The same posterior by quadrature, with floats for answers."""
        if self._kernel.parameters:
            raise needs_numbers(self._kernel.parameters)
        return self._computed(by_quadrature=True)

    def exact(self) -> "Posterior":
        """The same posterior in closed form, with sympy expressions for answers."""
        return self._computed(by_quadrature=False)

    @property
    def support(self) -> tuple[sp.Expr, sp.Expr]:
        """The range of θ, after indicators have narrowed it."""
        return self._kernel.ends

    @property
    def marginal(self) -> Any:
        """m(x) = ∫ f(x|θ)·π(θ) dθ, which is infinite for an improper posterior."""
        try:
            m = self._distribution.mass
        except Divergent:
            return np.inf if self._by_quadrature else sp.oo
        return m if self._by_quadrature and not 1e-300 < m < 1e300 else self._answer(m)

    @property
    def density(self) -> sp.Expr:
        """π(θ|x) = f(x|θ)·π(θ) / m(x), on the support that was given."""
        (low, high), (given_low, given_high) = self.support, self._given_support
        inside = sp.And(
            low == given_low or self.theta >= low, high == given_high or self.theta <= high
        )
        bare = unguarded(self._proper.density)[0]
        return guarded(sp.Piecewise((bare, inside), (0, True)), self._proper.condition)

    def pdf(self, points: Any) -> Any:
        """π(θ|x) in floats at a point or an array of them, for drawing. It does not underflow."""
        return self._in_floats.pdf(np.asarray(points, dtype=float))[()]

    def expect(self, f: Any) -> Any:
        """E[f(θ) | x] = ∫ f(θ)·π(θ|x) dθ. For an inequality, this is its probability.

        >>> p = sp.Symbol("p")
        >>> Posterior(p, 1, p, (0, 1)).expect(sp.Max(0, 12 * p - 6))
        5/2
        """
        f, condition = unguarded(self._argument(inputs.formula(f, self.theta, "f"), self.theta))
        with _exists(_("This expectation does not exist. {cause}")):
            return self._answer(self._proper.expect(f), condition)

    def mean(self) -> Any:
        """E[θ | x] = ∫ θ·π(θ|x) dθ."""
        with _exists(_("The posterior has no mean. {cause} Use a quantile or the mode.")):
            return self._answer(self._proper.mean)

    def variance(self) -> Any:
        """Var[θ | x] = ∫ (θ − E[θ | x])²·π(θ|x) dθ."""
        with _exists(_("The posterior has no variance. {cause} Use quantiles to show its spread.")):
            return self._answer(self._proper.variance)

    def mode(self) -> Any:
        """The θ at which π(θ|x), and so f(x|θ)·π(θ), is highest."""
        return self._answer(self._proper.mode)

    def cdf(self, t: Scalar) -> Any:
        """P(θ ≤ t | x) = ∫ π(θ|x) dθ over θ ≤ t."""
        posterior, t = self._proper, self._argument(exact_or_infinite(t, "t"))
        return self._answer(sp.Integer(bool(t > 0)) if t.is_infinite else posterior.cdf(t))

    def quantile(self, q: Scalar) -> Any:
        """The least t with ∫ π(θ|x) dθ = q over θ ≤ t."""
        posterior, q = self._proper, self._argument(exact(q, "q"))
        if q.is_negative or (q - 1).is_positive:
            raise ValueError(_("q is a probability; give one between 0 and 1, such as 0.95."))
        if q in (0, 1):
            return self._answer(self.support[int(q)])
        t = (
            least_quantile(posterior, q)
            if isinstance(posterior, Numeric)
            else posterior.quantile(q)
        )
        return self._answer(t, positive(q, strict=False), positive(1 - q, strict=False))

    def interval(self, level: Scalar, kind: str = "equal-tailed") -> tuple[Any, Any]:
        """(low, high) with ∫ π(θ|x) dθ = level between them.

        An "equal-tailed" interval leaves as much out on each side. Inside an "hpd" one, the
        density is everywhere higher than outside.

        >>> p = sp.Symbol("p")
        >>> Posterior(p, 1, p, (0, 1)).interval(0.75, "hpd")
        (1/2, 1)
        """
        posterior, level = self._proper, self._argument(exact(level, "level"))
        if (sensible := positive(level) & positive(1 - level)) is sp.false:
            raise ValueError(_("The level is a probability between 0 and 1, such as 0.95."))
        if str(kind).lower() == "equal-tailed":
            low, high = self.quantile((1 - level) / 2), self.quantile((1 + level) / 2)
        elif str(kind).lower() != "hpd":
            raise ValueError(_('The kind of interval is "equal-tailed" or "hpd".'))
        elif isinstance(posterior, Numeric):
            low, high = highest_density(posterior, float(level))
        else:
            low, high = posterior.highest_density(level)
        return self._answer(low, sensible), self._answer(high, sensible)

    def estimate(self, loss: Loss) -> Any:
        """The a that minimises ∫ loss(θ, a)·f(x|θ)·π(θ) dθ, even where m(x) is infinite."""
        try:
            a = estimate(self._distribution, inputs.loss(loss, self.theta))
        except Divergent as cause:
            self._proper  # raises first if the posterior itself is improper
            message = _(
                "The expected loss is infinite for every estimate. {cause} Use a gentler loss."
            )
            raise ValueError(message.format(cause=cause)) from None
        return float(a) if self._by_quadrature else a

    def working(self) -> list[Line | Table]:
        return working(self._distribution)

    @cached_property
    def _distribution(self) -> Numeric | Symbolic:
        return Numeric(self._kernel) if self._by_quadrature else Symbolic(self._kernel)

    @cached_property
    def _proper(self) -> Numeric | Symbolic:
        try:
            self._distribution.require(0)
        except Divergent as cause:
            raise improper(cause) from None
        return self._distribution

    @cached_property
    def _in_floats(self) -> Numeric:
        return cast(Numeric, self.numeric()._proper)

    def _computed(self, by_quadrature: bool) -> "Posterior":
        if by_quadrature == self._by_quadrature:
            return self
        return self.changed(_by_quadrature=by_quadrature)

    def _argument(self, value: sp.Expr, *bound: sp.Symbol) -> sp.Expr:
        inputs.check_symbols(value, self.theta, *self._kernel.parameters)
        if self._by_quadrature and (unknown := value.free_symbols - set(bound)):
            raise needs_numbers(unknown)
        return value

    def _answer(self, value: Any, *conditions: Condition) -> Any:
        """A float, or a formula that is undefined wherever its symbols make it untrue."""
        if self._by_quadrature:
            return float(value)
        return guarded(value, self._distribution.condition, *conditions)

    def __getstate__(self) -> dict[str, Any]:
        """Everything but the cached work, which holds compiled functions."""
        return {field.name: getattr(self, field.name) for field in fields(self)}


@contextmanager
def _exists(message: str) -> Iterator[None]:
    try:
        yield
    except Divergent as cause:
        raise ValueError(message.format(cause=cause)) from None
