"""§4.5: generalised Bayes rules that can be beaten."""

from functools import cache

import sympy as sp

import chapter4 as c4
from chapter4.tutor import Formula, Number, Numbers, Question, written
from chapter4.tutor.authoring import slips
from chapter4.tutor.bank import board


@cache
def shrinking_factor() -> sp.Lambda:
    """The posterior mean for a reading of 1, as a function of v in the prior N(0, v)."""
    theta, v = sp.Symbol("theta", real=True), sp.Symbol("v", positive=True)
    after = c4.Posterior(theta, sp.exp(-(theta**2) / (2 * v)), sp.exp(-((1 - theta) ** 2) / 2))
    return sp.Lambda(v, after.mean())


@written("4.5.7", "Shrinking five readings")
def james_stein(q: Question) -> None:
    x = q.draw([2, -1, 3, 0, 1], range(-3, 4))
    size = sum(value**2 for value in x)
    q.require(size > 6)

    def shrunk(amount: int) -> list[sp.Expr]:
        """The Bayes estimates for the prior N(0, v), with 1/(1 + v) taken as amount/size."""
        factor = shrinking_factor()(sp.Rational(size, amount) - 1)
        return [factor * value for value in x]

    q.ask(
        "Five instruments give independent readings $X_i \\sim N(\\theta_i, 1)$, namely {x}. "
        "The flat prior's rule reports them as they are. What does the James–Stein rule report?",
        Numbers(shrunk(len(x) - 2), places=2),
        x=x,
    )
    q.slip("The shrinking factor has $k - 2$ in it, not $k$.", shrunk(len(x)))
    q.slip(
        "Divide by the sum of the squared readings, not by its square root.",
        [value * (1 - 3 / size**0.5) for value in x],
    )
    q.slip(
        "That is the amount to take off each reading, not what is left of it.",
        [sp.Rational(3 * value, size) for value in x],
    )
    q.rounded_early(lambda r: [r(1 - 3 / size) * value for value in x])
    q.hint("Every reading is multiplied by the same factor, $1 - (k - 2)/\\lVert x \\rVert^2$.")
    factor = 1 - sp.Rational(3, size)

    @q.solution(
        "The James–Stein rule multiplies every reading by the same factor, $1 - (k - "
        "2)/\\lVert x \\rVert^2$. Here $k = 5$ is the number of readings, and $\\lVert x "
        "\\rVert^2 = {size}$. So the factor is ${factor}$, and the estimates are:\n\n{work}",
        size=board.step(size, " + ".join(["#^2"] * len(x)), *x),
        factor=board.step(factor, "1 - \\frac{5 - 2}{#}", size),
        work=board.lines(
            {f"θ{i}": board.weighted([factor], [value]) for i, value in enumerate(x, 1)}
        ),
    )
    def solve() -> object:
        readings = sp.Matrix([x])
        return list((1 - (len(x) - 2) / readings.dot(readings)) * readings)


