"""Criteria for strict uncertainty (§4.1), where the states have no probabilities.

Each gives every action a score from its column of the table. On losses the least score wins.
"""

from chapter4.core.arguments import checked
from chapter4.core.choice import Choice
from chapter4.core.inputs.entries import number
from chapter4.core.labels import ByLabel
from chapter4.core.language import N_
from chapter4.core.numbers.scalars import Scalar
from chapter4.core.problem import Problem
from chapter4.results.comparison import Comparison
from chapter4.results.milnor import Counterexample, MilnorReport
from chapter4.solvers.milnor import Criterion, breaches
from chapter4.theory.risk import bayes, most_likely

BEST_CASE, WORST_CASE = N_("best case"), N_("worst case")


@checked
def wald(problem: Problem) -> Choice:
    """The pessimist judges each action by its worst outcome.

    >>> wald(Problem(loss={"a1": [1, 9], "a2": [4, 6]})).best
    ('a2',)
    """
    worst = problem.worst_of(problem.entries)
    return Choice(problem, worst, title=N_("Wald's criterion"), name=WORST_CASE)


@checked
def optimist(problem: Problem) -> Choice:
    """The optimist judges each action by its best outcome.

    >>> optimist(Problem(loss={"a1": [1, 9], "a2": [4, 6]})).best
    ('a1',)
    """
    best = problem.best_of(problem.entries)
    return Choice(problem, best, title=N_("The optimist's criterion"), name=BEST_CASE)


@checked
def hurwicz(problem: Problem, optimism: Scalar) -> Choice:
    """Blend each action's best and worst outcome: λ·best + (1 − λ)·worst.

    >>> hurwicz(Problem(loss={"a1": [1, 9], "a2": [4, 6]}), optimism=0.5).best
    ('a1', 'a2')
    """
    lam = number(optimism, "optimism", problem.entries, unit=True)
    problem = problem.exact() if lam.symbolic else problem
    best, worst = problem.best_of(problem.entries), problem.worst_of(problem.entries)
    return Choice(
        problem,
        lam * best + (1 - lam) * worst,
        title=N_("Hurwicz's criterion"),
        name=N_("λ·best + (1 − λ)·worst"),
        steps=[(BEST_CASE, best), (WORST_CASE, worst)],
        parameter=("λ", lam),
        shares=[lam],
    )


@checked
def savage(problem: Problem) -> Choice:
    """Judge each action by its largest regret.

    >>> savage(Problem(loss={"a1": [1, 9], "a2": [3, 6]})).scores
    {'a1': 3, 'a2': 2}
    """
    regrets = problem.regret()
    largest = regrets.entries.max()
    return Choice(regrets, largest, title=N_("Savage's regret"), name=N_("largest regret"))


@checked
def laplace(problem: Problem) -> Choice:
    """Take the states as equally likely, and judge each action by its mean.

    >>> laplace(Problem(loss={"a1": [1, 9], "a2": [3, 6]})).scores
    {'a1': 5, 'a2': 9/2}
    """
    sums = problem.entries.sum()
    return Choice(
        problem,
        sums / len(problem.states),
        title=N_("Laplace's criterion"),
        name=N_("mean"),
        steps=[(N_("sum"), sums)],
    )


@checked
def compare(problem: Problem, optimism: Scalar = 0.5) -> Comparison:
    """The five criteria of §4.1 and, if there is a prior, the most likely state and Bayes.

    >>> choices = compare(Problem(loss={"a1": [1, 9], "a2": [4, 6]}))
    >>> choices["wald"].best, choices["optimist"].best
    (('a2',), ('a1',))
    """
    choices = {
        "wald": wald(problem),
        "optimist": optimist(problem),
        "hurwicz": hurwicz(problem, optimism),
        "savage": savage(problem),
        "laplace": laplace(problem),
    }
    if problem.prior is not None:
        choices |= {"most_likely": most_likely(problem), "bayes": bayes(problem)}
    return Comparison(problem, choices)


def milnor(criterion: Criterion) -> MilnorReport:
    """Search small loss tables for a counterexample to each of the six requirements.

    1. The ranking is complete.            4. A new action does not reorder the old ones.
    2. Labels do not matter.               5. Nor does a constant added to one state's row.
    3. A dominating action ranks higher.   6. Nor does a repeated row.

    >>> from chapter4 import laplace
    >>> list(milnor(laplace).counterexamples)
    [6]
    """
    found = sorted(breaches(criterion).items())
    return MilnorReport(ByLabel((number, Counterexample(*x)) for number, x in found))
