"""A lecturer's own notebook, as HTML, PDF and PowerPoint."""

import base64
import io
import json
import re
import threading
import zipfile
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import lxml.etree
import lxml.html
import nbformat
import numpy as np
import pytest
from deck_checks import LEFTOVERS, dead_sliders, each_slide, open_offline
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output
from PIL import Image
from pptx import Presentation
from pypdf import PdfReader

from chapter4.core.display import escape
from chapter4.publish.execute import execute
from chapter4.publish.html import sliders
from chapter4.publish.html.blocks import to_html, words
from chapter4.publish.html.cells import FRAMES
from chapter4.publish.html.formulas import typeset
from chapter4.publish.html.markup import read_markdown
from chapter4.publish.paper import browser as printer
from chapter4.publish.paper.runs import runs
from chapter4.publish.saving import save
from chapter4.publish.slides import decks as slides
from chapter4.publish.slides.outline import outline

PATH = Path("lecture.ipynb")


def text(source, kind=None):
    metadata = {"slideshow": {"slide_type": kind}} if kind else {}
    return new_markdown_cell(source, metadata=metadata)


def shown(data, source="pass", **metadata):
    return new_code_cell(source, outputs=[new_output("display_data", data)], metadata=metadata)


def notebook(*cells):
    return new_notebook(cells=list(cells))


def saved(path, *cells):
    nbformat.write(notebook(*cells), path)
    return path


def noise(seed, size=(90, 70)):
    pixels = np.random.default_rng(seed).integers(0, 255, (*size[::-1], 3), dtype=np.uint8)
    Image.fromarray(pixels).save(buffer := io.BytesIO(), "PNG")
    return base64.b64encode(buffer.getvalue()).decode()


def marks(prefix, count):
    return [f"{prefix}{n}q" for n in range(count)]


MARKS = [*marks("s", 90), *marks("i", 30), *marks("c", 40), *marks("o", 50), *marks("t", 400)]


@pytest.fixture(scope="module")
def unruly():
    """A notebook with no slide metadata, in which everything is too long."""
    cells = [
        text("# Planting 贝叶斯分析\nA first lecture"),
        text(
            "## Prose\n" + " ".join(f"Sentence {m} weighs $x_1^2$ once more." for m in MARKS[:90])
        ),
        text(
            "## "
            + "A heading that goes on " * 9
            + "\n"
            + "\n".join(f"1. {m}" for m in marks("i", 30))
        ),
        text("## 中文\n" + "**损失矩阵：**每一行是一个状态" * 70),
        text(
            r"## Formulas" "\n" r"$$\frac{" + "a + " * 60 + "b}{2}$$ and $" + "x^2 + " * 70 + "1$"
        ),
        text("## Code"),
        new_code_cell("\n".join(f"{m} = 1" for m in marks("c", 40))),
        new_code_cell("for n in range(50): print(f'o{n}q')\nprint('z' * 3000)"),
        new_code_cell(
            "import numpy as np, pandas as pd\n"
            "pd.DataFrame(np.array([f't{n}q' for n in range(400)]).reshape(25, 16))"
        ),
        text("## A table\n| $a$ | $P(a|x)$ |\n|--|--|\n| 1 | 2 |\n\nText after the table."),
        text("Mention the $x_1$ harvest.", "notes"),
        text("## A slider"),
        new_code_cell(
            "import chapter4 as c4\n"
            "c4.explore(lambda ax, k, m: ax.plot([0, k, m]), k=(1, 3, 1), m=[5, 6])"
        ),
        text("## Their own slider"),
        new_code_cell("from ipywidgets import interact\ninteract(lambda n=3: print(n * 111));"),
    ]
    return execute(
        notebook(*cells), PATH.name, Path.cwd(), {"CHAPTER4_FRAMES": "1"}, keep_widgets=True
    )


@pytest.fixture
def opened(page, tmp_path):
    def open_deck(source):
        path = tmp_path / "幻灯片 deck.html"
        path.write_bytes(slides.render(source, PATH, "html"))
        faults = open_offline(page, path)
        page.wait_for_selector(".reveal.ready")
        return faults

    return open_deck


def test_long_cells_are_divided_with_nothing_lost_or_cut_off(unruly, opened, page):
    faults, seen = opened(unruly), ""
    for slide in each_slide(page):
        assert slide["title"] and not slide["overflows"], slide
        assert slide["size"] >= 20 or slide["title"] == "Formulas", slide
        assert not LEFTOVERS.search(slide["prose"]) and not dead_sliders(page)
        seen += page.inner_text("section.present .sheet")
    assert [mark for mark in MARKS if mark not in seen] == []
    assert seen.count("损失矩阵") == 70 and seen.count("z") >= 3000 and "333" in seen
    assert not faults


