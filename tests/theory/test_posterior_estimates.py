"""Bayes and generalised Bayes estimates."""

import math
import pickle

import numpy as np
import pytest
import sympy as sp
from pytest import approx
from scipy import stats
from sympy import exp, log, oo

import chapter4 as c4

t = sp.Symbol("theta")
GAMMA = stats.gamma(5, scale=1 / 2)


@pytest.fixture(params=["exact", "numeric"])
def build(request):
    def posterior(kernel, support=(-oo, oo)):
        return getattr(c4.Posterior(t, kernel, 1, support), request.param)()

    return posterior


def stein(theta, a):
    return a / theta - log(a / theta) - 1


@pytest.mark.sweep
@pytest.mark.parametrize(
    ("loss", "best"),
    [
        (c4.squared_loss, 2.5),
        (c4.absolute_loss, GAMMA.median()),
        (c4.linear_loss(3, 1), GAMMA.ppf(0.75)),
        (c4.linex_loss(0.37), 5 * math.log(1 + 0.37 / 2) / 0.37),
        (c4.linex_loss(-1), 5 * math.log(2)),
        (stein, 2),
        (lambda theta, a: (theta - a) ** 2 / theta, 2),
        (lambda theta, a: (a / theta - 1) ** 2, 1.5),
        (lambda theta, a: (theta**2 - a) ** 2, 7.5),
        (lambda theta, a: (theta - a) ** 2 / a, math.sqrt(7.5)),
        (lambda theta, a: (log(a) - log(theta)) ** 2, math.exp(sp.digamma(5)) / 2),
        (lambda theta, a: abs(theta - a) / theta, stats.gamma(4, scale=1 / 2).median()),
        (lambda theta, a: abs(theta**4 - a), GAMMA.median() ** 4),
        (lambda theta, a: sp.Piecewise((0, abs(theta - a) < 1), (1, True)), 1 / math.tanh(0.5)),
        (lambda theta, a: 3 * (theta - a) if theta > a else a - theta, GAMMA.ppf(0.75)),
        (lambda theta, a: 0 if abs(theta - a) < 1 else 1, 1 / math.tanh(0.5)),
        (lambda theta, a: a / theta - math.log(a / theta) - 1, 2),
        (lambda theta, a: np.exp(a - theta) - (a - theta) - 1, 5 * math.log(1.5)),
    ],
)
def test_estimates_from_a_gamma_posterior(build, loss, best):
    assert float(build(t**4 * exp(-2 * t), (0, oo)).estimate(loss)) == approx(best, rel=1e-6)


def test_linex_for_a_normal_posterior():
    """Varian's (1975) loss, as given in public course notes."""
    mu, sigma, c = *sp.symbols("mu sigma"), sp.Symbol("c", nonzero=True)
    posterior = c4.Posterior(t, exp(-((t - mu) ** 2) / (2 * sigma**2)))
    assert sp.expand(posterior.estimate(c4.linex_loss(c))) == mu - c * sigma**2 / 2


def test_linex_far_from_zero(build):
    posterior = build(exp(-((t - 5000) ** 2) / 200))
    assert float(posterior.estimate(c4.linex_loss(3))) == approx(5000 - 150, abs=1e-7)


def test_symbolic_estimates():
    x, n, a, b = sp.symbols("x n a b", positive=True)
    assert sp.expand(
        c4.Posterior(t, 1, exp(-((x - t) ** 2) / 2)).estimate(lambda t, a: (t**2 - a) ** 2)
    ) == (x**2 + 1)
    coin = c4.Posterior(t, 1, t**x * (1 - t) ** (n - x), (0, 1))
    assert coin.estimate(lambda t, a: (t - a) ** 2 / (t * (1 - t))) == sp.Piecewise((x / n, n > x))
    scale = c4.Posterior(t, t ** (-a - 1) * exp(-b / t), 1, (0, oo))
    assert scale.estimate(stein) == b / a


def test_where_the_marginal_is_infinite(build):
    haldane = build((1 - t) ** 9 / t, (0, 1))
    assert haldane.estimate(c4.squared_loss) == 0
    assert haldane.estimate(c4.absolute_loss) == 0
    assert float(haldane.estimate(lambda t, a: t * (t - a) ** 2)) == approx(1 / 11)
    assert build(t**9 / (1 - t), (0, 1)).estimate(c4.squared_loss) == 1
    assert build((1 - t) ** 10, (0, 1)).estimate(lambda t, a: (t - a) ** 2 / (t - t**2)) == 0
    flat = build(exp(-3 / t) / t, (0, oo))
    assert float(flat.estimate(lambda t, a: (t - a) ** 2 / t**4)) == approx(1)
    for hopeless in (flat, build(1), build(1 / (t - t**2), (0, 1))):
        with pytest.raises(c4.ImproperPosterior):
            hopeless.estimate(c4.squared_loss)


