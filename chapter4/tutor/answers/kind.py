"""What every kind of answer can do."""

from abc import ABC, abstractmethod
from typing import Any

from chapter4.core.display import Result
from chapter4.core.language import _
from chapter4.core.problem import Problem
from chapter4.tutor.answers.typed import Typed, Unreadable, plain


class Kind(ABC):
    """The right answer to one part of an exercise, and how to compare another with it."""

    right: Any  # in the form that `read` gives
    graded = True
    picks: tuple[str, ...] = ()  # the attributes of a library result that can be such an answer
    # What the author said outright. Otherwise the question's words tell: see topic.py.
    unit: str | None = None
    side = ""

    @abstractmethod
    def wanted(self) -> str:
        """A sentence that says what shape of answer to give, and how precisely."""

    @abstractmethod
    def read(self, typed: Typed) -> Any:
        """The student's answer in a form to compare. Raises ValueError if it has none."""

    @abstractmethod
    def answer(self) -> Any:
        """The right answer as a value that the checker accepts."""

    @abstractmethod
    def markdown(self) -> str:
        """The right answer for a reader."""

    def take(self, answer: Any) -> Any:
        """An answer as it is checked and saved."""
        if isinstance(answer, Result) and not isinstance(answer, Problem):
            name = next((name for name in self.picks if hasattr(answer, name)), None)
            if name is None:
                raise Unreadable(_("That is a whole result. Pick out the part that is asked for."))
            answer = getattr(answer, name)
        return plain(answer)

    def adopt(self, value: Any) -> Any:
        """A value that the exercise's writer computed, in the form that `read` gives."""
        return self.read(self.take(value))

    def matches(self, given: Any, target: Any) -> bool:
        return bool(given == target)

    def roughly(self, given: Any, target: Any) -> bool:
        """Whether the answer is the target, rounded further than was asked for."""
        return False

    def accepts(self, given: Any) -> bool:
        return self.matches(given, self.right)

    def could_accept(self, slip: Any) -> bool:
        """Whether a student who made this slip might pass."""
        return self.accepts(slip)

    def remark(self, given: Any) -> str | None:
        """What can be said of a wrong answer that matches none of the exercise's own slips."""
        return None
