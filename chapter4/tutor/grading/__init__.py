"""Grading handed-in work: every saved answer is marked again, for its student's numbers."""

from collections import defaultdict
from functools import reduce
from operator import or_
from pathlib import Path

from tqdm import tqdm

from chapter4.core.language import _
from chapter4.tutor.authoring.recipe import student_key
from chapter4.tutor.catalogue import exercise_ids, load_own, recipe, selected, versions
from chapter4.tutor.grading import delivery, gradebook
from chapter4.tutor.grading import roster as rosters
from chapter4.tutor.grading.handed_in import Paper, no_record, read_paper, unrecorded
from chapter4.tutor.grading.report import OUTCOMES, Report, Row
from chapter4.tutor.grading.roster import Student
from chapter4.tutor.record.records import Record
from chapter4.tutor.record.standing import Standing, standing

Problems = list[tuple[str, str]]  # a file, and what is wrong with it
SLIPS_SHOWN, HARDEST_SHOWN, PASSED_SHOWN = 10, 3, 5


def grade(
    work: Path,
    out: Path,
    exercises: list[str] | None = None,
    bank: Path | None = None,
    roster: Path | None = None,
) -> str:
    """Write the marks to `out` and return a summary. `bank` is a lecturer's own exercise file."""
    gradebook.check_destination(out)
    if bank:
        _load_own(bank, work)
    assigned = selected(exercises or [])
    listed, notes = rosters.read(roster) if roster else ([], [])
    papers, ungraded, passed = _read(work, out, roster)
    problems = [*ungraded, *((roster.name, note) for note in notes if roster)]
    by_student: dict[str, list[Paper]] = defaultdict(list)
    for paper in papers:
        by_student[student_key(paper.record.student)].append(paper)
    each = tqdm(sorted(by_student), desc=_("Grading"), unit=" " + _("students"), leave=False)
    found = {key: _row(by_student[key], assigned, problems) for key in each}
    rows = _in_order(found, listed, ungraded, problems) if roster else list(found.values())
    met = {id for row in rows for id in row.work}
    assigned = assigned or [id for id in exercise_ids() if id in met]
    report = Report([id for id in assigned if recipe(id).graded], rows, named=bool(roster))
    problems.sort()
    left = [(file, _("passed over: it is no student's work")) for file in passed]
    earlier = gradebook.write(out, report, problems + left)

    counts = _("Students: {students}. Files graded: {graded} of {files}. Marks: {out}")
    files = len(papers) + len(ungraded)
    lines = [counts.format(students=len(found), graded=len(papers), files=files, out=out)]
    if earlier:
        lines.append(_("The earlier file of that name is kept as {file}").format(file=earlier))
    if practice := [id for id in assigned if id not in report.exercises]:
        lines.append(_("For practice, not graded: {ids}").format(ids=", ".join(practice)))
    if passed:
        names = ", ".join(passed[:PASSED_SHOWN] + ["…"] * (len(passed) > PASSED_SHOWN))
        message = _("Passed over, as no student's work ({count}): {files}")
        lines.append(message.format(count=len(passed), files=names))
    if absent := [" ".join(row.student).strip() for row in rows if not row.files]:
        message = _("No work to grade from ({count}): {students}")
        lines.append(message.format(count=len(absent), students="; ".join(absent)))
    if problems:
        lines += ["", _("Needs your attention:"), *(f"  {file}: {why}" for file, why in problems)]
    return "\n".join(map(gradebook.printable, lines + _lessons(report)))


def _load_own(bank: Path, work: Path) -> None:
    if bank.resolve().is_relative_to(work.resolve()):
        message = _(
            "{file} is among the handed-in work, where a student's file could replace it. "
            "Keep your own copy outside that folder."
        )
        raise ValueError(message.format(file=bank))
    load_own(bank)


