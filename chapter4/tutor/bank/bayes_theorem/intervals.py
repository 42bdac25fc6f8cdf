"""§4.3: credible intervals."""

import sympy as sp

from chapter4.tutor import N_, Number, Numbers, Question, written
from chapter4.tutor.authoring import slips
from chapter4.tutor.bank import board
from chapter4.tutor.bank.tables import COMPLEMENT


@written("4.3.11", "An interval for a journey time")
def bus_route(q: Question) -> None:
    centre, tau = q.pick(40, range(30, 61, 5)), q.pick(3, [2, 3, 4])
    sigma, n = q.pick(8, [6, 8, 10]), q.pick(4, [4, 5, 9, 16])
    average = centre + q.pick(5, [-6, -5, -4, 4, 5, 6])
    prior, data = sp.Rational(1, tau**2), sp.Rational(n, sigma**2)  # precisions

    def posterior(data: sp.Expr) -> list[sp.Expr]:
        return [(prior * centre + data * average) / (prior + data), 1 / sp.sqrt(prior + data)]

    def around(mean: float, spread: float) -> list[float]:
        return [float(mean - 1.96 * spread), float(mean + 1.96 * spread)]

    mean, spread = posterior(data)
    ends = Numbers(around(mean, spread), places=1)
    # Away from a half, so that the rounded answers to (a) lead to the same ends.
    q.require(all(abs(10 * end % 1 - 0.5) > 0.15 for end in ends.value))
    q.require(all(abs(float(100 * x) % 1 - 0.5) > 0.01 for x in (mean, spread)))
    q.tell(
        "The mean journey time $\\theta$ of a new bus route, in minutes, has a normal prior "
        "with mean {centre} and standard deviation {tau}. Given $\\theta$, journeys are "
        "independent and normal, with standard deviation {sigma}. The first {n} journeys "
        "average {average} minutes.",
        centre=centre,
        tau=tau,
        sigma=sigma,
        n=n,
        average=average,
    )
    q.ask(
        "Find the posterior mean of $\\theta$, and then its posterior standard deviation.",
        Numbers([mean, spread], places=2),
    )
    one_journey = N_("You have counted the average as one journey. It varies less than one does.")
    q.slip(one_journey, posterior(data / n))
    q.slip("The second number is the variance. Take its square root.", [mean, spread**2])
    q.hint("The average of $n$ journeys has the variance of one, divided by $n$.")
    q.hint(
        "A precision is 1/variance. The precisions of the prior and of the average add up to "
        "that of the posterior, and are the weights in its mean."
    )

    @q.solution(
        "The posterior is normal. Work with precisions, which are 1/variance: the prior has "
        "${prior}$, and the average of {n} journeys has ${data}$. The posterior mean weights "
        "the prior mean and the average by these: $${mean}.$$ The posterior precision is their "
        "sum, so the standard deviation is ${spread}$.",
        prior=board.step(prior, "1/#^2", tau),
        data=board.step(data, "#/#^2", n, sigma),
        mean=board.step(
            mean,
            "\\frac{# \\times # + # \\times #}{# + #}",
            prior,
            centre,
            data,
            average,
            prior,
            data,
        ),
        spread=board.step(spread, "1/\\sqrt{# + #}", prior, data),
    )
    def update() -> object:
        theta = sp.Symbol("theta")
        log = -((theta - centre) ** 2) / (2 * tau**2) - n * (average - theta) ** 2 / (2 * sigma**2)
        return [sp.solve(log.diff(theta), theta)[0], 1 / sp.sqrt(-log.diff(theta, 2))]

    q.ask(
        "Find the two ends of the equal-tailed 95% credible interval for $\\theta$. A normal "
        "distribution has 95% of its probability within 1.96 standard deviations of its mean.",
        ends,
    )
    q.slip(
        "That is the confidence interval, which leaves the prior out.",
        around(average, 1 / sp.sqrt(data)),
    )
    q.slip("That interval is from the prior. Use the posterior.", around(centre, tau))
    q.slip(one_journey, around(*posterior(data / n)))
    q.slip("You have used the variance for the standard deviation.", around(mean, spread**2))

    @q.solution(
        "Go 1.96 posterior standard deviations each way from the posterior mean. The lower end "
        "is ${low}$, and the upper end is ${high}$. This leaves 2.5% in each tail.",
        low=board.step(ends.value[0], "# - 1.96 \\times #", mean, spread, places=3),
        high=board.step(ends.value[1], "# + 1.96 \\times #", mean, spread, places=3),
    )
    def interval() -> object:
        middle = (prior * centre + data * average) / (prior + data)
        return [middle + z / sp.sqrt(prior + data) for z in (-1.96, 1.96)]

    q.choose(
        "What does that interval say?",
        "Given the prior and these journeys, $\\theta$ lies in it with probability 0.95.",
        {
            "About 95% of future journeys will take a time that lies in it.": (
                "The interval is for the mean. Single journeys scatter far more widely."
            ),
            "Whatever $\\theta$ is, 95% of samples give an interval that covers it.": (
                "That describes a confidence interval. This one leans towards the prior mean, and "
                "seldom covers a $\\theta$ that is very far from there."
            ),
            "Every value in it is as likely as any other.": (
                "The posterior is a bell, and is highest in the middle."
            ),
        },
    )
    q.solution(
        "A credible interval holds a stated share of the posterior. It is a statement about "
        "$\\theta$, given this prior and the data that were seen. It says nothing of samples "
        "that were not drawn, and it is not a range for single journeys."
    )


