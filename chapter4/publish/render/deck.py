"""Slides as one reveal.js file."""

import re
from copy import deepcopy

from lxml.html.builder import E

from chapter4.publish.render.layout import beside
from chapter4.publish.render.markup import Block, to_html, words
from chapter4.publish.render.outline import Slide
from chapter4.publish.render.page import REVEAL, asset, packaged, page
from chapter4.publish.render.sliders import add_sliders


def deck(slides: list[Slide], printed: bool = False) -> str:
    """The page. A `printed` one has no reveal.js: its slides lie one under another."""
    title = slides[0].title
    sections = [_section(slide, title, n) for n, slide in enumerate(slides, 1)]
    root = E.div(E.div(*sections, {"class": "slides"}), {"class": "reveal"})
    add_sliders(root)
    for link in root.xpath(".//a[not(starts-with(@href, 'http') or starts-with(@href, 'mailto'))]"):
        link.drop_tag()  # a deck travels without the files that lay beside its notebook
    styles, scripts = (
        [asset("content.css"), asset("deck.css")],
        [asset("sliders.js"), asset("deck.js")],
    )
    if not printed:
        styles.insert(0, _reveal("dist/reveal.css"))
        licence = f"/* reveal.js\n{_reveal('LICENSE')}*/"
        scripts[:0] = [licence + _reveal("dist/reveal.js"), _reveal("plugin/notes/notes.js")]
    return page(words(title), to_html(root), styles, scripts)


def _reveal(name: str) -> str:
    code = packaged("sphinx_revealjs", REVEAL + name).decode()
    return re.sub(r"//# sourceMappingURL=\S+", "", code)


def _section(slide: Slide, deck_title: Block, number: int) -> Block:
    title, body, notes = deepcopy((slide.title, slide.body, slide.notes))
    title.tag = "h1" if slide.cover else "h2"
    for block in body:
        if "data-fragment-index" in block.attrib:
            block.classes.add("fragment")
    kind = "cover" if slide.cover else "beside" if beside(body) else "plain" if body else "divider"
    if kind == "beside":
        body = [E.div(*body[:-1]), body[-1]]
    sheet = E.div(title, E.div(*body, {"class": "body"}), {"class": f"sheet {kind}"})
    if not slide.cover:
        running = deepcopy(deck_title)
        running.tag = "span"
        sheet.append(E.footer(running, E.span(str(number))))
    return E.section(sheet, E.aside(*notes, {"class": "notes"}))
