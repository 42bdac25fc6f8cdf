"""The book's own decks and handout, in a browser that refuses every request."""

import io
import re

import lxml.html
import pytest
from deck_checks import LEFTOVERS, dead_sliders, each_slide, open_offline
from pptx import Presentation
from pypdf import PdfReader

import chapter4 as c4
from chapter4.core.language import using
from chapter4.publish import book
from chapter4.publish.execute import run_book
from chapter4.publish.html.blocks import remarks
from chapter4.publish.paper import handout
from chapter4.publish.slides import decks as slides
from chapter4.publish.slides.outline import outline

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def notebooks():
    return run_book(book.SECTIONS, "html", "Running the book")


@pytest.fixture(scope="module")
def chinese():
    with using("zh"):
        return run_book(book.SECTIONS, "html", "Running the book")


def check_deck(name, notebook, page, folder):
    path, source = folder / "deck.html", book.NOTEBOOKS / f"{name}.ipynb"
    path.write_bytes(slides.render(notebook, source, "html"))
    assert path.stat().st_size <= 10_000_000 and b"data-remark" not in path.read_bytes()
    faults, count = open_offline(page, path), 0
    for count, slide in enumerate(each_slide(page), 1):
        where = f"slide {count}, {slide['title']}"
        assert not slide["overflows"], where
        assert slide["size"] >= 22 and slide["figure"] >= 280, where
        assert slide["label"] >= 2 / 3 * slide["size"] - 0.1, where
        assert not LEFTOVERS.findall(slide["prose"]), where
        assert not dead_sliders(page), where
    assert count >= 9 and not faults and page.locator("img[data-label]").count()


@pytest.mark.parametrize("name", book.SECTIONS)
def test_every_chinese_slide_can_be_taught_from(name, chinese, page, tmp_path):
    with using("zh"):
        check_deck(name, chinese[name], page, tmp_path)


@pytest.mark.parametrize("name", book.SECTIONS)
def test_every_slide_can_be_taught_from(name, notebooks, page, tmp_path):
    check_deck(name, notebooks[name], page, tmp_path)
    explored = sum("c4.explore(" in c.source for c in notebooks[name].cells if _on_a_slide(c))
    assert page.locator(".sliders").count() == explored


def book_exercises():
    return [id for id in c4.exercise_ids() if id.startswith(("4.", "S.", "T."))]


def _on_a_slide(cell):
    kind = cell.metadata.get("slideshow", {}).get("slide_type")
    return cell.cell_type == "code" and kind not in ("skip", "notes")


@pytest.mark.parametrize("name", book.SECTIONS)
def test_powerpoint_has_the_authors_slides_with_titles_and_notes(name, notebooks):
    path = book.NOTEBOOKS / f"{name}.ipynb"
    file = Presentation(io.BytesIO(slides.render(notebooks[name], path, "pptx")))
    assert len(file.slides) == len(outline(notebooks[name], path)), "a slide is too full"
    assert not [r for s in slides.arrange(notebooks[name], path, "pptx") for r in remarks(*s.body)]
    assert all(slide.shapes.title.text for slide in file.slides)
    assert any(slide.has_notes_slide for slide in file.slides)


def test_the_handout_reads_on_a_phone_and_its_links_lead_somewhere(notebooks, page, tmp_path):
    path = tmp_path / "handout.html"
    path.write_bytes(handout.render(notebooks, "html", solutions=True))
    page.set_viewport_size({"width": 360, "height": 740})
    faults = open_offline(page, path)
    page.evaluate("document.fonts.ready")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    assert page.locator(".sliders").count() >= 8 and not dead_sliders(page)
    figure = page.locator("img[data-label]").first
    label = "image => image.dataset.label * image.offsetWidth / image.naturalWidth"
    assert figure.evaluate(label) >= 8.5
    figure.click()
    assert figure.evaluate(label) >= 2 / 3 * 17  # the text's size
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    root = lxml.html.fromstring(path.read_bytes())
    anchors = root.xpath("//@id")
    assert len(anchors) == len(set(anchors))
    links = {link for link in root.xpath("//a/@href") if not link.startswith("http")}
    assert {f"#{name}" for name in book.SECTIONS} <= links <= {f"#{a}" for a in anchors}
    assert root.xpath("//article//a[@href='#4_2_risk_exercises']")
    assert root.xpath("//span[@role='math']") and root.xpath("//figure/img") and root.xpath("//pre")
    prose = root.xpath(
        "//article//text()[not(ancestor::pre | ancestor::code | parent::script | ancestor::svg)]"
    )
    assert [piece for piece in prose if LEFTOVERS.search(piece)] == []
    assert not root.xpath("//@data-remark") and not faults
    assert len(root.xpath("//div[@class='solution']")) == len(book_exercises())
    programs = [id for id in book_exercises() if not c4.exercise(id).graded]
    assert len(root.xpath("//div[@class='solution'][pre]")) == len(programs)
    cut_off = "blocks => blocks.filter(code => code.scrollWidth > code.clientWidth).length"
    assert page.locator("pre.source").evaluate_all(cut_off) == 0


def test_the_handout_has_every_exercise_and_no_solution_unless_asked(notebooks):
    root = lxml.html.fromstring(handout.render(notebooks, "html", solutions=False))
    headings = {heading.text_content().split()[0] for heading in root.iter("h3")}
    assert set(book_exercises()) <= headings
    parts = sum(len(c4.exercise(id).question.parts) for id in book_exercises())
    assert len(root.xpath("//p[@class='wanted']")) == parts
    assert not root.xpath("//div[@class='solution']")


def test_the_handout_prints_on_a4_with_page_numbers_in_its_contents(notebooks, chromium):
    two = {name: notebooks[name] for name in book.SECTIONS[:2]}
    pdf = PdfReader(io.BytesIO(handout.render(two, "pdf", solutions=False)))
    assert round(pdf.pages[0].mediabox.width) == 595 and pdf.outline
    pages = [page.extract_text() for page in pdf.pages]
    listed = int(re.search(r"Exercises\s*(\d+)", pages[0])[1])
    assert not [page for page in pages if re.search(r"^\s*Give ", page)]  # parted from its question
    assert "Exercises" in pages[listed - 1] and "4.0.1" in "".join(pages[listed - 1 : listed + 1])
    # It is printed in parts. Numbers, links and tags must run through them all.
    assert all(re.search(rf"(?m)^{n}$|{n}\s*$", page) for n, page in enumerate(pages, 1))
    links = [link.get_object() for link in pdf.pages[0].annotations]
    last = int(re.findall(r"Exercises\s*(\d+)", pages[0])[-1])
    assert links[-1]["/Dest"][0] == pdf.pages[last - 1].indirect_reference and last > listed
    index = pdf.root_object["/StructTreeRoot"]["/ParentTree"]["/Nums"]
    for page in pdf.pages:
        tags = [tag.get_object() for tag in index[2 * page["/StructParents"] + 1].get_object()]
        assert page.indirect_reference in [tag.raw_get("/Pg") for tag in tags if "/Pg" in tag]
