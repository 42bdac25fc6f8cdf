"""§4.2: the Bayes principle, and perfect information."""

import sympy as sp

import chapter4 as c4
from chapter4.tutor import N_, Actions, Grid, Number, Numbers, Question, written
from chapter4.tutor.authoring import slips
from chapter4.tutor.bank import board
from chapter4.tutor.bank.tables import as_losses, ask_best, named, near, rising, turned


@written("4.2.1", "The likeliest state, and the average")
def bridge(q: Question) -> None:
    columns = named(q.shuffle(rising(near(q, [[3, 10, 24], [6, 7, 12], [10, 11, 11]]))))
    prior = q.pick(
        [0.5, 0.3, 0.2], [[0.5, 0.3, 0.2], [0.5, 0.4, 0.1], [0.6, 0.3, 0.1], [0.6, 0.2, 0.2]]
    )
    problem = c4.Problem(loss=columns, states=[N_("rock"), N_("clay"), N_("sand")], prior=prior)
    likeliest, choice = c4.most_likely(problem), c4.bayes(problem)
    q.tell(
        "The cost of three designs for a bridge pier depends on the ground below, which is "
        "rock, clay or sand with probabilities {prior}. Costs are in millions of "
        "yuan.\n\n{table}",
        prior=prior,
        table=problem,
    )
    q.ask(
        "Which design does the criterion of the most likely state choose?",
        Actions(likeliest.best, columns),
    )
    q.slip(slips.LOSS_AS_PAYOFF, likeliest.ranking[-1])
    q.slip("That design is best on average. This criterion looks at one state only.", choice.best)
    q.hint(
        "For (a), cover every row but the likeliest. For (b), multiply each loss by its "
        "state's probability and add down the column."
    )

    @q.solution(
        "This criterion looks only at the likeliest state, which is rock, with probability "
        "{prior[0]}. The least cost in that row is ${work}$, so it chooses {best}.",
        work=board.smallest(problem.table[0]),
        best=likeliest.best,
    )
    def one_state() -> object:
        state = prior.index(max(prior))
        return min(columns, key=lambda design: columns[design][state])

    q.ask("Find the expected cost of each design.", Numbers(choice.scores))
    q.slip(slips.PRIOR_FORGOTTEN, c4.laplace(problem).scores)
    q.slip(
        slips.TABLE_TURNED,
        c4.bayes(c4.Problem(loss=turned(columns.values()), rows="actions", prior=prior)).scores,
    )

    @q.solution(
        "Multiply each cost by the probability of its state, and add down the column:\n\n"
        "{work}\n\nThe design that is best on rock pays dearly if the ground is sand.",
        work=board.expected(prior, problem),
    )
    def means() -> object:
        return [sum(prior[i] * x[i] for i in range(3)) for x in columns.values()]

    ask_best(q, N_("Which design does the Bayes principle choose?"), choice)


