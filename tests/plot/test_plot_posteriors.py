"""The figures of a continuous parameter, against SciPy's distributions."""

import matplotlib.pyplot as plt
import numpy as np
import pytest
import sympy as sp
from figure_checks import CHINESE, LONG, check_figure
from scipy import stats

import chapter4 as c4

theta = sp.Symbol("theta", real=True)
READING = c4.Posterior(theta, 1, sp.exp(-((theta - 3) ** 2) / 2))
SEAL = c4.Posterior(theta, 1 / theta, theta**-5 * sp.exp(-60 / theta), (0, sp.oo))
HALDANE = 1 / (theta * (1 - theta))


def curves(ax, gid):
    lines = [line for panel in ax.figure.axes for line in panel.lines]
    return [line.get_data() for line in lines if line.get_gid() == gid]


def normal_prior(sd):
    return sp.exp(-(theta**2) / (2 * sd**2))


@pytest.mark.parametrize("n", [1, 1000])  # 12,000 draws underflow unless logarithms are used
def test_the_three_densities(n):
    likelihood = theta ** (4 * n) * (1 - theta) ** (8 * n)
    posterior = c4.Posterior(theta, theta**7 * (1 - theta) ** 3, likelihood, (0, 1))
    ax = c4.plot.posterior_density(posterior, span=(0, 1))
    shapes = {"prior": (8, 4), "likelihood": (4 * n + 1, 8 * n + 1)}
    for gid, shape in (shapes | {"posterior": (4 * n + 8, 8 * n + 4)}).items():
        [(x, y)] = curves(ax, gid)
        np.testing.assert_allclose(y, stats.beta(*shape).pdf(x), rtol=2e-3, atol=1e-12)
        assert y.max() < ax.get_ylim()[1]
    assert "prior" in check_figure(ax)


@pytest.mark.parametrize(
    "posterior",
    [
        READING,
        SEAL,
        c4.Posterior(theta, HALDANE, theta * (1 - theta) ** 9, (0, 1)),
        c4.Posterior(theta, 1, sp.exp(-((theta - 5000) ** 2) * 10**4)),
        c4.Posterior(theta, 1 / theta, sp.Heaviside(theta - 11) / theta**4, (0, sp.oo)),
    ],
)
def test_the_default_span_shows_the_posterior_of_an_improper_prior(posterior):
    ax = c4.plot.posterior_density(posterior)
    low, high = ax.get_xlim()
    assert low < posterior.numeric().quantile(0.01) < posterior.numeric().quantile(0.99) < high
    assert "improper prior (rescaled)" in check_figure(ax)


def test_a_pole_does_not_flatten_the_picture():
    posterior = c4.Posterior(theta, sp.sqrt(HALDANE), (1 - theta) ** 3, (0, 1))
    assert c4.plot.posterior_density(posterior).get_ylim()[1] < 100  # the curve reaches a million


def test_priors_flatten_and_posteriors_settle():
    ax = c4.plot.flattening(READING, {sd: normal_prior(sd) for sd in (1, 10)}, span=(-5, 8))
    pairs = zip(curves(ax, "prior"), curves(ax, "posterior"), [1, 10, 1e9], strict=True)
    for (x, prior), (__, posterior), sd in pairs:
        shrink = sd**2 / (sd**2 + 1)
        np.testing.assert_allclose(prior, np.exp(-(x**2) / (2 * sd**2)), rtol=1e-3)
        np.testing.assert_allclose(posterior, stats.norm(3 * shrink, shrink**0.5).pdf(x), rtol=1e-6)
    check_figure(ax)


def test_priors_close_in_on_one_with_poles():
    limit = c4.Posterior(theta, HALDANE, theta**2 * (1 - theta) ** 8, (0, 1))
    ax = c4.plot.flattening(limit, {e: HALDANE ** (1 - e) for e in (1, 0.1)})
    (x, far), (__, near), (__, improper) = curves(ax, "prior")
    inner = (x > 0.01) & (x < 0.4)
    assert (far < near)[inner].all()
    assert (near < improper)[inner].all()
    check_figure(ax)


def test_each_loss_has_its_estimate():
    losses = {"mean": c4.squared_loss, "median": c4.absolute_loss, "low": c4.linear_loss(1, 999)}
    ax = c4.plot.estimates(SEAL, losses)
    low, median = stats.invgamma(5, scale=60).ppf([0.001, 0.5])
    assert [x[0] for x, __ in curves(ax, "best")] == pytest.approx([15, median, low])
    assert {"mean: 15", "median: 12.85", f"low: {low:.4g}"} <= set(check_figure(ax))


def test_only_a_rule_that_is_beaten_everywhere_is_dashed():
    risks = {"crosses": (1 + theta**2) / 4, "flat": 1, "touches": lambda t: 1 + t**2, "twin": 1.0}
    ax = c4.plot.risk_curves(risks, (-3, 3))
    assert [line.get_linestyle() for line in ax.lines] == ["-", "-", "--", "-"]
    (x, crosses), (__, flat), (__, touches), __ = curves(ax, "risk")
    np.testing.assert_allclose([crosses, flat, touches], [(1 + x**2) / 4, x * 0 + 1, 1 + x**2])
    assert len(ax.collections) == 1
    assert "θ" in check_figure(ax)


@pytest.mark.sweep
@pytest.mark.parametrize("labels", [LONG, CHINESE])
def test_long_and_chinese_labels(labels):
    named = list(enumerate(labels, 1))
    check_figure(c4.plot.flattening(READING, {name: normal_prior(i) for i, name in named}))
    check_figure(c4.plot.estimates(SEAL, {name: c4.linear_loss(i, 2) for i, name in named}))
    check_figure(c4.plot.estimates(READING, dict.fromkeys(labels, c4.squared_loss)))
    check_figure(c4.plot.risk_curves({name: i + theta**2 / i for i, name in named}, (-3, 3)))


@pytest.mark.parametrize(
    ("draw", "message"),
    [
        (lambda: c4.plot.posterior_density(c4.Posterior(theta, 1)), "improper"),
        (lambda: c4.plot.posterior_density(READING, span=(2, 1)), "low < high"),
        (lambda: c4.plot.posterior_density(SEAL, span=(-2, -1)), "outside the support"),
        (lambda: c4.plot.flattening(READING, {"wide": normal_prior(sp.Symbol("tau"))}), "tau"),
        (lambda: c4.plot.estimates(SEAL, [c4.squared_loss]), "as a dict"),
        (lambda: c4.plot.risk_curves({"cx": theta * sp.Symbol("c")}, (0, 1)), "c, theta"),
        (lambda: c4.plot.risk_curves({"root": sp.sqrt(theta)}, (-2, -1)), "finite"),
    ],
)
def test_bad_input_is_explained_and_leaves_no_figure(draw, message):
    with pytest.raises(ValueError, match=message):
        draw()
    assert not plt.get_fignums()


def test_an_interval_is_shaded():
    p = sp.Symbol("p")
    coin = c4.Posterior(p, 1, p**4 * (1 - p) ** 8, (0, 1))
    ends = coin.interval(0.9, "hpd")
    ax = c4.plot.posterior_density(coin, interval=ends)
    [shade] = [each for each in ax.collections if each.get_gid() == "interval"]
    x = shade.get_paths()[0].vertices[:, 0]
    assert (x.min(), x.max()) == tuple(map(float, ends))
