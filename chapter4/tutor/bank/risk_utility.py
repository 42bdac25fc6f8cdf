"""§4.2: utilities, certainty equivalents and insurance."""

from typing import Any

import sympy as sp

import chapter4 as c4
from chapter4.tutor import N_, Number, Numbers, Question, slips, written

from .tables import named, turned


@written("4.2.14", N_("A sure sum for a gamble"))
def lawsuit(q: Question) -> None:
    roots = [q.pick(30, range(25, 51, 5)), q.pick(10, [5, 10, 15])]
    p = q.pick(0.6, [0.2, 0.4, 0.6, 0.8])
    won, lost = (root**2 for root in roots)
    problem = c4.Problem(payoff=named([[won, lost]]), prior=[p, 1 - p])
    choice, mean = c4.bernoulli(problem, sp.sqrt), c4.bayes(problem).value
    sure = choice.certainty_equivalents["a1"]
    q.tell(
        N_(
            "If an inventor takes her claim to court, she gets {won} thousand yuan with "
            "probability {p}, and otherwise {lost} thousand. Her utility for $y$ thousand is $u(y) "
            "= \\sqrt{{y}}$."
        ),
        won=won,
        lost=lost,
        p=p,
    )
    q.ask(N_("What is her expected utility in court?"), Number(choice.value, places=2))
    q.slip(
        N_("That is the utility of the mean. Take the utilities first, and then their mean."),
        float(mean) ** 0.5,
    )
    q.slip(N_("That is the expected money, not the expected utility."), mean)
    q.slip(slips.PRIOR_FORGOTTEN, sum(roots) / 2)
    q.hint(N_("Replace each sum of money by its utility before you average."))

    @q.solution(
        N_("The two utilities are {roots[0]} and {roots[1]}, with weights {p} and {rest}."),
        roots=roots,
        rest=1 - p,
    )
    def utility() -> object:
        return p * sp.sqrt(won) + (1 - p) * sp.sqrt(lost)

    q.ask(
        N_(
            "The other side offers to settle. What sure sum, in thousands, is exactly as good to "
            "her as going to court?"
        ),
        Number(sure, places=1),
    )
    q.slip(N_("That is the expected money. Someone who dislikes risk will settle for less."), mean)
    q.slip(N_("That is still a utility. Turn it back into money."), choice.value)
    q.slip(N_("That is the risk premium: what she gives up, not what she gets."), mean - sure)
    q.hint(
        N_("For (b), the certainty equivalent is the $y$ whose utility equals your answer to (a).")
    )

    @q.solution(
        N_(
            "Solve $\\sqrt{{y}} = {utility}$. Court would bring {mean} on average, so she gives up "
            "{premium} thousand to be rid of the risk. That is her risk premium."
        ),
        utility=choice.value,
        mean=mean,
        premium=mean - sure,
    )
    def equivalent() -> object:
        return (p * sp.sqrt(won) + (1 - p) * sp.sqrt(lost)) ** 2


@written("4.2.15", N_("A utility from an interview"))
def interview(q: Question) -> None:
    middle, p = q.pick(30, [20, 25, 30, 40]), q.pick(0.6, [0.4, 0.6, 0.7])
    level = q.pick(0.6, [0.6, 0.7, 0.8])
    good, bad = q.pick(80, range(60, 91, 10)), q.pick(10, [5, 10, 15])
    points = {0: 0, middle: level, 100: 1}
    problem = c4.Problem(payoff=named([[good, bad]]), prior=[p, 1 - p])
    choice, mean = c4.bernoulli(problem, points), c4.bayes(problem).value
    utility, sure = choice.value, choice.certainty_equivalents["a1"]
    high, low = problem.with_utility(points).table[:, 0]

    def money(u: Any) -> Any:
        return (
            middle * u / level
            if u <= level
            else middle + (100 - middle) * (u - level) / (1 - level)
        )

    q.tell(
        N_(
            "A fish farmer finds a sure {middle} thousand yuan just as good as a gamble that pays "
            "100 thousand with probability {level} and otherwise nothing. Put $u(0) = 0$ and "
            "$u(100) = 1$, with money in thousands."
        ),
        middle=middle,
        level=level,
    )
    q.ask(
        N_("What is $u({middle})$?"),
        Number(
            c4.bernoulli(
                c4.Problem(payoff=named([[100, 0]]), prior=[level, 1 - level]), points
            ).value
        ),
    )
    q.slip(
        N_("That would be so if he went by the money alone. Use the gamble that he finds as good."),
        sp.Rational(middle, 100),
    )
    q.slip(N_("That is the gamble's expected money. You need its expected utility."), 100 * level)
    q.hint(N_("Two things that he finds equally good have the same expected utility."))

    @q.solution(
        N_(
            "The sure sum has the gamble's expected utility. This is how a utility is measured: "
            "one question about a gamble gives one point."
        )
    )
    def point() -> object:
        return level * 1 + (1 - level) * 0

    q.ask(
        N_(
            "Join the three points of his utility by straight lines. A new pond would bring {good} "
            "thousand with probability {p}, and otherwise {bad} thousand. What is its expected "
            "utility?"
        ),
        Number(utility, places=3),
        good=good,
        bad=bad,
        p=p,
    )
    q.slip(
        N_("You have used one line from 0 to 100. His utility bends at the middle point."),
        mean / 100,
    )
    q.slip(slips.PRIOR_FORGOTTEN, (high + low) / 2)
    q.rounded_early(lambda r: p * r(high) + (1 - p) * r(low))

    @q.solution(
        N_(
            "On the upper line $u({good}) \\approx {high:.4f}$, and on the lower line $u({bad}) "
            "\\approx {low:.4f}$. Weigh them by {p} and {rest}."
        ),
        high=high,
        low=low,
        rest=1 - p,
    )
    def expected() -> object:
        high = level + (1 - level) * (good - middle) / (100 - middle)
        return p * high + (1 - p) * level * bad / middle

    q.ask(N_("What is the pond's certainty equivalent, in thousands?"), Number(sure, places=1))
    q.slip(N_("That is the expected money. Someone who dislikes risk will settle for less."), mean)
    q.slip(
        N_("You have used one line from 0 to 100. His utility bends at the middle point."),
        100 * utility,
    )
    q.rounded_early(lambda r: money(r(utility)))
    q.rounded_early(lambda r: money(p * r(high) + (1 - p) * r(low)))
    q.hint(
        N_(
            "For (c), first see which of the two lines reaches the height that you found in (b). "
            "Then read that line backwards."
        )
    )

    @q.solution(
        N_(
            "Find where his utility reaches the height of (b), about {utility:.4f}: on the lower "
            "line if that is below {level}, and otherwise on the upper one. The result is less "
            "than the pond's mean of {mean}."
        ),
        utility=utility,
        mean=mean,
    )
    def equivalent() -> object:
        lower = middle * utility / level
        upper = middle + (100 - middle) * (utility - level) / (1 - level)
        return lower if utility <= level else upper


