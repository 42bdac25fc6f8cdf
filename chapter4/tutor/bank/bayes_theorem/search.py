"""§4.3: updating again and again, in a search."""

import sympy as sp

import chapter4 as c4
from chapter4.tutor import N_, Actions, Formula, Grid, Number, Numbers, Question, steps, written
from chapter4.tutor.authoring import slips
from chapter4.tutor.authoring.wording import rounded
from chapter4.tutor.bank import board
from chapter4.tutor.bank.tables import COMPLEMENT, TURNED_ROUND, also_slip


@written("4.3.10", "The search for a lost drone")
def search(q: Question) -> None:
    prior = sorted(q.probabilities([0.5, 0.3, 0.2], step=0.05), reverse=True)
    find = [q.pick(0.4, steps(0.3, 0.5, 0.1)), *q.draw([0.9, 0.6], steps(0.6, 0.9, 0.1))]
    places, n = [N_("forest"), N_("field"), N_("scrub")], sp.Symbol("n")
    today = [p * f for p, f in zip(prior, find, strict=True)]
    q.require(prior[2] >= 0.1 and prior[0] > prior[1] and today[1] > max(today[0], today[2]))

    def belief(days: list[int]) -> list[sp.Expr]:
        """The posterior after so many vain searches of each place."""
        missed = [(1 - f) ** k for f, k in zip(find, days, strict=True)]
        return list(c4.bayes_table(prior, missed).posterior.values())

    q.tell(
        "A survey drone is down in one of three places. A team can search one place a day. If "
        "the drone is there, they find it with the chance shown, however often they have "
        "looked before.\n\n{table}",
        table=Grid(
            list(zip(prior, find, strict=True)), places, [N_("prior"), N_("chance to find")]
        ),
    )
    payoffs = c4.Problem(payoff=sp.diag(*find).tolist(), rows="states", actions=places, prior=prior)
    q.ask(
        "Which place gives the best chance of finding it on the first day?",
        Actions(c4.bayes(payoffs).best, places),
    )
    q.slip("It is most probably there, but being there is not being found.", places[:1])
    q.hint("To find the drone, you must search the right place and then not miss it.")

    @q.solution(
        "To succeed, they must search the right place and then not miss the drone. So the "
        "chance of success is prior × chance to find:\n\n{work}\n\nIt is greatest in the "
        "{best}.",
        work=board.products(places, prior, find),
        best=places[1],
    )
    def first_day() -> object:
        chances = [p * f for p, f in zip(prior, find, strict=True)]
        return [places[chances.index(max(chances))]]

    products = [prior[0], prior[1] * (1 - find[1]), prior[2]]
    q.ask(
        "They search that place and find nothing. Where is the drone now? Give the posterior.",
        Numbers(dict(zip(places, belief([0, 1, 0]), strict=True)), places=3),
    )
    q.slip(slips.NOT_NORMALISED, products)
    q.slip(
        "A search can miss. The place they searched is less probable, but not ruled out.",
        c4.bayes_table(prior, [1, 0, 1]).posterior,
    )
    q.slip(
        "They searched only one place. If the drone is elsewhere, finding nothing is certain.",
        belief([1, 1, 1]),
    )
    also_slip(q, TURNED_ROUND, [1, 1 - find[1], 1])
    q.hint("The observation is “nothing found”. What is its likelihood in each of the states?")

    @q.solution(
        "The observation is “nothing found”. Its likelihood is ${miss}$ if the drone is in the "
        "field, and 1 if it is elsewhere. Multiply each prior by its likelihood:\n\n"
        "{products}\n\nTheir sum is $m(x) = {m}$. Divide each by it:\n\n{work}",
        miss=board.difference(1, find[1]),
        products=board.products(places, prior, [1, 1 - find[1], 1]),
        m=board.total(products),
        work=board.normalised(places, products),
    )
    def after_a_miss() -> object:
        products = [prior[0], prior[1] * (1 - find[1]), prior[2]]
        return [x / sum(products) for x in products]

    left = prior[0] * (1 - find[0]) ** n
    q.ask(
        "Start again. A stubborn team searches only the forest, $n$ days running, in vain. "
        "What is then the probability that the drone is in the forest?",
        Formula(
            sp.together(c4.bayes_table(prior, [(1 - find[0]) ** n, 1, 1]).posterior["θ1"]),
            over={n: (0, 8)},
        ),
    )
    q.slip(slips.NOT_NORMALISED, left)
    found = prior[0] * find[0] ** n
    q.slip("They missed it each day. Use the chance of a miss.", found / (found + 1 - prior[0]))
    also_slip(q, TURNED_ROUND, (1 - find[0]) ** n)
    also_slip(q, COMPLEMENT, (1 - prior[0]) / (left + 1 - prior[0]))

    @q.solution(
        "If the drone is in the forest, each day misses it with probability {miss}, so $n$ "
        "vain days have the likelihood ${miss}^n$. If it is elsewhere, which has the prior "
        "probability {rest}, their likelihood is 1. By Bayes' formula the posterior "
        "probability is ${work}$.",
        miss=1 - find[0],
        rest=1 - prior[0],
        work=board.formula(
            "\\frac{# \\times #^n}{# \\times #^n + #}", *[prior[0], 1 - find[0]] * 2, 1 - prior[0]
        ),
    )
    def stubborn() -> object:
        odds = prior[0] / (1 - prior[0]) * (1 - find[0]) ** n
        return sp.together(odds / (1 + odds))

    days, success, plan = [0, 0, 0], [sp.Integer(0)], []
    while len(success) <= 4 or 10 * success[-1] < 9:
        chances = [p * f for p, f in zip(belief(days), find, strict=True)]
        days[chances.index(max(chances))] += 1
        plan.append([(1 - success[-1]) * chance for chance in chances])
        success.append(success[-1] + max(plan[-1]))
    q.ask(
        "Start again. A wiser team searches, each day, wherever that day's chance of success "
        "is greatest. What is the probability that it finds the drone within four days?",
        Number(success[4], places=3),
    )
    q.slip(
        "You have kept to one place. After a miss, another may offer the better chance.",
        prior[1] * (1 - (1 - find[1]) ** 4),
    )
    q.slip("That is the probability that it is still lost.", 1 - success[4])
    q.hint(
        "You can skip dividing by $m(x)$. For each place, keep the probability that the drone "
        "is there and has not been found, and reduce it after each search."
    )
    taken = [max(row) for row in plan]

    @q.solution(
        "For each place, keep the probability that the next search there is the one that finds "
        "the drone. It starts at prior × chance to find, as in (a). A miss multiplies it by 1 "
        "− chance to find, which is {misses} for the three places. There is no need to divide "
        "by $m(x)$, as that changes no comparison. Each day they take the largest entry of "
        "that day's row, and only that entry changes:\n\n{plan}\n\nThe drone can be found only "
        "once, so add the four that they take: ${work}$.",
        misses=[1 - f for f in find],
        plan=Grid(plan[:4], range(1, 5), places),
        work=board.total(taken[:4]),
    )
    def four_days() -> object:
        lost = list(prior)
        for __ in range(4):
            best = max(range(3), key=lambda i: lost[i] * find[i])
            lost[best] *= 1 - find[best]
        return 1 - sum(lost)

    needed = next(day for day, p in enumerate(success) if 10 * p >= 9)
    q.ask(
        "For how many days must that team be hired, to have at least a 90% chance of success?",
        Number(needed),
    )
    q.slip("After that many days the chance is still short of 90%.", needed - 1)
    so_far = [[rounded(x, 4) for x in (*plan[day], success[day + 1])] for day in range(needed)]

    @q.solution(
        "Carry the table of (d) on. The last column is the chance of success so far, the sum "
        "of the largest entry of each day.\n\n{work}\n\nOn the last day it comes to ${last}$. "
        "So it first reaches 0.9 on day {needed}.",
        work=Grid(so_far, range(1, needed + 1), [*places, N_("found so far")]),
        last=board.total([float(success[needed - 1]), float(taken[needed - 1])]),
        needed=needed,
    )
    def until_likely() -> object:
        lost, days = list(prior), 0
        while sum(lost) > sp.Rational(1, 10):
            best = max(range(3), key=lambda i: lost[i] * find[i])
            lost[best] *= 1 - find[best]
            days += 1
        return days
