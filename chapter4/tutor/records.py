"""The saved answer: a JSON object among the outputs of the cell that checked it.

Format 1 has these fields. Later formats must leave it readable.

    format    1
    exercise  the id, such as "4.1.3"
    version   which version of the exercise was answered
    numbers   the fingerprint of the variant that the student saw
    student   the student id, or "" if none was given
    answers   what was typed, by part ("a", "b"…), as text, lists and dicts; blanks are left out
    time      seconds since 1970, to tell the last attempt; 0 without a student or an answer
    shown     optional: a code for all the numbers in the question's text, the fixed ones too

An output holds one such object, or several as {"records": [...]}.
There is no verdict: the grader marks the answers again.
"""

from dataclasses import asdict, dataclass
from typing import Any

from ..core.language import _
from .typed import Typed

MIME = "application/vnd.chapter4.answer+json"
FORMAT = 1
LONGEST_STUDENT = 60
FIELDS: dict[str, Any] = {
    "exercise": str,
    "version": int,
    "numbers": str,
    "student": str,
    "answers": dict,
    "time": int | float,
}


@dataclass(frozen=True)
class Record:
    exercise: str
    version: int
    numbers: str
    student: str
    answers: dict[str, Typed]
    time: float
    shown: str = ""

    @property
    def question(self) -> tuple[int, str, str]:
        """What tells apart the questions that one student has had under one exercise's id."""
        return self.version, self.numbers, self.shown

    def saved(self) -> dict[str, Any]:
        fields = {"format": FORMAT, **asdict(self)}
        return {name: x for name, x in fields.items() if name != "shown" or x}


def load(saved: Any) -> Record:
    """Read a saved answer, trusting nothing about it."""
    saved = saved if isinstance(saved, dict) else {}
    if isinstance(saved.get("format"), int) and saved["format"] > FORMAT:
        raise ValueError(_("it was saved by a newer chapter4; update yours and grade again"))
    if not (
        saved.get("format") == FORMAT
        and all(isinstance(saved.get(name), kind) for name, kind in FIELDS.items())
        and len(saved["student"]) <= LONGEST_STUDENT
        and saved["time"] >= 0  # NaN would spoil the order of the attempts
    ):
        raise ValueError(_("a saved answer in it is damaged"))
    return Record(**{name: saved[name] for name in FIELDS}, shown=str(saved.get("shown", "")))
