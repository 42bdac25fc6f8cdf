"""§4.4: the cut-off for a continuous reading."""

from math import exp, log
from statistics import NormalDist

import sympy as sp

import chapter4 as c4
from chapter4.tutor import N_, Number, Numbers, Question, written
from chapter4.tutor.authoring import slips
from chapter4.tutor.bank import board
from chapter4.tutor.bank.tables import COMPLEMENT, also_slip, two_mistakes

LOSSES_FORGOTTEN = N_("You have left out the losses. The two mistakes do not cost the same.")
HALFWAY = N_("Halfway between the means takes no account of the prior or the losses.")


@written("4.4.21", "Where to draw the line")
def axles(q: Question) -> None:
    low, gap, sigma = q.pick(40, [30, 40, 50]), q.pick(10, [8, 10, 12]), q.pick(4, [4, 5])
    p = q.pick(0.2, [0.1, 0.2, 0.25, 0.4])
    waste, harm = q.pick(2, [2, 3, 4]), q.pick(16, [8, 12, 16, 20, 24])
    high, middle, level = low + gap, low + gap // 2, (1 - p) * waste / (p * harm)
    q.require(1 / 4 <= level <= 4 and level != 1)

    def cut_off(ratio: sp.Expr, spread: int = sigma**2) -> float:
        return float(middle + spread * log(ratio) / gap)

    cut, phi = cut_off(level), NormalDist().cdf
    z = [(cut - mean) / sigma for mean in (low, high)]
    errors = Numbers([1 - phi(z[0]), phi(z[1])], places=2)
    for rough in (cut, round(cut, 2), round(cut, 1)):  # a printed table of Φ must be enough
        up, down = (round((rough - mean) / sigma, 2) for mean in (low, high))
        q.require(errors.accepts(errors.adopt([round(1 - phi(up), 2), round(phi(down), 2)])))
    states, actions = [N_("uncracked"), N_("cracked")], [N_("fit"), N_("set aside")]
    q.tell(
        "An axle is cracked with probability {p}. An ultrasound probe gives a reading $x$, "
        "which is normal with standard deviation {sigma}. Its mean is {low} for an uncracked "
        "axle and {high} for a cracked one. Losses are in thousands of yuan.\n\n{table}",
        p=p,
        sigma=sigma,
        low=low,
        high=high,
        table=two_mistakes(states, actions, waste, harm),
    )
    q.ask(
        "The likelihood ratio is the density of $x$ for a cracked axle, divided by that for an "
        "uncracked one. Above what ratio should the axle be set aside?",
        Number(level, places=3),
    )
    q.slip(slips.PRIOR_FORGOTTEN, sp.Rational(waste, harm))
    q.slip(LOSSES_FORGOTTEN, (1 - p) / p)
    q.slip("That ratio is upside down. The cracked axle's density goes on top.", 1 / level)
    q.hint("Compare $r'$ for the two actions: prior × density × loss.")

    @q.solution(
        "Write $f_1(x)$ for the density of an uncracked axle's reading, and $f_2(x)$ for a "
        "cracked one's. Each action loses in one state only, so its $r'$ is prior × density × "
        "loss. Fitting has ${p} \\times f_2(x) \\times {harm}$, and setting aside has ${rest} "
        "\\times f_1(x) \\times {waste}$. Setting aside is better when $f_2(x)/f_1(x)$ is "
        "above ${work}$.",
        harm=harm,
        waste=waste,
        rest=1 - p,
        work=board.step(level, "\\frac{# \\times #}{# \\times #}", 1 - p, waste, p, harm),
    )
    def ratio() -> object:
        k = sp.Symbol("k")
        return sp.solve(p * k * harm - (1 - p) * waste, k)[0]

    q.ask("Above what reading should it be set aside?", Number(cut, places=1, unit=""))
    q.slip(HALFWAY, middle)
    q.slip("You have moved the cut-off the wrong way from the midpoint.", cut_off(1 / level))
    q.slip(
        "The exponent of a normal density has the variance in it, not the standard deviation.",
        cut_off(level, sigma),
    )
    q.hint("For (b), take the logarithm of the likelihood ratio. The terms in $x^2$ cancel.")

    @q.solution(
        "The logarithm of the likelihood ratio is $$\\frac{{(x - {low})^2 - (x - "
        "{high})^2}}{{2 \\times {sigma}^2}} = \\frac{{{gap}(x - {middle})}}{{{sigma}^2}}.$$ It "
        "rises with $x$, so the Bayes rule is a cut-off. It passes the logarithm of the ratio "
        "in (a) at $x = {work}$.",
        gap=gap,
        middle=middle,
        work=board.step(cut, "# + \\frac{#^2}{#} \\ln\\left(#\\right)", middle, sigma, gap, level),
    )
    def reading() -> object:
        x = sp.Symbol("x")
        log_ratio = ((x - low) ** 2 - (x - high) ** 2) / (2 * sigma**2)
        return sp.solve(sp.expand(log_ratio) - log(level), x)[0]

    q.ask(
        "With that rule, find the probability that an uncracked axle is set aside, and then "
        "the probability that a cracked one is fitted.",
        errors,
    )
    q.slip("Those are the chances of the right actions.", 1 - errors.right)
    q.slip(
        "Each probability is for an axle whose state is given, so the prior plays no part.",
        errors.right * [1 - p, p],
    )
    q.hint(
        "For (c), count the standard deviations from each mean to the cut-off. Then use a "
        "table of the standard normal distribution function $\\Phi$, or "
        "`statistics.NormalDist().cdf`."
    )

    @q.solution(
        "An uncracked axle is set aside if it reads above the cut-off. In standard deviations "
        "from its mean, that is at $z = {z[0]}$, and $1 - \\Phi(z) \\approx {errors[0]:.4f}$. "
        "A cracked axle is fitted if it reads below the cut-off. There $z = {z[1]}$, and "
        "$\\Phi(z) \\approx {errors[1]:.4f}$. Here $\\Phi$ is the standard normal distribution "
        "function.",
        z=[
            board.step(score, "\\frac{# - #}{#}", cut, mean, sigma, places=3)
            for score, mean in zip(z, (low, high), strict=True)
        ],
        errors=errors.value,
    )
    def mistakes() -> object:
        return [1 - NormalDist(low, sigma).cdf(cut), NormalDist(high, sigma).cdf(cut)]


