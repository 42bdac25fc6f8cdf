"""§4.6: the matrix D_k(x), the region of an action, and the set Q of what is known."""

from collections.abc import Callable, Sequence
from typing import Any

import sympy as sp

import chapter4 as c4
from chapter4.tutor import N_, Actions, Grid, Number, Numbers, Property, Question, steps, written

from .tables import named

NOT_A_PRIOR = N_(
    "A prior has no negative entry and sums to exactly 1. Write fractions such as 1/3 unrounded."
)


def is_prior(prior: Sequence[Any]) -> bool:
    return bool(min(prior) >= 0 and sum(prior) == 1)


def ask_matrix(q: Question, problem: c4.Problem, action: str, likelihood: list[Any]) -> Any:
    """Ask for D_k(x), and return it."""
    D = c4.bayes_region(problem, action, likelihood).matrix
    losses, k = problem.table.T.tolist(), problem.actions.index(action)
    q.ask(
        N_("Write down $D_{number}(x)$, the matrix of action {action}. Keep its row of zeros."),
        Numbers(Grid(D, problem.actions, problem.states)),
        action=action,
        number=k + 1,
    )
    excess = problem.table.T - problem.table[:, k]
    q.slip(N_("You have subtracted the wrong way. Each row is a rival's loss minus ours."), -D)
    q.slip(N_("Those are the differences in loss. They still need p(x∣θ)."), excess)
    q.slip(
        N_("You have scaled the rows. Each likelihood belongs to a state, and so to a column."),
        (excess.T * likelihood).T,
    )

    @q.solution(
        N_(
            "Write each action's losses as a row, and subtract the row of {action} from every "
            "one: {excess}. Then multiply the three columns by {likelihood}."
        ),
        excess=excess,
        likelihood=likelihood,
    )
    def matrix() -> object:
        rows = sp.Matrix(losses)
        return (rows - sp.ones(3, 1) * rows[k, :]) * sp.diag(*likelihood)

    return D


@written("4.6.1", N_("The matrix of an action"))
def pump(q: Question) -> None:
    run = [0, q.pick(12, range(10, 17)), q.pick(50, range(40, 61, 10))]
    service = [q.pick(2, range(2, 5)), q.pick(5, range(5, 8)), q.pick(30, range(20, 31, 5))]
    problem = c4.Problem(loss=named([run, service, [q.pick(10, range(9, 13))] * 3]))
    alarm = [q.pick(0.1, [0.1, 0.2]), q.pick(0.5, [0.4, 0.5, 0.6]), q.pick(0.8, [0.8, 0.9])]
    prior = q.pick([0.6, 0.2, 0.2], [[0.6, 0.2, 0.2], [0.5, 0.4, 0.1], [0.7, 0.2, 0.1]])
    q.tell(
        N_(
            "A pump is sound (θ1), worn (θ2) or cracked (θ3). The plant can run it on (a1), "
            "service it (a2) or replace it (a3). Losses are in thousands of yuan.\n\n{table}\n\n"
            "The vibration alarm has gone off. The probabilities of this observation $x$ in the "
            "three states are {alarm}."
        ),
        table=problem,
        alarm=alarm,
    )
    D = ask_matrix(q, problem, "a2", alarm)
    q.hint(N_(r"Row $j$, column $i$ of $D_k(x)$ is $(l_{{ij}} - l_{{ik}})\,p(x \mid \theta_i)$."))
    margins = dict(zip(problem.actions, D @ prior, strict=True))
    q.ask(
        N_(r"An engineer's prior is $\pi$ = ({prior}). Find $D_2(x)\,\pi$."),
        Numbers(margins),
        prior=prior,
    )
    q.slip(N_("You have combined the rows. Multiply each row by π, and add along it."), prior @ D)
    q.slip(
        N_("Use the prior, not the posterior: the matrix already holds the likelihood."),
        D @ list(c4.bayes_table(prior, alarm).posterior.values()),
    )
    rows = D.tolist()

    @q.solution(N_("Each entry is a row of the matrix times the prior."))
    def product() -> object:
        return list(sp.Matrix(rows) * sp.Matrix(prior))

    choice = c4.bayes(problem.with_prior(prior).given(alarm))
    q.ask(N_("Which action is Bayes for her, after the alarm?"), Actions(choice.best, margins))
    q.slip(N_("A large entry marks an action that does much worse than a2."), choice.ranking[-1])
    q.hint(N_("An entry of the product is that action's r′ minus the r′ of a2."))

    @q.solution(
        N_(
            "The entries are {margins}. Each tells how much more that action loses than a2, so "
            "the smallest wins. Action a2 is Bayes exactly when no entry is negative."
        ),
        margins=margins,
    )
    def least() -> object:
        return [a for a in margins if margins[a] == min(margins.values())]


