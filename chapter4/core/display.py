"""How a result shows its working: lines and tables, as Markdown and as plain text."""

import re
import sys
import unicodedata
import warnings
from collections.abc import Callable, Iterable, Sequence
from copy import copy
from dataclasses import dataclass
from fractions import Fraction
from string import Formatter
from traceback import walk_stack
from typing import Any, Self, TypeVar, dataclass_transform

import sympy as sp

from chapter4.core.language import language
from chapter4.core.numbers.arrays import Array
from chapter4.core.numbers.scalars import show, with_decimals

MAX_ROWS, MAX_COLUMNS = 20, 12  # beyond these, a table is abridged
GAP = "…"
Kind = TypeVar("Kind")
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


def entry(row: Array, stress: Sequence[int], j: int) -> Any:
    """Entry j of a row, less any rounding error, and bold if it is among those to stress."""
    return Bold(row[j].settled().item()) if j in stress else row[j].settled().item()


def text(value: Any, markdown: bool = False) -> str:
    """A label, a number, a formula, a tuple (a rule) or a list of such things."""
    if isinstance(value, Bold):
        return f"**{text(value.value, True)}**" if markdown else f"{text(value.value)} *"
    if isinstance(value, tuple | list):
        parts = abridged(len(value), lambda i: text(value[i], markdown))
        return f"({', '.join(parts)})" if isinstance(value, tuple) else listed(parts)
    if isinstance(value, sp.Basic) and not value.is_number:
        if not markdown:
            return show(value) if isinstance(value, sp.Expr) else str(value)
        tex: str = sp.latex(with_decimals(value)).replace("|", r"\vert ")
        return rf"$\displaystyle {tex}$" if r"\frac" in tex else f"${tex}$"
    if isinstance(value, int | float | Fraction | sp.Expr) and not isinstance(value, bool):
        return show(value).replace("-", "−") if markdown else show(value)
    return escape(str(value)) if markdown else " ".join(str(value).split())


def short(number: Any, markdown: bool = False) -> str:
    """As `text`, but a fraction comes without its decimal beside it."""
    return text(number, markdown).partition(" ≈")[0]


def listed(items: Iterable[str]) -> str:
    """Items one after another, as the reader's language parts them."""
    return ("、" if language() == "zh" else ", ").join(items)


def abridged(
    count: int, item: Callable[[int], Any], limit: int = MAX_ROWS, keep: Iterable[int] = ()
) -> list[Any]:
    """item(0), item(1), …, or if there are too many the first, the last and those to `keep`."""
    if count <= limit:
        return [item(i) for i in range(count)]
    kept = [*keep][: limit // 4]
    shown, last = [], -1
    for i in sorted({*range(limit - 3 - 2 * len(kept)), *kept, count - 2, count - 1}):
        shown += [item(i)] if i == last + 1 else [GAP, item(i)]
        last = i
    return shown


def markdown_table(lines: Sequence[Sequence[str]], align: str = "--:") -> str:
    """The first line is the header. `align` is for every column after the first."""
    rule = [":--", *[align] * (len(lines[0]) - 1)]
    return "\n".join(f"| {' | '.join(line)} |" for line in (lines[0], rule, *lines[1:]))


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
    """A header, and rows that each begin with their name. A row may be just `GAP`."""

    def __init__(self, header: Sequence[Any], rows: Sequence[Sequence[Any]]) -> None:
        lines = [header, *abridged(len(rows), rows.__getitem__, MAX_ROWS + 6)]
        full = ([GAP] * len(header) if line is GAP else line for line in lines)
        self.cells = [abridged(len(header), line.__getitem__, MAX_COLUMNS + 2) for line in full]

    def render(self, markdown: bool) -> str:
        cells = [[text(cell, markdown) for cell in line] for line in self.cells]
        if markdown:
            return markdown_table(cells)
        widths = [max(map(_width, column)) for column in zip(*cells, strict=True)]
        return "\n".join(_padded(line, widths) for line in cells)


def _width(cell: str) -> int:
    return sum(2 if unicodedata.east_asian_width(c) in "WF" else 1 for c in cell)


def _padded(line: list[str], widths: list[int]) -> str:
    gaps = [" " * (width - _width(cell)) for cell, width in zip(line, widths, strict=True)]
    rest = [gap + cell for gap, cell in zip(gaps[1:], line[1:], strict=True)]
    return "  ".join([line[0] + gaps[0], *rest]).rstrip()


@dataclass_transform(frozen_default=True, eq_default=False)
def immutable(cls: type[Kind]) -> type[Kind]:
    """A frozen dataclass that keeps its own display. Its own `__init__` fills in `vars(self)`."""
    return dataclass(frozen=True, repr=False, eq=False)(cls)


@immutable
class Result:
    """An answer that cannot be changed, and that shows its `working()` when displayed."""

    def working(self) -> Sequence[Line | Table]:
        raise NotImplementedError

    def changed(self, **changes: Any) -> Self:
        """A copy with some fields replaced, unchecked, and with nothing cached."""
        new = copy(self)
        for name in vars(new).keys() - self.__dataclass_fields__:
            del vars(new)[name]
        vars(new).update(changes)
        return new

    def _repr_markdown_(self) -> str:
        return "\n\n".join(block.render(True) for block in self.working())

    def __repr__(self) -> str:
        return "\n".join(block.render(False) for block in self.working())


def warn(message: str) -> None:
    """A warning that points at the reader's own line, and so shows once for each."""
    ours = (str(frame.f_globals.get("__name__")) for frame, __ in walk_stack(sys._getframe()))
    depth = next(
        i for i, name in enumerate(ours, 1) if not name.startswith(("chapter4", "functools"))
    )
    warnings.warn(message, stacklevel=depth)
