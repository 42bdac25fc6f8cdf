"""A pandas DataFrame, as people's spreadsheets give it, split into labels and cells."""

import re
from typing import Any

import numpy as np

from .arrays import Values
from .labels import Labels, is_counter
from .language import _
from .reader import clean

NUMERAL = re.compile(r"[-+($¥€£ ]*\.?\d[-\d.,/ e%)元万]*")
# What people write above a column of row labels.
CORNER = re.compile(r"(?i)(states?|actions?|demand|θ|状态|自然状态|方案|行动|需求量?)|.*\\.*")


def split(frame: Any) -> tuple[Labels | None, Labels | None, Values]:
    """The row labels, the column labels and the cells, without empty rows and columns."""
    header = [None if _blank(label) else label for label in frame.columns]
    _check_header(frame, header)
    cells = frame.to_numpy()
    unlabelled = frame.index.name is None and frame.index.dtype.kind == "i"
    index = None if is_counter(frame.index) else [None if _blank(x) else x for x in frame.index]
    if is_counter(frame.columns):
        header = [None] * len(header)

    if cells.dtype.kind == "O":
        filled = ~np.vectorize(_blank, otypes=[bool])(cells)
    else:
        filled = cells == cells
    rows = [i for i, any_ in enumerate(filled.any(1)) if any_ or _named(index, i, unlabelled)]
    columns = [j for j, any_ in enumerate(filled.any(0)) if any_ or header[j] is not None]
    if (len(rows), len(columns)) != cells.shape:
        cells, header = cells[np.ix_(rows, columns)], [header[j] for j in columns]
        index = index and [index[i] for i in rows]
    if cells.size == 0:
        return None, None, cells
    if index and all(label is None for label in index):
        index = None

    empty_top = all(label is None for label in header)
    if empty_top and (not is_counter(frame.columns) or _words(cells[0, -1:])):
        # The sheet began with empty rows, so pandas left its header among the cells.
        if not _blank(frame.index.name) and not is_counter(frame.columns):
            raise _title(frame.index.name)
        header = [None if _blank(label) else label for label in cells[0]]
        cells, index = cells[1:], index and index[1:]
    if len(cells) and len(header) > 1 and _holds_labels(header, cells[:, 0], index, unlabelled):
        index = [None if _blank(x) else x for x in cells[:, 0]]
        corner, header, cells = header[0], header[1:], cells[:, 1:]
        if corner is not None and None in header and all(x is None for x in header):
            raise _title(corner)
    if len(cells) > 1 and (None in header or len(header) == 1) and _words(cells[0]):
        if any(label is not None for label in header):
            raise _title(header[0])
    return _complete(index, _("row")), _complete(header, _("column")), cells


def _blank(cell: Any) -> bool:
    if isinstance(cell, str):
        return not clean(cell) or cell.startswith("Unnamed: ")
    return cell is None or str(cell) in ("nan", "<NA>", "NaT")


def _named(index: list[Any] | None, i: int, unlabelled: bool) -> bool:
    return index is not None and not unlabelled and index[i] is not None


def _words(cells: Any) -> bool:
    """Whether the cells that are not empty, at least one, all hold words and not numbers."""
    filled = [cell for cell in cells if not _blank(cell)]
    return bool(filled) and all(
        isinstance(cell, str) and not NUMERAL.fullmatch(clean(cell)) for cell in filled
    )


def _holds_labels(header: list[Any], column: Values, index: Any, unlabelled: bool) -> bool:
    """Whether the first column holds the row labels, as when `index_col=0` was left out."""
    if index is not None and not unlabelled:
        return False
    corner, *others = header
    if _words(column) or (corner is None and None not in others):
        return True
    numbered = None not in others and not any(_words([label]) for label in others)
    return _words([corner]) and (numbered or bool(CORNER.fullmatch(clean(corner))))


def _check_header(frame: Any, header: list[Any]) -> None:
    names = [str(name) for name in (*header, frame.index.name) if name is not None]
    found = re.search("[;\t,，；|]", names[0]) if len(names) == 1 else None
    firsts = (*frame.index[:3], *frame.to_numpy()[:3].flat) if found else ()
    if found and any(found[0] in str(cell) for cell in firsts):
        message = _("The sheet was read with the wrong separator. Read it with sep={sep!r}.")
        raise ValueError(message.format(sep=found[0]))
    if frame.index.nlevels > 1 and len(header) <= 1:
        raise _title(names[0] if names else "")
    for name in names:  # pandas renames a second "a" to "a.1"
        if f"{name}.1" in names and _words([name]):
            message = _("The label {label!r} is repeated in {name}; give each its own.")
            raise ValueError(message.format(label=name, name=_("the sheet's header")))


def _title(title: Any) -> ValueError:
    message = _(
        "A title row, {title!r}, seems to have been read as the header. "
        "Skip the rows above the table, as with skiprows=1."
    )
    return ValueError(message.format(title=title))


def _complete(labels: list[Any] | None, line: str) -> Labels | None:
    if labels is None or all(label is None for label in labels):
        return None
    if None in labels:
        message = _("The table's {line} {number} has no label; give it one, or delete it.")
        raise ValueError(message.format(line=line, number=labels.index(None) + 1))
    # Beside floats and empty cells, pandas turns the label 80 into 80.0.
    return tuple(int(x) if isinstance(x, float) and x.is_integer() else x for x in labels)
