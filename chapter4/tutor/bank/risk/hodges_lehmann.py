"""§4.2: trusting a prior in part."""

import sympy as sp

import chapter4 as c4
from chapter4.tutor import N_, Formula, Function, Number, Numbers, Question, written
from chapter4.tutor.authoring import slips
from chapter4.tutor.bank import board
from chapter4.tutor.bank.tables import as_payoffs, ask_best, crossing, named, near, rising


@written("4.2.8", "A prior half trusted")
def half_trusted(q: Question) -> None:
    columns = named(q.shuffle(rising(near(q, [[3, 8, 30], [8, 10, 20], [14, 14, 15]]))))
    prior = q.pick([0.6, 0.3, 0.1], [[0.6, 0.3, 0.1], [0.5, 0.4, 0.1], [0.7, 0.2, 0.1]])
    trust = q.pick(0.6, [0.3, 0.4, 0.6, 0.7, 0.8])
    problem = c4.Problem(loss=columns, states=[N_("mild"), N_("normal"), N_("severe")], prior=prior)
    choice = c4.hodges_lehmann(problem, trust)
    means, worst = c4.bayes(problem).scores, c4.wald(problem).scores
    q.tell(
        "A hospital compares three plans for the flu season. The table gives their costs, in "
        "millions of yuan, in a mild, a normal and a severe season. Old records suggest the "
        "prior {prior}, and the director's confidence in it is $\\lambda = {trust}$.\n\n{table}",
        prior=prior,
        trust=trust,
        table=problem,
    )
    q.ask("Find each plan's Hodges–Lehmann score.", Numbers(choice.scores))
    q.slip(slips.LAMBDA_SWAPPED, c4.hodges_lehmann(problem, 1 - trust).scores)
    q.slip(slips.LOSS_AS_PAYOFF, c4.hodges_lehmann(as_payoffs(problem), trust).scores)
    q.slip(
        "The worst case needs its weight, 1 − λ.",
        [trust * means[a] + worst[a] for a in columns],
    )
    q.hint("Confidence λ is the weight on the expected loss. The rest goes on the worst loss.")

    @q.solution(
        "The score is λ × expected cost + (1 − λ) × worst cost. Weigh each column by the prior "
        "to get the expected costs:\n\n{means}\n\nThe worst cost is the largest in the column. "
        "With $\\lambda = {trust}$ the scores are:\n\n{work}",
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


@written("4.2.9", "How much confidence does it take?")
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
        "A tea firm can expand at home (a1) or abroad (a2). The table gives its profit at "
        "three levels of demand, in millions of yuan. A survey gives the prior {prior}, and "
        "the board uses the Hodges–Lehmann criterion with confidence $\\lambda$.\n\n{table}",
        prior=prior,
        table=problem,
    )
    q.ask("What is the score of a2?", Formula(score, over={lam: (0, 1)}))
    q.slip(slips.LAMBDA_SWAPPED, score.subs(lam, 1 - lam))
    q.slip(slips.PAYOFF_AS_LOSS, lam * means["a2"] + (1 - lam) * max(abroad))
    q.slip("The worst case needs its weight, 1 − λ.", lam * means["a2"] + min(abroad))
    q.hint(
        "With profits, the worst case is the smallest entry. At λ = 1 the score must be the "
        "expected profit."
    )

    @q.solution(
        "The score is λ × expected profit + (1 − λ) × worst profit. Going abroad has an "
        "expected profit of ${mean}$ and a worst profit of ${worst}$. So its score is ${work} "
        "= {result}$.",
        mean=board.weighted(prior, abroad),
        worst=min(abroad),
        work=board.formula("#\\lambda + #(1 - \\lambda)", means["a2"], min(abroad)),
        result=sp.expand(score),
    )
    def line() -> object:
        return lam * sum(prior[i] * abroad[i] for i in range(3)) + (1 - lam) * min(abroad)

    switch = crossing(lambda t: c4.hodges_lehmann(problem, t), "a1", "a2")
    q.ask("Above what confidence does the firm go abroad?", Number(switch, places=3))
    q.slip(slips.LAMBDA_SWAPPED, 1 - switch)
    q.slip(
        "That is Hurwicz's switch. Hodges–Lehmann blends the worst case with the mean, not "
        "with the best case.",
        crossing(lambda t: c4.hurwicz(problem, t), "a1", "a2"),
    )
    up, down = means["a2"] - means["a1"], min(home) - min(abroad)

    @q.solution(
        "Each score is λ × expected profit + (1 − λ) × worst profit. At home the expected "
        "profit is ${mean}$. So going abroad earns ${gain}$ more on average, and ${drop}$ less "
        "at worst. It scores higher when ${up}\\lambda > {down}(1 - \\lambda)$, that is for "
        "$\\lambda$ above ${work}$.",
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


@written("4.2.10", "Hodges–Lehmann as a function")
def blend_in_code(q: Question) -> None:
    def score(losses: list[int], prior: list[float], confidence: float) -> float:
        return float(
            c4.hodges_lehmann(c4.Problem(loss=named([losses]), prior=prior), confidence).value
        )

    tables = [([7, 3, 4], [0.2, 0.5, 0.3]), ([-2, 10], [0.9, 0.1])]
    q.ask(
        "Write a function that returns the Hodges–Lehmann score of one action, from a list of "
        "its losses, a list of the states' probabilities, and the confidence λ. Do not call "
        "`c4.hodges_lehmann`.",
        Function(score, cases=[(x, p, t) for x, p in tables for t in (0.8, 0, 1)]),
    )
    q.slip(slips.LAMBDA_SWAPPED, lambda x, p, t: score(x, p, 1 - t))
    q.slip(slips.LOSS_AS_PAYOFF, lambda x, p, t: t * score(x, p, 1) + (1 - t) * min(x))
    q.slip(slips.PRIOR_FORGOTTEN, lambda x, p, t: t * sum(x) / len(x) + (1 - t) * max(x))
    q.hint(
        "Check the ends: confidence 1 must give the expected loss, and confidence 0 the "
        "largest loss."
    )

    @q.solution(
        "The score is λ × expected loss + (1 − λ) × largest loss. For the losses 7, 3, 4 and "
        "the prior 0.2, 0.5, 0.3, the expected loss is $0.2 \\times 7 + 0.5 \\times 3 + 0.3 "
        "\\times 4 = 4.1$. With a confidence of 0.8, the score is $0.8 \\times 4.1 + 0.2 "
        "\\times 7 = 4.68$. The function has a line for each step."
    )
    def solve() -> object:
        def score(losses: list[int], prior: list[float], confidence: float) -> float:
            expected = sum(p * x for p, x in zip(prior, losses, strict=True))
            return confidence * expected + (1 - confidence) * max(losses)

        return score
