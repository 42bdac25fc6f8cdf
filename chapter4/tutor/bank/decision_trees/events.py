"""The value of knowing one event, another, or both."""

from collections.abc import Callable
from typing import Any

import chapter4 as c4
from chapter4 import Chance, Decision
from chapter4.results.rollback import Rollback
from chapter4.tutor import N_, Number, Question, written
from chapter4.tutor.authoring import slips
from chapter4.tutor.authoring.question import Solver
from chapter4.tutor.bank import board
from chapter4.tutor.bank.decision_trees import rolling
from chapter4.tutor.bank.decision_trees.rolling import demand, solved

GROUND, DEMAND = N_("ground"), N_("demand")


@written("T.10", "The value of knowing one event")
def warehouse(q: Question) -> None:
    p, soft = q.pick(0.6, [0.5, 0.6, 0.7]), q.pick(0.3, [0.2, 0.3, 0.4])
    rents = [q.pick(450, range(420, 481, 10)), q.pick(240, range(200, 261, 10))]
    cost, extra = q.pick(200, [180, 200, 220]), q.pick(180, range(180, 241, 20))
    price = q.pick(80, [70, 80, 90])
    q.require(rents[0] - cost - extra < price and rents[1] - cost < price)
    q.require(p * rents[0] + (1 - p) * rents[1] - cost - soft * extra > price)

    def ground(firm: Any, otherwise: Any) -> Chance:
        return Chance({N_("firm"): (1 - soft, firm), N_("soft"): (soft, otherwise)}, name=GROUND)

    def choose(building: Any) -> Decision:
        return Decision({N_("build"): building - cost, N_("sell the plot"): price})

    letting = demand(p, *rents)
    result = solved(choose(ground(letting, letting - extra)))
    known_demand = solved(demand(p, *(choose(ground(x, x - extra)) for x in rents)))
    known_ground = solved(ground(choose(letting), choose(letting - extra)))
    known_both = solved(demand(p, *(ground(choose(x), choose(x - extra)) for x in rents)))
    of_demand, of_ground, of_both = (c4.evpi(result.tree, about=x) for x in (DEMAND, GROUND, None))
    blind = result.value
    q.tell(
        "The owner of a plot can sell it for {price}, or build a warehouse on it for {cost}. "
        "With probability {soft} the ground is soft, which shows only once the work has begun "
        "and adds {extra} to the cost. The warehouse will bring in {rents[0]} in all if demand "
        "is strong, which has probability {p}, and {rents[1]} if it is weak. The ground and "
        "the demand are independent. All money is in tens of thousands of yuan.",
        price=price,
        cost=cost,
        soft=soft,
        extra=extra,
        rents=rents,
        p=p,
    )
    q.ask("What is the expected profit of the better choice?", Number(blind, places=1))
    q.slip(rolling.COST_FORGOTTEN, blind + cost)
    q.slip(rolling.COST_FORGOTTEN, blind + soft * extra)
    q.slip(rolling.AVERAGED, rolling.averaged(result).value)

    @rolling.rolled_back(q, result)
    def unaided() -> object:
        return max(p * rents[0] + (1 - p) * rents[1] - cost - soft * extra, price)

    def ask_worth(text: str, worth: Any, informed: Rollback) -> Callable[[Solver], Solver]:
        q.ask(text, Number(worth, places=1))
        q.slip(slips.PROFIT_AS_VALUE, informed.value)
        return q.solution(
            "Move what will be known in front of the decision, and roll back.\n\n{tree}\n\n"
            "{sums}\n\nKnowing is worth the gain over (a): ${work}$.",
            tree=informed,
            sums=rolling.sums(informed),
            work=board.difference(informed.value, blind),
        )

    text = N_("What is it worth to know the demand before choosing, but not the ground?")

    @ask_worth(text, of_demand, known_demand)
    def knowing_demand() -> object:
        strong, weak = (max(rent - cost - soft * extra, price) for rent in rents)
        return p * strong + (1 - p) * weak - blind

    both_known = N_("That is the value of knowing both events. One of them stays uncertain.")
    q.slip(both_known, of_both)
    q.hint("An event that is known before the choice stands to the left of the square.")
    q.hint("The other event stays to the right of the square, and is averaged first.")
    text = N_("What is it worth to know the ground before choosing, but not the demand?")

    @ask_worth(text, of_ground, known_ground)
    def knowing_ground() -> object:
        mean = p * rents[0] + (1 - p) * rents[1] - cost
        return (1 - soft) * max(mean, price) + soft * max(mean - extra, price) - blind

    q.slip(both_known, of_both)

    @ask_worth(N_("What is it worth to know both?"), of_both, known_both)
    def knowing_both() -> object:
        strong, weak = (
            (1 - soft) * max(rent - cost, price) + soft * max(rent - cost - extra, price)
            for rent in rents
        )
        return p * strong + (1 - p) * weak - blind

    q.slip(
        "Values of information do not add. Roll back the tree in which both are known.",
        of_demand + of_ground,
    )
