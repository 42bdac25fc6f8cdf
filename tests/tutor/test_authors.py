"""An author's mistake is named when their file is loaded, and the manual is complete."""

import inspect
import re
import runpy
from pathlib import Path

import pytest

import chapter4 as c4
from chapter4 import tutor
from chapter4.tutor import catalogue
from chapter4.tutor.authoring.proofreading import proofread

MANUAL = (Path(__file__).parents[2] / "docs/exercises.md").read_text(encoding="utf-8")
OPENING = """import sympy as sp
import chapter4 as c4
from chapter4.tutor import *
x, y = sp.symbols("x y")
@written("mine.1", "Mine")
def mine(q):
    """


@pytest.fixture
def saved(monkeypatch, tmp_path):
    c4.exercise_ids()
    monkeypatch.setattr(catalogue, "_recipes", {})

    def save(body, opening=OPENING):
        (file := tmp_path / "week3.py").write_text(opening + body + "\n", encoding="utf-8")
        return file

    return save


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ('q.ask("?", Formula(x))', "line 7.*'over'"),
        ('q.ask("?", Formula(x * y, {x: (0, 1)}))', "line 7.*`over`.*lacks y"),
        ('q.ask("?", Actions("a1"))', "'among'"),
        ('q.ask("?", Actions("a3", ["a1", "a2"]))', "'a3' is not in `among`"),
        ('q.ask("?", Rule({"dry": "a3"}, ["a1", "a2"]))', "'a3' is not in `among`"),
        ('q.ask("?", 0.3)', "needs its kind"),
        ('q.ask("Is {n} even?", Number(1))', "Nothing was given for {n}"),
        (r'q.ask(r"$\frac{1}{2}$", Number(1))', "for {1}.*brace of a formula twice"),
        ('q.ask("The set {a1, a2", Number(1))', "single brace"),
        ('q.ask("?", Number(1)); q.hint("a } b")', "single brace"),
        ('q.ask("?", Number(1)); q.slip("{p:.q}", 2, p=1)', "{p:.q} cannot be filled in"),
        ('q.ask("{p[3]}", Number(1), p=[1])', r"{p\[3\]} cannot be filled in"),
        (r'q.ask("$\theta$", Number(1))', r"backslash of \\theta"),
        ('q.ask("It costs $20 and saves ${n}.", Number(1), n=5)', "would be shown as a formula"),
        ('q.ask("?", Property(1, [], {"No.": lambda n: n > 1}))', "does not pass its own tests"),
        ('q.ask("?", Number(1)); q.slip("No.", 1)', "this slip gives the right answer"),
        ('q.ask("?", Number(1 / q.pick(1, [0])))', "line 7.*ZeroDivisionError"),
        ("q.pick(1, [2])", "asks nothing"),
        (
            'problem = c4.Problem(loss={"a": [1]}); q.ask("?", Number(1))\n'
            '    @q.solution("Look.")\n    def solve():\n        return c4.wald(problem).value',
            "Build this inside the solution",
        ),
    ],
)
def test_a_mistake_is_named_as_the_file_is_imported(saved, body, cause):
    with pytest.raises(ValueError, match=f"(?s)Exercise mine.1 .*week3.py.*{cause}"):
        runpy.run_path(saved(body))


def test_a_helper_may_come_later_in_the_file_but_must_exist(saved):
    body = 'q.ask("?", Number(double(2)))'
    catalogue.load_own(saved(body + "\ndef double(n): return 2 * n"))
    assert c4.exercise("mine.1").check(4)
    with pytest.raises(ValueError, match=r"line 7.*'double' is not defined"):
        catalogue.load_own(saved(body))


def test_percentages_and_prices_are_shown_as_meant(saved):
    text = r"{p:.0%}, {p:.1%} or {p:%} of \${n:,.0f} and \$5, so $3\times$4. Find the loss."
    catalogue.load_own(saved(f'q.ask(r"{text}", Number(20), p=q.pick(0.125, [0.5]), n=1200)'))
    exercise = c4.exercise("mine.1")
    assert "13%, 12.5% or 12.5% of $1,200 and $5" in repr(exercise)
    assert exercise.prompt.count("$") == 2
    assert exercise.check("$20") and exercise.check("20 dollars")
    assert not exercise.check("20 yuan")


@pytest.mark.parametrize("id", c4.exercise_ids())
def test_the_books_exercises_pass_the_same_proofreading(id):
    proofread(catalogue.recipe(id))


def test_the_manuals_examples_load(saved):
    catalogue.load_own(saved("\n".join(re.findall(r"(?s)```python\n(.*?)```", MANUAL)), ""))
    assert catalogue.exercise_ids() == ("week3.1", "week3.2")
    assert c4.exercise("week3.1").check("3400 yuan")
    assert c4.exercise("week3.2").check(a="7p + 2", b="p > 3/7", c="sail")


def test_the_manual_gives_every_argument():
    named = {name: getattr(tutor, name) for name in tutor.__all__}
    calls = {name: x for name, x in named.items() if name[0].isupper() and name[1] != "_"}
    calls |= {"written": tutor.written, "steps": tutor.steps}
    methods = inspect.getmembers(calls.pop("Question"), inspect.isfunction)
    calls |= {f"q.{name}": method for name, method in methods if name[0] != "_"}
    for name, call in calls.items():
        arguments = [word for word in inspect.signature(call).parameters if word != "self"]
        pattern = r"[^`]*?".join([rf"`@?{name}\(", *(rf"\b{word}\b" for word in arguments)])
        assert re.search(pattern, MANUAL), name
