"""Answers that are judged by what they do: an example with a property, or a function."""

import inspect
import math
from collections.abc import Callable, Mapping, Sequence
from copy import deepcopy
from typing import Any

from chapter4.core.language import _
from chapter4.tutor.answers.entries import entries, floats
from chapter4.tutor.answers.kind import Kind
from chapter4.tutor.answers.typed import Typed, Unreadable, plain
from chapter4.tutor.authoring.wording import shown


class Property(Kind):
    """Any number, list or table that passes some tests, such as a counterexample.

    `tests` maps the reply for an answer that fails a test to the test, in the order to try them.
    A test is given exact numbers. In `shape`, None stands for any length up to LONGEST.
    """

    LONGEST = 8
    picks = ("vertices",)

    def __init__(
        self, example: Any, shape: Sequence[int | None], tests: Mapping[str, Callable[[Any], Any]]
    ) -> None:
        self.right, self.shape, self.tests = example, tuple(shape), tests

    def wanted(self) -> str:
        if not self.shape:
            return _("Give one number. Many answers are right.")
        if None in self.shape:
            if len(self.shape) == 1:
                return _("Give a list of numbers. Many answers are right.")
            return _("Give a table of numbers, row by row. Many answers are right.")
        if len(self.shape) == 1:
            return _("Give a list of {count} numbers. Many answers are right.").format(
                count=self.shape[0]
            )
        text = _("Give a table of {rows} rows of {columns} numbers. Many answers are right.")
        return text.format(rows=self.shape[0], columns=self.shape[1])

    def read(self, typed: Typed) -> Any:
        if isinstance(typed, dict) and len(self.shape) == 2:
            raise Unreadable("")  # its keys might be rows or columns
        found = entries(typed, self.shape)
        if max(floats(found).shape, default=0) > self.LONGEST:
            message = _("A smaller example will do: keep to {most} rows and columns.")
            raise Unreadable(message.format(most=self.LONGEST))
        return found

    def adopt(self, value: Any) -> Any:
        return value

    def matches(self, given: Any, target: Any) -> bool:
        return False  # a slip is known by the test that it fails

    def accepts(self, given: Any) -> bool:
        return self.remark(given) is None

    def remark(self, given: Any) -> str | None:
        return next((_(reply) for reply, test in self.tests.items() if not test(given)), None)

    def answer(self) -> Any:
        return self.right

    def markdown(self) -> str:
        return _("for example {example}").format(example=shown(self.right))


class Function(Kind):
    """A function, tried on cases (tuples of arguments) beside a model. For practice: not graded.

    Where the model returns a set, the order of what the student's function returns is free.
    """

    graded = False

    def __init__(self, model: Callable[..., Any], cases: Sequence[tuple[Any, ...]]) -> None:
        self.model, self.cases = model, cases
        self.right = self.adopt(model)
        self.signature = f"{model.__name__}({', '.join(inspect.signature(model).parameters)})"

    def wanted(self) -> str:
        text = _("Give a function, `{signature}`.")
        return text.format(signature=self.signature)

    def take(self, answer: Any) -> Any:
        """What the function returns in each case."""
        if answer is None or answer is ... or (isinstance(answer, str) and not answer.strip()):
            return ""
        if not callable(answer):
            raise Unreadable("")
        results = []
        for case in self.cases:
            try:
                results.append(answer(*deepcopy(case)))
            except Exception as error:
                message = _("Given {case}, your function raised {error}.")
                raise Unreadable(message.format(case=_call(case), error=repr(error))) from error
        return [plain(getattr(result, "best", result)) for result in results]

    def read(self, typed: Typed) -> Any:
        return typed

    def adopt(self, value: Any) -> Any:
        return [value(*deepcopy(case)) for case in self.cases]

    def matches(self, given: Any, target: Any) -> bool:
        return all(map(_agree, given, target))

    def could_accept(self, slip: Any) -> bool:
        return self.accepts([plain(result) for result in slip])

    def remark(self, given: Any) -> str | None:
        results = zip(self.cases, given, self.right, strict=True)
        case, result, __ = next(item for item in results if not _agree(*item[1:]))
        message = _("Given `{case}`, your function returns {result}. Work that case by hand.")
        return message.format(case=_call(case), result=shown(result) or "None")

    def answer(self) -> Any:
        return self.model

    def markdown(self) -> str:
        return _("a function such as the one in the solution")


def _call(case: tuple[Any, ...]) -> str:
    return ", ".join(map(repr, case))


def _agree(result: Typed, right: Any) -> bool:
    if isinstance(right, set | frozenset):
        items = result if isinstance(result, list) else [result]
        return sorted(items, key=str) == sorted(plain(right), key=str)
    return _equal(result, plain(right))


def _equal(one: Typed, other: Typed) -> bool:
    if isinstance(one, list) and isinstance(other, list):
        return len(one) == len(other) and all(map(_equal, one, other))
    if isinstance(one, dict) and isinstance(other, dict):
        return one.keys() == other.keys() and all(_equal(one[key], other[key]) for key in one)
    try:
        return one == other or math.isclose(
            *(floats(entries(x, ())) for x in (one, other)), abs_tol=1e-12
        )
    except ValueError:
        return False
