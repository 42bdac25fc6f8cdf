"""§4.1: regret."""

from functools import cache
from typing import Any

import sympy as sp

import chapter4 as c4
from chapter4.tutor import N_, Formula, Function, Grid, Number, Numbers, Question, written
from chapter4.tutor.authoring import slips
from chapter4.tutor.bank import board
from chapter4.tutor.bank.tables import as_losses, as_payoffs, ask_best, named, near, turned

PROFIT_AS_REGRET = N_("That is the profit. Regret is the best profit in that state, less this one.")
MARGIN_ONLY = N_("A sale missed loses only its margin, since the box was never paid for.")


@cache
def share_of_range(cost: sp.Symbol, price: int) -> sp.Expr:
    """How far up the range of demand Savage's order lies.

    Both regrets are linear in the order, so an order acts like a mixture of the two ends.
    """
    waste, margin = sp.symbols("waste margin", positive=True)
    ends = c4.Problem(payoff={"least": [0, 0], "most": [-waste, margin]})
    share = c4.minimax_mixture(ends.regret()).weights["most"]
    return sp.cancel(share).subs({waste: cost, margin: price - cost})


@written("4.1.4", "A table of regrets")
def shipping(q: Question) -> None:
    columns = named(q.shuffle(near(q, [[4, 9, 17], [7, 7, 14], [12, 11, 12]], spread=2)))
    problem, rows = c4.Problem(loss=columns), turned(columns.values())
    q.tell(
        "An exporter must sign one of three freight contracts before next year's trade rules "
        "are known. The table gives the cost of each under three possible sets of rules, in "
        "thousands of yuan.\n\n{table}",
        table=problem,
    )
    q.ask("Write the regret table.", Numbers(problem.regret()))
    q.slip(slips.REGRET_WRONG_AXIS, turned([[x - min(c) for x in c] for c in columns.values()]))
    q.slip(slips.LOSS_AS_PAYOFF, as_payoffs(problem).regret())
    q.hint(
        "Once the state is known, how much more did you pay than you had to? Every row of a "
        "regret table has a zero."
    )

    @q.solution(
        "Regret = cost − the least cost in the same state. The least costs in the three rows "
        "are {least}. Subtract each from its own row:\n\n{work}",
        least=[min(row) for row in rows],
        work=board.regrets(problem),
    )
    def regrets() -> object:
        return [[cost - min(row) for cost in row] for row in rows]

    q.hint("For (b), score each contract by the largest regret in its column.")
    ask_best(q, N_("Which contract does Savage's criterion choose?"), c4.savage(problem))
    q.solution(
        "Savage scores each contract by the largest regret in its column of (a):\n\n{work}\n\n"
        "The smallest score is best, so he chooses {best}.",
        work=board.per_action(board.largest, problem.regret()),
    )


@written("4.1.6", "Regret for a profit missed")
def factory(q: Question) -> None:
    rows = near(q, [[35, 50, 60], [-5, 60, 75], [-15, 40, 105]], step=5)
    plans, demand = (
        [N_("small"), N_("mid-size"), N_("large")],
        [N_("weak"), N_("moderate"), N_("strong")],
    )
    problem = c4.Problem(payoff=rows, rows="actions", actions=plans, states=demand)
    choice = c4.savage(problem)
    q.tell(
        "A consultant's report gives the profit from three sizes of factory, in millions of "
        "yuan. It has a row for each size, and a column for each level of demand.\n\n{table}",
        table=Grid(rows, plans, demand, N_("payoff")),
    )
    q.ask("What is the largest regret of each size of factory?", Numbers(choice.scores))
    q.slip(slips.PAYOFF_AS_LOSS, c4.savage(as_losses(problem)).scores)
    q.slip(slips.REGRET_WRONG_AXIS, [max(row) - min(row) for row in rows])
    q.slip(slips.TABLE_TURNED, c4.savage(c4.Problem(payoff=rows, rows="states")).scores)
    q.hint(
        "With profits, regret is the most that could have been earned in that state, less what "
        "you earned. Here a state is a column."
    )

    @q.solution(
        "Regret = the largest profit at that level of demand − the profit earned. With a row "
        "for each level of demand, the regrets are:\n\n{regrets}\n\nKeep the largest regret of "
        "each size:\n\n{work}",
        regrets=board.regrets(problem),
        work=board.per_action(board.largest, problem.regret()),
    )
    def regrets() -> object:
        tops = [max(column) for column in zip(*rows, strict=True)]
        return [max(tops[i] - row[i] for i in range(3)) for row in rows]

    ask_best(q, N_("Which size does Savage's criterion choose?"), choice)


@written("4.1.15", "Savage's criterion as a function")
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
        "Write a function that takes a loss table as a dict, such as `{{'a1': [4, 8], 'a2': "
        "[8, 2]}}`, and returns a list of all the actions that are best by Savage's criterion. "
        "Do not call `c4.savage`.",
        Function(savage, cases=[(named(table),) for table in tables]),
    )
    q.slip(slips.TIE_MISSED, lambda columns: {min(savage(columns))})
    q.slip(slips.LOSS_AS_PAYOFF, lambda columns: set(c4.savage(c4.Problem(payoff=columns)).best))
    q.slip(
        "That is Wald's criterion. Turn the losses into regrets first.",
        lambda columns: set(c4.wald(c4.Problem(loss=columns)).best),
    )
    q.hint(
        "`zip(*columns.values())` gives the rows. Find the least loss in each, then each "
        "action's largest regret."
    )

    @q.solution(
        "There are three steps. Take a1 = (4, 8) and a2 = (8, 2). The least losses in the two "
        "states are 4 and 2. The largest regrets are $\\max(4 - 4, 8 - 2) = 6$ and $\\max(8 - "
        "4, 2 - 2) = 4$. The answer is every action with the smallest of those, here a2. The "
        "function has a line for each step."
    )
    def solve() -> object:
        def savage(columns: dict[str, list[int]]) -> list[str]:
            least = [min(row) for row in zip(*columns.values(), strict=True)]
            worst = {a: max(x - least[i] for i, x in enumerate(columns[a])) for a in columns}
            return [a for a in worst if worst[a] == min(worst.values())]

        return savage


