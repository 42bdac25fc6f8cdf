"""A search for small tables on which a criterion breaks one of Milnor's requirements."""

import random
from collections.abc import Callable, Iterator
from itertools import combinations, permutations
from typing import Any, NamedTuple

from chapter4.core.choice import Choice
from chapter4.core.labels import Label, Labels
from chapter4.core.language import N_, _
from chapter4.core.numbers.scalars import Undecided
from chapter4.core.problem import Problem

Criterion = Callable[[Problem], Choice]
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


class Breach(NamedTuple):
    """Two actions that a criterion orders wrongly, and how it orders them before and after."""

    requirement: int
    before: Problem
    pair: Labels
    orders: str
    change: Change | None = None


def breaches(criterion: Criterion) -> dict[int, Breach]:
    """The first of each requirement, or the first in which one strict order becomes the other."""
    found: dict[int, Breach] = {}
    rng = random.Random(4)
    for states, actions, top, count in SEARCH:
        for __ in range(count):
            columns = {f"a{j + 1}": _random_column(rng, states, top) for j in range(actions)}
            for new in _counterexamples(criterion, columns, _changes(columns, rng, top)):
                old = found.setdefault(new.requirement, new)
                found[new.requirement] = max(old, new, key=lambda x: x.orders in ("<>", "><"))
    return found


def _random_column(rng: random.Random, states: int, top: int) -> list[int]:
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
    table = columns | {new: _random_column(rng, n, top + 2)}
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
) -> Iterator[Breach]:
    before = Problem(loss=columns)
    order = _ordering(criterion, before)
    for a, b in permutations(columns, 2):
        gaps = [x - y for x, y in zip(columns[a], columns[b], strict=True)]
        if order(a, b) == "?":
            yield Breach(1, before, (a, b), "?")
        elif max(gaps) <= 0 > min(gaps) and order(a, b) != "<":
            yield Breach(3, before, (a, b), order(a, b))
    for change in changes:
        new = _ordering(criterion, change.after)
        name = dict(zip(columns, change.renamed or columns, strict=True))
        for a, b in combinations(columns, 2):
            if order(a, b) != new(name[a], name[b]):
                yield Breach(change.requirement, before, (a, b), order(a, b) + new(a, b), change)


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
