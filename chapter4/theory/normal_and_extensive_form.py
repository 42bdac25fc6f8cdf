"""The two forms of Bayesian analysis (§4.4).

The normal form lists every rule δ with its risk R(θ, δ) = Σ_x p(x|θ)·l(θ, δ(x)).
The extensive form picks, for each x, the action with the least r′ = Σ_θ l(θ, a)·p(x|θ)·π(θ).
"""

import math
from functools import partial
from itertools import product
from typing import Any

import numpy as np

from chapter4.core.arguments import checked
from chapter4.core.experiment import Experiment
from chapter4.core.inputs.entries import number
from chapter4.core.language import N_, _
from chapter4.core.numbers.arrays import Array
from chapter4.core.numbers.scalars import Scalar
from chapter4.core.problem import Problem, symbolic_entries
from chapter4.core.tree import Tree
from chapter4.core.utility import Utility
from chapter4.results.extensive_form import ExtensiveForm
from chapter4.results.information import InformationValue
from chapter4.results.minimax import MinimaxMixture
from chapter4.solvers.linear.minimax import saddle_point
from chapter4.solvers.price import Pricing
from chapter4.theory.decision_trees import value_of_knowing
from chapter4.theory.risk import bayes

MAX_RISKS = 300_000  # states × rules


@checked
def normal_form(problem: Problem, experiment: Experiment) -> Problem:
    """A problem whose actions are all the rules, and whose table is their risk R(θ, δ).

    >>> farm = Problem(loss={"a1": [0.62, 0.19], "a2": [1, 0]}, prior=[0.6, 0.4])
    >>> bayes(normal_form(farm, Experiment([[0.8, 0.2], [0.2, 0.8]]))).best
    (('a1', 'a2'),)
    """
    problem, p = experiment.backed(problem), experiment.matched(problem)
    (n, m), seen = problem.entries.shape, len(experiment.observations)
    if math.log(n) + seen * math.log(m) > math.log(MAX_RISKS + 0.5):
        message = _(
            "There are {actions}^{observations} rules, too many to list (states × rules may be "
            "at most {limit}). c4.extensive_form finds the Bayes rule without listing them."
        )
        raise ValueError(message.format(actions=m, observations=seen, limit=MAX_RISKS))
    rules = np.array(list(product(range(m), repeat=seen)))
    terms = p[:, :, None] * problem.entries[:, None, :]  # state, observation, action
    return problem.changed(
        actions=tuple(product(problem.actions, repeat=seen)),
        entries=terms[:, np.arange(seen), rules].sum(axis=2),
        averaged=True,
        nonnegative=problem.nonnegative + symbolic_entries(p),
        title=N_("Risks R(θ, δ)") if problem.sense == "loss" else N_("Expected payoffs of rules"),
    )


@checked
def extensive_form(problem: Problem, experiment: Experiment) -> ExtensiveForm:
    """The Bayes rule, found one observation at a time.

    >>> farm = Problem(loss={"a1": [0.62, 0.19], "a2": [1, 0]}, prior=[0.6, 0.4])
    >>> extensive_form(farm, Experiment([[0.8, 0.2], [0.2, 0.8]])).rule
    {'x1': ('a1',), 'x2': ('a2',)}
    """
    remarks = experiment.disagreement(problem)
    problem, p = experiment.backed(problem), experiment.matched(problem)
    m = problem.pi @ p
    r = (p.T * problem.pi) @ problem.entries  # r′, a row for each observation
    value = problem.best_of(r, axis=1).sum().item()
    return ExtensiveForm(problem, experiment, m, r, value, bayes, remarks)


def evpi(problem: Problem | Tree, about: Any = None) -> Any:
    """The expected value of perfect information: of learning the state before acting.

    >>> evpi(Problem(loss={"a1": [0.62, 0.19], "a2": [1, 0]}, prior=[0.6, 0.4]))
    19/250
    """
    if isinstance(problem, Tree):
        return value_of_knowing(problem, about)
    if not isinstance(problem, Problem) or about is not None:
        raise ValueError(_("Give a c4.Problem alone, or a c4.Tree with about=."))
    pi, L = problem.pi, problem.entries
    now = problem.best_of(pi @ L)  # one action for every state
    informed = pi @ problem.best_of(L, axis=1)  # the best action in each state
    return problem.saving(now, informed).item()


@checked
def evsi(problem: Problem, experiment: Experiment) -> Any:
    """The expected value of sample information: of seeing the experiment before acting.

    >>> farm = Problem(loss={"a1": [0.62, 0.19], "a2": [1, 0]}, prior=[0.6, 0.4])
    >>> evsi(farm, Experiment([[0.8, 0.2], [0.2, 0.8]]))
    19/1250
    """
    p, L = experiment.matched(problem), problem.entries
    r = (p.T * experiment.backed(problem).pi) @ L  # r′, a row for each observation
    now = problem.best_of(problem.pi @ L)  # one action, whatever might be seen
    informed = problem.best_of(r, axis=1).sum()  # the best action for each observation
    return problem.saving(now, informed).item()


def efficiency(problem: Problem, experiment: Experiment) -> Any:
    """EVSI ÷ EVPI."""
    if (perfect := evpi(problem)) == 0:
        raise ValueError(_("Even perfect information is worth nothing here: EVSI ÷ EVPI is 0 ÷ 0."))
    return evsi(problem, experiment) / perfect


@checked
def value_of_information(
    problem: Problem, experiment: Experiment, cost: Scalar = 0, utility: Any = None
) -> InformationValue:
    """Is the experiment worth buying? The cost is paid before the utility is applied.

    >>> farm = Problem(payoff={"a1": [20, 60], "a2": [0, 100]}, prior=[0.6, 0.4])
    >>> deal = value_of_information(farm, Experiment([[0.8, 0.2], [0.2, 0.8]]), cost=5)
    >>> deal.price, deal.net, deal.buy
    (32/5, 7/5, True)
    """
    c, L = number(cost, "cost", problem.entries), problem.entries
    joint = experiment.matched(problem).T * experiment.backed(problem).pi
    worth: Array | Pricing
    if utility is None:
        now, informed = problem.best_of(problem.pi @ L), problem.best_of(joint @ L, axis=1).sum()
        worth, later = problem.saving(now, informed), informed + problem.as_losses(c)
    else:  # the price c solves  Σ_x max_a Σ_θ p(x, θ)·u(y − c) = max_a Σ_θ π(θ)·u(y)
        u = Utility(utility, y := problem.gains())
        now, worth = (problem.pi @ u(y)).max(), Pricing(u, joint, problem.pi, y, c)
        later = worth.informed()
    share = partial(efficiency, problem, experiment)
    return InformationValue(problem, experiment, c, now, later, worth, share)


@checked
def minimax_mixture(problem: Problem) -> MinimaxMixture:
    """The random choice of action whose worst expected outcome is best.

    >>> mixture = minimax_mixture(Problem(loss={"a1": [0, 3], "a2": [1, 0]}))
    >>> mixture.weights, mixture.value, mixture.least_favourable_prior
    ({'a1': 1/4, 'a2': 3/4}, 3/4, {'θ1': 3/4, 'θ2': 1/4})
    """
    # Minimise v with L·w ≤ v, w ≥ 0 and Σ w = 1. The dual maximises min_a π·L over the priors π.
    w, pi = saddle_point(problem.losses)
    return MinimaxMixture(problem, w, pi)
