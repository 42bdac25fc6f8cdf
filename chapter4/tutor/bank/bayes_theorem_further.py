"""§4.3: Bayes' formula in code and for densities, and a long search."""

import sympy as sp

import chapter4 as c4
from chapter4.tutor import (
    N_,
    Actions,
    Formula,
    Function,
    Grid,
    Number,
    Numbers,
    Question,
    slips,
    steps,
    written,
)
from chapter4.tutor.wording import rounded

from . import board
from .tables import COMPLEMENT, TURNED_ROUND, also_slip


@written("4.3.7", N_("Bayes' formula as a function"))
def formula_in_code(q: Question) -> None:
    def posterior(prior: list[float], likelihood: list[float]) -> list[float]:
        return [float(p) for p in c4.bayes_table(prior, likelihood).posterior.values()]

    q.ask(
        N_(
            "Write a function that takes a prior and a likelihood, as lists with one number for "
            "each state, and returns the posterior as a list. Do not call `chapter4`."
        ),
        Function(
            posterior,
            cases=[
                ([0.6, 0.4], [0.8, 0.2]),
                ([0.2, 0.5, 0.3], [0.1, 0.0, 0.7]),
                ([0.1, 0.2, 0.3, 0.4], [3.0, 1.5, 2.0, 0.5]),
            ],
        ),
    )
    q.slip(slips.NOT_NORMALISED, lambda ps, fs: [p * f for p, f in zip(ps, fs, strict=True)])
    q.slip(slips.PRIOR_FORGOTTEN, lambda ps, fs: [f / sum(fs) for f in fs])
    q.slip(TURNED_ROUND, lambda ps, fs: fs)
    q.hint(N_("`zip(prior, likelihood)` pairs the numbers by state. Multiply, add, divide."))

    @q.solution(
        N_(
            "Posterior = prior × likelihood, divided by the sum of these products. For the prior "
            "0.6, 0.4 and the likelihood 0.8, 0.2, the products are $0.6 \\times 0.8 = 0.48$ and "
            "$0.4 \\times 0.2 = 0.08$, and their sum is 0.56. So the posterior is $0.48/0.56 "
            "\\approx 0.857$ and $0.08/0.56 \\approx 0.143$. In the function, one line multiplies "
            "and one divides."
        )
    )
    def solve() -> object:
        def posterior(prior: list[float], likelihood: list[float]) -> list[float]:
            products = [p * f for p, f in zip(prior, likelihood, strict=True)]
            return [x / sum(products) for x in products]

        return posterior


@written("4.3.8", N_("How many seeds will sprout?"))
def seeds(q: Question) -> None:
    power, up, down = q.pick(2, range(1, 4)), q.pick(3, range(1, 7)), q.pick(2, range(1, 4))
    theta = sp.Symbol("theta")
    prior, likelihood = (power + 1) * theta**power, theta**up * (1 - theta) ** down
    after = c4.Posterior(theta, prior, likelihood, support=(0, 1))
    no_prior = c4.Posterior(theta, 1, likelihood, support=(0, 1))
    q.tell(
        N_(
            "Each seed of a new kind sprouts with probability $\\theta$. A grower's prior density "
            "is ${prior}$, for $0 < \\theta < 1$. She sows {sown} seeds, and {up} come up."
        ),
        prior=prior,
        sown=up + down,
        up=up,
    )
    q.ask(
        N_("Find the posterior density."),
        Formula(after.density.rewrite(sp.gamma), {theta: (0, 1)}),
    )
    q.slip(slips.NOT_NORMALISED, prior * likelihood)
    q.slip(slips.PRIOR_FORGOTTEN, likelihood / no_prior.marginal)
    also_slip(q, TURNED_ROUND, likelihood)
    q.hint(
        N_(
            "For whole numbers $j$ and $k$, "
            "$\\int_0^1 \\theta^j (1 - \\theta)^k\\, d\\theta = j!\\, k! / (j + k + 1)!$."
        )
    )
    j, shape = power + up, theta**power * likelihood
    scale = sp.factorial(j + down + 1) / (sp.factorial(j) * sp.factorial(down))

    @q.solution(
        N_(
            "The likelihood of {up} seeds that sprout and {down} that fail is in proportion to "
            "${likelihood}$. So prior × likelihood is in proportion to ${shape}$. A density must "
            "have the integral 1, so divide this by its integral. For whole numbers $j$ and $k$, "
            "$$\\int_0^1 \\theta^j (1 - \\theta)^k\\, d\\theta = \\frac{{j!\\, k!}}{{(j + k + "
            "1)!}}.$$ Here that is ${area}$, and the posterior density is ${result}$."
        ),
        down=down,
        likelihood=likelihood,
        shape=shape,
        area=board.formula(
            "\\frac{#! \\times #!}{#!} = \\frac{1}{#}", j, down, j + down + 1, scale
        ),
        result=scale * shape,
    )
    def density() -> object:
        shape = theta**power * theta**up * (1 - theta) ** down
        return shape / sp.integrate(shape, (theta, 0, 1))

    q.ask(N_("What is the probability that her next seed sprouts?"), Number(after.mean(), places=3))
    q.slip(
        N_("That is the share in the sample, which leaves the prior out."),
        sp.Rational(up, up + down),
    )
    q.slip(N_("That is the peak of the posterior. Average over all of it."), after.mode())
    q.slip(slips.PRIOR_FORGOTTEN, no_prior.mean())
    also_slip(q, COMPLEMENT, 1 - after.mean())
    q.hint(N_("Given $\\theta$, the next seed sprouts with probability $\\theta$. Average that."))

    @q.solution(
        N_(
            "Given $\\theta$, the next seed sprouts with probability $\\theta$. By the law of "
            "total probability, average this over the posterior, with the integral used in (a): "
            "$$\\int_0^1 \\theta \\times {result}\\, d\\theta = {work}.$$"
        ),
        work=board.step(
            sp.Rational(j + 1, j + down + 2),
            "# \\times \\frac{#! \\times #!}{#!}",
            scale,
            j + 1,
            down,
            j + down + 2,
        ),
    )
    def next_seed() -> object:
        shape = theta**power * theta**up * (1 - theta) ** down
        return sp.integrate(theta * shape, (theta, 0, 1)) / sp.integrate(shape, (theta, 0, 1))


