"""A pandas DataFrame, as people's spreadsheets give it, split into labels and cells."""

import re
from contextlib import suppress
from typing import Any

import numpy as np

from chapter4.core.inputs.reader import clean
from chapter4.core.labels import Labels, Numbering, is_counter
from chapter4.core.language import _
from chapter4.core.numbers.arrays import Values
from chapter4.core.numbers.scalars import exact

NUMERAL = re.compile(r"[-+($¥€£ ]*\.?\d[-\d.,/ e%)$€元万亿]*")
# What people write above a column of row labels, and what they may.
CORNER = re.compile(r"(?i)states?|actions?|demand|θ|状态|自然状态|方案|行动|需求量?|.*[\\/].*")
MAYBE_CORNER = re.compile(
    r"(?i)(order|quantity|alternative|plan|decision|option|event|scenario|strategy"
    r"|stock|size|choice|supply|profit|payoff|cost|loss)s?( \D+)?"
    r"|.+[量数]|事件|决策|策略|情况|规模|库存|收益|利润|损失"
)


def split(frame: Any) -> tuple[Labels | None, Labels | None, Values]:
    """The row labels, the column labels and the cells, without empty rows and columns."""
    _check_header(frame)
    cells = frame.to_numpy()
    header = _labels([None] * frame.shape[1] if is_counter(frame.columns) else frame.columns)
    index = _labels([None] * len(frame) if is_counter(frame.index) else frame.index)
    row_numbers = frame.index.name is None and frame.index.dtype.kind == "i"

    filled = ~np.vectorize(_blank, otypes=[bool])(cells) if cells.dtype == "O" else cells == cells
    rows = filled.any(axis=1) | (_given(index) & (not row_numbers))
    columns = filled.any(axis=0) | _given(header)
    cells, index, header = cells[rows][:, columns], index[rows], header[columns]
    if cells.size == 0:
        return None, None, cells

    titles = [x for x in (frame.index.name, *header) if not _blank(x)]
    if not titles and (not is_counter(frame.columns) or _words(cells[0, -1:])):
        # The sheet began with empty rows, so pandas left its header among the cells.
        header, cells, index = _labels(cells[0]), cells[1:], index[1:]
        titles = [x for x in header if x is not None]
    if len(cells) and not is_counter(frame.columns):
        alone = len(titles) == 1 and (len(header) > 2 or header[-1] is None)
        if alone or (titles and _words(cells[0, -2:]) and not _given(header).all()):
            raise _title(titles[0])
    corner = frame.index.name
    if len(cells) and (row_numbers or not _given(index).any()) and _holds_labels(header, cells):
        corner, header = header[0], header[1:]
        index, cells = _labels(cells[:, 0]), cells[:, 1:]
    elif frame.index.name is None and _words(index) and CORNER.fullmatch(str(header[0])):
        raise ValueError(_("The rows have more cells than the header. Put quotes round 1,200."))
    if frame.columns.name is None:  # else pandas made the labels, as in a pivot table
        _check_not_data(corner, header, index, cells)
    return (
        _complete(index, _("row")) or _numbering(frame.index, rows, len(cells)),
        _complete(header, _("column")) or _numbering(frame.columns, columns, cells.shape[1]),
        cells,
    )


def _numbering(index: Any, kept: Values, count: int) -> Labels | None:
    """What is left of pandas' 0, 1, 2, … They are surely labels if it did not make them up."""
    if not is_counter(index) or kept.sum() != count:
        return None
    made_up = type(index).__name__ == "RangeIndex"
    return (Numbering if made_up else tuple)(index[kept].tolist())


def _blank(cell: Any) -> bool:
    if isinstance(cell, str):
        return not clean(cell) or cell.startswith("Unnamed: ")
    return cell is None or str(cell) in ("nan", "<NA>", "NaT")


def _labels(cells: Any) -> Values:
    """With None for blanks. Beside floats and empty cells, pandas turns 80 into 80.0."""
    whole = (int(x) if isinstance(x, float) and x.is_integer() else x for x in cells)
    return np.fromiter((None if _blank(x) else x for x in whole), dtype=object)


def _given(labels: Values) -> Values:
    return np.array([label is not None for label in labels], dtype=bool)


def _words(cells: Any) -> bool:
    """Whether the cells that are not empty, at least one, all hold words and not numbers."""
    filled = [cell for cell in cells if not _blank(cell)]
    return bool(filled) and all(
        isinstance(cell, str) and not NUMERAL.fullmatch(clean(cell)) for cell in filled
    )


