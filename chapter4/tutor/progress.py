"""How far a student has come with a set of exercises."""

from ..core.language import _
from .catalogue import recipe, selected, student_id
from .checker import latest
from .marking import Mark
from .recipe import student_key
from .verdict import SIGNS, overall
from .wording import Markdown


def progress(exercises: str, student: str | int | None = None) -> Markdown:
    """The latest check of each exercise in a set such as "4.1", since the kernel started."""
    key = student_key(student_id(student) or "")
    lines, done = [], 0
    for id in selected([exercises]):
        tried = latest.get((key, id), {})
        marks = {letter: tried.get(letter, Mark("untried")) for letter in recipe(id).sample.parts}
        done += overall(marks) == "correct"
        signs = "".join(SIGNS[mark.status] for mark in marks.values())
        lines.append(f"| {id} | {_(recipe(id).title)} | {signs} |")
    total = _("{done} of {count} exercises done").format(done=done, count=len(lines))
    return Markdown("\n".join([f"| | {total} | |", "|:--|:--|:--|", *lines]))
