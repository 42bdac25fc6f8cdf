"""The committed notebooks are what their sources build. nbval checks the outputs themselves."""

import json
import re
import sys

import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from chapter4 import set_language
from chapter4.publish import book
from chapter4.publish.build import build, sources
from chapter4.publish.execute import execute

STORED = sorted(
    path.relative_to(book.ROOT).as_posix()
    for pattern in ("notebooks/*.ipynb", "exercises/*.ipynb", "exercises/solutions/*.ipynb")
    for path in book.ROOT.glob(pattern)
)
REBUILD = "run: python start.py build"


@pytest.fixture(scope="module")
def expected():
    return sources()


def cells(notebook):
    return [(cell.cell_type, cell.source, cell.metadata) for cell in notebook.cells]


def code(*lines):
    return new_notebook(cells=[new_code_cell(line) for line in lines])


def test_every_source_has_a_notebook_and_every_notebook_a_source(expected):
    assert sorted(expected) == STORED, REBUILD
    assert {book.START, *book.SECTIONS} <= set(book.names())


@pytest.mark.parametrize("path", STORED)
def test_notebook_has_not_drifted_from_its_source(path, expected):
    assert cells(book.read(book.ROOT / path)) == cells(expected[path]), REBUILD


@pytest.mark.parametrize("path", STORED)
def test_every_cell_was_run_once_and_in_order(path):
    notebook = book.read(book.ROOT / path)
    counts = [c.execution_count for c in notebook.cells if c.cell_type == "code" and c.source]
    assert counts == list(range(1, len(counts) + 1)), REBUILD


@pytest.mark.parametrize("path", STORED)
def test_notebook_holds_nothing_of_one_machine_and_nothing_that_nbval_skips(path):
    text = (book.ROOT / path).read_text(encoding="utf-8")
    assert not re.findall(r"site-packages|ipykernel_\d| at 0x|widget-view|(?i:nbval[-_])", text)
    assert "jupytext" not in json.loads(text)["metadata"]


@pytest.mark.parametrize("path", STORED)
def test_no_figure_comes_with_a_stray_value(path):
    text = (book.ROOT / path).read_text(encoding="utf-8")
    assert not re.findall(r'"\[?(?:<Axes|Text\(|<matplotlib).*', text), "end the cell with ;"


@pytest.mark.slow
def test_a_rebuild_changes_no_byte(tmp_path):
    slider = "import ipywidgets\nipywidgets.IntSlider()"
    figure = "import matplotlib.pyplot as plt\nplt.plot([1, 2]);"
    build("first.ipynb", code(slider, figure), tmp_path)
    build("second.ipynb", code(slider, figure), tmp_path)
    first = (tmp_path / "first.ipynb").read_bytes()
    assert first == (tmp_path / "second.ipynb").read_bytes()
    assert b"image/png" in first
    assert b"vnd.jupyter.widget" not in first


@pytest.mark.slow
def test_the_kernel_is_this_python_whatever_is_installed(tmp_path, monkeypatch):
    impostor = tmp_path / "kernels" / "python3"
    impostor.mkdir(parents=True)
    spec = {"argv": ["no-such-program"], "display_name": "other", "language": "python"}
    (impostor / "kernel.json").write_text(json.dumps(spec), encoding="utf-8")
    monkeypatch.setenv("JUPYTER_PATH", str(tmp_path))
    notebook = code("import os, sys\nprint(sys.prefix, os.environ['CROP'])")
    [cell] = execute(notebook, "any", tmp_path, {"CROP": "hardy"}).cells
    assert cell.outputs[0].text == f"{sys.prefix} hardy\n"


@pytest.mark.slow
def test_the_kernel_starts_in_the_current_language(tmp_path):
    set_language("zh")
    notebook = code("from chapter4.core.language import language\nprint(language())")
    assert execute(notebook, "any", tmp_path).cells[0].outputs[0].text == "zh\n"


@pytest.mark.slow
def test_a_failing_cell_is_named(tmp_path):
    notebook = new_notebook(cells=[new_markdown_cell("Text"), new_code_cell("1 / 0")])
    with pytest.raises(ValueError, match=r"farm.ipynb, cell 2 \(1 / 0\).*ZeroDivisionError"):
        execute(notebook, "farm.ipynb", tmp_path)


@pytest.mark.slow
def test_a_warning_is_not_stored(tmp_path):
    with pytest.raises(ValueError, match="cell 1, warns"):
        build("noisy.ipynb", code("import warnings\nwarnings.warn('careful')"), tmp_path)
    assert not (tmp_path / "noisy.ipynb").exists()
