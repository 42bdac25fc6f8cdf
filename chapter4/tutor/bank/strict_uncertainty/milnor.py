"""§4.1: Milnor's requirements."""

from functools import cache
from itertools import count
from typing import Any

import chapter4 as c4
from chapter4.tutor import N_, Actions, Number, Property, Question, written
from chapter4.tutor.bank import board
from chapter4.tutor.bank.tables import named, near, turned


@cache
def broken_by_worst_plus_mean() -> tuple[int, ...]:
    def criterion(problem: c4.Problem) -> c4.Choice:
        worst, mean = c4.wald(problem).scores, c4.laplace(problem).scores
        return c4.Choice(problem, [worst[a] + mean[a] for a in problem.actions])

    return tuple(c4.milnor(criterion).counterexamples)


@written("4.1.11", "Splitting a state sways Laplace")
def split_state(q: Question) -> None:
    fine, wet = q.pick(2, range(1, 6)), q.pick(12, range(10, 16))
    saving, times = q.pick(2, range(2, 5)), q.pick(3, range(2, 5))
    first, second = [fine, wet + saving + 8], [fine + saving * times, wet + 8]

    def best(n: int) -> Any:
        return c4.laplace(c4.Problem(loss=named([[x] + [y] * n for x, y in (first, second)]))).best

    needed = next(n for n in count(2) if best(n) == ("a2",))
    q.ask(
        "{table}\n\nOn these losses Laplace prefers a1. A colleague who wants a2 splits “rain” "
        "into $n$ states (drizzle, showers and so on), each with the same losses as “rain”. "
        "What is the smallest $n$ for which Laplace strictly prefers a2?",
        Number(needed),
        table=c4.Problem(loss=named([first, second]), states=[N_("dry"), N_("rain")]),
    )
    q.slip("With that many rainy rows in all, the two actions only tie.", needed - 1)
    q.slip("Count only the rainy rows, not the dry one.", needed + 1)
    q.hint("Write both column sums with the rainy row counted $n$ times.")

    @q.solution(
        "Laplace compares the means of the columns, or equally their sums. With $n$ rainy "
        "rows, a1 has the sum ${first[0]} + {first[1]}n$ and a2 has ${second[0]} + "
        "{second[1]}n$. The second is smaller when ${saving}n > {behind}$, that is for $n$ "
        "above ${work}$. The smallest such $n$ is {needed}. Nothing has been learnt about the "
        "weather, yet the choice has changed: Laplace breaks Milnor's sixth requirement.",
        first=first,
        second=second,
        behind=saving * times,
        saving=saving,
        work=board.quotient(saving * times, saving),
        needed=needed,
    )
    def solve() -> object:
        behind, ahead = second[0] - first[0], first[1] - second[1]
        return behind // ahead + 1


@written("4.1.12", "A fixed bill sways Wald")
def fixed_bill(q: Question) -> None:
    rows = q.shuffle(near(q, [[2, 7], [12, 8], [7, 4]]))
    many = N_("Change just one row: all the numbers but one should be 0.")
    unmoved = N_(
        "After your change Wald still prefers a2. Look for a state in which a2 is the worse action."
    )
    tied = N_("After your change Wald ties the two actions. He must strictly prefer a1.")

    def best(bills: list[Any]) -> Any:
        table = [[x + bill for x in row] for row, bill in zip(rows, bills, strict=True)]
        return c4.wald(c4.Problem(loss=table, rows="states")).best

    def bill(size: int) -> list[int]:
        return [size * (x < y) for x, y in rows]

    level = max(x for x, __ in rows) - min(rows)[1]
    tests = {
        many: lambda bills: sum(x != 0 for x in bills) <= 1,
        unmoved: lambda bills: "a1" in best(bills),
        tied: lambda bills: "a2" not in best(bills),
    }
    q.ask(
        "{table}\n\nOn these losses Wald prefers a2. Show that he breaks Milnor's fifth "
        "requirement: add a constant to one row so that he strictly prefers a1. Give what you "
        "add to θ1, θ2 and θ3, with 0 for the two rows that you leave alone.",
        Property(bill(level + 1), shape=[3], tests=tests),
        table=c4.Problem(loss=rows, rows="states"),
    )
    q.slip(many, [5, 5, 5])
    q.slip(unmoved, [10 * (row == max(rows)) for row in rows])
    q.slip(tied, bill(level))
    q.hint(
        "A large enough bill puts the worst case of both actions in the same row. In which row "
        "would a1 then win?"
    )
    worst, bills = max(rows)[0], bill(level + 1)
    billed = [[x + more for x in row] for row, more in zip(rows, bills, strict=True)]

    @q.solution(
        "Wald compares worst losses, and a1's is {worst}. Only in {state} does a1 lose less "
        "than a2: {row[0]} against {row[1]}. A bill there of ${work}$ lifts the worst loss of "
        "a2 to that of a1, so add one more: {bills}. The worst losses are now\n\n{after}\n\n"
        "and Wald prefers a1. The bill is paid whatever you do, yet it reverses the choice.",
        worst=worst,
        state=f"θ{rows.index(min(rows)) + 1}",
        row=min(rows),
        work=board.difference(worst, min(rows)[1]),
        bills=bills,
        after=board.per_action(board.largest, c4.Problem(loss=billed, rows="states")),
    )
    def solve() -> object:
        worst = max(first for first, second in rows)
        return [worst - second + 1 if first < second else 0 for first, second in rows]


