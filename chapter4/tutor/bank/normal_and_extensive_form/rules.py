"""§4.4: rules, their risk and the normal form."""

from itertools import product
from typing import Any

import sympy as sp

import chapter4 as c4
from chapter4.tutor import N_, Function, Grid, Number, Numbers, Question, written
from chapter4.tutor.authoring import slips
from chapter4.tutor.bank import board
from chapter4.tutor.bank.tables import NamedRules, as_payoffs, ask_best, named, near, turned

PRIOR_TOO_SOON = N_(
    "The risk function takes the state as given. The prior comes in only afterwards."
)


@written("4.4.1", "How many rules?")
def counting(q: Question) -> None:
    m, k = q.pick(3, range(2, 6)), q.pick(4, range(3, 7))
    n = q.pick(2, range(2, 5))
    q.require(len({m, k, n}) == 3 and m**k < 1100)
    problem = c4.Problem(loss=[[0] * m] * n, rows="states")
    test = c4.Experiment([[sp.Rational(1, k)] * k] * n)
    q.ask(
        "A patient has one of {n} diseases. A test gives one of {k} results, and the doctor "
        "then chooses one of {m} treatments. How many decision rules are there, not counting "
        "randomised ones?",
        Number(len(c4.normal_form(problem, test).actions)),
        m=m,
        k=k,
        n=n,
    )
    q.slip(
        "That counts pairs of a result and a treatment. A rule names a treatment for every "
        "result at once.",
        m * k,
    )
    q.slip(
        "Base and exponent have changed places. It is a treatment that is chosen, once for "
        "each result.",
        k**m,
    )
    q.slip("A rule cannot depend on the disease, which the doctor does not see.", m**n)
    q.hint(
        "A rule is a list with one treatment for each result. In how many ways can you fill it in?"
    )

    @q.solution(
        "A rule names one treatment for each result. There are {m} choices for each of {k} "
        "results, so there are ${work}$ rules. The number of diseases plays no part. The "
        "extensive form needs only {k} small decisions.",
        work=board.step(m**k, "#^#", m, k),
    )
    def solve() -> object:
        return len(list(product(range(m), repeat=k)))


@written("4.4.2", "The risk of one rule")
def weld(q: Question) -> None:
    repair, failure = q.pick(10, range(10, 21, 5)), q.pick(80, range(60, 121, 20))
    alarm, caught = q.pick(0.1, [0.1, 0.2, 0.3]), q.pick(0.8, [0.6, 0.7, 0.8, 0.9])
    p = q.pick(0.2, [0.1, 0.2, 0.3])
    q.require(alarm + caught != 1)
    states, actions = [N_("sound"), N_("cracked")], [N_("leave"), N_("repair")]
    rows, likelihood = [[0, repair], [failure, repair]], [[1 - alarm, alarm], [1 - caught, caught]]
    problem = c4.Problem(loss=rows, rows="states", states=states, actions=actions, prior=[1 - p, p])
    normal = c4.normal_form(problem, c4.Experiment(likelihood))
    risks = list(normal.table[:, normal.actions.index(tuple(actions))])
    q.tell(
        "A weld in a pipeline is cracked with probability {p}. A scanner beeps at {caught:%} "
        "of cracked welds and at {alarm:%} of sound ones. The rule $\\delta$ repairs a weld if "
        "the scanner beeps, and otherwise leaves it. Losses are in thousands of "
        "yuan.\n\n{table}",
        p=p,
        caught=caught,
        alarm=alarm,
        table=problem,
    )
    q.ask(
        "Find the risk $R(\\theta, \\delta)$ in each state.",
        Numbers(dict(zip(states, risks, strict=True))),
    )
    q.slip(PRIOR_TOO_SOON, [(1 - p) * risks[0], p * risks[1]])
    q.slip(
        "A cracked weld that is caught must still be repaired, and that costs something.",
        [risks[0], (1 - caught) * failure],
    )
    q.slip(
        "That rule does the opposite: it repairs when the scanner is silent.",
        normal.table[:, normal.actions.index(tuple(actions[::-1]))],
    )
    q.hint(
        "Fix the state. How often does the scanner beep in that state, and what does the rule "
        "then lose? And when it is silent?"
    )

    @q.solution(
        "The risk is the expected loss with the state held fixed. In each state it is "
        "P(silent) × the loss of leaving + P(beep) × the loss of repairing:\n\n{work}",
        work=board.lines({s: board.weighted(likelihood[i], rows[i]) for i, s in enumerate(states)}),
    )
    def risk() -> object:
        return [alarm * repair, caught * repair + (1 - caught) * failure]

    q.ask(
        "Find the Bayes risk $r(\\pi, \\delta)$.",
        Number(c4.bayes(normal).scores[tuple(actions)]),
    )
    q.slip(slips.PRIOR_FORGOTTEN, sum(risks) / 2)
    q.slip(slips.PRIORS_SWAPPED, p * risks[0] + (1 - p) * risks[1])

    @q.solution(
        "The Bayes risk is the mean of the risks in (a), weighted by the prior: $r(\\pi, "
        "\\delta) = {work}$.",
        work=board.weighted([1 - p, p], risks),
    )
    def bayes_risk() -> object:
        return (1 - p) * risks[0] + p * risks[1]


