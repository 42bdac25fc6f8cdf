"""Every exercise, for the sample numbers and for 200 students. Choose one with -k 4.1.3."""

import os
import re

import pytest
import sympy as sp

import chapter4 as c4
from chapter4.tutor import Formula, Function, Number, Property
from chapter4.tutor.authoring.wording import rounded
from chapter4.tutor.marking import rounded_early
from chapter4.tutor.sections import SETS
from chapter4.tutor.sheets import exercises_of
from chapter4.tutor.verdict import unescaped

IDS = c4.exercise_ids()
STUDENTS = [f"{20300 + i:06}" for i in range(int(os.environ.get("STUDENTS", 200)))]


def mark(exercise, letter, answer):
    return exercise.check(**{letter: answer}).parts[letter]


def as_typed(kind, value):
    """A number as a student would give it: rounded to the places that were asked for."""
    if not isinstance(kind, Number) or kind.places is None:
        return value
    if kind.right.ndim:
        value = kind.adopt(value).tolist()

    def each(x):
        return [each(item) for item in x] if isinstance(x, list) else rounded(x, kind.places)

    return each(value)


def slip_answer(kind, slip):
    if isinstance(kind, Number):
        return as_typed(kind, slip.value.tolist())
    return slip.answer


@pytest.mark.sweep
@pytest.mark.parametrize("count", [5, pytest.param(None, marks=pytest.mark.slow, id="all")])
@pytest.mark.parametrize("id", IDS)
def test_answers_slips_and_blanks(id, count):
    variants = set()
    for student in [None, *STUDENTS[:count]]:
        exercise = c4.exercise(id, student)
        if exercise.question.fingerprint in variants:
            continue
        variants.add(exercise.question.fingerprint)
        assert exercise.check(exercise.answer).status == "correct", student
        assert exercise.check("").status == exercise.check(...).status == "untried"
        for letter, part in exercise.question.parts.items():
            typed = as_typed(part.kind, part.kind.answer())
            assert mark(exercise, letter, typed).status == "correct", (student, letter)
            if isinstance(part.kind, Number) and part.kind.right.any():
                assert not part.kind.could_accept(0 * part.kind.right), "ask for more places"
            for slip in part.slips:
                found = mark(exercise, letter, slip_answer(part.kind, slip))
                assert found.status == "wrong", (student, letter, slip.reply.template)
                assert str(slip.reply) in found.slips, (student, letter, found.reply)
    if exercise.varies and count is None:
        assert len(variants) >= min(12, len(STUDENTS) // 2), "too few different variants"


@pytest.mark.slow
@pytest.mark.parametrize("id", IDS)
def test_solution_agrees_by_its_own_route(id):
    """The code is run as a reader sees it. Sympy's solvers are slow, hence fewer students."""
    for student in [None, *STUDENTS[:12]]:
        exercise = c4.exercise(id, student)
        for letter, part in exercise.question.parts.items():
            assert part.solver or part.options, f"part {letter} has no code in its solution"
            names = {"c4": c4, "sp": sp}
            exec(exercise.working(letter)[1], names)
            found = mark(exercise, letter, names["answer"])
            assert found.status == "correct", (student, letter, names["answer"], found.reply)


@pytest.mark.sweep
@pytest.mark.parametrize("id", IDS)
def test_is_complete_and_readable(id):
    for student in [None, *STUDENTS[:3]]:
        exercise = c4.exercise(id, student)
        assert exercise.question.hints
        for letter, part in exercise.question.parts.items():
            assert part.slips, f"part {letter} knows no slip"
            assert part.explanation, f"part {letter} has no solution"
            assert mark(exercise, letter, "no idea").status == "unreadable"
            if isinstance(part.kind, Number):
                assert all(
                    part.kind.adopt(x).shape == part.kind.right.shape for x in rounded_early(part)
                )
            if not isinstance(part.kind, Formula | Function | Property):
                written_out = unescaped(part.kind.markdown())
                if "$" not in written_out:
                    assert mark(exercise, letter, written_out).status == "correct", written_out
        hints = [exercise.hint() for __ in exercise.question.hints]
        for text in (exercise.prompt, exercise.solution(), exercise.answer_text, hints[-1]):
            assert text.count("$") % 2 == 0
            prose = re.sub(r"(?s)```.*?```|\$\$.*?\$\$|\$.*?\$|`.*?`", "", text)
            assert not re.search(r"\\[a-z]+|[{}]", prose), "a formula outside $…$"


def test_every_notebook_has_its_exercises_and_most_vary():
    for name in SETS:
        ids = [exercise.id for exercise in exercises_of(name)]
        assert len(ids) >= 4, name
        assert ids == [f"{name}.{n}" for n in range(1, len(ids) + 1)]
    assert len(IDS) >= 120
    assert sum(c4.exercise(id).varies for id in IDS) >= 100