@written("4.1.13", "Dominated, and nobody notices")
def unnoticed(q: Question) -> None:
    rows = q.shuffle(near(q, [[2, 11], [6, 9], [15, 10]]))
    first, second = turned(rows)
    undominated = N_(
        "a1 does not dominate your action. Yours must be nowhere better, and somewhere worse."
    )
    by_hurwicz = N_(
        "Your action's best or worst loss differs from a1's, so Wald or the optimist can tell them "
        "apart."
    )
    by_savage = N_("Your action's largest regret is more than a1's, so Savage can tell them apart.")

    def tie(new: list[Any], choose: Any) -> bool:
        scores = choose(c4.Problem(loss=named([first, second, new]))).scores
        return bool(scores["a1"] == scores["a3"])

    def middle_raised(by: int) -> list[int]:
        return [x + by * (min(first) < x < max(first)) for x in first]

    tests = {
        undominated: lambda new: (
            "a2" in c4.dominance(c4.Problem(loss=named([first, new]))).dominated_by
        ),
        by_hurwicz: lambda new: tie(new, c4.wald) and tie(new, c4.optimist),
        by_savage: lambda new: tie(new, c4.savage),
    }
    q.ask(
        "{table}\n\nAdd an action a3 that a1 dominates, but that ties with a1 for Wald, for "
        "the optimist and for Savage. Give its losses in θ1, θ2 and θ3.",
        Property(middle_raised(1), shape=[3], tests=tests),
        table=c4.Problem(loss=rows, rows="states"),
    )
    q.slip(undominated, first)
    q.slip(by_hurwicz, [x + 1 for x in first])
    q.slip(by_savage, middle_raised(max(first) - sorted(first)[1]))
    q.hint("Start from a copy of a1. Which of its three losses do none of these criteria look at?")
    regrets = {
        a: board.largest([x - min(row) for x, row in zip(losses, rows, strict=True)])
        for a, losses in [("a1", first), ("a3", middle_raised(1))]
    }

    @q.solution(
        "Copy a1 and add 1 to its middle loss, which gives a3 = ({new}). Then a1 dominates a3. "
        "Yet both have the worst loss {high}, which is all that Wald sees, and the best loss "
        "{low}, which is all that the optimist sees. Their regrets, each loss less the least "
        "in its row, have the same maximum too:\n\n{work}\n\nSo all three criteria, and "
        "Hurwicz with them, break Milnor's third requirement. Laplace would notice.",
        new=middle_raised(1),
        low=min(first),
        high=max(first),
        work=board.lines(regrets),
    )
    def solve() -> object:
        return [x + 1 if x == sorted(first)[1] else x for x in first]


