"""§4.0: loss tables, dominance, and the two kinds of decision problem."""

from operator import le, lt

import sympy as sp

import chapter4 as c4
from chapter4.tutor import (
    N_,
    Actions,
    Formula,
    Function,
    Grid,
    Number,
    Numbers,
    Property,
    Question,
    Rule,
    slips,
    steps,
    written,
)

from . import board

ONE_MISSING = N_("Each action that you name belongs there, but the list is not complete.")
EVERY_STATE = N_(
    "You have asked for a better outcome in every state. To dominate, it is enough to be "
    "no worse in any state and better in one."
)


@written("4.0.1", N_("From a story to a loss table"))
def concert(q: Question) -> None:
    tent, hall = q.pick(3, range(2, 6)), q.pick(7, range(6, 10))
    refund, share = q.pick(20, range(10, 41, 10)), q.pick(0.4, steps(0.2, 0.4, 0.1))
    states, actions = [N_("dry"), N_("rain")], [N_("open air"), N_("tent"), N_("hall")]
    table = [[0, tent, hall], [refund, tent + share * refund, hall]]
    q.ask(
        N_(
            "A concert can be held in the open air for nothing, in a tent for {tent} thousand "
            "yuan, or in a hall for {hall} thousand. If it rains, an open-air concert must refund "
            "{refund} thousand in tickets, one in a tent {share:%} of that sum, and one in the "
            "hall nothing. Write the loss table, in thousands of yuan."
        ),
        Numbers(c4.Problem(loss=table, rows="states", states=states, actions=actions)),
        tent=tent,
        hall=hall,
        refund=refund,
        share=share,
    )
    q.slip(
        N_("The rent is paid whatever the weather, so it belongs in both rows."),
        [[0, tent, hall], [refund, share * refund, 0]],
    )
    q.slip(
        N_("The tent is still paid for when it rains."),
        [[0, tent, hall], [refund, share * refund, hall]],
    )
    q.slip(N_("Those are payoffs. In a loss table, money paid out is positive."), -sp.Matrix(table))
    q.hint(N_("Take one pair of weather and place at a time, and add up all that is paid."))

    @q.solution(
        N_(
            "Loss = rent + refund. The rent is paid in either weather, and a refund only if it "
            "rains. The tent's refund is ${part}$.\n\n{work}"
        ),
        part=board.weighted([share], [refund]),
        work=board.table(
            states, actions, lambda i, j: board.total([table[0][j], table[i][j] - table[0][j]])
        ),
    )
    def solve() -> object:
        rents = sp.Matrix([[0, tent, hall], [0, tent, hall]])
        refunds = sp.Matrix([[0, 0, 0], [refund, share * refund, 0]])
        return rents + refunds


@written("4.0.2", N_("Admissible actions"))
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
        N_("Which actions in this loss table are admissible?\n\n{table}"),
        Actions(right, problem.actions, missing=ONE_MISSING),
        table=problem,
    )
    beaten = {a for a, x in losses.items() for y in columns if all(map(lt, y, x))}
    q.slip(EVERY_STATE, set(losses) - beaten)
    q.slip(slips.LOSS_AS_PAYOFF, c4.dominance(c4.Problem(payoff=losses)).admissible)
    q.hint(N_("An action is admissible when no other action dominates it."))
    q.hint(N_("Compare the columns two at a time. An equal loss in one state saves no action."))
    struck = {
        a: board.formula(f"(#, #, #) \\ge (#, #, #) = \\text{{{b}}}", *x, *y)
        for a, x in losses.items()
        for b, y in losses.items()
        if x != y and all(map(le, y, x))
    }

    @q.solution(
        N_(
            "An action is dominated if another has no larger loss in any state, and a smaller loss "
            "in at least one. Compare the columns two at a time, entry by entry. These are "
            "dominated:\n\n{work}\n\nThe rest are admissible: {right}."
        ),
        work=board.lines(struck),
        right=right,
    )
    def solve() -> object:
        def dominates(x: list[int], y: list[int]) -> bool:
            return x != y and all(i <= j for i, j in zip(x, y, strict=True))

        return [a for a, y in losses.items() if not any(dominates(x, y) for x in losses.values())]


