"""§4.1: the pessimist, the optimist, Hurwicz and Laplace."""

import chapter4 as c4
from chapter4.tutor import N_, Actions, Numbers, Question, Rule, written
from chapter4.tutor.authoring import slips
from chapter4.tutor.bank import board
from chapter4.tutor.bank.tables import as_losses, as_payoffs, ask_best, named, near, turned


@written("4.1.1", "The pessimist's route")
def courier(q: Question) -> None:
    columns = named(q.shuffle(near(q, [[25, 40, 70], [40, 50, 55], [30, 65, 45]], step=5)))
    problem = c4.Problem(loss=columns, states=[N_("quiet"), N_("rush hour"), N_("roadworks")])
    choice = c4.wald(problem)
    q.require(len(choice.best) == 1)
    q.tell(
        "A courier can take one of three routes to the airport, and knows nothing about "
        "today's traffic. Her loss is the time on the road, in minutes.\n\n{table}",
        table=problem,
    )
    q.ask("What is the worst outcome of each route?", Numbers(choice.scores))
    q.slip(slips.LOSS_AS_PAYOFF, c4.optimist(problem).scores)
    q.slip(slips.TABLE_TURNED, [max(row) for row in turned(columns.values())])
    q.hint("A route is a column. Wald's criterion takes the route whose worst outcome is mildest.")

    @q.solution(
        "The worst outcome of a route is its longest time, so take the largest entry of its "
        "column:\n\n{work}",
        work=board.per_action(board.largest, problem),
    )
    def worst() -> object:
        return {route: max(times) for route, times in columns.items()}

    ask_best(q, N_("Which route does Wald's criterion choose?"), choice)


@written("4.1.2", "Hope and fear, with profits")
def crops(q: Question) -> None:
    table = [[5, 9, 18], [8, 10, 9], [13, 8, 2], [5, 14, 7]]
    columns = named(q.shuffle(near(q, table)))
    problem = c4.Problem(payoff=columns, states=[N_("dry year"), N_("usual year"), N_("wet year")])
    wald, optimist = c4.wald(problem), c4.optimist(problem)
    q.require(len(wald.best) == 1)
    q.ask(
        "A grower has moved to a valley with no weather records. The table gives his profit "
        "from four crops, in thousands of yuan.\n\n{table}\n\nWhich crop would Wald choose, "
        "and which the optimist?",
        Rule({N_("Wald"): wald.best, N_("optimist"): optimist.best}, columns),
        table=problem,
    )
    misread = as_losses(problem)
    q.slip(slips.PAYOFF_AS_LOSS, [c4.wald(misread).best, c4.optimist(misread).best])
    q.slip("The two have changed places. Wald is the pessimist.", [optimist.best, wald.best])
    q.hint(
        "With profits, a crop's worst outcome is its smallest entry, and both people want a "
        "large score."
    )

    @q.solution(
        "Wald judges a crop by its smallest profit:\n\n{worst}\n\nThe largest of these is "
        "{wald.value}, so he chooses {wald.best}. The optimist judges a crop by its largest "
        "profit:\n\n{best}\n\nThe largest of these is {optimist.value}, so he chooses "
        "{optimist.best}.",
        worst=board.per_action(board.smallest, problem),
        best=board.per_action(board.largest, problem),
        wald=wald,
        optimist=optimist,
    )
    def solve() -> object:
        cautious = max(columns, key=lambda crop: min(columns[crop]))
        hopeful = max(columns, key=lambda crop: max(columns[crop]))
        return [cautious, hopeful]


