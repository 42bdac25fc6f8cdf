"""Grading: from checks in a notebook's cells to the lecturer's spreadsheet."""

import csv
import re
import shutil
import sys
from pathlib import Path

import pytest
from handing_in import format_1, hand_in, marks, saved, sheet, totals
from openpyxl import load_workbook

import chapter4 as c4
from chapter4.core.language import using
from chapter4.tutor import Number, catalogue, written
from chapter4.tutor.grading import grade
from chapter4.tutor.record import session

ROOT = Path(__file__).parents[2]


@pytest.fixture
def work(tmp_path):
    session.records.clear()
    (tmp_path / "work").mkdir()
    return tmp_path / "work"


@pytest.fixture
def own_catalogue(monkeypatch):
    c4.exercise_ids()
    monkeypatch.setattr(catalogue, "_recipes", dict(catalogue._recipes))


def test_a_column_for_each_assigned_exercise_and_a_share_for_each_part(work):
    half = {"a": c4.exercise("4.0.6", "007").answer["a"], "b": 1}
    hand_in(
        work / "a.ipynb", saved("4.0.1", "007"), saved("4.0.3", "007"), saved("4.0.6", "007", half)
    )
    rows, summary = marks(work, ["4.0.1,4.0.2", "4.0.6", "4.0.8"])
    assert list(rows["007"].items())[1:5] == [
        ("4.0.1", 1),
        ("4.0.2", 0),
        ("4.0.6", 0.5),
        ("total", 1.5),
    ]
    assert "not graded: 4.0.8" in summary


def test_the_best_attempt_counts_wherever_and_whenever_it_was_made(work):
    hand_in(work / "a.ipynb", saved("4.0.2", "1"), saved("4.0.2", "1", "none"))
    hand_in(work / "b.ipynb", saved("4.0.2", "2", "none"), saved("4.0.2", "2"))
    hand_in(work / "c.ipynb", saved("4.0.2", "3", "none"))
    right = {"a": list(c4.exercise("4.0.2", "4").answer)}
    hand_in(work / "d.ipynb", format_1("4.0.2", "4", right), format_1("4.0.2", "4", {"a": []}, 9))
    assert totals(work) == {"1": 1, "2": 1, "3": 0, "4": 1}


def test_answers_are_marked_again(work):
    forged = saved("4.0.1", "2")
    forged["work"][0]["steps"] = saved("4.0.1", "1")["work"][0]["steps"]
    hand_in(work / "a.ipynb", forged)
    hand_in(
        work / "b.ipynb",
        format_1("4.0.7", "3", {"a": "9**9**9**9"}),
        format_1("4.0.2", "3", {"a": [[{"x": None}], 1.5]}),
    )
    rows, summary = marks(work)
    assert [row["total"] for row in rows.values()] == [0, 0]
    assert "a.ipynb: 4.0.1 was ticked, but is wrong" in summary


def test_bad_files_are_named_and_the_rest_are_graded(work):
    hand_in(work / "good.ipynb", saved("4.0.1", "1"), {"format": 1, "exercise": 3})
    hand_in(work / "nameless.ipynb", saved("4.0.1", ""))
    hand_in(work / "future.ipynb", saved("4.0.1", "2") | {"format": 3})
    shutil.copy(ROOT / "exercises/4_0_introduction_exercises.ipynb", work / "untouched.ipynb")
    for name, content in {
        "cut": b'{"cells": [',
        "word": b"PK\x03\xff",
        "list": b"[]",
        "deep": b"[" * 10**5,
    }.items():
        (work / f"{name}.ipynb").write_bytes(content)
    (work / "packed.ipynb.zip").write_bytes(b"PK")
    (work / ".ipynb_checkpoints").mkdir()
    hand_in(work / ".ipynb_checkpoints/good-checkpoint.ipynb", saved("4.0.1", "1", "0"))
    rows, summary = marks(work)
    assert {student: row["total"] for student, row in rows.items()} == {"1": 1}
    reasons = dict.fromkeys(["good", "cut", "word", "list", "deep"], "damaged")
    reasons |= {"nameless": "no student id", "future": "newer", "untouched": "never run"}
    assert "packed.ipynb.zip: not graded" in summary
    for name, reason in reasons.items():
        assert re.search(f"{name}.ipynb: .*{reason}", summary)