@written("4.4.3", "The normal form in full")
def hay(q: Question) -> None:
    rows = near(q, [[2, 6], [14, 4]])
    right_fine, right_wet = q.pick(
        [0.9, 0.7], [[0.9, 0.7], [0.8, 0.6], [0.7, 0.9], [0.8, 0.9], [0.7, 0.8]]
    )
    p = q.pick(0.3, [0.1, 0.2, 0.3, 0.4, 0.6, 0.7])
    prior, likelihood = [1 - p, p], [[right_fine, 1 - right_fine], [1 - right_wet, right_wet]]
    states, names = [N_("dry"), N_("rain")], NamedRules.NAMES
    problem = c4.Problem(loss=rows, rows="states", states=states, prior=prior)
    risks = c4.normal_form(problem, c4.Experiment(likelihood)).table.tolist()
    normal = c4.Problem(loss=risks, rows="states", states=states, actions=names, prior=prior)
    choice = c4.bayes(normal)
    q.tell(
        "A farmer can cut his hay today (a1) or wait (a2). Rain has probability {p}, and his "
        "losses are in thousands of yuan.\n\n{table}\n\nFirst he looks at the barometer, which "
        "is rising (x1) or falling (x2).\n\n{likelihood}\n\nWritten as (action on x1, action "
        "on x2), his rules are δ1 = (a1, a1), δ2 = (a1, a2), δ3 = (a2, a1) and δ4 = (a2, a2).",
        p=p,
        table=problem,
        likelihood=Grid(likelihood, states, ["x1", "x2"], N_("p(x∣θ)")),
    )
    q.ask("Write the table of risks $R(\\theta, \\delta)$.", Numbers(normal))
    q.slip(PRIOR_TOO_SOON, [[w * x for x in row] for w, row in zip(prior, risks, strict=True)])
    q.slip(
        "δ2 and δ3 have changed places. A rule lists its action on x1 first.",
        [[a, c, b, d] for a, b, c, d in risks],
    )
    q.hint(
        "In one state, use that state's row of both tables. A rule that ignores the barometer "
        "has the losses of its one action."
    )

    def in_state(i: int) -> board.Working:
        losses = zip(names, product(rows[i], repeat=2), strict=True)
        return board.lines({name: board.weighted(likelihood[i], pair) for name, pair in losses})

    @q.solution(
        "In each state, a rule's risk is P(x1) × the loss of its action on x1 + P(x2) × the "
        "loss of its action on x2. Use that state's row of both tables. In dry weather:\n\n"
        "{dry}\n\nIn rain:\n\n{wet}",
        dry=in_state(0),
        wet=in_state(1),
    )
    def table() -> object:
        def risk(state: int, rule: tuple[int, ...]) -> sp.Expr:
            return sum(likelihood[state][x] * rows[state][rule[x]] for x in (0, 1))

        return [[risk(i, rule) for rule in product((0, 1), repeat=2)] for i in (0, 1)]

    q.ask("Find the Bayes risk of each rule.", Numbers(choice.scores))
    q.slip(slips.PRIOR_FORGOTTEN, c4.laplace(normal).scores)
    q.slip(slips.PRIORS_SWAPPED, c4.bayes(normal.with_prior(prior[::-1])).scores)

    @q.solution(
        "A rule's Bayes risk is the mean of its two risks in (a), weighted by the prior:\n\n{work}",
        work=board.expected(prior, normal),
    )
    def bayes_risks() -> object:
        return list(sp.Matrix([prior]) * sp.Matrix(risks))

    text = N_("Which is the Bayes rule? Write it out, or name it; δ may be typed as `delta`.")
    ask_best(q, text, choice, NamedRules)


