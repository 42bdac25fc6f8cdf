"""§4.6. Decisions when the prior is only known to lie in a set Q.

Action a_k is Bayes for the priors in Π_k(x) = {π : D_k(x)·π ≥ 0}, where row j of D_k(x) holds
(l(θ, a_j) − l(θ, a_k))·p(x|θ). It is possible if Π_k(x) meets Q, and certain if it contains Q.
"""

from typing import Any

from chapter4.core.arguments import checked
from chapter4.core.display import text
from chapter4.core.labels import Label
from chapter4.core.language import _
from chapter4.core.numbers.arrays import Floats
from chapter4.core.problem import Problem
from chapter4.results.partial_prior import BayesRegion, PartialPrior
from chapter4.results.prior_set import PriorSet
from chapter4.solvers.linear.beliefs import Beliefs
from chapter4.solvers.linear.generators import exact_likelihood, generators, widened


@checked
def bayes_region(problem: Problem, action: Label, likelihood: Any = None) -> BayesRegion:
    """The priors for which an action is Bayes, after an observation with this p(x|θ).

    >>> farm = Problem(loss={"hardy": [0.62, 0.19], "thirsty": [1, 0]})
    >>> bayes_region(farm, "hardy").vertices
    ((1, 0), (1/3, 2/3))
    """
    if action not in problem.actions:
        message = _("There is no action {action!r}; the actions are {actions}.")
        raise ValueError(message.format(action=action, actions=text(list(problem.actions))))
    L, p = problem.losses, exact_likelihood(problem, likelihood)
    excess = (L.T - L[:, problem.actions.index(action)]).settled()  # l(θ, a_j) − l(θ, a_k)
    D = (excess.exact() * p).exact()
    floats = isinstance(excess, Floats) and not D.symbolic
    region = BayesRegion.of(widened(D, excess, p), states=problem.states, floats=floats)  # D·π ≥ 0
    return region.changed(problem=problem, action=action, _D=D.numeric() if floats else D)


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
    if not isinstance(priors, PriorSet):
        raise ValueError(_("Give the priors as a c4.PriorSet, such as from_vertices(rows)."))
    Q, p = priors.matched(problem.states), exact_likelihood(problem, likelihood)
    problem, points, A, mass = generators(problem, Q, p, observed=likelihood is not None)
    joint = (points * p).exact()  # π(θ)·p(x|θ), a row for each prior that spans Q
    r = joint.like(problem.entries) @ problem.losses
    # Action k is possible if y·r[:, k] ≤ y·r[:, j] for all j at some mixture y of the rows,
    # and certain if that holds at every mixture. These linear programs are solved when asked for.
    return PartialPrior(problem, Q, points, joint, Beliefs(r, A, mass))
