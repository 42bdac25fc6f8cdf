"""A reader changes an example's numbers, and the whole notebook follows them.

A notebook's own `c4.agree` cells raise if its two routes part.
"""

import ast

import pytest
import sympy as sp
from matplotlib import pyplot as plt

import chapter4 as c4
from chapter4.publish import book

INVITATION = "# Try your own numbers."
# For each notebook: the text that a reader finds, once, and what they type in each of the runs.
# None leaves it. The later runs make ties, lines that never cross, certainties and other scales.
CHANGES = {
    "4_0_introduction": {
        "[4, 6, 3]": ("[9, 6.5, 13]", "[7, 6, 4]", "[0, 0, 0]"),
        "[2, 8, 7]": ("[20, 8, 7]", "[7, 6, 4]", None),
        "[9, 1]": ("[9, 8]", "[8, 4]", None),
    },
    "4_1_strict_uncertainty": {
        "[10, 4, 13, 6]": ("[10, 5, 14, 6]", "[8, 1, 16, 9]", "[-2.5, -4, 0, '1/3']"),
        "[9, 2, 14, 10]": ("[9, 5, 14, 10]", "[7, 9, 12, 8]", "[900, 200, 1400, 1000]"),
        "optimism = 0.5": ("optimism = 0.3", "optimism = 1", "optimism = 1 / 3"),
        "[5, 5, 3]}, 10": ("[5, 6, 3]}, 2", "[1, 8, 5]}, 0", None),
        "[8, 2]": ("[7, 3]", "[4, 8]", None),
        "[0, 7]": ("[1, 9]", "[4, 4]", None),
        "60, 100, 30": ("45.5, 120, 10", "60, 100, 60", "100, 100, 100"),
        "[100, 200, 300, 400, 500]": ("[50, 80, 200]", None, None),
    },
    "4_2_risk": {
        "[7, 3, 4]": ("[9, 2, 3]", "[6.5, 4, 1]", "[7000, 3000, -400]", "[0, 0, 0]"),
        "[6, 5, 0]": ("[5, 5.5, 2]", "[7.5, 5, 2]", "[6000, -5000, 0]", None),
        "[0.2, 0.5, 0.3]": ("[0.5, 0.1, 0.4]", "[0.4, 0.4, 0.2]", "['1/3'] * 3", "[0, 1, 0]"),
        "[10000, 0]": ("[9000, 500]", "[4000, 4000]", "[0, 0]", None),
        "[0, 100],": ("[0, 10],", "[0, 0],", None, None),
        "1000, [0, 100, 800]": ("2000, [0, 300, 1500]", "1000, [0, 0, 0]", None, None),
        "[0.9, 0.08, 0.02]": ("[0.7, 0.2, 0.1]", None, "[1, 0, 0]", None),
    },
    "4_3_bayes_theorem": {
        "0.3, 0.7  #": ("0.25, 2 / 3  #", "0.5, 0.5  #", "0.1, 0.3  #"),
        "prior_a = 0.5": ("prior_a = 0.2", "prior_a = 1", None),
        "12, 4": ("20, 11", "3, 0", "30, 29"),
        "0.004, [0.95, 0.04]": ("0.02, [0.9, 0.1]", "0.5, [0.5, 0.5]", "0.001, [1, 0]"),
        "level = 0.9": ("level = 0.5", "level = 0.99", None),
    },
    "4_4_normal_and_extensive_form": {
        "[20, 60]": ("[30, 50]", None, "[0, 100]", "[40, 140]", "[10, 45.5]"),
        "[0.6, 0.4]": ("[0.3, 0.7]", None, None, "[1, 0]", "['1/3', '2/3']"),
        "accuracy=0.8": (None, "accuracy=0.9", "accuracy=0.5", "accuracy=1", "accuracy=0.1"),
        "(1 - sp.exp(-0.02 * y)) / 0.865": (None, None, None, None, "sp.sqrt(y + 5) / 10"),
        "cost=1,": ("cost=3,", None, "cost=0,", None, None),
        "[0.05, 0.25]": ("[0.1, 0.3]", "[0, 1]", "[0.2, 0.2]", "[0.4, 0.1]", None),
        "[0, 4000]": ("[100, 2500]", None, "[0, 6000]", "[0, 0]", None),
        "tested = 20": ("tested = 12", "tested = 1", None, None, "tested = 70"),
        "10, range(61)": ("25, range(9)", "0, range(3)", "900, range(3)", *["1, range(3)"] * 2),
    },
    "4_5_improper_priors": {
        "seen = 3": ("seen = -12.5", "seen = 0"),
        "spread = 3": ("spread = 0.5", "spread = 100"),
        "[4, 7, 9, 15, 25]": ("[120, 340.5, 95, 410, 77, 260]", "[2, 2, 2]"),
        "ratio = 4": ("ratio = 0.3", "ratio = 1"),
        "10, 2  #": ("25, 7  #", "2, 1  #"),
        "offset = 10, 1": ("offset = 15, 0.5", "offset = 3, 0"),
    },
    "4_6_partial_prior_information": {
        "(7500, 2000)": ("(9000, 1500.5)", "(3000, 1000)", None),
        "5000, 50": ("6200, 25", None, "15000, 50"),
        "[0, 1, 1]": ("[0, 5, 20]", "[1, 0, 1]", None),
        "pi1 >= 0.5": ("pi1 >= 0.2", "sp.Eq(pi1, pi2)", None),
        "[-8, 5, 16]": ("[-2, 9, 12]", "[0, 7, 8]", None),
        '["steady", "strong", "weak"]': ('["weak", "steady", "strong"]', None, None),
        "[0.6, 0.5, 0.1]": ("[0.9, 0.3, 0.2]", "[0.5, 0, 0.5]", None),
    },
    "supplement_minimum_risk_classification": {
        "0.1, 0.2, 0.4": ("0.3, 0.15, 0.7", "0.5, 0.2, 0.2"),
        "mornings = 10": ("mornings = 365", "mornings = 0"),
        "[20000, -10000]": ("[500, -30000]", "[-19000, 11000]"),
        "rise = 0.1": ("rise = 0.45", "rise = 1"),
        "needless = 10, 1": ("needless = 70, 2.5", "needless = 1, 1"),
        "referral = 0.4": ("referral = 1.5", "referral = 5"),
    },
    "supplement_decision_trees": {
        "[0.62, 0.19]": ("[0.5, 0.3]", "[1, 0]", "[620, -19.5]", None, None),
        "0.6, 0.8": ("0.3, 0.9", "0.5, 0.5", "1, 1", "1 / 3, 2 / 3", "0, 0.1"),
        "s: 60, c: 40": ("s: 100, c: 25", "s: 80, c: 40", "s: 6e4, c: 4e4", "s: -5, c: 0", None),
        "p: 0.6": ("p: 0.8", None, "p: 1", "p: 1 / 3", "p: 0"),
        "r: 180, f: 200": ("r: 150, f: 300", "r: 200, f: 200", "r: 0, f: 2e5", None, None),
        "q: 0.5": ("q: 0.25", None, "q: 0.9", "q: 1", "q: 0"),
        "H: 700, L: 100": ("H: 900, L: 200", None, "H: 7e5, L: -1e5", "H: 99.5, L: 99.5", None),
        "tolerance = 1000": ("tolerance = 250", None, None, "tolerance = 0.5", None),
        "doubt = 0.2": ("doubt = 0.5", "doubt = 0", "doubt = 1.5", None, None),
    },
}
# What the first runs must find, worked out apart from the notebook.
RIGHT = {
    ("4_1_strict_uncertainty", 0): {"points": [sp.Rational(2, 5)]},
    ("4_2_risk", 0): {"means": [5.9, 4.05, 3.85], "informed": 3.1},
    ("4_4_normal_and_extensive_form", 0): {
        "c4.bayes(farm).best": ["thirsty"],
        "risks": [0.213] * 4,
        "worth": [0.087, 0.156],
    },
    ("4_4_normal_and_extensive_form", 1): {"risks": [0.4024] * 4},
    ("4_6_partial_prior_information", 2): {"verdict.possible": ["a2", "a3"]},
    ("4_3_bayes_theorem", 1): {
        "equal_tailed": [1 - 0.995**0.25, 1 - 0.005**0.25],
        "hpd": [0, 1 - 0.01**0.25],
    },
    ("supplement_decision_trees", 0): {
        "by_table": [0.3, 0.186],
        "scores": [100, 95, 35],
        "switches.points": [sp.Rational(41, 112)],
        "worth": [20, 88.75, 110],
    },
    ("supplement_decision_trees", 1): {"result.best": ["sell", "develop"]},
}


