"""§4.2: expected utility."""

from typing import Any

import sympy as sp

import chapter4 as c4
from chapter4.tutor import N_, Number, Numbers, Question, written
from chapter4.tutor.authoring import slips
from chapter4.tutor.bank import board
from chapter4.tutor.bank.tables import ask_best, named

ONE_LINE = N_("You have used one line from 0 to 100. His utility bends at the middle point.")


def along(x: Any, start: tuple[Any, Any], end: tuple[Any, Any]) -> board.Working:
    """The height at x of the straight line through two points."""
    (x0, y0), (x1, y1) = start, end
    height = y0 + (y1 - y0) * (x - x0) / (x1 - x0)
    return board.step(height, "# + (# - #) \\times \\frac{# - #}{# - #}", y0, y1, y0, x, x0, x1, x0)


@written("4.2.14", "A sure sum for a gamble")
def lawsuit(q: Question) -> None:
    roots = [q.pick(30, [20, 25, 30]), q.pick(10, [5, 10, 15])]
    p = q.pick(0.6, [0.2, 0.4, 0.6, 0.8])
    won, lost = (root**2 for root in roots)
    problem = c4.Problem(payoff=named([[won, lost]]), prior=[p, 1 - p])
    choice, mean = c4.bayes(problem.with_utility(sp.sqrt)), c4.bayes(problem).value
    sure = choice.value**2
    q.tell(
        "If an inventor takes her claim to court, she gets {won} thousand yuan with "
        "probability {p}, and otherwise {lost} thousand. Her utility for $y$ thousand is $u(y) "
        "= \\sqrt{{y}}$.",
        won=won,
        lost=lost,
        p=p,
    )
    q.ask("What is her expected utility in court?", Number(choice.value, places=2))
    q.slip(slips.UTILITY_OF_MEAN, float(mean) ** 0.5)
    q.slip("That is the expected money, not the expected utility.", mean)
    q.slip(slips.PRIOR_FORGOTTEN, sum(roots) / 2)
    q.hint("Replace each sum of money by its utility before you average.")

    @q.solution(
        "First turn each sum into its utility: $\\sqrt{{{won}}} = {roots[0]}$ and "
        "$\\sqrt{{{lost}}} = {roots[1]}$. Then weigh the utilities by their probabilities: "
        "${work}$.",
        roots=roots,
        work=board.weighted([p, 1 - p], roots),
    )
    def utility() -> object:
        return p * sp.sqrt(won) + (1 - p) * sp.sqrt(lost)

    q.ask(
        "The other side offers to settle. What sure sum, in thousands, is exactly as good to "
        "her as going to court?",
        Number(sure, places=1),
    )
    q.slip(slips.EXPECTED_MONEY, mean)
    q.slip("That is still a utility. Turn it back into money.", choice.value)
    q.slip("That is the risk premium: what she gives up, not what she gets.", mean - sure)
    q.hint("For (b), the certainty equivalent is the $y$ whose utility equals your answer to (a).")

    @q.solution(
        "The sure sum $y$ must have the expected utility of (a). So $\\sqrt{{y}} = {utility}$, "
        "and $y = {work}$. Court would bring ${mean}$ on average, so she gives up ${premium}$ "
        "to be rid of the risk. That is her risk premium.",
        utility=choice.value,
        work=board.step(sure, "#^2", choice.value),
        mean=board.weighted([p, 1 - p], [won, lost]),
        premium=board.difference(mean, sure),
    )
    def equivalent() -> object:
        return (p * sp.sqrt(won) + (1 - p) * sp.sqrt(lost)) ** 2


