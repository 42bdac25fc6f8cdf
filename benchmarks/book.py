"""What a reader waits for: the book's cells, and its exports."""

import shutil
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from nbclient import NotebookClient
from nbformat import NotebookNode, v4

from benchmarks.commands import empty_cache
from benchmarks.measure import (
    VERSUS,
    WITHIN,
    duration,
    python,
    table,
    timed,
    verdict,
    versus,
    within,
)
from chapter4.publish import book

AGAIN = ("slides", "slides --format pdf", "slides --format pptx", "handout", "handout --format pdf")


def run(notebook: NotebookNode) -> NotebookNode:
    return NotebookClient(notebook, extra_arguments=["--log-level=ERROR"]).execute(
        cwd=book.NOTEBOOKS
    )


def waited(cell: NotebookNode) -> float:
    times = cell.metadata.execution
    start, end = (datetime.fromisoformat(times[f"iopub.status.{s}"]) for s in ("busy", "idle"))
    return (end - start).total_seconds()


def cells() -> str:
    ours, empty, waits = 0.0, 0.0, []
    for name in book.names():
        seconds, notebook = timed(run, book.notebook(name))
        imports = v4.new_code_cell("import numpy, sympy, matplotlib")
        ours, empty = ours + seconds, empty + timed(run, v4.new_notebook(cells=[imports]))[0]
        code = [cell for cell in notebook.cells if cell.cell_type == "code"]
        waits += [(waited(cell), f"{name}, code cell {i}") for i, cell in enumerate(code, 1)]
    longest, place = max(waits)
    whole = f"running all {len(book.names())} notebooks"
    slowest = f"the slowest of {len(waits)} cells ({place})"
    return table(
        WITHIN,
        [
            within(whole, "as many that import numpy, sympy and matplotlib", (ours, empty), 4),
            (slowest, "", duration(longest), "", "", "≤ 2 s", verdict(longest <= 2)),
        ],
    )


def exports() -> str:
    with TemporaryDirectory() as folder, empty_cache():
        ours, theirs = Path(folder, "ours"), Path(folder, "theirs")

        def export(line: str) -> float:
            return timed(python, "-m", "chapter4", *line.split(), "--out", ours)[0]

        shutil.copytree(book.NOTEBOOKS, theirs)
        notebooks = [theirs / f"{name}.ipynb" for name in book.SECTIONS]
        peer = timed(python, "-m", "nbconvert", "--execute", "--to=slides", *notebooks)[0]
        first = export("slides")
        if {page.stem for page in ours.glob("*.html")} != {path.stem for path in notebooks}:
            raise AssertionError("A deck is missing.")
        job = f"all {len(notebooks)} decks, slider frames included"
        rows = [versus(job, "`nbconvert --execute --to slides`", (first, peer), 1.5)]
        for line in *AGAIN, "site":
            job = f"`{line}` again" + (
                "" if line == "slides" else f" (first: {duration(export(line))})"
            )
            rows.append(versus(job, "the same", (export(line), peer), 4))
    return table(VERSUS, rows)
