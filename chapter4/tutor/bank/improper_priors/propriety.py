"""§4.5: improper priors, and when they have a posterior."""

import sympy as sp

import chapter4 as c4
from chapter4.tutor import N_, Actions, Formula, Number, Question, written
from chapter4.tutor.bank import board

NOT_ALL = N_("Each one that you name belongs there, but the list is not complete.")
FLAT = N_("You have left out the prior, as if it were flat.")


@written("4.5.1", "Which priors are improper?")
def improper(q: Question) -> None:
    theta = sp.Symbol("theta", positive=True)
    rate, power, level = q.pick(2, range(2, 6)), q.pick(3, range(2, 5)), q.pick(0.01, [0.1, 0.01])
    priors = [sp.exp(-rate * theta), (1 + theta) ** -power, level, 1 / (rate + theta)]
    priors.append(1 / (theta * (1 + theta)))
    order = q.shuffle([0, 2, 4, 1, 3])
    numbers = [1, 2, 3, 4, 5]
    infinite = [c4.Posterior(theta, prior).marginal == sp.oo for prior in priors]

    def listed(*kinds: int) -> list[int]:
        return [number for number, kind in zip(numbers, order, strict=True) if kind in kinds]

    q.ask(
        "Here are five weight functions for $\\theta > 0$. Which of them cannot be made into a "
        "probability density by any constant factor?\n\n"
        "1. $\\displaystyle {f[0]}$\n2. $\\displaystyle {f[1]}$\n3. $\\displaystyle {f[2]}$\n"
        "4. $\\displaystyle {f[3]}$\n5. $\\displaystyle {f[4]}$",
        Actions(listed(*(i for i in range(5) if infinite[i])), numbers, missing=NOT_ALL),
        f=[priors[i] for i in order],
    )
    q.slip("An integral can diverge at 0 as well as at infinity.", listed(2, 3))
    q.slip("Falling to 0 is not enough. A tail must fall fast enough.", listed(2, 4))
    q.slip("A finite total other than 1 does no harm: divide by it.", numbers)
    q.hint("Integrate each from 0 to infinity, and look at both ends.")

    def integral(i: int) -> board.Working:
        antiderivative = [
            -priors[0] / rate,
            (1 + theta) ** (1 - power) / (1 - power),
            level * theta,
            sp.log(rate + theta),
            sp.log(theta / (1 + theta)),
        ][i]
        total = [sp.Rational(1, rate), sp.Rational(1, power - 1), sp.oo, sp.oo, sp.oo][i]
        return board.integral(priors[i], antiderivative, total)

    @q.solution(
        "A weight function can be scaled to a density just when its integral is finite: divide "
        "by that. So integrate each from 0 to infinity:\n\n{work}\n\nThe integral is infinite "
        "for {right}. A constant has an infinite integral, and so has a function that behaves "
        "like $1/\\theta$, whether near 0 or far out.",
        work=board.lines(dict(zip(numbers, map(integral, order), strict=True))),
        right=listed(2, 3, 4),
    )
    def solve() -> object:
        weights = [sp.exp(-rate * theta), (1 + theta) ** -power, level, 1 / (rate + theta)]
        weights.append(1 / (theta * (1 + theta)))
        totals = [sp.integrate(weights[i], (theta, 0, sp.oo)) for i in order]
        return [n for n, total in zip(numbers, totals, strict=True) if total == sp.oo]