def test_a_repeated_id_is_reported_but_two_sets_are_one_row(work):
    hand_in(work / "a.ipynb", saved("4.0.1", "x1"), saved("4.0.2", "x1"))
    hand_in(work / "b.ipynb", saved("4.0.1", "X1"), saved("4.0.2", "X1", "none"))
    hand_in(work / "c.ipynb", saved("4.0.1", "x2"))
    hand_in(work / "d.ipynb", saved("4.0.2", "x2"))
    rows, summary = marks(work)
    assert [(row["4.0.1"], row["4.0.2"]) for row in rows.values()] == [(1, 1), (1, 1)]
    assert re.findall(r"(\w).ipynb: repeated.* (\d)", summary) == [("a", "2"), ("b", "1")]


def test_slips_are_counted_and_the_language_changes_nothing(work):
    for student, code in [("1", "en"), ("2", "zh")]:
        with using(code):
            slip = c4.exercise("4.0.2", student).question.parts["a"].slips[0]
            hand_in(
                work / f"{code}.ipynb",
                saved("4.0.2", student, slip.answer),
                saved("4.0.1", student),
            )
    rows, summary = marks(work)
    assert [row["total"] for row in rows.values()] == [1, 1]
    assert "2  4.0.2  You have asked for a better outcome in every state." in summary


def test_ids_stay_text_in_both_formats(work):
    students = ["020301", "张三", "=1+1", "@SUM(A1)", "1e5", "110101199003070011"]
    for i, student in enumerate(students):
        hand_in(work / f"={i}.ipynb", saved("4.0.1", student))
    assert set(marks(work)[0]) == set(students)
    book = load_workbook(work.parent / "grades.xlsx")
    assert not any(cell.data_type == "f" for sheet in book for row in sheet for cell in row)
    out = work.parent / "grades.csv"
    grade(work, out, None)
    assert out.read_bytes().startswith(b"\xef\xbb\xbf")
    rows = list(csv.reader(out.read_text(encoding="utf-8-sig").splitlines()))
    assert {"\t020301", "张三", "'=1+1", "'@SUM(A1)", "\t1e5"} < {row[0] for row in rows}
    assert not any(cell.startswith("=") for row in rows for cell in row)


def test_mending_an_exercise_never_misgrades_old_work(work, own_catalogue):
    def define(version, power, options=range(2, 50)):
        @written("own.1", "Powers", version)
        def powers(q):
            n = q.pick(1, options)
            q.ask("?", Number(n**power))

    define(1, power=2)
    hand_in(work / "a.ipynb", saved("own.1", "1"))
    define(2, power=3)
    assert marks(work)[0]["1"]["own.1"] == 1
    define(1, power=2, options=range(50, 99))  # new numbers, and the version was not raised
    assert marks(work)[0]["1"]["own.1"] == "?"
    del catalogue._recipes["own.1"][1]
    rows, summary = marks(work)
    assert rows["1"]["own.1"] == "?"
    assert "has changed" in summary


def test_the_lecturers_exercise_in_the_docs(work, own_catalogue, monkeypatch):
    docs = (ROOT / "docs/exercises.md").read_text(encoding="utf-8")
    bank = work.parent / "week3.py"
    bank.write_text(re.search(r"(?s)```python\n(import chapter4.*?)```", docs)[1], encoding="utf-8")
    monkeypatch.syspath_prepend(work.parent)
    __import__("week3")
    exercise = c4.exercise("week3.1", "1")
    assert "answer = storm * losses[0]" in exercise.solution()
    hand_in(work / "a.ipynb", saved("week3.1", "1", exercise.question.parts["a"].solver()))
    del catalogue._recipes["week3.1"], sys.modules["week3"]
    (work / "week3.py").write_text("raise SystemExit", encoding="utf-8")
    assert "--bank" in marks(work)[1]
    with pytest.raises(ValueError, match="among the handed-in work"):
        marks(work, bank=work / "week3.py")
    assert marks(work, ["week3"], bank)[0]["1"]["week3.1"] == 1


def test_the_books_ids_cannot_be_taken(own_catalogue):
    with pytest.raises(ValueError, match="already"):
        written("4.0.1", "Mine", version=2)(lambda q: q.ask("?", Number(1)))


