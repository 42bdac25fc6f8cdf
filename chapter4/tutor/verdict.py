"""The reply to a check, and how it reaches the notebook."""

import html
import re
import sys
from dataclasses import dataclass, field
from typing import Any

from ..core.language import _
from .marking import Mark, Status
from .records import MIME, Record

SIGNS = {"correct": "✓", "wrong": "✗", "unreadable": "?", "untried": "○"}


def _shell() -> Any:
    """The running IPython, if there is one."""
    return sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None


def bundle(markdown: str, text: str, record: Record) -> dict[str, Any]:
    return {"text/markdown": markdown, "text/plain": text, MIME: record.saved()}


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
    record: Record
    note: str = ""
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
            mark = self.parts[letter]
            word = f"({letter}) " * (len(self.parts) > 1) + words[mark.status]
            if formatted:
                lines.append(f"{SIGNS[mark.status]} **{word}** {mark.reply}".strip())
            else:
                lines.append(f"{word} {unescaped(mark.reply)}".strip())
        return [*lines, self.note] if self.note else lines

    def __repr__(self) -> str:
        return "\n".join(self._lines(formatted=False))

    def announce(self) -> None:
        """Show the reply at once, so that the answer is saved however the check was called."""
        if shell := _shell():
            self._ipython_display_()
            self._shown_in.append(len(shell.history_manager.input_hist_raw))

    def _ipython_display_(self) -> None:
        shell = _shell()
        if len(shell.history_manager.input_hist_raw) not in self._shown_in:  # once to a cell
            markdown = "\n\n".join(self._lines(formatted=True))
            shell.display_pub.publish(bundle(markdown, repr(self), self.record))


def unescaped(markdown: str) -> str:
    """Markdown without the entities that protect a label's punctuation."""
    return html.unescape(re.sub("</?span>", "", markdown))
