"""§4.4: deciding from a sample."""

from itertools import count
from math import comb

import sympy as sp

import chapter4 as c4
from chapter4.tutor import N_, Number, Question, Rule, written
from chapter4.tutor.authoring import slips
from chapter4.tutor.bank import board
from chapter4.tutor.bank.normal_and_extensive_form.extensive_form import rule_slips
from chapter4.tutor.bank.tables import (
    COMPLEMENT,
    TURNED_ROUND,
    also_slip,
    evenly,
    named,
    r_prime,
    two_mistakes,
)


@written("4.4.9", "A sample of three")
def seeds(q: Question) -> None:
    rates = [q.pick(0.1, [0.1, 0.2]), q.pick(0.5, [0.4, 0.5, 0.6])]
    p = q.pick(0.3, [0.2, 0.3, 0.4])
    waste, harm = q.pick(200, range(200, 501, 100)), q.pick(500, range(300, 801, 100))
    states, actions = [N_("fresh"), N_("stale")], [N_("sow"), N_("discard")]
    problem = two_mistakes(states, actions, waste, harm, prior=[1 - p, p])
    sample = c4.Experiment.binomial(3, rates)
    result, likelihood = c4.extensive_form(problem, sample), sample.likelihood.tolist()
    table, posterior = r_prime(result), result.posteriors[1][states[1]]
    q.require(all(x != y for x, y in table) and len(set(result.rule.values())) == 2)
    q.tell(
        "A sack of seed is stale with probability {p}. Each seed fails to sprout with "
        "probability {rates[0]} if the sack is fresh and {rates[1]} if it is stale, "
        "independently of the others. A grower tests three seeds and counts the failures, $x$. "
        "Her losses are in yuan.\n\n{table}",
        p=p,
        rates=rates,
        table=problem,
    )
    q.ask(
        "What is the probability that the sack is stale if exactly one seed fails?",
        Number(posterior, places=3),
    )
    fresh, stale = likelihood[0][1], likelihood[1][1]
    q.slip(slips.NOT_NORMALISED, p * stale)
    q.slip(slips.PRIOR_FORGOTTEN, stale / (fresh + stale))
    q.slip(
        "The two seeds that sprouted are evidence too.",
        p * rates[1] / (p * rates[1] + (1 - p) * rates[0]),
    )
    also_slip(q, TURNED_ROUND, stale)
    also_slip(q, COMPLEMENT, 1 - posterior)
    q.rounded_early(lambda r: r(p * stale) / (r(p * stale) + r((1 - p) * fresh)))
    q.hint(
        "If each seed fails with probability $f$, then $x$ of three fail with probability "
        "$\\binom{{3}}{{x}} f^x (1 - f)^{{3 - x}}$."
    )

    def chance(i: int, x: int) -> board.Working:
        numbers = comb(3, x), rates[i], x, 1 - rates[i], 3 - x
        return board.step(likelihood[i][x], "# \\times #^# \\times #^#", *numbers)

    @q.solution(
        "If each seed fails with probability $f$, then just one of three fails with "
        "probability $3f(1 - f)^2$. That is ${fresh}$ for a fresh sack, and ${stale}$ for a "
        "stale one. Multiply each by its prior:\n\n{products}\n\nBy Bayes' formula, the "
        "probability of a stale sack is its share of the total: ${work}$.",
        fresh=chance(0, 1),
        stale=chance(1, 1),
        products=board.products(states, [1 - p, p], [fresh, stale]),
        work=board.share(p * stale, (1 - p) * fresh),
    )
    def update() -> object:
        fresh, stale = (3 * f * (1 - f) ** 2 for f in rates)
        return p * stale / (p * stale + (1 - p) * fresh)

    q.ask("What is the Bayes rule, for each number of failures?", Rule(result.rule, actions))
    rule_slips(q, result)
    q.slip(
        "That ignores the sample. Choose for each count separately.",
        [c4.bayes(problem).best] * 4,
    )
    q.hint(
        "For (b) and (c), make a table of $r'$ with a row for each count. There is no need to "
        "list the 16 rules."
    )

    def term(x: int, j: int) -> board.Working:
        numbers = [(p, likelihood[1][x], harm), (1 - p, likelihood[0][x], waste)][j]
        return board.step(table[x][j], "# \\times # \\times #", *numbers)

    @q.solution(
        "The likelihood of $x$ failures is $\\binom{{3}}{{x}} f^x (1 - f)^{{3 - x}}$:\n\n"
        "{chances}\n\nEach action loses in one state only, so its $r'$ is that state's prior × "
        "likelihood × loss:\n\n{work}\n\nTake the smaller entry in each row. The rule is "
        "{rule}. It is a cut-off: once there are enough failures to discard the sack, more "
        "only confirm it.",
        chances=board.table(range(4), states, lambda x, i: chance(i, x)),
        work=board.table(range(4), actions, term),
        rule=result.rule,
    )
    def rule() -> object:
        fresh, stale = ([comb(3, x) * f**x * (1 - f) ** (3 - x) for x in range(4)] for f in rates)
        sow = [p * stale[x] * harm < (1 - p) * fresh[x] * waste for x in range(4)]
        return [actions[0] if yes else actions[1] for yes in sow]

    blind = c4.bayes(problem).value
    q.ask(
        "What is the test worth, in yuan? That is, find the EVSI.",
        Number(c4.evsi(problem, sample), places=1),
    )
    q.slip("That is the Bayes risk with the test. Its value is what it saves.", result.value)
    q.slip("That is the value of perfect information. Three seeds can mislead.", c4.evpi(problem))

    @q.solution(
        "EVSI = the least expected loss without the test − the Bayes risk with it. Untested, "
        "the expected losses are:\n\n{blind}\n\nWith the test, add the smaller entries of the "
        "rows in (b): ${risk}$. So the test is worth ${work}$.",
        blind=board.expected([1 - p, p], problem),
        risk=board.total([min(row) for row in table]),
        work=board.difference(blind, result.value),
    )
    def value() -> object:
        return min(p * harm, (1 - p) * waste) - sum(min(row) for row in table)


