"""§4.4: the admissible rules of a risk set."""

from itertools import pairwise, product

import sympy as sp

import chapter4 as c4
from chapter4.tutor import N_, Actions, Grid, Numbers, Question, written
from chapter4.tutor.authoring import slips
from chapter4.tutor.bank import board
from chapter4.tutor.bank.tables import NamedRules, also_slip, evenly, named, near, turned

MORE_ADMISSIBLE = N_("All that you name qualify, but there are more.")
STATES = ["θ1", "θ2"]


@written("4.4.17", "Which rules are worth keeping?")
def grain(q: Question) -> None:
    treat, spoiled = q.pick(10, [10, 15, 20]), q.pick(60, range(50, 101, 10))
    late = treat + q.pick(10, [5, 10])
    false_alarm, hit = q.pick(0.2, [0.1, 0.2, 0.3, 0.4]), q.pick(0.7, [0.6, 0.7, 0.8, 0.9])
    likelihood = turned(q.shuffle([[1 - false_alarm, 1 - hit], [false_alarm, hit]]))
    losses, names = [[0, treat], [spoiled, late]], NamedRules.NAMES
    problem = c4.Problem(loss=named(turned(losses)))
    risks = c4.normal_form(problem, c4.Experiment(likelihood)).table.tolist()
    points = dict(zip(names, turned(risks), strict=True))
    normal, rules = c4.Problem(loss=points), list(product(range(2), repeat=2))
    q.tell(
        "The grain in a silo is clean (θ1) or has mould (θ2). The keeper can leave it (a1) or "
        "treat it (a2), and has no prior. Losses are in thousands of yuan.\n\n{table}\n\nFirst "
        "she dips a test strip, which turns blue (x1) or green (x2).\n\n{likelihood}\n\nA rule "
        "lists the action after x1 and then the action after x2: δ1 = (a1, a1), δ2 = (a1, a2), "
        "δ3 = (a2, a1) and δ4 = (a2, a2).",
        table=problem,
        likelihood=Grid(likelihood, STATES, ["x1", "x2"], N_("p(x∣θ)")),
    )
    q.ask(
        "Find the risk $R(\\theta, \\delta)$ of every rule in each state.",
        Numbers(Grid(risks, STATES, names)),
    )
    q.slip(
        "You have exchanged δ2 and δ3. A rule's first action is the one that follows x1.",
        [[row[j] for j in (0, 2, 1, 3)] for row in risks],
    )
    q.slip(
        "Each loss must be weighted by the chance of the observation that leads to it.",
        [[row[a] + row[b] for a, b in rules] for row in losses],
    )
    q.hint("Fix a state. Its row of likelihoods says how often the rule takes each action.")

    @q.solution(
        "In each state, weight the loss of the rule's first action by the chance of x1, and "
        "the loss of its second action by the chance of x2:\n\n{work}",
        work=board.table(
            names,
            STATES,
            lambda k, i: board.weighted(likelihood[i], [losses[i][a] for a in rules[k]]),
        ),
    )
    def risk_table() -> object:
        rows = zip(likelihood, losses, strict=True)
        return [[p[0] * loss[a] + p[1] * loss[b] for a, b in rules] for p, loss in rows]

    kept = c4.dominance(normal, mixtures=True).admissible
    [bad], [good] = set(names) - set(kept), {*map(str, kept)} - {"δ1", "δ4"}
    q.ask("Which of the four rules are admissible?", NamedRules(kept, names, MORE_ADMISSIBLE))
    q.slip(
        "A rule that ignores the strip can be admissible. Is any rule as good in both states?",
        good,
    )
    q.slip("One of these has a larger risk than another in both states.", names)
    q.slip("That is the rule to throw away. The admissible ones are those left.", bad)
    q.hint("Plot each rule's two risks as a point. Has it another point to its lower left?")

    @q.solution(
        "A rule is inadmissible if another has no more risk in either state, and less in one. "
        "Here {bad}, which acts against the evidence, has the risks $({worse})$, and {good} "
        "beats it with $({better})$. The others are δ1 at $({first})$ and δ4 at $({last})$. "
        "From δ1 to {good} to δ4, the first risk rises as the second falls, so none of them "
        "beats another. The admissible rules are {kept}.",
        bad=bad,
        good=good,
        worse=points[bad],
        better=points[good],
        first=points["δ1"],
        last=points["δ4"],
        kept=kept,
    )
    def admissible() -> object:
        def beaten(x: int, y: int) -> bool:
            return any(u <= x and v <= y and (u, v) != (x, y) for u, v in points.values())

        return [name for name in points if not beaten(*points[name])]

    q.choose(
        "With randomised rules too, the risk set is the quadrilateral that has these four "
        "points as corners. Which of its points are admissible?",
        "The two edges on its lower left, with their ends.",
        {
            "Three of its corners, and nothing else.": (
                "Take a point between two neighbouring admissible corners. Is any point of the "
                "set to its lower left?"
            ),
            "Only the point nearest to the origin.": (
                "That is one way to choose. A point is admissible as long as nothing dominates it."
            ),
            "The whole of its boundary.": (
                "From an edge on the upper right you can move into the set and lower both risks."
            ),
        },
    )
    q.solution(
        "A point is admissible when no other point of the set lies to its left, below it, or "
        "both. That holds along the edges from δ1 to {good} and from {good} to δ4. A point on "
        "an edge is a random choice between the rules at its ends."
    )


