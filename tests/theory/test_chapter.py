"""The chapter's worked examples, and the right values behind docs/errata.md."""

import numpy as np
import pytest
import sympy as sp
from sympy import Rational as R

import chapter4 as c4

lam, alpha, p, q = sp.symbols("lambda alpha p q")
STRICT = c4.Problem(
    loss=[[10, 8, 7, 9], [4, 1, 9, 2], [13, 16, 12, 14], [6, 9, 8, 10]], rows="states"
)
RISK = c4.Problem(loss=[[7, 6.5, 6], [3, 4, 5], [4, 1, 0]], rows="states", prior=[0.2, 0.5, 0.3])
FARM = c4.Problem(loss={"a1": [0.62, 0.19], "a2": [1, 0]}, prior=[0.6, 0.4])
YIELDS = c4.Problem(payoff={"a1": [20, 60], "a2": [0, 100]}, prior=[0.6, 0.4])
FORECAST = c4.Experiment([[0.8, 0.2], [0.2, 0.8]])


def utility(y):
    return (1 - sp.exp(-0.02 * y)) / 0.865


@pytest.fixture(params=["exact", "numeric"])
def kind(request):
    return lambda problem: getattr(problem, request.param)()


def same(found, expected):
    """Equal as fractions, or within rounding as floats."""
    found = list(found.values() if isinstance(found, dict) else np.ravel(found))
    expected = [R(word) for word in expected.split()]
    if isinstance(found[0], float):
        return found == pytest.approx([float(x) for x in expected], rel=1e-12)
    return found == expected


def test_dominance(kind):
    table = c4.Problem(loss=[[4, 7, 2], [6, 6, 8], [3, 4, 7]], rows="states")
    result = c4.dominance(kind(table))
    assert (result.admissible, result.dominated_by) == (("a1", "a3"), {"a2": "a1"})


@pytest.mark.parametrize(
    ("name", "scores", "best"),
    [
        ("wald", "13 16 12 14", "a3"),
        ("optimist", "4 1 7 2", "a2"),
        ("hurwicz", "8.5 8.5 9.5 8", "a4"),
        ("savage", "3 4 8 4", "a1"),
        ("laplace", "33/4 34/4 36/4 35/4", "a1"),
    ],
)
def test_strict_uncertainty(kind, name, scores, best):
    choice = c4.compare(kind(STRICT))[name]
    assert same(choice.scores, scores)
    assert choice.best == (best,)


def test_regret_table_and_laplace_sums(kind):
    assert same(kind(STRICT).regret().table, "3 1 0 2  3 0 8 1  1 4 0 2  0 3 2 4")
    assert "| sum | 33 | 34 | 36 | 35 |" in c4.laplace(kind(STRICT))._repr_markdown_()


def test_hurwicz_switches_with_exact_ties(kind):
    result = c4.sensitivity(c4.hurwicz(kind(STRICT), lam), lam, 0, 1)
    assert result.points == (R(1, 4), R(1, 3), R(2, 3))
    assert [segment.best for segment in result.segments] == [("a3",), ("a1",), ("a4",), ("a2",)]
    ties = [c4.hurwicz(kind(STRICT), x).best for x in (1 / 4, 1 / 3, 2 / 3)]
    assert ties == [("a1", "a3"), ("a1", "a4"), ("a2", "a4")]


def test_most_likely_bayes_and_perfect_information(kind):
    assert c4.most_likely(kind(RISK)).best == ("a1",)
    assert same(c4.bayes(kind(RISK)).scores, "4.1 3.6 3.7")
    assert c4.bayes(kind(RISK)).best == ("a2",)
    assert same(c4.evpi(kind(RISK)), "0.9")


def test_the_variance_of_a3_is_6_01(kind):
    choice = c4.mean_variance(kind(RISK), 0, "sd")
    assert same(choice.variances, "2.29 3.79 6.01")
    assert choice.efficient == ("a1", "a2")


