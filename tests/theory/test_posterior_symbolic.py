"""Closed forms with symbolic parameters, and the limit on sympy's time."""

import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
import sympy as sp
from sympy import Rational as R
from sympy import exp, oo, sqrt

import chapter4 as c4
from chapter4.solvers.integration import errors
from chapter4.solvers.integration.conditions import unguarded


@pytest.fixture(params=[{}, {"real": True}, {"positive": True}], ids=str)
def symbols(request):
    return sp.symbols("theta x n a b", **request.param)


def normal(x, mean, variance):
    return exp(-((x - mean) ** 2) / (2 * variance)) / sqrt(2 * sp.pi * variance)


def bare(formula):
    return unguarded(formula)[0]


def same(found, expected):
    """Equal at two sets of values. `simplify` cannot see that much without assumptions."""
    names = sorted(sp.Tuple(found, expected).free_symbols, key=str)
    for values in ([2.5, 3.25, 9, 0.3, 4, 1.5], [4.5, 1.25, 7, 0.6, 2, 2.5]):
        point = dict(zip(names, values, strict=False))
        assert complex(found.subs(point)) == pytest.approx(complex(expected.subs(point)))


def test_normal(symbols):
    t, x, mu, s, tau = symbols
    posterior = c4.Posterior(t, normal(t, mu, tau**2), normal(x, t, s**2), (-oo, oo))
    assert posterior.mean() == (mu * s**2 + tau**2 * x) / (s**2 + tau**2)
    assert posterior.variance() == s**2 * tau**2 / (s**2 + tau**2)
    same(posterior.marginal, normal(x, mu, s**2 + tau**2))
    same(posterior.density, normal(t, posterior.mean(), posterior.variance()))


def test_beta_binomial(symbols):
    t, x, n, a, b = symbols
    prior = t ** (a - 1) * (1 - t) ** (b - 1) / sp.beta(a, b)
    for likelihood in (t**x * (1 - t) ** (n - x), (t / (1 - t)) ** x * (1 - t) ** n):
        posterior = c4.Posterior(t, prior, sp.binomial(n, x) * likelihood, (0, 1))
        assert bare(posterior.mean()) == (a + x) / (a + b + n)
        same(posterior.mode(), (a + x - 1) / (a + b + n - 2))
        expected = sp.binomial(n, x) * sp.beta(a + x, b + n - x) / sp.beta(a, b)
        same(posterior.marginal, expected)


def test_beta_on_any_interval(symbols):
    t, low, high, a, b = symbols
    posterior = c4.Posterior(t, (t - low) ** (a - 1) * (high - t) ** (b - 1), 1, (low, high))
    same(posterior.mean(), low + (high - low) * a / (a + b))


def test_gamma_and_inverse_gamma(symbols):
    t, x, n, a, b = symbols
    poisson = exp(-n * t) * (n * t) ** x / sp.factorial(x)
    rate = c4.Posterior(t, t ** (a - 1) * exp(-b * t), poisson, (0, oo))
    assert bare(rate.mean()) == (a + x) / (b + n)
    variance = c4.Posterior(t, t ** (-a - 1) * exp(-b / t), normal(x, 0, t) ** n, (0, oo))
    same(variance.mean(), (b + n * x**2 / 2) / (a + n / 2 - 1))


def test_pareto(symbols):
    t, x, n, a, b = symbols
    prior = sp.Piecewise((a * b**a / t ** (a + 1), t > b), (0, True))
    posterior = c4.Posterior(t, prior, sp.Heaviside(t - x) / t**n, (0, oo))
    same(posterior.mean(), (a + n) * sp.Max(b, x) / (a + n - 1))
    same(posterior.quantile(0.5), sp.Max(b, x) * 2 ** (1 / (a + n)))


def test_a_sample_of_symbolic_size():
    t, x, (i, n) = sp.Symbol("t"), sp.IndexedBase("x"), sp.symbols("i n", integer=True)
    total = sp.Sum(x[i], (i, 1, n))
    counts = sp.Product(t ** x[i] * exp(-t) / sp.factorial(x[i]), (i, 1, n))
    assert bare(c4.Posterior(t, 1 / t, counts, (0, oo)).mean()) == total / n
    readings = sp.Product(normal(x[i], t, 4), (i, 1, n))
    assert sp.simplify(bare(c4.Posterior(t, 1, readings).mean()) - total / n) == 0


