"""Minimum-risk classification (the first supplement)."""

from typing import Any

from chapter4.core.arguments import checked
from chapter4.core.problem import Problem
from chapter4.results.minimum_risk import MinimumRisk


@checked
def minimum_risk(problem: Problem, posteriors: Any, classes: Any = None) -> MinimumRisk:
    """The best action for each row of class probabilities, such as from `predict_proba`.

    `classes` names the columns of an array, as `model.classes_` does.

    >>> costs = Problem(loss={"pass": [0, 10], "scrap": [10, 0], "inspect": [3, 3]})
    >>> minimum_risk(costs, np.array([[0.8, 0.2], [0.6, 0.4], [0.1, 0.9]])).actions.tolist()
    ['pass', 'inspect', 'scrap']
    """
    return MinimumRisk(problem, posteriors, classes)
