"""Is an action best for some weights on the states? A quick answer in floats, with its proof.

By Gordan's theorem, either some positive weights make every rival worse, or a mixture of rivals is
better in every state. One least-squares fit suggests which, and the suggestion counts only if it
holds by more than all rounding. Close calls are left to exact arithmetic.
"""

from typing import NamedTuple

import numpy as np

from chapter4.core.language import _
from chapter4.core.numbers.arrays import Values
from chapter4.solvers.linear.bounds import Bounds

SMALL = 150  # entries; up to here exact arithmetic is as quick, and gives simpler fractions
MAX_ENTRIES = 100_000
MARGIN = 1e-9
ALL = slice(None)
GRID = 2.0**44  # proofs are rounded to whole numbers of about this size before they are checked


class Proof(NamedTuple):
    """One of the two, or neither in a close call."""

    weights: Values | None = None  # on the states: positive, and every rival is worse
    mixture: Values | None = None  # of the rivals: better for all allowed weights


class Screen:
    """For a table of losses and the weights y ≥ 0 with A·y ≥ 0."""

    def __init__(self, table: Bounds, A: Values | None = None) -> None:
        if table.value.size > MAX_ENTRIES:
            message = _("This needs states × actions to be at most {limit}, but it is {size}.")
            raise ValueError(message.format(limit=MAX_ENTRIES, size=table.value.size))
        self.table, states = table, len(table.value)
        rows = np.zeros((0, states), dtype=object) if A is None else A * table.stretch
        self.A = (rows / np.abs(rows).max(axis=1, initial=1)[:, None]).astype(float)

    def __call__(self, k: int, rivals: Values, states: Values | slice = ALL) -> Proof:
        """A proof about action k against these rivals, in these states."""
        if self.table.value.size <= SMALL:
            return Proof()
        losses, doubt = (part[states] for part in self.table.rescaled)
        n = len(losses)
        G = np.hstack([losses[:, rivals] - losses[:, [k]], self.A.T[states]])
        # The point nearest to 0 among the mixtures of G's columns and of the unit vectors.
        columns = np.ones((n + 1, G.shape[1] + n))
        columns[:n, :-n], columns[:n, -n:] = G + MARGIN, np.eye(n)
        try:
            fit, distance = _fit(columns)
        except RuntimeError:  # it did not converge
            return Proof()
        if distance > MARGIN:
            y = _whole(columns[:n] @ fit)
            if y.min() > 0 and (y @ G).min() > y @ doubt:
                return Proof(weights=y.astype(object) * self.table.stretch[states])
        w = _whole(fit[:-n])
        if (G @ w + doubt * w.sum()).max() < 0:
            return Proof(mixture=w[: len(rivals)])
        return Proof()


def _fit(columns: Values) -> tuple[Values, float]:
    """Weights ≥ 0 that bring the columns nearest to (0, …, 0, 1), and the distance left.

    Few columns get a weight, so among many it starts with the lowest and adds those that help.
    """
    from scipy.optimize import nnls

    rows, count = columns.shape
    target, fit, step = np.eye(rows)[-1], np.zeros(count), 3 * rows
    if count <= max(8 * step, 200):
        return nnls(columns, target)  # type: ignore[no-any-return]
    used, gain = np.arange(count) > count - rows, -columns.sum(axis=0)
    while True:
        used[np.argpartition(-gain, step)[:step]] = True
        fit[used], distance = nnls(columns[:, used], target)
        gain = np.where(used, -np.inf, (target - columns @ fit) @ columns)
        if distance <= MARGIN or gain.max() <= 0:
            return fit, distance


def _whole(x: Values) -> Values:
    return np.rint(x * (GRID / (np.abs(x).max() or 1))).astype(np.int64)
