"""What a saved notebook or a record's file holds. They are read as data, and never run."""

import json
import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from chapter4.core.language import _
from chapter4.tutor.authoring.recipe import student_key
from chapter4.tutor.record import pasted
from chapter4.tutor.record.records import MIME, Record, load

KEY = "chapter4"  # in a notebook's metadata


@dataclass
class Saved:
    records: list[Record] = field(default_factory=list)
    faults: list[str] = field(default_factory=list)  # why others could not be read
    code: str = ""  # of a notebook's cells

    def add(self, saved: Any, ticked: Iterable[str] = ()) -> None:
        try:
            self.records.append(load(saved, set(ticked)))
        except ValueError as reason:
            self.faults.append(str(reason))

    @property
    def students(self) -> list[str]:
        """The ids typed after `student =`, even in a cell that does not run."""
        found = re.findall(r"""(?m)^student *= *(?:["'“]([^"'”\n]{0,60})|(\d{1,60}))""", self.code)
        return [(quoted or bare).strip() for quoted, bare in found]


def by_student(records: Iterable[Record]) -> dict[str, Record]:
    """One record for each student, under the key of their id."""
    found: dict[str, list[Record]] = {}
    for record in records:
        found.setdefault(student_key(record.student), []).append(record)
    return {
        key: Record(own[-1].student, (step for record in own for step in record.steps))
        for key, own in found.items()
    }


def read(content: bytes) -> Saved:
    """A notebook, a record's file or a record's text form, whatever the file is called."""
    try:
        whole = json.loads(content)
    except (ValueError, RecursionError):
        whole = None
    if isinstance(whole, dict) and "cells" in whole:
        return in_notebook(whole)
    if isinstance(whole, dict) and {"format", "student"} <= whole.keys():
        (saved := Saved()).add(whole)
        return saved
    if content.lstrip().startswith(b'{"format"'):
        return in_lines(content)
    saved = Saved() if content.lstrip().startswith(b"{") else in_text(content)
    if not saved.records and not saved.faults:
        raise _no_notebook()
    return saved


def in_text(content: bytes) -> Saved:
    saved = Saved()
    for __, piece in pasted.pieces(pasted.text_in(content)):
        try:
            saved.records.append(pasted.read(piece))
        except ValueError as reason:
            saved.faults.append(str(reason))
    return saved


def in_lines(content: bytes) -> Saved:
    """A record's file. A line that a crash cut short spoils no other."""
    saved = Saved()
    for line in filter(bytes.strip, content.splitlines()):
        try:
            saved.add(json.loads(line))
        except (ValueError, RecursionError):
            saved.faults.append(_("a saved answer in it is damaged"))
    return saved


def in_notebook(notebook: Any) -> Saved:
    saved, stamped = Saved(), Saved()
    try:
        code = (cell for cell in notebook["cells"] if cell.get("cell_type") == "code")
        saved.code = "\n".join("".join(cell.get("source", "")) for cell in code)
        for cell in notebook["cells"]:
            for data in (output.get("data", {}) for output in cell.get("outputs", ())):
                if MIME in data:
                    reply = "".join(data.get("text/markdown", ""))
                    ticked = [n or "a" for n in re.findall(r"(?m)^✓ \*\*(?:\((\w)\))?", reply)]
                    for item in _listed(data[MIME]):
                        saved.add(item, ticked)
        for item in _listed(notebook.get("metadata", {}).get(KEY, {"records": []})):
            stamped.add(item)
    except (LookupError, TypeError, AttributeError) as error:
        raise _no_notebook() from error
    # Metadata outlives a change of id, so a copy of a friend's notebook would stay the friend's.
    named = {*map(student_key, saved.students)} - {""}
    saved.records += (r for r in stamped.records if not named or student_key(r.student) in named)
    saved.faults += stamped.faults
    return saved


def _listed(saved: Any) -> Any:
    return saved.get("records", [saved]) if isinstance(saved, dict) else [saved]


def _no_notebook() -> ValueError:
    return ValueError(_("it is damaged, or not a notebook"))
