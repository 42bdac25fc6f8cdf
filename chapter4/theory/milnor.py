"""Milnor's six requirements (§4.1), and a search for small tables on which a criterion breaks them.

1. The ranking is complete.            4. A new action does not reorder the old ones.
2. Labels do not matter.               5. Nor does a constant added to one state's row.
3. A dominating action ranks higher.   6. Nor does a repeated row.
"""

import random
from collections.abc import Callable, Iterator
from itertools import combinations, permutations
from typing import Any, NamedTuple

from chapter4.core.choice import Choice
from chapter4.core.display import Bold, Line, Result, Table, Title
from chapter4.core.labels import ByLabel, Label, Labels
from chapter4.core.language import N_, _
from chapter4.core.numbers.scalars import Undecided
from chapter4.core.problem import Problem

Criterion = Callable[[Problem], Choice]

REQUIREMENTS = {
    1: N_("a complete ranking"),
    2: N_("labels do not matter"),
    3: N_("a dominating action ranks higher"),
    4: N_("a new action changes no order"),
    5: N_("a constant added to a row changes no order"),
    6: N_("a repeated row changes no order"),
}
ORDERS = {
    "<": N_("Here {a} ranks above {b}."),
    ">": N_("Here {b} ranks above {a}."),
    "=": N_("Here {a} and {b} tie."),
    "?": N_("Here {a} and {b} are not ranked."),
}
# (states, actions, largest loss, tables to try), the smallest first
SEARCH = [(2, 2, 3, 25), (2, 2, 6, 25), (3, 2, 4, 25), (2, 3, 6, 15), (3, 3, 9, 15), (4, 2, 9, 15)]
SEARCH += [(5, 4, 30, 10)]


class Change(NamedTuple):
    """A change to a table that should not change the order of its actions."""

    requirement: int
    words: str
    details: dict[str, Any]
    after: Problem
    renamed: Labels | None = None  # what the old actions are now called


class Counterexample(Result):
    """A table `.before`, and for requirements 2, 4, 5 and 6 the changed table `.after`.

    `.pair` holds the two actions that the criterion orders wrongly.
    """

    def __init__(
        self, number: int, before: Problem, pair: Labels, orders: str, change: Change | None = None
    ) -> None:
        self.requirement, self.before, self.pair = number, before, pair
        self.after = change.after if change else None
        self._orders, self._change = orders, change

    @property
    def reverses(self) -> bool:
        """Whether one strict order becomes the other, which convinces more than a broken tie."""
        return self._orders in ("<>", "><")

    def working(self) -> list[Line | Table]:
        title = _("A counterexample to requirement {number} ({requirement})")
        a, b = self.pair
        first, *second = (Line(_(ORDERS[order]), a=a, b=b) for order in self._orders)
        blocks: list[Line | Table] = [
            Title(title, number=self.requirement, requirement=_(REQUIREMENTS[self.requirement])),
            self.before.shown(),
            first,
        ]
        if change := self._change:
            blocks += [Line(_(change.words), **change.details), change.after.shown(), *second]
        elif self.requirement == 3:
            blocks.append(Line(_("Yet {a} dominates {b}."), a=a, b=b))
        return blocks


class MilnorReport(Result):
    """The `.counterexamples` found, by the number of the requirement."""

    def __init__(self, counterexamples: dict[int, Counterexample]) -> None:
        self.counterexamples = ByLabel(sorted(counterexamples.items()))

    def working(self) -> list[Line | Table]:
        rows = [
            [f"({n}) {_(name)}", Bold(_("found")) if n in self.counterexamples else _("none found")]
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
            columns = {f"a{j + 1}": _column(rng, states, top) for j in range(actions)}
            for example in _counterexamples(criterion, columns, _changes(columns, rng, top)):
                known = found.get(example.requirement)
                if known is None or example.reverses > known.reverses:
                    found[example.requirement] = example
    return MilnorReport(found)


def _column(rng: random.Random, states: int, top: int) -> list[int]:
    return [int(rng.random() * (top + 1)) for __ in range(states)]


def _changes(columns: dict[str, list[int]], rng: random.Random, top: int) -> Iterator[Change]:
    n, new = len(columns["a1"]), f"a{len(columns) + 1}"
    states, i = [f"θ{k + 1}" for k in range(n)], int(rng.random() * n)
    backwards = tuple(reversed(columns))
    table = {a: columns[a] for a in backwards}
    yield Change(2, N_("Now list the actions backwards."), {}, Problem(loss=table))
    table = dict(zip(backwards, columns.values(), strict=True))
    yield Change(2, N_("Now number the actions backwards."), {}, Problem(loss=table), backwards)
    table = {a: c[1:] + c[:1] for a, c in columns.items()}
    yield Change(2, N_("Now renumber the states."), {}, Problem(loss=table))
    table = columns | {new: _column(rng, n, top + 2)}
    yield Change(4, N_("Now add the action {action}."), {"action": new}, Problem(loss=table))
    for shift in (1, top + 1):
        table = {a: [*c[:i], c[i] + shift, *c[i + 1 :]] for a, c in columns.items()}
        details = {"shift": shift, "state": states[i]}
        yield Change(5, N_("Now add {shift} to the row of {state}."), details, Problem(loss=table))
    table = {a: [*c, c[i]] for a, c in columns.items()}
    repeated = Problem(loss=table, states=[*states, f"{states[i]}′"])
    yield Change(6, N_("Now repeat the row of {state}."), {"state": states[i]}, repeated)


def _counterexamples(
    criterion: Criterion, columns: dict[str, list[int]], changes: Iterator[Change]
) -> Iterator[Counterexample]:
    before = Problem(loss=columns)
    order = _ordering(criterion, before)
    for a, b in permutations(columns, 2):
        gaps = [x - y for x, y in zip(columns[a], columns[b], strict=True)]
        if order(a, b) == "?":
            yield Counterexample(1, before, (a, b), "?")
        elif max(gaps) <= 0 > min(gaps) and order(a, b) != "<":
            yield Counterexample(3, before, (a, b), order(a, b))
    for change in changes:
        new = _ordering(criterion, change.after)
        name = dict(zip(columns, change.renamed or columns, strict=True))
        for a, b in combinations(columns, 2):
            if order(a, b) != new(name[a], name[b]):
                yield Counterexample(
                    change.requirement, before, (a, b), order(a, b) + new(a, b), change
                )


def _ordering(criterion: Criterion, problem: Problem) -> Callable[[Label, Label], str]:
    """How the criterion orders two of the problem's actions, as a key of `ORDERS`."""
    choice = criterion(problem)
    if not isinstance(choice, Choice):
        raise ValueError(_("A criterion must return c4.Choice(problem, scores)."))
    try:
        place = {action: k for k, group in enumerate(choice.ranking) for action in group}
    except Undecided:
        place = {}

    def order(a: Label, b: Label) -> str:
        if a not in place or b not in place:
            return "?"
        return "<" if place[a] < place[b] else ">" if place[a] > place[b] else "="

    return order
