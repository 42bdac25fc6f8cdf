"""§4.4: a report that is given as posteriors."""

import chapter4 as c4
from chapter4.tutor import N_, Grid, Number, Question, Rule, steps, written
from chapter4.tutor.authoring import slips
from chapter4.tutor.bank import board
from chapter4.tutor.bank.tables import COMPLEMENT, also_slip, named, near


@written("4.4.25", "How efficient is the consultant?")
def guest_house(q: Question) -> None:
    columns = near(q, [[160, -80], [90, 0], [30, 30]], step=10)
    columns[2] = [columns[2][0]] * 2  # the rent does not depend on the trade
    m = q.pick(0.4, [0.3, 0.4, 0.6, 0.7])
    up, down = q.pick(0.8, steps(0.6, 0.9, 0.05)), q.pick(0.3, steps(0.1, 0.4, 0.05))
    states, reports = [N_("many visitors"), N_("few visitors")], [N_("hopeful"), N_("gloomy")]
    marginal, after, p = [m, 1 - m], [[up, 1 - up], [down, 1 - down]], m * up + (1 - m) * down
    problem = c4.Problem(payoff=named(columns), states=states, prior=[p, 1 - p])
    study = c4.Experiment.from_posteriors(
        dict(zip(reports, marginal, strict=True)), dict(zip(reports, after, strict=True))
    )
    result, blind = c4.extensive_form(problem, study), c4.bayes(problem).value
    evsi, evpi = c4.evsi(problem, study), c4.evpi(problem)
    q.require(all(len(best) == 1 for best in result.rule.values()) and evsi >= 2)
    q.tell(
        "The owner of a farmhouse can make it a hotel (a1), make it a tea room (a2) or let it "
        "(a3). Her profits are in thousands of yuan.\n\n{table}\n\nA consultant's report will "
        "be hopeful with probability {m}, and otherwise gloomy. Each row below gives the "
        "probabilities of the states after that report.\n\n{after}",
        table=problem,
        m=m,
        after=Grid(after, reports, states, "π(θ∣x)"),
    )
    q.ask("What is the probability of many visitors, before any report?", Number(p))
    q.slip("The two reports are not equally likely.", (up + down) / 2)
    q.slip("Many visitors can follow a gloomy report too.", m * up)
    also_slip(q, COMPLEMENT, 1 - p)
    q.hint("For (a), use the law of total probability, over the two reports.")

    @q.solution(
        "The prior is the average of the posteriors, weighted by the reports' chances: ${work}$.",
        work=board.weighted(marginal, [up, down]),
    )
    def prior() -> object:
        return m * up + (1 - m) * down

    q.ask("What should she do after each report?", Rule(result.rule, problem.actions))
    q.slip(slips.PAYOFF_AS_LOSS, [choice.ranking[-1] for choice in result.choices.values()])
    q.slip(slips.REPORT_IGNORED, [c4.bayes(problem).best] * 2)
    q.hint("The table already holds posteriors. Bayes' formula is not needed again.")

    @q.solution(
        "Weight the profits by the posterior, just as it is given. After a hopeful "
        "report:\n\n{hopeful}\n\nAfter a gloomy one:\n\n{gloomy}\n\nTake the largest each "
        "time. The rule is {rule}.",
        hopeful=board.expected(after[0], problem),
        gloomy=board.expected(after[1], problem),
        rule=result.rule,
    )
    def rule() -> object:
        means = [[t * many + (1 - t) * few for many, few in columns] for t in (up, down)]
        return [f"a{row.index(max(row)) + 1}" for row in means]

    q.ask("What is the report worth? That is, find the EVSI.", Number(evsi, places=2))
    q.slip(slips.PROFIT_AS_VALUE, result.value)
    q.slip("That is the value of perfect information. The report can mislead.", evpi)
    q.slip(
        "You have used the posteriors as if they were likelihoods, and updated a second time.",
        c4.evsi(problem, c4.Experiment(after)),
    )
    bests = [choice.value for choice in result.choices.values()]
    q.slip("The two reports are not equally likely.", sum(bests) / 2 - blind)

    @q.solution(
        "Weight the best profit after each report by that report's chance: ${informed}$. With "
        "no report, use the prior from (a):\n\n{blind}\n\nThe EVSI is the gain over the best "
        "of these, ${work}$.",
        informed=board.weighted(marginal, bests),
        blind=board.expected([p, 1 - p], problem),
        work=board.difference(result.value, blind),
    )
    def worth() -> object:
        best = [max(t * many + (1 - t) * few for many, few in columns) for t in (up, down, p)]
        return m * best[0] + (1 - m) * best[1] - best[2]

    efficiency = c4.value_of_information(problem, study).efficiency
    q.ask(
        "What is the ratio of the EVSI to the EVPI? This is called the report's efficiency.",
        Number(efficiency, places=3),
    )
    q.slip(
        "You have divided the two expected profits. Divide what each adds to having no report.",
        result.value / (blind + evpi),
    )
    q.slip("The EVPI is a gain too. Take off the profit with no report.", evsi / (blind + evpi))
    q.slip("That ratio is upside down. An efficiency is at most 1.", evpi / evsi)
    q.hint("For (d), with perfect information she would earn the largest profit of each row.")

    @q.solution(
        "Knowing the state, she would earn the largest profit of each row, and expect "
        "${perfect}$. So the EVPI is ${evpi}$, and the efficiency is ${work}$. The report "
        "gives that share of what certainty would.",
        perfect=board.weighted([p, 1 - p], [max(row) for row in problem.table]),
        evpi=board.difference(blind + evpi, blind),
        work=board.quotient(evsi, evpi),
    )
    def share() -> object:
        best = {
            t: max(t * many + (1 - t) * few for many, few in columns) for t in (up, down, p, 1, 0)
        }
        informed, perfect = m * best[up] + (1 - m) * best[down], p * best[1] + (1 - p) * best[0]
        return (informed - best[p]) / (perfect - best[p])
