"""Make a translated notebook from the English one: its prose, its comments and its labels."""

import ast
import html
import io
import json
import re
import tokenize
from collections.abc import Callable, Iterator
from copy import deepcopy
from itertools import accumulate
from typing import TYPE_CHECKING
from zipfile import ZipFile

if TYPE_CHECKING:
    from nbformat import NotebookNode

Translate = Callable[[str], str]
Edit = tuple[int, int, str]  # start, end, replacement

# Text given to these is read by a program, even where it is spelt like a label.
CODE_ARGUMENTS = re.compile(r"rows|form|sense|loc|ha|va|align|aspect|\w*colors?|linestyle|ls")
CODE_CALLS = {"Symbol", "symbols", "Function", "Rational", "exercise", "set_language"}
DIRECTIVE = re.compile(r"#\s*(noqa|fmt:|ruff:|type:|NBVAL)")
IPYTHON_ONLY = re.compile(r"^[ \t]*[%!?].*|^[\w.]+\?+$", re.MULTILINE)


def translated(notebook: "NotebookNode", translate: Translate) -> "NotebookNode":
    """A copy in which every text with a word in it has gone through `translate`."""

    def words(text: str) -> str:
        return translate(text) if re.search("[A-Za-z]{2}", text) else text

    copy = deepcopy(notebook)
    for cell in copy.cells:
        is_code = cell.cell_type == "code"
        cell.source = translated_code(cell.source, words) if is_code else words(cell.source)
    for old, new in zip(_anchors(notebook), _anchors(copy), strict=False):
        for cell in copy.cells:
            cell.source = cell.source.replace(f"](#{old})", f"](#{new})")
    return copy


def translated_page(content: bytes, translate: Translate) -> bytes:
    """A Markdown file translated paragraph by paragraph. A table is one paragraph."""
    paragraphs = content.decode().replace("\r\n", "\n").strip().split("\n\n")
    return ("\n\n".join(map(translate, paragraphs)) + "\n").encode()


def translated_workbook(content: bytes, translate: Translate) -> bytes:
    """An .xlsx file with its labels translated. The same input gives the same bytes."""

    def label(found: re.Match[str]) -> str:
        return found[1] + html.escape(translate(html.unescape(found[2])))

    result = io.BytesIO()
    with ZipFile(io.BytesIO(content)) as old, ZipFile(result, "w") as new:
        for part in old.infolist():
            data = old.read(part)
            if part.filename.endswith(".xml"):
                data = re.sub(r"(<t(?: [^>]*)?>)([^<]+)", label, data.decode()).encode()
            new.writestr(part, data)
    return result.getvalue()


def _anchors(notebook: "NotebookNode") -> list[str]:
    """What a link to each heading says after its #."""
    prose = "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "markdown")
    return [title.replace(" ", "-") for title in re.findall(r"^#+ (.+)", prose, re.MULTILINE)]


def keep_language(notebook: "NotebookNode", language: str) -> None:
    """Make the notebook choose its language itself, so that it keeps it when it is run again."""
    line = "import chapter4 as c4"
    for cell in notebook.cells:
        if cell.cell_type == "code" and line in cell.source:
            choice = f'{line}\n\nc4.set_language("{language}")'
            cell.source = re.sub(f"^{line}.*", choice, cell.source, count=1, flags=re.MULTILINE)
            return


def translated_code(code: str, translate: Translate) -> str:
    """The code with its comments and string literals translated, and all else untouched."""
    python = IPYTHON_ONLY.sub(lambda line: "#".ljust(len(line[0])), code) if _magic(code) else code
    lines = io.StringIO(python).readlines()
    starts = [0, 0, *accumulate(map(len, lines))]  # by line number, counted from 1

    def offset(line: int, byte: int) -> int:
        return starts[line] + len(lines[line - 1].encode()[:byte].decode())

    edits: list[Edit] = []
    tree = ast.parse(python)
    slider_names = _slider_names(tree)
    for node in _literals(tree):
        if node in slider_names:
            continue
        start = offset(node.lineno, node.col_offset)
        end = offset(node.end_lineno or 0, node.end_col_offset or 0)
        if literal := _translated_literal(node, translate):
            edits.append((start, end, literal))
    for token in tokenize.generate_tokens(io.StringIO(python).readline):
        if token.type == tokenize.COMMENT and not DIRECTIVE.match(token.string):
            start, english = starts[token.start[0]] + token.start[1], token.string.strip("# ")
            inside_literal = any(low <= start < high for low, high, __ in edits)
            if not inside_literal and (text := translate(english)) != english:
                edits.append((start, start + len(token.string), "# " + " ".join(text.split())))
    for start, end, text in sorted(edits, reverse=True):
        code = code[:start] + text + code[end:]
    return code


def _magic(code: str) -> bool:
    """Whether the cell uses IPython's own syntax, such as `c4.hurwicz??`."""
    try:
        ast.parse(code)
    except SyntaxError:
        return True
    return False


def _slider_names(tree: ast.AST) -> list[ast.expr | None]:
    """The keys of `captions` in `c4.explore(draw, captions, name=...)`: they name parameters."""
    names = {
        repr(keyword.arg)
        for call in ast.walk(tree)
        if isinstance(call, ast.Call) and ast.unparse(call.func).endswith("explore")
        for keyword in call.keywords
    }
    keys = [key for node in ast.walk(tree) if isinstance(node, ast.Dict) for key in node.keys]
    return [key for key in keys if key and ast.unparse(key) in names]


def _literals(node: ast.AST) -> Iterator[ast.Constant | ast.JoinedStr]:
    """The outermost string literals under a node that may be meant for readers."""
    if isinstance(node, ast.keyword) and CODE_ARGUMENTS.fullmatch(node.arg or ""):
        return
    if isinstance(node, ast.Call) and ast.unparse(node.func).split(".")[-1] in CODE_CALLS:
        return
    if isinstance(node, ast.Compare) and ast.unparse(node.left).endswith(".sense"):
        return
    for child in ast.iter_child_nodes(node):
        match child:
            case ast.JoinedStr() | ast.Constant(value=str()):
                yield child
            case _:
                yield from _literals(child)


def _translated_literal(node: ast.Constant | ast.JoinedStr, translate: Translate) -> str | None:
    """The source of the translated literal, or None where nothing changes."""
    before = ast.dump(node)
    for part in ast.walk(node):  # an f-string holds several pieces of text
        if isinstance(part, ast.Constant) and isinstance(part.value, str):
            part.value = translate(part.value)
    if ast.dump(node) == before:
        return None
    if isinstance(node, ast.JoinedStr):
        return ast.unparse(node)
    quoted = [json.dumps(line, ensure_ascii=False) for line in str(node.value).split("\n")]
    if len(quoted) > 2:  # a block of text keeps its lines
        return '"""' + "\n".join(line[1:-1] for line in quoted) + '"""'
    return json.dumps(node.value, ensure_ascii=False)
