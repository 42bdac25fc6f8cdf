"""What a reader waits for: the book's cells, and its decks."""

import shutil
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from nbclient import NotebookClient
from nbformat import NotebookNode, v4

from chapter4.publish import book

from .measure import VERSUS, WITHIN, duration, python, race, table, timed, verdict, versus, within

# `chapter4 slides`, less the pictures that it draws in advance for each slider.
FRAMELESS = """
import sys
from pathlib import Path
from chapter4.publish import slides
run = slides.execute
slides.execute = lambda *job, **options: run(*job[:3], {"CHAPTER4_FRAMES": "0"}, **options)
slides.export([], "html", Path(sys.argv[1]))
"""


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


def decks() -> str:
    with TemporaryDirectory() as folder:
        ours, theirs = Path(folder, "ours"), Path(folder, "theirs")
        shutil.copytree(book.NOTEBOOKS, theirs)
        notebooks = [theirs / f"{name}.ipynb" for name in book.SECTIONS]
        times = race(
            tuple,
            lambda: python("-c", FRAMELESS, ours),
            lambda: python("-m", "nbconvert", "--execute", "--to=slides", *notebooks),
            lambda *__: (
                len([*ours.glob("*.html")]) == len([*theirs.glob("*.html")]) == len(notebooks)
            ),
            1,
        )
    job = f"all {len(notebooks)} decks as HTML, slider frames aside"
    return table(VERSUS, [versus(job, "`nbconvert --execute --to slides`", times, 1)])
