"""§4.6: Bayes for some prior, or for all."""

from itertools import accumulate, product
from operator import mul

import sympy as sp

import chapter4 as c4
from chapter4.tutor import N_, Actions, Property, Question, written
from chapter4.tutor.authoring import slips
from chapter4.tutor.bank import board
from chapter4.tutor.bank.board import dot
from chapter4.tutor.bank.partial_prior_information.knowledge import NOT_A_PRIOR, is_prior
from chapter4.tutor.bank.tables import named

MORE_ARE_POSSIBLE = N_("Each action that you name is Bayes for some prior, but there are more.")
ONE_IS_ENOUGH = N_("An action need not be Bayes for all the priors in the set. One is enough.")


@written("4.6.5", "For some prior, or for all?")
def foundations(q: Question) -> None:
    tenths = q.pick([2, 4, 6], [[2, 3, 5], [2, 4, 6], [3, 4, 6], [3, 5, 7], [4, 5, 7], [2, 4, 5]])
    scales, first = q.draw([2, 1, 1], [1, 2, 3]), q.pick(0, [0, 1])
    firm = list(accumulate(map(mul, tenths, scales), initial=q.pick(10, range(8, 16))))
    savings = [(10 - t) * scale for t, scale in zip(tenths, scales, strict=True)]
    soft = [firm[3] + sum(savings[j:]) for j in range(4)]
    switches = [sp.Rational(t, 10) for t in tenths]
    low, high = switches[first] - sp.Rational(1, 20), switches[first + 1] + sp.Rational(1, 20)
    reading = q.pick([0.1, 0.8], [[0.1, 0.8], [0.1, 0.9], [0.2, 0.8], [0.8, 0.1], [0.9, 0.1]])
    after = [p * reading[0] / dot([p, 1 - p], reading) for p in (low, high)]
    q.require(not any(after[0] <= t <= after[1] for t in switches))
    losses = named([list(column) for column in zip(soft, firm, strict=True)])
    problem = c4.Problem(loss=losses)
    known = c4.PriorSet.from_vertices([[low, 1 - low], [high, 1 - high]])
    before, actions = c4.partial_prior(problem, known), problem.actions
    informed = c4.partial_prior(problem, known, reading)
    q.tell(
        "The ground under a new workshop is soft (θ1) or firm (θ2). The table gives the cost "
        "of four foundations, later repairs included, in tens of thousands of yuan."
        "\n\n{table}\n\n"
        "The surveyor will say only that the probability $p$ of soft ground is between {low} "
        "and {high}.",
        table=problem,
        low=low,
        high=high,
    )
    q.ask(
        "Which actions are possible, that is, Bayes for at least one such prior?",
        Actions(before.possible, actions, missing=MORE_ARE_POSSIBLE),
    )
    q.slip(ONE_IS_ENOUGH, before.certain)
    q.slip(
        "You have tried only the two ends. An action can be Bayes in between and at neither.",
        [actions[first], actions[first + 2]],
    )
    q.slip("All four are admissible, but one needs a prior outside the interval.", actions)
    q.hint("Find the $p$ at which a1 ties with a2, a2 with a3, and a3 with a4.")

    @q.solution(
        "From one action to the next, the cost rises by some $u$ on firm ground and falls "
        "by some $v$ on soft. The two tie where $u(1 - p) = vp$, that is, at $p = u/(u + "
        "v)$.\n\n{work}\n\n"
        "So as $p$ rises from 0 to 1, the Bayes action runs through a1, a2, a3 and a4, "
        "changing at these points. The stretches that meet the interval from {low} to "
        "{high} are those of {best}.",
        work=board.lines(
            {actions[j : j + 2]: board.share(firm[j + 1] - firm[j], savings[j]) for j in range(3)}
        ),
        best=before.possible,
    )
    def some() -> object:
        stretches = zip(actions, [0, *switches], [*switches, 1], strict=True)
        return [a for a, start, end in stretches if start <= high and low <= end]

    q.ask(
        "Which actions are certain, that is, Bayes for every such prior?",
        Actions(before.certain, actions),
    )
    q.slip(slips.SOME_FOR_ALL, before.possible)
    q.slip("That action is Bayes in the middle. Try the ends too.", actions[first + 1])

    @q.solution(
        "A certain action is Bayes all the way from {low} to {high}. But the Bayes action "
        "changes from {one} to {other} at $p = {work}$, which is inside that interval. "
        "So no action is certain.",
        one=actions[first],
        other=actions[first + 1],
        work=board.share(firm[first + 1] - firm[first], savings[first]),
    )
    def every() -> object:
        stretches = zip(actions, [0, *switches], [*switches, 1], strict=True)
        return [a for a, start, end in stretches if start <= low and high <= end]

    q.ask(
        "A test boring gives a reading whose probability is {on_soft} on soft ground and "
        "{on_firm} on firm. Which actions are now Bayes for every such prior?",
        Actions(informed.certain, actions),
        on_soft=reading[0],
        on_firm=reading[1],
    )
    q.slip("That was so before the boring. Update both ends of the interval.", before.certain)
    q.hint("The posterior rises with the prior, so the posteriors form an interval too.")

    @q.solution(
        "By Bayes' formula, the posterior of soft ground is ${on_soft}p / ({on_soft}p + "
        "{on_firm}(1 - p))$, which rises with $p$. At the two ends it is\n\n{work}\n\n"
        "The Bayes action changes at {switches}, and none of these lies between the two "
        "posteriors. So {best} is Bayes for every such prior, vague as the prior still "
        "is.",
        work=board.lines(
            {p: board.share(p * reading[0], (1 - p) * reading[1]) for p in (low, high)}
        ),
        switches=switches,
        best=informed.certain,
    )
    def settled() -> object:
        ends = [p * reading[0] / (p * reading[0] + (1 - p) * reading[1]) for p in (low, high)]
        stretches = zip(actions, [0, *switches], [*switches, 1], strict=True)
        return [a for a, start, end in stretches if start <= ends[0] and ends[1] <= end]


