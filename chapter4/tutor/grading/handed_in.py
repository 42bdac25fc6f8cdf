"""One handed-in file: whose it is, and what record it carries."""

import re
from dataclasses import dataclass

from chapter4.core.language import _
from chapter4.tutor.authoring.recipe import student_key
from chapter4.tutor.catalogue import versions
from chapter4.tutor.record import saved
from chapter4.tutor.record.records import SEEN, Record


@dataclass(frozen=True)
class Paper:
    file: str
    record: Record
    notes: list[str]
    filled: dict[str, set[str]]  # by exercise, the parts that have an answer in a cell's text

    @property
    def seen(self) -> set[str]:
        """The exercises on display. The record may hold those of other notebooks too."""
        return {step.asked.exercise for step in self.record.steps if step.what == SEEN}


def read_paper(file: str, content: bytes) -> Paper:
    """Raises ValueError, with the reason, if nothing in the file can be graded."""
    found = saved.read(content)
    records, filled = saved.by_student(found.records), _filled(found.code)
    named = [record for key, record in records.items() if key]
    if not named:
        raise ValueError(_why_empty(found, filled))
    # The id that answered most, so that one check for a friend does not give the notebook away.
    own = max(named, key=lambda r: (len(_answered(r)), max((s.time for s in r.steps), default=0)))
    left_out = _("answers given under {student} were left out")
    others = sorted(r.student for r in records.values() if r is not own and _answered(r))
    notes = [*found.faults, *(left_out.format(student=other or _("no id")) for other in others)]
    return Paper(file, own, list(dict.fromkeys(notes)), filled)


def unrecorded(paper: Paper, record: Record) -> list[str]:
    """The exercises with an answer that was typed in, but is not in the student's record."""
    return [
        id for id, parts in paper.filled.items() if parts - {step.what for step in record.of(id)}
    ]


def no_record(ids: list[str]) -> str:
    message = _(
        "the checks of {ids} are filled in but have no record; "
        "ask the student to run all cells, save, and hand in again"
    )
    return message.format(ids=", ".join(ids))


def _answered(record: Record) -> set[str]:
    return {step.asked.exercise for step in record.steps if step.is_attempt}


def _why_empty(found: saved.Saved, filled: dict[str, set[str]]) -> str:
    student = next(filter(student_key, found.students), "")
    if found.faults:
        return found.faults[0]
    if student and filled:
        reason = no_record(list(filled))
        return _("{reason} (student {student})").format(reason=reason, student=student)
    if filled or any(map(_answered, found.records)):
        return _("it has answers but no student id")
    return _("it was never run with a student id, or its outputs were cleared")


def _filled(code: str) -> dict[str, set[str]]:
    code = re.sub("#.*", "", code)
    ids = dict(re.findall(r"""\b(\w{1,40}) *= *(?:\w{1,40}\.)?exercise\( *["']([\w.]+)""", code))
    filled: dict[str, set[str]] = {}
    for name, arguments in re.findall(r"\b(\w{1,40})\.check\(([^)]{0,2000})", code):
        if known := versions(ids.get(name, "")):
            parts = known[max(known)].sample.parts
            first, *named = re.split(r"\b([a-z]) *=", arguments)
            for letter, text in [("a", first), *zip(named[::2], named[1::2], strict=True)]:
                if re.search(r"\w", text) and letter in parts and parts[letter].kind.graded:
                    filled.setdefault(ids[name], set()).add(letter)
    return filled
