"""Buying a report: one that is given as posteriors, and a choice between two experiments."""

from typing import Any

from chapter4 import Decision
from chapter4.tutor import N_, Grid, Number, Numbers, Question, Rule, written
from chapter4.tutor.authoring import slips
from chapter4.tutor.bank import board
from chapter4.tutor.bank.decision_trees import rolling
from chapter4.tutor.bank.decision_trees.rolling import (
    PROMISING,
    STRONG,
    UNPROMISING,
    WEAK,
    ask_first_move,
    demand,
    moves,
    report,
    solved,
)
from chapter4.tutor.bank.tables import TURNED_ROUND, near


@written("T.8", "A report given as posteriors")
def consultant(q: Question) -> None:
    m, fee = q.pick(0.4, [0.3, 0.4, 0.6]), q.pick(8, range(4, 21, 2))
    after = [q.pick(0.8, [0.7, 0.8, 0.9]), q.pick(0.3, [0.1, 0.2, 0.3])]
    profits = near(q, [[260, -80], [120, 50]], step=10)
    stores, buy, alone = [N_("large"), N_("small")], N_("buy the report"), N_("no report")
    prior = m * after[0] + (1 - m) * after[1]

    def build(p: Any) -> Decision:
        return Decision({stores[j]: demand(p, *profits[j]) for j in range(2)})

    result = solved(Decision({buy: report(m, *map(build, after)) - fee, alone: build(prior)}))
    choices = {x: result.at(buy, x) for x in (PROMISING, UNPROMISING)}
    rule = {x: choice.best for x, choice in choices.items()}
    informed, blind = moves(result).values()
    q.require(list(rule.values()) == [(store,) for store in stores])
    q.tell(
        "A fruit trader will build a large cold store or a small one. The table gives the "
        "profit by demand, in tens of thousands of yuan.\n\n{table}\n\nFor a fee of {fee}, a "
        "consultant will first write a report. It is promising with probability {m}, and "
        "otherwise unpromising. After a promising report, demand is strong with probability "
        "{after[0]}; after an unpromising one, with probability {after[1]}.",
        table=Grid(profits, stores, [STRONG, WEAK]),
        fee=fee,
        m=m,
        after=after,
    )
    q.ask("With no report, what is the probability of strong demand?", Number(prior, places=2))
    q.slip("The two reports are not equally likely.", sum(after) / 2)
    q.slip("Demand may be strong after an unpromising report too.", m * after[0])
    q.hint("The numbers given are posteriors already. You do not need Bayes' formula.")

    @q.solution(
        "By the law of total probability, the prior is the mean of the posteriors: ${work}$.",
        work=board.weighted([m, 1 - m], after),
    )
    def with_no_report() -> object:
        return m * after[0] + (1 - m) * after[1]

    q.ask("Which store should be built after each report?", Rule(rule, stores))
    for store in stores:
        q.slip(slips.REPORT_IGNORED, [store] * 2)

    @q.solution(
        "Weigh the profits by the posteriors. The fee is the same for both stores, so leave "
        "it out here.\n\n{work}\n\nTake the larger after each report. The rule is {rule}.",
        work=board.lines(
            {
                (x, store): board.weighted([p, 1 - p], row)
                for x, p in zip(rule, after, strict=True)
                for store, row in zip(stores, profits, strict=True)
            }
        ),
        rule=rule,
    )
    def after_each() -> object:
        means = [[p * strong + (1 - p) * weak for strong, weak in profits] for p in after]
        return [stores[row.index(max(row))] for row in means]

    q.ask(
        "Find the expected profit with the report, after its fee, and that with no report.",
        Numbers(moves(result), places=1),
    )
    q.slip(rolling.COST_FORGOTTEN, [informed + fee, blind])
    q.slip(rolling.COST_TWICE, [informed - fee, blind])
    q.slip(rolling.AVERAGED, moves(rolling.averaged(result)))
    joint = [[prior * a, (1 - prior) * b] for a, b in (after, [1 - p for p in after])]
    misread = sum(max(a * strong + b * weak for strong, weak in profits) for a, b in joint)
    q.slip(
        "You have taken the posteriors for likelihoods. They go on the branches as they are.",
        [misread - fee, blind],
    )
    q.hint("In the tree the report comes first, then the choice of store, and then demand.")

    @rolling.rolled_back(q, result)
    def with_and_without() -> object:
        beliefs = [*after, prior]
        best = [max(p * strong + (1 - p) * weak for strong, weak in profits) for p in beliefs]
        return [m * best[0] + (1 - m) * best[1] - fee, best[2]]

    worth = informed + fee - blind
    q.ask("What is the most that the trader should pay for the report?", Number(worth, places=1))
    q.slip(slips.PROFIT_AS_VALUE, informed + fee)
    q.slip("That is what is left after the fee. Compare a free report with none.", worth - fee)

    @q.solution(
        "Add the fee back to the first value in (c), and subtract the value with no report: "
        "${work}$. This is the EVSI. The report pays only if its fee is less.",
        work=board.step(worth, "# + # - #", informed, fee, blind),
    )
    def evsi() -> object:
        return informed + fee - blind


