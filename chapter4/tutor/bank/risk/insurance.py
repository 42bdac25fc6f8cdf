"""§4.2: risk aversion and insurance."""

import sympy as sp

import chapter4 as c4
from chapter4.tutor import N_, Number, Numbers, Question, written
from chapter4.tutor.authoring import slips
from chapter4.tutor.bank import board
from chapter4.tutor.bank.tables import turned


@written("4.2.17", "What a utility says")
def understanding(q: Question) -> None:
    q.choose(
        "Which new utility is sure to rank all gambles just as $u$ does? Assume that $u$ is "
        "positive.",
        "$3u - 7$",
        {
            "$u^2$": (
                "Squaring keeps the order of sure sums, but bends the curve, and so changes the "
                "attitude to risk."
            ),
            "$\\ln u$": (
                "A logarithm keeps the order of sure sums, but makes the person more cautious "
                "about gambles."
            ),
            "$1 - u$": "That reverses every ranking. It is a loss, to be minimised.",
        },
    )
    q.hint("For (a), which change can be taken outside an expected value?")
    q.solution(
        "The mean of $3u - 7$ is three times the mean of $u$, less 7, so no order changes. A "
        "utility has no natural zero or unit, but its bend matters."
    )
    q.choose(
        "An insurer charges more than it expects to pay out, and a shopkeeper who knows this "
        "still buys the policy. What explains it?",
        "Each extra yuan is worth less to him than the last.",
        {
            "He minimises his expected loss of money.": (
                "The premium is more than the expected claim, so that would tell him not to insure."
            ),
            "He plans for the most likely state.": (
                "Most likely there will be no claim, and then the premium is wasted."
            ),
            "Each extra yuan is worth more to him than the last.": (
                "Such a person enjoys risk, and would refuse even a fair premium."
            ),
        },
    )
    q.hint("For (b), compare the harm of one large loss with that of many small ones.")
    q.solution(
        "His utility bends down, so a rare large loss weighs more than its share of the mean. "
        "His certainty equivalent for the risk is then worse than its mean, and the premium "
        "can lie between the two."
    )