@written("4.1.14", "An unwanted option sways Savage")
def decoy(q: Question) -> None:
    first, second = near(q, [[12, 15], [15, 7]])
    regret = first[1] - second[1]
    unmoved = N_(
        "With your a3, Savage does not rank a1 above a2. A new action changes the old regrets only "
        "where it is the best in a state."
    )
    chosen = N_(
        "Savage now ranks a1 above a2, but your a3 is at least as good as a1. Make it worse in one "
        "state."
    )

    def savage(new: list[Any]) -> c4.Choice:
        return c4.savage(c4.Problem(loss=named([first, second, new])))

    tests = {
        unmoved: lambda new: savage(new).scores["a1"] < savage(new).scores["a2"],
        chosen: lambda new: savage(new).best == ("a1",),
    }
    q.ask(
        "{table}\n\nOn these losses Savage chooses a2. Show that he breaks Milnor's fourth "
        "requirement: add an action a3 so that a1 becomes his only choice. Give the losses of "
        "a3 in θ1 and θ2.",
        Property([first[0] - regret, first[1] + 1], shape=[2], tests=tests),
        table=c4.Problem(loss=named([first, second])),
    )
    q.slip(unmoved, [second[0], first[1]])
    q.slip(chosen, [first[0] - regret, second[1]])
    q.hint("The largest regret of a2 is in θ1. How could a new action make that regret grow?")
    q.hint("Make a3 excellent in θ1, and so poor in θ2 that it is not chosen itself.")
    after = c4.Problem(loss=named([first, second, [first[0] - regret, first[1] + 1]]))

    @q.solution(
        "Regret = loss − the least loss in the same state. At first a1's largest regret is "
        "{regret}, in θ2, and a2's is {other}, in θ1. To make a2's grow, let a3 be very good "
        "in θ1, with a loss of ${good}$. To keep a3 from being chosen, let it be worst in θ2, "
        "with ${bad}$. The regrets become:\n\n{regrets}\n\nNow a1 has the smallest of the "
        "largest regrets:\n\n{work}",
        regret=regret,
        other=second[0] - first[0],
        good=board.difference(first[0], regret),
        bad=board.total([first[1], 1]),
        regrets=board.regrets(after),
        work=board.per_action(board.largest, after.regret()),
    )
    def solve() -> object:
        regret = first[1] - second[1]
        return [first[0] - regret, first[1] + 1]


@written("4.1.16", "Judge a new criterion")
def new_criterion(q: Question) -> None:
    q.ask(
        "A manager scores each action by its worst loss plus its mean loss over the states, "
        "and ranks the smaller score higher. Which of Milnor's requirements does she "
        "break?\n\n1. All the actions are ranked.\n2. The numbering of actions and states does "
        "not matter.\n3. An action ranks above any that it dominates.\n4. A new action does "
        "not reorder the old ones.\n5. Nor does a constant added to one row.\n6. Nor does a "
        "repeated row.",
        Actions(
            broken_by_worst_plus_mean(),
            range(1, 7),
            missing=N_("She does break what you name, but that is not all."),
        ),
    )
    q.slip("Wald alone can tie an action with one that it dominates. Can the mean?", [3, 5, 6])
    q.slip(
        "Her score for an action uses only its own column. Can a new column change it?",
        [4, 5, 6],
    )
    q.slip("Those are the ones that she keeps.", [1, 2, 3, 4])
    q.hint(
        "Her score is Wald's plus Laplace's. Take each fault of those two, and ask whether the "
        "other half cures it."
    )

    @q.solution(
        "Each action gets a number from its own column, in whatever order, so 1, 2 and 4 hold. "
        "A dominating action has a smaller mean and no larger worst loss, so 3 holds. Now take "
        "a1 = (0, 10) and a2 = (8, 7). They score $10 + 10/2 = 15$ and $8 + 15/2 = 15.5$, so "
        "a1 wins. Taking 5 off the first row gives $10 + 5/2 = 12.5$ and $7 + 10/2 = 12$, so "
        "a2 wins, which breaks 5. Repeating the second row instead gives $10 + 20/3 \\approx "
        "16.67$ and $8 + 22/3 \\approx 15.33$, which breaks 6."
    )
    def solve() -> object:
        def prefers_first(first: list[int], second: list[int]) -> bool:
            one, other = (max(x) + sum(x) / len(x) for x in (first, second))
            return one < other

        before = prefers_first([0, 10], [8, 7])
        after = {5: prefers_first([-5, 10], [3, 7]), 6: prefers_first([0, 10, 10], [8, 7, 7])}
        return [number for number in after if after[number] != before]
