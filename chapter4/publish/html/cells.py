"""What a cell shows, as blocks."""

import json
import re
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

import lxml.html
from lxml.html.builder import E
from nbformat import NotebookNode
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers.python import PythonLexer

from chapter4.core.files import FRAMES, WIDGET
from chapter4.core.language import _
from chapter4.publish.html.blocks import Block, is_blank, printable, remark
from chapter4.publish.html.markup import Pictures, read_html, read_latex, read_markdown, resize
from chapter4.publish.html.pictures import decode, picture, picture_at

WIDEST = 160  # characters of printed text that a slide can show on one line
_WIDGET_STATE = "application/vnd.jupyter.widget-state+json"
# What a plotting call returns when its line has no closing semicolon.
_HANDLE = re.compile(r"[\[(]?(<Axes|<matplotlib\.|<IPython\.|Text\([-\d])")
_IMAGES = ("image/png", "image/jpeg", "image/gif", "image/webp", "image/svg+xml")
_TEXTS = ("text/markdown", "text/html", "text/latex", "text/plain")
# JupyterLab's terminal colours, in the order of their codes.
_TERMINAL = ("3e424d", "e75c58", "00a250", "ddb62b", "208ffb", "d160c4", "60c6c8", "c5c1b4")


def cell_blocks(
    cell: NotebookNode, notebook: NotebookNode, folder: Path, code: bool
) -> list[Block]:
    """A text cell's text, or a code cell's outputs, after its source if `code` is set."""
    pictures = partial(picture_at, folder=folder, attachments=cell.get("attachments", {}))
    if cell.cell_type == "markdown":
        return read_markdown(cell.source, pictures, curl_quotes=True)
    if cell.cell_type != "code":
        message = _("A raw cell is left out. Make it a Markdown cell, or set its type to Skip.")
        return [remark(E.p(), message)] if cell.source.strip() else []
    blocks = [_source(cell.source)] if code and cell.source.strip() else []
    widgets = notebook.metadata.get("widgets", {}).get(_WIDGET_STATE, {}).get("state", {})
    for output in cell.outputs:
        blocks += _output(output, widgets, pictures)
    return blocks


def _source(code: str) -> Block:
    coloured = highlight(printable(code), PythonLexer(), HtmlFormatter(nowrap=True)).rstrip()
    return lxml.html.fragment_fromstring(f'<pre class="source">{coloured}</pre>')


def _output(output: dict[str, Any], widgets: dict[str, Any], pictures: Pictures) -> list[Block]:
    """The richest form of an output that a page can hold, and remarks on what it cannot."""
    if output["output_type"] == "error":  # in a cell that is tagged as meant to fail
        return _printed(f"{output['ename']}: {output['evalue']}")
    if output.get("name") == "stderr" and output["text"].strip():
        message = _("A warning is left out: {text} Mend its cause, or print it.")
        first = printable(output["text"]).strip().partition("\n")[0]
        return [remark(E.p(), message.format(text=re.sub(r"^\S+:\d+: ", "", first)[:100]))]
    if output["output_type"] == "stream":
        return _printed(output["text"])
    data = output["data"]
    for kind in _IMAGES:
        if kind in data and (image := picture(decode(data, kind))) is not None:
            return [_figure(image, data, output.get("metadata", {}).get(kind, {}))]
    if WIDGET in data:
        inner = _widget_outputs(data[WIDGET]["model_id"], widgets)
        blocks = [block for shown in inner for block in _output(shown, widgets, pictures)]
        message = _("A widget shows only its first output. Sliders made with c4.explore do move.")
        return [*blocks, remark(E.p(), message)]
    blocks = _text(data, pictures)
    if others := [kind for kind in data if kind not in _TEXTS and "chapter4" not in kind]:
        message = _("An output of type {kind} is left out. Show it as a PNG picture instead.")
        return [
            *(b for b in blocks if not is_blank(b)),
            remark(E.p(), message.format(kind=others[0])),
        ]
    return blocks


