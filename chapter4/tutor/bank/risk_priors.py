"""§4.2: how the choice depends on the prior, and on how far it is trusted."""

from itertools import pairwise
from typing import Any

import sympy as sp

import chapter4 as c4
from chapter4.tutor import N_, Actions, Formula, Function, Number, Numbers, Question, slips, written

from . import board
from .tables import as_payoffs, ask_best, crossing, named, near, rising


@written("4.2.6", N_("When to cover the vines"))
def frost(q: Question) -> None:
    cost, damage = q.pick(6, range(4, 13, 2)), q.pick(50, range(40, 101, 10))
    left, d = q.pick(0.2, [0.1, 0.2, 0.3, 0.4]), sp.Symbol("d")

    def switch(harm: Any) -> sp.Expr:
        problem = c4.Problem(loss=named([[cost + left * harm, cost], [harm, 0]]))
        return crossing(lambda p: c4.bayes(problem.with_prior([p, 1 - p])), "a1", "a2")

    q.tell(
        N_(
            "A frost tonight would do {damage} thousand yuan of damage to a vineyard. Covering the "
            "vines costs {cost} thousand, frost or no frost, and cuts the damage to {left:%} of "
            "what it would have been. The owner minimises her expected loss."
        ),
        damage=damage,
        cost=cost,
        left=left,
    )
    q.ask(
        N_("Above what probability of frost should she cover the vines?"),
        Number(switch(damage), places=3),
    )
    q.slip(N_("The covers do not prevent all the damage."), sp.Rational(cost, damage))
    q.slip(N_("That is the probability of no frost."), 1 - switch(damage))
    q.slip(N_("The covers are paid for in a frost as well."), cost / (cost + (1 - left) * damage))
    q.hint(
        N_(
            "Call the probability $p$. Write the expected loss with covers and without, and set "
            "them equal."
        )
    )

    @q.solution(
        N_(
            "Call the probability of frost $p$. Without covers she expects to lose ${damage}p$. "
            "With them a frost does ${remaining}$ of damage, so she expects to lose ${cost} + "
            "{rest}p$. Covering is better when ${cost} + {rest}p < {damage}p$, that is for $p$ "
            "above ${work}$."
        ),
        remaining=board.weighted([left], [damage]),
        rest=left * damage,
        work=board.step(switch(damage), "\\frac{#}{# - #}", cost, damage, left * damage),
    )
    def number() -> object:
        p = sp.Symbol("p")
        return sp.solve(cost + left * damage * p - damage * p, p)[0]

    q.ask(
        N_(
            "Find that probability when a frost would do $d$ thousand yuan of damage, for any $d "
            "\\ge 20$."
        ),
        Formula(switch(d), over={d: (20, 200)}),
    )
    q.slip(N_("The covers do not prevent all the damage."), cost / d)
    q.slip(
        N_("You have divided by the damage that remains, not by the damage saved."),
        cost / (left * d),
    )

    @q.solution(
        N_(
            "The expected losses are ${cost} + {left}dp$ with covers and $dp$ without. They are "
            "equal when ${saved}dp = {cost}$, so $p = {cost}/({saved}d)$. The more there is to "
            "lose, the smaller the chance that is worth guarding against."
        ),
        saved=1 - left,
    )
    def formula() -> object:
        return cost / ((1 - left) * d)


