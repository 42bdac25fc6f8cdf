"""What the exercises on trees share: their slips, their questions, and rolling back written out."""

from collections.abc import Callable, Iterator
from typing import Any

import sympy as sp

from chapter4 import Chance, Tree, roll_back
from chapter4.core.nodes import Node
from chapter4.results.rollback import Rollback
from chapter4.tutor import N_, Actions, Question
from chapter4.tutor.authoring.question import Solver
from chapter4.tutor.authoring.wording import shown
from chapter4.tutor.bank import board

COST_FORGOTTEN = N_("You have left out a cost. Take it off every outcome that lies beyond it.")
COST_TWICE = N_(
    "You have counted a cost twice. Take it off the outcomes or off their average, not off both."
)
AVERAGED = N_(
    "You have taken an average at a decision. At a square you choose, so keep the best branch."
)
SUNK = N_("You have counted money that is already spent. It is gone whichever branch is taken.")

STRONG, WEAK = N_("strong"), N_("weak")
PROMISING, UNPROMISING = N_("promising"), N_("unpromising")


def solved(root: Node) -> Rollback:
    return roll_back(Tree(payoff=root))


def moves(result: Rollback, *labels: str) -> dict[Any, Any]:
    """The value of each of these branches of the node, or of all of them."""
    assert result.fork
    return {label: result.at(label).value for label in labels or result.fork.labels}


def averaged(result: Rollback) -> Rollback:
    """The work of a student who takes every decision for an even chance."""
    forks = [
        fork if fork.p else fork._replace(p=(sp.Rational(1, len(fork.labels)),) * len(fork.labels))
        for fork in result.tree.forks
    ]
    return roll_back(result.tree.changed(forks=forks))


def demand(p: Any, strong: Any, weak: Any) -> Chance:
    return Chance({STRONG: (p, strong), WEAK: (1 - p, weak)}, name=N_("demand"))


def report(m: Any, promising: Any, unpromising: Any) -> Chance:
    return Chance({PROMISING: (m, promising), UNPROMISING: (1 - m, unpromising)})


def sums(result: Rollback) -> board.Working:
    """A line for each node, named by the path to it, from the ends back to the root."""

    def lines(node: Rollback, path: tuple[Any, ...]) -> Iterator[tuple[str, board.Working]]:
        if not (fork := node.fork):
            return
        following = [node.after(j) for j in range(len(fork.labels))]
        for label, after in zip(fork.labels, following, strict=True):
            yield from lines(after, (*path, label))
        values = [after.value for after in following]
        if fork.p:
            sign, work = "○", board.weighted([*map(sp.Rational, fork.p)], values)
        else:
            best = "min" if node.solution.sense == "loss" else "max"
            template = f"\\{best}({', '.join('#' * len(values))})"
            sign, work = "□", board.step(node.value, template, *values)
        yield f"{sign} {' → '.join(map(shown, path or [N_('the root')]))}", work

    return board.Working(lambda: board.bullets(lines(result, ())))


def rolled_back(q: Question, result: Rollback) -> Callable[[Solver], Solver]:
    """The solution that draws the tree and gives the sum at each node."""
    return q.solution(
        "Draw the tree, and write at each end the total of all the money on the way to it. "
        "Then work back to the root: average at each ○, and keep the best branch at each "
        "□.\n\n{tree}\n\n{work}",
        tree=result,
        work=sums(result),
    )


def ask_first_move(q: Question, text: str, result: Rollback) -> None:
    """Ask for the best branch at the root, after a part that has asked for the values."""
    values = moves(result)
    q.require(len(result.best) == 1)
    q.ask(text, Actions(result.best, values), names=list(values), best=result.best)
    if result.tree.sense == "loss":
        q.slip("That has the largest expected cost. Here less is better.", _worst(result))

        @q.solution(
            "At a decision, keep the branch with the least expected cost. For {names}, that "
            "is ${work}$. The best first move: {best}.",
            work=board.smallest(values.values()),
        )
        def least() -> object:
            return [move for move in values if values[move] == min(values.values())]

    else:
        q.slip("That branch has the smallest value. Here more is better.", _worst(result))

        @q.solution(
            "At a decision, keep the branch with the largest value. For {names}, that is "
            "${work}$. The best first move: {best}.",
            work=board.largest(values.values()),
        )
        def most() -> object:
            return [move for move in values if values[move] == max(values.values())]


def _worst(result: Rollback) -> Any:
    values = moves(result)
    return (max if result.solution.sense == "loss" else min)(values, key=values.__getitem__)
