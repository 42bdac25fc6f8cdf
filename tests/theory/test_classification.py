"""Minimum-risk classification."""

import pickle
import runpy

import numpy as np
import pandas as pd
import pytest
import sympy as sp
from sklearn.base import clone

import chapter4 as c4
from chapter4.publish import book

R = sp.Rational
REJECT = c4.Problem(loss=[[0, 10, 3], [10, 0, 3]], rows="states", actions=["no", "yes", "refer"])
both_kinds = pytest.mark.parametrize("kind", [c4.Problem.exact, c4.Problem.numeric])


@both_kinds
def test_the_stock(kind):
    stock = kind(c4.Problem(loss={"buy": [-10000, 20000], "wait": [10000, -20000]}))
    found = c4.minimum_risk(stock, [[0.1, 0.9], [2 / 3, 1 / 3], [0.7, 0.3]])
    assert found.risks[0].tolist() == [17000, -17000]
    assert found.best.tolist() == [[False, True], [True, True], [True, False]]
    assert found.actions.tolist() == ["wait", "buy", "buy"]
    assert "buy, wait" in repr(pickle.loads(pickle.dumps(found)))


@both_kinds
def test_normal_or_abnormal_cell(kind):
    """After Bian Zhaoqi, examples 2.1 and 2.2 (attribution recalled)."""
    posterior = c4.bayes_table([0.9, 0.1], [0.2, 0.4]).posterior
    found = c4.minimum_risk(kind(c4.Problem(loss=[[0, 1], [6, 0]], rows="states")), posterior)
    exact = kind is c4.Problem.exact
    assert [*found.risks[0]] == (
        [R(12, 11), R(9, 11)] if exact else pytest.approx([12 / 11, 9 / 11])
    )
    assert found.actions.tolist() == ["a2"]
    errors = kind(c4.Problem(loss=[[0, 1], [1, 0]], rows="states"))
    assert c4.minimum_risk(errors, posterior).actions.tolist() == ["a1"]


@pytest.mark.parametrize("form", [list, np.array, np.float32, pd.DataFrame])
@both_kinds
def test_the_reject_option(kind, form):
    """After Murphy 2012, exercise 5.4 (attribution recalled)."""
    found = c4.minimum_risk(kind(REJECT), form([[0.8, 0.2], [0.6, 0.4], [0.7, 0.3], [0.3, 0.7]]))
    assert found.best.astype(int).tolist() == [[1, 0, 0], [0, 0, 1], [1, 0, 1], [0, 1, 1]]


@pytest.mark.parametrize("scale", [1, 1e-12, -np.pi])
def test_floats_equal_exact_over_many_blocks(scale):
    rng = np.random.default_rng(0)
    table, counts = rng.integers(-3, 4, (4, 6)), rng.multinomial(10, [0.25] * 4, 40_000)
    problem = c4.Problem(**{"loss" if scale > 0 else "payoff": table * scale}, rows="states")
    found, risks = c4.minimum_risk(problem, counts / 10), counts @ table
    assert (found.best == (risks == risks.min(axis=1)[:, None])).all()
    assert (found.actions == np.array(problem.actions)[risks.argmin(axis=1)]).all()
    assert np.allclose(found.risks / scale, risks / 10)


def test_one_huge_loss_does_not_blur_the_others():
    problem = c4.Problem(loss={"a": [1, 2], "b": [1, 1.999], "c": [1e18, 0]})
    assert c4.minimum_risk(problem, np.array([0.5, 0.5])).best.tolist() == [[False, True, False]]


def test_columns_are_matched_by_label_and_labels_are_kept():
    problem = c4.Problem(loss={80: [0, 1], ("a", "b"): [1, 0]}, states=["良性", "恶性"])
    columns = {"恶性 ": ["90%", "20%"], "良性": [0.1, 0.8]}
    for posteriors in (pd.DataFrame(columns), columns):
        assert c4.minimum_risk(problem, posteriors).actions.tolist() == [("a", "b"), 80]
    turned = c4.Problem(loss={"one": [0, 1], "zero": [1, 0]}, states=[1, 0])
    assert c4.minimum_risk(turned, pd.DataFrame({0: [0.9], 1: [0.1]})).actions == ["zero"]


