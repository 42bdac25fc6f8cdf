"""§4.3: Bayes' formula for events."""

from itertools import count

import sympy as sp

import chapter4 as c4
from chapter4.tutor import Formula, Function, Number, Numbers, Question, steps, written
from chapter4.tutor.authoring import slips
from chapter4.tutor.bank import board
from chapter4.tutor.bank.tables import COMPLEMENT, TURNED_ROUND, also_slip


@written("4.3.2", "Three machines")
def machines(q: Question) -> None:
    shares, rates = (
        q.probabilities([0.5, 0.3, 0.2]),
        q.draw([0.01, 0.03, 0.06], steps(0.01, 0.08, 0.01)),
    )
    q.require(len(set(rates)) == 3)
    update = c4.bayes_table(shares, rates)
    products = [share * rate for share, rate in zip(shares, rates, strict=True)]
    q.tell(
        "Three machines make {shares:%} of a factory's bolts. Of their bolts, {rates:%} are "
        "faulty, in the same order. You pick a bolt at random.",
        shares=shares,
        rates=rates,
    )
    q.ask("What is the probability that it is faulty?", Number(update.marginal))
    q.slip(slips.PRIOR_FORGOTTEN, sum(rates) / 3)
    q.slip("Weight each fault rate by the machine's share before you add.", sum(rates))
    also_slip(q, COMPLEMENT, 1 - update.marginal)
    q.hint("Make a table with four columns: prior, likelihood, product and posterior.")

    @q.solution(
        "By the law of total probability, multiply each machine's share by its fault rate, and "
        "add: ${work}$.",
        work=board.weighted(shares, rates),
    )
    def total_probability() -> object:
        return sum(share * rate for share, rate in zip(shares, rates, strict=True))

    q.ask(
        "It is faulty. What is the probability that each machine made it?",
        Numbers(list(update.posterior.values()), places=3),
    )
    q.slip(slips.NOT_NORMALISED, products)
    q.slip(slips.PRIOR_FORGOTTEN, [rate / sum(rates) for rate in rates])
    also_slip(q, TURNED_ROUND, rates)
    q.rounded_early(lambda r: [r(x) / (r(update.marginal) or 1) for x in products])

    @q.solution(
        "By Bayes' formula, posterior = prior × likelihood / $m(x)$. A machine's prior is its "
        "share, and its likelihood is its fault rate:\n\n{products}\n\nTheir sum is the answer "
        "to (a), $m(x) = {m}$. Divide each by it:\n\n{work}",
        products=board.products([1, 2, 3], shares, rates),
        m=update.marginal,
        work=board.normalised([1, 2, 3], products),
    )
    def posterior() -> object:
        products = [share * rate for share, rate in zip(shares, rates, strict=True)]
        return [x / sum(products) for x in products]


