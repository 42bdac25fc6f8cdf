"""Classification: the least conditional risk."""

from collections.abc import Sequence
from typing import Any

import sympy as sp

import chapter4 as c4
from chapter4.tutor import N_, Actions, Grid, Number, Numbers, Question, steps, written
from chapter4.tutor.authoring import slips
from chapter4.tutor.bank import board
from chapter4.tutor.bank.tables import turned

LIKELIEST = N_("That suits the likeliest class. The errors differ in cost, so compare the risks.")
ROWS_ARE_ACTIONS = N_(
    "You have gone down the columns. In this table a row is an action, so go along the rows."
)


def costs(rows: Any, actions: Sequence[str], classes: Sequence[str]) -> tuple[c4.Problem, Grid]:
    """A loss table with a row for each action, to compute with and to print."""
    problem = c4.Problem(loss=rows, rows="actions", actions=actions, states=classes)
    return problem, Grid(rows, actions, classes, N_("loss"))


def risks(problem: c4.Problem, posterior: Sequence[Any]) -> dict[Any, Any]:
    found = c4.minimum_risk(problem, [posterior], classes=problem.states)
    return dict(zip(problem.actions, found.risks[0], strict=True))


def ask_least_risk(q: Question, found: dict[Any, Any], likeliest: str) -> None:
    """Ask for the action, after a part that has asked for the risks."""
    best = [action for action, risk in found.items() if risk == min(found.values())]
    q.ask("Which action has the minimum risk?", Actions(best, found))
    if likeliest in best:
        costliest = max(found, key=found.__getitem__)
        q.slip("The worst case alone does not decide. Take the smallest risk.", costliest)
    else:
        q.slip(LIKELIEST, likeliest)

    @q.solution(
        "For {names}, the risks just found give ${work}$. So choose “{best}”. The largest "
        "posterior alone, which ignores the losses, would suggest “{likeliest}”.",
        names=list(found),
        work=board.smallest(found.values()),
        best=best,
        likeliest=likeliest,
    )
    def least() -> object:
        return [a for a in found if found[a] == min(found.values())]


@written("S.1", "The largest posterior")
def recycling(q: Question) -> None:
    classes = [N_("plastic"), N_("glass"), N_("metal")]
    prior = q.pick([0.6, 0.3, 0.1], [[0.6, 0.3, 0.1], [0.5, 0.4, 0.1], [0.5, 0.3, 0.2]])
    heavy = [q.pick(0.1, steps(0.1, 0.2, 0.05)), q.pick(0.6, steps(0.5, 0.7, 0.1))]
    heavy.append(q.pick(0.8, [0.8, 0.9]))
    middle, rarest = q.pick((1, 2), [(1, 2), (2, 1)])
    prior, heavy = ([row[0], row[middle], row[rarest]] for row in (prior, heavy))
    joint = [p * x for p, x in zip(prior, heavy, strict=True)]
    q.require(joint[middle] > max(joint[0], joint[rarest]))
    table = c4.bayes_table(dict(zip(classes, prior, strict=True)), heavy)
    posterior = dict(table.posterior)
    q.tell(
        "A recycling line sorts containers into three classes $w$. The table gives each "
        "class's share, and the probability that one of its containers tips the scale. The "
        "next container does tip it: this is $x$.\n\n{table}",
        table=Grid([prior, heavy], ["P(w)", "p(x∣w)"], classes),
    )
    q.ask(
        "Which class has the largest posterior probability?",
        Actions(max(classes, key=posterior.__getitem__), classes),
    )
    q.slip("That class has the largest likelihood. Its share counts too.", classes[rarest])
    q.slip("That class has the largest prior. The observation counts too.", classes[0])
    q.hint("All three posteriors have the same denominator, so compare their numerators.")

    @q.solution(
        r"By Bayes' formula, $P(w \mid x) = P(w)\,p(x \mid w) / m(x)$. The numerators are"
        "\n\n{work}\n\n"
        "Dividing all three by $m(x)$ cannot change their order, so the class is {best}.",
        work=board.products(classes, prior, heavy),
        best=classes[middle],
    )
    def largest() -> object:
        joint = [p * x for p, x in zip(prior, heavy, strict=True)]
        return classes[joint.index(max(joint))]

    q.ask(
        "The line puts the container in that class. What is the probability that it is wrong?",
        Number(1 - max(posterior.values()), places=3),
    )
    q.slip(slips.NOT_NORMALISED, 1 - max(joint))
    q.slip(slips.NOT_NORMALISED, sum(joint) - max(joint))
    q.slip("That is the probability that it is right.", max(posterior.values()))
    q.rounded_early(lambda r: sum(r(p) for p in posterior.values()) - r(max(posterior.values())))
    q.hint("To choose a class you could skip $m(x)$. To give a probability you cannot.")

    @q.solution(
        r"The three products $P(w)\,p(x \mid w)$ sum to $m(x) = {total}$. The line is "
        r"wrong unless the container is of the class chosen, which leaves $1 - \max_w P(w "
        r"\mid x) = {work}$.",
        total=board.total(joint),
        work=board.step(1 - posterior[classes[middle]], "1 - # / #", max(joint), sum(joint)),
    )
    def error() -> object:
        return 1 - max(joint) / sum(joint)


