"""§4.6. Decisions when the prior is only known to lie in a set Q."""

from typing import Any

from chapter4.core.arguments import checked
from chapter4.core.labels import Label
from chapter4.core.problem import Problem
from chapter4.results.partial_prior import BayesRegion, PartialPrior
from chapter4.results.prior_set import PriorSet


@checked
def bayes_region(problem: Problem, action: Label, likelihood: Any = None) -> BayesRegion:
    """The priors for which an action is Bayes, after an observation with this p(x|θ).

    >>> farm = Problem(loss={"hardy": [0.62, 0.19], "thirsty": [1, 0]})
    >>> bayes_region(farm, "hardy").vertices
    ((1, 0), (1/3, 2/3))
    """
    return BayesRegion(problem, action, likelihood)


@checked
def partial_prior(problem: Problem, priors: PriorSet, likelihood: Any = None) -> PartialPrior:
    """Which actions are Bayes for some, or for all, of a set of priors, given this p(x|θ).

    >>> farm = Problem(loss={"hardy": [0.62, 0.19], "thirsty": [1, 0]})
    >>> rough = PriorSet.from_vertices([[0.4, 0.6], [0.7, 0.3]])
    >>> partial_prior(farm, rough).certain
    ('hardy',)
    >>> partial_prior(farm, rough, likelihood=[0.2, 0.8]).possible
    ('hardy', 'thirsty')
    """
    return PartialPrior(problem, priors, likelihood)
