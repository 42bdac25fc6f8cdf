"""The checker: equal forms pass, wrong answers never do, and replies say what went wrong."""

import os
import subprocess
import sys
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
import sympy as sp

import chapter4 as c4
from chapter4.core import language
from chapter4.tutor import Actions, Formula, Grid, Number, Numbers, Property, Rule
from chapter4.tutor.answers.labelled import Options
from chapter4.tutor.authoring import slips
from chapter4.tutor.authoring.recipe import Recipe
from chapter4.tutor.checker import Exercise

p, lam, x = sp.symbols("p lambda x")
URN = Number(sp.Rational(2401, 2482), places=3)
TIE = Actions(("a1", "a3"), ["a1", "a2", "a3"])
CROPS = Rule({"dry": ("hardy",), "wet": ("thirsty",)}, ["hardy", "thirsty"])
TABLE = Numbers(Grid([[1, 2, 3], [4, 5, 1200]], ["θ1", "θ2"], ["a1", "a2", "a3"]))
SCORES = Numbers({"a1": sp.Rational(1, 2), "a2": -3, "a3": 1200})
ODDS = Formula(2 * p / (1 + p), {p: (0, 1)})
RULES = Actions([("a1", "a2")], [("a1", "a1"), ("a1", "a2"), ("a2", "a1")])
ORDERS = Actions([80, 1000], [80, 90, 1000])
STOCK = Numbers(Grid([[1, 2], [3, 4]], [10, 20], [10, 20]))  # rows and columns share their labels
FARM = c4.Problem(loss={"hardy": [0.62, 0.19], "thirsty": [1, 0]}, prior=[0.6, 0.4])
FORECAST = c4.Experiment([[0.8, 0.2], [0.2, 0.8]], observations=["dry", "wet"])
SUMS_TO_ONE = Property([1, 0], [None], {"Not a prior.": lambda prior: sum(prior) == 1})


def made(write, student=None):
    return Exercise(Recipe("test.1", "Test", 1, write), student)


def check(kind, answer):
    return made(lambda q: q.ask("?", kind)).check(answer)


def cases(*groups):
    return [(kind, answer) for kind, answers in groups for answer in answers]