@written("S.2", "Probably fine, but is that enough?")
def weld(q: Question) -> None:
    classes, actions = [N_("sound"), N_("flawed")], [N_("accept"), N_("reweld")]
    redo, failure = q.pick(3, range(2, 7)), q.pick(40, range(30, 81, 10))
    flawed = q.pick(0.2, [0.02, 0.04, 0.05, 0.1, 0.15, 0.2, 0.3])
    rows, posterior = [[0, failure], [redo, redo + q.pick(2, [1, 2])]], [1 - flawed, flawed]
    problem, table = costs(rows, actions, classes)
    q.tell(
        "From an X-ray $x$, a classifier gives a weld a probability of {flawed} of being "
        "flawed. The losses are in hundreds of yuan, with a row for each action.\n\n{table}",
        flawed=flawed,
        table=table,
    )
    found = risks(problem, posterior)
    q.require(len(set(found.values())) == 2)
    q.ask(r"Find the conditional risk $R(\alpha \mid x)$ of each action.", Numbers(found))
    q.slip(ROWS_ARE_ACTIONS, posterior @ problem.table.T)
    q.slip("The two classes' probabilities have changed places.", risks(problem, posterior[::-1]))
    q.hint(r"$R(\alpha_k \mid x) = \sum_j \lambda_{{kj}} P(w_j \mid x)$, along row $k$.")

    @q.solution(
        r"$R(\alpha_k \mid x) = \sum_j \lambda_{{kj}} P(w_j \mid x)$: weight each action's "
        "row of losses by the posterior ({posterior}), and add.\n\n{work}",
        posterior=posterior,
        work=board.expected(posterior, problem),
    )
    def along_rows() -> object:
        return list(sp.Matrix(rows) * sp.Matrix(posterior))

    ask_least_risk(q, found, actions[0])


@written("S.3", "A missed gain is a loss")
def shares(q: Question) -> None:
    gain, drop = q.pick(6, range(4, 10)), q.pick(14, range(10, 21))
    classes, actions = [N_("rises"), N_("falls")], [N_("buy"), N_("stay out")]
    problem, table = costs([[-gain, drop], [gain, -drop]], actions, classes)
    q.tell(
        "A holding of shares will either rise by {gain} thousand yuan or fall by {drop} "
        "thousand. An investor counts a gain as a negative loss. If she stays out, she counts "
        "a gain that she missed as a loss, and a fall that she escaped as a gain.",
        gain=gain,
        drop=drop,
    )
    q.ask("Write her loss table, in thousands of yuan.", Numbers(table))
    q.slip(
        "Those are payoffs. In a loss table, a gain is negative.",
        [[gain, -drop], [-gain, drop]],
    )
    q.slip(
        "That is her cash alone. She also counts what she missed or escaped.",
        [[-gain, drop], [0, 0]],
    )
    q.hint("Fill in the row for buying first. What does staying out do to each entry?")

    @q.solution(
        "A gain is a negative loss. Buying gains {gain} on a rise and loses {drop} on a "
        "fall, so its row is $(-{gain}, {drop})$. Staying out misses that gain and "
        "escapes that fall, so its row is $({gain}, -{drop})$.",
    )
    def losses() -> object:
        buying = [-gain, drop]
        return [buying, [-x for x in buying]]

    threshold = min(v[0] for v in c4.bayes_region(problem, actions[0]).vertices)
    q.ask(
        "Above what probability of a rise should she buy?",
        Number(threshold, places=3),
    )
    q.slip("That is the probability of a fall at which she is indifferent.", 1 - threshold)
    q.slip("Even odds would be the threshold only if rise and fall were equal in size.", 0.5)
    q.hint("Call the probability $p$, and set the two conditional risks equal.")

    @q.solution(
        "If a rise has probability $p$, buying risks ${drop}(1 - p) - {gain}p$, and "
        "staying out risks the opposite. Buying is better when its risk is negative, "
        "which is above $p = {work}$. Counting only cash, with a row of zeros, gives the "
        "same threshold: her bookkeeping doubles the gap between the risks but keeps its "
        "sign.",
        work=board.share(drop, gain),
    )
    def tie() -> object:
        p = sp.Symbol("p")
        return sp.solve(drop * (1 - p) - gain * p)[0]