@written("4.5.8", "Beat the rule for the pump seals")
def seals(q: Question) -> None:
    n, power = q.pick(6, range(4, 13)), q.pick(1, [0, 1])
    theta, t, c, k = sp.symbols("theta t c k", positive=True)
    likelihood = theta**-n * sp.exp(-t / theta)
    rule = c4.Posterior(theta, theta**-power, likelihood).mean()
    lifetime = c4.Posterior(t, t ** (n - 1) * sp.exp(-t / theta))  # the distribution of the total
    risk = c**2 * lifetime.variance() + (c * lifetime.mean() - theta) ** 2
    best = lifetime.mean() * theta / (lifetime.variance() + lifetime.mean() ** 2)
    q.tell(
        "The lifetimes of {n} seals are independent and exponential, each with mean $\\theta$ "
        "and so with variance $\\theta^2$. Their total is $t$, and the likelihood is "
        "$\\theta^{{-{n}}} e^{{-t/\\theta}}$. The loss is $(\\theta - a)^2$.",
        n=n,
    )
    q.ask(
        "Find the generalised Bayes rule for the prior $\\pi(\\theta) = {prior}$.",
        Formula(rule, over={t: (10, 100)}),
        prior=theta**-power,
    )
    q.slip(slips.PEAK_AS_MEAN, t / (n + power))
    q.slip("Check the power of $\\theta$ in prior × likelihood.", t / (n - 1 - power))
    q.hint("$\\int_0^\\infty \\theta^{{-j}} e^{{-t/\\theta}}\\, d\\theta = (j - 2)!/t^{{j-1}}$.")
    j = n + power

    @q.solution(
        "Under squared loss the rule is the posterior mean. Prior × likelihood is "
        "$\\theta^{{-{j}}} e^{{-t/\\theta}}$. The mean is the integral of $\\theta$ times "
        "this, divided by the integral of this alone. Use $\\int_0^\\infty \\theta^{{-j}} "
        "e^{{-t/\\theta}}\\, d\\theta = (j - 2)!/t^{{j-1}}$, for $j = {fewer}$ and for $j = "
        "{j}$: $${work}.$$",
        j=j,
        fewer=j - 1,
        work=board.formula(
            "\\frac{#!/t^{#}}{#!/t^{#}} = \\frac{t}{#}", j - 3, j - 2, j - 2, j - 1, j - 2
        ),
    )
    def posterior_mean() -> object:
        product = theta ** -(n + power) * sp.exp(-t / theta)
        top, bottom = (sp.integrate(f, (theta, 0, sp.oo)) for f in (theta * product, product))
        return top / bottom

    q.ask(
        "That rule has the form $ct$. Find the risk of the rule $ct$ for any constant $c$.",
        Formula(risk, over={c: (0, 1), theta: (1, 20)}),
    )
    q.slip("That is the variance of the estimate. Add its squared bias.", n * (c * theta) ** 2)
    q.slip("That is the squared bias. Add the variance.", (c * n - 1) ** 2 * theta**2)
    q.slip(
        "Multiplying by $c$ multiplies a variance by $c^2$.",
        (c * n + (c * n - 1) ** 2) * theta**2,
    )
    q.hint("Under squared loss, risk = variance + bias². Means add, and so do these variances.")

    @q.solution(
        "Under squared loss, risk = variance + bias². Means add, and so do the variances of "
        "independent lifetimes. So $t$ has the mean ${n}\\theta$ and the variance "
        "${n}\\theta^2$. The estimate $ct$ then has the variance ${n}c^2\\theta^2$, and the "
        "bias ${n}c\\theta - \\theta$. Its risk is $\\theta^2({n}c^2 + ({n}c - 1)^2)$."
    )
    def risk_function() -> object:
        first, second = n * theta, n * theta**2 + (n * theta) ** 2
        return sp.factor(theta**2 - 2 * theta * c * first + c**2 * second)

    q.ask("Which $c$ has the least risk?", Number(best))
    q.slip("That rule has no bias, but a little bias buys a smaller variance.", sp.Rational(1, n))
    q.slip("That is the generalised Bayes rule of (a). Another does better.", rule / t)

    @q.solution(
        "The risk in (b) is $\\theta^2$ times a parabola in $c$, so one $c$ is best for all "
        "$\\theta$. Set the parabola's derivative to zero: $2 \\times {n}c + 2 \\times "
        "{n}({n}c - 1) = 0$. This leaves $c + {n}c = 1$, so $c = {work}$.",
        work=board.share(1, n),
    )
    def least_risk() -> object:
        return sp.solve(sp.diff(n * c**2 + (n * c - 1) ** 2, c))[0]

    ratio = sp.cancel(risk.subs(c, rule / t) / risk.subs(c, best))
    q.ask(
        "The risk of the rule in (a) is how many times that of the rule in (c)?",
        Number(ratio, places=3),
    )
    q.slip("The ratio is upside down. The rule in (a) has the larger risk.", 1 / ratio)
    slopes = [sp.Rational(1, j - 2), sp.Rational(1, n + 1)]
    risks = [n * slope**2 + (n * slope - 1) ** 2 for slope in slopes]
    ours, least = (
        board.step(r, "# \\times #^2 + \\left(# \\times # - 1\\right)^2", n, slope, n, slope)
        for r, slope in zip(risks, slopes, strict=True)
    )

    @q.solution(
        "Put each rule's $c$ into the risk of (b), leaving out $\\theta^2$, which cancels. The "
        "rule in (a) gives ${ours}$. The rule in (c) gives ${least}$. The ratio is ${work}$. "
        "So the rule in (a) is worse for every $\\theta$: it is inadmissible.",
        ours=ours,
        least=least,
        work=board.step(ratio, "# \\div #", *risks),
    )
    def how_much_worse() -> object:
        slopes = sp.Rational(1, n + power - 2), sp.Rational(1, n + 1)
        ours, least = (n * c**2 + (n * c - 1) ** 2 for c in slopes)
        return ours / least

    q.ask(
        "Find the generalised Bayes rule for the prior $\\theta^{{-k}}$, with $k \\ge 0$.",
        Formula(c4.Posterior(theta, theta**-k, likelihood).mean(), over={t: (10, 100), k: (0, 5)}),
    )
    q.slip(slips.PEAK_AS_MEAN, t / (n + k))
    q.slip("Check the power of $\\theta$ in prior × likelihood.", t / (n + k - 1))

    @q.solution(
        "In (a), a product $\\theta^{{-j}} e^{{-t/\\theta}}$ gave the posterior mean $t/(j - "
        "2)$. Now $j = {n} + k$, so the rule is $t/({n} + k - 2)$. At $k = 3$ this is the best "
        "rule of (c). So the winner is a generalised Bayes rule too, for a prior that few "
        "would have thought of."
    )
    def any_power() -> object:
        top, bottom = (sp.gamma(j - 1) / t ** (j - 1) for j in (n + k - 1, n + k))
        return sp.simplify(top / bottom)
