"""The site as a student meets it: under a sub-path, over plain HTTP, on a phone."""

import os
import shutil
from threading import Thread

import pytest

from chapter4.publish.site import runtime, shell
from chapter4.publish.site.serve import server


@pytest.fixture(scope="session")
def serve():
    """`serve(folder)` gives the folder's address, which ends in "/FOLDER/"."""
    servers = {}

    def address(folder):
        if folder not in servers:
            servers[folder] = server(folder.parent)
            Thread(target=servers[folder].serve_forever, args=[0.05], daemon=True).start()
        return f"http://127.0.0.1:{servers[folder].server_port}/{folder.name}/"

    yield address
    for running in servers.values():
        running.shutdown()
        running.server_close()


@pytest.fixture
def phone(browser):
    """A page 360 pixels wide. A script's error, or a request to another host, fails the test."""
    context = browser.new_context(viewport={"width": 360, "height": 740}, has_touch=True)
    faults, local = [], ("http://127.0.0.1:", "http://classroom.test:", "blob:", "data:")
    context.on("weberror", lambda event: faults.append(str(event.error)))
    context.on("request", lambda r: r.url.startswith(local) or faults.append(r.url))
    yield context.new_page()
    context.close()
    assert not faults


@pytest.fixture(scope="session")
def runtime_folder(tmp_path_factory):
    """A site with its assets and its Python, and no pages yet."""
    if not shutil.which("npm") and not os.environ.get("CI"):
        pytest.skip("needs Node.js")
    out = tmp_path_factory.mktemp("runtime") / "course"
    shell.write(out)
    runtime.write(out)
    return out


@pytest.fixture(scope="session")
def bare_page():
    """`bare_page(out, name)` writes a page that has Python and nothing else."""

    def write(out, name="bare.html"):
        shell.save(out / name, "Python", runtime.settings(out), scripts=["python.js"])
        return name

    return write
