"""§4.1: where a criterion changes its mind."""

from typing import Any

import sympy as sp

import chapter4 as c4
from chapter4.tutor import N_, Formula, Number, Numbers, Question, Rule, written
from chapter4.tutor.authoring import slips
from chapter4.tutor.bank import board
from chapter4.tutor.bank.tables import as_losses, crossing, named, near, rising


@written("4.1.8", "How much optimism does it take?")
def publisher(q: Question) -> None:
    safe, bold = rising(near(q, [[30, 45, 60], [-10, 40, 120]], spread=2, step=5))
    problem = c4.Problem(payoff=named([safe, bold]), states=[N_("flop"), N_("steady"), N_("hit")])
    lam = sp.Symbol("lambda")
    score = c4.hurwicz(problem, lam).scores["a2"]
    q.tell(
        "A novelist can sell her book to a publisher (a1) or print it herself (a2). The table "
        "gives her profit, in thousands of yuan. She uses Hurwicz's criterion, with optimism "
        "$\\lambda$.\n\n{table}",
        table=problem,
    )
    q.ask("What is the score of a2?", Formula(score, over={lam: (0, 1)}))
    q.slip(slips.LAMBDA_SWAPPED, score.subs(lam, 1 - lam))
    q.slip(
        "The worst outcome needs a weight too, so that the two weights sum to 1.",
        lam * max(bold) + min(bold),
    )
    q.hint("With profits, λ goes with the largest entry and 1 − λ with the smallest.")

    @q.solution(
        "The score is λ × best outcome + (1 − λ) × worst outcome. With a2 her best profit is "
        "${high}$ and her worst is ${low}$, so the score is ${work} = {result}$.",
        high=max(bold),
        low=min(bold),
        work=board.formula("#\\lambda + #(1 - \\lambda)", max(bold), min(bold)),
        result=sp.expand(score),
    )
    def line() -> object:
        return lam * max(bold) + (1 - lam) * min(bold)

    switch = crossing(lambda t: c4.hurwicz(problem, t), "a1", "a2")
    q.ask("Above what $\\lambda$ does she print the book herself?", Number(switch, places=3))
    q.slip(slips.LAMBDA_SWAPPED, 1 - switch)
    q.slip(
        "The score of a1 rises with λ too. You have held it at its worst case.",
        sp.Rational(min(safe) - min(bold), max(bold) - min(bold)),
    )
    q.hint("For (b), write the score of a1 in the same way, and set the two equal.")
    up, down = max(bold) - max(safe), min(safe) - min(bold)

    @q.solution(
        "Each score is λ × best outcome + (1 − λ) × worst outcome. At best a2 earns ${gain}$ "
        "more than a1, and at worst ${drop}$ less. So a2 scores higher when ${up}\\lambda > "
        "{down}(1 - \\lambda)$, that is for $\\lambda$ above ${work}$.",
        gain=board.difference(max(bold), max(safe)),
        drop=board.difference(min(safe), min(bold)),
        up=up,
        down=down,
        work=board.share(down, up),
    )
    def tie() -> object:
        down, up = min(safe) - min(bold), max(bold) - max(safe)
        return sp.solve(up * lam - down * (1 - lam), lam)[0]


