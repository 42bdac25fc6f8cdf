"""Markdown and HTML, read into blocks: elements that can run no script and fetch nothing."""

import base64
import html
import re
from collections.abc import Callable
from copy import deepcopy
from typing import Any, TypeAlias

import lxml.html
import lxml.html.defs
import nh3
from lxml.html.builder import E
from markdown_it import MarkdownIt

from chapter4.core.language import _

Block: TypeAlias = Any  # an lxml.html element
Pictures: TypeAlias = Callable[[str], Block | None]  # from an image's address to an embedded <img>

HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
BLOCKS = {*HEADINGS, "p", "ul", "ol", "pre", "table", "blockquote", "hr", "figure"}
ICON = 64  # a picture up to this many pixels high may stay in its line of text
_BOXES = {"p", "div", "center", "summary", "dt", "dd", "figcaption"}  # each starts a paragraph
_TAGS = (
    BLOCKS - {"figure"}
    | _BOXES
    | {
        *("li", "thead", "tbody", "tr", "th", "td", "caption", "img", "br"),
        *("a", "b", "strong", "i", "em", "u", "s", "del", "code", "sub", "sup"),
    }
)
_SPAN = {"style", "colspan", "rowspan"}
_ATTRIBUTES = {"a": {"href"}, "img": {"src", "alt"}, "ol": {"start"}, "td": _SPAN, "th": _SPAN}

# As in Jupyter, formulas are lifted out first, so that Markdown cannot misread their _, * and |.
_FORMULA = re.compile(
    r"""(?P<ticks>`{3,}|~{3,}).*?(?P=ticks) | (?P<tick>`{1,2})[^`\n]+(?P=tick)  # code stays
    | (?P<environment>\\begin\{(?P<name>[a-zA-Z]+\*?)\}.*?\\end\{(?P=name)\})
    | \\\\\[(?P<bracketed>[^\n]+?)\\\\\] | \\\\\((?P<rounded>[^\n]+?)\\\\\)
    | \\.  # so does an escaped character
    | \$\$(?P<display>(?:\\.|[^\\])+?)\$\$
    | \$(?=\d[^$\\]*\s\$)  # a price
    | \$(?P<inline>(?:\\.|[^\\$\n]|\n(?![\n|]))+?)\$(?!\d)""",
    re.DOTALL | re.VERBOSE,
)
_LIFTED = re.compile("\ue000(\\d+)\ue001")
# Markdown ends no bold between punctuation and a letter, as in **定义：**设. Padding mends that.
_BOLD = re.compile(r"(?<![*\\])\*\*(?![\s*])([^\n]+?)(?<![\s*\\])\*\*(?!\*)")
_PAD = "\ue002"
_CONTROL = re.compile("\x1b\\[[0-9;]*[a-zA-Z]|[\x00-\x08\x0b-\x1f\ue000-\ue002\ufffe\uffff]")
_MARKDOWN = {
    curl: MarkdownIt("commonmark", {"typographer": curl}).enable(
        ["table", "strikethrough", "smartquotes"]
    )
    for curl in (False, True)
}


def printable(text: str) -> str:
    """The text without terminal colours and the control characters that XML forbids."""
    return _CONTROL.sub("", text)