def test_infinite_expected_loss(build):
    cauchy = build(1 / (1 + (t - 2) ** 2))
    for posterior, loss in [
        (cauchy, c4.squared_loss),
        (cauchy, c4.linex_loss(1)),
        (build(t * exp(-t), (0, oo)), c4.linex_loss(-1)),
        (build(exp(-(log(t) ** 2)), (0, oo)), c4.linex_loss(-0.001)),
    ]:
        with pytest.raises(ValueError, match="infinite for every estimate"):
            posterior.estimate(loss)
    assert float(cauchy.estimate(c4.absolute_loss)) == approx(2)


@pytest.mark.parametrize(
    "loss", [lambda t, a: t - a, lambda t, a: -((t - a) ** 2), lambda t, a: t, lambda t, a: exp(a)]
)
def test_no_minimum(build, loss):
    with pytest.raises(ValueError, match="no minimum"):
        build(exp(-(t**2))).estimate(loss)


def test_the_better_of_two_distant_peaks(build):
    posterior = build(2 * exp(-(t**2)) + 3 * exp(-((t - 900) ** 2)))
    assert float(posterior.estimate(lambda t, a: 1 - exp(-((t - a) ** 2)))) == approx(900)


def test_losses_on_arrays():
    a = np.array([1.0, 4.0])
    assert c4.linear_loss(2, 1)(3, a).tolist() == [4, 1]
    linex = pickle.loads(pickle.dumps(c4.linex_loss(1)))
    assert linex(3, a) == approx([math.exp(-2) + 1, math.e - 2])
    for bad in (lambda: c4.linear_loss(-1, 1), lambda: c4.linex_loss(0)):
        with pytest.raises(ValueError):
            bad()


def test_gentle_linex_approaches_the_mean(build):
    posterior = build(exp(-((t - 3) ** 2) / 2))
    assert float(posterior.estimate(c4.linex_loss(1e-9))) == approx(3 - 5e-10, abs=1e-11)


def test_haldane_with_a_loss_for_floats_only(build):
    assert build((1 - t) ** 3 / t, (0, 1)).estimate(lambda t, a: math.pow(t - a, 2)) == 0


def test_names_count_before_order(build):
    posterior = build(t**4 * exp(-2 * t), (0, oo))
    a = sp.Symbol("a")
    for loss in (
        lambda a, theta: stein(theta, a),
        lambda guess, θ: stein(θ, guess),
        lambda a, t: stein(t, a),
        lambda u, v: stein(u, v),
        sp.Lambda((a, t), stein(t, a)),
    ):
        assert float(posterior.estimate(loss)) == approx(2)


TWINS = exp(-((t - 20) ** 2)) + exp(-((t + 20) ** 2))
GAP = sp.Piecewise((1, abs(t) > 1), (0, True))


@pytest.mark.parametrize(
    ("kernel", "support", "loss"),
    [
        (GAP, (-2, 2), c4.absolute_loss),
        (TWINS, (-oo, oo), c4.absolute_loss),
        (TWINS, (-oo, oo), lambda t, a: 1 - exp(-((t - a) ** 2))),
        (1, (0, 1), lambda t, a: 0 if abs(t - a) < 0.1 else 1),
        (1, (0, 1), lambda t, a: sp.Piecewise((0, abs(t - a) < 0.6), (1, True))),
        (exp(-((t - 3) ** 2)), (-oo, oo), lambda t, a: (t**2 - a**2) ** 2),
    ],
)
def test_tied_estimates_are_refused(build, kernel, support, loss):
    with pytest.raises(ValueError, match="No one estimate"):
        build(kernel, support).estimate(loss)


def test_a_median_between_two_peaks(build):
    assert float(build(GAP, (-2, 2)).quantile(0.5)) == approx(-1)
    with pytest.raises(ValueError, match="six digits"):
        build(TWINS).quantile(0.5)


def test_a_formula_is_an_estimate_only_where_it_is_a_minimum():
    x = sp.Symbol("x")
    reading = c4.Posterior(t, 1, exp(-((x - t) ** 2) / 2))
    for loss, at_8, at_minus_8 in [
        (lambda t, a: (t - exp(a)) ** 2, log(8), sp.nan),
        (lambda t, a: (t - a**3) ** 2, 2, -2),
        (lambda t, a: x * (t - a) ** 2, 8, sp.nan),
    ]:
        best = reading.estimate(loss)
        assert (best.subs(x, 8), best.subs(x, -8)) == (at_8, at_minus_8)


def test_linex_with_symbols_is_real():
    x, k = sp.symbols("x k")
    prior, loss, values = (x - t) ** k, c4.linex_loss(-0.5), {x: 2, k: -0.25}
    formula = c4.Posterior(t, prior, 1, (0, 1)).estimate(loss)
    number = c4.Posterior(t, prior.subs(values), 1, (0, 1)).numeric().estimate(loss)
    assert complex(formula.subs(values)) == approx(number)
