"""§4.4: dominance by a mixture."""

import sympy as sp

import chapter4 as c4
from chapter4.tutor import N_, Grid, Number, Numbers, Property, Question, written
from chapter4.tutor.bank import board
from chapter4.tutor.bank.tables import also_slip, named, near, two_mistakes

TOO_LITTLE = N_("That mixture earns less than a3 in a dry summer. Give a1 more weight.")
TOO_MUCH = N_("That mixture earns less than a3 in a wet summer. Give a1 less weight.")
LEFT_RUNNING = N_(
    "A worn gearbox brings a loss when it is left running, not when it is overhauled."
)


@written("4.4.19", "A compromise that a coin can beat")
def stall(q: Question) -> None:
    one, two = near(q, [[90, 50, 10], [20, 40, 80]], step=10)
    w = q.pick(0.7, [0.2, 0.3, 0.7, 0.8])
    gaps = q.draw([3, 2, 4], range(2, 5))
    three = [int(w * a + (1 - w) * b) - gap for a, b, gap in zip(one, two, gaps, strict=True)]
    states = [N_("dry summer"), N_("mixed summer"), N_("wet summer")]
    problem = c4.Problem(payoff=named([one, two, three]), states=states)
    rows = problem.table.tolist()

    def gains(weight: sp.Expr) -> list[sp.Expr]:
        return [weight * a + (1 - weight) * b - c for a, b, c in rows]

    low, high = (sp.Rational(c - b, a - b) for a, b, c in (rows[0], rows[2]))
    q.require(min(gains(low)[1], gains(high)[1]) >= 0)  # the middle state rules nothing out
    q.require(len(c4.dominance(problem).admissible) == 3)
    q.tell(
        "A trader can take a pitch on the beach (a1), in the arcade (a2) or by the station "
        "(a3). Her profits are in thousands of yuan, and she cares only for their expected "
        "value. No one pitch dominates another.\n\n{table}",
        table=problem,
    )
    half = sp.Rational(1, 2)
    tossed = dict(zip(states, problem.table @ [half, half, 0], strict=True))
    q.ask(
        "She tosses a fair coin between a1 and a2. Find her expected profit in each summer.",
        Numbers(tossed),
    )
    q.slip(
        "She gets one pitch or the other, not both. Weight each profit by its chance.",
        [a + b for a, b, __ in rows],
    )
    q.hint("The coin does not change the weather. Take one row of the table at a time.")

    @q.solution(
        "In each summer, weight the profits of a1 and a2 by their chances:\n\n{work}\n\nThe "
        "profits of a3 are {three}. It is better in at least one summer, so the fair coin "
        "does not dominate it.",
        work=board.per_state(lambda row: board.weighted([half, half], row[:2]), problem),
        three=three,
    )
    def fair() -> object:
        return [(a + b) / 2 for a, b in zip(one, two, strict=True)]

    tests = {
        N_("A probability lies between 0 and 1."): lambda t: 0 <= t <= 1,
        TOO_LITTLE: lambda t: gains(t)[0] >= 0,
        TOO_MUCH: lambda t: gains(t)[2] >= 0,
    }
    q.ask(
        "Now she takes a1 with probability $w$, and otherwise a2. Give a $w$ for which this "
        "mixture dominates a3.",
        Property(w, [], tests),
    )
    q.slip(TOO_LITTLE, 0)
    q.slip(TOO_MUCH, 1)
    q.hint("For (b), each summer gives one inequality in $w$. All three must hold.")

    @q.solution(
        "The mixture must earn at least as much as a3 in every summer. A dry one needs "
        "${one[0]}w + {two[0]}(1 - w) \\ge {three[0]}$, so $w \\ge {low}$. A wet one needs "
        "${one[2]}w + {two[2]}(1 - w) \\ge {three[2]}$, so $w \\le {high}$. Try $w = "
        "{w}$:\n\n{work}\n\nThese beat the profits {three} of a3. Any $w$ between the two "
        "bounds will do.",
        one=one,
        two=two,
        low=board.step(low, "\\frac{# - #}{# - #}", three[0], two[0], one[0], two[0]),
        high=board.step(high, "\\frac{# - #}{# - #}", two[2], three[2], two[2], one[2]),
        w=w,
        work=board.per_state(lambda row: board.weighted([w, 1 - w], row[:2]), problem),
    )
    def weight() -> object:
        rows = list(zip(one, two, three, strict=True))
        tenths = [sp.Rational(k, 10) for k in range(11)]
        return next(t for t in tenths if all(t * a + (1 - t) * b > c for a, b, c in rows))

    q.choose(
        "Her brother has a prior for the summer, and will toss no coin. Can a3 be best for him?",
        "No: whatever his prior, a1 or a2 has a larger expected profit.",
        {
            "Yes, since neither a1 nor a2 dominates it.": (
                "The mixture's expected profit is an average of those of a1 and a2. Can an average "
                "be above both?"
            ),
            "Yes, if he thinks a mixed summer very likely.": (
                "Look at the row of the mixed summer. Is a3 the best there?"
            ),
            "No: whatever his prior, a1 and a2 both have a larger expected profit.": (
                "Suppose that he is sure of a wet summer, and compare a1 with a3."
            ),
        },
    )
    q.solution(
        "The mixture of (b) beats a3 in every summer, and so under every prior. Its expected "
        "profit is an average of those of a1 and a2, so at least one of these beats a3 too. "
        "Which one depends on the prior."
    )


