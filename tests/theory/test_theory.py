"""The corners of §4.1 to §4.4: rounding, utilities, sampling, switch points, Milnor."""

import math

import numpy as np
import pytest
import sympy as sp
from sympy import Rational as R

import chapter4 as c4

x, p = sp.symbols("x p")
YIELDS = c4.Problem(payoff={"a1": [20, 60], "a2": [0, 100]}, prior=[0.6, 0.4])
FORECAST = c4.Experiment([[0.8, 0.2], [0.2, 0.8]])


def floats(rows, **keywords):
    return c4.Problem(loss=np.array(rows), rows="states", **keywords)


def test_one_huge_entry_makes_no_false_ties():
    problem = floats([[1, 2, 1e18], [1, 1 + 1e-12, 0]], prior=[0.5, 0.5])
    assert all(choice.ranking[0] == ("a1",) for choice in (c4.bayes(problem), c4.wald(problem)))
    assert c4.optimist(problem).ranking == (("a3",), ("a1",), ("a2",))


def test_regrets_keep_the_rounding_of_their_source():
    problem = floats([[1000.3, 1000.1], [0.1, 0.3]])
    assert c4.savage(problem).best == ("a1", "a2")
    assert problem.regret().exact().table[0, 0] == R(1, 5)


def test_a_readers_own_float_scores_tie():
    problem = floats([[0.1, 0], [0.2, 0], [-0.3, 0]])
    assert c4.Choice(problem, problem.table.sum(axis=0)).best == ("a1", "a2")


def test_tied_likeliest_states_are_averaged():
    problem = c4.Problem(loss={"a": [0, 9, 0], "b": [4, 4, 9]}, prior=[0.4, 0.4, 0.2])
    assert c4.most_likely(problem).scores == {"a": R(9, 2), "b": 4}


def test_an_impossible_observation():
    experiment = c4.Experiment([[1, 0, 0], [0.5, 0.5, 0]])
    for problem in (YIELDS, YIELDS.numeric()):
        form = c4.extensive_form(problem, experiment)
        assert form.rule["x3"] == ("a1", "a2")
        assert list(form.posteriors) == list(form.choices) == ["x1", "x2"]
        assert "impossible" in repr(form)
        with pytest.raises(ValueError, match="impossible"):
            problem.given([0, 0])


@pytest.mark.parametrize("rates", [[0.01, 0.02], np.array([0.01, 0.02])])
def test_long_samples_do_not_underflow(rates):
    experiment = c4.Experiment.binomial(1000, rates)
    assert c4.extensive_form(YIELDS.numeric(), experiment).rule[1000] == ("a2",)


def test_likelihoods_at_any_scale():
    prior = np.array([0.5, 0.5])
    for update in (
        c4.bayes_table(prior, [R(1, 10**400), R(3, 10**400)]),
        c4.bayes_table(prior, np.array([1e-310, 3e-310])),
        c4.bayes_table(prior, [-5000, -5000 + math.log(3)], log=True),
    ):
        assert update.posterior["θ1"] == pytest.approx(0.25)
    for start in (prior, [0.5, 0.5]):
        assert c4.bayes_table(start, [-math.inf, -3], log=True).posterior == {"θ1": 0, "θ2": 1}


def test_limits_are_refused():
    with pytest.raises(ValueError, match=r"2\^101 rules.*extensive_form"):
        c4.normal_form(YIELDS, c4.Experiment.binomial(100, [0.3, 0.7]))
    with pytest.raises(ValueError, match="number of draws"):
        c4.Experiment.binomial(10**9, [0.3, 0.7])


def test_a_normal_form_refuses_what_needs_the_spread():
    rules = c4.normal_form(YIELDS, FORECAST)
    with pytest.raises(ValueError, match="utility first"):
        c4.bernoulli(rules, sp.sqrt)
    with pytest.raises(ValueError, match="utility first"):
        c4.mean_variance(rules, 1, "sd")


@pytest.mark.parametrize(
    ("utility", "sure"),
    [
        (sp.sqrt, 16),
        (sp.sqrt(x), 16),
        ({0: 0, 50: 0.8, 100: 1}, 25),
        (lambda y: y - y**2 / 400, 200 - 40 * sp.sqrt(R(35, 2))),
        (lambda y: y + sp.log(y + 1), 38.177934),
    ],
)
def test_certainty_equivalents(utility, sure):
    for problem in (YIELDS, YIELDS.numeric()):
        found = c4.bernoulli(problem, utility).certainty_equivalents["a2"]
        assert float(found) == pytest.approx(float(sure), rel=1e-6)


def test_certainty_equivalents_of_losses_and_with_a_symbol():
    fire = c4.Problem(loss={"bear it": [0, 100]}, prior=[0.5, 0.5])
    assert c4.bernoulli(fire, lambda y: sp.sqrt(100 + y)).certainty_equivalents == {"bear it": 75}
    sure = c4.bernoulli(YIELDS, lambda y: 1 - sp.exp(-y / x)).certainty_equivalents["a2"]
    assert float(sure.subs(x, 50)) == pytest.approx(-50 * math.log(0.6 + 0.4 * math.exp(-2)))


