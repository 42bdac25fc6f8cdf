"""Trees, risk profiles and tornado diagrams."""

import numpy as np
import pytest
import sympy as sp
from figure_checks import CHINESE, LONG, check_figure
from homework import TREES, lawsuit, shale_gas
from matplotlib import pyplot as plt

import chapter4 as c4
from chapter4 import Chance, Decision, Tree

LOSS = {"hardy": [0.62, 0.19], "thirsty": [1, 0]}
FARM = c4.Problem(loss=LOSS, states=["drought", "normal"], prior=[0.6, 0.4])
FORECAST = c4.Experiment([[0.8, 0.2], [0.2, 0.8]], observations=["dry", "wet"])
p, most, offer = sp.symbols("p most offer")


def struck(ax):
    """How many branches are struck out: each has two red strokes."""
    return sum(red > 0.8 for red, *__ in ax.collections[0].get_colors()) // 2


def test_a_tree_shows_cash_flows_probabilities_values_and_pruning():
    ax = c4.plot.tree(shale_gas())
    words = check_figure(ax)
    assert {"−50", "−300", "+2,500", "2,150", "positive (0.72)", "1,837.5", "1,477"} <= {*words}
    assert struck(ax) == 4
    unsolved = c4.plot.tree(shale_gas(), solved=False)
    assert "1,477" not in check_figure(unsolved) and struck(unsolved) == 0


@pytest.mark.sweep
@pytest.mark.parametrize("make", TREES)
def test_homework_is_drawn_whole(make):
    result = c4.roll_back(make())
    assert "…" not in check_figure(c4.plot.tree(result))
    check_figure(c4.plot.risk_profile(result))


def test_the_farmers_trees():
    words = check_figure(c4.plot.tree(FARM, FORECAST))
    assert {"0.4328", "dry (0.56)", "drought (0.857)", "0.3073"} <= {*words}
    for cost, value, cut in (0, "0.4328", 4), ("1%", "0.4428", 4), (0.0152, "0.448", 3):
        ax = c4.plot.tree(FARM.numeric(), FORECAST, cost)
        assert value in check_figure(ax) and struck(ax) == cut
    assert struck(c4.plot.tree(FARM.with_prior(["1/3", "2/3"]))) == 0
    bare = c4.plot.tree(FARM.with_prior(None))
    assert check_figure(bare).count("drought") == 2 and struck(bare) == 0
    assert "x1 (1)" in check_figure(c4.plot.tree(FARM, c4.Experiment([[1, 0], [1, 0]])))
    with pytest.raises(ValueError, match="needs an experiment"):
        c4.plot.tree(FARM, cost=1)


@pytest.mark.parametrize("names", [CHINESE, LONG])
def test_forty_ends_with_long_labels(names):
    def event(k):
        return Chance({f"{names[1]}{i}": (0.2, 12_345.6 * k * i) for i in range(5)})

    later = [Decision({names[2]: event(k) - 1e6, names[3]: event(-k) + 5}) for k in range(4)]
    root = Decision(
        {name: Chance({name: (1, x - 70)}) - 3 for name, x in zip(names, later, strict=True)}
    )
    words = check_figure(c4.plot.tree(Tree(payoff=root)))
    assert "…" not in words and sum("(0.2)" in line for line in words) == 40


@pytest.mark.sweep
@pytest.mark.parametrize(
    ("shape", "folded"), [((3, 3, 3), False), ((9, 30, 6), True), ((2, 2, 60), True)]
)
def test_a_tall_tree_is_folded_and_says_so(shape, folded):
    rng, (n, m, k) = np.random.default_rng(0), shape
    problem = c4.Problem(loss=rng.uniform(0, 1e5, (n, m)), rows="states", prior=np.ones(n) / n)
    words = check_figure(c4.plot.tree(problem, c4.Experiment(rng.dirichlet(np.ones(k), n)), 10))
    assert any("folded" in line for line in words) == folded


def test_a_deep_tree_is_folded_and_one_with_symbols_or_a_utility_is_drawn():
    node = 0
    for i in range(500):
        node = Decision({"stop": i, "go": Chance({"up": (0.5, node + 2), "down": (0.5, node)})})
    assert "…" in check_figure(c4.plot.tree(Tree(payoff=node)))
    assert "high (p)" in check_figure(c4.plot.tree(lawsuit(p)))
    assert "4 (2)" in check_figure(c4.plot.tree(c4.roll_back(lawsuit(offer=4), sp.sqrt)))


def test_risk_profiles_are_cumulative():
    for subject, steps in [
        (lawsuit(), [[(2, 1)], [(0, 0.249), (5, 0.834), (10.3, 1)]]),
        (FARM, [[(0.19, 0.4), (0.62, 1)], [(0, 0.4), (1, 1)]]),
    ]:
        lines = [x for x in c4.plot.risk_profile(subject).lines if x.get_gid() == "profile"]
        for line, points in zip(lines, steps, strict=True):
            assert np.allclose(line.get_xydata()[1:-1], points)


def test_the_tornado_has_the_widest_swing_on_top():
    ranges = {offer: (2, 3, 6), p: (0, 0.2, 0.4), most: (1, 10.3, 15)}
    ax = c4.plot.tornado(lawsuit(p, most, offer), ranges)
    check_figure(ax)
    assert [label.get_text() for label in ax.get_yticklabels()] == ["p", "most", "offer"]
    top = next(bar for bar in ax.patches if bar.get_gid() == "swing")
    assert (top.get_x(), top.get_x() + top.get_width()) == pytest.approx((3.09, 6.3446))
    switching = c4.plot.tornado(FARM.with_prior([p, 1 - p]), {p: (0.1, 0.6, 0.9)})
    assert "orange: another first move" in check_figure(switching)
    with pytest.raises(ValueError, match="low, base, high"):
        c4.plot.tornado(lawsuit(p), {p: (0, 0.4)})


def test_the_tornado_marks_a_sure_sum_that_becomes_best():
    gamble = Chance({"up": (p, 100), "down": (1 - p, 0)})
    ax = c4.plot.tornado(Tree(payoff=Decision({"go": gamble, "sell": 50})), {p: (0.4, 0.6, 0.8)})
    [marks] = (x for x in ax.collections if x.get_gid() == "other")
    assert {line[0, 0] for line in marks.get_segments()} == {50}


def test_a_tree_that_is_alone_in_a_slides_figure_keeps_its_type_size():
    ax = plt.figure(figsize=(7.2, 4.05)).add_subplot(title="The farmer")
    check_figure(c4.plot.tree(FARM, FORECAST, ax=ax))
    assert min(text.get_fontsize() for text in ax.texts) > 12.5


def test_a_plans_sensitivity_is_drawn():
    found = c4.sensitivity(c4.roll_back(lawsuit(offer=offer)), offer, 0, 8)
    assert found.points == (sp.Rational("4.56"),)
    assert "ask for 5, refuse" in check_figure(c4.plot.sensitivity(found))