@written("4.2.18", "Insuring a fishing boat")
def boat(q: Question) -> None:
    rich, poor = q.pick([20, 10], [[20, 10], [20, 5], [30, 10], [30, 15], [25, 10], [25, 5]])
    p, extra = q.pick(0.1, [0.1, 0.2]), q.pick(0.1, [0.05, 0.1, 0.15])
    wealth, damage = rich**2, rich**2 - poor**2
    premium = 2 * int((1 + extra) * p * damage / 2) + 2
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
    choice = c4.bayes(problem.with_utility(sp.sqrt).numeric())
    sure = {cover: utility**2 for cover, utility in choice.scores.items()}
    q.tell(
        "A fisherman's wealth is {wealth} thousand yuan, including a boat worth {damage} "
        "thousand. The boat is wrecked this year with probability {p}. Full cover repays the "
        "whole loss, and costs {premium} thousand. Half cover repays half, for half that "
        "premium. His utility for a final wealth of $y$ thousand is $\\sqrt{{y}}$. Give all "
        "money in thousands.",
        wealth=wealth,
        damage=damage,
        p=p,
        premium=premium,
    )
    q.ask("Write the table of his final wealth.", Numbers(problem))
    q.slip(
        "The premium is paid whether or not the boat is wrecked.",
        [rows[0], [wealth - (1 - s) * damage for s in shares]],
    )
    q.slip(
        "Those are his losses. The utility needs what he has left.",
        [[wealth - y for y in row] for row in rows],
    )
    q.hint(
        "For (a), start from his wealth, take off the premium, and then any damage that is not "
        "repaid."
    )

    @q.solution(
        "Final wealth = wealth − premium paid − damage that is not repaid. The premium is paid "
        "in either state, and half cover halves both the premium and the damage that he "
        "bears.\n\n{work}",
        work=board.table(
            problem.states,
            covers,
            lambda i, j: board.step(
                rows[i][j], "# - # - #", wealth, shares[j] * premium, i * (1 - shares[j]) * damage
            ),
        ),
    )
    def table() -> object:
        safe = [wealth - s * premium for s in shares]
        return [safe, [safe[j] - (1 - shares[j]) * damage for j in range(3)]]

    q.ask("Find his expected final wealth with each choice.", Numbers(means))
    q.slip(slips.PRIOR_FORGOTTEN, c4.laplace(problem).scores)

    @q.solution(
        "Multiply each final wealth in (a) by the probability of its state, and add down the "
        "column:\n\n{work}\n\nThe premium exceeds the expected claim of ${claim}$, so by money "
        "alone he would not insure.",
        work=board.expected([1 - p, p], problem),
        claim=board.weighted([p], [damage]),
    )
    def money() -> object:
        return list(sp.Matrix([[1 - p, p]]) * sp.Matrix(rows))

    q.ask(
        "Find the certainty equivalent of each choice, as a final wealth.",
        Numbers(sure, places=1),
    )
    q.slip("Those are still utilities. Turn them back into money.", choice.scores)
    q.slip(slips.EXPECTED_MONEY, means)
    q.rounded_early(lambda r: [r(u) ** 2 for u in choice.scores.values()])
    q.rounded_early(
        lambda r: [
            ((1 - p) * r(float(x) ** 0.5) + p * r(float(y) ** 0.5)) ** 2 for x, y in turned(rows)
        ]
    )
    q.hint(
        "For (c), average the square roots, keeping four decimals or more, and square the result."
    )
    roots = {
        a: board.step(choice.scores[a], "#\\sqrt{#} + #\\sqrt{#}", 1 - p, x, p, y)
        for a, x, y in zip(covers, *rows, strict=True)
    }

    @q.solution(
        "First find each expected utility, from the square roots of the final wealths in "
        "(a):\n\n{utilities}\n\nThe certainty equivalent is the sure wealth with that utility, "
        "so square each:\n\n{work}\n\nHe should take {best}, which has the largest.",
        utilities=board.lines(roots),
        work=board.lines(
            {a: board.step(sure[a], "#^2", choice.scores[a], places=1) for a in covers}
        ),
        best=choice.best,
    )
    def equivalents() -> object:
        utilities = sp.Matrix([[1 - p, p]]) * sp.Matrix(rows).applyfunc(sp.sqrt)
        return [(u**2).n(6) for u in utilities]

    most = wealth - sure[covers[0]]
    q.ask(
        "If only full cover were on sale, what is the most that he would pay for it?",
        Number(most, places=1),
    )
    q.slip(
        "That is the expected claim. He will pay more than that to be rid of the risk.",
        p * damage,
    )
    q.slip(
        "That is the risk premium alone. The policy also pays his expected claim.",
        most - p * damage,
    )
    q.slip("That is the wealth that he must be left with. What does he pay?", wealth - most)
    q.rounded_early(lambda r: wealth - r(choice.scores[covers[0]]) ** 2)

    @q.solution(
        "Full cover at a price $c$ leaves him ${wealth} - c$ for certain. He accepts as long "
        "as that is at least the certainty equivalent of going uninsured, found in (c). So the "
        "most that he pays is ${work}$.",
        work=board.step(most, "# - #", wealth, sure[covers[0]], places=1),
    )
    def price() -> object:
        return wealth - ((1 - p) * sp.sqrt(wealth) + p * sp.sqrt(wealth - damage)) ** 2

    left, net = poor**2, damage - premium
    k = float((1 - p) * premium / (p * net)) ** 2
    share = (wealth - k * left) / (premium + k * net)
    q.ask(
        "Now he may buy any share $s$ of full cover, from 0 to 1, for that share of the "
        "premium of {premium}. Which $s$ is best?",
        Number(share, places=2),
    )
    q.slip("Full cover is best only at a fair premium. This one is dearer.", 1)
    q.slip("That maximises his expected money, not his expected utility.", 0)
    q.hint(
        "For (e), write his expected utility as a function of $s$, and set its derivative to "
        "zero. Squaring then leaves a linear equation."
    )

    @q.solution(
        "With a share $s$ he ends with ${wealth} - {premium}s$ if the boat is safe, and with "
        "${left} + {net}s$ after a wreck: the claim ${damage}s$, less the premium, is added to "
        "what he has left. His expected utility is $${rest}\\sqrt{{{wealth} - {premium}s}} + "
        "{p}\\sqrt{{{left} + {net}s}}.$$ It is largest where its derivative is zero: "
        "$$\\frac{{{rest} \\times {premium}}}{{2\\sqrt{{{wealth} - {premium}s}}}} = "
        "\\frac{{{p} \\times {net}}}{{2\\sqrt{{{left} + {net}s}}}}.$$ Squaring gives ${wealth} "
        "- {premium}s = k({left} + {net}s)$, where $k = {square}$. So $s = {work}$. When "
        "insurance costs more than it is expected to pay, even a cautious man keeps some of "
        "the risk.",
        left=left,
        net=net,
        rest=1 - p,
        square=board.step(
            k, "\\left(\\frac{# \\times #}{# \\times #}\\right)^2", 1 - p, premium, p, net
        ),
        work=board.step(
            share,
            "\\frac{# - # \\times #}{# + # \\times #}",
            wealth,
            k,
            left,
            premium,
            k,
            net,
            places=2,
        ),
    )
    def best_share() -> object:
        s = sp.Symbol("s")
        safe = wealth - s * premium
        utility = (1 - p) * sp.sqrt(safe) + p * sp.sqrt(safe - (1 - s) * damage)
        return sp.nsolve(utility.diff(s), s, (0, 1), solver="bisect").n(4)
