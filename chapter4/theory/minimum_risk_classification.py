"""Minimum-risk classification (the first supplement)."""

from typing import Any

from chapter4.core.arguments import checked
from chapter4.core.inputs.posteriors import read_posteriors
from chapter4.core.numbers.arrays import Exact
from chapter4.core.problem import Problem
from chapter4.results.minimum_risk import MinimumRisk
from chapter4.solvers.many_cases import decide


@checked
def minimum_risk(problem: Problem, posteriors: Any, classes: Any = None) -> MinimumRisk:
    """The best action for each row of class probabilities, such as from `predict_proba`.

    `classes` names the columns of an array, as `model.classes_` does.

    >>> import numpy as np
    >>> costs = Problem(loss={"pass": [0, 10], "scrap": [10, 0], "inspect": [3, 3]})
    >>> minimum_risk(costs, np.array([[0.8, 0.2], [0.6, 0.4], [0.1, 0.9]])).actions.tolist()
    ['pass', 'inspect', 'scrap']
    """
    P, L = read_posteriors(problem, posteriors, classes), problem.entries
    if isinstance(P, Exact):
        return MinimumRisk(problem, P @ L)  # R(a|x) = Σ P(θ|x)·l(θ, a), a row for each case
    return MinimumRisk(problem, *decide(problem, P))  # the same product, a block of rows at a time
