"""§4.6: what is known of a prior."""

from collections.abc import Callable, Sequence
from typing import Any

import sympy as sp

import chapter4 as c4
from chapter4.tutor import N_, Number, Numbers, Property, Question, steps, written
from chapter4.tutor.bank import board
from chapter4.tutor.bank.tables import named

NOT_A_PRIOR = N_(
    "A prior has no negative entry and sums to exactly 1. Write fractions such as 1/3 unrounded."
)


class RowsInAnyOrder(Property):
    """One table, of which only the order of the rows is free."""

    def wanted(self) -> str:
        return Numbers(self.right).wanted()

    def markdown(self) -> str:
        return Numbers(self.right).markdown()


def is_prior(prior: Sequence[Any]) -> bool:
    return bool(min(prior) >= 0 and sum(prior) == 1)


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
    otherwise = N_("That row says something else. It should give 0 where the bound is just met.")
    tests[otherwise] = lambda given: not differs_from(row)(given)
    q.ask(text, Property(list(row), shape=[3], tests=tests))
    for reply, other in wrong.items():
        q.slip(reply, other)


@written("4.6.3", "Knowledge as a matrix")
def claims(q: Question) -> None:
    floor, times = q.pick(0.6, steps(0.55, 0.75, 0.05)), q.pick(3, range(2, 6))
    sizes, mean = [1, q.pick(5, range(5, 9)), q.pick(20, range(20, 41, 10))], q.pick(4, [3, 4])
    pi = list(sp.symbols("pi1:4"))
    average = sum(size * p for size, p in zip(sizes, pi, strict=True))
    known = c4.PriorSet(pi, [pi[0] >= floor, pi[1] >= times * pi[2], average <= mean]).A.values
    q.tell(
        "An insurer's next claim is small (θ1), medium (θ2) or large (θ3). Write each thing "
        "that it knows as one row $(u, v, w)$ of $A$, which stands for the inequality "
        r"$u\pi_1 + v\pi_2 + w\pi_3 \ge 0$.",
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
    q.hint("Write the sentence as an inequality, and move everything to the larger side.")

    @q.solution(
        r"The sentence says $\pi_2 \ge {times}\pi_3$. With everything on the left, that is "
        r"$0\pi_1 + 1\pi_2 - {times}\pi_3 \ge 0$, so the row is $({row})$.",
        row=known[1],
    )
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
    q.hint(r"$A\pi \ge 0$ has no room for a constant. Multiply it by $\pi_1 + \pi_2 + \pi_3$.")

    @q.solution(
        r"Since the probabilities sum to 1, the bound is $\pi_1 - {floor}(\pi_1 + \pi_2 + "
        r"\pi_3) \ge 0$. The coefficient of $\pi_1$ is ${work}$, so the row is $({row})$. "
        "Any positive multiple of it says the same.",
        work=board.difference(1, floor),
        row=known[0],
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
        r"The mean is ${sizes[0]}\pi_1 + {sizes[1]}\pi_2 + {sizes[2]}\pi_3$. Write its "
        r"bound as ${mean}(\pi_1 + \pi_2 + \pi_3)$, and subtract the mean from it. Each "
        "state's coefficient is the bound minus its size.\n\n{work}",
        work=board.lines({f"θ{i}": board.difference(mean, x) for i, x in enumerate(sizes, 1)}),
    )
    def expectation() -> object:
        return [mean - size for size in sizes]


@written("4.6.4", "The corners of what is known")
def parcels(q: Question) -> None:
    floor, times = q.pick(0.6, steps(0.6, 0.9, 0.1)), q.pick(3, [3, 4, 9])
    refunds = [0, q.pick(30, range(10, 41, 10)), q.pick(200, range(100, 301, 50))]
    known = c4.PriorSet.from_matrix([[1, 0, 0], [0, 1, -times]], [floor, 0])
    vertices = [list(vertex) for vertex in known.vertices]
    outside = N_("One of your rows breaks a constraint, so it is not in Q.")
    inside = N_("Your rows are in Q, but not three different corners. At a corner two sides meet.")
    q.tell(
        "A parcel arrives on time (θ1), arrives late (θ2) or is lost (θ3). The courier knows "
        "only that the prior is in "
        r"$Q = \{{\pi : \pi_1 \ge {floor},\ \pi_2 \ge {times}\pi_3\}}$.",
        floor=floor,
        times=times,
    )
    tests = {
        NOT_A_PRIOR: lambda rows: all(map(is_prior, rows)),
        outside: lambda rows: all(row in known for row in rows),
        inside: lambda rows: all(vertex in rows for vertex in vertices),
    }
    q.ask(
        "$Q$ is a triangle. Give its vertices, one in each row, in any order.",
        RowsInAnyOrder(vertices, shape=[3, 3], tests=tests),
    )
    rest = 1 - floor
    q.slip(outside, [*vertices[:2], [floor, 0, rest]])
    q.slip(NOT_A_PRIOR, [*vertices[:2], [floor, rest, rest / times]])
    q.hint(r"The three sides are the two constraints, held with equality, and $\pi_3 = 0$.")

    @q.solution(
        r"The sides of $Q$ are $\pi_1 = {floor}$, $\pi_2 = {times}\pi_3$ and $\pi_3 = 0$. "
        "Take them two at a time. The last two leave all the probability to θ1. At the "
        "other two vertices ${rest}$ remains. Either it goes wholly to θ2, or it is "
        r"shared {times} to 1, which gives $\pi_3 = {work}$. So the vertices are "
        "{vertices}.",
        rest=board.difference(1, floor),
        work=board.step(rest / (times + 1), "# / (# + 1)", rest, times),
        vertices=vertices,
    )
    def corners() -> object:
        share = (1 - floor) / (times + 1)
        return [[1, 0, 0], [floor, 1 - floor, 0], [floor, times * share, share]]

    problem = c4.Problem(loss=named([refunds]))
    q.ask(
        "The courier refunds {late} yuan for a late parcel and {lost} for a lost one. What is "
        "the largest expected refund on a parcel, over all the priors in $Q$?",
        Number(c4.partial_prior(problem, known).gamma_minimax.value),
        late=refunds[1],
        lost=refunds[2],
    )
    q.slip("Q does not let all the remaining probability go to θ3.", rest * refunds[2])
    q.slip("That is the value at one vertex. Another gives more.", rest * refunds[1])
    q.hint("An expectation is linear in the prior, so it is largest at a vertex.")

    @q.solution(
        r"The expected refund is ${late}\pi_2 + {lost}\pi_3$. Every prior in $Q$ is a "
        "mixture of the vertices, so none can give more than the largest of\n\n{work}\n\n"
        "That is {result}.",
        work=board.lines({tuple(v): board.weighted(refunds[1:], v[1:]) for v in vertices}),
        result=max(vertices @ problem.table[:, 0]),
    )
    def largest() -> object:
        return max(sp.Matrix(vertices) * sp.Matrix(refunds))
