"""A set done in real JupyterLab over two days, with every mishap: the grade equals the ticks."""

import re
import shutil

import nbformat
import pytest
from handing_in import marks, sheet
from playwright.sync_api import expect
from real_lab import PATIENCE, serving

import chapter4 as c4
from chapter4.tutor.sheets import sheets

STUDENT = "020301"
SHEET = "exercises/homework.ipynb"
SCORES = [1, 1, 1, 1, 0, 1, 0]


def right(number, letter="a"):
    """The text of a check of one part, with its right answer."""
    exercise = c4.exercise(f"4.0.{number}", STUDENT)
    kind = exercise.question.parts[letter].kind
    return f"ex{number}.check({letter}={kind.take(kind.answer())!r})"


def ticks(notebook):
    """The share of ticks in each graded row of the table at the top."""
    rows = notebook.cells.first.locator("tbody tr td:last-child").all_inner_texts()
    return [signs.count("✓") / len(signs) for signs in rows[:7]]


def graded(folder, tmp_path):
    """The marks for the saved notebook alone, under the name that a browser gives it."""
    shutil.copy(folder / SHEET, handed_in := tmp_path / "work.ipynb.json")
    row = marks(handed_in, ["4.0"])[0][STUDENT]
    return [row[f"4.0.{n}"] for n in range(1, 8)]


@pytest.mark.slow
@pytest.mark.parametrize("ours", [True, False], ids=["our server", "plain JupyterLab"])
def test_a_set_survives_two_days_of_mishaps(page, tmp_path, ours):
    folder = tmp_path / "mine"
    (folder / "exercises").mkdir(parents=True)
    homework = sheets()["exercises/4_0_introduction_exercises.ipynb"]
    homework.cells[1].source = homework.cells[1].source.replace('""', f'"{STUDENT}"')
    for name in (SHEET, "exercises/second.ipynb"):
        nbformat.write(homework, folder / name)

    # Code cell 2n - 1 shows exercise n, and cell 2n checks it.
    with serving(folder, ours=ours) as lab:
        first = lab.open(page, SHEET)
        first.run_all()
        first.run(2, right(1))
        first.run(4, 'ex2.check("none")')
        first.run(4, right(2))
        first.run(12, right(6))
        first.run(12, "ex6.hint()\nex6.solution()")  # part (a) is now in no cell
        first.run(10, "ex5.check([-99, 99999])")
        second = lab.open(other := page.context.browser.new_page(), "exercises/second.ipynb")
        second.run(0)
        second.run(6, f'ex3 = c4.exercise("4.0.3", student)\n{right(3)}')
        other.close()
        first.run(8, right(4))
        page.keyboard.press("Escape")
        page.keyboard.type("dd")  # its cell is deleted
        expect(first.cells).to_have_count(17, timeout=PATIENCE)
        first.save()
        assert ticks(first) == graded(folder, tmp_path) == [1, 1, 1, 1, 0, 0.5, 0]

    with next(folder.rglob("answers_*.jsonl")).open("ab") as file:
        file.write(b'\n{"format": 2, "student": "0203')  # the computer died while writing

    with serving(folder, ours=ours) as lab:
        again = lab.open(page, SHEET)
        again.run(2)
        expect(again.cells.nth(2)).to_contain_text("NameError")
        again.save()
        assert graded(folder, tmp_path) == [1, 1, 1, 1, 0, 0.5, 0]
        again.run_all()
        expect(again.cells.nth(10)).to_contain_text(re.compile(r"So far: \(a\) ✓"))
        again.run(11, right(6, "b"))
        again.run(15, 'ex2.check("none")')  # an old wrong try, lower down
        again.run(1, "1 / 0")
        again.run_all()  # it stops there, and clears all below
        expect(again.cells.nth(2).locator(".jp-OutputArea-output")).to_have_count(0)
        again.save()
        assert ticks(again) == graded(folder, tmp_path) == SCORES
        if ours:
            again.choose(1, "editmenu:clear-all")
            expect(again.panel.locator(".jp-OutputArea-output")).to_have_count(0)
            again.save()
            assert graded(folder, tmp_path) == SCORES
    [effort] = sheet(tmp_path / "work.ipynb.json", "effort")
    assert list(effort.values()) == [STUDENT, 5, 8, 2, 1, 1, "4.0.6", None]
