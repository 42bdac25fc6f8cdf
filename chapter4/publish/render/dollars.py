"""Where the formulas are in a text, by the two steps that JupyterLab takes.

First they are lifted out, so that Markdown cannot misread their _, * and |, and put back as typed.
Then delimiters are paired within each stretch of the finished page's text.
"""

import html
import re
from collections.abc import Callable

from lxml.html.builder import E

from chapter4.publish.render.blocks import Block

_OPENING = re.compile(
    r"""^[ >]*(?P<fence>`{3,}|~{3,})[^`\n]*\n(?s:.*?)^[ >]*(?P=fence)  # code stays
    | (?<![\\`])(?P<ticks>`+)[^\n]*?[^`\n](?P=ticks)(?!`)
    | (?P<dollar>(?<!\\)\\\$) | \\\$ | (?P<mark>@@\d+@@)
    | (?P<opens>\$\$? | \\\\[(\[] | \\begin\{[a-zA-Z]*\*?\})""",
    re.MULTILINE | re.VERBOSE,
)
_IN_PAGE = re.compile(r"\\([\\$])|(\\(?:eq)?ref\s*\{[^}]*\})|(\$\$?|\\[(\[]|\\begin\{[^}]*\})")
_DOLLAR = "\ue000"  # stands for \$ until the formulas have been found
_CODE = "ancestor-or-self::code | ancestor-or-self::pre"


def around_formulas(markdown: str, render: Callable[[str], str]) -> str:
    """`render(markdown)`, with the formulas kept out of its way."""
    lifted: list[str] = []
    text, start = "", 0
    while match := _OPENING.search(markdown, start):
        end = _end(markdown, match.end(), match["opens"]) if match["opens"] else None
        piece = markdown[match.start() : end or match.end()]
        if end or match["mark"]:
            if match[0] in (r"\\(", r"\\["):
                piece = piece[1:-2] + piece[-1]
            quoted = re.match(r" *>", markdown[markdown.rfind("\n", 0, match.start()) + 1 :])
            lifted.append(re.sub(r"\n *>", "\n", piece) if quoted else piece)
            piece = f"@@{len(lifted) - 1}@@"
        text += markdown[start : match.start()] + (_DOLLAR if match["dollar"] else piece)
        start = end or match.end()

    def as_typed(mark: re.Match[str]) -> str:
        return html.escape(lifted[int(mark[1])]) if int(mark[1]) < len(lifted) else mark[0]

    return re.sub(r"@@(\d+)@@", as_typed, render(text + markdown[start:]))


def mark_formulas(root: Block) -> None:
    """Turn each formula in the element's text into a `<span data-tex>`, not yet typeset."""
    for element in list(root.iter()):
        if element.xpath(_CODE):
            element.text = element.text and element.text.replace(_DOLLAR, r"\$")
        elif element.text:
            element.text, element[:0] = _split(element.text)
        if element.tail and element is not root and not element.getparent().xpath(_CODE):
            element.tail, spans = _split(element.tail)
            place = element.getparent().index(element) + 1 if spans else 0
            element.getparent()[place:place] = spans


def _split(text: str) -> tuple[str, list[Block]]:
    """The text before the first formula, and the formulas, each with the text that follows it."""
    holder, start = E.p(E.span()), 0

    def add(words: str) -> None:
        holder[-1].tail = (holder[-1].tail or "") + words.replace(_DOLLAR, "$")

    while match := _IN_PAGE.search(text, start):
        escaped, reference, opens = match.groups()
        end = _end(text, match.end(), opens) if opens else reference and match.end()
        add(text[start : match.start()] + ("" if end else escaped or match[0]))
        if end:
            whole = reference or opens.startswith(r"\begin")
            tex = text[match.start() : end] if whole else text[match.end() : end - len(opens)]
            kind = "inline" if opens in (None, "$", r"\(") else "display"
            tex = tex.replace(_DOLLAR, r"\$").strip()
            holder.append(E.span({"class": f"math {kind}", "data-tex": tex}))
        start = end or match.end()
    add(text[start:])
    return holder[0].tail, holder[1:]


def _end(text: str, start: int, opens: str) -> int | None:
    """Where the formula that `opens` began is over: outside braces, and before an empty line."""
    closes = opens.replace("begin", "end").replace("(", ")").replace("[", "]")
    depth, inside_braces = 0, None
    for token in re.compile(re.escape(closes) + r"|\\.|[{}]|\n\s*\n").finditer(text, start):
        if token[0] == closes and not depth:
            return token.end()
        if token[0].isspace():
            break
        inside_braces = token.end() if token[0] == closes else inside_braces
        depth = max(0, depth + {"{": 1, "}": -1}.get(token[0], 0))
    return inside_braces  # a brace is left open, which MathJax will say
