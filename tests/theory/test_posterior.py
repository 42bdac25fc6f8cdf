"""Posteriors with numbers for parameters, in closed form and by quadrature."""

import math
import pickle

import numpy as np
import pytest
import sympy as sp
from pytest import approx
from scipy import stats
from sympy import Rational as R
from sympy import exp, oo, sqrt

import chapter4 as c4

t = sp.Symbol("theta")
LINE, HALF, UNIT = (-oo, oo), (0, oo), (0, 1)


def normal(x, mean, variance):
    return exp(-((x - mean) ** 2) / (2 * variance)) / sqrt(2 * sp.pi * variance)


@pytest.fixture(params=["exact", "numeric"])
def build(request):
    def posterior(prior, likelihood=1, support=LINE):
        return getattr(c4.Posterior(t, prior, likelihood, support), request.param)()

    return posterior


def close(value, expected, rel=1e-8, abs=0):
    assert float(value) == approx(float(expected), rel=rel, abs=abs)


def test_iq_score(build):
    """Berger (1985), as given in public course notes; the attribution is recalled."""
    iq = build(normal(t, 100, 225), normal(115, t, 100))
    close(iq.mean(), R(1435, 13))
    close(iq.variance(), R(900, 13))
    close(iq.mode(), R(1435, 13))
    close(iq.marginal, normal(115, 100, 325))
    close(iq.quantile(0.025), 94.0767292823341)
    close(iq.quantile(0.975), 126.692501486897)
    close(iq.cdf(100), 0.106001715461413)
    close(iq.cdf(90), 0.00714428147813859)
    close(iq.cdf(110) - iq.cdf(90), 0.474421170330466)
    close(iq.density.subs(t, 100), normal(100, R(1435, 13), R(900, 13)))


def test_iq_where_underestimates_cost_double(build):
    """Berger (1985), section 4.4: recalled, then recomputed."""
    iq = build(normal(t, 100, 225), normal(115, t, 100))
    close(iq.estimate(c4.linear_loss(under=2, over=1)), 113.968483146197)


@pytest.mark.parametrize(
    ("prior", "shape", "rate"),
    [(t * exp(-t), 3, 2), (1, 2, 1), (1 / t, 1, 1), (1 / sqrt(t), R(3, 2), 1)],
)
def test_one_donor_match(build, prior, shape, rate):
    """Georgia Tech ISYE 6420, from the public notes areding/6420-pymc."""
    donors = build(prior, t * exp(-t), HALF)
    close(donors.mean(), shape / rate)
    close(donors.variance(), shape / rate**2)


def random_cases():
    rng = np.random.default_rng(4)
    for __ in range(4):
        a, b, s = (float(f"{x:.3g}") for x in 10 ** rng.uniform(-1, 2.5, 3))
        m = round(rng.normal(0, 1000), 2)
        yield exp(-((t - m) ** 2) / s**2 / 2), LINE, stats.norm(m, s)
        yield t ** (a - 1) * (1 - t) ** (b - 1), UNIT, stats.beta(a, b)
        yield (t - 2) ** (a - 1) * (7 - t) ** (b - 1), (2, 7), stats.beta(a, b, 2, 5)
        yield t ** (a - 1) * exp(-b * t), HALF, stats.gamma(a, scale=1 / b)
        yield t ** (-a - 3) * exp(-b / t), HALF, stats.invgamma(a + 2, scale=b)
        yield t ** (-a - 3), (s, oo), stats.pareto(a + 2, scale=s)
        yield (1 + (t - m) ** 2 / (a + 2)) ** (-(a + 3) / 2), LINE, stats.t(a + 2, m)
        yield t ** (a - 1) * (1 + t) ** (-a - b - 2), HALF, stats.betaprime(a, b + 2)


@pytest.mark.sweep
@pytest.mark.parametrize(("kernel", "support", "known"), list(random_cases()))
def test_against_scipy(build, kernel, support, known):
    posterior = build(kernel, 1, support)
    close(posterior.mean(), known.mean())
    close(posterior.variance(), known.var(), rel=1e-7)
    for q in (0.01, 0.5, 0.9):
        close(posterior.quantile(q), known.ppf(q), rel=1e-7)
    middle = float(f"{known.median():.9g}")
    close(posterior.cdf(middle), known.cdf(middle), rel=1e-6)
    close(posterior.pdf(middle), known.pdf(middle), rel=1e-6)