@written("4.2.2", "A prior from the sales book")
def canteen(q: Question) -> None:
    cost, price = q.pick(6, range(4, 9)), q.pick(15, range(12, 19))
    prior, sizes = q.probabilities([0.4, 0.3, 0.3]), [40, 50, 60]
    q.require(prior.count(max(prior)) == 1)
    days = [50 * p for p in prior]
    table = [[price * min(d, a) - cost * a for a in sizes] for d in sizes]
    problem = c4.Problem(payoff=table, rows="states", states=sizes, actions=sizes, prior=prior)
    choice = c4.bayes(problem)
    q.tell(
        "A stall cooks 40, 50 or 60 lunches at {cost} yuan each and sells them at {price}. "
        "What is left is given away. Its sales book shows how many were wanted on the last 50 "
        "days. Take those frequencies as the probabilities for tomorrow.\n\n{book}",
        cost=cost,
        price=price,
        book=Grid([days], [N_("days")], sizes, N_("lunches wanted")),
    )
    q.ask(
        "Find the expected profit, in yuan, from cooking each number of lunches.",
        Numbers(choice.scores),
    )
    q.slip(slips.PRIOR_FORGOTTEN, c4.laplace(problem).scores)
    q.slip(
        "Those are totals over 50 days. Turn the counts into probabilities.",
        [50 * x for x in choice.scores.values()],
    )
    sold = [sum(p * min(d, a) for p, d in zip(prior, sizes, strict=True)) for a in sizes]
    q.slip("The lunches given away had to be paid for too.", [(price - cost) * n for n in sold])
    q.hint(
        "Write the table of profits first. The number sold is the smaller of the number wanted "
        "and the number cooked."
    )

    @q.solution(
        "Divide the numbers of days by 50 to get the probabilities {prior}. Profit = price × "
        "number sold − cost × number cooked, and the number sold is the smaller of those "
        "wanted and cooked. With a row for each demand:\n\n{profits}\n\nMultiply each profit "
        "by the probability of its row, and add down the column:\n\n{work}",
        prior=prior,
        profits=board.sales(problem, price, cost),
        work=board.expected(prior, problem),
    )
    def means() -> object:
        profits = sp.Matrix(3, 3, lambda i, j: price * sizes[min(i, j)] - cost * sizes[j])
        return list(sp.Matrix([days]) * profits / 50)

    ask_best(q, N_("How many should the stall cook, by the Bayes principle?"), choice)
    likeliest = c4.most_likely(problem)
    q.require(likeliest.best[0] not in choice.best)
    q.ask("And by the criterion of the most likely state?", Actions(likeliest.best, sizes))
    q.slip(slips.PAYOFF_AS_LOSS, likeliest.ranking[-1])
    q.slip("That is best on average. This criterion looks at one state only.", choice.best)

    @q.solution(
        "This criterion looks only at the commonest demand, which is {best} lunches, on {most} "
        "of the 50 days. The largest profit in that row is ${work}$, from cooking {best}. That "
        "ignores what a lunch too many and a lunch too few would cost, and here it lowers the "
        "expected profit.",
        best=likeliest.best,
        most=max(days),
        work=board.largest(likeliest.scores.values()),
    )
    def commonest() -> object:
        return sizes[days.index(max(days))]


@written("4.2.3", "Four ways to ship a piano")
def piano(q: Question) -> None:
    prior = q.pick([0.6, 0.3, 0.1], [[0.6, 0.3, 0.1], [0.5, 0.4, 0.1], [0.5, 0.3, 0.2]])
    first, cheap, safe = rising(near(q, [[6, 10, 20], [3, 18, 34], [13, 14, 14]]))
    second = [first[0] + int(10 * prior[2]), first[1], first[2] - int(10 * prior[0])]
    columns = named(q.shuffle([first, cheap, second, safe]))
    problem = c4.Problem(loss=columns, states=[N_("calm"), N_("rough"), N_("storm")], prior=prior)
    choice = c4.bayes(problem)
    q.require(len(choice.best) == 2)
    q.ask(
        "A piano can be packed in four ways for a sea crossing, which will be calm, rough or "
        "stormy with probabilities {prior}. The table gives the cost of packing and repairs, "
        "in hundreds of yuan.\n\n{table}\n\nWhat is best by the Bayes principle?",
        Actions(choice.best, columns),
        prior=prior,
        table=problem,
    )
    q.slip(slips.LOSS_AS_PAYOFF, choice.ranking[-1])
    q.slip(
        "That is best in the likeliest state. The Bayes principle weighs all three.",
        c4.most_likely(problem).best,
    )
    q.hint("Work out all four expected costs exactly before you choose.")

    @q.solution(
        "The Bayes principle takes the least expected cost. Multiply each cost by the "
        "probability of its state, and add down the column:\n\n{work}\n\nTwo share the "
        "smallest, so both are Bayes actions: {best}. A Bayes action need not be unique.",
        work=board.expected(prior, problem),
        best=choice.best,
    )
    def solve() -> object:
        means = {a: sum(prior[i] * x[i] for i in range(3)) for a, x in columns.items()}
        return [a for a in means if means[a] == min(means.values())]


