"""What the practice page asks of Python. The checker and the record are those of the notebooks.

The browser keeps the lines of every student's record file, and sends them all with each call.
A reply's `line` is one more for it to keep. Nothing is remembered here between calls.
"""

import json
from collections.abc import Sequence
from functools import lru_cache
from html import escape
from pathlib import Path
from typing import Any

import sympy as sp

from chapter4.core.display import escape as as_text
from chapter4.core.language import _
from chapter4.publish.site import fields
from chapter4.publish.site.prose import to_html
from chapter4.tutor.authoring.draws import digest
from chapter4.tutor.authoring.recipe import student_key
from chapter4.tutor.catalogue import exercise, student_id
from chapter4.tutor.checker import Exercise
from chapter4.tutor.progress import in_words, tally
from chapter4.tutor.record import saved, session, store
from chapter4.tutor.record.records import HINT, SOLUTION, Record
from chapter4.tutor.verdict import SIGNS

Reply = dict[str, Any]
Lines = Sequence[str]


def overview(student: str, lines: Lines, ids: list[str]) -> Reply:
    """The progress with some exercises, and the record in the form that is handed in."""
    record = _record(student, lines)
    begun = {step.asked.exercise for step in record.steps}  # the others would be slow to draw
    signs, done = tally([id for id in ids if id in begun], record)
    return {
        "key": student_key(student),
        "signs": signs,
        "done": done,
        "total": in_words(len(done), len(ids)),
        "text": record.text() if record else "",
        "file": store.place(Path(), student).with_suffix(".txt").name,
        "stamp": f"{digest(json.dumps(record.saved()['work'])):x}",  # changes with the record
    }


def question(student: str, lines: Lines, id: str) -> Reply:
    """The student's own question, with a form for each part."""
    item, record = _open(student, lines, id)
    marks = item.standing(record).marks
    html = to_html("\n\n".join(map(str, item.question.story)))
    for letter, part in item.question.parts.items():
        html += to_html(item.lettered(letter, str(part.text)))
        if not part.kind.graded:
            html += f'<p class="note">{_("Do this part in the notebook. It is not graded.")}</p>'
            continue
        right = marks.get(letter) == "correct"
        before = f"{SIGNS['correct']} {_('Answered correctly before.')}" * right
        draft = escape(f"{student_key(student)} {id} {letter} {item.question.fingerprint}")
        html += (
            f'<form data-part="{letter}" data-draft="{draft}">{fields.controls(part)}'
            f'<button class="primary">{_("Check")}</button>'
            f'<div class="reply{" note good" * right}" role="status">{before}</div></form>'
        )
    return {"question": html} | _help(item, record)


def check(student: str, lines: Lines, id: str, letter: str, filled: list[list[str]]) -> Reply:
    item, before = _open(student, lines, id)
    verdict = item.check(**{letter: fields.answer(item.question.parts[letter], filled)})
    reply = {"status": verdict.parts[letter].status, "reply": to_html(verdict.markdown)}
    return reply | _line(verdict.record - before) | {"soFar": to_html(item.so_far(verdict.record))}


def hint(student: str, lines: Lines, id: str) -> Reply:
    """Open the first hint that has not been read."""
    item, before = _open(student, lines, id)
    item.hint(min({*range(1, len(item.question.hints) + 2)} - {*_hints(id, before)}))
    return _helped(item, before)


def solution(student: str, lines: Lines, id: str) -> Reply:
    item, before = _open(student, lines, id)
    item.solution()
    return _helped(item, before)


def reading(student: str, id: str, letter: str, text: str) -> str:
    """How a formula is read. It is no attempt, and tells nothing of the answer."""
    try:
        found = fields.readings(exercise(id, student).question.parts[letter], text)
    except (ValueError, ArithmeticError) as cause:
        return to_html(as_text(str(cause) or _("Could not read that.")), inline=True)
    first, *other = (rf"$\displaystyle {sp.latex(formula)}$" for formula in found)
    words = _("Read as {first} or as {second}") if other else _("Read as {first}")
    return to_html(words.format(first=first, second="".join(other)), inline=True)


def load(student: str, lines: Lines, text: str) -> Reply:
    """Take in a handed-in file or text, or a notebook. Work stays under its own id."""
    try:
        found = saved.read(text.encode(errors="replace"))
    except ValueError:
        found = saved.Saved()
    records = {key: record for key, record in saved.by_student(found.records).items() if key}
    if not records:
        if found.faults:
            return {"error": _("Nothing was loaded: {reason}.").format(reason=found.faults[0])}
        return {"error": _("There is no record in that. A record's text begins with “chapter4:”.")}
    owner = records.get(student_key(student), max(records.values(), key=len)).student
    if student_key(student) in ("", student_key(owner)):
        message = _("The work of {student} is loaded, and joins what was here.")
    else:
        message = _("That is the work of {student}. It is loaded: change to that id to go on.")
    if found.faults:
        message += " " + _("Part of it was left out: {reason}.")
    message = message.format(student=owner, reason="".join(found.faults[:1]))
    new = store.own(found.records, owner) - _record(owner, lines)
    return {"student": owner, "message": message} | _line(new)


@lru_cache(maxsize=20_000)
def _parsed(line: str) -> list[Record]:
    return saved.in_lines(line.encode()).records


def _record(student: str, lines: Lines) -> Record:
    return store.own([record for line in lines for record in _parsed(line)], student)


def _open(student: str, lines: Lines, id: str) -> tuple[Exercise, Record]:
    if not student_id(student):  # the sample numbers are never shown
        raise ValueError(_("No student id yet."))
    record = session.records[student_key(student)] = _record(student, lines)
    return exercise(id, student), record


def _line(new: Record) -> Reply:
    return {"line": json.dumps(new.saved()) if new else ""}


def _hints(id: str, record: Record) -> list[int]:
    given = (step.given for step in record.of(id) if step.what == HINT)
    return sorted({int(number) for number in given if number.isdigit()})


def _helped(item: Exercise, before: Record) -> Reply:
    after = session.record_of(before.student)
    return _line(after - before) | _help(item, after)


def _help(item: Exercise, record: Record) -> Reply:
    """The hints and the solution, as far as the record says that they have been opened."""
    read = [n for n in _hints(item.id, record) if 0 < n <= len(item.question.hints)]
    opened = any(step.what == SOLUTION for step in record.of(item.id))
    solution = to_html(item.solution()) if opened else ""
    folded = f"<details><summary>{_('The same in Python')}</summary><pre>"
    return {
        "soFar": to_html(item.so_far(record)),
        "hints": "".join(f'<div class="note">{to_html(item.hint(n))}</div>' for n in read),
        "hintsLeft": len(item.question.hints) - len(read),
        "solution": solution.replace("<pre>", folded).replace("</pre>", "</pre></details>"),
    }