@pytest.mark.parametrize("scale", [100, 10000])
def test_a_utility_near_its_ceiling_still_tells_gains_apart(scale):
    table = {"less": [scale, 2 * scale], "more": [2 * scale, 3 * scale]}
    problem = c4.Problem(payoff=table, prior=[0.5, 0.5])
    for kind in (problem, problem.numeric()):
        choice = c4.bernoulli(kind, lambda y: 1 - sp.exp(-y))
        assert choice.best == ("more",)
        assert float(choice.certainty_equivalents["less"]) == pytest.approx(scale + math.log(2))


@pytest.mark.parametrize(
    ("utility", "message"),
    [
        (sp.log, "no finite value at the gain 0"),
        (lambda y: -y, "must rise"),
        (math.sqrt, "with sympy"),
        ({0: 0, 50: 1}, "100 is needed"),
    ],
)
def test_bad_utilities(utility, message):
    for problem in (YIELDS, YIELDS.numeric()):
        with pytest.raises(ValueError, match=message):
            c4.bernoulli(problem, utility)


@pytest.mark.parametrize("utility", [None, lambda y: sp.log(y + 50), {-20: 0, 40: 0.7, 100: 1}])
def test_at_its_price_information_changes_nothing(utility):
    for problem in (YIELDS, YIELDS.numeric()):
        price = float(c4.value_of_information(problem, FORECAST, utility=utility).price)
        deals = [
            c4.value_of_information(problem, FORECAST, price + d, utility) for d in (-1e-6, 1e-6)
        ]
        assert [deal.buy for deal in deals] == [True, False]
        assert float(deals[0].net) == pytest.approx(1e-6, rel=1e-3)
    assert "tie" in repr(c4.value_of_information(YIELDS.numeric(), FORECAST, 6.4))


def switches(choice, low, high):
    return c4.sensitivity(choice, x, low, high).points


def test_switch_points_of_a_loss_entry():
    problem = c4.Problem(loss={"a": [x, 2], "b": [3, 1], "c": [0, 7]})
    assert switches(c4.wald(problem), -9, 9) == (3,)
    assert switches(c4.savage(problem), -9, 9) == (3,)
    segments = c4.sensitivity(c4.optimist(problem), x, -sp.oo, sp.oo).segments
    assert segments == ((-sp.oo, 0, ("a",)), (0, sp.oo, ("c",)))


def test_switch_points_of_a_measurement():
    errors = c4.Problem(loss={"low": [0, 1], "high": [1, 0]}, prior=[0.5, 0.5])
    seen = errors.given([sp.exp(-((x - 3000) ** 2) / 2), sp.exp(-((x - 3004) ** 2) / 8) / 2])
    roots = 3000 + np.sort(np.roots([3, 8, -16 - 8 * math.log(2)]))
    for low, high in ((0, 20000), (-sp.oo, sp.oo)):
        assert [*map(float, switches(c4.bayes(seen), low, high))] == pytest.approx(roots)


def test_algebraic_points_are_exact_and_the_others_marked():
    def against(score):
        return c4.wald(c4.Problem(loss={"a": [score], "b": [0]}))

    assert switches(against(x**2 - 2), 0, 3) == (sp.sqrt(2),)
    assert switches(against((x - 1) ** 2), 0, 2) == ()  # touching is not switching
    assert switches(against(1 / (x - 1)), 0, 3) == (1,)
    result = c4.sensitivity(against(sp.cos(x) - x), x, 0, 1)
    assert float(result.points[0]) == pytest.approx(0.7390851332)
    assert "numerically" in repr(result)


def test_switch_points_of_a_prior():
    problem = c4.Problem(loss={"a": [0, 5, 5], "b": [4, 4, 0]}, prior=[x, 0.3, 0.7 - x])
    assert switches(c4.most_likely(problem), 0, 0.7) == (R(7, 20),)
    with pytest.raises(ValueError, match="Narrow the range"):
        switches(c4.bayes(problem), 0, 1)
    with pytest.raises(ValueError, match="also depend on p"):
        switches(c4.hodges_lehmann(problem, p), 0, 0.7)


@pytest.mark.parametrize(
    ("criterion", "broken"),
    [
        (c4.wald, [3, 5]),
        (c4.optimist, [3, 5]),
        (lambda problem: c4.hurwicz(problem, 0.5), [3, 5]),
        (c4.savage, [3, 4]),
        (c4.laplace, [6]),
        (lambda problem: c4.Choice(problem, problem.table[0]), [2, 3]),
    ],
)
def test_milnor(criterion, broken):
    report = c4.milnor(criterion)
    assert list(report.counterexamples) == broken
    assert "none found" in repr(report)
    for number, example in report.counterexamples.items():
        a, b = example.pair
        before = criterion(example.before).scores
        if number == 3:
            columns = dict(zip(example.before.actions, example.before.table.T, strict=True))
            assert all(columns[a] <= columns[b]) and any(columns[a] < columns[b])
            assert before[a] >= before[b]
        else:
            after = criterion(example.after).scores
            assert (before[a] - before[b]) * (after[a] - after[b]) < 0