def test_risk_aversion_and_confidence_switches(kind):
    def points(choice, high):
        return c4.sensitivity(choice, alpha, 0, high).points

    [by_sd] = points(c4.mean_variance(kind(RISK), alpha, "sd"), 5)
    assert sp.simplify(by_sd - 5 / (sp.sqrt(379) - sp.sqrt(229))) == 0
    assert points(c4.mean_variance(kind(RISK), alpha, "variance"), 5) == (R(1, 3),)
    assert points(c4.hodges_lehmann(kind(RISK), alpha), 1) == (R(5, 6),)
    assert c4.hodges_lehmann(kind(RISK), 5 / 6).best == ("a2", "a3")
    assert same(c4.mean_variance(kind(RISK), 1, "second_moment").scores, "23.2 20.35 23.4")


@pytest.mark.parametrize("prior", [[0.5, 0.5], np.array([0.5, 0.5])])
def test_the_urns(prior):
    draws = c4.Experiment.binomial(12, [0.3, 0.7])
    assert same(c4.bayes_table(prior, draws.likelihood[:, 4]).posterior, "2401/2482 81/2482")


def test_the_farmer_without_a_forecast(kind):
    assert same(c4.bayes(kind(FARM)).scores, "0.448 0.6")
    open_prior = kind(FARM).with_prior([p, 1 - p])
    assert c4.sensitivity(c4.bayes(open_prior), p, 0, 1).points == (R(1, 3),)


def test_the_farmers_normal_form(kind):
    rules = c4.normal_form(kind(FARM), FORECAST)
    assert same(rules.table, "0.62 0.696 0.924 1  0.19 0.038 0.152 0")
    assert same(c4.bayes(rules).scores, "0.448 0.4328 0.6152 0.6")
    assert c4.bayes(rules).best == (("a1", "a2"),)


def test_the_farmers_extensive_form(kind):
    form = c4.extensive_form(kind(FARM), FORECAST)
    assert form.rule == {"x1": ("a1",), "x2": ("a2",)}
    assert same(form.marginal, "14/25 11/25")
    assert same(form.posteriors["x1"], "6/7 1/7")
    assert same(form.posteriors["x2"], "3/11 8/11")
    assert same(form.choices["x1"].scores, "391/700 6/7")
    assert same(form.choices["x2"].scores, "169/550 3/11")  # 0.3073, printed as 0.3061
    assert same(form.value, "0.4328")
    assert "| x1 | **0.3128** | 0.48 |" in form._repr_markdown_()
    assert "| x2 | 0.1352 | **0.12** |" in form._repr_markdown_()


def test_what_the_forecast_is_worth(kind):
    assert same(c4.evsi(kind(FARM), FORECAST), "0.0152")
    assert same(c4.evpi(kind(FARM)), "0.076")
    assert same(c4.value_of_information(kind(YIELDS), FORECAST).price, "6.4")
    price = c4.value_of_information(kind(YIELDS), FORECAST, utility=utility).price
    assert float(price) == pytest.approx(1.3097, abs=5e-5)


def test_when_following_the_forecast_is_bayes(kind):
    by_prior = c4.normal_form(kind(FARM).with_prior([p, 1 - p]), FORECAST)
    by_accuracy = c4.normal_form(kind(FARM), c4.Experiment([[q, 1 - q], [1 - q, q]]))
    follow = (("a1", "a2"),)
    assert (R(1, 9), R(2, 3), follow) in c4.sensitivity(c4.bayes(by_prior), p, 0, 1).segments
    assert (R(3, 4), 1, follow) in c4.sensitivity(c4.bayes(by_accuracy), q, 0, 1).segments


def test_unrounded_utilities_give_the_same_rule(kind):
    utilities = kind(YIELDS).with_utility(utility)
    assert (1 - utilities.numeric().table).round(2).tolist() == [[0.62, 1], [0.19, 0]]
    form = c4.extensive_form(utilities, FORECAST)
    assert form.rule == {"x1": ("a1",), "x2": ("a2",)}
    assert float(1 - form.value) == pytest.approx(0.43255, abs=5e-6)


def test_the_stock(kind):
    stock = c4.Problem(loss={"buy": [-10000, 20000], "wait": [10000, -20000]}, prior=[0.1, 0.9])
    assert same(c4.bayes(kind(stock)).scores, "17000 -17000")
    assert c4.sensitivity(c4.bayes(stock.with_prior([p, 1 - p])), p, 0, 1).points == (R(2, 3),)
