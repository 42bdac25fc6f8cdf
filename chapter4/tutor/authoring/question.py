"""The form in which an exercise is written: a function that fills in a Question."""

import html
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from string import ascii_lowercase, ascii_uppercase
from typing import Any

from chapter4.core.language import _, using
from chapter4.tutor.answers.kind import Kind
from chapter4.tutor.answers.labelled import Options
from chapter4.tutor.authoring.draws import Draws, Redraw, digest
from chapter4.tutor.authoring.pictures import without_pictures
from chapter4.tutor.authoring.wording import fill

Solver = Callable[[], Any]


@dataclass(frozen=True)
class Text:
    """English text with placeholders. It is translated and filled in only when it is shown."""

    template: str
    values: Mapping[str, Any]

    def __str__(self) -> str:
        return fill(self.template, self.values)


@dataclass(frozen=True)
class Slip:
    reply: Text
    answer: Any  # as the writer gave it
    value: Any  # as the kind compares it


@dataclass
class Part:
    """One thing that is asked."""

    text: Text
    kind: Kind
    options: dict[str, Text] = field(default_factory=dict)
    slips: list[Slip] = field(default_factory=list)
    early: list[Callable[..., Any]] = field(default_factory=list)  # see `rounded_early`
    explanation: Text | None = None
    solver: Solver | None = None
    setting: tuple[Text, ...] = ()  # the story, and the parts before this one

    @property
    def templates(self) -> list[str]:
        """The words that the part stands on, its own first."""
        return [text.template for text in (self.text, *self.setting)]


class Question(Draws):
    """One variant of an exercise. Keyword arguments fill placeholders, here and in later text."""

    def __init__(self, seed: str, sample: bool) -> None:
        super().__init__(seed, sample)
        self.story: list[Text] = []
        self.parts: dict[str, Part] = {}
        self.hints: list[Text] = []
        self.orders: list[list[int]] = []
        self._values: dict[str, Any] = {}

    def tell(self, text: str, /, **values: Any) -> None:
        """Set the scene for the parts that follow."""
        self.story.append(self._text(text, values))

    def ask(self, text: str, kind: Kind, /, **values: Any) -> None:
        """Ask for an answer. Asking more than once makes parts (a), (b) and so on."""
        if not isinstance(kind, Kind):
            raise ValueError(
                _("The answer needs its kind, as in Number(0.3) or Actions(best, among).")
            )
        setting = (*self.story, *(part.text for part in self.parts.values()))
        part = Part(self._text(text, values), kind, setting=setting)
        self.parts[ascii_lowercase[len(self.parts)]] = part

    def choose(self, text: str, right: str, wrong: Mapping[str, str], /, **values: Any) -> None:
        """Ask a multiple-choice question. `wrong` maps each wrong option to the reply it gets."""
        options = [right, *wrong]
        order = self._shuffled(range(len(options)))
        self.orders.append(order)
        self.ask(text, Options(len(options), order.index(0)), **values)
        for letter, i in zip(ascii_uppercase, order, strict=False):
            self._part.options[letter] = self._text(options[i], {})
            if i:
                self.slip(wrong[options[i]], letter)

    def slip(self, reply: str, answer: Any, /, **values: Any) -> None:
        """Name a wrong answer to the last part. Numbers that would make it right are redrawn."""
        value = self._part.kind.adopt(answer)
        if self._part.kind.could_accept(value):
            raise Redraw(f"this slip gives the right answer: {reply}")
        self._part.slips.append(Slip(self._text(reply, values), answer, value))

    def rounded_early(self, work: Callable[[Callable[[Any], float]], Any]) -> None:
        """Recognise early rounding. `work(r)` is the answer with r applied to the steps."""
        self._part.early.append(work)

    def hint(self, text: str, /, **values: Any) -> None:
        self.hints.append(self._text(text, values))

    def solution(self, text: str, /, **values: Any) -> Callable[[Solver], Solver]:
        """Explain the last part. The function that this decorates is shown as its code."""
        part = self._part
        part.explanation = self._text(text, values)

        def keep(solver: Solver) -> Solver:
            part.solver = solver
            return solver

        return keep

    @property
    def fingerprint(self) -> str:
        """A short code that changes whenever the numbers or the order of the parts' options do."""
        return f"{digest(repr((self.drawn, self.orders, len(self.parts)))):016x}"[:10]

    @cached_property
    def shown(self) -> str:
        """A short code that changes with any number in the text, even one that is not drawn."""
        with using("en"):
            texts: list[object] = [*self.story]
            for part in self.parts.values():
                texts += [part.text, *part.options.values(), part.kind.wanted()]
            words = html.unescape(without_pictures(" ".join(map(str, texts))))
            numbers = re.findall(r"[-−]?\d+", words)
        return f"{digest(' '.join(numbers)):016x}"[:10]

    @property
    def _part(self) -> Part:
        if not self.parts:
            raise ValueError("Call q.ask or q.choose before giving a slip or a solution.")
        return next(reversed(self.parts.values()))

    def _text(self, template: str, values: dict[str, Any]) -> Text:
        self._values = self._values | values
        return Text(template, self._values)