@pytest.mark.slow
def test_an_answer_is_saved_however_the_check_is_called(work):
    from nbformat.v4 import new_code_cell, new_notebook

    from chapter4.publish.execute import as_bytes, execute

    cells = [
        "import chapter4 as c4",
        'a, b, c, d, e = (c4.exercise(f"4.0.{n}", "007") for n in range(1, 6))',
        "a.check(0)\na.check(a.answer)",
        "verdict = b.check(b.answer)",
        "print(c.check(c.answer).status)",
        "d.check(d.answer);",
        "e.check(e.answer)",
        "verdict",
        '%%capture\nf = c4.exercise("4.0.7", "007")\nf.check(f.answer)',
        'c4.progress("4.0", "007")',
    ]
    notebook = execute(new_notebook(cells=[*map(new_code_cell, cells)]), "checks", work.parent)
    (work / "a.ipynb").write_bytes(as_bytes(notebook))
    assert [len(cell.outputs) for cell in notebook.cells] == [0, 0, 2, 1, 2, 1, 1, 1, 0, 1]
    assert "6 of 7" in notebook.cells[-1].outputs[0].data["text/markdown"]
    assert marks(work)[0]["007"]["total"] == 6
    for cells_left, total in [(notebook.cells[:-1], 5), (notebook.cells[-1:], 6)]:
        (work / "a.ipynb").write_bytes(as_bytes(new_notebook(cells=cells_left)))
        assert marks(work)[0]["007"]["total"] == total


def test_a_cell_rewritten_for_the_next_part_keeps_the_first(work):
    exercise = c4.exercise("4.0.6", "1")
    exercise.check(a=exercise.answer["a"])
    hand_in(work / "a.ipynb", exercise.check(b=exercise.answer["b"]).record.saved())
    assert marks(work)[0]["1"]["4.0.6"] == 1


def test_one_check_for_a_friend_does_not_give_the_notebook_away(work):
    hand_in(work / "a.ipynb", saved("4.0.1", "me"), saved("4.0.2", "me"), saved("4.0.1", "friend"))
    rows, summary = marks(work)
    assert {student: row["total"] for student, row in rows.items()} == {"me": 2}
    assert "under friend were left out" in summary


def test_the_wrong_set_and_an_impossible_time_are_reported(work):
    hand_in(work / "a.ipynb", saved("4.0.1", "1"))
    hand_in(work / "b.ipynb", format_1("4.1.1", "2", {"a": "1"}, float("nan")))
    summary = marks(work, ["4.1"])[1]
    assert "a.ipynb: it has none of the assigned" in summary
    assert "b.ipynb: not graded: a saved answer in it is damaged" in summary


@pytest.mark.parametrize("suffix", [".xlsx", ".csv"])
def test_an_earlier_file_of_marks_is_kept(work, suffix):
    hand_in(work / "a.ipynb", saved("4.0.1", "1"))
    out = work / f"grades{suffix}"
    for n in (1, 2):
        out.write_bytes(b"edited" * n)
        summary = grade(work, out)
        assert f"grades_earlier_{n}{suffix}" in summary
        assert "attention" not in summary
    assert [path.read_bytes() for path in sorted(work.glob("*earlier*"))] == [
        b"edited",
        b"edited" * 2,
    ]


def test_a_chinese_lecturer_gets_chinese_and_the_same_marks(work):
    hand_in(work / "a.ipynb", saved("4.0.1", "1"), saved("4.0.2", "1", "none"))
    with using("zh"):
        summary = grade(work, work.parent / "grades.xlsx")
    header, row = load_workbook(work.parent / "grades.xlsx").worksheets[0].values
    assert (header[0], row[:4]) == ("学号", ("1", 1, 0, 1))
    assert "Students" not in summary