@pytest.mark.parametrize(
    ("kind", "answer"),
    cases(
        (
            URN,
            [
                2401 / 2482,
                0.967,
                0.96737,
                "96.7%",
                "2401/2482",
                "０．９６７",
                "９６．７％",
                " .967 ",
            ],
        ),
        (URN, [np.float32(0.967), np.array(0.967), sp.Rational(2401, 2482), sp.Float(0.967)]),
        (URN, [Fraction(2401, 2482), [0.967], {p: 0.967}, "P(A | x) = 0.967", "≈0.967", "0.967。"]),
        (URN, ["0.7^4/(0.7⁴ + 0.3⁴)", "2401/2482 ≈ 0.967", "P(θ=1) = 0.967"]),
        (Number(sp.Rational(1, 8), places=2), [0.12, 0.13, 0.125]),
        (Number(sp.Rational(1, 3)), [1 / 3, "1/3", "⅓"]),
        (Number(0.15, side=">"), [0.15, "p>0.15", "λ ≥ 15%", ">= 3/20", "p ＞ 0.15"]),
        (Formula(x / (x + 4), {x: (0, 9)}, side=">"), ["p > x/(x + 4)"]),
        (Numbers([0.1, 0.4]), ["0.1 <= p <= 0.4", "10% ≤ π1 ≤ 2/5"]),
        (Number(0), [0, "0", 0.1 + 0.2 - 0.3]),
        (Number(-17000), ["−17,000", "-1.7万", -17e3]),
        (Number(sp.sqrt(2)), [sp.sqrt(2), "√2", 2**0.5]),
        (TIE, ["a1, a3", "A₃，A₁", "a_3 and a_1", "a1 a3", "{a1, a3}", "a1、a3", "ａ１和ａ３"]),
        (
            TIE,
            [
                {"a1", "a3"},
                ("a3", "a1"),
                np.array(["a1", "a3"]),
                "('a1', 'a3')",
                [sp.Symbol("a_1"), "a3"],
            ],
        ),
        (Actions([], ["a1"]), ["none", [], set(), "无", "{}"]),
        (Actions(["θ2"], ["θ1", "θ2"]), ["theta2", "Θ₂", r"$\theta_2$"]),
        (Actions(["rock and roll"], ["rock and roll", "jazz"]), ["Rock and Roll", "rock-and-roll"]),
        (Actions(["rock and roll", "jazz"], ["rock and roll", "jazz"]), ["jazz, rock and roll"]),
        (ORDERS, [[1000, 80], "80, 1000", [80.0, "1,000"], "80,1000"]),
        (RULES, [("a1", "a2"), [("a1", "a2")], "(a1, a2)", "a1，a2"]),
        (
            CROPS,
            [["hardy", "thirsty"], "hardy, thirsty", "wet: Thirsty; dry: hardy", "hardy thirsty"],
        ),
        (
            CROPS,
            [
                {"wet": "thirsty", "dry": ("hardy",)},
                "dry→hardy，wet→thirsty",
                (("hardy", "thirsty"),),
            ],
        ),
        (
            Rule({"x1": ("a1", "a2"), "x2": ("a2",)}, ["a1", "a2"]),
            ["a1, a2", "a2, a2", "x1: a1, a2; x2: a2"],
        ),
        (
            SCORES,
            [[0.5, -3, 1200], "1/2, −3, 1,200", "0.5 -3 1200", "[50%，-3，1200]", "0.5,-3,1200"],
        ),
        (
            SCORES,
            [
                {"a3": 1200, "A1": 0.5, "a2": -3},
                "a2=-3, a1=0.5, a3=1200",
                "a2: -3, a1: 0.5, a3: 1,200",
            ],
        ),
        (
            SCORES,
            [sp.Matrix([0.5, -3, 1200]), sp.Matrix([[0.5, -3, 1200]]), pd.Series([0.5, -3, 1200])],
        ),
        (
            TABLE,
            [
                "1, 2, 3; 4, 5, 1200",
                "[[1,2,3],[4,5,1200]]",
                "1 2 3\n4 5 1200",
                "(1, 2, 3), (4, 5, 1,200)",
            ],
        ),
        (TABLE, [np.array(TABLE.value), sp.Matrix(TABLE.value), pd.DataFrame(TABLE.value)]),
        (
            TABLE,
            [{"a3": [3, 1200], "a1": [1, 4], "a2": [2, 5]}, {"θ2": [4, 5, 1200], "θ1": [1, 2, 3]}],
        ),
        (TABLE, [pd.DataFrame(TABLE.value, ["θ1", "θ2"], ["a1", "a2", "a3"]).T]),
        (TABLE, [pd.DataFrame({"a3": [3, 1200], "a1": [1, 4], "a2": [2, 5]})]),
        (
            ODDS,
            [
                "2p/(1+p)",
                "2 - 2/(p + 1)",
                "２ｐ／（１＋ｐ）",
                "f(p) = p/(0.5 + 0.5p)",
                2.0 * p / (p + 1),
            ],
        ),
        (ODDS, [2 - 2 / (sp.Symbol("p", positive=True) + 1)]),
        (Formula(3 - lam, {lam: (0, 1)}), ["3 − λ", "3-lambda", 3 - lam, 3 - sp.Symbol("λ")]),
        (Formula(sp.exp(-(x**2) / 2), {x: (-3, 3)}), ["e^(-x²/2)", "1/sqrt(exp(x^2))"]),
        (SUMS_TO_ONE, ["1/3, 2/3", [0.1, 0.2, 0.7], [1 / 3] * 3, [0.1 + 0.2, 0.7]]),
        (URN, ["约0.967", "“0.967”", "0.967.", "0.97 ≈ 2401/2482", "p* = 0.967", sp.Eq(p, 0.967)]),
        (URN, ["cut-off = 0.967", "E[θ - 1 | x] = 0.967", "2401/2482 = 97%"]),
        (ODDS, ["2p/(1+p) = 2 - 2/(1+p)", "a*(p) = 2p/(1+p)", sp.Eq(x, 2 * p / (1 + p))]),
        (Numbers([9, 10]), [{10, 9}, sp.FiniteSet(10, 9), sp.Interval(9, 10), "9 and 10", "9和10"]),
        (SCORES, [pd.DataFrame({"r": {"a3": 1200, "a1": 0.5, "a2": -3}})]),
        (TABLE, [repr(np.array(TABLE.value)), str(sp.Matrix(TABLE.value))]),
        (TABLE, [pd.DataFrame(TABLE.value[::-1], index=["θ2", "θ1"])]),
        (TABLE, [c4.Problem(loss={"a3": [3, 1200], "a1": [1, 4], "a2": [2, 5]})]),
        (TABLE, [c4.Problem(loss={"my": [1, 4], "own": [2, 5], "names": [3, 1200]})]),
        (STOCK, [{10: [1, 3], 20: [2, 4]}, "10: 1, 2; 20: 3, 4"]),
        (STOCK, [pd.DataFrame([[1, 2], [3, 4]], [10, 20], [10, 20])]),
        (TIE, [pd.Series(["a2", "a1", "a3"])[1:], "「a1、a3」", "a1 = a3"]),
        (Options(3, 1), ["b", "（Ｂ）", "选B", "Option B"]),
        (Actions("hardy", FARM.actions), [c4.bayes(FARM)]),
        (Numbers([0.448, 0.6]), [c4.bayes(FARM)]),
        (Number(0.448), [c4.bayes(FARM)]),
        (CROPS, [c4.extensive_form(FARM, FORECAST), c4.bayes(c4.normal_form(FARM, FORECAST))]),
    ),
)
def test_equal_forms_pass(kind, answer):
    verdict = check(kind, answer)
    assert verdict.status == "correct", verdict


