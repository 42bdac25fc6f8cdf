"""Finding the label that a student means: a1, A₁ and a_1 are one action, in either language."""

import re
import unicodedata
from collections.abc import Hashable, Sequence
from functools import lru_cache

from ..core.language import LANGUAGES, _, language, translate
from .typed import Typed, Unreadable, split, tidy, unbracketed

SPELLED_OUT = {"theta": "θ", "delta": "δ", "alpha": "α", "omega": "ω", "pi": "π"}
SEPARATORS = (r"[,;\n]", r"[/&=和与或及]|\b(?:and|or)\b", r"\s")  # the surest first


@lru_cache(maxsize=1024)
def key(text: str) -> str:
    """A label without the differences that do not matter."""
    text = unicodedata.normalize("NFKC", tidy(text)).casefold().replace("−", "-")
    text = re.sub(r"(?<=\d)\s+(?=\d)", ";", text)  # "1 2" is not 12
    text = re.sub(r"[\s_\\{}()\[\]]|(?<=[^\W\d])-", "", text)
    text = re.sub(r"^[a-z]+(?=\d)", lambda m: SPELLED_OUT.get(m[0], m[0]), text)
    if re.fullmatch(r"-?\d{1,3}(,\d{3})+", text):
        text = text.replace(",", "")
    return re.sub(r"^(-?\d+)\.0+$", r"\1", text)


def spelled(label: object, code: str | None = None) -> str:
    """A label in one language, by default the reader's. A decision rule is a tuple of labels."""
    if isinstance(label, tuple):
        return "({})".format(", ".join(spelled(item, code) for item in label))
    return translate(str(label), code or language())


def find(typed: Typed, labels: Sequence[Hashable], thorough: bool = False) -> int | None:
    """The position of the label that was typed. The Chinese catalogue is opened only at need."""
    if isinstance(typed, dict):
        typed = list(typed.values())
    if isinstance(typed, list):
        if any(isinstance(item, dict) for item in typed):
            return None
        typed = ", ".join(
            item if isinstance(item, str) else ", ".join(map(str, item)) for item in typed
        )
    wanted = key(typed)
    for code in LANGUAGES if thorough or re.search("[一-鿿]", wanted) else ("en",):
        for position, label in enumerate(labels):
            if key(spelled(label, code)) == wanted:
                return position
    return None


def position(typed: Typed, labels: Sequence[Hashable]) -> int:
    found = find(typed, labels, thorough=True)
    if found is None:
        message = _("“{text}” is not one of these: {labels}.")
        raise Unreadable(
            message.format(text=str(typed)[:40], labels=", ".join(map(spelled, labels)))
        )
    return found


def positions(typed: Typed, labels: Sequence[Hashable]) -> frozenset[int]:
    """The positions of all the labels in a list, or in text such as "a1 and a3"."""
    if (found := find(typed, labels)) is not None:
        return frozenset([found])
    if isinstance(typed, dict):
        raise Unreadable("")
    if isinstance(typed, str):
        text = tidy(typed)
        if not unbracketed(text) or key(text) in ("none", "nothing", "∅", "无", "没有", "空集"):
            return frozenset()
        ways = ([unbracketed(text)], *(split(text, separators) for separators in SEPARATORS))
        typed = [*next((way for way in ways if way and way != [text]), [])]
        if not typed:
            return frozenset([position(text, labels)])
    return frozenset().union(*(positions(item, labels) for item in typed))


def in_order(entries: dict[str, Typed], labels: Sequence[Hashable]) -> list[Typed]:
    """The values of a dict that has one entry for each label."""
    found = {position(name, labels): value for name, value in entries.items()}
    if not len(found) == len(entries) == len(labels):
        raise Unreadable("")
    return [found[i] for i in range(len(labels))]
