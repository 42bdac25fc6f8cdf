"""Marking one answer to one part. The checker and the grader both come here."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Literal

from chapter4.core.display import escape
from chapter4.core.language import _
from chapter4.tutor.answers.formula import Formula
from chapter4.tutor.answers.kind import Kind
from chapter4.tutor.answers.numeric import Number
from chapter4.tutor.answers.properties import Property
from chapter4.tutor.answers.thresholds import threshold
from chapter4.tutor.answers.typed import Mistaken, Typed, each_text, is_blank
from chapter4.tutor.authoring import slips
from chapter4.tutor.authoring.question import Part
from chapter4.tutor.authoring.wording import rounded
from chapter4.tutor.reading import asked, in_plain_figures, understood, unit_slip

# Text that cannot be read is neither right nor wrong: it is no try, and its reply says why.
Status = Literal["correct", "wrong", "unreadable", "untried"]


@dataclass(frozen=True)
class Mark:
    status: Status
    reply: str = ""  # Markdown
    slips: tuple[str, ...] = ()  # the slips that the reply names


def mark(part: Part, typed: Typed, sample: Part | None = None) -> Mark:
    """Judge an answer. `sample` is the same part with the numbers that the notebook came with."""
    if is_blank(typed):
        return Mark("untried")
    try:
        given = understood(part, typed)
        if part.kind.accepts(given):
            return Mark("correct")
        named = _slips(part, given, part.kind.matches)
        if not named and not part.kind.roughly(given, part.kind.right):
            named = _slips(part, given, part.kind.roughly)
        if not named and _in_plain_unit(part, given):
            named = (unit_slip(part),)
        if not named and sample and _answers_sample(sample, typed):
            named = (_("That answers the sample numbers. Use your own, shown above."),)
        if not named and (remark := part.kind.remark(given)):
            named = (remark,)
    except Mistaken as slip:
        named = (str(slip),)
    except ValueError as error:
        return unreadable(part.kind, error, typed)
    except ArithmeticError:  # a property's test divided by the student's zero, say
        return unreadable(part.kind, ValueError(_("Those numbers cannot be worked with.")))
    if len(named) > 1:
        return Mark("wrong", " ".join([_("More than one slip leads there."), *named]), named)
    return Mark("wrong", named[0] if named else _("Check your working, or ask for a hint."), named)


def mark_format_1(part: Part, typed: Typed) -> Mark:
    """Judge an answer that was saved in format 1, and keep any tick that it got at the time.

    Those checks passed over a currency, and took 万 for a factor whatever the question's unit.
    """
    found = mark(part, typed)
    if found.status != "correct" and isinstance(part.kind, Number | Formula | Property):
        with suppress(ValueError, ArithmeticError):
            plain = threshold(each_text(typed, in_plain_figures), part.kind.side)
            if part.kind.accepts(part.kind.read(plain)):
                return Mark("correct")
    return found


def unreadable(kind: Kind, error: ValueError, typed: Typed = "") -> Mark:
    cause = str(error)
    if typed and not cause:
        cause = _("“{text}” is not in the form asked for.").format(text=str(typed)[:40])
    return Mark("unreadable", f"{escape(cause)} {kind.wanted()}".strip())


def _slips(part: Part, given: Any, alike: Callable[[Any, Any], bool]) -> tuple[str, ...]:
    replies = [str(slip.reply) for slip in part.slips if alike(given, slip.value)]
    if any(part.kind.matches(given, part.kind.adopt(answer)) for answer in rounded_early(part)):
        replies.append(_(slips.ROUNDED_EARLY))
    return tuple(dict.fromkeys(replies))


def _in_plain_unit(part: Part, given: Any) -> bool:
    """Whether the number is right in yuan, say, where thousands of yuan were asked for."""
    kind = part.kind
    return isinstance(kind, Number | Formula) and kind.accepts(given / asked(part).unit.scale)


def rounded_early(part: Part) -> Iterator[Any]:
    """The answers that come of rounding the steps to two, three or four places."""
    for work in part.early:
        for places in (2, 3, 4):
            try:
                yield work(lambda step, places=places: float(rounded(step, places)))
            except ZeroDivisionError:  # a divisor was rounded away
                continue


def _answers_sample(sample: Part, typed: Typed) -> bool:
    """Only numbers can tell: a wrong action is often the sample's right one by chance."""
    try:
        return isinstance(sample.kind, Number | Formula) and sample.kind.accepts(
            understood(sample, typed)
        )
    except ValueError:
        return False
