"""The notebooks' check passes on equal results, and fails on any other."""

import numpy as np
import pytest
import sympy as sp

import chapter4 as c4

p = sp.Symbol("p")


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (sp.Matrix([[1, sp.Rational(1, 3)]]), {"a1": 1.0, "a2": 1 / 3}),
        (sp.sqrt(2) * 10**12, np.float64(2e24) ** 0.5),
        (0, 0.1 + 0.2 - 0.3),
        (["metro", "bike"], ("metro", "bike")),
        ((1 - p) ** 2, 1 - 2 * p + p**2),
        ([], ()),
    ],
)
def test_equal_results_agree(first, second):
    assert repr(c4.agree(first, second)).startswith("✓ The two routes agree:")


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ([1, 2], [2, 1]),
        ([1, 2], [1]),
        ([], [0.5]),
        (0.4328, 0.43281),
        (["metro"], ["bus"]),
        ("1", 1),
        (p, 1 - p),
        (np.nan, np.nan),
        (sp.oo, 1e300),
    ],
)
def test_other_results_do_not(first, second):
    with pytest.raises(AssertionError, match="disagree"):
        c4.agree(first, second)


def test_a_loose_agreement_shows_both_sides():
    assert "within 0.02: 0.967 against 0.97" in repr(c4.agree(0.967, 0.97, within=0.02))
    with pytest.raises(AssertionError):
        c4.agree(0.967, 0.94, within=0.02)
