"""Sliders that work with no Python: they choose among frames that were drawn at export."""

import base64
import io
import json
from collections.abc import Callable

from lxml.html.builder import E
from PIL import Image

from chapter4.publish.html.blocks import Block, data_address

FRAME_BUDGET = 7_000_000  # characters of slider frames in a page, which keeps a deck under 10 MB


def add_sliders(root: Block, store: Callable[[str], str] | None = None, decks: int = 1) -> None:
    """Give each figure its controls, and the frames among which they choose.

    The frames go into the page, which has the room of so many `decks`, unless `store` turns each
    PNG, in base 64, into an address.
    """
    figures = root.xpath(".//figure[@data-frames]")
    bundles = [json.loads(figure.attrib.pop("data-frames")) for figure in figures]
    if store:
        addresses = [[*map(store, bundle["frames"])] for bundle in bundles]
    else:
        addresses = _within(decks * FRAME_BUDGET, bundles)
    for figure, bundle, frames in zip(figures, bundles, addresses, strict=True):
        figure.set("data-alts", json.dumps(bundle.get("alts", []), ensure_ascii=False))
        controls = E.div({"class": "sliders", "data-prevent-swipe": ""})
        for control in bundle["controls"]:
            values, start = control["values"], control["start"]
            slider = E.input(type="range", min="0", max=str(len(values) - 1), value=str(start))
            slider.set("autocomplete", "off")  # or Back would restore the thumb without its figure
            slider.set("data-values", json.dumps(values, ensure_ascii=False))
            controls.append(E.label(E.span(control["name"]), slider, E.output(values[start])))
        figure.extend([controls, E.script(json.dumps(frames), type="application/json")])


def _within(budget: int, bundles: list[dict[str, list[str]]]) -> list[list[str]]:
    """The frames' addresses: as drawn if there is room, else as ever smaller WebP pictures."""
    frames = [[f"data:image/png;base64,{png}" for png in b["frames"]] for b in bundles]
    scale = 1.0
    while (size := sum(len(frame) for some in frames for frame in some)) > budget:
        if frames[0][0].startswith("data:image/webp"):
            scale *= 0.9 * budget / size
        frames = [[_webp(png, max(scale, 0.1)) for png in bundle["frames"]] for bundle in bundles]
        if scale <= 0.1:
            break
    return frames


def _webp(png: str, scale: float) -> str:
    image = Image.open(io.BytesIO(base64.b64decode(png))).convert("RGBA")
    image.thumbnail((image.width * scale, image.height * scale))
    image.save(buffer := io.BytesIO(), "WEBP", quality=80, method=2)
    return data_address(buffer.getvalue(), "image/webp")
