"""§4.5: generalised Bayes rules."""

import sympy as sp

import chapter4 as c4
from chapter4.tutor import Formula, Number, Question, written
from chapter4.tutor.authoring import slips
from chapter4.tutor.bank import board
from chapter4.tutor.bank.improper_priors.propriety import FLAT


@written("4.5.4", "How often does the line stop?")
def stoppages(q: Question) -> None:
    weeks, stops = q.pick(4, [2, 4, 5, 8, 10]), q.pick(7, range(3, 13))
    theta, x = sp.symbols("theta x", positive=True)
    likelihood = theta**x * sp.exp(-weeks * theta)
    q.tell(
        "A new production line stops $\\theta$ times a week on average. In {weeks} weeks it "
        "stops $x \\ge 2$ times, so the likelihood is in proportion to ${likelihood}$. Take "
        "the improper prior $1/\\theta$.",
        weeks=weeks,
        likelihood=likelihood,
    )
    q.ask(
        "Find the generalised Bayes rule for the loss $(\\theta - a)^2$.",
        Formula(c4.Posterior(theta, 1 / theta, likelihood).mean(), over={x: (2, 20)}),
    )
    q.slip(FLAT, (x + 1) / weeks)
    q.slip(slips.PEAK_AS_MEAN, (x - 1) / weeks)
    q.hint("$\\int_0^\\infty \\theta^j e^{{-b\\theta}}\\, d\\theta = j!/b^{{j+1}}$.")

    @q.solution(
        "Under squared loss the rule is the posterior mean. Prior × likelihood is $\\theta^{{x "
        "- 1}} e^{{-{weeks}\\theta}}$. The mean is the integral of $\\theta$ times this, "
        "divided by the integral of this alone. Use $\\int_0^\\infty \\theta^j "
        "e^{{-b\\theta}}\\, d\\theta = j!/b^{{j+1}}$ with $b = {weeks}$, for $j = x$ and for "
        "$j = x - 1$: $$\\frac{{x!/{weeks}^{{x + 1}}}}{{(x - 1)!/{weeks}^x}} = "
        "\\frac{{x}}{{{weeks}}}.$$"
    )
    def squared() -> object:
        top, bottom = (sp.factorial(j) / weeks ** (j + 1) for j in (x, x - 1))
        return sp.simplify(top / bottom)

    after = c4.Posterior(theta, 1 / theta, likelihood.subs(x, stops))
    q.ask(
        "An error matters more when the rate is low, so the manager prefers the loss "
        "$(\\theta - a)^2/\\theta$. What is her estimate after {stops} stops?",
        Number(after.estimate(lambda theta, a: (theta - a) ** 2 / theta), places=3),
        stops=stops,
    )
    q.slip("That is the posterior mean, which is best only for plain squared loss.", after.mean())
    q.hint("Write down the integral of loss × likelihood × prior, and differentiate in $a$.")

    @q.solution(
        "The posterior expected loss is $E[\\theta] - 2a + a^2 E[1/\\theta]$. Its derivative "
        "in $a$ is zero where $a = 1/E[1/\\theta]$. Prior × likelihood is now ${product}$. By "
        "the integral in (a), $E[1/\\theta] = {inverse}$. So $a = {work}$.",
        product=likelihood.subs(x, stops) / theta,
        inverse=board.formula(
            "\\frac{#!/#^{#}}{#!/#^{#}} = \\frac{#}{#}",
            stops - 2,
            weeks,
            stops - 1,
            stops - 1,
            weeks,
            stops,
            weeks,
            stops - 1,
        ),
        work=board.quotient(stops - 1, weeks),
    )
    def weighted() -> object:
        product = theta ** (stops - 1) * sp.exp(-weeks * theta)
        top, bottom = (sp.integrate(f, (theta, 0, sp.oo)) for f in (product, product / theta))
        return top / bottom


