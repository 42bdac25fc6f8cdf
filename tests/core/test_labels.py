"""Labels decide which number belongs to which state, however pandas numbered the rows."""

from io import StringIO

import numpy as np
import pandas as pd
import pytest
import sympy as sp
from sympy import Rational as R

import chapter4 as c4

GUESS = c4.Problem(loss={"a": [0, 1], "b": [1, 0]}, states=["d", "n"], prior=[0.5, 0.5])


def csv(text, **options):
    return pd.read_csv(StringIO(text.replace("|", "\n")), **options)


@pytest.mark.parametrize(
    "prior", [{2: 0.7, 1: 0.2, 0: 0.1}, pd.Series([2] * 7 + [1, 1, 0]).value_counts(normalize=True)]
)
def test_demands_of_0_1_2_are_labels(prior):
    sheet = csv(",0,1,2|0,0,-1,-2|1,0,2,1|2,0,2,4", index_col=0)
    problem = c4.Problem(payoff=sheet, rows="states", prior=prior)
    assert problem.states == (0, 1, 2)
    assert list(c4.bayes(problem).scores.values()) == pytest.approx([0, 1.7, 2.8])


def test_a_numbering_is_matched_where_it_can_be_and_else_is_positions():
    weights, rows = pd.Series([0.75, 0.25]), pd.DataFrame([[1.0, 0.0], [0.0, 1.0]])
    problem = c4.Problem(loss={"a": [0, 1], "b": [1, 0]}, states=[1, 0], prior=weights)
    assert problem.prior == {1: R(1, 4), 0: R(3, 4)}
    assert c4.extensive_form(problem, c4.Experiment(rows)).rule["x1"] == ("b",)
    assert c4.Problem(loss=rows, rows="states", states=[1, 0]).table[0].tolist() == [0, 1]
    assert GUESS.with_prior(weights).prior == {"d": R(3, 4), "n": R(1, 4)}
    assert c4.extensive_form(GUESS, c4.Experiment(rows)).rule["x1"] == ("a",)
    assert c4.Problem(loss=pd.DataFrame([[1, 2]], columns=[0, 1]), rows="states").actions == (0, 1)


def test_default_labels_in_another_order():
    prior = {"θ2": 0.9, "θ1": 0.1}
    assert c4.bayes(c4.Problem(payoff={"a": [10, 0], "b": [0, 10]}, prior=prior)).best == ("b",)
    assert c4.bayes_table([0.9, 0.1], prior).posterior["θ1"] == R(1, 2)


def test_counts_in_any_order_do_not_name_unlabelled_rows():
    counts = pd.Series([90, 90, 80]).value_counts(normalize=True)
    with pytest.raises(ValueError, match="labels of the prior"):
        c4.Problem(payoff={"a": [1, 2]}, prior=counts)


def test_other_pandas_shapes_keep_their_labels():
    row = pd.DataFrame({"n": [0.1], "d": [0.9]})
    assert GUESS.with_prior(row).prior == {"d": R(9, 10), "n": R(1, 10)}
    assert c4.bayes_table(row, [1, 1]).posterior == {"n": 0.1, "d": 0.9}
    named = [pd.Series([1, 2], name="go"), pd.Series([3, 4], name="stay")]
    for table in (named, pd.Series({"go": [1, 2], "stay": [3, 4]})):
        assert c4.Problem(loss=table, rows="actions").actions == ("go", "stay")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("order,low,high|10,50,50|20,30,100", "index_col=0"),
        ("进货量,low,high|10,50,50|20,30,100", "index_col=0"),
        ("action,good,bad|big,1,200,-20|small,1,400,10", "more cells than the header"),
        ("big,100,-20|small,40,10", "header=None"),
        ("10,20|40,10", "header=None"),
        (",good,bad|big,10 - 20,5", "range"),
    ],
)
def test_sheets_that_would_be_misread(text, message):
    with pytest.raises(ValueError, match=message):
        c4.Problem(payoff=csv(text), rows="actions")


def test_generators_and_matrices():
    assert c4.bayes_table((0.5 for __ in "ab"), [1, 3]).posterior["θ1"] == R(1, 4)
    assert c4.Experiment.binomial(1, iter([0.5])).likelihood.tolist() == [[R(1, 2), R(1, 2)]]
    for rows in (sp.eye(2), iter(np.eye(2).tolist())):
        assert c4.minimum_risk(GUESS, rows).actions.tolist() == ["a", "b"]


def test_a_bare_table_is_not_a_problem():
    with pytest.raises(ValueError, match=r"must be a c4\.Experiment"):
        c4.evsi(GUESS, [[0.8, 0.2], [0.2, 0.8]])
    with pytest.raises(ValueError, match=r"must be a c4\.Problem"):
        c4.wald(problem=[[1, 2]])
