"""Grading a folder of notebooks: every saved answer is marked again, for its student's numbers."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from pathlib import Path

from tqdm import tqdm

from ..core.language import _
from . import gradebook
from .catalogue import exercise_ids, load_own, recipe, selected, versions
from .handed_in import Paper, files, read_paper
from .marking import mark
from .recipe import student_key
from .records import Record
from .typed import Typed, plain
from .verdict import unescaped

SLIPS_SHOWN = 10


@dataclass
class Grade:
    """The share of an exercise's parts that are right. None is for the lecturer to settle."""

    score: float | None = 0
    slips: set[str] = field(default_factory=set)
    note: str = ""


def grade(
    folder: Path, out: Path, exercises: list[str] | None = None, bank: Path | None = None
) -> str:
    """Write the marks to `out` and return a summary. `bank` is a lecturer's own exercise file."""
    gradebook.check_destination(out)
    paths = [path for path in files(folder) if not gradebook.is_marks(path, out)]
    if not paths:
        message = _("There are no notebooks in {folder}. Unpack the handed-in work there.")
        raise ValueError(message.format(folder=folder))
    if bank:
        _load_own(bank, folder)
    assigned = selected(exercises or [])
    papers: dict[str, list[Paper]] = defaultdict(list)
    grades: dict[str, dict[str, Grade]] = {}  # by file, then by exercise
    problems: list[tuple[str, str]] = []
    for path in tqdm(paths, desc=_("Grading"), unit=" " + _("files"), leave=False):
        file = path.relative_to(folder).as_posix()
        try:
            paper = read_paper(path, file)
        except ValueError as reason:
            problems.append((file, _("not graded: {reason}").format(reason=reason)))
            continue
        papers[student_key(paper.student)].append(paper)
        grades[file] = _grade_paper(paper, assigned)
        notes = [*paper.notes, *(found.note for found in grades[file].values())]
        problems += ((file, note) for note in notes if note)
    seen = {id for found in grades.values() for id in found}
    assigned = assigned or [id for id in exercise_ids() if id in seen]
    columns = [id for id in assigned if recipe(id).graded]

    rows, slips = [], Counter[tuple[str, str]]()
    for key in sorted(papers):
        merged = _merge({paper.file: grades[paper.file] for paper in papers[key]}, problems)
        if not merged:
            problems += ((p.file, _("it has none of the assigned exercises")) for p in papers[key])
        scores = [merged.get(id, Grade()).score for id in columns]
        rows.append((papers[key][0].student, scores, [paper.file for paper in papers[key]]))
        slips.update((id, slip) for id in columns for slip in merged.get(id, Grade()).slips)
    commonest = sorted(((n, *slip) for slip, n in slips.items()), key=lambda s: (-s[0], s))
    earlier = gradebook.write(out, columns, rows, sorted(problems), commonest)

    counts = _("Students: {students}. Files graded: {graded} of {files}. Marks: {out}")
    lines = [counts.format(students=len(rows), graded=len(grades), files=len(paths), out=out)]
    if earlier:
        lines.append(_("The earlier file of that name is kept as {file}").format(file=earlier))
    if practice := [id for id in assigned if id not in columns]:
        lines.append(_("For practice, not graded: {ids}").format(ids=", ".join(practice)))
    if problems:
        lines += ["", _("Needs your attention:")]
        lines += (f"  {file}: {why}" for file, why in sorted(problems))
    if commonest:
        lines += ["", _("Commonest slips (students, exercise, what they were told):")]
        lines += (f"{n:5}  {id}  {slip}" for n, id, slip in commonest[:SLIPS_SHOWN])
    return "\n".join(map(gradebook.printable, lines))


def _load_own(bank: Path, folder: Path) -> None:
    if bank.resolve().is_relative_to(folder.resolve()):
        message = _(
            "{file} is among the handed-in work, where a student's file could replace it. "
            "Keep your own copy outside that folder."
        )
        raise ValueError(message.format(file=bank))
    load_own(bank)


def _grade_paper(paper: Paper, assigned: list[str]) -> dict[str, Grade]:
    records: dict[str, list[Record]] = defaultdict(list)
    for record in paper.records:
        if not assigned or record.exercise in assigned:
            records[record.exercise].append(record)
    return {id: _grade_exercise(id, found) for id, found in records.items()}


def _grade_exercise(id: str, records: list[Record]) -> Grade:
    """Mark the last answer to each part, against the version that the student last answered."""
    last = records[-1]
    if not versions(id):
        note = _("exercise {id} is unknown; name its file with --bank")
        return Grade(None, note=note.format(id=id[:40]))
    if not last.answers:
        return Grade()
    written = versions(id).get(last.version)
    question = written.variant(last.student) if written else None
    if (
        not question
        or question.fingerprint != last.numbers
        or last.shown not in ("", question.shown)
    ):
        note = _("{id} is not marked: its question has changed since, or the file was edited")
        return Grade(None, note=note.format(id=id))
    answers: dict[str, Typed] = {}
    for record in records:
        if record.question in (last.question, (last.version, last.numbers, "")):
            answers |= record.answers
    parts = {letter: part for letter, part in question.parts.items() if part.kind.graded}
    marks = [mark(part, _checked(answers.get(letter, ""))) for letter, part in parts.items()]
    right = sum(found.status == "correct" for found in marks)
    return Grade(right / max(len(marks), 1), {unescaped(s) for found in marks for s in found.slips})


def _checked(saved: object) -> Typed:
    """A saved answer within the checker's limits, since the file may have been edited."""
    try:
        return plain(saved)
    except ValueError:
        return "?"


def _merge(
    grades: dict[str, dict[str, Grade]], problems: list[tuple[str, str]]
) -> dict[str, Grade]:
    """One student's notebooks as one. Where two hold the same exercise, the id is repeated."""
    merged: dict[str, Grade] = {}
    for file, own in grades.items():
        if twins := [other for other in grades if other != file and own.keys() & grades[other]]:
            total = round(sum(found.score or 0 for found in own.values()), 2)
            note = _("repeated student id, also in {files}; this file scores {total}")
            problems.append((file, note.format(files=", ".join(twins), total=f"{total:g}")))
        for id, found in own.items():
            if merged.setdefault(id, found).score != found.score:
                merged[id] = Grade(None)
    return merged
