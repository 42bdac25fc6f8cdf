"""§4.4: randomised minimax."""

import sympy as sp

import chapter4 as c4
from chapter4.tutor import N_, Number, Question, written
from chapter4.tutor.bank import board
from chapter4.tutor.bank.tables import two_mistakes


@written("4.4.14", "When tossing a coin does help")
def customs(q: Question) -> None:
    search, missed = q.pick(10, [10, 20, 30]), q.pick(100, range(80, 201, 20))
    false_alarm, hit = q.pick(0.2, [0.1, 0.2]), q.pick(0.6, [0.5, 0.6, 0.7, 0.8])
    states, actions = [N_("honest"), N_("smuggler")], [N_("wave on"), N_("search")]
    problem = two_mistakes(states, actions, search, missed)
    normal = c4.normal_form(
        problem, c4.Experiment([[1 - false_alarm, false_alarm], [1 - hit, hit]])
    )
    follow, always = tuple(actions), (actions[1], actions[1])
    mixture, plain = c4.minimax_mixture(normal), c4.wald(normal)
    risks = [false_alarm * search, (1 - hit) * missed]
    q.require(risks[0] < risks[1])
    q.tell(
        "A customs dog barks at {hit:%} of smugglers' lorries and {false_alarm:%} of honest "
        "ones. "
        "The officer has no prior, and wants the larger of her two risks $R(\\theta, \\delta)$ "
        "to be as small as it can be. Losses are in hundreds of yuan.\n\n{table}",
        hit=hit,
        false_alarm=false_alarm,
        table=problem,
    )
    q.ask(
        "How small can she make it with one of the four rules that use no coin?",
        Number(plain.value),
    )
    q.slip("That is a rule's smaller risk. She judges each rule by its larger one.", risks[0])
    q.slip("That is the largest risk of all. She may choose her rule.", missed)
    q.hint("Find the pair of risks of each of the four rules, and plot them as points.")

    @q.solution(
        "A rule's risk in a state is the chance that it takes the wrong action, times the "
        "loss. In the order (honest, smuggler), never searching has the risks (0, {missed}), "
        "and always searching ({search}, 0). Following the dog has ${follow[0]}$ and "
        "${follow[1]}$. Doing the opposite has ${opposite[0]}$ and ${opposite[1]}$. Take the "
        "larger of each pair, and then the smallest of those: ${work}$.",
        missed=missed,
        search=search,
        follow=[board.weighted([false_alarm], [search]), board.weighted([1 - hit], [missed])],
        opposite=[board.weighted([1 - false_alarm], [search]), board.weighted([hit], [missed])],
        work=board.smallest(
            [missed, search, max(risks), max((1 - false_alarm) * search, hit * missed)]
        ),
    )
    def plain_rules() -> object:
        follow = (false_alarm * search, (1 - hit) * missed)
        opposite = ((1 - false_alarm) * search, hit * missed)
        return min(max(pair) for pair in [(0, missed), follow, opposite, (search, 0)])

    weight = mixture.weights[always]
    q.ask(
        "She now searches whenever the dog barks, and with probability $w$ when it does not. "
        "Which $w$ is best?",
        Number(weight, places=3),
    )
    q.slip("That is the probability of waving the lorry on.", mixture.weights[follow])
    q.slip(
        "That is the best mixture for an officer with no dog.",
        sp.Rational(missed, missed + search),
    )
    q.hint(
        "For (b), one risk rises with $w$ and the other falls. The larger is least where they "
        "are equal."
    )
    rise = search - risks[0]

    @q.solution(
        "An honest driver is searched with probability ${false_alarm} + {quiet}w$, so that "
        "risk is ${risks[0]} + {rise}w$. A smuggler is waved on with probability ${unheard}(1 "
        "- w)$, so that risk is ${risks[1]}(1 - w)$. One rises with $w$ and the other falls, "
        "so the larger is least where they are equal: $w = {work}$.",
        quiet=1 - false_alarm,
        unheard=1 - hit,
        risks=risks,
        rise=rise,
        work=board.step(weight, "\\frac{# - #}{# + #}", risks[1], risks[0], risks[1], rise),
    )
    def coin() -> object:
        w = sp.Symbol("w")
        return sp.solve(
            search * (false_alarm + (1 - false_alarm) * w) - missed * (1 - hit) * (1 - w), w
        )[0]

    q.ask("What is her larger risk then?", Number(mixture.value, places=1))
    q.slip("That is the best that she can do without a coin.", plain.value)
    q.rounded_early(lambda r: risks[1] * (1 - r(weight)))
    q.rounded_early(lambda r: risks[0] + (search - risks[0]) * r(weight))

    @q.solution(
        "The two risks of (b) are now equal, so put $w$ into either: ${work}$. That is below "
        "the answer to (a): a coin can lower the worst risk, though never the least Bayes risk.",
        work=board.step(mixture.value, "# \\times \\left(1 - #\\right)", risks[1], weight),
    )
    def value() -> object:
        return missed * (1 - hit) * (1 - weight)

    favourable = mixture.least_favourable_prior[states[1]]
    q.ask(
        "For what prior probability of a smuggler is this randomised rule also a Bayes rule?",
        Number(favourable, places=3),
    )
    q.slip("That is the probability of an honest driver.", 1 - favourable)
    q.slip(
        "That is where the actions tie before the dog is heard. They must tie after it has "
        "kept quiet.",
        sp.Rational(search, search + missed),
    )
    q.hint("For (d), a Bayesian will toss a coin only between actions that tie.")

    @q.solution(
        "A Bayesian tosses a coin only between actions that tie, so they must tie when the dog "
        "is quiet. Call the prior probability $p$, and compare $r'$, which is prior × "
        "likelihood × loss. Waving on has $p \\times {unheard} \\times {missed} = "
        "{risks[1]}p$, and searching has $(1 - p) \\times {quiet} \\times {search} = {rise}(1 "
        "- p)$. These are equal at $p = {work}$. This is the least favourable prior: no other "
        "gives a larger least Bayes risk, and that risk is the answer to (c).",
        work=board.share(rise, risks[1]),
    )
    def prior() -> object:
        p = sp.Symbol("p")
        return sp.solve(missed * (1 - hit) * p - search * (1 - false_alarm) * (1 - p), p)[0]
