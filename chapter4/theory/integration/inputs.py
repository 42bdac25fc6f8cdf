"""Check what a reader passes to `Posterior`."""

import inspect
from typing import Any

import sympy as sp

from chapter4.core.language import _
from chapter4.core.numbers import exact, exact_or_infinite

from .families import beta_function


def parameter(theta: Any) -> sp.Symbol:
    if not isinstance(theta, sp.Symbol) or theta.is_integer:
        raise ValueError(
            _(
                'theta must be a continuous sympy symbol, such as sp.Symbol("theta"). '
                "For a list of states use c4.bayes_table."
            )
        )
    return theta


def density(value: Any, theta: sp.Symbol, place: str) -> sp.Expr:
    """A prior or a likelihood as a formula in θ."""
    if callable(value) and not isinstance(value, sp.Basic):
        message = _("Give {place} as a sympy expression in {theta}, not as a Python function.")
        raise ValueError(message.format(place=place, theta=theta))
    if isinstance(value, sp.Expr) and value.has(sp.Piecewise):  # sympy's NaN where no case holds
        value = value.xreplace({sp.nan: 0})
    expr = exact(value, place)
    if any(other != theta and str(other) == theta.name for other in expr.free_symbols):
        message = _(
            "There are two symbols named {theta}, with different assumptions, and {place} uses "
            "the other one. Define it once and run the cells again."
        )
        raise ValueError(message.format(place=place, theta=theta))
    if expr.has(sp.DiracDelta):
        message = _("There is a point mass in {place}. Weigh such hypotheses with c4.bayes_table.")
        raise ValueError(message.format(place=place))
    finite = [node for node in expr.atoms(sp.Product, sp.Sum) if _has_finite_range(node)]
    expr = expr.xreplace({node: node.doit() for node in finite})
    return expr.xreplace({node: beta_function(*node.args) for node in expr.atoms(sp.beta)})


def _has_finite_range(node: sp.Product | sp.Sum) -> bool:
    return all((stop - start).is_Integer for __, start, stop in node.limits)


def support(given: Any, theta: sp.Symbol) -> tuple[sp.Expr, sp.Expr]:
    if given is None:
        given = (0 if theta.is_nonnegative else -sp.oo), (0 if theta.is_nonpositive else sp.oo)
    if isinstance(given, sp.Interval):
        given = given.start, given.end
    if not isinstance(given, str | set) and hasattr(given, "__len__") and len(given) == 2:
        low, high = (exact_or_infinite(value, _("an end of the support")) for value in given)
        if not (low == high or (high - low).is_extended_nonpositive or (high + 2 * low).has(theta)):
            return low, high
    raise ValueError(_("Give the support as (low, high) with low < high, such as (0, sp.oo)."))


def loss(function: Any) -> Any:
    try:
        signature = inspect.signature(function)
        signature.bind(0, 0)
    except (TypeError, ValueError):
        signature = None
    if signature is None or list(signature.parameters) == ["under", "over"]:
        raise ValueError(
            _(
                "Give the loss as a function of (theta, a), such as c4.squared_loss, "
                "c4.linear_loss(2, 1) or lambda theta, a: (theta - a) ** 2 / theta."
            )
        )
    return function