@written("4.4.22", "Test one drill bit to destruction")
def drill_bits(q: Question) -> None:
    long, short = q.pick(20, [20, 25, 40]), q.pick(5, [4, 5, 8, 10])
    p, seen = q.pick(0.3, [0.2, 0.3, 0.4]), q.pick(10, [6, 10, 12])
    waste, harm = q.pick(20, [10, 20, 30]), q.pick(60, range(40, 91, 10))
    a, b = sp.Rational(1, long), sp.Rational(1, short)  # the rates of breaking
    start = p * harm * b / ((1 - p) * waste * a)
    q.require(start >= 2 and p * harm != (1 - p) * waste)
    states, actions = [N_("hard batch"), N_("soft batch")], [N_("keep"), N_("send back")]
    problem = two_mistakes(states, actions, waste, harm, prior=[1 - p, p])
    q.tell(
        "A batch of drill bits is soft with probability {p}, and otherwise hard. A workshop "
        "runs one bit until it breaks, after $x$ hours. This life has the density "
        "$e^{{-x/m}}/m$ for $x > 0$, where the mean $m$ is {long} for a hard batch and {short} "
        "for a soft one. Losses are in hundreds of yuan.\n\n{table}",
        p=p,
        long=long,
        short=short,
        table=problem,
    )
    hard, soft = (float(rate) * exp(-rate * seen) for rate in (a, b))
    posterior = c4.bayes_table([1 - p, p], [hard, soft]).posterior["θ2"]
    q.ask(
        "The bit lasts {seen} hours. What is the probability that the batch is soft?",
        Number(posterior, places=3),
        seen=seen,
    )
    q.slip(slips.NOT_NORMALISED, p * soft)
    q.slip(slips.PRIOR_FORGOTTEN, soft / (hard + soft))
    q.slip(
        "Each density has the factor $1/m$, which is not the same for the two batches.",
        p * soft * short / (p * soft * short + (1 - p) * hard * long),
    )
    also_slip(q, COMPLEMENT, 1 - posterior)
    q.rounded_early(lambda r: r(p * soft) / (r(p * soft) + r((1 - p) * hard)))
    q.rounded_early(lambda r: p * r(soft) / (p * r(soft) + (1 - p) * r(hard)))
    q.hint("For a continuous reading, the density at $x$ is the likelihood.")
    term = "# \\times e^{-#/#}/#"

    @q.solution(
        "The likelihood is the density at the life that was seen. Prior × likelihood is "
        "${soft}$ for a soft batch, and ${hard}$ for a hard one. Divide the first by their "
        "sum: the probability is about {posterior:.4f}.",
        soft=board.step(p * soft, term, p, seen, short, short, places=6),
        hard=board.step((1 - p) * hard, term, 1 - p, seen, long, long, places=6),
        posterior=posterior,
    )
    def update() -> object:
        hard, soft = (exp(-seen / m) / m for m in (long, short))
        return p * soft / (p * soft + (1 - p) * hard)

    cut = log(start) / float(b - a)
    q.ask("Below what life should the batch be sent back?", Number(cut, places=1, unit="hours"))
    q.slip(slips.PRIOR_FORGOTTEN, log(start * (1 - p) / p) / (b - a))
    if (even := start * waste / harm) > 1:
        q.slip(LOSSES_FORGOTTEN, log(even) / (b - a))
    q.slip(HALFWAY, (long + short) / 2)
    q.hint("Compare $r'$ for the two actions: prior × density × loss.")

    @q.solution(
        "Each action loses in one state only, so its $r'$ is prior × density × loss. Keeping "
        "has ${keep}$, and sending back has ${back}$. The first divided by the second is "
        "${falling}$, which falls as $x$ grows. Send the batch back while this is above 1, "
        "that is, for $x$ below ${work}$ hours.",
        keep=board.formula("# \\times (e^{-x/#}/#) \\times #", p, short, short, harm),
        back=board.formula("# \\times (e^{-x/#}/#) \\times #", 1 - p, long, long, waste),
        falling=board.formula("#e^{-#x}", start, b - a),
        work=board.step(cut, "\\ln\\left(#\\right) / #", start, b - a),
    )
    def life() -> object:
        x = sp.Symbol("x")
        keep, back = (
            p * harm * sp.exp(-x / short) / short,
            (1 - p) * waste * sp.exp(-x / long) / long,
        )
        return sp.nsolve(sp.log(keep / back), x, 1)

    returned, kept = 1 - exp(-a * cut), exp(-b * cut)
    weights = [(1 - p) * waste, p * harm]
    risk = weights[0] * returned + weights[1] * kept
    q.ask("What is the Bayes risk of that rule?", Number(risk, places=1))
    q.slip("That is the least expected loss with no test.", c4.bayes(problem).value)
    q.slip("A short life sends the batch back. You have it kept.", sum(weights) - risk)
    q.slip(slips.PRIOR_FORGOTTEN, (waste * returned + harm * kept) / 2)
    q.rounded_early(lambda r: weights[0] * r(returned) + weights[1] * r(kept))
    q.hint("For (c), a bit outlasts $c$ hours with probability $e^{{-c/m}}$.")

    @q.solution(
        "A bit outlasts $c$ hours with probability $e^{{-c/m}}$. So a hard batch is sent back "
        "with probability ${returned}$, and a soft one is kept with probability ${kept}$. Add "
        "prior × chance of the mistake × loss for the two states: ${work}$.",
        returned=board.step(returned, "1 - e^{-#/#}", cut, long),
        kept=board.step(kept, "e^{-#/#}", cut, short),
        work=board.step(
            risk,
            "# \\times # \\times # + # \\times # \\times #",
            *(1 - p, returned, waste, p, kept, harm),
            places=2,
        ),
    )
    def bayes_risk() -> object:
        return (1 - p) * (1 - exp(-cut / long)) * waste + p * exp(-cut / short) * harm
