"""Every exercise, and every command in a new process."""

import json
import os
import secrets
import shutil
import sys
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import chdir, contextmanager, suppress
from pathlib import Path
from statistics import median
from subprocess import DEVNULL
from tempfile import TemporaryDirectory
from unittest.mock import patch
from zipfile import ZipFile

import psutil

import chapter4 as c4
from benchmarks.measure import Row, duration, megabytes, python, table, timed
from chapter4.publish import cache
from chapter4.tutor.record.records import MIME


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


@contextmanager
def empty_cache() -> Iterator[None]:
    """A cache with no results in it. What the site has downloaded is not fetched again."""
    with TemporaryDirectory() as folder:
        with suppress(FileNotFoundError):
            shutil.copytree(cache.folder() / "site", Path(folder, "site"))
        with patch.dict(os.environ, CHAPTER4_CACHE=folder):
            yield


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
    """A roster, and a zip of notebooks with the right answers to four exercises."""
    ids = [f"s{number}" for number in range(students)]
    (folder / f"{students}.csv").write_text("\n".join(["student id", *ids]), encoding="utf-8")
    with ZipFile(folder / f"{students}.zip", "w") as archive:
        for student in ids:
            tasks = [c4.exercise(id, student) for id in ("4.1.1", "4.2.1", "4.3.1", "4.4.1")]
            outputs = [{"data": {MIME: task.check(task.answer).record.saved()}} for task in tasks]
            archive.writestr(f"{student}.ipynb", json.dumps({"cells": [{"outputs": outputs}]}))


def command_rows(folder: Path) -> Iterator[Row]:
    for students in 30, 3000:
        hand_in(folder, students)
    for line in [
        "lab notes --no-start",
        "lab notes --no-start --lang zh",
        *(f"slides --format {format}" for format in ("pdf", "pptx")),
        *(f"handout --format {format}" for format in ("html", "pdf --solutions")),
        "site",
        *(f"quiz 4.1.1 4.2.1 4.4.1 --versions {n} --out quiz{n}" for n in (1, 10)),
        *(f"grade {n}.zip --roster {n}.csv --out {n}.xlsx" for n in (30, 3000)),
    ]:
        with empty_cache():
            yield command(line, folder)


def commands() -> str:
    with TemporaryDirectory() as folder, chdir(folder):  # a check writes its record there
        header = ("command", "time", "peak MB")
        return table(header, command_rows(Path(folder)))
