"""What a cell shows, as blocks."""

import base64
import io
import json
import re
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any
from urllib.parse import unquote

import lxml.html
import resvg_py
from lxml.html.builder import E
from nbformat import NotebookNode
from PIL import ExifTags, Image, ImageOps
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers.python import PythonLexer

from chapter4.core.language import _
from chapter4.publish.render.markup import (
    Block,
    Pictures,
    data_address,
    printable,
    read_html,
    read_markdown,
)

FRAMES = "application/vnd.chapter4.frames+json"
_WIDGET = "application/vnd.jupyter.widget-view+json"
_WIDGET_STATE = "application/vnd.jupyter.widget-state+json"
# What a plotting call returns when its line has no closing semicolon.
_HANDLE = re.compile(r"[\[(]?(<Axes|<matplotlib\.|<IPython\.|Text\([-\d])")
_IMAGES = ("image/png", "image/jpeg", "image/gif", "image/svg+xml")
_LARGEST = 2560  # pixels along a picture's side


def cell_blocks(
    cell: NotebookNode, notebook: NotebookNode, folder: Path, code: bool
) -> list[Block]:
    """A text cell's text, or a code cell's outputs, after its source if `code` is set."""
    pictures = partial(_picture_at, folder=folder, attachments=cell.get("attachments", {}))
    if cell.cell_type == "markdown":
        return read_markdown(cell.source, pictures, curl_quotes=True)
    if cell.cell_type != "code":
        return []
    blocks = [_source(cell.source)] if code and cell.source.strip() else []
    widgets = notebook.metadata.get("widgets", {}).get(_WIDGET_STATE, {}).get("state", {})
    for output in cell.outputs:
        blocks += _output(output, widgets, pictures)
    return blocks


def picture_bytes(image: Block) -> bytes:
    return base64.b64decode(image.get("src").partition(",")[2])


def _source(code: str) -> Block:
    coloured = highlight(printable(code), PythonLexer(), HtmlFormatter(nowrap=True)).rstrip()
    return lxml.html.fragment_fromstring(f'<pre class="source">{coloured}</pre>')


def _output(output: dict[str, Any], widgets: dict[str, Any], pictures: Pictures) -> list[Block]:
    """The richest form of an output that a page can hold. Warnings are left out."""
    data = output.get("data", {})
    for kind in _IMAGES:
        if kind in data and (image := _picture(_decode(data, kind))) is not None:
            return [_figure(image, data)]
    if _WIDGET in data:
        inner = _widget_outputs(data[_WIDGET]["model_id"], widgets)
        return [block for shown in inner for block in _output(shown, widgets, pictures)]
    if "text/markdown" in data:
        return _result(read_markdown(data["text/markdown"], pictures))
    if "text/html" in data and (blocks := read_html(data["text/html"], pictures)):
        return blocks
    if "text/latex" in data:
        tex = data["text/latex"].strip()
        if tex.startswith(r"$\displaystyle") and tex.count("$") == 2:
            tex = "$$" + tex.removeprefix(r"$\displaystyle") + "$"
        return read_markdown(tex)
    text = output["text"] if output.get("name") == "stdout" else data.get("text/plain", "")
    if output["output_type"] == "error":  # in a cell that is tagged as meant to fail
        text = f"{output['ename']}: {output['evalue']}"
    if not text.strip() or (data and _HANDLE.match(text)):
        return []
    lines = (line.rstrip("\r").rpartition("\r")[2] for line in text.rstrip().split("\n"))
    return [E.pre(printable("\n".join(lines)), {"class": "output"})]


def _result(blocks: list[Block]) -> list[Block]:
    """The lines of a result, marked: those that go with a table are centred on it."""
    lines = [block for block in blocks if block.tag == "p"]
    centred = any(block.tag == "table" for block in blocks)
    for line in lines:
        line.classes.update(["result", "centred"] if centred else ["result"])
    return blocks


def _figure(image: Block, data: dict[str, Any]) -> Block:
    """A figure, with the frames of its sliders or else a caption that says where they stood."""
    image.set("alt", _("Figure"))
    if FRAMES in data:
        return E.figure(image, {"data-frames": json.dumps(data[FRAMES])})
    settings = re.fullmatch(r"<Figure: (.+)>", data.get("text/plain", ""))  # from `explore`
    return E.figure(image, *([E.figcaption(printable(settings[1]))] if settings else []))


def _widget_outputs(model: str, widgets: dict[str, Any]) -> Iterator[dict[str, Any]]:
    """What a widget of the lecturer's own, such as `@interact`, showed at its starting values."""
    state = widgets.get(model.removeprefix("IPY_MODEL_"), {}).get("state", {})
    yield from state.get("outputs", [])
    for child in state.get("children", []):
        yield from _widget_outputs(child, widgets)


def _decode(bundle: dict[str, str], kind: str) -> bytes:
    text = bundle[kind]
    return text.encode() if text.lstrip().startswith("<") else base64.b64decode(text)


def _picture_at(address: str, folder: Path, attachments: dict[str, Any]) -> Block | None:
    """The picture that is pasted into a cell or lies beside the notebook; never a remote one."""
    address = unquote(address.partition("?")[0])
    try:
        if address.startswith("data:"):
            return _picture(base64.b64decode(address.partition(",")[2]))
        if address.startswith("attachment:"):
            bundle = attachments[address.removeprefix("attachment:")]
            return _picture(_decode(bundle, next(iter(bundle))))
        if ":" in address or address.startswith(("/", "\\")):  # Windows would open \\host\share
            return None
        return _picture((folder / address).read_bytes())
    except (KeyError, OSError, ValueError):
        return None


def _picture(data: bytes) -> Block | None:
    """An `<img>` that holds the picture, in a format that browsers and PowerPoint both show."""
    try:
        if b"<svg" in data[:2000]:
            data = bytes(resvg_py.svg_to_bytes(svg_string=data.decode(), width=1600, dpi=96))
        image = Image.open(io.BytesIO(data))
        kind = "JPEG" if image.format in ("JPEG", "MPO") else "PNG"
        turned = kind == "JPEG" and image.getexif().get(ExifTags.Base.Orientation, 1) in range(2, 9)
        if image.format not in (kind, "GIF") or turned or max(image.size) > _LARGEST:
            upright = ImageOps.exif_transpose(image).convert("RGB" if kind == "JPEG" else "RGBA")
            upright.thumbnail((_LARGEST, _LARGEST))
            upright.save(buffer := io.BytesIO(), kind, quality=90)
            return _picture(buffer.getvalue())
    except (OSError, ValueError, Image.DecompressionBombError):
        return None
    address = data_address(data, f"image/{image.format.lower()}")
    return E.img(src=address, width=str(image.width), height=str(image.height))
