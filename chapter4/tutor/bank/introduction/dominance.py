"""§4.0: dominated and admissible actions."""

from operator import le, lt

import sympy as sp

import chapter4 as c4
from chapter4.tutor import N_, Actions, Function, Number, Property, Question, written
from chapter4.tutor.authoring import slips
from chapter4.tutor.bank import board

ONE_MISSING = N_("Each action that you name belongs there, but the list is not complete.")
EVERY_STATE = N_(
    "You have asked for a better outcome in every state. To dominate, it is enough to be "
    "no worse in any state and better in one."
)


@written("4.0.2", "Admissible actions")
def admissible(q: Question) -> None:
    columns = q.draw([[4, 6, 3], [7, 6, 4], [2, 8, 7]], range(1, 8))
    extra = q.draw([1, 0, 2], range(3))
    columns = q.shuffle([*columns, [x + d for x, d in zip(columns[2], extra, strict=True)]])
    q.require(0 in extra and any(extra))
    problem = c4.Problem(loss=columns, rows="actions")
    losses = dict(zip(problem.actions, columns, strict=True))
    right = c4.dominance(problem).admissible
    q.require(len(right) > 1)
    q.ask(
        "Which actions in this loss table are admissible?\n\n{table}",
        Actions(right, problem.actions, missing=ONE_MISSING),
        table=problem,
    )
    beaten = {a for a, x in losses.items() for y in columns if all(map(lt, y, x))}
    q.slip(EVERY_STATE, set(losses) - beaten)
    q.slip(slips.LOSS_AS_PAYOFF, c4.dominance(c4.Problem(payoff=losses)).admissible)
    q.hint("An action is admissible when no other action dominates it.")
    q.hint("Compare the columns two at a time. An equal loss in one state saves no action.")
    struck = {
        a: board.formula(f"(#, #, #) \\ge (#, #, #) = \\text{{{b}}}", *x, *y)
        for a, x in losses.items()
        for b, y in losses.items()
        if x != y and all(map(le, y, x))
    }

    @q.solution(
        "An action is dominated if another has no larger loss in any state, and a smaller loss "
        "in at least one. Compare the columns two at a time, entry by entry. These are "
        "dominated:\n\n{work}\n\nThe rest are admissible: {right}.",
        work=board.lines(struck),
        right=right,
    )
    def solve() -> object:
        def dominates(x: list[int], y: list[int]) -> bool:
            return x != y and all(i <= j for i, j in zip(x, y, strict=True))

        return [a for a, y in losses.items() if not any(dominates(x, y) for x in losses.values())]


@written("4.0.5", "Never the best, yet admissible")
def compromise(q: Question) -> None:
    first = [q.pick(1, range(1, 4)), q.pick(9, range(7, 13))]
    second = [q.pick(8, range(7, 13)), q.pick(2, range(1, 4))]
    dominated = N_("Your action is dominated, so it is not admissible.")
    sometimes_best = N_("There is a state in which no other action has a smaller loss than yours.")

    def is_admissible(new: list[sp.Expr]) -> bool:
        return (
            "a3" in c4.dominance(c4.Problem(loss=[first, second, new], rows="actions")).admissible
        )

    def is_never_best(new: list[sp.Expr]) -> bool:
        return bool(new[0] > first[0] and new[1] > second[1])

    q.ask(
        "{table}\n\nInvent a third action that is admissible although, in each state, another "
        "action has a smaller loss. Give its losses in θ1 and θ2.",
        Property(
            [first[0] + 1, second[1] + 1],
            shape=[2],
            tests={dominated: is_admissible, sometimes_best: is_never_best},
        ),
        table=c4.Problem(loss=[first, second], rows="actions"),
    )
    q.slip(dominated, [second[0], first[1]])
    q.slip(sometimes_best, [first[0], second[1]])
    q.hint("It must beat a1 in one state and a2 in the other.")

    @q.solution(
        "The least loss is {first[0]} in θ1 and {second[1]} in θ2. To be best in neither "
        "state, lose a little more in each: ${one}$ and ${two}$. This action still beats a2 in "
        "θ1, as ${new[0]} < {second[0]}$, and a1 in θ2, as ${new[1]} < {first[1]}$. So neither "
        "dominates it, and it is admissible.",
        first=first,
        second=second,
        one=board.total([first[0], 1]),
        two=board.total([second[1], 1]),
        new=[first[0] + 1, second[1] + 1],
    )
    def solve() -> object:
        return [min(losses) + 1 for losses in zip(first, second, strict=True)]


