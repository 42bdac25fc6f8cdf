"""Textbook tables of logarithms, roots and exponentials: solved in seconds, as floats are."""

import time

import pytest
import sympy as sp

import chapter4 as c4

t = sp.Symbol("t")
CROPS = c4.Problem(payoff=[[90, 20, 30], [10, 70, 40], [20, 30, 80]], rows="states")
utilities = pytest.mark.parametrize("u", [sp.log, sp.sqrt, lambda y: 1 - sp.exp(-y / 50)])


@pytest.fixture(autouse=True)
def in_seconds():
    start = time.process_time()
    yield
    assert time.process_time() - start < 15


def survey(accuracy):
    wrong = (1 - accuracy) / 2
    return c4.Experiment([[accuracy if i == j else wrong for j in range(3)] for i in range(3)])


@utilities
def test_minimax_mixtures(u):
    table = CROPS.with_utility(u)
    for problem in (table, table.regret(), c4.normal_form(table, survey(0.7))):
        exact, rounded = c4.minimax_mixture(problem), c4.minimax_mixture(problem.numeric())
        assert float(exact.value) == pytest.approx(rounded.value)
        outcomes = problem.numeric().table @ [float(w) for w in exact.weights.values()]
        worst = min(outcomes) if problem.sense == "payoff" else max(outcomes)
        assert worst == pytest.approx(rounded.value) and "weight" in repr(exact)


@utilities
def test_sets_of_priors(u):
    table = CROPS.with_utility(u)
    exact, rounded = (
        c4.partial_prior(problem, c4.bayes_region(problem, "a2"))
        for problem in (table, table.numeric())
    )
    assert exact.certain == ("a2",) and "every prior" in repr(exact)
    assert float(exact.gamma_minimax.value) == pytest.approx(rounded.gamma_minimax.value)


def test_switch_points_of_a_normal_forms_regrets():
    found = c4.sensitivity(c4.savage(c4.normal_form(CROPS, survey(t))), t, 0, 1)
    assert len(found.segments) > 2
    for low, high, best in found.segments:
        rules = c4.normal_form(CROPS.numeric(), survey(float(low + high) / 2))
        assert c4.savage(rules).best == best


@utilities
def test_a_region_of_five_states(u):
    rows = [[(7 * i + 11 * j * j) % 50 + 10 + 60 * (i == j) for j in range(5)] for i in range(5)]
    table = c4.Problem(payoff=rows, rows="states").with_utility(u)
    region = c4.bayes_region(table, "a1")
    assert c4.partial_prior(table, region).certain == ("a1",)
    assert len(region.vertices) == len(c4.bayes_region(table.numeric(), "a1").vertices)
