"""The price of information and certainty equivalents against a root finder, at any wealth."""

import mpmath as mp
import numpy as np
import pytest
import sympy as sp
from hypothesis import given, settings
from hypothesis import strategies as st

import chapter4 as c4

FORECAST = c4.Experiment([[0.8, 0.2], [0.2, 0.8]])
both_kinds = pytest.mark.parametrize("kind", [c4.Problem.exact, c4.Problem.numeric])
# Each takes the module to compute with. All fall without bound, or exist everywhere.
FAMILIES = {
    "exponential": lambda y, m: 1 - m.exp(-y / 50),
    "logarithm": lambda y, m: m.log(y),
    "reciprocal": lambda y, m: -1 / y,
    "power": lambda y, m: (1 - y**-4) / 4,
    "logistic": lambda y, m: 1 / (1 + m.exp(-y / 200)),
    "tanh": lambda y, m: m.tanh(y / 500),
    "seeking": lambda y, m: m.exp(y / 40),
    "mixed": lambda y, m: y / 100 - 1 / y,
}
POSITIVE = {"logarithm", "reciprocal", "power", "mixed"}


def exponential(y):
    return 1 - sp.exp(-y / 50)


def crops(w):
    table = {"hardy": [w + 20, w + 60], "thirsty": [w, w + 100]}
    return c4.Problem(payoff=table, prior=[0.6, 0.4])


def root(rising, low, high):
    for __ in range(50):
        middle = (mp.mpf(low) + high) / 2
        low, high = (low, middle) if rising(middle) >= 0 else (middle, high)
    return float(high)


@pytest.mark.slow
@settings(max_examples=40, deadline=None, derandomize=True, database=None)
@given(
    family=st.sampled_from(sorted(FAMILIES)),
    wealth=st.sampled_from([1, 10, 300, 2000, 50_000]),
    outcomes=st.lists(st.integers(0, 100), min_size=4, max_size=4, unique=True).map(sorted),
    tenths=st.tuples(st.integers(2, 8), st.integers(7, 10), st.integers(7, 10)),
    cost=st.integers(0, 30),
)
def test_the_price_is_the_root(family, wealth, outcomes, tenths, cost):
    a, b, c, d = (wealth + y for y in outcomes)
    table, (p, r, s) = {"safe": [b, c], "bold": [a, d]}, tenths
    joints = [(p * r, (10 - p) * (10 - s)), (p * (10 - r), (10 - p) * s)]

    def u(y):
        return -mp.inf if y <= 0 and family in POSITIVE else FAMILIES[family](mp.mpf(y), mp)

    def expected(weights, ys, paid=0):
        return sum(w * u(y - paid) for w, y in zip(weights, ys, strict=True) if w) / 100

    def informed(paid):
        return sum(max(expected(joint, ys, paid) for ys in table.values()) for joint in joints)

    with mp.workdps(40 + wealth // 100):
        now = {name: expected((10 * p, 100 - 10 * p), ys) for name, ys in table.items()}
        price = root(lambda paid: max(now.values()) - informed(paid), 0, 100)
        sure = root(lambda y: u(y) - now["bold"], a, d)
        best = tuple(name for name in now if mp.almosteq(now[name], max(now.values()), abs_eps=0))

    def utility(y):
        return FAMILIES[family](y, sp)

    test = c4.Experiment([[r / 10, 1 - r / 10], [1 - s / 10, s / 10]])
    exact = c4.Problem(payoff=table, prior=[p / 10, 1 - p / 10])
    for problem in (exact, exact.numeric()):
        deal, choice = (
            c4.value_of_information(problem, test, cost, utility),
            c4.bernoulli(problem, utility),
        )
        assert float(deal.price) == pytest.approx(price, abs=1e-7)
        assert deal.buy == bool(deal.net > 0)
        assert float(choice.certainty_equivalents["bold"]) == pytest.approx(sure, abs=1e-5)
        assert choice.best == c4.bayes(problem.with_utility(utility)).best == best


@both_kinds
def test_a_payment_may_pass_a_pole_of_the_utility(kind):
    problem = kind(c4.Problem(payoff={"a": [30, 30], "b": [10, 100]}, prior=[0.5, 0.5]))
    for cost in (0, 10, 11, 12, 30, 200):
        deal = c4.value_of_information(problem, c4.Experiment(np.eye(2)), cost, lambda y: -1 / y)
        assert float(deal.price) == pytest.approx(11.921134, abs=1e-6)
        assert deal.buy == (cost < 12) == ("Buy it" in repr(deal))


@both_kinds
@pytest.mark.parametrize("wealth", [0, 1500, 2000, 50_000, 10**9, -50_000])
def test_wealth_changes_nothing_under_an_exponential_utility(kind, wealth):
    deal = c4.value_of_information(kind(crops(wealth)), FORECAST, 1, exponential)
    assert float(deal.price) == pytest.approx(1.309720, abs=1e-6)
    assert deal.buy and "Buy it" in repr(deal)
    rich, poor = (kind(crops(w)).with_utility(exponential) for w in (wealth, 0))
    for criterion in (c4.bayes, c4.wald, c4.optimist, c4.savage, c4.laplace):
        assert criterion(rich).best == criterion(poor).best
    assert c4.extensive_form(rich, FORECAST).rule == c4.extensive_form(poor, FORECAST).rule


def test_mixtures_see_past_a_utilitys_constant():
    def weights(w):
        problem = c4.Problem(payoff={"a": [w, w + 80], "b": [w + 50, w], "c": [w + 5, w + 5]})
        utilities = problem.with_utility(exponential)
        assert c4.dominance(utilities, mixtures=True).admissible == ("a", "b")
        return [float(x) for x in c4.minimax_mixture(utilities).weights.values()]

    assert weights(20_000) == pytest.approx(weights(0))


def test_utilities_that_floats_would_blur_are_not_put_into_floats():
    large = c4.Problem(payoff=2000.0 + np.arange(3000).reshape(2, -1), rows="states")
    with pytest.raises(ValueError, match="cannot tell these utilities apart"):
        large.with_utility(exponential)
    with pytest.raises(ValueError, match="cannot tell these utilities apart"):
        crops(2000).with_utility(exponential).numeric()
    assert crops(0).numeric().with_utility({0: 0, 50: 1, 100: 1}).table.dtype == float


@both_kinds
def test_a_price_that_needs_the_utility_where_it_has_no_value(kind):
    deal = c4.value_of_information(kind(crops(0)), FORECAST, 0, sp.sqrt)
    assert deal.buy
    with pytest.raises(ValueError, match="starting wealth"):
        deal.price
