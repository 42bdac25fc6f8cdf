"""Quiz papers and their key."""

import re

import docx
import pytest

import chapter4 as c4
from chapter4.cli import main
from chapter4.core.language import using
from chapter4.publish.html.markup import read_markdown
from chapter4.publish.paper import quiz
from chapter4.publish.paper.word import document
from chapter4.tutor import catalogue
from chapter4.tutor.answers.numeric import Number


def content(path):
    body = docx.Document(path).element.body
    return "\n".join("".join(t.text for t in p.iter("{*}t")) for p in body.iter("{*}p"))


@pytest.fixture
def doubling(monkeypatch):
    """An exercise with four sets of numbers beside its sample, and one that never changes."""
    c4.exercise_ids()
    monkeypatch.setattr(catalogue, "_recipes", {})

    @catalogue.written("mine.1", "Doubling")
    def double(q):
        n = q.pick(100, [101, 102, 103, 104])
        q.ask("What is twice {n}?", Number(2 * n), n=n)

    @catalogue.written("mine.2", "Fixed")
    def fixed(q):
        q.ask("What is six times seven?", Number(42))


def test_each_paper_has_its_own_numbers_and_the_key_answers_them(doubling, tmp_path):
    *papers, key = quiz.export(["mine.1", "mine.2"], 4, tmp_path)
    numbers = [int(re.search(r"twice (\d+)", content(paper))[1]) for paper in papers]
    assert sorted(numbers) == [101, 102, 103, 104]
    sections = re.split(r"key, version [A-D]", content(key))[1:]
    for paper, letter, number, section in zip(papers, "ABCD", numbers, sections, strict=True):
        assert f"version {letter}" in content(paper) and paper.stem.endswith(letter)
        assert str(2 * number) in section and str(2 * number) not in content(paper)
    again = quiz.export(["mine.1", "mine.2"], 2, tmp_path / "again")
    assert content(again[1]) == content(papers[1])
    with using("zh"):
        chinese = quiz.export(["mine.1", "mine.2"], 4, tmp_path)
    assert not {*chinese} & {*papers, key} and str(numbers[0]) in content(chinese[0])


@pytest.mark.parametrize(
    ("ids", "versions", "message"),
    [
        (["mine.1"], 5, "only 4 sets of numbers"),
        (["mine.2"], 2, "never change"),
        (["mine.1"], 0, "from 1 to 26"),
        (["mine.1"], 10**9, "from 1 to 26"),
        (["mine.1", "mine.9"], 2, "no exercise 'mine.9'"),
        ([], 2, "Name the exercises"),
    ],
)
def test_an_impossible_quiz_is_refused(doubling, ids, versions, message, tmp_path):
    with pytest.raises(ValueError, match=message):
        quiz.export(ids, versions, tmp_path)
    assert not list(tmp_path.iterdir())


def test_a_lecturers_own_bank_makes_a_quiz(doubling, tmp_path):
    (bank := tmp_path / "第三周.py").write_text(
        "from chapter4.tutor import written\n"
        "from chapter4.tutor import Number\n"
        "@written('week3.1', 'Nine')\n"
        "def nine(q): q.ask('What is nine squared?', Number(81))\n",
        encoding="utf-8",
    )
    assert main(["quiz", "week3.1", "--bank", str(bank), "--out", str(tmp_path)]) == 0
    assert "nine squared" in content(tmp_path / "quiz_week3.1_A.docx")
    assert "81" in content(tmp_path / "quiz_week3.1_key.docx")


@pytest.mark.slow
def test_every_exercise_of_the_book_prints_with_no_markup_left(tmp_path):
    for path in quiz.export(list(c4.exercise_ids()), 1, tmp_path):
        assert not re.findall(r"\\[a-zA-Z]{2,}|\$|\*\*|\{answer|\{new", content(path))


def test_a_paper_shows_symbols_as_they_are_written_and_its_marks(tmp_path):
    paper, key = map(content, quiz.export(["4.1.8", "4.1.2"], 1, tmp_path))
    assert "a formula in λ" in paper and "lambda" not in paper
    assert "Question 1 [2 marks]" in paper and "Question 2 [1 mark]" in paper
    assert "out of 3" in paper and "(exercise 4.1.8) [2 marks]" in key


def test_equations_and_tables_are_native(tmp_path):
    source = "**甲：**设 $a<b$\n\n| $\\theta_1$ | b |\n|--|--|\n| 1 | 2 |\n\n$$\\frac{1}{2}$$"
    (path := tmp_path / "a.docx").write_bytes(document("Title", read_markdown(source)))
    paper = docx.Document(path)
    assert len(paper.element.xpath("//m:oMath")) == 3 and paper.element.xpath("//m:f")
    assert paper.tables[0].cell(1, 1).text == "2" and "甲：设 a<b" in content(path)
