"""Several criteria on one problem, side by side."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import Any

from chapter4.core.choice import Choice
from chapter4.core.display import (
    MAX_COLUMNS,
    Line,
    Result,
    Table,
    Title,
    abridged,
    entry,
    immutable,
)
from chapter4.core.language import _
from chapter4.core.problem import Problem


@immutable
class Comparison(Result, Mapping[str, Choice]):
    """A `Choice` for each criterion, under the name of its function."""

    problem: Problem
    _choices: dict[str, Choice]

    def __getitem__(self, name: str) -> Choice:
        return self._choices[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._choices)

    def __len__(self) -> int:
        return len(self._choices)

    def working(self) -> list[Line | Table]:
        actions = self.problem.actions

        def line(name: str, cell: Callable[[int], Any], best: Any) -> list[Any]:
            return [name, *abridged(len(actions), cell, MAX_COLUMNS - 1), best]

        def row(x: Choice) -> list[Any]:
            best = [actions[j] for j in x.leaders] or "?"
            return line(x.heading().render(False), partial(entry, x.entries, x.leaders), best)

        header = line(_("criterion"), actions.__getitem__, _("best"))
        return [Title(_("The criteria compared")), Table(header, [*map(row, self.values())])]
