"""Finding the label that a student means: a1, A₁ and a_1 are one action, in either language."""

import re
import unicodedata
from collections.abc import Hashable, Sequence
from functools import lru_cache

from chapter4.core.language import LANGUAGES, _, language, translate
from chapter4.tutor.answers.typed import CHINESE, Typed, Unreadable, plain_text, split, unbracketed

SPELLED_OUT = {"theta": "θ", "delta": "δ", "alpha": "α", "omega": "ω", "pi": "π"}
SEPARATORS = (r"[,;\n]", r"[/&=和与或及]|\b(?:and|or)\b", r"\s")  # the surest first
NONE = (
    r"(there(is|are))?none(ofthem)?|noactions?|nothing|[∅ø]|set"
    r"|无|(一个[也都])?没有|都不是|不存在|空集"
)
ALSO_CALLED = {
    "optimist": ("optimistic", "optimism", "maximax", "乐观", "乐观者", "乐观主义"),
    "Wald": ("pessimist", "悲观", "瓦尔德"),
    "Savage": ("萨维奇", "后悔值"),
    "Laplace": ("拉普拉斯", "等可能"),
}
# What may stand between labels, as `key` leaves it. No word here denies or compares.
FILLER = (
    r"->|=>|[^\W\d]\^?\*?[=∈]|[,;:=→/&+]|and|or|both|only|answer|best|actions?|requirements?"
    r"|criterion|rule|chooses?|picks?|would|the[n]?|if|when|for|by|under|on|is|it|are|respectively"
    r"|行动|方案|准则|答案?|最优|分别|如果|要求|以及|只有|[和与或及选择第条号是为按下若当时则就应都]"
)


@lru_cache(maxsize=1024)
def key(text: str) -> str:
    """A label without the differences that do not matter."""
    text = unicodedata.normalize("NFKC", plain_text(text)).casefold().replace("−", "-")
    text = re.sub(r"(?<=\d)[\s()\[\]]+(?=\d)", ";", text)  # "1 2" is not 12
    text = re.sub(r"[\s_\\{}()\[\]]|(?<=[^\W\d])-", "", text)
    text = re.sub(rf"(?:{'|'.join(SPELLED_OUT)})(?=\d)", lambda m: SPELLED_OUT[m[0]], text)
    if re.fullmatch(r"-?\d{1,3}(,\d{3})+", text):
        text = text.replace(",", "")
    return re.sub(r"^(-?\d+)\.0+$", r"\1", text)


def spelled(label: object, code: str | None = None) -> str:
    """A label in one language, by default the reader's. A decision rule is a tuple of labels."""
    if isinstance(label, tuple):
        return "({})".format(", ".join(spelled(item, code) for item in label))
    return translate(str(label), code or language())


def find(typed: Typed, labels: Sequence[Hashable]) -> int | None:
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
    for code in _languages(wanted):
        for position, label in enumerate(labels):
            if key(spelled(label, code)) == wanted:
                return position
    return None


def _languages(text: str) -> Sequence[str]:
    return LANGUAGES if CHINESE.search(text) else ("en", language())


def mentioned(text: str, labels: Sequence[Hashable]) -> list[int]:
    """The positions of the labels in a sentence such as "Wald chooses a3", in the order written.

    There are none if the sentence says anything else.
    """
    places = {
        key(spelling): place
        for place, label in enumerate(labels)
        for spelling in (
            *(spelled(label, code) for code in _languages(text)),
            *ALSO_CALLED.get(str(label), ()),
        )
    }
    names = (re.escape(name) + r"(?!\d)" * name[-1:].isdigit() for name in places if name)
    label, filler = re.compile("|".join(sorted(names, key=len, reverse=True))), re.compile(FILLER)
    rest, found = key(text.replace("\n", ";").replace("'s ", " ")), []
    while rest:
        word = max(label.match(rest), filler.match(rest), key=lambda m: m.end() if m else 0)
        if not word:
            return []
        found += [places[word[0]]] if word[0] in places else []
        rest = rest[word.end() :]
    return found


def position(typed: Typed, labels: Sequence[Hashable]) -> int:
    found = find(typed, labels)
    if found is None:
        message = _("“{text}” is not one of these: {labels}.")
        raise Unreadable(
            message.format(text=str(typed)[:40], labels=", ".join(map(spelled, labels)))
        )
    return found


def places_named(typed: Typed, labels: Sequence[Hashable]) -> frozenset[int]:
    """The positions of all the labels in a list, or in text such as "a1 and a3"."""
    try:
        return _listed(typed, labels)
    except Unreadable:
        if isinstance(typed, str) and (found := mentioned(typed, labels)):
            return frozenset(found)
        raise


def _listed(typed: Typed, labels: Sequence[Hashable]) -> frozenset[int]:
    if (found := find(typed, labels)) is not None:
        return frozenset([found])
    if isinstance(typed, dict):
        raise Unreadable("")
    if isinstance(typed, str):
        text = plain_text(typed)
        if not unbracketed(text) or re.fullmatch(NONE, key(text)):
            return frozenset()
        ways = ([unbracketed(text)], *(split(text, separators) for separators in SEPARATORS))
        typed = [*next((way for way in ways if way and way != [text]), [])]
        if not typed:
            return frozenset([position(text, labels)])
    return frozenset().union(*(_listed(item, labels) for item in typed))


def _argument(name: str, labels: Sequence[Hashable]) -> str:
    """The one label in a name such as "E(a1)" or "R(accept | x)", or else the name itself."""
    call = find(name, labels) is None and re.fullmatch(r"[^(\[]{1,4}[(\[](.+)[)\]]", name)
    pieces = re.split("[|∣,]", call[1]) if call else []
    named = [piece for piece in pieces if find(piece, labels) is not None]
    return named[0] if len(named) == 1 else name


def by_name(entries: dict[str, Typed], labels: Sequence[Hashable]) -> list[Typed]:
    """The values of a dict that has one entry for each label."""
    found = {position(_argument(name, labels), labels): value for name, value in entries.items()}
    if not len(found) == len(entries) == len(labels):
        message = _("Each of these is needed once: {labels}.")
        raise Unreadable(message.format(labels=", ".join(map(spelled, labels))))
    return [found[i] for i in range(len(labels))]
