"""What the exercises on finite tables share: ways to draw a table, to ask, and to go wrong."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from itertools import product
from typing import Any

import sympy as sp

import chapter4 as c4
from chapter4.tutor import N_, Actions, Question, Rule
from chapter4.tutor.answers.names import by_name, places_named
from chapter4.tutor.answers.typed import Typed
from chapter4.tutor.authoring.draws import Redraw
from chapter4.tutor.bank import board

TURNED_ROUND = N_(
    "That is the probability of the evidence given the state. The question runs the other way."
)
COMPLEMENT = N_("That is the probability of the opposite event. Check which one is asked for.")


class NamedRules(Actions):
    """Some of the four rules for x1 and x2, by name or written out: δ2 or (a1, a2)."""

    NAMES = ("δ1", "δ2", "δ3", "δ4")
    LABELS = (*NAMES, *product(("a1", "a2"), repeat=2))

    def named(self, typed: Typed) -> frozenset[int]:
        if isinstance(typed, dict):
            typed = by_name(typed, ("x1", "x2"))
        if isinstance(typed, str) and "x" in typed.casefold():  # a1 if x1, a2 if x2
            actions = ("a1", "a2")
            rule = Rule(dict.fromkeys(("x1", "x2"), actions), actions).read(typed)
            return frozenset(2 * first + second for first, second in product(*rule))
        if isinstance(typed, str):
            typed = typed.replace("=", ",")  # both at once: δ2 = (a1, a2)
        return frozenset(i % len(self.NAMES) for i in places_named(typed, self.LABELS))


def near(q: Question, table: list[list[int]], spread: int = 1, step: int = 1) -> list[list[int]]:
    """The table with each entry moved by a few steps, so that its story stays believable."""
    moves = q.draw([[0] * len(row) for row in table], range(-spread, spread + 1))
    return [
        [x + step * move for x, move in zip(row, row_moves, strict=True)]
        for row, row_moves in zip(table, moves, strict=True)
    ]


def rising(table: list[list[int]]) -> list[list[int]]:
    """For states that go from low to high: more demand must not bring less profit."""
    return [sorted(outcomes) for outcomes in table]


def named(columns: Sequence[Any]) -> dict[str, Any]:
    return {f"a{j}": column for j, column in enumerate(columns, 1)}


def two_mistakes(
    states: Sequence[str], actions: Sequence[str], first: Any, second: Any, prior: Any = None
) -> c4.Problem:
    """Each of two actions suits one state. The wrong one loses `first` or `second`, by state."""
    losses = [[0, first], [second, 0]]
    return c4.Problem(loss=losses, rows="states", states=states, actions=actions, prior=prior)


def as_losses(problem: c4.Problem) -> c4.Problem:
    """The same numbers, misread as losses."""
    return problem.changed(sense="loss")


def as_payoffs(problem: c4.Problem) -> c4.Problem:
    """The same numbers, misread as payoffs."""
    return problem.changed(sense="payoff")


def evenly(problem: c4.Problem) -> c4.Problem:
    """The problem of a student who forgets the prior."""
    n = len(problem.states)
    return problem.with_prior([sp.Rational(1, n)] * n)


def turned(rows: Iterable[Sequence[Any]]) -> list[list[Any]]:
    return [list(column) for column in zip(*rows, strict=True)]


def r_prime(result: Any) -> list[list[Any]]:
    """The r′ of an extensive form, with a row for each observation."""
    return [
        [result.marginal[x] * score for score in choice.scores.values()]
        for x, choice in result.choices.items()
    ]


def crossing(
    choose: Callable[[Any], c4.Choice], first: Any, second: Any, low: Any = 0, high: Any = 1
) -> sp.Expr:
    """The t at which two actions tie, when `choose(t)` scores both linearly from low to high."""
    start, end = (s[first] - s[second] for s in (choose(low).scores, choose(high).scores))
    return low + (high - low) * start / (start - end)


def also_slip(q: Question, reply: str, answer: Any) -> None:
    """A slip that changes nobody's numbers: where it gives the right answer, it is left out."""
    with suppress(Redraw):
        q.slip(reply, answer)


def ask_best(q: Question, text: str, choice: c4.Choice, kind: type[Actions] = Actions) -> None:
    """Ask for the best actions, after a part that has asked for their scores."""
    scores = dict(choice.scores)
    names, values = list(scores), list(scores.values())
    q.ask(text, kind(choice.best, names), names=names, best=choice.best)
    if choice.sense == "loss":
        q.slip("That is the largest score. Here a smaller score is better.", choice.ranking[-1])

        @q.solution(
            "Here a smaller score is better. For {names}, the scores just found give "
            "${work}$. So choose {best}.",
            work=board.smallest(values),
        )
        def smallest() -> object:
            return [a for a in scores if scores[a] == min(scores.values())]

    else:
        q.slip("That is the smallest score. Here a larger score is better.", choice.ranking[-1])

        @q.solution(
            "Here a larger score is better. For {names}, the scores just found give "
            "${work}$. So choose {best}.",
            work=board.largest(values),
        )
        def largest() -> object:
            return [a for a in scores if scores[a] == max(scores.values())]