def test_the_overflow_check_can_fail(opened, page):
    opened(notebook(text("# Title"), text("## One\n" + "word " * 100)))
    page.add_style_tag(content=".plain .body { font-size: 70px !important }")
    assert [slide["overflows"] for slide in each_slide(page)] == [False, True]


def test_sliders_choose_the_frame_and_leave_the_slide_alone(opened, page):
    frames = [noise(n) for n in range(6)]
    controls = [
        {"name": "<b>k</b>", "values": ["1", "2"], "start": 0},
        {"name": "m", "values": ["x", "</script>", "z"], "start": 0},
    ]
    figure = shown({"image/png": frames[0], FRAMES: {"controls": controls, "frames": frames}})
    faults = opened(notebook(text("# Title"), text("## Move"), figure, text("## After")))
    page.keyboard.press("ArrowRight")
    for slider in page.locator("section.present input").all():
        slider.press("ArrowRight")
    assert page.get_attribute("section.present img", "src").endswith(frames[4])
    assert page.inner_text(".sliders").split() == ["<b>k</b>", "2", "m", "</script>"]
    page.locator("input").first.click()
    page.wait_for_function("() => document.activeElement === document.body")
    page.keyboard.press("ArrowRight")
    assert page.inner_text("section.present h2") == "After" and not faults


def test_frames_are_compressed_to_the_budget(monkeypatch):
    monkeypatch.setattr(sliders, "FRAME_BUDGET", 60_000)
    frames = [noise(n, (300, 200)) for n in range(4)]
    control = {"name": "k", "values": list("abcd"), "start": 0}
    figure = shown({"image/png": frames[0], FRAMES: {"controls": [control], "frames": frames}})
    page = lxml.html.fromstring(slides.render(notebook(figure), PATH, "html"))
    packed = json.loads(page.xpath("//figure/script")[0].text)
    assert len(set(packed)) == 4 and sum(map(len, packed)) <= 60_000


def test_every_character_comes_from_a_font_in_the_file(opened, page):
    opened(notebook(text(r"# 贝叶斯 θ₁ ✓ `后悔` **粗** $\pi(\theta) \text{若} \sum \mathbb{E}$")))
    tools = page.context.new_cdp_session(page)
    tools.send("DOM.enable")
    tools.send("CSS.enable")
    root = tools.send("DOM.getDocument")["root"]["nodeId"]
    nodes = tools.send("DOM.querySelectorAll", {"nodeId": root, "selector": "h1, h1 *"})["nodeIds"]
    fonts = [
        f for n in nodes for f in tools.send("CSS.getPlatformFontsForNode", {"nodeId": n})["fonts"]
    ]
    assert len({font["familyName"] for font in fonts}) >= 2
    assert all(font["isCustomFont"] for font in fonts)


def test_markup_in_a_notebook_runs_nothing_and_labels_stay_text(opened, page):
    label = r"<img src=x onerror=alert(1)> $x$ **b** a|b \frac"
    active = '<script>window.ran = 1</script><a href="javascript:ran=1" onclick="ran=1">go</a>'
    faults = opened(
        notebook(
            text("# " + escape("</title><script>window.ran = 1</script>")),
            text("## Labels\n" + active + r" $\text{<script>ran=1</script>}$"),
            shown({"text/markdown": f"| a |\n|--|\n| {escape(label)} |"}),
            shown({"text/html": active + "<style>body { display: none }</style>"}),
        )
    )
    assert page.title() == "</title><script>window.ran = 1</script>"
    assert page.text_content("td") == label
    assert page.locator(".slides :is(a, script, style, img, [onclick])").count() == 0
    assert page.evaluate("window.ran") is None and not faults


def test_pdf_has_a_page_of_selectable_text_for_each_slide(unruly, chromium):
    count = len(lxml.html.fromstring(slides.render(unruly, PATH, "html")).xpath("//section"))
    pages = PdfReader(io.BytesIO(slides.render(unruly, PATH, "pdf"))).pages
    content = "".join(page.extract_text() for page in pages)
    assert len(pages) == count and pages[0].mediabox.width / pages[0].mediabox.height == 16 / 9
    assert [mark for mark in MARKS if mark not in content] == []
    assert "贝叶斯分析" in content and "harvest" not in content


