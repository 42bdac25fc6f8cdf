"""Arrays of exact numbers and arrays of floats, with one interface.

A formula such as `prior @ table` is written once and runs on either. `Exact` keeps Python
integers over one common denominator, or sympy expressions. `Floats` keeps a bound on the rounding
error of each entry, so that it can tell a tie from a small difference at any scale.
"""

from __future__ import annotations

import math
from collections.abc import Callable
from fractions import Fraction
from functools import cache, cached_property, cmp_to_key, lru_cache
from typing import Any, TypeAlias

import numpy as np
import sympy as sp
from numpy.typing import NDArray

from chapter4.core.language import _
from chapter4.core.numbers.expressions import compare, expression, extreme, tidy
from chapter4.core.numbers.scalars import EPS, Undecided, sign, typed

Values: TypeAlias = NDArray[Any]
Reals: TypeAlias = NDArray[np.float64]


def each(function: Callable[..., Any], *arrays: Any) -> Values:
    """Apply a function to every entry, giving an array of objects."""
    with np.errstate(over="ignore"):  # mpmath tries floats first, which NumPy would report
        return np.asarray(np.frompyfunc(function, len(arrays), 1)(*arrays), dtype=object)


@lru_cache(maxsize=64)
def vectorised(function: sp.Lambda) -> Callable[[Values], Values]:
    """A sympy function of one number, for NumPy arrays."""
    x = sp.Symbol("x", real=True)
    special = any("elementary" not in type(f).__module__ for f in function.atoms(sp.Function))
    # SciPy is slow to load, and so is all that sympy would import for the name "numpy".
    modules = ["scipy", "numpy"] if special else [np]
    return sp.lambdify(x, function(x), modules)  # type: ignore[no-any-return]


def read_only(values: Any) -> Values:
    array = np.asarray(values)
    array.setflags(write=False)
    return array


class Array:
    """What the two kinds share. In a mixed formula floats win, unless there is a symbol."""

    values: Values
    shape: tuple[int, ...]
    symbolic = False
    __array_ufunc__ = None

    def exact(self) -> Exact:
        raise NotImplementedError

    def numeric(self) -> Floats:
        raise NotImplementedError

    def rearranged(self, move: Callable[[Values], Values]) -> Array:
        """The same entries, moved or picked by a NumPy function."""
        raise NotImplementedError

    def combine(self, operation: np.ufunc, other: Any) -> Array:
        raise NotImplementedError

    def reduce(self, operation: np.ufunc, axis: int) -> Array:
        raise NotImplementedError

    def map(self, function: sp.Lambda) -> Array:
        """A sympy function of every entry."""
        raise NotImplementedError

    def signs(self) -> Values:
        """−1, 0 or 1 for each entry."""
        raise NotImplementedError

    def ranks(self) -> Values:
        """0 for the least entries along the last axis, 1 for the next, and so on."""
        raise NotImplementedError

    def settled(self) -> Array:
        """The same, with entries that are only rounding error made 0."""
        return self

    def like(self, other: Array) -> Array:
        """This array in the other's kind of number."""
        return self.numeric() if isinstance(other, Floats) and not self.symbolic else self.exact()

    def is_least(self) -> Values:
        """Which entries along the last axis are least, ties included."""
        return np.asarray((self - self.min(-1)[..., None]).signs() == 0)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({np.array2string(self.values, separator=', ')})"

    def item(self) -> Any:
        return self.values.item()

    def _with(self, operation: np.ufunc, other: Array | int) -> Array:
        if isinstance(other, int):
            other = (Floats if isinstance(self, Floats) else Exact)(other)
        if type(self) is type(other):
            return self.combine(operation, other)
        if self.symbolic or other.symbolic:
            return self.exact().combine(operation, other.exact())
        return self.numeric().combine(operation, other.numeric())

    def __add__(self, other: Array | int) -> Array:
        return self._with(np.add, other)

    def __sub__(self, other: Array | int) -> Array:
        return self._with(np.subtract, other)

    def __rsub__(self, other: int) -> Array:
        return -self + other

    def __mul__(self, other: Array | int) -> Array:
        return self._with(np.multiply, other)

    def __truediv__(self, other: Array | int) -> Array:
        return self._with(np.divide, other)

    def __matmul__(self, other: Array) -> Array:
        return self._with(np.matmul, other)

    def __neg__(self) -> Array:
        return self * -1

    def __getitem__(self, index: Any) -> Array:
        return self.rearranged(lambda entries: entries[index])

    @property
    def T(self) -> Array:
        return self.rearranged(np.transpose)

    def sum(self, axis: int = 0) -> Array:
        return self.reduce(np.add, axis)

    def min(self, axis: int = 0) -> Array:
        return self.reduce(np.minimum, axis)

    def max(self, axis: int = 0) -> Array:
        return self.reduce(np.maximum, axis)


