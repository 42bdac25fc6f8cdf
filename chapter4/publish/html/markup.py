"""Markdown and HTML, read into blocks: elements that can run no script and fetch nothing."""

import html
import re
from collections.abc import Callable
from copy import deepcopy
from typing import TypeAlias

import lxml.html
import lxml.html.defs
import nh3
from lxml.html.builder import E
from markdown_it import MarkdownIt

from chapter4.core.language import _
from chapter4.publish.html.blocks import (
    BLOCKS,
    BOXES,
    COLUMN,
    Block,
    data_address,
    flatten,
    printable,
    remark,
    replace,
    to_html,
)
from chapter4.publish.html.dollars import around_formulas, stretches, verbatim
from chapter4.publish.html.styles import apply_sheets, restyle, set_style, style_of

Pictures: TypeAlias = Callable[[str], Block | None]  # from an image's address to an embedded <img>

_TAGS = {
    *BLOCKS,
    *BOXES,
    *("li", "thead", "tbody", "tr", "th", "td", "caption", "img", "br", "summary"),
    *("a", "b", "strong", "i", "em", "u", "s", "del", "code", "sub", "sup"),
    *("span", "font", "mark", "small", "big", "kbd", "ins", "strike", "tt", "q", "cite"),
}
_SYNONYMS = {"figure": "div", "font": "span", "ins": "u", "strike": "s", "tt": "code"}
_ATTRIBUTES = {
    "*": {"style", "class", "align", "color", "bgcolor", "hidden"},
    "a": {"href"},
    "img": {"src", "alt", "width", "height"},
    "ol": {"start"},
    "details": {"open"},
    "td": {"colspan", "rowspan"},
    "th": {"colspan", "rowspan"},
}
_ACTIVE = re.compile(r"<(script|iframe|video|audio|object|embed|canvas|math|select|svg)\b", re.I)
_TYPE_SIZE = re.compile(r"<style[^<]*font-size|<\w[^<>]*font-size|<font[^<>]*\ssize", re.I)
_CODE = "ancestor-or-self::code | ancestor-or-self::pre"


class _Reader(MarkdownIt):
    def validateLink(self, url: str) -> bool:
        return url.startswith("data:image/svg+xml") or super().validateLink(url)  # it becomes a PNG


_MARKDOWN = {
    curl: _Reader("commonmark", {"typographer": curl}).enable(
        ["table", "strikethrough", "smartquotes"]
    )
    for curl in (False, True)
}


def read_markdown(
    text: str, pictures: Pictures = lambda address: None, curl_quotes: bool = False
) -> list[Block]:
    """The blocks of Jupyter's Markdown. A formula is a `<span data-tex>`, not yet typeset."""

    def unless_html(tag: re.Match[str]) -> str:
        """List<int>, <your name> and a<b or c>d are text."""
        meant = tag[1].lower() in {*lxml.html.defs.tags, *_TAGS} or f"</{tag[1]}>" in tag.string
        compares = re.match(r"<\w +\w", tag[0]) and f"</{tag[1]}>" not in tag.string
        return tag[0] if meant and not compares else html.escape(tag[0])

    def render(prose: str) -> str:
        page = _MARKDOWN[curl_quotes].render(prose)
        page = re.sub(
            r"(<li>(?:\n<p>)?)\[([ xX])\] ", lambda m: m[1] + "☑☐"[m[2] == " "] + " ", page
        )
        return re.sub(r"<(\w+)[\w ]*>", unless_html, page)

    return _blocks(around_formulas(printable(text.replace("\r\n", "\n")), render), pictures)


def read_html(text: str, pictures: Pictures) -> list[Block]:
    """The blocks of an HTML output, such as a DataFrame's."""
    root = _parsed(re.sub(r"(?is)<svg\b.*?</svg>", _as_picture, printable(text)))
    apply_sheets(root)
    for cell in root.xpath(".//table[@class='dataframe' or starts-with(@id, 'T_')]//*[not(*)]"):
        set_style(cell, {"text-align": "right"} | style_of(cell))  # as Jupyter lines numbers up
    return _blocks(to_html(root), pictures)


def read_latex(text: str) -> list[Block]:
    """The blocks of a LaTeX output: text with formulas in it, and no Markdown."""
    return _blocks(html.escape(printable(text)), lambda address: None)


def _as_picture(svg: re.Match[str]) -> str:
    named = svg[0] if "xmlns=" in svg[0] else '<svg xmlns="http://www.w3.org/2000/svg"' + svg[0][4:]
    return f'<img src="{data_address(named.encode(), "image/svg+xml")}" alt="SVG">'


def _parsed(page: str) -> Block:
    parser = lxml.html.HTMLParser(huge_tree=True)  # a pasted image is one long attribute
    return lxml.html.document_fromstring(f"<body>{page}</body>", parser=parser).body