@pytest.mark.slow
def test_powerpoint_is_native_titled_and_inside_its_slides(unruly):
    file = Presentation(io.BytesIO(slides.render(unruly, PATH, "pptx")))
    assert file.slide_width / file.slide_height == 16 / 9
    pages = [lxml.etree.fromstring(slide.part.blob) for slide in file.slides]
    for slide, page in zip(file.slides, pages, strict=True):
        assert slide.shapes.title.text
        for corner in page.iter("{*}off"):
            size = corner.getnext()
            assert 0 <= int(corner.get("x")) <= file.slide_width - int(size.get("cx"))
            assert 0 <= int(corner.get("y")) <= file.slide_height - int(size.get("cy"))
    content = "".join(piece for page in pages for piece in page.itertext())
    assert [mark for mark in MARKS if mark not in content] == []
    [index] = [i for i, slide in enumerate(file.slides) if slide.shapes.title.text == "A table"]
    assert len(pages[index].findall(".//{*}Choice//{*}tbl//{*}oMath")) == 2
    assert "P(a|x)" in "".join(pages[index].find(".//{*}Fallback").itertext())
    assert "Text after the table." in "".join(pages[index].itertext())
    assert file.slides[index].notes_slide.notes_text_frame.text == "Mention the x1 harvest."
    assert any(page.find(".//{*}pic") is not None for page in pages)


@pytest.mark.parametrize("format", ["html", pytest.param("pdf", marks=pytest.mark.slow), "pptx"])
def test_export_fetches_no_remote_picture(format, tmp_path, request):
    if format == "pdf":
        request.getfixturevalue("chromium")
    asked = []

    class Recorder(BaseHTTPRequestHandler):
        def do_GET(self):
            asked.append(self.path)
            self.send_error(404)

    with HTTPServer(("127.0.0.1", 0), Recorder) as server:
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        url = f"http://127.0.0.1:{server.server_port}/a.png"
        markup = f'<img src="{url}"><iframe src="{url}"></iframe><p style="background:url({url})">x'
        source = notebook(
            text(f"## Remote\n![map]({url})\n\n{markup}"), shown({"text/html": markup})
        )
        assert slides.render(source, tmp_path / PATH, format)
        server.shutdown()
    assert asked == []


def test_local_and_pasted_pictures_are_embedded_but_other_files_are_not(tmp_path):
    (tmp_path / "田 地.png").write_bytes(base64.b64decode(noise(1)))
    (tmp_path / "marks.txt").write_text("private", encoding="utf-8")
    cell = text("## Pictures\n![](<田 地.png>) ![](attachment:a.png) ![](marks.txt)")
    cell.attachments = {"a.png": {"image/png": noise(2)}}
    svg = '<svg xmlns="http://www.w3.org/2000/svg" width="4pt" height="2pt"><circle r="1"/></svg>'
    body = outline(notebook(cell, shown({"image/svg+xml": svg})), tmp_path / PATH)[1].body
    first, second, third = (image for block in body for image in block.iter("img"))
    assert first.get("src").endswith(noise(1)) and second.get("src").endswith(noise(2))
    assert third.get("src").startswith("data:image/png")
    assert words(body[0]) == "[Picture not included: marks.txt]"


def test_slide_metadata_decides_what_is_shown():
    source = notebook(
        text("# Title\nOne line", "slide"),
        text("## First\nA\n### Inside", "slide"),
        text("prose", "notes"),
        text("secret", "skip"),
        shown({"text/plain": "1"}, "hidden"),
        shown({"text/plain": "2"}, "visible", tags=["show-code"]),
        text("B", "subslide"),
        text("answer", "fragment"),
    )
    found = outline(source, PATH)
    assert [(words(s.title), [*map(words, s.body)], [*map(words, s.notes)]) for s in found] == [
        ("Title", ["One line"], []),
        ("First", ["A", "Inside", "1", "visible", "2"], ["prose"]),
        ("First", ["B", "answer"], []),
    ]
    assert [b.get("data-fragment-index") for b in found[2].body] == [None, "1"]


@pytest.mark.parametrize("format", ["html", "pptx"])
@pytest.mark.parametrize("cells", [[], [text("Only prose")], [text("#\n\n<table></table>\n\n- ")]])
def test_a_notebook_with_no_title_takes_its_file_name(cells, format):
    assert words(outline(notebook(*cells), PATH)[0].title) == "lecture"
    assert slides.render(notebook(*cells), PATH, format)


