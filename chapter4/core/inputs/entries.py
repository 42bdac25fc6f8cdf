"""From what a reader passes in to checked arrays: numbers, vectors and probabilities."""

from collections.abc import Callable, Iterable, Mapping, Set
from typing import Any

import numpy as np
import sympy as sp

from chapter4.core.display import text
from chapter4.core.labels import Labels, keys_of, positions, read_labels
from chapter4.core.language import _
from chapter4.core.numbers.arrays import Array, Exact, Floats, Values
from chapter4.core.numbers.scalars import EPS, rational_or_formula, show, typed, unreadable

SUM_TOLERANCE = 1e-9
MOST_BITS = 2**28  # that a common denominator may add to a whole table


def is_numeric(data: Any) -> bool:
    """Whether the data asks for float64: a numeric NumPy array, or anything from pandas."""
    return data.dtype.kind in "fiub" if isinstance(data, np.ndarray) else hasattr(data, "iloc")


def is_frame(data: Any) -> bool:
    return hasattr(data, "iloc") and hasattr(data, "columns")


def to_array(cells: Values, place: Callable[..., str], floats: bool) -> Array:
    """A checked copy of the cells. `place(*index)` names a cell that is not a number."""
    if floats and cells.dtype.kind in "fiub" and np.isfinite(cells).all():
        short = cells.dtype.kind == "f" and cells.itemsize < 8  # keep the digits that were typed
        return Floats((cells.astype(str) if short else cells).astype(float, order="C"))
    if floats and all(type(cell) is float for cell in cells.flat):
        values = cells.astype(float)
        if np.isfinite(values).all():
            return Floats(values)
    numbers = np.empty(cells.size, dtype=object)
    for k, cell in enumerate(cells.flat):
        try:
            numbers[k] = rational_or_formula(cell)
        except ValueError as cause:
            raise unreadable(place(*np.unravel_index(k, cells.shape)), cell, cause) from None
    array = Exact.of(numbers.reshape(cells.shape), MOST_BITS)
    return array.numeric() if floats and not array.symbolic else array


def number(value: Any, name: str, like: Array, unit: bool = False) -> Array:
    """One parameter, in the table's kind of number. `unit` demands 0 ≤ value ≤ 1."""
    array = to_array(objects([value]).reshape(()), lambda: name, floats=False)
    if unit and (negative(array) or negative(1 - array)):
        message = _("{name} is {value}, but it must lie between 0 and 1.")
        raise ValueError(message.format(name=name, value=show(array.item())))
    return array.like(like)


def objects(items: Iterable[Any]) -> Values:
    return np.fromiter(items, dtype=object)


def is_list(data: Any) -> bool:
    if isinstance(data, np.ndarray):
        return data.ndim > 0
    listed = isinstance(data, Iterable | sp.MatrixBase)
    return listed and not isinstance(data, str | bytes | Set)


def in_order(data: Any, labels: Labels, name: str) -> Values:
    """One cell for each label: a list in order, or a dict or Series matched by label."""
    if not is_list(data):
        message = _("Give {name} as a list of {count} numbers, or as a dict by label.")
        raise ValueError(message.format(name=name, count=len(labels)))
    keys = keys_of(data)
    if isinstance(data, np.ndarray) or hasattr(data, "iloc"):
        cells = unmasked(data)
    else:
        cells = objects(data.values() if isinstance(data, Mapping) else data)
    if sum(size > 1 for size in cells.shape) > 1 or cells.size != len(labels):
        message = _("There are {found} entries in {name}, but {count} are needed: for {labels}.")
        found = " × ".join(map(str, cells.shape))
        raise ValueError(
            message.format(name=name, found=found, count=len(labels), labels=text(list(labels)))
        )
    cells = cells.ravel()
    return cells if keys is None else cells[positions(read_labels(keys, name), labels, name)]


def unmasked(data: Any) -> Values:
    if type(data) is not np.ndarray and np.ma.is_masked(data):
        return np.where(data.mask, np.nan, np.asarray(data))
    return np.asarray(data)


def vector(data: Any, labels: Labels, name: str, floats: bool) -> Array:
    """One number for each label."""
    return to_array(in_order(data, labels, name), place_in(name, labels), floats)


def place_in(name: str, labels: Labels) -> Callable[[int], str]:
    return lambda i: _("{name} for {label}").format(name=name, label=labels[i])


def to_shares(cells: Values, place: Callable[..., str], floats: bool) -> Array:
    """As `to_array`, for probabilities. One such as 1 − 0.9999 has the rounding error of 1."""
    if cells.dtype != float or not floats:
        cells = objects(map(_as_complement, cells.flat)).reshape(cells.shape)
    p = to_array(cells, place, floats)
    if isinstance(p, Floats):
        values = p.values
        if values.min() < 2 * EPS:  # such as 1 − 0.9 − 0.1
            values = np.where(_is_difference(values) & (np.abs(values) < 2 * EPS), 0.0, values)
        p = Floats(values, lambda: EPS * (_is_difference(values) & (values > 0)))
    check_not_negative(p, place)
    return p


def _is_difference(x: Any) -> Any:
    """Whether a float lacks the last digits that subtracting from 1 would lose."""
    return x * 2.0**56 % 1 == 0


def _as_complement(cell: Any) -> Any:
    small = isinstance(cell, float) and abs(cell) < 1 / 8
    return typed(float(cell), 2 * EPS) if small and _is_difference(cell) else cell


def negative(array: Array) -> Values:
    """Which entries are known to be below zero."""
    if isinstance(array, Floats):
        return array.values < 0
    if not array.symbolic:
        return array.signs() < 0
    return np.reshape([x.is_negative is True for x in array.values.flat], array.shape)


def check_not_negative(array: Array, place: Callable[..., str]) -> None:
    if (below := negative(array)).any():
        index = tuple(np.argwhere(below)[0])
        message = _("Cannot use {value} as {place}: it must not be negative.")
        raise ValueError(message.format(value=show(array.values[index]), place=place(*index)))


def misses_one(totals: Array) -> Values:
    """Which totals are not 1, to within the tolerance."""
    if totals.symbolic:
        gaps = [sp.simplify(total - 1) for total in totals.values.flat]
        return np.array([not (gap.is_number and abs(gap) <= SUM_TOLERANCE) for gap in gaps])
    return np.asarray(abs(totals.numeric().values - 1) > SUM_TOLERANCE)


def normalised(rows: Array, totals: Array) -> Array:
    """Rows of probabilities, scaled if their totals miss 1 by more than rounding."""
    if isinstance(totals, Floats):
        close = np.abs(totals.values - 1).max() <= rows.shape[-1] * np.spacing(1.0)
    else:
        close = all(total == 1 or total.free_symbols for total in totals.values.flat)
    return rows if close else rows / totals[..., None]


def probabilities(data: Any, labels: Labels, name: str, floats: bool) -> Array:
    """A probability for each label: none negative, and summing to 1."""
    p = to_shares(in_order(data, labels, name), place_in(name, labels), floats)
    if p.symbolic and all(x.is_Symbol for x in p.values) and len(set(p.values)) == len(labels):
        return p  # a symbol for each state
    total = p.sum()
    if misses_one(total).any():
        message = _(
            "The probabilities in {name} sum to {total}, not 1. Mend one of them; "
            "write thirds as 1/3, and percentages as 0.2 or '20%'."
        )
        raise ValueError(message.format(name=name, total=total_text(total.item())))
    return normalised(p, total)


def total_text(total: Any) -> str:
    """A sum, with enough digits to see that it is not 1."""
    return show(total) if show(total) != "1" else f"{float(total):.12g}"
