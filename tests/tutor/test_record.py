"""A student's record: how it merges, how it is kept, and what it survives."""

import json
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from types import SimpleNamespace

import pytest
from handing_in import hand_in, marks, notebook, saved, totals
from hypothesis import given, settings
from hypothesis import strategies as st

import chapter4 as c4
from chapter4.core.files import RECORD
from chapter4.tutor.record import session, store
from chapter4.tutor.record.records import Asked, Record, from_text, load, step

DATA = Path(__file__).parents[1] / "data"
ASKED = Asked("4.0.2", 1, "n")
RECORDS = st.lists(
    st.builds(
        step,
        st.sampled_from([ASKED, ASKED._replace(version=2)]),
        st.sampled_from(["a", "hint"]),
        st.sampled_from(["1", "万\n", ["1", {"x": "2"}]]),
        st.sampled_from([1, 2.5]),
        st.booleans(),
    ),
    max_size=6,
).map(lambda steps: Record("张三", steps))


@pytest.fixture
def home(tmp_path, monkeypatch):
    """A notebook's folder, with a stand-in for its kernel. `shown` has what was displayed."""
    shell = SimpleNamespace(kernel=None, starting_dir=tmp_path / "home", shown=[])
    shell.history_manager = SimpleNamespace(input_hist_raw=[])
    shell.display_pub = SimpleNamespace(publish=lambda data, **more: shell.shown.append(data))
    shell.starting_dir.mkdir()
    monkeypatch.setattr(session, "shell", lambda: shell)
    for name in ("records", "unwritten", "_live"):
        monkeypatch.setattr(session, name, {})
    return shell.starting_dir


def restart():
    session.records.clear()


def solve(id, student="007"):
    exercise = c4.exercise(id, student)
    return exercise.check(exercise.answer)


@settings(max_examples=60, deadline=None)
@given(RECORDS, RECORDS, RECORDS)
def test_merging_loses_nothing_in_any_order_and_every_form_reads_back(a, b, c):
    assert a | b == b | a and (a | b) | c == a | (b | c) and a | a == a
    assert b | (a - b) == a | b and not a - (a | b)
    assert load(json.loads(json.dumps(a.saved()))) == load(a.packed()) == a


def test_the_text_form_survives_a_chat_and_says_when_it_is_cut_short(tmp_path):
    record = load(saved("4.0.1", "007"))
    text = record.text()
    pasted = f"My homework:\r\n{text[:40]}\r\n {text[40:]} thanks"
    assert from_text(pasted) == record
    (work := tmp_path / "work").mkdir()
    (work / "whole.txt").write_text(pasted, encoding="utf-8")
    (work / "cut.txt").write_text(text[:-20], encoding="utf-8")
    (work / "gap.txt").write_text(text[:40] + text[48:], encoding="utf-8")
    rows, summary = marks(work)
    assert rows["007"]["total"] == 1
    assert "cut.txt: not graded: the record in it is cut short" in summary
    assert "gap.txt: not graded: a saved answer in it is damaged" in summary


def test_earlier_days_show_in_the_table_the_question_and_the_check(home):
    exercise = c4.exercise("4.0.6", "007")
    exercise.check(a=exercise.answer["a"], b=123456)
    exercise.hint()
    solve("4.0.2")
    restart()
    table = c4.progress("4.0", " 007")
    assert "1 of 7" in table and "| ✓✗ |" in table
    exercise = c4.exercise("4.0.6", "007")
    so_far = exercise._repr_mimebundle_()["text/markdown"].splitlines()[-1]
    assert "**(a)** ✓" in so_far and "**(b)** ✗ 123456 · hints read: 1" in so_far
    assert repr(exercise.check("")) == "(a) Answered correctly before.\n(b) Not tried yet."
    assert "still counts" in repr(c4.exercise("4.0.2", "007").check("none"))
    assert "1 of 7" in c4.progress("4.0", "007")


def test_practice_is_ticked_but_not_counted(home):
    solve("4.0.8")
    restart()
    table = c4.progress("4.0", "007")
    assert "0 of 7" in table and "✓ (practice, not counted)" in table


def test_running_a_cell_again_adds_nothing(home):
    solve("4.0.2")
    before = (home / "answers_007.jsonl").read_bytes()
    restart()
    solve("4.0.2")
    assert (home / "answers_007.jsonl").read_bytes() == before