@written("4.0.3", N_("A table the other way round"))
def turned_table(q: Question) -> None:
    rows = q.draw([[5, 8, 2], [3, 4, 7], [6, 1, 4]], range(1, 10))
    q.require(len({x for row in rows for x in row}) >= 8)
    problem = c4.Problem(payoff=rows, rows="actions")
    states, actions = problem.states, problem.actions

    def when_known(table: c4.Problem) -> dict[object, object]:
        sure = sp.eye(3).tolist()
        return {s: c4.bayes(table.with_prior(p)).best for s, p in zip(states, sure, strict=True)}

    q.ask(
        N_(
            "Another book prints its profits with a row for each action.\n\n{table}\n\n"
            "If you were told the state beforehand, which action would you take in each?"
        ),
        Rule(when_known(problem), actions),
        table=Grid(rows, actions, states, N_("payoff")),
    )
    q.slip(slips.PAYOFF_AS_LOSS, when_known(c4.Problem(loss=rows, rows="actions")))
    q.slip(slips.TABLE_TURNED, when_known(c4.Problem(payoff=rows, rows="states")))
    q.hint(N_("Here a state is a column. Once you know it, the other columns do not matter."))

    @q.solution(
        N_(
            "Here a state is a column, and a larger profit is better. Take the largest profit in "
            "each column:\n\n{work}\n\nThe row that it is in is the action to take. So the answer "
            "is {rule}."
        ),
        work=board.each_state(board.largest, problem),
        rule=when_known(problem),
    )
    def solve() -> object:
        return [actions[column.index(max(column))] for column in zip(*rows, strict=True)]


@written("4.0.4", N_("Risk or strict uncertainty?"))
def kinds_of_problem(q: Question) -> None:
    q.choose(
        N_("Which of these is a decision under strict uncertainty?"),
        N_("A firm can list three ways a new law may turn out, but not how likely each is."),
        {
            N_("A grower knows that frost comes in one spring out of five."): N_(
                "The outcome is unknown, but its probabilities are known. That is risk."
            ),
            N_("A gambler stakes everything he owns on one throw of a fair die."): N_(
                "The size of the stake does not matter here. Ask what is known about the chances."
            ),
            N_("A buyer compares three suppliers whose prices and quality she knows."): N_(
                "Nothing is unknown to her, so she decides under certainty."
            ),
        },
    )
    q.hint(N_("In both kinds of problem the state is unknown. They differ in what else is known."))
    q.solution(
        N_(
            "Under strict uncertainty the states can be listed but have no probabilities, which "
            "is the firm's position. The grower and the gambler have probabilities: they face risk."
        )
    )


@written("4.0.5", N_("Never the best, yet admissible"))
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
        N_(
            "{table}\n\nInvent a third action that is admissible although, in each state, another "
            "action has a smaller loss. Give its losses in θ1 and θ2."
        ),
        Property(
            [first[0] + 1, second[1] + 1],
            shape=[2],
            tests={dominated: is_admissible, sometimes_best: is_never_best},
        ),
        table=c4.Problem(loss=[first, second], rows="actions"),
    )
    q.slip(dominated, [second[0], first[1]])
    q.slip(sometimes_best, [first[0], second[1]])
    q.hint(N_("It must beat a1 in one state and a2 in the other."))

    @q.solution(
        N_(
            "The least loss is {first[0]} in θ1 and {second[1]} in θ2. To be best in neither "
            "state, lose a little more in each: ${one}$ and ${two}$. This action still beats a2 in "
            "θ1, as ${new[0]} < {second[0]}$, and a1 in θ2, as ${new[1]} < {first[1]}$. So neither "
            "dominates it, and it is admissible."
        ),
        first=first,
        second=second,
        one=board.total([first[0], 1]),
        two=board.total([second[1], 1]),
        new=[first[0] + 1, second[1] + 1],
    )
    def solve() -> object:
        return [min(losses) + 1 for losses in zip(first, second, strict=True)]


@written("4.0.6", N_("A loss given by a formula"))
def bakery(q: Question) -> None:
    cost, price = q.pick(4, range(3, 7)), q.pick(10, range(8, 16))
    scrap, demands = q.pick(1, range(1, 3)), [10, 20, 30]
    a, theta = sp.symbols("a theta")
    loss = (cost - scrap) * a - (price - scrap) * theta
    q.tell(
        N_(
            "A baker makes $a$ cakes at {cost} yuan each and sells them at {price}. The day's "
            "demand is $\\theta$, and cakes left over fetch {scrap} each. Her loss is what she "
            "pays minus what she takes in, so a profit is a negative loss."
        ),
        cost=cost,
        price=price,
        scrap=scrap,
    )
    q.ask(
        N_("What is her loss when she makes too many, so that $a > \\theta$?"),
        Formula(loss, over={a: (20, 40), theta: (0, 20)}),
    )
    q.slip(N_("That is her profit. The loss is its opposite."), -loss)
    q.slip(N_("The cakes left over bring in something too."), cost * a - price * theta)
    q.hint(N_("With too many cakes, she sells $\\theta$ of them and has $a - \\theta$ left."))

    @q.solution(
        N_(
            "Loss = cost − takings. She pays for all $a$ cakes, sells $\\theta$ of them at the "
            "full price, and clears the other $a - \\theta$. So her loss is ${cost}a - "
            "{price}\\theta - {scrap} \\times (a - \\theta) = {result}$."
        ),
        result=loss,
    )
    def too_many() -> object:
        return sp.expand(cost * a - price * theta - scrap * (a - theta))

    def outcome(demand: int, made: int) -> sp.Expr:
        return (cost - price) * made + (price - scrap) * max(made - demand, 0)

    problem = c4.Problem(loss=outcome, states=demands, actions=demands)
    q.ask(
        N_("What is her loss if she makes 20 cakes and 30 are wanted?"), Number(problem.table[2, 1])
    )
    q.slip(N_("She cannot sell more cakes than she has made."), 20 * cost - 30 * price)
    q.slip(
        N_("Your formula from (a) holds only when cakes are left over."),
        20 * cost - 30 * price + 10 * scrap,
    )

    @q.solution(
        N_(
            "Loss = cost − takings. She can sell only the 20 that she has made, and none is left "
            "over, so her loss is ${work}$. It is negative because she makes a profit."
        ),
        work=board.step(problem.table[2, 1], "20 \\times # - 20 \\times #", cost, price),
    )
    def too_few() -> object:
        return 20 * cost - 20 * price


