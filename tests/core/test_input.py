"""Tables as people type and save them: the clean result, or a message that names the cause."""

import io
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
import sympy as sp
from sympy import Rational as R

import chapter4 as c4
from chapter4.core.inputs.reader import read
from chapter4.core.numbers.scalars import exact

SHEET = "状态,耐旱,thirsty\n旱年,1200,0.2\nnormal,-5,100\n"
NUMBERS = {"1200": '"1,200"', "0.2": "20%", "-5": "−5", "100": "１００"}


def sheets(text):
    """The text as CSV and as a workbook, each read with and without an index column."""
    cells = pd.read_csv(io.StringIO(text), header=None, names=range(6), skip_blank_lines=False)
    book = io.BytesIO()
    cells.to_excel(book, header=False, index=False)
    for index_col in (None, 0):
        yield pd.read_csv(io.StringIO(text), index_col=index_col)
        yield pd.read_excel(book, index_col=index_col)


@pytest.mark.parametrize(
    "text",
    [
        SHEET,
        SHEET.replace(",", " , "),
        SHEET.replace("状态", ""),
        SHEET.replace("\nnormal", "\n,,\nnormal") + ",,\n",
        SHEET.replace("\n", ",\n"),
        "".join(f",{line}\n" for line in [",,", *SHEET.split()]),
        ",,\n,,\n" + SHEET,
        *(SHEET.replace(f",{plain}", f",{typed}") for plain, typed in NUMBERS.items()),
    ],
)
def test_untidy_sheets_equal_the_clean_one(text):
    for frame in sheets(text):
        problem = c4.Problem(payoff=frame, rows="states")
        assert (problem.states, problem.actions) == (("旱年", "normal"), ("耐旱", "thirsty"))
        assert problem.table.tolist() == [[1200, 0.2], [-5, 100]]
        assert problem.table.dtype == float


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (SHEET.replace("-5", ""), "state normal and action 耐旱: it is empty"),
        (SHEET.replace("0.2", '"0,2"'), "state 旱年 and action thirsty: its comma is ambiguous"),
        (SHEET.replace("100", "inf"), "infinite"),
        (SHEET.replace("-5", "(5)"), "negative amount"),
        (SHEET.replace("-5", "10-20"), "range or a date"),
        (SHEET.replace("-5", "e"), "not a number"),
        (SHEET.replace("normal", "旱年"), "'旱年' is repeated"),
        (SHEET.replace("thirsty", "耐旱"), "'耐旱' is repeated"),
        (SHEET.replace(",", ";"), "wrong separator.*';'"),
        ("Yields,,\n" + SHEET, "title row, 'Yields'"),
        ("Orders,,\ndemand,80,90\n80,1,2\n90,3,4\n", "title row, 'Orders'"),
        (SHEET + "合计,1195,100.2\n", "sums"),
    ],
)
def test_broken_sheets_name_the_cause(text, message):
    for frame in sheets(text):
        with pytest.raises(ValueError, match=message):
            c4.Problem(payoff=frame, rows="states")


@pytest.mark.parametrize("table", [SHEET, "state,a\nx,1\ny,2\n"])
def test_a_title_with_no_commas_after_it(table):
    with pytest.raises(ValueError, match="title row, 'Yields'"):
        c4.Problem(payoff=pd.read_csv(io.StringIO("Yields\n" + table)), rows="states")


def test_a_column_of_numbers_that_may_be_labels():
    text = "{},80,90\n80,1,2\n90,3,4\n"
    frame = pd.read_csv(io.StringIO(text.format("demand")))
    assert c4.Problem(loss=frame, rows="states").states == (80, 90)
    with pytest.raises(ValueError, match="index_col=0"):
        c4.Problem(loss=pd.read_csv(io.StringIO(text.format("none"))), rows="states")
    plain = c4.Problem(loss=pd.DataFrame({"a": [1, 2], "b": [3, 4]}), rows="states")
    assert (plain.states, plain.actions) == (("θ1", "θ2"), ("a", "b"))


def test_every_way_to_give_a_table():
    def profit(demand, order):
        return 2.3 * min(demand, order) - 2.2 * order

    labels = {"states": [80, 90], "actions": [80, 90, 100]}
    rows = [[8, -14, -36], [8, 9, -13]]
    forms = [
        c4.Problem(payoff=profit, **labels),
        c4.Problem(payoff=rows, rows="states", **labels),
        c4.Problem(payoff=sp.Matrix(rows).T, rows="actions", **labels),
        c4.Problem(payoff=np.array(rows), rows="states", **labels).exact(),
        c4.Problem(payoff={80: {80: 8, 90: 8}, 90: {90: 9, 80: -14}, 100: [-36, -13]}),
    ]
    for problem in forms:
        assert (problem.states, problem.actions) == ((80, 90), (80, 90, 100))
        assert problem.table.tolist() == rows
        assert isinstance(problem.table[0, 0], sp.Integer)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        (0.62, R(31, 50)),
        (1 / 3, R(1, 3)),
        (1 - 0.8, R(1, 5)),
        (1e-12, R(1, 10**12)),
        (1.0000000000001, 1 + R(1, 10**13)),
        (12345678901.23, R(1234567890123, 100)),
        (1e15 + 1, 10**15 + 1),
        (np.float32(0.1), R(1, 10)),
        (Decimal("0.10"), R(1, 10)),
        (Fraction(2, 7), R(2, 7)),
        (sp.Float(0.62), R(31, 50)),
        ("1 200", 1200),
        ("1½", R(3, 2)),
        ("33 1/3%", R(1, 3)),
        ("-$1,200.50", R(-2401, 2)),
        ("３万", 30000),
        ("2×10⁻³", R(1, 500)),
    ],
)
def test_a_number_means_what_was_typed(typed, meant):
    assert exact(typed) == meant