@pytest.mark.parametrize(
    ("kind", "answer"),
    cases(
        (
            URN,
            [
                0.968,
                0.966,
                0.97,
                96.7,
                "0,967",
                "0.967 or 0.5",
                [0.967, 0.5],
                True,
                p,
                float("nan"),
            ],
        ),
        (
            URN,
            [float("inf"), 0.967 + 1j, object(), print, int, "1/0", "0.5 = 0.967", "1e999", b"1"],
        ),
        (Number(0.15, side=">"), ["p < 0.15", "p > 0.2", "0.15 > p", "0.15 < p < 0.9"]),
        (Number(0.15), ["p > 0.15"]),
        (Number(sp.Rational(1, 3)), [0.333, 0.333333]),
        (Number(sp.Rational(1, 10**12)), [0, 2e-12]),
        (
            TIE,
            ["a1", "a1, a2, a3", "a13", "none", "a1, a3, a4", "not a1, a3", 1, {"a1": 0, "a3": 0}],
        ),
        (Actions([], ["a1"]), [",", "and", "-", "[,]", ")", "{", "_"]),
        (ORDERS, ["801000", "-80, 1000"]),
        (Actions([12], [1, 2, 12]), ["1 2", "1, 2", [1, 2]]),
        (RULES, ["(a2, a1)", "a1"]),
        (
            CROPS,
            ["thirsty, hardy", "hardy", "dry: hardy", [["hardy", "thirsty"], ["hardy", "thirsty"]]],
        ),
        (
            SCORES,
            [[0.5, -3], [-3, 0.5, 1200], {"a2": 0.5, "a1": -3, "a3": 1200}, [0.5, -3, ""], 0.5, []],
        ),
        (TABLE, [[1, 2, 3, 4, 5, 1200], [[1, 2, 3], [4, 5]], "1, 2, 3", np.array(TABLE.value).T]),
        (ODDS, ["2p", "2q/(1+q)", "2p/1+p", "min(2p/(1+p), 0.95)", "2p/(1+p) + 0.000001", 0.5]),
        (Formula(x, {x: (-3, 3)}), ["abs(x)", "sqrt(x^2)"]),
        (SUMS_TO_ONE, [[0.333] * 3, [0.05] * 20, "p, 1 - p", []]),
        (URN, ["p != 0.967", "p - 1 = 0.967", "2401/2482 = 0.95", "0.967 = 0.968"]),
        (Number(2.5), ["2.5 = 2.54", "2.5 = " * 200]),
        (ODDS, ["min(2p/(1+p), 0.998)", "max(2p/(1+p), 0.004)", "2p/(1+p) = 2p"]),
        (TABLE, [c4.Problem(loss={"a3": [1, 4], "a2": [2, 5], "a1": [3, 1200]})]),
        (STOCK, [pd.DataFrame([[1, 3], [2, 4]], [10, 20], [10, 20])]),
        (Numbers([[1, 2], [3, 4]]), [pd.DataFrame({"u": [1, 2], "v": [3, 4]})]),
        (SCORES, [pd.Series([7, 0.5, -3, 1200], ["a1", "a1", "a2", "a3"])]),
        (CROPS, [{"hardy", "thirsty"}]),
        (Options(3, 0), [[{"a": []}], "AB", ["A", "B"]]),
    ),
)
def test_wrong_answers_never_pass(kind, answer):
    assert check(kind, answer).status in ("wrong", "unreadable")


