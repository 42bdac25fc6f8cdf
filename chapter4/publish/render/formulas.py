"""Formulas typeset by Pandoc: MathML for browsers, and Office's own equations."""

import io
import json
import re
import subprocess
import zipfile
from collections.abc import Iterable
from copy import deepcopy

import lxml.etree
import lxml.html
import pypandoc
from lxml.html.builder import E

from chapter4.publish.render.markup import Block

OFFICE_MATH = "{http://schemas.openxmlformats.org/officeDocument/2006/math}"
_BREAK_AFTER = set("=≈≤≥<>⇒⇔⟹⟺+−,")
_SCRIPTS = ("msub", "msup", "msubsup", "munder", "mover", "munderover")
_SCRIPTED = " | ".join(f".//{tag}" for tag in _SCRIPTS)
# TeX that Jupyter reads and Pandoc does not, and the same in Pandoc's spelling.
_GROUP = r"((?:[^{}]|\{[^{}]*\})*)"
_SPELLINGS = {
    r"\\tag\{([^{}]*)\}": r"\\qquad\\text{(\1)}",
    r"\\(label|require|textcolor)\{[^{}]*\}|\\(nonumber|notag|small|[lL]arge|[hH]uge)\b": "",
    r"\\(rm|bf|it|cal|sf|tt)\b" + _GROUP: r"\\math\1{\2}",
    r"(^|\{)" + _GROUP + r"\\over\b" + _GROUP: r"\1\\frac{\2}{\3}",
}
_DEFINITION = re.compile(r"\\(re)?newcommand|\\def\b|\\DeclareMathOperator")


def pandoc(source: str, *options: str) -> bytes:
    """Pandoc's output. It is given everything it needs, so it opens no address."""
    command = [pypandoc.get_pandoc_path(), "--quiet", "--output=-", *options]
    return subprocess.run(command, input=source.encode(), capture_output=True, check=True).stdout


def formulas_in(blocks: Iterable[Block]) -> list[Block]:
    return [span for block in blocks for span in block.xpath(".//span[@data-tex]")]


def typeset(blocks: Iterable[Block]) -> None:
    """Fill each formula with MathML. TeX that cannot be read is shown as code."""
    spans = formulas_in(blocks)
    if not spans:
        return
    _prepare(spans)
    page = lxml.html.document_fromstring(_convert(spans, "--to=html", "--mathml").decode())
    for span, paragraph in zip(spans, page.body, strict=True):
        math = paragraph.find("math")
        if math is not None:
            _space(math)
            span.append(_wrappable(math))
        elif tex := span.attrib.pop("data-tex"):
            span.append(E.code(tex, {"class": "unread"}))


def office_equations(spans: list[Block]) -> list[Block]:
    """The `m:oMath` element of each typeset formula."""
    with zipfile.ZipFile(io.BytesIO(_convert(spans, "--to=docx"))) as archive:
        [body] = lxml.etree.fromstring(archive.read("word/document.xml"))
    return [deepcopy(p.find(f".//{OFFICE_MATH}oMath")) for p in body.iterfind("{*}p")]


def _convert(spans: list[Block], *options: str) -> bytes:
    """All the formulas in one run of Pandoc, a paragraph each."""

    def paragraph(span: Block) -> object:
        kind = "DisplayMath" if "display" in span.classes else "InlineMath"
        math = {"t": "Math", "c": [{"t": kind}, span.get("data-tex")]}
        return {"t": "Para", "c": [math]}

    document = {"pandoc-api-version": [1, 23], "meta": {}, "blocks": [*map(paragraph, spans)]}
    return pandoc(json.dumps(document), "--from=json", *options)


def _prepare(spans: list[Block]) -> None:
    r"""Respell the TeX. As in Jupyter, a `\newcommand` holds for the rest of the notebook."""
    definitions = ""
    for span in spans:
        tex = span.get("data-tex")
        for pattern, replacement in _SPELLINGS.items():
            tex = re.sub(pattern, replacement, tex)
        if r"\\" in tex and not re.search(r"\\begin|\\substack", tex):
            tex = rf"\begin{{gathered}}{tex}\end{{gathered}}"
        span.set("data-tex", definitions + tex)
        for match in _DEFINITION.finditer(tex):
            definitions += _definition(tex[match.start() :])


def _definition(tex: str) -> str:
    """The macro definition that `tex` starts with: it ends where its last group closes."""
    depth = 0
    for match in re.finditer(r"\\.|[{}]", tex):
        depth += {"{": 1, "}": -1}.get(match[0], 0)
        if match[0] == "}" and not depth and not re.match(r"\s*[{\[]", tex[match.end() :]):
            return tex[: match.end()]
    return ""


def _space(math: Block) -> None:
    """Space as TeX does: tight signs in scripts, and a thin space after a name such as max."""
    for sign in math.xpath(f"({_SCRIPTED})/*[position() > 1]//mo"):
        sign.attrib.update({"lspace": "0", "rspace": "0"})
    for primed in math.xpath(".//msup[*[2][. = '′' or . = '″' or . = '′′']]"):
        primed.tag = "mrow"  # the font's prime is raised already
    for star in math.xpath(".//msup/*[2][. = '*'] | .//msubsup/*[3][. = '*']"):
        star.text = "∗"  # and so is its asterisk
    for accent in math.xpath(".//mover[*[1][self::mi]]/mo[@accent='true']"):
        accent.set("stretchy", "false")
    for name in math.xpath(".//mrow[*[2] = '\u2061'] | .//munder/mi[string-length() > 1]"):
        if name.getparent().tag in _SCRIPTS and name.getprevious() is None:
            name = name.getparent()
        if name.xpath(
            "parent::mrow and preceding-sibling::*[1][not(self::mspace | self::mo) or . = ')']"
        ):
            name.addprevious(E.mspace(width="0.17em"))
        if name.xpath("parent::mrow and following-sibling::*[1][not(self::mspace | self::mo)]"):
            name.addnext(E.mspace(width="0.17em"))


def _wrappable(math: Block) -> Block:
    """The formula cut into pieces between which a line may break; browsers never break one."""
    content = math.find("semantics")[0]
    pieces, depth = [E.mrow()], 0
    for part in list(content) if content.tag == "mrow" else [content]:
        sign = part.text if part.tag == "mo" else None
        depth += (sign in ("(", "[", "{")) - (sign in (")", "]", "}"))
        follows_term = len(pieces[-1]) and (
            pieces[-1][-1].tag != "mo" or pieces[-1][-1].get("form")
        )
        pieces[-1].append(part)
        if depth <= 0 and follows_term and sign in _BREAK_AFTER:
            part.set("form", "infix")
            pieces.append(E.mrow())
    return E.math(*_joined(pieces), display=math.get("display"))


def _joined(pieces: list[Block]) -> list[Block]:
    """Short equations that stand side by side are kept whole, so that lines break between them."""
    equations: list[list[Block]] = [[]]
    for piece in filter(len, pieces):
        if piece[0].tag == "mspace" and piece[0].get("width", "0")[0] in "12":
            equations.append([])
        equations[-1].append(piece)
    for equation in equations if len(equations) > 1 else []:
        if equation and sum(len(piece.text_content()) for piece in equation) <= 32:
            equation[:] = [E.mrow(*(part for piece in equation for part in piece))]
    return [piece for equation in equations for piece in equation]