@written("4.6.2", N_("An interval of priors"))
def flood(q: Question) -> None:
    ruin, damp = q.pick(100, range(80, 121, 10)), q.pick(40, [30, 40, 50])
    bags, move = q.pick(6, range(3, 8)), q.pick(22, range(20, 27))
    warning = [q.pick(0.8, [0.6, 0.8, 0.9]), q.pick(0.2, [0.2, 0.3])]
    problem = c4.Problem(loss=named([[ruin, 0], [bags + damp, bags], [move, move]]))

    def ends(likelihood: Any) -> list[Any]:
        return sorted(v[0] for v in c4.bayes_region(problem, "a2", likelihood).vertices)

    low, high = ends(None)
    q.tell(
        N_(
            "A riverside warehouse will be flooded this week (θ1) or not (θ2). Its owner can do "
            "nothing (a1), lay sandbags (a2) or move the stock (a3). Losses are in thousands of "
            "yuan, and $p$ is the prior probability of a flood.\n\n{table}"
        ),
        table=problem,
    )
    q.ask(
        N_("Find the least and the greatest $p$ for which sandbags are Bayes."),
        Numbers([low, high], places=3),
    )
    q.slip(N_("Those are the probabilities of no flood."), [1 - high, 1 - low])
    q.slip(N_("Sandbags must also do as well as moving the stock."), [low, 1])
    q.slip(N_("Sandbags must also do as well as doing nothing."), [0, high])
    q.hint(N_("Each rival gives one inequality in $p$, and so one end of the interval."))

    @q.solution(
        N_(
            "Sandbags lose ${bags} + {damp}p$ on average. That is at most ${ruin}p$ from "
            "$p$ = {low} upwards, and at most {move} up to $p$ = {high}."
        ),
        bags=bags,
        damp=damp,
        ruin=ruin,
        move=move,
        low=low,
        high=high,
    )
    def without_data() -> object:
        p = sp.Symbol("p")
        return [sp.solve(bags + damp * p - rival)[0] for rival in (ruin * p, move)]

    hit, false = warning
    q.ask(
        N_(
            "A flood warning is issued. That happens in {hit:%} of weeks with a flood and in "
            "{false:%} of the others. Find the least and the greatest prior $p$, held before the "
            "warning, for which sandbags are now Bayes."
        ),
        Numbers(ends(warning), places=3),
        hit=hit,
        false=false,
    )
    q.slip(N_("That interval holds the posterior. Which priors lead into it?"), [low, high])
    q.slip(
        N_("You have updated the ends as if they were priors. They are now posteriors: go back."),
        [t * hit / (t * hit + (1 - t) * false) for t in (low, high)],
    )
    q.rounded_early(
        lambda r: [r(t) * false / (r(t) * false + (1 - r(t)) * hit) for t in (low, high)]
    )
    q.hint(N_("After the warning, weight the two states by prior × likelihood, and compare again."))

    @q.solution(
        N_(
            "The posterior, ${hit}p / ({hit}p + {false}(1 - p))$, must lie between {low} and "
            "{high}. Solve for $p$ at each end. Both ends fall: the warning supplies part of the "
            "belief that the prior had to supply before."
        )
    )
    def with_data() -> object:
        p = sp.Symbol("p")
        posterior = hit * p / (hit * p + false * (1 - p))
        return [sp.solve(posterior - end)[0] for end in (low, high)]


def ask_row(q: Question, text: str, row: Sequence[Any], wrong: dict[str, list[Any]]) -> None:
    """Ask for a row of A. Any positive multiple of it states the same constraint."""

    def differs_from(other: Sequence[Any]) -> Callable[[Any], bool]:
        def test(given: Sequence[Any]) -> bool:
            size, other_size = sum(map(abs, given)), sum(map(abs, other))
            pairs = zip(given, other, strict=True)
            return not size or any(x * other_size != y * size for x, y in pairs)

        return test

    wrong = {N_("Your inequality points the wrong way."): [-x for x in row], **wrong}
    tests = {reply: differs_from(other) for reply, other in wrong.items()}
    otherwise = N_("That row allows other priors. Try it on a prior that only just qualifies.")
    tests[otherwise] = lambda given: not differs_from(row)(given)
    q.ask(text, Property(list(row), shape=[3], tests=tests))
    for reply, other in wrong.items():
        q.slip(reply, other)