@written("4.4.10", "How many alarms does it take?")
def alarms(q: Question) -> None:
    p = q.pick(0.01, [0.01, 0.02, 0.05])
    false_alarm, hit = q.pick(
        [0.3, 0.6], [[0.3, 0.6], [0.2, 0.6], [0.4, 0.8], [0.3, 0.9], [0.2, 0.8]]
    )
    dig, leak = q.pick(20, [10, 20, 30]), q.pick(100, range(60, 151, 10))
    problem = c4.Problem(loss=named([[0, leak], [dig, dig]]), prior=[1 - p, p])

    def first(table: c4.Problem) -> int:
        return next(
            n for n in count() if "a2" in c4.bayes(table.given([false_alarm**n, hit**n])).best
        )

    needed, odds, ratio = first(problem), p / (1 - p), hit / false_alarm
    level = sp.Rational(dig, leak - dig)
    q.require(needed > 1 and odds * ratio**needed != level)
    q.ask(
        "A water main leaks with probability {p}. Digging it up costs {dig} thousand yuan, "
        "leak or no leak, and puts it right. A leak left alone costs {leak} thousand. Each "
        "night a sensor sounds with probability {hit} if there is a leak and {false_alarm} if "
        "not; "
        "given the state, the nights are independent. The crew listens for $n$ nights and then "
        "decides once and for all. What is the smallest $n$ for which an alarm on every night "
        "makes digging the Bayes action?",
        Number(needed),
        p=p,
        dig=dig,
        leak=leak,
        hit=hit,
        false_alarm=false_alarm,
    )
    q.slip(slips.PRIOR_FORGOTTEN, first(evenly(problem)))
    q.slip(
        "You have waited until a leak is likelier than not. With these losses it pays to dig "
        "sooner.",
        next(n for n in count() if odds * ratio**n > 1),
    )
    q.slip("After that many alarms it is still just cheaper to leave the main alone.", needed - 1)
    q.hint(
        "First find the probability of a leak above which digging is best, and turn it into odds."
    )
    q.hint("Each alarm multiplies the odds of a leak by the same likelihood ratio.")

    @q.solution(
        "If a leak has probability $P$, leaving the main alone is expected to cost ${leak}P$, "
        "and digging costs {dig}. So digging is best once $P$ passes ${dig}/{leak}$, which is "
        "odds of ${level}$. The odds of a leak start at ${p}/{rest}$, and each alarm "
        "multiplies them by the likelihood ratio, ${hit}/{false_alarm}$. Alarm by alarm they "
        "are:\n\n{work}\n\nThey first pass that level at $n = {needed}$.",
        level=board.step(level, "\\frac{#}{# - #}", dig, leak, dig),
        rest=1 - p,
        work=board.odds(p, hit, false_alarm, needed),
        needed=needed,
    )
    def solve() -> object:
        growth = sp.Rational(dig, leak - dig) / (p / (1 - p))
        return sp.ceiling(sp.log(growth) / sp.log(hit / false_alarm))
