"""From an exercise as it was written to the variant of one student."""

import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, lru_cache

from chapter4.tutor.authoring.draws import Redraw
from chapter4.tutor.authoring.question import Question

MOST_DRAWS = 5000


def student_key(student: str) -> str:
    """An id without the differences that do not matter: spaces, case and full-width digits."""
    letters = unicodedata.normalize("NFKC", student).casefold()
    return "".join(c for c in letters if c.isprintable() and not c.isspace())


@dataclass(frozen=True)
class Recipe:
    id: str
    title: str
    version: int
    write: Callable[[Question], None]

    @cached_property
    def sample(self) -> Question:
        """The exercise with the numbers that its writer chose."""
        try:
            question = self._attempt(self.id, sample=True)
        except Redraw as reason:
            message = f"Exercise {self.id} needs other sample numbers, since {reason}"
            raise ValueError(message) from reason
        if not question.parts:
            raise ValueError(f"Exercise {self.id} asks nothing: call q.ask or q.choose.")
        return question

    @property
    def graded(self) -> bool:
        return any(part.kind.graded for part in self.sample.parts.values())

    @lru_cache(1024)  # noqa: B019
    def variant(self, student: str) -> Question:
        """The student's first draw that keeps the exercise's point and is not the sample."""
        key = student_key(student)
        if not key:
            return self.sample
        for attempt in range(MOST_DRAWS):
            try:
                question = self._attempt(f"{self.id}|{key}|{attempt}", sample=False)
            except Redraw:
                continue
            if not question.drawn or question.drawn != self.sample.drawn:
                return question
        raise ValueError(
            f"Exercise {self.id} found no numbers in {MOST_DRAWS} draws. "
            "Widen its options or loosen what it requires."
        )

    def _attempt(self, seed: str, sample: bool) -> Question:
        question = Question(seed, sample)
        self.write(question)
        return question