@written("4.1.3", "Hurwicz's blend")
def heating(q: Question) -> None:
    columns = named(q.shuffle(near(q, [[4, 10, 20], [13, 8, 16], [11, 14, 10]])))
    optimism = q.pick(0.7, [0.2, 0.3, 0.4, 0.6, 0.7, 0.8])
    problem = c4.Problem(loss=columns)
    choice = c4.hurwicz(problem, optimism)
    q.tell(
        "A school compares three heating systems under three scenarios for fuel prices. The "
        "table gives the yearly bill, in thousands of yuan. The head's coefficient of optimism "
        "is $\\lambda = {optimism}$.\n\n{table}",
        table=problem,
        optimism=optimism,
    )
    q.ask("Find each system's Hurwicz score.", Numbers(choice.scores))
    q.slip(slips.LAMBDA_SWAPPED, c4.hurwicz(problem, 1 - optimism).scores)
    q.slip(
        "You have blended the first and last rows. Each action has its own best and worst state.",
        [optimism * x[0] + (1 - optimism) * x[-1] for x in columns.values()],
    )
    q.hint("Optimism is the weight on the best outcome, which here is the smallest bill.")

    @q.solution(
        "The score is λ × best outcome + (1 − λ) × worst outcome. A system's best outcome is "
        "its smallest bill and its worst is its largest; the middle bill plays no part. With "
        "$\\lambda = {optimism}$:\n\n{work}",
        work=board.per_action(
            lambda x: board.weighted([optimism, 1 - optimism], [min(x), max(x)]), problem
        ),
    )
    def blend() -> object:
        return [optimism * min(x) + (1 - optimism) * max(x) for x in columns.values()]

    ask_best(q, N_("Which system does Hurwicz's criterion choose?"), choice)


@written("4.1.5", "Laplace and the four warehouses")
def warehouses(q: Question) -> None:
    first, other = near(q, [[6, 12, 7, 9], [11, 5, 10, 8]], spread=2)
    second = [*other[:3], sum(first) - sum(other[:3])]
    dearer = near(q, [[10, 9, 9, 10], [4, 15, 13, 8]])
    q.require(second[3] > 2 and all(sum(x) > sum(first) for x in dearer))
    columns = named(q.shuffle([first, second, *dearer]))
    problem = c4.Problem(loss=columns)
    q.ask(
        "A firm will build a warehouse at one of four sites, without knowing in which of four "
        "regions its sales will grow. The table gives the delivery costs, in yuan a "
        "parcel.\n\n{table}\n\nWhat is best by Laplace's criterion?",
        Actions(c4.laplace(problem).best, columns),
        table=problem,
    )
    q.slip(slips.LOSS_AS_PAYOFF, c4.laplace(as_payoffs(problem)).best)
    q.slip(
        "That is Wald's choice. Laplace counts every state, not just the worst.",
        c4.wald(problem).best,
    )
    q.hint("With equal probabilities, comparing means is the same as comparing column sums.")

    @q.solution(
        "Laplace takes the states as equally likely, so a site's score is the mean of its "
        "column:\n\n{work}\n\nThe smallest mean is best. Two sites share it, and both belong "
        "in the answer: {best}.",
        work=board.per_action(board.mean, problem),
        best=c4.laplace(problem).best,
    )
    def solve() -> object:
        sums = {site: sum(costs) for site, costs in columns.items()}
        return [site for site in sums if sums[site] == min(sums.values())]


@written("4.1.7", "What each criterion looks at")
def understanding(q: Question) -> None:
    q.choose(
        "All but one column of a loss table are hidden. Which score of that action can you not "
        "work out?",
        "Savage's",
        {
            "Wald's": "The worst loss of an action is in its own column.",
            "Laplace's": "The mean loss of an action needs only its own column.",
            "Hurwicz's, for a given λ": (
                "The best and the worst loss of an action are both in its own column."
            ),
        },
    )
    q.hint("For (a), write down each score's formula and see which entries it uses.")
    q.solution(
        "A regret is measured from the best action in each state, so Savage's score depends on "
        "the other columns. That is why a new action can reorder the old ones."
    )
    q.choose(
        "A tax must be paid in one of the states, whatever you do. Which two criteria are sure "
        "to rank the actions as before?",
        "Savage and Laplace",
        {
            "Wald and Savage": (
                "A large tax moves every action's worst case into that state, where the order may "
                "be different."
            ),
            "Laplace and the optimist": (
                "The tax can spoil one action's best case and leave another's alone."
            ),
            "Wald and Hurwicz": (
                "The tax can change which state is an action's worst, and both of these depend on "
                "that."
            ),
        },
    )
    q.hint("For (b), add 100 to one row. What happens to the regrets? To the column sums?")
    q.solution(
        "The tax raises a whole row, and its least entry with it, so no regret changes. It "
        "also raises every column sum by the same amount. Savage and Laplace therefore keep "
        "Milnor's fifth requirement."
    )
