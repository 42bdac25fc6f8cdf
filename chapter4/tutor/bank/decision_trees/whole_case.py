"""An evening's work: three decisions, a survey to be turned round, a risk and a price."""

from typing import Any

import chapter4 as c4
from chapter4 import Chance, Decision
from chapter4.tutor import N_, Number, Numbers, Question, Rule, written
from chapter4.tutor.authoring import slips
from chapter4.tutor.bank import board
from chapter4.tutor.bank.decision_trees import rolling
from chapter4.tutor.bank.decision_trees.rolling import PROMISING, UNPROMISING, moves, report, solved
from chapter4.tutor.bank.tables import TURNED_ROUND


@written("T.13", "A geothermal field, from survey to power station")
def geothermal(q: Question) -> None:
    p, r = q.pick(0.4, [0.3, 0.4, 0.6]), q.pick(0.7, [0.6, 0.7, 0.8])
    hit, alarm = q.pick(0.9, [0.8, 0.9]), q.pick(0.2, [0.1, 0.2, 0.3])
    drilling, station = q.pick(300, [280, 300, 350]), q.pick(600, [550, 600, 650])
    income = [q.pick(1900, [1800, 1900, 2000]), q.pick(800, [700, 750, 800])]
    bid, fee = q.pick(850, [750, 800, 850]), q.pick(30, range(20, 51, 10))
    now, later = q.pick(140, [120, 140, 160]), [q.pick(260, [220, 260]), q.pick(60, [60, 80])]
    sell, drill, survey = N_("sell the lease"), N_("drill"), N_("order a survey")
    tariff = Chance({N_("high price"): (r, income[0]), N_("low price"): (1 - r, income[1])})
    hot = solved(Decision({N_("sell the well"): bid, N_("build a station"): tariff - station}))
    well, m = hot.value, p * hit + (1 - p) * alarm
    after = [p * hit / m, p * (1 - hit) / (1 - m)]

    def act(chance: Any, price: int) -> dict[str, Any]:
        water = Chance({N_("hot water"): (chance, well), N_("no hot water"): (1 - chance, 0)})
        return {sell: price, drill: water - drilling}

    surveyed = report(m, *(Decision(act(after[x], later[x])) for x in range(2)))
    result = solved(Decision(act(p, now) | {survey: surveyed - fee}))
    rule = {x: result.at(survey, x).best for x in (PROMISING, UNPROMISING)}
    q.require(well > bid and list(rule.values()) == [(drill,), (sell,)])
    q.require(result.best == (survey,))
    q.tell(
        "A company holds the lease of a geothermal field. It can sell the lease for {now}, or "
        "drill for {drilling}. A well finds hot water with probability {p}; otherwise the "
        "field is worthless. A hot well can be sold for {bid}, or the company can build a "
        "power station on it for {station}. The station brings in {income[0]} in all if the "
        "price of power is high, which has probability {r}, and {income[1]} if it is low.\n\n"
        "Before it sells or drills, the company can order a survey for {fee}. This comes out "
        "promising for {hit:%} of fields with hot water and {alarm:%} of the others. The "
        "result is public: the lease then sells for {later[0]} if it is promising, and "
        "{later[1]} if not. The price of power is independent of all this. The company "
        "maximises its expected profit; all money is in tens of thousands of yuan.",
        now=now,
        drilling=drilling,
        p=p,
        bid=bid,
        station=station,
        income=income,
        r=r,
        fee=fee,
        hit=hit,
        alarm=alarm,
        later=later,
    )
    q.ask(
        "What is a hot well worth, counting only what is paid and earned after it is found?",
        Number(well, places=1),
    )
    q.slip(rolling.COST_FORGOTTEN, well + station)
    q.slip(rolling.SUNK, well - drilling)
    q.slip(rolling.AVERAGED, rolling.averaged(hot).value)
    q.hint("The value from (a) can stand for a hot well wherever one appears in the tree.")

    @rolling.rolled_back(q, hot)
    def hot_well() -> object:
        return max(bid, r * income[0] + (1 - r) * income[1] - station)

    q.ask(
        "Find the probability of hot water after each result of the survey.",
        Numbers(dict(zip(rule, after, strict=True)), places=3),
    )
    q.slip(TURNED_ROUND, [hit, 1 - hit])
    q.slip(slips.NOT_NORMALISED, [p * hit, p * (1 - hit)])
    q.slip(slips.PRIOR_FORGOTTEN, [hit / (hit + alarm), (1 - hit) / (2 - hit - alarm)])
    quotient = "\\frac{# \\times #}{#}"

    @q.solution(
        "The survey is promising with probability ${m}$. Divide prior × likelihood by the "
        "probability of the result:\n\n{work}",
        m=board.weighted([p, 1 - p], [hit, alarm]),
        work=board.lines(
            {
                PROMISING: board.step(after[0], quotient, p, hit, m),
                UNPROMISING: board.step(after[1], quotient, p, 1 - hit, 1 - m),
            }
        ),
    )
    def posteriors() -> object:
        promising = p * hit + (1 - p) * alarm
        return [p * hit / promising, p * (1 - hit) / (1 - promising)]

    q.ask("What should the company do after each result?", Rule(rule, [sell, drill]))
    for move in (sell, drill):
        q.slip(slips.REPORT_IGNORED, [move] * 2)

    @q.solution(
        "The survey is paid for by now, so leave its fee out. Drilling is worth the chance of "
        "hot water times the value in (a), less its cost:\n\n{work}\n\nThe lease would sell "
        "for {later[0]} and {later[1]}. Take the larger each time. The rule is {rule}.",
        work=board.lines(
            {
                x: board.step(chance * well - drilling, "# \\times # - #", chance, well, drilling)
                for x, chance in zip(rule, after, strict=True)
            }
        ),
        rule=rule,
    )
    def after_each() -> object:
        return [drill if after[x] * well - drilling > later[x] else sell for x in range(2)]

    q.ask(
        "Find the expected profit of each first move, after every cost.",
        Numbers(moves(result), places=1),
    )
    __, drilled, informed = moves(result).values()
    q.slip(rolling.COST_FORGOTTEN, [now, drilled, informed + fee])
    q.slip(rolling.COST_TWICE, [now, drilled, informed - fee])
    q.slip(rolling.COST_TWICE, [now, drilled - p * drilling, informed - p * hit * drilling])
    q.slip(rolling.AVERAGED, moves(rolling.averaged(result)))
    q.slip(
        "The survey changes the price of the lease.",
        [now, drilled, informed + (1 - m) * (now - later[1])],
    )
    q.rounded_early(
        lambda r: [now, drilled, m * (r(after[0]) * well - drilling) + (1 - m) * later[1] - fee]
    )

    @q.solution(
        "Let the value from (a) stand for a hot well, and take the probabilities from (b). "
        "Write at each end the total of all the money on the way to it, and roll back.\n\n"
        "{tree}\n\n{work}",
        tree=result,
        work=rolling.sums(result),
    )
    def first_moves() -> object:
        wells = [c4.Chance({1: (x, well), 0: (1 - x, 0)}) - drilling for x in (p, *after)]
        good, bad = (c4.Decision({sell: later[x], drill: wells[1 + x]}) for x in range(2))
        surveyed = c4.Chance({PROMISING: (m, good), UNPROMISING: (1 - m, bad)}) - fee
        root = c4.Decision({sell: now, drill: wells[0], survey: surveyed})
        plan = c4.roll_back(c4.Tree(payoff=root))
        return [plan.at(move).value for move in (sell, drill, survey)]

    cold, cheap = (1 - p) * alarm, p * hit * (1 - r)
    q.ask(
        "What is the probability that the best plan loses money overall?",
        Number(cold + cheap, places=3),
    )
    q.slip("A hot well loses money too, if the price of power is low.", cold)
    q.slip("That holds once the survey is promising. It may not be.", (cold + cheap) / m)
    q.hint("For (e), open up the hot well again, and add up the money on each path.")

    @q.solution(
        "The best plan orders the survey, and drills only if it is promising. Selling after "
        "an unpromising one leaves ${sold}$, which is no loss. A well with no hot water loses "
        "money, and so does a station at a low price: ${low}$. Multiply along these two "
        "paths, and add: ${work}$.",
        sold=board.difference(later[1], fee),
        low=board.step(
            income[1] - station - drilling - fee, "# - # - # - #", income[1], station, drilling, fee
        ),
        work=board.step(
            cold + cheap, "# \\times # + # \\times # \\times #", 1 - p, alarm, p, hit, 1 - r
        ),
    )
    def losing() -> object:
        paths = [
            (1 - m, later[1]),
            (m * (1 - after[0]), -drilling),
            (m * after[0] * r, income[0] - station - drilling),
            (m * after[0] * (1 - r), income[1] - station - drilling),
        ]
        return sum(chance for chance, money in paths if money < fee)

    worth = informed + fee - max(now, drilled)
    q.ask("What is the most that the company should pay for the survey?", Number(worth, places=1))
    q.slip(slips.PROFIT_AS_VALUE, informed + fee)
    q.slip("That is what is left after the fee. Compare a free report with none.", worth - fee)
    q.slip(
        "Compare the survey with the better of the other two moves.",
        informed + fee - min(now, drilled),
    )

    @q.solution(
        "Add the fee back to the survey's value in (d), and subtract the better of the other "
        "two moves: ${work}$.",
        work=board.step(worth, "# + # - \\max(#, #)", informed, fee, now, drilled),
    )
    def highest_fee() -> object:
        return informed + fee - max(now, drilled)