@written("T.9", "A survey or a pilot")
def survey_or_pilot(q: Question) -> None:
    p = q.pick(0.4, [0.3, 0.4, 0.6])
    gain, loss = q.pick(300, range(240, 361, 20)), q.pick(160, range(140, 221, 20))
    hits = [q.pick(0.7, [0.7, 0.8]), q.pick(0.9, [0.9, 0.95])]
    alarms = [q.pick(0.2, [0.2, 0.3]), q.pick(0.1, [0.05, 0.1])]
    fees = [q.pick(6, range(4, 13, 2)), q.pick(35, range(25, 61, 5))]
    tests, launch = [N_("survey"), N_("pilot")], N_("launch")
    found, false = [p * hit for hit in hits], [(1 - p) * alarm for alarm in alarms]
    m = [found[j] + false[j] for j in range(2)]
    posteriors = [[found[j] / m[j], (p - found[j]) / (1 - m[j])] for j in range(2)]

    def act(chance: Any) -> Decision:
        return Decision({launch: demand(chance, gain, -loss), N_("drop"): 0})

    bought = {tests[j]: report(m[j], *map(act, posteriors[j])) - fees[j] for j in range(2)}
    result = solved(Decision({**bought, N_("neither"): act(p)}))
    *values, blind = moves(result).values()
    q.tell(
        "A bus company may launch a night service, or drop the idea. Demand is strong with "
        "probability {p}, and the service then gains {gain}; if demand is weak, it loses "
        "{loss}. First the company may buy a survey for {fees[0]} or a pilot for {fees[1]}, "
        "but not both. All money is in tens of thousands of yuan. Each comes out promising or "
        "unpromising, and the table gives the probability of a promising result for each "
        "kind of demand.\n\n{table}",
        p=p,
        gain=gain,
        loss=loss,
        fees=fees,
        table=Grid(list(zip(hits, alarms, strict=True)), tests, [STRONG, WEAK]),
    )
    q.ask(
        "For each of the two, find the probability of a promising result.",
        Numbers(dict(zip(tests, m, strict=True)), places=3),
    )
    q.slip(slips.PRIOR_FORGOTTEN, [(hits[j] + alarms[j]) / 2 for j in range(2)])
    q.slip("A result may be promising when demand is weak too.", found)
    q.hint("The tree meets the result before the demand, so the table must be turned round.")

    @q.solution(
        "Weigh each row of the table by the prior:\n\n{work}",
        work=board.lines(
            {tests[j]: board.weighted([p, 1 - p], [hits[j], alarms[j]]) for j in range(2)}
        ),
    )
    def promising() -> object:
        return [p * hits[j] + (1 - p) * alarms[j] for j in range(2)]

    results = [PROMISING, UNPROMISING]
    q.ask(
        "Find the probability of strong demand after each result of each.",
        Numbers(Grid(posteriors, tests, results), places=3),
    )
    q.slip(TURNED_ROUND, [[hit, 1 - hit] for hit in hits])
    q.slip(slips.NOT_NORMALISED, [[x, p - x] for x in found])

    def formula(j: int, x: int) -> board.Working:
        numbers = (p, 1 - hits[j], 1 - m[j]) if x else (p, hits[j], m[j])
        return board.step(posteriors[j][x], "\\frac{# \\times #}{#}", *numbers)

    @q.solution(
        "Divide prior × likelihood by the probability of the result:\n\n{work}",
        work=board.table(tests, results, formula),
    )
    def turned_round() -> object:
        return [[p * hits[j] / m[j], p * (1 - hits[j]) / (1 - m[j])] for j in range(2)]

    q.ask(
        "Draw the tree. Find the expected profit of each first move, after its fee.",
        Numbers(moves(result), places=1),
    )
    q.slip(rolling.COST_FORGOTTEN, [values[0] + fees[0], values[1] + fees[1], blind])
    q.slip(rolling.COST_TWICE, [values[0] - fees[0], values[1] - fees[1], blind])
    q.slip(rolling.AVERAGED, moves(rolling.averaged(result)))
    q.slip(
        "The fee is paid even if the idea is then dropped.",
        [*(values[j] + (1 - m[j]) * fees[j] for j in range(2)), blind],
    )

    def early(r: Any, j: int) -> Any:
        good, bad = (max(r(x) * gain - (1 - r(x)) * loss, 0) for x in posteriors[j])
        return m[j] * good + (1 - m[j]) * bad - fees[j]

    q.rounded_early(lambda r: [early(r, 0), early(r, 1), blind])
    q.hint("After every result there is a decision: launch, or drop the idea.")

    @rolling.rolled_back(q, result)
    def first_moves() -> object:
        unaided, values = p * gain - (1 - p) * loss, []
        for j in range(2):
            promising = p * hits[j] * gain - (1 - p) * alarms[j] * loss
            values.append(max(promising, 0) + max(unaided - promising, 0) - fees[j])
        return [*values, max(unaided, 0)]

    ask_first_move(q, N_("Which should the company buy, if either?"), result)