def _holds_labels(header: Values, cells: Values) -> bool:
    """Whether the first column holds the row labels, as when `index_col=0` was left out."""
    corner, *others = header
    if not others or _words(cells[:, 0]):
        return bool(others)
    if None in others:
        return False
    if corner is None or CORNER.fullmatch(clean(str(corner))):
        return True
    numbered = _words([corner]) and not any(_words([label]) for label in others)
    likely = MAYBE_CORNER.fullmatch(clean(str(corner)))
    if numbered and likely:
        return True
    if numbered or likely or (re.fullmatch(r"\D{3,}|[一-鿿]+", str(corner)) and _even(cells[:, 0])):
        message = _(
            "The column {label!r} may hold row labels or outcomes. If labels, read the sheet "
            "with index_col=0; if outcomes, give the DataFrame an index of row labels."
        )
        raise ValueError(message.format(label=corner))
    return False


def _check_header(frame: Any) -> None:
    names = [str(name) for name in (*frame.columns, frame.index.name) if not _blank(name)]
    found = re.search("[;\t,，；|]", names[0]) if len(names) == 1 else None
    firsts = (*frame.index[:3], *frame.to_numpy()[:3].flat) if found else ()
    if found and any(found[0] in str(cell) for cell in firsts):
        message = _("The sheet was read with the wrong separator. Read it with sep={sep!r}.")
        raise ValueError(message.format(sep=found[0]))
    if len(names) == frame.shape[1] == 1 and (frame.index.nlevels > 1 or _words(frame.iloc[:1, 0])):
        raise _title(names[0])
    for name in {name[:-2] for name in names if name.endswith(".1")} & set(names):
        if _words([name]):  # pandas renames a second "a" to "a.1"
            message = _("The label {label!r} is repeated in {name}; give each its own.")
            raise ValueError(message.format(label=name, name=_("the sheet's header")))


def _check_not_data(corner: Any, header: Values, index: Values, cells: Values) -> None:
    """Numbers are labels if the corner cell says so, or if they rise evenly and are no outcomes."""
    on_top, beside = (_given(line).all() and _numerals(line) for line in (header, index))
    if not _given(index).any():  # a header read from a file is text
        lost = on_top and all(isinstance(x, str) for x in header) and not _even(header, 0)
    elif _words([corner]) and _words(index) and _alike(str(corner), str(index[0])):
        lost = on_top
    elif _blank(corner) or any(x.fullmatch(clean(str(corner))) for x in (CORNER, MAYBE_CORNER)):
        return
    else:
        numbered = all(re.search(r"\d", str(x)) for x in index[:20])  # as "order 60" is
        quantities = beside or (_even(header) and (numbered or not _among(header, cells)))
        lost = on_top and (_numerals([corner]) or not quantities)
    if lost:
        message = _(
            "The header, {header}, looks like a row of the table. If the sheet has no header, "
            "read it with header=None; if these are labels, leave the sheet's first cell empty."
        )
        raise ValueError(message.format(header=", ".join(map(str, header[:6]))))
    if beside and _words([corner]) and not (on_top or _even(index, 0)):
        message = _(
            "The column {label!r} was read as row labels, but looks like outcomes. If it is, "
            "leave out index_col=0; if these are labels, leave the sheet's first cell empty."
        )
        raise ValueError(message.format(label=corner))


def _alike(a: str, b: str) -> bool:
    """Whether two labels differ in one character, as Plan A and Plan B do."""
    return len(a) == len(b) and sum(map(str.__ne__, a, b)) == 1


def _among(header: Values, cells: Values) -> bool:
    """Whether the header's numbers all lie within the range of the outcomes."""
    with suppress(ValueError, TypeError):  # a bad cell, which is named later, or a symbol
        numbers = [*map(exact, cells.flat[:1000])]
        return bool(min(numbers) <= exact(header[0]) and exact(header[-1]) <= max(numbers))
    return False


def _numerals(cells: Any) -> bool:
    return all(NUMERAL.fullmatch(clean(str(cell))) for cell in cells)


def _even(cells: Values, start: int | None = None) -> bool:
    """Whether three or more numbers rise in equal steps, or two count up from `start`."""
    try:
        numbers = [exact(cell) for cell in cells[:20]]
    except ValueError:
        return False
    steps = set(np.diff(numbers))
    if len(numbers) < 3:
        return steps == {1} and numbers[0] == start
    return len(steps) == 1 and steps.pop().is_positive is True


def _title(title: Any) -> ValueError:
    message = _(
        "A title row, {title!r}, seems to have been read as the header. "
        "Skip the rows above the table, as with skiprows=1."
    )
    return ValueError(message.format(title=title))


def _complete(labels: Values, line: str) -> Labels | None:
    given = _given(labels)
    if not given.any():
        return None
    if not given.all():
        message = _(
            "The table's {line} {number} has no label; give it one, or delete it. "
            "To keep a label such as None or NA, read the sheet with keep_default_na=False."
        )
        raise ValueError(message.format(line=line, number=np.argmin(given) + 1))
    return tuple(labels)
