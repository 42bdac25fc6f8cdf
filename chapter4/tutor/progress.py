"""How far a student has come with a set of exercises."""

from chapter4.core.display import markdown_table
from chapter4.core.language import _
from chapter4.tutor.authoring.wording import Markdown
from chapter4.tutor.catalogue import recipe, selected, student_id, versions
from chapter4.tutor.record import session
from chapter4.tutor.record.records import Record
from chapter4.tutor.record.standing import standing
from chapter4.tutor.verdict import SIGNS


class Progress(Markdown):
    """The table. In a notebook it follows the record, and carries it: a tick is graded as right."""

    ids: list[str]
    student: str

    def _bundle(self) -> session.Bundle:
        record = session.record_of(self.student)
        table = _table(self.ids, record)
        return {"text/markdown": table, "text/plain": table, **session.carried(record)}

    def _ipython_display_(self) -> None:
        if self.student:
            session.show_live(self._bundle, " ".join([self.student, *self.ids]))
        else:
            session.shell().display_pub.publish(self._bundle())


def progress(exercises: str, student: str | int | None = None) -> Markdown:
    """The best attempt so far at each exercise of a set such as "4.1", earlier days included."""
    ids, name = selected([exercises]), student_id(student) or ""
    table = Progress(_table(ids, session.record_of(name)))
    table.ids, table.student = ids, name
    return table


def tally(ids: list[str], record: Record) -> tuple[dict[str, str], list[str]]:
    """The signs of each exercise's parts, and the exercises that are done."""
    signs, done = {}, []
    for id in ids:
        found, written = standing(record, id, versions(id)), recipe(id)
        done += [id] * (found.score == 1)
        signs[id] = "".join(SIGNS[found.marks.get(n, "untried")] for n in written.sample.parts)
        if not written.graded:
            signs[id] += " " + _("(practice, not counted)")
        elif found.score is None:
            signs[id] += " " + _("(the question has changed: check it again)")
    return signs, done


def in_words(done: int, count: int) -> str:
    return _("{done} of {count} exercises done").format(done=done, count=count)


def _table(ids: list[str], record: Record) -> str:
    signs, done = tally(ids, record)
    total = in_words(len(done), sum(recipe(id).graded for id in ids))
    lines = ([id, _(recipe(id).title), signs[id]] for id in ids)
    return markdown_table([["", total, ""], *lines], align=":--")
