"""How far a student has come with a set of exercises."""

from typing import Any

from ..core.language import _
from .catalogue import recipe, selected, student_id
from .checker import kept, latest
from .marking import Mark
from .recipe import student_key
from .records import MIME
from .verdict import SIGNS, overall
from .wording import Markdown


class Progress(Markdown):
    """The table, which saves the answers behind it: what it shows as done is graded as done."""

    saved: list[dict[str, Any]]

    def _repr_mimebundle_(self, include: Any = None, exclude: Any = None) -> dict[str, Any]:
        return {MIME: {"records": self.saved}} if self.saved else {}


def progress(exercises: str, student: str | int | None = None) -> Markdown:
    """The latest check of each exercise in a set such as "4.1", since the kernel started."""
    key = student_key(student_id(student) or "")
    lines, done = [], 0
    ids = selected([exercises])
    for id in ids:
        tried = latest.get((key, id), {})
        marks = {letter: tried.get(letter, Mark("untried")) for letter in recipe(id).sample.parts}
        done += overall(marks) == "correct"
        signs = "".join(SIGNS[mark.status] for mark in marks.values())
        lines.append(f"| {id} | {_(recipe(id).title)} | {signs} |")
    total = _("{done} of {count} exercises done").format(done=done, count=len(lines))
    table = Progress("\n".join([f"| | {total} | |", "|:--|:--|:--|", *lines]))
    table.saved = [kept[key, id].saved() for id in ids if (key, id) in kept]
    return table
