"""What spreadsheets keep beside the outcomes: the prior, which is taken, and sums, which are not.

Words tell some of these lines. The numbers tell the rest.
"""

import re
from typing import Any

import numpy as np

from chapter4.core.inputs.entries import to_array
from chapter4.core.inputs.reader import clean
from chapter4.core.inputs.tables import Cells
from chapter4.core.labels import Labels
from chapter4.core.language import _
from chapter4.core.numbers.arrays import Floats, Values

PRIOR = re.compile(
    r"(?i).*(probabilit|概率|先验|几率).*"
    r"|(probs?\.?|priors?|chances?|pr?(?!$)|π|pi|可能性)(_?[ijθ]| ?[(%].*)?"
)
SHARES = re.compile(
    r"(?i)%|^pr?$|percent|likel|weight|freq|odds|share|belief|^chance|prior\b|权|频|比"
)
SUMMARY = re.compile(
    r"(?i)((grand |sub|row |column )?(totals?|sums?)|em?v|eol|expectation|e ?[(\[].*"
    r"|m(axi|ini)m(ax|in)|hurwicz|laplace"
    r"|expected (monetary )?(value|payoff|profit|loss|cost)s?|[合总小共]计|总和|期望.*)( ?[:(].*)?"
)
EXTREME = re.compile(r"(?i)max|min|best|worst|最")


def without_prior(table: Cells) -> tuple[Cells, dict[Any, Any] | list[Any] | None]:
    """A table with a row for each state, less the column that is named as the prior; and that."""
    for label in (*(table.rows or ()), *(table.columns or ())):
        if SUMMARY.fullmatch(clean(str(label))):
            raise _summary(label)
    for label in filter(_names_prior, table.rows or ()):
        message = _("{label!r} holds probabilities, but lies among the states. Check rows=.")
        raise ValueError(message.format(label=label))
    columns = table.columns or ()
    named = [j for j, label in enumerate(columns) if _names_prior(label)]
    if not named:
        return table, None
    if len(named) > 1 or len(columns) == 1:
        raise _probabilities(columns[named[-1]])
    [j] = named
    shares = to_array(table.cells[:, j], lambda i: repr(columns[j]), floats=True).values
    prior = (shares / 100 if abs(shares.sum() - 100) < 2 else shares).tolist()
    rest = Cells(table.rows, columns[:j] + columns[j + 1 :], np.delete(table.cells, j, axis=1))
    return rest, dict(zip(table.rows, prior, strict=True)) if type(table.rows) is tuple else prior


def _names_prior(label: Any) -> bool:
    return bool(PRIOR.fullmatch(clean(str(label))))


def check_outcomes(states: Labels, actions: Labels, table: Floats, prior: Values | None) -> None:
    """Refuse a row or column whose numbers show it to be probabilities, or made from the others."""
    for labels, lines in ((states, table.values), (actions, table.values.T)):
        count, length = lines.shape
        for k, label in enumerate(labels if length > 1 else ()):
            # a3 or "order 80" is surely an action, unless it is last and the numbers are plain.
            words = isinstance(label, str) and not re.search(r"\d", label)
            if not (words or (k == count - 1 and np.abs(lines).max() > 10)):
                continue
            label = str(label)
            shares = lines[k] / (100 if SHARES.search(label) and lines[k].max() > 1 else 1)
            whole = shares.min() >= 0 and shares.max() < 1 and abs(shares.sum() - 1) < 0.011
            if whole and labels is actions:
                raise _probabilities(label)
            weights = prior if labels is states else None
            late = k >= max(2, count - 3) and (words or min(k, length) > 2)
            if late and _sums_up(label, lines[k], lines[:k], weights):
                raise _summary(label)


def _sums_up(label: str, line: Values, before: Values, prior: Values | None) -> bool:
    """Whether a line is, to the rounding of a sheet, a summary of the lines before it."""
    if len(before) == 2 and (before[1] == 2 * before[0]).all() and (line == 3 * before[0]).all():
        return False  # one, two and three times as much
    summaries = [before.sum(axis=0), before.mean(axis=0)]
    if prior is not None:
        summaries.append(prior[: len(before)] @ before)
    if EXTREME.search(label):
        summaries += [before.max(axis=0), before.min(axis=0)]
    rounding = next((0.51 / 10**d for d in range(7) if (line.round(d) == line).all()), 1e-6)
    close = np.abs(summaries - line) <= np.minimum(rounding, 0.02 * np.abs(line))
    return bool(close.all(axis=1).any() and np.ptp(before, axis=0).any())


def _summary(label: Any) -> ValueError:
    message = _(
        "{label!r} seems to hold sums, means or the like, not outcomes. Leave it out. "
        "If it does hold outcomes, pass frame.to_numpy() with states= and actions=."
    )
    return ValueError(message.format(label=label))


def _probabilities(label: Any) -> ValueError:
    message = _(
        "{label!r} seems to hold probabilities. If it is the prior, give it alone the label "
        "“probability”. If it holds outcomes, pass frame.to_numpy() with states= and actions=."
    )
    return ValueError(message.format(label=label))
