"""§4.4: what information is worth."""

import math
from typing import Any

import sympy as sp

import chapter4 as c4
from chapter4.tutor import N_, Grid, Number, Numbers, Question, Rule, written
from chapter4.tutor.authoring import slips
from chapter4.tutor.bank import board
from chapter4.tutor.bank.tables import as_losses, evenly, near, r_prime, turned


@written("4.4.15", "Is a trial sale worth its cost?")
def trial_sale(q: Question) -> None:
    large, small = near(q, [[200, 50, -150], [90, 60, -30]], step=10)
    prior = q.pick(
        [0.3, 0.4, 0.3], [[0.3, 0.4, 0.3], [0.3, 0.3, 0.4], [0.2, 0.5, 0.3], [0.4, 0.3, 0.3]]
    )
    likelihood = [
        q.pick([0.7, 0.2, 0.1], [[0.7, 0.2, 0.1], [0.6, 0.3, 0.1]]),
        q.pick([0.3, 0.5, 0.2], [[0.3, 0.5, 0.2], [0.2, 0.6, 0.2], [0.3, 0.4, 0.3]]),
        q.pick([0.1, 0.1, 0.8], [[0.1, 0.1, 0.8], [0.1, 0.2, 0.7]]),
    ]
    fee = q.pick(10, range(5, 26, 5))
    states, results = (
        [N_("strong"), N_("moderate"), N_("weak")],
        [N_("brisk"), N_("steady"), N_("slow")],
    )
    actions, rows = [N_("nationwide"), N_("local"), N_("drop")], turned([large, small, [0, 0, 0]])
    problem = c4.Problem(payoff=rows, rows="states", states=states, actions=actions, prior=prior)
    trial = c4.Experiment(likelihood, observations=results)
    result, blind = c4.extensive_form(problem, trial), c4.bayes(problem)
    table, marginal = r_prime(result), list(result.marginal.values())
    joint = [[w * x for x in row] for w, row in zip(prior, likelihood, strict=True)]
    evpi, evsi = c4.evpi(problem), c4.evsi(problem, trial)
    q.require(all(len(best) == 1 for best in result.rule.values()) and abs(evsi - fee) >= 1)
    q.tell(
        "A dairy can launch a new yoghurt nationwide, sell it locally, or drop it. Demand will "
        "be strong, moderate or weak with probabilities {prior}. The dairy maximises its "
        "expected profit; all money is in tens of thousands of yuan.\n\n{table}\n\nFor a fee "
        "of {fee} it can first hold a trial sale, which will be brisk, steady or "
        "slow.\n\n{likelihood}",
        prior=prior,
        fee=fee,
        table=problem,
        likelihood=Grid(likelihood, states, results, N_("p(x∣θ)")),
    )
    q.ask("What would perfect information about demand be worth?", Number(evpi, places=1))
    q.slip(slips.PROFIT_AS_VALUE, blind.value + evpi)
    q.slip(slips.PAYOFF_AS_LOSS, c4.evpi(as_losses(problem)))
    q.hint("For (a), compare the best expected profit with the expected best profit.")

    @q.solution(
        "With no information the expected profits are:\n\n{means}\n\nKnowing the demand, the "
        "dairy would earn the largest profit of each row, and expect ${informed}$. Perfect "
        "information is worth the gain over the best action above, ${work}$. No trial can be "
        "worth more.",
        means=board.expected(prior, problem),
        informed=board.weighted(prior, [max(row) for row in rows]),
        work=board.difference(blind.value + evpi, blind.value),
    )
    def perfect() -> object:
        informed = sum(prior[i] * max(rows[i]) for i in range(3))
        return informed - max(sp.Matrix([prior]) * sp.Matrix(rows))

    q.ask("Find the probability $m(x)$ of each result of the trial.", Numbers(result.marginal))
    q.slip(slips.PRIOR_FORGOTTEN, [sum(column) / 3 for column in turned(likelihood)])
    q.slip(slips.LIKELIHOOD_TURNED, list(sp.Matrix(likelihood) * sp.Matrix(prior)))
    q.hint("For (b) to (e), make one table of prior × likelihood. Everything else comes from it.")
    trials = Grid(likelihood, states, results)

    @q.solution(
        "Use the law of total probability. First multiply each row of the likelihood table by "
        "its prior:\n\n{joint}\n\nThen add down each column:\n\n{work}",
        joint=board.joint(prior, trials),
        work=board.lines(dict(zip(results, map(board.total, turned(joint)), strict=True))),
    )
    def chances() -> object:
        return list(sp.Matrix([prior]) * sp.Matrix(likelihood))

    posterior, brisk = list(result.posteriors[results[0]].values()), result.choices[results[0]]
    q.ask(
        "The trial is brisk. Find the posterior expected profit of each action, leaving out "
        "the fee.",
        Numbers(brisk.scores, places=1),
    )
    q.slip(slips.NOT_NORMALISED, table[0])
    q.slip(slips.PRIOR_FORGOTTEN, c4.bayes(evenly(problem).given(turned(likelihood)[0])).scores)
    q.slip(slips.LIKELIHOOD_TURNED, c4.bayes(problem.given(likelihood[0])).scores)
    q.rounded_early(lambda r: [sum(r(posterior[i]) * x[i] for i in range(3)) for x in turned(rows)])

    @q.solution(
        "For the posterior, divide the column for a brisk trial in (b) by its sum:\n\n"
        "{posterior}\n\nWeigh each action's profits by it:\n\n{work}",
        posterior=board.normalised(states, turned(joint)[0]),
        work=board.expected(posterior, problem),
    )
    def after_brisk() -> object:
        weights = [prior[i] * likelihood[i][0] for i in range(3)]
        return list(sp.Matrix([weights]) * sp.Matrix(rows) / sum(weights))

    q.ask("What is the Bayes rule?", Rule(result.rule, actions))
    q.slip(slips.PAYOFF_AS_LOSS, [choice.ranking[-1] for choice in result.choices.values()])
    q.slip("That ignores the trial. Choose for each result separately.", [blind.best] * 3)

    @q.solution(
        "For each result, weigh the profits of each action by that result's column in (b). "
        "This gives $r'$; dividing by $m(x)$ would change no choice.\n\n{work}\n\nTake the "
        "largest for each result. The rule is {rule}.",
        work=board.r_prime(prior, trials, problem),
        rule=result.rule,
    )
    def rule() -> object:
        weighted = sp.Matrix(joint).T * sp.Matrix(rows)
        return [actions[row.index(max(row))] for row in weighted.tolist()]

    q.ask(
        "By how much does holding the trial raise the expected profit, once its fee is paid? A "
        "fall is negative.",
        Number(c4.value_of_information(problem, trial, fee).net, places=1),
    )
    q.slip("That is the EVSI. The fee must still be paid.", evsi)
    q.slip(
        "That is the whole profit with the trial. Compare it with the profit without one.",
        result.value - fee,
    )
    q.slip("That would be so if the trial were never wrong.", evpi - fee)
    q.rounded_early(
        lambda r: (
            sum(m * r(c.value) for m, c in zip(marginal, result.choices.values(), strict=True))
            - blind.value
            - fee
        )
    )

    @q.solution(
        "With the trial, the expected profit is the sum of the $r'$ that the rule takes in "
        "(d): ${value}$. The EVSI is the gain over the best action with no trial, ${evsi}$. "
        "Subtract the fee: ${work}$. The trial is worth holding only if this is positive.",
        value=board.total([max(row) for row in table]),
        evsi=board.difference(result.value, blind.value),
        work=board.difference(evsi, fee),
    )
    def net() -> object:
        without = max(sp.Matrix([prior]) * sp.Matrix(rows))
        return sum(max(row) for row in table) - without - fee


