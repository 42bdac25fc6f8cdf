"""§4.6: Γ-minimax."""

from itertools import chain
from operator import mul
from string import ascii_uppercase
from typing import Any

import sympy as sp

import chapter4 as c4
from chapter4.tutor import N_, Actions, Grid, Number, Numbers, Question, steps, written
from chapter4.tutor.authoring import slips
from chapter4.tutor.bank import board
from chapter4.tutor.bank.board import dot
from chapter4.tutor.bank.partial_prior_information.possible_actions import (
    MORE_ARE_POSSIBLE,
    ONE_IS_ENOUGH,
)
from chapter4.tutor.bank.partial_prior_information.regions import ask_matrix
from chapter4.tutor.bank.tables import ask_best, named


def ask_worst_posterior(
    q: Question, text: str, result: Any, priors: list[list[Any]], likelihood: list[Any]
) -> None:
    """Ask for the scores and then the choice of Γ-minimax, given x. The priors are the vertices."""
    choice, problem = result.gamma_minimax, result.problem
    columns = problem.table.T.tolist()
    joints = [list(map(mul, prior, likelihood)) for prior in priors]
    posteriors = [[x / sum(joint) for x in joint] for joint in joints]

    def worst(rows: list[list[Any]]) -> list[Any]:
        return [max(dot(row, column) for row in rows) for column in columns]

    q.ask(text, Numbers(choice.scores, places=2), likelihood=likelihood)
    q.slip(slips.NOT_NORMALISED, worst(joints))
    q.slip("Those are the worst cases before the observation. Update first.", worst(priors))
    q.rounded_early(lambda r: worst([[r(x) for x in row] for row in posteriors]))
    q.hint("Update each vertex of $Q$ with its own $m(x)$. The worst case is at one of them.")

    def at_vertex(prior: list[Any], joint: list[Any]) -> board.Working:
        products = ", ".join([r"# \times #"] * len(prior))
        template = f"({products}) = ({', '.join('#' * len(joint))})"
        return board.formula(template, *chain(*zip(prior, likelihood, strict=True)), *joint)

    vertices = dict(zip(ascii_uppercase, zip(priors, joints, strict=True), strict=False))
    losses = dict(zip(problem.actions, columns, strict=True))

    @q.solution(
        "Every prior in $Q$ leads to a mixture of the vertices' posteriors, so the worst "
        "case is at a vertex. Letter the vertices in turn. At each, prior × likelihood is"
        "\n\n{products}\n\n"
        "Weight an action's losses by these, and divide by their sum $m(x)$, to get its "
        "posterior expected loss.\n\n{work}\n\nFor each action, keep the largest.\n\n{worst}",
        products=board.lines({name: at_vertex(*vertex) for name, vertex in vertices.items()}),
        work=board.lines(
            {
                (action, name): board.given_x(joint, column)
                for action, column in losses.items()
                for name, (__, joint) in vertices.items()
            }
        ),
        worst=board.per_action(
            lambda x: board.largest([dot(row, x) for row in posteriors]), problem
        ),
    )
    def worst_cases() -> object:
        joints = [sp.diag(*likelihood) * sp.Matrix(prior) for prior in priors]
        return [max(joint.dot(column) / sum(joint) for joint in joints) for column in columns]

    scores = dict(choice.scores)
    q.ask("Given $x$, which action is Γ-minimax?", Actions(choice.best, scores))
    q.slip("That action's worst case is the largest. Take the smallest.", choice.ranking[-1])

    @q.solution(
        "Γ-minimax takes the least of the worst cases. For {names}, ${work}$. So choose {best}.",
        names=list(scores),
        work=board.smallest(scores.values()),
        best=choice.best,
    )
    def least_bad() -> object:
        return [a for a in scores if scores[a] == min(scores.values())]