@written("4.3.9", N_("A normal prior meets a normal reading"))
def weighing(q: Question) -> None:
    centre, tau = q.pick(50, range(40, 81, 10)), q.pick(4, range(3, 7))
    sigma, reading = q.pick(2, range(2, 6)), centre + q.pick(5, [-8, -6, -5, 5, 6, 8])
    q.require(tau != sigma)
    theta, x = sp.symbols("theta x", real=True)
    prior = sp.exp(-((theta - centre) ** 2) / (2 * tau**2))
    after = c4.Posterior(theta, prior, sp.exp(-((x - theta) ** 2) / (2 * sigma**2)))
    q.tell(
        N_(
            "The mass $\\theta$ of a casting, in grams, has a normal prior with mean {centre} "
            "and standard deviation {tau}. A scale adds a normal error with mean 0 and standard "
            "deviation {sigma}."
        ),
        centre=centre,
        tau=tau,
        sigma=sigma,
    )
    q.ask(
        N_("The scale reads $x$. Find the posterior mean of $\\theta$."),
        Formula(after.mean(), over={x: (30, 90)}),
    )
    q.slip(N_("That is the reading alone. The prior pulls it some way back."), x)
    q.slip(
        N_("The weights are the wrong way round. The more precise source should count for more."),
        (sigma**2 * x + tau**2 * centre) / (sigma**2 + tau**2),
    )
    q.slip(
        N_("The weights come from variances, not from standard deviations."),
        (tau * x + sigma * centre) / (sigma + tau),
    )
    q.hint(
        N_(
            "The logarithm of prior × likelihood is a quadratic in $\\theta$, so the posterior is "
            "normal. Its mean is where that quadratic peaks."
        )
    )

    @q.solution(
        N_(
            "Prior × likelihood is in proportion to $e^{{-Q/2}}$, where $$Q = \\frac{{(\\theta - "
            "{centre})^2}}{{{tau}^2}} + \\frac{{(x - \\theta)^2}}{{{sigma}^2}}.$$ As $Q$ is a "
            "quadratic in $\\theta$, the posterior is normal, and its mean is where $Q$ is least. "
            "The derivative of $Q$ is zero where $(\\theta - {centre})/{tau}^2 = (x - "
            "\\theta)/{sigma}^2$. So the mean is ${work}$. It is an average of the prior mean and "
            "the reading, each weighted by 1/variance."
        ),
        work=board.formula(
            "\\frac{# \\times # + #x}{# + #}", sigma**2, centre, tau**2, sigma**2, tau**2
        ),
    )
    def peak() -> object:
        log = -((theta - centre) ** 2) / (2 * tau**2) - (x - theta) ** 2 / (2 * sigma**2)
        return sp.solve(log.diff(theta), theta)[0]

    q.ask(
        N_("It reads {reading}. What is the posterior standard deviation?"),
        Number(sp.sqrt(after.variance()), places=2),
        reading=reading,
    )
    q.slip(N_("That is the variance. Take its square root."), after.variance())
    q.slip(
        N_("That is the spread of the reading before it is taken, not of the mass after it."),
        sp.sqrt(tau**2 + sigma**2),
    )
    q.hint(
        N_("In a normal density with variance $v$, the exponent has the term $-\\theta^2/(2v)$.")
    )
    variance = sp.Rational(tau**2 * sigma**2, tau**2 + sigma**2)

    @q.solution(
        N_(
            "For a normal density with variance $v$, the coefficient of $\\theta^2$ in $Q$ is "
            "$1/v$. In (a) that coefficient is $1/{tau}^2 + 1/{sigma}^2$, so $v = {variance}$. The "
            "standard deviation is ${work}$. The reading itself plays no part."
        ),
        variance=board.step(variance, "\\frac{# \\times #}{# + #}", *[tau**2, sigma**2] * 2),
        work=board.step(sp.sqrt(variance), "\\sqrt{#}", variance),
    )
    def spread() -> object:
        return 1 / sp.sqrt(sp.Rational(1, tau**2) + sp.Rational(1, sigma**2))