HARD = {
    "distant": (normal(t, 5000, 1), LINE, stats.norm(5000)),
    "less distant": (normal(t, 50, 1), LINE, stats.norm(50)),
    "narrow": (normal(t, 5000, 1e-12), LINE, stats.norm(5000, 1e-6)),
    "expanded": (exp(sp.expand(-((t - 5000) ** 2) * 10**12 / 2)), LINE, stats.norm(5000, 1e-6)),
    "wide": (normal(t, 1, 10**24), LINE, stats.norm(1, 1e12)),
    "arcsine": (1 / sqrt(t * (1 - t)), UNIT, stats.beta(0.5, 0.5)),
    "two poles": ((t * (1 - t)) ** -0.99, UNIT, stats.beta(0.01, 0.01)),
    "gamma 0.1": (t**-0.9 * exp(-t), HALF, stats.gamma(0.1)),
    "gamma 0.001": (t**-0.999 * exp(-t), HALF, stats.gamma(0.001)),
    "a million trials": (t**300000 * (1 - t) ** 700000, UNIT, stats.beta(300001, 700001)),
    "barely a variance": (t**-3.01, (1, oo), stats.pareto(2.01)),
    "lognormal": (exp(-(sp.log(t) ** 2) / 18) / t, HALF, stats.lognorm(3)),
    "kinked": (exp(-abs(t - 300) * 7), LINE, stats.laplace(300, 1 / 7)),
    "logistic": (exp(t - 4) / (1 + exp(t - 4)) ** 2, LINE, stats.logistic(4)),
    "gumbel": (exp(-t - exp(-t)), LINE, stats.gumbel_r()),
    "far tail": (normal(t, 0, 1), (30, oo), stats.truncnorm(30, np.inf)),
    "skewed": (normal(t, 0, 1) * (1 + sp.erf(5 * t / sqrt(2))), LINE, stats.skewnorm(5)),
    "cosine": (1 + sp.cos(t), (-sp.pi, sp.pi), stats.cosine()),
    "inner pole": (exp(-abs(t - 3)) / sqrt(abs(t - 3)), LINE, stats.dgamma(0.5, 3)),
}


@pytest.mark.parametrize("name", HARD)
def test_hard_integrands(name):
    kernel, support, known = HARD[name]
    posterior = c4.Posterior(t, kernel, 1, support).numeric()
    assert isinstance(posterior.mean(), float)
    close(posterior.mean(), known.mean(), rel=1e-9, abs=1e-9 * known.std())
    close(posterior.variance(), known.var(), rel=1e-6)
    for q in (1e-9, 0.3, 0.999):
        close(posterior.quantile(q), known.ppf(q), rel=1e-6, abs=1e-300)


def test_distant_peaks_are_all_found(build):
    prior = 0.5 * normal(t, 0, 1) + 0.3 * normal(t, 5000, 1e-6) + 0.2 * normal(t, -(10**6), 4)
    posterior = build(prior)
    close(posterior.marginal, 1)
    close(posterior.mean(), 1500 - 200000)
    close(posterior.cdf(100), 0.7)
    close(posterior.mode(), 5000)


def test_a_narrow_component_under_a_broad_one():
    spike = exp(-(sp.log(t / 7) ** 2) * 10**10 / 2) / t * 10**5 / sqrt(2 * sp.pi)
    posterior = c4.Posterior(t, spike + exp(-t / 100) / 100, 1, HALF).numeric()
    close(posterior.mean(), (7 + 100) / 2)


@pytest.mark.slow
def test_thousands_of_observations():
    data = np.random.default_rng(1).normal(20, 3, 2000).round(2)
    exact = c4.Posterior(t, 1, sp.Mul(*(exp(-((t - x) ** 2) / 18) for x in data)))
    log_marginal = -data.var() * 2000 / 18 + math.log(2 * math.pi * 9 / 2000) / 2
    for posterior in (exact, exact.numeric()):
        close(posterior.mean(), data.mean())
        close(posterior.variance(), 9 / 2000)
        close(sp.log(sp.N(posterior.marginal)), log_marginal)


def test_many_cauchy_observations():
    data = (stats.cauchy.rvs(size=300, random_state=2) + 40).round(2)
    posterior = c4.Posterior(t, 1, sp.Mul(*(1 / (1 + (t - x) ** 2) for x in data))).numeric()
    grid = np.linspace(38, 42, 4001)
    logs = stats.cauchy.logpdf(data[:, None], grid).sum(axis=0)
    close(posterior.mean(), np.average(grid, weights=np.exp(logs - logs.max())))


@pytest.mark.parametrize(
    "uniform",
    [
        lambda x: sp.Piecewise((1 / t, t >= x), (0, True)),
        lambda x: sp.Piecewise((0, t < x), (1 / t, True)),
        lambda x: sp.Piecewise((1 / t, (x > 0) & (x < t))),
        lambda x: sp.Heaviside(t - x) / t,
        lambda x: sp.Piecewise((1 / t, x / t <= 1), (0, True)),
    ],
)
def test_six_uniform_likelihoods(build, uniform):
    posterior = build(1 / t, sp.Mul(*map(uniform, [3.1, 9.5, 4, 7.2, 0.6, 8])), HALF)
    close(posterior.mean(), 9.5 * 6 / 5)
    close(posterior.mode(), 9.5)
    assert posterior.cdf(9) == 0
    assert posterior.density.subs(t, 9) == 0


