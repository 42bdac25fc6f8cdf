"""The data behind the figures of §4.6 and the supplement, and their labels."""

import numpy as np
import pytest
from figure_checks import CHINESE, LONG, check_figure

import chapter4 as c4
from chapter4.plot.partial_prior_information import TRIANGLE

GUESS = c4.Problem(loss=1 - np.eye(3), rows="states")
REJECT = c4.Problem(loss={"no": [0, 10], "yes": [10, 0], "refer": [3, 3]})
Q = c4.PriorSet.from_vertices([[0.8, 0.1, 0.1], [0.5, 0.4, 0.1], [0.5, 0.25, 0.25]])
POINTS = np.array([[0, 0], [1, 1]])


def first_feature(points):
    q = points[:, 0].clip(0, 1)
    return np.column_stack([1 - q, q])


def test_each_region_holds_the_priors_for_which_its_action_is_bayes():
    p, ax = [1, 2, 4], c4.plot.prior_triangle(GUESS, Q, [1, 2, 4])
    for prior in np.random.default_rng(0).dirichlet([1, 1, 1], 100):
        *inside, known = (x.get_path().contains_point(prior @ TRIANGLE) for x in ax.patches)
        assert np.flatnonzero(inside).tolist() == [np.argmax(prior * p)]
        assert known == (prior in Q)


def test_ranges_run_from_the_best_expectation_to_the_worst():
    ends = [line.get_xdata() for line in c4.plot.expectation_ranges(GUESS, Q).lines]
    assert np.allclose(ends, [[0.2, 0.5], [0.6, 0.9], [0.75, 0.9]])


def test_densities_mark_the_likelihood():
    ax = c4.plot.state_densities({"a": lambda x: 2 * x}, 0, 1, observed=0.25)
    assert ax.lines[1].get_xydata().tolist() == [[0.25, 0.5]]


def test_thresholds_and_regions_switch_where_the_risks_cross():
    dots = [line.get_xydata()[0] for line in c4.plot.thresholds(REJECT).lines[3:]]
    assert np.allclose(dots, [[0.3, 3], [0.7, 3]])
    ax = c4.plot.decision_regions(REJECT, first_feature, POINTS, REJECT.states)
    x = ax.collections[2].get_paths()[0].vertices[:, 0]
    assert [x.min(), x.max()] == pytest.approx([0.3, 0.7])


def test_held_out_losses():
    ax = c4.plot.held_out_loss(REJECT, [[0.6, 0.4], [0.1, 0.9]], ["θ2", "θ2"])
    assert [bar.get_width() for bar in ax.patches] == [5, 1.5]
    with pytest.raises(ValueError, match="true state"):
        c4.plot.held_out_loss(REJECT, [[0.6, 0.4]], [1])


@pytest.mark.parametrize("labels", [LONG, CHINESE])
def test_long_and_chinese_labels_fit(labels):
    three = c4.Problem(loss=GUESS.table, rows="states", states=labels[:3], actions=labels[1:])
    two = c4.Problem(loss=REJECT.table, rows="states", states=labels[:2], actions=labels[1:])
    bells = {x: lambda t, i=i: np.exp(-((t - 2 * i) ** 2)) for i, x in enumerate(labels)}
    for ax in (
        c4.plot.prior_triangle(three, Q),
        c4.plot.expectation_ranges(three, Q),
        c4.plot.state_densities(bells, -2, 8, 1),
        c4.plot.thresholds(two),
        c4.plot.decision_regions(two, first_feature, POINTS, two.states, classes=two.states),
    ):
        assert check_figure(ax)