@written("4.4.20", "Beat the foreman's rule")
def gearbox(q: Question) -> None:
    rattle, whine = q.pick(0.2, [0.2, 0.25, 0.4]), q.pick(0.1, [0.05, 0.1, 0.15])
    rattle_worn, whine_worn = q.pick(0.4, [0.4, 0.5]), q.pick(0.4, [0.3, 0.4])
    waste, damage = q.pick(20, [20, 40, 60]), q.pick(100, range(80, 201, 20))
    likelihood = [[1 - a - b, a, b] for a, b in [(rattle, whine), (rattle_worn, whine_worn)]]
    q.require(1 < rattle_worn / rattle < whine_worn / whine)
    states = [N_("good gearbox"), N_("worn gearbox")]
    noises, actions = [N_("hum"), N_("rattle"), N_("whine")], [N_("run on"), N_("overhaul")]
    problem = two_mistakes(states, actions, waste, damage)
    normal = c4.normal_form(problem, c4.Experiment(likelihood, observations=noises))
    risks, (run, stop) = dict(zip(normal.actions, normal.table.T, strict=True)), actions
    foreman, narrow, wide = risks[run, stop, run], risks[run, run, stop], risks[run, stop, stop]
    q.tell(
        "A gearbox makes one of three noises.\n\n{likelihood}\n\nThe foreman orders an "
        "overhaul if it rattles, and otherwise lets it run on. Losses are in hundreds of "
        "yuan.\n\n{table}",
        likelihood=Grid(likelihood, states, noises, N_("p(x∣θ)")),
        table=problem,
    )
    q.ask(
        "Find the risk of his rule in each state.",
        Numbers(dict(zip(states, foreman, strict=True))),
    )
    q.slip(
        "Those are the chances of the wrong action. Multiply each by its loss.",
        [rattle, 1 - rattle_worn],
    )
    q.slip(LEFT_RUNNING, [foreman[0], rattle_worn * damage])
    q.hint("In each state, find the chance that the rule takes the wrong action.")

    @q.solution(
        "The risk is the chance of the wrong action, times its loss. A good gearbox is "
        "overhauled if it rattles: ${good}$. A worn one is left running unless it rattles: "
        "${worn}$.",
        good=board.weighted([rattle], [waste]),
        worn=board.step(foreman[1], "(1 - #) \\times #", rattle_worn, damage),
    )
    def his_risks() -> object:
        return [rattle * waste, (1 - rattle_worn) * damage]

    w = (foreman[0] - narrow[0]) / (wide[0] - narrow[0])
    q.ask(
        "An apprentice would always overhaul after a whine, never after a hum, and with "
        "probability $w$ after a rattle. She wants to overhaul good gearboxes just as often as "
        "the foreman does. Find $w$.",
        Number(w, places=3),
    )
    also_slip(q, N_("That is the probability of running on after a rattle."), 1 - w)
    q.slip("That is a share of all good gearboxes, not of those that rattle.", rattle - whine)
    q.hint("For (b), use only the row of the good gearbox.")

    @q.solution(
        "The foreman overhauls a good gearbox with probability {rattle}, and the apprentice "
        "with probability ${whine} + {rattle}w$. So $w = {work}$.",
        rattle=rattle,
        whine=whine,
        work=board.step(w, "\\frac{# - #}{#}", rattle, whine, rattle),
    )
    def chance() -> object:
        return (rattle - whine) / rattle

    risk = w * wide[1] + (1 - w) * narrow[1]
    q.ask("What is the risk of her rule when the gearbox is worn?", Number(risk, places=1))
    q.slip("That leaves out the overhauls that follow a rattle.", narrow[1])
    q.slip("After a rattle she overhauls only some of the time.", wide[1])
    q.slip(LEFT_RUNNING, damage - risk)

    @q.solution(
        "She leaves a worn gearbox running after every hum, and after a share $1 - w$ of the "
        "rattles. Her risk is ${work}$, against the foreman's {his}. For a good gearbox their "
        "risks are the same, so her rule dominates his. The reason is the likelihood ratio of "
        "worn to good: it is ${strong}$ for a whine, but only ${weak}$ for a rattle. He acts "
        "on the weaker sign, and ignores the stronger.",
        work=board.step(
            risk, "(# + # \\times #) \\times #", likelihood[1][0], 1 - w, rattle_worn, damage
        ),
        his=foreman[1],
        strong=board.quotient(whine_worn, whine),
        weak=board.quotient(rattle_worn, rattle),
    )
    def her_risk() -> object:
        return (1 - whine_worn - w * rattle_worn) * damage
