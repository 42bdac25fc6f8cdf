"""Many students' texts in one file: a spreadsheet with a column of them, or a chat's log."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence
from typing import IO, Any

from chapter4.core.language import _
from chapter4.tutor.record import pasted

Entry = tuple[str, str]  # where a text is, and the text; "" if something else is in its place


def in_text(name: str, content: bytes) -> list[Entry]:
    """The texts in a CSV file, or in any other that has several."""
    if content.lstrip().startswith(b"{"):  # a notebook, or a record's file
        return []
    text = pasted.text_in(content)
    if name.lower().endswith((".csv", ".tsv")):
        separator = max(",;\t", key=text.partition("\n")[0].count)
        try:
            return [*_in_rows(name, csv.reader(io.StringIO(text, newline=""), delimiter=separator))]
        except csv.Error:  # a cell is very long; the texts can be found without the cells
            pass
    place = _("{file}, line {line}")
    found = [(place.format(file=name, line=line), piece) for line, piece in pasted.pieces(text)]
    return found if len(found) > 1 else []


def in_workbook(name: str, stream: IO[bytes]) -> list[Entry]:
    from openpyxl import load_workbook

    found: list[Entry] = []
    try:
        sheets = load_workbook(stream, read_only=True, data_only=True).worksheets
        for sheet in sheets:
            sheet.reset_dimensions()  # web forms often state them wrongly
            found += _in_rows(f"{name}, {sheet.title}" if sheets[1:] else name, sheet.values)
    except (LookupError, SyntaxError, TypeError, ValueError) as error:
        raise ValueError(_("it is damaged, or not a notebook")) from error
    return found


def _in_rows(name: str, table: Iterable[Sequence[Any]]) -> Iterator[Entry]:
    """Every text, and every other entry below the heading of a column that has texts."""
    rows = [
        (number, cells)
        for number, row in enumerate(table, 1)
        if (cells := {i: str(x) for i, x in enumerate(row) if isinstance(x, str | int) and x != ""})
    ]
    columns = {i for __, cells in rows for i, cell in cells.items() if any(pasted.pieces(cell))}
    below_heading = False
    for number, cells in rows:
        if columns & cells.keys():
            beside = " ".join(" ".join(x for i, x in cells.items() if i not in columns).split())
            place = _("{file}, row {row}").format(file=name, row=number)
            place += f" ({beside[:60]})" * bool(beside)
            texts = [piece for __, piece in pasted.pieces("\n".join(cells.values()))]
            yield from ((place, text) for text in texts or [""] * below_heading)
            below_heading = True
