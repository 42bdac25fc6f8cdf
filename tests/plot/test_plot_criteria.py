"""The figures of §4.0 to §4.2: the data behind each, and labels that are hard to fit."""

import matplotlib.pyplot as plt
import numpy as np
import pytest
import sympy as sp
from figure_checks import CHINESE, LONG, check_figure
from pytest import approx

import chapter4 as c4

TRIP = c4.Problem(loss=[[4, 7, 2], [6, 6, 8], [3, 4, 7]], rows="states")
TABLE = [[10, 8, 7, 9], [4, 1, 9, 2], [13, 16, 12, 14], [6, 9, 8, 10]]
STRICT = c4.Problem(loss=TABLE, rows="states")
RISK = c4.Problem(loss=[[7, 6.5, 6], [3, 4, 5], [4, 1, 0]], rows="states", prior=[0.2, 0.5, 0.3])
BET = c4.Problem(payoff={"bet": [0, 100], "keep": [36, 36], "poor": [20, 30]}, prior=[0.5, 0.5])
t = sp.Symbol("t")


def points(ax, gid):
    return np.vstack([line.get_xydata() for line in ax.lines if line.get_gid() == gid])


def cells(ax):
    return [words.get_text() for words in ax.texts if words.get_gid() == "cell"]


def boxes(ax):
    centres = [patch.get_center() for patch in ax.patches if patch.get_gid() == "box"]
    return {(round(y), round(x)) for x, y in centres}


def mirrored(problem):
    return c4.Problem(payoff=(-problem.table).tolist(), rows="states", prior=problem.prior)


@pytest.mark.parametrize(("problem", "sign"), [(STRICT, 1), (mirrored(STRICT), -1)])
def test_hurwicz_envelope_and_switch_points(problem, sign):
    ax = c4.plot.hurwicz(problem)
    x, y = points(ax, "envelope").T
    lines = np.outer(x, [4, 1, 7, 2]) + np.outer(1 - x, [13, 16, 12, 14])
    assert sign * y == approx(lines.min(axis=1))
    assert points(ax, "switch")[:, 0] == approx([1 / 4, 1 / 3, 2 / 3])
    assert {"1/4", "1/3", "2/3"} <= set(check_figure(ax))
    strip = [w.get_text() for w in ax.texts if w.get_transform() == ax.get_xaxis_transform()]
    assert strip == ["a3", "a1", "a4", "a2"]


def test_hodges_lehmann_runs_from_wald_to_bayes():
    ax = c4.plot.hodges_lehmann(RISK.numeric())
    assert points(ax, "envelope")[[0, -1]] == approx(np.array([[0, 6], [1, 3.6]]), abs=1e-7)
    assert "5/6" in check_figure(ax)


def test_an_endless_range_is_cut_past_its_last_switch():
    ax = c4.plot.sensitivity(c4.sensitivity(c4.mean_variance(RISK, t, "sd"), t, 0, sp.oo))
    switch = 5 / (379**0.5 - 229**0.5)
    assert points(ax, "switch")[:, 0] == approx([switch])
    assert switch < ax.get_xlim()[1] < 10
    assert "≈ 1.1534" in check_figure(ax)


@pytest.mark.parametrize("criterion", [c4.wald, c4.savage, c4.most_likely, c4.bayes])
def test_bent_and_flat_scores_agree_with_the_criterion(criterion):
    def problem(x):
        return c4.Problem(loss={"a": [10 * x, 3], "b": [6, 6], "c": [9, 1]}, prior=[x, 1 - x])

    ax = c4.plot.sensitivity(c4.sensitivity(criterion(problem(t)), t, 0, 1))
    for x, y in points(ax, "envelope")[7::31]:
        assert y == approx(criterion(problem(x).numeric()).value)
    check_figure(ax)


def test_a_jump_in_the_scores_is_not_drawn_as_a_slope():
    problem = c4.Problem(loss={"a": [1, 9], "b": [7, 4]}, prior=[t, 1 - t])
    ax = c4.plot.sensitivity(c4.sensitivity(c4.most_likely(problem), t, 0, 1))
    assert set(points(ax, "envelope")[:, 1]) == {4, 1}


