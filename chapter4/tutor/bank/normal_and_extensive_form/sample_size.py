"""§4.4: how large a sample to take."""

from collections.abc import Mapping
from math import comb

import sympy as sp

import chapter4 as c4
from chapter4.tutor import N_, Grid, Number, Numbers, Question, written
from chapter4.tutor.bank import board
from chapter4.tutor.bank.tables import also_slip, two_mistakes

COST_FORGOTTEN = N_("That sample tells you the most, but you have not paid for it.")


def first_peak(gains: Mapping[int, sp.Expr]) -> int:
    return next(n for n in gains if n + 1 not in gains or gains[n + 1] < gains[n])


@written("4.4.23", "How many jars should be opened?")
def jars(q: Question) -> None:
    rates = [q.pick(0.1, [0.1, 0.2]), q.pick(0.5, [0.4, 0.5, 0.6])]
    p, cost = q.pick(0.3, [0.2, 0.3, 0.4]), q.pick(25, range(10, 41, 5))
    waste, harm = q.pick(400, range(300, 601, 100)), q.pick(800, range(600, 1201, 100))
    states, actions = [N_("well sealed"), N_("badly sealed")], [N_("ship"), N_("reseal")]
    problem = two_mistakes(states, actions, waste, harm, prior=[1 - p, p])
    blind, evpi = c4.bayes(problem).value, c4.evpi(problem)
    q.require(evpi % cost)
    worth = {n: c4.evsi(problem, c4.Experiment.binomial(n, rates)) for n in range(1, 7)}
    printed = {0: 0} | {n: sp.floor(10 * v + sp.S.Half) / 10 for n, v in worth.items()}
    gains = {n: v - cost * n for n, v in printed.items()}
    second, best = sorted(gains, key=gains.__getitem__)[-2:]
    q.require(0 < best < 6 and gains[best] - gains[second] >= 1 and worth[2] > 0)
    q.tell(
        "A large batch of jam is badly sealed with probability {p}. Each jar leaks with "
        "probability {rates[0]} in a well sealed batch and {rates[1]} in a badly sealed one, "
        "independently of the others. Losses are in yuan.\n\n{table}\n\nThe packer fixes a "
        "number $n$ of jars, tests them all at {cost} yuan each, and then decides. She has "
        "found the EVSI for most sizes of sample.\n\n{known}",
        p=p,
        rates=rates,
        table=problem,
        cost=cost,
        known=Grid([["?" if n == 2 else printed[n] for n in worth]], ["EVSI"], list(worth), "n"),
    )
    q.ask("What is a sample of two worth, before its cost?", Number(worth[2], places=1))
    q.slip("That is the Bayes risk with the test. Its value is what it saves.", blind - worth[2])
    q.slip("You have taken off the cost. The EVSI comes before it.", worth[2] - 2 * cost)
    q.slip("Two jars need not be worth twice as much as one.", 2 * worth[1])
    q.hint("Find $r'$ for each number of leaks and each action.")
    chances = c4.Experiment.binomial(2, rates).likelihood
    terms = [[(p, chances[1, x], harm), (1 - p, chances[0, x], waste)] for x in range(3)]

    def term(x: int, j: int) -> board.Working:
        return board.step(sp.prod(terms[x][j]), "# \\times # \\times #", *terms[x][j])

    @q.solution(
        "If a jar leaks with probability $f$, then none, one or both of two leak with "
        "probabilities $(1 - f)^2$, $2f(1 - f)$ and $f^2$. Each action loses in one state "
        "only, so its $r'$ is prior × likelihood × loss. For each number of leaks:\n\n{work}"
        "\n\nThe smaller entries of the rows add up to the Bayes risk, ${risk}$. Untested, the "
        "expected losses are:\n\n{blind}\n\nSo the EVSI is ${saving}$.",
        work=board.table(range(3), actions, term),
        risk=board.total([min(map(sp.prod, row)) for row in terms]),
        blind=board.expected([1 - p, p], problem),
        saving=board.difference(blind, blind - worth[2]),
    )
    def two_jars() -> object:
        good, bad = ([(1 - f) ** 2, 2 * f * (1 - f), f**2] for f in rates)
        risk = sum(min(p * bad[x] * harm, (1 - p) * good[x] * waste) for x in range(3))
        return min(p * harm, (1 - p) * waste) - risk

    q.ask("How many jars should she test, if she has time for up to six?", Number(best))
    q.slip(COST_FORGOTTEN, max(worth, key=worth.__getitem__))
    also_slip(
        q,
        N_("The net gain can dip and then rise again. Work it out for every size."),
        first_peak(gains),
    )
    also_slip(
        q,
        N_("That sample has the best EVSI for each jar. She wants the largest net gain in all."),
        max(worth, key=lambda n: worth[n] / n),
    )
    q.hint("For (b), the net gain of a sample is its EVSI less its cost.")

    @q.solution(
        "The net gain is the EVSI less the cost of the sample. It is 0 with no sample, and "
        "for the other sizes:\n\n{work}\n\nIt is largest at $n = {best}$.",
        work=board.lines(
            {
                f"n = {n}": board.step(gains[n], "# - # \\times #", printed[n], n, cost)
                for n in worth
            }
        ),
        best=best,
    )
    def size() -> object:
        def total(n: int) -> sp.Expr:
            good, bad = (
                [comb(n, x) * f**x * (1 - f) ** (n - x) for x in range(n + 1)] for f in rates
            )
            risk = sum(min(p * bad[x] * harm, (1 - p) * good[x] * waste) for x in range(n + 1))
            return risk + n * cost

        return min(range(7), key=total)

    most = evpi // cost
    q.ask(
        "With more time, she still need not try every size. What is the largest number of "
        "jars for which the tests cost less than the EVPI?",
        Number(most),
    )
    q.slip("That many tests already cost more than perfect information is worth.", most + 1)
    q.slip("That is the EVPI itself. How many tests would it pay for?", evpi)
    q.hint("For (c), a packer who knew the state would lose nothing.")

    @q.solution(
        "Knowing the state, she would lose nothing, so the EVPI is the whole of the least "
        "expected loss with no test: ${evpi}$. It would pay for ${work}$ tests, so the answer "
        "is {most}. No sample is worth more than the EVPI, and so any larger one loses money.",
        evpi=board.step(evpi, "\\min(# \\times #, # \\times #)", p, harm, 1 - p, waste),
        work=board.quotient(evpi, cost),
        most=most,
    )
    def bound() -> object:
        return sp.floor(min(p * harm, (1 - p) * waste) / cost)


