"""The marks as a spreadsheet, in which whatever a student typed stays text."""

import csv
import io
import math
from pathlib import Path
from typing import Any

from chapter4.core.files import set_aside
from chapter4.core.language import _
from chapter4.tutor.grading.report import OUTCOMES, Report, Table

COLOURS = ("0072B2", "8CC5E8", "E69F00", "B8420A", "D0D0D0")  # of the outcomes
CHARTED = 20  # exercises
WIDEST = 60  # characters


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


def write(out: Path, report: Report, problems: list[tuple[str, str]]) -> Path | None:
    """A file already at `out` may hold the lecturer's edits. Returns the new name that it gets."""
    content = _csv(report.marks()) if out.suffix.lower() == ".csv" else _workbook(report, problems)
    earlier = None
    try:
        out.parent.mkdir(parents=True, exist_ok=True)
        if out.exists() and out.read_bytes() != content:
            earlier = set_aside(out, "earlier")
        out.write_bytes(content)
    except OSError as error:
        message = _("Cannot write {out}: {cause}. If it is open in Excel, close it.")
        raise ValueError(message.format(out=out, cause=error.strerror)) from error
    return earlier


def _csv(rows: Table) -> bytes:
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


def _workbook(report: Report, problems: list[tuple[str, str]]) -> bytes:
    from openpyxl import Workbook

    book = Workbook()
    book.remove(book.worksheets[0])
    for title, table in {
        _("marks"): report.marks(),
        _("problems"): [[_("file"), _("what is wrong")], *map(list, problems)],
        _("slips"): report.slips(),
        _("class"): report.hardest(),
        _("effort"): report.students(),
        _("tries"): report.tries(),
    }.items():
        _fill(book.create_sheet(title), table)
    if report.exercises:
        _chart(book[_("class")])
    book.save(content := io.BytesIO())
    return content.getvalue()


def _fill(sheet: Any, table: Table) -> None:
    from openpyxl.styles import Alignment, Font

    for row in table:
        sheet.append([printable(cell) or None if isinstance(cell, str) else cell for cell in row])
    lines: dict[int, int] = {}  # by row, as not every program fits a row to its wrapped text
    for heading, *cells in sheet.columns:
        words = heading.value.split()  # a heading may take several lines
        width = max(_width(text) for text in [*words, *(cell.value for cell in cells)])
        width = min(max(width, _width(heading.value) // 2 + 2), WIDEST)
        sheet.column_dimensions[heading.column_letter].width = width + 3
        side = "center" if any(isinstance(cell.value, int | float) for cell in cells) else "left"
        look = Alignment(side, "top", wrap_text=True)
        for cell in (heading, *cells):
            cell.alignment = look
            lines[cell.row] = max(lines.get(cell.row, 1), math.ceil(_width(cell.value) / width))
            if isinstance(cell.value, str):
                cell.data_type, cell.number_format = "s", "@"
        heading.font = Font(name="Calibri", size=11, bold=True)
    for number, height in lines.items():
        sheet.row_dimensions[number].height = min(16 * height, 400)
    sheet.freeze_panes = "B2"
    sheet.page_setup.orientation, sheet.page_setup.fitToHeight = "landscape", 0
    sheet.sheet_properties.pageSetUpPr.fitToPage = True


def _width(value: Any) -> int:
    text = str(value or "")
    return len(text) + sum(c >= "\u2e80" for c in text)  # a Chinese character is twice as wide


def _chart(sheet: Any) -> None:
    """How the class fared in the hardest exercises, below their table."""
    from openpyxl.chart import BarChart, Reference

    last = min(sheet.max_row, 1 + CHARTED)
    chart = BarChart(barDir="col", grouping="stacked", overlap=100, gapWidth=50)
    chart.add_data(Reference(sheet, 3, 1, 2 + len(OUTCOMES), last), titles_from_data=True)
    chart.set_categories(Reference(sheet, 1, 2, 1, last))
    for series, colour in zip(chart.series, COLOURS, strict=True):
        series.graphicalProperties.solidFill = colour
    chart.title, chart.y_axis.title = _("How the class fared, hardest first"), _("students")
    chart.title.overlay = chart.y_axis.title.overlay = False
    chart.x_axis.delete = chart.y_axis.delete = False
    chart.legend.position, chart.width, chart.height = "b", 26, 10
    sheet.add_chart(chart, f"B{sheet.max_row + 2}")
