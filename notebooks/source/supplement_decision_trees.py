# %% [markdown] slideshow={"slide_type": "slide"}
# # Supplement: decision trees
#
# How do you choose now, when you will have to choose again later?

# %% [markdown] slideshow={"slide_type": "notes"}
# A table holds one choice. Many problems hold several, with news in between, and what you do
# decides which chances you meet. After this supplement you will be able to
#
# - draw such a problem as a tree, and roll it back to its best strategy;
# - say how risky that strategy is, and which of its numbers matter;
# - put a price on knowing one event in advance.

# %% slideshow={"slide_type": "skip"} tags=["show-code"]
from itertools import combinations

import numpy as np
import sympy as sp

import chapter4 as c4

# %% [markdown] slideshow={"slide_type": "skip"}
# Where a cell says *Try your own numbers*, change them and run all cells: tables, figures and checks
# follow, while the text keeps to the book's numbers. To see the formula behind a function, run its
# name with two question marks, as in `c4.roll_back??`.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## A tree tells the story in order
#
# The farmer of §4.4 picks a crop at a square, a **decision node** (决策点). Then the weather is drawn at
# a circle, a **chance node** (机会点).

# %% slideshow={"slide_type": "skip"}
# Try your own numbers.
losses = {"hardy": [0.62, 0.19], "thirsty": [1, 0]}  # in a drought, in a normal year
drought, accuracy = 0.6, 0.8

# %% [markdown] slideshow={"slide_type": "skip"}
# A `Chance` gives each branch a probability and an outcome, and a `Decision` just an outcome. An
# outcome is a number, or another node. We leave the chance of drought open, since a forecast will change it.


# %% slideshow={"slide_type": "skip"}
def weather(chance, in_drought, otherwise):
    return c4.Chance({"drought": (chance, in_drought), "normal": (1 - chance, otherwise)})


def planting(chance):
    return c4.Decision({crop: weather(chance, *loss) for crop, loss in losses.items()})

# %% slideshow={"slide_type": "skip"}
def exact(number):
    return sp.nsimplify(number, rational=True)


prior = exact(drought)
blind = c4.Tree(loss=planting(prior))

# %%
c4.plot.tree(blind, solved=False);

# %% [markdown] slideshow={"slide_type": "notes"}
# Time runs from left to right, in the order in which he acts and *learns*. The weather may be
# settled long before he plants; it stands on the right because he does not know it yet. The branches
# of a circle cover every case once, so their probabilities sum to 1.

# %% [markdown] slideshow={"slide_type": "slide"}
# ### Average at a circle, choose at a square
#
# An end is worth its outcome. A node's value $V$ comes from the values $V_j$ on its right:
#
# $$V_\text{circle} = \sum_j p_j V_j, \qquad V_\text{square} = \min_j V_j$$

# %%
c4.roll_back(blind)

# %% [markdown] slideshow={"slide_type": "notes"}
# This is **rolling back** (逆向求解). For payoffs, a square takes the maximum. Never average at a
# square: you are not a coin, and will take the best branch every time. The result, 0.448, is the
# Bayes risk that [§4.4](4_4_normal_and_extensive_form.ipynb) found with no forecast.

# %% [markdown] slideshow={"slide_type": "slide"}
# ### A report is a chance node before the decision
#
# Its branches carry $m(x)$, and the weather after it carries the posterior.

# %% slideshow={"slide_type": "skip"}
right = exact(accuracy)
joint = sp.Matrix([[right, 1 - right], [1 - right, right]]) @ sp.diag(prior, 1 - prior)
m = joint @ sp.ones(2, 1)
reports = {x: (m[k], planting(joint[k, 0] / m[k])) for k, x in enumerate(["dry", "wet"]) if m[k]}
informed = c4.Tree(loss=c4.Chance(reports))

# %%
c4.plot.tree(informed);

# %% [markdown] slideshow={"slide_type": "notes"}
# The forecast is right 8 times in 10, yet 0.8 is nowhere in this tree. Each probability is
# conditional on all that lies to its left, so Bayes' formula must turn the likelihoods round first. The root's
# 0.4328 should be the Bayes risk of the best rule in the normal form.

# %% slideshow={"slide_type": "skip"}
farm = c4.Problem(loss=losses, prior=[drought, 1 - drought]).numeric()
forecast = c4.Experiment([[accuracy, 1 - accuracy], [1 - accuracy, accuracy]])
by_table = [c4.bayes(farm).value, c4.bayes(c4.normal_form(farm, forecast)).value]
c4.agree([c4.roll_back(blind).value, c4.roll_back(informed).value], by_table)