def test_among_many_actions_only_winners_are_named():
    columns = {f"plan {k}": [k, 40 + k] for k in range(30)} | {"safe": [20, 20]}
    words = check_figure(c4.plot.hurwicz(c4.Problem(loss=columns)))
    assert {word for word in words if word.startswith("plan")} == {"plan 0"}


def test_the_tree_has_the_tables_cells_in_the_same_shades():
    left, right = c4.plot.table_and_tree(TRIP).figure.axes
    assert cells(left) == list("472668347")
    leaves = [words for words in right.texts if words.get_bbox_patch()]
    assert [leaf.get_text() for leaf in leaves] == list("463764287")
    shades = dict(zip(cells(left), (p.get_facecolor() for p in left.patches), strict=True))
    assert all(leaf.get_bbox_patch().get_facecolor() == shades[leaf.get_text()] for leaf in leaves)


def test_the_worst_cell_is_darkest_for_losses_and_payoffs():
    for problem in (STRICT, mirrored(STRICT)):
        shades = [patch.get_facecolor()[3] for patch in c4.plot.table(problem).patches]
        assert (np.argmin(shades), np.argmax(shades)) == (np.argmin(TABLE), np.argmax(TABLE))


@pytest.mark.parametrize("problem", [STRICT, mirrored(STRICT).numeric()])
def test_regret(problem):
    left, right = c4.plot.regret(problem).figure.axes
    assert cells(right) == list("3102308114020324")
    assert boxes(left) == {(0, 2), (1, 1), (2, 2), (3, 0)}
    assert boxes(right) == {(0, 0), (1, 0), (2, 1), (1, 2), (3, 3)}


def test_scores_stand_below_the_table_with_every_tie_boxed():
    ax = c4.plot.scores(c4.hurwicz(STRICT, 0.25))
    assert cells(ax)[-4:] == ["10.75", "12.25", "10.75", "11"]
    assert boxes(ax) == {(4, 0), (4, 2)}


def test_criteria_box_every_tie():
    ax = c4.plot.criteria(STRICT, optimism=1 / 3)
    assert cells(ax)[:4] == ["13", "16", "12", "14"]
    assert boxes(ax) == {(0, 2), (1, 1), (2, 0), (2, 3), (3, 0), (4, 0)}


def test_milnor_crosses():
    ax = c4.plot.milnor({"Savage": c4.milnor(c4.savage), "Laplace": c4.milnor(c4.laplace)})
    assert (np.argwhere(np.reshape(cells(ax), (6, 2)) == "✗") + 1).tolist() == [
        [3, 1],
        [4, 1],
        [6, 2],
    ]


def test_dominated_lines_are_dashed_and_say_by_what():
    ax = c4.plot.dominance(TRIP)
    assert points(ax, "profile")[:, 1].tolist() == [4, 6, 3, 7, 6, 4, 2, 8, 7]
    assert [line.get_linestyle() for line in ax.lines] == ["-", "--", "-"]
    assert "a2: dominated by a1" in check_figure(ax)


def test_shadows_fall_toward_worse_outcomes():
    for problem in (BET, c4.Problem(loss=(-BET.table).tolist(), rows="states")):
        ax = c4.plot.dominance_plane(problem)
        [poor] = points(ax, "dominated")
        assert abs(poor).tolist() == [20, 30]
        assert [c.get_paths()[0].contains_point(poor) for c in ax.collections] == [False, True]


def test_mean_variance_plane():
    ax = c4.plot.mean_variance(RISK)
    assert points(ax, "efficient") == approx(np.array([[2.29, 4.1], [3.79, 3.6]]))
    assert points(ax, "beaten") == approx(np.array([[6.01, 3.7]]))


@pytest.mark.parametrize("aversion", [0, 0.5, -0.1])
@pytest.mark.parametrize("form", ["sd", "variance", "second_moment"])
@pytest.mark.parametrize(("problem", "sign"), [(RISK, 1), (mirrored(RISK), -1)])
def test_the_dashed_line_has_the_best_score(problem, sign, form, aversion):
    spread, mean = points(c4.plot.mean_variance(problem, aversion, form), "as good").T
    scores = mean + sign * aversion * (spread + (form == "second_moment") * mean**2)
    assert scores == approx(float(c4.mean_variance(problem, aversion, form).value))


