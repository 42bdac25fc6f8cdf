"""A spreadsheet's prior is used, and nothing else beside its outcomes is taken for them."""

from io import StringIO

import pandas as pd
import pytest

import chapter4 as c4

HEADER, BODY = "plan,good,fair,bad|", "kiosk,30,40,45|shop,200,70,-20|mall,310,5,-90"


def frame(text):
    return pd.read_csv(StringIO(text.replace("|", "\n")), index_col=0)


def load(text, **keywords):
    return c4.Problem(payoff=frame(text), rows="actions", **keywords)


def with_column(label, *cells):
    lines = zip((HEADER + BODY).split("|"), (label, *cells), strict=True)
    return "|".join(f"{line},{cell}" for line, cell in lines)


@pytest.mark.parametrize(
    "row",
    ["Probability (%),30,50,20", "先验,0.3,0.5,0.2", "P(θ),30%,50%,20%", "发生概率,3/10,1/2,1/5"],
)
def test_a_row_named_as_the_prior_is_the_prior(row):
    for text in (f"{HEADER}{BODY}|{row}", f"{HEADER}{row}|{BODY}"):
        turned = c4.Problem(
            payoff=frame(text).T.rename_axis(columns=None),
            rows="states",
            states=["bad", "good", "fair"],
        )
        for problem in (load(text), load(text, prior=[0.3, 0.5, 0.2]), turned):
            assert problem.actions == ("kiosk", "shop", "mall")
            assert problem.prior == pytest.approx({"good": 0.3, "fair": 0.5, "bad": 0.2})
        with pytest.raises(ValueError, match="with_prior"):
            load(text, prior=[0.5, 0.3, 0.2])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (f"{HEADER}{BODY}|probability,0.33,0.33,0.33", "sum to 0.99"),
        (f"{HEADER}{BODY}|Wahrscheinlichkeit,0.33,0.33,0.33", "hold probabilities"),
        (f"{HEADER}{BODY}|Weight,30,50,20", "hold probabilities"),
        (f"{HEADER}{BODY}|prior,0.3,0.5,0.2|probability,0.1,0.1,0.8", "hold probabilities"),
        (with_column("probability", 0.3, 0.5, 0.2), "among the states"),
        (f"{HEADER}{BODY}|Totals,540,115,-65", "sums"),
        (f"{HEADER}{BODY}|Gesamt,540,115,-65", "sums"),
        (f"{HEADER}{BODY}|Average,180,38.3,-21.7", "sums"),
        (f"{HEADER}{BODY}|Best,310,70,45", "sums"),
        (with_column("EMV", 38, 91, 77.5), "sums"),
        (with_column("worth", 38, 91, 77.5) + "|prior,0.3,0.5,0.2,0", "sums"),
        (with_column("平均", 38, 83, 75), "sums"),
        (f"{HEADER}{BODY}|P,30,50,20", "hold probabilities"),
        (f"{HEADER}{BODY}|2024,540,115,-65", "sums"),
        (HEADER + ",30,40,45|,200,70,-20|,0.3,0.5,0.2", "hold probabilities"),
        (BODY, "header=None"),
        ("kiosk,30,40|shop,200,70", "header=None"),
        ("kiosk,30,40,50|shop,200,70,-20", "header=None"),
        ("Plan A,30,40,45|Plan B,200,70,-20", "header=None"),
        ("a1,300,400,500|a2,200,70,-20", "header=None"),
        (with_column("EV", 36, 91, 77.5), "sums"),
        (with_column("Hurwicz", 39, 112, 150), "sums"),
        ("kiosk,¥30,¥40,¥45|shop,200,70,5", "header=None"),
        ("60,120,130,140|70,90,140,140", "header=None"),
        ("good,fair,bad|200,300,5", "leave out index_col"),
        ("good,fair,bad|200,300,5|100,20,30|50,50,50", "leave out index_col"),
        ("state,hardy,thirsty|drought,20,0|normal,60,100", 'rows="states"'),
    ],
)
def test_what_is_not_an_outcome_is_refused(text, message):
    with pytest.raises(ValueError, match=message):
        load(text)


@pytest.mark.parametrize(
    "cell",
    [
        "(5%)",
        "10%-20%",
        "100 (30%)",
        "(¥5万)",
        "$10-$20",
        "3万 - 2万",
        "5(0.3)",
        "-(5)",
        "2e",
        "7/0.3",
    ],
)
def test_a_cell_holds_one_number(cell):
    with pytest.raises(ValueError, match="state fair and action kiosk"):
        load(HEADER + BODY.replace("40", cell))


@pytest.mark.parametrize(
    "text",
    [
        "boxes,60,70,80|small,1,2,4|large,0,3,9",
        "boxes,low,mid,high|60,1,2,4|70,0,3,9|80,-1,2,11",
        "order,10,20,50|small,1,2,4|large,0,3,9",
        "plan,P,Q|P,1,2|Q,0,3",
        "stock,60,70,80|small,120,120,120|large,40,100,160",
        "Q,60,70,80|buy 60,120,120,120|buy 80,40,100,160",
        "plan,good,bad|small,10,-5|medium,20,-10|large,30,-15",
        ",10,20,50|5,1,2,4|7,0,3,9",
        "cover,none,average,total loss|priority,20,30,50|take a chance,0,10,90",
    ],
)
def test_honest_labels_stay(text):
    assert load(text).table.T.tolist() == frame(text).to_numpy().tolist()


def test_quantities_left_among_the_outcomes_are_refused():
    sheet = frame("boxes,low,high|60,1,2|70,0,3|80,-1,5").reset_index()
    with pytest.raises(ValueError, match="index_col=0"):
        c4.Problem(payoff=sheet, rows="actions")