@written("4.6.6", "Find a witness")
def lift(q: Question) -> None:
    mechanic = [q.pick(2, [1, 2]), q.pick(22, range(20, 27)), q.pick(42, range(36, 49, 2))]
    van = [q.pick(5, range(3, 7)), q.pick(16, range(13, 19)), q.pick(24, range(20, 29))]
    crew = q.pick(10, range(8, 12))
    q.require(van[0] + van[1] > 2 * crew)
    tenths = [[10 - j - k, j, k] for j in range(6) for k in range(j + 1) if 10 - j - k >= j]
    found = [p for p in tenths if dot(p, van) < min(dot(p, mechanic), 10 * crew)]
    q.require(found)
    example = [sp.Rational(x, 10) for x in max(found)]
    columns = [mechanic, van, [crew] * 3]
    problem = c4.Problem(loss=named(columns))
    unranked = N_("That prior is not in Q: it breaks the order of the three faults.")
    too_sure = N_("That prior is in Q, but a1 does better for it than a2.")
    too_unsure = N_("That prior is in Q, but a3 does better for it than a2.")
    D = c4.bayes_region(problem, "a2").matrix
    tests = {
        NOT_A_PRIOR: is_prior,
        unranked: lambda p: p[0] >= p[1] >= p[2],
        too_sure: lambda p: dot(D[0], p) >= 0,
        too_unsure: lambda p: dot(D[2], p) >= 0,
    }
    q.ask(
        "A lift has stopped with a fault in the door (θ1), the controller (θ2) or the motor "
        "(θ3). The firm can send one mechanic (a1), a van of spares (a2) or a full crew (a3). "
        "Losses, waiting included, are in hundreds of yuan.\n\n{table}\n\nExperience says only "
        r"that $\pi_1 \ge \pi_2 \ge \pi_3$; these priors form $Q$. A manager finds that a2 is "
        "Bayes at no vertex of $Q$, and concludes that it is Bayes nowhere in $Q$. Prove him "
        r"wrong: give a prior $(\pi_1, \pi_2, \pi_3)$ in $Q$ for which a2 is Bayes.",
        Property(example, shape=[3], tests=tests),
        table=problem,
    )
    q.slip(unranked, [0, 1, 0])
    q.slip(too_sure, [1, 0, 0])
    q.slip(too_unsure, [sp.Rational(1, 3)] * 3)
    q.hint("Write the two inequalities that say a2 loses no more than a1 and no more than a3.")
    q.hint("Look between the priors that favour a1 and those that favour a3. Tenths will do.")

    @q.solution(
        r"Action a2 must lose no more than a1, so $({against_first}) \cdot \pi \ge 0$, and "
        r"no more than a3, so $({against_third}) \cdot \pi \ge 0$. Trying the priors of "
        r"$Q$ in tenths finds $\pi = ({example})$, whose expected losses are"
        "\n\n{work}\n\n"
        "That of a2 is the least. Vertices can show that an action is Bayes on all of "
        "$Q$, but not that it is Bayes nowhere: its region may cross $Q$ and miss every "
        "corner.",
        against_first=D[0],
        against_third=D[2],
        example=example,
        work=board.expected(example, problem),
    )
    def search() -> object:
        L = sp.Matrix(columns)
        ranked = [p for p in product(range(11), repeat=3) if sum(p) == 10 and p[0] >= p[1] >= p[2]]
        priors = [sp.Matrix(p) / 10 for p in reversed(ranked)]
        return next(list(p) for p in priors if (L * p)[1] < min((L * p)[0], (L * p)[2]))