@written("4.2.7", N_("Experts who disagree"))
def experts(q: Question) -> None:
    columns = named(q.shuffle(near(q, [[40, 2], [22, 7], [14, 15], [10, 32]])))
    low, high = q.pick([0.3, 0.6], [[0.1, 0.4], [0.3, 0.6], [0.4, 0.7], [0.6, 0.9]])
    problem = c4.Problem(loss=columns, states=[N_("dear diesel"), N_("dear power")])

    def choose(p: Any) -> c4.Choice:
        return c4.bayes(problem.with_prior([p, 1 - p]))

    order = sorted(columns, key=lambda a: columns[a][1])
    points = [crossing(choose, a, b) for a, b in pairwise(order)]
    q.require(low not in points and high not in points)
    possible = {a for p in [low, high, *points] if low <= p <= high for a in choose(p).best}
    q.tell(
        N_(
            "A city compares four fleets of diesel and electric buses. Either diesel or power will "
            "become dear, and the table gives the running costs in millions of yuan. Experts put "
            "the probability $p$ of dear diesel anywhere from {low} to {high}.\n\n{table}"
        ),
        low=low,
        high=high,
        table=problem,
    )
    q.ask(
        N_("Which fleets are Bayes for at least one prior in that set?"),
        Actions(
            possible,
            columns,
            missing=N_("What you name is Bayes somewhere in the range, but it is not alone."),
        ),
    )
    q.slip(slips.ALL_FOR_SOME, set(choose(low).best) & set(choose(high).best))
    q.slip(N_("Every fleet is Bayes for some p from 0 to 1. Keep to the experts' range."), order)
    q.hint(
        N_("Each expected cost is a straight line in $p$. Sketch all four, and follow the lowest.")
    )
    changes = {
        f"{a} → {b}": board.share(columns[b][1] - columns[a][1], columns[a][0] - columns[b][0])
        for a, b in pairwise(order)
    }

    @q.solution(
        N_(
            "A fleet is Bayes where its expected cost is the least. Each expected cost is a "
            "straight line in $p$:\n\n{costs}\n\nAs $p$ rises from 0 to 1, the lowest line belongs "
            "to {order} in turn. Each fleet costs some amount $u$ more than the one before it if "
            "power is dear, and $v$ less if diesel is. So it takes over where $u(1 - p) = vp$, at "
            "$p = u/(u + v)$:\n\n{changes}\n\nEach fleet is Bayes from one change to the next. The "
            "stretches that meet the experts' range, from {low} to {high}, are those of {possible}."
        ),
        costs=board.each(lambda x: board.formula("#p + #(1 - p)", *x), problem),
        order=order,
        changes=board.lines(changes),
        possible=sorted(possible),
    )
    def somewhere() -> object:
        def bayes(p: sp.Expr) -> str:
            return min(columns, key=lambda a: p * columns[a][0] + (1 - p) * columns[a][1])

        return sorted({bayes(low + (high - low) * k / 100) for k in range(101)})

    certain = set(choose(low).best) & set(choose(high).best)
    q.ask(N_("Which are Bayes for every prior in the set?"), Actions(certain, columns))
    q.slip(slips.SOME_FOR_ALL, possible)
    q.slip(slips.SOME_FOR_ALL, choose((low + high) / 2).best)

    @q.solution(
        N_(
            "Such a fleet must have the least expected cost at both ends of the range. At $p = "
            "{low}$ that is {first}:\n\n{at_low}\n\nBut at $p = {high}$ it is {last}:\n\n"
            "{at_high}\n\nSo there is none. The experts' disagreement matters, and §4.6 takes up "
            "what to do then."
        ),
        first=choose(low).best,
        last=choose(high).best,
        at_low=board.expected([low, 1 - low], problem),
        at_high=board.expected([high, 1 - high], problem),
    )
    def everywhere() -> object:
        ends = [{a: p * x + (1 - p) * y for a, (x, y) in columns.items()} for p in (low, high)]
        return [a for a in columns if all(end[a] == min(end.values()) for end in ends)]


