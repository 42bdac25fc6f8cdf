"""The class list, as a registry or a course platform exports it."""

import csv
import re
from collections.abc import Iterable, Iterator
from difflib import get_close_matches
from pathlib import Path
from typing import Any, NamedTuple
from zipfile import BadZipFile

from chapter4.core.language import _
from chapter4.tutor.authoring.recipe import student_key

# Headings, without case, spaces or punctuation. Where several fit, the first here wins.
IDS = (
    "(学生|学员)?(学号|學號|学籍号)(工号|账号)?|学工号|(student|matric|matriculation)(id|number|no)",
    "idnumber|sisuserid|sid",
    "id|学生编号|学生id|userid|username|账号|用户名",
)
NAMES = ("(学生|学员|真实)?姓名|(student|full)?name|名字", "student|学生")
NAME_PARTS = "(first|given|last|family|sur)name|姓|名"


class Student(NamedTuple):
    id: str
    name: str = ""


def read(path: Path) -> tuple[list[Student], list[str]]:
    """The students in their order, and notes on the rows that name none."""
    students: dict[str, Student] = {}
    notes = []
    for line, student, row in (entry for table in _tables(path) for entry in _entries(table)):
        place = {"place": f"{path}:{line}", "id": student.id}
        if re.fullmatch(r"\d\.\d+[eE]\+\d+", student.id):
            message = _("{place}: the id {id} has lost digits. Store the ids as text.")
            raise ValueError(message.format(**place))
        if not student.id:
            message = _("row {line} names no student id, and was left out: {row}")
            notes.append(message.format(line=line, row=" ".join(filter(None, row))))
        elif students.setdefault(student_key(student.id), student).name != student.name:
            message = _("{place}: the id {id} is there twice, with different names.")
            raise ValueError(message.format(**place))
    if not students:
        message = _("{file} lists no students. It needs a column headed “student id” or “学号”.")
        raise ValueError(message.format(file=path))
    return list(students.values()), notes


def match(roster: list[Student], keys: Iterable[str]) -> dict[str, Student]:
    """The roster's students by key. One whose zeros a spreadsheet dropped gets them back."""
    listed, keys = {student_key(student.id) for student in roster}, set(keys)
    padded = {key.lstrip("0"): key for key in sorted(keys - listed) if key.isdigit()}
    whole = (s if s.id in keys else s._replace(id=padded.get(s.id, s.id)) for s in roster)
    return {student_key(student.id): student for student in whole}


def likely(id: str, files: list[str], absent: list[Student]) -> Student | None:
    """Who may have typed an id that is not on the roster, among those with no work of their own."""
    named = [student for student in absent if is_named(student, " ".join([id, *files]))]
    ids = {student_key(student.id): student for student in named or absent}
    close = get_close_matches(student_key(id), ids, n=1, cutoff=0 if named else 0.65)
    return ids[close[0]] if close else None


def is_named(student: Student, text: str) -> bool:
    """Whether a text, such as a file's name, has the student's id or name as a whole."""
    words = (r"[\W_]*".join(map(re.escape, field.split())) for field in student if field)
    return any(re.search(f"(?i)(?<![a-z0-9.]){word}(?![a-z0-9])", text) for word in words)


def _entries(table: list[list[str]]) -> Iterator[tuple[int, Student, list[str]]]:
    """Each row below the headings, with its number. A printed list may go on to their right."""
    column, names, again = None, list[int](), None
    for line, whole in enumerate(table, 1):
        row = whole[:again]
        id, *parts = (row[i] if i is not None and i < len(row) else "" for i in (column, *names))
        if not re.search(r"\d", id) and (found := _columns(whole, IDS)):  # not a student named Sid
            column = found[0]
            widths = range(column + 1, len(whole))  # after which the headings start again
            again = next(
                (n for n in widths if whole[: column + 2] == whole[n:][: column + 2]), None
            )
            names = _columns(whole[:again], NAMES)[:1] or _columns(whole[:again], [NAME_PARTS])
        elif column is not None and any(row):
            name = " ".join(" ".join(parts).split())
            is_remark = names and not name and not re.search(r"\d", id)  # such as "Total"
            yield line, Student("" if is_remark else _id(id), name), row
    if again:
        yield from _entries([row[again:] for row in table])


def _id(cell: str) -> str:
    """An id without the marks that keep it text in a spreadsheet, or that pandas adds."""
    return re.sub(r"""^['`]|^="|"$|(?<=\d)\.0$""", "", cell)


def _columns(row: list[str], headings: Iterable[str]) -> list[int]:
    plain = [re.sub(r"\(.*\)|[\W_]", "", student_key(cell)) for cell in row]
    # A heading may be in both languages, as in "学号 Student ID".
    forms = [(x, re.sub("[a-z]", "", x)) for x in plain]
    return [
        i for h in headings for i, both in enumerate(forms) if any(re.fullmatch(h, x) for x in both)
    ]


def _tables(path: Path) -> Iterator[list[list[str]]]:
    """Each visible sheet of a workbook; or a text file, split where that shows its headings."""
    from openpyxl import load_workbook

    try:
        if path.suffix.lower() in (".xlsx", ".xlsm"):
            for sheet in load_workbook(path, data_only=True).worksheets:
                if sheet.sheet_state == "visible":
                    yield [[*map(_text, row)] for row in sheet.iter_rows()]
            return
        lines = path.read_text(encoding="utf-8-sig").splitlines(keepends=True)
        for separator in ",;\t|":
            rows = csv.reader(lines, delimiter=separator, skipinitialspace=True)
            table = [[cell.strip() for cell in row] for row in rows]
            if any(_columns(row, IDS) for row in table):
                yield table
                return
    except (UnicodeError, BadZipFile, KeyError, csv.Error) as error:
        message = _("Cannot read the roster {file}. Save it as .xlsx, or as “CSV UTF-8”.")
        raise ValueError(message.format(file=path)) from error
    except OSError as error:
        message = _("Cannot open the roster {file}: {cause}.")
        raise ValueError(message.format(file=path, cause=error.strerror)) from error


def _text(cell: Any) -> str:
    if isinstance(cell.value, int | float) and cell.value % 1 == 0:
        if cell.value >= 1e15:  # Excel keeps 15 digits
            return f"{cell.value:E}"
        width = len(cell.number_format) if re.fullmatch("0+", cell.number_format) else 0
        return str(int(cell.value)).zfill(width)
    return "" if cell.value is None else str(cell.value).strip()