@written("4.2.16", N_("What a utility says"))
def understanding(q: Question) -> None:
    q.choose(
        N_(
            "Which new utility is sure to rank all gambles just as $u$ does? Assume that $u$ is "
            "positive."
        ),
        N_("$3u - 7$"),
        {
            N_("$u^2$"): N_(
                "Squaring keeps the order of sure sums, but bends the curve, and so changes the "
                "attitude to risk."
            ),
            N_("$\\ln u$"): N_(
                "A logarithm keeps the order of sure sums, but makes the person more cautious "
                "about gambles."
            ),
            N_("$1 - u$"): N_("That reverses every ranking. It is a loss, to be minimised."),
        },
    )
    q.hint(N_("For (a), which change can be taken outside an expected value?"))
    q.solution(
        N_(
            "The mean of $3u - 7$ is three times the mean of $u$, less 7, so no order changes. A "
            "utility has no natural zero or unit, but its bend matters."
        )
    )
    q.choose(
        N_(
            "An insurer charges more than it expects to pay out, and a shopkeeper who knows this "
            "still buys the policy. What explains it?"
        ),
        N_("His utility for money bends downwards."),
        {
            N_("He minimises his expected loss of money."): N_(
                "The premium is more than the expected claim, so that would tell him not to insure."
            ),
            N_("He plans for the most likely state."): N_(
                "Most likely there will be no claim, and then the premium is wasted."
            ),
            N_("His utility for money bends upwards."): N_(
                "Such a person enjoys risk, and would refuse even a fair premium."
            ),
        },
    )
    q.hint(N_("For (b), compare the harm of one large loss with that of many small ones."))
    q.solution(
        N_(
            "With a utility that bends down, a rare large loss weighs more than its share of the "
            "mean. His certainty equivalent for the risk is then worse than its mean, and the "
            "premium can lie between the two."
        )
    )


