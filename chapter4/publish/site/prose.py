"""The Markdown of a question, a reply or a result, as HTML for assets/prose.js to show.

This runs in the browser's Python, which has no HTML cleaner. So none is needed: a tag in the text
stays text unless it is one of a few, with no attributes.
"""

import re
from html import escape, unescape
from pathlib import Path
from typing import Any

from markdown_it import MarkdownIt

from chapter4.core.language import _
from chapter4.publish.html.dollars import around_formulas, stretches, verbatim

_HARMLESS = re.compile(r"</?(?:span|br|b|strong|i|em|u|sub|sup|small) ?/?>")
_PICTURE = re.compile(
    r"data:image/(?:svg\+xml|png|jpeg|gif|webp);base64,[\w+/=@]+"
)  # @ while lifted


class _Reader(MarkdownIt):
    def validateLink(self, url: str) -> bool:
        return bool(_PICTURE.fullmatch(url)) or super().validateLink(url)


def _tag(self: Any, tokens: Any, i: int, options: Any, env: Any) -> str:
    tag: str = tokens[i].content
    return tag if _HARMLESS.fullmatch(tag) else escape(tag)


def _image(self: Any, tokens: Any, i: int, options: Any, env: Any) -> str:
    """Only a picture that is in the text itself: the page fetches nothing."""
    address = tokens[i].attrs["src"]
    name = escape(unescape(re.sub("</?span>", "", tokens[i].content)))
    if not _PICTURE.fullmatch(address):
        return _("[Picture not included: {name}]").format(name=name)
    return f'<span class="wide picture" tabindex="0"><img src="{address}" alt="{name}"></span>'


_MARKDOWN = _Reader("commonmark").enable(["table", "strikethrough"]).disable("html_block")
_MARKDOWN.add_render_rule("html_inline", _tag)
_MARKDOWN.add_render_rule("image", _image)


def to_html(markdown: str, inline: bool = False) -> str:
    r"""HTML that runs no script and fetches nothing. A formula is a `<span data-tex>`.

    >>> to_html("<script> *a* $x<1$", inline=True)
    '&lt;script&gt; <em>a</em> <span class="math inline" data-tex="x&lt;1">x&lt;1</span>'
    """
    page = around_formulas(markdown, _MARKDOWN.renderInline if inline else _MARKDOWN.render)
    page = page.replace("<table>", '<div class="wide"><table>').replace(
        "</table>", "</table></div>"
    )
    pieces = re.split(r"(?s)(<code\b.*?</code>|<[^>]*>)", page)
    return "".join(verbatim(x) if i % 2 else _with_formulas(x) for i, x in enumerate(pieces))


def _with_formulas(text: str) -> str:
    pieces = ((kind, escape(piece)) for kind, piece in stretches(unescape(text)))
    return "".join(
        f'<span class="math {kind}" data-tex="{piece}">{piece}</span>' if kind else piece
        for kind, piece in pieces
    )


def write(out: Path) -> None:
    """Write the exports' own MathJax, as the one script that prose.js loads."""
    from chapter4.publish.html import mathjax

    (out / "assets").mkdir(parents=True, exist_ok=True)
    (out / "assets" / "mathjax.js").write_text(
        "\n;".join(mathjax.scripts()), encoding="utf-8", newline="\n"
    )