@written("4.2.8", N_("A prior half trusted"))
def half_trusted(q: Question) -> None:
    columns = named(q.shuffle(rising(near(q, [[3, 8, 30], [8, 10, 20], [14, 14, 15]]))))
    prior = q.pick([0.6, 0.3, 0.1], [[0.6, 0.3, 0.1], [0.5, 0.4, 0.1], [0.7, 0.2, 0.1]])
    trust = q.pick(0.6, [0.3, 0.4, 0.6, 0.7, 0.8])
    problem = c4.Problem(loss=columns, states=[N_("mild"), N_("normal"), N_("severe")], prior=prior)
    choice = c4.hodges_lehmann(problem, trust)
    means, worst = c4.bayes(problem).scores, c4.wald(problem).scores
    q.tell(
        N_(
            "A hospital compares three plans for the flu season. The table gives their costs, in "
            "millions of yuan, in a mild, a normal and a severe season. Old records suggest the "
            "prior {prior}, and the director's confidence in it is $\\lambda = {trust}$.\n\n{table}"
        ),
        prior=prior,
        trust=trust,
        table=problem,
    )
    q.ask(N_("Find each plan's Hodges–Lehmann score."), Numbers(choice.scores))
    q.slip(slips.LAMBDA_SWAPPED, c4.hodges_lehmann(problem, 1 - trust).scores)
    q.slip(slips.LOSS_AS_PAYOFF, c4.hodges_lehmann(as_payoffs(problem), trust).scores)
    q.slip(
        N_("The worst case needs its weight, 1 − λ."),
        [trust * means[a] + worst[a] for a in columns],
    )
    q.hint(N_("Confidence λ is the weight on the expected loss. The rest goes on the worst loss."))

    @q.solution(
        N_(
            "The score is λ × expected cost + (1 − λ) × worst cost. Weigh each column by the prior "
            "to get the expected costs:\n\n{means}\n\nThe worst cost is the largest in the column. "
            "With $\\lambda = {trust}$ the scores are:\n\n{work}"
        ),
        means=board.expected(prior, problem),
        work=board.lines(
            {a: board.weighted([trust, 1 - trust], [means[a], worst[a]]) for a in columns}
        ),
    )
    def blend() -> object:
        table = sp.Matrix(list(columns.values())).T
        expected = sp.Matrix([prior]) * table
        return [trust * expected[j] + (1 - trust) * max(table.col(j)) for j in range(3)]

    ask_best(q, N_("Which plan does she choose?"), choice)


@written("4.2.9", N_("How much confidence does it take?"))
def confidence(q: Question) -> None:
    home, abroad = near(q, [[20, 30, 40], [-20, 60, 100]], step=5)
    prior = q.pick(
        [0.2, 0.5, 0.3], [[0.2, 0.5, 0.3], [0.3, 0.4, 0.3], [0.1, 0.6, 0.3], [0.2, 0.6, 0.2]]
    )
    problem = c4.Problem(
        payoff=named([home, abroad]), states=[N_("weak"), N_("moderate"), N_("strong")], prior=prior
    )
    lam, means = sp.Symbol("lambda"), c4.bayes(problem).scores
    score = c4.hodges_lehmann(problem, lam).scores["a2"]
    q.tell(
        N_(
            "A tea firm can expand at home (a1) or abroad (a2). The table gives its profit at "
            "three levels of demand, in millions of yuan. A survey gives the prior {prior}, and "
            "the board uses the Hodges–Lehmann criterion with confidence $\\lambda$.\n\n{table}"
        ),
        prior=prior,
        table=problem,
    )
    q.ask(N_("What is the score of a2?"), Formula(score, over={lam: (0, 1)}))
    q.slip(slips.LAMBDA_SWAPPED, score.subs(lam, 1 - lam))
    q.slip(slips.PAYOFF_AS_LOSS, lam * means["a2"] + (1 - lam) * max(abroad))
    q.slip(N_("The worst case needs its weight, 1 − λ."), lam * means["a2"] + min(abroad))
    q.hint(
        N_(
            "With profits, the worst case is the smallest entry. At λ = 1 the score must be the "
            "expected profit."
        )
    )

    @q.solution(
        N_(
            "The score is λ × expected profit + (1 − λ) × worst profit. Going abroad has an "
            "expected profit of ${mean}$ and a worst profit of ${worst}$. So its score is ${work} "
            "= {result}$."
        ),
        mean=board.weighted(prior, abroad),
        worst=min(abroad),
        work=board.formula("#\\lambda + #(1 - \\lambda)", means["a2"], min(abroad)),
        result=sp.expand(score),
    )
    def line() -> object:
        return lam * sum(prior[i] * abroad[i] for i in range(3)) + (1 - lam) * min(abroad)

    switch = crossing(lambda t: c4.hodges_lehmann(problem, t), "a1", "a2")
    q.ask(N_("Above what confidence does the firm go abroad?"), Number(switch, places=3))
    q.slip(slips.LAMBDA_SWAPPED, 1 - switch)
    q.slip(
        N_(
            "That is Hurwicz's switch. Hodges–Lehmann blends the worst case with the mean, not "
            "with the best case."
        ),
        crossing(lambda t: c4.hurwicz(problem, t), "a1", "a2"),
    )
    up, down = means["a2"] - means["a1"], min(home) - min(abroad)

    @q.solution(
        N_(
            "Each score is λ × expected profit + (1 − λ) × worst profit. At home the expected "
            "profit is ${mean}$. So going abroad earns ${gain}$ more on average, and ${drop}$ less "
            "at worst. It scores higher when ${up}\\lambda > {down}(1 - \\lambda)$, that is for "
            "$\\lambda$ above ${work}$."
        ),
        mean=board.weighted(prior, home),
        gain=board.difference(means["a2"], means["a1"]),
        drop=board.difference(min(home), min(abroad)),
        up=up,
        down=down,
        work=board.share(down, up),
    )
    def tie() -> object:
        up = sum(prior[i] * (abroad[i] - home[i]) for i in range(3))
        return sp.solve(up * lam - (min(home) - min(abroad)) * (1 - lam), lam)[0]


