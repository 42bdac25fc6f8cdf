"""§4.4: the extensive form."""

from itertools import product

import sympy as sp

import chapter4 as c4
from chapter4.results.extensive_form import ExtensiveForm
from chapter4.tutor import N_, Grid, Number, Numbers, Question, Rule, written
from chapter4.tutor.authoring import slips
from chapter4.tutor.bank import board
from chapter4.tutor.bank.tables import COMPLEMENT, also_slip, ask_best, near, r_prime, turned


def rule_slips(q: Question, result: ExtensiveForm) -> None:
    """Two ways to get a Bayes rule wrong, where each of two actions suits one of two states."""
    states, actions = result.problem.states, result.problem.actions
    q.slip(slips.LOSS_AS_PAYOFF, [choice.ranking[-1] for choice in result.choices.values()])
    q.slip(
        "You have acted on the likelier state each time. The two mistakes do not cost the same.",
        [actions[bool(after[states[1]] > 0.5)] for after in result.posteriors.values()],
    )


@written("4.4.6", "Update, then choose")
def engine(q: Question) -> None:
    rows = near(q, [[5, 20, 45], [90, 45, 45]], step=5)
    p = q.pick(0.2, [0.05, 0.1, 0.2, 0.3, 0.4])
    false_alarm, hit = q.pick(0.3, [0.1, 0.2, 0.3]), q.pick(0.9, [0.6, 0.7, 0.8, 0.9])
    states, results = [N_("healthy engine"), N_("worn engine")], [N_("clear"), N_("shows metal")]
    actions, prior = [N_("drive on"), N_("service"), N_("replace")], [1 - p, p]
    rows[1][2] = rows[0][2]
    likelihood = [[1 - false_alarm, false_alarm], [1 - hit, hit]]
    problem = c4.Problem(loss=rows, rows="states", states=states, actions=actions, prior=prior)
    result = c4.extensive_form(problem, c4.Experiment(likelihood, observations=results))
    posterior, choice = list(result.posteriors[results[1]].values()), result.choices[results[1]]
    joint = [(1 - p) * false_alarm, p * hit]
    q.tell(
        "A bus engine is worn with probability {p}. The depot's losses are in thousands of "
        "yuan.\n\n{table}\n\nA sample of the oil is either clear or shows metal. Today's shows "
        "metal.\n\n{likelihood}",
        p=p,
        table=problem,
        likelihood=Grid(likelihood, states, results, N_("p(x∣θ)")),
    )
    q.ask("What is now the probability that the engine is worn?", Number(posterior[1], places=3))
    q.slip(slips.NOT_NORMALISED, joint[1])
    q.slip(slips.PRIOR_FORGOTTEN, hit / (hit + false_alarm))
    q.slip(slips.LIKELIHOOD_TURNED, p * hit / (p * hit + (1 - p) * (1 - hit)))
    q.slip("That is the chance of metal given wear. You need the chance of wear given metal.", hit)
    also_slip(q, COMPLEMENT, posterior[0])
    q.hint("Multiply the prior by the column for metal, and divide by the total.")

    @q.solution(
        "Multiply each prior by the chance of metal in that state:\n\n{products}\n\nBy Bayes' "
        "formula, the probability of wear is its share of the total: ${work}$.",
        products=board.products(states, prior, [false_alarm, hit]),
        work=board.share(joint[1], joint[0]),
    )
    def update() -> object:
        return p * hit / (p * hit + (1 - p) * false_alarm)

    q.ask(
        "Find the posterior expected loss $r''$ of each action.",
        Numbers(choice.scores, places=1),
    )
    q.slip("Those are r′. Divide by m(x) to get the posterior expected loss.", r_prime(result)[1])
    q.slip(
        "Those are the expected losses before the sample. Use the posterior.",
        c4.bayes(problem).scores,
    )
    q.rounded_early(lambda r: [r(posterior[0]) * x + r(posterior[1]) * y for x, y in turned(rows)])
    q.hint(
        "For (b), treat the posterior as the prior of a problem with no data. Keep it as a "
        "fraction."
    )

    @q.solution(
        "Weigh each action's losses by the posterior of (a), keeping it as a fraction:\n\n"
        "{work}\n\nWhat the depot would have done with clear oil never enters.",
        work=board.expected(posterior, problem),
    )
    def expected() -> object:
        return list(sp.Matrix([joint]) * sp.Matrix(rows) / sum(joint))

    ask_best(q, N_("What should the depot do?"), choice)


