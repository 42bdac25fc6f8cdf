"""What a student fills in for one part of an exercise, and the answer that this comes to."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from html import escape
from typing import Any

import numpy as np
import sympy as sp

from chapter4.core.language import _
from chapter4.publish.site.prose import to_html
from chapter4.tutor.answers.entries import one_text, sides
from chapter4.tutor.answers.formula import DIVISOR, Formula
from chapter4.tutor.answers.kind import Kind
from chapter4.tutor.answers.labelled import Actions, Options, Rule
from chapter4.tutor.answers.names import spelled
from chapter4.tutor.answers.numeric import Number, Numbers
from chapter4.tutor.answers.properties import Property
from chapter4.tutor.answers.typed import MOST_CHARACTERS, Typed, plain
from chapter4.tutor.authoring.question import Part
from chapter4.tutor.reading import understood

# A phone's number pad has no / or −, so every box gets the whole keyboard.
_AS_TYPED = (
    f'required maxlength="{MOST_CHARACTERS}" autocomplete="off" autocapitalize="off" '
    'autocorrect="off" spellcheck="false"'
)
NONE = "none"


def controls(part: Part) -> str:
    """The HTML of the buttons, tick boxes, grid or box."""
    kind = part.kind
    if isinstance(kind, Options):
        options = (to_html(f"**{n}.** {text}", inline=True) for n, text in part.options.items())
        return _choices("radio", "0", _("Choose one."), dict(enumerate(options)), "stacked")
    if isinstance(kind, Actions):
        boxes = _labels(kind.among) | {NONE: _("none of them")}
        return _choices("checkbox", "0", _("Tick all that qualify."), boxes)
    if isinstance(kind, Rule):
        return f'<p class="wanted">{_("Choose one for each.")}</p>' + "".join(
            _choices("radio", str(i), escape(spelled(seen)), _labels(kind.among), "row")
            for i, seen in enumerate(kind.observations)
        )
    wanted = f'<p class="wanted">{to_html(kind.wanted(), inline=True)}</p>'
    if shape := _shape(kind):
        return wanted + _grid(shape, kind.labels if isinstance(kind, Numbers) else [])
    if isinstance(kind, Formula):
        box = _box(0, _("Your formula"), 'class="formula"')
        return f'{wanted}{box}<p class="reading" aria-live="polite"></p>'
    if isinstance(kind, Number) or (isinstance(kind, Property) and not kind.shape):
        return wanted + _box(0, _("Your answer"))
    how = _("Put commas between numbers, and each row on a line of its own.")
    box = f'<textarea name="0" rows="4" aria-label="{_("Your answer")}" {_AS_TYPED}></textarea>'
    return wanted + f'<p class="wanted">{how}</p>' * isinstance(kind, Property) + box


def answer(part: Part, filled: Sequence[Sequence[str]]) -> Any:
    """The answer as a notebook would give it. `filled` is the form's (name, value) pairs."""
    kind, values = part.kind, [value for __, value in filled]
    if not values:
        return ""
    if isinstance(kind, Options):
        return kind.letters[int(values[0])]
    if isinstance(kind, Actions | Rule):
        return [spelled(kind.among[int(value)]) for value in values if value != NONE]
    return np.array(values, dtype=object).reshape(_shape(kind)).tolist()


def readings(part: Part, text: str) -> list[sp.Expr]:
    """The formulas that the checker tries for a text: two for 15/2d, and otherwise one."""
    found = [understood(replace(part, kind=_AsWritten(part.kind, False)), plain(text))]
    with suppress(ValueError):
        found.append(understood(replace(part, kind=_AsWritten(part.kind, True)), text))
    return list(dict.fromkeys(found))


class _AsWritten(Formula):
    """Reads as the part's own kind does, but stops at the expression, and accepts none."""

    def __init__(self, kind: Kind, grouped: bool) -> None:
        vars(self).update(vars(kind))
        self.grouped = grouped

    def read(self, typed: Typed) -> Any:
        text = one_text(typed)
        return sides(DIVISOR.sub(r"/(\1)", text) if self.grouped else text, self.symbols)[0][0]

    def accepts(self, given: Any) -> bool:
        return False


def _shape(kind: Kind) -> tuple[int, ...]:
    """That of the grid, or () for one box."""
    shape: Any = kind.right.shape if isinstance(kind, Numbers) else ()
    shape = kind.shape if isinstance(kind, Property) else shape
    return () if None in shape or len(shape) > 2 else tuple(shape)


def _labels(among: Sequence[Any]) -> dict[int | str, str]:
    return {i: escape(spelled(label)) for i, label in enumerate(among)}


def _choices(type: str, name: str, legend: str, labels: dict[Any, str], style: str = "") -> str:
    start = f'<input type="{type}" name="{name}"' + " required" * (type == "radio")
    items = (
        f'<label>{start} value="{value}"><span>{label}</span></label>'
        for value, label in labels.items()
    )
    return (
        f'<fieldset class="choices {style}"><legend>{legend}</legend>'
        f"<div>{''.join(items)}</div></fieldset>"
    )


def _box(name: int, label: str, more: str = "") -> str:
    return f'<input name="{name}" aria-label="{label}" {more} {_AS_TYPED}>'


def _grid(shape: tuple[int, ...], labels: Sequence[Sequence[Any]]) -> str:
    """A list is one column, which leaves a phone room for long labels."""
    numbered = [[f"({i + 1})" for i in range(length)] for length in shape]
    rows, *across = ([escape(spelled(x)) for x in side] for side in labels or numbered)
    columns = across[0] if across else [""]
    heads = "".join(f'<th scope="col">{column}</th>' for column in columns)
    lines = [f"<tr><td></td>{heads}</tr>"] * bool(across)
    for i, row in enumerate(rows):
        boxes = (_box(i * len(columns) + j, f"{row} {x}".strip()) for j, x in enumerate(columns))
        lines.append(f'<tr><th scope="row">{row}</th><td>{"</td><td>".join(boxes)}</td></tr>')
    return f'<div class="wide"><table class="grid">{"".join(lines)}</table></div>'