def _read(work: Path, out: Path, roster: Path | None) -> tuple[list[Paper], Problems, list[str]]:
    """The papers, the files that cannot be graded, and those that are nobody's work."""

    def is_ours(path: Path) -> bool:
        return path.is_file() and (
            gradebook.is_marks(path, out) or bool(roster and path.samefile(roster))
        )

    papers, ungraded, passed = [], [], []
    files = delivery.files(work, is_ours) if work.exists() else ()
    for file in tqdm(files, desc=_("Reading"), unit=" " + _("files"), leave=False):
        try:
            if file.fault:
                raise ValueError(file.fault)
            if file.passed_over:
                passed.append(file.name)
            else:
                papers.append(read_paper(file.name, file.content))
        except ValueError as reason:
            ungraded.append((file.name, _("not graded: {reason}").format(reason=reason)))
    if not papers and work.is_file() and [file for file, __ in ungraded] == [work.name]:
        raise ValueError("{}: {}".format(*ungraded[0]))
    if not papers and not ungraded:
        message = _("There is no handed-in work in {path}. Name a folder, a zip or a notebook.")
        raise ValueError(message.format(path=work))
    return papers, ungraded, passed


def _row(papers: list[Paper], assigned: list[str], problems: Problems) -> Row:
    """One student's files as one record."""
    record = reduce(or_, (paper.record for paper in papers))
    row = Row(Student(record.student), _marked(record, assigned), [p.file for p in papers])
    for paper in papers:
        own = row.work if len(papers) == 1 else _marked(paper.record, assigned)
        notes = [*paper.notes, *(row.work[id].note for id in own if row.work[id].note)]
        if lost := [id for id in unrecorded(paper, record) if not assigned or id in assigned]:
            notes.append(no_record(lost))
        if not row.work:
            notes.append(_("it has none of the assigned exercises"))
        if twins := [p.file for p in papers if p is not paper and p.seen & paper.seen & {*own}]:
            total = round(sum(found.score or 0 for found in own.values()), 2)
            note = _("repeated student id, also in {files}; this file scores {total}")
            notes.append(note.format(files=", ".join(twins), total=f"{total:g}"))
        row.notes += notes
        problems += ((paper.file, note) for note in notes)
    return row


def _marked(record: Record, assigned: list[str]) -> dict[str, Standing]:
    unknown = _("exercise {id} is unknown; name its file with --bank")
    return {
        id: standing(record, id, versions(id))
        if versions(id)
        else Standing(score=None, note=unknown.format(id=id[:40]))
        for id in sorted({step.asked.exercise for step in record.steps})
        if not assigned or id in assigned
    }


def _in_order(
    found: dict[str, Row], listed: list[Student], ungraded: Problems, problems: Problems
) -> list[Row]:
    """The roster's students, and then the ids that are not on it."""
    students = rosters.match(listed, found)
    rows = {key: found.get(key, Row(student)) for key, student in students.items()}
    for key, row in rows.items():
        row.student = students[key]
        if not row.files:
            own = [
                f"{f}: {why}" for f, why in ungraded if rosters.is_named(row.student, f"{f} {why}")
            ]
            row.notes += own or [_("handed in nothing")]
    absent = {row.student: row for row in rows.values() if not row.files}
    strangers = [row for key, row in found.items() if key not in rows]
    for row in strangers:
        note = _("the id {id} is not on the roster").format(id=row.student.id)
        if guess := rosters.likely(row.student.id, row.files, list(absent)):
            note += _("; it is likely to be {student}").format(student=" ".join(guess).strip())
            absent[guess].notes.append(_("may have used the id {id}").format(id=row.student.id))
        row.notes.insert(0, note)
        problems += ((file, note) for file in row.files)
    return [*rows.values(), *strangers]


def _lessons(report: Report) -> list[str]:
    """The head of the class's two tables, for the terminal."""
    lines = []
    hardest = [row for row in report.hardest()[1:] if sum(row[3 : len(OUTCOMES) + 1])]
    if hardest:
        lines += ["", _("Hardest (right first time, of those who tried; what to teach again):")]
        for id, title, *counts in hardest[:HARDEST_SHOWN]:
            share = f"{counts[0]}/{sum(counts[: len(OUTCOMES) - 1])}"
            lines.append(f"{share:>7}  {id} {title}  {counts[-1]}".rstrip())
    if slips := report.slips()[1 : 1 + SLIPS_SHOWN]:
        lines += ["", _("Commonest slips (students, exercise, what they were told):")]
        lines += (f"{count:7}  {id}  {slip}" for count, id, slip, *__ in slips)
    return lines
