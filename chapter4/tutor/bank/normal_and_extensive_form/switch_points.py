"""§4.4: when an experiment changes the decision."""

from typing import Any

import sympy as sp

import chapter4 as c4
from chapter4.tutor import N_, Formula, Number, Numbers, Property, Question, written
from chapter4.tutor.authoring import slips
from chapter4.tutor.bank import board
from chapter4.tutor.bank.tables import crossing, two_mistakes

HOW_OFTEN_WRONG = N_(
    "That is how often the forecast may be wrong. The question asks how often it must be right."
)


@written("4.4.11", "How good must the forecast be?")
def accuracy(q: Question) -> None:
    idle, ruin = q.pick(20, range(10, 31, 5)), q.pick(60, range(40, 91, 10))
    chance, p = q.pick(0.4, [0.4, 0.6, 0.7]), sp.Symbol("p")
    states, actions = [N_("gale"), N_("calm")], [N_("stay"), N_("sail")]
    q.require(chance * ruin > (1 - chance) * idle)
    problem = two_mistakes(states, actions, ruin, idle)

    def rules(right: Any) -> c4.Choice:
        forecast = c4.Experiment([[right, 1 - right], [1 - right, right]])
        return c4.bayes(c4.normal_form(problem, forecast).with_prior([p, 1 - p]))

    formula = crossing(rules, tuple(actions), (actions[0], actions[0]))
    q.tell(
        "A ferry captain's losses are in thousands of yuan.\n\n{table}\n\nA gale has "
        "probability {chance}, so with no forecast he stays in port. A forecast says “gale” or "
        "“calm”, and is right with the same probability $q$ in either state.",
        table=problem,
        chance=chance,
    )
    right = formula.subs(p, chance)
    q.ask("Above what $q$ should he sail when the forecast says “calm”?", Number(right, places=3))
    q.slip(slips.PRIOR_FORGOTTEN, sp.Rational(ruin, ruin + idle))
    q.slip(HOW_OFTEN_WRONG, 1 - right)
    q.slip("That makes calm the likelier state, but the two mistakes do not cost the same.", chance)
    q.hint(
        "Write $r'$ of both actions after “calm”. That forecast comes with probability $1 - q$ "
        "in a gale, and $q$ in a calm."
    )
    sail, stay = chance * ruin, (1 - chance) * idle

    @q.solution(
        "Compare the two actions' $r'$ after “calm”, which is prior × likelihood × loss. "
        "Sailing loses only in a gale, when that forecast has probability $1 - q$. So it has "
        "$r' = {chance} \\times (1 - q) \\times {ruin} = {sail}(1 - q)$. Staying loses only in "
        "a calm, and has $r' = {rest} \\times q \\times {idle} = {stay}q$. Sailing is better "
        "when ${sail}(1 - q) < {stay}q$, that is for $q$ above ${work}$. A forecast that is "
        "right more often than not, but less often than this, is worth nothing to him.",
        ruin=ruin,
        idle=idle,
        rest=1 - chance,
        sail=sail,
        stay=stay,
        work=board.share(sail, stay),
    )
    def number() -> object:
        q = sp.Symbol("q")
        return sp.solve(chance * ruin * (1 - q) - (1 - chance) * idle * q, q)[0]

    q.ask(
        "Find that accuracy when a gale has probability $p$, for any $p$ from 0.5 to 1.",
        Formula(formula, over={p: (0.5, 1)}),
    )
    q.slip(HOW_OFTEN_WRONG, 1 - formula)
    q.slip(slips.PRIORS_SWAPPED, formula.subs(p, 1 - p))

    @q.solution(
        "Work as in (a), with the priors $p$ and $1 - p$. The two $r'$ are equal when "
        "${ruin}p(1 - q) = {idle}(1 - p)q$. Collecting the terms in $q$ gives $q = {work}$. "
        "The surer he is of a gale, the better a forecast must be to send him out.",
        work=board.formula("\\frac{#p}{#p + #(1 - p)}", ruin, ruin, idle),
    )
    def general() -> object:
        q = sp.Symbol("q")
        return sp.solve(p * ruin * (1 - q) - (1 - p) * idle * q, q)[0]