@pytest.mark.parametrize(
    "text",
    ["9**9**9**9", "1e99999999", "((x^99)^99)^99", "(" * 200, "-" * 400 + "1", "9" * 9999, "1/0",
     "__import__('os')", "x.real", "exp(exp(exp(99)))", "2^(1/99999999)", "0,600", "1 2"],
)  # fmt: skip
def test_the_reader_refuses(text):
    with pytest.raises(ValueError, match=r"too |longer|no meaning|finite|comma"):
        read(text, [sp.Symbol("x")])


TWO = {"a": [1, 2], "b": [2, 1]}
p = sp.Symbol("p")


@pytest.mark.parametrize(
    ("keywords", "message"),
    [
        ({}, "loss= or as payoff="),
        ({"loss": [[1, 2], [3, 4]]}, 'rows="states"'),
        ({"loss": {"a": [1, 2], "b": [1, 200, 3]}}, "row b has 3 entries"),
        ({"loss": {"a": [1, None]}}, "state θ2 and action a: it is empty"),
        ({"loss": np.array([[1, np.nan]]), "rows": "states"}, "action a2: it is empty or NaN"),
        ({"loss": np.ma.masked_equal([[1, 2]], 2), "rows": "states"}, "action a2: it is empty"),
        ({"loss": {}}, "empty"),
        ({"loss": TWO, "states": ["x", "x "]}, "'x' is repeated"),
        ({"loss": TWO, "states": ["x"]}, "1 labels in states"),
        ({"loss": TWO, "prior": [0.7, 0.5]}, "sum to 1.2"),
        ({"loss": TWO, "prior": [0.5, 0.50000001]}, "sum to 1.00000001"),
        ({"loss": TWO, "prior": [1.5, -0.5]}, "θ2: it must not be negative"),
        ({"loss": TWO, "prior": [p, 0.3]}, "sum to p"),
        ({"loss": TWO, "prior": [1]}, "2 are needed"),
        ({"loss": TWO, "states": ["x", "y"], "prior": {"x": 0.5, "z": 0.5}}, "must be 'x', 'y'"),
    ],
)
def test_bad_problems(keywords, message):
    with pytest.raises(ValueError, match=message):
        c4.Problem(**keywords)


def test_probabilities_are_matched_by_label_and_renormalised():
    problem = c4.Problem(loss=TWO, states=["x", "y"], prior=pd.Series({"y": 0.25, "x": 0.75}))
    assert problem.prior == {"x": R(3, 4), "y": R(1, 4)}
    assert problem.given({"y": 3, "x": 1}).prior == {"x": R(1, 2), "y": R(1, 2)}
    experiment = c4.Experiment({"y": [0, 1], "x": [1, 0]})
    assert c4.extensive_form(problem, experiment).rule == {"x1": ("a",), "x2": ("b",)}
    assert sum(problem.with_prior([0.5, 0.5 + 1e-10]).prior.values()) == 1
    assert c4.bayes_table([0.9, 0.1, 1 - 0.9 - 0.1], [1, 1, 1]).posterior["θ3"] == 0


def test_a_likelihood_table_turned_round():
    with pytest.raises(ValueError, match="turned round"):
        c4.Experiment([[0.9, 0.25], [0.1, 0.75]])
    problem = c4.Problem(loss=TWO, states=["x", "y"], prior=[0.5, 0.5])
    frame = pd.DataFrame([[0.8, 0.2], [0.2, 0.8]], index=["up", "down"], columns=["x", "y"])
    with pytest.raises(ValueError, match="turned round"):
        c4.evsi(problem, c4.Experiment(frame))


@pytest.mark.parametrize("criterion", [c4.hurwicz, c4.hodges_lehmann])
@pytest.mark.parametrize("weight", [1.5, -0.1, float("nan")])
def test_a_weight_lies_between_0_and_1(criterion, weight):
    with pytest.raises(ValueError, match=r"optimism|confidence"):
        criterion(c4.Problem(loss=TWO, prior=[0.5, 0.5]), weight)


def test_the_callers_arrays_are_copied():
    table, prior, likelihood = np.eye(2), np.array([0.5, 0.5]), np.eye(2)
    problem, experiment = (
        c4.Problem(loss=table, rows="states", prior=prior),
        c4.Experiment(likelihood),
    )
    table[:], prior[:], likelihood[:] = 7, 0, 0
    assert c4.evsi(problem, experiment) == 0.5