def test_however_it_is_written():
    t = sp.Symbol("t")
    kernel = t**4 * (1 - t) ** 8
    logs = exp(4 * sp.log(t) + 8 * sp.log(1 - t), evaluate=False)
    for form in (sp.expand(kernel), 0.3 * t**4.0 * (2 - 2 * t) ** 8, sqrt(kernel**2), logs):
        assert c4.Posterior(t, 1, form, (0, 1)).mean() == R(5, 14)
    assert c4.Posterior(t, 0.5**t, t, (0, oo)).mean() == 2 / sp.log(2)
    assert c4.Posterior(t, exp(-0.1 * t), t**0.5, (0, oo)).mean() == 15
    assert c4.Posterior(t, sqrt(t**2), exp(t), (-oo, 0)).mean() == -2


def test_errors_with_symbols(symbols):
    t, x, n, *__ = symbols
    with pytest.raises(c4.ImproperPosterior):
        c4.Posterior(t, 1 / (t * (1 - t)), (1 - t) ** n, (0, 1)).mean()
    with pytest.raises(c4.ImproperPosterior):
        c4.Posterior(t, 1 / t, normal(x, t, 1), (0, oo)).mean()
    with pytest.raises(ValueError, match="no mean"):
        c4.Posterior(t, 1, 1 / (1 + (x - t) ** 2), (-oo, oo)).mean()


def test_conditions_are_shown():
    t, a = sp.symbols("t a", positive=True)
    shown = repr(c4.Posterior(t, t ** (-a - 1) * exp(-1 / t)))
    assert "inverse gamma with shape a and scale 1" in shown
    assert "The mean needs a > 1." in shown


def test_other_cases_by_integration():
    t, b = sp.symbols("t b", positive=True)
    same(c4.Posterior(t, t**2, exp(-b * t**3)).mean(), sp.gamma(R(4, 3)) / b ** R(1, 3))
    assert c4.Posterior(t, sp.sin(t), 1, (0, sp.pi)).mean() == sp.pi / 2


def test_a_wrong_answer_from_sympy_is_caught(monkeypatch):
    t, b = sp.symbols("t b", positive=True)
    monkeypatch.setattr(sp, "integrate", lambda *args: R(7, 3))
    for prior in (sp.sin(t), b + sp.sin(t)):
        with pytest.raises(ValueError, match=r"\.numeric\(\)"):
            c4.Posterior(t, prior, 1, (0, 3)).marginal


def test_giving_up_works_in_any_thread_and_leaves_nothing_behind(monkeypatch):
    monkeypatch.setattr(errors, "SECONDS", 0.2)
    t = sp.Symbol("t")
    hard = c4.Posterior(t, 1 / (1 + t**4), exp(-((t - 1) ** 2)) * (2 + sp.sin(t**3)), (0, 3))
    threads, tracer = threading.active_count(), sys.gettrace()
    with ThreadPoolExecutor(1) as pool:
        for ask in (hard.mean, pool.submit(hard.mean).result):
            with pytest.raises(ValueError, match=r"\.numeric\(\)"):
                ask()
    assert (threading.active_count(), sys.gettrace()) == (threads, tracer)
    assert 0 < hard.numeric().mean() < 3


def test_lognormal_mixture_and_truncation():
    t, x = sp.Symbol("t"), sp.Symbol("x", real=True)
    same(c4.Posterior(t, normal(sp.log(t), x, 1) / t, 1, (0, oo)).mean(), exp(x + R(1, 2)))
    mixture = c4.Posterior(t, normal(t, 0, 1) + normal(t, 3, 1), normal(x, t, 1))
    same(mixture.marginal, normal(x, 0, 2) + normal(x, 3, 2))
    assert c4.Posterior(t, 1, normal(x, t, 1), (0, oo)).mode() == sp.Max(0, x)


def test_the_time_limit_hides_no_error_of_ours(monkeypatch):
    def broken(*args):
        raise NameError("ours")

    with pytest.raises(NameError):
        errors.patiently(broken)
    monkeypatch.setattr("chapter4.solvers.integration.antiderivative._of_polynomial", broken)
    t, x = sp.symbols("t x")
    for centre in (3, x):
        with pytest.raises(NameError):
            c4.Posterior(t, normal(t, 0, 1) + normal(t, centre, 1)).mean()


