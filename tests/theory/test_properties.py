"""Laws that hold for every problem, on seeded random ones, and pyAgrum as a second opinion."""

from fractions import Fraction
from itertools import product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import chapter4 as c4

quick = settings(max_examples=60, deadline=None, derandomize=True, database=None)
CRITERIA = [
    c4.wald,
    c4.optimist,
    c4.savage,
    c4.laplace,
    c4.most_likely,
    c4.bayes,
    lambda problem: c4.hurwicz(problem, 1 / 3),
    lambda problem: c4.hodges_lehmann(problem, 0.7),
]
SPREAD = [
    lambda problem, form=form: c4.mean_variance(problem, 0.5, form)
    for form in ("sd", "variance", "second_moment")
]


@st.composite
def cases(draw):
    """(table, prior, likelihood) in tenths and small fractions, so that ties are common."""
    n, m, k = (draw(st.integers(1, top)) for top in (4, 4, 3))

    def numbers(count, low, high):
        return draw(st.lists(st.integers(low, high), min_size=count, max_size=count))

    def shares(count):
        weights = numbers(count, 0, 3)
        weights[0] += not any(weights)
        return [Fraction(w, sum(weights)) for w in weights]

    table = np.array([[Fraction(x, 10) for x in numbers(m, -3, 4)] for __ in range(n)])
    return table, shares(n), [shares(k) for __ in range(n)]


def problem(table, prior, sense="loss", **labels):
    return c4.Problem(**{sense: table}, rows="states", prior=prior, **labels)


@quick
@given(cases(), st.sampled_from([1e-12, 1, 1e12]), st.sampled_from([0, 1000]))
def test_floats_give_the_exact_answers_at_any_scale(case, scale, shift):
    table, prior, likelihood = case
    exact = problem(table + shift, prior)
    floats = problem((table + shift).astype(float) * scale, prior)
    experiment = c4.Experiment(likelihood)
    for derive in (lambda x: x, c4.Problem.regret, lambda x: c4.normal_form(x, experiment)):
        a, b = derive(exact), derive(floats)
        assert c4.dominance(a).admissible == c4.dominance(b).admissible
        for criterion in CRITERIA:
            assert criterion(a).ranking == criterion(b).ranking
            assert criterion(b).value / scale == pytest.approx(float(criterion(a).value), abs=1e-9)
    assert c4.extensive_form(exact, experiment).rule == c4.extensive_form(floats, experiment).rule
    assert (c4.evsi(exact, experiment) == 0) == (c4.evsi(floats, experiment) == 0)


@quick
@given(cases())
def test_mean_variance_agrees_in_floats_and_mirrors(case):
    table, prior, __ = case
    for criterion in SPREAD:
        exact = criterion(problem(table, prior))
        for other in (problem(table.astype(float), prior), problem(-table, prior, "payoff")):
            assert criterion(other).ranking == exact.ranking
            assert criterion(other).efficient == exact.efficient


@quick
@given(cases())
def test_both_forms_equal_brute_force(case):
    table, prior, likelihood = case
    loss, experiment = problem(table, prior), c4.Experiment(likelihood)
    risks = {
        tuple(loss.actions[j] for j in rule): sum(
            prior[i] * likelihood[i][x] * table[i, j]
            for i in range(len(prior))
            for x, j in enumerate(rule)
        )
        for rule in product(range(len(loss.actions)), repeat=len(likelihood[0]))
    }
    least = min(risks.values())
    normal, extensive = (
        c4.bayes(c4.normal_form(loss, experiment)),
        c4.extensive_form(loss, experiment),
    )
    assert normal.scores == risks
    assert normal.value == extensive.value == least
    best = tuple(rule for rule, risk in risks.items() if risk == least)
    assert normal.best == tuple(product(*extensive.rule.values())) == best


@quick
@given(cases())
def test_a_sample_is_worth_between_nothing_and_perfect_information(case):
    table, prior, likelihood = case
    loss, experiment = problem(table, prior), c4.Experiment(likelihood)
    assert 0 <= c4.evsi(loss, experiment) <= c4.evpi(loss)
    assert 0 <= c4.evsi(loss.numeric(), experiment) <= c4.evpi(loss.numeric()) + 1e-15


@quick
@given(cases())
def test_a_payoff_table_mirrors_its_loss_table(case):
    table, prior, likelihood = case
    loss, payoff = problem(table, prior), problem(-table, prior, "payoff")
    experiment = c4.Experiment(likelihood)
    for criterion in CRITERIA:
        assert criterion(loss).ranking == criterion(payoff).ranking
        turn = 1 if criterion is c4.savage else -1
        assert criterion(loss).value == turn * criterion(payoff).value
    assert c4.evsi(loss, experiment) == c4.evsi(payoff, experiment)
    assert c4.extensive_form(loss, experiment).rule == c4.extensive_form(payoff, experiment).rule


@quick
@given(cases(), st.integers(1, 9), st.integers(-9, 9))
def test_order_scale_and_shift_change_no_choice(case, scale, shift):
    table, prior, __ = case
    first = problem(table, prior)
    second = problem(table[::-1, ::-1] * scale + shift, prior[::-1], actions=first.actions[::-1])
    for criterion in CRITERIA:
        assert [*map(set, criterion(first).ranking)] == [*map(set, criterion(second).ranking)]


@pytest.mark.parametrize("seed", range(20))
def test_pyagrum_finds_the_same_bayes_rule(seed):
    gum = pytest.importorskip("pyagrum")  # it has no wheel for Windows on Arm

    rng = np.random.default_rng(seed)
    n, m, k = rng.integers(2, 7, 3)
    table, prior = rng.normal(size=(n, m)), rng.dirichlet(np.ones(n))
    likelihood = rng.dirichlet(np.ones(k), n)
    diagram = gum.fastID(f"state[{n}]->x[{k}]->*action[{m}]->$gain<-state")
    diagram.cpt("state")[:] = prior
    diagram.cpt("x")[:] = likelihood
    for i, j in np.ndindex(n, m):
        diagram.utility("gain")[{"state": i, "action": j}] = table[i, j]
    solver = gum.ShaferShenoyLIMIDInference(diagram)
    solver.makeInference()
    policy = solver.optimalDecision("action")

    ours = c4.extensive_form(problem(table, prior, "payoff"), c4.Experiment(likelihood))
    assert ours.value == pytest.approx(solver.MEU()["mean"])
    theirs = [(f"a{np.argmax(policy[{'x': x}]) + 1}",) for x in range(k)]
    assert list(ours.rule.values()) == theirs
