"""Beyond the mean: the risk profile of a plan, and a tree rolled back in utilities."""

import sympy as sp

from chapter4 import Chance, Decision, roll_back
from chapter4.tutor import N_, Number, Numbers, Question, written
from chapter4.tutor.authoring import slips
from chapter4.tutor.bank import board
from chapter4.tutor.bank.decision_trees import rolling
from chapter4.tutor.bank.decision_trees.rolling import ask_first_move, moves, solved
from chapter4.tutor.bank.tables import COMPLEMENT


@written("T.11", "The risk profile of a claim")
def claim(q: Question) -> None:
    debt, offer = q.pick(120, [100, 120, 140]), q.pick(50, [45, 50, 55])
    fee, costs, raised = q.pick(4, [3, 4, 5]), q.pick(10, [8, 10, 12]), q.pick(60, [60, 65, 70])
    pays, offers = q.pick(0.2, [0.1, 0.2]), q.pick(0.3, [0.2, 0.3, 0.4])
    award = q.pick([0.5, 0.3, 0.2], [[0.5, 0.3, 0.2], [0.6, 0.3, 0.1], [0.5, 0.4, 0.1]])
    sums = [debt, debt // 2, 0]
    verdicts = [N_("all"), N_("half"), N_("nothing")]
    court = Chance(dict(zip(verdicts, zip(award, sums, strict=True), strict=True))) - costs
    sue, haggles, refuses = N_("sue"), N_("offers more"), 1 - pays - offers
    reply = Chance(
        {
            N_("pays up"): (pays, debt),
            haggles: (offers, Decision({N_("settle"): raised, N_("go to trial"): court})),
            N_("holds out"): (refuses, court),
        }
    )
    result = solved(Decision({N_("settle"): offer, sue: reply - fee}))
    q.require(result.best == (sue,) and result.at(sue, haggles).best == ("go to trial",))
    q.tell(
        "A customer owes a supplier {debt}, and offers {offer} to settle. The supplier can "
        "instead sue, for a fee of {fee}. The customer then pays in full with probability "
        "{pays}, raises the offer to {raised} with probability {offers}, or else holds out. If "
        "it holds out, or the new offer is refused, there is a trial, which costs the supplier "
        "{costs} more. The court awards all of the debt, half or nothing, with probabilities "
        "{award}. No costs are recovered. The supplier maximises its expected net receipts; "
        "all money is in tens of thousands of yuan.",
        debt=debt,
        offer=offer,
        fee=fee,
        pays=pays,
        raised=raised,
        offers=offers,
        costs=costs,
        award=award,
    )
    q.ask("What is the expected payoff of suing, after all costs?", Number(result.value, 1))
    q.slip(rolling.COST_FORGOTTEN, result.value + fee)
    q.slip(rolling.COST_FORGOTTEN, result.value + (1 - pays) * costs)
    q.slip(rolling.COST_TWICE, result.value - fee)
    q.slip(rolling.AVERAGED, rolling.averaged(result).at(sue).value)
    q.hint("Decide first whether the new offer would be taken.")

    @rolling.rolled_back(q, result)
    def suing() -> object:
        trial = award[0] * debt + award[1] * debt / 2 - costs
        return pays * debt + offers * max(raised, trial) + (1 - pays - offers) * trial - fee

    outcomes, profile = [*result.profile][::-1], [*result.profile.values()][::-1]
    q.ask(
        "The best plan ends with one of these net sums: {outcomes}. Find the probability of "
        "each, in that order.",
        Numbers(profile, places=3),
        outcomes=outcomes,
    )
    q.slip(
        "Two paths lead to a trial. Add the probabilities of the ends with the same sum.",
        [pays, *(refuses * x for x in award)],
    )
    q.slip("Those hold once there is a trial. Multiply along the whole path.", [pays, *award])
    q.hint("Follow only the branches that are not pruned, and multiply along each path.")

    @q.solution(
        "The net sum is {outcomes[0]} if the customer pays up, with probability {pays}. The "
        "plan refuses the new offer, so both other replies lead to a trial. Add their "
        "probabilities, and multiply by that of each award:\n\n{work}",
        work=board.lines(
            {
                y: board.step(chance, "(# + #) \\times #", offers, refuses, x)
                for y, chance, x in zip(outcomes[1:], profile[1:], award, strict=True)
            }
        ),
    )
    def risk_profile() -> object:
        return [pays, *((1 - pays) * chance for chance in award)]

    worse = [chance for y, chance in result.profile.items() if y < offer]
    q.require(len(worse) == 2)
    q.ask(
        "What is the probability that the best plan ends with less than the first offer?",
        Number(sum(worse), places=3),
    )
    q.slip(COMPLEMENT, 1 - sum(worse))
    q.slip("Half of the debt, once the costs are paid, is less than the offer too.", worse[0])

    @q.solution(
        "Add the probabilities in (b) of the sums below {offer}: ${work}$. The plan is best "
        "on average, and yet this often it does worse than settling at once.",
        work=board.total(worse[::-1]),
    )
    def regretted() -> object:
        return sum(profile[i] for i in range(4) if outcomes[i] < offer)


@written("T.12", "A cautious exporter")
def exporter(q: Question) -> None:
    p, r = q.pick(0.6, [0.4, 0.5, 0.6, 0.7]), q.pick(0.5, [0.4, 0.5, 0.6])
    cost = q.pick(36, [19, 36])
    roots = [q.pick(16, [15, 16, 17]), q.pick(21, range(19, 24)), q.pick(10, [9, 10, 11])]
    home = q.pick(13, [11, 12, 13]) ** 2 - 100  # every utility is a whole number
    sure, up, down = (root**2 - 100 + cost for root in roots)
    q.require(down > 0 and r * up + (1 - r) * down > sure)
    q.require(r * roots[1] + (1 - r) * roots[2] < roots[0])
    export, fixed, auction, passes = N_("export"), N_("contract"), N_("auction"), N_("approved")
    prices = Chance({N_("high price"): (r, up), N_("low price"): (1 - r, down)})
    selling = Decision({fixed: sure, auction: prices})
    licence = Chance({passes: (p, selling), N_("not approved"): (1 - p, 0)})
    money = solved(Decision({export: licence - cost, N_("sell at home"): home}))
    result = roll_back(money.tree, utility=lambda y: sp.sqrt(100 + y))
    (abroad, at_home), mean = moves(result).values(), money.at(export).value
    q.tell(
        "A grower can sell her crop at home for a profit of {home}, or spend {cost} on "
        "applying to export it. She is approved with probability {p}; if not, it is too late "
        "to sell at home, and the crop earns nothing. Once approved, she can sign a contract "
        "that earns {sure}, or go to auction, which earns {up} with probability {r} and "
        "otherwise {down}. These earnings do not include the cost of applying. All money is "
        "in tens of thousands of yuan.",
        home=home,
        cost=cost,
        p=p,
        sure=sure,
        up=up,
        r=r,
        down=down,
    )
    q.ask(
        "If she went by expected money, what would be the expected profit of applying?",
        Number(mean, places=1),
    )
    q.slip(rolling.COST_FORGOTTEN, mean + cost)
    q.slip(rolling.COST_TWICE, mean - cost)
    q.slip(rolling.AVERAGED, rolling.averaged(money).at(export).value)

    @rolling.rolled_back(q, money)
    def in_money() -> object:
        return p * max(sure, r * up + (1 - r) * down) - cost

    q.ask(
        "In fact her utility for a net profit of $y$ is $u(y) = \\sqrt{{100 + y}}$. Find the "
        "expected utility of each first move, if she then chooses well.",
        Numbers(moves(result), places=2),
    )
    gamble = result.at(export, passes, auction).value
    q.slip(slips.UTILITY_OF_MEAN, [sp.sqrt(100 + mean), at_home])
    q.slip(
        "You have kept the later choice from (a). Make it again, in utilities.",
        [abroad + p * (gamble - roots[0]), at_home],
    )
    gross = [float(100 + y) ** 0.5 for y in (sure, up, down)]
    free = p * max(gross[0], r * gross[1] + (1 - r) * gross[2]) + (1 - p) * 10
    q.slip(rolling.COST_FORGOTTEN, [free, at_home])
    q.slip(
        "The cost is money. Take it off each outcome before the utility is applied.",
        [free - cost, at_home],
    )
    q.hint("Find the net profit at each end, and only then its utility.")
    q.hint("A cautious person may choose differently at the later square too.")
    ends = [sure - cost, up - cost, down - cost, -cost, home]

    @q.solution(
        "Turn the net profit at each end into its utility:\n\n{ends}\n\nThen roll back the "
        "utilities, choosing afresh at every □.\n\n{tree}\n\n{work}",
        ends=board.lines({y: board.step(sp.sqrt(100 + y), "\\sqrt{100 + #}", y) for y in ends}),
        tree=result,
        work=rolling.sums(result),
    )
    def in_utility() -> object:
        contract, high, low, refused = (sp.sqrt(100 + y - cost) for y in (sure, up, down, 0))
        approved = max(contract, r * high + (1 - r) * low)
        return [p * approved + (1 - p) * refused, sp.sqrt(100 + home)]

    ask_first_move(q, N_("With this utility, what should she do first?"), result)
    equivalent = result.at(export).certainty_equivalent
    q.ask(
        "What sure profit is as good to her as applying to export?",
        Number(equivalent, places=1),
    )
    q.slip("That is a utility. Turn it back into money.", abroad)
    q.slip("That is $100 + y$. The question asks for the profit $y$.", equivalent + 100)

    @q.solution(
        "The certainty equivalent $y$ has the expected utility found in (b): "
        "$\\sqrt{{100 + y}} = {utility}$. So $y = {work}$, which is less than the expected "
        "profit in (a).",
        utility=abroad,
        work=board.step(equivalent, "#^2 - 100", abroad),
    )
    def as_good() -> object:
        return abroad**2 - 100
