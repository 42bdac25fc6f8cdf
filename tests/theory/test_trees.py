"""Decision trees: published problems, typed as a student would type them, and bad input."""

import pickle
from fractions import Fraction

import numpy as np
import pytest
import sympy as sp
from homework import TREES, lawsuit, licence, rivals, shale_gas, tenders

import chapter4 as c4
from chapter4 import Chance, Decision, Tree, roll_back

R = sp.Rational
p = sp.Symbol("p")
COIN = Chance({"heads": (0.5, 100), "tails": (0.5, 0)}, name="coin")


@pytest.fixture(params=["exact", "numeric"])
def solve(request):
    return lambda tree, *more: roll_back(getattr(tree, request.param)(), *more)


def values(result, *labels):
    return pytest.approx([float(result.at(label).value) for label in labels])


def test_tenders(solve):
    result = solve(tenders())
    assert values(result, "A high", "A low", "B high", "B low", "no") == [29.4, 37.2, 31.6, 17.6, 0]
    assert result.best == ("A low",)


def test_license_or_develop(solve):
    result = solve(licence())
    assert values(result, "licence", "research") == [82, 63]
    assert values(result.at("licence", "succeeds"), "raise", "keep") == [95, 65]
    assert values(result.at(("research", "succeeds")), "raise", "keep") == [85, 60]
    assert result.policy == {(): ("licence",), ("licence", "succeeds"): ("raise",)}


def test_a_lawsuit():
    tree = lawsuit()
    result = roll_back(tree)
    assert (result.best, result.value) == (("ask for 5",), R("4.6348"))
    assert [*result.profile.items()] == [(0, R("0.249")), (5, R("0.585")), (R("10.3"), R("0.166"))]
    for about, worth in ("reaction", 0), ("award", 0.345), (["reaction", "award"], 0.597):
        assert c4.evpi(tree, about=about) == R(str(worth))
        assert c4.evpi(tree.numeric(), about=about) == pytest.approx(worth, rel=1e-12, abs=0)


def test_shale_gas(solve):
    result = solve(shale_gas())
    assert float(result.value) == pytest.approx(1477)
    assert [*result.policy.values()] == [("test",), ("dig",), ("sell",)]
    assert "test * [-50]: ○ 0.72 × 1837.5 + 0.28 × 550 = 1477" in repr(result)
    with pytest.raises(ValueError, match="gas are not one event"):
        c4.evpi(shale_gas(), about="gas")


def test_rival_experiments(solve):
    result = solve(rivals())
    assert values(result, "survey", "pilot", "no experiment") == [24000, 17000, 20000]
    assert result.best == ("survey",)


@pytest.mark.parametrize("make", TREES)
def test_results_pickle_and_display_in_chinese(make):
    result = roll_back(make())
    assert pickle.loads(pickle.dumps(result)).policy == result.policy
    c4.set_language("zh")
    assert "期望收益" in result._repr_markdown_()


def test_ties_are_kept_at_any_scale(solve):
    for unit in 1e-12, 1, 1e12:
        gamble = Chance({"a": (0.1, 3 * unit), "b": (0.2, 3 * unit), "c": (0.7, 0)})
        tree = Tree(loss=Decision({"risk": gamble, "pay": 0.9 * unit, "more": 0.9000001 * unit}))
        assert solve(tree).best == ("risk", "pay")


def test_cash_flows_count_from_the_root_and_a_utility_sees_them_all(solve):
    tree = Tree(payoff=np.int64(6) + Decision({"toss": COIN + "¥30" - 27, "keep": 30}))
    result = solve(tree, sp.sqrt)
    assert np.allclose(np.array([*result.profile.items()], dtype=float), [(9, 0.5), (109, 0.5)])
    assert float(result.value) == pytest.approx((3 + 109**0.5) / 2)
    assert float(result.certainty_equivalent) == pytest.approx(((3 + 109**0.5) / 2) ** 2)
    assert float(result.at("keep").value) == 6 and solve(tree).at("toss", "heads").value == 109


@pytest.mark.parametrize("wealth", [0, 2000, 50_000])
def test_an_exponential_utility_does_not_care_for_wealth(solve, wealth):
    tree = Tree(payoff=Decision({"toss": COIN, "keep": 28}) + wealth)
    result = solve(tree, lambda y: 1 - sp.exp(-y / 50))
    assert result.best == ("toss",)
    assert float(result.certainty_equivalent) - wealth == pytest.approx(28.3109585)
    assert "Certainty equivalent" in repr(result)


def test_a_utility_takes_a_loss_as_a_negative_gain(solve):
    result = solve(Tree(loss=Decision({"risk": COIN, "insure": 60})), {-100: 0, -60: 0.6, 0: 1})
    assert (result.best, float(result.certainty_equivalent)) == (("insure",), pytest.approx(60))


