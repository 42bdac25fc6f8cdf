"""Real JupyterLab, started by `chapter4 lab` and used through a browser."""

import os
import re
import subprocess
import sys
import time
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

PATIENCE = 180  # seconds


@pytest.fixture(scope="module")
def lab(chromium, tmp_path_factory):
    home = tmp_path_factory.mktemp("lab")
    settings = home / "settings/@jupyterlab/notebook-extension/tracker.jupyterlab-settings"
    settings.parent.mkdir(parents=True)
    settings.write_text('{"windowingMode": "none"}', encoding="utf-8")  # draw every cell
    private = {
        "JUPYTER_CONFIG_DIR": str(home / "config"),
        "JUPYTER_DATA_DIR": str(home / "data"),
        "JUPYTERLAB_SETTINGS_DIR": str(home / "settings"),
    }
    command = [sys.executable, "-m", "chapter4", "lab", home / "我的 notes", "--no-browser"]
    log = home / "log.txt"
    with log.open("wb") as file:
        server = subprocess.Popen(
            [*command, "--port=0"], env=os.environ | private, stdout=file, stderr=file
        )
    try:
        deadline = time.monotonic() + PATIENCE
        address = rb"(http://127\.0\.0\.1:[1-9]\d*)/\S*token=\w+(?=\s)"
        while not (found := re.search(address, log.read_bytes())):
            assert server.poll() is None and time.monotonic() < deadline, log.read_bytes()
            time.sleep(0.2)
        yield SimpleNamespace(url=found[0].decode(), origin=found[1].decode())
    finally:
        server.terminate()
        server.wait()


def test_the_server_wants_its_token(lab, page):
    assert page.request.get(f"{lab.origin}/api/contents").status == 403


def test_from_the_start_page_to_a_slider_that_redraws_its_figure_with_no_network(lab, page):
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.set_default_timeout(PATIENCE * 1000)
    page.goto(lab.url)
    page.get_by_role("link", name="4.1 Strict uncertainty").click()
    notebook = page.locator(".jp-NotebookPanel:visible", has=page.locator(".jp-CodeCell"))
    notebook.locator(".jp-RenderedImage img").first.wait_for()  # stored, before anything is run
    notebook.locator('.jp-Notebook-ExecutionIndicator[data-status="idle"]').wait_for()

    page.get_by_role("menuitem", name="Run", exact=True).click()
    page.locator('.lm-Menu [data-command="runmenu:run-all"]').click()
    widget = notebook.locator(".jp-OutputArea-output:has(.noUi-handle)").first
    widget.wait_for()
    running = notebook.locator(".jp-InputPrompt", has_text="*")
    expect(running).to_have_count(0, timeout=PATIENCE * 1000)
    expect(notebook.locator('[data-mime-type="application/vnd.jupyter.stderr"]')).to_have_count(0)

    figure = widget.locator("img")
    pixels = "async image => (await (await fetch(image.src)).bytes()).join()"
    address, before = figure.get_attribute("src"), figure.evaluate(pixels)
    widget.locator(".noUi-handle").first.press("ArrowRight")
    expect(figure).not_to_have_attribute("src", address, timeout=PATIENCE * 1000)
    assert figure.evaluate(pixels) != before

    assert page.evaluate("""document.fonts.load('1em "Chapter4 Chinese"', '中')""")
    assert not [url for url in requests if not url.startswith((lab.origin, "blob:", "data:"))]