def test_a_crash_at_any_byte_of_a_write_spoils_nothing_else(home):
    first, torn, later = (Record("007", [step(ASKED, "a", n, 1)]) for n in "123")
    store.exchange(home, first)
    start = len(store.place(home, "007").read_bytes())
    store.exchange(home, torn)
    whole = store.place(home, "007").read_bytes()
    for end in range(start, len(whole) - 1, 7):
        store.place(home, "007").write_bytes(whole[:end] + b"\0\xff"[: end % 3])
        store.exchange(home, later)
        assert store.exchange(home, Record("007")) == first | later


def test_writers_at_the_same_moment_lose_nothing(home):
    each = [Record("007", [step(ASKED, "a", n, 1)]) for n in range(40)]
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda record: store.exchange(home, record), each))
    assert len(store.exchange(home, Record("007"))) == 40


def test_both_editions_share_the_file_and_an_id_cannot_leave_the_folder(tmp_path):
    (tmp_path / RECORD).touch()
    places = {store.place(tmp_path / f, "../A 1") for f in ("exercises", "zh/exercises")}
    assert places == {tmp_path / "answers____a1.jsonl"}


def test_a_file_that_cannot_be_written_is_named_and_the_notebook_still_has_all(home):
    (home / "answers_007.jsonl").mkdir()
    solve("4.0.1")
    verdict = solve("4.0.2")
    assert "could not be written" in repr(verdict)
    assert len(verdict.record) == 2


def test_no_file_is_written_without_an_id_or_an_attempt_or_outside_a_notebook(home):
    solve("4.0.2", ""), solve("4.0.2", None), c4.progress("4.0", "007")
    c4.exercise("4.0.2", "007")._repr_mimebundle_()
    script = "import chapter4 as c4; e = c4.exercise('4.0.2', '007'); assert e.check(e.answer)"
    subprocess.run([sys.executable, "-c", script], cwd=home, check=True)
    assert not list(home.iterdir())


def test_any_one_output_or_the_file_itself_carries_the_whole_record(home, tmp_path):
    solve("4.0.1"), solve("4.0.2")
    restart()
    exercise = c4.exercise("4.0.3", "007")
    exercise.check("")
    c4.progress("4.0", "007")._ipython_display_()
    outputs = [*session.shell().shown[-2:], exercise._repr_mimebundle_()]
    outputs.append(exercise.hint()._repr_mimebundle_())
    for data in outputs:
        text = json.dumps({"cells": [{"outputs": [{"data": data}]}]})
        (tmp_path / "a.ipynb").write_text(text, encoding="utf-8")
        assert totals(tmp_path / "a.ipynb") == {"007": 2}
    assert totals(home / "answers_007.jsonl") == {"007": 2}


def test_work_in_format_1_is_kept_on_upgrading(home):
    shutil.copy(DATA / "handed_in_format_1.json", home / "old.ipynb")
    assert "6 of 7" in c4.progress("4.0", "020301")
    (home / "old.ipynb").unlink()
    restart()
    assert "6 of 7" in c4.progress("4.0", "020301")
    assert "0 of 7" in c4.progress("4.0", "020302")


def test_saving_an_old_sheet_with_its_outputs_cleared_keeps_its_work(home):
    path = Path(shutil.copy(DATA / "handed_in_format_1.json", home / "old.ipynb"))
    cleared = json.loads(path.read_bytes())
    for cell in cleared["cells"]:
        cell["outputs"] = []
    store.stamp(cleared, path)
    path.write_text(json.dumps(cleared), encoding="utf-8")
    assert totals(path) == {"020301": 6}


def test_a_copy_of_a_friends_notebook_becomes_ones_own(home):
    friends = json.loads(notebook(saved("4.0.1", "1"), saved("4.0.2", "1"), code='student = "1"'))
    store.stamp(friends, home / "a.ipynb")
    mine = json.loads(notebook(saved("4.0.1", "2"), code='student = "2"'))
    (home / "a.ipynb").write_text(json.dumps(friends | mine), encoding="utf-8")
    assert totals(home / "a.ipynb") == {"2": 1}


def test_other_notebooks_are_saved_as_they_are(home):
    hand_in(home / "a.ipynb", code='student = "1"')
    content = json.loads((home / "a.ipynb").read_bytes())
    store.stamp(content, home / "a.ipynb")
    assert "metadata" not in content
