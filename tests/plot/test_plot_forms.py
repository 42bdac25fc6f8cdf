"""The figures of §4.4: the risk set and the value of information."""

import numpy as np
import pytest
from figure_checks import CHINESE, LONG, check_figure
from matplotlib import pyplot as plt

import chapter4 as c4
from chapter4.plot.canvas.style import text

LOSS = {"hardy": [0.62, 0.19], "thirsty": [1, 0]}
STATES = ["drought", "normal"]


@pytest.fixture
def farm():
    return c4.Problem(loss=LOSS, states=STATES, prior=[0.6, 0.4])


@pytest.fixture
def mirror():
    payoff = {action: [-loss for loss in row] for action, row in LOSS.items()}
    return c4.Problem(payoff=payoff, states=STATES, prior=[0.6, 0.4])


@pytest.fixture
def forecast():
    return c4.Experiment([[0.8, 0.2], [0.2, 0.8]], observations=["dry", "wet"])


def random_problem(n, m, k):
    rng = np.random.default_rng(0)
    problem = c4.Problem(loss=rng.uniform(0, 1e5, (n, m)), rows="states", prior=np.ones(n) / n)
    return problem, c4.Experiment(rng.dirichlet(np.ones(k), n))


def data(ax, gid):
    [line] = [line for line in ax.lines if line.get_gid() == gid]
    return line.get_xydata()


def test_what_cannot_be_drawn_is_refused(farm, forecast):
    with pytest.raises(ValueError, match="2 states"):
        c4.plot.risk_set(*random_problem(3, 2, 2))
    with pytest.raises(ValueError, match="no state 'flood'"):
        c4.plot.value_by_prior(farm, forecast, "flood")
    assert plt.get_fignums() == []


def test_the_risk_set(farm, mirror, forecast):
    for problem, sign in (farm, 1), (mirror, -1):
        ax = c4.plot.risk_set(problem, forecast)
        risks = [[0.62, 0.19], [0.696, 0.038], [0.924, 0.152], [1, 0]]
        assert np.allclose(sign * data(ax, "rules"), risks)
        assert np.allclose(sign * data(ax, "admissible"), [risks[0], risks[1], risks[3]])
        assert np.allclose(sign * data(ax, "bayes") @ [0.6, 0.4], 0.4328)
        assert np.allclose(sign * data(ax, "minimax"), [risks[0]])
        assert "(hardy, thirsty)" in check_figure(ax)


def test_the_minimax_point_may_be_a_mixture():
    ax = c4.plot.risk_set(c4.Problem(loss={"a": [0, 3], "b": [1, 0], "c": [0, 5]}))
    assert np.allclose(data(ax, "minimax"), 0.75)
    assert data(ax, "admissible").tolist() == [[0, 3], [1, 0]]


@pytest.mark.parametrize("prior", [[1, 0], [0, 1], [0.5, 0.5]])
def test_a_risk_set_of_one_point(prior):
    ax = c4.plot.risk_set(c4.Problem(loss={"only": [2, 4]}, prior=prior))
    assert np.allclose(data(ax, "bayes") @ prior, np.dot([2, 4], prior))
    check_figure(ax)


def test_the_value_against_accuracy(farm):
    q, value = data(c4.plot.value_by_accuracy(farm), "evsi").T
    assert (q[0], q[-1]) == (0.5, 1)
    assert np.allclose(value, np.maximum(0, 0.304 * (q - 0.75)))


def test_the_value_against_the_prior(farm, forecast):
    ax = c4.plot.value_by_prior(farm, forecast, cost=0.01)
    p, value = data(ax, "evsi").T
    assert np.allclose(value, np.maximum(0, np.minimum(0.342 * p - 0.038, 0.152 - 0.228 * p)))
    assert np.allclose(data(ax, "evpi")[:, 1], np.minimum(0.38 * p, 0.19 * (1 - p)))
    assert np.allclose(data(ax, "now"), [[0.6, 0.0152]])


def test_the_other_states_keep_their_proportions():
    problem, experiment = random_problem(3, 4, 3)
    problem = problem.with_prior([0.1, 0.6, 0.3])
    p, value = data(c4.plot.value_by_prior(problem, experiment, "θ2"), "evsi").T
    expected = c4.evsi(problem.with_prior([0.2, 0.2, 0.6]), experiment)
    assert np.interp(0.2, p, value) == pytest.approx(expected)


@pytest.mark.sweep
@pytest.mark.parametrize("labels", [LONG, CHINESE])
@pytest.mark.parametrize("own_axes", [False, True])
def test_long_and_chinese_labels(labels, own_axes):
    problem = c4.Problem(
        payoff={labels[0]: [-180_000, 200_000], labels[1]: [-20_000, 100_000]},
        states=labels[2:],
        prior=[0.5, 0.5],
    )
    survey = c4.Experiment([[0.8, 0.2], [0.3, 0.7]], observations=labels[1:3])

    def ax():
        return plt.subplots(figsize=(8, 5), layout="constrained")[1] if own_axes else None

    assert text(labels[0], 26, 2) in check_figure(c4.plot.tree(problem, survey, 10_000, ax=ax()))
    check_figure(c4.plot.risk_set(problem, survey, ax=ax()))
    check_figure(c4.plot.value_by_prior(problem, survey, cost=10_000, ax=ax()))
    check_figure(c4.plot.value_by_accuracy(problem, cost=10_000, ax=ax()))