@pytest.mark.parametrize("kind", [URN, TIE, CROPS, TABLE, ODDS, SUMS_TO_ONE])
@pytest.mark.parametrize("blank", ["", " ", "　", ..., None, "…", ["", ""]])
def test_a_blank_is_not_tried(kind, blank):
    assert repr(check(kind, blank)) == "Not tried yet."


@pytest.mark.parametrize("kind", [URN, TIE, CROPS, TABLE, ODDS, SUMS_TO_ONE])
def test_huge_answers_are_refused_and_text_is_not_run(kind, tmp_path):
    loop = []
    loop.append(loop)
    mark = tmp_path / "ran"
    for answer in [
        *[
            "9**9**9**9",
            "9^9^9^p",
            "exp(exp(exp(exp(9))))",
            "(" * 900 + "1" + ")" * 900,
            "1," * 10**6,
        ],
        *[10**9000, range(10**12), loop, np.zeros((2000, 2000)), f"open({str(mark)!r}, 'w')"],
    ]:
        assert check(kind, answer).status == "unreadable"
    assert not mark.exists()


@pytest.mark.parametrize(
    ("kind", "answer", "reply"),
    [
        (URN, 0.97, "rounded too far"),
        (URN, 96.7, "percentage"),
        (URN, 0.965, "Close"),
        (TIE, c4.dominance(FARM), "whole result"),
        (URN, [1, 2], "Give one number, to 3 decimal places"),
        (TIE, "a3", slips.TIE_MISSED),
        (TIE, "a7", "“a7” is not one of these: a1, a2, a3"),
        (TABLE, np.array(TABLE.value).T, slips.TABLE_TURNED),
        (TABLE, [[1, 2, 3], [4, 6, 1200]], "row 2, column 2"),
        (TABLE, 5, "2 rows of 3 numbers"),
        (CROPS, "hardy", "one choice for each"),
        (ODDS, "2q", "formula in `p`"),
        (ODDS, "p/(1 + p)", "constant factor"),
        (SUMS_TO_ONE, [1, 1], "Not a prior."),
        (Property(1, [], {"Too large.": lambda n: 1 / float(n) > 0.5}), 0, "cannot be worked"),
    ],
)
def test_replies(kind, answer, reply):
    assert reply in repr(check(kind, answer))


def test_what_a_student_typed_stays_text():
    assert "<" not in check(TIE, "<img/src=x>").parts["a"].reply
    assert "<b>" not in c4.exercise("4.0.1", "<b>me</b>")._repr_mimebundle_()["text/markdown"]


def test_the_chapters_own_early_rounding_is_recognised():
    def write(q):
        q.ask("?", Number(sp.Rational(169, 550), places=4))
        q.rounded_early(lambda r: 0.62 * r(3 / 11) + 0.19 * r(8 / 11))

    assert made(write).check(0.3061).parts["a"].slips == (slips.ROUNDED_EARLY,)
    assert made(write).check(0.3073).status == "correct"