@written("4.4.12", "Who should listen to the test?")
def listening(q: Question) -> None:
    needless, missed = q.pick(2, range(1, 5)), q.pick(6, range(5, 10))
    false_alarm, hit = q.pick(0.2, [0.1, 0.2, 0.3]), q.pick(0.9, [0.7, 0.8, 0.9])
    states, actions = [N_("blighted"), N_("no blight")], [N_("spray"), N_("wait")]
    problem = two_mistakes(states, actions, missed, needless)
    test = c4.Experiment([[hit, 1 - hit], [false_alarm, 1 - false_alarm]])
    normal, (spray, wait) = c4.normal_form(problem, test), actions

    def rules(p: Any) -> c4.Choice:
        return c4.bayes(normal.with_prior([p, 1 - p]))

    ends = [crossing(rules, (spray, wait), (a, a)) for a in (wait, spray)]
    q.tell(
        "A potato field has blight with probability $p$. A leaf test is positive for {hit:%} "
        "of fields with blight and {false_alarm:%} of those without. Losses are in thousands "
        "of "
        "yuan.\n\n{table}",
        hit=hit,
        false_alarm=false_alarm,
        table=problem,
    )
    q.ask(
        "The rule “spray if and only if the test is positive” is Bayes for $p$ in an interval. "
        "Find its two ends, the lower first.",
        Numbers(ends, places=3),
    )
    q.slip("Those are the probabilities of no blight.", [1 - x for x in ends[::-1]])
    q.slip("Give the lower end first.", ends[::-1])
    q.hint(
        "Write the Bayes risk of that rule, of always waiting and of always spraying, as lines "
        "in $p$."
    )
    miss, waste = (1 - hit) * missed, false_alarm * needless

    @q.solution(
        "Following the test has the risk ${if_blight}$ with blight, which it may miss, and "
        "${if_none}$ without, when it may spray for nothing. So its Bayes risk is ${miss}p + "
        "{waste}(1 - p)$. It must be no more than that of always waiting, ${missed}p$. This "
        "means ${waste}(1 - p) \\le {saved}p$, so $p$ is at least ${lower}$. It must also be "
        "no more than that of always spraying, ${needless}(1 - p)$. This means ${miss}p \\le "
        "{spared}(1 - p)$, so $p$ is at most ${upper}$. Outside the interval the prior "
        "outweighs either result.",
        if_blight=board.weighted([1 - hit], [missed]),
        if_none=board.weighted([false_alarm], [needless]),
        miss=miss,
        waste=waste,
        missed=missed,
        needless=needless,
        saved=missed - miss,
        spared=needless - waste,
        lower=board.share(waste, missed - miss),
        upper=board.share(needless - waste, miss),
    )
    def interval() -> object:
        p = sp.Symbol("p")
        follow = (1 - hit) * missed * p + false_alarm * needless * (1 - p)
        return [sp.solve(follow - other, p)[0] for other in (missed * p, needless * (1 - p))]

    torn = crossing(lambda p: c4.bayes(problem.with_prior([p, 1 - p])), spray, wait)
    q.ask("At what $p$ is the test worth most?", Number(torn, places=3))
    q.slip("The states are then equally likely, but the actions are not equally good.", 0.5)
    q.slip(
        "The peak need not be in the middle of the interval. Sketch the loss with the test and "
        "without.",
        sum(ends) / 2,
    )
    q.hint(
        "For (b), the test's value is the gap between your line for following it and the lower "
        "of the other two lines."
    )

    @q.solution(
        "The test is worth the loss without it, less the Bayes risk of (a). With no test the "
        "loss is the smaller of ${missed}p$ and ${needless}(1 - p)$, a roof with one peak. The "
        "straight line of (a) lies farthest below it at that peak, where ${missed}p = "
        "{needless}(1 - p)$. So $p = {work}$. Information is worth most when you are most torn.",
        work=board.share(needless, missed),
    )
    def peak() -> object:
        p = sp.Symbol("p")
        return sp.solve(missed * p - needless * (1 - p), p)[0]


@written("4.4.13", "A test that tells you something, and is worth nothing")
def worthless(q: Question) -> None:
    p = q.pick(0.1, [0.05, 0.1, 0.2])
    stop, breakdown = q.pick(6, range(4, 9)), q.pick(12, range(9, 15))
    states, actions = [N_("healthy pump"), N_("worn pump")], [N_("run"), N_("stop")]
    problem = two_mistakes(states, actions, stop, breakdown, prior=[1 - p, p])
    most = (1 - p) * stop / (p * breakdown)
    chances = N_("Both numbers are probabilities, from 0 to 1.")
    silent = N_("Your alarm must sound more often for a worn pump than for a healthy one.")
    useful = N_(
        "Your alarm is worth something: when it sounds, stopping becomes the better action."
    )
    tests = {
        chances: lambda x: all(0 <= rate <= 1 for rate in x),
        silent: lambda x: x[1] > x[0],
        useful: lambda x: c4.evsi(problem, c4.Experiment([[rate, 1 - rate] for rate in x])) == 0,
    }
    q.ask(
        "A pump is worn with probability {p}. Losses are in thousands of "
        "yuan.\n\n{table}\n\nInvent an alarm that sounds more often for a worn pump than for a "
        "healthy one, but whose expected value of sample information is zero. Give its "
        "probability of sounding for a healthy pump, and then for a worn one.",
        Property([0.5, 0.55], shape=[2], tests=tests),
        p=p,
        table=problem,
    )
    q.slip(chances, [40, 60])
    q.slip(silent, [0.5, 0.5])
    q.slip(useful, [0.01, 0.99])
    q.hint(
        "With no alarm you would run the pump. The alarm is worthless if you would still run "
        "it when the alarm sounds."
    )

    @q.solution(
        "An alarm is worthless if you run the pump whether it sounds or not. Let it sound with "
        "probability $h$ for a healthy pump and $w$ for a worn one. After an alarm, compare "
        "$r'$, which is prior × likelihood × loss. Running has ${p} \\times w \\times "
        "{breakdown}$ and stopping has ${rest} \\times h \\times {stop}$. So running stays "
        "Bayes whenever $w/h$ is at most ${most}$, and silence only makes wear less likely. "
        "Take $h = 0.5$ and $w = 0.55$, whose ratio is 1.1. Such an alarm changes the "
        "probability of wear, but never your action.",
        rest=1 - p,
        stop=stop,
        breakdown=breakdown,
        most=board.step(most, "\\frac{# \\times #}{# \\times #}", 1 - p, stop, p, breakdown),
    )
    def solve() -> object:
        most = (1 - p) * stop / (p * breakdown)
        healthy, ratio = sp.Rational("0.5"), min(sp.Rational("1.1"), most)
        return [healthy, ratio * healthy]
