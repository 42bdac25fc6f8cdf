"""Several criteria on one problem, side by side."""

from collections.abc import Iterator, Mapping
from typing import Any

from chapter4.core.choice import Choice
from chapter4.core.display import GAP, MAX_COLUMNS, Bold, Line, Result, Table, Title, abridge
from chapter4.core.language import _
from chapter4.core.numbers.scalars import Undecided
from chapter4.core.problem import Problem


class Comparison(Result, Mapping[str, Choice]):
    """A `Choice` for each criterion, under the name of its function."""

    def __init__(self, problem: Problem, choices: dict[str, Choice]) -> None:
        self.problem, self._choices = problem, choices

    def __getitem__(self, name: str) -> Choice:
        return self._choices[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._choices)

    def __len__(self) -> int:
        return len(self._choices)

    def working(self) -> list[Line | Table]:
        columns = abridge(len(self.problem.actions), MAX_COLUMNS - 1)
        header = [GAP if j is None else self.problem.actions[j] for j in columns]
        rows = [self._row(choice, columns) for choice in self.values()]
        return [
            Title(_("The criteria compared")),
            Table([_("criterion"), *header, _("best")], rows),
        ]

    def _row(self, choice: Choice, columns: list[int | None]) -> list[Any]:
        try:
            best = list(choice.best)
        except Undecided:
            best = []
        scores = [GAP if j is None else choice.entries[j].item() for j in columns]
        marked = [
            Bold(score) if j is not None and self.problem.actions[j] in best else score
            for j, score in zip(columns, scores, strict=True)
        ]
        return [choice.heading().render(False), *marked, best or "?"]
