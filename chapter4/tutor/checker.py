"""An exercise as one student meets it: the question, the check, the hints and the solution."""

import time
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from ..core.display import escape
from ..core.language import _
from .listing import listing, literal
from .marking import Mark, mark, unreadable
from .question import Part
from .recipe import Recipe, student_key
from .records import Record
from .typed import Typed, is_blank
from .verdict import Verdict, bundle, unescaped
from .wording import Markdown

# The latest mark of each part that was tried since Python started, by student and exercise.
latest: dict[tuple[str, str], dict[str, Mark]] = {}
# Likewise the latest answers. They are saved again, as their cell may be rewritten or deleted.
kept: dict[tuple[str, str], Record] = {}


class Exercise:
    """One exercise, with the numbers of one student."""

    def __init__(self, recipe: Recipe, student: str | None) -> None:
        self.id, self.version, self.student = recipe.id, recipe.version, student
        self._recipe, self._sample = recipe, recipe.sample
        self.question = recipe.variant(student or "")
        self._hints_given = 0
        self._key = (student_key(student or ""), self.id)

    @property
    def title(self) -> str:
        return _(self._recipe.title)

    @property
    def varies(self) -> bool:
        """Whether the numbers depend on the student."""
        return bool(self._sample.drawn)

    @property
    def graded(self) -> bool:
        return self._recipe.graded

    @property
    def prompt(self) -> Markdown:
        """The question, as Markdown."""
        paragraphs = [str(text) for text in self.question.story]
        for letter, part in self.question.parts.items():
            paragraphs.append(self._lettered(letter, str(part.text)))
            paragraphs += (f"**{name}.** {text}" for name, text in part.options.items())
            paragraphs.append(f"*{part.kind.wanted()}*")
        return Markdown("\n\n".join(paragraphs))

    @property
    def answer(self) -> Any:
        """The right answer. That of an exercise in parts is a dict, by letter."""
        answers = {letter: part.kind.answer() for letter, part in self.question.parts.items()}
        return answers if len(answers) > 1 else answers["a"]

    @property
    def answer_text(self) -> Markdown:
        """The right answer for a reader, as Markdown: a paragraph for each part."""
        parts = self.question.parts.items()
        return Markdown("\n\n".join(self._lettered(n, part.kind.markdown()) for n, part in parts))

    def check(self, answer: Any = "", *more: Any, **parts: Any) -> Verdict:
        """Check an answer: `check(0.75)`, or for an exercise in parts `check(a=0.75, b="a2")`."""
        answers = self._by_part((answer, *more) if more else answer, parts)
        if "?" in answers:
            example = ", ".join(f'{letter}="…"' for letter in self.question.parts)
            reply = _("Say which part each answer is for: `check({example})`.")
            return self._reply({"a": Mark("unreadable", reply.format(example=example))}, ["a"], {})
        marks, saved = {}, {}
        for letter, part in self.question.parts.items():
            marks[letter], typed = self._mark(letter, part, answers.get(letter, ""))
            if marks[letter].status != "untried":
                latest.setdefault(self._key, {})[letter] = marks[letter]
                if part.kind.graded:
                    saved[letter] = typed
        return self._reply(marks, [n for n in marks if n in answers] or [*marks], saved)

    def hint(self, number: int | None = None) -> Markdown:
        """The hints so far, one more at each call; or the one hint that has this number."""
        hints = list(enumerate(self.question.hints, 1))
        self._hints_given += number is None
        chosen = hints[: self._hints_given] if number is None else hints[number - 1 : number]
        heading = _("Hint {number} of {count}")
        lines = [f"**{heading.format(number=i, count=len(hints))}**: {text}" for i, text in chosen]
        return Markdown("\n\n".join(lines) or _("There are no more hints."))

    def solution(self) -> Markdown:
        """The worked solution for these numbers: words, answer and code."""
        paragraphs = []
        for letter, part in self.question.parts.items():
            explanation, code = self.working(letter)
            paragraphs += [explanation, "**{}**: {}".format(_("Answer"), part.kind.markdown())]
            paragraphs += [f"```python\n{code}\n```"] * bool(part.solver)
        return Markdown("\n\n".join(paragraphs))

    def working(self, letter: str) -> tuple[str, str]:
        """The words of one part's solution, and code that leaves its result in `answer`."""
        part = self.question.parts[letter]
        words = self._lettered(letter, str(part.explanation or ""))
        if part.solver:
            return words, listing(part.solver, "answer")
        return words, f"answer = {literal(part.kind.answer())}" if part.options else ""

    def _lettered(self, letter: str, text: str) -> str:
        return f"**({letter})** {text}" if len(self.question.parts) > 1 else text

    def _by_part(self, answer: Any, named: dict[str, Any]) -> dict[str, Any]:
        """The answers by letter, with "?" for any that belongs to no part."""
        letters = list(self.question.parts)
        if len(letters) == 1:
            answers = {"a": answer}
        elif isinstance(answer, Mapping):
            answers = dict(answer)
        elif isinstance(answer, list | tuple) and len(answer) == len(letters):
            answers = dict(zip(letters, answer, strict=True))
        else:
            blank = (
                answer is None or answer is ... or (isinstance(answer, str) and is_blank(answer))
            )
            answers = {} if blank else {"?": answer}
        return {name if name in letters else "?": x for name, x in (answers | named).items()}

    def _mark(self, letter: str, part: Part, answer: Any) -> tuple[Mark, Typed]:
        try:
            typed = part.kind.take(answer)
        except ValueError as error:
            return unreadable(part.kind, error), "?"
        return mark(part, typed, self._sample.parts.get(letter) if self.student else None), typed

    def _reply(self, marks: dict[str, Mark], asked: list[str], saved: dict[str, Typed]) -> Verdict:
        note = ""
        if saved and self.student == "":
            note = _("No student id is set, so this answer cannot be graded.")
        verdict = Verdict(marks, asked, self._record(saved), note)
        verdict.announce()
        return verdict

    def _record(self, answers: dict[str, Typed]) -> Record:
        question = (self.id, self.version, self.question.fingerprint, self.student or "")
        if not (self.student and answers):
            return Record(*question, answers, 0)
        record = Record(*question, answers, time.time(), self.question.shown)
        if (earlier := kept.get(self._key)) and earlier.question == record.question:
            record = replace(record, answers=earlier.answers | answers)
        kept[self._key] = record
        return record

    def _banner(self) -> str:
        """Whose numbers these are."""
        if self.student:
            return _("For student {student}.").format(student=escape(self.student))
        if self.student is None:
            return ""
        mend = _("Type your student id in the first code cell, run it, and run this cell again.")
        return "**{}** {}".format(
            _("Sample numbers, not yours.") if self.varies else _("No student id yet."), mend
        )

    def _repr_mimebundle_(self, include: Any = None, exclude: Any = None) -> dict[str, Any]:
        banner = self._banner()
        markdown = f"> {banner}\n\n" * bool(banner) + self.prompt
        if not self.graded:
            markdown += "\n\n" + _("This one is for practice, and is not graded.")
        return bundle(markdown, repr(self), self._record({}))

    def __repr__(self) -> str:
        return unescaped(
            "\n\n".join(filter(None, [f"{self.id} {self.title}", self._banner(), self.prompt]))
        )