@written("4.5.5", "The longest wait")
def shuttle(q: Question) -> None:
    waits = q.draw([3, 11, 6, 8], range(1, 16))[: q.pick(4, [3, 4])]
    n, longest, cost = len(waits), max(waits), q.pick(9, [3, 4, 9, 19])
    theta = sp.Symbol("theta", positive=True)
    after = c4.Posterior(theta, 1 / theta, theta**-n, support=(longest, sp.oo))
    q.tell(
        "A shuttle comes every $\\theta$ minutes, so a wait is uniform between 0 and "
        "$\\theta$. On different days you waited {waits} minutes. Take the prior $1/\\theta$.",
        waits=waits,
    )
    q.ask("Estimate $\\theta$ under squared loss.", Number(after.mean(), places=2))
    q.slip("That is the least that $\\theta$ can be, and the posterior's peak.", longest)
    q.slip(FLAT, sp.Rational((n - 1) * longest, n - 2))
    q.hint("Each wait has density $1/\\theta$, provided that $\\theta$ is at least that long.")

    @q.solution(
        "Each wait has the density $1/\\theta$, provided that $\\theta$ is at least that long. "
        "So {n} waits have the likelihood $\\theta^{{-{n}}}$ for $\\theta \\ge {longest}$, and "
        "0 below that. With the prior, the product is $\\theta^{{-{m}}}$. Under squared loss "
        "the estimate is the posterior mean: $$\\frac{{\\int_{{{longest}}}^\\infty \\theta "
        "\\times \\theta^{{-{m}}}\\, d\\theta}}{{\\int_{{{longest}}}^\\infty "
        "\\theta^{{-{m}}}\\, d\\theta}} = {areas} = {work}.$$",
        n=n,
        m=n + 1,
        longest=longest,
        areas=board.formula("\\frac{#^{-#}/#}{#^{-#}/#}", longest, n - 1, n - 1, longest, n, n),
        work=board.step(
            sp.Rational(n * longest, n - 1), "\\frac{# \\times #}{#}", n, longest, n - 1
        ),
    )
    def mean() -> object:
        shape, possible = theta ** -(len(waits) + 1), (theta, max(waits), sp.oo)
        return sp.integrate(theta * shape, possible) / sp.integrate(shape, possible)

    q.ask(
        "You allow $a$ minutes for the longest possible wait. Each minute by which $a$ falls "
        "short of $\\theta$ costs {cost} times as much as a minute to spare. "
        "What is the best $a$?",
        Number(after.estimate(c4.linear_loss(under=cost, over=1)), places=2),
        cost=cost,
    )
    q.slip(
        "The two costs have changed places. When falling short is dear, aim high.",
        after.quantile(sp.Rational(1, cost + 1)),
    )
    q.slip("That is the median, which is best when the two costs are equal.", after.quantile(0.5))
    q.hint("At the best $a$, one more minute is expected to cost as much as it saves.")

    @q.solution(
        "Let $P$ be the posterior probability that $\\theta > a$. One more minute saves {cost} "
        "with probability $P$, and wastes 1 with probability $1 - P$. At the best $a$ these "
        "balance: ${cost}P = 1 - P$, so $P = 1/{whole}$. From the product in (a), $$P = "
        "\\frac{{\\int_a^\\infty \\theta^{{-{m}}}\\, d\\theta}}{{\\int_{{{longest}}}^\\infty "
        "\\theta^{{-{m}}}\\, d\\theta}} = \\left(\\frac{{{longest}}}{{a}}\\right)^{n}.$$ "
        "Setting this to $1/{whole}$ gives $a = {work}$.",
        whole=cost + 1,
        work=board.step(
            longest * (cost + 1) ** sp.Rational(1, n), "# \\times #^{1/#}", longest, cost + 1, n
        ),
    )
    def quantile() -> object:
        return max(waits) * (cost + 1) ** sp.Rational(1, len(waits))


@written("4.5.6", "What is guaranteed?")
def guarantee(q: Question) -> None:
    q.choose(
        "A prior is improper, but $0 < m(x) < \\infty$ for every $x$. What must be true?",
        "Multiplying the prior by 5 changes no generalised Bayes rule.",
        {
            "Every generalised Bayes rule for it is admissible.": (
                "Recall the flat prior's estimate of $\\theta^2$."
            ),
            "The posterior is improper too.": (
                "Dividing by a finite, positive $m(x)$ makes the total 1."
            ),
            "The prior has no influence on the posterior.": (
                "The priors 1 and $1/\\theta$ are both improper, yet give different posteriors."
            ),
        },
    )
    q.hint("Test each claim on the examples of the section.")
    q.solution(
        "A constant factor multiplies every action's integral alike, so the same action is "
        "best. The posterior is proper and depends on the prior's shape, and the rule may be "
        "inadmissible."
    )
