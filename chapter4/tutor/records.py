"""The saved answer: a JSON object among the outputs of the cell that checked it.

Format 1 has these fields. Later formats must leave it readable.

    format    1
    exercise  the id, such as "4.1.3"
    version   which version of the exercise was answered
    numbers   the fingerprint of the variant that the student saw
    student   the student id, or "" if none was given
    answers   what was typed, by part ("a", "b"…), as text, lists and dicts; blanks are left out
    time      seconds since 1970, to tell the last attempt; 0 without a student or an answer

It holds no verdict: the grader marks the answers again.
"""

from dataclasses import asdict, dataclass
from typing import Any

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

    def saved(self) -> dict[str, Any]:
        return {"format": FORMAT, **asdict(self)}


def load(saved: Any) -> Record:
    """Read a saved answer, trusting nothing about it."""
    saved = saved if isinstance(saved, dict) else {}
    if isinstance(saved.get("format"), int) and saved["format"] > FORMAT:
        raise ValueError("it was saved by a newer chapter4; update yours and grade again")
    typed_right = all(isinstance(saved.get(name), kind) for name, kind in FIELDS.items())
    if saved.get("format") != FORMAT or not typed_right or len(saved["student"]) > LONGEST_STUDENT:
        raise ValueError("a saved answer in it is damaged")
    return Record(**{name: saved[name] for name in FIELDS})