@written("4.0.7", N_("How large a discount?"))
def discount(q: Question) -> None:
    old = q.draw([30, 45, 60], range(20, 80, 5))
    extra = q.draw([10, 5, 15], range(5, 30, 5))
    new = [x + more for x, more in zip(old, extra, strict=True)]
    needed = [1 - sp.Rational(x, y) for x, y in zip(old, new, strict=True)]
    q.ask(
        N_(
            "The table gives what two suppliers would charge in three states.\n\n{table}\n\n"
            "Supplier a2 offers to cut all its charges by the same fraction. What is the "
            "smallest cut with which a2 dominates a1?"
        ),
        Number(max(needed), places=3),
        table=c4.Problem(loss=[old, new], rows="actions"),
    )
    q.slip(N_("That cut is enough in one state. Dominance needs it in all."), min(needed))
    q.slip(
        N_("You have measured the gap against a1's charge. It is a2's charges that are cut."),
        max(sp.Rational(more, x) for x, more in zip(old, extra, strict=True)),
    )
    q.rounded_early(lambda r: 1 - min(r(x / y) for x, y in zip(old, new, strict=True)))
    q.hint(N_("Find the cut that a2 needs in each state. Which of the three decides?"))
    cuts = {
        f"θ{i + 1}": board.step(cut, "1 - \\frac{#}{#}", old[i], new[i])
        for i, cut in enumerate(needed)
    }

    @q.solution(
        N_(
            "A cut by the fraction $c$ leaves $1 - c$ times each charge. So it levels the charges "
            "in one state when $c$ = 1 − (a1's charge)/(a2's charge):\n\n{work}\n\nTo dominate, a2 "
            "must be no dearer in any state, which takes the largest of these cuts: ${most}$."
        ),
        work=board.lines(cuts),
        most=board.largest(needed),
    )
    def solve() -> object:
        cut = sp.Symbol("cut")
        return max(sp.solve((1 - cut) * y - x)[0] for x, y in zip(old, new, strict=True))


@written("4.0.8", N_("Dominance as a function"))
def dominance_in_code(q: Question) -> None:
    def dominates(first: list[int], second: list[int]) -> bool:
        return "a2" in c4.dominance(c4.Problem(loss=[first, second], rows="actions")).dominated_by

    columns = [[1, 2, 3], [1, 2, 4], [2, 3, 5], [4, 1, 1]]
    q.ask(
        N_(
            "Write a function that takes the losses of two actions, as lists with one loss for "
            "each state, and returns `True` if the first action dominates the second and `False` "
            "if it does not."
        ),
        Function(dominates, cases=[(x, y) for x in columns for y in columns]),
    )
    q.slip(EVERY_STATE, lambda x, y: all(map(lt, x, y)))
    q.slip(
        N_("By your function an action dominates itself. It must be better in some state."),
        lambda x, y: all(map(le, x, y)),
    )
    q.slip(slips.LOSS_AS_PAYOFF, lambda x, y: dominates(y, x))
    q.hint(N_("`zip(first, second)` pairs the losses by state. Then use `all` and `any`."))

    @q.solution(
        N_(
            "The definition has two halves: no larger loss in any state, and a smaller loss in at "
            "least one. Take (1, 2, 3) and (1, 2, 4). The first half holds, as $1 \\le 1$, $2 \\le "
            "2$ and $3 \\le 4$. So does the second, as $3 < 4$. The function tests the first half "
            "with `all`, and the second with `any`."
        )
    )
    def solve() -> object:
        def dominates(first: list[int], second: list[int]) -> bool:
            pairs = list(zip(first, second, strict=True))
            return all(x <= y for x, y in pairs) and any(x < y for x, y in pairs)

        return dominates