@written("4.3.12", "Two intervals from one posterior")
def flares(q: Question) -> None:
    n, level = q.pick(9, range(5, 15)), q.pick(0.9, [0.8, 0.9, 0.95])
    limit = q.pick(0.2, [0.1, 0.15, 0.2, 0.25])
    power, tail = n + 1, (1 - level) / 2

    def point(above: sp.Expr, power: int = power) -> float:
        """The value that has so much of the posterior above it."""
        return float(1 - float(above) ** (1 / power))

    q.tell(
        "A new kind of flare fails with probability $\\theta$, whose prior is uniform between "
        "0 and 1. In a trial, {n} flares are fired independently, and none fails.",
        n=n,
    )
    below = 1 - (1 - limit) ** power
    q.ask(
        "What is the posterior probability that $\\theta \\le {limit}$?",
        Number(below, places=3),
        limit=limit,
    )
    not_integrated = N_("Integrating the density raises the power of $1 - \\theta$ by one.")
    q.slip(COMPLEMENT, 1 - below)
    q.slip(not_integrated, 1 - (1 - limit) ** n)
    q.slip(slips.NOT_NORMALISED, below / power)
    q.hint("The likelihood is $(1 - \\theta)^{{{n}}}$. Scale it so that its integral is 1.")

    @q.solution(
        "Prior × likelihood is $(1 - \\theta)^{{{n}}}$, whose integral is $1/{power}$. So the "
        "posterior density is ${power}(1 - \\theta)^{{{n}}}$. Integrate it from 0 to $t$: "
        "$$P(\\theta \\le t \\mid x) = 1 - (1 - t)^{{{power}}}.$$ Here that is ${work}$.",
        power=power,
        work=board.step(float(below), "1 - (1 - #)^{#}", limit, power),
    )
    def probability() -> object:
        theta = sp.Symbol("theta")
        part, whole = (sp.integrate((1 - theta) ** n, (theta, 0, top)) for top in (limit, 1))
        return part / whole

    equal, shortest = [point(1 - tail), point(tail)], [0, point(1 - level)]
    q.ask(
        "Find the two ends of the equal-tailed {level:%} credible interval for $\\theta$.",
        Numbers(equal, places=3),
        level=level,
    )
    q.slip(
        "The two tails share what is left out. You have put all of it in each.",
        [point(level), point(1 - level)],
    )
    q.slip(not_integrated, [point(1 - tail, n), point(tail, n)])
    q.slip("That interval has no lower tail at all.", shortest)
    q.hint(
        "For (b), find where the probability of (a) reaches {tail} and {top}.",
        tail=tail,
        top=1 - tail,
    )
    root = "1 - #^{1/#}"

    @q.solution(
        "Each tail holds {tail} of the posterior. By (a), the probability above $t$ is $(1 - "
        "t)^{{{power}}}$. It is {top} at the lower end, so there $t = {low}$. It is {tail} at "
        "the upper end, so there $t = {high}$.",
        low=board.step(equal[0], root, 1 - tail, power),
        high=board.step(equal[1], root, tail, power),
    )
    def equal_tailed() -> object:
        theta = sp.Symbol("theta")
        below = sp.integrate((n + 1) * (1 - theta) ** n, (theta, 0, theta))
        return [sp.nsolve(below - share, (0, 1), solver="bisect") for share in (tail, 1 - tail)]

    q.ask(
        "Find the two ends of the {level:%} interval of highest posterior density.",
        Numbers(shortest, places=3),
    )
    q.slip("That is the equal-tailed interval. It leaves out the densest values.", equal)
    q.slip("With no lower tail, the upper one holds all that is left out.", [0, equal[1]])
    q.slip(not_integrated, [0, point(1 - level, n)])
    q.hint("For (c), sketch the density. Where is it highest?")

    @q.solution(
        "The density falls all the way from $\\theta = 0$, so the densest values form an "
        "interval that starts at 0. The upper tail then holds all of the remaining {rest}, and "
        "the upper end is ${work}$. This interval is shorter than that of (b), whose length is "
        "about {length:.3f}, and holds the same probability.",
        rest=1 - level,
        work=board.step(shortest[1], root, 1 - level, power),
        length=equal[1] - equal[0],
    )
    def densest() -> object:
        theta = sp.Symbol("theta")
        below = sp.integrate((n + 1) * (1 - theta) ** n, (theta, 0, theta))
        return [0, sp.nsolve(below - level, (0, 1), solver="bisect")]
