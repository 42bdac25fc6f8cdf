"""The command's own folder, served by Debian's nginx as installed and by `--serve`."""

import os
import re
import shutil
import socket
import subprocess
import time
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Thread
from urllib.request import ProxyHandler, build_opener

import pytest
from fontTools.ttLib import TTFont
from playwright.sync_api import expect, sync_playwright

from chapter4.cli import main
from chapter4.publish import book
from chapter4.publish.site import build, serve

pytestmark = pytest.mark.slow
SECTION = "4_2_risk"
NGINX, SETTINGS = Path("/usr/sbin/nginx"), Path("/etc/nginx")


@pytest.fixture(scope="module")
def root():
    """A server's root with the site at /~li/决策 2027/. One stored notebook is the book."""
    if not shutil.which("npm") and not os.environ.get("CI"):
        pytest.skip("needs Node.js")
    stored = {SECTION: book.read(book.NOTEBOOKS / f"{SECTION}.ipynb")}
    with TemporaryDirectory() as folder, pytest.MonkeyPatch.context() as patch:
        Path(folder).chmod(0o755)  # nginx reads as another user
        patch.setattr(build, "run_book", lambda *arguments: stored)
        assert main(["site", "--out", f"{folder}/~li/决策 2027"]) == 0
        yield Path(folder)


@pytest.fixture(scope="module")
def browser(chromium):
    """It knows this computer as classroom.test. 127.0.0.1 would be trusted as HTTPS is."""
    options = ["--no-proxy-server", "--host-resolver-rules=MAP classroom.test 127.0.0.1"]
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=options)
        yield browser
        browser.close()


@pytest.fixture
def nginx(root, tmp_path):
    """Debian's own settings. Only the address, the root and nginx's working files are moved."""
    if not (NGINX.exists() and (SETTINGS / "sites-available/default").exists()):
        pytest.skip("needs Debian's nginx")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    site = (SETTINGS / "sites-available/default").read_text(encoding="utf-8")
    site = re.sub(r"(?m)^\s*listen .*", "", site).replace("/var/www/html", str(root))
    site = re.sub(r"(?m)^server {", f"server {{ listen 127.0.0.1:{port};", site)
    for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"):
        site += f"\n{kind}_temp_path {tmp_path / kind};"
    text = (SETTINGS / "nginx.conf").read_text(encoding="utf-8")
    text = re.sub("/run/|/var/log/nginx/", f"{tmp_path}/", text)
    text = text.replace("include /etc/nginx/conf.d/*.conf;", "")
    text = text.replace("include /etc/nginx/sites-enabled/*;", site)
    (settings := tmp_path / "nginx.conf").write_text(text, encoding="utf-8")
    with subprocess.Popen([NGINX, "-e", "stderr", "-c", settings, "-g", "daemon off;"]) as server:
        try:
            while not (tmp_path / "nginx.pid").exists():  # written once the port is open
                assert server.poll() is None
                time.sleep(0.05)
            yield f"http://classroom.test:{port}/~li/决策 2027/"
        finally:
            server.terminate()


def test_a_student_reads_and_starts_python_from_nginx(nginx, phone):
    answers = []
    phone.context.on("response", lambda response: answers.append(response))
    phone.goto(nginx)
    assert not phone.evaluate("isSecureContext")
    phone.get_by_text("Start reading").tap()
    phone.wait_for_url(f"**/{SECTION}.html")
    figure = phone.locator("article img").last
    figure.scroll_into_view_if_needed()
    expect(figure).not_to_have_js_property("naturalWidth", 0, timeout=30_000)
    assert phone.evaluate("document.fonts.load('1em Book').then((fonts) => fonts.length)") == 1
    assert not [answer.url for answer in answers if "python" in answer.url]
    phone.get_by_text("Practise this section").tap()
    phone.wait_for_url("**/practice.html?e=4.2")
    phone.get_by_label("Your student id").fill("020301")
    phone.keyboard.press("Enter")
    phone.locator("[data-id='4.2.1'] a").tap()
    phone.locator("#hint").tap(timeout=180_000)
    phone.locator("#hints > *").first.wait_for()
    phone.locator(".bar").get_by_text("Solve").tap()
    phone.wait_for_url("**/solve.html")
    assert [answer.url for answer in answers if ".bin" in answer.url]
    assert not [(answer.status, answer.url) for answer in answers if answer.status >= 400]


def test_the_preview_serves_this_computer_only(root, monkeypatch, capsys):
    fetched = []

    def once(server):
        """Answer one request, in place of waiting for Ctrl+C."""
        assert server.server_address[0] == "127.0.0.1"
        Thread(target=server.handle_request).start()
        [address] = re.findall(r"http://\S+", capsys.readouterr().out)
        with build_opener(ProxyHandler({})).open(address) as response:
            fetched.append(response.read())

    folder = root / "~li" / "决策 2027"
    monkeypatch.setattr(build, "export", lambda out, bank: out / "index.html")
    monkeypatch.setattr(serve.ThreadingHTTPServer, "serve_forever", once)
    assert main(["site", "--out", str(folder), "--serve", "--port", "0"]) == 0
    assert fetched == [(folder / "index.html").read_bytes()]


def test_the_fallback_font_has_every_chinese_character_of_the_pages(root):
    folder = root / "~li" / "决策 2027"
    text = "".join(page.read_text(encoding="utf-8") for page in folder.glob("*.html"))
    drawn = set(map(chr, TTFont(folder / "assets" / "chinese.woff").getBestCmap()))
    assert {*"风险"} < set(re.findall("[一-龥]", text)) <= drawn
