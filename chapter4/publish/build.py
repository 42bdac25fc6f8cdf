"""Rebuild the committed notebooks: `python start.py build [NAME…]`."""

import argparse
import sys
from pathlib import Path

from nbformat import NotebookNode

from chapter4.publish import book
from chapter4.publish.execute import as_bytes, execute, in_parallel


def sources(wanted: list[str] | None = None) -> dict[str, NotebookNode]:
    """What to run, by the path it is stored at: everything, or the notebooks named."""
    stems = {Path(name).stem for name in wanted or []}
    found = {
        f"notebooks/{name}.ipynb": book.notebook(name)
        for name in book.names()
        if not stems or name in stems
    }
    if not stems or stems - set(book.names()):
        from chapter4.tutor.sheets import sheets

        found |= {
            path: sheet
            for path, sheet in sheets().items()
            if not stems or stems & {Path(path).stem, "exercises"}
        }
    if unknown := stems - {Path(path).stem for path in found} - {"exercises"}:
        raise ValueError(f"No notebook is called {', '.join(sorted(unknown))}.")
    return found


def build(path: str, source: NotebookNode, root: Path = book.ROOT) -> None:
    """Run one notebook and store it. A warning is a fault: readers would see it, and our paths."""
    target = root / path
    target.parent.mkdir(parents=True, exist_ok=True)
    notebook = execute(source, path, target.parent)
    for number, cell in enumerate(notebook.cells, start=1):
        for output in cell.get("outputs", []):
            if output.get("name") == "stderr":
                raise ValueError(f"{path}, cell {number}, warns: {output.text}")
    target.write_bytes(as_bytes(notebook))


def main() -> None:
    parser = argparse.ArgumentParser(prog="python start.py build", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help="a notebook, or 'exercises'")
    try:
        jobs = list(sources(parser.parse_args().names).items())
        list(in_parallel(lambda job: build(*job), jobs, "Running notebooks"))
    except ValueError as error:
        sys.exit(str(error))
    print(*(f"Wrote {path}" for path, __ in jobs), sep="\n")


if __name__ == "__main__":
    main()