@written("4.0.7", "How large a discount?")
def discount(q: Question) -> None:
    old = q.draw([30, 45, 60], range(20, 80, 5))
    extra = q.draw([10, 5, 15], range(5, 30, 5))
    new = [x + more for x, more in zip(old, extra, strict=True)]
    needed = [1 - sp.Rational(x, y) for x, y in zip(old, new, strict=True)]
    q.ask(
        "The table gives what two suppliers would charge in three states.\n\n{table}\n\n"
        "Supplier a2 offers to cut all its charges by the same fraction. What is the "
        "smallest cut with which a2 dominates a1?",
        Number(max(needed), places=3),
        table=c4.Problem(loss=[old, new], rows="actions"),
    )
    q.slip("That cut is enough in one state. Dominance needs it in all.", min(needed))
    q.slip(
        "You have measured the gap against a1's charge. It is a2's charges that are cut.",
        max(sp.Rational(more, x) for x, more in zip(old, extra, strict=True)),
    )
    q.rounded_early(lambda r: 1 - min(r(x / y) for x, y in zip(old, new, strict=True)))
    q.hint("Find the cut that a2 needs in each state. Which of the three decides?")
    cuts = {
        f"θ{i + 1}": board.step(cut, "1 - \\frac{#}{#}", old[i], new[i])
        for i, cut in enumerate(needed)
    }

    @q.solution(
        "A cut by the fraction $c$ leaves $1 - c$ times each charge. So it levels the charges "
        "in one state when $c$ = 1 − (a1's charge)/(a2's charge):\n\n{work}\n\nTo dominate, a2 "
        "must be no dearer in any state, which takes the largest of these cuts: ${most}$.",
        work=board.lines(cuts),
        most=board.largest(needed),
    )
    def solve() -> object:
        cut = sp.Symbol("cut")
        return max(sp.solve((1 - cut) * y - x)[0] for x, y in zip(old, new, strict=True))


@written("4.0.8", "Dominance as a function")
def dominance_in_code(q: Question) -> None:
    def dominates(first: list[int], second: list[int]) -> bool:
        return "a2" in c4.dominance(c4.Problem(loss=[first, second], rows="actions")).dominated_by

    columns = [[1, 2, 3], [1, 2, 4], [2, 3, 5], [4, 1, 1]]
    q.ask(
        "Write a function that takes the losses of two actions, as lists with one loss for "
        "each state, and returns `True` if the first action dominates the second and `False` "
        "if it does not.",
        Function(dominates, cases=[(x, y) for x in columns for y in columns]),
    )
    q.slip(EVERY_STATE, lambda x, y: all(map(lt, x, y)))
    q.slip(
        "By your function an action dominates itself. It must be better in some state.",
        lambda x, y: all(map(le, x, y)),
    )
    q.slip(slips.LOSS_AS_PAYOFF, lambda x, y: dominates(y, x))
    q.hint("`zip(first, second)` pairs the losses by state. Then use `all` and `any`.")

    @q.solution(
        "The definition has two halves: no larger loss in any state, and a smaller loss in at "
        "least one. Take (1, 2, 3) and (1, 2, 4). The first half holds, as $1 \\le 1$, $2 \\le "
        "2$ and $3 \\le 4$. So does the second, as $3 < 4$. The function tests the first half "
        "with `all`, and the second with `any`."
    )
    def solve() -> object:
        def dominates(first: list[int], second: list[int]) -> bool:
            pairs = list(zip(first, second, strict=True))
            return all(x <= y for x, y in pairs) and any(x < y for x, y in pairs)

        return dominates