def read_markdown(
    text: str, pictures: Pictures = lambda address: None, curl_quotes: bool = False
) -> list[Block]:
    """The blocks of Jupyter's Markdown. A formula is a `<span data-tex>`, not yet typeset."""
    formulas: list[re.Match[str]] = []

    def lift(match: re.Match[str]) -> str:
        if match.lastgroup in (None, "ticks", "tick"):
            return match[0]
        formulas.append(match)
        return f"\ue000{len(formulas) - 1}\ue001"

    def as_typed(part: re.Match[str]) -> str:
        return _LIFTED.sub(lambda mark: html.escape(formulas[int(mark[1])][0]), part[0])

    def as_formula(mark: re.Match[str]) -> str:
        match = formulas[int(mark[1])]
        kind = "inline" if match.lastgroup in ("inline", "rounded") else "display"
        tex = match[match.lastgroup or 0].replace("\n> ", "\n").strip()
        return f'<span class="math {kind}" data-tex="{html.escape(tex)}"></span>'

    def unless_html(tag: re.Match[str]) -> str:
        """List<int>, <your name> and a<b or c>d are text."""
        meant = tag[1].lower() in lxml.html.defs.tags or f"</{tag[1]}>" in tag.string
        return tag[0] if meant and not re.match(r"<\w +\w", tag[0]) else html.escape(tag[0])

    text = _BOLD.sub(rf"**{_PAD}\1{_PAD}**", _FORMULA.sub(lift, printable(text)))
    page = _MARKDOWN[curl_quotes].render(text).replace(_PAD, "")
    page = _clean(re.sub(r"<(\w+)[\w ]*>", unless_html, page))
    page = re.sub(r'<code>.*?</code>|<(?:"[^"]*"|[^">])*>', as_typed, page, flags=re.DOTALL)
    return _blocks(_LIFTED.sub(as_formula, page), pictures)


def read_html(text: str, pictures: Pictures) -> list[Block]:
    """The blocks of an HTML output, such as a DataFrame's."""
    if 'class="dataframe"' in text:  # Jupyter's own style sheet lines their numbers up
        text = re.sub("<(t[dh])>", r'<\1 style="text-align:right">', text)
    return _blocks(_clean(printable(text)), pictures)


def data_address(data: bytes, kind: str) -> str:
    return f"data:{kind};base64,{base64.b64encode(data).decode()}"


def to_html(*blocks: Block) -> str:
    return "\n".join(lxml.html.tostring(b, encoding="unicode", with_tail=False) for b in blocks)


def words(block: Block) -> str:
    """A block's text on one line."""
    return " ".join("".join(block.xpath(".//text()")).split())


def _clean(page: str) -> str:
    return nh3.clean(
        page,
        tags=_TAGS,
        attributes=_ATTRIBUTES,
        url_schemes={"http", "https", "mailto", "data", "attachment"},
        filter_style_properties={"text-align"},
        link_rel=None,
    )


def _blocks(page: str, pictures: Pictures) -> list[Block]:
    parser = lxml.html.HTMLParser(huge_tree=True)  # a pasted image is one long attribute
    root = lxml.html.document_fromstring(f"<body>{page}</body>", parser=parser).body
    for link in root.xpath(".//a[not(@href) or starts-with(@href, 'data:')]"):
        link.drop_tag()
    for table in root.iter("table"):
        _unmerge(table)
    for caption in root.xpath(".//table/caption"):  # PowerPoint's tables have none
        caption.tag = "p"
        caption.getparent().addprevious(caption)
    for image in root.xpath(".//img"):
        address, name = image.get("src", ""), image.get("alt", "")
        picture = pictures(address)
        if picture is None:
            picture = E.em(_("[Picture not included: {name}]").format(name=name or address[:80]))
        else:
            picture.set("alt", name)
        picture.tail = image.tail
        image.getparent().replace(image, picture)
    return flatten(root)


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
                    cell.addnext(deepcopy(cell))


def flatten(parent: Block) -> list[Block]:
    """An element's content as blocks in a row; pictures and displayed formulas stand alone."""
    blocks = [E.p(parent.text or "")]
    icon = ICON if words(parent) else 0
    for child in list(parent):
        tail, child.tail = child.tail or "", None
        if child.tag in _BOXES or (child.tag == "a" and child.xpath("img")):
            blocks += [*flatten(child), E.p(tail)]
        elif child.tag == "img" and int(child.get("height")) > icon:
            blocks += [E.figure(child), E.p(tail)]
        elif child.get("class") == "math display":
            blocks += [E.p(child, {"class": "formula"}), E.p(tail)]
        elif child.tag in BLOCKS:
            blocks += [child, E.p(tail)]
        else:
            child.tail = tail
            blocks[-1].append(child)
    return [b for b in blocks if b.tag != "hr" and (words(b) or b.xpath(".//img | .//span"))]
