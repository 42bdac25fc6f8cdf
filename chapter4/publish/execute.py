"""Run notebooks in this Python, and store them so that a rebuild changes no byte."""

import atexit
import importlib
import json
import os
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from copy import deepcopy
from pathlib import Path
from tempfile import TemporaryFile
from typing import TypeVar

import nbformat
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from jupyter_core.utils import ensure_event_loop
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError
from nbformat import NotebookNode
from tqdm import tqdm

from chapter4.core.files import FRAMES
from chapter4.core.language import _, language
from chapter4.publish import book, cache

Job = TypeVar("Job")
Done = TypeVar("Done")

WIDGET = "application/vnd.jupyter.widget-view+json"
CELL_SECONDS, START_SECONDS = 600, 60
# The inline backend is what a notebook gets in JupyterLab, whatever the shell has chosen.
KERNEL_ENVIRONMENT = {"MPLBACKEND": "module://matplotlib_inline.backend_inline"}


def for_export(format: str) -> dict[str, str]:
    """The `env` that makes figures sharper and, for HTML, draws each slider's frames."""
    return {"CHAPTER4_FRAMES": "1" if format == "html" else "0"}


def list_fonts() -> None:
    """Have matplotlib list the fonts now. In a kernel, its notice would become an output."""
    importlib.import_module("matplotlib.font_manager")


class NoKernel(ValueError):
    """The kernel did not start, so no cell has run."""


def execute(
    notebook: NotebookNode,
    name: str,
    folder: Path,
    env: Mapping[str, str] | None = None,
    keep_widgets: bool = False,
) -> NotebookNode:
    """A copy of the notebook, run in `folder`. If a cell fails, a ValueError names it."""
    list_fonts()
    environment = {**os.environ, **KERNEL_ENVIRONMENT, **(env or {})}
    try:
        done = _run(deepcopy(notebook), name, folder, environment, keep_widgets)
    except NoKernel:  # another program may have taken its port
        done = _run(deepcopy(notebook), name, folder, environment, keep_widgets)
    return done if keep_widgets else portable(done)


def _run(
    notebook: NotebookNode, name: str, folder: Path, env: dict[str, str], keep_widgets: bool
) -> NotebookNode:
    started: list[int] = []
    # With no folder to search, "python3" can only be the running interpreter.
    kernels = KernelSpecManager(kernel_dirs=[])
    arguments = ["--log-level=ERROR"]
    if language() != "en":  # a lecturer's own notebook follows --lang too
        choice = f"__import__('chapter4').set_language('{language()}')"
        arguments.append(f"--IPKernelApp.exec_lines={choice}")
    client = NotebookClient(
        notebook,
        km=AsyncKernelManager(kernel_name="python3", kernel_spec_manager=kernels),
        timeout=CELL_SECONDS,
        startup_timeout=START_SECONDS,
        record_timing=False,
        store_widget_state=keep_widgets,
        coalesce_streams=True,
        extra_arguments=arguments,
        on_cell_execute=lambda cell, cell_index: started.append(cell_index),
    )
    ensure_event_loop(prefer_selector_loop=True)  # ZeroMQ warns on Windows' default loop
    with TemporaryFile() as log:
        try:
            client.execute(cwd=str(folder), env=env, stderr=log, cleanup_kc=True)
        except (CellExecutionError, RuntimeError, OSError) as error:
            if started:
                raise ValueError(_failure(notebook, name, started[-1], error)) from error
            atexit.unregister(client._cleanup_kernel)  # nbclient would clean up twice, and fail
            log.seek(0)
            cause = (log.read().decode(errors="replace").strip() or str(error)).splitlines()[-1]
            message = _("Python's kernel would not start for {notebook}, twice: {cause}")
            raise NoKernel(message.format(notebook=name, cause=cause)) from error
    return notebook


def _failure(notebook: NotebookNode, name: str, index: int, error: Exception) -> str:
    cause = str(error).partition("\n")[0]
    if isinstance(error, CellExecutionError):
        cause = _("{error} (if it is meant to fail, give the cell the tag raises-exception)")
        cause = cause.format(error=f"{error.ename}: {error.evalue}")
        if error.ename == "StdinNotImplementedError":
            cause = _("input() has nobody to answer it here. Put a value in its place.")
    code = notebook.cells[index].source.strip().partition("\n")[0]
    message = _("{notebook}, cell {number} ({code}), failed: {cause}")
    return message.format(notebook=name, number=index + 1, code=code, cause=cause)


def portable(notebook: NotebookNode) -> NotebookNode:
    """Drop what belongs to one run or one machine."""
    notebook.nbformat_minor = 5
    notebook.metadata.pop("widgets", None)
    notebook.metadata.kernelspec = {
        "display_name": "Python 3 (ipykernel)",
        "language": "python",
        "name": "python3",
    }
    notebook.metadata.language_info = {"name": "python", "pygments_lexer": "ipython3"}
    for number, cell in enumerate(notebook.cells, start=1):
        cell.id = f"cell-{number}"
        for output in cell.get("outputs", []):
            output.get("data", {}).pop(WIDGET, None)  # its model dies with the kernel
            if output.output_type == "error":
                output.traceback = [f"{output.ename}: {output.evalue}"]
    return notebook


def as_bytes(notebook: NotebookNode) -> bytes:
    """The notebook's file, the same on every system."""
    return f"{nbformat.writes(notebook)}\n".encode()


def in_parallel(work: Callable[[Job], Done], jobs: Sequence[Job], title: str) -> Iterator[Done]:
    """`map(work, jobs)`, a few kernels at a time, with a progress bar."""
    pool = ThreadPoolExecutor(min(4, os.cpu_count() or 1))
    try:
        results = pool.map(work, jobs)
        yield from tqdm(results, title, len(jobs), leave=False, disable=not jobs)
    finally:
        pool.shutdown(cancel_futures=True)


def run_once(name: str, format: str) -> NotebookNode:
    """A notebook of the book, run for an export. One run is kept, and serves every format."""
    source = book.notebook(name)
    cells = json.dumps([name, *({**cell, "id": None} for cell in source.cells)]).encode()

    def run() -> bytes:
        done = execute(source, f"{name}.ipynb", book.NOTEBOOKS, for_export("html"))
        return json.dumps(done).encode()

    saved = cache.kept(lambda: cache.circumstances() + cells, run)
    notebook: NotebookNode = nbformat.from_dict(json.loads(saved))
    if format != "html":
        for output in (output for cell in notebook.cells for output in cell.get("outputs", [])):
            output.get("data", {}).pop(FRAMES, None)
    return notebook


def run_book(names: Sequence[str], format: str, title: str) -> dict[str, NotebookNode]:
    """These notebooks of the book, run for an export."""
    done = in_parallel(lambda name: run_once(name, format), names, title)
    notebooks = dict(zip(names, done, strict=True))
    print(_("Laying out the pages…"), file=sys.stderr, flush=True)
    return notebooks
