"""Slides as one reveal.js file."""

import re
from copy import deepcopy

from lxml.html.builder import E

from chapter4.core.language import _
from chapter4.publish.html.blocks import Block, to_html, words
from chapter4.publish.html.files import asset
from chapter4.publish.html.formulas import for_browser, share_glyphs
from chapter4.publish.html.page import REVEAL, page
from chapter4.publish.html.sliders import add_sliders
from chapter4.publish.slides.layout import SMALL, beside, picture_size
from chapter4.publish.slides.outline import LOCAL_LINKS, Slide


def deck(slides: list[Slide], printed: bool = False) -> str:
    """The page. A `printed` one has no reveal.js: its slides lie one under another."""
    title = slides[0].title
    sections = [_section(slide, title, n) for n, slide in enumerate(slides, 1)]
    root = E.div(E.div(*sections, {"class": "slides"}), {"class": "reveal"})
    add_sliders(root)
    for_browser(root)
    share_glyphs(root)
    for image in root.xpath(".//img[not(parent::figure)]"):  # it shrinks only with very small type
        across = picture_size(image, SMALL)[0]
        image.set("style", f"width:min({across:g}px,{across / SMALL:g}em);{image.get('style', '')}")
    for link in root.xpath(LOCAL_LINKS):
        link.drop_tag()
    for cell in root.xpath(".//*[@data-merged][. = preceding-sibling::*[1]]"):
        first = cell.getprevious()  # they were apart only while the table might be divided
        first.set("colspan", str(int(first.get("colspan", 1)) + 1))
        cell.drop_tree()
    styles, scripts = [asset("content.css"), asset("deck.css")], [asset("fit.js")]
    if printed:
        return page(words(title), to_html(root), styles, scripts)
    licence = f"/* reveal.js\n{_reveal('LICENSE')}*/"
    scripts += [licence + _reveal("dist/reveal.js")]
    scripts += map(asset, ("sliders.js", "speaker.js", "deck.js"))
    body = to_html(root, _speakers_view())
    return page(words(title), body, [_reveal("dist/reveal.css"), *styles], scripts)


def _reveal(name: str) -> str:
    return re.sub(r"//# sourceMappingURL=\S+", "", (REVEAL / name).read_text(encoding="utf-8"))


def _speakers_view() -> Block:
    """The second window, which speaker.js fills."""
    clock = E.button("0:00", id="timer", title=_("Click to restart the timer"))
    side = E.div(E.div(id="next", inert=""), E.p(clock, E.span(id="place")), E.div(id="notes"))
    blocked = _("Allow pop-ups for this page, then press S again.")
    return E.template(E.div(id="now"), side, {"data-blocked": blocked}, id="speaker")


def _section(slide: Slide, deck_title: Block, number: int) -> Block:
    title, body, notes, above = deepcopy((slide.title, slide.body, slide.notes, slide.above))
    title.tag = "h1" if slide.cover else "h2"
    _number_steps(body)
    for figure in notes:
        figure.attrib.pop("data-frames", None)
    kind = "cover" if slide.cover else "beside" if beside(body) else "plain" if body else "divider"
    if kind == "beside":
        body = [E.div(*body[:-1]), body[-1]]
    sheet = E.div(title, E.div(*body, {"class": "body"}), {"class": f"sheet {kind}"})
    if not re.search("[，。、；：？]", words(sheet)):  # any Chinese is a term, to be kept whole
        sheet[1].classes.add("glossed")
    if above:
        sheet.append(E.div(*above, {"class": "above"}))
    if not slide.cover:
        running = deepcopy(deck_title)
        running.tag = "span"
        sheet.append(E.footer(running, E.span(str(number))))
    return E.section(sheet, E.aside(*notes, {"class": "notes"}))


def _number_steps(body: list[Block]) -> None:
    """A key press shows the next fragment, or unfolds the next answer."""
    fragment, step, index = None, 0, 0
    for block in body:
        if (own := block.get("data-fragment-index")) is not None:
            if own != fragment:
                fragment, step, index = own, index + 1, index + 1
            block.classes.add("fragment")
            block.set("data-fragment-index", str(step))
        for summary in block.xpath("descendant-or-self::details[not(@open)]/summary"):
            index += 1
            summary.append(E.span({"class": "fragment unfolds", "data-fragment-index": str(index)}))