@written("4.4.24", "A sample from a small lot")
def radios(q: Question) -> None:
    lot, many = q.pick(10, [8, 9, 10, 12]), q.pick(5, [4, 5, 6])
    p, cost = q.pick(0.4, [0.3, 0.4, 0.5]), q.pick(40, range(20, 81, 10))
    repair, cover = q.pick(300, [200, 300, 400]), q.pick(800, range(500, 1201, 100))
    faulty, prior = [1, many], [1 - p, p]
    q.require(repair < cover < many * repair and lot - many >= 3)
    states, actions = [N_("good crate"), N_("bad crate")], [N_("pay for repairs"), N_("buy cover")]
    problem = c4.Problem(
        loss=[[repair * k, cover] for k in faulty], rows="states", states=states, actions=actions
    ).with_prior(prior)
    samples = {n: c4.Experiment.hypergeometric(n, lot, faulty) for n in (1, 2, 3)}
    risks = {0: c4.bayes(problem).value}
    risks |= {n: c4.extensive_form(problem, sample).value for n, sample in samples.items()}
    printed = {n: sp.floor(10 * risk + sp.S.Half) / 10 for n, risk in risks.items()}
    totals = {n: risk + n * cost for n, risk in printed.items()}
    best, second = sorted(totals, key=totals.__getitem__)[:2]
    q.require(0 < best < 3 and totals[second] - totals[best] >= 1)
    q.tell(
        "A shop has bought a crate of {lot} used radios. With probability {p} it is a bad "
        "crate, with exactly {many} faulty radios; a good crate has exactly one. Every faulty "
        "radio must be mended. The shop can pay {repair} yuan for each repair, or buy cover "
        "for the whole crate now.\n\n{table}\n\nBefore it decides, it can pick some radios at "
        "random, without replacement, and test them.",
        lot=lot,
        p=p,
        many=many,
        repair=repair,
        table=problem,
    )
    chances, replaced = (
        samples[2].likelihood,
        c4.Experiment.binomial(2, [sp.Rational(k, lot) for k in faulty]),
    )
    q.ask(
        "Two radios from a bad crate are tested. Find the probabilities that none, one and "
        "both are faulty.",
        Numbers(chances[1], places=3),
    )
    put_back = N_("You have put the first radio back. The second is drawn from those left.")
    q.slip(put_back, replaced.likelihood[1])
    q.slip(
        "One faulty radio can come first or second. Count both orders.",
        chances[1] / [1, 2, 1],
    )
    q.hint("Every pair of radios is as likely as any other. Count the pairs of each kind.")

    def chance(i: int, x: int) -> board.Working:
        ways = comb(faulty[i], x), comb(lot - faulty[i], 2 - x), comb(lot, 2)
        return board.step(chances[i, x], "\\frac{# \\times #}{#}", *ways)

    @q.solution(
        "There are $\\binom{{{lot}}}{{2}} = {pairs}$ pairs, all equally likely. A pair with "
        "$x$ faulty radios takes $x$ of the {many} faulty ones and the rest from the {sound} "
        "others, in $\\binom{{{many}}}{{x}} \\binom{{{sound}}}{{2 - x}}$ ways. For each "
        "$x$:\n\n{work}",
        pairs=comb(lot, 2),
        sound=lot - many,
        work=board.lines({f"x = {x}": chance(1, x) for x in range(3)}),
    )
    def pairs() -> object:
        return [comb(many, x) * comb(lot - many, 2 - x) / comb(lot, 2) for x in range(3)]

    q.ask(
        "What is the Bayes risk with a sample of two, leaving out the cost of testing?",
        Number(risks[2], places=0),
    )
    q.slip(put_back, c4.extensive_form(problem, replaced).value)
    q.slip("That is the least expected loss with no test.", risks[0])
    q.slip(
        "That is what the sample saves. Give the expected loss that is left.",
        risks[0] - risks[2],
    )
    q.hint("For (b), you need the same three probabilities for a good crate too.")
    joint, table = chances.T * prior, chances.T * prior @ problem.table
    q.rounded_early(lambda r: sum(min([r(w) for w in row] @ problem.table) for row in joint))

    def term(x: int, j: int) -> board.Working:
        numbers = [n for i in range(2) for n in (prior[i], chances[i, x], problem.table[i, j])]
        return board.step(
            table[x, j], " + ".join(["# \\times # \\times #"] * 2), *numbers, places=2
        )

    @q.solution(
        "Count the pairs of a good crate in the same way. For each number of faulty "
        "radios:\n\n{good}\n\nFor each number and action, $r'$ adds prior × likelihood × loss "
        "over the two crates:\n\n{work}\n\nAdd the smaller $r'$ of each number: ${risk}$.",
        good=board.lines({f"x = {x}": chance(0, x) for x in range(3)}),
        work=board.lines(
            {(f"x = {x}", a): term(x, j) for x in range(3) for j, a in enumerate(actions)}
        ),
        risk=board.step(risks[2], "# + # + #", *(float(min(row)) for row in table), places=2),
    )
    def two_radios() -> object:
        def least(x: int) -> sp.Expr:
            good, bad = (comb(k, x) * comb(lot - k, 2 - x) for k in (1, many))
            good, bad = (1 - p) * good / comb(lot, 2), p * bad / comb(lot, 2)
            return min((good + bad * many) * repair, (good + bad) * cover)

        return least(0) + least(1) + least(2)

    q.ask(
        "Each test costs {cost} yuan, and there is time for up to three. Without that cost, "
        "the Bayes risk is {printed[1]} for a sample of one and {printed[3]} for a sample of "
        "three. How many radios should be picked?",
        Number(best),
        cost=cost,
        printed=printed,
    )
    q.slip(COST_FORGOTTEN, min(risks, key=risks.__getitem__))
    q.slip("Some sample saves more than it costs.", 0)
    q.hint("For (c), add the cost of each sample to its Bayes risk. No sample is a choice too.")

    @q.solution(
        "With no sample the expected losses are:\n\n{blind}\n\nFor each size, add the cost of "
        "the tests to the Bayes risk:\n\n{work}\n\nThe total is least at $n = {best}$.",
        blind=board.expected(prior, problem),
        work=board.lines(
            {
                f"n = {n}": board.step(totals[n], "# + # \\times #", printed[n], n, cost)
                for n in totals
            }
        ),
        best=best,
    )
    def size() -> object:
        def least(n: int, x: int) -> sp.Expr:
            good, bad = (comb(k, x) * comb(lot - k, n - x) for k in (1, many))
            good, bad = (1 - p) * good / comb(lot, n), p * bad / comb(lot, n)
            return min((good + bad * many) * repair, (good + bad) * cover)

        return min(range(4), key=lambda n: n * cost + sum(least(n, x) for x in range(n + 1)))
