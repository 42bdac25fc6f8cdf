"""The reader changes the table in your_own_problem, and every other cell still runs."""

import math

import numpy as np
import pytest
from figure_checks import CHINESE, LONG, check_figure
from matplotlib import pyplot as plt

import chapter4 as c4
from chapter4.publish import book

SHEET = 'c4.Problem(loss=sheet, rows="actions")'


def random_table(n, m):
    return np.random.default_rng(1).uniform(-1e4, 1e5, (n, m))


@pytest.fixture
def cells(monkeypatch):
    monkeypatch.chdir(book.NOTEBOOKS)
    yield [c.source for c in book.notebook("your_own_problem").cells if c.cell_type == "code"]
    plt.close("all")


@pytest.mark.slow
@pytest.mark.parametrize(
    "table",
    [
        None,  # the sample spreadsheet, which has no prior
        {"loss": {"only": [3]}},
        {"payoff": {"a": [1, 1], "b": [1, 1]}, "prior": [1, 0]},
        {"loss": {80: ["1/3", 2, 5], 90: [4, "20%", 1]}, "states": [80, 90, 100]},
        {"payoff": random_table(4, 4), "rows": "states", "states": LONG, "actions": CHINESE},
        {"loss": random_table(25, 12), "rows": "states"},
    ],
)
def test_any_table(cells, table):
    names = {"mine": table and c4.Problem(**table)}
    recipes = next(k for k, cell in enumerate(cells) if "def profit" in cell)
    for cell in cells[:recipes]:
        exec(cell.replace("problem = typed", "problem = mine or " + SHEET), names)
    problem = names["problem"]
    assert problem.actions == (names["mine"].actions if table else tuple(names["sheet"].index))
    now = float(problem.prior[names["state"]])
    around = [best for low, high, best in names["switches"].segments if low <= now <= high]
    assert c4.bayes(problem).best in around
    for number in plt.get_fignums():
        check_figure(plt.figure(number).axes[0])


@pytest.mark.parametrize(("sense", "best"), [("payoff", "扩建"), ("loss", "维持")])
def test_the_reader_says_what_a_chinese_csv_holds(cells, tmp_path, monkeypatch, sense, best):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mine.csv").write_text("方案,好,差\n扩建,90,40\n维持,30,20\n", encoding="gbk")
    read = cells[2].split("\n", 1)[1].replace("# sheet", "sheet").replace("utf-8", "gbk")
    line = f"problem = c4.Problem({sense}="
    names = {}
    for cell in (*cells[:2], read, cells[3].replace(f"# {line}", line)):
        exec(cell, names)
    assert c4.wald(names["problem"]).best == (best,)


def test_the_evsi_and_evpi_are_shown_by_name():
    stored = book.read(book.NOTEBOOKS / "your_own_problem.ipynb")
    [cell] = [c for c in stored.cells if c.source.startswith("worth =")]
    # The shop expects 50, and 80 with the state known; with the forecast, 10.1 + 29.5 + 28.6.
    shown = cell.outputs[0].data["text/plain"].split()
    assert shown == ["value", "EVSI", "18.2", "EVPI", "30"]


@pytest.mark.parametrize(("spread", "count"), [(2, 1), (4, 2)])
def test_the_continuous_recipe_agrees_with_the_area_under_the_lower_curve(
    cells, capsys, spread, count
):
    names = {}
    first = next(k for k, cell in enumerate(cells) if "boundaries =" in cell)
    for cell in (cells[0], *cells[first : first + 4]):
        exec(cell.replace("14, 2)", f"14, {spread})"), names)
    x = np.linspace(-20, 50, 20_001)
    repair, run = (
        weight * np.exp(-(((x - mean) / sd) ** 2) / 2) / (sd * math.sqrt(2 * math.pi))
        for weight, mean, sd in [(0.8, 10, 2), (1.8, 14, spread)]
    )
    area = np.trapezoid(np.minimum(repair, run), x)
    assert len(names["boundaries"]) == count
    assert float(capsys.readouterr().out) == pytest.approx(area, rel=1e-3)


def run_recipe(cells, start, end, changes):
    """Run the cells from the one that has `start` to the one that has `end`, as retyped."""
    first, last = (next(k for k, c in enumerate(cells) if text in c) for text in (start, end))
    code, names = "\n".join([cells[0], *cells[first : last + 1]]), {}
    for old, new in changes.items():
        assert old in code
        code = code.replace(old, new)
    exec(code, names)
    return names


@pytest.mark.parametrize(
    ("changes", "evsi"),
    [
        ({}, 9.125),  # 0.25 × 72 + 0.75 × 17.5 − 22
        ({'payoff={"long': 'loss={"long'}, 9.125),  # 18 − (0.25 × 35.5 + 0.75 × 0)
        ({'0.25, "cool": 0.75': '"1/4", "cool": "75%"', "[0.85, 0.15]": '["85%", "3/20"]'}, 9.125),
        (
            {"[0.85, 0.15]": '{"flop": 0, "hit": 1}', "[0.25, 0.75]": '{"hit": 0.2, "flop": 0.8}'},
            12.5,
        ),
        ({"[0.85, 0.15]": "[0.4, 0.6]", "[0.25, 0.75]": "[0.4, 0.6]"}, 0),
    ],
)
def test_the_recipe_for_posteriors_follows_the_readers_report(cells, changes, evsi):
    names = run_recipe(cells, "novel =", "with_report =", changes)
    assert float(names["with_report"] - names["without"]) == pytest.approx(evsi)


@pytest.mark.parametrize(
    ("changes", "best", "value"),
    [
        ({}, ("bid",), 14),
        ({"award - 10": "award - 24"}, ("bid", "do not bid"), 0),
        ({"payoff=": "loss=", "award - 10": "award + 10"}, ("do not bid",), 0),
        ({": 40,": ': c4.Chance({"a": ("1/3", 300), "b": ("2/3", 0)}),'}, ("bid",), 50),
    ],
)
def test_the_recipe_for_a_tree_follows_the_readers_tree(cells, changes, best, value):
    names = run_recipe(cells, "contract =", "about=", changes)
    assert (names["plan"].best, names["expected"]) == (best, value)
