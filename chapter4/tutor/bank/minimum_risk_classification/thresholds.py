"""Classification: thresholds, and the option to ask."""

from typing import Any

import sympy as sp

import chapter4 as c4
from chapter4.tutor import N_, Formula, Grid, Number, Numbers, Question, Rule, steps, written
from chapter4.tutor.authoring import slips
from chapter4.tutor.bank import board
from chapter4.tutor.bank.minimum_risk_classification.conditional_risk import LIKELIEST, costs
from chapter4.tutor.bank.tables import crossing


def decisions(problem: c4.Problem, cases: list[str], posteriors: Any) -> dict[str, list[Any]]:
    """The minimum-risk actions of each case."""
    best = c4.minimum_risk(problem, posteriors, classes=problem.states).best
    return {
        case: [action for action, chosen in zip(problem.actions, row, strict=True) if chosen]
        for case, row in zip(cases, best, strict=True)
    }


@written("S.6", "A threshold as a formula")
def card(q: Question) -> None:
    theft, call = q.pick(500, range(300, 901, 100)), q.pick(20, [10, 20, 30])
    one_in = q.pick(100, [50, 100, 200, 500])
    c, rare = sp.Symbol("c", positive=True), sp.Rational(1, one_in)
    problem = c4.Problem(loss={"a1": [0, theft], "a2": [c, call]})
    threshold = sp.cancel(crossing(lambda p: c4.bayes(problem.with_prior([1 - p, p])), "a1", "a2"))
    q.tell(
        "A bank approves or blocks each card payment. Approving costs nothing if the payment "
        "is honest, and {theft} yuan if it is a fraud. Blocking costs $c$ yuan in goodwill if "
        "it is honest, and {call} yuan of staff time if it is a fraud.",
        theft=theft,
        call=call,
        saved=theft - call,
    )
    q.ask(
        "Find the threshold for the posterior probability of fraud, above which to block.",
        Formula(threshold, over={c: (5, 200)}, side=">"),
    )
    q.slip("That threshold is for the probability that the payment is honest.", 1 - threshold)
    q.slip("Blocking a fraud is not free. Use all four losses.", c / (c + theft))
    q.slip("Those are the odds. Turn them into a probability.", c / (theft - call))
    q.hint("Call the posterior probability $p$, and set the two conditional risks equal.")

    @q.solution(
        "If fraud has the posterior probability $p$, approving risks ${theft}p$, and "
        "blocking $c(1 - p) + {call}p$. Blocking is better when ${saved}p > c(1 - p)$, "
        "which is above $p = {result}$. Only the extra cost of each error matters.",
        result=threshold,
    )
    def on_posterior() -> object:
        p = sp.Symbol("p")
        return sp.solve(theft * p - c * (1 - p) - call * p, p)[0]

    odds = sp.cancel(threshold / (1 - threshold))
    q.ask(
        "One payment in {one_in} is a fraud. A detector reports the likelihood ratio: the "
        "probability of a payment's details $x$ under fraud, divided by their probability "
        "under honesty. Find the threshold for this ratio, above which to block.",
        Formula(odds * (1 - rare) / rare, over={c: (5, 200)}, side=">"),
        one_in=one_in,
        honest=one_in - 1,
    )
    q.slip(slips.PRIOR_FORGOTTEN, odds)
    q.slip("The prior odds are upside down. A rare fraud needs more evidence.", odds / (one_in - 1))
    q.slip("You have used the prior probability of fraud where its odds belong.", odds * one_in)
    q.hint("Posterior odds are prior odds times the likelihood ratio.")

    @q.solution(
        "Blocking is better when ${saved}p > c(1 - p)$, so the posterior odds $p/(1 - p)$ "
        "must exceed $c/{saved}$. They are the likelihood ratio $L$ times the prior "
        r"odds, $1/{honest}$. So the threshold is $L = {honest} \times c/{saved} = "
        "{result}$.",
        result=odds * (one_in - 1),
    )
    def on_ratio() -> object:
        ratio = sp.Symbol("ratio")
        p = ratio * rare / (ratio * rare + 1 - rare)
        return sp.solve(theft * p - c * (1 - p) - call * p, ratio)[0]


