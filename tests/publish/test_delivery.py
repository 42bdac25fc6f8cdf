"""The Chinese notebooks arrive while JupyterLab is open, and never replace a file."""

import pytest
from nbformat.v4 import new_code_cell, new_notebook

from chapter4.core.language import set_language
from chapter4.publish import book, execute, folder
from chapter4.publish.folder import Delivery

FIRST, SECOND = "zh/notebooks/a.ipynb", "zh/notebooks/b.ipynb"


@pytest.fixture(autouse=True)
def runs(monkeypatch):
    """A Chinese book of two notebooks, and the names of those that have been run."""
    names = []

    def pretend(notebook, name, place):
        names.append(name)
        notebook.cells[0].execution_count = 1
        return notebook

    content = execute.as_bytes(new_notebook(cells=[new_code_cell("1")]))
    monkeypatch.setattr(folder, "_files", lambda: {name[3:]: content for name in (FIRST, SECOND)})
    monkeypatch.setattr(execute, "execute", pretend)
    set_language("zh")
    return names


def test_the_start_page_needs_no_run(tmp_path, runs):
    Delivery(tmp_path).begin()
    cells = book.read(tmp_path / folder.start_page()).cells
    assert "贝叶斯" in cells[0].source and not runs
    assert {cell.cell_type for cell in cells} == {"markdown"}


def test_what_a_stop_left_out_comes_at_the_next_start(tmp_path, runs):
    delivery = Delivery(tmp_path)
    delivery.fetch(SECOND)
    delivery.stopped.set()
    delivery.finish()
    assert runs == [SECOND] and not (tmp_path / FIRST).exists()
    assert len(Delivery(tmp_path).finish()) == 1  # no word of other versions
    assert runs == [SECOND, FIRST]
    assert book.read(tmp_path / FIRST).cells[0].execution_count == 1


def test_a_file_saved_meanwhile_stays_and_one_deleted_meanwhile_stays_away(tmp_path):
    delivery = Delivery(tmp_path)
    delivery.fetch(SECOND)
    (tmp_path / SECOND).unlink()
    (tmp_path / FIRST).write_bytes(b"mine")
    delivery.fetch(SECOND)
    delivery.finish()
    assert (tmp_path / FIRST).read_bytes() == b"mine" and not (tmp_path / SECOND).exists()
