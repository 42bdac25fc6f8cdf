"""Switch points against `bayes` at random points, and on ranges of any size."""

import numpy as np
import pytest
import sympy as sp
from hypothesis import given, settings
from hypothesis import strategies as st

import chapter4 as c4

x = sp.Symbol("x")
SHAPES = {
    "bell": lambda z: sp.exp(-(z**2) / 2),
    "cauchy": lambda z: 1 / (1 + z**2),
    "laplace": lambda z: sp.exp(-abs(z)),
}


def density(at, mean, spread, shape="bell"):
    return SHAPES[shape]((at - sp.S(mean)) / spread) / spread


def segments(first, second, low, high):
    choice = c4.wald(c4.Problem(loss={"a": [first], "b": [second]}))
    return c4.sensitivity(choice, x, low, high).segments


@pytest.mark.sweep
@pytest.mark.parametrize("ends", [(80, 120), (0, sp.oo), (-sp.oo, sp.oo), (-1e12, 1e15)])
def test_every_range_that_holds_the_switches_finds_them(ends):
    machine = c4.Problem(loss={"run": [1, 0, 1], "stop": [0, 1, 0]}, prior=[0.1, 0.8, 0.1])
    seen = machine.given([density(x, 95, 2), density(x, 100, 3), density(x, 105, 2)])
    points = c4.sensitivity(c4.bayes(seen), x, *ends).points
    assert [*map(float, points)] == pytest.approx([87.55, 94.45, 105.55, 112.45], abs=0.01)


@pytest.mark.slow
@settings(max_examples=8, deadline=None, derandomize=True, database=None)
@given(seed=st.integers(0, 10**6))
def test_each_segment_holds_the_bayes_actions(seed):
    rng = np.random.default_rng(seed)
    centre, shape = int(rng.choice([0, 700, -(10**6)])), rng.choice([*SHAPES])
    sources = [(centre + int(rng.integers(-9, 9)), int(rng.integers(1, 4))) for __ in range(3)]
    table = (rng.integers(0, 4, (3, 3)) + 6 * (1 - np.eye(3, dtype=int))).tolist()
    problem = c4.Problem(loss=table, rows="states", prior=[0.2, 0.5, 0.3])

    def choice(at):
        return c4.bayes(problem.given([density(at, *source, shape) for source in sources]))

    found = c4.sensitivity(choice(x), x, -sp.oo, sp.oo)
    beside = [float(point) + side for point in found.points for side in (-1e-3, 1e-3)]
    for at in map(sp.Rational, [*beside, *(centre + rng.uniform(-30, 30, 12))]):
        assert [best for low, high, best in found.segments if low < at < high] == [choice(at).best]


@pytest.mark.parametrize(
    ("first", "second", "points", "best"),
    [
        (sp.exp(x) - 1, 2 * x, [0, 1.256431], "bab"),
        (sp.exp(x) - 1, x, [], "b"),  # they touch at the middle of the range
        (sp.sin(x), x, [0], "ba"),
        (sp.cos(x), 1 - x**2 / 2, [], "b"),
        (sp.exp(x - 1), x + sp.Rational(1, 10**12), [1 - 1.41421e-6, 1 + 1.41421e-6], "bab"),
    ],
)
def test_meeting_at_one_point_is_no_tie(first, second, points, best):
    found = segments(first, second, -2, 2)
    assert [part.best for part in found] == [(action,) for action in best]
    assert [float(part.high) for part in found[:-1]] == pytest.approx(points, abs=5e-7)


def test_equal_scores_in_other_words_do_tie():
    assert segments(sp.log(2 * x), sp.log(x) + sp.log(2), 1, 9) == ((1, 9, ("a", "b")),)


def test_waves_are_counted_or_refused():
    assert len(segments(sp.sin(20 * x), x / 10, 0.01, 1)) == 7
    with pytest.raises(ValueError, match="narrow the range"):
        segments(sp.sin(10**6 * x), x / 10, 0, 1)


@pytest.mark.parametrize("step", [sp.tanh, sp.erf, sp.atan])
def test_a_narrow_bump_far_from_zero(step):
    found = segments(step(x - 500) - step(x - 503), 1, -sp.oo, sp.oo)
    assert [float(part.high) for part in found[:-1]] == pytest.approx([500, 503], abs=0.3)


def test_scores_near_a_ceiling_are_compared_or_refused():
    [first, __] = segments(sp.tanh(x + 200), sp.tanh(2 * x + 199), 0, 3)
    assert float(first.high) == 1
    with pytest.raises(ValueError, match="too close"):
        segments(sp.erf(x + 20), sp.erf(2 * x + 19), 0, 3)
