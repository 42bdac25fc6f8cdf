"""The record on a student's disk: a file with a line of JSON for each addition.

Lines are only ever added, so neither a crash nor a second notebook can spoil the earlier ones.
"""

import json
import os
import re
from contextlib import suppress
from pathlib import Path
from typing import Any

from chapter4.core.files import readers_folder
from chapter4.tutor.authoring.recipe import student_key
from chapter4.tutor.record import saved
from chapter4.tutor.record.records import SEEN, Record


def place(folder: Path, student: str) -> Path:
    """The file for a notebook in `folder`."""
    top = readers_folder(folder) or folder
    return top / "answers_{}.jsonl".format(re.sub(r"\W", "_", student_key(student)))


def exchange(folder: Path, record: Record) -> Record:
    """Add to the file what it lacks, and return all that it then holds."""
    path = place(folder, record.student)
    lines = saved.in_lines(path.read_bytes() if path.exists() else b"")
    stored = own(lines.records, record.student)
    if new := record - stored:
        with path.open("ab") as file:  # the first line break ends any line that a crash broke
            file.write(f"\n{json.dumps(new.saved())}\n".encode())
            file.flush()
            os.fsync(file.fileno())
    return record | stored


def in_notebooks(folder: Path, student: str) -> Record:
    """Work that only the saved notebooks hold: from another computer, or in format 1."""
    records = []
    for path in folder.glob("*.ipynb"):
        with suppress(OSError, ValueError):
            records += saved.read(path.read_bytes()).records
    return own(records, student)


def before_saving(model: dict[str, Any], path: str, contents_manager: Any, **more: Any) -> None:
    """A pre-save hook for Jupyter's server."""
    if model.get("type") == "notebook" and model.get("content"):
        stamp(model["content"], Path(contents_manager.root_dir, path.strip("/")))


def stamp(notebook: dict[str, Any], path: Path) -> None:
    """Put the record in the metadata of a notebook that is about to be saved at `path`.

    There it outlives cleared outputs. What the file held until now goes into the record first.
    """
    now = saved.in_notebook(notebook)
    if "exercise(" not in now.code and not now.records:
        return
    records = now.records
    with suppress(OSError, ValueError):
        records = saved.read(path.read_bytes()).records + records
    students = now.students or [record.student for record in records]
    kept = {}
    for student in {*students, *(record.student for record in records)}:
        if key := student_key(student):
            kept[key] = own(records, student)
            with suppress(OSError):
                kept[key] = exchange(path.parent, kept[key])
    packed = [kept[key].packed() for key in sorted({*map(student_key, students)}) if kept.get(key)]
    notebook.setdefault("metadata", {}).pop(saved.KEY, None)
    if packed:
        notebook["metadata"][saved.KEY] = {"records": packed}


def own(records: list[Record], student: str) -> Record:
    """One student's steps in all these records, without those that only mark a question as seen."""
    found = saved.by_student(records).get(student_key(student), Record(student))
    return Record(student, (step for step in found.steps if step.what != SEEN))
