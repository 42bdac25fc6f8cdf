"""A formula is right or undefined at any values of its symbols, of either sign.

The oracle is the posterior built again with those numbers, by quadrature alone.
"""

from contextlib import suppress
from functools import cache

import pytest
import sympy as sp
from hypothesis import example, given, settings
from hypothesis import strategies as st
from sympy import Rational as R
from sympy import exp, log, oo

import chapter4 as c4

t, x, y = sp.symbols("theta x y")
KERNELS = {
    "line": (t * x + (1 - t) * y, (0, 1)),
    "power of a line": ((1 + x * t) ** y, (0, 1)),
    "square": ((t - x) ** 2 + y**2, (0, 1)),
    "beta": (t**x * (1 - t) ** y, (0, 1)),
    "beta with a free end": (t * (x - t) ** y, (0, x)),
    "beta prime": (t * (x + t) ** (-2 * y), (0, oo)),
    "gamma": (t**x * exp(-y * t), (0, oo)),
    "mirrored gamma": ((x * t) ** y * exp(t), (-oo, 0)),
    "truncated gamma": (t**x * exp(-y * t), (0, 2)),
    "exponential on an interval": (exp(x * t), (y, 3)),
    "inverse gamma": (t ** (-2 * x) * exp(-y / t), (0, oo)),
    "normal": (exp(-y * (t - x) ** 2), (-oo, oo)),
    "truncated normal": (exp(-((t - x) ** 2) / y), (0, 2)),
    "lognormal": (exp(-y * log(t / x) ** 2), (0, oo)),
    "pareto": (t ** (-2 * y), (x, oo)),
    "uniform reading": (sp.Heaviside(t - x) * t**y, (0, 3)),
    "student": ((x + t**2) ** -y, (-oo, oo)),
    "mixture": (exp(-x * t) + t * exp(-y * t), (0, oo)),
    "mixture with a weight": (x * exp(-t) + (3 - x) * exp(-5 * t) / (1 + y**2), (0, oo)),
    "steps": (sp.Piecewise((x, t < 0.5), (y, True)), (0, 1)),
    "laplace": (exp(-y * abs(t - x)), (-oo, oo)),
    "shifted": ((t + x) * exp(-y * t), (0, oo)),
}
SUMMARIES = {
    "marginal": lambda p: p.marginal,
    "density": lambda p: p.density.subs(t, inside(*p._given_support)),
    "mean": lambda p: p.mean(),
    "variance": lambda p: p.variance(),
    "mode": lambda p: p.mode(),
    "cdf": lambda p: p.cdf(R(2, 7)),
    "quantile": lambda p: p.quantile(0.3),
    "second moment": lambda p: p.expect(t**2),
    "squared loss": lambda p: p.estimate(c4.squared_loss),
}
numbers = st.integers(-12, 16).map(lambda n: R(n, 4))


def inside(low, high):
    return -1 if low == -oo else low + R(1, 7)


@cache
def formulas(name):
    kernel, support = KERNELS[name]
    posterior, found = c4.Posterior(t, kernel, 1, support), {}
    for summary, find in SUMMARIES.items():
        with suppress(ValueError):  # a refusal
            found[summary] = find(posterior)
    return found


def compare(name, values):
    """Check each formula that has a value here, and return those values."""
    at = {summary: formula.subs(values) for summary, formula in formulas(name).items()}
    at = {summary: value for summary, value in at.items() if not value.has(sp.nan, sp.zoo)}
    kernel, support = sp.Tuple(*KERNELS[name]).subs(values)
    if kernel == 0:
        assert set(at.values()) <= {0}
    elif at:
        oracle = c4.Posterior(t, kernel, 1, support).numeric()
        for summary, value in at.items():
            expected = float(SUMMARIES[summary](oracle))
            assert complex(value) == pytest.approx(expected, rel=1e-6, abs=1e-7), summary
    return at


@pytest.mark.sweep
@pytest.mark.parametrize("name", KERNELS)
@settings(max_examples=15, deadline=None, derandomize=True, database=None)
@given(numbers, numbers)
@example(R(-1, 2), R(-1, 2))
def test_right_or_undefined(name, first, second):
    compare(name, {x: first, y: second})


@pytest.mark.sweep
@pytest.mark.parametrize("name", KERNELS)
def test_defined_where_the_book_uses_it(name):
    at = compare(name, {x: R(-7, 4) if "mirrored" in name else R(7, 4), y: R(9, 4)})
    assert {"marginal", "mean", "variance", "cdf", "squared loss"} <= set(at)