@written("4.6.3", N_("Knowledge as a matrix"))
def claims(q: Question) -> None:
    floor, times = q.pick(0.6, steps(0.55, 0.75, 0.05)), q.pick(3, range(2, 6))
    sizes, mean = [1, q.pick(5, range(5, 9)), q.pick(20, range(20, 41, 10))], q.pick(4, [3, 4])
    pi = list(sp.symbols("pi1:4"))
    average = sum(size * p for size, p in zip(sizes, pi, strict=True))
    known = c4.PriorSet(pi, [pi[0] >= floor, pi[1] >= times * pi[2], average <= mean]).A.values
    q.tell(
        N_(
            "An insurer's next claim is small (θ1), medium (θ2) or large (θ3). Write each thing "
            "that it knows as one row $(u, v, w)$ of $A$, which stands for the inequality "
            r"$u\pi_1 + v\pi_2 + w\pi_3 \ge 0$."
        ),
        floor=floor,
        times=times,
        sizes=sizes,
        mean=mean,
    )
    ask_row(
        q,
        N_("A medium claim is at least {times} times as likely as a large one."),
        known[1],
        {N_("The factor is on the wrong probability. Which is the larger one?"): [0, times, -1]},
    )
    q.hint(N_("Write the sentence as an inequality, and move everything to the larger side."))

    @q.solution(N_(r"The sentence says $\pi_2 - {times}\pi_3 \ge 0$, and leaves $\pi_1$ out."))
    def ratio() -> object:
        return [0, 1, -times]

    ask_row(
        q,
        N_("The probability of a small claim is at least {floor}."),
        known[0],
        {
            N_("The bound has vanished: every prior passes your row."): [1, 0, 0],
            N_("The constant multiplies all three probabilities, π1 too."): [1, -floor, -floor],
        },
    )
    q.hint(N_(r"$A\pi \ge 0$ has no room for a constant. Multiply it by $\pi_1 + \pi_2 + \pi_3$."))

    @q.solution(
        N_(
            r"Since the probabilities sum to 1, the bound is $\pi_1 - {floor}(\pi_1 + \pi_2 + "
            r"\pi_3) \ge 0$. Collect the terms. Any positive multiple of the row says the same."
        )
    )
    def bound() -> object:
        return [1 - floor, -floor, -floor]

    ask_row(
        q,
        N_("The three sizes are {sizes} thousand yuan, and the mean is at most {mean} thousand."),
        known[2],
        {N_("The bound on the mean has vanished. Spread it over the three states."): sizes},
    )

    @q.solution(
        N_(
            r"Write the bound as ${mean}(\pi_1 + \pi_2 + \pi_3)$ and subtract the mean from it. "
            "Each state's coefficient is the bound minus its size."
        )
    )
    def expectation() -> object:
        return [mean - size for size in sizes]


@written("4.6.4", N_("The corners of what is known"))
def parcels(q: Question) -> None:
    floor, times = q.pick(0.6, steps(0.6, 0.9, 0.1)), q.pick(3, [3, 4, 9])
    refunds = [0, q.pick(30, range(10, 41, 10)), q.pick(200, range(100, 301, 50))]
    known = c4.PriorSet.from_matrix([[1, 0, 0], [0, 1, -times]], [floor, 0])
    vertices = [list(vertex) for vertex in known.vertices]
    outside = N_("One of your rows breaks a constraint, so it is not in Q.")
    inside = N_("Your rows are in Q, but not three different corners. At a corner two sides meet.")
    q.tell(
        N_(
            "A parcel arrives on time (θ1), arrives late (θ2) or is lost (θ3). The courier knows "
            "only that the prior is in "
            r"$Q = \{{\pi : \pi_1 \ge {floor},\ \pi_2 \ge {times}\pi_3\}}$."
        ),
        floor=floor,
        times=times,
    )
    tests = {
        NOT_A_PRIOR: lambda rows: all(map(is_prior, rows)),
        outside: lambda rows: all(row in known for row in rows),
        inside: lambda rows: all(vertex in rows for vertex in vertices),
    }
    q.ask(
        N_("$Q$ is a triangle. Give its vertices, one in each row, in any order."),
        Property(vertices, shape=[3, 3], tests=tests),
    )
    rest = 1 - floor
    q.slip(outside, [*vertices[:2], [floor, 0, rest]])
    q.slip(NOT_A_PRIOR, [*vertices[:2], [floor, rest, rest / times]])
    q.hint(N_(r"The three sides are the two constraints, held with equality, and $\pi_3 = 0$."))

    @q.solution(
        N_(
            r"Take the sides two at a time. Where $\pi_3 = 0$ and $\pi_2 = {times}\pi_3$, all the "
            r"probability is on θ1. At the other two vertices $\pi_1 = {floor}$, and the remaining "
            "{rest} either goes wholly to θ2 or is shared {times} to 1."
        ),
        rest=rest,
    )
    def corners() -> object:
        share = (1 - floor) / (times + 1)
        return [[1, 0, 0], [floor, 1 - floor, 0], [floor, times * share, share]]

    problem = c4.Problem(loss=named([refunds]))
    q.ask(
        N_(
            "The courier refunds {late} yuan for a late parcel and {lost} for a lost one. What is "
            "the largest expected refund on a parcel, over all the priors in $Q$?"
        ),
        Number(c4.partial_prior(problem, known).gamma_minimax.value),
        late=refunds[1],
        lost=refunds[2],
    )
    q.slip(N_("Q does not let all the remaining probability go to θ3."), rest * refunds[2])
    q.slip(N_("That is the value at one vertex. Another gives more."), rest * refunds[1])
    q.hint(N_("An expectation is linear in the prior, so it is largest at a vertex."))

    @q.solution(
        N_(
            "At the vertices {vertices} the expected refunds are {values}. Every other prior in "
            "$Q$ is a mixture of the vertices, so it cannot give more than the largest."
        ),
        vertices=vertices,
        values=vertices @ problem.table[:, 0],
    )
    def largest() -> object:
        return max(sp.Matrix(vertices) * sp.Matrix(refunds))
