"""§4.6: the priors for which an action is Bayes."""

from typing import Any

import sympy as sp

import chapter4 as c4
from chapter4.tutor import Actions, Grid, Numbers, Question, written
from chapter4.tutor.bank import board
from chapter4.tutor.bank.tables import named


def ask_matrix(q: Question, problem: c4.Problem, action: str, likelihood: list[Any]) -> Any:
    """Ask for D_k(x), and return it."""
    D = c4.bayes_region(problem, action, likelihood).matrix
    losses, k = problem.table.T.tolist(), problem.actions.index(action)
    q.ask(
        "Write down $D_{number}(x)$, the matrix of action {action}. Keep its row of "
        r"zeros. (Row $j$, column $i$ of $D_k(x)$ is $(l_{{ij}} - l_{{ik}})\,p(x \mid "
        r"\theta_i)$, where $l_{{ij}}$ is the loss of action $a_j$ in state $\theta_i$.)",
        Numbers(Grid(D, problem.actions, problem.states)),
        action=action,
        number=k + 1,
    )
    excess = problem.table.T - problem.table[:, k]
    q.slip("You have subtracted the wrong way. Each row is a rival's loss minus ours.", -D)
    q.slip("Those are the differences in loss. They still need p(x∣θ).", excess)
    q.slip(
        "You have scaled the rows. Each likelihood belongs to a state, and so to a column.",
        (excess.T * likelihood).T,
    )

    def entry(j: int, i: int) -> board.Working:
        return board.step(D[j, i], r"(# - #) \times #", losses[j][i], losses[k][i], likelihood[i])

    @q.solution(
        r"Each entry is $(l_{{ij}} - l_{{ik}})\,p(x \mid \theta_i)$: the loss of the row's "
        "action minus that of {action}, times the likelihood of the column's state.\n\n{work}",
        work=board.table(problem.actions, problem.states, entry),
    )
    def matrix() -> object:
        rows = sp.Matrix(losses)
        return (rows - sp.ones(3, 1) * rows[k, :]) * sp.diag(*likelihood)

    return D


@written("4.6.1", "The matrix of an action")
def pump(q: Question) -> None:
    run = [0, q.pick(12, range(10, 17)), q.pick(50, range(40, 61, 10))]
    service = [q.pick(2, range(2, 5)), q.pick(5, range(5, 8)), q.pick(30, range(20, 31, 5))]
    problem = c4.Problem(loss=named([run, service, [q.pick(10, range(9, 13))] * 3]))
    alarm = [q.pick(0.1, [0.1, 0.2]), q.pick(0.5, [0.4, 0.5, 0.6]), q.pick(0.8, [0.8, 0.9])]
    prior = q.pick([0.6, 0.2, 0.2], [[0.6, 0.2, 0.2], [0.5, 0.4, 0.1], [0.7, 0.2, 0.1]])
    q.tell(
        "A pump is sound (θ1), worn (θ2) or cracked (θ3). The plant can run it on (a1), "
        "service it (a2) or replace it (a3). Losses are in thousands of yuan.\n\n{table}\n\n"
        "The vibration alarm has gone off. The probabilities of this observation $x$ in the "
        "three states are {alarm}.",
        table=problem,
        alarm=alarm,
    )
    D = ask_matrix(q, problem, "a2", alarm)
    q.hint("Write each action's losses as a row, subtract the row of a2, then scale the columns.")
    margins = dict(zip(problem.actions, D @ prior, strict=True))
    q.ask(
        r"An engineer's prior is $\pi$ = ({prior}). Find $D_2(x)\,\pi$.",
        Numbers(margins),
        prior=prior,
    )
    q.slip("You have combined the rows. Multiply each row by π, and add along it.", prior @ D)
    q.slip(
        "Use the prior, not the posterior: the matrix already holds the likelihood.",
        D @ list(c4.bayes_table(prior, alarm).posterior.values()),
    )
    rows = D.tolist()

    @q.solution(
        "Multiply each row of the matrix by the prior, entry by entry, and add.\n\n{work}",
        work=board.lines(
            {a: board.weighted(row, prior) for a, row in zip(margins, rows, strict=True)}
        ),
    )
    def product() -> object:
        return list(sp.Matrix(rows) * sp.Matrix(prior))

    choice = c4.bayes(problem.with_prior(prior).given(alarm))
    q.ask("Which action is Bayes for her, after the alarm?", Actions(choice.best, margins))
    q.slip("A large entry marks an action that does much worse than a2.", choice.ranking[-1])
    q.hint("An entry of the product is that action's r′ minus the r′ of a2.")

    @q.solution(
        r"An entry of $D_2(x)\,\pi$ is that action's $r'$ minus the $r'$ of a2, so the "
        "smallest entry marks the Bayes action. For a1, a2 and a3, ${work}$. So choose "
        "{best}. Action a2 is Bayes exactly when no entry is negative.",
        work=board.smallest(margins.values()),
        best=choice.best,
    )
    def least() -> object:
        return [a for a in margins if margins[a] == min(margins.values())]


