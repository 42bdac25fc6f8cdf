"""Reading the saved answers out of handed-in notebooks. They are read as data, and never run."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ..core.language import _
from .recipe import student_key
from .records import MIME, Record, load

LARGEST = 100 * 2**20  # bytes
UNSEEN = (".", "~$", "__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini")


@dataclass(frozen=True)
class Paper:
    """One notebook: whose it is, and that student's records from the earliest to the latest."""

    file: str
    student: str
    records: list[Record]
    notes: list[str]


def files(folder: Path) -> list[Path]:
    """The files in a folder and below it, without those that programs leave unseen."""
    return sorted(
        path
        for path in folder.rglob("*")
        if path.is_file() and not any(p.startswith(UNSEEN) for p in path.relative_to(folder).parts)
    )


def read_paper(path: Path, file: str) -> Paper:
    """Raises ValueError, with the reason, if nothing in the notebook can be graded."""
    records, notes = [], []
    for saved in _saved_answers(path):
        try:
            records.append(load(saved))
        except ValueError as reason:
            notes.append(str(reason))
    records.sort(key=lambda record: record.time)
    named = [record for record in records if student_key(record.student)]
    if not named:
        if any(record.answers for record in records):
            raise ValueError(_("it has answers but no student id"))
        never = _("it was never run with a student id, or its outputs were cleared")
        raise ValueError(notes[0] if notes else never)
    by_student: dict[str, list[Record]] = {}
    for record in named:
        by_student.setdefault(student_key(record.student), []).append(record)
    # The id that answered most, so that one check for a friend does not give the notebook away.
    own = max(
        by_student.values(),
        key=lambda found: (len({r.exercise for r in found if r.answers}), found[-1].time),
    )
    student = own[-1].student
    others = {
        r.student for r in records if r.answers and student_key(r.student) != student_key(student)
    }
    left_out = _("answers given under {student} were left out")
    notes += (left_out.format(student=other or _("no id")) for other in sorted(others))
    return Paper(file, student, own, list(dict.fromkeys(notes)))


def _saved_answers(path: Path) -> list[Any]:
    if path.suffix.lower() != ".ipynb":
        raise ValueError(_("it is not an .ipynb file; unpack it, or ask for the notebook"))
    try:
        if path.stat().st_size > LARGEST:
            raise OSError(_("it is larger than {size} MB").format(size=LARGEST // 2**20))
        return list(_in_outputs(json.loads(path.read_bytes())))
    except OSError as error:
        raise ValueError(
            _("it cannot be read: {cause}").format(cause=error.strerror or error)
        ) from error
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
        raise ValueError(_("it is damaged, or not a notebook")) from error


def _in_outputs(notebook: Any) -> Iterator[Any]:
    for cell in notebook["cells"]:
        for output in cell.get("outputs", ()):
            if MIME in output.get("data", ()):
                saved = output["data"][MIME]
                yield from saved.get("records", [saved]) if isinstance(saved, dict) else [saved]
