"""Sets of priors, Bayes regions and what they decide."""

import pickle
from fractions import Fraction
from statistics import NormalDist

import brute_force as brute
import numpy as np
import pandas as pd
import pytest
import sympy as sp
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import chapter4 as c4
from chapter4.solvers.linear import generators as module
from chapter4.solvers.linear import screening

R = sp.Rational
P = p1, p2, p3 = sp.symbols("p1:4")
seeded = settings(max_examples=120, derandomize=True, deadline=None, database=None)
both_kinds = pytest.mark.parametrize("kind", [c4.Problem.exact, c4.Problem.numeric])
DIAGNOSIS = c4.Problem(loss=[[0, 1, 1], [1, 0, 1], [1, 1, 0]], rows="states")
COUNTS = [(3000, 1000), (7500, 2000), (16000, 4000)]


def floats(values):
    return [float(x) for x in values]


def rows(n, low, high, fewest, most):
    row = st.lists(st.integers(low, high), min_size=n, max_size=n)
    return st.lists(row, min_size=fewest, max_size=most)


@both_kinds
@pytest.mark.parametrize("closed_form", [False, True])
def test_the_three_diseases(kind, closed_form):
    p = [NormalDist(*x).cdf(5050) - NormalDist(*x).cdf(4950) for x in COUNTS]
    if closed_form:
        z = [[R(x - mean, sd) / sp.sqrt(2) for x in (4950, 5050)] for mean, sd in COUNTS]
        p = [(sp.erf(high) - sp.erf(low)) / 2 for low, high in z]
    assert floats(p) == pytest.approx([0.00540584, 0.00913299, 0.000227378], rel=1e-5)
    Q, problem = c4.PriorSet(P, [p1 >= 0.5, p2 >= p3, p3 >= 1e-4]), kind(DIAGNOSIS)
    corners = [[9998, 1, 1], [5000, 4999, 1], [5000, 2500, 2500]]
    assert Q.vertices == tuple(tuple(R(x, 10000) for x in row) for row in corners)
    found = c4.partial_prior(problem, Q, p)
    assert (found.possible, found.certain, found.maximal) == (("a1", "a2"), (), ("a1", "a2"))
    worst = floats(found.gamma_minimax.scores.values())
    assert worst == pytest.approx([0.628133, 0.999831, 0.999997], abs=1e-6)
    assert found.gamma_minimax.best == ("a1",)
    first = c4.bayes_region(problem, "a1", p)
    assert floats(first.matrix[1]) == pytest.approx(floats([p[0], -p[1], 0]))
    ratios = [float(a / b) for a, b, __ in first.vertices if b]
    assert ratios == pytest.approx([1.68947] * 2, abs=1e-5)
    assert (c4.bayes_region(problem, "a3", p) & Q).vertices == ()
    assert "no prior" in repr(found) and "D·π ≥ 0" in repr(first)


@both_kinds
def test_troffaes_coin(kind):
    """Troffaes 2007, as in the test suite of improb."""
    table = [[4, 0, 3, 0.5, 2.35, 4.1], [0, 4, 2, 3, 2.35, -0.3]]
    priors = c4.PriorSet.from_vertices([[0.28, 0.72], [0.7, 0.3]])
    found = c4.partial_prior(kind(c4.Problem(payoff=table, rows="states")), priors)
    assert found.possible == ("a1", "a2", "a3")
    assert found.maximal == ("a1", "a2", "a3", "a5")
    assert found.gamma_minimax.best == ("a5",)


@both_kinds
def test_updating_a_set_of_priors(kind):
    """From Troffaes's test suite of improb-redux."""
    corners = [[6, 14, 0], [5, 14, 1], [5, 8, 7], [10, 8, 2], [10, 10, 0]]
    priors = c4.PriorSet.from_vertices([[R(x, 20) for x in row] for row in corners])
    for sense, expected in [("payoff", R(-1, 3)), ("loss", 2)]:
        problem = kind(c4.Problem(**{sense: {"gamble": [0, 2, -3]}}))
        value = c4.partial_prior(problem, priors, [0, 1, 1]).gamma_minimax.value
        assert value == (expected if kind is c4.Problem.exact else pytest.approx(float(expected)))