def test_complements_and_differences_keep_their_ties():
    rare = c4.Problem(loss={"a": [0, 9999], "b": [1, 0]}, prior=[0.9999, 1 - 0.9999])
    in_floats = rare.numeric().with_prior(np.array([0.9999, 1 - 0.9999]))
    assert c4.bayes(rare).best == c4.bayes(in_floats).best == ("a", "b")
    gaps = c4.Problem(loss=lambda s, a: abs(s - a), states=[128.0, 128.3], actions=[128.1, 128.2])
    assert len(c4.wald(gaps).best) == 2
    rows = [[0.7, 0.3, 1 - 0.7 - 0.3], [0.9, 0.1, 1 - 0.9 - 0.1]]
    for likelihood in (rows, np.array(rows)):
        assert "x3" not in c4.extensive_form(YIELDS, c4.Experiment(likelihood)).posteriors
    assert c4.Experiment([[1, 0.3**40]]).likelihood[0, 1] > 0


def test_an_exact_table_makes_a_sample_exact():
    guess = c4.Problem(loss={"a": [0, 1], "b": [1, 0]}, prior=[0.5, 0.5])
    rates = np.array([0.3, 0.7])
    assert c4.extensive_form(guess, c4.Experiment.binomial(18, rates)).rule[9] == ("a", "b")
    with pytest.raises(ValueError, match="numeric"):
        c4.evsi(guess, c4.Experiment.binomial(2000, rates))


@pytest.mark.parametrize(
    "utility", [lambda y: 0 if y == 0 else 1 + y, lambda y: {0: 1}.get(y, 0), lambda y: {0: 1}[y]]
)
def test_a_utility_that_branches_in_python_is_refused(utility):
    with pytest.raises(ValueError, match="with sympy"):
        c4.bernoulli(YIELDS, utility)


def test_buying_needs_the_utility_at_one_cost_only():
    """The Goferbroke problem of Hillier and Lieberman, as we recall it."""
    oil = c4.Problem(payoff={"drill": [700, -100], "sell": [90, 90]}, prior=[0.25, 0.75])
    points = {-130: -150, -100: -105, 60: 60, 90: 90, 670: 580, 700: 600}
    deal = c4.value_of_information(oil, c4.Experiment([[0.6, 0.4], [0.2, 0.8]]), 30, points)
    assert deal.buy
    assert "106.5" in repr(deal)
    with pytest.raises(ValueError, match="Add a point"):
        deal.price


def test_a_logarithm_with_long_fractions():
    fund = c4.Problem(payoff={"stock": [12000, 10500, 8000]}, prior=[0.35, 0.45, 0.2])
    seen = fund.given([0.3**4 * 0.7**8, 0.5**12, 0.7**4 * 0.3**8])
    right = math.exp(np.log([12000, 10500, 8000]) @ list(seen.numeric().prior.values()))
    assert float(c4.bernoulli(seen, sp.log).certainty_equivalents["stock"]) == pytest.approx(right)
    bet = c4.Problem(payoff={"bet": [-100, 200], "pass": [0, 0]}, prior=[0.5, 0.5])
    assert switches(c4.bernoulli(bet, lambda y: sp.log(y + x)), 101, 10000) == (sp.Integer(200),)


def test_no_switch_points_where_the_scores_do_not_exist():
    open_gain = c4.Problem(payoff={"a": [x, 100], "b": [40, 40]}, prior=[0.5, 0.5])
    uniforms = [sp.Piecewise((1, x < 1), (0, True)), sp.Piecewise((0.5, x < 2), (0, True))]
    for choice in (
        c4.bernoulli(open_gain, sp.log),
        c4.bernoulli(open_gain, {0: 0, 40: 0.6, 100: 1}),
        c4.bayes(YIELDS.given(uniforms)),
    ):
        with pytest.raises(ValueError, match=r"(?i)narrow the range"):
            switches(choice, -1, 3)
    assert switches(c4.bayes(YIELDS.given(uniforms)), 0, 2) == (1,)


def test_a_utility_with_float_constants_is_not_taken_for_branching():
    problem = c4.Problem(payoff={"a": [-70, 200], "b": [0, 0]}, prior=[0.5, 0.5])
    choice = c4.bernoulli(problem, lambda y: 1 - sp.exp((-70.0 - y) / 270.0))
    assert float(choice.scores["a"]) == pytest.approx((1 - math.exp(-1)) / 2)


def test_the_ends_of_a_range_are_read_like_any_other_number():
    choice = c4.bayes(YIELDS.with_prior([p, 1 - p]))
    assert c4.sensitivity(choice, p, np.array(0.0), 1).points == (R(2, 3),)
    with pytest.raises(ValueError, match=r"Cannot use \[0, 1\] as low"):
        c4.sensitivity(choice, p, [0, 1], 1)
