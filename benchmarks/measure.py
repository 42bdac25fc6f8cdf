"""Clocks, peak memory and Markdown tables."""

import platform
import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from importlib.metadata import version
from statistics import median
from typing import Any

import cpuinfo
import psutil

Row = Sequence[object]
VERSUS = ("job", "peer", "ours", "peer's", "peer ÷ ours", "target", "")
WITHIN = ("job", "baseline", "ours", "baseline's", "ours ÷ baseline", "target", "")


def timed(work: Callable[..., Any], *arguments: Any) -> tuple[float, Any]:
    start = time.perf_counter()
    answer = work(*arguments)
    return time.perf_counter() - start, answer


def race(
    draw: Callable[[], Sequence[Any]],
    ours: Callable[..., Any],
    peer: Callable[..., Any],
    agree: Callable[[Any, Any], Any],
    rounds: int,
    batch: int = 1,
) -> tuple[float, float]:
    """The median seconds of a call on each side. They take turns, with a batch of new inputs."""
    times = []
    for __ in range(rounds):
        inputs = [draw() for __ in range(batch)]
        sides = ([timed(side, *each) for each in inputs] for side in (ours, peer))
        for (a, our_answer), (b, their_answer) in zip(*sides, strict=True):
            if not agree(our_answer, their_answer):
                raise AssertionError(f"The answers differ: {our_answer} and {their_answer}")
            times.append((a, b))
    return median(a for a, __ in times), median(b for __, b in times)


def versus(job: str, peer: str, times: tuple[float, float], least: float) -> Row:
    ratio = times[1] / times[0]
    return job, peer, *map(duration, times), short(ratio), f"≥ {least}", verdict(ratio >= least)


def within(job: str, baseline: str, times: tuple[float, float], most: float) -> Row:
    ratio = times[0] / times[1]
    return job, baseline, *map(duration, times), short(ratio), f"≤ {most}", verdict(ratio <= most)


def verdict(met: bool) -> str:
    return "met" if met else "**missed**"


def short(number: float) -> str:
    return f"{number:,.0f}" if number >= 100 else f"{number:.3g}"


def duration(seconds: float) -> str:
    return f"{short(seconds)} s" if seconds >= 1 else f"{short(seconds * 1000)} ms"


def table(header: Row, rows: Iterable[Row]) -> str:
    lines = [header, ["---"] * len(header), *rows]
    return "\n".join(f"| {' | '.join(map(str, line))} |" for line in lines)


def python(*arguments: object) -> str:
    """What a new Python process prints."""
    done = subprocess.run([sys.executable, *map(str, arguments)], capture_output=True)
    if done.returncode:
        raise RuntimeError(done.stderr.decode(errors="replace"))
    return done.stdout.decode(errors="replace")


def megabytes(process: psutil.Process) -> int:
    """The resident memory of a process and its children. Linux counts shared pages once."""
    total = 0
    with suppress(psutil.Error):  # one has just ended
        for each in process, *process.children(recursive=True):
            memory = each.memory_full_info()
            total += getattr(memory, "pss", memory.rss)
    return total // 10**6


def machine() -> str:
    libraries = "numpy scipy sympy matplotlib jupyterlab pyagrum moocore nbconvert"
    versions = ", ".join(f"{name} {version(name)}" for name in libraries.split())
    return (
        f"{cpuinfo.get_cpu_info()['brand_raw']}, {psutil.cpu_count()} cores, "
        f"{psutil.virtual_memory().total / 2**30:.0f} GB, {platform.system()}; "
        f"Python {platform.python_version()}, {versions}."
    )
