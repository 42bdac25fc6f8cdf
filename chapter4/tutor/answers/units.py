"""Units of measure, in English and Chinese: those that a question states and a student types."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from math import prod

SCALES = {
    "tens?|十": 10,
    "hundreds?|百": 100,
    "thousands?|千|k": 1000,
    "万|w": 10**4,
    "millions?|mn": 10**6,
    "亿": 10**8,
    "billions?|bn": 10**9,
}
# For each thing that can be measured, its units and their sizes. A word may be in two: 分, m.
MEASURES: dict[str, dict[str, int]] = {
    "yuan": {
        "fen|分钱|分": 1,
        "jiao|角": 10,
        "yuan|rmb|cny|¥|元(?:人民币)?|人民币|块钱?": 100,
        "m": 10**8,
    },
    "dollar": {"cents?|美分": 1, "dollars?|usd|美元": 100, "m": 10**8},
    "euro": {"cents?": 1, "euros?|eur|€|欧元": 100, "m": 10**8},
    "pound": {"pence": 1, "pounds?|gbp|£|英镑": 100, "m": 10**8},
    "time": {
        "seconds?|secs?|s|秒钟?": 1,
        "minutes?|mins?|分钟|分": 60,
        "hours?|hrs?|h|个?小时": 3600,
        "days?|nights?|天|夜|晚": 86400,
        "weeks?|周|个?星期": 7 * 86400,
    },
    "mass": {
        "mg|毫克": 1,
        "grams?|g|克": 1000,
        "kilo(?:gram)?s?|kg|公斤": 10**6,
        "tonnes?|吨": 10**9,
    },
    "length": {"mm|毫米": 1, "cm|厘米": 10, "metres?|meters?|m|米": 1000, "km|公里": 10**6},
    "temperature": {"degrees?|°c?|摄氏度|度": 1},
}
MONEY = ("yuan", "dollar", "euro", "pound", "")  # "" for a bare "thousand"


def _any_of(patterns: Iterable[str]) -> str:
    """The longest word that fits, and never the start of an English word."""
    words = sorted({word for p in patterns for word in p.split("|")}, key=len, reverse=True)
    return "|".join(word + "(?![a-z])" * word.isascii() for word in words)


SCALE = _any_of(SCALES)
BASE = _any_of(words for units in MEASURES.values() for words in units)
WORDS = (
    rf"(?=[^\s\d])(?P<scale>(?:{SCALE})(?:(?: of |[ -])?(?:{SCALE})){{0,2}})?"
    rf"(?:(?(scale)(?: of | ?))(?P<base>{BASE}))?(?(scale)|(?(base)|(?!)))"
)
DECLARED = re.compile(
    rf"(?:\bin |how many |单位[:：为是]|多少|(?<![某这那好前后])几"
    rf"|（(?=.{{1,3}}）)|以(?=.{{1,4}}(?:计|为单位|作答)))(?P<words>{WORDS})",
    re.I,
)
MENTIONED = re.compile(rf"(?:[\d}}$]|\bper) ?(?P<words>{WORDS})", re.I)


@dataclass(frozen=True)
class Unit:
    """So many (`scale`) of a plain unit, such as the yuan, which has a `size` in its `measure`."""

    measure: str = ""
    size: int = 1
    scale: int = 1
    words: str = ""


def named(found: re.Match[str], usual: Unit) -> Unit:
    """The unit in a match of WORDS. A bare "thousand" is a thousand of the usual plain unit."""
    scale = prod(
        factor
        for word in re.findall(SCALE, found["scale"] or "", re.I)
        for pattern, factor in SCALES.items()
        if re.fullmatch(pattern, word, re.I)
    )
    meanings = (
        Unit(measure, size)
        for measure in sorted(MEASURES, key=lambda measure: measure != usual.measure)
        for pattern, size in MEASURES[measure].items()
        if re.fullmatch(pattern, found["base"] or "", re.I)
    )
    return replace(next(meanings, usual), scale=scale, words=found["words"])


def stated(texts: Iterable[str], measure: str = "") -> Unit:
    """The unit that texts count in: the first declared, or else the first used, money first."""
    price = r"\\\$([\d.,]*\d|\{[^{}]*\})((?: thousand| million)?)"  # \$20
    text = re.sub(price, r"\1\2 dollars", "\n".join(texts))
    found = [*DECLARED.finditer(text), *MENTIONED.finditer(text)]
    found.sort(
        key=lambda match: match.re is MENTIONED and named(match, Unit()).measure not in MONEY
    )
    found = [match for match in found if not re.fullmatch("[a-z]", match["words"], re.I)]
    plain = next((named(match, Unit(measure)) for match in found if match["base"]), Unit())
    return named(found[0], plain) if found else plain