# %% [markdown] slideshow={"slide_type": "slide"}
# ## With two stages, solve the last decision first
#
# An inventor can **sell** her patent for $s = 60$, or **develop** a prototype for $c = 40$. It works
# with probability $p = 0.6$; if it fails, the patent is worthless.
#
# If it works, she can **license** it for $r = 180$, or **produce** it in a factory that costs $f = 200$.
#
# With probability $q = 0.5$ demand is high, and production earns $H = 700$. Otherwise it earns $L = 100$.

# %% [markdown] slideshow={"slide_type": "notes"}
# The sums are in thousands, and are payoffs: more is better. Should she sell? She cannot say what
# developing is worth until she knows what she would do with a working prototype. So the decision
# that comes last must be solved first.

# %% slideshow={"slide_type": "skip"}
# Try your own numbers.
s, c, p, r, f, q, H, L = sp.symbols("s c p r f q H L")
typed = {s: 60, c: 40, p: 0.6, r: 180, f: 200, q: 0.5, H: 700, L: 100}
given = {symbol: exact(number) for symbol, number in typed.items()}

# %% [markdown] slideshow={"slide_type": "slide"}
# ### Build the tree from its ends
#
# A cost goes on the branch where it is paid. An end holds the sum of the cash flows on its path.

# %%
demand = c4.Chance({"high": (q, H), "low": (1 - q, L)}, name="demand")
later = c4.Decision({"license": r, "produce": demand - f})
prototype = c4.Chance({"works": (p, later), "fails": (1 - p, 0)}, name="prototype")
model = c4.Tree(payoff=c4.Decision({"sell": s, "develop": prototype - c}))
patent = model.subs(given)
c4.plot.tree(patent, solved=False);

# %% [markdown] slideshow={"slide_type": "slide"}
# ### Three steps lead back to the root
#
# Each line uses the one above it.

# %%
factory = q * H + (1 - q) * L - f
working = sp.Max(r, factory)
V = sp.Max(s, p * working - c)
steps = [[step, step.subs(given)] for step in (factory, working, V)]
c4.plot.labelled(steps, ["the factory", "a working prototype", "the patent"], ["worth", "here"])

# %% [markdown] slideshow={"slide_type": "notes"}
# The factory expects 200, which beats the licence at 180. So a working prototype is worth 200, and
# developing is worth $0.6 \times 200 - 40 = 80$. That beats the offer of 60. Here is the same
# tree, rolled back in floating point.

# %% slideshow={"slide_type": "skip"}
result = c4.roll_back(patent.numeric())
result

# %% [markdown] slideshow={"slide_type": "slide"}
# ### Count each cost once, on its own branch
#
# Here every value counts from the root, so a working prototype shows $200 - 40 = 160$.

# %%
c4.plot.tree(result);

# %% [markdown] slideshow={"slide_type": "notes"}
# The worst path pays 40 and 200 and earns 100, so it ends at −140. At the second square the 40 is
# a **sunk cost** (沉没成本): it lowers both branches alike, and cannot affect the choice. Take a cost off
# at the ends, as here, or on the way back, as we did by hand, but never both.

# %% slideshow={"slide_type": "skip"}
nodes = [result.at("develop", "works", "produce"), result.at("develop", "works"), result]
by_hand = [step.subs(given) for step in (factory - c, working - c, V)]
c4.agree(by_hand, [node.value for node in nodes])

# %% [markdown] slideshow={"slide_type": "slide"}
# ### A strategy says what to do at every square
#
# A **strategy** (策略) is a complete plan, like a rule in §4.4. She has three.

# %%
strategies = {  # each path's probability and outcome
    "sell": [(1, s)],
    "develop, license": [(1 - p, -c), (p, r - c)],
    "develop, produce": [(1 - p, -c), (p * q, H - f - c), (p * (1 - q), L - f - c)],
}
means = {name: sum(w * y for w, y in ends).expand().collect(p) for name, ends in strategies.items()}
scores = {name: mean.subs(given) for name, mean in means.items()}
c4.plot.labelled([[means[name], scores[name]] for name in means], means, ["mean", "here"])

# %% [markdown] slideshow={"slide_type": "notes"}
# Listing the strategies is the normal form, and rolling back is the extensive form. They agree
# again, on 80. But strategies multiply with every square that chance may lead to, while rolling back
# visits each node once.

# %% slideshow={"slide_type": "skip"}
c4.agree(max(scores.values()), result.value)

# %% [markdown] slideshow={"slide_type": "slide"}
# ### Predict: how often does the best strategy lose money?
#
# She develops the prototype and, if it works, builds the factory. On average she gains 80.
#
# Will she end with a loss **1 time in 10**, **4 times in 10**, or **7 times in 10**?

# %% [markdown] slideshow={"slide_type": "slide"}
# ## A risk profile shows what the mean hides
#
# A strategy's **risk profile** (风险剖面) is the probability of each outcome. Multiply along each path, and
# add up the paths that end alike.