@written("4.4.4", "More than one Bayes rule")
def tickets(q: Question) -> None:
    p, unit = q.pick(0.2, [0.2, 0.3, 0.4]), q.pick(10, [10, 20])
    honest, forged = q.pick(
        [0.2, 0.6], [[0.2, 0.6], [0.1, 0.6], [0.2, 0.7], [0.3, 0.8], [0.3, 0.9]]
    )
    fake, genuine = [p * (1 - forged), p * forged], [(1 - p) * (1 - honest), (1 - p) * honest]
    x = q.pick(1, [0, 1])  # the observation after which the actions tie
    refuse, accept = 100 * unit * fake[x], 100 * unit * genuine[x]
    states, names = [N_("genuine stamp"), N_("fake stamp")], NamedRules.NAMES
    problem = c4.Problem(loss=named([[0, accept], [refuse, 0]]), states=states, prior=[1 - p, p])
    lamp = c4.Experiment([[1 - honest, honest], [1 - forged, forged]])

    def best(table: c4.Problem) -> list[str]:
        normal = c4.normal_form(table, lamp)
        return [names[normal.actions.index(rule)] for rule in c4.bayes(normal).best]

    bayes_rules = best(problem)
    q.ask(
        "A dealer is offered a stamp that is fake with probability {p}. She can buy it (a1) or "
        "decline (a2), with these losses in yuan.\n\n{table}\n\nUnder her lamp a stamp stays "
        "dull (x1) or glows (x2). It glows for {forged:%} of fakes and {honest:%} of genuine "
        "stamps. Written as (action on x1, action on x2), her rules are δ1 = (a1, a1), δ2 = "
        "(a1, a2), δ3 = (a2, a1) and δ4 = (a2, a2). Which have the least Bayes risk? Write "
        "them out, or name them; δ may be typed as `delta`.",
        NamedRules(bayes_rules, names),
        p=p,
        forged=forged,
        honest=honest,
        table=problem,
    )
    q.slip(slips.LOSS_AS_PAYOFF, best(as_payoffs(problem)))
    q.hint(
        "Find all four Bayes risks exactly. Or decide for x1 and for x2 separately, and see "
        "which rules fit."
    )
    chances = Grid(lamp.likelihood, states, ["x1", "x2"])
    terms = product(*([fake[k] * accept, genuine[k] * refuse] for k in (0, 1)))

    @q.solution(
        "First find prior × likelihood for each state and observation:\n\n{joint}\n\nWeigh the "
        "losses of an action by one column of this. That gives $r'$, which is what the action "
        "adds to the Bayes risk if it is taken on that observation:\n\n{terms}\n\nA rule's "
        "Bayes risk is its term for x1 plus its term for x2:\n\n{work}\n\nThe two actions tie "
        "after {seen}, so two rules share the least Bayes risk: {best}.",
        joint=board.joint([1 - p, p], chances),
        terms=board.r_prime([1 - p, p], chances, problem),
        work=board.lines(dict(zip(names, map(board.total, terms), strict=True))),
        seen=f"x{x + 1}",
        best=bayes_rules,
    )
    def solve() -> object:
        dull = [p * (1 - forged) * accept, (1 - p) * (1 - honest) * refuse]
        glow = [p * forged * accept, (1 - p) * honest * refuse]
        totals = [x + y for x, y in product(dull, glow)]
        return [names[k] for k in range(4) if totals[k] == min(totals)]


@written("4.4.5", "The Bayes risk as a function")
def risk_in_code(q: Question) -> None:
    def bayes_risk(loss: Any, likelihood: Any, prior: Any, rule: Any) -> float:
        problem = c4.Problem(loss=loss, rows="states", actions=range(len(loss[0])), prior=prior)
        return float(
            c4.bayes(c4.normal_form(problem, c4.Experiment(likelihood))).scores[tuple(rule)]
        )

    two = ([[0, 5], [9, 2]], [[0.9, 0.1], [0.3, 0.7]], [0.8, 0.2])
    three = ([[1, 4], [7, 2]], [[0.6, 0.3, 0.1], [0.2, 0.3, 0.5]], [0.3, 0.7])
    q.ask(
        "Write a function that returns the Bayes risk of a rule. Everything is a list, counted "
        "from 0: `loss[i][j]` is the loss of action `j` in state `i`, `likelihood[i][x]` the "
        "probability of observation `x` in that state, `prior[i]` the state's probability, and "
        "`rule[x]` the action taken on `x`.",
        Function(bayes_risk, cases=[(*two, [0, 1]), (*two, [1, 0]), (*three, [0, 1, 1])]),
    )
    q.slip(slips.PRIOR_FORGOTTEN, lambda loss, f, p, rule: bayes_risk(loss, f, [0.5, 0.5], rule))
    q.slip(slips.TABLE_TURNED, lambda loss, f, p, rule: bayes_risk(turned(loss), f, p, rule))
    q.hint(
        "There is one term for each pair of a state and an observation: prior × likelihood × loss."
    )

    @q.solution(
        "The Bayes risk has one term for each pair of a state and an observation: $$r(\\pi, "
        "\\delta) = \\sum_\\theta \\sum_x \\pi(\\theta)\\, p(x \\mid \\theta)\\, l(\\theta, "
        "\\delta(x)).$$ Say that a state has the prior 0.8, that x has the probability 0.1 in "
        "it, and that the rule's action on x loses 5 there. That term is $0.8 \\times 0.1 "
        "\\times 5 = 0.4$. Adding over x first is the normal form, and over the states first "
        "the extensive form."
    )
    def solve() -> object:
        def bayes_risk(loss: Any, likelihood: Any, prior: Any, rule: Any) -> Any:
            pairs = product(range(len(prior)), range(len(rule)))
            return sum(prior[i] * likelihood[i][x] * loss[i][rule[x]] for i, x in pairs)

        return bayes_risk