def _blocks(page: str, pictures: Pictures) -> list[Block]:
    schemes = {"http", "https", "mailto", "data", "attachment"}
    root = _parsed(
        nh3.clean(page, tags=_TAGS, attributes=_ATTRIBUTES, url_schemes=schemes, link_rel=None)
    )
    for diagram in root.xpath(".//pre[code/@class='language-mermaid']"):
        remark(diagram, _("A Mermaid diagram is shown as its code. Put a picture in its place."))
    for element in list(root.iterdescendants()):
        element.tag = _SYNONYMS.get(element.tag, element.tag)
        restyle(element)
        _arrange(element, pictures)
    for link in root.xpath(".//a[not(@href) or starts-with(@href, 'data:')]"):
        link.drop_tag()
    for numbered in root.xpath(".//ol[not(@start >= 0) or contains(@start, '.')]"):
        numbered.attrib.pop("start", None)
    for table in root.iter("table"):
        _unmerge(table)
    for caption in root.xpath(".//table/caption"):  # PowerPoint's tables have none
        caption.tag = "p"
        caption.getparent().addprevious(caption)
    _mark_formulas(root)
    message = _(
        "A <{tag}> is left out: an export runs and fetches nothing. Use a picture or a link."
    )
    tags = dict.fromkeys(tag.lower() for tag in _ACTIVE.findall(page))
    lost = [message.format(tag=tag) for tag in tags]
    if _TYPE_SIZE.search(page):
        lost.append(
            _("A font size is left out: type is fitted to the slide. Use <big> or <small>.")
        )
    return flatten(root) + [remark(E.p(), text) for text in lost]


def _mark_formulas(root: Block) -> None:
    """Turn each formula in the element's text into a `<span data-tex>`, not yet typeset."""
    for element in list(root.iter()):
        if element.xpath(_CODE):
            element.text = element.text and verbatim(element.text)
        elif element.text:
            element.text, element[:0] = _split(element.text)
        if element.tail and element is not root and not element.getparent().xpath(_CODE):
            element.tail, spans = _split(element.tail)
            place = element.getparent().index(element) + 1 if spans else 0
            element.getparent()[place:place] = spans


def _split(text: str) -> tuple[str, list[Block]]:
    """The text before the first formula, and the formulas, each with the text that follows it."""
    holder = E.p(E.span())
    for kind, piece in stretches(text):
        if kind:
            holder.append(E.span({"class": f"math {kind}", "data-tex": piece}))
        else:
            holder[-1].tail = (holder[-1].tail or "") + piece
    return holder[0].tail, holder[1:]


def _arrange(element: Block, pictures: Pictures) -> None:
    """Act on what the element's style says of size and place, and keep only the rest."""
    style = style_of(element)
    display, most = style.pop("display", ""), style.pop("max-width", None)
    stated = [style.pop(side, None) or element.get(side) for side in ("width", "height")]
    set_style(element, style)
    if display == "none" or style.get("visibility") == "hidden" or style.get("opacity") == "0":
        element.drop_tree()
    elif element.tag == "img":
        _embed(element, pictures, *map(_pixels, (*stated, most)))
    elif element.tag == "details" and element.find("summary") is None:
        element.append(E.summary(_("Details")))
    elif display in ("flex", "grid") and len(element) > 1 and element.find("img") is None:
        cells = [E.td(child) for child in list(element)]
        element.append(E.table(E.tr(*cells), {"class": "columns"}))


def _pixels(length: str | None) -> float | None:
    units = {"": 1, "px": 1, "%": COLUMN / 100, "em": 14, "pt": 4 / 3, "cm": 37.8, "in": 96}
    match = re.fullmatch(r"\s*(\d+\.?\d*)\s*([a-z%]*)\s*", (length or "").lower())
    return float(match[1]) * units[match[2]] if match and match[2] in units else None


def _embed(image: Block, pictures: Pictures, *size: float | None) -> None:
    """Put the picture itself in the place of its address, at the size that was asked for."""
    address, name = image.get("src", ""), image.get("alt", "")
    picture = pictures(address)
    if picture is None:
        name, address = name or address[:80], address[:80] or name
        message = _(
            "The picture {name} is left out. Put a PNG, JPEG or SVG file beside the notebook, "
            "and give its relative path."
        )
        picture = E.em(_("[Picture not included: {name}]").format(name=name))
        remark(picture, message.format(name=address))
    else:
        picture.set("alt", name)
        set_style(picture, {k: v for k, v in style_of(image).items() if k == "float"})
        resize(picture, *size)
    replace(image, picture)


def resize(
    image: Block, width: float | None, height: float | None, widest: float | None = None
) -> None:
    """Give the picture a stated size, which it then keeps. Its shape never changes."""
    own, aspect = int(image.get("width")), int(image.get("width")) / int(image.get("height"))
    if width or height or (widest or COLUMN) < min(own, COLUMN):
        width = min(width or (height * aspect if height else own), widest or COLUMN, COLUMN)
        image.classes.add("sized")
        image.set("width", str(max(1, round(width))))
        image.set("height", str(max(1, round(width / aspect))))


def _unmerge(table: Block) -> None:
    """Give merged cells, such as a MultiIndex makes, a cell in every row and column they cover."""
    rows = table.xpath("tr | */tr")
    for i, row in enumerate(rows):
        for cell in list(row):
            across, down = (cell.attrib.pop(name, "") for name in ("colspan", "rowspan"))
            spans = {"colspan": across} if across else {}
            if down.isdecimal() and int(down) > 1 and i + 1 < len(rows):
                rows[i + 1].insert(row.index(cell), E(cell.tag, spans, rowspan=str(int(down) - 1)))
            if across.isdecimal() and 1 < int(across) <= 1000:
                for __ in range(int(across) - 1):
                    cell.addnext(copy := deepcopy(cell))
                    copy.set("data-merged", "")