class Floats(Array):
    """Floats, each within `error` of its true value. The bound is worked out when needed."""

    def __init__(self, values: Any, inherited: Callable[[], Any] | Any = 0.0) -> None:
        self.values = np.asarray(values, dtype=float)
        self.values.setflags(write=False)
        self.shape = self.values.shape
        self._inherited = inherited

    @cached_property
    def error(self) -> Values:
        inherited = self._inherited() if callable(self._inherited) else self._inherited
        self._inherited = None  # let go of the operands
        return np.asarray(inherited + 2 * EPS * np.abs(self.values))

    def __reduce__(self) -> tuple[Any, ...]:
        return Floats, (self.values,), {"error": self.error}

    def numeric(self) -> Floats:
        return self

    def exact(self) -> Exact:
        inherited = self.error - 2 * EPS * np.abs(self.values)
        return Exact.of(each(typed, self.values, inherited))

    def rearranged(self, move: Callable[[Values], Values]) -> Floats:
        moved = move(self.values)
        return Floats(moved, lambda: move(self.error) - 2 * EPS * np.abs(moved))

    def combine(self, operation: np.ufunc, other: Floats) -> Floats:
        result = operation(self.values, other.values)

        def inherited() -> Any:
            a, b = np.abs(self.values), np.abs(other.values)
            if operation is np.divide:
                return (self.error + np.abs(result) * other.error) / b
            if operation in (np.add, np.subtract):
                return self.error + other.error
            additions = self.shape[-1] if operation is np.matmul else 0
            own = self.error + additions * EPS / 2 * a
            return operation(own, b + other.error) + operation(a, other.error)

        return Floats(result, inherited)

    def reduce(self, operation: np.ufunc, axis: int) -> Floats:
        result = operation.reduce(self.values, axis)

        def inherited() -> Any:
            if operation is np.add:
                return (self.error + self.shape[axis] * EPS / 2 * np.abs(self.values)).sum(axis)
            # An entry counts only as far as its error reaches past the extreme one.
            return (self.error - np.abs(self.values - np.expand_dims(result, axis))).max(axis)

        return Floats(result, inherited)

    def map(self, function: sp.Lambda) -> Array:
        if function.free_symbols:
            return self.exact().map(function)
        f = vectorised(function)
        with np.errstate(all="ignore"):
            y, moved = (
                f(x) + np.zeros(self.shape) for x in (self.values, self.values + self.error)
            )
            return Floats(y, np.nan_to_num(np.abs(moved - y)) + 4 * EPS * np.abs(y))

    def signs(self) -> Values:
        return np.asarray(np.sign(self.values) * (np.abs(self.values) > self.error), dtype=int)

    def settled(self) -> Floats:
        return Floats(np.where(self.signs(), self.values, 0.0), self.error)

    def ranks(self) -> Values:
        order = np.argsort(self.values, axis=-1)
        values, error = (np.take_along_axis(a, order, -1) for a in (self.values, self.error))
        return _ranks(order, np.diff(values) > error[..., 1:] + error[..., :-1])