@written("4.6.8", "What an overlap proves")
def overlap(q: Question) -> None:
    meets = N_(r"$\Pi_1(x)$ and $Q$ have a prior in common.")
    covers = N_(r"$Q$ lies inside $\Pi_1(x)$.")
    within = N_(r"$\Pi_1(x)$ lies inside $Q$.")
    corner = N_(r"At least one vertex of $Q$ lies in $\Pi_1(x)$.")
    q.tell(
        r"After observing $x$, action a1 is Bayes for the priors in $\Pi_1(x)$. The priors "
        "that fit what you know form $Q$."
    )
    q.choose(
        "Which condition holds exactly when a1 is Bayes for at least one prior in $Q$?",
        meets,
        {
            covers: slips.ALL_FOR_SOME,
            within: "It does not matter whether the region also reaches outside Q.",
            corner: "That is enough, but not needed: a region can cross Q between its corners.",
        },
    )
    q.hint("Draw the triangle of priors, cut into regions, and lay $Q$ across a border.")
    q.solution(
        "A prior in both sets fits what you know and makes a1 Bayes. It makes a1 a candidate "
        "and no more, since $Q$ may reach into other regions too."
    )
    q.choose(
        "Which condition holds exactly when a1 is Bayes for every prior in $Q$?",
        covers,
        {
            meets: slips.SOME_FOR_ALL,
            within: "That leaves room in Q for priors that favour another action.",
            corner: "One vertex is not enough. The others may lie in another region.",
        },
    )
    q.solution(
        "No prior in $Q$ may fall outside the region. The region is convex, so it is enough to "
        "check every vertex of $Q$."
    )
    q.choose(
        "You learn more about the prior, so $Q$ shrinks but is not empty. What cannot happen?",
        "An action that was Bayes for no prior in $Q$ becomes Bayes for some.",
        {
            "An action that was Bayes for only some priors in $Q$ becomes Bayes for all.": (
                "That can happen: the priors that spoke against it may be the ones ruled out."
            ),
            "An action that was Bayes for some priors in $Q$ becomes Bayes for none.": (
                "That can happen: the priors that favoured it may be the ones ruled out."
            ),
            "Another action takes over as the Γ-minimax choice.": (
                "That can happen: worst cases may improve by different amounts."
            ),
        },
    )
    q.solution(
        "The regions depend on the losses and the likelihood, not on $Q$. A region that "
        "missed the old $Q$ misses every part of it, so more knowledge only removes candidates."
    )
