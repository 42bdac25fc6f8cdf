"""Real JupyterLab, started by `chapter4 lab` and used through a browser."""

import nbformat
import pytest
from nbformat.sign import NotebookNotary
from playwright.sync_api import expect
from real_lab import PATIENCE, Notebook, serving

from chapter4.publish import book

pytestmark = pytest.mark.slow
PIXELS = "async image => (await (await fetch(image.src)).bytes()).join()"


@pytest.fixture(scope="module")
def lab(chromium, tmp_path_factory):
    with serving(tmp_path_factory.mktemp("lab") / "我的 notes") as lab:
        yield lab


def test_the_server_wants_its_token(lab, page):
    assert page.request.get(f"{lab.origin}/api/contents").status == 403


def test_from_the_start_page_to_a_slider_that_redraws_its_figure_with_no_network(lab, page):
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.set_default_timeout(PATIENCE)
    page.goto(lab.url)
    page.get_by_role("link", name="4.1 Strict uncertainty").click()
    notebook = Notebook(page)
    notebook.panel.locator(".jp-RenderedImage img").first.wait_for()  # stored, before any run
    notebook.run_all()
    errors = notebook.panel.locator('[data-mime-type="application/vnd.jupyter.stderr"]')
    expect(errors).to_have_count(0)

    widget = notebook.panel.locator(".jp-OutputArea-output:has(.noUi-handle)").first
    figure = widget.locator("img")
    address, before = figure.get_attribute("src"), figure.evaluate(PIXELS)
    widget.locator(".noUi-handle").first.press("ArrowRight")
    expect(figure).not_to_have_attribute("src", address, timeout=PATIENCE)
    assert figure.evaluate(PIXELS) != before
    assert not [url for url in requests if not url.startswith((lab.origin, "blob:", "data:"))]

    where, __, address, how = filter(None, lab.log.read_text(errors="replace").splitlines())
    assert "notes" in where and address.strip() == lab.url and "Ctrl+C" in how


def test_a_saved_slider_reopens_as_its_picture_in_any_jupyterlab(page, tmp_path, monkeypatch):
    code = "import chapter4 as c4\nc4.explore(lambda ax, k: ax.plot([0, k]), k=(0, 9, 1))"
    source = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(code)])
    source.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
    nbformat.write(source, tmp_path / "mine.ipynb")

    def one_picture(notebook):
        pictures = notebook.cells.locator(".jp-OutputArea img:visible")
        expect(pictures).to_have_count(1, timeout=PATIENCE)
        expect(pictures).to_have_js_property("naturalWidth", 864)

    with serving(tmp_path, ours=False, home=tmp_path / "home") as lab:
        notebook = lab.open(page, "mine.ipynb")
        notebook.run_all()
        notebook.cells.locator(".noUi-handle").press("ArrowRight")
        one_picture(notebook)
        notebook.save()
    bare = nbformat.read(tmp_path / "mine.ipynb", 4)  # as version 0.1.0 saved it
    del bare.cells[0].outputs[1]
    nbformat.write(bare, tmp_path / "bare.ipynb")
    with NotebookNotary(data_dir=str(tmp_path / "home/DATA")) as notary:
        notary.sign(nbformat.read(tmp_path / "bare.ipynb", 4))
    # The same home trusts the notebook, and so looks for its widget.
    with serving(tmp_path, home=tmp_path / "home") as lab:
        notebook = lab.open(page, "mine.ipynb")
        notebook.cells.get_by_text("model not found").wait_for(state="attached")
        expect(notebook.cells.get_by_text("model not found")).to_be_hidden()
        one_picture(notebook)
        notebook = lab.open(page, "bare.ipynb")
        one_picture(notebook)
        assert '"trusted": true' in page.request.get(f"{lab.origin}/api/contents/bare.ipynb").text()
    with serving(tmp_path, ours=False) as lab:  # as on another computer
        one_picture(lab.open(page, "mine.ipynb"))


def fonts_of_chinese(page):
    """The fonts in which Chromium drew the texts that are all Chinese characters."""
    tools = page.context.new_cdp_session(page)
    tools.send("DOM.enable")
    tools.send("CSS.enable")
    page.locator(":visible").evaluate_all("""parts => parts.forEach(part =>
        part.toggleAttribute("chinese", /^[\\u4e00-\\u9fff]+$/.test(part.innerHTML)))""")
    root = tools.send("DOM.getDocument")["root"]["nodeId"]
    nodes = tools.send("DOM.querySelectorAll", {"nodeId": root, "selector": "[chinese]"})["nodeIds"]
    drawn = (tools.send("CSS.getPlatformFontsForNode", {"nodeId": node}) for node in nodes)
    return {font["familyName"] for text in drawn for font in text["fonts"]}


def test_the_chinese_edition_has_chinese_menus_no_empty_box_and_links_that_work(page, tmp_path):
    with serving(tmp_path, "--lang", "zh", home=tmp_path / "home") as lab:
        page.set_default_timeout(PATIENCE)
        page.goto(lab.url)
        page.get_by_role("menuitem", name="运行", exact=True).wait_for()
        page.get_by_role("heading", name="贝叶斯分析").wait_for()
        page.evaluate("document.fonts.ready.then(() => new Promise(requestAnimationFrame))")
        assert len(fonts_of_chinese(page)) == 1  # a box comes from a second font
        last = tmp_path / f"zh/notebooks/{book.SECTIONS[-2]}.ipynb"
        page.locator(f'a[href*="{last.name}"]').first.click()
        Notebook(page).panel.locator(".jp-RenderedImage img").first.wait_for()
    assert b"Traceback" not in lab.log.read_bytes()
    for path in tmp_path.glob("zh/*/*.ipynb"):  # it was stopped midway, and left none half done
        assert all(cell.get("execution_count", 1) for cell in book.read(path).cells)
