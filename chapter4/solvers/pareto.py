"""Which columns of a table of ranks are beaten by another column, quickly."""

import numpy as np

from chapter4.core.numbers.arrays import Values

BLOCK = 2048  # rivals looked at together, one bit each; more would not stay in the cache


def beaten_by(ranks: Values) -> Values:
    """For each column, an unbeaten one that is nowhere higher and somewhere lower; else −1."""
    totals = ranks.sum(axis=0)
    # Only a smaller total can beat a column, so the first rival found is itself unbeaten.
    waiting = np.argsort(totals, kind="stable")
    rivals = np.full(len(totals), -1)
    while len(waiting):
        block = waiting[:BLOCK]
        first = _first_no_higher(ranks.take(block, axis=1), ranks.take(waiting, axis=1))
        beaten = (first >= 0) & (totals[block[first]] < totals[waiting])
        rivals[waiting[beaten]] = block[first[beaten]]
        waiting = waiting[BLOCK:][~beaten[BLOCK:]]
    return rivals


def _first_no_higher(block: Values, columns: Values) -> Values:
    """For each column, the first of the block that is no higher in any row; else −1."""
    size = block.shape[1]
    words = -(-size // 64)
    sets = np.full((columns.shape[1], words), ~np.uint64(0))
    for block_row, row in zip(block, columns, strict=True):
        order = np.argsort(block_row)
        lowest = np.zeros((size + 1, words), dtype=np.uint64)  # row k: the k lowest, as bits
        lowest[np.arange(1, size + 1), order // 64] = np.uint64(1) << (order % 64).astype(np.uint64)
        np.bitwise_or.accumulate(lowest, out=lowest)
        no_higher = np.cumsum(np.bincount(block_row, minlength=row.max() + 1))
        sets &= lowest.take(no_higher.take(row), axis=0)
    word = np.argmax(sets != 0, axis=1)
    bits = sets[np.arange(len(sets)), word]
    lowest_bit = np.frexp((bits & (~bits + np.uint64(1))).astype(float))[1] - 1
    return np.where(bits != 0, 64 * word + lowest_bit, -1)