def test_parts_are_marked_one_by_one():
    ex = c4.exercise("4.0.6")
    assert ex.check(b=-120).status == "untried"
    assert [m.status for m in ex.check(a="3a - 9θ", b=0).parts.values()] == ["correct", "wrong"]
    assert ex.check(["3a - 9theta", -120]).status == "correct"
    assert "which part" in repr(ex.check(-120))
    assert "which part" in repr(ex.check(c=-120))


def test_a_list_may_be_given_without_brackets():
    assert c4.exercise("4.0.2").check("a1", "a3").status == "correct"
    assert c4.exercise("4.0.2").check("a1", "a3", "a2").status == "wrong"


def test_a_function_is_tried_on_cases():
    ex = c4.exercise("4.0.8")
    assert ex.check(lambda x, y: ...).status == "untried"
    assert "ZeroDivisionError" in repr(ex.check(lambda x, y: 1 / 0))
    assert "by hand" in repr(ex.check(lambda x, y: sum(x) < sum(y)))
    assert ex.check(lambda x, y: (np.array(x) <= y).all() and x != y).status == "correct"


def test_hints_come_one_at_a_time():
    ex = c4.exercise("4.0.2")
    assert [ex.hint().count("Hint") for __ in range(3)] == [1, 2, 2]


def test_sample_numbers_are_not_mistaken_for_ones_own():
    sample, own = c4.exercise("4.0.1", ""), c4.exercise("4.0.1", "020301")
    assert "Sample numbers, not yours" in repr(sample)
    assert "cannot be graded" in repr(sample.check(sample.answer))
    assert "020301" in repr(own)
    assert "sample numbers" in repr(own.check(sample.answer))


def test_an_id_is_the_same_however_it_is_typed():
    def numbers(student):
        return c4.exercise("4.0.3", student).prompt

    assert numbers("ab020301") == numbers(" ＡＢ 020301\u200b") != numbers("ab20301")
    assert numbers(20301) == numbers("20301")


def test_every_variant_is_the_same_in_another_process():
    code = (
        "import chapter4 as c4\n"
        "print([c4.exercise(id, '张三').question.fingerprint for id in c4.exercise_ids()])"
    )
    here = [c4.exercise(id, "张三").question.fingerprint for id in c4.exercise_ids()]
    there = subprocess.check_output(
        [sys.executable, "-X", "utf8", "-"],
        input=code.encode(),
        env=os.environ | {"PYTHONHASHSEED": "7"},
    )
    assert there.decode().strip() == str(here)


def test_labels_of_either_language_pass_in_both(monkeypatch):
    chinese = {"hardy": "耐旱作物", "thirsty": "喜水作物", "dry": "干旱", "wet": "多雨"}
    monkeypatch.setattr(language, "messages", lambda code: chinese)
    for code in language.LANGUAGES:
        with language.using(code):
            assert check(CROPS, "多雨：喜水作物，干旱：hardy").status == "correct"
            assert check(CROPS, "喜水作物，耐旱作物").status == "wrong"


def test_a_slip_never_gives_the_right_answer():
    def write(q):
        n = q.pick(3, range(1, 5))
        q.ask("?", Number(n * n))
        q.slip("Doubled.", 2 * n)

    assert {made(write, str(student)).answer for student in range(40)} == {1, 16}


def test_a_solution_needs_no_code_whatever_its_answer():
    p = sp.Symbol("p")

    def write(q):
        q.ask("?", Formula(1 - p, {p: (0, 1)}))
        q.solution("Subtract.")
        q.ask("?", Number(sp.sqrt(2), places=2))

    solution = made(write, None).solution()
    assert "Subtract.\n\n**Answer**: $1 - p$" in solution
    assert solution.endswith("**Answer**: 1.41")


def test_an_unknown_id_lists_the_known():
    with pytest.raises(ValueError, match=r"4\.0\.1–4\.0\.8"):
        c4.exercise("4.0.99")