@written("4.6.2", "An interval of priors")
def flood(q: Question) -> None:
    ruin, damp = q.pick(100, range(80, 121, 10)), q.pick(40, [30, 40, 50])
    bags, move = q.pick(6, range(3, 8)), q.pick(22, range(20, 27))
    warning = [q.pick(0.8, [0.6, 0.8, 0.9]), q.pick(0.2, [0.2, 0.3])]
    problem = c4.Problem(loss=named([[ruin, 0], [bags + damp, bags], [move, move]]))

    def ends(likelihood: Any) -> list[Any]:
        return sorted(v[0] for v in c4.bayes_region(problem, "a2", likelihood).vertices)

    low, high = ends(None)
    q.tell(
        "A riverside warehouse will be flooded this week (θ1) or not (θ2). Its owner can do "
        "nothing (a1), lay sandbags (a2) or move the stock (a3). Losses are in thousands of "
        "yuan, and $p$ is the prior probability of a flood.\n\n{table}",
        table=problem,
    )
    q.ask(
        "Find the least and the greatest $p$ for which sandbags are Bayes.",
        Numbers([low, high], places=3),
    )
    q.slip("Those are the probabilities of no flood.", [1 - high, 1 - low])
    q.slip("Sandbags must also do as well as moving the stock.", [low, 1])
    q.slip("Sandbags must also do as well as doing nothing.", [0, high])
    q.hint("Each rival gives one inequality in $p$, and so one end of the interval.")

    @q.solution(
        "The expected losses are ${ruin}p$ for a1, ${bags} + {damp}p$ for a2 and {move} "
        "for a3. Sandbags do as well as a1 from $p = {start}$ upwards, and as well as a3 "
        "up to $p = {end}$.",
        bags=bags,
        damp=damp,
        ruin=ruin,
        move=move,
        start=board.step(low, r"\frac{#}{# - #}", bags, ruin, damp),
        end=board.step(high, r"\frac{# - #}{#}", move, bags, damp),
    )
    def without_data() -> object:
        p = sp.Symbol("p")
        return [sp.solve(bags + damp * p - rival)[0] for rival in (ruin * p, move)]

    hit, false = warning
    q.ask(
        "A flood warning is issued. That happens in {hit:%} of weeks with a flood and in "
        "{false:%} of the others. Find the least and the greatest prior $p$, held before the "
        "warning, for which sandbags are now Bayes.",
        Numbers(ends(warning), places=3),
        hit=hit,
        false=false,
    )
    q.slip("That interval holds the posterior. Which priors lead into it?", [low, high])
    q.slip(
        "You have updated the ends as if they were priors. They are now posteriors: go back.",
        [t * hit / (t * hit + (1 - t) * false) for t in (low, high)],
    )
    q.rounded_early(
        lambda r: [r(t) * false / (r(t) * false + (1 - r(t)) * hit) for t in (low, high)]
    )
    q.hint("After the warning, weight the two states by prior × likelihood, and compare again.")

    def prior_for(t: Any) -> board.Working:
        template = r"\left(# \times #\right) / \left(# \times # + # \times #\right)"
        p = false * t / (false * t + hit * (1 - t))
        return board.step(p, template, false, t, false, t, hit, 1 - t)

    @q.solution(
        "Sandbags are Bayes when the posterior, $t = {hit}p / ({hit}p + {false}(1 - p))$, "
        "lies between {low} and {high}. Solved for the prior, that is $p = {false}t / "
        "({false}t + {hit}(1 - t))$. The two ends are ${start}$ and ${end}$. Both have "
        "fallen: after a warning, a smaller prior leads to the same posterior.",
        low=low,
        high=high,
        start=prior_for(low),
        end=prior_for(high),
    )
    def with_data() -> object:
        p = sp.Symbol("p")
        posterior = hit * p / (hit * p + false * (1 - p))
        return [sp.solve(posterior - end)[0] for end in (low, high)]
