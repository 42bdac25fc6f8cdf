"""An exercise as one student meets it: the question, the check, the hints and the solution."""

import json
from collections.abc import Mapping
from typing import Any

from chapter4.core.display import escape
from chapter4.core.language import _
from chapter4.tutor.answers.typed import Typed, is_blank
from chapter4.tutor.authoring.listing import listing, literal
from chapter4.tutor.authoring.question import Part
from chapter4.tutor.authoring.recipe import Recipe, student_key
from chapter4.tutor.authoring.wording import Markdown
from chapter4.tutor.marking import Mark, mark, unreadable
from chapter4.tutor.record import session
from chapter4.tutor.record.records import HINT, SOLUTION, Asked, Record, step
from chapter4.tutor.record.standing import Standing, identify, standing
from chapter4.tutor.verdict import SIGNS, Verdict, unescaped


class Help(Markdown):
    """A hint or a solution. Like every output of an exercise, it carries the record."""

    record: Record

    def _repr_mimebundle_(self, include: Any = None, exclude: Any = None) -> session.Bundle:
        return session.carried(self.record)


class Exercise:
    """One exercise, with the numbers of one student."""

    def __init__(self, recipe: Recipe, student: str | None) -> None:
        self.id, self.version, self.student = recipe.id, recipe.version, student
        self._recipe, self._sample = recipe, recipe.sample
        self.question = recipe.variant(student or "")
        self._hints_given = 0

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
            paragraphs.append(self.lettered(letter, str(part.text)))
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
        return Markdown("\n\n".join(self.lettered(n, part.kind.markdown()) for n, part in parts))

    def check(self, answer: Any = "", *more: Any, **parts: Any) -> Verdict:
        """Check an answer: `check(0.75)`, or for an exercise in parts `check(a=0.75, b="a2")`."""
        answers = self._by_part((answer, *more) if more else answer, parts)
        if "?" in answers:
            example = ", ".join(f'{letter}="…"' for letter in self.question.parts)
            reply = _("Say which part each answer is for: `check({example})`.")
            return self._reply({"a": Mark("unreadable", reply.format(example=example))}, ["a"], [])
        marks, steps = {}, []
        for letter, part in self.question.parts.items():
            marks[letter], typed = self._mark(letter, part, answers.get(letter, ""))
            status = marks[letter].status
            if status != "untried":  # a function cannot be saved, so its verdict stands for it
                steps.append((letter, typed if part.kind.graded else status, status == "correct"))
        return self._reply(marks, [n for n in marks if n in answers] or [*marks], steps)

    def hint(self, number: int | None = None) -> Markdown:
        """The hints so far, one more at each call; or the one hint that has this number."""
        hints = list(enumerate(self.question.hints, 1))
        self._hints_given += number is None
        chosen = hints[: self._hints_given] if number is None else hints[number - 1 : number]
        heading = _("Hint {number} of {count}")
        lines = [f"**{heading.format(number=i, count=len(hints))}**: {text}" for i, text in chosen]
        text = "\n\n".join(lines) or _("There are no more hints.")
        return self._help(text, *((HINT, i, False) for i, __ in chosen))

    def solution(self) -> Markdown:
        """The worked solution for these numbers: words, answer and code."""
        paragraphs = []
        for letter, part in self.question.parts.items():
            explanation, code = self.working(letter)
            paragraphs += [explanation, "**{}**: {}".format(_("Answer"), part.kind.markdown())]
            paragraphs += [f"```python\n{code}\n```"] * bool(part.solver)
        return self._help("\n\n".join(paragraphs), (SOLUTION, "", False))

    def working(self, letter: str) -> tuple[str, str]:
        """The words of one part's solution, and code that leaves its result in `answer`."""
        part = self.question.parts[letter]
        words = self.lettered(letter, str(part.explanation or ""))
        if part.solver:
            return words, listing(part.solver, "answer")
        return words, f"answer = {literal(part.kind.answer())}" if part.options else ""

    def lettered(self, letter: str, text: str) -> str:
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

    @property
    def _asked(self) -> Asked:
        return identify(self._recipe, self.student or "")

    def standing(self, record: Record) -> Standing:
        return standing(record, self.id, {self.version: self._recipe})

    def _help(self, text: str, *steps: tuple[str, Any, bool]) -> Markdown:
        shown = Help(text)
        shown.record = session.add(self.student or "", self._asked, *steps)
        return shown

    def _reply(
        self, marks: dict[str, Mark], asked: list[str], steps: list[tuple[str, Any, bool]]
    ) -> Verdict:
        record = session.add(self.student or "", self._asked, *steps)
        note, earlier = session.unwritten.get(student_key(record.student), ""), []
        if not self.student:
            lost = steps if self.student == "" and self.graded else []
            record = Record("", (step(self._asked, letter, given) for letter, given, __ in lost))
            note = _("No student id is set, so this answer cannot be graded.") if lost else ""
        elif any(
            s.ticked and s.what in asked and marks[s.what].status != "correct"
            for s in record.of(self.id)
        ):
            earlier = [n for n, best in self.standing(record).marks.items() if best == "correct"]
        verdict = Verdict(marks, asked, self._asked, record, note, frozenset(earlier))
        verdict.announce()
        return verdict

    def so_far(self, record: Record) -> str:
        """The best attempt at each part, and the help that was taken."""
        found, pieces = self.standing(record), []
        for letter, part in self.question.parts.items():
            if letter in found.marks:
                typed = json.loads(found.answers[letter]) if part.kind.graded else ""
                text = escape(str(typed) if isinstance(typed, str) else str(typed).replace("'", ""))
                pieces.append(self.lettered(letter, f"{SIGNS[found.marks[letter]]} {text}"))
        if found.hints:
            pieces.append(_("hints read: {count}").format(count=found.hints))
        if found.opened_at is not None:
            pieces.append(_("solution opened"))
        return _("So far: {work}").format(work=" · ".join(pieces)) if pieces else ""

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
        record = session.record_of(self.student) if self.student else Record("")
        if so_far := self.so_far(record):
            markdown += f"\n\n> {so_far}"
        shown = {"text/markdown": markdown, "text/plain": repr(self)}
        return shown | session.carried(record, self._asked)

    def __repr__(self) -> str:
        return unescaped(
            "\n\n".join(filter(None, [f"{self.id} {self.title}", self._banner(), self.prompt]))
        )
