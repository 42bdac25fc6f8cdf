"""§4.0: writing a decision down as a table."""

import sympy as sp

import chapter4 as c4
from chapter4.tutor import N_, Formula, Grid, Number, Numbers, Question, Rule, steps, written
from chapter4.tutor.authoring import slips
from chapter4.tutor.bank import board


@written("4.0.1", "From a story to a loss table")
def concert(q: Question) -> None:
    tent, hall = q.pick(3, range(2, 6)), q.pick(7, range(6, 10))
    refund, share = q.pick(20, range(10, 41, 10)), q.pick(0.4, steps(0.2, 0.4, 0.1))
    states, actions = [N_("dry"), N_("rain")], [N_("open air"), N_("tent"), N_("hall")]
    table = [[0, tent, hall], [refund, tent + share * refund, hall]]
    q.ask(
        "A concert can be held in the open air for nothing, in a tent for {tent} thousand "
        "yuan, or in a hall for {hall} thousand. If it rains, an open-air concert must refund "
        "{refund} thousand in tickets, one in a tent {share:%} of that sum, and one in the "
        "hall nothing. Write the loss table, in thousands of yuan.",
        Numbers(c4.Problem(loss=table, rows="states", states=states, actions=actions)),
        tent=tent,
        hall=hall,
        refund=refund,
        share=share,
    )
    q.slip(
        "The rent is paid whatever the weather, so it belongs in both rows.",
        [[0, tent, hall], [refund, share * refund, 0]],
    )
    q.slip(
        "The tent is still paid for when it rains.",
        [[0, tent, hall], [refund, share * refund, hall]],
    )
    q.slip("Those are payoffs. In a loss table, money paid out is positive.", -sp.Matrix(table))
    q.hint("Take one pair of weather and place at a time, and add up all that is paid.")

    @q.solution(
        "Loss = rent + refund. The rent is paid in either weather, and a refund only if it "
        "rains. The tent's refund is ${part}$.\n\n{work}",
        part=board.weighted([share], [refund]),
        work=board.table(
            states, actions, lambda i, j: board.total([table[0][j], table[i][j] - table[0][j]])
        ),
    )
    def solve() -> object:
        rents = sp.Matrix([[0, tent, hall], [0, tent, hall]])
        refunds = sp.Matrix([[0, 0, 0], [refund, share * refund, 0]])
        return rents + refunds


@written("4.0.3", "A table the other way round")
def turned_table(q: Question) -> None:
    rows = q.draw([[5, 8, 2], [3, 4, 7], [6, 1, 4]], range(1, 10))
    q.require(len({x for row in rows for x in row}) >= 8)
    problem = c4.Problem(payoff=rows, rows="actions")
    states, actions = problem.states, problem.actions

    def when_known(table: c4.Problem) -> dict[object, object]:
        sure = sp.eye(3).tolist()
        return {s: c4.bayes(table.with_prior(p)).best for s, p in zip(states, sure, strict=True)}

    q.ask(
        "Another book prints its profits with a row for each action.\n\n{table}\n\n"
        "If you were told the state beforehand, which action would you take in each?",
        Rule(when_known(problem), actions),
        table=Grid(rows, actions, states, N_("payoff")),
    )
    q.slip(slips.PAYOFF_AS_LOSS, when_known(c4.Problem(loss=rows, rows="actions")))
    q.slip(slips.TABLE_TURNED, when_known(c4.Problem(payoff=rows, rows="states")))
    q.hint("Here a state is a column. Once you know it, the other columns do not matter.")

    @q.solution(
        "Here a state is a column, and a larger profit is better. Take the largest profit in "
        "each column:\n\n{work}\n\nThe row that it is in is the action to take. So the answer "
        "is {rule}.",
        work=board.per_state(board.largest, problem),
        rule=when_known(problem),
    )
    def solve() -> object:
        return [actions[column.index(max(column))] for column in zip(*rows, strict=True)]


@written("4.0.4", "Risk or strict uncertainty?")
def kinds_of_problem(q: Question) -> None:
    q.choose(
        "Which of these is a decision under strict uncertainty?",
        "A firm can list three ways a new law may turn out, but not how likely each is.",
        {
            "A grower knows that frost comes in one spring out of five.": (
                "The outcome is unknown, but its probabilities are known. That is risk."
            ),
            "A gambler stakes everything he owns on one throw of a fair die.": (
                "The size of the stake does not matter here. Ask what is known about the chances."
            ),
            "A buyer compares three suppliers whose prices and quality she knows.": (
                "Nothing is unknown to her, so she decides under certainty."
            ),
        },
    )
    q.hint("In both kinds of problem the state is unknown. They differ in what else is known.")
    q.solution(
        "Under strict uncertainty the states can be listed but have no probabilities, which "
        "is the firm's position. The grower and the gambler have probabilities: they face risk."
    )


@written("4.0.6", "A loss given by a formula")
def bakery(q: Question) -> None:
    cost, price = q.pick(4, range(3, 7)), q.pick(10, range(8, 16))
    scrap, demands = q.pick(1, range(1, 3)), [10, 20, 30]
    a, theta = sp.symbols("a theta")
    loss = (cost - scrap) * a - (price - scrap) * theta
    q.tell(
        "A baker makes $a$ cakes at {cost} yuan each and sells them at {price}. The day's "
        "demand is $\\theta$, and cakes left over fetch {scrap} each. Her loss is what she "
        "pays minus what she takes in, so a profit is a negative loss.",
        cost=cost,
        price=price,
        scrap=scrap,
    )
    q.ask(
        "What is her loss when she makes too many, so that $a > \\theta$?",
        Formula(loss, over={a: (20, 40), theta: (0, 20)}),
    )
    q.slip("That is her profit. The loss is its opposite.", -loss)
    q.slip("The cakes left over bring in something too.", cost * a - price * theta)
    q.hint("With too many cakes, she sells $\\theta$ of them and has $a - \\theta$ left.")

    @q.solution(
        "Loss = cost − takings. She pays for all $a$ cakes, sells $\\theta$ of them at the "
        "full price, and clears the other $a - \\theta$. So her loss is ${cost}a - "
        "{price}\\theta - {scrap} \\times (a - \\theta) = {result}$.",
        result=loss,
    )
    def too_many() -> object:
        return sp.expand(cost * a - price * theta - scrap * (a - theta))

    def outcome(demand: int, made: int) -> sp.Expr:
        return (cost - price) * made + (price - scrap) * max(made - demand, 0)

    problem = c4.Problem(loss=outcome, states=demands, actions=demands)
    q.ask("What is her loss if she makes 20 cakes and 30 are wanted?", Number(problem.table[2, 1]))
    q.slip("She cannot sell more cakes than she has made.", 20 * cost - 30 * price)
    q.slip(
        "Your formula from (a) holds only when cakes are left over.",
        20 * cost - 30 * price + 10 * scrap,
    )

    @q.solution(
        "Loss = cost − takings. She can sell only the 20 that she has made, and none is left "
        "over, so her loss is ${work}$. It is negative because she makes a profit.",
        work=board.step(problem.table[2, 1], "20 \\times # - 20 \\times #", cost, price),
    )
    def too_few() -> object:
        return 20 * cost - 20 * price