@written("4.1.9", "How many bouquets?")
def florist(q: Question) -> None:
    cost, price = q.pick(4, range(3, 9)), q.pick(11, range(9, 16))
    sizes = [10, 20, 30, 40]
    q.require(price - cost > 2)
    table = [[price * min(d, a) - cost * a for a in sizes] for d in sizes]
    problem = c4.Problem(payoff=table, rows="states", states=sizes, actions=sizes)
    criteria = {N_("Wald"): c4.wald, N_("Savage"): c4.savage, N_("Laplace"): c4.laplace}
    choices = {name: choose(problem) for name, choose in criteria.items()}
    q.require(all(len(choice.best) == 1 for choice in choices.values()))
    q.tell(
        "A student will sell bouquets on graduation day. She buys 10, 20, 30 or 40 at {cost} "
        "yuan each, and sells them at {price}. Demand will be 10, 20, 30 or 40, and unsold "
        "flowers are thrown away.",
        cost=cost,
        price=price,
    )
    q.ask(
        "Write her table of profits, with a row for each demand and a column for each order.",
        Numbers(problem),
    )
    q.slip(
        "She pays for every bouquet that she orders, sold or not.",
        [[(price - cost) * min(d, a) for a in sizes] for d in sizes],
    )
    q.slip(
        "She cannot sell more bouquets than she has ordered.",
        [[price * d - cost * a for a in sizes] for d in sizes],
    )
    q.slip(
        "Those are her takings. Subtract what she paid.",
        [[price * min(d, a) for a in sizes] for d in sizes],
    )
    q.hint("The number sold is the smaller of the demand and the order.")

    @q.solution(
        "Profit = price × number sold − cost × number ordered, and the number sold is the "
        "smaller of the demand and the order. With a row for each demand:\n\n{work}",
        work=board.sales(problem, price, cost),
    )
    def profits() -> object:
        return sp.Matrix(4, 4, lambda i, j: price * sizes[min(i, j)] - cost * sizes[j])

    q.ask(
        "How many does she order under each criterion?",
        Rule({name: choice.best for name, choice in choices.items()}, sizes),
    )
    q.slip(slips.PAYOFF_AS_LOSS, [choose(as_losses(problem)).best for choose in criteria.values()])
    wald, savage, laplace = choices.values()
    q.slip(
        "Regrets are losses, even in a table of profits. Savage wants the largest regret to be "
        "small.",
        [wald.best, savage.ranking[-1], laplace.best],
    )
    q.hint(
        "For (b), the best order in each row is the one that equals the demand. Measure "
        "regrets from it."
    )

    @q.solution(
        "Wald looks at the smallest profit of each order in the table of (a), and takes the "
        "largest of these. He orders {best[0]}.\n\n{worst}\n\nSavage looks at regret, which is "
        "the largest profit in the row less the profit earned.\n\n{regrets}\n\nHe takes the "
        "order whose largest regret is smallest, which is {best[1]}.\n\n{most}\n\nLaplace "
        "takes the largest mean profit, and orders {best[2]}.\n\n{means}",
        best=[choice.best for choice in choices.values()],
        worst=board.per_action(board.smallest, problem),
        regrets=board.regrets(problem),
        most=board.per_action(board.largest, problem.regret()),
        means=board.per_action(board.mean, problem),
    )
    def orders() -> object:
        wald = max(range(4), key=lambda j: min(row[j] for row in table))
        savage = min(range(4), key=lambda j: max(max(row) - row[j] for row in table))
        laplace = max(range(4), key=lambda j: sum(row[j] for row in table))
        return [sizes[wald], sizes[savage], sizes[laplace]]


@written("4.1.10", "What is a service contract worth?")
def contract(q: Question) -> None:
    low, middle, high = q.pick(2, range(1, 5)), q.pick(5, range(5, 9)), q.pick(20, range(14, 31, 2))
    c, lam = sp.symbols("c lambda")

    def at_fee(fee: Any) -> c4.Problem:
        return c4.Problem(loss=named([[low, middle, high], [fee] * 3]))

    q.tell(
        "Next year's repairs to a new kind of lift will cost {low}, {middle} or {high} "
        "thousand yuan. Its owner can pay the bill as it comes, or pay a fixed fee of $c$ "
        "thousand that covers everything, where ${low} < c < {high}$.",
        low=low,
        middle=middle,
        high=high,
    )
    problem = at_fee(c)
    switch = crossing(lambda t: c4.hurwicz(problem, t), "a1", "a2")
    q.ask(
        "At what optimism $\\lambda$ is Hurwicz indifferent between the two?",
        Formula(switch, over={c: (low, high)}),
    )
    q.slip(slips.LAMBDA_SWAPPED, 1 - switch)
    q.hint(
        "Write the loss table. The fee is the same in every state, so its Hurwicz score is "
        "just $c$."
    )

    @q.solution(
        "The score is λ × least loss + (1 − λ) × largest loss. For paying as the bill comes it "
        "is ${low}\\lambda + {high}(1 - \\lambda) = {high} - {gap}\\lambda$, and for the fee "
        "it is just $c$. These are equal at $\\lambda = ({high} - c)/{gap}$. The higher the "
        "fee, the less optimism it takes to refuse it.",
        gap=high - low,
    )
    def optimism() -> object:
        return sp.solve(lam * low + (1 - lam) * high - c, lam)[0]

    fee = crossing(lambda t: c4.savage(at_fee(t)), "a1", "a2", low, high)
    q.ask("At what fee, in thousands, is Savage indifferent?", Number(fee))
    q.slip(
        "That is Laplace's fee, the mean bill. Savage looks only at the largest regrets.",
        sp.Rational(low + middle + high, 3),
    )
    q.slip("That is Wald's fee. Savage compares regrets, not losses.", high)
    q.slip("That is the largest regret at the tie. The question asks for the fee.", fee - low)
    q.hint(
        "For (b), in which state would the owner most regret paying the fee? In which would he "
        "most regret refusing it?"
    )

    @q.solution(
        "Savage compares the largest regrets. That of paying the fee is $c - {low}$, when "
        "repairs are cheapest. That of refusing it is ${high} - c$, when they are dearest. "
        "Setting $c - {low} = {high} - c$ gives $c = {work}$.",
        work=board.mean([low, high]),
    )
    def regret() -> object:
        return sp.solve((c - low) - (high - c), c)[0]