@written("4.3.5", "Two other urns")
def urns(q: Question) -> None:
    rates = [q.pick(0.4, steps(0.2, 0.4, 0.1)), q.pick(0.8, steps(0.5, 0.8, 0.1))]
    white, black = q.pick(4, range(2, 6)), q.pick(2, range(2, 5))
    prior = q.pick(0.75, [0.2, 0.25, 0.4, 0.6, 0.75, 0.8])
    first, second = chances = [rate**white * (1 - rate) ** black for rate in rates]
    q.require(second < 12 * first < 144 * second and max(sp.fraction(first / second)) < 5000)
    p = sp.Symbol("p")
    q.tell(
        "Urn A holds {a:%} white balls and urn B {b:%}; the rest are black. You draw from one "
        "of them, putting each ball back, and get {white} white and {black} black.",
        a=rates[0],
        b=rates[1],
        white=white,
        black=black,
    )
    q.ask(
        "If urn A had the prior probability {prior}, what is its posterior probability?",
        Number(c4.bayes_table([prior, 1 - prior], chances).posterior["θ1"], places=3),
        prior=prior,
    )
    q.slip(slips.PRIOR_FORGOTTEN, first / (first + second))
    q.slip(slips.NOT_NORMALISED, prior * first)
    whites_only = c4.bayes_table([prior, 1 - prior], [rate**white for rate in rates])
    q.slip("The black balls are evidence too.", whites_only.posterior["θ1"])
    also_slip(q, COMPLEMENT, c4.bayes_table([prior, 1 - prior], chances).posterior["θ2"])
    also_slip(q, TURNED_ROUND, first)
    q.hint("Multiply the chances of all the draws, once for each urn. The order does not matter.")
    u, v = sp.fraction(first / second)
    powers = [x for rate in rates for x in (rate, white, 1 - rate, black)]

    @q.solution(
        "An urn's likelihood is the product of the chances of all the draws. Only the ratio of "
        "A's to B's matters: ${ratio}$. So we may take the likelihoods as {u} and {v}, and "
        "multiply each by its prior:\n\n{products}\n\nThe posterior probability of urn A is "
        "its share of the total, ${work}$.",
        ratio=board.formula(
            "\\frac{#^# \\times #^#}{#^# \\times #^#} = \\frac{#}{#}", *powers, u, v
        ),
        u=u,
        v=v,
        products=board.products(["A", "B"], [prior, 1 - prior], [u, v]),
        work=board.share(prior * u, (1 - prior) * v),
    )
    def by_odds() -> object:
        ratio = (rates[0] / rates[1]) ** white * ((1 - rates[0]) / (1 - rates[1])) ** black
        odds = ratio * prior / (1 - prior)
        return odds / (1 + odds)

    q.ask(
        "Give the posterior probability of urn A for any prior probability $p$.",
        Formula(c4.bayes_table([p, 1 - p], chances).posterior["θ1"], over={p: (0, 1)}),
    )
    q.slip(slips.NOT_NORMALISED, p * first)
    q.slip("Urn B has a prior too, and it is $1 - p$.", p * first / (p * first + second))
    also_slip(q, COMPLEMENT, (1 - p) * second / (p * first + (1 - p) * second))

    @q.solution(
        "Work as in (a), with the priors $p$ and $1 - p$. Prior × likelihood is $p \\times "
        "{u}$ for urn A and $(1 - p) \\times {v}$ for urn B. So the posterior probability of "
        "urn A is ${work}$.",
        work=board.formula("\\frac{#p}{#p + #(1 - p)}", u, u, v),
    )
    def for_any_prior() -> object:
        a, b = (rate**white * (1 - rate) ** black for rate in rates)
        return sp.cancel(p * a / (p * a + (1 - p) * b))

    q.ask(
        "For which $p$ do these draws leave the two urns equally probable?",
        Number(c4.bayes_table([0.5, 0.5], chances).posterior["θ2"], places=3),
    )
    q.slip("That is the prior that urn B would need.", first / (first + second))
    q.hint("The urns end level when the prior odds just cancel the likelihood ratio.")

    @q.solution(
        "The urns are equally probable when the two products of (b) are equal: $p \\times {u} "
        "= (1 - p) \\times {v}$. So $p = {work}$.",
        work=board.share(v, u),
    )
    def break_even() -> object:
        a, b = (rate**white * (1 - rate) ** black for rate in rates)
        return sp.solve(p * a - (1 - p) * b)[0]


