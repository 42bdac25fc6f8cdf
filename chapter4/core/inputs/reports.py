"""A report as business textbooks print it: P(x), and P(θ|x) for each x."""

from collections.abc import Mapping
from typing import Any

import sympy as sp

from chapter4.core.inputs.entries import probabilities
from chapter4.core.inputs.tables import grid
from chapter4.core.labels import Labels, Numbering, numbered, own_labels, read_labels
from chapter4.core.language import _
from chapter4.core.numbers.arrays import Array, Exact


def read_reports(marginal: Any, posteriors: Any) -> tuple[Labels | None, Labels, Array, Array, Any]:
    """The states, the observations, P(x), P(θ|x), and the rounding in Σ P(x)·P(θ|x)."""
    table = grid(posteriors)
    rows = posteriors.values() if isinstance(posteriors, Mapping) else posteriors
    if len({own_labels(row) is None for row in rows}) > 1:  # a list's order would be a guess
        raise ValueError(_("Give every posterior as a dict by state, or every one as a list."))
    if isinstance(marginal, Mapping) and (table.rows is None or isinstance(table.rows, Numbering)):
        table = table.with_rows(own_labels(marginal), "x", "observations")
    table = table.with_rows(None, "x", "observations")
    seen, states = table.rows or (), table.columns and read_labels(table.columns, "states")
    m = probabilities(marginal, seen, _("the marginal"), False)
    labels, name = states or numbered("θ", table.cells.shape[1]), _("the posterior after {x}")
    checked = [
        probabilities(row, labels, name.format(x=x), False).values
        for x, row in zip(seen, table.cells, strict=True)
    ]
    rounding = sum(
        _rounding(chance) / 2 + chance * max(map(_rounding, row)) if chance.is_number else 0
        for chance, row in zip(m.values, checked, strict=True)
    )
    return states, seen, m, Exact.of(checked), rounding


def _rounding(p: sp.Expr) -> sp.Rational:
    """Half a unit in a probability's last place, taking 0.5 to mean 0.50. A fraction has none."""
    places = next((k for k in range(2, 10) if (p * 10**k).is_Integer), 10)
    return sp.Rational(1, 2 * 10**places)