def test_truncation_is_not_ignored(build):
    close(build(normal(t, 1, 4), 1, HALF).mean(), stats.truncnorm(-0.5, np.inf, 1, 2).mean())
    close(build(1, t**2 * (1 - t), (0, 0.5)).mean(), R(9, 25))
    close(build(1, exp(-t), (0, 2)).variance(), stats.truncexpon(2).var())
    close(build(1, exp(-t), (3, oo)).mean(), 4)
    close(build(1, t * exp(-t), (1, oo)).mean(), 2.5)
    close(build(1, 1 / (1 + t**2), (0, 1)).mean(), 2 * math.log(2) / math.pi)


def test_triangular_prior(build):
    posterior = build(sp.Piecewise((4 * t, t < 0.5), (4 - 4 * t, True)), t, UNIT)
    close(posterior.mean(), R(7, 12))
    close(posterior.cdf(0.5), R(1, 3))
    close(posterior.mode(), 0.5)


@pytest.mark.parametrize(
    ("prior", "likelihood", "support"),
    [
        (1 / (t * (1 - t)), (1 - t) ** 10, UNIT),
        (1 / (t * (1 - t)), t**10, UNIT),
        (1 / t, 1, (1, oo)),
        (1 / t, exp(-3 * t), HALF),
        (1 / t, normal(50, t, 1), HALF),  # the pole is e⁻¹²⁵⁰ times the peak, but it is a pole
        (1 / t, normal(5000, t, 1e-6), HALF),
        (1, 1, LINE),
        (1, exp(t) / (1 + exp(t)), LINE),
        (1, 1 / sqrt(1 + t**2), LINE),
        (1 / (t * sp.log(t)), 1, (2, oo)),
        (1 / t**2, 1 - exp(-t), HALF),
        (1 / abs(t - 1), normal(3, t, 1), LINE),
        (1, exp(t**2), LINE),
        (1 / sp.cos(t), 1, (0, sp.pi / 2)),
    ],
)
def test_improper(build, prior, likelihood, support):
    posterior = build(prior, likelihood, support)
    assert posterior.marginal == oo
    assert "improper" in repr(posterior)
    for ask in (
        lambda: posterior.density,
        lambda: posterior.cdf(0.5),
        lambda: posterior.quantile(0.5),
        posterior.mean,
        posterior.variance,
        posterior.mode,
    ):
        with pytest.raises(c4.ImproperPosterior):
            ask()


@pytest.mark.parametrize(
    ("kernel", "support", "missing"),
    [
        (1 / (1 + t**2), LINE, "mean"),
        (1 / (1 + (t - 3) ** 2), LINE, "mean"),
        (1 / (1 + t**2), HALF, "mean"),
        (1 / (1 + abs(t)) ** 2, LINE, "mean"),
        (normal(t, 0, 1) + 1e-30 / (1 + t**2), LINE, "mean"),
        (t**-2 * exp(-1 / t), HALF, "mean"),
        (t**-2.5 * exp(-1 / t), HALF, "variance"),
        (t**-3, (1, oo), "variance"),
        ((2 + t**2) ** -1.5, LINE, "variance"),
    ],
)
def test_missing_moments(build, kernel, support, missing):
    posterior = build(kernel, 1, support)
    for name in {missing, "variance"}:
        with pytest.raises(ValueError, match=f"no {name}") as caught:
            getattr(posterior, name)()
        assert not isinstance(caught.value, c4.ImproperPosterior)
    assert math.isfinite(posterior.quantile(0.5))


@pytest.mark.parametrize(
    ("prior", "likelihood", "support", "name"),
    [
        (-1, normal(0, t, 1), LINE, "prior"),
        (t, t, (-1, 1), "prior"),
        (1, t * (1 - t), (0, 2), "likelihood"),
        (sqrt(t), exp(-(t**2)), LINE, "prior"),
        (sp.sin(t), 1, (0, 4), "prior"),
        (1, t**2 * exp(-(t**2)) * sp.log(t), HALF, "likelihood"),
    ],
)
def test_negative_densities(build, prior, likelihood, support, name):
    with pytest.raises(ValueError, match=f"{name} is negative"):
        build(prior, likelihood, support).mean()


