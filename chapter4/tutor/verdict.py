"""The reply to a check, and how it reaches the notebook."""

import html
import re
from dataclasses import dataclass, field

from chapter4.core.language import _
from chapter4.tutor.authoring.pictures import without_pictures
from chapter4.tutor.marking import Mark, Status
from chapter4.tutor.record import session
from chapter4.tutor.record.records import MIME, Asked, Record

SIGNS = {"correct": "✓", "wrong": "✗", "unreadable": "?", "untried": "○"}


def overall(marks: dict[str, Mark]) -> Status:
    """Wrong if any part is wrong, and correct only once every part is."""
    statuses = {mark.status for mark in marks.values()}
    worst_first: tuple[Status, ...] = ("wrong", "unreadable", "untried")
    return next((status for status in worst_first if status in statuses), "correct")


@dataclass(frozen=True, repr=False)
class Verdict:
    """`.status` is "correct", "wrong", "unreadable" or "untried". `.parts` has each part's mark."""

    parts: dict[str, Mark]
    asked: list[str]  # the parts to report on
    question: Asked
    record: Record  # the student's whole record; without an id, this check alone
    note: str = ""
    earlier: frozenset[str] = frozenset()  # the parts that were right before
    _shown_in: list[int] = field(default_factory=list, compare=False)

    @property
    def status(self) -> Status:
        return overall(self.parts)

    def __bool__(self) -> bool:
        return self.status == "correct"

    def _lines(self, formatted: bool) -> list[str]:
        words = {
            "correct": _("Correct."),
            "wrong": _("Not right."),
            "unreadable": _("Could not read that."),
            "untried": _("Not tried yet."),
        }
        lines = []
        for letter in self.asked:
            status, reply = self.parts[letter].status, self.parts[letter].reply
            word = words[status]
            if letter in self.earlier and status == "untried":
                status, word = "correct", _("Answered correctly before.")
            elif letter in self.earlier and status != "correct":
                reply += " " + _("Your earlier right answer still counts.")
            word = f"({letter}) " * (len(self.parts) > 1) + word
            if formatted:
                lines.append(f"{SIGNS[status]} **{word}** {reply}".strip())
            else:
                lines.append(f"{word} {unescaped(reply)}".strip())
        return [*lines, self.note] if self.note else lines

    @property
    def markdown(self) -> str:
        return "\n\n".join(self._lines(formatted=True))

    def __repr__(self) -> str:
        return "\n".join(self._lines(formatted=False))

    def announce(self) -> None:
        """Show the reply at once, so that the answer is saved however the check was called."""
        if shell := session.shell():
            self._ipython_display_()
            self._shown_in.append(len(shell.history_manager.input_hist_raw))

    def _ipython_display_(self) -> None:
        shell = session.shell()
        if len(shell.history_manager.input_hist_raw) not in self._shown_in:  # once to a cell
            shown: session.Bundle = {"text/markdown": self.markdown, "text/plain": repr(self)}
            if self.record and not self.record.student:  # so that the grader can say what is amiss
                shown[MIME] = self.record.saved()
            shell.display_pub.publish(shown | session.carried(self.record, self.question))


def unescaped(markdown: str) -> str:
    """Markdown without its pictures, and the entities that protect a label's punctuation."""
    return html.unescape(re.sub("</?span>", "", without_pictures(markdown)))
