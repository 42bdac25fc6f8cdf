"""§4.2: mean against variance."""

from typing import Any

import sympy as sp

import chapter4 as c4
from chapter4.tutor import N_, Actions, Number, Numbers, Property, Question, written
from chapter4.tutor.authoring import slips
from chapter4.tutor.bank import board
from chapter4.tutor.bank.tables import as_losses, as_payoffs, crossing, evenly, named, near, rising


@written("4.2.11", "Mean and variance of a cost")
def builders(q: Question) -> None:
    prior = q.pick(
        [0.3, 0.5, 0.2], [[0.3, 0.5, 0.2], [0.2, 0.5, 0.3], [0.4, 0.4, 0.2], [0.5, 0.3, 0.2]]
    )
    columns = named(q.shuffle(rising(near(q, [[3, 5, 10], [7, 8, 8], [3, 8, 14]]))))
    problem = c4.Problem(loss=columns, prior=prior)
    choice = c4.mean_variance(problem, 0, "variance")
    means, variances = choice.means, choice.variances
    q.require(len(choice.efficient) == 2)
    q.tell(
        "Three builders quote for a school. The final cost, in millions of yuan, depends on "
        "the price of steel, whose three levels have probabilities {prior}.\n\n{table}",
        prior=prior,
        table=problem,
    )
    q.ask("Find the variance of each builder's cost.", Numbers(variances, places=2))
    q.slip(
        "Those are standard deviations. The variance is their square.",
        [float(v) ** 0.5 for v in variances.values()],
    )
    q.slip(
        "Those are the means of the squares. Subtract the square of the mean.",
        [variances[a] + means[a] ** 2 for a in columns],
    )
    q.slip(slips.PRIOR_FORGOTTEN, c4.mean_variance(evenly(problem), 0, "variance").variances)
    q.hint("Find the mean μ first. Then weigh the squared distances from μ by the prior.")

    @q.solution(
        "First weigh each column by the prior to get its mean μ:\n\n{means}\n\nThe variance is "
        "the mean of the squared distances from μ, with the same weights:\n\n{work}",
        means=board.expected(prior, problem),
        work=board.per_action(lambda x: board.variance(prior, x), problem),
    )
    def spread() -> object:
        def moment(costs: list[int], power: int) -> sp.Expr:
            return sum(prior[i] * costs[i] ** power for i in range(3))

        return [moment(x, 2) - moment(x, 1) ** 2 for x in columns.values()]

    q.ask(
        "Which builders are efficient in mean and variance?",
        Actions(
            choice.efficient,
            columns,
            missing=N_("What you name is efficient, but it is not alone."),
        ),
    )
    q.slip(slips.LOSS_AS_PAYOFF, c4.mean_variance(as_payoffs(problem), 0, "variance").efficient)
    q.slip("One of them is beaten by another in both mean and variance.", list(columns))
    q.hint(
        "For (b), strike out a builder if another has no larger mean and no larger variance, "
        "and is smaller in one."
    )
    points = {a: (means[a], variances[a]) for a in columns}

    @q.solution(
        "A builder is efficient unless another has no larger mean and no larger variance, and "
        "is smaller in one. From (a):\n\n{work}\n\nThat strikes out {beaten}. Of the other "
        "two, neither beats the other on both counts, so {best} are efficient.",
        work=board.lines(
            {a: board.formula("\\mu = #, \\quad \\sigma^2 = #", *points[a]) for a in points}
        ),
        beaten=[a for a in columns if a not in choice.efficient],
        best=choice.efficient,
    )
    def efficient() -> object:
        def beaten(p: tuple[sp.Expr, sp.Expr]) -> bool:
            return any(o != p and o[0] <= p[0] and o[1] <= p[1] for o in points.values())

        return [a for a in points if not beaten(points[a])]


