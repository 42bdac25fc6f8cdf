"""How a result shows its working: lines and tables, as Markdown and as plain text."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from string import Formatter
from typing import Any

import sympy as sp

from chapter4.core.language import _, language
from chapter4.core.numbers.scalars import show, with_decimals

MAX_ROWS, MAX_COLUMNS = 20, 12  # beyond these, a table is abridged
GAP = "…"
MARKUP = re.compile(r"[\\$`*_\[\]<>|~#&!{}^@]|:(?=\S)|(?<=www)\.|^[-+=](?!\d)|(?<=\d)[.)](?= )")


def escape(text: str) -> str:
    """Text that Markdown, HTML and MathJax will all leave as it is."""

    def entity(match: re.Match[str]) -> str:
        code = f"&#{ord(match[0])};"
        return f"<span>{code}</span>" if match[0] in "$\\" else code  # MathJax sees entities

    return MARKUP.sub(entity, " ".join(text.split()))


@dataclass(frozen=True)
class Bold:
    """A table cell to stress. In plain text it gets a star."""

    value: Any


def text(value: Any, markdown: bool = False) -> str:
    """A label, a number, a formula, a tuple (a rule) or a list of such things."""
    if isinstance(value, Bold):
        return f"**{text(value.value, True)}**" if markdown else f"{text(value.value)} *"
    if isinstance(value, tuple | list):
        parts = [GAP if i is None else text(value[i], markdown) for i in abridge(len(value))]
        return f"({', '.join(parts)})" if isinstance(value, tuple) else listed(parts)
    if isinstance(value, sp.Basic) and not value.is_number:
        if not markdown:
            return show(value) if isinstance(value, sp.Expr) else str(value)
        tex: str = sp.latex(with_decimals(value)).replace("|", r"\vert ")
        return rf"$\displaystyle {tex}$" if r"\frac" in tex else f"${tex}$"
    if isinstance(value, int | float | Fraction | sp.Expr) and not isinstance(value, bool):
        return show(value).replace("-", "−") if markdown else show(value)
    return escape(str(value)) if markdown else " ".join(str(value).split())


def listed(items: Iterable[str]) -> str:
    """Items one after another, as the reader's language parts them."""
    return ("、" if language() == "zh" else ", ").join(items)


def abridge(count: int, limit: int = MAX_ROWS, keep: Iterable[int] = ()) -> list[int | None]:
    """The positions to show out of `count`, with None for each gap."""
    if count <= limit:
        return list(range(count))
    kept = [*keep][: limit // 4]
    shown: list[int | None] = []
    last = -1
    for i in sorted({*range(limit - 3 - 2 * len(kept)), *kept, count - 2, count - 1}):
        shown += [i] if i == last + 1 else [None, i]
        last = i
    return shown


class Line:
    """A sentence: a translated template, and the values for its placeholders."""

    def __init__(self, template: str, /, **values: Any) -> None:
        self.template, self.values = template, values

    def render(self, markdown: bool) -> str:
        parts = []
        for words, name, *__ in Formatter().parse(self.template):
            parts.append(re.sub(r"\S+", lambda w: escape(w[0]), words) if markdown else words)
            parts.append(text(self.values[name], markdown) if name else "")
        return "".join(parts)


class Title(Line):
    def render(self, markdown: bool) -> str:
        return f"**{super().render(True)}**" if markdown else super().render(False)


class Table:
    """A header, and rows that each begin with their name."""

    def __init__(self, header: Sequence[Any], rows: Sequence[Sequence[Any]]) -> None:
        columns = abridge(len(header), MAX_COLUMNS + 2)
        lines = [
            header,
            *(None if i is None else rows[i] for i in abridge(len(rows), MAX_ROWS + 6)),
        ]
        self.cells = [
            [GAP if line is None or j is None else line[j] for j in columns] for line in lines
        ]

    def render(self, markdown: bool) -> str:
        cells = [[text(cell, markdown) for cell in line] for line in self.cells]
        if markdown:
            cells.insert(1, [":--"] + ["--:"] * (len(cells[0]) - 1))
            return "\n".join(f"| {' | '.join(line)} |" for line in cells)
        widths = [max(map(_width, column)) for column in zip(*cells, strict=True)]
        return "\n".join(_padded(line, widths) for line in cells)


def _width(cell: str) -> int:
    return sum(2 if unicodedata.east_asian_width(c) in "WF" else 1 for c in cell)


def _padded(line: list[str], widths: list[int]) -> str:
    gaps = [" " * (width - _width(cell)) for cell, width in zip(line, widths, strict=True)]
    rest = [gap + cell for gap, cell in zip(gaps[1:], line[1:], strict=True)]
    return "  ".join([line[0] + gaps[0], *rest]).rstrip()


class Result:
    """An answer that cannot be changed, and that shows its `working()` when displayed."""

    def working(self) -> Sequence[Line | Table]:
        raise NotImplementedError

    def _repr_markdown_(self) -> str:
        return "\n\n".join(block.render(True) for block in self.working())

    def __repr__(self) -> str:
        return "\n".join(block.render(False) for block in self.working())

    def __setattr__(self, name: str, value: Any) -> None:
        if name in vars(self) or hasattr(type(self), name):  # each attribute is set once
            self.__delattr__(name)
        vars(self)[name] = value

    def __delattr__(self, name: str) -> None:
        raise AttributeError(_("{name} cannot be changed; build a new one.").format(name=name))
