"""How a posterior shows its working."""

from string import Formatter
from typing import TYPE_CHECKING, Any

import sympy as sp

from chapter4.core.display import Line, Table, Title
from chapter4.core.language import _

from .errors import ImproperPosterior, NoClosedForm, Unresolved
from .numeric import Numeric
from .recognition import Match
from .symbolic import Symbolic

if TYPE_CHECKING:
    from chapter4.theory.posterior import Posterior

LONGEST = 80  # operations in a formula that still fits a line


def working(posterior: "Posterior", distribution: Numeric | Symbolic) -> list[Line | Table]:
    theta = posterior.theta
    low, high = (_end(end) for end in posterior.support)
    lines: list[Line | Table] = [
        Title(_("Posterior of {theta}, from {low} to {high}"), theta=theta, low=low, high=high),
        Line(_("Prior × likelihood: {kernel}"), kernel=_brief(distribution.kernel.expr)),
    ]
    try:
        density = posterior._proper.density
        marginal = posterior.marginal
    except (ImproperPosterior, NoClosedForm, Unresolved) as error:
        return [*lines, Line("{error}", error=str(error))]
    if isinstance(distribution, Numeric):
        lines.append(Line(_("By quadrature, m(x) = {marginal}"), marginal=marginal))
    else:
        lines.append(Line(_("Its integral is m(x) = {marginal}"), marginal=_brief(marginal)))
        lines.append(Line(_("Posterior density: {density}"), density=_brief(density)))
        if distribution.match:
            lines += _family(distribution.match)
    summaries = [_summary(find) for find in (posterior.mean, posterior.variance, posterior.mode)]
    return [*lines, Table([_("mean"), _("variance"), _("mode")], [summaries])]


def _family(match: Match) -> list[Line]:
    family, sentence = match.family, _(match.family.name)
    names = [part[1] for part in Formatter().parse(sentence) if part[1]]
    values = {name: getattr(family, name) for name in names if name != "y"}
    lines = [Line(sentence, y=match.y(match.kernel.theta), **values)]
    seen = set()
    for order, template in enumerate(
        [_("This needs {amounts} to be positive."), _("The mean needs {amounts} to be positive."),
         _("The variance needs {amounts} to be positive.")]
    ):  # fmt: skip
        ends = (family.low, family.high)
        needs = dict.fromkeys(amount for amount, where in family.needs(order) if where in ends)
        amounts = [amount for amount in needs if amount.is_positive is None and amount not in seen]
        seen |= set(needs)
        if amounts:
            lines.append(Line(template, amounts=amounts))
    return lines


def _summary(find: Any) -> Any:
    try:
        return _brief(find())
    except (NoClosedForm, Unresolved):
        return _("not found")
    except ValueError:
        return _("none")


def _end(end: sp.Expr) -> Any:
    return {sp.oo: "∞", -sp.oo: "−∞"}.get(end, end)


def _brief(value: Any) -> Any:
    if not isinstance(value, sp.Expr) or value.is_number:
        return value
    if sp.count_ops(value) > LONGEST:
        return _("a formula too long to show")
    huge = [x for x in value.atoms(sp.Rational) if max(abs(x.p), x.q) > 10**12]
    return value.xreplace({x: x.evalf(6) for x in huge})