def _text(data: dict[str, str], pictures: Pictures) -> list[Block]:
    if "text/markdown" in data:
        return _result(read_markdown(data["text/markdown"], pictures))
    blocks = read_html(data["text/html"], pictures) if "text/html" in data else []
    if not all(map(is_blank, blocks)):
        return blocks
    if "text/latex" in data:
        tex = data["text/latex"].strip()
        if tex.startswith(r"$\displaystyle") and tex.count("$") == 2:
            tex = "$$" + tex.removeprefix(r"$\displaystyle") + "$"
        return read_latex(tex)
    text = data.get("text/plain", "")
    return blocks if _HANDLE.match(text) else _printed(text) + blocks


def _printed(text: str) -> list[Block]:
    """Printed text, in its colours. Several lines may be columns, so they are kept whole."""
    lines = [
        line.rstrip("\r").rpartition("\r")[2].expandtabs() for line in text.rstrip().split("\n")
    ]
    block, style = E.pre({"class": "output"}), dict[str, str]()
    first, *rest = re.split("\x1b\\[([0-9;]*)m", "\n".join(lines))
    block.text = printable(first)
    for codes, piece in zip(rest[::2], rest[1::2], strict=True):
        for code in re.sub(r"[34]8;(5;\d+|2(;\d+){3})", "2", codes).split(";"):
            number = int(code or 0)
            style = {} if number in (0, 39, 49) else style
            if number == 1:
                style["font-weight"] = "bold"
            elif number // 10 in (3, 4, 9) and number % 10 < 8:
                part = "background-color" if number // 10 == 4 else "color"
                style[part] = f"#{_TERMINAL[number % 10]}"
        block.append(E.span(printable(piece), style=";".join(map(":".join, style.items()))))
    long = sum(len(printable(line)) > WIDEST for line in lines)
    if long > 1:
        message = _("Printed lines of over {most} characters wrap. Print fewer columns.")
        remark(block, message.format(most=WIDEST))
    elif len(lines) > 1 and not long:
        block.classes.add("whole")
    return [] if is_blank(block) else [block]


def _result(blocks: list[Block]) -> list[Block]:
    """The lines of a result, marked: those that go with a table are centred on it."""
    lines = [block for block in blocks if block.tag == "p"]
    centred = any(block.tag == "table" for block in blocks)
    for line in lines:
        line.classes.update(["result", "centred"] if centred else ["result"])
    return blocks


def _figure(image: Block, data: dict[str, Any], metadata: dict[str, Any]) -> Block:
    """A figure, with the frames of its sliders or else a caption that says where they stood."""
    image.set("alt", printable(str(metadata.get("alt") or _("Figure"))))
    name = data.get("text/plain", "")
    if re.match("<Figure[>:]", name):  # one of `c4.plot`
        from chapter4.plot.canvas.style import LABEL_PIXELS

        image.set("data-label", f"{LABEL_PIXELS:g}")
    elif not name.startswith("<Figure"):  # as from Image(…, width=200)
        sides = (str(metadata.get(side)) for side in ("width", "height"))
        resize(image, *(int(side) if side.isdecimal() else None for side in sides))
    if "sized" in image.classes:
        return E.p(image, {"class": "centred"})
    if FRAMES in data:
        return E.figure(image, {"data-frames": json.dumps(data[FRAMES])})
    settings = re.fullmatch(r"<Figure: (.+)>", name)  # from `explore`
    return E.figure(image, *([E.figcaption(printable(settings[1]))] if settings else []))


def _widget_outputs(model: str, widgets: dict[str, Any]) -> Iterator[dict[str, Any]]:
    """What a widget of the lecturer's own, such as `@interact`, showed at its starting values."""
    state = widgets.get(model.removeprefix("IPY_MODEL_"), {}).get("state", {})
    yield from state.get("outputs", [])
    for child in state.get("children", []):
        yield from _widget_outputs(child, widgets)
