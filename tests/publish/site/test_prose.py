"""The checker's Markdown in a browser: formulas are drawn, and text stays text."""

import base64

import lxml.html
import pytest

from chapter4.core.display import escape
from chapter4.publish.site import fonts, prose, shell

TREE = b'<svg xmlns="http://www.w3.org/2000/svg" width="500" height="40"><circle r="9"/></svg>'
PICTURE = f"![a tree](data:image/svg+xml;base64,{base64.b64encode(TREE).decode()})"
TYPED = ["<img src=x onerror=alert(1)>", "<b>a</b>", "$x$ \\(y\\)", "[a](b) *c* &lt;", "@@0@@"]


def parsed(markdown):
    return lxml.html.fragment_fromstring(prose.to_html(markdown), create_parent=True)


@pytest.mark.parametrize("typed", TYPED)
def test_escaped_text_stays_text(typed):
    page = parsed(f"$a$ {escape(typed)}")
    assert page.text_content().strip() == f"a {typed}"
    assert page.xpath("//@data-tex") == ["a"]
    assert {element.tag for element in page.iterdescendants()} == {"p", "span"}


def test_an_authors_markup_runs_and_fetches_nothing():
    page = parsed(
        '<script>alert(1)</script>\n\n<b onclick="x">a</b> [b](javascript:x) ![c](c.png) H<sub>2'
    )
    assert {element.tag for element in page.iterdescendants()} == {"p", "sub"}


def test_formulas_are_kept_from_markdown_and_out_of_code():
    page = parsed("| a |\n|--|\n| $P(a_1|x_1)$ |\n\n$$a*b*c$$ `$d$` \\$5 and \\$6 **注意：**设")
    assert page.xpath("//@data-tex") == ["P(a_1|x_1)", "a*b*c"]
    assert page.xpath("//code/text() | //strong/text()") == ["$d$", "注意："]
    assert "$5 and $6" in page.text_content()


@pytest.mark.slow
def test_a_long_formula_wraps_on_a_phone_and_a_picture_shows(tmp_path, serve, phone):
    shell.write(tmp_path)
    prose.write(tmp_path)
    shell.save(tmp_path / "index.html", "", "<div></div>", ["prose.css"], ["prose.js"])
    phone.goto(serve(tmp_path))
    sum = " + ".join([r"0.25 \times (1 - \frac{1}{3})^2"] * 9)
    html = prose.to_html(rf"So ${sum} = 1.5$, $\href{{http://x}}{{y}}$." + f"\n\n{PICTURE}")
    phone.evaluate("html => showProse(document.querySelector('main div'), html)", html)
    phone.wait_for_selector("[role=math]")
    assert phone.locator(".math").first.locator("> span").count() == 10
    assert not phone.locator("main [href]").count()
    picture = phone.get_by_alt_text("a tree")
    assert picture.bounding_box()["width"] < 360
    picture.tap()
    assert picture.bounding_box()["width"] >= 500
    assert phone.evaluate("document.documentElement.scrollWidth") == 360


@pytest.mark.slow
def test_a_drawing_gets_the_chinese_font_that_the_page_needed(tmp_path, serve, phone):
    shell.write(tmp_path)
    prose.write(tmp_path)
    font = fonts.chinese("树", "")["chinese.woff"]
    (tmp_path / "assets/chinese.woff").write_bytes(font)
    body = '<div style="font-family: Chinese"></div>'  # as on a device that has none
    shell.save(tmp_path / "index.html", "", body, ["prose.css"], ["prose.js"])
    phone.goto(serve(tmp_path))
    show = "html => showProse(document.querySelector('main div'), html)"
    phone.evaluate(show, prose.to_html(f"树 {PICTURE}"))
    phone.wait_for_function("document.querySelector('main img').src.length > 1000")
    drawing = base64.b64decode(phone.get_by_alt_text("a tree").get_attribute("src").split(",")[1])
    assert base64.b64encode(font) in drawing and b'<circle r="9"/>' in drawing
