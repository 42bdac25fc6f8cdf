"""Tenders: the chance of winning depends on the bid, and bidding costs money, win or lose."""

from typing import Any

from chapter4 import Chance, Decision
from chapter4.tutor import N_, Grid, Number, Numbers, Question, written
from chapter4.tutor.bank import board
from chapter4.tutor.bank.decision_trees import rolling
from chapter4.tutor.bank.decision_trees.rolling import ask_first_move, moves, solved
from chapter4.tutor.bank.tables import COMPLEMENT, near

HIGH, LOW, NO_BID = N_("high bid"), N_("low bid"), N_("no bid")
ONLY_IF_LOST = N_("You have charged for the bid only when it is lost. It is paid for either way.")


def tender(win: Any, won: Any, lost: Any = 0) -> Chance:
    return Chance({N_("won"): (win, won), N_("lost"): (1 - win, lost)})


@written("T.4", "A high bid or a low one")
def one_contract(q: Question) -> None:
    wins = [q.pick(0.3, [0.2, 0.3, 0.4]), q.pick(0.6, [0.5, 0.6, 0.7])]
    chances = q.pick([0.3, 0.5, 0.2], [[0.3, 0.5, 0.2], [0.2, 0.6, 0.2], [0.2, 0.5, 0.3]])
    high = near(q, [[180, 120, 40]], step=10)[0]
    cut, cost = q.pick(50, [40, 50, 60]), q.pick(4, range(3, 9))
    profits = [high, [x - cut for x in high]]
    courses = [N_("smooth"), N_("ordinary"), N_("troubled")]
    bids = {
        bid: tender(win, Chance(dict(zip(courses, zip(chances, row, strict=True), strict=True))))
        - cost
        for bid, win, row in zip([HIGH, LOW], wins, profits, strict=True)
    }
    result = solved(Decision({**bids, NO_BID: 0}))
    values = moves(result, HIGH, LOW)
    q.tell(
        "A builder may bid for a pumping station. A high bid wins with probability {wins[0]}, "
        "and a low bid with probability {wins[1]}. If it wins, the work will be smooth, "
        "ordinary or troubled with probabilities {chances}, and the profit is in the table. "
        "Preparing a bid costs {cost}, win or lose, and the table does not include that. All "
        "money is in tens of thousands of yuan.\n\n{table}",
        wins=wins,
        chances=chances,
        cost=cost,
        table=Grid(profits, [HIGH, LOW], courses),
    )
    q.ask(
        "Draw the tree, and find the expected profit of each bid, after its cost.",
        Numbers(values, places=1),
    )
    q.slip(rolling.COST_FORGOTTEN, [value + cost for value in values.values()])
    q.slip(rolling.COST_TWICE, [value - cost for value in values.values()])
    q.slip(ONLY_IF_LOST, [values[bid] + win * cost for bid, win in zip(values, wins, strict=True)])
    q.slip(
        "That is the profit once the bid is won. It may be lost.",
        [result.at(bid, "won").value for bid in values],
    )
    q.hint("Two chance nodes follow each bid: whether it wins, and then how the work goes.")

    @rolling.rolled_back(q, result)
    def each_bid() -> object:
        if_won = [sum(chances[i] * row[i] for i in range(3)) for row in profits]
        return [wins[j] * if_won[j] - cost for j in range(2)]

    ask_first_move(q, N_("What should the builder do?"), result)


@written("T.5", "Two contracts, one crew")
def two_contracts(q: Question) -> None:
    p, gain = q.pick(0.4, [0.2, 0.3, 0.4]), q.pick(80, range(50, 91, 10))
    wins = [q.pick(0.4, [0.3, 0.4]), q.pick(0.7, [0.6, 0.7, 0.8])]
    gains = [q.pick(70, [70, 80, 90]), q.pick(50, [40, 45, 50])]
    first, second = q.pick(9, range(6, 15)), q.pick(3, [2, 3, 4, 5])
    school = Decision(
        {
            HIGH: tender(wins[0], gains[0]) - second,
            LOW: tender(wins[1], gains[1]) - second,
            NO_BID: 0,
        },
        name=N_("school"),
    )
    bridge, waiting = N_("try the bridge"), N_("skip the bridge")
    alone = solved(school)
    result = solved(Decision({bridge: tender(p, gain, school) - first, waiting: school}))
    q.require(len(alone.best) == 1)
    q.tell(
        "A firm has one crew, and so can take only one of two jobs. The tender for a bridge "
        "comes first: a bid costs {first}, wins with probability {p}, and then earns {gain}. "
        "If the firm loses or skips it, there is still time to bid for a school, which costs "
        "{second}. There a high bid wins with probability {wins[0]} and earns {gains[0]}; a "
        "low bid wins with probability {wins[1]} and earns {gains[1]}. A bid is paid for, win "
        "or lose, and the earnings do not include that. All money is in tens of thousands of "
        "yuan.",
        first=first,
        p=p,
        gain=gain,
        second=second,
        wins=wins,
        gains=gains,
    )
    q.ask(
        "Take the school alone. What is the expected profit of the best choice there?",
        Number(alone.value, places=1),
    )
    q.slip(rolling.COST_FORGOTTEN, alone.value + second)
    q.slip(rolling.COST_TWICE, alone.value - second)
    q.slip(rolling.AVERAGED, rolling.averaged(alone).value)
    q.slip(rolling.AVERAGED, sum(moves(alone, HIGH, LOW).values()) / 2)
    q.hint("Solve the later decision first. It appears twice in the whole tree.")

    @rolling.rolled_back(q, alone)
    def school_alone() -> object:
        return max(0, *(wins[j] * gains[j] - second for j in range(2)))

    q.ask(
        "Find the expected profit of each first move, if the firm then chooses well.",
        Numbers(moves(result), places=1),
    )
    value, fallback = moves(result).values()
    q.slip(
        "If the bridge is lost, the firm can still bid for the school.",
        [p * gain - first, fallback],
    )
    q.slip("One crew cannot do both jobs.", [p * gain - first + fallback, fallback])
    q.slip(rolling.COST_FORGOTTEN, [value + first, fallback])
    q.slip(rolling.COST_TWICE, [value - first, fallback])
    q.slip(ONLY_IF_LOST, [value + p * first, fallback])
    q.slip(rolling.AVERAGED, moves(rolling.averaged(result)))

    @rolling.rolled_back(q, result)
    def first_moves() -> object:
        later = max(0, *(wins[j] * gains[j] - second for j in range(2)))
        return [p * gain + (1 - p) * later - first, later]

    ask_first_move(q, N_("What should the firm do first?"), result)
    win = wins[alone.best == (LOW,)]
    idle = (1 - p) * (1 - win)
    q.ask(
        "Suppose that it tries the bridge, and then chooses well. What is the probability "
        "that the crew is left with no job?",
        Number(idle, places=2),
    )
    q.slip(COMPLEMENT, 1 - idle)
    q.slip("That counts only one of the two tenders. Both must be lost.", 1 - win)
    q.hint("The probability of a path is the product of the probabilities along it.")

    @q.solution(
        "By (a), the firm's choice for the school is: {bid}. It must lose the bridge and then "
        "the school, so multiply along that path: ${work}$.",
        bid=alone.best,
        work=board.step(idle, "(1 - #) \\times (1 - #)", p, win),
    )
    def no_job() -> object:
        best = max(range(2), key=lambda j: wins[j] * gains[j])
        return (1 - p) * (1 - wins[best])