@written("4.3.10", N_("The search for a lost drone"))
def search(q: Question) -> None:
    prior = sorted(q.probabilities([0.5, 0.3, 0.2], step=0.05), reverse=True)
    find = [q.pick(0.4, steps(0.3, 0.5, 0.1)), *q.draw([0.9, 0.6], steps(0.6, 0.9, 0.1))]
    places, n = [N_("forest"), N_("field"), N_("scrub")], sp.Symbol("n")
    today = [p * f for p, f in zip(prior, find, strict=True)]
    q.require(prior[2] >= 0.1 and prior[0] > prior[1] and today[1] > max(today[0], today[2]))

    def belief(days: list[int]) -> list[sp.Expr]:
        """The posterior after so many vain searches of each place."""
        missed = [(1 - f) ** k for f, k in zip(find, days, strict=True)]
        return list(c4.bayes_table(prior, missed).posterior.values())

    q.tell(
        N_(
            "A survey drone is down in one of three places. A team can search one place a day. If "
            "the drone is there, they find it with the chance shown, however often they have "
            "looked before.\n\n{table}"
        ),
        table=Grid(
            list(zip(prior, find, strict=True)), places, [N_("prior"), N_("chance to find")]
        ),
    )
    payoffs = c4.Problem(payoff=sp.diag(*find).tolist(), rows="states", actions=places, prior=prior)
    q.ask(
        N_("Which place gives the best chance of finding it on the first day?"),
        Actions(c4.bayes(payoffs).best, places),
    )
    q.slip(N_("It is most probably there, but being there is not being found."), places[:1])
    q.hint(N_("To find the drone, you must search the right place and then not miss it."))

    @q.solution(
        N_(
            "To succeed, they must search the right place and then not miss the drone. So the "
            "chance of success is prior × chance to find:\n\n{work}\n\nIt is greatest in the "
            "{best}."
        ),
        work=board.products(places, prior, find),
        best=places[1],
    )
    def first_day() -> object:
        chances = [p * f for p, f in zip(prior, find, strict=True)]
        return [places[chances.index(max(chances))]]

    products = [prior[0], prior[1] * (1 - find[1]), prior[2]]
    q.ask(
        N_("They search that place and find nothing. Where is the drone now? Give the posterior."),
        Numbers(dict(zip(places, belief([0, 1, 0]), strict=True)), places=3),
    )
    q.slip(slips.NOT_NORMALISED, products)
    q.slip(
        N_("A search can miss. The place they searched is less probable, but not ruled out."),
        c4.bayes_table(prior, [1, 0, 1]).posterior,
    )
    q.slip(
        N_("They searched only one place. If the drone is elsewhere, finding nothing is certain."),
        belief([1, 1, 1]),
    )
    also_slip(q, TURNED_ROUND, [1, 1 - find[1], 1])
    q.hint(N_("The observation is “nothing found”. What is its likelihood in each of the states?"))

    @q.solution(
        N_(
            "The observation is “nothing found”. Its likelihood is ${miss}$ if the drone is in the "
            "field, and 1 if it is elsewhere. Multiply each prior by its likelihood:\n\n"
            "{products}\n\nTheir sum is $m(x) = {m}$. Divide each by it:\n\n{work}"
        ),
        miss=board.difference(1, find[1]),
        products=board.products(places, prior, [1, 1 - find[1], 1]),
        m=board.total(products),
        work=board.normalised(places, products),
    )
    def after_a_miss() -> object:
        products = [prior[0], prior[1] * (1 - find[1]), prior[2]]
        return [x / sum(products) for x in products]

    left = prior[0] * (1 - find[0]) ** n
    q.ask(
        N_(
            "Start again. A stubborn team searches only the forest, $n$ days running, in vain. "
            "What is then the probability that the drone is in the forest?"
        ),
        Formula(
            sp.together(c4.bayes_table(prior, [(1 - find[0]) ** n, 1, 1]).posterior["θ1"]),
            over={n: (0, 8)},
        ),
    )
    q.slip(slips.NOT_NORMALISED, left)
    found = prior[0] * find[0] ** n
    q.slip(N_("They missed it each day. Use the chance of a miss."), found / (found + 1 - prior[0]))
    also_slip(q, TURNED_ROUND, (1 - find[0]) ** n)
    also_slip(q, COMPLEMENT, (1 - prior[0]) / (left + 1 - prior[0]))

    @q.solution(
        N_(
            "If the drone is in the forest, each day misses it with probability {miss}, so $n$ "
            "vain days have the likelihood ${miss}^n$. If it is elsewhere, which has the prior "
            "probability {rest}, their likelihood is 1. By Bayes' formula the posterior "
            "probability is ${work}$."
        ),
        miss=1 - find[0],
        rest=1 - prior[0],
        work=board.formula(
            "\\frac{# \\times #^n}{# \\times #^n + #}", *[prior[0], 1 - find[0]] * 2, 1 - prior[0]
        ),
    )
    def stubborn() -> object:
        odds = prior[0] / (1 - prior[0]) * (1 - find[0]) ** n
        return sp.together(odds / (1 + odds))

    days, success, plan = [0, 0, 0], [sp.Integer(0)], []
    while len(success) <= 4 or 10 * success[-1] < 9:
        chances = [p * f for p, f in zip(belief(days), find, strict=True)]
        days[chances.index(max(chances))] += 1
        plan.append([(1 - success[-1]) * chance for chance in chances])
        success.append(success[-1] + max(plan[-1]))
    q.ask(
        N_(
            "Start again. A wiser team searches, each day, wherever that day's chance of success "
            "is greatest. What is the probability that it finds the drone within four days?"
        ),
        Number(success[4], places=3),
    )
    q.slip(
        N_("You have kept to one place. After a miss, another may offer the better chance."),
        prior[1] * (1 - (1 - find[1]) ** 4),
    )
    q.slip(N_("That is the probability that it is still lost."), 1 - success[4])
    q.hint(
        N_(
            "You can skip dividing by $m(x)$. For each place, keep the probability that the drone "
            "is there and has not been found, and reduce it after each search."
        )
    )
    taken = [max(row) for row in plan]

    @q.solution(
        N_(
            "For each place, keep the probability that the next search there is the one that finds "
            "the drone. It starts at prior × chance to find, as in (a). A miss multiplies it by 1 "
            "− chance to find, which is {misses} for the three places. There is no need to divide "
            "by $m(x)$, as that changes no comparison. Each day they take the largest entry of "
            "that day's row, and only that entry changes:\n\n{plan}\n\nThe drone can be found only "
            "once, so add the four that they take: ${work}$."
        ),
        misses=[1 - f for f in find],
        plan=Grid(plan[:4], range(1, 5), places),
        work=board.total(taken[:4]),
    )
    def four_days() -> object:
        lost = list(prior)
        for __ in range(4):
            best = max(range(3), key=lambda i: lost[i] * find[i])
            lost[best] *= 1 - find[best]
        return 1 - sum(lost)

    needed = next(day for day, p in enumerate(success) if 10 * p >= 9)
    q.ask(
        N_("For how many days must that team be hired, to have at least a 90% chance of success?"),
        Number(needed),
    )
    q.slip(N_("After that many days the chance is still short of 90%."), needed - 1)
    so_far = [[rounded(x, 4) for x in (*plan[day], success[day + 1])] for day in range(needed)]

    @q.solution(
        N_(
            "Carry the table of (d) on. The last column is the chance of success so far, the sum "
            "of the largest entry of each day.\n\n{work}\n\nOn the last day it comes to ${last}$. "
            "So it first reaches 0.9 on day {needed}."
        ),
        work=Grid(so_far, range(1, needed + 1), [*places, N_("found so far")]),
        last=board.total([float(success[needed - 1]), float(taken[needed - 1])]),
        needed=needed,
    )
    def until_likely() -> object:
        lost, days = list(prior), 0
        while sum(lost) > sp.Rational(1, 10):
            best = max(range(3), key=lambda i: lost[i] * find[i])
            lost[best] *= 1 - find[best]
            days += 1
        return days
