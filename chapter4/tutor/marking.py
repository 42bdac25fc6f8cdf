"""Marking one answer to one part. The checker and the grader both come here."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Literal

from ..core.display import escape
from ..core.language import _
from . import slips
from .formula import Formula
from .kind import Kind
from .numeric import Number
from .question import Part
from .typed import Typed, is_blank
from .wording import rounded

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
        given = part.kind.read(typed)
        if part.kind.accepts(given):
            return Mark("correct")
        named = tuple(dict.fromkeys(_slips(part, given)))
        if not named and sample and _answers_sample(sample, typed):
            named = (_("That answers the sample numbers. Use your own, shown above."),)
        if not named and (remark := part.kind.remark(given)):
            named = (remark,)
    except ValueError as error:
        return unreadable(part.kind, error)
    except ArithmeticError:  # a property's test divided by the student's zero, say
        return unreadable(part.kind, ValueError(_("Those numbers cannot be worked with.")))
    if len(named) > 1:
        return Mark("wrong", " ".join([_("More than one slip leads there."), *named]), named)
    return Mark("wrong", named[0] if named else _("Check your working, or ask for a hint."), named)


def unreadable(kind: Kind, error: ValueError) -> Mark:
    return Mark("unreadable", f"{escape(str(error))} {kind.wanted()}".strip())


def _slips(part: Part, given: Any) -> Iterator[str]:
    kind = part.kind
    yield from (str(slip.reply) for slip in part.slips if kind.matches(given, slip.value))
    if any(kind.matches(given, kind.adopt(answer)) for answer in rounded_early(part)):
        yield _(slips.ROUNDED_EARLY)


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
            sample.kind.read(typed)
        )
    except ValueError:
        return False
