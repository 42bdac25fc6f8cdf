"""Named numbers, such as "max = 0.4, min = 0.1", for a question whose list has no labels."""

import re

from chapter4.core.numbers.arrays import Reals
from chapter4.tutor.answers.echoes import in_both_languages
from chapter4.tutor.answers.entries import with_names
from chapter4.tutor.answers.topic import ASKING
from chapter4.tutor.answers.typed import Typed, single

# Words for one thing, in a student's name for it or in the question.
LEAST = "min(?:imum)?|least|low(?:er|est)?|small(?:er|est)|left|最小|下[端限界]|左端"
GREATEST = "max(?:imum)?|greatest|high(?:er|est)?|upper|large(?:r|st)|right|最大|上[端限界]|右端"
SUMMARIES = ("mean|mu|μ|均值|期望", "sd|std|sigma|σ(?![²^])|deviation|标准差", "var(?:iance)?|方差")


def named_values(typed: Typed) -> dict[str, Typed] | None:
    """The numbers by name. After a word that is known here, "=" may be left out."""
    if isinstance(typed, dict):
        return typed
    known = "|".join([LEAST, GREATEST, *SUMMARIES])
    text = re.sub(r"(?<=\w)(?:[为是]| is )", "=", single(typed) or "")
    text = re.sub(rf"(?i)\b((?:{known})[值点]?) *(?=[-−]?[\d.])", r"\1=", text)
    return with_names(re.sub(r"(?<=[\d%]) +(?!and )(?=[^\W\d]+ ?=)", ", ", text))


def in_order(named: dict[str, Typed], question: str, right: Reals) -> list[Typed] | None:
    """The values in the order that the question asks for them, if their names tell it."""
    clause = found[0] if (found := ASKING.search(question)) else question
    asked = in_both_languages([clause, question], " ".join(named))
    words, meanings = zip(*map(_meaning, named), strict=True)
    places = _places(words, asked)
    if not places and sorted(meanings) == sorted([LEAST, GREATEST]):  # the ends of an interval
        places = [(x == GREATEST) == (right[0] <= right[1]) for x in meanings]
    places = places or _places(meanings, asked)
    return [named[name] for __, name in sorted(zip(places, named, strict=False))] or None


def _meaning(name: str) -> tuple[str, str]:
    """Patterns for the name's telling word, and for all the words that mean the same."""
    known = [(m[0], x) for x in (LEAST, GREATEST, *SUMMARIES) if (m := _find(x, name))]
    own = re.escape(f"${name}$" if re.fullmatch("[A-Za-z]", name) else name)  # a is no article
    return known[0] if len(known) == 1 else (own, own)


def _places(patterns: tuple[str, ...], text: str) -> list[int]:
    """Where the text first has each. Nothing, unless each has a place of its own."""
    places = [found.start() for pattern in patterns if (found := _find(pattern, text))]
    return places if len({*places}) == len(patterns) else []


def _find(words: str, text: str) -> re.Match[str] | None:
    return re.search(f"(?<![a-z])(?:{words})(?![a-z])", text, re.I)
