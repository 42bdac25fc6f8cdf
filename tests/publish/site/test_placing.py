"""The site's folder is written whole or not at all, and never over a lecturer's files."""

import pytest

from chapter4.cli import main
from chapter4.publish.saving import RECORD, save_folder
from chapter4.publish.site import build, serve

FIRST = {"index.html": b"one", "figures/a.webp": b"a", "figures/b.webp": b"b", "site.css": b"css"}
SECOND = {"index.html": b"two", "figures/c.webp": b"c", "site.css": b"css"}


def held(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and path.name != RECORD)
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def test_a_new_site_replaces_the_old_and_leaves_the_same_files_alone(tmp_path):
    save_folder(FIRST, tmp_path)
    before = (tmp_path / "site.css").stat()
    save_folder(SECOND, tmp_path)
    assert held(tmp_path) == SECOND
    assert (tmp_path / "site.css").stat().st_ino == before.st_ino


def test_the_lecturers_files_are_kept(tmp_path, capsys):
    (tmp_path / "index.html").write_bytes(b"my home page")
    (tmp_path / "CNAME").write_bytes(b"mine")
    save_folder(FIRST, tmp_path)
    (tmp_path / "site.css").write_bytes(b"my colours")
    (tmp_path / "figures/b.webp").write_bytes(b"my drawing")
    save_folder(SECOND, tmp_path)
    assert held(tmp_path) == SECOND | {
        "index_edited_1.html": b"my home page",
        "CNAME": b"mine",
        "site_edited_1.css": b"my colours",
        "figures/b.webp": b"my drawing",
    }
    assert "site_edited_1.css" in capsys.readouterr().err


def test_one_file_that_cannot_be_written_leaves_the_old_site(tmp_path):
    save_folder(FIRST, tmp_path)
    (tmp_path / "figures/c.webp").mkdir()
    with pytest.raises(ValueError, match=r"Cannot write .*c\.webp"):
        save_folder(SECOND, tmp_path)
    assert held(tmp_path) == FIRST


def test_a_notebook_that_fails_leaves_the_old_site(tmp_path, monkeypatch, capsys):
    def fail(*arguments):
        raise ValueError("cell 3 failed")

    save_folder(FIRST, tmp_path)
    monkeypatch.setattr(build.runtime, "write", lambda out, bank: None)
    monkeypatch.setattr(build, "run_book", fail)
    assert main(["site", "--out", str(tmp_path)]) == 1
    assert "cell 3 failed" in capsys.readouterr().err
    assert held(tmp_path) == FIRST


def test_mistakes_are_told_before_the_long_part(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delattr(build.runtime, "write")
    (tmp_path / "notes").write_bytes(b"mine")
    with serve.server(tmp_path) as taken:  # an earlier preview
        mistakes = {
            "is not a folder": ["--out", "notes/site"],
            "no exercise file": ["--bank", "absent.py"],
            "Cannot use port": ["--serve", "--port", str(taken.server_port)],
        }
        for message, options in mistakes.items():
            assert main(["site", *options]) == 1
            assert message in capsys.readouterr().err
    assert [path.name for path in tmp_path.iterdir()] == ["notes"]
