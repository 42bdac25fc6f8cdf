"""Dominance and randomised minimax."""

import pickle
from fractions import Fraction

import brute_force as brute
import numpy as np
import pytest
import sympy as sp
from hypothesis import given, settings
from hypothesis import strategies as st

import chapter4 as c4
from chapter4.solvers.linear import screening
from chapter4.solvers.linear.simplex import maximin

R = sp.Rational
seeded = settings(max_examples=60, derandomize=True, deadline=None, database=None)
# Few different entries, so that most tables are degenerate.
tables = st.integers(1, 3).flatmap(
    lambda n: st.lists(st.lists(st.integers(0, 4), min_size=n, max_size=n), min_size=1, max_size=6)
)
both_kinds = pytest.mark.parametrize("kind", [c4.Problem.exact, c4.Problem.numeric])


def problem_of(columns, scale=None):
    return c4.Problem(loss=columns if scale is None else np.array(columns) * scale, rows="actions")


@both_kinds
def test_the_chapters_example(kind):
    found = c4.dominance(kind(c4.Problem(loss=[[4, 7, 2], [6, 6, 8], [3, 4, 7]], rows="states")))
    assert (found.admissible, found.dominated_by) == (("a1", "a3"), {"a2": "a1"})
    assert "Admissible: a1, a3." in repr(found)


@both_kinds
def test_oil_drilling(kind):
    """After Bickel and Doksum, section 1.3: recalled, then recomputed."""
    oil = kind(c4.Problem(loss=[[0, 10, 5], [12, 1, 6]], rows="states"))
    rules = c4.normal_form(oil, c4.Experiment([[0.3, 0.7], [0.6, 0.4]]))
    assert c4.dominance(rules).admissible == tuple(rules.actions[j] for j in (0, 3, 4, 5, 6))
    found = c4.minimax_mixture(rules)
    weights = [0, 0, 0, R(35, 59), 0, R(24, 59), 0, 0, 0]
    answers = [*found.weights.values(), found.value, *found.least_favourable_prior.values()]
    expected = [*weights, R(261, 59), R(24, 59), R(35, 59)]
    exact = kind is c4.Problem.exact
    assert answers == (
        expected if exact else pytest.approx([float(x) for x in expected], abs=0, rel=1e-13)
    )


def test_equal_actions_and_close_fractions_are_told_apart():
    tiny = Fraction(1, 10**30)
    problem = problem_of([[0, 2], [0, 2], [2, 0], [1, 1], [1 + tiny, 1 - tiny / 2]])
    assert c4.dominance(problem).admissible == problem.actions
    assert c4.dominance(problem, mixtures=True).admissible == ("a1", "a2", "a3", "a4")


@seeded
@given(tables, st.sampled_from([None, 1.0, 1e-12, np.pi * 1e9]), st.booleans())
def test_admissible_means_bayes_for_a_positive_prior(columns, scale, screened):
    n, problem = len(columns[0]), problem_of(columns, scale)
    regions = [brute.vertices(brute.region(columns, k, [1] * n), n) for k in range(len(columns))]
    positive = [bool(corners) and all(map(any, zip(*corners, strict=True))) for corners in regions]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(screening, "SMALL", 0 if screened else 1000)
        found = c4.dominance(problem, mixtures=True)
    assert [action in found.admissible for action in problem.actions] == positive
    table = dict(zip(problem.actions, np.array(columns), strict=True))
    for action, rival in found.dominated_by.items():
        mixture = rival if isinstance(rival, dict) else {rival: 1}
        gains = (table[action] - sum(w * table[a] for a, w in mixture.items())).astype(float)
        assert gains.min() > -1e-12 and gains.max() > 1e-6
        assert float(sum(mixture.values())) == pytest.approx(1)


@seeded
@given(tables, st.sampled_from([1.0, 1e-12, np.pi * 1e9]))
def test_the_mixture_and_the_prior_prove_each_other(columns, scale):
    L, found = np.array(columns).T, c4.minimax_mixture(problem_of(columns))
    w, prior = ([*x.values()] for x in (found.weights, found.least_favourable_prior))
    assert sum(w) == sum(prior) == 1 and min(*w, *prior) >= 0
    assert max(L @ w) == found.value == min(prior @ L)
    assert c4.minimax_mixture(c4.Problem(payoff=(-L).tolist(), rows="states")).value == -found.value
    rounded = c4.minimax_mixture(problem_of(columns, scale))
    assert rounded.value / scale == pytest.approx(float(found.value), rel=1e-12)


@pytest.mark.parametrize("spread", [0, 12])
def test_a_large_float_game_is_solved_to_rounding(spread):
    rng = np.random.default_rng(1)
    L = rng.random((25, 40)) * 1e-12 * 10.0 ** rng.integers(0, spread + 1, (25, 40))
    found = c4.minimax_mixture(c4.Problem(loss=L, rows="states"))
    upper = (L @ [*found.weights.values()]).max()
    lower = ([*found.least_favourable_prior.values()] @ L).min()
    assert [upper, lower] == pytest.approx([found.value] * 2, rel=1e-12, abs=0)


def test_a_rule_that_ties_with_a_mixture_survives_rounding():
    rng = np.random.default_rng(2)
    for __ in range(20):
        # With equal likelihood ratios, each rule is a mixture of the two constant ones.
        problem = c4.Problem(loss=rng.random((2, 2)) + np.eye(2), rows="states")
        rules = c4.normal_form(problem, c4.Experiment([rng.dirichlet([1, 1, 1])] * 2))
        assert c4.dominance(rules, mixtures=True).admissible == rules.actions


def test_irrational_and_symbolic_tables():
    root, c = sp.sqrt(2), sp.Symbol("c", positive=True)
    on_the_line = problem_of([[0, 2 * root], [2 * root, 0], [1, 2 * root - 1], [root, 1.5]])
    assert c4.dominance(on_the_line, mixtures=True).admissible == ("a1", "a2", "a3")
    value = c4.minimax_mixture(problem_of([[0, root], [1, 0]])).value
    assert sp.simplify(value - (2 - root)) == 0
    assert c4.minimax_mixture(problem_of([[0, c], [1, 0]])).value == c / (c + 1)
    assert c4.dominance(problem_of([[1, 2], [1 + c, 2]])).dominated_by == {"a2": "a1"}
    for method in (c4.dominance, c4.minimax_mixture):
        with pytest.raises(ValueError, match="depends on c"):
            method(problem_of([[1, 2], [c, 1]]))


def test_an_infeasible_program_has_no_solution():
    """x, y ≤ 0 with x + y = 1, for which sympy's simplex returns a point."""
    assert maximin(np.zeros((1, 2), dtype=object), -np.eye(2, dtype=int).astype(object)) is None


def test_results_show_their_working_and_pickle():
    problem = c4.Problem(payoff={"<a>": [0, 10], "b": [10, 0], "c": [4, 4]})
    found = pickle.loads(pickle.dumps(c4.dominance(problem, mixtures=True)))
    assert "0.5 × <a> + 0.5 × b" in repr(found) and "<a>" not in found._repr_markdown_()
    assert "worst case above 5." in repr(pickle.loads(pickle.dumps(c4.minimax_mixture(problem))))


def test_a_table_past_the_limit_is_refused():
    huge = c4.Problem(loss=np.random.default_rng(3).random((100, 1100)), rows="states")
    with pytest.raises(ValueError, match="at most 100000"):
        c4.dominance(huge, mixtures=True)
