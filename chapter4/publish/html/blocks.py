"""Blocks: the paragraphs, lists, tables and figures that every export is made of."""

import base64
import re
from itertools import pairwise
from typing import Any, TypeAlias

import lxml.html
from lxml.html.builder import E

Block: TypeAlias = Any  # an lxml.html element

HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
BLOCKS = {*HEADINGS, "p", "ul", "ol", "pre", "table", "blockquote", "hr", "figure", "details"}
BOXES = {"p", "div", "center", "dt", "dd", "figcaption"}  # each starts a paragraph
ICON = 64  # a picture up to this many pixels high may stay in its line of text
COLUMN = 1152  # pixels: what a width of 100% means
_CONTROL = re.compile("\x1b\\[[0-9;]*[a-zA-Z]|[\x00-\x08\x0b-\x1f\ue000-\ue002\ufffe\uffff]")


def printable(text: str) -> str:
    """The text without terminal colours and the control characters that XML forbids."""
    return _CONTROL.sub("", text)


def data_address(data: bytes, kind: str) -> str:
    return f"data:{kind};base64,{base64.b64encode(data).decode()}"


def to_html(*blocks: Block) -> str:
    return "\n".join(lxml.html.tostring(b, encoding="unicode", with_tail=False) for b in blocks)


def words(block: Block) -> str:
    """A block's text on one line."""
    return " ".join("".join(block.xpath(".//text()[not(ancestor::svg)]")).split())


def is_blank(block: Block) -> bool:
    return not words(block) and not block.xpath(".//img | .//*[@data-tex]")


def remark(element: Block, message: str) -> Block:
    """Mark the element as not shown the way it was written. The export ends with a list of them."""
    element.set("data-remark", printable(message))
    return element


def remarks(*blocks: Block) -> list[str]:
    found = (m for block in blocks for m in block.xpath("descendant-or-self::*/@data-remark"))
    return list(dict.fromkeys(map(str, found)))


def replace(old: Block, new: Block) -> None:
    new.tail = old.tail
    old.getparent().replace(old, new)


def box_tables(root: Block) -> None:
    """Put each table in a box, where it can scroll if it is wider than the page."""
    for table in root.xpath(".//table"):
        table.addprevious(box := E.div({"class": "wide"}))
        box.append(table)


def flatten(parent: Block) -> list[Block]:
    """An element's content as blocks in a row. Displayed formulas and figures stand alone."""
    blocks = [E.p(parent.text or "")]
    alone = _figures(parent)
    for child in list(parent):
        tail, child.tail = child.tail or "", None
        wraps = child.tag not in BLOCKS and any(c.tag in BLOCKS | BOXES for c in child.iter())
        if child.tag in BOXES or wraps or (child.tag == "a" and child.xpath("img")):
            blocks += [*flatten(child), E.p(tail)]
        elif child in alone:
            blocks += [E.figure(child), E.p(tail)]
        elif child.get("class") == "math display":
            blocks += [E.p(child, {"class": "formula"}), E.p(tail)]
        elif child.tag == "details":
            (summary := child.find("summary")).drop_tree()
            folded = flatten(child)
            child.text, summary.tail, child[:] = None, None, [summary, *folded]
            blocks += [child, E.p(tail)]
        elif child.tag in BLOCKS:
            blocks += [child, E.p(tail)]
        else:
            child.tail = tail
            blocks[-1].append(child)
    if parent.tag != "details" and (style := parent.get("style")):
        for block in blocks:
            block.set("style", f"{style};{block.get('style', '')}".rstrip(";"))
    return _floated([block for block in blocks if not is_blank(block) or remarks(block)])


def _floated(blocks: list[Block]) -> list[Block]:
    """A picture that floats to one side joins the paragraph that is to run around it."""
    for block, text in list(pairwise(blocks)):
        floats = block.xpath("self::*[count(*) = 1]/img[contains(@style, 'float')]")
        if floats and not words(block) and text.tag == "p":
            floats[0].tail, text.text = text.text, None
            text.insert(0, floats[0])
            blocks.remove(block)
    return blocks


def _figures(parent: Block) -> list[Block]:
    """The pictures that take what room there is: those of no stated size that make no row."""
    images = parent.findall("img")
    if len(images) > 1 and sum(int(image.get("width")) for image in images) <= COLUMN:
        return []
    least = ICON if words(parent) else 0
    return [i for i in images if "sized" not in i.classes and int(i.get("height")) > least]
