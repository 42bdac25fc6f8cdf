"""Reading an answer in the light of its question, which knows the unit and the threshold's side."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from typing import Any

import numpy as np

from chapter4.core.inputs.reader import PLAIN, UNITS
from chapter4.core.language import _, language, translate
from chapter4.tutor.answers.echoes import without_consequence, without_objects, without_question
from chapter4.tutor.answers.formula import Formula
from chapter4.tutor.answers.labelled import Actions, Rule
from chapter4.tutor.answers.notation import in_figures
from chapter4.tutor.answers.numeric import Number, Numbers
from chapter4.tutor.answers.order import in_order, named_values
from chapter4.tutor.answers.properties import Property
from chapter4.tutor.answers.thresholds import threshold
from chapter4.tutor.answers.topic import MEASURE_WORDS, Topic, things, topic
from chapter4.tutor.answers.typed import CHINESE, Mistaken, Typed, Unreadable, each_text, plain_text
from chapter4.tutor.answers.units import SCALE, WORDS, named, stated
from chapter4.tutor.authoring.question import Part

AFTER_A_VALUE = (
    r"(?:(?<=[\d)\]}%²³⁴λθ¼-¾⅐-⅞])|(?<=theta)|(?<=lambda)|(?<=[a-z])(?<![a-z]{2})(?![a-z]))"
)
TYPED_UNIT = re.compile(
    rf"{AFTER_A_VALUE}(?:[ ,]*(?P<open>\( ?)?(?:in |unit: ?|单位[:为是]? ?)| *(?P<bare>\( ?)?)"
    rf"(?P<words>{WORDS})(?(open) ?\))(?(bare) ?\))(?!\d| ?[(:→]| ?->)",
    re.I,
)
# Where a formula holds, said after it: ", 0 < θ < 1" or "(d ≥ 20)".
CONDITION = r"[^,;()<>≤≥]{1,12}[<>≤≥][^,;()]{1,24}"
DOMAIN = re.compile(rf"(?:[,;]| for | where ){CONDITION}$|(?<=[\w)]) ?\({CONDITION}\)$")
EITHER_SIDE = re.compile(r"^(-?[\d./]+) ?(?:±|\+/?-) ?([\d.*×/ ]*\d)")
IN_FRONT = re.compile(
    rf"([¥€£]|\b(?:rmb|cny|usd)|人民币) ?([-−]?[\d.]+(?:,\d{{3}}(?!\d)|[/.]\d+)*)"
    rf"((?: ?(?:{SCALE}))*)(?: ?(?:yuan|元))?",
    re.I,
)


def asked(part: Part) -> Topic:
    """What a part asks for. What its author said outright comes before what its words suggest."""
    kind, (question, *setting) = part.kind, part.templates
    found = topic(question, tuple(setting))
    if kind.unit is not None:
        unit = stated([f"in {kind.unit}"])
        found = replace(found, unit=unit, counted=bool(kind.unit) and not unit.words)
    return replace(found, side=kind.side or found.side)


def understood(part: Part, typed: Typed) -> Any:
    """The answer as `part.kind.read` gives it, in the question's own unit."""
    kind = part.kind
    if isinstance(kind, Actions | Rule):
        with suppress(Unreadable):
            return kind.read(typed)
        nouns = re.compile(rf"(?<![a-z])(?:{_things(part, typed)})", re.I)  # "route a2", "30束"
        with suppress(Unreadable):
            return kind.read(each_text(typed, lambda text: nouns.sub(" ", text)))
        with suppress(Unreadable):
            return kind.read(each_text(typed, lambda text: _without_echoes(part, kind, text)))
    if not isinstance(kind, Number | Formula | Property):
        return kind.read(typed)
    typed = each_text(typed, in_plain_figures)
    about, (question, *setting) = asked(part), part.templates
    if about.side:
        typed = each_text(typed, lambda text: without_consequence(text, question, setting))
    if isinstance(kind, Formula):
        typed = each_text(typed, lambda text: DOMAIN.sub("", text))
        typed = threshold(typed, about.side, question=question)
    elif isinstance(kind, Number) and not kind.right.ndim:
        whole = not kind.places and (about.counted or about.unit.measure == "time")
        typed = threshold(typed, about.side, whole, question)
    elif re.search("interval|区间", question):
        typed = each_text(typed, lambda text: EITHER_SIDE.sub(r"\1-(\2), \1+(\2)", text))
    typed = _without_things(part, about, typed)
    if isinstance(kind, Numbers) and not kind.labels and kind.right.ndim == 1:
        named = named_values(typed)
        if named and len(named) == len(kind.right):
            return _by_names(part, about, named)
    return _in_own_unit(part, about, typed)