@written("4.3.6", "A fraud alarm")
def alarm(q: Question) -> None:
    fraud = q.pick(0.005, [0.002, 0.004, 0.005, 0.01, 0.02])
    hit, false = q.pick(0.9, steps(0.8, 0.95, 0.05)), q.pick(0.05, steps(0.04, 0.1, 0.01))

    def after(likelihood: list[sp.Expr]) -> sp.Expr:
        return c4.bayes_table([fraud, 1 - fraud], likelihood).posterior["θ1"]

    q.tell(
        "Of a bank's card payments, {fraud:%} are fraudulent. A check flags {hit:%} of those, "
        "and {false:%} of the honest ones. The bank has several checks that are just as good, "
        "and for either kind of payment their verdicts are independent.",
        fraud=fraud,
        hit=hit,
        false=false,
    )
    once = after([hit, false])
    q.ask("One check flags a payment. What is the probability of fraud?", Number(once, places=3))
    q.slip(TURNED_ROUND, hit)
    q.slip(slips.PRIOR_FORGOTTEN, hit / (hit + false))
    q.slip(slips.NOT_NORMALISED, fraud * hit)
    also_slip(q, COMPLEMENT, 1 - once)
    q.hint("Imagine 100,000 payments. How many of each kind are flagged?")
    caught, honest = 100_000 * fraud * hit, 100_000 * (1 - fraud) * false

    @q.solution(
        "Imagine 100,000 payments. The check flags ${caught}$ frauds, and ${honest}$ honest "
        "payments. The probability of fraud is the frauds' share of all that are flagged, "
        "${work}$.",
        caught=board.step(caught, "100000 \\times # \\times #", fraud, hit),
        honest=board.step(honest, "100000 \\times # \\times #", 1 - fraud, false),
        work=board.share(caught, honest),
    )
    def by_counting() -> object:
        caught, honest = 100_000 * fraud * hit, 100_000 * (1 - fraud) * false
        return caught / (caught + honest)

    q.ask(
        "A second check flags it too. What is the probability of fraud now?",
        Number(after([hit**2, false**2]), places=3),
    )
    q.slip("The second check starts from the first one's posterior, not from the prior.", once)
    q.slip("Likelihoods multiply, but posteriors do not combine like that.", 1 - (1 - once) ** 2)
    also_slip(q, TURNED_ROUND, hit**2)
    also_slip(q, COMPLEMENT, 1 - after([hit**2, false**2]))
    q.rounded_early(lambda r: r(once) * hit / (r(once) * hit + (1 - r(once)) * false))

    @q.solution(
        "Go on with the payments that were flagged in (a). The second check flags ${caught}$ "
        "of the frauds again, and ${honest}$ of the honest ones. The frauds' share is now "
        "${work}$.",
        caught=board.weighted([caught], [hit]),
        honest=board.weighted([honest], [false]),
        work=board.share(caught * hit, honest * false),
    )
    def by_odds() -> object:
        odds = fraud / (1 - fraud) * (hit / false) ** 2
        return odds / (1 + odds)

    needed = next(n for n in count(1) if 100 * after([hit**n, false**n]) > 99)
    q.ask(
        "How many flags in a row, in all, take the probability of fraud above 99%?",
        Number(needed),
    )
    q.slip("After that many flags the probability is still short of 99%.", needed - 1)
    q.slip(slips.PRIOR_FORGOTTEN, next(n for n in count(1) if (hit / false) ** n > 99))
    q.hint("A probability of 99% means odds of 99 to 1.")

    @q.solution(
        "A probability above 99% means odds above 99 to 1. The odds of fraud start at "
        "${fraud}/{rest}$, and each flag multiplies them by the likelihood ratio, "
        "${hit}/{false}$. Flag by flag they are:\n\n{work}\n\nThey first pass 99 after "
        "{needed} flags.",
        rest=1 - fraud,
        work=board.odds(fraud, hit, false, needed),
        needed=needed,
    )
    def until_sure() -> object:
        odds, flags = fraud / (1 - fraud), 0
        while odds <= 99:
            odds, flags = odds * hit / false, flags + 1
        return flags


@written("4.3.7", "Bayes' formula as a function")
def formula_in_code(q: Question) -> None:
    def posterior(prior: list[float], likelihood: list[float]) -> list[float]:
        return [float(p) for p in c4.bayes_table(prior, likelihood).posterior.values()]

    q.ask(
        "Write a function that takes a prior and a likelihood, as lists with one number for "
        "each state, and returns the posterior as a list. Do not call `chapter4`.",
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
    q.hint("`zip(prior, likelihood)` pairs the numbers by state. Multiply, add, divide.")

    @q.solution(
        "Posterior = prior × likelihood, divided by the sum of these products. For the prior "
        "0.6, 0.4 and the likelihood 0.8, 0.2, the products are $0.6 \\times 0.8 = 0.48$ and "
        "$0.4 \\times 0.2 = 0.08$, and their sum is 0.56. So the posterior is $0.48/0.56 "
        "\\approx 0.857$ and $0.08/0.56 \\approx 0.143$. In the function, one line multiplies "
        "and one divides."
    )
    def solve() -> object:
        def posterior(prior: list[float], likelihood: list[float]) -> list[float]:
            products = [p * f for p, f in zip(prior, likelihood, strict=True)]
            return [x / sum(products) for x in products]

        return posterior
