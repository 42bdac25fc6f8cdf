"""Two stages: a plant that may be enlarged, and a project that may be tried again."""

from typing import Any

from chapter4 import Chance, Decision
from chapter4.tutor import N_, Grid, Number, Numbers, Question, written
from chapter4.tutor.bank import board
from chapter4.tutor.bank.decision_trees import rolling
from chapter4.tutor.bank.decision_trees.rolling import STRONG, WEAK, ask_first_move, moves, solved


@written("T.6", "A plant that may be enlarged")
def enlarging(q: Question) -> None:
    p, r = q.pick(0.7, [0.6, 0.7, 0.8]), q.pick(0.9, [0.8, 0.9])
    large = [q.pick(130, [120, 130, 140]), q.pick(-10, [-10, -20])]
    small = [q.pick(55, [45, 50, 55]), q.pick(25, [15, 20, 25])]
    costs = [q.pick(500, range(440, 541, 20)), q.pick(200, [180, 200, 220])]
    extra = q.pick(320, range(280, 381, 20))
    q.require(costs[1] + extra > costs[0])

    def last_years(yearly: list[int]) -> Chance:
        stays, falls = (r, 7 * yearly[0]), (1 - r, 7 * yearly[1])
        return Chance({N_("stays strong"): stays, N_("weakens"): falls}, name=N_("last 7 years"))

    def first_years(yearly: list[int], then: Any) -> Chance:
        strong, weak = (p, then + 3 * yearly[0]), (1 - p, 10 * yearly[1])
        return Chance({STRONG: strong, WEAK: weak})

    enlarge, keep = N_("enlarge"), N_("keep as it is")
    names = [N_("large plant"), N_("small plant")]
    choice = Decision({enlarge: last_years(large) - extra, keep: last_years(small)})
    plants = [first_years(large, last_years(large)), first_years(small, choice)]
    later = solved(choice)
    result = solved(Decision({names[j]: plants[j] - costs[j] for j in range(2)}))
    (enlarged, kept), (big, staged) = moves(later).values(), moves(result).values()
    q.require(enlarged > kept + 10)
    q.tell(
        "A maker of heat pumps plans for 10 years. A large plant costs {costs[0]}, and a small "
        "one {costs[1]}. The table gives their earnings a year, by demand.\n\n{table}\n\n"
        "Demand is strong in the first 3 years with probability {p}. If so, it stays strong "
        "for the last 7 with probability {r}, and otherwise is weak for all 7. If it starts "
        "weak, it stays weak. After 3 strong years, and only then, a small plant can be "
        "enlarged for {extra}; it then earns as a large one does. All money is in tens of "
        "thousands of yuan. Ignore interest; a plant is worth nothing at the end.",
        costs=costs,
        table=Grid([large, small], names, [STRONG, WEAK]),
        p=p,
        r=r,
        extra=extra,
    )
    q.ask(
        "A small plant has had 3 strong years. Find the expected profit of each choice, "
        "counting only what is paid and earned from now on.",
        Numbers(moves(later), places=1),
    )
    q.slip(rolling.COST_FORGOTTEN, [enlarged + extra, kept])
    q.slip(rolling.COST_TWICE, [enlarged - extra, kept])
    q.slip(rolling.SUNK, [enlarged - costs[1], kept - costs[1]])
    q.slip(
        "That counts the first 3 years and the first building too. Count from now on.",
        moves(result.at(names[1], STRONG)),
    )
    q.slip("Demand may still weaken.", [7 * large[0] - extra, 7 * small[0]])
    q.hint("For (a), draw a small tree that starts at the end of year 3.")

    @rolling.rolled_back(q, later)
    def from_now_on() -> object:
        enlarged, kept = (7 * (r * strong + (1 - r) * weak) for strong, weak in (large, small))
        return [enlarged - extra, kept]

    q.ask(
        "Find the expected profit of each first move over all 10 years, after every cost, if "
        "the later choice is made well.",
        Numbers(moves(result), places=1),
    )
    option = p * (enlarged - kept)
    q.slip(rolling.COST_FORGOTTEN, [big + costs[0], staged + costs[1]])
    q.slip(rolling.COST_FORGOTTEN, [big, staged + p * extra])
    q.slip(rolling.COST_TWICE, [big, staged - p * extra])
    q.slip(rolling.AVERAGED, moves(rolling.averaged(result)))
    q.slip(
        "You have left out what is earned in the 3 strong years.",
        [big - 3 * p * large[0], staged - 3 * p * small[0]],
    )
    q.slip("You have left out the option to enlarge.", [big, staged - option])
    q.hint("For (b), a strong start brings 3 years of earnings and then the value of the rest.")

    @rolling.rolled_back(q, result)
    def ten_years() -> object:
        enlarged, kept = (7 * (r * strong + (1 - r) * weak) for strong, weak in (large, small))
        big = p * (3 * large[0] + enlarged) + (1 - p) * 10 * large[1]
        staged = p * (3 * small[0] + max(enlarged - extra, kept)) + (1 - p) * 10 * small[1]
        return [big - costs[0], staged - costs[1]]

    ask_first_move(q, N_("Which plant should it build?"), result)
    q.ask(
        "By how much does the option to enlarge raise the expected profit of a small plant?",
        Number(option, places=1),
    )
    q.slip("That is the gain after a strong start. The start may be weak.", enlarged - kept)
    q.slip(rolling.COST_FORGOTTEN, option + p * extra)

    @q.solution(
        "The option is used only after a strong start. It then adds the difference between "
        "the two values in (a), so it is worth ${work}$.",
        work=board.step(option, "# \\times (# - #)", p, enlarged, kept),
    )
    def the_option() -> object:
        enlarged, kept = (7 * (r * strong + (1 - r) * weak) for strong, weak in (large, small))
        return p * max(enlarged - extra - kept, 0)


