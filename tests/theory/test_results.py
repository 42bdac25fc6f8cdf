"""Results: their display, that they cannot be changed, and that they pickle."""

import pickle

import numpy as np
import pytest
import sympy as sp
from markdown_it import MarkdownIt

import chapter4 as c4
from chapter4.core.numbers.scalars import show

p = sp.Symbol("p")
LABELS = ["<img src=x>", "a|b *c* _d_", r"$x$ \(y\)", "[l](http://u) {best}"]


def results(problem):
    n = len(problem.states)
    experiment = c4.Experiment.binomial(1, np.linspace(0.1, 0.9, n))
    return [
        problem,
        c4.compare(problem),
        c4.savage(problem),
        c4.mean_variance(problem, 1, "sd"),
        c4.bernoulli(problem, lambda y: 1 - sp.exp(-y / 9)),
        c4.extensive_form(problem, experiment),
        c4.bayes_table(problem.prior, [1] * n),
        c4.value_of_information(problem, experiment, 0.1, lambda y: y),
    ]


@pytest.fixture(params=["exact", "numeric"])
def problem(request):
    table = [[0, 3, 1, 2], [3, 0, 2, 1], [1, 2, 0, 3], [2, 1, 3, 0]]
    made = c4.Problem(loss=table, rows="states", states=LABELS, actions=LABELS, prior=[0.25] * 4)
    return getattr(made, request.param)()


def test_labels_stay_text(problem):
    for result in results(problem):
        markdown = result._repr_markdown_()
        html = MarkdownIt("commonmark").enable("table").render(markdown)
        assert "$" not in markdown
        assert not any(tag in html for tag in ("<img", "<em", "<a "))
    assert "a|b *c* _d_</th>" in MarkdownIt().enable("table").render(problem._repr_markdown_())
    assert all(label in repr(problem) for label in LABELS)


def test_results_pickle(problem):
    for result in results(problem):
        assert repr(pickle.loads(pickle.dumps(result))) == repr(result)


def test_results_cannot_be_changed(problem):
    choice = c4.bayes(problem)
    with pytest.raises(AttributeError):
        choice.best = ()
    with pytest.raises(AttributeError):
        problem.sense = "payoff"
    with pytest.raises(TypeError):
        choice.scores[LABELS[0]] = 0
    for original in (problem, pickle.loads(pickle.dumps(problem))):
        with pytest.raises(ValueError, match="read-only"):
            original.table[0, 0] = 1


def test_big_tables_are_abridged_and_keep_the_best():
    table = np.random.default_rng(0).random((300, 400)) + 1
    table[:, 222] = 0
    problem = c4.Problem(loss=table, rows="states", prior=np.full(300, 1 / 300))
    assert all(len(repr(result)) < 6000 and "…" in repr(result) for result in results(problem)[:7])
    assert "| a223 |" in c4.wald(problem)._repr_markdown_()


@pytest.mark.parametrize(
    ("value", "shown"),
    [
        (sp.Rational(541, 1250), "0.4328"),
        (sp.Rational(6, 7), "6/7 ≈ 0.857"),
        (sp.Rational(37665396267, 800000000), "47.0817"),
        (1234567.891, "1234567.89"),
        (1e-12, "1e-12"),
        (sp.Float("4.22858e1322"), "4.22858e+1322"),
        (1e20, "1e+20"),
        (-0.0, "0"),
        (sp.Rational(31, 50) * p, "0.62*p"),
    ],
)
def test_numbers_show_as_decimals(value, shown):
    assert show(value) == shown


def test_an_open_choice_points_to_sensitivity():
    choice = c4.bayes(c4.Problem(loss={"a": [0, 1], "b": [1, 0]}, prior=[p, 1 - p]))
    with pytest.raises(ValueError, match=r"depends on p.*sensitivity"):
        choice.best
    assert "depends on p" in repr(choice)
    assert c4.wald(c4.Problem(loss={"a": [p], "b": [p + 1]})).best == ("a",)
