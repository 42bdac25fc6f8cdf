"""Rolling back a large tree, beside the recursion that a reader would write."""

from fractions import Fraction
from functools import partial
from typing import Any

import numpy as np

import chapter4 as c4
from benchmarks.measure import VERSUS, duration, race, table, timed, versus

LEAVES = 100_000
rng = np.random.default_rng()


def grown(leaves: int, width: int, chance: bool = False) -> Any:
    """A payoff, or (probabilities or None, branches). Decisions and chance take turns."""
    if leaves == 1:
        return Fraction(int(rng.integers(-1000, 1000)))
    width = min(width, leaves)
    branches = [grown((leaves + k) // width, width, not chance) for k in range(width)]
    if not chance:
        return None, branches
    counts = 1 + rng.multinomial(100 - width, np.ones(width) / width)
    return [Fraction(k, 100) for k in counts.tolist()], branches


def as_nodes(plain: Any) -> Any:
    if isinstance(plain, Fraction):
        return plain
    p, branches = plain[0], map(as_nodes, plain[1])
    if p is None:
        return c4.Decision(dict(enumerate(branches)))
    return c4.Chance(dict(enumerate(zip(p, branches, strict=True))))


def recursion(plain: Any) -> Fraction:
    if isinstance(plain, Fraction):
        return plain
    p, values = plain[0], map(recursion, plain[1])
    return max(values) if p is None else sum(map(Fraction.__mul__, p, values))


def built(width: int, seconds: list[float]) -> tuple[Any, Any]:
    plain = grown(LEAVES, width)
    took, tree = timed(lambda: c4.Tree(payoff=as_nodes(plain)))
    seconds.append(took)
    return tree, plain


def trees() -> str:
    rows = []
    for width in 10, 2:
        building: list[float] = []
        times = race(
            partial(built, width, building),
            lambda tree, plain: c4.roll_back(tree).value,
            lambda tree, plain: recursion(plain),
            lambda ours, theirs: Fraction(str(ours)) == theirs,
            3,
        )
        job = f"`roll_back`, {LEAVES:,} leaves, {width} branches a node"
        job += f" (building the `Tree`: {duration(sorted(building)[1])})"
        rows.append(versus(job, "a recursion on `Fraction`", times, 2))
    return table(VERSUS, rows)