@written("4.1.18", "The order that you will regret least")
def mooncakes(q: Question) -> None:
    low, high = q.pick(200, range(100, 301, 50)), q.pick(600, range(500, 901, 100))
    cost, price = q.pick(30, range(20, 61, 10)), q.pick(100, [80, 100, 120])
    a, c = sp.symbols("a c")
    ends = [low, high]
    table = [[price * min(d, x) - cost * x for x in ends] for d in ends]
    regrets = c4.Problem(payoff=table, rows="states", actions=ends).regret()
    over = regrets.table[0, 1] * (a - low) / (high - low)
    under = regrets.table[1, 0] * (high - a) / (high - low)
    q.tell(
        "A new shop buys mooncakes at {cost} yuan a box, to sell at {price}. Let $a$ be the "
        "number of boxes that it orders. Boxes left after the festival are worthless. Demand "
        "may be anything from {low} to {high}, and so may the order; treat both as continuous.",
        cost=cost,
        price=price,
        low=low,
        high=high,
    )
    q.ask(
        "What is the regret, in yuan, if demand turns out to be {low}?",
        Formula(over, {a: (low, high)}),
    )
    q.slip(PROFIT_AS_REGRET, price * low - cost * a)
    q.slip("A box left over wastes what it cost, not its selling price.", price * (a - low))
    q.hint(
        "Had the shop known the demand, it would have ordered exactly that. Compare that "
        "profit with the profit from ordering $a$."
    )

    @q.solution(
        "Regret = the best profit in that state − the profit earned. The best is to order just "
        "{low} boxes, for a profit of ${best}$. Ordering $a$ still sells only {low}, for a "
        "profit of ${takings} - {cost}a$. The difference is ${cost}(a - {low})$, the cost of "
        "the boxes that are left.",
        best=board.step((price - cost) * low, "(# - #) \\times #", price, cost, low),
        takings=price * low,
    )
    def too_many() -> object:
        return (price - cost) * low - (price * low - cost * a)

    q.ask("What is the regret if demand turns out to be {high}?", Formula(under, {a: (low, high)}))
    q.slip(MARGIN_ONLY, price * (high - a))
    q.slip(PROFIT_AS_REGRET, (price - cost) * a)

    @q.solution(
        "Regret = the best profit in that state − the profit earned. Every box ordered is "
        "sold, at a margin of ${work}$. The shop could have sold {high} boxes and sells $a$, "
        "so its regret is ${margin} \\times {high} - {margin}a = {margin}({high} - a)$.",
        work=board.difference(price, cost),
        margin=price - cost,
    )
    def too_few() -> object:
        return (price - cost) * high - (price - cost) * a

    general = sp.expand(low + (high - low) * share_of_range(c, price))
    order = general.subs(c, cost)
    q.ask("Which order does Savage's criterion choose?", Number(order, places=0))
    q.slip(
        "The middle is right only if a box too many and a box too few cost the same.",
        sp.Rational(low + high, 2),
    )
    q.slip("That is Wald's order. Savage also regrets the sales that he misses.", low)
    q.slip(
        "You have swapped the cost of a box too many with that of a box too few.",
        low + high - order,
    )
    q.hint(
        "For (c), the largest regret comes at one end of the range of demand. Sketch your two "
        "formulas against $a$: where is the higher of them lowest?"
    )

    @q.solution(
        "Savage makes the largest regret as small as he can. Regret grows as demand moves away "
        "from the order, so it is largest at one end. The regret in (a) rises with $a$ and "
        "that in (b) falls, so the larger of the two is least where they are equal: ${cost}(a "
        "- {low}) = {margin}({high} - a)$. This gives $a = {work}$.",
        work=board.step(
            order,
            "\\frac{# \\times # + # \\times #}{#}",
            cost,
            low,
            price - cost,
            high,
            price,
            places=1,
        ),
    )
    def balance() -> object:
        return sp.solve(cost * (a - low) - (price - cost) * (high - a), a)[0]

    q.ask(
        "Find Savage's order when a box costs $c$ yuan, for any $c$ from 0 to {price}.",
        Formula(general, {c: (0, price)}),
    )
    q.slip("By your formula, the dearer the boxes, the more the shop orders.", low + high - general)
    q.slip(MARGIN_ONLY, (c * low + price * high) / (c + price))

    @q.solution(
        "As in (c), make the regrets at the two ends equal, now with the cost $c$ and the "
        "margin ${price} - c$. That is $c(a - {low}) = ({price} - c)({high} - a)$. The terms "
        "in $ca$ cancel and leave ${price}a = {takings} - {width}c$, so $a = {result}$. Free "
        "boxes call for the largest order, and boxes with no margin for the smallest. Wald "
        "would order {low} at any positive cost, however small.",
        takings=price * high,
        width=high - low,
        result=general,
    )
    def formula() -> object:
        return sp.solve(c * (a - low) - (price - c) * (high - a), a)[0]
