"""The practice page in a browser with an empty cache: from the link to the first verdict."""

import json
import shutil
import tarfile
import time
from importlib.metadata import version
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from threading import Thread
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

from playwright.sync_api import sync_playwright

import chapter4 as c4
from benchmarks.measure import VERSUS, python, table, versus
from chapter4.publish import book
from chapter4.publish.paper.browser import find_browser
from chapter4.publish.site import practice, runtime, shell
from chapter4.publish.site.pyodide import archives, downloads
from chapter4.publish.site.serve import server

EXERCISE, STUDENT, ROUNDS = "4.3.1", "020301", 5


def make_stock(folder: Path) -> None:
    """Give a copy of the site Pyodide as it is published, and wheels."""
    with tarfile.open(downloads.pyodide()) as package:
        for name in (*archives.ENGINE, "pyodide-lock.json"):
            (folder / name).write_bytes(package.extractfile(f"package/{name}").read())
    wheel = f"numpy-{downloads.NUMPY}-cp314-cp314-{downloads.PLATFORM}.whl"
    shutil.copy(downloads.numpy(), folder / wheel)
    pinned = [f"{name}=={version(name)}" for name in archives.LIBRARIES.values()]
    python("-m", "pip", "download", "--no-deps", "--only-binary=:all:", "-d", folder, *pinned)
    with ZipFile(folder / "chapter4-0-py3-none-any.whl", "w", ZIP_DEFLATED) as ours:
        for path in book.PACKAGE.rglob("*.py*"):
            if path.suffix != ".pyc":
                ours.write(path, path.relative_to(book.PACKAGE.parent))
        ours.writestr("chapter4-0.dist-info/METADATA", "Name: chapter4\nVersion: 0\n")
    wheels = json.dumps([path.name for path in folder.glob("*.whl")])
    (folder / "wheels.json").write_text(wheels, encoding="utf-8")
    shutil.copy(Path(__file__).with_name("stock_worker.js"), next(folder.glob("worker-*")))


def first_verdict(playwright: Any, address: str) -> float:
    answer = str(c4.exercise(EXERCISE, STUDENT).question.parts["a"].kind.answer())
    with playwright.chromium.launch(executable_path=find_browser()) as browser:
        page = browser.new_page()
        page.set_default_timeout(120_000)
        time.sleep(2)  # until the browser itself has finished starting
        start = time.perf_counter()
        page.goto(f"{address}/practice.html#{EXERCISE}")
        page.fill("#student", STUDENT)
        page.keyboard.press("Enter")
        # Playwright's own waiting looks only twice a second.
        page.wait_for_function("() => document.querySelector('#question input')", polling=20)
        page.locator("#question input").first.fill(answer)
        page.keyboard.press("Enter")
        page.wait_for_function("() => document.querySelector('.reply.good')", polling=20)
        return time.perf_counter() - start


def site() -> str:
    with TemporaryDirectory() as scratch, sync_playwright() as playwright:
        ours = Path(scratch, "ours")
        for write in shell.write, runtime.write, practice.write:
            write(ours)
        make_stock(shutil.copytree(ours, ours.with_name("stock")) / "python")
        with server(Path(scratch)) as running:
            Thread(target=running.serve_forever, daemon=True).start()
            sides = [f"http://127.0.0.1:{running.server_port}/{x}" for x in ("ours", "stock")]
            turns = [[first_verdict(playwright, side) for side in sides] for __ in range(ROUNDS)]
            running.shutdown()
    times = tuple(median(each) for each in zip(*turns, strict=True))
    job = "the site's first verdict, cold cache"
    return table(VERSUS, [versus(job, "stock wheels in Pyodide", times, 2.2)])
