"""`chapter4 lab --no-start`, and the command line around it."""

import os
import re
import subprocess
import sys
from urllib.parse import unquote

import pytest
from nbformat.v4 import new_code_cell, new_notebook

from chapter4.cli import main
from chapter4.core.files import RECORD
from chapter4.publish import book
from chapter4.publish.execute import as_bytes


def write(path, source, **cell):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(as_bytes(new_notebook(cells=[new_code_cell(source, **cell)])))


@pytest.fixture
def lab(tmp_path, capsys):
    def run(*options):
        assert main(["lab", str(tmp_path / "我的 notes"), "--no-start", *options]) == 0
        return capsys.readouterr().out

    run.folder = tmp_path / "我的 notes"
    return run


@pytest.fixture
def versions(tmp_path, monkeypatch, lab):
    """A book of one notebook, handed out: the book's file and the reader's."""
    monkeypatch.setattr(book, "ROOT", tmp_path / "book")
    write(book.ROOT / "notebooks/farm.ipynb", "first")
    lab()
    return book.ROOT / "notebooks/farm.ipynb", lab.folder / "notebooks/farm.ipynb"


def test_the_reader_gets_notebooks_data_and_exercises_but_no_sources(lab):
    lab()
    for path in [*book.ROOT.glob("notebooks/*.*"), *book.ROOT.glob("exercises/*.ipynb")]:
        if not path.name.startswith("."):
            assert (lab.folder / path.relative_to(book.ROOT)).read_bytes() == path.read_bytes()
    assert not list(lab.folder.rglob("*.py"))
    assert not list(lab.folder.rglob("*solutions*"))
    assert f"added: {len(book.SECTIONS)})" in lab("--solutions")


def test_every_link_leads_to_a_file_in_the_readers_folder(lab):
    lab()
    links = [
        path.parent / unquote(link)
        for path in lab.folder.rglob("*.ipynb")
        for cell in book.read(path).cells
        if cell.cell_type == "markdown"
        for link in re.findall(r"\]\((?!https?:)([^)\s]*\.[a-z]+)(?:#[^)]*)?\)", cell.source)
    ]
    assert links
    assert not [link for link in links if not link.is_file()]


@pytest.mark.parametrize("mine", [b"", b"[1]", b"\xff not a notebook", b'{"cells": []}'])
def test_a_readers_file_is_never_overwritten_nor_taken_for_an_old_version(lab, versions, mine):
    versions[1].write_bytes(mine)
    assert "farm" not in lab()
    assert versions[1].read_bytes() == mine


def test_a_newer_version_is_announced_until_it_is_fetched(lab, versions):
    ours, theirs = versions
    write(theirs, "first", execution_count=7)  # run and saved, but not edited
    write(ours, "second")
    for __ in range(2):
        assert "newer version of notebooks/farm.ipynb. You have not edited" in lab()
    write(theirs, "my work")
    assert "newer version of notebooks/farm.ipynb. You have edited" in lab()
    kept = theirs.rename(theirs.with_stem("mine"))
    assert "newer version" not in lab()
    assert theirs.read_bytes() == ours.read_bytes()
    assert b"my work" in kept.read_bytes()


def test_a_damaged_record_loses_nothing(lab, versions):
    write(versions[1], "my work")
    (lab.folder / RECORD).write_text("{", encoding="utf-8")
    assert "differs from the book's version" in lab()
    assert b"my work" in versions[1].read_bytes()


def test_the_default_folder_is_not_nested_inside_itself(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    main(["lab", "--no-start"])
    monkeypatch.chdir(tmp_path / "my-notebooks" / "notebooks")
    main(["lab", "--no-start"])
    assert list(tmp_path.rglob(RECORD)) == [tmp_path / "my-notebooks" / RECORD]


def test_a_mistake_is_one_line(tmp_path, capsys):
    (tmp_path / "taken").touch()
    assert main(["lab", str(tmp_path / "taken"), "--no-start"]) == 1
    assert re.fullmatch(r"chapter4: .*taken is a file.*\n", capsys.readouterr().err)


@pytest.mark.parametrize("obstacle", ["exercises", "notebooks/start_here.ipynb/inside"])
def test_something_in_the_way_is_named_and_left_alone(tmp_path, capsys, obstacle):
    write(tmp_path / obstacle, "mine")
    assert main(["lab", str(tmp_path), "--no-start"]) == 1
    assert re.fullmatch(r"chapter4: Cannot create .*in its way.*\n", capsys.readouterr().err)
    assert b"mine" in (tmp_path / obstacle).read_bytes()


def test_a_record_that_cannot_be_written_does_not_stop_a_full_folder(lab, versions):
    (lab.folder / RECORD).unlink()
    (lab.folder / RECORD).mkdir()  # unwritable even for root
    assert "added: 0" in lab()


def test_an_impossible_port_is_refused(tmp_path, capsys):
    with pytest.raises(SystemExit):
        main(["lab", str(tmp_path), "--no-start", "--port", "88888"])
    assert "--port" in capsys.readouterr().err


def test_a_missing_extra_says_what_to_install():
    script = "import sys; sys.modules.update(lxml=None); import chapter4.cli as c"
    command = [sys.executable, "-c", f"{script}; sys.exit(c.main(['slides']))"]
    run = subprocess.run(command, capture_output=True, text=True)
    assert run.returncode == 1
    assert re.fullmatch(r"chapter4: .*`python start.py slides`.*wheel.*\[slides\].*\n", run.stderr)


@pytest.mark.sweep
@pytest.mark.parametrize("encoding", ["gbk", "ascii", "cp1252"])
def test_any_console_will_do(tmp_path, encoding):
    command = [sys.executable, "-m", "chapter4", "lab", tmp_path / "笔记 🌾", "--no-start"]
    environment = {**os.environ, "PYTHONIOENCODING": encoding, "LC_ALL": "C"}
    assert b"Your notebooks are in" in subprocess.check_output(command, env=environment)
    assert (tmp_path / "笔记 🌾/notebooks/start_here.ipynb").is_file()
