"""First trees: one that is drawn already, one of profits, and one of costs."""

from chapter4 import Chance, Decision, Tree, roll_back
from chapter4.tutor import N_, Number, Numbers, Question, steps, written
from chapter4.tutor.bank import board
from chapter4.tutor.bank.decision_trees import rolling
from chapter4.tutor.bank.decision_trees.rolling import ask_first_move, demand, moves, solved


@written("T.1", "Rolling back a tree")
def cafe(q: Question) -> None:
    p, r = q.pick(0.6, [0.4, 0.6, 0.7]), q.pick(0.4, [0.3, 0.4, 0.6])
    gain, rent = q.pick(60, range(40, 81, 10)), q.pick(25, range(20, 41, 5))
    up, down = q.pick(40, [20, 30, 40]), q.pick(-20, [-20, -30])
    sale = q.pick(-8, range(-12, -3, 2))
    opening, ignored, relaunch = N_("open a café"), N_("few guests"), N_("relaunch")
    again = Chance({N_("recovers"): (r, up), N_("folds"): (1 - r, down)})
    later = Decision({relaunch: again, N_("sell up"): sale})
    guests = Chance({N_("many guests"): (p, gain), ignored: (1 - p, later)})
    result = solved(Decision({opening: guests, N_("let the shop"): rent}))
    second, careless = result.at(opening, ignored), rolling.averaged(result)
    q.tell(
        "The owner of a shop by a lake can let it, or open a café there. If few guests come, "
        "she decides again. Each end of the tree shows her whole profit, in tens of thousands "
        "of yuan, and probabilities are in brackets. She maximises her expected profit.\n\n"
        "{tree}",
        tree=result.tree,
    )
    q.ask(
        "Few guests have come. What is her expected profit if she now chooses well?",
        Number(second.value, places=1),
    )
    q.slip(rolling.AVERAGED, careless.at(opening, ignored).value)
    q.slip("That is the worse of the two branches.", min(moves(second).values()))
    q.hint("Start at the right. Replace each circle by the expected value of its branches.")

    @q.solution(
        "At a chance node, weigh each outcome by its probability. A relaunch is worth "
        "${mean}$. At a decision, keep the better branch: ${work}$.",
        mean=board.weighted([r, 1 - r], [up, down]),
        work=board.largest(moves(second).values()),
    )
    def with_few_guests() -> object:
        return max(r * up + (1 - r) * down, sale)

    q.ask(
        "What is the expected profit of opening a café?",
        Number(result.at(opening).value, places=1),
    )
    q.slip(rolling.AVERAGED, careless.at(opening).value)
    q.slip("You have left out the probabilities of the branches.", (gain + second.value) / 2)
    q.hint("Once a node has its value, treat it as an end, and go one step to the left.")

    @q.solution(
        "Put the value from (a) in place of the later decision: ${work}$.\n\n{tree}",
        work=board.weighted([p, 1 - p], [gain, second.value]),
        tree=result,
    )
    def opened() -> object:
        return p * gain + (1 - p) * max(r * up + (1 - r) * down, sale)

    ask_first_move(q, N_("What should she do first?"), result)


@written("T.2", "A large plant or a small one")
def plant(q: Question) -> None:
    p, years = q.pick(0.6, [0.6, 0.7, 0.8]), q.pick(8, [6, 8, 10])
    large = [q.pick(120, [110, 120, 130]), q.pick(-15, [-10, -15, -20])]
    small = [q.pick(50, [45, 50, 55]), q.pick(20, [10, 15, 20])]
    costs = [q.pick(420, range(380, 521, 20)), q.pick(150, range(120, 181, 10))]
    names = [N_("large plant"), N_("small plant")]
    plants = {
        name: demand(p, years * strong, years * weak) - cost
        for name, (strong, weak), cost in zip(names, [large, small], costs, strict=True)
    }
    result = solved(Decision(plants))
    pairs = list(zip(moves(result).values(), costs, strict=True))
    q.require(all(value > 0 for value, __ in pairs))
    q.tell(
        "A tea cooperative will build a packing plant and run it for {years} years. Demand "
        "will be strong throughout, with probability {p}, or else weak throughout. A large "
        "plant costs {costs[0]} to build, and earns {large[0]} a year if demand is strong and "
        "{large[1]} if it is weak. A small one costs {costs[1]}, and earns {small[0]} or "
        "{small[1]} a year. All money is in tens of thousands of yuan. Ignore interest; the "
        "plant is worth nothing at the end.",
        years=years,
        p=p,
        costs=costs,
        large=large,
        small=small,
    )
    q.ask(
        "Draw the tree. Find the expected profit of each plant, after the cost of building it.",
        Numbers(moves(result), places=1),
    )
    q.slip(rolling.COST_FORGOTTEN, [value + cost for value, cost in pairs])
    q.slip(rolling.COST_TWICE, [value - cost for value, cost in pairs])
    q.slip(
        "You have counted the earnings of one year only.",
        [(value + cost) / years - cost for value, cost in pairs],
    )
    q.hint("The choice of plant comes first, and then demand. The tree has four ends.")
    q.hint("The earnings come every year, but the plant is paid for once.")

    @rolling.rolled_back(q, result)
    def profits() -> object:
        yearly = [p * strong + (1 - p) * weak for strong, weak in (large, small)]
        return [years * yearly[j] - costs[j] for j in range(2)]

    ask_first_move(q, N_("Which plant should it build?"), result)


@written("T.3", "A tree of costs: the rig by the river")
def river(q: Question) -> None:
    high, flood = q.pick(0.2, steps(0.15, 0.3, 0.05)), q.pick(0.04, steps(0.02, 0.06, 0.01))
    moving, wall = q.pick(4.5, steps(3, 5, 0.5)), q.pick(1.5, [1, 1.5, 2, 2.5])
    damage, ruin = q.pick(10, [8, 10, 12]), q.pick(50, [40, 50, 60])

    def water(loss: int) -> Chance:
        rises = {N_("high water"): (high, loss), N_("flood"): (flood, ruin)}
        return Chance({N_("usual level"): (1 - high - flood, 0)} | rises)

    walled, left = N_("build a wall"), N_("leave it")
    root = Decision({N_("move it"): moving, walled: water(0) + wall, left: water(damage)})
    result = roll_back(Tree(loss=root))
    values = moves(result, walled, left)
    q.tell(
        "A drilling rig will stand idle on a river bank through the rainy season. The river "
        "will reach high water with probability {high}, flood with probability {flood}, or "
        "else keep its usual level. Moving the rig away and back costs {moving}, and keeps it "
        "safe. If it is left, high water does damage of {damage}, and a flood of {ruin}. A "
        "wall costs {wall}; it keeps out high water, but is no help in a flood. All money is "
        "in tens of thousands of yuan.",
        high=high,
        flood=flood,
        moving=moving,
        damage=damage,
        ruin=ruin,
        wall=wall,
    )
    q.ask(
        "Find the expected total cost of building a wall, and of leaving the rig as it is.",
        Numbers(values, places=2),
    )
    q.slip(
        "You have left out the cost of the wall. It is paid whatever the river does.",
        [values[walled] - wall, values[left]],
    )
    q.slip(rolling.COST_TWICE, [values[walled] + wall, values[left]])
    q.slip("The wall does not keep out a flood.", [wall, values[left]])
    q.hint("Every number here is a cost, so the wall's price is added to the damage.")

    @rolling.rolled_back(q, result)
    def expected_costs() -> object:
        return [wall + flood * ruin, high * damage + flood * ruin]

    ask_first_move(q, N_("Which plan has the least expected cost?"), result)
