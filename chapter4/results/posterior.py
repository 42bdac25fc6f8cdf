"""How a posterior shows its working: bare formulas, and beneath them their conditions."""

from string import Formatter
from typing import Any

import sympy as sp

from chapter4.core.display import Line, Table, Title
from chapter4.core.language import _
from chapter4.solvers.integration.conditions import guarded, unguarded
from chapter4.solvers.integration.errors import Divergent, NoClosedForm, Unresolved, improper
from chapter4.solvers.integration.numeric import Numeric
from chapter4.solvers.integration.recognition import Match
from chapter4.solvers.integration.symbolic import Symbolic

LONGEST = 80  # operations in a formula that still fits a line


def working(posterior: Numeric | Symbolic) -> list[Line | Table]:
    kernel = posterior.kernel
    theta, low, high = kernel.theta, _end(kernel.low), _end(kernel.high)
    lines: list[Line | Table] = [
        Title(_("Posterior of {theta}, from {low} to {high}"), theta=theta, low=low, high=high),
        Line(_("Prior × likelihood: {kernel}"), kernel=_brief(kernel.expr)),
    ]
    try:
        posterior.require(0)
        marginal, density = _brief(posterior.mass), _brief(posterior.density)
    except Divergent as cause:
        return [*lines, Line("{error}", error=str(improper(cause)))]
    except (NoClosedForm, Unresolved) as error:
        return [*lines, Line("{error}", error=str(error))]
    if isinstance(posterior, Numeric):
        lines.append(Line(_("By quadrature, m(x) = {marginal}"), marginal=marginal))
    else:
        lines.append(Line(_("Its integral is m(x) = {marginal}"), marginal=marginal))
        lines.append(Line(_("Posterior density: {density}"), density=density))
        if posterior.match:
            lines.append(_family(posterior.match))
    mean, variance, mode = (_summary(posterior, name) for name in ("mean", "variance", "mode"))
    if isinstance(mode, sp.Piecewise) and sp.count_ops(mode) > 8:  # the usual case is enough
        mode = sp.Piecewise(mode.args[0])
    stated = {sp.true}
    for template, formula in [
        (_("This needs {conditions}."), sp.S.One),
        (_("The mean needs {conditions}."), mean),
        (_("The variance needs {conditions}."), variance),
        (_("This formula for the mode needs {conditions}."), mode),
    ]:
        if isinstance(formula, sp.Expr):
            clauses = sp.And.make_args(unguarded(guarded(formula, posterior.condition))[1])
            if new := sorted(clauses - stated, key=str):
                lines.append(Line(template, conditions=new))
            stated |= clauses
    header = [_("mean"), _("variance"), _("mode")]
    return [*lines, Table(header, [[_brief(each) for each in (mean, variance, mode)]])]


def _family(match: Match) -> Line:
    sentence = _(match.family.name)
    names = [part[1] for part in Formatter().parse(sentence) if part[1]]
    values = {name: getattr(match.family, name) for name in names if name != "y"}
    return Line(sentence, y=match.y(match.kernel.theta), **values)


def _summary(posterior: Numeric | Symbolic, name: str) -> Any:
    try:
        return getattr(posterior, name)
    except (NoClosedForm, Unresolved):
        return _("not found")
    except ValueError:
        return _("none")


def _end(end: sp.Expr) -> Any:
    return {sp.oo: "∞", -sp.oo: "−∞"}.get(end, end)


def _brief(value: Any) -> Any:
    if not isinstance(value, sp.Expr) or value.is_number:
        return value
    value = unguarded(value)[0]
    if sp.count_ops(value) > LONGEST:
        return _("a formula too long to show")
    huge = [x for x in value.atoms(sp.Rational) if max(abs(x.p), x.q) > 10**12]
    return value.xreplace({x: x.evalf(6) for x in huge})
