"""Where the best action changes as one symbol moves: λ, α, a prior, an accuracy, a loss."""

from typing import Any

import sympy as sp

from chapter4.core.choice import Choice
from chapter4.core.language import _
from chapter4.results.rollback import Rollback
from chapter4.results.sensitivity import Sensitivity
from chapter4.solvers.switches import Sweep


def sensitivity(choice: Choice | Rollback, symbol: sp.Symbol, low: Any, high: Any) -> Sensitivity:
    """Cut the range wherever the best score meets a rival: the corners of min_a score(a, symbol).

    >>> from chapter4 import Problem, bayes
    >>> p = sp.Symbol("p")
    >>> farm = Problem(loss={"a1": [0.62, 0.19], "a2": [1, 0]}, prior=[p, 1 - p])
    >>> sensitivity(bayes(farm), p, 0, 1).points
    (1/3,)
    """
    if not isinstance(choice, Choice | Rollback) or not isinstance(symbol, sp.Symbol):
        raise ValueError(
            _("Pass a result and a sympy symbol: bayes(problem), p or roll_back(tree), p.")
        )
    sweep = Sweep(symbol, low, high)
    if isinstance(choice, Rollback):
        return _of_plans(choice, sweep)
    actions, losses = choice.problem.actions, choice.losses.exact().values
    sweep.check(losses, choice.nonnegative)
    parts = [(end, {(): tuple(actions[j] for j in best)}) for end, best in sweep.leaders(losses)]
    scores = zip(actions, choice.entries.exact().values, strict=True)
    return Sensitivity.of(symbol, sweep.low, parts, scores, _(choice.name))


def _of_plans(result: Rollback, sweep: Sweep) -> Sensitivity:
    """The same at every decision of a tree, from the ends to the root."""
    solution, fork = result.solution, result.fork
    if fork is None:
        raise ValueError(_("Nothing follows this branch, so there is no plan to change."))
    sweep.check(*solution.formulas())
    parts = [
        *sweep.plans(solution.forks[: result.node + 1], solution.stages, solution.as_losses(1))
    ]
    scores = {
        label: result.offset + sp.Piecewise(*((V[j], sweep.symbol <= end) for end, __, V in parts))
        for j, label in enumerate([_("the best plan")] if fork.p else fork.labels)
    }
    return Sensitivity.of(sweep.symbol, sweep.low, parts, scores, result.measure)
