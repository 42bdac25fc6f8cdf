"""Answers to the exercises of §4.6 and the supplement, as students write them."""

import pytest

import chapter4 as c4


@pytest.mark.parametrize(
    ("id", "letter", "answer", "right"),
    [
        ("S.6", "a", "p > c/(c+480)", True),
        ("S.6", "a", "p < c/(c+480)", False),
        ("S.6", "b", "ratio > 99c/480", True),
        ("4.6.2", "a", "0.1 <= p <= 0.4", True),
        ("4.6.2", "a", "0.1 <= p <= 0.5", False),
        ("S.7", "a", "0.05 ≤ p ≤ 0.8", True),
        ("4.6.4", "a", "0.6, 0.3, 0.1; 1, 0, 0; 0.6, 0.4, 0", True),
        ("S.4", "a", "1/10", True),
        ("S.4", "c", "29", True),
        ("S.9", "a", "0.82, 0.16, 0.02; 0.1, 0.3, 0.6", True),
    ],
)
def test_answers_worked_on_paper(id, letter, answer, right):
    status = c4.exercise(id).check(**{letter: answer}).parts[letter].status
    assert (status == "correct") == right


def test_a_triangle_has_only_one_set_of_vertices():
    exercise = c4.exercise("4.6.4")
    assert "Many answers" not in exercise.prompt
    assert "for example" not in str(exercise.solution())


@pytest.mark.parametrize(
    ("id", "letter"), [("S.1", "a"), ("S.2", "b"), ("4.6.1", "c"), ("4.6.7", "d")]
)
def test_students_do_not_all_share_one_best_action(id, letter):
    assert len({c4.exercise(id, str(student)).answer[letter] for student in range(20)}) > 1
