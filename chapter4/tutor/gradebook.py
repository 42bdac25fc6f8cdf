"""The marks as a spreadsheet, in which whatever a student typed stays text."""

import csv
import io
from collections.abc import Sequence
from itertools import count
from pathlib import Path
from typing import Any

from ..core.language import _

Row = tuple[str, list[float | None], list[str]]  # the student, the scores, the files
UNSETTLED = "?"


def check_destination(out: Path) -> None:
    if out.suffix.lower() not in (".xlsx", ".csv"):
        message = _("Cannot write the marks to {out}: its name must end in .xlsx or .csv.")
        raise ValueError(message.format(out=out))


def is_marks(path: Path, out: Path) -> bool:
    """Whether a file is `out`, or an earlier one that was kept beside it."""
    return path.with_stem(path.stem.rsplit("_earlier_", 1)[0]).resolve() == out.resolve()


def printable(text: str) -> str:
    """Text without control characters, which a terminal would obey and a workbook refuses."""
    return "".join(c if c.isprintable() else " " for c in text)


def write(
    out: Path,
    exercises: list[str],
    rows: list[Row],
    problems: list[tuple[str, str]],
    slips: list[tuple[int, str, str]],
) -> Path | None:
    """A file already at `out` may hold the lecturer's edits. Returns the new name that it gets."""
    marks: list[Sequence[Any]] = [[_("student"), *exercises, _("total"), _("files"), _("notes")]]
    for student, scores, files in rows:
        cells = [UNSETTLED if score is None else _short(score) for score in scores]
        total = _short(sum(score or 0 for score in scores))
        notes = "; ".join(note for file, note in problems if file in files)
        marks.append([student, *cells, total, "; ".join(files), notes])
    sheets = {
        _("marks"): marks,
        _("problems"): [(_("file"), _("what is wrong")), *problems],
        _("slips"): [(_("students"), _("exercise"), _("slip")), *slips],
    }
    content = _csv(marks) if out.suffix.lower() == ".csv" else _workbook(sheets)
    earlier = None
    try:
        out.parent.mkdir(parents=True, exist_ok=True)
        if out.exists() and out.read_bytes() != content:
            names = (out.with_stem(f"{out.stem}_earlier_{n}") for n in count(1))
            earlier = out.rename(next(name for name in names if not name.exists()))
        out.write_bytes(content)
    except OSError as error:
        message = _("Cannot write {out}: {cause}. If it is open in Excel, close it.")
        raise ValueError(message.format(out=out, cause=error.strerror)) from error
    return earlier


def _short(score: float) -> float:
    return int(score) if score == int(score) else round(score, 2)


def _csv(rows: list[Sequence[Any]]) -> bytes:
    writer = csv.writer(text := io.StringIO(), quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(rows[0])
    for student, *others in ([*map(_no_formula, row)] for row in rows[1:]):
        # A CSV file has no types. The tab keeps Excel from reading 007 as a number.
        writer.writerow(["\t" * student[:1].isdigit() + student, *others])
    return text.getvalue().encode("utf-8-sig")  # Excel needs the signature


def _no_formula(cell: Any) -> Any:
    if not isinstance(cell, str):
        return cell
    text = printable(cell).strip()
    return f"'{text}" if text.startswith(tuple("=+-@＝＋－＠")) else text


def _workbook(sheets: dict[str, Any]) -> bytes:
    from openpyxl import Workbook
    from openpyxl.styles import Font

    book = Workbook()
    book.remove(book.worksheets[0])
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append([printable(cell) if isinstance(cell, str) else cell for cell in row])
        for column in sheet.columns:
            for cell in column:
                if isinstance(cell.value, str):
                    cell.data_type, cell.number_format = "s", "@"
            column[0].font = Font(bold=True)
            width = max(len(str(cell.value).encode()) for cell in column)
            sheet.column_dimensions[column[0].column_letter].width = min(width + 3, 80)
        sheet.freeze_panes = "B2"
    book.save(content := io.BytesIO())
    return content.getvalue()