# %%
def profile(name):
    ends = sp.Matrix(strategies[name]).subs(given).tolist()
    outcomes = sorted({y for w, y in ends if w})
    return {outcome: sum(w for w, y in ends if y == outcome) for outcome in outcomes}


best = profile(max(scores, key=scores.get))
c4.plot.labelled([*best.values()], ["probability"], best)

# %% [markdown]
# She loses money **7 times in 10**, and never gets anything near 80.

# %% slideshow={"slide_type": "skip"}
c4.agree([*best.items()], [*result.profile.items()])

# %% [markdown] slideshow={"slide_type": "slide"}
# ### Neither first move is safer at every level
#
# Each curve gives the chance of getting that much or less. Lower is better.

# %%
c4.plot.risk_profile(result);

# %% [markdown] slideshow={"slide_type": "notes"}
# If one curve were nowhere above the other, everyone who prefers more money could take that move:
# this is **stochastic dominance** (随机占优). These two cross. So the choice depends on her attitude to
# risk, and the mean alone cannot settle it.

# %% [markdown] slideshow={"slide_type": "slide"}
# ### A utility is applied to whole outcomes
#
# Take $u(y) = -e^{-y/R}$, with a **risk tolerance** (风险容忍度) of $R = 1000$. A strategy is then as good as
# the sure sum $-R \ln \mathrm{E}[e^{-y/R}]$.

# %% slideshow={"slide_type": "skip"}
# Try your own numbers.
tolerance = 1000

# %%
def sure_sum(name, R):
    return float(-R * sp.log(sum(w * sp.exp(-y / R) for y, w in profile(name).items())))


sure = [sure_sum(name, tolerance) for name in strategies]
table = [[*scores.values()], np.round(sure, 1)]
c4.plot.labelled(table, ["mean", "certainty equivalent"], strategies)

# %% [markdown] slideshow={"slide_type": "notes"}
# That sum is the certainty equivalent (确定性等价) of [§4.2](4_2_risk.ipynb). She still develops, but
# would now license. To roll back with a utility, add up each path's cash first, and put the utility
# of that total at the end. Utilities of the separate payments cannot be added.

# %% slideshow={"slide_type": "skip"}
cautious = c4.roll_back(patent, utility=lambda y: -sp.exp(-y / tolerance))
c4.agree(max(sure), cautious.certainty_equivalent)

# %% [markdown] slideshow={"slide_type": "slide"}
# ### Caution gives up the factory first, and then the prototype

# %%
def weigh(ax, R=tolerance):
    worth = {name: sure_sum(name, R) for name in strategies}
    winners = [name for name in worth if np.isclose(worth[name], max(worth.values()))]
    colours = [c4.plot.colour(0) if name in winners else "lightgrey" for name in worth]
    ax.bar_label(ax.bar(list(worth), list(worth.values()), color=colours), fmt="%.1f", padding=3)
    ax.set(ylabel="certainty equivalent", ymargin=0.15, title=f"Best: {' = '.join(winners)}")


stops = [tolerance * k / 10 for k in (2, 3, 4, 5, 7, 10, 15, 20, 30, 50, 100)]
c4.explore(weigh, {"R": "risk tolerance R"}, R=stops)

# %% [markdown] slideshow={"slide_type": "notes"}
# At 3,000 she would produce, and as $R$ grows the bars rise towards the means. At 400 she sells. Each
# of the three strategies is right for somebody. From here on, we go by the mean again.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## How far can a number move before the plan does?
#
# The chance of high demand is a guess. Leave it as $q$, and plot the worth of each first move.

# %% slideshow={"slide_type": "skip"}
others = {symbol: number for symbol, number in given.items() if symbol != q}
switches = c4.sensitivity(c4.roll_back(model.subs(others)), q, 0, 1)

# %%
c4.plot.sensitivity(switches).set_xlabel("chance of high demand, q");

# %% [markdown] slideshow={"slide_type": "notes"}
# The plan changes at $q = 7/15$, only just below her 0.5. But it is the *later* decision that
# changes, from producing to licensing. She should develop whatever $q$ is, so today's choice does not
# wait on a better guess. By hand, each strategy's mean is a line in $q$: find where two cross
# with none above them.

# %% slideshow={"slide_type": "skip"}
lines = [mean.subs(others) for mean in means.values()]
ties = [(one, x) for one, other in combinations(lines, 2) for x in sp.solve(one - other, q)]
top = {x for line, x in ties if 0 < x < 1 and line.subs(q, x) == V.subs(others).subs(q, x)}
c4.agree(sorted(top), switches.points)

# %% [markdown] slideshow={"slide_type": "slide"}
# ### A tornado shows which numbers matter
#
# Move each number 20% either way, one at a time, and roll back afresh.