def test_certainty_equivalent_of_a_payoff_and_of_a_loss():
    ax = c4.plot.utility(BET, sp.sqrt)
    assert [*points(ax, "sure")[0], *points(ax, "mean")[0]] == approx([25, 5, 50, 5])
    ax = c4.plot.utility(RISK, lambda y: -sp.exp(-y), "a3")
    expected = 0.2 * np.exp(6) + 0.5 * np.exp(5) + 0.3
    assert points(ax, "sure")[0] == approx([np.log(expected), -expected])
    x, y = points(ax, "utility").T
    assert y == approx(-np.exp(x))


def test_an_assessed_utility():
    ax = c4.plot.utility(BET, {0: 0, 30: 0.5, 100: 1}, "bet")
    assert points(ax, "sure")[0] == approx([30, 0.5])


FIGURES = {
    "table": c4.plot.table,
    "table_and_tree": c4.plot.table_and_tree,
    "scores": lambda problem: c4.plot.scores(c4.hurwicz(problem, 0.5)),
    "regret": c4.plot.regret,
    "criteria": c4.plot.criteria,
    "dominance": c4.plot.dominance,
    "hurwicz": c4.plot.hurwicz,
    "hodges_lehmann": c4.plot.hodges_lehmann,
    "mean_variance": lambda problem: c4.plot.mean_variance(problem, 1e-6),
    "utility": lambda problem: c4.plot.utility(problem, lambda y: -sp.exp(-y / 1e6)),
}


@pytest.mark.sweep
@pytest.mark.parametrize("labels", [LONG, CHINESE], ids=["long", "Chinese"])
@pytest.mark.parametrize("name", FIGURES)
def test_long_and_chinese_labels(name, labels):
    table = 123_450 * np.array([*TABLE[:3], [9, 9, 8, 10]]) - 400_000
    table[:, 3] = table[:, 0] + 99_000
    prior = [0.1, 0.2, 0.3, 0.4]
    problem = c4.Problem(loss=table, rows="states", states=labels, actions=labels, prior=prior)
    words = check_figure(FIGURES[name](problem))
    assert any(word.startswith(label[:4]) for word in words for label in labels)


@pytest.mark.parametrize("labels", [LONG, CHINESE], ids=["long", "Chinese"])
def test_long_and_chinese_labels_in_the_plane_and_for_milnor(labels):
    problem = c4.Problem(loss=TABLE[:2], rows="states", states=labels[:2], actions=labels)
    check_figure(c4.plot.dominance_plane(problem))
    check_figure(c4.plot.milnor(dict.fromkeys(labels, c4.milnor(c4.laplace))))


@pytest.mark.sweep
@pytest.mark.parametrize("shape", [(1, 1), (2, 8), (12, 2), (6, 8)])
@pytest.mark.parametrize("name", FIGURES)
def test_smallest_and_largest_tables(name, shape):
    table = np.random.default_rng(0).integers(-999, 9999, shape)
    problem = c4.Problem(payoff=table, rows="states", prior=[1 / shape[0]] * shape[0])
    check_figure(FIGURES[name](problem))


@pytest.mark.parametrize(
    ("draw", "mend"),
    [
        (lambda: c4.plot.table(c4.Problem(loss=np.eye(40), rows="states")), "at most 12 states"),
        (lambda: c4.plot.dominance(c4.Problem(loss=np.eye(40), rows="states")), "at most 12"),
        (lambda: c4.plot.dominance_plane(TRIP), "exactly two states"),
        (lambda: c4.plot.sensitivity(c4.wald(TRIP)), "result of c4.sensitivity"),
        (lambda: c4.plot.milnor({"Wald": c4.wald}), "reports by name"),
        (lambda: c4.plot.utility(BET, sp.sqrt, "fold"), "one of: bet, keep, poor"),
        (lambda: c4.plot.mean_variance(TRIP), "needs a prior"),
    ],
)
def test_what_cannot_be_drawn_is_refused_with_no_figure_left(draw, mend):
    with pytest.raises(ValueError, match=mend):
        draw()
    assert not plt.get_fignums()