def test_modes(build):
    assert build(t**-0.5, exp(-t), HALF).mode() == 0
    assert build(1, t**3, UNIT).mode() == 1
    assert build(normal(t, -1, 1), 1, HALF).mode() == 0
    close(build(t**2, exp(-(t**3)), HALF).mode(), (2 / 3) ** (1 / 3))
    close(build(t**0.25, exp(-t / 2), HALF).mode(), 0.5, rel=1e-7)
    twins = normal(t, -5, 1) + normal(t, 5, 1)
    for prior, support in [(1, UNIT), (1 / sqrt(t - t**2), UNIT), (twins, LINE)]:
        with pytest.raises(ValueError, match="no single mode"):
            build(prior, 1, support).mode()


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: c4.Posterior("theta", 1), "sympy symbol"),
        (lambda: c4.Posterior(t, lambda t: t), "Python function"),
        (lambda: c4.Posterior(t, 1, sp.Symbol("theta", positive=True)), "two symbols"),
        (lambda: c4.Posterior(t, 1, sp.Symbol("θ") ** 3, UNIT), "two symbols"),
        (lambda: c4.Posterior(t, sp.Symbol(r"\theta"), t, UNIT), "two symbols"),
        (lambda: c4.Posterior(t, t ** sp.Symbol("n"), t ** sp.Symbol("n", real=True)), "two sym"),
        (lambda: c4.Posterior(t, 1, t, UNIT).expect(sp.Symbol("ϑ")), "two symbols"),
        (lambda: c4.Posterior(t, 1, sp.Symbol("p") ** 3, UNIT), "no theta in the likelihood"),
        (lambda: c4.Posterior(t, 1 - sp.Symbol("p"), t, UNIT), "no theta in the prior"),
        (lambda: c4.Posterior(t, 1, t, UNIT).numeric().cdf(t), "value to theta"),
        (lambda: c4.Posterior(t, 1, 1, UNIT).estimate(lambda a, b: (a - b) ** 2 / b), "function"),
        (lambda: c4.Posterior(t, 1, t, UNIT).interval(95), "between 0 and 1"),
        (lambda: c4.Posterior(t, 1, t, UNIT).interval(0.9, "short"), "hpd"),
        (lambda: c4.Posterior(t, 1, 1, (1, 0)), "low < high"),
        (lambda: c4.Posterior(t, sp.DiracDelta(t)), "point mass"),
        (lambda: c4.Posterior(t, 1, sp.Heaviside(t - 2), UNIT), "impossible"),
        (lambda: c4.Posterior(t, 1, 1, UNIT).quantile(95), "between 0 and 1"),
        (lambda: c4.Posterior(t, t ** sp.Symbol("n"), 1, UNIT).numeric(), "value to n"),
        (lambda: c4.Posterior(t, 1, 1, UNIT).estimate(c4.linear_loss), "function of"),
        (lambda: c4.Posterior(t, 1, 1, UNIT).estimate(t**2), "function of"),
    ],
)
def test_bad_input(make, message):
    with pytest.raises(ValueError, match=message):
        make()


def test_immutable_pickled_and_shown(build):
    posterior = build(1, t**4 * (1 - t) ** 8, UNIT)
    assert "0.357" in repr(posterior)
    assert r"\theta^{4}" in posterior._repr_markdown_()
    assert pickle.loads(pickle.dumps(posterior)).mean() == posterior.mean()
    with pytest.raises(AttributeError):
        posterior.prior = 2


def test_far_tails_keep_their_digits(build):
    gamma = build(1, t**100 * exp(-100 * t), HALF)
    close(gamma.cdf(0.01), stats.gamma(101, scale=0.01).cdf(0.01))
    close(build(normal(t, 3, 1)).cdf(-30), stats.norm.cdf(-33))
    close(build(normal(t, 3, 1)).quantile(1e-30), stats.norm.ppf(1e-30, 3))


def test_genetic_linkage(build):
    counts = build(1, (2 + t) ** 125 * (1 - t) ** 38 * t**34, UNIT)
    grid = np.linspace(0, 1, 2001)
    weights = (2 + grid) ** 125 * (1 - grid) ** 38 * grid**34
    close(counts.mean(), np.average(grid, weights=weights))


@pytest.mark.parametrize(
    ("kernel", "support", "known"),
    [
        (t**-6 * exp(-60 / t), HALF, stats.invgamma(5, scale=60)),
        (t**-0.9 * exp(-t), HALF, stats.gamma(0.1)),
        (normal(t, 5000, 1e-6), LINE, stats.norm(5000, 1e-3)),
        (exp(-t - exp(-t)), LINE, stats.gumbel_r()),
        (1 / (1 + t**2), LINE, stats.cauchy()),
    ],
)
def test_the_cdf_at_any_distance(kernel, support, known):
    posterior = c4.Posterior(t, kernel, 1, support).numeric()
    for x in (1e-200, 1e-50, 6.8e-11, 0.1, 1000, 1e9, 1e30, 1e200):
        with np.errstate(over="ignore"):
            below, above = known.cdf([-x, x])
        close(posterior.cdf(-x), below, rel=1e-7, abs=1e-300)
        close(posterior.cdf(x), above, rel=1e-7, abs=1e-300)
