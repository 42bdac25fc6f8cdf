"""An HTML deck in the lecture room: a clicker, sliders and the speaker's window."""

import pytest
from deck_checks import open_offline
from playwright.sync_api import expect
from test_slides import PATH, noise, notebook, shown, text

from chapter4.publish.html.cells import FRAMES
from chapter4.publish.slides import decks as slides

pytestmark = pytest.mark.slow

PICTURES = [noise(n) for n in range(4)]
TITLE = "section.present h2"


@pytest.fixture(scope="module")
def lecture(tmp_path_factory):
    bundle = {"controls": [{"name": "k", "values": list("abcd"), "start": 0}], "frames": PICTURES}
    source = notebook(
        text("# Title"),
        text("## Before"),
        text("## Move"),
        shown({"image/png": PICTURES[0], FRAMES: bundle}, ""),
        text(r"Say $\frac{1}{2}$ slowly.", "notes"),
        text("## Ask\n<details><summary>Answer</summary>Seven</details>"),
        text("Then more", "fragment"),
        text("## After"),
    )
    path = tmp_path_factory.mktemp("lecture") / "deck.html"
    path.write_bytes(slides.render(source, PATH, "html"))
    return path


@pytest.fixture
def deck(lecture, page):
    """The page, on the slide with the slider. No window may report an error or a request."""
    expect.set_options(timeout=60_000)
    faults = open_offline(page, lecture)
    page.context.on("weberror", lambda error: faults.append(str(error.error)))
    page.context.on("console", lambda line: line.type == "error" and faults.append(line.text))
    page.wait_for_selector(".reveal.ready")
    page.keyboard.press("PageDown")
    page.keyboard.press("PageDown")
    page.wait_for_function("() => location.hash === '#/3'")
    yield page
    assert not faults


def shows(place, frame):
    expect(place.locator("img")).to_have_attribute(
        "src", f"data:image/png;base64,{PICTURES[frame]}"
    )
    expect(place.locator("input")).to_have_value(str(frame))
    expect(place.locator("output")).to_have_text("abcd"[frame])


def test_the_speakers_window_opens_on_the_same_slide_and_shares_the_sliders(deck):
    room = deck.locator("section.present")
    room.locator("input").fill("1")
    assert "slowly" not in room.inner_text()
    with deck.expect_popup() as popup:
        deck.keyboard.press("s")
    speaker = popup.value
    expect(speaker.locator("#now h2")).to_have_text("Move")
    expect(speaker.locator("#next h2")).to_have_text("Ask")
    expect(speaker.locator("#place")).to_have_text("3 / 5")
    expect(speaker.locator("#notes")).to_contain_text("slowly")
    assert speaker.locator("#notes use").first.evaluate("letter => letter.getBBox().width") > 0
    assert deck.inner_text(TITLE) == "Move" and deck.url.endswith("#/3")
    shows(speaker.locator("#now"), 1)
    speaker.locator("#now input").fill("3")
    shows(room, 3)
    room.locator("input").fill("2")
    shows(speaker.locator("#now"), 2)
    for window, key, title in [(speaker, "PageUp", "Before"), (deck, "PageDown", "Move")]:
        window.keyboard.press(key)
        expect(deck.locator(TITLE)).to_have_text(title)
        expect(speaker.locator("#now h2")).to_have_text(title)
    shows(speaker.locator("#now"), 2)


def test_page_keys_turn_the_page_whatever_has_the_focus(deck):
    deck.keyboard.press("Tab")
    deck.keyboard.press("ArrowRight")
    shows(deck.locator("section.present"), 1)
    deck.keyboard.press("PageUp")
    assert deck.inner_text(TITLE) == "Before"
    deck.keyboard.press("Tab")  # the only slider is on a hidden slide
    assert deck.evaluate("document.activeElement.tagName") != "INPUT"
    deck.keyboard.press("PageDown")
    shows(deck.locator("section.present"), 1)


def test_a_clicker_unfolds_an_answer_and_folds_it_again(deck):
    seen = []
    for key in ("PageDown", "PageDown", "PageDown", "PageUp", "PageUp"):
        deck.keyboard.press(key)
        seen.append(deck.inner_text("section.present .body").split())
    steps = [["Answer"], ["Answer", "Seven"], ["Answer", "Seven", "Then", "more"]]
    assert seen == steps + steps[1::-1]
    deck.click("summary")
    assert deck.inner_text("section.present .body").split() == steps[1]
    deck.keyboard.press("PageDown")
    assert deck.inner_text("section.present .body").split() == steps[2]


def test_the_thumb_and_the_figure_agree_after_back(deck):
    deck.locator("input").fill("3")
    deck.goto("about:blank")
    deck.go_back()
    deck.wait_for_selector(".reveal.ready")
    shows(deck.locator("section.present"), int(deck.locator("input").input_value()))


def test_on_a_phone_a_tap_gives_the_figure_the_whole_slide(deck):
    deck.set_viewport_size({"width": 740, "height": 360})
    deck.wait_for_function("() => Reveal.getScale() === 0.5")
    figure = deck.locator("section.present figure")
    before = figure.bounding_box()
    figure.locator("img").click()
    assert figure.bounding_box()["height"] == 360 > before["height"]
    figure.locator("img").click()
    assert figure.bounding_box() == before
