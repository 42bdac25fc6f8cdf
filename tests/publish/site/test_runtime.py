"""Python in the browser: what is fetched, and what a student is told when it goes wrong."""

import gzip
import shutil
import sys
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Event, Thread

import pytest

from chapter4.core.language import using
from chapter4.publish.site import build, practice, runtime
from chapter4.publish.site.pyodide import downloads

START = "async () => { window.steps = []; window.call = await startPython(p => steps.push(p)) }"
FAILURE = "startPython().then(() => null, error => [error.kind, error.message])"
RUN = "code => call('builtins:eval', [code, {}]).catch(error => [error.kind, error.message])"
BANK = """
import statistics
from chapter4.tutor import Number, written

@written("own.1", "A mean")
def mean(q):
    n = q.pick(4, [6, 8, 10])
    q.ask("What is the mean of 0 and {n}?", Number(statistics.mean([0, n])), n=n)
    q.hint("Add, and halve.")
"""


@pytest.fixture
def site(runtime_folder, tmp_path):
    """A copy to damage."""
    return shutil.copytree(runtime_folder, tmp_path / "copy")


def archive(site, name):
    return next((site / "python").glob(f"{name}-*"))


@pytest.mark.slow
def test_at_most_18_mb_before_the_first_verdict(phone, serve, site):
    """From a server that compresses nothing, with the larger fonts of the Chinese edition."""
    with using("zh"):
        practice.write(site)
        build._add_chinese(site, None)
    asked, address = [], serve(site)
    phone.context.on("request", lambda request: asked.append(request.url.partition("?")[0]))
    phone.goto(f"{address}practice.html#4.3.1")
    phone.fill("#student", "020301")
    phone.keyboard.press("Enter")
    phone.locator("#question input").first.fill("0.123", timeout=180_000)
    phone.keyboard.press("Enter")
    phone.wait_for_selector(".reply.bad")
    fetched = [site / url.removeprefix(address) for url in asked if url.startswith(address)]
    assert archive(site, "engine") in fetched and archive(site, "later") not in fetched
    print(size := sum(path.stat().st_size for path in fetched))
    assert size <= 18e6


@pytest.mark.slow
def test_progress_then_rare_modules_then_a_fault(phone, serve, site, bare_page):
    asked = []
    phone.context.on("request", lambda request: asked.append(request.url))
    phone.goto(serve(site) + bare_page(site))
    phone.evaluate(START)
    fractions = phone.evaluate("steps.map(step => step.fraction)")
    assert fractions == sorted(fractions) and len({*fractions}) > 4 and fractions[-1] == 1

    rare = {
        "[*__import__('graphlib').TopologicalSorter({1: [2]}).static_order()]": [2, 1],
        "__import__('numpy').fft.fft([1, 1]).real.tolist()": [2, 0],
        "str((s := __import__('sympy.stats').stats).E(s.Die('d')))": "7/2",
    }
    assert {code: phone.evaluate(RUN, code) for code in rare} == rare
    assert sum("later-" in name for name in asked) == 1

    kind, message = phone.evaluate(RUN, "1 / 0")
    assert kind == "fault" and "ZeroDivisionError" in message


@pytest.mark.slow
def test_a_long_computation_and_a_missing_archive(phone, serve, site, bare_page, monkeypatch):
    monkeypatch.setitem(runtime.SECONDS, "slow", 3)
    phone.goto(serve(site) + bare_page(site))
    phone.evaluate(START)
    kind, message = phone.evaluate(RUN, "all(iter(lambda: 1, 0))")
    assert kind == "slow" and "too long" in message
    assert phone.evaluate(RUN, "6 * 7") == 42
    archive(site, "later").unlink()
    assert phone.evaluate(RUN, "__import__('graphlib').__name__")[0] == "download"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "damage", "kind"),
    [
        ("worker", None, "download"),
        ("book", None, "download"),
        ("libraries", lambda content: content[:100_000], "download"),
        ("engine", lambda content: b"<html>Log in to the Wi-Fi</html>", "download"),
        ("engine", lambda content: gzip.compress(b"\0asm\x09\0\0\0"), "old"),
    ],
)
def test_a_failure_to_start_is_told(name, damage, kind, browser, serve, site, bare_page):
    address, path = serve(site) + bare_page(site), archive(site, name)
    path.write_bytes(damage(path.read_bytes())) if damage else path.unlink()
    with browser.new_page() as page:
        page.goto(address)
        found, message = page.evaluate(FAILURE)
    assert found == kind and {"old": "Update it", "download": "Reload"}[kind] in message


@pytest.mark.slow
def test_an_old_browser_and_a_file_are_told(browser, serve, site, bare_page):
    with browser.new_page() as page:
        page.goto((site / bare_page(site)).as_uri())
        assert "--serve" in page.evaluate(FAILURE)[1]
        page.goto(serve(site) + bare_page(site))
        page.evaluate("delete window.DecompressionStream")
        assert page.evaluate(FAILURE)[0] == "old"


@pytest.mark.slow
def test_a_stalled_download_is_told(phone, site, bare_page, monkeypatch):
    over = Event()

    class Stalling(SimpleHTTPRequestHandler):
        def copyfile(self, source, out):
            out.write(source.read(100_000))
            if source.read(1):
                over.wait(60)

    monkeypatch.setitem(runtime.SECONDS, "download", 2)
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Stalling, directory=site)) as server:
        Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        phone.goto(f"http://127.0.0.1:{server.server_port}/{bare_page(site)}")
        found = phone.evaluate(FAILURE)
        over.set()
        server.shutdown()
    assert found[0] == "download"


@pytest.mark.slow
def test_a_new_version_with_a_bank(phone, serve, site, bare_page, tmp_path):
    """Only what changed gets a new name, and an old page does not run the new Python."""
    before, old_page = {*(site / "python").iterdir()}, bare_page(site, "old.html")
    (bank := tmp_path / "第三周.py").write_text(BANK, encoding="utf-8")
    runtime.write(site, bank)
    after = {*(site / "python").iterdir()}
    assert len(after) == len(before) and archive(site, "engine") in before
    assert archive(site, "book") not in before
    phone.goto(serve(site) + bare_page(site))
    phone.evaluate(START)
    assert phone.evaluate(RUN, "__import__('chapter4').exercise('own.1').check('2').status") == (
        "correct"
    )
    page = phone.context.browser.new_page()
    page.goto(serve(site) + old_page)
    assert "updated" in page.evaluate(FAILURE)[1]
    page.close()


@pytest.mark.slow
def test_a_bank_that_needs_scipy_is_refused(site, tmp_path):
    (bank := tmp_path / "mine.py").write_text(f"import scipy.stats\n{BANK}", encoding="utf-8")
    with pytest.raises(ValueError, match="--bank needs scipy"):
        runtime.write(site, bank)


def test_without_node(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(ValueError, match=r"^[^\n]*nodejs\.org[^\n]*$"):
        runtime.write(tmp_path)


def test_a_download_is_checked_and_then_kept(tmp_path, monkeypatch):
    monkeypatch.setattr(downloads, "cache", lambda: tmp_path)
    abc = "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"

    def fetched(code):
        return downloads._fetched("x.tgz", abc, [sys.executable, "-c", code]).read_bytes()

    with pytest.raises(ValueError, match=r"(?s)Cannot fetch x\.tgz.*offline"):
        fetched("raise SystemExit('offline')")
    with pytest.raises(ValueError, match="not the one"):
        fetched("open('x', 'w').write('abd')")
    assert fetched("open('x', 'w').write('abc')") == b"abc"
    assert fetched("raise SystemExit('offline')") == b"abc"
