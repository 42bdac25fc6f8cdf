"""Real JupyterLab in headless Chromium: its first start, and a slider's redraw."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

import nbformat
from playwright.sync_api import sync_playwright

from benchmarks.measure import VERSUS, table, versus
from chapter4.publish.paper.browser import find_browser
from tests.real_lab import PATIENCE, serving

# The same drawing, size and style on both sides.
SETUP = """
import matplotlib.pyplot as plt, numpy as np, chapter4 as c4
from ipywidgets import interact
phases = np.random.default_rng().random(3)

def draw(ax, k, moving):
    x = np.linspace(0, 1, 100)
    for phase in phases:
        ax.plot(x, np.sin(k * x / 10 + 6 * phase))
    ax.set(xlabel="x", ylabel="loss", title=f"k = {k}", ylim=(-1, 1 + moving * k / 100))

def plain(k, moving):
    with c4.plot.figure() as ax:
        draw(ax, k, moving)
    plt.show()
"""
PAIR = [
    "c4.explore(lambda ax, k: draw(ax, k, {}), k=(0, 100, 1))",
    "interact(lambda k: plain(k, {}), k=(0, 100, 1));",
]
PRESS = """async cell => {
    const picture = () => cell.querySelector("img"), old = picture().src, start = performance.now();
    const key = new KeyboardEvent("keydown", {key: "ArrowRight", bubbles: true});
    cell.querySelector(".noUi-handle").dispatchEvent(key);
    while ((picture()?.src ?? old) == old) {
        if (performance.now() > start + 10000) throw new Error("The picture did not change.");
        await new Promise(go => setTimeout(go, 1));
    }
    await picture().decode();
    return (performance.now() - start) / 1000;
}"""


@contextmanager
def fresh() -> Iterator[tuple[Path, Any]]:
    """An empty folder, and a page in a new browser."""
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_browser())
        yield Path(folder), browser.new_page(viewport={"width": 1280, "height": 800})


def first_start(language: str) -> float:
    """The seconds from the command until the start page's title shows."""
    with fresh() as (folder, page):
        start = time.perf_counter()
        with serving(folder, "--lang", language) as lab:
            page.goto(lab.url)
            page.locator(".jp-MarkdownCell h1").wait_for(timeout=PATIENCE)
            return time.perf_counter() - start


def presses(cell: Any) -> Iterator[float]:
    cell.locator("img:visible").scroll_into_view_if_needed()
    time.sleep(0.3)
    for __ in range(7):
        time.sleep(0.1)
        yield cell.evaluate(PRESS)


def redraws() -> list[float]:
    code = [SETUP, *(cell.format(moving) for moving in (0, 1) for cell in PAIR)]
    notebook = nbformat.v4.new_notebook(cells=[*map(nbformat.v4.new_code_cell, code)])
    notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
    with fresh() as (folder, page), serving(folder) as lab:
        nbformat.write(notebook, folder / "sliders.ipynb")
        opened = lab.open(page, "sliders.ipynb")
        opened.run_all()
        opened.cells.locator("img:visible").nth(3).wait_for()
        turns = [[median(presses(cell)) for cell in opened.cells.all()[1:5]] for __ in range(3)]
    return [median(each) for each in zip(*turns, strict=True)]


def lab() -> str:
    turns = [(first_start("zh"), first_start("en")) for __ in range(3)]
    chinese, english = map(median, zip(*turns, strict=True))
    job = "the first `lab --lang zh`, until the start page shows"
    rows = [versus(job, "the English edition", (chinese, english), 0.5)]
    times = redraws()
    for i, axes in (0, "axes fixed"), (2, "axes moving"):
        rows.append(
            versus(f"a slider's redraw, {axes}", "`@interact`", (times[i], times[i + 1]), 2)
        )
    return table(VERSUS, rows)
