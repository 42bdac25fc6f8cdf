"""A student's record: every attempt, hint and opened solution, wherever it may be kept.

A record only grows, and `a | b` holds all that either does, in whichever order they are merged.
The same answer to the same part is one step, at its earliest time, so running a cell again adds
nothing. Later formats must leave both of these readable.

Format 2 is `{"format": 2, "student": id, "work": [question, ...]}`, and a question has

    exercise  the id, such as "4.1.3"
    version   which version of the exercise was met
    numbers   a code for the numbers that were drawn for this student
    shown     a code for all the numbers in the question's text, the fixed ones too
    words     a code for the question's English text; empty for work from format 1
    steps     a list of [what, given, time, ticked]:
              what    a part's letter, "hint", "solution", or "seen" for a question on display
              given   what was typed, as text, lists and dicts; or the number of a hint
              time    seconds since 1970; 0 without a student id
              ticked  whether the student was told "Correct". It earns nothing: it lets the
                      grader notice that a question has changed

Its text form is "chapter4:2:", the JSON compressed by zlib and in base 64, and ":end". White space
inside it is ignored. A notebook holds that as `{"format": 2, "text": ...}`.

Format 1 was one check: format, exercise, version, numbers, student, time, perhaps shown, and
answers, a dict by part.
"""

import base64
import json
import re
import zlib
from collections.abc import Collection, Iterable
from contextlib import suppress
from typing import Any, NamedTuple

from chapter4.core.language import _

MIME = "application/vnd.chapter4.answer+json"
FORMAT = 2
LONGEST_STUDENT = 60
LARGEST = 20 * 2**20  # bytes of JSON in a text form
HINT, SOLUTION, SEEN = "hint", "solution", "seen"


class Asked(NamedTuple):
    """What tells apart the questions that one student has met."""

    exercise: str
    version: int
    numbers: str
    shown: str = ""
    words: str = ""


class Step(NamedTuple):
    asked: Asked
    what: str
    given: str  # as JSON
    time: float
    ticked: bool

    @property
    def is_attempt(self) -> bool:
        return self.what not in (HINT, SOLUTION, SEEN)


def step(asked: Asked, what: str, given: Any = "", time: float = 0, ticked: bool = False) -> Step:
    return Step(asked, what, json.dumps(given), time, ticked)


class Record:
    """The steps of one student. Merging makes a new record."""

    def __init__(self, student: str, steps: Iterable[Step] = ()) -> None:
        self.student = student
        self._steps: dict[tuple[Asked, str, str], Step] = {}
        self._add(steps)

    def _add(self, steps: Iterable[Step]) -> None:
        for new in steps:
            if (old := self._steps.setdefault(new[:3], new)) != new:
                time, ticked = min(old.time, new.time), old.ticked or new.ticked
                self._steps[new[:3]] = old._replace(time=time, ticked=ticked)

    @property
    def steps(self) -> list[Step]:
        """From the earliest to the latest."""
        return sorted(self._steps.values(), key=lambda s: (s.time, s))

    def of(self, exercise: str) -> list[Step]:
        found = (s for s in self._steps.values() if s.asked.exercise == exercise)
        return Record(self.student, found).steps

    def __or__(self, other: "Record") -> "Record":
        both = Record(self.student)
        both._steps = self._steps.copy()
        both._add(other._steps.values())
        return both

    def __sub__(self, other: "Record") -> "Record":
        """What `other` lacks."""
        merged = (other | self)._steps.values()
        return Record(self.student, (s for s in merged if other._steps.get(s[:3]) != s))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Record) and self._steps == other._steps

    def __len__(self) -> int:
        return len(self._steps)

    def saved(self) -> dict[str, Any]:
        work: dict[Asked, list[Any]] = {}
        for s in self.steps:
            work.setdefault(s.asked, []).append([s.what, json.loads(s.given), s.time, s.ticked])
        questions = [asked._asdict() | {"steps": steps} for asked, steps in work.items()]
        return {"format": FORMAT, "student": self.student, "work": questions}

    def text(self) -> str:
        packed = base64.b64encode(zlib.compress(json.dumps(self.saved()).encode())).decode()
        return f"chapter4:{FORMAT}:{packed}:end"

    def packed(self) -> dict[str, Any]:
        return {"format": FORMAT, "text": self.text()}


def load(saved: Any, ticked: Collection[str] = ()) -> Record:
    """Read any saved form, trusting nothing about it. Format 1 did not save the `ticked` parts."""
    with suppress(LookupError, TypeError, AttributeError, RecursionError):
        if saved["format"] == 1:
            return _checked(_upgraded(saved, ticked))
        if saved["format"] == FORMAT:
            return from_text(saved["text"]) if "text" in saved else _checked(saved)
        if saved["format"] > FORMAT:
            raise ValueError(_("it was saved by a newer chapter4; update yours and grade again"))
    raise _damaged()


def from_text(text: str) -> Record:
    """Read the text form, which may have been wrapped, or pasted among other words."""
    found = re.search(r"chapter4:\d+:([A-Za-z0-9+/=]*):end", "".join(text.split()))
    if not found:
        raise ValueError(_("the record in it is cut short"))
    try:
        unpacker = zlib.decompressobj()
        unpacked = unpacker.decompress(base64.b64decode(found[1]), LARGEST)
        saved = json.loads(unpacked) if unpacker.eof else None
    except (ValueError, zlib.error, RecursionError) as error:
        raise _damaged() from error
    if len(unpacked) == LARGEST:
        message = _("the record in it unpacks to more than {size} MB")
        raise ValueError(message.format(size=LARGEST // 2**20))
    return load(saved)


def _upgraded(saved: Any, ticked: Collection[str]) -> dict[str, Any]:
    steps = [[part, x, saved["time"], part in ticked] for part, x in saved["answers"].items()]
    question = {"shown": "", **saved, "words": "", "steps": [[SEEN, "", 0, False], *steps]}
    return {"student": saved["student"], "work": [question]}


def _checked(saved: Any) -> Record:
    student, steps = saved["student"], []
    for question in saved["work"]:
        asked = Asked(*(question[name] for name in Asked._fields))
        if [*map(type, asked)] != [str, int, str, str, str]:
            raise _damaged()
        steps += [step(asked, *fields) for fields in question["steps"]]
    if not (
        isinstance(student, str)
        and len(student) <= LONGEST_STUDENT
        and all(type(s.what) is str and type(s.ticked) is bool for s in steps)
        and all(0 <= s.time < 1e12 for s in steps)  # NaN would spoil their order
    ):
        raise _damaged()
    return Record(student, steps)


def _damaged() -> ValueError:
    return ValueError(_("a saved answer in it is damaged"))
