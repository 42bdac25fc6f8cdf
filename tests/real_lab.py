"""Real JupyterLab for tests, used through Playwright's `page`.

with serving(folder) as lab:
    notebook = lab.open(page, "notebooks/mine.ipynb")
    notebook.run_all()
    notebook.save()
"""

import os
import re
import subprocess
import sys
import time
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import quote

from playwright.sync_api import expect

PATIENCE = 180_000  # milliseconds
ADDRESS = rb"(http://127\.0\.0\.1:[1-9]\d*)/\S*token=(\w+)(?=\s)"


@contextmanager
def serving(folder, *options, ours=True, home=None):
    """`chapter4 lab FOLDER OPTIONS` or, if not `ours`, plain JupyterLab.

    Its settings, and the key by which it trusts notebooks, are new unless `home` has them.
    """
    program = ["chapter4", "lab"] if ours else ["jupyterlab", "--allow-root"]
    command = [sys.executable, "-m", *program, folder, *options, "--no-browser", "--port=0"]
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        home = home or scratch
        settings = Path(home, "CONFIG/lab/user-settings/@jupyterlab/notebook-extension")
        settings.mkdir(parents=True, exist_ok=True)
        every_cell = '{"windowingMode": "none"}'  # draw also those that are out of sight
        (settings / "tracker.jupyterlab-settings").write_text(every_cell, encoding="utf-8")
        own = {f"JUPYTER_{name}_DIR": str(Path(home, name)) for name in ("CONFIG", "DATA")}
        if not ours:  # it would ask the network for news
            command += ["--LabApp.news_url=None", "--LabApp.extension_manager=readonly"]
            command += ["--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate"]
        log = Path(home, "log.txt")
        with log.open("wb") as file:
            server = subprocess.Popen(command, env=os.environ | own, stdout=file, stderr=file)
        try:
            deadline = time.monotonic() + 3 * PATIENCE / 1000
            while not (found := re.search(ADDRESS, log.read_bytes())):
                assert server.poll() is None and time.monotonic() < deadline, log.read_bytes()
                time.sleep(0.2)
            yield Lab(*(part.decode() for part in (found[0], found[1], found[2])), log)
        finally:
            server.terminate()
            server.wait()


@dataclass
class Lab:
    url: str
    origin: str
    token: str
    log: Path  # what the terminal shows

    def open(self, page, path):
        """The notebook at `path` in the folder, once its kernel is ready."""
        page.goto(
            f"{self.origin}/lab/tree/{quote(path)}?token={self.token}&reset", timeout=PATIENCE
        )
        return Notebook(page)


class Notebook:
    """The notebook in front. `panel` and `cells` (its code cells) are Playwright locators."""

    def __init__(self, page):
        page.set_default_timeout(PATIENCE)
        self.page = page
        self.panel = page.locator(".jp-NotebookPanel:visible", has=page.locator(".jp-CodeCell"))
        self.cells = self.panel.locator(".jp-CodeCell")
        self.idle = self.panel.locator('.jp-Notebook-ExecutionIndicator[data-status="idle"]')
        self.panel.wait_for()
        page.locator("#jp-main-statusbar").get_by_text(re.compile(r"\| (Idle|空闲)")).wait_for()

    def choose(self, menu, command):
        """Click a menu's command. Menus are counted from 0, so that any language will do."""
        self.page.locator("#jp-MainMenu .lm-MenuBar-item").nth(menu).click()
        self.page.locator(f'.lm-Menu [data-command="{command}"]').click()

    def run_all(self):
        with self._running():
            self.choose(3, "runmenu:run-all")

    def run(self, index, source=None):
        """Run one code cell, first replacing its text if `source` is given."""
        editor = self.cells.nth(index).locator(".cm-content")
        editor.click()
        if source is not None:
            editor.fill(source)
        with self._running():
            editor.press("ControlOrMeta+Enter")

    def save(self):
        """Save, and wait until the file is written."""
        with self.page.expect_response(
            lambda r: r.request.method == "PUT" and ".ipynb" in r.url
        ) as s:
            self.choose(0, "docmanager:save")
        assert s.value.ok

    @contextmanager
    def _running(self):
        """Wait until the cells that the block starts have all ended."""
        self.panel.evaluate("""panel => {
            window.started = false;
            const starred = change => change.target.closest?.(".jp-InputPrompt");
            new MutationObserver(changes => window.started ||= changes.some(starred))
                .observe(panel, {childList: true, subtree: true});
        }""")
        yield
        self.page.wait_for_function("window.started")
        running = self.panel.locator(".jp-InputPrompt", has_text="*")
        expect(running).to_have_count(0, timeout=PATIENCE)
        self.idle.wait_for()
