"""The numbers of a variant. They come from a hash, so they are the same on every machine."""

import hashlib
from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise
from typing import Any, TypeVar

from chapter4.core.numbers.scalars import exact

T = TypeVar("T")


class Redraw(Exception):
    """These numbers would spoil the exercise."""


def digest(text: str) -> int:
    return int.from_bytes(hashlib.sha256(text.encode("utf-8", "replace")).digest()[:8], "big")


def steps(low: float, high: float, step: float) -> list[Fraction]:
    """The numbers from low to high, both included: a `range` for decimals."""
    first, last, gap = (Fraction(str(number)) for number in (low, high, step))
    return [first + i * gap for i in range((last - first) // gap + 1)]


def _exactly(value: Any) -> Any:
    """Decimals become sympy fractions. Whole numbers, labels and formulas stay as they are."""
    if isinstance(value, list | tuple):
        return type(value)(_exactly(item) for item in value)
    return exact(value) if isinstance(value, float | Fraction) else value


class Draws:
    """Each method takes the sample value first, and returns it when there is no student."""

    def __init__(self, seed: str, sample: bool) -> None:
        self._seed, self._sample, self._count = seed, sample, 0
        self.drawn: list[object] = []

    def pick(self, sample: Any, options: Sequence[Any]) -> Any:
        """One of the options."""
        return self._keep(sample if self._sample else self._one_of(options))

    def draw(self, sample: Sequence[Any], options: Sequence[Any]) -> Any:
        """A list or table shaped like the sample, each entry one of the options."""

        def like(item: Any) -> Any:
            return [like(x) for x in item] if isinstance(item, list) else self._one_of(options)

        return self._keep(sample if self._sample else like(list(sample)))

    def shuffle(self, sample: Sequence[Any]) -> Any:
        """The same items in another order."""
        return self._keep(list(sample) if self._sample else self._shuffled(sample))

    def probabilities(self, sample: Sequence[Any], step: float = 0.1) -> Any:
        """As many probabilities as the sample has: positive multiples of step that sum to 1."""
        if self._sample:
            return self._keep(list(sample))
        whole = round(1 / step)
        cuts = sorted(self._shuffled(range(1, whole))[: len(sample) - 1])
        return self._keep([Fraction(b - a, whole) for a, b in pairwise([0, *cuts, whole])])

    def require(self, condition: object) -> None:
        """Draw again unless the condition holds. This is how a tie stays a tie."""
        if not condition:
            raise Redraw("they fail a requirement")

    def _one_of(self, options: Sequence[T]) -> T:
        self._count += 1
        return options[digest(f"{self._seed}|{self._count}") % len(options)]

    def _shuffled(self, items: Sequence[T]) -> list[T]:
        left = list(items)
        return [left.pop(self._one_of(range(len(left)))) for __ in items]

    def _keep(self, value: Any) -> Any:
        value = _exactly(value)
        self.drawn.append(value)
        return value
