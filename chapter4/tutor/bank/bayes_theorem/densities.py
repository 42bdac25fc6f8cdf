"""§4.3: Bayes' formula for densities."""

import sympy as sp

import chapter4 as c4
from chapter4.tutor import Formula, Number, Question, written
from chapter4.tutor.authoring import slips
from chapter4.tutor.bank import board
from chapter4.tutor.bank.tables import COMPLEMENT, TURNED_ROUND, also_slip


@written("4.3.8", "How many seeds will sprout?")
def seeds(q: Question) -> None:
    power, up, down = q.pick(2, range(1, 4)), q.pick(3, range(1, 7)), q.pick(2, range(1, 4))
    theta = sp.Symbol("theta")
    prior, likelihood = (power + 1) * theta**power, theta**up * (1 - theta) ** down
    after = c4.Posterior(theta, prior, likelihood, support=(0, 1))
    no_prior = c4.Posterior(theta, 1, likelihood, support=(0, 1))
    q.tell(
        "Each seed of a new kind sprouts with probability $\\theta$. A grower's prior density "
        "is ${prior}$, for $0 < \\theta < 1$. She sows {sown} seeds, and {up} come up.",
        prior=prior,
        sown=up + down,
        up=up,
    )
    q.ask(
        "Find the posterior density.",
        Formula(after.density.rewrite(sp.gamma), {theta: (0, 1)}),
    )
    q.slip(slips.NOT_NORMALISED, prior * likelihood)
    q.slip(slips.PRIOR_FORGOTTEN, likelihood / no_prior.marginal)
    also_slip(q, TURNED_ROUND, likelihood)
    q.hint(
        "For whole numbers $j$ and $k$, "
        "$\\int_0^1 \\theta^j (1 - \\theta)^k\\, d\\theta = j!\\, k! / (j + k + 1)!$."
    )
    j, shape = power + up, theta**power * likelihood
    scale = sp.factorial(j + down + 1) / (sp.factorial(j) * sp.factorial(down))

    @q.solution(
        "The likelihood of {up} seeds that sprout and {down} that fail is in proportion to "
        "${likelihood}$. So prior × likelihood is in proportion to ${shape}$. A density must "
        "have the integral 1, so divide this by its integral. For whole numbers $j$ and $k$, "
        "$$\\int_0^1 \\theta^j (1 - \\theta)^k\\, d\\theta = \\frac{{j!\\, k!}}{{(j + k + "
        "1)!}}.$$ Here that is ${area}$, and the posterior density is ${result}$.",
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

    q.ask("What is the probability that her next seed sprouts?", Number(after.mean(), places=3))
    q.slip(
        "That is the share in the sample, which leaves the prior out.",
        sp.Rational(up, up + down),
    )
    q.slip("That is the peak of the posterior. Average over all of it.", after.mode())
    q.slip(slips.PRIOR_FORGOTTEN, no_prior.mean())
    also_slip(q, COMPLEMENT, 1 - after.mean())
    q.hint("Given $\\theta$, the next seed sprouts with probability $\\theta$. Average that.")

    @q.solution(
        "Given $\\theta$, the next seed sprouts with probability $\\theta$. By the law of "
        "total probability, average this over the posterior, with the integral used in (a): "
        "$$\\int_0^1 \\theta \\times {result}\\, d\\theta = {work}.$$",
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


@written("4.3.9", "A normal prior meets a normal reading")
def weighing(q: Question) -> None:
    centre, tau = q.pick(50, range(40, 81, 10)), q.pick(4, range(3, 7))
    sigma, reading = q.pick(2, range(2, 6)), centre + q.pick(5, [-8, -6, -5, 5, 6, 8])
    q.require(tau != sigma)
    theta, x = sp.symbols("theta x", real=True)
    prior = sp.exp(-((theta - centre) ** 2) / (2 * tau**2))
    after = c4.Posterior(theta, prior, sp.exp(-((x - theta) ** 2) / (2 * sigma**2)))
    q.tell(
        "The mass $\\theta$ of a casting, in grams, has a normal prior with mean {centre} "
        "and standard deviation {tau}. A scale adds a normal error with mean 0 and standard "
        "deviation {sigma}.",
        centre=centre,
        tau=tau,
        sigma=sigma,
    )
    q.ask(
        "The scale reads $x$. Find the posterior mean of $\\theta$.",
        Formula(after.mean(), over={x: (30, 90)}),
    )
    q.slip("That is the reading alone. The prior pulls it some way back.", x)
    q.slip(
        "The weights are the wrong way round. The more precise source should count for more.",
        (sigma**2 * x + tau**2 * centre) / (sigma**2 + tau**2),
    )
    q.slip(
        "The weights come from variances, not from standard deviations.",
        (tau * x + sigma * centre) / (sigma + tau),
    )
    q.hint(
        "The logarithm of prior × likelihood is a quadratic in $\\theta$, so the posterior is "
        "normal. Its mean is where that quadratic peaks."
    )

    @q.solution(
        "Prior × likelihood is in proportion to $e^{{-Q/2}}$, where $$Q = \\frac{{(\\theta - "
        "{centre})^2}}{{{tau}^2}} + \\frac{{(x - \\theta)^2}}{{{sigma}^2}}.$$ As $Q$ is a "
        "quadratic in $\\theta$, the posterior is normal, and its mean is where $Q$ is least. "
        "The derivative of $Q$ is zero where $(\\theta - {centre})/{tau}^2 = (x - "
        "\\theta)/{sigma}^2$. So the mean is ${work}$. It is an average of the prior mean and "
        "the reading, each weighted by 1/variance.",
        work=board.formula(
            "\\frac{# \\times # + #x}{# + #}", sigma**2, centre, tau**2, sigma**2, tau**2
        ),
    )
    def peak() -> object:
        log = -((theta - centre) ** 2) / (2 * tau**2) - (x - theta) ** 2 / (2 * sigma**2)
        return sp.solve(log.diff(theta), theta)[0]

    q.ask(
        "It reads {reading}. What is the posterior standard deviation?",
        Number(sp.sqrt(after.variance()), places=2),
        reading=reading,
    )
    q.slip("That is the variance. Take its square root.", after.variance())
    q.slip(
        "That is the spread of the reading before it is taken, not of the mass after it.",
        sp.sqrt(tau**2 + sigma**2),
    )
    q.hint("In a normal density with variance $v$, the exponent has the term $-\\theta^2/(2v)$.")
    variance = sp.Rational(tau**2 * sigma**2, tau**2 + sigma**2)

    @q.solution(
        "For a normal density with variance $v$, the coefficient of $\\theta^2$ in $Q$ is "
        "$1/v$. In (a) that coefficient is $1/{tau}^2 + 1/{sigma}^2$, so $v = {variance}$. The "
        "standard deviation is ${work}$. The reading itself plays no part.",
        variance=board.step(variance, "\\frac{# \\times #}{# + #}", *[tau**2, sigma**2] * 2),
        work=board.step(sp.sqrt(variance), "\\sqrt{#}", variance),
    )
    def spread() -> object:
        return 1 / sp.sqrt(sp.Rational(1, tau**2) + sp.Rational(1, sigma**2))