@written("4.4.16", "What a cautious driller pays for a survey")
def survey(q: Question) -> None:
    gain, loss = q.pick(200, [150, 200, 250]), q.pick(100, [50, 75, 100])
    p, tolerance = q.pick(0.4, [0.3, 0.4, 0.5]), q.pick(100, [50, 100])
    hit, false_alarm = q.pick(0.9, [0.8, 0.9]), q.pick(0.2, [0.1, 0.2])
    states, actions = [N_("water"), N_("no water")], [N_("drill"), N_("walk away")]
    results, joint = [N_("promising"), N_("unpromising")], [p * hit, (1 - p) * false_alarm]
    problem = c4.Problem(
        payoff=[[gain, 0], [-loss, 0]],
        rows="states",
        states=states,
        actions=actions,
        prior=[p, 1 - p],
    )
    test = c4.Experiment([[hit, 1 - hit], [false_alarm, 1 - false_alarm]], observations=results)

    def utility(y: Any) -> sp.Expr:
        return 1 - sp.exp(-y / tolerance)

    in_utility = problem.with_utility(utility).numeric()
    up, down = in_utility.table[:, 0]
    blind, result = c4.bayes(in_utility).scores[actions[0]], c4.extensive_form(in_utility, test)
    mean = c4.bayes(problem).scores[actions[0]]
    q.require(blind < 0 < mean and result.value > 0.02)
    evsi = c4.evsi(problem, test)
    q.require(evsi > 1)
    q.tell(
        "A contractor is paid for a well only if it finds water, which it does with "
        "probability {p}. Her gains are in thousands of yuan.\n\n{table}\n\nA survey comes out "
        "promising for {hit:%} of sites with water and {false_alarm:%} of dry ones, and "
        "otherwise "
        "unpromising. Give all money in thousands.",
        p=p,
        hit=hit,
        false_alarm=false_alarm,
        table=problem,
    )
    q.ask(
        "If she went by expected money, what is the most that she should pay for the survey?",
        Number(evsi, places=1),
    )
    q.slip(slips.PROFIT_AS_VALUE, evsi + mean)
    q.slip("That would be so if the survey were never wrong.", c4.evpi(problem))
    q.hint(
        "For (a), find the best action after each result, and compare with the best that she "
        "can do unaided."
    )
    chances = Grid(test.likelihood, states, results)

    @q.solution(
        "With no survey, drilling is expected to gain ${mean}$, so she drills. With one, first "
        "find prior × likelihood:\n\n{joint}\n\nFor each result, weigh the gains by its "
        "column:\n\n{terms}\n\nShe drills only after a promising survey, and so expects "
        "{informed} in all. The survey is worth the increase, ${work}$.",
        mean=board.weighted([p, 1 - p], [gain, -loss]),
        joint=board.joint([p, 1 - p], chances),
        terms=board.r_prime([p, 1 - p], chances, problem),
        informed=mean + evsi,
        work=board.difference(mean + evsi, mean),
    )
    def neutral() -> object:
        promising = p * hit * gain - (1 - p) * false_alarm * loss
        poor = p * (1 - hit) * gain - (1 - p) * (1 - false_alarm) * loss
        return max(promising, 0) + max(poor, 0) - max(promising + poor, 0)

    q.ask(
        "In fact her utility for a gain of $y$ thousand is $u(y) = 1 - e^{{-y/{tolerance}}}$. "
        "What is the expected utility of drilling with no survey?",
        Number(blind, places=3),
        tolerance=tolerance,
    )
    q.slip(slips.UTILITY_OF_MEAN, utility(mean))
    q.slip(
        "A loss is a negative gain, so the exponent is positive there.",
        p * up + (1 - p) * utility(sp.Integer(loss)),
    )
    q.rounded_early(lambda r: p * r(up) + (1 - p) * r(down))

    @q.solution(
        "First turn each gain into its utility: ${up}$ with water, and ${down}$ without. Then "
        "weigh the utilities by the prior: ${work}$. That is below $u(0) = 0$, so without a "
        "survey she now walks away.",
        up=board.step(up, "1 - e^{-#/#}", gain, tolerance),
        down=board.step(down, "1 - e^{#/#}", loss, tolerance),
        work=board.weighted([p, 1 - p], [up, down]),
    )
    def unaided() -> object:
        up, down = (1 - sp.exp(sp.Rational(-y, tolerance)) for y in (gain, -loss))
        return (p * up + (1 - p) * down).n(5)

    q.ask(
        "Suppose that the survey is free, and that she acts on it as well as she can. What is "
        "her expected utility, reckoned before she sees the result?",
        Number(result.value, places=3),
    )
    q.slip(
        "That is her expected utility once the survey is promising. It may not be.",
        result.choices[results[0]].value,
    )
    q.slip("That would be so if the survey were never wrong.", p * up)
    q.rounded_early(lambda r: joint[0] * r(up) + joint[1] * r(down))

    @q.solution(
        "Redo (a) with the utilities of (b) in place of the gains:\n\n{terms}\n\nTake the "
        "better action after each result, and add. She drills only after a promising survey, "
        "so her expected utility is ${work}$.",
        terms=board.r_prime([p, 1 - p], chances, in_utility),
        work=board.total([result.value, 0]),
    )
    def free() -> object:
        up, down = (1 - sp.exp(sp.Rational(-y, tolerance)) for y in (gain, -loss))
        promising = p * hit * up + (1 - p) * false_alarm * down
        poor = p * (1 - hit) * up + (1 - p) * (1 - false_alarm) * down
        return sp.N(max(promising, 0) + max(poor, 0), 5)

    worth = float(result.value)
    price = -tolerance * math.log(1 - worth)
    q.ask(
        "With this utility, what is the most that she should pay for the survey?",
        Number(price, places=1),
    )
    q.slip("That is the price for someone who goes by expected money.", evsi)
    q.slip(
        "That is a gain in utility. The fee is paid in money, before the utility is applied.",
        result.value,
    )
    q.rounded_early(lambda r: -tolerance * sp.log(1 - r(result.value)))
    q.hint(
        "For (d), a fee $c$ comes off every outcome, even when she walks away. Find the $c$ at "
        "which her expected utility falls to what it is with no survey."
    )
    q.hint("With this utility, $1 - u(y - c) = e^{{c/{tolerance}}}\\,(1 - u(y))$.")

    @q.solution(
        "A fee $c$ comes off every outcome, and $1 - u(y - c) = e^{{c/{tolerance}}}(1 - "
        "u(y))$. So the fee multiplies every $1 - u$ by the same factor, and does not change "
        "her rule. By (c), the mean of $1 - u$ with the survey is then $e^{{c/{tolerance}}}(1 "
        "- {worth:.4f})$. With no survey she walks away, and $1 - u$ is 1. The two are equal "
        "at $c = {work}$. Compare (a): a survey has no value of its own, only a value to "
        "someone.",
        worth=worth,
        work=board.step(price, "-# \\ln(1 - #)", tolerance, worth, places=1),
    )
    def cautious() -> object:
        c = sp.Symbol("c")
        water, dry, away = (1 - sp.exp((c - y) / tolerance) for y in (gain, -loss, 0))
        expected = joint[0] * water + joint[1] * dry + (1 - sum(joint)) * away
        return sp.nsolve(expected, c, 0).n(5)
