"""The marks as a spreadsheet, in which whatever a student typed stays text."""

import csv
from collections.abc import Sequence
from pathlib import Path
from typing import Any

Row = tuple[str, list[float | None], list[str]]  # the student, the scores, the files
UNSETTLED = "?"


def check_destination(out: Path) -> None:
    if out.suffix.lower() not in (".xlsx", ".csv"):
        raise ValueError(f"Cannot write the marks to {out}: its name must end in .xlsx or .csv.")


def printable(text: str) -> str:
    """Text without control characters, which a terminal would obey and a workbook refuses."""
    return "".join(c if c.isprintable() else " " for c in text)


def write(
    out: Path,
    exercises: list[str],
    rows: list[Row],
    problems: list[tuple[str, str]],
    slips: list[tuple[int, str, str]],
) -> None:
    marks: list[Sequence[Any]] = [["student", *exercises, "total", "files", "notes"]]
    for student, scores, files in rows:
        cells = [UNSETTLED if score is None else _short(score) for score in scores]
        total = _short(sum(score or 0 for score in scores))
        notes = "; ".join(note for file, note in problems if file in files)
        marks.append([student, *cells, total, "; ".join(files), notes])
    sheets = {
        "marks": marks,
        "problems": [("file", "problem"), *problems],
        "slips": [("students", "exercise", "slip"), *slips],
    }
    try:
        out.parent.mkdir(parents=True, exist_ok=True)
        if out.suffix.lower() == ".csv":
            _write_csv(out, marks)
        else:
            _write_workbook(out, sheets)
    except OSError as error:
        message = f"Cannot write {out}: {error.strerror}. If it is open in Excel, close it."
        raise ValueError(message) from error


def _short(score: float) -> float:
    return int(score) if score == int(score) else round(score, 2)


def _write_csv(out: Path, rows: list[Sequence[Any]]) -> None:
    with out.open("w", encoding="utf-8-sig", newline="") as file:  # Excel needs the signature
        writer = csv.writer(file, quoting=csv.QUOTE_NONNUMERIC)
        writer.writerow(rows[0])
        for student, *others in ([*map(_no_formula, row)] for row in rows[1:]):
            # A CSV file has no types. The tab keeps Excel from reading 007 as a number.
            writer.writerow(["\t" * student[:1].isdigit() + student, *others])


def _no_formula(cell: Any) -> Any:
    if not isinstance(cell, str):
        return cell
    text = printable(cell).strip()
    return f"'{text}" if text.startswith(tuple("=+-@＝＋－＠")) else text


def _write_workbook(out: Path, sheets: dict[str, Any]) -> None:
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
    book.save(out)