@seeded
@given(st.integers(1, 5).flatmap(lambda n: rows(n, -2, 2, 1, 4)))
def test_vertices_equal_brute_force(A):
    expected = brute.vertices(A, len(A[0]))
    if not expected:
        with pytest.raises(ValueError, match="No prior meets"):
            c4.PriorSet.from_matrix(A)
        return
    found = c4.PriorSet.from_matrix(A).vertices
    assert sorted(found) == sorted(expected)
    centre = [sum(column) / len(found) for column in zip(*found, strict=True)]
    assert c4.PriorSet.from_vertices([centre, *found, found[0]]).vertices[-1] in found
    assert set(c4.PriorSet.from_vertices([centre, *found]).vertices) == set(found)


@pytest.mark.slow
@seeded
@given(st.data(), st.sampled_from([None, 1e-12, np.pi]), st.booleans(), st.booleans())
def test_decisions_equal_brute_force(data, scale, listed, screened):
    """On degenerate problems, tiny losses and likelihoods that span 12 orders, by every route."""
    n = data.draw(st.integers(2, 4))
    columns, A = data.draw(rows(n, 0, 3, 1, 5)), data.draw(rows(n, -2, 2, 1, 2))
    sizes = [1, 2, 0, Fraction(1, 10**6), Fraction(3, 10**12)]
    p = data.draw(st.lists(st.sampled_from(sizes), min_size=n, max_size=n))
    corners = [v for v in brute.vertices(A, n) if brute.dot(v, p)]
    assume(corners)
    risks = np.array(
        [[brute.dot(np.multiply(v, p), c) / brute.dot(v, p) for c in columns] for v in corners]
    )
    table = columns if scale is None else np.array(columns) * scale
    problem, priors = c4.Problem(loss=table, rows="actions"), c4.PriorSet.from_matrix(A)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(module, "FEW_VERTICES", 100 if listed else 0)
        patch.setattr(screening, "SMALL", 0 if screened else 1000)
        found = c4.partial_prior(problem, priors, p)
        witnesses = found.witnesses
    for k, action in enumerate(problem.actions):
        overlap = brute.vertices(A + brute.region(columns, k, p), n)
        assert (action in found.possible) == any(brute.dot(v, p) for v in overlap)
        assert (action in found.certain) == all(risks[:, k] == risks.min(axis=1))
        assert (action in found.maximal) != (risks < risks[:, [k]]).all(axis=0).any()
        if scale is None:
            assert sorted((c4.bayes_region(problem, action, p) & priors).vertices) == sorted(
                overlap
            )
    worst = [x / (scale or 1) for x in found.gamma_minimax.scores.values()]
    assert worst == (pytest.approx(floats(risks.max(axis=0))) if scale else [*risks.max(axis=0)])
    for action, prior in witnesses.items():
        assert prior in priors
        assert action in c4.bayes(problem.with_prior(prior).given(p)).best


def test_intervals_in_twenty_states_need_no_vertices():
    n, rng = 20, np.random.default_rng(4)
    priors = c4.PriorSet.from_matrix(np.vstack([np.eye(n), -np.eye(n)]), [0.025] * n + [-0.075] * n)
    with pytest.raises(ValueError, match="too many vertices"):
        priors.vertices
    assert "too many vertices" in repr(priors)
    L = rng.random((n, 12))
    problem = c4.Problem(loss=L, rows="states")
    found = c4.partial_prior(problem, priors)
    worst = np.repeat([0.025, 0.075], 10) @ np.sort(L, axis=0)  # most weight on the worst half
    assert [*found.gamma_minimax.scores.values()] == pytest.approx(worst)
    assert set(found.possible) <= set(found.maximal) < set(problem.actions)
    for action, prior in found.witnesses.items():
        assert prior in priors and action in c4.bayes(problem.with_prior(prior)).best


def test_many_actions_agree_with_a_convex_hull():
    from scipy.spatial import ConvexHull

    L = np.random.default_rng(5).random((300, 4))
    corners = ConvexHull(np.vstack([L, 1e6 * np.eye(4)])).vertices
    problem = c4.Problem(loss=L * 1e-12, rows="actions", actions=range(300))
    found = c4.partial_prior(problem, c4.PriorSet(sp.symbols("q:4")), [1, 1e-4, 1e-8, 1e-12])
    assert found.possible == tuple(corners[corners < 300])