@written("4.4.18", "Six points of a risk set")
def six_points(q: Question) -> None:
    drawn = near(q, [[3, 32], [8, 17], [20, 8], [34, 4], [15, 14], [25, 13]], spread=2)
    order = q.shuffle(["δ4", "δ1", "δ6", "δ3", "δ2", "δ5"])
    p = q.pick(0.7, [0.1, 0.2, 0.3, 0.4, 0.6, 0.7, 0.8, 0.9])
    points = dict(sorted(zip(order, drawn, strict=True)))
    (x1, y1), (x2, y2), (x, y) = drawn[1], drawn[2], drawn[4]
    q.require(x1 < x < x2 and y2 < y < y1)
    w = sp.Rational(x2 - x, x2 - x1)
    q.require(w * y1 + (1 - w) * y2 <= y - 1)
    moves = [(b[1] - a[1], b[0] - a[0]) for a, b in pairwise(drawn[:4])]
    q.require(all(a < b < 0 for a, b in pairwise(sp.Rational(*move) for move in moves)))
    normal = c4.Problem(loss=points, prior=[p, 1 - p])
    unbeaten, kept = (c4.dominance(normal, mixtures=m).admissible for m in (False, True))
    best = c4.bayes(normal)
    q.require(len(unbeaten) == 5 and len(best.best) == 1)
    q.tell(
        "A laboratory has six rules for passing a weld, with these risks.\n\n{table}",
        table=Grid(normal.table, STATES, list(points), "R(θ, δ)"),
    )
    q.ask(
        "Which rules are not dominated by any single one of the others?",
        Actions(unbeaten, points, MORE_ADMISSIBLE),
    )
    q.slip("That is the rule to throw away. The admissible ones are those left.", order[5])
    q.slip("One of these has a larger risk than another in both states.", list(points))
    q.hint("Plot each rule's two risks as a point. Has it another point to its lower left?")
    chain = sorted(unbeaten, key=lambda name: points[name])

    @q.solution(
        "The rule {order[5]} at $({drawn[5]})$ is dominated by {order[2]} at $({drawn[2]})$. "
        "Put the others in order of their first risk:\n\n{work}\n\nThe second risk falls at "
        "every step, so none of these dominates another: {unbeaten}.",
        order=order,
        drawn=drawn,
        work=board.lines({name: board.formula("(#, #)", *points[name]) for name in chain}),
        unbeaten=unbeaten,
    )
    def single() -> object:
        def beaten(x: int, y: int) -> bool:
            return any(u <= x and v <= y and (u, v) != (x, y) for u, v in points.values())

        return [name for name in points if not beaten(*points[name])]

    q.ask(
        "The laboratory may also pick a rule at random. Which of the six are admissible now?",
        Actions(kept, points, MORE_ADMISSIBLE),
    )
    q.slip("One of these lies above the segment between two others. Mix those two.", unbeaten)
    q.slip("A rule need not be the best in some state to be admissible.", [order[0], order[3]])
    q.hint("For (b), the mixtures of two rules fill the segment between their points.")

    @q.solution(
        "Use {order[1]} with probability $w$, and otherwise {order[2]}. With $w = {w}$, the "
        "first risk is ${first}$ and the second is ${second}$. This dominates {order[4]}, at "
        "$({drawn[4]})$. Join the four that are left, from left to right. The slopes "
        "are:\n\n{slopes}\n\nEach is flatter than the last, so no mixture passes below this "
        "chain. The admissible rules are {kept}.",
        w=board.step(w, "\\frac{# - #}{# - #}", x2, x, x2, x1),
        first=board.weighted([w, 1 - w], [x1, x2]),
        second=board.weighted([w, 1 - w], [y1, y2]),
        slopes=board.lines(
            {
                pair: board.step(sp.Rational(*move), "\\frac{# - #}{# - #}", b[1], a[1], b[0], a[0])
                for pair, move, (a, b) in zip(pairwise(order), moves, pairwise(drawn), strict=False)
            }
        ),
        kept=kept,
    )
    def mixed() -> object:
        def beaten(x: int, y: int) -> bool:
            pairs = product(points.values(), repeat=2)
            around = [(a, b, c, d) for (a, b), (c, d) in pairs if a < x < c]
            return any(b * (c - x) + d * (x - a) < y * (c - a) for a, b, c, d in around)

        return [name for name in points if not beaten(*points[name])]

    q.ask(
        "Which is the Bayes rule if θ1 has prior probability {p}?",
        Actions(best.best, points),
        p=p,
    )
    q.slip(
        "You have given the two states each other's prior.",
        c4.bayes(normal.with_prior([1 - p, p])).best,
    )
    also_slip(q, slips.PRIOR_FORGOTTEN, c4.bayes(evenly(normal)).best)

    @q.solution(
        "The Bayes risk weights a rule's two risks by the prior. A dominated rule cannot have "
        "the least, so only the four from (b) need be tried:\n\n{work}\n\nThe least is that of "
        "{best}.",
        work=board.lines({name: board.weighted([p, 1 - p], points[name]) for name in kept}),
        best=best.best,
    )
    def bayes_rule() -> object:
        return min(points, key=lambda name: p * points[name][0] + (1 - p) * points[name][1])
