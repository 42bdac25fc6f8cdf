"""§4.2: how far the prior can move."""

from itertools import pairwise
from typing import Any

import sympy as sp

import chapter4 as c4
from chapter4.tutor import N_, Actions, Formula, Number, Question, written
from chapter4.tutor.authoring import slips
from chapter4.tutor.bank import board
from chapter4.tutor.bank.tables import crossing, named, near


@written("4.2.6", "When to cover the vines")
def frost(q: Question) -> None:
    cost, damage = q.pick(6, range(4, 13, 2)), q.pick(50, range(40, 101, 10))
    left, d = q.pick(0.2, [0.1, 0.2, 0.3, 0.4]), sp.Symbol("d")

    def switch(harm: Any) -> sp.Expr:
        problem = c4.Problem(loss=named([[cost + left * harm, cost], [harm, 0]]))
        return crossing(lambda p: c4.bayes(problem.with_prior([p, 1 - p])), "a1", "a2")

    q.tell(
        "A frost tonight would do {damage} thousand yuan of damage to a vineyard. Covering the "
        "vines costs {cost} thousand, frost or no frost, and cuts the damage to {left:%} of "
        "what it would have been. The owner minimises her expected loss.",
        damage=damage,
        cost=cost,
        left=left,
    )
    q.ask(
        "Above what probability of frost should she cover the vines?",
        Number(switch(damage), places=3),
    )
    q.slip("The covers do not prevent all the damage.", sp.Rational(cost, damage))
    q.slip("That is the probability of no frost.", 1 - switch(damage))
    q.slip("The covers are paid for in a frost as well.", cost / (cost + (1 - left) * damage))
    q.hint(
        "Call the probability $p$. Write the expected loss with covers and without, and set "
        "them equal."
    )

    @q.solution(
        "Call the probability of frost $p$. Without covers she expects to lose ${damage}p$. "
        "With them a frost does ${remaining}$ of damage, so she expects to lose ${cost} + "
        "{rest}p$. Covering is better when ${cost} + {rest}p < {damage}p$, that is for $p$ "
        "above ${work}$.",
        remaining=board.weighted([left], [damage]),
        rest=left * damage,
        work=board.step(switch(damage), "\\frac{#}{# - #}", cost, damage, left * damage),
    )
    def number() -> object:
        p = sp.Symbol("p")
        return sp.solve(cost + left * damage * p - damage * p, p)[0]

    q.ask(
        "Find that probability when a frost would do $d$ thousand yuan of damage, for any $d "
        "\\ge 20$.",
        Formula(switch(d), over={d: (20, 200)}),
    )
    q.slip("The covers do not prevent all the damage.", cost / d)
    q.slip(
        "You have divided by the damage that remains, not by the damage saved.",
        cost / (left * d),
    )

    @q.solution(
        "The expected losses are ${cost} + {left}dp$ with covers and $dp$ without. They are "
        "equal when ${saved}dp = {cost}$, so $p = {cost}/({saved}d)$. The more there is to "
        "lose, the smaller the chance that is worth guarding against.",
        saved=1 - left,
    )
    def formula() -> object:
        return cost / ((1 - left) * d)


@written("4.2.7", "Experts who disagree")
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
        "A city compares four fleets of diesel and electric buses. Either diesel or power will "
        "become dear, and the table gives the running costs in millions of yuan. Experts put "
        "the probability $p$ of dear diesel anywhere from {low} to {high}.\n\n{table}",
        low=low,
        high=high,
        table=problem,
    )
    q.ask(
        "Which fleets are Bayes for at least one prior in that set?",
        Actions(
            possible,
            columns,
            missing=N_("What you name is Bayes somewhere in the range, but it is not alone."),
        ),
    )
    q.slip(slips.ALL_FOR_SOME, set(choose(low).best) & set(choose(high).best))
    q.slip("Every fleet is Bayes for some p from 0 to 1. Keep to the experts' range.", order)
    q.hint("Each expected cost is a straight line in $p$. Sketch all four, and follow the lowest.")
    changes = {
        f"{a} → {b}": board.share(columns[b][1] - columns[a][1], columns[a][0] - columns[b][0])
        for a, b in pairwise(order)
    }

    @q.solution(
        "A fleet is Bayes where its expected cost is the least. Each expected cost is a "
        "straight line in $p$:\n\n{costs}\n\nAs $p$ rises from 0 to 1, the lowest line belongs "
        "to {order} in turn. Each fleet costs some amount $u$ more than the one before it if "
        "power is dear, and $v$ less if diesel is. So it takes over where $u(1 - p) = vp$, at "
        "$p = u/(u + v)$:\n\n{changes}\n\nEach fleet is Bayes from one change to the next. The "
        "stretches that meet the experts' range, from {low} to {high}, are those of {possible}.",
        costs=board.per_action(lambda x: board.formula("#p + #(1 - p)", *x), problem),
        order=order,
        changes=board.lines(changes),
        possible=sorted(possible),
    )
    def somewhere() -> object:
        def bayes(p: sp.Expr) -> str:
            return min(columns, key=lambda a: p * columns[a][0] + (1 - p) * columns[a][1])

        return sorted({bayes(low + (high - low) * k / 100) for k in range(101)})

    certain = set(choose(low).best) & set(choose(high).best)
    q.ask("Which are Bayes for every prior in the set?", Actions(certain, columns))
    q.slip(slips.SOME_FOR_ALL, possible)
    q.slip(slips.SOME_FOR_ALL, choose((low + high) / 2).best)

    @q.solution(
        "Such a fleet must have the least expected cost at both ends of the range. At $p = "
        "{low}$ that is {first}:\n\n{at_low}\n\nBut at $p = {high}$ it is {last}:\n\n"
        "{at_high}\n\nSo there is none. The experts' disagreement matters, and §4.6 takes up "
        "what to do then.",
        first=choose(low).best,
        last=choose(high).best,
        at_low=board.expected([low, 1 - low], problem),
        at_high=board.expected([high, 1 - high], problem),
    )
    def everywhere() -> object:
        ends = [{a: p * x + (1 - p) * y for a, (x, y) in columns.items()} for p in (low, high)]
        return [a for a in columns if all(end[a] == min(end.values()) for end in ends)]
