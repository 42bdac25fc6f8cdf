"""Run every job at its three sizes, in a process whose memory is watched."""

import gc
import io
import multiprocessing
import os
import time
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cached_property
from typing import Any

import matplotlib.pyplot as plt
import psutil
from matplotlib.axes import Axes

import chapter4 as c4
from benchmarks.jobs import FIGURES, THEORY, Data
from benchmarks.measure import Row, short, table, timed

JOBS = THEORY | {f"plot.{name}": job for name, job in FIGURES.items()}
TIMED_ELSEWHERE = ("plot", "explore", "exercise", "exercise_ids", "progress")
PATIENCE = 60  # seconds
HEADER = ("name", "sizes", "numbers", "textbook", "large", "ten times that", "peak MB")


def display(result: Any) -> None:
    if isinstance(result, Axes):
        result.figure.figure.savefig(io.BytesIO(), format="png")
        plt.close("all")
    elif hasattr(result, "_repr_markdown_"):
        result._repr_markdown_()
    repr(result)


def attributes(result: Any) -> None:
    """Everything that a result works out only when asked."""
    for name in dir(type(result)) if type(result).__module__.startswith("chapter4") else ():
        if name[0] != "_" and isinstance(getattr(type(result), name), property | cached_property):
            with suppress(ValueError):  # such as an efficiency of 0 ÷ 0
                getattr(result, name)


def cell(name: str, size: tuple[int, int, int], kind: str) -> str:
    """Milliseconds for the call, then for its display, then for all its other attributes."""
    plt.switch_backend("agg")
    data, start = Data(*size, kind), time.perf_counter()
    try:
        seconds, result = timed(JOBS[name].call, data)
        times = [seconds, timed(display, result)[0], timed(attributes, result)[0]]
    except ValueError:
        if size == JOBS[name].sizes[0]:
            raise
        return f"refused in {(time.perf_counter() - start) * 1000:.0f}"
    finally:
        plt.close("all")
    times = times[:2] if name.startswith("plot.") else times
    return " + ".join(short(round(seconds * 1000, 1)) for seconds in times)


def rows(names: list[str]) -> Iterator[Row]:
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        worker = psutil.Process(pool.apply(os.getpid))
        for name in names:
            job = JOBS[name]
            pool.apply(cell, (name, job.sizes[0], job.kinds[-1]))  # imports are timed elsewhere
            for kind in job.kinds:
                cells, peak = ["", "", ""], 0
                for i, size in enumerate(job.sizes):
                    running, start = pool.apply_async(cell, (name, size, kind)), time.monotonic()
                    while not running.ready():
                        if time.monotonic() > start + PATIENCE:
                            raise TimeoutError(f"{name} hangs at {size}, {kind}")
                        peak = max(peak, worker.memory_info().rss // 10**6)
                        running.wait(0.005)
                    cells[i] = running.get()
                sizes = ", ".join("×".join(map(str, size)) for size in job.sizes)
                yield f"`{name}`", sizes, kind, *cells, peak
            pool.apply(gc.collect)


def check_covered(names: list[str], jobs: Iterable[str]) -> None:
    if missing := set(names) - {name for job in jobs for name in job.split(", ")}:
        raise LookupError(f"Add a job to benchmarks/jobs.py for {', '.join(missing)}.")


def theory() -> str:
    check_covered(c4.__all__, [*THEORY, *TIMED_ELSEWHERE])
    return table(HEADER, rows(list(THEORY)))


def figures() -> str:
    check_covered(c4.plot.__all__, FIGURES)
    return table(HEADER, rows([name for name in JOBS if name not in THEORY]))