# %% slideshow={"slide_type": "skip"}
# Try your own numbers.
doubt = 0.2

# %% slideshow={"slide_type": "skip"}
ranges = {x: sorted(given[x] * (1 + k * exact(doubt)) for k in (-1, 0, 1)) for x in given}
ranges |= {x: np.clip(ranges[x], 0, 1) for x in (p, q)}  # probabilities stay probabilities
words = {s: "offer", c: "prototype cost", p: "chance it works", r: "licence fee"}
words |= {f: "factory cost", q: "chance of high demand", H: "high earnings", L: "low earnings"}
named = {x: sp.Symbol(f"{word}, {x}") for x, word in words.items()}

# %%
c4.plot.tornado(model.subs(named), {named[x]: ranges[x] for x in given});

# %% [markdown] slideshow={"slide_type": "notes"}
# The **tornado diagram** (龙卷风图) puts the widest swing on top. The high earnings move the *value*
# most, yet only the chance that the prototype works can change her *first move*: below 0.5, she
# sells. In practice, give each number the range that you really believe, and remember that several
# may be wrong together. Our formula for the root should give the same ends.

# %% slideshow={"slide_type": "skip"}
moved = [given | {x: ranges[x][end]} for x in given for end in (0, 2)]
rolled = [c4.roll_back(model.subs(numbers).numeric()).value for numbers in moved]
c4.agree([V.subs(numbers) for numbers in moved], rolled)

# %% [markdown] slideshow={"slide_type": "slide"}
# ## What is it worth to know one event?
#
# Before she chooses, an expert who is never wrong will answer one question.
#
# **Predict**: should she ask **whether the prototype will work**, or **whether demand will be high**?

# %% [markdown] slideshow={"slide_type": "notes"}
# The tornado found that only the prototype could change her first move, and demand counts only if
# she gets as far as a factory. Choose before you read on.

# %% [markdown] slideshow={"slide_type": "slide"}
# ### Move the event to the front of the tree
#
# Roll back once for each answer, average, and subtract the value without it. For demand:
#
# $$\text{EVPI} = q\, V(q = 1) + (1 - q)\, V(q = 0) - V$$

# %%
def told(value, chance):  # the value when the event is known first
    return chance * value.subs(chance, 1) + (1 - chance) * value.subs(chance, 0)


gains = [told(V, p) - V, told(V, q) - V, told(told(V, p), q) - V]
worth = [gain.subs(given) for gain in gains]
c4.plot.labelled(worth, ["EVPI"], ["prototype", "demand", "both"])

# %% [markdown]
# Ask about **demand**: it is worth 84, against 40.

# %% [markdown] slideshow={"slide_type": "notes"}
# Told of high demand, she expects 260; told of low demand, she plans to license and expects 68. The
# average is 164, which is 84 more than 80. News is valuable if it can change *any* decision, the
# later ones too. No survey of demand, however good, can be worth more than 84. The formula takes the two
# events as independent, so that news of one leaves the other's chance alone.

# %% slideshow={"slide_type": "skip"}
questions = ["prototype", "demand", ["prototype", "demand"]]
c4.agree(worth, [c4.evpi(patent.numeric(), about=events) for events in questions])

# %% [markdown] slideshow={"slide_type": "slide"}
# ### Values of information need not add up
#
# At an offer of 60 they happen to. At 200, the answers alone are worth 0 and 30, but together 78.

# %%
rest = {symbol: number for symbol, number in given.items() if symbol != s}
offers = np.linspace(0, float(max(given[H] - given[f], given[r], given[s], 1)), 201)
curves = sp.lambdify(s, [gain.subs(rest) for gain in gains])
first, second, both = np.transpose([curves(offer) for offer in offers])
with c4.plot.figure() as ax:
    ax.plot(offers, both, label="knowing both")
    ax.plot(offers, first + second, "--", label="each alone, added")
    ax.set(xlabel="offer for the patent, s", ylabel="EVPI")
    ax.legend()

# %% [markdown] slideshow={"slide_type": "notes"}
# With an offer of 300, no single piece of good news would stop her selling, so each alone is worth
# nothing. The two together would. Near 80 it is the other way round: either piece of bad news makes
# her sell, and the sum counts that saving twice. So price the information that is really on offer, as a whole.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## What to remember
#
# - Draw events in the order in which you **learn** them. Each probability is conditional on its path.
# - **Roll back**: average at a circle, choose at a square, and count each cost once.
# - The answer is a **strategy**. Look at its **risk profile** as well as its mean.
# - A number may move the value and not the plan. Knowing an event pays only if it can change a choice.

# %% [markdown] slideshow={"slide_type": "skip"}
# Now try the [exercises](../exercises/supplement_decision_trees_exercises.ipynb), or type a tree of
# your own into the recipe in [your own problem](your_own_problem.ipynb).