def test_declared_symbols_give_the_formulas_of_the_book():
    t, a, b = sp.symbols("t a b", positive=True)
    k, m = sp.symbols("k m", integer=True, nonnegative=True)
    coin = c4.Posterior(t, t ** (a - 1) * (1 - t) ** (b - 1), t**k * (1 - t) ** m, (0, 1))
    assert coin.mean() == coin.estimate(c4.squared_loss) == (a + k) / (a + b + k + m)
    assert c4.Posterior(t, t ** (a - 1) * exp(-b * t), t**k * exp(-t)).mean() == (a + k) / (b + 1)
    assert c4.Posterior(t, 1 / t, exp(-b / t) / t**3).estimate(c4.squared_loss) == b / 2


def test_a_line_may_rise_or_fall():
    t, x = sp.symbols("theta x")
    posterior = c4.Posterior(t, 1, t * x + (1 - t) * (1 - x), (0, 1))
    median, mode = posterior.quantile(0.5), posterior.mode()
    assert [median.subs(x, v) for v in (0.2, 0.5, 0.8)] == pytest.approx([0.361508, 0.5, 0.638492])
    assert [mode.subs(x, v) for v in (0.2, 0.5, 0.8, 2)] == [0, sp.nan, 1, sp.nan]


def test_improper_at_one_end_or_the_other():
    t, x = sp.symbols("theta x")
    posterior = c4.Posterior(t, t ** (x - 1), 1, (0, oo))
    assert posterior.marginal == oo
    with pytest.raises(c4.ImproperPosterior):
        posterior.mean()


def test_improper_at_every_sample_value_is_no_proof():
    t, x = sp.symbols("theta x", positive=True)
    with pytest.raises(ValueError, match="closed form"):
        c4.Posterior(t, t ** (x - 100) / (1 + exp(t)), 1, (0, 1)).marginal


def test_the_mode_under_jeffreys_prior(symbols):
    t, k, n, *__ = symbols
    mode = c4.Posterior(t, 1 / sqrt(t * (1 - t)), t**k * (1 - t) ** (n - k), (0, 1)).mode()
    assert [mode.subs({k: count, n: 10}) for count in (0, 3, 10)] == [0, R(5, 18), 1]


def test_a_posterior_is_the_next_prior():
    t, a, x = sp.symbols("t a x")
    first = c4.Posterior(t, t**a, 1 - t, (0, 1))
    mean = c4.Posterior(t, first.density, t**x, (0, 1)).mean()
    assert [mean.subs({a: value, x: 5}) for value in (1, -2)] == [R(7, 9), sp.nan]


@pytest.mark.parametrize(
    "spelling",
    [
        lambda t: exp(-(sp.log(t / 5) ** 2) / 2) / t,
        lambda t: exp(-((sp.log(t) - sp.log(5)) ** 2) / 2 - sp.log(t)),
        lambda t: exp(-(sp.log(25 / t**2) ** 2) / 8) / t,
        lambda t: (t / 5) ** (-sp.log(0.2 * t) / 2 - 1),
        lambda t: exp(-((sp.log(t / 5, 10) * sp.log(10)) ** 2) / 2) / t,
    ],
)
def test_the_lognormal_in_any_spelling(spelling):
    t = sp.Symbol("t")
    posterior = c4.Posterior(t, spelling(t), 1, (0, oo))
    assert (posterior.mean(), posterior.quantile(0.5)) == (5 * sqrt(sp.E), 5)


def test_other_spellings():
    t, a = sp.Symbol("t"), sp.Symbol("a", positive=True)
    assert c4.Posterior(t, exp(-(abs(t - a) ** 2))).quantile(0.5) == a
    assert c4.Posterior(t, sp.expand(t**a * (1 - t) ** 2), 1, (0, 1)).mode() == a / (a + 2)
    assert (
        c4.Posterior(t, sp.expand(t**a * exp(-t) * (t + 1) - t**a * exp(-t)), 1, (0, oo)).mode()
        == a + 1
    )
    expanded = c4.Posterior(t, 1, exp(sp.expand(-((t - 1000.5) ** 2) / 0.02)))
    assert (expanded.mean(), expanded.variance()) == (R(2001, 2), R(1, 100))
    assert "1000.5" in repr(expanded)


def test_a_forgotten_support():
    t, x, n = sp.symbols("t x n", positive=True)
    with pytest.raises(ValueError, match="give support"):
        c4.Posterior(t, 1, t**x * (1 - t) ** (n - x))