@written("S.7", "When to ask a person")
def cheques(q: Question) -> None:
    missed, refused = q.pick(200, [200, 250, 400, 500]), q.pick(50, [40, 50, 80, 100])
    fee = q.pick(10, [8, 10, 12, 16, 20])
    classes, actions = [N_("genuine"), N_("forged")], [N_("pay"), N_("refuse"), N_("refer")]
    rows = [[0, missed], [refused, 0], [fee, fee]]
    problem, table = costs(rows, actions, classes)
    low, high = sorted(v[1] for v in c4.bayes_region(problem, actions[2]).vertices)
    q.tell(
        "A machine reads the signature on a cheque and gives the probability $p$ that it is "
        "forged. It can pay, refuse, or decline to decide and refer the cheque to a clerk, who "
        "is always right. Losses are in yuan.\n\n{table}",
        table=table,
        missed=missed,
        refused=refused,
        fee=fee,
    )
    q.ask(
        "Find the least and the greatest $p$ for which referring has the minimum risk.",
        Numbers([low, high], places=3),
    )
    q.slip("Those are probabilities that the cheque is genuine.", [1 - high, 1 - low])
    q.slip("The two errors differ in cost, so the ends are not symmetric.", [low, 1 - low])
    q.slip("Refusing is an error when the cheque is genuine, not forged.", [low, 1 - high])
    q.hint("Referring has the same risk for every $p$. Compare it with each other action.")

    @q.solution(
        "Paying risks ${missed}p$, refusing ${refused}(1 - p)$ and referring {fee}. "
        r"Referring is best where neither of the others is smaller. From ${missed}p \ge "
        r"{fee}$, the least $p$ is ${low}$. From ${refused}(1 - p) \ge {fee}$, the "
        "greatest is ${high}$.",
        low=board.quotient(fee, missed),
        high=board.step(high, r"1 - \frac{#}{#}", fee, refused),
    )
    def band() -> object:
        p = sp.Symbol("p")
        return [sp.solve(risk - fee)[0] for risk in (missed * p, refused * (1 - p))]

    spread = [sp.Rational(1, 100), q.pick(0.3, steps(0.25, 0.45, 0.05)), q.pick(0.95, [0.95, 0.98])]
    chances, cases = q.shuffle([*spread, high - sp.Rational(1, 25)]), ["x1", "x2", "x3", "x4"]
    q.require(len(set(chances)) == 4)
    posteriors = [[1 - p, p] for p in chances]
    q.ask(
        "Four cheques come in. What should the machine do with each?\n\n{cheques}",
        Rule(decisions(problem, cases, posteriors), actions),
        cheques=Grid([chances], ["p"], cases),
    )
    q.slip(LIKELIEST, [actions[1] if 2 * p > 1 else actions[0] for p in chances])

    @q.solution(
        "For each cheque, take the least of the risks of paying, refusing and referring: "
        "${missed}p$, ${refused}(1 - p)$ and {fee}.\n\n{work}\n\nSo the decisions are {rule}.",
        work=board.lines(
            {
                x: board.smallest([missed * p, refused * (1 - p), fee])
                for x, p in zip(cases, chances, strict=True)
            }
        ),
        rule=decisions(problem, cases, posteriors),
    )
    def sort() -> object:
        risks = [list(sp.Matrix(rows) * sp.Matrix([1 - p, p])) for p in chances]
        return [actions[row.index(min(row))] for row in risks]

    tie = crossing(lambda p: c4.bayes(problem.with_prior([1 - p, p])), *actions[:2])
    q.ask(
        "Above what cost of referring would no cheque be referred, whatever its $p$?",
        Number(missed * tie, places=2),
    )
    q.slip("That is the p at which paying and refusing tie. What is their risk there?", tie)
    q.slip(
        "You have used even odds. With unequal losses, the tie is elsewhere.",
        sp.Rational(refused, 2),
    )
    q.slip("Referring stops sooner. It must beat the better of the other two actions.", refused)
    q.rounded_early(lambda r: missed * r(tie))
    q.rounded_early(lambda r: refused * (1 - r(tie)))
    q.hint("Sketch the three risks against $p$, and raise the flat line.")

    @q.solution(
        "Without the clerk, the smaller risk peaks where paying and refusing tie: "
        "${missed}p = {refused}(1 - p)$, so $p = {tie}$. The risk there is ${work}$. A "
        "clerk who costs more than that is never worth asking.",
        tie=board.share(refused, missed),
        work=board.weighted([missed], [tie]),
    )
    def peak() -> object:
        fee = sp.Symbol("fee")
        return sp.solve(fee / missed - (1 - fee / refused))[0]


@written("S.8", "What minimum risk promises")
def promises(q: Question) -> None:
    q.choose(
        "A clinic's classifier has correct posteriors, and names the likelier of ill and well. "
        "The clinic changes to minimum risk, with a missed illness ten times as costly as a "
        "false alarm and no loss for a right answer. Some decisions change. What should it "
        "expect in the long run?",
        "At least as many errors in all, but fewer missed illnesses.",
        {
            "Fewer errors in all, and fewer missed illnesses.": (
                "The largest posterior already makes the fewest errors. Risk weighs them by cost."
            ),
            "Fewer false alarms, but more missed illnesses.": (
                "The rule moves away from the costly error. Which one is that?"
            ),
            "Higher posterior probabilities of illness.": (
                "Losses change what is done with a posterior, not the posterior itself."
            ),
        },
    )
    q.hint("The largest posterior is itself a minimum-risk rule. For which losses?")
    q.solution(
        "At a posterior $p$ of illness, saying “well” risks $10p$ and saying “ill” $1 - p$. So "
        "the threshold falls from 1/2 to 1/11. Patients in between are now called ill "
        "although they are probably well. Errors grow in number and fall in total cost."
    )
    q.choose(
        "Which change to a loss table can never alter a minimum-risk decision?",
        "Adding 5 to the loss of every action under one class.",
        {
            "Adding 5 to the loss of one action under every class.": (
                "That raises one action's risk and leaves its rivals' alone."
            ),
            "Doubling the loss of every action under one class.": (
                "That doubles the weight of one class, as if it had become likelier."
            ),
            "Squaring every loss, when none is negative.": (
                "That keeps the order of the losses, but not the order of their averages."
            ),
        },
    )
    q.hint("A decision depends only on the differences between the actions' risks.")
    q.solution(
        r"Adding 5 under class $w_j$ adds $5P(w_j \mid x)$ to every action's risk alike. Each "
        "other change can move one risk past another."
    )
