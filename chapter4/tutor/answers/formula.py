"""Answers that are a formula."""

import re
from collections.abc import Mapping
from contextlib import suppress
from functools import cache
from typing import Any

import numpy as np
import sympy as sp

from chapter4.core.language import _
from chapter4.core.numbers.arrays import Reals
from chapter4.core.numbers.scalars import exact
from chapter4.tutor.answers.entries import one_text, sides, unequal
from chapter4.tutor.answers.kind import Kind
from chapter4.tutor.answers.typed import Typed
from chapter4.tutor.answers.values import value_at
from chapter4.tutor.authoring.draws import digest

POINTS = 1000
DIVISOR = re.compile(r"/ ?(\d[\d.]*(?:[^\W\d]\w*(?:\^\d+)?|\([^()]*\))+)")


@cache
def _scatter(name: str) -> Reals:
    """One point in each of the equal parts of (0, 1), in an order that depends on the name."""
    hashes = sorted((digest(f"{name}|{i}"), i) for i in range(POINTS))
    return np.array([(i + 0.05 + 0.9 * (h % 9973) / 9973) / POINTS for h, i in hashes])


class Formula(Kind):
    """A formula. `over` gives each symbol that may appear in it the range it lies in.

    Two formulas are equal if they agree at the same scattered points, which takes a bounded time.
    `side` and `unit` are as for a Number.
    """

    picks = ("density", "value")

    def __init__(
        self,
        value: sp.Expr,
        over: Mapping[sp.Symbol, tuple[Any, Any]],
        side: str = "",
        unit: str | None = None,
    ) -> None:
        self.value, self.symbols, self.side, self.unit = value, tuple(over), side, unit
        self.points = {
            symbol.name: float(low) + float(high - low) * _scatter(symbol.name)
            for symbol, (low, high) in over.items()
        }
        if missing := {symbol.name for symbol in exact(value).free_symbols} - {*self.points}:
            message = _("`over` must give each symbol of the formula a range. It lacks {symbols}.")
            raise ValueError(message.format(symbols=", ".join(sorted(missing))))
        self.right = self.adopt(value)
        if not np.isfinite(self.right).all():
            raise ValueError(f"{value} has no value somewhere in {over}: narrow the ranges.")

    def wanted(self, on_paper: bool = False) -> str:
        """Symbols are shown as they are typed, `lambda`, or on paper as they are written, λ."""
        names = (f"${sp.latex(s)}$" if on_paper else f"`{s.name}`" for s in self.symbols)
        return _("Give a formula in {symbols}.").format(symbols=", ".join(names))

    def read(self, typed: Typed) -> Any:
        """People write 15/2d for 15/(2d) as well as for 7.5d, so either may be the right answer."""
        text = one_text(typed)
        if DIVISOR.search(text):
            with suppress(ValueError):
                if self.accepts(given := self._values(DIVISOR.sub(r"/(\1)", text))):
                    return given
        return self._values(text)

    def _values(self, text: str) -> Any:
        formulas, __ = sides(text, self.symbols)
        given, *others = map(self.adopt, formulas)
        if not all(self.matches(other, given) for other in others):
            raise unequal()
        return given

    def adopt(self, value: Any) -> Any:
        return value_at(exact(value), self.points) + np.zeros(POINTS)

    def matches(self, given: Any, target: Any) -> bool:
        return bool(np.allclose(given, target, rtol=1e-8, atol=1e-11 * np.median(np.abs(target))))

    def roughly(self, given: Any, target: Any) -> bool:
        return bool(np.allclose(given, target, rtol=5e-3, atol=1e-3 * np.median(np.abs(target))))

    def answer(self) -> Any:
        return self.value

    def markdown(self) -> str:
        return f"${sp.latex(self.value)}$"

    def remark(self, given: Any) -> str | None:
        if self.roughly(given, self.right):
            return _("Close, but not equal. Keep the constants exact: write 1/3, not 0.333.")
        if self.accepts(-given):
            return _("Check the sign.")
        with np.errstate(all="ignore"):
            ratios = given / self.right
        if np.isfinite(ratios).all() and ratios[0] != 0 and np.allclose(ratios, ratios[0], atol=0):
            return _("That has the right shape, but a constant factor is wrong or missing.")
        return None
