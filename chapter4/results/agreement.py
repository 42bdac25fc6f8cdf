"""The check that two routes to one result have met."""

import math
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
import sympy as sp

from chapter4.core.display import Line, Result, immutable
from chapter4.core.language import _


@immutable
class Agreement(Result):
    line: Line

    def working(self) -> list[Line]:
        return [self.line]


def agree(first: Any, second: Any, within: float = 1e-9) -> Agreement:
    """Check that two results are the same, entry by entry, or raise an AssertionError.

    Numbers may differ by `within`, or by one part in a billion. Of a dict, the values count.

    >>> agree([sp.Rational(1, 4), 2], {"a1": 0.25, "a2": 2.0})
    ✓ The two routes agree: 0.25, 2.
    >>> agree(0.3061, 0.3073)
    Traceback (most recent call last):
    AssertionError: The two routes disagree: 0.3061 against 0.3073.
    """
    ours, theirs = _entries(first), _entries(second)
    if len(ours) != len(theirs):
        raise _disagreement(ours or _("none"), theirs or _("none"))
    for one, other in zip(ours, theirs, strict=True):
        if not _same(one, other, within):
            raise _disagreement(one, other)
    if not ours:
        return Agreement(Line(_("✓ The two routes agree: there is none.")))
    if all(_same(one, other, 1e-9) for one, other in zip(ours, theirs, strict=True)):
        return Agreement(Line(_("✓ The two routes agree: {values}."), values=ours))
    words = _("✓ The two routes agree to within {within}: {first} against {second}.")
    return Agreement(Line(words, within=float(f"{within:.2g}"), first=ours, second=theirs))


def _entries(value: Any) -> list[Any]:
    """The numbers, formulas or labels in a result, row by row."""
    if isinstance(value, np.ndarray | np.generic | sp.MatrixBase):
        value = value.tolist()
    if isinstance(value, Mapping):
        value = value.values()
    if isinstance(value, Iterable) and not isinstance(value, str):
        return [entry for part in value for entry in _entries(part)]
    irrational = isinstance(value, sp.Expr) and value.is_comparable and not value.is_Rational
    return [float(value) if irrational else value]


def _same(one: Any, other: Any, within: float) -> bool:
    if isinstance(one, str) or isinstance(other, str) or one == other:
        return bool(one == other)
    try:
        return math.isclose(one, other, abs_tol=within)
    except TypeError:  # a formula
        return bool(sp.simplify(one - other) == 0)


def _disagreement(first: Any, second: Any) -> AssertionError:
    words = _("The two routes disagree: {first} against {second}.")
    return AssertionError(Line(words, first=first, second=second).render(markdown=False))