@written("S.5", "Three classes, three treatments")
def leaves(q: Question) -> None:
    classes = [N_("healthy"), N_("mildew"), N_("blight")]
    actions = [N_("do nothing"), N_("spray"), N_("uproot")]
    spray, uproot = q.pick(10, [10, 15]), q.pick(60, [30, 40, 50, 60])
    rows = [
        [0, q.pick(40, [30, 40, 50]), q.pick(200, [150, 200, 250])],
        [spray, spray, q.pick(120, [80, 100, 120])],
        [uproot] * 3,
    ]
    prior = q.pick([0.8, 0.1, 0.1], [[0.8, 0.1, 0.1], [0.7, 0.2, 0.1]])
    spotted = [q.pick(0.2, [0.2, 0.3]), q.pick(0.6, [0.5, 0.6]), q.pick(0.7, [0.7, 0.8, 0.9])]
    joint = [p * x for p, x in zip(prior, spotted, strict=True)]
    q.require(joint[0] > max(joint[1:]) and (1000 * joint[0] / sum(joint)) % 1)  # needs rounding
    problem, table = costs(rows, actions, classes)
    posterior = list(c4.bayes_table(prior, spotted).posterior.values())
    q.tell(
        "A camera in a greenhouse finds spots, $x$, on a tomato plant. The first table gives "
        "the share of each class of plant, and how often it has spots. The second gives the "
        "losses in yuan, with a row for each action.\n\n{chances}\n\n{table}",
        chances=Grid([prior, spotted], ["P(w)", "p(x∣w)"], classes),
        table=table,
    )
    q.ask(
        "Find the posterior probability of each class.",
        Numbers(dict(zip(classes, posterior, strict=True)), places=3),
    )
    q.slip(slips.NOT_NORMALISED, joint)
    q.slip(slips.PRIOR_FORGOTTEN, [x / sum(spotted) for x in spotted])
    q.hint("Keep the posterior as fractions. Large losses magnify a small rounding error.")

    @q.solution(
        r"By Bayes' formula, $P(w \mid x) = P(w)\,p(x \mid w) / m(x)$. The numerators are"
        "\n\n{products}\n\nDivide each by their sum, $m(x) = {total}$.\n\n{work}",
        products=board.products(classes, prior, spotted),
        total=board.total(joint),
        work=board.normalised(classes, joint),
    )
    def normalised() -> object:
        joint = sp.diag(*prior) * sp.Matrix(spotted)
        return list(joint / sum(joint))

    found = risks(problem, posterior)
    q.ask(r"Find the conditional risk $R(\alpha \mid x)$ of each action.", Numbers(found, 2))
    q.slip(ROWS_ARE_ACTIONS, risks(costs(turned(rows), actions, classes)[0], posterior))
    q.slip(slips.NOT_NORMALISED, joint @ problem.table)
    q.slip("You have weighted by the prior. The spots have changed it.", prior @ problem.table)
    q.rounded_early(lambda r: [r(p) for p in posterior] @ problem.table)
    q.rounded_early(lambda r: [*([r(p) for p in posterior] @ problem.table)[:2], uproot])

    @q.solution(
        r"$R(\alpha_k \mid x) = \sum_j \lambda_{{kj}} P(w_j)\,p(x \mid w_j) / m(x)$. "
        "Weight each row of losses by prior × likelihood, and divide by $m(x)$ last, so "
        "that nothing is rounded on the way.\n\n{work}",
        work=board.per_action(lambda losses: board.given_x(joint, losses), problem),
    )
    def divide_last() -> object:
        return list(sp.Matrix(rows) * sp.Matrix(joint) / sum(joint))

    ask_least_risk(q, found, actions[0])
