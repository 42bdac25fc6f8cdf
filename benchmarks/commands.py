"""Every exercise, and every command in a new process."""

import json
import secrets
import sys
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from statistics import median
from subprocess import DEVNULL
from tempfile import TemporaryDirectory

import psutil

import chapter4 as c4
from chapter4.publish import book
from chapter4.tutor.record.records import MIME

from .measure import Row, duration, megabytes, python, table, timed


def exercises() -> str:
    times = defaultdict(list)
    for id in c4.exercise_ids():
        student = secrets.token_hex(4)
        seconds, exercise = timed(c4.exercise, id, student)
        times["`exercise`"].append((seconds, id))
        for step, work, *arguments in [
            ("its display", exercise._repr_mimebundle_),
            ("`.check`, wrong", exercise.check, dict.fromkeys(exercise.question.parts, "0.123")),
            ("`.check`, right", lambda e: repr(e.check(e.answer)), exercise),
            ("`.hint`", exercise.hint),
            ("`.solution`", exercise.solution),
            ("`progress`", c4.progress, id.rpartition(".")[0], student),
        ]:
            times[step].append((timed(work, *arguments)[0], id))
    rows = [
        (step, duration(median(t for t, __ in each)), f"{duration(max(each)[0])} ({max(each)[1]})")
        for step, each in times.items()
    ]
    first = timed(python, "-c", "import chapter4 as c4; c4.exercise_ids(); c4.exercise('4.1.1')")
    rows.append(("`exercise_ids` and an exercise, in a new process", duration(first[0]), ""))
    return table((f"over {len(c4.exercise_ids())} exercises", "median", "slowest"), rows)


def command(line: str, folder: Path) -> Row:
    start, peak = time.perf_counter(), 0
    process = psutil.Popen(
        [sys.executable, "-m", "chapter4", *line.split()],
        cwd=folder,
        stdout=DEVNULL,
        stderr=DEVNULL,
    )
    while process.poll() is None:
        peak = max(peak, megabytes(process))
        with suppress(psutil.TimeoutExpired):
            process.wait(0.25)
    if process.returncode:
        raise RuntimeError(f"chapter4 {line} failed; run it to see why.")
    seconds = time.perf_counter() - start
    return f"`chapter4 {line}`", duration(seconds), peak if seconds > 0.5 else "not sampled"


def hand_in(folder: Path, students: int) -> None:
    """Notebooks with the right answers to the exercises of §4.1."""
    folder.mkdir()
    for number in range(students):
        tasks = [c4.exercise(id, f"s{number}") for id in c4.exercise_ids() if id.startswith("4.1.")]
        outputs = [{"data": {MIME: task.check(task.answer).record.saved()}} for task in tasks]
        text = json.dumps({"cells": [{"outputs": outputs}]})
        (folder / f"{number}.ipynb").write_text(text, encoding="utf-8")


def command_rows(folder: Path) -> Iterator[Row]:
    deck = f"{book.SECTIONS[2]}.ipynb"
    (folder / deck).write_bytes((book.NOTEBOOKS / deck).read_bytes())
    for students in 30, 300:
        hand_in(folder / f"class_of_{students}", students)
    for line in [
        "--help",
        "lab notes --no-start --solutions",
        *(f"slides {deck} --format {format}" for format in ("html", "pdf", "pptx")),
        *(f"handout --format {format}" for format in ("html", "pdf")),
        *(f"quiz 4.1.1 4.2.1 4.4.1 --versions {n} --out quiz{n}" for n in (1, 10)),
        *(f"grade class_of_{n} --out {n}.xlsx" for n in (30, 300)),
    ]:
        yield command(line, folder)


def commands() -> str:
    with TemporaryDirectory() as folder:
        header = ("command", "time", "peak MB")
        return table(header, command_rows(Path(folder)))
