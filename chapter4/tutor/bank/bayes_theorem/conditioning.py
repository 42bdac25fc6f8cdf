"""§4.3: reading conditional probabilities."""

import sympy as sp

import chapter4 as c4
from chapter4.tutor import N_, Grid, Number, Numbers, Question, written
from chapter4.tutor.authoring import slips
from chapter4.tutor.bank import board
from chapter4.tutor.bank.tables import COMPLEMENT, TURNED_ROUND, also_slip


@written("4.3.1", "Which way round is the condition?")
def deliveries(q: Question) -> None:
    late, on_time = q.draw([12, 18], range(4, 25, 2)), q.draw([108, 62], range(40, 121, 4))
    total = sum(late) + sum(on_time)
    q.tell(
        "A shop has counted its parcels. One of them is picked at random.\n\n{table}",
        table=Grid(
            list(zip(late, on_time, strict=True)),
            [N_("by road"), N_("by rail")],
            [N_("late"), N_("on time")],
        ),
    )
    sent = [x + y for x, y in zip(late, on_time, strict=True)]
    late_given = [sp.Rational(x, n) for x, n in zip(late, sent, strict=True)]
    update = c4.bayes_table([sp.Rational(n, total) for n in sent], late_given)
    road_given = [sp.Rational(column[0], sum(column)) for column in (late, on_time)]
    by_road = c4.bayes_table([sp.Rational(sum(c), total) for c in (late, on_time)], road_given)
    both = N_("That is the probability of both events. Divide by that of the one you are given.")

    q.ask(
        "It came by road. What is the probability that it was late?",
        Number(by_road.posterior["θ1"], 3),
    )
    q.slip(both, sp.Rational(late[0], total))
    q.slip("You have kept the late parcels. Keep those that came by road.", update.posterior["θ1"])
    also_slip(q, COMPLEMENT, by_road.posterior["θ2"])
    q.hint("Cover up the parcels that do not fit what you are told. Take a share of the rest.")

    @q.solution(
        "Keep only the parcels that fit what you are told, those that came by road. Of these, "
        "{late[0]} were late and {on_time[0]} on time. So P(late ∣ by road) is ${work}$.",
        late=late,
        on_time=on_time,
        work=board.share(late[0], on_time[0]),
    )
    def within_the_row() -> object:
        return sp.Rational(late[0], late[0] + on_time[0])

    q.ask(
        "Suppose instead you know only that it was late. How probable is it that it came by road?",
        Number(update.posterior["θ1"], 3),
    )
    q.slip(TURNED_ROUND, late_given[0])
    also_slip(q, COMPLEMENT, update.posterior["θ2"])
    q.slip(both, sp.Rational(late[0], total))

    @q.solution(
        "Now keep only the late parcels. Of these, {late[0]} came by road and {late[1]} by "
        "rail. So P(by road ∣ late) is ${work}$.",
        work=board.share(*late),
    )
    def within_the_column() -> object:
        return sp.Rational(late[0], sum(late))


@written("4.3.3", "Reading a likelihood table")
def survey(q: Question) -> None:
    prior = q.probabilities([0.2, 0.5, 0.3])
    table = [
        sorted(q.probabilities([0.6, 0.3, 0.1]), reverse=True),
        q.pick([0.2, 0.6, 0.2], [[0.2, 0.6, 0.2], [0.3, 0.5, 0.2], [0.1, 0.6, 0.3]]),
        sorted(q.probabilities([0.1, 0.2, 0.7])),
    ]
    k = q.pick(0, [0, 2])
    states, reports = [N_("high"), N_("medium"), N_("low")], [N_("good"), N_("fair"), N_("poor")]
    column = [row[k] for row in table]
    update = c4.bayes_table(dict(zip(states, prior, strict=True)), column)
    products = [p * chance for p, chance in zip(prior, column, strict=True)]
    q.ask(
        "Demand for a new drink will be high, medium or low, with probabilities {prior}. The "
        "table gives the chance of each result of a trial sale, for each level of demand."
        "\n\n{table}\n\nThe result is “{report}”. Find the posterior.",
        Numbers(update.posterior, places=3),
        prior=prior,
        table=Grid(table, states, reports, N_("p(x∣θ)")),
        report=reports[k],
    )
    q.slip(slips.LIKELIHOOD_TURNED, c4.bayes_table(prior, table[k]).posterior)
    q.slip(slips.NOT_NORMALISED, products)
    q.slip(slips.PRIOR_FORGOTTEN, [chance / sum(column) for chance in column])
    also_slip(q, TURNED_ROUND, column)
    q.hint("You need one column of the table. It does not have to sum to 1.")

    @q.solution(
        "By Bayes' formula, posterior = prior × likelihood / $m(x)$. The likelihoods are the "
        "column for “{report}”. Multiply each by its prior:\n\n{products}\n\nTheir sum is "
        "$m(x) = {m}$. Divide each by it:\n\n{work}",
        products=board.products(states, prior, column),
        m=board.total(products),
        work=board.normalised(states, products),
    )
    def solve() -> object:
        products = [p * row[k] for p, row in zip(prior, table, strict=True)]
        return [x / sum(products) for x in products]


@written("4.3.4", "What the likelihood does not tell you")
def likelihood_ratio(q: Question) -> None:
    q.choose(
        "An observation is ten times as probable in state θ1 as in θ2. What must be true?",
        "The odds of θ1 against θ2 are now ten times what they were.",
        {
            "θ1 is now ten times as probable as θ2.": (
                "That holds only if the two were equally probable beforehand."
            ),
            "θ1 is now ten times as probable as it was.": (
                "Try a prior of one half: no probability can be ten times that."
            ),
            "The observation is very probable in state θ1.": (
                "Both likelihoods could be tiny. You know only their ratio."
            ),
        },
    )
    q.hint("Write Bayes' formula for each of the two states, and divide one by the other.")
    q.solution(
        "Divide Bayes' formula for θ1 by that for θ2. Then $m(x)$ cancels: "
        "$$\\frac{{\\pi(\\theta_1 \\mid x)}}{{\\pi(\\theta_2 \\mid x)}} = "
        "\\frac{{\\pi(\\theta_1)}}{{\\pi(\\theta_2)}} \\times \\frac{{p(x \\mid "
        "\\theta_1)}}{{p(x \\mid \\theta_2)}}.$$ So the posterior odds are the prior odds "
        "times the likelihood ratio, which is ten."
    )
