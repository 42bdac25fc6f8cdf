"""The records of the running Python, and how they reach the disk and the notebook."""

import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from chapter4.core.language import _
from chapter4.tutor.authoring.recipe import student_key
from chapter4.tutor.record import store
from chapter4.tutor.record.records import MIME, SEEN, Asked, Record, step

Bundle = dict[str, Any]

records: dict[str, Record] = {}  # by the key of the student's id
unwritten: dict[str, str] = {}  # likewise: why the record could not be kept
_live: dict[str, Callable[[], Bundle]] = {}  # outputs to draw again after each step


def shell() -> Any:
    """The running IPython, if there is one."""
    return sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None


def beside_the_notebook(record: Record) -> Record:
    """Keep a record in the student's folder. Outside a notebook nothing is read or written."""
    if not hasattr(shell(), "kernel"):
        return record
    folder, key = Path(shell().starting_dir), student_key(record.student)
    if key not in records:
        record = records[key] = record | store.in_notebooks(folder, record.student)
    return store.exchange(folder, record)


# Where records are kept: a function that stores one, and returns it merged with what was there.
keep: Callable[[Record], Record] = beside_the_notebook


def record_of(student: str) -> Record:
    """All that a student has done, on earlier days and in other notebooks too."""
    key = student_key(student)
    if key:
        try:
            records[key] = keep(records.get(key, Record(student)))
            unwritten.pop(key, None)
        except OSError as error:
            message = _(
                "Your record could not be written to its file ({cause}). "
                "Save this notebook, with its outputs, to keep your work."
            )
            unwritten[key] = message.format(cause=error.strerror)
    return records.setdefault(key, Record(student))


def add(student: str, asked: Asked, *steps: tuple[str, Any, bool]) -> Record:
    """Add steps, each as (what, given, ticked), and return the whole record."""
    record = record_of(student)
    if not steps:
        return record
    # After the exercise's last step, even if the clock is coarse or has been put back.
    now = max([time.time(), *(s.time + 0.002 for s in record.of(asked.exercise))])
    at = round(now, 3) if student else 0
    new = (step(asked, what, given, at, ticked) for what, given, ticked in steps)
    records[student_key(student)] = record | Record(student, new)
    record = record_of(student)
    for name, draw in _live.items():
        shell().display_pub.publish(draw(), transient={"display_id": name}, update=True)
    return record


def carried(record: Record, asked: Asked | None = None) -> Bundle:
    """The unseen part of an output. Each holds the whole record, so any one of them is enough."""
    if not record.student:
        return {}
    seen = [Record(record.student, [step(asked, SEEN)]).saved()] if asked else []
    return {MIME: {"records": [record.packed(), *seen]}}


def show_live(draw: Callable[[], Bundle], name: str) -> None:
    """Display an output that follows the record."""
    if hasattr(shell(), "kernel"):
        _live[name] = draw
    shell().display_pub.publish(draw(), transient={"display_id": name})
