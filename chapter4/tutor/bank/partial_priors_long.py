"""§4.6: a whole analysis, from the likelihood to what more would have to be known."""

from math import comb

import sympy as sp

import chapter4 as c4
from chapter4.tutor import N_, Actions, Number, Numbers, Question, slips, written

from .partial_priors import ask_matrix
from .partial_priors_choice import MORE_ARE_POSSIBLE, ask_worst_posterior, dot
from .tables import ask_best, named


@written("4.6.9", N_("A sack of seed: the whole analysis"))
def seed(q: Question) -> None:
    usual = [0, q.pick(10, range(9, 14)), q.pick(30, range(26, 37, 2))]
    thick = [q.pick(3, [2, 3, 4]), q.pick(5, [5, 6]), q.pick(18, range(14, 21, 2))]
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
        N_(
            "A grower's sack of seed is fresh (θ1), old (θ2) or damp (θ3), and the chances that a "
            "seed fails to sprout are then {rates}. She can sow as usual (a1), sow thickly (a2) or "
            "buy new seed (a3). Losses are in hundreds of yuan.\n\n{table}\n\nShe knows that the "
            "sack is fresh with probability at least {floor}, and that it is at least as likely "
            "to be old as damp; these priors form $Q$. She tests {tried} seeds, which sprout "
            "independently, and observes $x$: exactly one of them fails."
        ),
        rates=rates,
        table=problem,
        floor=floor,
        tried=tried,
    )
    q.ask(
        N_(r"Find $p(x \mid \theta)$ for each state."),
        Numbers(dict(zip(problem.states, likelihood, strict=True))),
    )
    q.slip(N_("Any one of the seeds may be the one that fails."), [p / tried for p in likelihood])
    q.slip(
        N_("That is the chance that exactly one seed sprouts."),
        [tried * (1 - r) * r ** (tried - 1) for r in rates],
    )
    q.hint(N_("The number of failures is binomial."))

    @q.solution(
        N_("With failure rate $r$, one failure has probability ${tried}r(1 - r)^{others}$."),
        others=tried - 1,
    )
    def binomial() -> object:
        return [comb(tried, 1) * r * (1 - r) ** (tried - 1) for r in rates]

    D = ask_matrix(q, problem, "a1", likelihood).tolist()
    q.ask(
        N_("Which vertex of $Q$ gives damp seed the greatest probability?"),
        Numbers(dict(zip(problem.states, vertices[2], strict=True))),
    )
    q.slip(N_("Damp seed cannot be likelier than old seed."), [floor, 0, 1 - floor])
    q.slip(N_("Fresh seed must keep its least probability."), [sp.Rational(1, 3)] * 3)
    q.hint(N_("$Q$ is a triangle. Two of its vertices give damp seed no probability at all."))

    @q.solution(
        N_(
            "Give fresh seed its least probability, and share the rest equally. The three "
            "vertices are {vertices}."
        ),
        vertices=vertices,
    )
    def corner() -> object:
        return [floor, (1 - floor) / 2, (1 - floor) / 2]

    q.ask(
        N_("Given $x$, which actions are Bayes for at least one prior in $Q$?"),
        Actions(result.possible, actions, missing=MORE_ARE_POSSIBLE),
    )
    q.slip(slips.ALL_FOR_SOME, result.certain)
    q.slip(N_("One of those is Bayes only for priors outside Q."), actions)
    q.hint(N_("An action that one and the same rival beats at every vertex is Bayes nowhere."))

    @q.solution(
        N_(
            r"At the three vertices $D_1(x)\,\pi$ is {margins}, and the smallest entry marks the "
            "Bayes action: a1 at the first, and a2 at the others. At all three a2 beats a3, and so "
            "it does on every mixture of them. Thus a3 is out, and no action is Bayes on all "
            "of $Q$."
        ),
        margins=[[dot(row, vertex) for row in D] for vertex in vertices],
    )
    def candidates() -> object:
        margins = [list(sp.Matrix(D) * sp.Matrix(vertex)) for vertex in vertices]
        beaten = [k for k in range(3) for j in range(3) if all(m[j] < m[k] for m in margins)]
        return [actions[k] for k in range(3) if k not in beaten]

    ask_worst_posterior(q, result, vertices, likelihood)
    ask_best(q, N_("Given $x$, which action is Γ-minimax?"), result.gamma_minimax)

    def needed(rows: list[list[sp.Expr]]) -> list[sp.Expr]:
        """The π1 at which a1 ties with a rival, on the edges π3 = 0 and π2 = π3."""
        tails = [(row[0], tail) for row in rows[1:] for tail in (row[1], (row[1] + row[2]) / 2)]
        return [tail / (tail - head) for head, tail in tails if tail < 0]

    bounds = needed(D)
    q.ask(
        N_(
            r"The merchant's records might raise the bound $\pi_1 \ge {floor}$ to $\pi_1 \ge c$. "
            "Find the least $c$ for which, given $x$, a1 is Bayes for every prior that is left."
        ),
        Number(max(bounds), places=3),
    )
    q.slip(N_("That is enough at one vertex. It must be enough at all of them."), bounds[0])
    q.slip(
        N_("That bound is on the posterior, or ignores the test. The question asks for the prior."),
        max(needed((problem.table.T - problem.table[:, 0]).tolist())),
    )
    q.hint(N_(r"Write the vertices in terms of $c$, and ask that $D_1(x)\,\pi \ge 0$ at each."))

    @q.solution(
        N_(
            "The vertices that move are $(c, 1 - c, 0)$ and $(c, (1 - c)/2, (1 - c)/2)$. Each, "
            "with a rival's row of $D_1(x)$, gives a linear inequality in $c$. Those that can fail "
            "ask for $c$ to be at least {bounds:.3f}, and the largest decides."
        ),
        bounds=sorted(bounds),
    )
    def least_bound() -> object:
        c = sp.Symbol("c")
        moving = sp.Matrix([[c, 1 - c, 0], [c, (1 - c) / 2, (1 - c) / 2]])
        margins = sp.Matrix(D[1:]) * moving.T
        return max(sp.solve(margin)[0] for margin in margins if margin.subs(c, 0) < 0)