@pytest.mark.parametrize(
    ("markdown", "line"),
    [
        ("**定义：**设**（甲）**乙", "定义：设（甲）乙"),
        (r"\$5 or \\$10, and $x$ costs $2", "$5 or $10, and x costs $2"),
        (r"`$x$` and $a*b$ and $c*d$", "$x$ and a∗b and c∗d"),
        (r"$\newcommand{\E}[1]{E(#1)}$$\E{x}$", "E(x)"),
        (r"$\frac{a+b}{2c}$", "(a + b)/(2c)"),
        (r"$\frac{1}{2}x$", "(1/2)x"),
        (r"$\begin{aligned} a &= b \\ &= c \end{aligned}$", "a = b = c"),
        (r"$\sqrt{2}x$", "√(2)x"),
        (r"$\sqrt{x+1}$", "√(x + 1)"),
        (r"$\frac{x}$", r"\frac{x}"),
        (r"$0 < p < 1 $ and $q$", "0 < p < 1 and q"),
        (r"3$\times$4, $n=$10", "3×4, n = 10"),
        (r"$\text{if $x$}$ @@0@@", "if x @@0@@"),
        (r"$\def\p{P}$$\p(\overline{AB})$", "P(overline(AB))"),
        (r"$\bar x$", "x\u0305"),
        (r"$\binom{12}{4} + {5 \choose 2}$", "C(12, 4) + C(5, 2)"),
        (r"$\mathbb{R}$", "ℝ"),
    ],
)
def test_markdown_is_read_as_jupyter_reads_it(markdown, line):
    blocks = read_markdown(markdown)
    typeset(blocks)
    read = "".join(run.text for block in blocks for run in runs(block, whole_formulas=False))
    assert " ".join(read.split()) == line
    assert "**" not in to_html(*blocks)


@pytest.mark.slow
def test_export_runs_the_cells_and_a_failure_leaves_earlier_decks(tmp_path):
    (tmp_path / "data.txt").write_text("4321", encoding="utf-8")
    stale = shown({"text/plain": "stale output"}, "print(open('data.txt').read())")
    good, out = saved(tmp_path / "第一 讲.ipynb", stale), tmp_path / "out"
    [path] = slides.export([good], "html", out)
    before = path.read_bytes()
    assert b">4321<" in before and b"stale output" not in before
    saved(good, text("# Changed"))
    bad = saved(tmp_path / "bad.ipynb", text("# Bad"), new_code_cell("1 / 0"))
    with pytest.raises(ValueError, match=r"bad\.ipynb, cell 2 .*ZeroDivisionError"):
        slides.export([good, bad], "html", out)
    assert list(out.iterdir()) == [path] and path.read_bytes() == before


def test_bad_requests_are_refused_before_anything_runs(tmp_path, monkeypatch):
    (tmp_path / "b").mkdir()
    twins = [saved(folder / "a.ipynb") for folder in (tmp_path, tmp_path / "b")]
    (tmp_path / "broken.ipynb").write_text("[1", encoding="utf-8")
    monkeypatch.setenv("CHAPTER4_BROWSER", str(tmp_path / "no-browser"))
    for paths, format, message in [
        (twins, "html", "Two notebooks are called a.ipynb"),
        ([tmp_path / "gone.ipynb"], "html", "no notebook at"),
        ([tmp_path / "broken.ipynb"], "html", "cannot be read as a notebook"),
        ([], "pdf", "Chromium, Chrome or Edge"),
    ]:
        with pytest.raises(ValueError, match=re.escape(message)):
            slides.export(paths, format, tmp_path / "out")
    assert not (tmp_path / "out").exists()


def test_edge_is_found_where_windows_keeps_it(tmp_path, monkeypatch):
    edge = tmp_path / "Microsoft/Edge/Application/msedge.exe"
    edge.parent.mkdir(parents=True)
    edge.touch(0o755)
    for name in ("PATH", "PROGRAMFILES", "PROGRAMFILES(X86)"):
        monkeypatch.setenv(name, str(tmp_path))
    monkeypatch.delenv("CHAPTER4_BROWSER", raising=False)
    assert Path(printer.find_browser()) == edge


def test_an_edited_file_is_kept_and_an_unwritable_one_changes_nothing(tmp_path):
    content = slides.render(notebook(text("# Title")), PATH, "pptx")
    save({"a.pptx": content}, tmp_path)
    [path] = save({"a.pptx": content}, tmp_path)
    edited = Presentation(path)
    edited.slides[0].shapes.title.text = "Mine"
    edited.save(path)
    save({"a.pptx": content}, tmp_path)
    kept = tmp_path / "a_edited_1.pptx"
    assert Presentation(kept).slides[0].shapes.title.text == "Mine" and zipfile.is_zipfile(path)
    save({"a.html": b"old"}, tmp_path)
    (tmp_path / "b.html").mkdir()
    with pytest.raises(ValueError, match=r"Cannot write .*b\.html"):
        save({"a.html": b"new", "b.html": b"new"}, tmp_path)
    assert (tmp_path / "a.html").read_bytes()[:3] == b"old" and not list(tmp_path.glob("*.part"))
