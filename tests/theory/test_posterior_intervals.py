"""Expectations and credible intervals."""

import pytest
import sympy as sp
from pytest import approx
from scipy import optimize, stats
from sympy import exp, oo

import chapter4 as c4

theta = sp.Symbol("theta")


@pytest.fixture(params=["exact", "numeric"])
def build(request):
    return lambda *args: getattr(c4.Posterior(theta, *args), request.param)()


def floats(pair):
    return tuple(map(float, pair))


def test_four_uniform_readings(build):
    likelihood = sp.Piecewise((1 / theta**4, theta >= 4), (0, True))
    after = build(theta / 50, likelihood, (0, 10))
    assert floats(after.interval(0.8, kind="hpd")) == approx((4, 6.9843), abs=5e-5)
    assert floats(after.interval("80%")) == approx((4.179, 8.098), abs=5e-4)
    assert float(after.expect(theta <= 5)) == approx(3 / 7)
    assert after.exact().cdf(5) == after.exact().expect(theta <= 5) == sp.Rational(3, 7)
    assert after.exact().interval(0.8, "hpd") == (4, 20 * sp.sqrt(205) / 41)


def test_break_even():
    D = sp.Symbol("D")
    demand = c4.Posterior(D, sp.exp(-((D - 8000) ** 2) / (2 * 2885**2)))
    assert demand.expect(6 * (D - 6000)) == 12000
    regret = sp.Max(0, 6 * (6000 - D))
    assert not demand.expect(regret).has(sp.Float)
    for route in (demand, demand.numeric()):
        assert float(route.expect(regret)) == approx(2501.675, abs=5e-4)


def test_a_bayes_risk_with_a_symbol_in_it():
    c = sp.Symbol("c")
    risk = c4.Posterior(theta, exp(-(theta**2) / 8)).expect(c**2 + (1 - c) ** 2 * theta**2)
    assert sp.expand(risk) == sp.expand(c**2 + 4 * (1 - c) ** 2)


def test_expectations(build):
    after = build(1, theta**4 * exp(-2 * theta), (0, oo))
    known = stats.gamma(5, scale=0.5)
    assert after.expect(0) == 0
    assert float(after.expect(0.001)) == 0.001
    assert after.expect(theta < -1) == 0
    assert float(after.expect(theta - 2.5)) == approx(0, abs=1e-12)
    assert float(after.expect((theta > 1) & (theta < 3))) == approx(known.cdf(3) - known.cdf(1))
    assert float(after.expect(sp.Min(theta, 2))) == approx(known.expect(lambda t: min(t, 2)))
    with pytest.raises(ValueError, match="does not exist"):
        after.expect(exp(3 * theta))


def test_an_expectation_with_no_closed_form(monkeypatch):
    monkeypatch.setattr("chapter4.solvers.integration.errors.SECONDS", 0.2)
    found = c4.Posterior(theta, 1, theta, (0, 1)).expect(theta**theta)
    assert float(found) == approx(stats.beta(2, 1).expect(lambda t: t**t))


@pytest.mark.parametrize(
    ("kernel", "support", "known"),
    [
        (theta**4 * (1 - theta) ** 8, (0, 1), stats.beta(5, 9)),
        (theta**-0.5 * exp(-theta), (0, oo), stats.gamma(0.5)),
        (theta**3, (0, 1), stats.beta(4, 1)),
        (theta**-6 * exp(-60 / theta), (0, oo), stats.invgamma(5, scale=60)),
        (exp(-((theta - 5000) ** 2) * 5000), (-oo, oo), stats.norm(5000, 0.01)),
        (exp(-((theta - 1) ** 2) / 2), (0, oo), stats.truncnorm(-1, 99, 1)),
        (exp(-abs(theta - 3)), (-oo, oo), stats.laplace(3)),
        (1 / (1 + theta**2), (-oo, oo), stats.cauchy()),
    ],
)
def test_intervals_against_scipy(build, kernel, support, known):
    after = build(kernel, 1, support)
    assert floats(after.interval(0.9)) == approx(known.interval(0.9))
    shortest = optimize.minimize_scalar(
        lambda p: known.ppf(p + 0.9) - known.ppf(p), bounds=(0, 0.1), options={"xatol": 1e-13}
    )
    ends = known.ppf([shortest.x, shortest.x + 0.9])
    assert floats(after.interval(0.9, "hpd")) == approx(ends, abs=1e-5 * shortest.fun)


def test_intervals_with_symbols():
    x, n = sp.symbols("x n", positive=True)
    reading = c4.Posterior(theta, 1, exp(-((x - theta) ** 2) / 2))
    assert reading.interval(0.95, "hpd") == reading.interval(0.95)
    assert float(reading.interval(0.95)[1] - x) == approx(1.959964)
    largest = c4.Posterior(theta, 1 / theta, theta**-n, (x, oo))
    assert largest.interval(0.9, "hpd") == (x, x * 10 ** (1 / n))


@pytest.mark.parametrize(
    ("kernel", "support", "message"),
    [
        (exp(-(theta**2) / 2) + exp(-((theta - 20) ** 2) / 2), (-oo, oo), r"1.64485\), \(18.3551"),
        (1 / sp.sqrt(theta * (1 - theta)), (0, 1), r"not one interval, but \(0, "),
        (1, (0, 1), "level"),
    ],
)
def test_no_one_interval_is_highest(build, kernel, support, message):
    with pytest.raises(ValueError, match=message):
        build(kernel, 1, support).interval(0.9, "hpd")


def test_a_break_even_point_that_is_a_symbol():
    b, mu = sp.symbols("b mu")
    regret = c4.Posterior(theta, exp(-((theta - mu) ** 2) / (2 * 2885**2))).expect(
        sp.Max(0, 6 * (b - theta))
    )
    assert float(regret.subs({b: 6000, mu: 8000})) == approx(2501.675, abs=5e-4)
