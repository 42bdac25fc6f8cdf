"""Experiments given as posteriors, and samples drawn without replacement."""

import pytest
import sympy as sp
from scipy.optimize import brentq
from scipy.stats import hypergeom

import chapter4 as c4

R = sp.Rational
MARKET = c4.Problem(payoff={"d1": [100, 300], "d2": [400, 200]}, prior=[0.4, 0.6])
POSTERIORS = {"F": [0.57, 0.43], "U": [0.18, 0.82]}
RESEARCH = c4.Experiment.from_posteriors({"U": 0.44, "F": 0.56}, POSTERIORS)
FLATS = c4.Problem(
    payoff={"large": [15_000, -20_000], "small": [5000, -10_000], "none": [0, 0]}, prior=[0.7, 0.3]
)
STUDY = c4.Experiment.from_posteriors([0.5, 0.5], {"good": [0.9, 0.1], "bad": [0.4, 0.6]})


@pytest.mark.filterwarnings("error:The report")
@pytest.mark.parametrize("problem", [MARKET, MARKET.numeric()])
def test_market_research(problem):
    form, deal = c4.extensive_form(problem, RESEARCH), c4.value_of_information(problem, RESEARCH)
    assert form.rule == {"F": ("d2",), "U": ("d1",)}
    tree = c4.roll_back(c4.Tree.from_problem(problem, {"ask": (RESEARCH, 0)}))
    found = [
        *(form.value, c4.bayes(c4.normal_form(problem, RESEARCH)).value, tree.value),
        *(tree.at("no experiment").value, c4.evsi(problem, RESEARCH), deal.price),
        *(c4.evpi(problem), deal.efficiency, form.posteriors["F"]["θ1"], form.marginal["F"]),
    ]
    assert [*map(float, found)] == pytest.approx([292, 292, 292, 280, 12, 12, 60, 0.2, 0.57, 0.56])


def test_flats_whose_numbers_imply_another_prior():
    both = r"imply the prior \(0.65, 0.35\), but the problem has \(0.7, 0.3\)"
    with pytest.warns(UserWarning, match=both) as told:
        assert (c4.bayes(FLATS).value, c4.evsi(FLATS, STUDY)) == (4500, 1250)
    assert [warning.filename for warning in told] == [__file__]
    with pytest.warns(UserWarning, match=both):
        deal = c4.value_of_information(FLATS, STUDY, cost=3000)
        assert (c4.extensive_form(FLATS, STUDY).value, deal.buy) == (5750, False)
        assert "imply the prior (0.65, 0.35)" in repr(deal)


@pytest.mark.filterwarnings("ignore:The report")
@pytest.mark.parametrize("good", [0.7, 0.95])
def test_the_price_in_utility_weighs_the_report_against_the_problems_own_prior(good):
    def best(p, paid):
        rows = FLATS.table.T.astype(float) + 60_000 - paid
        return (rows**0.5 @ [p, 1 - p]).max()

    price = brentq(lambda c: (best(0.9, c) + best(0.4, c)) / 2 - best(good, 0), -2e4, 2e4)
    for problem in FLATS, FLATS.numeric():
        problem = problem.with_prior([good, 1 - good])
        deal = c4.value_of_information(problem, STUDY, utility=lambda y: sp.sqrt(y + 60_000))
        assert (float(deal.price), deal.buy) == (pytest.approx(price), price > 0)


def test_states_are_matched_by_name_and_one_may_be_ruled_out():
    problem = c4.Problem(loss={"a": [0, 1, 9], "b": [1, 0, 0]}, states=["x", "y", "z"])
    after = {"hi": {"z": 0, "y": 0.2, "x": 0.8}, "lo": {"x": 0.1, "y": 0.9, "z": 0}}
    report = c4.Experiment.from_posteriors({"hi": 0.5, "lo": 0.5}, after)
    assert c4.extensive_form(problem, report).rule == {"hi": ("a",), "lo": ("b",)}
    with pytest.raises(ValueError, match="or every one as a list"):
        c4.Experiment.from_posteriors([0.5, 0.5], after | {"lo": [0.1, 0.9, 0]})


def test_a_table_that_looks_turned_round_is_first_taken_for_posteriors():
    for table in [[0.57, 0.18], [0.43, 0.82]], POSTERIORS:
        with pytest.raises(ValueError, match=r"Are these posteriors.*from_posteriors"):
            c4.evsi(MARKET, c4.Experiment(table))
    with pytest.raises(ValueError, match=r"posterior after U sum to 0.9"):
        c4.Experiment.from_posteriors([0.56, 0.44], POSTERIORS | {"U": [0.1, 0.8]})


def test_two_of_ten_without_replacement():
    batch = c4.Problem(loss={"send": [500, 2500], "rework": [1500, 1500]}, prior=[0.8, 0.2])
    test = c4.Experiment.hypergeometric(2, 10, [1, 5])
    assert (c4.bayes(batch).best, c4.bayes(batch).value) == (("send",), 900)
    assert c4.evsi(batch, test) == R(400, 9)
    assert c4.evsi(batch, c4.Experiment.hypergeometric(2.0, 1e1, [1, 5])) == R(400, 9)
    table = c4.Experiment.hypergeometric(20, 500, {"few": 3, "most": 490}).numeric().likelihood
    assert table == pytest.approx(hypergeom.pmf(range(21), 500, [[3], [490]], 20))
    for bad in (11, 10, [1]), (2, 10, [0.1, 0.5]), (2, 10, [11]):
        with pytest.raises(ValueError, match="whole numbers"):
            c4.Experiment.hypergeometric(*bad)


def test_figures_show_the_stated_numbers_and_tell_of_both_priors():
    with pytest.warns(UserWarning, match="imply the prior"):
        path = c4.plot.draw_by_draw(FLATS, STUDY, ["good"]).lines[0].get_ydata()
    with pytest.warns(UserWarning, match="imply the prior"):
        [dot] = [x for x in c4.plot.value_by_prior(FLATS, STUDY).lines if x.get_gid() == "now"]
    assert [*path, *dot.get_ydata()] == pytest.approx([0.65, 0.9, 1250])