@written("4.2.15", "A utility from an interview")
def interview(q: Question) -> None:
    middle, p = q.pick(30, [20, 25, 30, 40]), q.pick(0.6, [0.4, 0.6, 0.7])
    level = q.pick(0.6, [0.6, 0.7, 0.8])
    good, bad = q.pick(80, range(60, 91, 10)), q.pick(10, [5, 10, 15])
    points = {0: 0, middle: level, 100: 1}
    problem = c4.Problem(payoff=named([[good, bad]]), prior=[p, 1 - p])
    utility, mean = c4.bayes(problem.with_utility(points)).value, c4.bayes(problem).value
    high, low = problem.with_utility(points).table[:, 0]

    def money(u: Any) -> Any:
        return (
            middle * u / level
            if u <= level
            else middle + (100 - middle) * (u - level) / (1 - level)
        )

    q.tell(
        "A fish farmer finds a sure {middle} thousand yuan just as good as a gamble that pays "
        "100 thousand with probability {level} and otherwise nothing. Put $u(0) = 0$ and "
        "$u(100) = 1$, with money in thousands.",
        middle=middle,
        level=level,
    )
    q.ask(
        "What is $u({middle})$?",
        Number(level),
    )
    q.slip(
        "That would be so if he went by the money alone. Use the gamble that he finds as good.",
        sp.Rational(middle, 100),
    )
    q.slip("That is the gamble's expected money. You need its expected utility.", 100 * level)
    q.hint("Two things that he finds equally good have the same expected utility.")

    @q.solution(
        "Two things that he finds equally good have the same expected utility. The gamble's "
        "prizes have the utilities 1 and 0, so $u({middle}) = {work}$. This is how a utility "
        "is measured: one question about a gamble gives one point.",
        work=board.weighted([level, 1 - level], [1, 0]),
    )
    def point() -> object:
        return level * 1 + (1 - level) * 0

    q.ask(
        "Join the three points of his utility by straight lines. A new pond would bring {good} "
        "thousand with probability {p}, and otherwise {bad} thousand. What is its expected "
        "utility?",
        Number(utility, places=3),
        good=good,
        bad=bad,
        p=p,
    )
    q.slip(ONE_LINE, mean / 100)
    q.slip(slips.PRIOR_FORGOTTEN, (high + low) / 2)
    q.rounded_early(lambda r: p * r(high) + (1 - p) * r(low))

    @q.solution(
        "The upper line runs from ({middle}, {level}) to (100, 1), so $u({good}) = {upper}$. "
        "The lower line runs from (0, 0) to ({middle}, {level}), so $u({bad}) = {lower}$. "
        "Weigh the two utilities by their probabilities: ${work}$.",
        upper=along(good, (middle, level), (100, 1)),
        lower=along(bad, (0, 0), (middle, level)),
        work=board.weighted([p, 1 - p], [high, low]),
    )
    def expected() -> object:
        high = level + (1 - level) * (good - middle) / (100 - middle)
        return p * high + (1 - p) * level * bad / middle

    q.ask(
        "What is the pond's certainty equivalent, in thousands?",
        Number(money(utility), places=1),
    )
    q.slip(slips.EXPECTED_MONEY, mean)
    q.slip(ONE_LINE, 100 * utility)
    q.rounded_early(lambda r: money(r(utility)))
    q.rounded_early(lambda r: money(p * r(high) + (1 - p) * r(low)))
    q.hint(
        "For (c), first see which of the two lines reaches the height that you found in (b). "
        "Then read that line backwards."
    )
    start, end = ((0, 0), (middle, level)) if utility <= level else ((middle, level), (100, 1))

    @q.solution(
        "The certainty equivalent is the sure sum whose utility is that of (b), about "
        "{utility:.4f}. That height is on the line from ({start}) to ({end}). Go the same "
        "share of the way along it in money as in utility: ${work}$. This is less than the "
        "pond's mean of ${mean}$.",
        utility=utility,
        start=start,
        end=end,
        work=along(utility, start[::-1], end[::-1]),
        mean=board.weighted([p, 1 - p], [good, bad]),
    )
    def equivalent() -> object:
        lower = middle * utility / level
        upper = middle + (100 - middle) * (utility - level) / (1 - level)
        return lower if utility <= level else upper


@written("4.2.16", "Bernoulli's principle with losses")
def server(q: Question) -> None:
    fee, worst = q.pick(10, [10, 20]), q.pick(50, [40, 50, 60, 70])
    minor = q.pick(10, [10, 20])
    prior = q.pick(
        [0.7, 0.2, 0.1], [[0.7, 0.2, 0.1], [0.6, 0.3, 0.1], [0.8, 0.1, 0.1], [0.5, 0.3, 0.2]]
    )
    columns = {N_("no backup"): [0, minor, worst], N_("backup"): [fee, fee, fee + 10]}
    problem = c4.Problem(
        loss=columns, states=[N_("no fault"), N_("outage"), N_("fire")], prior=prior
    )
    choice, means = c4.bernoulli(problem, lambda y: -(2 ** (-y / 10))), c4.bayes(problem)
    q.require(not set(choice.best) & set(means.best))
    q.tell(
        "A small firm may rent a backup for its one server. The three states have "
        "probabilities {prior}, and the losses are in thousands of yuan.\n\n{table}\n\nThe "
        "owner's utility for a gain of $y$ thousand is $u(y) = -2^{{-y/10}}$. A loss is a "
        "negative gain.",
        prior=prior,
        table=problem,
    )
    q.ask("Find the expected utility of each action.", Numbers(choice.scores, places=2))
    q.slip(
        slips.LOSS_AS_PAYOFF,
        [-sum(prior[i] * 2 ** (-x[i] / 10) for i in range(3)) for x in columns.values()],
    )
    q.slip(slips.UTILITY_OF_MEAN, [-(2 ** (float(x) / 10)) for x in means.scores.values()])
    q.hint("A loss of 30 is $y = -30$, with utility $-2^3 = -8$.")

    def felt(loss: int) -> int:
        return -int(2 ** (loss // 10))

    @q.solution(
        "A loss $l$ is a gain of $-l$, so its utility is $-2^{{l/10}}$:\n\n{utilities}\n\n"
        "Multiply each utility by the probability of its state, and add down the column:\n\n"
        "{work}\n\nThe expected losses are {means}. So by money alone the firm would do "
        "without a backup.",
        utilities=board.table(
            problem.states,
            problem.actions,
            lambda i, j: board.step(felt(problem.table[i, j]), "-2^{#/10}", problem.table[i, j]),
        ),
        work=board.per_action(lambda x: board.weighted(prior, [felt(loss) for loss in x]), problem),
        means=means.scores,
    )
    def utilities() -> object:
        return [-sum(prior[i] * 2 ** (x[i] // 10) for i in range(3)) for x in columns.values()]

    ask_best(q, N_("What does the Bernoulli principle choose?"), choice)
