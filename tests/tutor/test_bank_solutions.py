"""A solution stands alone: without its code, it shows the student's numbers and their result."""

import math
import re
from itertools import pairwise

import numpy as np
import pytest

import chapter4 as c4
from chapter4.core.language import using
from chapter4.tutor import Actions, Formula, Function, Number, Property, Rule
from chapter4.tutor.answers.names import spelled
from chapter4.tutor.authoring.pictures import PICTURE

IDS = c4.exercise_ids()
STUDENTS = [None, "020301", "020302", "020303", "张三", "B21-7"]
FORMULA = re.compile(r"\$\$(.+?)\$\$|\$(.+?)\$", re.DOTALL)
NUMBER = re.compile(r"\\d?frac\{(\d+)\}\{(\d+)\}|(\d+)/(\d+)|\d+(?:\.\d+)?")
RELATION = re.compile(r"(=|\\approx)")
FUNCTIONS = {"max": max, "min": min, "sqrt": math.sqrt, "ln": math.log, "f": math.factorial}


def formulas(text):
    return [(shown or inline).strip(" .,") for shown, inline in FORMULA.findall(text)]


def plain(tex):
    """TeX as a student would type it."""
    tex = re.sub(r"\\left|\\right|\\displaystyle|\\,", "", tex)
    tex = re.sub(r"\\times|\\cdot", "*", tex).replace("\\div", "/")
    while "{" in tex:
        before = tex
        tex = re.sub(r"\\d?frac\{([^{}]*)\}\{([^{}]*)\}", r"((\1)/(\2))", tex)
        tex = re.sub(r"(\^|sqrt)\{([^{}]*)\}", r"\1(\2)", tex)
        if tex == before:
            break
    return tex.replace("\\", " ").strip()


def value(tex):
    """What plain arithmetic comes to, or None if there is a symbol in it."""
    text = re.sub(r"(\d+)!", r"f(\1)", plain(tex)).replace("^", "**")
    text = re.sub(r"(?<=[\d)])\s*(?=[(a-z])", "*", text)
    try:
        return float(eval(text, {"__builtins__": {}, "e": math.e, **FUNCTIONS}))
    except (NameError, SyntaxError, TypeError):
        return None


def sums(text):
    """Each `left = right` or `left ≈ right` that has only numbers in it."""
    for formula in formulas(text):
        pieces = RELATION.split(formula)
        for (left, right), sign in zip(pairwise(pieces[::2]), pieces[1::2], strict=True):
            if None not in (value(left), value(right)):
                yield left, sign, right


def false_sums(text):
    def holds(left, sign, right):
        last_place = 10.0 ** -len(right.strip().partition(".")[2])
        margin = 1e-12 if sign == "=" else 1.5 * last_place
        return math.isclose(value(left), value(right), rel_tol=1e-9, abs_tol=margin)

    return ["".join(found) for found in sums(text) if not holds(*found)]


def numbers(text):
    found = {float(x) for x in re.findall(r"\d+(?:\.\d+)?", text)}
    fractions = (
        match.group(1, 2) if match[1] else match.group(3, 4) for match in NUMBER.finditer(text)
    )
    return found | {int(a) / int(b) for a, b in fractions if a and int(b)}


def shows_result(exercise, letter, text):
    kind = exercise.question.parts[letter].kind
    if isinstance(kind, Formula):
        sides = [plain(side) for tex in formulas(text) for side in RELATION.split(tex)[::2]]
        return any(exercise.check(**{letter: x}).parts[letter].status == "correct" for x in sides)
    if isinstance(kind, Number | Property):
        margin = 1e-9 + (
            0.55 * 10.0**-kind.places if getattr(kind, "places", None) is not None else 0
        )
        wanted = np.abs(np.array(kind.answer(), dtype=float)).ravel()
        return all(any(abs(x - y) <= margin for y in numbers(text)) for x in wanted)
    assert isinstance(kind, Actions | Rule)
    answer = kind.answer()
    labels = answer.values() if isinstance(answer, dict) else answer
    flat = [x for item in labels for x in (item if isinstance(item, list | tuple) else [item])]
    return all(spelled(label) in text for label in flat)


def shows_working(text):
    """Whether numbers are put into a formula, and not just stated."""
    return any(numbers(tex) and re.search(r".[-+/,]|times|frac|\^", tex) for tex in formulas(text))


def worked_parts(id):
    for student in STUDENTS:
        exercise = c4.exercise(id, student)
        for letter, part in exercise.question.parts.items():
            if not part.options and not isinstance(part.kind, Function):
                yield exercise, letter, part


@pytest.mark.sweep
@pytest.mark.parametrize("id", IDS)
def test_the_words_work_out_the_result(id):
    told = {}
    for exercise, letter, part in worked_parts(id):
        text = PICTURE.sub("", str(part.explanation))
        place = (exercise.student, letter, text)
        assert shows_result(exercise, letter, text), place
        assert shows_working(text), place
        assert not false_sums(text), place
        told.setdefault((letter, text), set()).add(part.kind.markdown())
    assert all(len(answers) == 1 for answers in told.values()), "one text for different answers"


@pytest.mark.parametrize("id", IDS)
def test_the_chinese_has_the_same_working(id):
    for part in c4.exercise(id, STUDENTS[1]).question.parts.values():
        english = str(part.explanation)
        with using("zh"):
            chinese = str(part.explanation)
        assert re.search("[一-鿿]", chinese)
        assert sorted(sums(chinese)) == sorted(sums(english))


@pytest.mark.sweep
@pytest.mark.parametrize("id", IDS)
def test_the_code_finds_the_example_that_is_printed(id):
    for exercise, __, part in worked_parts(id):
        if isinstance(part.kind, Property):
            found, printed = (np.array(x, dtype=float) for x in (part.solver(), part.kind.answer()))
            assert found == pytest.approx(printed), exercise.student


def test_a_bare_or_false_solution_is_caught():
    exercise = c4.exercise("4.2.4")
    bare = "The least costs in the three winters are 20, 35, 50. Weigh them by the prior."
    assert not shows_result(exercise, "a", bare)
    assert not shows_working("The answer is $33.5$.")
    assert not shows_result(c4.exercise("4.1.8"), "a", r"It is $120\lambda - 10$.")
    assert false_sums(r"$0.3 \times 20 + \frac{1}{2} = 6.4$")
    assert false_sums(r"$2/3 \approx 0.65$")