def test_a_changed_constant_is_noticed_but_new_wording_is_not(work, own_catalogue):
    def define(text, rate, places=1):
        @written("own.1", "Rates")
        def rates(q):
            n = q.pick(1, range(2, 50))
            q.ask(text, Number(n * rate, places), n=n, rate=rate)

    define("{n} times {rate}, for 2 days?", 3)
    hand_in(work / "a.ipynb", saved("own.1", "1"))
    for change, mark in [
        (("What is {n} times {rate}, over 2 days?", 3), 1),
        (("{n} times {rate}, for 2 days?", 4), "?"),
        (("{n} times {rate}, for 5 days?", 3), 1),  # right then, and right now
    ]:
        define(*change)
        assert marks(work)[0]["1"]["own.1"] == mark
    hand_in(work / "a.ipynb", saved("own.1", "1", 0))
    for change in [("{n} times {rate}, for 2 days?", 3), ("{n} times {rate}, for 5 days?", 3, 4)]:
        define(*change)
        assert marks(work)[0]["1"]["own.1"] == "?"


def test_new_words_with_a_new_answer_never_score_a_silent_zero(work, own_catalogue):
    def define(word, sign):
        @written("own.1", "Signs")
        def signs(q):
            n = q.pick(1, range(2, 50))
            q.ask(f"What is the {word} of {{n}}?", Number(sign * n), n=n)

    define("payoff", 1)
    hand_in(work / "a.ipynb", saved("own.1", "1"))
    old = format_1("own.1", "2", {"a": str(c4.exercise("own.1", "2").answer)})
    hand_in(work / "b.ipynb", old)
    text = (work / "b.ipynb").read_text(encoding="utf-8")
    text = text.replace('{"data": {', '{"data": {"text/markdown": "✓ **Correct.**", ')
    (work / "b.ipynb").write_text(text, encoding="utf-8")
    define("loss", -1)
    rows, summary = marks(work)
    assert (rows["1"]["own.1"], rows["2"]["own.1"]) == ("?", "?")
    assert summary.count("its question has changed") == 2
    define("payoff", 2)  # the same words: the answer was mended
    rows, summary = marks(work)
    assert rows["1"]["own.1"] == 0
    assert "a.ipynb: own.1 was ticked" in summary


def test_filled_in_checks_with_no_record_are_reported(work):
    code = """student = "{}"
ex1 = c4.exercise("4.0.1", student)
ex2 = c4.exercise("4.0.2", student)
ex6 = c4.exercise("4.0.6", student)
ex8 = c4.exercise("4.0.8", student)
ex1.check("0, 1")
ex2.check("")  # to do
ex6.check(
    a="",
    b="12",
)
ex8.check(dominates)"""
    hand_in(work / "some.ipynb", saved("4.0.1", "1"), code=code.format(1))
    hand_in(work / "none.ipynb", code=code.format(2))
    summary = marks(work)[1]
    assert "some.ipynb: the checks of 4.0.6 are filled in but have no record" in summary
    assert re.search(r"none.ipynb: not graded: the checks of 4.0.1, 4.0.6 are.*student 2", summary)


def test_a_notebook_that_jupyterlab_saved_in_format_1_keeps_its_marks(work):
    """It also pins the variants: other numbers for this student would turn a mark into "?"."""
    shutil.copy(ROOT / "tests/data/handed_in_format_1.json", work / "old.ipynb")
    rows, summary = marks(work, ["4.0"])
    assert [rows["020301"][f"4.0.{n}"] for n in range(1, 8)] == [1, 1, 1, 1, 1, 1, 0]
    assert "4.0.7  That cut is enough in one state." in summary


@pytest.mark.parametrize(
    "name", ["handed_in_format_2.json", "handed_in_format_2_cleared.json", "answers_020301.jsonl"]
)
def test_work_saved_in_format_2_keeps_its_marks_and_its_history(work, name):
    """In a notebook's outputs, in its metadata, and in the student's own file."""
    shutil.copy(ROOT / "tests/data" / name, work)
    rows, __ = marks(work, ["4.0"])
    assert [rows["020301"][f"4.0.{n}"] for n in range(1, 8)] == [1, 1, 1, 1, 0, 1, 0]
    [effort] = sheet(work, "effort")
    assert list(effort.values()) == ["020301", 5, 8, 2, 1, 1, "4.0.6", None]


def test_a_tick_from_format_1_is_kept_though_units_are_now_checked(work):
    answer = {"a": f"{c4.exercise('4.4.15', '020301').answer['a']}元"}
    hand_in(work / "old.ipynb", format_1("4.4.15", "020301", answer))
    assert totals(work)["020301"] > 0
    hand_in(work / "old.ipynb", saved("4.4.15", "020301", answer))
    assert totals(work)["020301"] == 0
