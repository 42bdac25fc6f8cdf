"""§4.0. State-wise dominance: no worse in any state, and better in at least one."""

from chapter4.core.arguments import checked
from chapter4.core.problem import Problem
from chapter4.results.dominance import Dominance


@checked
def dominance(problem: Problem, mixtures: bool = False) -> Dominance:
    """Which actions another one beats or, with `mixtures`, a random choice among the others.

    >>> problem = Problem(loss={"a1": [0, 10], "a2": [10, 0], "a3": [6, 6], "a4": [7, 6]})
    >>> dominance(problem).dominated_by
    {'a4': 'a3'}
    >>> dominance(problem, mixtures=True).dominated_by["a3"]
    {'a1': 1/2, 'a2': 1/2}
    """
    return Dominance(problem, mixtures)
