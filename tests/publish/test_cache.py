"""The book is run once, until anything that it depends on changes."""

import os
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import count

import pytest
from nbformat.v4 import new_code_cell, new_notebook, new_output
from openpyxl import load_workbook
from platformdirs import user_cache_path

from chapter4.core.files import FRAMES
from chapter4.core.language import set_language
from chapter4.publish import book, cache, execute
from chapter4.publish.slides import decks


def test_the_tests_have_a_cache_of_their_own():
    assert cache.folder() != user_cache_path("chapter4", appauthor=False)


def farm(format):
    return execute.run_book(["farm"], format, "")["farm"]


@pytest.fixture
def run(tmp_path, monkeypatch):
    """A book of one notebook. `run()` tells how many times it has been run so far."""
    monkeypatch.setenv("CHAPTER4_CACHE", str(tmp_path / "cache"))
    for name in "PACKAGE", "NOTEBOOKS", "SOURCES":
        monkeypatch.setattr(book, name, tmp_path / name)
        (tmp_path / name).mkdir()
    (book.SOURCES / "farm.py").write_text("# %%\n1", encoding="utf-8")
    (book.PACKAGE / "risk.py").write_text("a", encoding="utf-8")
    runs = count(1)

    def pretend(notebook, *arguments, **options):
        shown = new_output("display_data", {"text/plain": str(next(runs)), FRAMES: {}})
        return new_notebook(cells=[new_code_cell("1", outputs=[shown]), new_code_cell()])

    monkeypatch.setattr(execute, "execute", pretend)
    monkeypatch.setattr(decks, "execute", pretend)
    return lambda: int(farm("html").cells[0].outputs[0].data["text/plain"])


def test_one_run_serves_every_format(run):
    assert run() == 1
    assert farm("pdf").cells[0].outputs[0].data == {"text/plain": "1"}
    assert FRAMES in farm("html").cells[0].outputs[0].data
    assert run() == 1


@pytest.mark.parametrize(
    "file",
    [
        "SOURCES/farm.py",
        "PACKAGE/risk.py",
        "PACKAGE/messages.po",
        "NOTEBOOKS/table.csv",
        "library-2.dist-info/RECORD",
    ],
)
def test_a_changed_file_or_library_is_noticed(run, tmp_path, monkeypatch, file):
    monkeypatch.syspath_prepend(tmp_path)
    assert run() == 1
    (tmp_path / file).parent.mkdir(exist_ok=True)
    (tmp_path / file).write_text("b", encoding="utf-8")
    assert [run(), run()] == [2, 2]


def test_another_language_or_python_is_noticed(run, monkeypatch):
    assert run() == 1
    set_language("zh")
    assert run() == 2
    monkeypatch.setattr(sys, "version", sys.version + " rebuilt")
    assert run() == 3


def test_a_readers_notebook_is_run_every_time_even_in_the_books_place(run, tmp_path):
    mine = book.NOTEBOOKS / "farm.ipynb"
    mine.write_bytes(execute.as_bytes(book.notebook("farm")))
    for __ in range(2):
        decks.export([mine], "html", tmp_path / "out")
    assert not cache.folder().exists() and run() == 3


@pytest.mark.parametrize(
    "spoil", [lambda b: b"", lambda b: b[:-9], lambda b: b.replace(b"1", b"7")]
)
def test_a_damaged_entry_is_made_again(run, spoil):
    run()
    [entry] = cache.folder().glob("*/*")
    entry.write_bytes(spoil(entry.read_bytes()))
    assert [run(), run()] == [2, 2]


def test_a_cache_that_cannot_be_written_only_costs_time(run):
    cache.folder().touch()
    assert [run(), run()] == [1, 2]


def test_a_result_is_not_kept_if_its_recipe_changed_while_it_was_made(run):
    recipes = iter([b"old", b"new"])
    cache.kept(lambda: next(recipes), lambda: b"of both")
    assert cache.kept(lambda: b"old", lambda: b"of the old") == b"of the old"


def test_many_at_once_get_whole_results_from_a_bounded_cache(run, monkeypatch):
    monkeypatch.setattr(cache, "MOST_BYTES", 350_000)

    def whole(n):
        content = bytes([n % 5]) * 100_000
        return cache.kept(lambda: content[:1], lambda: content) == content

    with ThreadPoolExecutor(4) as pool:
        assert all(pool.map(whole, range(100)))
    cache.kept(lambda: b"last", lambda: b"kept")
    assert sum(path.stat().st_size for path in cache.folder().glob("*/*")) <= 350_000
    assert cache.kept(lambda: b"last", lambda: b"made again") == b"kept"


@pytest.mark.slow
def test_notebooks_share_a_kernel_but_no_names_and_it_ends_with_the_export(tmp_path, monkeypatch):
    monkeypatch.setenv("CHAPTER4_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(book, "SOURCES", tmp_path)
    code = "# %%\nimport os\nprint(os.getpid(), 'seen' in dir())\nseen = 1"
    for name, text in ("a", code), ("b", code), ("c", "# %%\n1 / 0"):
        (tmp_path / f"{name}.py").write_text(text, encoding="utf-8")
    with pytest.raises(ValueError, match="cell 1"), execute.book_runner("pdf") as run:
        [first], [second] = run("a").cells, run("b").cells
        run("c")
    pid, seen = second.outputs[0].text.split()
    assert first.outputs == second.outputs and seen == "False"
    if os.name == "posix":
        with pytest.raises(ProcessLookupError):
            os.kill(int(pid), 0)


def test_the_chinese_book_runs_beside_chinese_data(tmp_path, monkeypatch):
    def pretend(notebook, name, folder, *arguments, **options):
        sheet = load_workbook(folder / "your_own_problem.xlsx").active
        notebook.cells[0].source = str([*sheet.values])
        return notebook

    monkeypatch.setenv("CHAPTER4_CACHE", str(tmp_path))
    monkeypatch.setattr(execute, "execute", pretend)
    for language in "en", "zh":
        set_language(language)
        [notebook] = execute.run_book(["your_own_problem"], "html", "").values()
        assert ("sandbags" in notebook.cells[0].source) == (language == "en")
