"""Linear sympy relations between probabilities, as rows of A·π ≥ 0."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import sympy as sp

from chapter4.core.inputs.entries import is_list
from chapter4.core.language import _
from chapter4.core.numbers.scalars import exact


def read_symbols(symbols: Any) -> tuple[sp.Symbol, ...]:
    found = tuple(symbols) if is_list(symbols) else ()
    if not found or not all(isinstance(x, sp.Symbol) for x in found) or len({*found}) < len(found):
        raise ValueError(_('Give a different symbol for each state, as from sp.symbols("p1:4").'))
    return found


def read_relations(constraints: Any) -> Iterator[sp.Rel]:
    """Each ≥, ≤ or = among the constraints, which may be nested in lists or joined by &."""
    for given in constraints if is_list(constraints) else [constraints]:
        if is_list(given) or isinstance(given, sp.And | set):
            yield from read_relations([*given.args] if isinstance(given, sp.And) else [*given])
        elif isinstance(given, sp.GreaterThan | sp.LessThan | sp.Eq):
            yield given
        elif isinstance(given, sp.StrictGreaterThan | sp.StrictLessThan):
            message = _(
                "{constraint} is strict, but a set of priors includes its edge. Write {mend}."
            )
            raise ValueError(message.format(constraint=given, mend=given.weak))
        elif given is sp.false:
            raise empty()
        elif isinstance(given, bool | np.bool_):
            message = _(
                "A constraint is just {value}. Write an equality as sp.Eq(a, b), not a == b."
            )
            raise ValueError(message.format(value=given))
        elif given is not sp.true:
            message = _(
                "Cannot use {constraint} as a constraint. "
                "Write it with sympy symbols, such as p1 >= 0.5 or sp.Eq(p1, 2 * p2)."
            )
            raise ValueError(message.format(constraint=repr(given)[:60]))


def rows_of(relation: sp.Rel, symbols: tuple[sp.Symbol, ...]) -> list[list[sp.Expr]]:
    """One row, or two for an equality. A constant c becomes c·Σπ."""
    if unknown := relation.free_symbols - set(symbols):
        message = _(
            "{constraint} uses {symbol}, which is not one of the states' symbols {symbols}."
        )
        symbol = min(unknown, key=str)
        raise ValueError(message.format(constraint=relation, symbol=symbol, symbols=symbols))
    gap = exact(relation.lhs) - exact(relation.rhs)
    terms = sp.expand(gap).as_coefficients_dict(*symbols)
    if not set(terms) <= {*symbols, sp.S.One}:
        message = _(
            "{constraint} is not linear. Multiply out a ratio, as in p1 >= 2 * p2, "
            "and write a bound on an absolute value as two constraints."
        )
        raise ValueError(message.format(constraint=relation))
    row = [sp.S.Zero + terms.get(x, 0) + terms.get(sp.S.One, 0) for x in symbols]
    signs = {"==": (1, -1), ">=": (1,), "<=": (-1,)}[relation.rel_op]
    return [[sign * entry for entry in row] for sign in signs]


def empty() -> ValueError:
    return ValueError(
        _("No prior meets all the constraints and sums to 1. Loosen or remove one of them.")
    )