def code(name):
    return [cell.source for cell in book.notebook(name).cells if cell.cell_type == "code"]


def changed(name, run):
    text = "\n# %%\n".join(code(name))
    for old, typed in CHANGES[name].items():
        text = text.replace(old, typed[run] or old)
    return text.split("\n# %%\n")


def slide(draw, captions=None, **ranges):
    """In place of the sliders: draw where they start and at each end, and ask for a verdict."""
    ends = [
        {name: end}
        for name, span in ranges.items()
        for end in (span[0], span[1 if isinstance(span, tuple) else -1])
    ]
    for values in ({}, *ends):
        with c4.plot.figure() as ax:
            draw(ax, **values)
        assert ax.get_title("left") or ax.figure.get_supxlabel()


def run_cells(cells):
    """Run the cells, and display the value that each ends in."""
    names = {}
    for cell in cells:
        *start, last = ast.parse(cell).body
        shown = isinstance(last, ast.Expr)
        exec(compile(ast.Module(start if shown else [*start, last], []), cell, "exec"), names)
        if shown:
            text = repr(eval(ast.unparse(last), names))
            assert not {"nan", "zoo"} & set(text.split()), cell
        plt.close("all")
    return names


@pytest.mark.parametrize("name", book.SECTIONS)
def test_every_invitation_is_taken_up_and_each_number_is_found_once(name):
    cells = code(name)
    assert {old: "".join(cells).count(old) for old in CHANGES[name]} == dict.fromkeys(
        CHANGES[name], 1
    )
    invited = [cell for cell in cells if INVITATION in cell]
    assert invited == [cell for cell in cells if any(old in cell for old in CHANGES[name])]
    assert any("c4.agree(" in cell for cell in cells)


