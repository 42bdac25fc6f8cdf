"""Reading the saved answers out of handed-in notebooks. They are read as data, and never run."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from .recipe import student_key
from .records import MIME, Record, load

LARGEST = 100 * 2**20  # bytes


@dataclass(frozen=True)
class Paper:
    """One notebook: whose it is, and that student's records from the earliest to the latest."""

    file: str
    student: str
    records: list[Record]
    notes: list[str]


def files(folder: Path) -> list[Path]:
    """The files in a folder and below it, without Jupyter's and macOS's hidden copies."""
    return sorted(
        path
        for path in folder.rglob("*")
        if path.is_file()
        and not any(
            p.startswith((".", "__MACOSX", "__pycache__")) for p in path.relative_to(folder).parts
        )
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
            raise ValueError("it has answers but no student id")
        raise ValueError(
            notes[0] if notes else "it was never run with a student id, or its outputs were cleared"
        )
    student = named[-1].student
    own = [record for record in named if student_key(record.student) == student_key(student)]
    others = {r.student or "no id" for r in records if r.answers and r not in own}
    notes += (f"answers given under {other} were left out" for other in sorted(others))
    return Paper(file, student, own, list(dict.fromkeys(notes)))


def _saved_answers(path: Path) -> list[Any]:
    if path.suffix.lower() != ".ipynb":
        raise ValueError("it is not an .ipynb file; unpack it, or ask for the notebook")
    try:
        if path.stat().st_size > LARGEST:
            raise OSError(f"it is larger than {LARGEST // 2**20} MB")
        return list(_in_outputs(json.loads(path.read_bytes())))
    except OSError as error:
        raise ValueError(f"it cannot be read: {error.strerror or error}") from error
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
        raise ValueError("it is damaged, or not a notebook") from error


def _in_outputs(notebook: Any) -> Iterator[Any]:
    for cell in notebook["cells"]:
        for output in cell.get("outputs", ()):
            if MIME in output.get("data", ()):
                yield output["data"][MIME]
