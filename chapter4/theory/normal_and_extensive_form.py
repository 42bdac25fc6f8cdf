"""The two forms of Bayesian analysis (§4.4).

The normal form lists every rule δ with its risk R(θ, δ) = Σ_x p(x|θ)·l(θ, δ(x)).
The extensive form picks, for each x, the action with the least r′ = Σ_θ l(θ, a)·p(x|θ)·π(θ).
"""

import math
from itertools import product
from typing import Any

import numpy as np

from chapter4.core.arguments import checked
from chapter4.core.experiment import Experiment
from chapter4.core.language import N_, _
from chapter4.core.numbers.arrays import Array
from chapter4.core.numbers.scalars import Number
from chapter4.core.problem import Problem, symbolic_entries
from chapter4.core.tree import Tree
from chapter4.results.extensive_form import ExtensiveForm
from chapter4.results.information import InformationValue
from chapter4.results.minimax import MinimaxMixture
from chapter4.theory.decision_trees import value_of_knowing
from chapter4.theory.normal_and_extensive_form import weighted_outcomes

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
        _title=N_("Risks R(θ, δ)") if problem.sense == "loss" else N_("Expected payoffs of rules"),
    )


def weighted_outcomes(problem: Problem, p: Array) -> Array:
    """r′, with a row for each observation and a column for each action."""
    return (p.T * problem.weights) @ problem.entries


@checked
def extensive_form(problem: Problem, experiment: Experiment) -> ExtensiveForm:
    """The Bayes rule, found one observation at a time.

    >>> farm = Problem(loss={"a1": [0.62, 0.19], "a2": [1, 0]}, prior=[0.6, 0.4])
    >>> extensive_form(farm, Experiment([[0.8, 0.2], [0.2, 0.8]])).rule
    {'x1': ('a1',), 'x2': ('a2',)}
    """
    return ExtensiveForm(problem, experiment)


def evpi(problem: Problem | Tree, about: Any = None) -> Any:
    """The expected value of perfect information: of learning the state before acting.

    >>> evpi(Problem(loss={"a1": [0.62, 0.19], "a2": [1, 0]}, prior=[0.6, 0.4]))
    19/250
    """
    if isinstance(problem, Tree):
        return value_of_knowing(problem, about)
    if not isinstance(problem, Problem) or about is not None:
        raise ValueError(_("Give a c4.Problem alone, or a c4.Tree with about=."))
    return _worth(problem, problem.weights[:, None] * problem.entries).item()


@checked
def evsi(problem: Problem, experiment: Experiment) -> Any:
    """The expected value of sample information: of seeing the experiment before acting.

    >>> farm = Problem(loss={"a1": [0.62, 0.19], "a2": [1, 0]}, prior=[0.6, 0.4])
    >>> evsi(farm, Experiment([[0.8, 0.2], [0.2, 0.8]]))
    19/1250
    """
    return _worth(problem, _weighted(problem, experiment)).item()


def _weighted(problem: Problem, experiment: Experiment) -> Array:
    return weighted_outcomes(experiment.backed(problem), experiment.matched(problem))


def _informed(problem: Problem, weighted: Array) -> Array:
    """Choose the best action for each observation (a row of r′), and add up."""
    return problem.best(weighted, axis=1).sum()


def _worth(problem: Problem, weighted: Array) -> Array:
    """How much better that is than adding up first, and choosing one action for all."""
    informed, uninformed = (
        _informed(problem, weighted),
        problem.best(problem.weights @ problem.entries),
    )
    worth = uninformed - informed if problem.sense == "loss" else informed - uninformed
    return worth.settled(scale=problem.entries)


@checked
def value_of_information(
    problem: Problem, experiment: Experiment, cost: Number = 0, utility: Any = None
) -> InformationValue:
    """Is the experiment worth buying? The cost is paid before the utility is applied.

    >>> farm = Problem(payoff={"a1": [20, 60], "a2": [0, 100]}, prior=[0.6, 0.4])
    >>> deal = value_of_information(farm, Experiment([[0.8, 0.2], [0.2, 0.8]]), cost=5)
    >>> deal.price, deal.net, deal.buy
    (32/5, 7/5, True)
    """
    return InformationValue(problem, experiment, cost, utility)


@checked
def minimax_mixture(problem: Problem) -> MinimaxMixture:
    """The random choice of action whose worst expected outcome is best.

    >>> mixture = minimax_mixture(Problem(loss={"a1": [0, 3], "a2": [1, 0]}))
    >>> mixture.weights, mixture.value, mixture.least_favourable_prior
    ({'a1': 1/4, 'a2': 3/4}, 3/4, {'θ1': 3/4, 'θ2': 1/4})
    """
    return MinimaxMixture(problem)