@written("4.2.4", "What would certainty be worth?")
def gas(q: Question) -> None:
    columns = named(rising(near(q, [[20, 45, 80], [30, 35, 65], [45, 50, 50]], step=5)))
    prior = q.probabilities([0.3, 0.5, 0.2])
    problem = c4.Problem(loss=columns, states=[N_("mild"), N_("normal"), N_("cold")], prior=prior)
    rows, choice, evpi = turned(columns.values()), c4.bayes(problem), c4.evpi(problem)
    informed = choice.value - evpi
    q.tell(
        "A town must choose one of three plans for buying gas before a winter that will be "
        "mild, normal or cold with probabilities {prior}. Costs are in millions of "
        "yuan.\n\n{table}",
        prior=prior,
        table=problem,
    )
    q.ask(
        "Suppose that the town will be told the kind of winter before it chooses. What is its "
        "expected cost, reckoned before it is told?",
        Number(informed),
    )
    q.slip(slips.PRIOR_FORGOTTEN, sp.Rational(sum(map(min, rows)), 3))
    q.slip(slips.LOSS_AS_PAYOFF, sum(p * max(row) for p, row in zip(prior, rows, strict=True)))
    q.slip(
        "That keeps one plan for all winters. An informed town can change its plan.",
        choice.value,
    )
    q.hint(
        "The news does not change how often each winter comes. It only lets the town take the "
        "best plan in each."
    )

    @q.solution(
        "Once it is told, the town takes the cheapest plan for that winter:\n\n{least}\n\nThe "
        "news does not change how often each winter comes, so weigh these by the prior: "
        "${work}$.",
        least=board.per_state(board.smallest, problem),
        work=board.weighted(prior, [min(row) for row in rows]),
    )
    def told() -> object:
        return sum(prior[i] * min(rows[i]) for i in range(3))

    q.ask("What is the expected value of perfect information?", Number(evpi))
    q.slip("That is the cost with the information. Its value is what it saves.", informed)
    q.slip(
        "Without the information the town would take its best plan, not its worst.",
        max(choice.scores.values()) - informed,
    )

    @q.solution(
        "EVPI = the least expected cost without the information − the expected cost with it. "
        "Without it, the plans are expected to cost:\n\n{means}\n\nTake the least, and "
        "subtract the answer to (a): ${work}$. No forecast can be worth more than this.",
        means=board.expected(prior, problem),
        work=board.difference(choice.value, informed),
    )
    def saving() -> object:
        means = sp.Matrix([prior]) * sp.Matrix(rows)
        return min(means) - sum(prior[i] * min(rows[i]) for i in range(3))


@written("4.2.5", "Expected regret")
def print_run(q: Question) -> None:
    columns = named(rising(near(q, [[20, 25, 30], [5, 45, 55], [-20, 30, 90]], step=5)))
    prior = q.probabilities([0.3, 0.4, 0.3])
    problem = c4.Problem(
        payoff=columns, states=[N_("weak"), N_("moderate"), N_("strong")], prior=prior
    )
    rows, regret = turned(columns.values()), c4.bayes(problem.regret())
    q.tell(
        "A publisher chooses among three print runs. Demand will be weak, moderate or strong "
        "with probabilities {prior}. Profits are in thousands of yuan.\n\n{table}",
        prior=prior,
        table=problem,
    )
    q.ask("Find the expected regret of each print run.", Numbers(regret.scores))
    q.slip(slips.PAYOFF_AS_LOSS, c4.bayes(as_losses(problem).regret()).scores)
    means = c4.bayes(problem).scores
    q.slip(slips.REGRET_WRONG_AXIS, [max(x) - means[a] for a, x in columns.items()])
    q.slip(slips.PRIOR_FORGOTTEN, c4.laplace(problem.regret()).scores)
    q.hint("Write the regret table as in §4.1, then weigh its rows by the prior.")

    @q.solution(
        "Regret = the largest profit in the same row − the profit earned:\n\n{regrets}\n\n"
        "Multiply each regret by the probability of its state, and add down the column:\n\n"
        "{work}",
        regrets=board.regrets(problem),
        work=board.expected(prior, problem.regret()),
    )
    def regrets() -> object:
        table = sp.Matrix([[max(row) - x for x in row] for row in rows])
        return list(sp.Matrix([prior]) * table)

    q.ask("What is the expected value of perfect information?", Number(c4.evpi(problem)))
    informed = max(means.values()) + regret.value
    q.slip(slips.PROFIT_AS_VALUE, informed)
    q.slip(
        "Without the information the publisher would take the best print run, not the worst.",
        max(regret.scores.values()),
    )
    q.hint("For (b), what would the regret be with perfect information?")

    @q.solution(
        "With perfect information the publisher earns the largest profit in each row, and "
        "expects ${informed}$. Without it, the expected profits are:\n\n{means}\n\nThe EVPI is "
        "the gain over the best of these, ${work}$. That is the smallest number in (a), and no "
        "accident: information removes all regret, so the EVPI is the expected regret of the "
        "Bayes action.",
        informed=board.weighted(prior, [max(row) for row in rows]),
        means=board.expected(prior, problem),
        work=board.difference(informed, max(means.values())),
    )
    def value() -> object:
        informed = sum(prior[i] * max(rows[i]) for i in range(3))
        return informed - max(sp.Matrix([prior]) * sp.Matrix(rows))