@written("4.2.12", "Three prices for spread")
def funds(q: Question) -> None:
    mean, unit = q.pick(10, range(8, 15)), q.pick(3, range(2, 5))
    sure, aversion = q.pick(6, range(3, 8)), q.pick(0.1, [0.02, 0.04, 0.05, 0.1])
    gains, prior = [mean + unit, mean - 4 * unit], [sp.Rational(4, 5), sp.Rational(1, 5)]
    problem = c4.Problem(
        payoff=named([gains, [sure, sure]]), states=[N_("good year"), N_("bad year")], prior=prior
    )
    forms = ("sd", "variance", "second_moment")

    def scores(table: c4.Problem) -> list[sp.Expr]:
        return [c4.mean_variance(table, aversion, form).scores["a1"] for form in forms]

    q.tell(
        "A saver compares a fund (a1) with a deposit (a2). The table gives her gain in "
        "thousands of yuan, and a good year has probability 0.8.\n\n{table}",
        table=problem,
    )
    right = scores(problem)
    q.ask(
        "With $\\alpha = {aversion}$, score the fund by $\\mu - \\alpha\\sigma$, by $\\mu - "
        "\\alpha\\sigma^2$ and by $\\mu - \\alpha(\\mu^2 + \\sigma^2)$, in that order.",
        Numbers(right, places=2),
        aversion=aversion,
    )
    q.slip(slips.PAYOFF_AS_LOSS, scores(as_losses(problem)))
    q.slip(
        "You have swapped σ and σ². The first form uses the standard deviation.",
        [right[1], right[0], right[2]],
    )
    q.slip(slips.PRIOR_FORGOTTEN, scores(evenly(problem)))
    q.hint("Find μ and σ² of the fund once. All three scores are made of them.")
    sd, variance = 2 * unit, 4 * unit**2
    scored = {
        "μ − ασ": board.step(right[0], "# - # \\times #", mean, aversion, sd),
        "μ − ασ²": board.step(right[1], "# - # \\times #", mean, aversion, variance),
        "μ − α(μ² + σ²)": board.step(
            right[2], "# - # \\times (#^2 + #)", mean, aversion, mean, variance
        ),
    }

    @q.solution(
        "The fund has the mean $\\mu = {mu}$ and the variance $\\sigma^2 = {spread}$, so "
        "$\\sigma = {sd}$. Put these into the three forms:\n\n{work}\n\nOne α gives three "
        "different scores: it means nothing without its form.",
        mu=board.weighted(prior, gains),
        spread=board.variance(prior, gains),
        sd=sd,
        work=board.lines(scored),
    )
    def three() -> object:
        mu = prior[0] * gains[0] + prior[1] * gains[1]
        var = prior[0] * prior[1] * (gains[0] - gains[1]) ** 2
        return [mu - aversion * risk for risk in (sp.sqrt(var), var, mu**2 + var)]

    def switch(form: str) -> sp.Expr:
        return crossing(lambda t: c4.mean_variance(problem, t, form), "a1", "a2")

    q.ask(
        "She settles on $\\mu - \\alpha\\sigma^2$. Above what $\\alpha$ does she prefer the "
        "deposit?",
        Number(switch("variance"), places=3),
    )
    q.slip("That is the switch for μ − ασ. She uses the variance.", switch("sd"))
    q.slip(
        "That is where the fund's score reaches zero. It must only fall below the deposit's.",
        sp.Rational(mean, 4 * unit**2),
    )

    @q.solution(
        "The deposit has no variance, so it scores {sure} for every α. The fund scores ${mean} "
        "- {variance}\\alpha$. She prefers the deposit when ${mean} - {variance}\\alpha < "
        "{sure}$, that is for $\\alpha$ above ${work}$.",
        sure=sure,
        mean=mean,
        variance=variance,
        work=board.step(switch("variance"), "\\frac{# - #}{#}", mean, sure, variance),
    )
    def tie() -> object:
        alpha = sp.Symbol("alpha")
        var = prior[0] * prior[1] * (gains[0] - gains[1]) ** 2
        return sp.solve(mean - alpha * var - sure, alpha)[0]


@written("4.2.13", "Too good to accept")
def bonus(q: Question) -> None:
    wage, aversion = q.pick(5, range(3, 10)), q.pick(0.1, [0.05, 0.1, 0.2, 0.25, 0.5])
    undominating = N_(
        "Your offer does not dominate the wage. It must never pay less, and sometimes pay more."
    )
    accepted = N_(
        "Her score for your offer is not below her score for the wage. Variance grows faster than "
        "the mean: use that."
    )

    def against_wage(offer: list[Any]) -> c4.Problem:
        return c4.Problem(payoff=named([[wage, wage], offer]), prior=[0.5, 0.5])

    tests = {
        undominating: lambda offer: "a1" in c4.dominance(against_wage(offer)).dominated_by,
        accepted: lambda offer: (
            c4.mean_variance(against_wage(offer), aversion, "variance").best == ("a1",)
        ),
    }
    q.ask(
        "A saleswoman earns {wage} thousand yuan in a good month and in a bad one, which are "
        "equally likely. She judges pay, in thousands, by $\\mu - {aversion}\\sigma^2$. Invent "
        "an offer that dominates her wage, but to which she strictly prefers the wage. Give "
        "what it pays in a good month and in a bad one.",
        Property([wage + 3 / aversion, wage], shape=[2], tests=tests),
        wage=wage,
        aversion=aversion,
    )
    q.slip(undominating, [wage + 10, wage - 1])
    q.slip(accepted, [wage + 1, wage])
    q.hint(
        "Keep the wage in a bad month, and add a bonus $b$ in a good one. Find μ and σ² in "
        "terms of $b$."
    )
    extra = 3 / aversion

    @q.solution(
        "Keep the wage in a bad month and add a bonus $b$ in a good one, so that the offer "
        "dominates. Its mean is ${wage} + b/2$ and its variance is $b^2/4$. Her score falls "
        "once ${aversion}b^2/4 > b/2$, that is for $b > {level}$. Take $b = {extra}$: the "
        "offer pays {good} and {wage}, and scores ${work}$, against {wage} for the wage. She "
        "turns down free money, because variance counts good surprises as risk.",
        level=2 / aversion,
        extra=extra,
        good=wage + extra,
        work=board.step(
            wage + extra / 2 - aversion * extra**2 / 4,
            "# + #/2 - # \\times #^2/4",
            wage,
            extra,
            aversion,
            extra,
        ),
    )
    def solve() -> object:
        b = sp.Symbol("b", positive=True)
        [level] = sp.solve(b / 2 - aversion * b**2 / 4, b)
        return [wage + 3 * level / 2, wage]
