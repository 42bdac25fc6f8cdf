"""§4.0. State-wise dominance: no worse in any state, and better in at least one."""

import numpy as np

from chapter4.core.arguments import checked
from chapter4.core.problem import Problem
from chapter4.results.dominance import Dominance
from chapter4.solvers.linear.mixtures import beaten_by_mixtures
from chapter4.solvers.pareto import beaten_by


@checked
def dominance(problem: Problem, mixtures: bool = False) -> Dominance:
    """Which actions another one beats or, with `mixtures`, a random choice among the others.

    >>> problem = Problem(loss={"a1": [0, 10], "a2": [10, 0], "a3": [6, 6], "a4": [7, 6]})
    >>> dominance(problem).dominated_by
    {'a4': 'a3'}
    >>> dominance(problem, mixtures=True).dominated_by["a3"]
    {'a1': 1/2, 'a2': 1/2}
    """
    L = problem.losses
    ranks = L.ranks()  # only the order within each state matters
    rivals = beaten_by(ranks)  # for each k, a j with L[:, j] ≤ L[:, k] and not equal; else −1
    left = np.flatnonzero(rivals < 0)
    mixed = beaten_by_mixtures(L, ranks, left) if mixtures else {}  # likewise L·w ≤ L[:, k]
    return Dominance(problem, rivals, mixed, mixtures)
