"""A slider in real JupyterLab: the time from a key press until the new picture is decoded."""

import os
import re
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

import nbformat
from playwright.sync_api import sync_playwright

from chapter4.publish.paper.browser import find_browser

from .measure import VERSUS, table, versus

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
def lab(home: Path) -> Iterator[str]:
    """The address of sliders.ipynb in a JupyterLab with settings of its own."""
    code = [SETUP, *(cell.format(moving) for moving in (0, 1) for cell in PAIR)]
    notebook = nbformat.v4.new_notebook(cells=[*map(nbformat.v4.new_code_cell, code)])
    notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
    (home / "notes").mkdir()
    nbformat.write(notebook, home / "notes/sliders.ipynb")
    own = {f"JUPYTER_{name}_DIR": str(home / name) for name in ("CONFIG", "DATA")}
    settings = home / "CONFIG/lab/user-settings/@jupyterlab/notebook-extension"
    settings.mkdir(parents=True)
    every_cell = '{"windowingMode": "none"}'
    (settings / "tracker.jupyterlab-settings").write_text(every_cell, encoding="utf-8")
    command = [sys.executable, "-m", "chapter4", "lab", home / "notes", "--no-browser", "--port=0"]
    log = home / "log.txt"
    with log.open("wb") as file:
        server = subprocess.Popen(command, env=os.environ | own, stdout=file, stderr=file)
    try:
        address = rb"(http://127\.0\.0\.1:[1-9]\d*)/\S*(token=\w+)\s"
        while not (found := re.search(address, log.read_bytes())):
            if server.poll() is not None:
                raise RuntimeError(log.read_bytes())
            time.sleep(0.1)
        yield f"{found[1].decode()}/doc/tree/sliders.ipynb?{found[2].decode()}"
    finally:
        server.terminate()
        server.wait()


def presses(cell: Any) -> Iterator[float]:
    cell.locator("img").scroll_into_view_if_needed()
    time.sleep(0.3)
    for __ in range(7):
        time.sleep(0.1)
        yield cell.evaluate(PRESS)


def slider() -> str:
    with TemporaryDirectory() as home, lab(Path(home)) as address, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_browser())
        page = browser.new_page(viewport={"width": 1280, "height": 800})
        page.goto(address)
        page.locator('.jp-Notebook-ExecutionIndicator[data-status="idle"]').wait_for()
        for __ in range(5):  # a JupyterLab that is still starting may drop the command
            page.wait_for_timeout(2000)
            if not page.locator(".jp-InputPrompt", has_text="[ ]").count():
                break
            page.get_by_role("menuitem", name="Run", exact=True).click()
            page.locator('.lm-Menu [data-command="runmenu:run-all"]').click()
        page.locator(".jp-CodeCell img").nth(3).wait_for()
        cells = page.locator(".jp-CodeCell").all()[1:5]
        turns = [[median(presses(cell)) for cell in cells] for __ in range(3)]
    times = [median(each) for each in zip(*turns, strict=True)]
    rows = [
        versus(f"a slider's redraw, {axes}", "`@interact`", (times[i], times[i + 1]), 2)
        for i, axes in ((0, "axes fixed"), (2, "axes moving"))
    ]
    return table(VERSUS, rows)
