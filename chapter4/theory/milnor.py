"""Milnor's six requirements (§4.1), and a search for small tables on which a criterion breaks them.

1. The ranking is complete.            4. A new action does not reorder the old ones.
2. Labels do not matter.               5. Nor does a constant added to one state's row.
3. A dominating action ranks higher.   6. Nor does a repeated row.
"""

import random
from collections.abc import Callable, Iterator
from itertools import combinations, permutations
from typing import Any

from ..core.choice import Choice
from ..core.display import Line, Result, Table, Title
from ..core.labels import ByLabel, Label
from ..core.language import N_, _
from ..core.numbers import Undecided
from ..core.problem import Problem

Criterion = Callable[[Problem], Choice]
Columns = dict[str, list[int]]

REQUIREMENTS = {
    1: N_("a complete ranking"),
    2: N_("labels do not matter"),
    3: N_("a dominating action ranks higher"),
    4: N_("a new action changes no order"),
    5: N_("a constant added to a row changes no order"),
    6: N_("a repeated row changes no order"),
}
# (states, actions, largest loss, tables to try), the smallest first
SEARCH = [(2, 2, 2, 25), (2, 2, 6, 25), (3, 2, 4, 25), (2, 3, 6, 15), (3, 3, 9, 15), (4, 2, 9, 15)]
SEARCH += [(5, 4, 30, 10)]


class Counterexample(Result):
    """A table `.before`, and for requirements 2, 4, 5 and 6 the changed table `.after`.

    `.pair` holds the two actions that the criterion orders wrongly.
    """

    def __init__(self, number: int, problems: list[Problem], pair: Any, orders: list[str]) -> None:
        self.requirement, self.pair, self._orders = number, pair, tuple(orders)
        self.before, self.after = problems[0], problems[1] if len(problems) > 1 else None

    def working(self) -> list[Line | Table]:
        title = _("Requirement {number} is broken: {requirement}")
        name = _(REQUIREMENTS[self.requirement])
        blocks: list[Line | Table] = [Title(title, number=self.requirement, requirement=name)]
        says = {
            "<": _("Here {a} ranks above {b}."),
            ">": _("Here {b} ranks above {a}."),
            "=": _("Here {a} and {b} tie."),
            "?": _("Here {a} and {b} are not ranked."),
        }
        a, b = self.pair
        for problem, order in zip((self.before, self.after), self._orders, strict=False):
            blocks += [problem.shown(), Line(says[order], a=a, b=b)] if problem else []
        if self.requirement == 3:
            blocks.append(Line(_("Yet {a} dominates {b}."), a=a, b=b))
        return blocks


class MilnorReport(Result):
    """The `.counterexamples` found, by the number of the requirement."""

    def __init__(self, counterexamples: dict[int, Counterexample]) -> None:
        self.counterexamples = ByLabel(sorted(counterexamples.items()))

    def working(self) -> list[Line | Table]:
        rows = [
            [f"({n}) {_(name)}", _("found") if n in self.counterexamples else _("none found")]
            for n, name in REQUIREMENTS.items()
        ]
        return [
            Title(_("Milnor's requirements")),
            Table([_("requirement"), _("counterexample")], rows),
            Line(_("Only small tables were searched, so a requirement may fail on a larger one.")),
        ]


def milnor(criterion: Criterion) -> MilnorReport:
    """Search small loss tables for a counterexample to each of the six requirements.

    >>> from chapter4 import laplace
    >>> list(milnor(laplace).counterexamples)
    [6]
    """
    found: dict[int, Counterexample] = {}
    rng = random.Random(4)
    for states, actions, top, count in SEARCH:
        for __ in range(count):
            names = [f"a{j + 1}" for j in range(actions)]
            columns = {name: _column(rng, states, top) for name in names}
            before = Problem(loss=columns)
            places = _places(criterion, before)
            for number, after in _trials(columns, rng, top):
                if number not in found and (
                    broken := _broken(number, criterion, before, places, after)
                ):
                    found[number] = broken
    return MilnorReport(found)


def _column(rng: random.Random, states: int, top: int) -> list[int]:
    return [int(rng.random() * (top + 1)) for __ in range(states)]


def _trials(columns: Columns, rng: random.Random, top: int) -> Iterator[tuple[int, Any]]:
    """Each requirement, with the table on which to test it, as keywords for `Problem`."""
    n = len(columns["a1"])
    states, i = [f"θ{k + 1}" for k in range(n)], int(rng.random() * n)
    yield 1, None
    yield 3, None
    yield 2, {"loss": dict(reversed(columns.items()))}
    yield 2, {"loss": dict(zip(reversed(columns), columns.values(), strict=True)), "swap": True}
    yield 2, {"loss": {a: c[1:] + c[:1] for a, c in columns.items()}}
    yield 4, {"loss": columns | {f"a{len(columns) + 1}": _column(rng, n, top + 2)}}
    for shift in (1, top + 1):
        yield 5, {"loss": {a: [*c[:i], c[i] + shift, *c[i + 1 :]] for a, c in columns.items()}}
    repeated = {a: [*c, c[i]] for a, c in columns.items()}
    yield 6, {"loss": repeated, "states": [*states, f"{states[i]}′"]}


def _places(criterion: Criterion, problem: Problem) -> dict[Label, int]:
    """Each action's place in the criterion's ranking; empty if it gives no ranking."""
    choice = criterion(problem)
    if not isinstance(choice, Choice):
        raise ValueError(_("A criterion must return c4.Choice(problem, scores)."))
    try:
        return {action: place for place, group in enumerate(choice.ranking) for action in group}
    except Undecided:
        return {}


def _order(places: dict[Label, int], a: Label, b: Label) -> str:
    if a not in places or b not in places:
        return "?"
    return "<" if places[a] < places[b] else ">" if places[a] > places[b] else "="


def _broken(
    number: int, criterion: Criterion, before: Problem, places: dict[Label, int], change: Any
) -> Counterexample | None:
    if change is None:
        losses = dict(zip(before.actions, before.table.T, strict=True))
        for a, b in permutations(before.actions, 2):
            order = _order(places, a, b)
            dominates = all(losses[a] <= losses[b]) and any(losses[a] < losses[b])
            if order == "?" if number == 1 else dominates and order != "<":
                return Counterexample(number, [before], (a, b), [order])
        return None
    swap = change.pop("swap", False)
    after = Problem(**change)
    new = _places(criterion, after)
    renamed = dict(zip(before.actions, after.actions if swap else before.actions, strict=True))
    for a, b in combinations(before.actions, 2):
        if _order(places, a, b) != _order(new, renamed[a], renamed[b]):
            orders = [_order(places, a, b), _order(new, a, b)]
            return Counterexample(number, [before, after], (a, b), orders)
    return None