def test_equalities_labels_and_membership():
    line = c4.PriorSet(P, (p1 >= 0.1 + 0.2) & sp.Eq(p2, 2 * p3))
    assert line.vertices == ((1, 0, 0), (R(3, 10), R(7, 15), R(7, 30)))
    assert [0.4, 0.4, 0.2] in line and [0.4, 0.3, 0.3] not in line
    labelled = c4.PriorSet.from_vertices(pd.DataFrame({"wet": [0.9, 0.8], "dry": [0.1, 0.2]}))
    problem = c4.Problem(loss={"coat": [1, 0], "hat": [0, 1]}, states=["dry", "wet"])
    assert c4.partial_prior(problem, labelled).certain == ("coat",)
    assert {"dry": 0.15, "wet": 0.85} in labelled and {"dry": 0.85, "wet": 0.15} not in labelled
    assert (c4.bayes_region(problem, "hat") & labelled).is_empty


def test_a_region_of_one_point_survives_rounding():
    for scale in np.random.default_rng(6).random(20):
        problem = c4.Problem(loss=np.array([[0, 3], [3, 0], [1, 2]]) * scale, rows="actions")
        assert np.allclose(c4.bayes_region(problem, "a3").vertices[0], [0.5, 0.5])


def test_symbols():
    c, q = sp.symbols("c q", positive=True)
    problem = c4.Problem(loss={"a1": [0, c], "a2": [1, 0]})
    assert set(c4.bayes_region(problem, "a1").vertices) == {(1, 0), (c / (c + 1), 1 / (c + 1))}
    assert c4.bayes_region(problem, "a1", [q, 1]).matrix.tolist() == [[0, 0], [q, -c]]
    found = c4.partial_prior(problem, c4.PriorSet.from_vertices([[0.5, 0.5], [0.75, 0.25]]))
    assert c4.sensitivity(found.gamma_minimax, c, 0.1, 5).points == (R(3, 2),)
    assert "depends on c" in repr(found)
    with pytest.raises(ValueError, match="depends on c"):
        found.possible


@pytest.mark.parametrize(
    ("constraints", "message"),
    [
        ([p1 > p2], "strict.*p1 >= p2"),
        ([p1 * p2 >= 0.1], "not linear"),
        ([p1 / p2 >= 2], "not linear"),
        ([abs(p1 - p2) <= 0.1], "not linear"),
        ([p1 == p2], "sp.Eq"),
        (["p1 >= 0.5"], "sympy symbols"),
        ([sp.Ne(p1, p2)], "Cannot use"),
        ([p1 >= sp.Symbol("c")], "uses c"),
        ([p1 >= 0.6, p2 >= 0.5], "No prior meets"),
        ([p1 >= 0.5, p2 >= 0.5, p3 >= 1e-30], "No prior meets"),
    ],
)
def test_bad_constraints_are_explained(constraints, message):
    with pytest.raises(ValueError, match=message):
        c4.PriorSet(P, constraints)


def test_bad_calls_are_explained():
    sure = c4.PriorSet(P, [sp.Eq(p1, 1)])
    for message, call in {
        "impossible": lambda: c4.partial_prior(DIAGNOSIS, sure, [0, 1, 1]),
        "negative": lambda: c4.partial_prior(DIAGNOSIS, sure, [1, -1, 1]),
        "for 2 states": lambda: c4.partial_prior(DIAGNOSIS, c4.PriorSet([p1, p2])),
        "PriorSet": lambda: c4.partial_prior(DIAGNOSIS, [[1, 0, 0]]),
        "no action": lambda: c4.bayes_region(DIAGNOSIS, "a4"),
        "row 2 sum to 1.1": lambda: c4.PriorSet.from_vertices([[1, 0], [0.5, 0.6]]),
    }.items():
        with pytest.raises(ValueError, match=message):
            call()


@both_kinds
def test_results_pickle_and_cannot_be_changed(kind):
    problem = kind(DIAGNOSIS)
    found = c4.partial_prior(problem, c4.bayes_region(problem, "a2"))
    assert repr(found) == repr(pickle.loads(pickle.dumps(found)))
    assert found.certain == ("a2",)
    with pytest.raises(AttributeError):
        found.priors.vertices = ()