def test_a_classifiers_float32_output():
    from sklearn.datasets import load_iris
    from sklearn.linear_model import LogisticRegression

    X, y = load_iris(return_X_y=True)
    model = LogisticRegression(solver="newton-cg").fit(X := X.astype(np.float32), y)
    problem = c4.Problem(loss=1 - np.eye(3), rows="states", actions=[0, 1, 2])
    posteriors = model.predict_proba(X).astype(np.float32)
    found = c4.minimum_risk(problem, posteriors)
    posteriors[:] = 0
    assert (found.actions == model.predict(X)).all()


def test_symbols_give_formulas():
    q = sp.Symbol("q")
    found = c4.minimum_risk(REJECT, [1 - q, q])
    assert [*found.risks[0]] == [10 * q, 10 - 10 * q, 3] and "?" in repr(found)
    with pytest.raises(ValueError, match="depends on q"):
        found.actions


@pytest.mark.parametrize("form", [list, np.array, np.float32])
@pytest.mark.parametrize(
    ("row", "message"),
    [
        ([0.5, 0.6], "sum to 1.1"),
        ([1.5, -0.5], "negative"),
        ([np.nan, 1], "NaN"),
        ([np.inf, 0], "inf"),
    ],
)
def test_a_bad_row_is_named(form, row, message):
    with pytest.raises(ValueError, match=message) as error:
        c4.minimum_risk(REJECT, form([[0.5, 0.5], row]))
    assert "row 2" in str(error.value)


def test_shapes():
    with pytest.raises(ValueError, match="2 columns"):
        c4.minimum_risk(REJECT, np.array([0.1, 0.5, 0.4]))
    assert c4.minimum_risk(REJECT, np.empty((0, 2))).risks.shape == (0, 3)


def test_the_supplements_classifier_does_not_depend_on_units():
    """On raw features of very different scales, a classifier can do no better than a coin."""
    lesson = runpy.run_path(book.NOTEBOOKS / "source" / "supplement_minimum_risk_classification.py")
    model, X, y = lesson["model"], lesson["X"], lesson["y"]
    rescaled = X * [1e-6, 1e6]
    again = clone(model).fit(rescaled, y)
    assert again.predict_proba(rescaled) == pytest.approx(model.predict_proba(X), abs=1e-6)


def test_a_classifiers_columns_are_matched_by_its_classes():
    from sklearn.linear_model import LogisticRegression

    points, truth = [[0, 0], [1, 1], [8, 9], [9, 8]], ["good", "good", "bad", "bad"]
    model = LogisticRegression().fit(points, truth)
    problem = c4.Problem(loss={"pass": [0, 1], "scrap": [1, 0]}, states=["good", "bad"])
    posteriors, right = model.predict_proba(points), ["pass", "pass", "scrap", "scrap"]
    for bare in (posteriors, list(posteriors), pd.DataFrame(posteriors)):
        assert c4.minimum_risk(problem, bare, model.classes_).actions.tolist() == right
        with pytest.raises(ValueError, match=r"classes=model\.classes_"):
            c4.minimum_risk(problem, bare)
    with pytest.raises(ValueError, match="classes="):
        c4.plot.decision_regions(problem, model.predict_proba, points, truth)
    ax = c4.plot.held_out_loss(problem, posteriors, truth, classes=model.classes_)
    assert [bar.get_width() for bar in ax.patches] == [0, 0]
    with pytest.raises(ValueError, match="must be 'good', 'bad'"):
        c4.minimum_risk(problem, posteriors, classes=[0, 1])
    with pytest.raises(ValueError, match="their own columns"):
        c4.minimum_risk(problem, {"good": 1, "bad": 0}, model.classes_)