@pytest.mark.slow
@pytest.mark.filterwarnings("error::RuntimeWarning")
@pytest.mark.parametrize(
    ("name", "run"),
    [
        (name, run)
        for name, found in CHANGES.items()
        for run in range(len(next(iter(found.values()))))
    ],
)
def test_the_notebook_follows_the_readers_numbers(name, run, monkeypatch):
    monkeypatch.setattr(c4, "explore", slide)
    names = run_cells(changed(name, run))
    for expression, right in RIGHT.get((name, run), {}).items():
        c4.agree(eval(expression, names), right)


@pytest.mark.slow
@pytest.mark.parametrize("name", book.SECTIONS)
def test_each_check_still_holds_when_it_is_run_again_afterwards(name, monkeypatch):
    monkeypatch.setattr(c4, "explore", lambda *args, **ranges: None)
    run_cells([*code(name), *(cell for cell in reversed(code(name)) if "c4.agree(" in cell)])


def test_a_number_changed_in_one_route_alone_stops_the_notebook():
    cells = [
        cell.replace("sp.Matrix([*harvest.prior.values()])", "sp.Matrix([3, 7]) / 10")
        for cell in code("4_4_normal_and_extensive_form")
    ]
    with pytest.raises(AssertionError, match="The two routes disagree"):
        run_cells(cells)