class Exact(Array):
    """The entries `top / bottom`. `top` holds Python integers or else sympy expressions."""

    def __init__(self, top: Any, bottom: int = 1, rational: bool = True) -> None:
        self.top, self.bottom, self.rational = np.asarray(top, dtype=object), bottom, rational
        self.shape = self.top.shape

    @staticmethod
    def of(numbers: Any, most_bits: float = math.inf) -> Exact:
        """From integers, fractions and sympy expressions.

        Fractions stay expressions too if a common denominator would add more than `most_bits`.
        """
        numbers = np.asarray(numbers, dtype=object)
        try:
            ratios = [(x.numerator, x.denominator) for x in numbers.flat]
            bottom = _common({q for __, q in ratios}, most_bits / max(numbers.size, 1))
        except (AttributeError, OverflowError):
            array = Exact(each(expression, numbers), rational=False)
            array.values = read_only(array.top)
            return array
        top = np.array([p * (bottom // q) for p, q in ratios], dtype=object)
        return Exact(top.reshape(numbers.shape), bottom)

    @cached_property
    def values(self) -> Values:  # type: ignore[override]
        if self.rational:
            return read_only(each(sp.Rational, self.top, self.bottom))
        return read_only(each(lambda top: tidy(top / self.bottom), self.top))

    @cached_property
    def symbolic(self) -> bool:  # type: ignore[override]
        if self.rational or not any(getattr(x, "free_symbols", ()) for x in self.top.flat):
            return False
        return any(x.free_symbols for x in self.values.flat)  # tidying may cancel a symbol

    def exact(self) -> Exact:
        return self

    def numeric(self) -> Floats:
        if self.symbolic:
            raise Undecided(sp.Tuple(*self.values.flat).free_symbols.pop())
        try:
            return Floats(self.top / self.bottom if self.rational else self.values)
        except OverflowError:
            raise ValueError(_("A number is too large for float64; use .exact().")) from None

    def rearranged(self, move: Callable[[Values], Values]) -> Exact:
        return Exact(move(self.top), self.bottom, self.rational)

    def combine(self, operation: np.ufunc, other: Exact) -> Exact:
        rational = self.rational and other.rational
        if operation is np.divide:
            if not rational:
                return Exact(self.values / other.values, rational=False)
            return self.combine(np.multiply, Exact.of(each(Fraction, other.bottom, other.top)))
        if operation in (np.multiply, np.matmul):
            top = operation(self.top, other.top, dtype=object)
            return Exact(top, self.bottom * other.bottom, rational)
        bottom = math.lcm(self.bottom, other.bottom)
        a, b = (x.top * (bottom // x.bottom) for x in (self, other))
        return Exact(operation(a, b, dtype=object), bottom, rational)

    def reduce(self, operation: np.ufunc, axis: int) -> Exact:
        if self.rational or operation is np.add:
            return Exact(operation.reduce(self.top, axis), self.bottom, self.rational)
        lines = np.moveaxis(self.values, axis, -1)
        extremes = [extreme(line, operation) for line in lines.reshape(-1, lines.shape[-1])]
        return Exact.of(np.array(extremes, dtype=object).reshape(lines.shape[:-1]))

    def map(self, function: sp.Lambda) -> Exact:
        return Exact.of(each(cache(function), self.values))

    def signs(self) -> Values:
        signs = np.sign(self.top) if self.rational else each(sign, self.values)
        return np.asarray(signs, dtype=int)

    def is_least(self) -> Values:
        if self.rational or self.symbolic:
            return super().is_least()
        return np.asarray(each(compare, self.values, self.min(-1).values[..., None]) == 0)

    def ranks(self) -> Values:
        keys = self.top if self.rational else each(cmp_to_key(compare), self.values)
        order = np.argsort(keys, axis=-1)
        ordered = np.take_along_axis(keys, order, -1)
        return _ranks(order, ordered[..., 1:] != ordered[..., :-1])


def _common(denominators: set[int], spare_bits: float) -> int:
    """Their least common multiple, unless it is far longer than any of them."""
    bottom, room = 1, 2 * max(denominators, default=1).bit_length() + spare_bits
    for q in denominators:
        bottom = math.lcm(bottom, q)
        if bottom.bit_length() > room:
            raise OverflowError
    return bottom


def _ranks(order: Values, steps: Values) -> Values:
    ranks = np.zeros(order.shape, dtype=int)
    np.put_along_axis(ranks, order[..., 1:], np.cumsum(steps, axis=-1), -1)
    return ranks