@written("T.7", "A second attempt")
def second_attempt(q: Question) -> None:
    prize = q.pick(200, range(180, 301, 20))
    p, r = q.pick(0.6, [0.4, 0.6, 0.7]), q.pick(0.4, [0.3, 0.4, 0.5])
    first, second = q.pick(70, range(60, 101, 10)), q.pick(50, range(30, 61, 5))
    q.require(second < r * prize < first + second and p * prize > first)

    def attempt(chance: Any, otherwise: Any) -> Chance:
        return Chance({N_("success"): (chance, prize), N_("failure"): (1 - chance, otherwise)})

    again = Decision({N_("try again"): attempt(r, 0) - second, N_("give up"): 0})
    start = N_("develop")
    result = solved(Decision({start: attempt(p, again) - first, N_("turn it down"): 0}))
    gain, value = solved(again).value, result.at(start).value
    q.tell(
        "A customer will pay a laboratory {prize} for a working sensor, and nothing otherwise. "
        "A first attempt to develop it costs {first}, and succeeds with probability {p}. After "
        "a failure there is time for one more, which costs {second} and succeeds with "
        "probability {r}. All money is in tens of thousands of yuan.",
        prize=prize,
        first=first,
        p=p,
        second=second,
        r=r,
    )
    q.ask(
        "The first attempt has failed. By how much does trying again raise the expected "
        "profit, compared with giving up? A fall is negative.",
        Number(gain, places=1),
    )
    q.slip(rolling.SUNK, gain - first)
    q.slip(rolling.COST_FORGOTTEN, gain + second)
    q.hint("The cost of the first attempt lies on the way to both branches.")

    @q.solution(
        "The first {first} is spent either way, so it drops out of the comparison. Trying "
        "again adds ${work}$. So the laboratory should go on, although it now expects to lose "
        "money on the project as a whole.",
        work=board.step(gain, "# \\times # - #", r, prize, second),
    )
    def going_on() -> object:
        return r * prize - second

    q.ask(
        "Before any attempt, what is the expected profit of taking the job on?",
        Number(value, places=1),
    )
    q.slip(rolling.COST_FORGOTTEN, value + first)
    q.slip(rolling.COST_TWICE, value - (1 - p) * first)
    q.slip(rolling.AVERAGED, rolling.averaged(result).at(start).value)
    q.slip("The second attempt is paid for only if the first fails.", value - p * second)
    q.slip("You have left out the second attempt.", p * prize - first)

    @rolling.rolled_back(q, result)
    def at_the_start() -> object:
        return p * prize + (1 - p) * max(r * prize - second, 0) - first

    spent = first + (1 - p) * second
    q.ask("What is the expected cost of the attempts, on that plan?", Number(spent, places=1))
    q.slip("The second attempt is paid for only if the first fails.", first + second)
    q.slip("The first attempt is paid for even if it fails.", p * first + (1 - p) * second)
    q.hint("For (c), weigh each cost by the probability of reaching its branch.")

    @q.solution(
        "The first cost is certain, and the second is paid only after a failure: ${work}$.",
        work=board.step(spent, "# + (1 - #) \\times #", first, p, second),
    )
    def spending() -> object:
        return p * first + (1 - p) * (first + second)
