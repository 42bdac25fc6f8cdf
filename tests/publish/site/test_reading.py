"""The pages to read. They are laid out from the stored notebooks, so only a small one is run."""

import json
from urllib.parse import urlsplit

import lxml.html
import nbformat.v4 as nb
import pytest
from PIL import Image

from chapter4.core.language import using
from chapter4.publish import book
from chapter4.publish.execute import execute, for_export
from chapter4.publish.site import reading, shell
from chapter4.tutor.sections import SETS

NAMES = [*book.SECTIONS, "your_own_problem"]
LESSON = [
    nb.new_markdown_cell("# 9.9 A <b>small</b> lesson\n\nWhat does it ask?"),
    nb.new_markdown_cell("## The line is steep"),
    nb.new_code_cell(
        "import chapter4 as c4\n"
        "def draw(ax, k=2):\n"
        "    ax.bar(['tea', 'milk'], [k, 7])\n"
        "    ax.set(ylabel='cups')\n"
        "c4.explore(draw, k=[1, 2, 3])"
    ),
    nb.new_markdown_cell("### Spending rises\n\nSee [above](#The-line-is-steep)."),
    nb.new_code_cell(
        "with c4.plot.figure() as ax:\n"
        "    ax.plot([0, 10], [0, 5], label='rent')\n"
        "    ax.set(xlabel='years', title=r'From \\$5')\n"
        "    ax.legend()"
    ),
]


def written(out, notebooks):
    shell.write(out)
    reading.write(out, notebooks)
    return out


def parsed(path):
    return lxml.html.fromstring(path.read_bytes())


@pytest.fixture(scope="module")
def whole(tmp_path_factory):
    stored = {name: book.read(book.NOTEBOOKS / f"{name}.ipynb") for name in NAMES}
    return written(tmp_path_factory.mktemp("reading") / "book", stored)


@pytest.fixture(scope="module")
def lesson(tmp_path_factory):
    folder = tmp_path_factory.mktemp("lesson")
    run = execute(nb.new_notebook(cells=LESSON), "lesson", folder, for_export("html"))
    return written(folder / "book", {"lesson": run})


def test_every_link_and_file_is_there(whole):
    pages = {path.name: parsed(path) for path in whole.glob("*.html")}
    assert set(pages) == {f"{name}.html" for name in (*NAMES, "index", "errata", "glossary")}
    for name, page in pages.items():
        assert len(ids := page.xpath("//@id")) == len(set(ids))
        for address in page.xpath("//@src | //a/@href | //link/@href"):
            scheme, __, path, __, fragment = urlsplit(address)
            if scheme:
                assert address.getparent().tag == "a"
            elif path not in ("practice.html", "solve.html"):
                assert (whole / (path or name)).is_file() and not path.startswith("/")
                assert not fragment or fragment in pages[path or name].xpath("//@id")


def test_the_pages_follow_one_another(whole):
    order, address = [], parsed(whole / "index.html").xpath("//a[.='Start reading']/@href")
    while address:
        page = parsed(whole / address[0])
        assert page.xpath("//a[@rel='prev']/@href") == order[-1:]
        order += address
        address = page.xpath("//a[@rel='next']/@href")
    assert order == [f"{name}.html" for name in (*NAMES, "errata", "glossary")]


@pytest.mark.parametrize("key", SETS)
def test_a_section_keeps_its_code_and_figures_and_leads_to_its_exercises(whole, key):
    name = SETS[key][0]
    page, cells = parsed(whole / f"{name}.html"), book.read(book.NOTEBOOKS / f"{name}.ipynb").cells
    code = [cell for cell in cells if cell.cell_type == "code"]
    folded = page.xpath("//details[not(@open)]/pre")
    assert [pre.text_content() for pre in folded] == [cell.source.strip() for cell in code]
    drawn = [out for cell in code for out in cell.outputs if "image/png" in out.get("data", {})]
    assert len(page.xpath("//article//img[@loading='lazy']")) == len(drawn) > 0
    for place in ("//article", "//footer"):
        assert f"practice.html?e={key}" in page.xpath(f"{place}//a/@href")
    assert "run all cells" not in page.text_content()


