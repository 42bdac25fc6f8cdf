"""Classification: probabilities from counts."""

from functools import cache
from typing import Any

import sympy as sp

import chapter4 as c4
from chapter4.tutor import N_, Number, Numbers, Question, written
from chapter4.tutor.bank import board
from chapter4.tutor.bank.minimum_risk_classification.conditional_risk import costs, risks


@cache
def next_chance(count: int, trials: int, outcomes: int) -> Any:
    """The posterior mean of one outcome's chance, from a uniform prior on all the chances."""
    theta = sp.Symbol("theta")
    prior, likelihood = (
        (1 - theta) ** (outcomes - 2),
        theta**count * (1 - theta) ** (trials - count),
    )
    return c4.Posterior(theta, prior=prior, likelihood=likelihood, support=(0, 1)).mean()


@written("S.4", "It has never failed yet")
def generator(q: Question) -> None:
    tests, rent = q.pick(8, [3, 6, 8, 14, 18]), q.pick(2, range(2, 6))
    ratio = q.pick(30, range(25, 61, 5))
    damage = rent * ratio
    classes, actions = [N_("starts"), N_("fails")], [N_("rely on it"), N_("rent a spare")]
    problem = costs([[0, damage], [rent, rent]], actions, classes)[0]
    fails = next_chance(0, tests, outcomes=2)
    q.tell(
        "A cold store's generator has started in all {tests} of its tests. Starts are "
        "independent, with an unknown chance of success that had a uniform prior. A power cut "
        "is announced. If the generator fails, {damage} thousand yuan of food spoils; a spare "
        "that is sure to work can be rented beforehand for {rent} thousand.",
        tests=tests,
        damage=damage,
        rent=rent,
    )
    q.ask("What is the probability that it fails next time?", Number(fails, places=3))
    q.slip("That is the observed frequency. A few tests cannot make failure impossible.", 0)
    q.slip("That is the probability that it starts.", 1 - fails)
    q.slip(
        "The rule of succession adds one trial of each kind, so two in all.",
        sp.Rational(1, tests + 1),
    )
    q.hint("After $k$ successes in $n$ trials, the next succeeds with chance $(k+1)/(n+2)$.")

    @q.solution(
        "After $k$ successes in $n$ trials, the posterior density of the chance of "
        r"success is proportional to $\theta^k (1 - \theta)^{{n - k}}$. Its mean is $(k + "
        "1)/(n + 2)$, which is the rule of succession. Here $k = n = {tests}$, so the "
        "probability of a failure is ${work}$.",
        work=board.step(fails, r"1 - \frac{# + 1}{# + 2}", tests, tests),
    )
    def succession() -> object:
        theta = sp.Symbol("theta")
        marginal = sp.integrate(theta**tests, (theta, 0, 1))
        return sp.integrate((1 - theta) * theta**tests, (theta, 0, 1)) / marginal

    found = risks(problem, [1 - fails, fails])
    q.ask("Find the risk of each action, in thousands of yuan.", Numbers(found, places=2))
    q.slip("You have plugged in the frequency. Use the probability from (a).", [0, rent])
    q.slip("The spare is paid for whether or not it is needed.", [damage * fails, rent * fails])
    q.rounded_early(lambda r: [damage * r(fails), rent])

    @q.solution(
        "An action's risk is the sum of probability × loss, over starting and failing, "
        "and a failure has probability {fails}.\n\n{work}\n\n"
        "So rent the spare. The raw frequency would have put the first risk at 0, "
        "whatever was at stake.",
        fails=fails,
        work=board.expected([1 - fails, fails], problem),
    )
    def both() -> object:
        return [damage * fails, rent]

    bearable = max(v[1] for v in c4.bayes_region(problem, actions[0]).vertices)
    q.ask(
        "What is the least number of tests in all, every one a success, after which relying "
        "on the generator has a strictly smaller risk than renting?",
        Number(int(1 / bearable) - 1),  # the least n with 1/(n + 2) < bearable
    )
    q.slip("After that many tests the two risks are equal.", ratio - 2)
    q.slip("Those are the further tests. Count the ones already made too.", ratio - 1 - tests)
    q.slip("You have left out the two trials that the rule of succession adds.", ratio + 1)
    q.hint("Write the risk of relying on it after $n$ tests, and ask that it be below the rent.")

    @q.solution(
        "After $n$ successes a failure has probability $1/(n + 2)$, so relying on the "
        "generator risks ${damage}/(n + 2)$. That is below the rent when $n + 2 > "
        "{work}$, or $n > {level}$. The least such $n$ is {enough}.",
        work=board.quotient(damage, rent),
        level=ratio - 2,
        enough=ratio - 1,
    )
    def enough() -> object:
        return next(n for n in range(1000) if sp.Rational(damage, n + 2) < rent)
