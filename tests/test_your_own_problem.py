"""The reader changes the table in your_own_problem, and every other cell still runs."""

import math

import numpy as np
import pytest
from figure_checks import CHINESE, LONG, check_figure
from matplotlib import pyplot as plt

import chapter4 as c4
from chapter4.publish import book


def random_table(n, m):
    return np.random.default_rng(1).uniform(-1e4, 1e5, (n, m))


@pytest.fixture
def cells(monkeypatch):
    monkeypatch.chdir(book.NOTEBOOKS)
    yield [c.source for c in book.notebook("your_own_problem").cells if c.cell_type == "code"]
    plt.close("all")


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
        exec(cell.replace("problem = typed", "problem = mine or loaded"), names)
    problem = names["problem"]
    assert problem.actions == (names["mine"] or names["loaded"]).actions
    now = float(problem.prior[names["state"]])
    around = [best for low, high, best in names["switches"].segments if low <= now <= high]
    assert c4.bayes(problem).best in around
    for number in plt.get_fignums():
        check_figure(plt.figure(number).axes[0])


@pytest.mark.parametrize(("spread", "count"), [(2, 1), (4, 2)])
def test_the_continuous_recipe_agrees_with_the_area_under_the_lower_curve(
    cells, capsys, spread, count
):
    names = {}
    first = next(k for k, cell in enumerate(cells) if "boundaries =" in cell)
    for cell in (cells[0], *cells[first : first + 2]):
        exec(cell.replace("14, 2)", f"14, {spread})"), names)
    x = np.linspace(-20, 50, 20_001)
    repair, run = (
        weight * np.exp(-(((x - mean) / sd) ** 2) / 2) / (sd * math.sqrt(2 * math.pi))
        for weight, mean, sd in [(0.8, 10, 2), (1.8, 14, spread)]
    )
    area = np.trapezoid(np.minimum(repair, run), x)
    assert len(names["boundaries"]) == count
    assert float(capsys.readouterr().out) == pytest.approx(area, rel=1e-3)