@written("4.2.17", N_("Insuring a fishing boat"))
def boat(q: Question) -> None:
    rich, poor = q.pick([20, 10], [[20, 10], [20, 5], [30, 10], [30, 15], [25, 10], [25, 5]])
    p, extra = q.pick(0.1, [0.1, 0.2]), q.pick(0.1, [0.05, 0.1, 0.15])
    wealth, damage = rich**2, rich**2 - poor**2
    premium = (1 + extra) * p * damage
    covers = [N_("uninsured"), N_("half cover"), N_("full cover")]
    shares = [0, sp.Rational(1, 2), 1]
    rows = [
        [wealth - s * premium for s in shares],
        [wealth - s * premium - (1 - s) * damage for s in shares],
    ]
    problem = c4.Problem(
        payoff=rows,
        rows="states",
        states=[N_("safe"), N_("wreck")],
        actions=covers,
        prior=[1 - p, p],
    )
    means = c4.bayes(problem).scores
    choice = c4.bernoulli(problem.numeric(), sp.sqrt)
    sure = choice.certainty_equivalents
    q.tell(
        N_(
            "A fisherman owns {wealth} thousand yuan, of which his boat is {damage} thousand. It "
            "is wrecked this year with probability {p}. Full cover repays the whole loss, and "
            "costs {premium} thousand. Half cover repays half, for half that premium. His utility "
            "for a final wealth of $y$ thousand is $\\sqrt{{y}}$. Give all money in thousands."
        ),
        wealth=wealth,
        damage=damage,
        p=p,
        premium=premium,
    )
    q.ask(N_("Write the table of his final wealth."), Numbers(problem, places=2))
    q.slip(
        N_("The premium is paid whether or not the boat is wrecked."),
        [rows[0], [wealth - (1 - s) * damage for s in shares]],
    )
    q.slip(
        N_("Those are his losses. The utility needs what he has left."),
        [[wealth - y for y in row] for row in rows],
    )
    q.hint(
        N_(
            "For (a), start from his wealth, take off the premium, and then any damage that is not "
            "repaid."
        )
    )

    @q.solution(
        N_(
            "With a share $s$ of cover he pays ${premium}s$ in either state, and bears ${damage}(1 "
            "- s)$ in a wreck."
        )
    )
    def table() -> object:
        safe = [wealth - s * premium for s in shares]
        return [safe, [safe[j] - (1 - shares[j]) * damage for j in range(3)]]

    q.ask(N_("Find his expected final wealth with each choice."), Numbers(means, places=2))
    q.slip(slips.PRIOR_FORGOTTEN, c4.laplace(problem).scores)

    @q.solution(
        N_(
            "Weigh the rows by {rest} and {p}. The premium exceeds the expected claim of {claim}, "
            "so by money alone he would not insure."
        ),
        rest=1 - p,
        claim=p * damage,
    )
    def money() -> object:
        return list(sp.Matrix([[1 - p, p]]) * sp.Matrix(rows))

    q.ask(
        N_("Find the certainty equivalent of each choice, as a final wealth."),
        Numbers(sure, places=1),
    )
    q.slip(N_("Those are still utilities. Turn them back into money."), choice.scores)
    q.slip(N_("That is the expected money. Someone who dislikes risk will settle for less."), means)
    q.rounded_early(lambda r: [r(u) ** 2 for u in choice.scores.values()])
    q.rounded_early(
        lambda r: [
            ((1 - p) * r(float(x) ** 0.5) + p * r(float(y) ** 0.5)) ** 2 for x, y in turned(rows)
        ]
    )
    q.hint(
        N_(
            "For (c), average the square roots, keeping four decimals or more, and square the "
            "result."
        )
    )

    @q.solution(
        N_(
            "The expected utilities are {utilities:.4f}. Square each. He should take {best}, which "
            "has the largest."
        ),
        utilities=choice.scores,
        best=choice.best,
    )
    def equivalents() -> object:
        utilities = sp.Matrix([[1 - p, p]]) * sp.Matrix(rows).applyfunc(sp.sqrt)
        return [(u**2).n(6) for u in utilities]

    most = wealth - sure[covers[0]]
    q.ask(
        N_("If only full cover were on sale, what is the most that he would pay for it?"),
        Number(most, places=1),
    )
    q.slip(
        N_("That is the expected claim. He will pay more than that to be rid of the risk."),
        p * damage,
    )
    q.slip(
        N_("That is the risk premium alone. The policy also pays his expected claim."),
        most - p * damage,
    )
    q.slip(N_("That is the wealth that he must be left with. What does he pay?"), wealth - most)

    @q.solution(
        N_(
            "Full cover at a price $c$ leaves him ${wealth} - c$ for certain. He accepts as long "
            "as that is at least the certainty equivalent of going uninsured."
        )
    )
    def price() -> object:
        return wealth - ((1 - p) * sp.sqrt(wealth) + p * sp.sqrt(wealth - damage)) ** 2

    # At the best share, u′ in a wreck over u′ when safe is this ratio.
    ratio = (1 - p) * premium / (p * (damage - premium))
    share = (wealth - ratio**2 * poor**2) / (premium + ratio**2 * (damage - premium))
    q.ask(
        N_(
            "Now he may buy any share $s$ of full cover, from 0 to 1, for that share of the "
            "premium of {premium}. Which $s$ is best?"
        ),
        Number(share, places=2),
    )
    q.slip(N_("Full cover is best only at a fair premium. This one is dearer."), 1)
    q.slip(N_("That maximises his expected money, not his expected utility."), 0)
    q.hint(
        N_(
            "For (e), write his expected utility as a function of $s$, and set its derivative to "
            "zero. Squaring then leaves a linear equation."
        )
    )

    @q.solution(
        N_(
            "He maximises ${rest}\\sqrt{{{wealth} - {premium}s}} + {p}\\sqrt{{{left} + {net}s}}$. "
            "The derivative vanishes where the first root is {ratio:.4f} times the second; square "
            "that, and solve for $s$. When insurance costs more than it is expected to pay, even a "
            "cautious man keeps some of the risk."
        ),
        left=poor**2,
        net=damage - premium,
        ratio=ratio,
    )
    def best_share() -> object:
        s = sp.Symbol("s")
        safe = wealth - s * premium
        utility = (1 - p) * sp.sqrt(safe) + p * sp.sqrt(safe - (1 - s) * damage)
        return sp.nsolve(utility.diff(s), s, (0, 1), solver="bisect").n(4)