@written("4.6.7", "Two advisers and Γ-minimax")
def print_run(q: Question) -> None:
    over, under = q.pick(4, range(3, 7)), q.pick(7, range(4, 9))
    columns = [[0, under, 2 * under], [over, 0, under], [2 * over, over, 0]]
    gloomy = q.pick([0.6, 0.3, 0.1], [[0.6, 0.3, 0.1], [0.5, 0.4, 0.1], [0.7, 0.2, 0.1]])
    hopeful = q.pick([0.2, 0.3, 0.5], [[0.2, 0.3, 0.5], [0.1, 0.3, 0.6], [0.2, 0.2, 0.6]])
    brisk = [q.pick(0.1, [0.1, 0.2]), q.pick(0.5, steps(0.4, 0.6, 0.1)), q.pick(0.9, [0.8, 0.9])]
    orders = q.pick(brisk, [brisk, brisk[::-1]])
    problem, priors = c4.Problem(loss=named(columns)), [gloomy, hopeful]
    known = c4.PriorSet.from_vertices(priors)
    choice = c4.partial_prior(problem, known).gamma_minimax
    informed = c4.partial_prior(problem, known, orders)
    q.require(not set(choice.best) & set(informed.gamma_minimax.best))
    expected = [[dot(prior, column) for column in columns] for prior in priors]
    q.tell(
        "A publisher orders a small (a1), medium (a2) or large (a3) print run, and demand will "
        "be low (θ1), middling (θ2) or high (θ3). Losses are in tens of thousands of yuan."
        "\n\n{table}\n\nTwo advisers give their priors, and $Q$ is the set of all mixtures of "
        "the two.\n\n{beliefs}",
        table=problem,
        beliefs=Grid(priors, [N_("editor"), N_("sales manager")], problem.states, N_("prior")),
    )
    q.ask("Find each action's largest expected loss over $Q$.", Numbers(choice.scores))
    pairs = list(zip(*expected, strict=True))
    q.slip("That is Wald's worst state. Take the worst prior in Q.", list(map(max, columns)))
    q.slip("Those are the best cases. For losses, worst means largest.", list(map(min, pairs)))
    q.slip("You have averaged the advisers. Take the worse.", [sum(x) / 2 for x in pairs])
    for row in expected:
        q.slip("You have used one prior throughout. Each action has its own worst prior.", row)
    q.hint("Under a mixture, an expected loss lies between its values for the two advisers.")

    @q.solution(
        r"An expected loss is $\sum_i \pi_i\,l(\theta_i, a)$. The editor's prior gives"
        "\n\n{editor}\n\nThe sales manager's gives\n\n{sales}\n\n"
        "A mixture gives something in between, so take the larger for each action.\n\n{work}",
        editor=board.expected(gloomy, problem),
        sales=board.expected(hopeful, problem),
        work=board.lines(dict(zip(problem.actions, map(board.largest, pairs), strict=True))),
    )
    def worse_adviser() -> object:
        return [max(sp.Matrix(prior).dot(column) for prior in priors) for column in columns]

    ask_best(q, N_("Which action is Γ-minimax?"), choice)
    text = N_(
        "Advance orders reach a level $x$ that has probabilities {likelihood} in the three states. "
        "Given $x$, find each action's largest posterior expected loss over $Q$."
    )
    ask_worst_posterior(q, text, informed, priors, orders)
    q.slip("That was the choice before the orders came in.", choice.best)