def test_switches_follow_the_whole_plan_but_not_what_it_never_reaches():
    later = Decision({"dig": Chance({"gas": (p, 100), "dry": (1 - p, 0)}), "sell": 60})
    lost = Decision({"x": 10 * p, "y": 2})
    first = Decision(
        {"go": Chance({"on": (0.5, later), "off": (0.5, 200 * p)}), "no": 50, "z": lost}
    )
    result = roll_back(Tree(payoff=first))
    found = c4.sensitivity(result, p, 0, 1)
    assert found.points == (R(1, 5), R(3, 5))
    assert [segment.best for segment in found.segments] == [("no",), ("go",), ("go",)]
    assert found.policies[2] == {(): ("go",), ("go", "on"): ("dig",)} and "on → dig" in repr(found)
    assert c4.sensitivity(result.at("z"), p, 0, 1).points == (R(1, 5),)
    with pytest.raises(ValueError, match="makes no sense"):
        c4.sensitivity(result, p, 0, 2)
    with pytest.raises(ValueError, match="depends on p"):
        result.best


def test_switches_in_a_cost_and_in_a_utility():
    tree = Tree(payoff=Decision({"toss": COIN - p, "keep": 20}))
    assert c4.sensitivity(roll_back(tree), p, -sp.oo, sp.oo).points == (30,)
    averse = roll_back(tree.subs({p: 0}), lambda y: -sp.exp(-p * y))
    [point] = c4.sensitivity(averse, p, 0.001, 1).points
    assert (1 + np.exp(-100 * float(point))) / 2 == pytest.approx(np.exp(-20 * float(point)))
    with pytest.raises(ValueError, match="makes no sense"):
        c4.sensitivity(roll_back(tree, {-10: 0, 20: 0.5, 100: 1}), p, 0, 50)


def test_probabilities_are_read_as_in_a_table():
    node = Chance({"a": ("20%", "1,000"), "b": (1 - 0.9999, 0), "c": (0.7999, Fraction(1, 3))})
    assert roll_back(Tree(payoff=node)).profile == {
        0: R(1, 10**4),
        R(1, 3): R("0.7999"),
        1000: R(1, 5),
    }
    thirds = Chance({k: (0.3333333333, k) for k in range(3)})
    assert roll_back(Tree(payoff=thirds)).value == 1


@pytest.mark.parametrize(
    ("bad", "words"),
    [
        (Chance({"a": (0.5, 1), "b": (0.4, 2)}), "sum to 0.9"),
        (Chance({"a": (100, 0.5), "b": (20, 0.5)}), "sum to 120"),
        (Chance({"a": (1.5, 1), "b": (-0.5, 2)}), "must not be negative"),
        (Chance({"a": (p, 1), "b": (p, 2)}), "not 1"),
        (Chance({"a": 1}), "probability, outcome"),
        (Chance({"a": (COIN, 1)}), "probability, outcome"),
        (Decision({"a": (1, 5)}), "number or a node"),
        (Decision({"a": {"b": 1}}), "number or a node"),
        (Decision({"a": "10-20"}), "range or a date"),
        (Decision({"a": float("nan")}), "NaN"),
        (Decision({"a": COIN + COIN}), "not a number"),
        (Decision({"a": 1, "a ": 2}), "repeated"),
        (Decision({}), "at least one branch"),
    ],
)
def test_an_error_names_the_path_of_the_bad_node(bad, words):
    with pytest.raises(ValueError, match=f"At build → good: .*{words}"):
        Tree(payoff=Decision({"wait": 0, "build": Chance({"good": (1, bad)})}))


def test_other_slips_are_named():
    twice = Chance({"heads": (0.5, COIN), "tails": (0.5, 0)}, name="coin")
    for call, words in [
        (lambda: roll_back(COIN), r"c4\.Tree"),
        (lambda: Tree(payoff={"a": 1}), "starts with a node"),
        (lambda: Tree(), "loss= or as payoff="),
        (lambda: Decision([1, 2]), "as a dict"),
        (lambda: roll_back(lawsuit()).at("ask for 5", "sues"), "At ask for 5 there is no branch"),
        (lambda: c4.evpi(lawsuit(), about="jury"), "are: reaction, award"),
        (lambda: c4.evpi(Tree(payoff=twice), about="coin"), "meets coin twice"),
        (lambda: Tree.from_problem(rivals().source, {"a": 5}), "experiment, cost"),
    ]:
        with pytest.raises(ValueError, match=words):
            call()


