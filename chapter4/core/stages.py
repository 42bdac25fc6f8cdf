"""A tree's numbers as arrays, so that one formula rolls back many nodes at once."""

import math
from collections import defaultdict
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from chapter4.core.inputs.entries import MOST_BITS
from chapter4.core.inputs.trees import MAX_LEVELS, too_large
from chapter4.core.nodes import Fork
from chapter4.core.numbers.arrays import Array, Exact, Floats, Values


class Stage(NamedTuple):
    """Nodes of one kind and width, equally far from the ends. Each has a row in the arrays."""

    forks: list[int]
    p: Array | None  # None for decisions
    cash: Array
    sources: list[tuple[int, Values]]  # the earlier stages that follow, and which of their rows
    picks: Values  # for each branch, its place among those rows; 0 for an end

    def following(self, V: Sequence[Array]) -> Array | int:
        """The value of what follows each branch, from the values of the earlier stages."""
        if not self.sources:
            return 0
        parts = [V[stage][rows] for stage, rows in self.sources]
        return joined([Exact([0]).like(parts[0]), *parts])[self.picks]


def staged(forks: Sequence[Fork], floats: bool) -> tuple[Stage, ...]:
    """The stages, from the ends of the tree to its root."""
    groups, heights = defaultdict(list), [0] * (len(forks) + 1)
    for k, fork in enumerate(forks):
        heights[k] = 1 + max([heights[j] for j in fork.following])
        groups[heights[k], fork.p is None, len(fork.labels)].append(k)
    if max(heights) > MAX_LEVELS:
        raise too_large()
    members = [groups[key] for key in sorted(groups)]
    starts = np.cumsum([0, *map(len, members)])
    position = np.full(len(forks) + 1, -1)  # the last is that of END
    position[np.concatenate(members)] = np.arange(len(forks))

    def stage(ks: list[int]) -> Stage:
        following = position[[forks[k].following for k in ks]]
        used = np.unique(following[following >= 0])
        owner = np.searchsorted(starts, used, side="right") - 1
        cuts = np.flatnonzero(np.diff(owner, prepend=-1))
        parts = zip(owner[cuts].tolist(), np.split(used, cuts)[1:], strict=True)
        return Stage(
            ks,
            as_array([forks[k].p for k in ks], floats) if forks[ks[0]].p else None,
            as_array([forks[k].cash for k in ks], floats),
            [(s, rows - starts[s]) for s, rows in parts],
            np.searchsorted(used, following, side="right"),
        )

    return tuple(map(stage, members))


def as_array(numbers: Any, floats: bool) -> Array:
    return Floats(numbers) if floats else Exact.of(numbers, MOST_BITS)


def joined(parts: list[Any]) -> Array:
    if any(isinstance(part, Floats) for part in parts):
        values, errors = zip(*((x.values, x.error) for x in parts), strict=True)
        return Floats(np.concatenate(values), np.concatenate(errors))
    if not all(part.rational for part in parts):
        return Exact(np.concatenate([part.values for part in parts]), rational=False)
    bottom = math.lcm(*(part.bottom for part in parts))
    return Exact(np.concatenate([part.top * (bottom // part.bottom) for part in parts]), bottom)