@written("4.6.9", "A sack of seed: the whole analysis")
def seed(q: Question) -> None:
    usual = [0, q.pick(10, range(9, 14)), q.pick(30, range(26, 37, 2))]
    thick = [q.pick(3, [2, 3, 4]), q.pick(5, [5, 6]), q.pick(18, range(16, 23, 2))]
    columns = [usual, thick, [q.pick(12, range(11, 16))] * 3]
    rates = q.pick([0.1, 0.3, 0.5], [[0.1, 0.3, 0.5], [0.1, 0.2, 0.5], [0.1, 0.3, 0.6]])
    tried, floor = q.pick(3, [3, 4]), q.pick(0.5, [0.4, 0.5, 0.6])
    likelihood = list(c4.Experiment.binomial(tried, rates).likelihood[:, 1])
    known = c4.PriorSet.from_matrix([[1, 0, 0], [0, 1, -1]], [floor, 0])
    vertices = [list(vertex) for vertex in known.vertices]
    weighted = [[x * p for x, p in zip(column, likelihood, strict=True)] for column in columns]
    scores = [[dot(vertex, column) for column in weighted] for vertex in vertices]
    q.require(all(row[1] < min(row[0], row[2]) for row in scores[1:]))
    problem = c4.Problem(loss=named(columns))
    result, actions = c4.partial_prior(problem, known, likelihood), problem.actions
    q.tell(
        "A grower's sack of seed is fresh (θ1), old (θ2) or damp (θ3), and the chances that a "
        "seed fails to sprout are then {rates}. She can sow as usual (a1), sow thickly (a2) or "
        "buy new seed (a3). Losses are in hundreds of yuan.\n\n{table}\n\nShe knows that the "
        "sack is fresh with probability at least {floor}, and that it is at least as likely "
        "to be old as damp; these priors form $Q$. She tests {tried} seeds, which sprout "
        "independently, and observes $x$: exactly one of them fails.",
        rates=rates,
        table=problem,
        floor=floor,
        tried=tried,
    )
    q.ask(
        r"Find $p(x \mid \theta)$ for each state.",
        Numbers(dict(zip(problem.states, likelihood, strict=True))),
    )
    q.slip("Any one of the seeds may be the one that fails.", [p / tried for p in likelihood])
    q.slip(
        "That is the chance that exactly one seed sprouts.",
        [tried * (1 - r) * r ** (tried - 1) for r in rates],
    )
    q.hint("The number of failures is binomial.")

    @q.solution(
        "With failure rate $r$, any one of the {tried} seeds may be the one that fails "
        "while the others sprout. That has probability ${tried}r(1 - r)^{others}$.\n\n{work}",
        others=tried - 1,
        work=board.lines(
            {
                state: board.step(p, r"# \times # \times #^{#}", tried, r, 1 - r, tried - 1)
                for state, r, p in zip(problem.states, rates, likelihood, strict=True)
            }
        ),
    )
    def binomial() -> object:
        return [tried * r * (1 - r) ** (tried - 1) for r in rates]

    D = ask_matrix(q, problem, "a1", likelihood).tolist()
    q.ask(
        "Which vertex of $Q$ gives damp seed the greatest probability?",
        Numbers(dict(zip(problem.states, vertices[2], strict=True))),
    )
    q.slip("Damp seed cannot be likelier than old seed.", [floor, 0, 1 - floor])
    q.slip("Fresh seed must keep its least probability.", [sp.Rational(1, 3)] * 3)
    q.hint("$Q$ is a triangle. Two of its vertices give damp seed no probability at all.")

    @q.solution(
        r"$Q$ is given by $\pi_1 \ge {floor}$ and $\pi_2 \ge \pi_3$. To make $\pi_3$ "
        "greatest, give fresh seed its least probability, and share the rest equally: "
        r"$\pi_2 = \pi_3 = {work}$. That is the vertex ({corner}); the other two are "
        "{vertices}.",
        work=board.step(vertices[2][2], "(1 - #) / 2", floor),
        corner=vertices[2],
        vertices=vertices[:2],
    )
    def corner() -> object:
        return [floor, (1 - floor) / 2, (1 - floor) / 2]

    q.ask(
        "Given $x$, which actions are Bayes for at least one prior in $Q$?",
        Actions(result.possible, actions, missing=MORE_ARE_POSSIBLE),
    )
    q.slip(ONE_IS_ENOUGH, result.certain)
    q.slip("One of those is Bayes only for priors outside Q.", actions)
    q.hint("An action that one and the same rival beats at every vertex is Bayes nowhere.")

    @q.solution(
        r"An entry of $D_1(x)\,\pi$ is that action's $r'$ minus the $r'$ of a1, so the "
        "smallest marks the Bayes action. That of a1 is 0. At the vertices {vertices}, in "
        "turn, that of a2 is\n\n{second}\n\nand that of a3 is\n\n{third}\n\n"
        "So a1 is Bayes at the first vertex, and a2 at the others. At all three a2 beats "
        "a3, and so it does on every mixture of them. Thus a1 and a2 are possible, and a3 "
        "is not.",
        vertices=vertices,
        second=board.lines({tuple(v): board.weighted(D[1], v) for v in vertices}),
        third=board.lines({tuple(v): board.weighted(D[2], v) for v in vertices}),
    )
    def candidates() -> object:
        margins = [list(sp.Matrix(D) * sp.Matrix(vertex)) for vertex in vertices]
        beaten = [k for k in range(3) for j in range(3) if all(m[j] < m[k] for m in margins)]
        return [actions[k] for k in range(3) if k not in beaten]

    text = N_("Given $x$, find each action's largest posterior expected loss over $Q$.")
    ask_worst_posterior(q, text, result, vertices, likelihood)

    def needed(rows: list[list[sp.Expr]]) -> list[sp.Expr]:
        """The π1 at which a1 ties with a rival, on the edges π3 = 0 and π2 = π3."""
        tails = [(row[0], tail) for row in rows[1:] for tail in (row[1], (row[1] + row[2]) / 2)]
        return [tail / (tail - head) for head, tail in tails if tail < 0]

    bounds, ranked = needed(D), c4.PriorSet.from_matrix([[0, 1, -1]], [0])
    rivals = [c4.bayes_region(problem, rival, likelihood) & ranked for rival in actions[1:]]
    q.ask(
        r"The merchant's records might raise the bound $\pi_1 \ge {floor}$ to $\pi_1 \ge c$. "
        "Find the least $c$ for which, given $x$, a1 is Bayes for every prior that is left.",
        Number(max(v[0] for region in rivals for v in region.vertices), places=3, side=">"),
    )
    q.slip("That is enough at one vertex. It must be enough at all of them.", bounds[0])
    q.slip(
        "You have left out the test. Weight each state by its likelihood.",
        max(needed((problem.table.T - problem.table[:, 0]).tolist())),
    )
    q.hint(r"Write the vertices in terms of $c$, and ask that $D_1(x)\,\pi \ge 0$ at each.")

    @q.solution(
        r"Action a1 is Bayes on the whole set when $D_1(x)\,\pi \ge 0$ at its vertices. "
        "The two that move are $(c, 1 - c, 0)$ and $(c, (1 - c)/2, (1 - c)/2)$. There a "
        r"rival's row $(u, v, w)$ gives $uc + t(1 - c) \ge 0$, with $t = v$ at the first "
        r"and $t = (v + w)/2$ at the second. This always holds if $t \ge 0$, and otherwise "
        r"asks for $c \ge |t|/(|t| + u)$. By rival and $t$, the bounds are"
        "\n\n{work}\n\nAll must hold, so $c = {result}$.",
        work=board.lines(
            {
                (rival, t): board.share(-t, u)
                for rival, (u, v, w) in zip(actions[1:], D[1:], strict=True)
                for t in (v, (v + w) / 2)
                if t < 0
            }
        ),
        result=board.largest(bounds),
    )
    def least_bound() -> object:
        c = sp.Symbol("c")
        moving = sp.Matrix([[c, 1 - c, 0], [c, (1 - c) / 2, (1 - c) / 2]])
        margins = sp.Matrix(D[1:]) * moving.T
        return max(sp.solve(margin)[0] for margin in margins if margin.subs(c, 0) < 0)
