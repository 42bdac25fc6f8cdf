"""Every question in the bank knows its unit and its threshold, without being told.

What each asks for is listed here by hand, and answers are made from each student's right one.
"""

from fractions import Fraction

import numpy as np
import pytest

import chapter4 as c4
from chapter4.core.language import using
from chapter4.tutor import Formula, Number, Rule
from chapter4.tutor.answers.names import spelled
from chapter4.tutor.authoring.wording import rounded
from chapter4.tutor.marking import mark

MONEY = {  # in yuan
    Fraction(1, 100): "S.9de",
    1: "4.0.6ab 4.1.9a 4.1.18ab 4.2.2a 4.4.9c 4.4.23a 4.4.24b 4.4.26ac 4.6.4b S.5b S.7c",
    100: "4.4.14ac 4.4.20ac 4.4.22c 4.6.9be S.2a",
    1000: "4.0.1a 4.1.3a 4.1.4a 4.1.8a 4.1.10b 4.1.17abe 4.2.5ab 4.2.12a 4.2.14b 4.2.15c "
    "4.2.18abcd 4.4.2ab 4.4.3ab 4.4.6b 4.4.7ac 4.4.16ad "
    "4.4.17a 4.4.19a 4.4.25c 4.6.1ab S.3a S.4b",
    10**4: "4.4.15ace 4.6.7ac T.1ab T.2a T.3a T.4a T.5ab T.6abd T.7abc T.8cd T.9c "
    "T.10abcd T.11a T.12ad T.13adf",
    10**6: "4.1.6a 4.2.1b 4.2.4ab 4.2.8a 4.2.9a",
}
YUAN = {
    Fraction(1, 100): (" fen", "分"),
    1: (" yuan", "元"),
    100: (" hundred yuan", "百元"),
    1000: (" thousand yuan", "千元"),
    10**4: (" tens of thousands of yuan", "万元"),
    10**6: (" million yuan", "百万元"),
}
OTHER = {
    (" min", "分钟"): "4.1.1a 4.3.11ab 4.5.5ab",
    (" hours", "小时"): "4.4.22b",
    (" jars", "瓶"): "4.4.23bc",
    (" radios", "台"): "4.4.24c",
    (" grams", "克"): "4.3.9ab",
    (" days", "天"): "4.3.10e",
    (" nights", "夜"): "4.4.10a",
    (" boxes", "盒"): "4.1.18cd",
    (" states", "个"): "4.1.11a",
    (" flags", "次"): "4.3.6c",
    (" tests", "次"): "S.4c",
    (" rules", "个"): "4.4.1a",
}
SIDES = {
    "≥": "4.0.7a 4.1.8b 4.1.11a 4.2.6ab 4.2.9b 4.2.12b 4.3.6c 4.3.10e 4.4.10a 4.4.11ab 4.6.9g "
    "4.4.21ab S.3b S.4c S.6ab S.7c S.9f",
    "≤": "4.1.17e 4.2.18d 4.4.16ad 4.4.22b 4.4.23c T.8d T.13f",
}


def by_part(table):
    return {
        (id, letter): value
        for value, names in table.items()
        for name in names.split()
        for id in [name.rstrip("abcdefg")]
        for letter in name.removeprefix(id)
    }


def written(kind, unit="", factor=1, each=False):
    """The right answer, rounded and then multiplied, with a unit after it or after each entry."""
    if isinstance(kind, Formula):
        return f"{kind.value * factor}{unit}"

    def entry(value):
        number = Fraction(str(value) if kind.places is None else rounded(value, kind.places))
        return f"{float(number * factor):.13g}" + unit * each

    rows = np.atleast_2d(np.array(kind.value, dtype=object))
    return "; ".join(", ".join(map(entry, row)) for row in rows) + unit * (not each)


@pytest.mark.sweep
@pytest.mark.parametrize("id", c4.exercise_ids())
@pytest.mark.parametrize(("language", "student"), [("en", "020301"), ("zh", "张三")])
def test_units_sides_and_slips(id, language, student):
    with using(language):
        for letter, part in c4.exercise(id, student).question.parts.items():
            for typed, right in forms(part.kind, (id, letter)):
                found = mark(part, typed)
                assert (found.status == "correct") == right, (letter, typed, found.reply)
            if isinstance(part.kind, Number):
                assert_rounded_slips_are_named(part)


def forms(kind, where):
    """Answers, each with whether it is right."""
    if isinstance(kind, Rule):
        for code, between in [("en", " and "), ("zh", "和")]:
            rule = [(spelled(x, code), spelled(a[0], code)) for x, a in kind.answer().items()]
            yield between.join(action for __, action in rule), True
            yield between.join(f"{x}: {action}" for x, action in reversed(rule)), True
    if not isinstance(kind, Number | Formula):
        return
    scale, side = by_part(MONEY).get(where), by_part(SIDES).get(where)
    for size, words in YUAN.items():
        for unit, each in zip(words * 2, [False, True, True, False], strict=True):
            if unit != "分" or scale:  # it is a minute too
                yield written(kind, unit, each=each or size != scale), size == scale
            if scale:
                yield written(kind, unit, Fraction(scale) / size, each), True
    for unit in by_part(OTHER).get(where, ()):
        yield written(kind, unit), True
    yield written(kind, " km"), False
    if isinstance(kind, Formula) or not kind.right.ndim:
        for value in [written(kind), *(written(kind, unit) for unit in YUAN.get(scale, ()))]:
            for sign, words in {"≥": ("at least ", "不低于"), "≤": ("at most ", "不超过")}.items():
                yield from ((start + value, sign == side) for start in (f"z {sign} ", *words))


def assert_rounded_slips_are_named(part):
    for slip in part.slips:
        for digits in ("{:.3g}", "{:.2f}"):
            typed = np.vectorize(digits.format)(slip.value)
            given = typed.astype(float)
            could_be_right = np.allclose(given, part.kind.right, rtol=0.005, atol=0.005)
            found = mark(part, typed.tolist())
            if given.any() and not could_be_right and found.status != "correct":
                assert found.slips, (slip.reply.template, typed)
                assert not found.reply.startswith(("Close", "At least half")), typed