def _by_names(part: Part, about: Topic, named: dict[str, Typed]) -> Any:
    """Names win over position. If they say nothing, the right numbers out of order are no try."""
    kind, ranks = part.kind, part.kind.right.argsort().argsort()
    ordered = in_order(named, part.templates[0], kind.right)
    given = _in_own_unit(part, about, ordered or [*named.values()])
    if not ordered and not kind.accepts(given) and kind.accepts(np.sort(given)[ranks]):
        raise Unreadable(_("Leave out the names, and give the numbers in the order asked for."))
    return given


def _without_echoes(part: Part, kind: Actions | Rule, text: str) -> str:
    text = without_objects(text, kind.among, part.templates)
    return text if isinstance(kind, Rule) else without_question(text, kind.among, part.templates[0])


def in_plain_figures(text: str) -> str:
    return text if PLAIN.fullmatch(text) else in_figures(plain_text(text))


def _things(part: Part, typed: Typed) -> str:
    """The Chinese catalogue is opened only at need."""
    texts = [*part.templates, f"{part.kind.unit}s {part.kind.unit}" * bool(part.kind.unit)]
    if CHINESE.search(str(typed)):
        texts += [translate(text, "zh") for text in texts]
    return things("\n".join(texts), tuple(re.findall(f"[{MEASURE_WORDS}]([一-鿿]+)", str(typed))))


def _without_things(part: Part, about: Topic, typed: Typed) -> Typed:
    """ "450 boxes" is 450 where boxes are counted, and "29 yuan a parcel" is 29 yuan."""
    if not (about.counted or about.unit.measure) or not re.search(
        "[a-z]{3}|[一-鿿]", str(typed), re.I
    ):
        return typed
    nouns = _things(part, typed)
    periods = "|".join(w for w in ("week", "day", "year") if w in " ".join(part.templates))
    per = "|".join(filter(None, [nouns, periods, "[周天年]" * bool(periods)]))
    patterns = [rf"(?: (?:per|an?|each) | ?[/每] ?)(?:{per})", rf"^每(?:{per})"]
    if about.counted:
        patterns.append(rf"{AFTER_A_VALUE} ?(?:\((?:{nouns})\)|{nouns})(?! ?\()")
    pattern = re.compile("|".join(patterns), re.I)
    return each_text(typed, lambda text: pattern.sub("", text))


def _in_own_unit(part: Part, about: Topic, typed: Typed) -> Any:
    kind, own, factors = part.kind, about.unit, set[Fraction]()

    def factor(found: re.Match[str]) -> Fraction | None:
        """How many of the question's unit the typed one is. None if it is no unit after all."""
        if isinstance(kind, Formula) and re.fullmatch("[a-z]{1,2}", found["words"], re.I):
            return None
        if not own.measure and found["words"] in UNITS:  # the reader's own, as in 3万/6万
            return None
        unit = named(found, own)
        if unit.measure != own.measure:
            if own.measure:
                raise Mistaken(unit_slip(part))
            message = _("“{unit}” is no unit of this answer.")
            raise Unreadable(message.format(unit=unit.words))
        factors.add(ratio := Fraction(unit.scale * unit.size, own.scale * own.size))
        return ratio

    def read(written: Callable[[Fraction], str]) -> Any:
        def put(found: re.Match[str]) -> str:
            return found[0] if (ratio := factor(found)) is None else written(ratio)

        return kind.read(each_text(typed, lambda text: TYPED_UNIT.sub(put, _unit_last(text))))

    bare = None
    with suppress(ValueError):
        bare = read(lambda ratio: "")
    if bare is not None and factors <= {1}:
        return bare
    if bare is not None and len(factors) == 1 and not isinstance(kind, Property):
        shared = bare * float(*factors)  # one unit for the whole list or formula
        if kind.accepts(shared):
            return shared
    given = read(lambda ratio: f"*({ratio})" * (ratio != 1))
    if own.words and bare is not None and kind.accepts(bare) and not kind.accepts(given):
        raise Mistaken(unit_slip(part))
    return given


def _unit_last(text: str) -> str:
    """ "¥48万" as "48万 ¥"."""
    return IN_FRONT.sub(lambda found: f"{found[2]}{found[3]} {found[1]}", text)


def unit_slip(part: Part) -> str:
    """The reply to a number in the wrong unit. It quotes the question, in the reader's language."""
    unit = asked(part).unit
    quoted = stated((translate(text, language()) for text in part.templates), unit.measure)
    same = replace(quoted, words=unit.words) == unit
    message = _("Check the unit: the question counts in “{unit}”.")
    return message.format(unit=(quoted if same else unit).words)
