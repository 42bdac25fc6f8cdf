"""§4.1: every criterion on one problem."""

from typing import Any

import sympy as sp

import chapter4 as c4
from chapter4.tutor import N_, Number, Numbers, Question, Rule, written
from chapter4.tutor.authoring import slips
from chapter4.tutor.bank import board
from chapter4.tutor.bank.tables import as_payoffs, crossing, turned


@written("4.1.17", "Snow ploughs for a new road")
def ploughs(q: Question) -> None:
    rent, harm = q.pick(20, range(10, 41, 5)), q.pick(50, range(20, 101, 10))
    q.require(rent < harm < 4 * rent)
    sizes, lam, r = [1, 2, 3, 4], sp.Symbol("lambda"), sp.Symbol("r")

    def at_rent(each: Any) -> c4.Problem:
        table = [[each * a + harm * max(need - a, 0) ** 2 for a in sizes] for need in sizes]
        return c4.Problem(loss=table, rows="states", states=sizes, actions=sizes)

    problem = at_rent(rent)
    rows = problem.table.astype(int).tolist()
    q.tell(
        "A county must hire 1, 2, 3 or 4 snow ploughs for a new mountain road, at {rent} "
        "thousand yuan each for the winter. The winter will call for 1, 2, 3 or 4 of them. "
        "Delays grow quickly: being $k$ ploughs short costs a further ${harm}k^2$ thousand. "
        "Spare ploughs earn nothing.",
        rent=rent,
        harm=harm,
    )
    q.ask(
        "Write the loss table in thousands, with a row for each number needed and a column for "
        "each number hired.",
        Numbers(problem),
    )
    q.slip(
        "Spare ploughs cause no delays. They cost only their rent.",
        [[rent * a + harm * (n - a) ** 2 for a in sizes] for n in sizes],
    )
    q.slip(
        "The shortfall is squared.",
        [[rent * a + harm * max(n - a, 0) for a in sizes] for n in sizes],
    )
    q.hint(
        "For (a), each entry is the rent of the ploughs hired, plus the delays if they are too few."
    )

    def loss(i: int, j: int) -> board.Working:
        if i <= j:
            return board.weighted([rent], [j + 1])
        return board.step(rows[i][j], "# + # \\times #^2", rent * (j + 1), harm, i - j)

    @q.solution(
        "With $\\theta$ needed and $a$ hired, the loss is the rent ${rent}a$, plus the delays "
        "${harm}(\\theta - a)^2$ when $\\theta > a$. With a row for each number needed:\n\n"
        "{work}",
        work=board.table(sizes, sizes, loss),
    )
    def losses() -> object:
        return sp.Matrix(4, 4, lambda i, j: rent * (j + 1) + harm * max(i - j, 0) ** 2)

    q.ask("Write the regret table.", Numbers(problem.regret()))
    q.slip(slips.REGRET_WRONG_AXIS, turned([[x - min(c) for x in c] for c in turned(rows)]))
    q.slip(slips.LOSS_AS_PAYOFF, as_payoffs(problem).regret())

    @q.solution(
        "Regret = loss − the least loss in the same row of (a). That least loss comes from "
        "hiring just what is needed.\n\n{work}",
        work=board.regrets(problem),
    )
    def regrets() -> object:
        return [[loss - min(row) for loss in row] for row in rows]

    criteria = {
        N_("Wald"): c4.wald,
        N_("optimist"): c4.optimist,
        N_("Savage"): c4.savage,
        N_("Laplace"): c4.laplace,
    }
    wald, optimist, __, laplace = choices = [choose(problem) for choose in criteria.values()]
    q.ask(
        "How many ploughs does each criterion hire?",
        Rule({name: choice.best for name, choice in zip(criteria, choices, strict=True)}, sizes),
    )
    q.slip(slips.LOSS_AS_PAYOFF, [choose(as_payoffs(problem)).best for choose in criteria.values()])
    q.slip(
        "Savage works on the regret table, not on the losses.",
        [wald.best, optimist.best, wald.best, laplace.best],
    )

    @q.solution(
        "Each criterion scores every number hired, and takes the smallest score. Wald's score "
        "is the largest loss in a column of (a), so he hires {best[0]}.\n\n{worst}\n\nThe "
        "optimist's is the smallest loss, so he hires {best[1]}.\n\n{least}\n\nSavage's is the "
        "largest regret in a column of (b), so he hires {best[2]}.\n\n{regrets}\n\nLaplace's "
        "is the mean loss, so he hires {best[3]}.\n\n{means}",
        best=[choice.best for choice in choices],
        worst=board.per_action(board.largest, problem),
        least=board.per_action(board.smallest, problem),
        regrets=board.per_action(board.largest, problem.regret()),
        means=board.per_action(board.mean, problem),
    )
    def hired() -> object:
        wald = min(range(4), key=lambda j: max(row[j] for row in rows))
        optimist = min(range(4), key=lambda j: min(row[j] for row in rows))
        savage = min(range(4), key=lambda j: max(row[j] - min(row) for row in rows))
        laplace = min(range(4), key=lambda j: sum(row[j] for row in rows))
        return [j + 1 for j in (wald, optimist, savage, laplace)]

    points = [crossing(lambda t: c4.hurwicz(problem, t), a, a - 1) for a in (4, 3, 2)]
    q.ask(
        "As the optimism $\\lambda$ rises from 0 to 1, Hurwicz changes his choice three times. "
        "Find those values of $\\lambda$, the smallest first.",
        Numbers(points, places=3),
    )
    q.slip(slips.LAMBDA_SWAPPED, sorted(1 - x for x in points))
    q.slip("Give the values in rising order.", points[::-1])
    q.hint(
        "For (d), sketch the four scores as lines in λ, from the worst loss at 0 to the best "
        "at 1. Follow the lowest line."
    )
    meetings = {
        f"{a} → {a - 1}": board.share(wald.scores[a - 1] - wald.scores[a], rent) for a in (4, 3, 2)
    }

    @q.solution(
        "Each score is λ × least loss + (1 − λ) × largest loss:\n\n{scores}\n\nAt $\\lambda = "
        "0$ the smallest is that of hiring 4. One plough fewer takes {rent} off the least "
        "loss, and adds some amount $d$ to the largest. The two scores meet where "
        "${rent}\\lambda = d(1 - \\lambda)$, that is at $\\lambda = d/(d + {rent})$. Read each "
        "$d$ from the scores above:\n\n{work}",
        scores=board.per_action(
            lambda x: board.formula("#\\lambda + #(1 - \\lambda)", min(x), max(x)), problem
        ),
        work=board.lines(meetings),
    )
    def switches() -> object:
        lines = [lam * min(x) + (1 - lam) * max(x) for x in zip(*rows, strict=True)]
        return [sp.solve(lines[j] - lines[j - 1], lam)[0] for j in (3, 2, 1)]

    cheap = crossing(lambda t: c4.savage(at_rent(t)), 3, 4, 0, sp.Rational(harm, 3))
    q.ask(
        "The rent is open to bargaining. Below what rent for one plough, in thousands, would "
        "Savage hire all four?",
        Number(cheap),
    )
    q.slip("That is where Wald changes his mind. Savage compares regrets.", harm)
    q.slip(
        "A county that is one plough short has at least saved one rent. Take that off its regret.",
        sp.Rational(harm, 3),
    )
    q.hint("For (e), call the rent $r$ and rewrite the regrets of hiring 3 and of hiring 4.")

    @q.solution(
        "Call the rent $r$, and let it be below {harm}. Hiring four is regretted most when one "
        "is needed, by the three spare rents, $3r$. Hiring three is regretted by $2r$ when one "
        "is needed, and by ${harm} - r$ when four are: the delay, less the rent saved. Hiring "
        "fewer is worse still when rents are low. Since $3r > 2r$, four has the smallest of "
        "the largest regrets only when $3r < {harm} - r$, that is for $r$ below ${work}$.",
        work=board.quotient(harm, 4),
    )
    def bargain() -> object:
        return sp.solve(3 * r - (harm - r), r)[0]
