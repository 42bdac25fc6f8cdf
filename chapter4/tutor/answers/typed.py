"""What a student typed, as plain data.

Every answer is first reduced to text, lists and dicts. That form is both checked and saved,
so the grader sees exactly what the checker saw.
"""

import math
import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from itertools import accumulate, islice
from typing import Any, TypeAlias

import sympy as sp

from chapter4.core.inputs.reader import visible
from chapter4.core.labels import is_counter
from chapter4.core.language import _
from chapter4.core.numbers.scalars import typed as fraction
from chapter4.core.problem import Problem
from chapter4.tutor.answers.notation import without_tex

Typed: TypeAlias = "str | list[Typed] | dict[str, Typed]"

MOST_ITEMS = 400
MOST_CHARACTERS = 2000
MOST_LEVELS = 4  # of lists
MOST_BRACKETS = 12  # inside one another
CLOSING = {"(": ")", "[": "]", "{": "}"}
CHINESE = re.compile("[一-鿿]")


class Unreadable(ValueError):
    """The answer is not of the shape that was asked for."""


class Mistaken(ValueError):
    """The answer can be read, and its very form shows a slip: a wrong unit, say."""


def plain(answer: Any) -> Typed:
    """The answer as text, lists and dicts. One that is far too large is refused."""
    left = MOST_ITEMS

    def reduce(value: Any, level: int) -> Typed:
        nonlocal left
        left -= 1
        if left < 0 or level > MOST_LEVELS:
            raise _too_long()
        value = _unwrapped(value)
        if isinstance(value, Mapping):
            return {_text(key): reduce(item, level + 1) for key, item in value.items()}
        if isinstance(value, set | frozenset | sp.FiniteSet):
            return [reduce(item, level + 1) for item in _rising(value)]
        if isinstance(value, Iterable) and not isinstance(value, str | sp.Set):
            return [reduce(item, level + 1) for item in islice(value, MOST_ITEMS)]
        return _text(value)

    return reduce(answer, 0)


def _rising(items: Any) -> list[Any]:
    """A set's numbers by size; anything else in it by its text."""
    try:
        return sorted(items)
    except TypeError:
        return sorted(items, key=str)


def _unwrapped(value: Any) -> Any:
    """The contents of an array, matrix, interval, DataFrame or Problem."""
    if isinstance(value, type):
        return value
    if isinstance(value, sp.Interval):
        return [value.start, value.end]
    if isinstance(value, Problem):
        value = value.table
    if hasattr(value, "axes") and hasattr(value, "to_dict"):
        if not all(axis.is_unique for axis in value.axes):
            raise Unreadable("")
        rows, columns = (not is_counter(axis) for axis in (value.index, value.axes[-1]))
        if rows and columns:
            return value.to_dict()
        if rows or columns:
            return (value if columns else value.T).to_dict("list")
        value = value.to_numpy()
    if (
        hasattr(value, "shape")
        and isinstance(value.shape, tuple)
        and math.prod(value.shape) > MOST_ITEMS
    ):
        raise _too_long()
    return value.tolist() if hasattr(value, "tolist") else value


def _text(value: Any) -> str:
    if value is None or value is ...:
        return ""
    if isinstance(value, sp.Equality):
        return _text(" = ".join(map(_text, value.args)))
    if isinstance(value, float | sp.Float) and math.isfinite(value):
        short = repr(float(value))
        return short if len(short) < 14 else str(fraction(float(value)))  # 1/3, not 0.333…
    try:
        text = str(value)
    except ValueError:  # an integer of thousands of digits
        raise _too_long() from None
    if len(text) > MOST_CHARACTERS:
        raise _too_long()
    if len(text) > MOST_BRACKETS and max(_depths(plain_text(text)), default=0) > MOST_BRACKETS:
        raise _too_long()
    return text.encode("utf-8", "replace").decode("utf-8")


def _too_long() -> Unreadable:
    return Unreadable(_("That is far longer than any answer here."))


def is_blank(typed: Typed) -> bool:
    """Whether nothing has been filled in. An empty list is an answer: "none of them"."""
    if isinstance(typed, str):
        return unicodedata.normalize("NFKC", visible(typed)).strip() in ("", "...")
    items = list(typed.values() if isinstance(typed, dict) else typed)
    return bool(items) and all(map(is_blank, items))


def each_text(typed: Typed, change: Callable[[str], str]) -> Typed:
    """The answer with a change made to each of its texts, but not to the keys of a dict."""
    if isinstance(typed, dict):
        return {key: each_text(item, change) for key, item in typed.items()}
    return change(typed) if isinstance(typed, str) else [each_text(x, change) for x in typed]


@lru_cache(maxsize=4096)
def plain_text(text: str) -> str:
    """Text with ordinary punctuation. Raised digits are kept: they are powers."""
    marks = str.maketrans("、【】。〜", ",[].~", "'\"‘’“”「」$`")
    text = without_tex(visible(text))
    text = re.sub("[①-⒛❶-➓]", lambda ring: f" {unicodedata.numeric(ring[0]):.0f} ", text)
    pieces = re.split("([⁰¹²³⁴-⁹⁻¼-¾⅐-⅞]+)", text.translate(marks))
    pieces[::2] = (unicodedata.normalize("NFKC", piece) for piece in pieces[::2])
    return re.sub(r"(?<=[^\s.,;]) ?[.,;]{1,3}$", "", "".join(pieces).strip())


def _depths(text: str) -> list[int]:
    """How many brackets are open after each character."""
    return list(accumulate((c in CLOSING) - (c in CLOSING.values()) for c in text))


def split(text: str, separators: str) -> list[str]:
    """The pieces of text between separators (a regular expression) that no bracket encloses."""
    hidden = ("_" if depth > 0 else c for c, depth in zip(text, _depths(text), strict=True))
    cuts = [0, *(at for m in re.finditer(separators, "".join(hidden)) for at in m.span()), None]
    pieces = (text[start:end].strip() for start, end in zip(cuts[::2], cuts[1::2], strict=True))
    return [piece for piece in pieces if piece]


def unbracketed(text: str) -> str:
    """The text without one pair of brackets that encloses all of it."""
    enclosed = len(text) > 1 and CLOSING.get(text[0]) == text[-1] and min(_depths(text)[:-1]) > 0
    return text[1:-1].strip() if enclosed else text


def pairs(text: str) -> dict[str, Typed] | None:
    """Text such as "dry: a1, wet: a2" as a dict, or None if it is not of that form."""
    entries: dict[str, str] = {}
    for piece in split(unbracketed(plain_text(text)), r"[,;\n]"):
        key, *value = split(piece, r"->|=>|[:=→]") or [""]
        if len(value) == 1 and key not in entries:
            entries[key] = value[0]
        elif entries and not value:  # the last entry goes on: "dry: a1, a2"
            entries[next(reversed(entries))] += f",{piece}"
        else:
            return None
    return dict(entries) or None


def single(typed: Typed) -> str | None:
    """The text of an answer that is one item, perhaps in a list as sympy's `solve` gives it."""
    while not isinstance(typed, str):
        if len(typed) != 1:
            return None
        [typed] = typed.values() if isinstance(typed, dict) else typed
    return typed