@written("4.2.10", N_("Hodges–Lehmann as a function"))
def blend_in_code(q: Question) -> None:
    def score(losses: list[int], prior: list[float], confidence: float) -> float:
        return float(
            c4.hodges_lehmann(c4.Problem(loss=named([losses]), prior=prior), confidence).value
        )

    tables = [([7, 3, 4], [0.2, 0.5, 0.3]), ([-2, 10], [0.9, 0.1])]
    q.ask(
        N_(
            "Write a function that returns the Hodges–Lehmann score of one action, from a list of "
            "its losses, a list of the states' probabilities, and the confidence λ. Do not call "
            "`c4.hodges_lehmann`."
        ),
        Function(score, cases=[(x, p, t) for x, p in tables for t in (0.8, 0, 1)]),
    )
    q.slip(slips.LAMBDA_SWAPPED, lambda x, p, t: score(x, p, 1 - t))
    q.slip(slips.LOSS_AS_PAYOFF, lambda x, p, t: t * score(x, p, 1) + (1 - t) * min(x))
    q.slip(slips.PRIOR_FORGOTTEN, lambda x, p, t: t * sum(x) / len(x) + (1 - t) * max(x))
    q.hint(
        N_(
            "Check the ends: confidence 1 must give the expected loss, and confidence 0 the "
            "largest loss."
        )
    )

    @q.solution(
        N_(
            "The score is λ × expected loss + (1 − λ) × largest loss. For the losses 7, 3, 4 and "
            "the prior 0.2, 0.5, 0.3, the expected loss is $0.2 \\times 7 + 0.5 \\times 3 + 0.3 "
            "\\times 4 = 4.1$. With a confidence of 0.8, the score is $0.8 \\times 4.1 + 0.2 "
            "\\times 7 = 4.68$. The function has a line for each step."
        )
    )
    def solve() -> object:
        def score(losses: list[int], prior: list[float], confidence: float) -> float:
            expected = sum(p * x for p, x in zip(prior, losses, strict=True))
            return confidence * expected + (1 - confidence) * max(losses)

        return score
