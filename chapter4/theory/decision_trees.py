"""Decision trees (the second supplement): average at a chance node, and choose at a decision."""

from typing import Any

from chapter4.core.arguments import checked
from chapter4.core.numbers.arrays import Array, Exact
from chapter4.core.tree import Tree
from chapter4.results.rollback import Rollback, Rolled
from chapter4.solvers.events import known_events
from chapter4.solvers.paths import in_utility


@checked
def roll_back(tree: Tree, utility: Any = None) -> Rollback:
    """Work from the ends to the root: V = Σ p·(c + V′) by chance, and the best c + V′ by choice.

    >>> from chapter4 import Chance, Decision
    >>> market = Chance({"good": (0.7, 1000), "poor": (0.3, -200)})
    >>> plant = roll_back(Tree(payoff=Decision({"build": market - 300, "wait": 0})))
    >>> plant.best, plant.value, plant.profile
    (('build',), 340, {-500: 3/10, 700: 7/10})
    """
    forks, stages, u = in_utility(tree, utility)  # a utility sees whole outcomes, at the ends
    solved = Rolled(tree, "payoff" if u else tree.sense, forks, stages, u, scores := [])
    V: list[Array] = []
    for stage in stages:  # all the nodes that are equally far from the ends, a row for each
        score = stage.cash + stage.following(V)
        V.append((stage.p * score).sum(axis=1) if stage.p else solved.best_of(score, axis=1))
        scores.append(score)
    return Rollback.of(solved, V[-1][0])


def value_of_knowing(tree: Tree, about: Any) -> Any:
    """Σ P(e)·V(the tree in which e is certain) − V(the tree), over the outcomes e of events."""
    informed = sum((p * roll_back(t).ahead for p, t in known_events(tree, about)), Exact(0))
    return tree.as_losses(roll_back(tree).ahead - informed).settled().item()
