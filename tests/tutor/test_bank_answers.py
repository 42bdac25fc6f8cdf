"""Answers worked out on paper, and answers in the other language."""

import pytest
import sympy as sp

import chapter4 as c4
from chapter4.core.language import using
from chapter4.tutor import Actions, Rule
from chapter4.tutor.verdict import unescaped


@pytest.mark.parametrize(
    "answer",
    ["δ2", "delta2", "(a1, a2)", "a1, a2", ("a1", "a2"), "δ2 = (a1, a2)", {"x2": "a2", "x1": "a1"}],
)
def test_a_rule_may_be_named_or_written_out(answer):
    assert c4.exercise("4.4.3").check(c=answer).parts["c"].status == "correct"


@pytest.mark.parametrize("answer", ["(a2, a1)", "δ2 = (a2, a1)", {"x2": "a1", "x1": "a2"}])
def test_another_rule_written_out_is_wrong(answer):
    assert c4.exercise("4.4.3").check(c=answer).parts["c"].status == "wrong"


def test_one_action_is_not_read_as_a_rule():
    assert c4.exercise("4.4.3").check(c="a1").parts["c"].status == "unreadable"


@pytest.mark.parametrize(
    ("id", "letter", "answer", "slip"),
    [
        ("4.3.2", "a", "0.974", "opposite event"),
        ("4.3.2", "b", "0.01, 0.03, 0.06", "evidence given the state"),
        ("4.3.3", "a", "0.6, 0.2, 0.1", "evidence given the state"),
        ("4.3.5", "a", "0.372", "opposite event"),
        ("4.3.5", "b", "16(1 - p)/(16 - 7p)", "opposite event"),
        ("4.3.6", "b", "0.81", "evidence given the state"),
        ("4.4.6", "a", "4/7", "opposite event"),
        ("4.4.9", "a", "0.375", "evidence given the state"),
    ],
)
def test_a_likelihood_or_a_complement_given_for_the_answer_is_named(id, letter, answer, slip):
    assert slip in c4.exercise(id).check(**{letter: answer}).parts[letter].reply


@pytest.mark.parametrize(
    "answer",
    [
        "(a1, a1), (a1, a2)",
        [("a1", "a2"), ("a1", "a1")],
        "δ1 and (a1, a2)",
        "（a1，a1）和（a1，a2）",
    ],
)
def test_several_rules_may_be_written_out(answer):
    assert c4.exercise("4.4.4").check(answer).status == "correct"


def test_one_of_two_rules_is_a_missed_tie():
    assert "tie" in c4.exercise("4.4.4").check("(a1, a2)").parts["a"].reply


def test_formulas_from_the_library_are_those_found_by_hand():
    c, p = sp.symbols("c p")
    assert c4.exercise("4.1.18").answer["d"] == 600 - 4 * c
    assert sp.cancel(c4.exercise("4.4.11").answer["b"] - 3 * p / (1 + 2 * p)) == 0


def test_the_best_share_of_cover_is_where_the_derivative_vanishes():
    ratio = (0.9 * 34) / (0.1 * 266)  # the premium is 34, and a wreck leaves 100 of 400
    share = (400 - 100 * ratio**2) / (34 + 266 * ratio**2)
    assert c4.exercise("4.2.18").answer["e"] == pytest.approx(share, abs=1e-5)


@pytest.mark.parametrize("id", c4.exercise_ids())
@pytest.mark.parametrize(("written_in", "checked_in"), [("zh", "en"), ("en", "zh")])
def test_variant_and_labels_carry_across_languages(id, written_in, checked_in):
    with using(written_in):
        question = c4.exercise(id, "31").question
        answers = {
            letter: unescaped(part.kind.markdown())
            for letter, part in question.parts.items()
            if isinstance(part.kind, Actions | Rule)
        }
    with using(checked_in):
        exercise = c4.exercise(id, "31")
        assert exercise.question.fingerprint == question.fingerprint
        marks = exercise.check(**answers).parts
    assert all(marks[letter].status == "correct" for letter in answers)
