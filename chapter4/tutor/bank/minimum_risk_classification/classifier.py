"""Classification: from counts to a classifier."""

import sympy as sp

import chapter4 as c4
from chapter4.tutor import N_, Grid, Number, Numbers, Question, Rule, written
from chapter4.tutor.authoring import slips
from chapter4.tutor.bank import board
from chapter4.tutor.bank.minimum_risk_classification.conditional_risk import LIKELIEST, costs
from chapter4.tutor.bank.minimum_risk_classification.succession import next_chance


@written("S.9", "Sorting apples: from counts to a classifier")
def apples(q: Question) -> None:
    classes, marks = (
        [N_("sound"), N_("rotten")],
        [N_("no spot"), N_("small spot"), N_("large spot")],
    )
    actions = [N_("pack"), N_("discard"), N_("inspect")]
    spotted, hidden = q.pick(7, range(5, 10)), q.pick(4, range(2, 6))
    slight = q.pick(14, range(11, 18))
    counts = [[47 - spotted, spotted, 0], [hidden, slight, 47 - hidden - slight]]
    rotten, complaint = q.pick(0.1, [0.1, 0.2]), q.pick(200, [200, 250, 300])
    waste, look = q.pick(50, [40, 50, 60]), q.pick(20, [18, 20, 22])
    rows, prior = [[0, complaint], [waste, 0], [look, look]], [1 - rotten, rotten]
    likelihood = [[next_chance(k, sum(row), outcomes=3) for k in row] for row in counts]
    problem, table = costs(rows, actions, classes)
    form = c4.extensive_form(problem.with_prior(prior), c4.Experiment(likelihood, marks))
    posteriors = [list(form.posteriors[x].values()) for x in marks]
    chances, marginal = [row[1] for row in posteriors], list(form.marginal.values())
    q.tell(
        "A packing house photographs 47 apples known to be sound and 47 known to be rotten "
        "inside, and counts what the camera sees.\n\n{counts}\n\nOf the apples on its belt, "
        "{rotten:%} are rotten. Each can be packed, discarded, or inspected by hand, which "
        "never errs. Losses are in fen, hundredths of a yuan.\n\n{table}",
        counts=Grid(counts, classes, marks),
        rotten=rotten,
        table=table,
    )
    q.ask(
        r"Estimate $p(x \mid w)$ in the manner of the rule of succession: add 1 to each of the "
        "six counts, then turn each class's counts into proportions. Use these from here on.",
        Numbers(Grid(likelihood, classes, marks)),
    )
    q.slip(
        "Three counts have grown by 1, so each class's total has grown by 3.",
        [[sp.Rational(k + 1, 49) for k in row] for row in counts],
    )
    q.slip(
        "You have divided by the total of both classes. Each row must sum to 1.",
        [[p / 2 for p in row] for row in likelihood],
    )
    q.hint("Each row of likelihoods sums to 1.")

    @q.solution(
        "Add 1 to each count, and so 3 to each class's total.\n\n{work}\n\n"
        "Without the added counts, a large spot would prove an apple rotten, only because "
        "none of 47 sound ones happened to have one.",
        work=board.table(
            classes,
            marks,
            lambda w, x: board.step(likelihood[w][x], r"\frac{# + 1}{47 + 3}", counts[w][x]),
        ),
    )
    def smoothed() -> object:
        return [[sp.Rational(k + 1, sum(row) + 3) for k in row] for row in counts]

    q.ask(
        "For each thing that the camera can see, find the probability that the apple is rotten.",
        Numbers(dict(zip(marks, chances, strict=True)), places=3),
    )
    joint = [[p * x for x in row] for p, row in zip(prior, likelihood, strict=True)]
    q.slip(
        "Half of the photographed apples were rotten, by design. Use the share on the belt.",
        [bad / (good + bad) for good, bad in zip(*likelihood, strict=True)],
    )
    q.slip(slips.NOT_NORMALISED, joint[1])
    q.hint("The photographs give the likelihoods. The prior comes from the belt.")

    columns = dict(zip(marks, zip(*joint, strict=True), strict=True))

    @q.solution(
        "The prior is the share on the belt. Multiply it by each likelihood, to get "
        r"$P(w)\,p(x \mid w)$."
        "\n\n{products}\n\n"
        "A column sums to $m(x)$. By Bayes' formula, the posterior is the rotten apples' "
        "part of that sum.\n\n{work}",
        products=board.joint(prior, Grid(likelihood, classes, marks)),
        work=board.lines({x: board.share(bad, good) for x, (good, bad) in columns.items()}),
    )
    def posterior() -> object:
        joint = sp.diag(*prior) * sp.Matrix(likelihood)
        return [joint[1, x] / sum(joint[:, x]) for x in range(3)]

    q.ask("Find the minimum-risk rule.", Rule(form.rule, actions))
    likeliest = [int(bool(2 * p > 1)) for p in chances]
    q.slip(LIKELIEST, [actions[k] for k in likeliest])
    conditional = [list(form.choices[x].scores.values()) for x in marks]

    @q.solution(
        r"$R(\alpha_k \mid x) = \sum_j \lambda_{{kj}} P(w_j)\,p(x \mid w_j) / m(x)$. For "
        "each observation and action, this is\n\n{work}\n\n"
        "For each observation take the action of least risk. The rule is {rule}.",
        work=board.lines(
            {
                (x, action): board.given_x(columns[x], row)
                for x in marks
                for action, row in zip(actions, rows, strict=True)
            }
        ),
        rule=form.rule,
    )
    def rule() -> object:
        risks = (sp.Matrix(rows) * sp.Matrix(joint)).T.tolist()
        return [actions[row.index(min(row))] for row in risks]

    least = [min(row) for row in conditional]
    q.ask("What is that rule's expected loss on an apple from the belt?", Number(form.value, 2))
    q.slip("The three observations are not equally common. Weight by m(x).", sum(least) / 3)
    q.slip("You have added the conditional risks. Weight each by m(x).", sum(least))
    q.rounded_early(
        lambda r: sum(
            m * min(complaint * r(p), waste * (1 - r(p)), look)
            for m, p in zip(marginal, chances, strict=True)
        )
    )
    q.hint("A rule's overall risk is the mean of its conditional risks, weighted by $m(x)$.")

    @q.solution(
        r"Weight the least risk of each observation by how often it occurs: $\sum_x m(x) "
        r"\min_k R(\alpha_k \mid x) = {work}$.",
        work=board.weighted(marginal, least),
    )
    def overall() -> object:
        weighted = sp.Matrix(rows) * sp.Matrix(joint)
        return sum(min(weighted[:, x]) for x in range(3))

    naive = sum(m * row[k] for m, row, k in zip(marginal, conditional, likeliest, strict=True))
    q.ask(
        "A simpler machine packs an apple if it is more likely sound than rotten, and "
        "otherwise discards it. What is its expected loss on an apple?",
        Number(naive, places=2),
    )
    errors = sum(map(min, *joint))
    q.slip("That is how often it errs. Weight each error by its loss.", errors)
    q.slip("Discarding a sound apple is a loss too.", complaint * sum(joint[1][:2]))

    @q.solution(
        "Rotten is the likelier class only with a large spot, so the machine discards "
        r"only those apples. Adding $P(w)\,p(x \mid w)$, it packs a rotten apple with "
        "probability ${packed}$, and discards a sound one with probability {wasted}. Its "
        "expected loss is ${work}$, against {value:.2f} for the minimum-risk rule.",
        packed=board.total(joint[1][:2]),
        wasted=joint[0][2],
        work=board.weighted([sum(joint[1][:2]), joint[0][2]], [complaint, waste]),
        value=form.value,
    )
    def simpler() -> object:
        pairs = zip(*joint, strict=True)
        return sum(complaint * bad if good > bad else waste * good for good, bad in pairs)

    unmarked = [row[0] for row in likelihood]
    limit = max(v[1] for v in c4.bayes_region(problem, actions[0], unmarked).vertices)
    q.ask(
        "Late in the season more apples are rotten, with the same likelihoods. Above what "
        "share of rotten apples is packing no longer best for an apple with no spot?",
        Number(limit, places=3),
    )
    cut = sp.Rational(look, complaint)
    q.slip("That threshold is for the posterior. Which prior leads to it?", cut)
    q.slip(
        "Discarding overtakes packing there, but another action does so sooner.",
        waste * unmarked[0] / (waste * unmarked[0] + complaint * unmarked[1]),
    )
    q.rounded_early(
        lambda r: r(cut) * unmarked[0] / (r(cut) * unmarked[0] + (1 - r(cut)) * unmarked[1])
    )
    q.hint("Find the posterior at which packing stops being best, then work back to the prior.")

    @q.solution(
        "At a posterior $p$ of rot, packing risks ${complaint}p$. Inspecting overtakes it "
        "at $p = {cut}$, before discarding does at $p = {later}$. With a share $s$ of "
        "rotten apples, an apple with no spot has $p = {on_rotten}s / ({on_rotten}s + "
        "{on_sound}(1 - s))$. So the tie with inspecting is where $({complaint} - {look}) "
        r"\times {on_rotten}s = {look} \times {on_sound}(1 - s)$, which gives $s = "
        "{work}$.",
        complaint=complaint,
        look=look,
        cut=board.quotient(look, complaint),
        later=board.share(waste, complaint),
        on_sound=unmarked[0],
        on_rotten=unmarked[1],
        work=board.share(look * unmarked[0], (complaint - look) * unmarked[1]),
    )
    def season() -> object:
        s = sp.Symbol("s")
        packing, *rivals = sp.Matrix(rows) * sp.Matrix([unmarked[0] * (1 - s), unmarked[1] * s])
        return min(sp.solve(packing - rival)[0] for rival in rivals)
