"""Which actions a mixture of the others beats."""

import numpy as np

from chapter4.core.numbers.arrays import Array, Values
from chapter4.solvers.linear.bounds import Bounds, shares
from chapter4.solvers.linear.mixtures import beating_mixtures


def beaten_by_mixtures(
    losses: Array, ranks: Values, left: Values
) -> dict[int, tuple[Values, Array]]:
    """For each of the actions left that a mixture of them beats: its actions and their weights."""
    ranks = ranks[:, left]
    telling = np.ptp(ranks, axis=1) > 0  # the states in which they do not all tie
    if np.unique(ranks, axis=1).shape[1] < 3:
        return {}
    table = losses[telling][:, left]
    found = beating_mixtures(
        Bounds(table - table[:, :1] if table.symbolic else table), ranks[telling]
    )
    return {int(left[k]): (left[used], shares(w, losses)) for k, (used, w) in found.items()}
