"""Risks and best actions for many rows of float probabilities, checked in the same pass."""

import numpy as np

from chapter4.core.inputs.entries import SUM_TOLERANCE
from chapter4.core.inputs.posteriors import checked_row
from chapter4.core.numbers.arrays import Floats, Values
from chapter4.core.numbers.scalars import EPS
from chapter4.core.problem import Problem

BLOCK = 2**16  # numbers handled together, so that they stay in the processor's cache
SHORT_TOLERANCE = 5e-4  # how far float32 probabilities may miss 1


def decide(problem: Problem, P: Values) -> tuple[Floats, tuple[Values, Values]]:
    """The risks, the mask of best actions, and the first best. A bad row is refused."""
    table, loss = problem.entries.numeric(), problem.sense == "loss"
    (cases, n), m = P.shape, table.shape[1]
    precision = max(float(np.finfo(P.dtype).eps), EPS)
    tolerance = SUM_TOLERANCE if precision == EPS else SHORT_TOLERANCE
    # No two risks further apart than this can tie.
    reach = 4 * (table.error + (precision + (n + 4) * EPS) * np.abs(table.values)).max()
    # With actions as rows, every step runs along whole rows.
    weights, ones = table.values.T.copy(), np.ones(n)
    risks, best = np.empty((m, cases)), np.empty((m, cases), dtype=bool)
    first = np.empty(cases, dtype=np.min_scalar_type(m))
    numbers, step = np.arange(m, dtype=first.dtype)[:, None], max(BLOCK // max(n, m), 16)
    for start in range(0, cases, step):
        rows = slice(start, start + step)
        p, R, mask = P[rows].astype(float, copy=False), risks[:, rows], best[:, rows]
        with np.errstate(invalid="ignore", over="ignore"):
            totals = p @ ones
        miss = max(1 - totals.min(), totals.max() - 1)
        if not (miss <= tolerance and p.min() >= 0):
            fine = (np.abs(totals - 1) <= tolerance) & (p.min(axis=1) >= -2 * precision)
            for i in np.flatnonzero(~fine).tolist():
                checked_row(P[start + i], start + i, problem.states)
            p = np.maximum(p, 0)
        np.matmul(weights, p.T, out=R)
        if miss > n * EPS:
            R /= totals
        if loss:
            np.less_equal(R, R.min(axis=0) + reach, out=mask)
        else:
            np.greater_equal(R, R.max(axis=0) - reach, out=mask)
        (mask.view(np.uint8) * numbers).max(axis=0, out=first[rows])
        if np.count_nonzero(mask) > len(p):  # close calls, which need each entry's own bound
            close = np.flatnonzero(mask.sum(axis=0) > 1)
            near = Floats(p[close], (precision - EPS) / 2 * p[close]) @ table
            ties = problem.as_losses(near).is_least()
            mask[:, close], first[start + close] = ties.T, ties.argmax(axis=1)
    return Floats(risks.T), (best.T, first)