@written("4.4.7", "The extensive form without dividing")
def loan(q: Question) -> None:
    missed, lost = q.pick(10, range(10, 26, 5)), q.pick(50, range(30, 71, 10))
    p = q.pick(0.2, [0.1, 0.2, 0.3])
    good = q.pick([0.6, 0.3, 0.1], [[0.6, 0.3, 0.1], [0.7, 0.2, 0.1], [0.5, 0.3, 0.2]])
    bad = q.pick([0.1, 0.4, 0.5], [[0.1, 0.4, 0.5], [0.2, 0.2, 0.6], [0.1, 0.3, 0.6]])
    states, actions = [N_("repays"), N_("defaults")], [N_("lend"), N_("decline")]
    grades, prior = [N_("high"), N_("middle"), N_("low")], [1 - p, p]
    rows, likelihood = [[0, missed], [lost, 0]], [good, bad]
    problem = c4.Problem(loss=rows, rows="states", states=states, actions=actions, prior=prior)
    score = c4.Experiment(likelihood, observations=grades)
    result = c4.extensive_form(problem, score)
    table = r_prime(result)
    q.require(all(x != y for x, y in table) and len(set(result.rule.values())) == 2)
    q.tell(
        "A borrower defaults with probability {p}. A bank's losses, in thousands of yuan, "
        "count the interest that it misses by refusing a good customer.\n\n{table}\n\nBefore "
        "deciding, the bank sees a credit score.\n\n{likelihood}",
        p=p,
        table=problem,
        likelihood=Grid(likelihood, states, grades, N_("p(x∣θ)")),
    )
    q.ask(
        "Find $r' = \\sum_\\theta l(\\theta, a)\\,p(x \\mid \\theta)\\,\\pi(\\theta)$ for each "
        "score and action.",
        Numbers(Grid(table, grades, actions), places=2),
    )
    q.slip(slips.PRIOR_FORGOTTEN, [[lost * y, missed * x] for x, y in turned(likelihood)])
    q.slip(
        "Those are r″. For r′, do not divide by m(x).",
        [list(c.scores.values()) for c in result.choices.values()],
    )
    q.hint(
        "First multiply each row of the likelihood table by its prior. Each action loses in "
        "only one state, so each sum has one term."
    )
    chances = Grid(likelihood, states, grades)

    @q.solution(
        "First find $p(x \\mid \\theta)\\,\\pi(\\theta)$, by multiplying each row of the "
        "likelihood table by its prior:\n\n{joint}\n\nFor each score, weigh the losses of each "
        "action by that score's column:\n\n{work}",
        joint=board.joint(prior, chances),
        work=board.r_prime(prior, chances, problem),
    )
    def weighted() -> object:
        joint = sp.diag(*prior) * sp.Matrix(likelihood)
        return joint.T * sp.Matrix(rows)

    q.ask("What is the Bayes rule?", Rule(result.rule, actions))
    rule_slips(q, result)
    q.slip(
        "That ignores the score. Choose for each score separately.",
        [c4.bayes(problem).best] * 3,
    )

    @q.solution(
        "For each score, take the action with the smaller $r'$ in (a):\n\n{work}\n\nSo the "
        "rule is {rule}. Dividing by $m(x)$ would give $r''$ and change no choice. Three "
        "comparisons have picked the best of eight rules.",
        work=board.lines(dict(zip(grades, map(board.smallest, table), strict=True))),
        rule=result.rule,
    )
    def rule() -> object:
        return [actions[row.index(min(row))] for row in table]

    q.ask("What is its Bayes risk?", Number(result.value, places=2))
    q.slip(
        "r′ already holds the weight m(x). Do not apply it twice.",
        sum(m * min(row) for m, row in zip(result.marginal.values(), table, strict=True)),
    )
    q.slip("That is the expected loss with no score at all.", c4.bayes(problem).value)
    q.slip(
        "You have added the r″ without their weights m(x).",
        sum(choice.value for choice in result.choices.values()),
    )

    @q.solution(
        "The Bayes risk is the sum of the $r'$ that the rule takes in (b): ${work}$. The code "
        "checks this by the normal form, trying all eight rules.",
        work=board.total([min(row) for row in table]),
    )
    def risk() -> object:
        def bayes_risk(rule: tuple[int, ...]) -> sp.Expr:
            pairs = product(range(2), range(3))
            return sum(prior[i] * likelihood[i][x] * rows[i][rule[x]] for i, x in pairs)

        return min(bayes_risk(rule) for rule in product(range(2), repeat=3))


@written("4.4.8", "What the two forms promise")
def understanding(q: Question) -> None:
    q.choose(
        "Why may the extensive form choose an action for each observation separately?",
        "The Bayes risk is a sum with a term of its own for each x.",
        {
            "The observations are independent of the state.": (
                "If they were, they would tell you nothing."
            ),
            "The Bayes rule has the least risk in every state.": (
                "It seldom does. It is best only on average over the states."
            ),
            "It is an approximation, which is good when the data are accurate.": (
                "The two forms agree exactly, however poor the data."
            ),
        },
    )
    q.hint("For (a), write the Bayes risk as a double sum, and change the order.")
    q.solution(
        "With the sum over x outside, each term holds one choice δ(x), and no choice limits "
        "another. Making each term least makes the sum least."
    )
    q.choose(
        "You toss a fair coin to choose between two rules, whose Bayes risks are 4 and 6. What "
        "is the Bayes risk of doing so?",
        "Exactly 5.",
        {
            "It may be below 4, if the rules err in different states.": (
                "Mixing can lower the worst risk over the states. The Bayes risk is an average, "
                "and behaves differently."
            ),
            "Exactly 6.": "That would be so if the coin always chose the worse rule.",
            "It cannot be found without the prior.": (
                "The prior is already in the two Bayes risks."
            ),
        },
    )
    q.solution(
        "The Bayes risk of a mixture is the same mixture of the Bayes risks: $0.5 \\times 4 + "
        "0.5 \\times 6 = 5$. It is never below the least of them, so a Bayesian has no need of "
        "a coin."
    )
    q.choose(
        "A test is right 95 times in 100, yet its expected value of sample information is "
        "zero. What follows?",
        "One action is Bayes whatever the test says.",
        {
            "The posterior always equals the prior.": (
                "So accurate a test does move the probabilities. Ask whether it moves them far "
                "enough."
            ),
            "The test costs as much as it saves.": (
                "The value of information is reckoned before its cost."
            ),
            "Perfect information would be worthless too.": (
                "A perfect test might change the action where this one cannot."
            ),
        },
    )
    q.hint("For (c), how does information ever lower a loss?")
    q.solution(
        "Information pays only by changing what you do. If the prior or the stakes are "
        "lopsided enough, no result of the test overturns the action that you would have taken "
        "anyway."
    )
