"""Run notebooks in this Python, and store them so that a rebuild changes no byte."""

import atexit
import importlib
import json
import os
import sys
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from copy import deepcopy
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile
from threading import get_ident
from typing import TypeVar

import nbformat
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from jupyter_core.utils import ensure_event_loop, run_sync
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError
from nbformat import NotebookNode
from tqdm import tqdm

from chapter4.core.files import FRAMES, KERNEL, WIDGET
from chapter4.core.language import _, language
from chapter4.publish import book, cache

Job = TypeVar("Job")
Done = TypeVar("Done")

CELL_SECONDS, START_SECONDS = 600, 60
# The inline backend is what a notebook gets in JupyterLab, whatever the shell has chosen.
KERNEL_ENVIRONMENT = {"MPLBACKEND": "module://matplotlib_inline.backend_inline"}
# Looking for garbage, above all while it shuts down, would take a quarter of a kernel's time.
LESS_GARBAGE = (
    "import atexit, gc; gc.set_threshold(50_000); atexit.register(gc.freeze); del atexit, gc"
)
MOST_KERNELS = 3  # at once, which keeps a command under 1 GB


def for_export(format: str) -> dict[str, str]:
    """The `env` that makes figures sharper and, for HTML, draws each slider's frames."""
    return {"CHAPTER4_FRAMES": "1" if format == "html" else "0"}


def list_fonts() -> None:
    """Have matplotlib list the fonts now. In a kernel, its notice would become an output."""
    importlib.import_module("matplotlib.font_manager")


class NoKernel(ValueError):
    """The kernel did not start, so no cell has run."""


def new_kernel() -> AsyncKernelManager:
    """It starts when it is first used."""
    # With no folder to search, "python3" can only be the running interpreter.
    return AsyncKernelManager(
        kernel_name="python3", kernel_spec_manager=KernelSpecManager(kernel_dirs=[])
    )


def execute(
    notebook: NotebookNode,
    name: str,
    folder: Path,
    env: Mapping[str, str] | None = None,
    keep_widgets: bool = False,
    kernel: AsyncKernelManager | None = None,
) -> NotebookNode:
    """A copy of the notebook, run in `folder`. If a cell fails, a ValueError names it.

    It gets a kernel of its own, unless one is given, which is then left running.
    """
    list_fonts()
    environment = {**os.environ, **KERNEL_ENVIRONMENT, **(env or {})}
    try:
        done = _run(deepcopy(notebook), name, folder, environment, keep_widgets, kernel)
    except NoKernel:  # another program may have taken its port
        done = _run(deepcopy(notebook), name, folder, environment, keep_widgets, None)
    return done if keep_widgets else portable(done)


def _run(
    notebook: NotebookNode,
    name: str,
    folder: Path,
    env: dict[str, str],
    keep_widgets: bool,
    kernel: AsyncKernelManager | None,
) -> NotebookNode:
    started: list[int] = []
    arguments = ["--log-level=ERROR", f"--IPKernelApp.exec_lines={LESS_GARBAGE}"]
    if language() != "en":  # a lecturer's own notebook follows --lang too
        choice = f"__import__('chapter4').set_language('{language()}')"
        arguments.append(f"--IPKernelApp.exec_lines={choice}")
    client = NotebookClient(
        notebook,
        km=kernel or new_kernel(),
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
            client.execute(cwd=str(folder), env=env, stderr=log, cleanup_kc=not kernel)
        except (CellExecutionError, RuntimeError, OSError) as error:
            if started:
                raise ValueError(_failure(notebook, name, started[-1], error)) from error
            atexit.unregister(client._cleanup_kernel)  # nbclient would clean up twice, and fail
            log.seek(0)
            cause = (log.read().decode(errors="replace").strip() or str(error)).splitlines()[-1]
            message = _("Python's kernel would not start for {notebook}, twice: {cause}")
            raise NoKernel(message.format(notebook=name, cause=cause)) from error
        finally:
            if client.kc:
                client.kc.stop_channels()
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
    notebook.metadata.kernelspec = KERNEL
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
    pool = ThreadPoolExecutor(min(MOST_KERNELS, os.cpu_count() or 1))
    try:
        results = pool.map(work, jobs)
        yield from tqdm(results, title, len(jobs), leave=False, disable=not jobs)
    finally:
        pool.shutdown(cancel_futures=True)


@contextmanager
def book_runner(format: str) -> Iterator[Callable[[str], NotebookNode]]:
    """A function that gives a notebook, by its name, with its outputs.

    One run is kept in the cache, and serves every format.
    Each thread runs its notebooks in one kernel, as the imports take a third of a notebook's time.
    So a notebook of the book must change no setting, such as `rcParams`, for good.
    """
    kernels: dict[int, AsyncKernelManager] = defaultdict(new_kernel)
    scratch = TemporaryDirectory(ignore_cleanup_errors=True)
    folder = Path(scratch.name)

    def run(name: str) -> NotebookNode:
        source = book.notebook(name)
        cells = json.dumps([name, *({**cell, "id": None} for cell in source.cells)]).encode()
        saved = cache.kept(
            lambda: cache.circumstances() + cells,
            lambda: _saved(name, source, folder, kernels[get_ident()]),
        )
        notebook: NotebookNode = nbformat.from_dict(json.loads(saved))
        if format != "html":
            for output in (output for cell in notebook.cells for output in cell.get("outputs", [])):
                output.get("data", {}).pop(FRAMES, None)
        return notebook

    try:
        for path in book.data_files():
            (folder / path.name).write_bytes(book.data(path))
        yield run
    finally:
        for kernel in kernels.values():
            if kernel.has_kernel:
                run_sync(kernel.shutdown_kernel)(now=True)
        scratch.cleanup()


def _saved(name: str, source: NotebookNode, folder: Path, kernel: AsyncKernelManager) -> bytes:
    source.cells.append(nbformat.v4.new_code_cell("%reset -f"))  # the next must not see its names
    done = execute(source, f"{name}.ipynb", folder, for_export("html"), kernel=kernel)
    done.cells.pop()
    return json.dumps(done).encode()


def run_book(names: Sequence[str], format: str, title: str) -> dict[str, NotebookNode]:
    """These notebooks of the book, with their outputs."""
    with book_runner(format) as run:
        notebooks = dict(zip(names, in_parallel(run, names, title), strict=True))
    print(_("Laying out the pages…"), file=sys.stderr, flush=True)
    return notebooks
