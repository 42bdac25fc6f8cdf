"""Check what a reader passes to `Posterior`."""

import inspect
import sys
import unicodedata
from collections.abc import Callable
from typing import Any

import sympy as sp
from sympy.printing.pretty.pretty_symbology import greek_unicode

from chapter4.core.language import _
from chapter4.core.numbers.scalars import exact, exact_or_infinite
from chapter4.solvers.integration.families import beta_function

Loss = Callable[[Any, Any], Any]
STATES = {"t", "th", "state", "truth", "true"}
ACTIONS = {"a", "action", "d", "δ", "decision", "est", "estimate", "guess", "hat", "theta_hat"}


def parameter(theta: Any) -> sp.Symbol:
    if not isinstance(theta, sp.Symbol) or theta.is_integer:
        raise ValueError(
            _(
                'theta must be a continuous sympy symbol, such as sp.Symbol("theta"). '
                "For a list of states use c4.bayes_table."
            )
        )
    return theta


def formula(value: Any, theta: sp.Symbol, place: str) -> sp.Expr:
    """A prior, a likelihood or a payoff as a formula in θ, which is 0 where no case holds."""
    if isinstance(value, sp.Lambda) or (callable(value) and not isinstance(value, sp.Basic)):
        message = _("Give {place} as a sympy expression in {theta}, not as a Python function.")
        raise ValueError(message.format(place=place, theta=theta))
    if isinstance(value, sp.Rel | sp.And | sp.Or):
        value = sp.Piecewise((1, value), (0, True))
    if isinstance(value, sp.Expr):
        value = value.xreplace({x: _as_power(x) for x in value.atoms(sp.Float) if _is_extreme(x)})
        if value.has(sp.Piecewise):
            value = value.xreplace({sp.nan: 0}).replace(
                lambda node: isinstance(node, sp.Piecewise) and node.args[-1].cond.has(theta),
                lambda node: sp.Piecewise(*node.args, (0, True)),
            )
    expr = exact(value, place)
    if expr.has(sp.DiracDelta):
        message = _("There is a point mass in {place}. Weigh such hypotheses with c4.bayes_table.")
        raise ValueError(message.format(place=place))
    finite = [node for node in expr.atoms(sp.Product, sp.Sum) if _has_finite_range(node)]
    expr = expr.xreplace({node: node.doit() for node in finite})
    return expr.xreplace({node: beta_function(*node.args) for node in expr.atoms(sp.beta)})


def _is_extreme(x: sp.Float) -> bool:
    return not (x.is_zero or sys.float_info.min < abs(x) < sys.float_info.max)


def _as_power(x: sp.Float) -> sp.Expr:
    """sympy works out the e^(−5·10⁷) in a formula; as a fraction it has millions of digits."""
    return sp.sign(x) * sp.exp(exact(float(sp.log(abs(x)))))


def _has_finite_range(node: sp.Product | sp.Sum) -> bool:
    return all((stop - start).is_Integer for __, start, stop in node.limits)


def check_parameter(theta: sp.Symbol, prior: sp.Expr, likelihood: sp.Expr, ends: Any) -> None:
    """Refuse a formula written in another symbol, which would cancel. A flat prior may be c."""
    flat = prior.is_Symbol or prior.free_symbols <= sp.Tuple(*ends).free_symbols
    for place, expr, fine in (
        (_("the likelihood"), likelihood, False),
        (_("the prior"), prior, flat),
    ):
        if expr.free_symbols and not (fine or expr.has(theta)):
            message = _("There is no {theta} in {place}. Write it in that symbol, or as 1 if flat.")
            raise ValueError(message.format(theta=theta, place=place))


def check_symbols(*formulas: sp.Expr) -> None:
    """Refuse two symbols that a reader would take for one."""
    seen: dict[str, sp.Symbol] = {}
    for symbol in sorted(sp.Tuple(*formulas).free_symbols, key=str):
        if type(symbol) is sp.Symbol and seen.setdefault(_look(symbol.name), symbol) != symbol:
            message = _(
                "There are two symbols that look like {name}, with different spellings or "
                "assumptions. Define it once and run the cells again."
            )
            raise ValueError(message.format(name=symbol))


def _look(name: str) -> str:
    """θ for theta, \\theta, vartheta and ϑ."""
    name = unicodedata.normalize("NFKC", name).strip("\\$ ")
    name = name.replace("vartheta", "theta").replace("lambda", "lamda")
    return str(greek_unicode.get(name, name))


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


def loss(function: Any, theta: sp.Symbol) -> Loss:
    """The loss as a function of (θ, a). The names of its arguments count before their order."""
    try:
        signature = inspect.signature(function)
        names = list(signature.bind(0, 0).arguments)
    except (TypeError, ValueError):
        names = []
    if isinstance(function, sp.Lambda):
        names = list(map(str, function.variables))
    if names and names != ["under", "over"]:
        first, second = (_likeness(name, theta) for name in (names[0], names[-1]))
        if first >= second:
            return lambda theta, a: function(theta, a)
        if second - first >= 2:
            return lambda theta, a: function(a, theta)
    raise ValueError(
        _(
            "Give the loss as a function of (theta, a), such as c4.squared_loss, "
            "c4.linear_loss(2, 1) or lambda theta, a: (theta - a) ** 2 / theta."
        )
    )


def _likeness(name: str, theta: sp.Symbol) -> int:
    """How surely an argument of this name is θ."""
    name = _look(name)
    return 2 if name in ("θ", _look(theta.name)) else (name in STATES) - (name in ACTIONS)