@written("4.5.2", "A prior that grows vaguer")
def vaguer(q: Question) -> None:
    centre, sigma = q.pick(20, range(10, 41, 5)), q.pick(2, range(2, 5))
    readings = [centre + d for d in q.draw([3, 7, 4, 6], range(1, 10))]
    theta, tau = sp.Symbol("theta", real=True), sp.Symbol("tau", positive=True)
    likelihood = sp.exp(-sum((x - theta) ** 2 for x in readings) / (2 * sigma**2))
    prior = sp.exp(-((theta - centre) ** 2) / (2 * tau**2))
    average = sp.Rational(sum(readings), 4)
    q.tell(
        "Four independent readings of a temperature $\\theta$ are {readings}. Each has a "
        "normal error with mean 0 and standard deviation {sigma}. "
        "The loss is $(\\theta - a)^2$.",
        readings=readings,
        sigma=sigma,
    )
    q.ask(
        "Find the Bayes estimate for the prior $N({centre}, \\tau^2)$.",
        Formula(c4.Posterior(theta, prior, likelihood).mean(), over={tau: (0.5, 6)}),
        centre=centre,
    )
    q.slip(
        "You have treated the average as one reading. It is more precise than that.",
        (tau**2 * average + sigma**2 * centre) / (tau**2 + sigma**2),
    )
    q.slip(FLAT, average)
    q.hint("The posterior is normal, so its mean is where prior × likelihood peaks.")
    v = sp.Rational(sigma**2, 4)

    @q.solution(
        "Under squared loss the Bayes estimate is the posterior mean. With a normal prior and "
        "normal errors, that is an average of the readings' mean and the prior mean, each "
        "weighted by 1/variance. The readings' mean is ${average}$, with variance ${sigma}^2/4 "
        "= {v}$. The prior mean is {centre}, with variance $\\tau^2$. So the estimate is "
        "$$\\frac{{{mean}/{v} + {centre}/\\tau^2}}{{1/{v} + 1/\\tau^2}} = {work}.$$",
        average=board.mean(readings),
        mean=average,
        v=v,
        work=board.formula("\\frac{#\\tau^2 + #}{\\tau^2 + #}", average, centre * v, v),
    )
    def proper() -> object:
        data, belief = sp.Rational(4, sigma**2), 1 / tau**2
        return sp.cancel((data * sum(readings) / 4 + belief * centre) / (data + belief))

    q.ask(
        "Find the generalised Bayes estimate for the flat prior.",
        Number(c4.Posterior(theta, 1, likelihood).mean()),
    )
    q.slip("That is the limit as $\\tau$ shrinks to 0. A flat prior is the other extreme.", centre)
    q.hint("Work from the likelihood alone, or let $\\tau$ grow in your first answer.")

    @q.solution(
        "With a flat prior the posterior is in proportion to the likelihood, which is a normal "
        "curve about the readings' mean. So the estimate is ${average}$. It is also the limit "
        "of (a): as $\\tau$ grows, the prior's weight $1/\\tau^2$ fades away."
    )
    def flat() -> object:
        return sp.Rational(sum(readings), len(readings))


@written("4.5.3", "When is there a posterior?")
def proper_posterior(q: Question) -> None:
    n, left, right = q.pick(6, range(5, 8)), q.pick(2, range(1, 4)), q.pick(1, range(1, 3))
    q.require(left + right < n)
    theta, counts = sp.Symbol("theta"), list(range(n + 1))
    prior = theta**-left * (1 - theta) ** -right
    after = [c4.Posterior(theta, prior, theta**x * (1 - theta) ** (n - x), (0, 1)) for x in counts]
    q.ask(
        "A probability of success $\\theta$ has the improper prior $${prior}.$$ You count "
        "$x$ successes in {n} trials. For which $x$ is the posterior *improper*?",
        Actions([x for x in counts if after[x].marginal == sp.oo], counts, missing=NOT_ALL),
        prior=prior,
        n=n,
    )
    q.slip("Those are the counts for which it is proper.", counts[left : n - right + 1])
    q.slip("Look at $\\theta = 1$ as well as $\\theta = 0$.", counts[:left])
    q.slip("An improper prior often gives a proper posterior. Work out $m(x)$.", counts)
    q.hint("Near 0, the integral of $\\theta^j$ is finite only if $j > -1$.")

    @q.solution(
        "The posterior is improper when prior × likelihood has an infinite integral. The "
        "likelihood is in proportion to $\\theta^x (1 - \\theta)^{{{n} - x}}$, so the product "
        "is $\\theta^{{x - {left}}} (1 - \\theta)^{{{top} - x}}$. Its integral is infinite if "
        "either power is −1 or less. At $\\theta = 0$ that means $x - {left} \\le -1$, or $x "
        "\\le {few}$. At $\\theta = 1$ it means ${top} - x \\le -1$, or $x \\ge {many}$. So "
        "the counts are {counts}.",
        left=left,
        top=n - right,
        few=left - 1,
        many=n - right + 1,
        counts=counts[:left] + counts[n - right + 1 :],
    )
    def solve() -> object:
        return [x for x in range(n + 1) if x - left <= -1 or n - x - right <= -1]
