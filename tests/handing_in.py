"""Handed-in work for tests, made without a kernel, and the workbook that it earns."""

import json

from openpyxl import load_workbook

import chapter4 as c4
from chapter4.tutor.grading import grade
from chapter4.tutor.record import session
from chapter4.tutor.record.records import MIME, SEEN


def saved(id, student, answer=None):
    """What one check saves on a fresh computer; by default, a check of the right answer."""
    session.records.clear()
    exercise = c4.exercise(id, student)
    record = exercise.check(exercise.answer if answer is None else answer).record.saved()
    for question in record["work"]:
        question["steps"].append([SEEN, "", 0, False])
    return record


def format_1(id, student, answers, time=1):
    """What the first release saved."""
    question = c4.exercise(id, student).question
    asked = {"exercise": id, "version": 1, "numbers": question.fingerprint, "shown": question.shown}
    return {"format": 1, **asked, "student": student, "answers": answers, "time": time}


def notebook(*records, code=""):
    cells = [{"outputs": [{"data": {MIME: record}}]} for record in records]
    return json.dumps({"cells": [*cells, {"cell_type": "code", "source": code}]}).encode()


def hand_in(path, *records, code=""):
    path.write_bytes(notebook(*records, code=code))


def sheet(work, name):
    header, *rows = load_workbook(work.parent / "grades.xlsx")[name].values
    return [dict(zip(header, row, strict=True)) for row in rows]


def marks(work, exercises=None, bank=None, roster=None):
    """The rows of the workbook by student, and the summary."""
    summary = grade(work, work.parent / "grades.xlsx", exercises, bank, roster)
    return {row["student"]: row for row in sheet(work, "marks")}, summary


def totals(work, **options):
    return {student: row["total"] for student, row in marks(work, **options)[0].items()}