def stopping(levels):
    """A walk that may be stopped: each node is used twice, so there are 2^levels paths."""
    node = 0
    for __ in range(levels // 2):
        node = Decision({"stop": 0, "go": Chance({"up": (0.6, node + 1), "down": (0.4, node - 1)})})
    return node


def test_a_deep_tree_of_shared_nodes_is_solved_once(solve):
    result = solve(Tree(payoff=stopping(1000)))
    assert float(result.value) == pytest.approx(100) and len(repr(result)) < 10_000
    assert float(pickle.loads(pickle.dumps(result)).at("go", "up").value) == pytest.approx(100.8)
    with pytest.raises(ValueError, match="too long to list"):
        result.policy


def test_a_hundred_thousand_leaves():
    leaves = np.random.default_rng(0).integers(0, 1000, (100, 10, 100))
    draws = [
        [Chance({k: (0.01, x) for k, x in enumerate(row)}) for row in rows]
        for rows in leaves.tolist()
    ]
    root = Chance({i: (0.01, Decision(dict(enumerate(nodes)))) for i, nodes in enumerate(draws)})
    result = roll_back(Tree(loss=root))
    assert result.value == R(int(leaves.sum(axis=2).min(axis=1).sum()), 10**4)
    assert len(result.policy) == 100 and sum(result.profile.values()) == 1


def test_limits():
    for make, words in [
        (lambda: Tree(payoff=stopping(5002)), "5,000 levels"),
        (lambda: Tree(payoff=Decision(dict.fromkeys(range(500_001), 0))), "500,000 branches"),
        (lambda: Tree(payoff=stopping(40) + p), "with symbols"),
        (lambda: roll_back(Tree(payoff=stopping(60) + 100), sp.log), r"tree\.numeric"),
    ]:
        with pytest.raises(ValueError, match=words):
            make()


def wildcatter(name="oil"):
    def drill(dry, wet, soaking):
        ends = {"dry": (dry, -70), "wet": (wet, 50), "soaking": (soaking, 200)}
        return Decision({"drill": Chance(ends, name), "stop": 0})

    found = {
        "none": (0.41, drill(30 / 41, 9 / 41, 2 / 41)),
        "open": (0.35, drill(15 / 35, 12 / 35, 8 / 35)),
        "closed": (0.24, drill(5 / 24, 9 / 24, 10 / 24)),
    }
    test = Chance(found, name="structure") - 10
    return Tree(payoff=Decision({"test": test, "no test": drill(0.5, 0.3, 0.2)}))


@pytest.mark.parametrize("base", [sp.E, 2])
def test_the_risk_tolerance_may_be_a_symbol(base):
    r = sp.Symbol("r")
    result = roll_back(wildcatter(), lambda y: -(base ** (-1000 * y / r)))
    switch = c4.sensitivity(result, r, 10**4, 10**6)
    expected = np.array([135_604, 140_943]) * float(sp.log(base))
    assert [*map(float, switch.points)] == pytest.approx(expected, rel=1e-5)


@pytest.mark.parametrize("name", ["oil", None])
def test_a_report_is_not_known_on_a_path_that_ignores_it(name):
    with pytest.raises(ValueError, match="depend on structure"):
        c4.evpi(wildcatter(name), about="structure")


def test_an_event_that_every_path_meets_may_change_later_chances():
    def then(up):
        return Chance({"up": (up, 100), "down": (1 - up, -100)}, name="later")

    first = Chance({"boom": (0.5, then(0.8)), "slump": (0.5, then(0.3))}, name="first")
    assert c4.evpi(Tree(payoff=Decision({"go": first, "stay": 0})), about="first") == 20


@pytest.mark.parametrize("scale", [lambda x: 0.8 * x, lambda x: x / 1.08, lambda x: 300 - x])
def test_a_node_cannot_be_scaled(scale):
    with pytest.raises(ValueError, match="only cash flows"):
        scale(COIN)


def test_outcomes_that_tie_are_one_in_the_profile(solve):
    ends = {1: (0.25, sp.log(6)), 2: (0.5, 2), 3: (0.25, sp.log(2) + sp.log(3))}
    assert [*map(float, solve(Tree(payoff=Chance(ends))).profile.values())] == [0.5, 0.5]


def test_true_and_one_stay_the_labels_that_they_were():
    best = [roll_back(Tree(payoff=Decision({x: 1, "no": 0}))).best[0] for x in (1, True)]
    assert [*map(type, best)] == [int, bool]


def test_one_symbol_is_put_in_as_in_sympy():
    for given in (p, 0.5), ([(p, 0.5)],):
        assert roll_back(Tree(payoff=COIN + p).subs(*given)).value == R(101, 2)


def test_an_event_may_be_named_by_a_tuple():
    bet = Chance({"win": (0.5, 9), "lose": (0.5, -3)}, name=("year", 1))
    tree = Tree(payoff=Decision({"bet": bet, "pass": 0}))
    assert c4.evpi(tree, ("year", 1)) == c4.evpi(tree, {("year", 1): 0}.keys()) == R(3, 2)