def test_the_chinese_edition(tmp_path):
    name = book.SECTIONS[0]
    with using("zh"):
        written(tmp_path, {name: book.notebook(name)})
    assert parsed(tmp_path / "errata.html").xpath("string(//h1)") == "勘误表"
    front = parsed(tmp_path / "index.html")
    assert front.get("lang") == "zh-Hans"
    assert [word for word in front.xpath("//body//text()") if word.istitle()] == [
        "Glossary · 术语表"
    ]


@pytest.mark.slow
def test_a_text_alternative_says_what_is_drawn(lesson):
    bars, line = parsed(lesson / "lesson.html").xpath("//img/@alt")
    assert "Across: tea, milk. Up: cups, from 0 to 6. Bars: 2, 7." in bars
    assert line == (
        "A figure for “Spending rises”. From $5. Across: years, from 0 to 10. "
        "Up: from 0 to 5. Key: rent."
    )


@pytest.mark.slow
def test_a_slider_fetches_its_frames_only_when_it_moves(lesson, serve, phone):
    frames = json.loads(parsed(lesson / "lesson.html").xpath("string(//figure/script)"))
    assert len({Image.open(lesson / frame).tobytes() for frame in frames}) == 3
    asked = []
    phone.on("request", lambda request: asked.append(request.url))
    phone.goto(serve(lesson) + "lesson.html")
    assert not [url for url in asked if url.endswith((frames[0], frames[2])) or "python" in url]
    phone.get_by_role("slider").press("ArrowRight")
    image = phone.locator("img").first
    assert image.get_attribute("src") == frames[2]
    assert "Bars: 3, 7." in image.get_attribute("alt")
    assert phone.locator("output").inner_text() == "3"
    assert image.evaluate("image => image.decode().then(() => image.naturalWidth)") > 1000


@pytest.mark.slow
def test_by_touch_and_by_keyboard(lesson, serve, phone):
    phone.goto(serve(lesson) + "lesson.html")
    heading = phone.locator(".contents").get_by_text("The line is steep")
    assert not heading.is_visible()
    phone.locator(".contents summary").tap()
    heading.tap()
    assert not heading.is_visible()
    assert phone.locator(":target").inner_text() == "The line is steep"
    picture = phone.locator(".picture").first
    picture.tap()
    assert picture.locator("img").bounding_box()["width"] > 720
    picture.press("Enter")
    assert picture.locator("img").bounding_box()["width"] <= 360
    assert not phone.locator("pre").first.is_visible()
    for key in ("Tab", "Tab", "Enter"):  # past the slider, to the fold
        phone.keyboard.press(key)
    assert phone.locator("pre").first.is_visible()


@pytest.mark.slow
@pytest.mark.parametrize("scheme, darkest, lightest", [("light", 240, 255), ("dark", 0, 40)])
def test_a_figure_has_the_colour_of_the_page(lesson, serve, phone, scheme, darkest, lightest):
    phone.emulate_media(color_scheme=scheme)
    phone.goto(serve(lesson) + "lesson.html")
    image = phone.locator("img").first
    image.evaluate("image => image.decode()")
    box = image.bounding_box()
    phone.screenshot(path=(shot := lesson.parent / "shot.png"))
    grey = Image.open(shot).convert("L")
    inside, outside = grey.getpixel((box["x"] + 2, box["y"] + 2)), grey.getpixel((1, box["y"]))
    assert darkest <= inside == outside <= lightest


@pytest.mark.slow
def test_no_page_is_wider_than_a_phone(whole, serve, phone):
    for path in whole.glob("*.html"):
        phone.goto(serve(whole) + path.name)
        phone.evaluate("document.querySelectorAll('.code').forEach((fold) => (fold.open = true))")
        assert phone.evaluate("document.documentElement.scrollWidth") == 360, path.name
