"""§4.1: counterexamples to Milnor's requirements, and criteria of one's own."""

from functools import cache
from itertools import count
from typing import Any

import chapter4 as c4
from chapter4.tutor import N_, Actions, Function, Number, Property, Question, slips, written

from .tables import named, near, turned


@written("4.1.11", N_("Splitting a state sways Laplace"))
def split_state(q: Question) -> None:
    fine, wet = q.pick(2, range(1, 6)), q.pick(12, range(10, 16))
    saving, times = q.pick(2, range(2, 5)), q.pick(3, range(2, 5))
    first, second = [fine, wet + saving + 8], [fine + saving * times, wet + 8]

    def best(n: int) -> Any:
        return c4.laplace(c4.Problem(loss=named([[x] + [y] * n for x, y in (first, second)]))).best

    needed = next(n for n in count(2) if best(n) == ("a2",))
    q.ask(
        N_(
            "{table}\n\nOn these losses Laplace prefers a1. A colleague who wants a2 splits “rain” "
            "into $n$ states (drizzle, showers and so on), each with the same losses as “rain”. "
            "What is the smallest $n$ for which Laplace strictly prefers a2?"
        ),
        Number(needed),
        table=c4.Problem(loss=named([first, second]), states=[N_("dry"), N_("rain")]),
    )
    q.slip(N_("With that many rainy rows in all, the two actions only tie."), needed - 1)
    q.slip(N_("Count only the rainy rows, not the dry one."), needed + 1)
    q.hint(N_("Write both column sums with the rainy row counted $n$ times."))

    @q.solution(
        N_(
            "In the dry row a2 is behind by {behind}, and in each rainy row it is ahead by "
            "{saving}. The sums are level at $n = {times}$, so one more row tips them. Nothing has "
            "been learnt about the weather, yet the choice has changed: Laplace breaks Milnor's "
            "sixth requirement."
        ),
        behind=saving * times,
        saving=saving,
        times=times,
    )
    def solve() -> object:
        behind, ahead = second[0] - first[0], first[1] - second[1]
        return behind // ahead + 1


@written("4.1.12", N_("A fixed bill sways Wald"))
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
        N_(
            "{table}\n\nOn these losses Wald prefers a2. Show that he breaks Milnor's fifth "
            "requirement: add a constant to one row so that he strictly prefers a1. Give what you "
            "add to θ1, θ2 and θ3, with 0 for the two rows that you leave alone."
        ),
        Property(bill(level + 1), shape=[3], tests=tests),
        table=c4.Problem(loss=rows, rows="states"),
    )
    q.slip(many, [5, 5, 5])
    q.slip(unmoved, [10 * (row == max(rows)) for row in rows])
    q.slip(tied, bill(level))
    q.hint(
        N_(
            "A large enough bill puts the worst case of both actions in the same row. In which row "
            "would a1 then win?"
        )
    )

    @q.solution(
        N_(
            "There is one state in which a1 has the smaller loss. A bill of {level} there makes "
            "the two worst cases equal, and any larger bill, such as 20, puts a1 ahead. The bill "
            "is paid whatever you do, yet it reverses the choice."
        ),
        level=level,
    )
    def solve() -> object:
        return [20 if first < second else 0 for first, second in rows]


@written("4.1.13", N_("Dominated, and nobody notices"))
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
        N_(
            "{table}\n\nAdd an action a3 that a1 dominates, but that ties with a1 for Wald, for "
            "the optimist and for Savage. Give its losses in θ1, θ2 and θ3."
        ),
        Property(middle_raised(1), shape=[3], tests=tests),
        table=c4.Problem(loss=rows, rows="states"),
    )
    q.slip(undominated, first)
    q.slip(by_hurwicz, [x + 1 for x in first])
    q.slip(by_savage, middle_raised(max(first) - sorted(first)[1]))
    q.hint(
        N_("Start from a copy of a1. Which of its three losses do none of these criteria look at?")
    )

    @q.solution(
        N_(
            "Raise the middle loss of a1 a little. Its best loss stays {low}, its worst {high}, "
            "and its largest regret {regret}. So all three criteria, and Hurwicz with them, break "
            "Milnor's third requirement. Laplace would notice."
        ),
        low=min(first),
        high=max(first),
        regret=max(x - y for x, y in rows),
    )
    def solve() -> object:
        return [x + 1 if x == sorted(first)[1] else x for x in first]


@written("4.1.14", N_("An unwanted option sways Savage"))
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
        N_(
            "{table}\n\nOn these losses Savage chooses a2. Show that he breaks Milnor's fourth "
            "requirement: add an action a3 so that a1 becomes his only choice. Give the losses of "
            "a3 in θ1 and θ2."
        ),
        Property([first[0] - regret, first[1] + 1], shape=[2], tests=tests),
        table=c4.Problem(loss=named([first, second])),
    )
    q.slip(unmoved, [second[0], first[1]])
    q.slip(chosen, [first[0] - regret, second[1]])
    q.hint(N_("The largest regret of a2 is in θ1. How could a new action make that regret grow?"))
    q.hint(N_("Make a3 excellent in θ1, and so poor in θ2 that it is not chosen itself."))

    @q.solution(
        N_(
            "At first the largest regrets are {regret} for a1, in θ2, and {other} for a2, in θ1. "
            "Let a3 beat a1 by {regret} in θ1. Then a1 still has a largest regret of {regret}, but "
            "that of a2 grows to {grown}. A heavy loss in θ2 keeps a3 itself out of the running."
        ),
        regret=regret,
        other=second[0] - first[0],
        grown=second[0] - first[0] + regret,
    )
    def solve() -> object:
        return [first[0] - regret, second[1] + 2 * regret]


