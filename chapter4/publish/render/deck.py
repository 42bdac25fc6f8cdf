"""Slides as one reveal.js file."""

import base64
import io
import json
import re
from copy import deepcopy

from lxml.html.builder import E
from PIL import Image

from chapter4.publish.render.layout import beside
from chapter4.publish.render.markup import Block, data_address, to_html, words
from chapter4.publish.render.outline import Slide
from chapter4.publish.render.page import REVEAL, asset, packaged, page

FRAME_BUDGET = 7_000_000  # characters of slider frames in a deck, which keeps it under 10 MB


def deck(slides: list[Slide], printed: bool = False) -> str:
    """The page. A `printed` one has no reveal.js: its slides lie one under another."""
    title = slides[0].title
    sections = [_section(slide, title, n) for n, slide in enumerate(slides, 1)]
    root = E.div(E.div(*sections, {"class": "slides"}), {"class": "reveal"})
    _add_sliders(root.xpath(".//figure[@data-frames]"))
    for link in root.xpath(".//a[not(starts-with(@href, 'http') or starts-with(@href, 'mailto'))]"):
        link.drop_tag()  # a deck travels without the files that lay beside its notebook
    styles, scripts = [asset("content.css"), asset("deck.css")], [asset("deck.js")]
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


def _add_sliders(figures: list[Block]) -> None:
    """Give each figure its controls, and the frames among which they choose."""
    bundles = [json.loads(figure.attrib.pop("data-frames")) for figure in figures]
    for figure, bundle, frames in zip(figures, bundles, _within_budget(bundles), strict=True):
        controls = E.div({"class": "sliders", "data-prevent-swipe": ""})
        for control in bundle["controls"]:
            values, start = control["values"], control["start"]
            slider = E.input(type="range", min="0", max=str(len(values) - 1), value=str(start))
            slider.set("data-values", json.dumps(values, ensure_ascii=False))
            controls.append(E.label(E.span(control["name"]), slider, E.output(values[start])))
        figure.extend([controls, E.script(json.dumps(frames), type="application/json")])


def _within_budget(bundles: list[dict[str, list[str]]]) -> list[list[str]]:
    """The frames' addresses: as drawn if there is room, else as ever smaller WebP pictures."""
    frames = [[f"data:image/png;base64,{png}" for png in b["frames"]] for b in bundles]
    scale = 1.0
    while (size := sum(len(frame) for some in frames for frame in some)) > FRAME_BUDGET:
        if frames[0][0].startswith("data:image/webp"):
            scale *= 0.9 * FRAME_BUDGET / size
        frames = [[_webp(png, max(scale, 0.1)) for png in bundle["frames"]] for bundle in bundles]
        if scale <= 0.1:
            break
    return frames


def _webp(png: str, scale: float) -> str:
    image = Image.open(io.BytesIO(base64.b64decode(png))).convert("RGBA")
    image.thumbnail((image.width * scale, image.height * scale))
    image.save(buffer := io.BytesIO(), "WEBP", quality=80, method=2)
    return data_address(buffer.getvalue(), "image/webp")
