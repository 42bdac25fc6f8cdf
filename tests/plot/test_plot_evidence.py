"""The figures of Bayes' formula over a list of states."""

import matplotlib.pyplot as plt
import numpy as np
import pytest
import sympy as sp
from figure_checks import CHINESE, LONG, check_figure

import chapter4 as c4

EVEN = {"A": 0.5, "B": 0.5}
BALL = c4.Experiment([[0.3, 0.7], [0.7, 0.3]], observations=["white", "black"])
TWELVE = c4.Experiment.binomial(12, [0.3, 0.7])


def widths(ax):
    return [[bar.get_width() for bar in panel.patches] for panel in ax.figure.axes]


def line(ax, gid):
    [found] = [each for each in ax.lines if each.get_gid() == gid]
    return found.get_ydata()


@pytest.mark.parametrize(
    "prior", [{"A": 0.6, "B": 0.4}, c4.Problem(loss={"a": [1, 2]}, prior={"A": 0.6, "B": 0.4})]
)
def test_bars_are_the_prior_the_likelihood_and_the_posterior(prior):
    ax = c4.plot.prior_times_likelihood(prior, {"B": 0.2, "A": 0.8})
    np.testing.assert_allclose(widths(ax), [[0.6, 0.4], [0.8, 0.2], [6 / 7, 1 / 7]])
    assert {"A", "B", "0.857", "0.143"} <= set(check_figure(ax))


def test_the_path_follows_the_lead_of_black_over_white():
    seen = ["white"] * 4 + ["black"] * 8
    ax = c4.plot.draw_by_draw(EVEN, BALL, seen)
    odds = (7 / 3) ** np.cumsum([0] + [-1] * 4 + [1] * 8)
    np.testing.assert_allclose(ax.lines[0].get_ydata(), odds / (1 + odds))
    np.testing.assert_allclose(ax.lines[1].get_ydata(), 1 / (1 + odds))
    assert check_figure(ax).count("black") == 8


def test_a_state_comes_back_from_below_the_smallest_float():
    ax = c4.plot.draw_by_draw(EVEN, BALL, ["white"] * 1000 + ["black"] * 1001)
    assert ax.lines[0].get_ydata()[[1000, -1]] == pytest.approx([0, 0.7])
    check_figure(ax)


def test_rows_are_matched_by_label_and_a_state_can_be_ruled_out():
    experiment = c4.Experiment({"B": [0, 1], "A": [0.5, 0.5]})
    ax = c4.plot.draw_by_draw(EVEN, experiment, ["x2", "x1"])
    assert ax.lines[0].get_ydata() == pytest.approx([1 / 2, 1 / 3, 1])


@pytest.mark.parametrize(("state", "exact"), [(None, 2401 / 2482), ("B", 81 / 2482)])
def test_the_simulation_agrees_with_the_chapter(state, exact):
    ax = c4.plot.simulation(EVEN, TWELVE, 4, state)
    assert line(ax, "formula") == pytest.approx([exact, exact])
    assert 0 < abs(line(ax, "share")[-1] - exact) < 0.006
    assert ax.get_xlim()[1] == pytest.approx(11_947, abs=400)  # m(x) of the runs are kept
    check_figure(ax)


def test_the_simulation_uses_the_prior_and_its_seed():
    runs = [line(c4.plot.simulation([0.1, 0.9], BALL, "black", seed=s), "share") for s in (1, 1, 2)]
    assert runs[0][-1] == runs[1][-1] != runs[2][-1]
    assert runs[0][-1] == pytest.approx(7 / 34, abs=0.01)


@pytest.mark.sweep
@pytest.mark.parametrize("labels", [LONG, CHINESE, [f"{LONG[0]} {i}" for i in range(6)]])
def test_long_and_chinese_labels(labels):
    prior = dict.fromkeys(labels, sp.Rational(1, len(labels)))
    rates = np.linspace(0.1, 0.9, len(labels))
    experiment = c4.Experiment(np.column_stack([rates, 1 - rates]), observations=labels[:2])
    check_figure(c4.plot.prior_times_likelihood(prior, rates * 1.234e-7))
    check_figure(c4.plot.draw_by_draw(prior, experiment, labels[:2] * 3))
    check_figure(c4.plot.draw_by_draw(prior, experiment, labels[:1]))
    check_figure(c4.plot.simulation(prior, experiment, labels[0], labels[1]))


def test_ten_states_fit():
    prior = {f"{LONG[0]} {i}": 0.1 for i in range(10)}
    check_figure(c4.plot.prior_times_likelihood(prior, range(10)))


@pytest.mark.parametrize(
    ("draw", "message"),
    [
        (lambda: c4.plot.prior_times_likelihood([0.05] * 20, [1] * 20), "room for 10"),
        (lambda: c4.plot.prior_times_likelihood(EVEN, [sp.Symbol("q"), 1]), "needs numbers"),
        (lambda: c4.plot.draw_by_draw(EVEN, BALL, ["red"]), "'white', 'black'"),
        (lambda: c4.plot.draw_by_draw(EVEN, BALL, "white"), "as a list"),
        (lambda: c4.plot.draw_by_draw(EVEN, [[1, 0], [0, 1]], []), "Experiment"),
        (lambda: c4.plot.draw_by_draw(EVEN, c4.Experiment(np.eye(2)), ["x1", "x2"]), "impossible"),
        (lambda: c4.plot.simulation(EVEN, TWELVE, 4, "C"), "'A', 'B'"),
        (lambda: c4.plot.simulation(EVEN, TWELVE, 0, runs=5), "more runs"),
        (lambda: c4.plot.simulation(EVEN, TWELVE, 4, runs=10**9), "whole number"),
    ],
)
def test_bad_input_is_explained_and_leaves_no_figure(draw, message):
    with pytest.raises(ValueError, match=message):
        draw()
    assert not plt.get_fignums()