@written("4.1.15", N_("Savage's criterion as a function"))
def savage_in_code(q: Question) -> None:
    def savage(columns: dict[str, list[int]]) -> set[Any]:
        return set(c4.savage(c4.Problem(loss=columns)).best)

    tables = [
        [[4, 8], [8, 2]],
        [[4, 8], [8, 2], [0, 12]],
        [[1, 5, 3], [5, 1, 3], [9, 9, 0]],
        [[10, 4, 13, 6], [8, 1, 16, 9], [7, 9, 12, 8], [9, 2, 14, 10]],
        [[-5, 20], [5, 18]],
    ]
    q.ask(
        N_(
            "Write a function that takes a loss table as a dict, such as `{{'a1': [4, 8], 'a2': "
            "[8, 2]}}`, and returns a list of all the actions that are best by Savage's criterion. "
            "Do not call `c4.savage`."
        ),
        Function(savage, cases=[(named(table),) for table in tables]),
    )
    q.slip(slips.TIE_MISSED, lambda columns: {min(savage(columns))})
    q.slip(slips.LOSS_AS_PAYOFF, lambda columns: set(c4.savage(c4.Problem(payoff=columns)).best))
    q.slip(
        N_("That is Wald's criterion. Turn the losses into regrets first."),
        lambda columns: set(c4.wald(c4.Problem(loss=columns)).best),
    )
    q.hint(
        N_(
            "`zip(*columns.values())` gives the rows. Find the least loss in each, then each "
            "action's largest regret."
        )
    )

    @q.solution(
        N_(
            "Three steps: the least loss in each state, the largest regret of each action, and "
            "every action that has the smallest of those."
        )
    )
    def solve() -> object:
        def savage(columns: dict[str, list[int]]) -> list[str]:
            least = [min(row) for row in zip(*columns.values(), strict=True)]
            worst = {a: max(x - least[i] for i, x in enumerate(columns[a])) for a in columns}
            return [a for a in worst if worst[a] == min(worst.values())]

        return savage


@cache
def broken_by_worst_plus_mean() -> tuple[int, ...]:
    def criterion(problem: c4.Problem) -> c4.Choice:
        worst, mean = c4.wald(problem).scores, c4.laplace(problem).scores
        return c4.Choice(problem, [worst[a] + mean[a] for a in problem.actions])

    return tuple(c4.milnor(criterion).counterexamples)


@written("4.1.16", N_("Judge a new criterion"))
def new_criterion(q: Question) -> None:
    q.ask(
        N_(
            "A manager scores each action by its worst loss plus its mean loss over the states, "
            "and ranks the smaller score higher. Which of Milnor's requirements does she "
            "break?\n\n1. All the actions are ranked.\n2. The numbering of actions and states does "
            "not matter.\n3. An action ranks above any that it dominates.\n4. A new action does "
            "not reorder the old ones.\n5. Nor does a constant added to one row.\n6. Nor does a "
            "repeated row."
        ),
        Actions(
            broken_by_worst_plus_mean(),
            range(1, 7),
            missing=N_("She does break what you name, but that is not all."),
        ),
    )
    q.slip(N_("Wald alone can tie an action with one that it dominates. Can the mean?"), [3, 5, 6])
    q.slip(
        N_("Her score for an action uses only its own column. Can a new column change it?"),
        [4, 5, 6],
    )
    q.slip(N_("Those are the ones that she keeps."), [1, 2, 3, 4])
    q.hint(
        N_(
            "Her score is Wald's plus Laplace's. Take each fault of those two, and ask whether the "
            "other half cures it."
        )
    )

    @q.solution(
        N_(
            "Each action gets a number from its own column, in whatever order, so 1, 2 and 4 hold. "
            "A dominating action has a smaller mean and no larger worst loss, so 3 holds. Now take "
            "a1 = (0, 10) and a2 = (8, 7), which score 15 and 15.5. Taking 5 off the first row "
            "gives 12.5 and 12, which breaks 5. Repeating the second row gives 16.67 and 15.33, "
            "which breaks 6."
        )
    )
    def solve() -> object:
        def prefers_first(first: list[int], second: list[int]) -> bool:
            one, other = (max(x) + sum(x) / len(x) for x in (first, second))
            return one < other

        before = prefers_first([0, 10], [8, 7])
        after = {5: prefers_first([-5, 10], [3, 7]), 6: prefers_first([0, 10, 10], [8, 7, 7])}
        return [number for number in after if after[number] != before]
