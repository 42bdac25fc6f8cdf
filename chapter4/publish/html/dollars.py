"""Where the formulas are in a text, by the two steps that JupyterLab takes.

First they are lifted out, so that Markdown cannot misread their _, * and |, and put back as typed.
Then delimiters are paired within each stretch of the finished page's text.
The site's worker imports this too, so it needs nothing but the standard library.
"""

import html
import re
from collections.abc import Callable, Iterator

_OPENING = re.compile(
    r"""^[ >]*(?P<fence>`{3,}|~{3,})[^`\n]*\n(?s:.*?)^[ >]*(?P=fence)  # code stays
    | (?<![\\`])(?P<ticks>`+)[^\n]*?[^`\n](?P=ticks)(?!`)
    | (?P<dollar>(?<!\\)\\\$) | \\\$ | (?P<mark>@@\d+@@
      | (?<=;base64,)[\w+/=]{200,})  # a pasted picture, which Markdown would read letter by letter
    | (?P<opens>\$\$? | \\\\[(\[] | \\begin\{[a-zA-Z]*\*?\})""",
    re.MULTILINE | re.VERBOSE,
)
_IN_PAGE = re.compile(r"\\([\\$])|(\\(?:eq)?ref\s*\{[^}]*\})|(\$\$?|\\[(\[]|\\begin\{[^}]*\})")
_DOLLAR = "\ue000"  # stands for \$ until the formulas have been found
# Markdown ends no bold between punctuation and a letter, as in **定义：**设. Padding mends that.
_BOLD = re.compile(r"(?<![*\\])\*\*(?![\s*])([^\n]+?)(?<![\s*\\])\*\*(?!\*)")
_PAD = "\ue002"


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

    text = (text + markdown[start:]).replace("&#64;", f"&#64;{_PAD}")  # an escaped @ begins no mark
    page = render(_BOLD.sub(rf"**{_PAD}\1{_PAD}**", text))
    return re.sub(r"@@(\d+)@@", as_typed, page).replace(_PAD, "")


def stretches(text: str) -> Iterator[tuple[str, str]]:
    """A page's text in pieces: ("", words), ("inline", TeX) and ("display", TeX)."""
    start = 0
    while match := _IN_PAGE.search(text, start):
        escaped, reference, opens = match.groups()
        end = _end(text, match.end(), opens) if opens else reference and match.end()
        words = text[start : match.start()] + ("" if end else escaped or match[0])
        yield "", words.replace(_DOLLAR, "$")
        if end:
            whole = reference or opens.startswith(r"\begin")
            tex = text[match.start() : end] if whole else text[match.end() : end - len(opens)]
            yield "inline" if opens in (None, "$", r"\(") else "display", verbatim(tex).strip()
        start = end or match.end()
    yield "", text[start:].replace(_DOLLAR, "$")


def verbatim(text: str) -> str:
    """The text of code or of a formula, where an escaped dollar keeps its backslash."""
    return text.replace(_DOLLAR, r"\$")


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
