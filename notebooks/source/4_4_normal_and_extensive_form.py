# %% [markdown] slideshow={"slide_type": "slide"}
# # 4.4 The normal form and the extensive form
#
# Two routes from an observation to a decision, with one answer.

# %% [markdown] slideshow={"slide_type": "notes"}
# So far we have chosen blind. Now we may look first: at a forecast, a test, a sample. After
# this section you will be able to
#
# - list the decision rules of a problem, and find the one of least Bayes risk;
# - reach the same rule with far less work, by rolling back a tree;
# - say what an observation is worth, and whether to pay for it.

# %% slideshow={"slide_type": "skip"} tags=["show-code"]
from itertools import combinations, product

import sympy as sp

import chapter4 as c4

# %% [markdown] slideshow={"slide_type": "skip"}
# Where a cell says *Try your own numbers*, change them and run all cells: tables, figures and checks
# follow, while the text keeps to the book's numbers. To see the formula behind a function, run its
# name with two question marks, as in `c4.evsi??`.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## A farmer must plant before he knows the weather
#
# Six years in ten bring a drought, $\theta_1$. The **hardy** crop $a_1$ (耐旱作物) survives one; the
# **thirsty** crop $a_2$ (不耐旱作物) does not. The entries are yields, $y$.

# %%
# Try your own numbers.
yields = {"hardy": [20, 60], "thirsty": [0, 100]}
harvest = c4.Problem(payoff=yields, states=["drought", "normal"], prior=[0.6, 0.4])
states, crops = harvest.states, harvest.actions
harvest

# %% [markdown] slideshow={"slide_type": "slide"}
# ### His losses come from his utility
#
# The first sacks matter most: $u(y) = (1 - e^{-0.02y})/0.865$. His loss is $l = 1 - u$.


# %%
# Try your own numbers.
def utility(y):
    return (1 - sp.exp(-0.02 * y)) / 0.865


L = sp.Matrix(harvest.table).applyfunc(lambda y: sp.floor(100 * (1 - utility(y)) + 0.5) / 100)
c4.plot.labelled(L, states, crops)

# %% [markdown] slideshow={"slide_type": "notes"}
# The divisor makes the best harvest worth about 1, so
# losses run from 0 to 1. Like the chapter, we round them to two decimals, and keep exact
# fractions from there on.

# %% [markdown] slideshow={"slide_type": "slide"}
# ### Without a forecast, he plants the hardy crop
#
# With nothing to observe, the Bayes risk of an action is its expected loss,
# $\sum_i l(\theta_i, a)\,\pi(\theta_i)$.

# %%
prior = sp.Matrix([*harvest.prior.values()])
blind = prior.T @ L
c4.plot.labelled(blind, ["expected loss"], crops)

# %% [markdown] slideshow={"slide_type": "notes"}
# That is the no-data problem (无观察问题), worked by hand. Here it is again through `chapter4`, in
# floating point.

# %% slideshow={"slide_type": "skip"}
farm = c4.Problem(loss=L.tolist(), rows="states", states=states, actions=crops, prior=harvest.prior)
c4.bayes(farm.numeric())

# %% slideshow={"slide_type": "skip"}
c4.agree(blind, c4.bayes(farm.numeric()).scores)

# %% [markdown] slideshow={"slide_type": "slide"}
# ### Read a tree from right to left
#
# At a circle, take the average. At a square, keep the best branch and prune the others.

# %%
c4.plot.tree(farm);
# %% [markdown] slideshow={"slide_type": "notes"}
# This is called rolling back the decision tree (决策树). The hardy crop wins, 0.448 against 0.6,
# and the square at the root takes the winner's value. Keep 0.448 in mind: it is the number that
# any forecast has to beat.

# %% [markdown] slideshow={"slide_type": "slide"}
# ### The crops tie when drought has one chance in three
#
# Let $p$ be the probability of drought, and set the two expected losses equal.

# %%
def crossing(f, g, x):
    return [root for root in sp.solve(f - g, x) if 0 <= root <= 1]


p = sp.Symbol("p")
hardy, thirsty = sp.Matrix([[p, 1 - p]]) @ L
tie = crossing(hardy, thirsty, p) or ["no crossing"]
c4.plot.labelled([hardy, thirsty, *tie], ["expected loss"], [*crops, "equal at p"])

# %% [markdown] slideshow={"slide_type": "notes"}
# Above 1/3 he plants the hardy crop, below it the thirsty one. So news can change his mind only
# if it pulls the probability of drought from 0.6 down past 1/3.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Now he can hear a forecast first
#
# It says **dry** ($x_1$) or **wet** ($x_2$), and in either kind of year it is right 8 times in 10.

# %%
def forecaster(accuracy):
    chances = [[accuracy, 1 - accuracy], [1 - accuracy, accuracy]]
    return c4.Experiment(dict(zip(states, chances, strict=True)), observations=["dry", "wet"])


# Try your own numbers.
forecast = forecaster(accuracy=0.8)
forecast

# %% [markdown] slideshow={"slide_type": "notes"}
# Each row is the likelihood $p(x \mid \theta)$ of the two forecasts in one state.
#
# > **Erratum.** The chapter writes these as $\pi(x \mid \theta)$. We keep $\pi$ for beliefs
# about $\theta$, and $p$ for the chances of the data.

# %% [markdown] slideshow={"slide_type": "slide"}
# ### A rule says what to do for every forecast
#
# A **decision rule** (决策规则) $\delta$ is a plan made in advance: on hearing $x$, do $\delta(x)$.
#
# | rule | if dry | if wet | in words |
# |:--|:--|:--|:--|
# | $\delta_1$ | hardy | thirsty | follow the forecast |
# | $\delta_2$ | thirsty | hardy | do the opposite |
# | $\delta_3$ | hardy | hardy | ignore it |
# | $\delta_4$ | thirsty | thirsty | ignore it |

# %% [markdown] slideshow={"slide_type": "slide"}
# ### Predict: what is the forecast worth?
#
# Without it, the farmer expects to lose 0.448.
#
# With a forecast that is right 8 times in 10, will that fall by about **a half**, **a fifth**,
# or **a thirtieth**?

# %% [markdown] slideshow={"slide_type": "notes"}
# Choose one before you read on. We shall find the answer twice, by two routes that look quite
# different.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## The normal form scores every rule
#
# The **risk function** (风险函数) averages a rule's loss over the data, in one state:
#
# $$R(\theta, \delta) = \sum_x l(\theta, \delta(x))\, p(x \mid \theta)$$
#
# The **Bayes risk** (贝叶斯风险) then averages over the states:
#
# $$r(\pi, \delta) = \sum_\theta R(\theta, \delta)\, \pi(\theta)$$

# %% [markdown] slideshow={"slide_type": "notes"}
# A **Bayes rule** (贝叶斯规则) $\delta^\pi$ has the least Bayes risk in the set $\Delta$ of all
# rules. Finding it by comparing whole rules is the **normal form** (正规型) of Bayesian analysis.
# For continuous states or data, read integrals for the sums and a density $f(x \mid \theta)$
# for $p$.

# %% [markdown] slideshow={"slide_type": "slide"}
# ### Step 1: the risk of each rule in each state
#
# Call the forecast's accuracy $q$. Here is $R(\theta, \delta)$ for any $q$.

# %%
rules = [(0, 1), (1, 0), (0, 0), (1, 1)]  # the crop if dry, the crop if wet
names = ["δ₁", "δ₂", "δ₃", "δ₄"]


def risk(P):  # p(x|θ), a row for each state
    return sp.Matrix(2, 4, lambda i, k: sum(L[i, rules[k][x]] * P[i, x] for x in (0, 1)))


q = sp.Symbol("q")
R_q = risk(sp.Matrix([[q, 1 - q], [1 - q, q]]))
c4.plot.labelled(R_q, states, names)

# %% [markdown] slideshow={"slide_type": "notes"}
# Take the top left entry. In a drought, $\delta_1$ hears "dry" with probability $q$ and loses
# 0.62; otherwise it is misled and loses 1. The last two columns have no $q$ in them: those
# rules never listen.

# %% [markdown] slideshow={"slide_type": "slide"}
# ### Step 2: average over the states
#
# At $q = 0.8$ the least Bayes risk is that of $\delta_1$. So the **Bayes rule** is to follow the
# forecast.

# %%
P = sp.Matrix(forecast.likelihood)
R = risk(P)
r = prior.T @ R
c4.plot.labelled(r, ["Bayes risk"], names)

# %% [markdown]
# The forecast cuts the loss from 0.448 to 0.4328: by about **a thirtieth**.

# %% [markdown] slideshow={"slide_type": "notes"}
# From best to worst the order is $\delta_1, \delta_3, \delta_4, \delta_2$. Doing the opposite
# of a good forecast is worse than either way of ignoring it.
#
# > **Erratum.** In the chapter's sum for $r(\pi, \delta_2)$, the last term has 0.8 where
# $p(x_1 \mid \theta_2) = 0.2$ belongs. It multiplies a loss of 0, so 0.6152 stands.

# %% [markdown] slideshow={"slide_type": "slide"}
# ### The normal form is a loss table whose actions are rules
#
# A rule is written (crop if dry, crop if wet). Any criterion can now be applied to the table.

# %%
normal = c4.normal_form(farm.numeric(), forecast)
c4.bayes(normal)

# %% slideshow={"slide_type": "skip"}
c4.agree(r, [c4.bayes(normal).scores[crops[if_dry], crops[if_wet]] for if_dry, if_wet in rules])

# %% [markdown] slideshow={"slide_type": "notes"}
# These columns are $\delta_3, \delta_1, \delta_2, \delta_4$, and their Bayes risks in floating point
# are those we found by hand. We shall see shortly why a good forecast is worth so little here.

# %% [markdown] slideshow={"slide_type": "slide"}
# ### Every rule is a point in the risk set
#
# Rules of equal Bayes risk lie on a line. Find the lowest such line that touches the set.

# %%
c4.plot.risk_set(farm, forecast);

# %% [markdown] slideshow={"slide_type": "notes"}
# The shaded **risk set** (风险集) also holds every mixture of the four rules. No point on its
# thick edge can be beaten in both states at once. The **minimax** rule has the smallest worst
# risk: here it always plants the hardy crop, since nothing does better in a drought.

# %% [markdown] slideshow={"slide_type": "slide"}
# ### The prior tilts the line, and the set stays put


# %%
def state_rule(ax, problem, experiment):
    rule = c4.extensive_form(problem, experiment).rule
    ax.set_title(";  ".join(f"{x} → {' = '.join(best)}" for x, best in rule.items()))


start = float(prior[0])


def tilt(ax, drought=start):
    tilted = farm.with_prior([drought, 1 - drought])
    c4.plot.risk_set(tilted, forecast, minimax=False, ax=ax)
    state_rule(ax, tilted, forecast)


c4.explore(tilt, drought=(0, 1, 0.05), captions={"drought": "probability of drought"})

# %% [markdown] slideshow={"slide_type": "notes"}
# Move the slider and watch the green point jump from corner to corner. Each corner of the thick
# edge is Bayes for some prior. The contrary rule, (thirsty, hardy), never is.

# %% [markdown] slideshow={"slide_type": "slide"}
# ### A Bayes rule need not be unique
#
# At a drought probability of 2/3, the line lies along an edge of the set, and two rules tie.

# %%
any_prior = c4.normal_form(farm.with_prior([p, 1 - p]), forecast)
switches = c4.sensitivity(c4.bayes(any_prior), p, 0, 1).points
if switches:
    torn = farm.with_prior([switches[-1], 1 - switches[-1]])
    with c4.plot.figure() as ax:
        c4.plot.risk_set(torn, forecast, minimax=False, ax=ax).set_title(f"π(θ₁) = {switches[-1]}")
else:
    print("With these numbers, one rule is Bayes for every prior.")

# %% [markdown] slideshow={"slide_type": "slide"}
# ### Tossing a coin never lowers the Bayes risk
#
# A **randomised rule** (随机性决策规则) uses $\delta_k$ with probability $w_k$. This is its Bayes
# risk, less that of the Bayes rule, $\delta_1$:

# %%
mixture = sp.symbols("w1:5")  # the weights sum to 1
sum(w * (risk_k - min(r)) for w, risk_k in zip(mixture, r, strict=True)).n(4)

# %% [markdown]
# No term can be negative, so no mixture beats $\delta_1$.

# %% [markdown] slideshow={"slide_type": "notes"}
# An average of Bayes risks is never below the least of them, in this
# problem or any other. So the best plain rule is also best in the set $\Delta^*$ of randomised
# rules, and a Bayesian never needs the coin.

# %% [markdown] slideshow={"slide_type": "slide"}
# ### But there are soon too many rules to list
#
# With $m$ actions and $k$ possible observations there are $m^k$ rules. Just three actions give:

# %%
counts = sp.Matrix([[k, 3**k] for k in (2, 5, 10, 20)]).T
c4.plot.labelled(counts[1, :], ["rules"], [f"k = {k}" for k in counts[0, :]])

# %% [markdown] slideshow={"slide_type": "notes"}
# Twenty possible readings already give more than three billion rules, and a continuous
# measurement gives infinitely many. Yet the farmer will hear just one forecast. Must he really
# plan for all the others?

# %% [markdown] slideshow={"slide_type": "slide"}
# ## The extensive form adds up in the other order
#
# $$
# \begin{aligned}
# r(\pi, \delta) &= \sum_\theta \sum_x l(\theta, \delta(x))\, p(x \mid \theta)\, \pi(\theta) \\
# &= \sum_x \Big[ \sum_\theta l(\theta, \delta(x))\, p(x \mid \theta)\, \pi(\theta) \Big]
# \end{aligned}
# $$
#
# Each bracket holds just one choice, $\delta(x)$. So make each bracket as small as it can be.

# %% [markdown] slideshow={"slide_type": "notes"}
# A finite sum can be taken in any order. For integrals, Fubini's theorem allows the swap,
# because the loss is bounded below and the densities are not negative. Choosing an action for
# each $x$ separately is the **extensive form** (扩展型), and the chapter calls the result the
# **formal Bayes rule** (形式贝叶斯规则).
#
# > **Erratum.** The chapter credits this to Raiffa and "Sehlaifer", 1961. The name is Schlaifer.

# %% [markdown] slideshow={"slide_type": "slide"}
# ### The same four terms, by rows or by columns
#
# These are the terms $l \cdot p \cdot \pi$ of $\delta_1$. The normal form adds along the rows,
# the extensive form down the columns.

# %%
joint = sp.diag(*prior) @ P  # p(x|θ)·π(θ)
terms = joint.multiply_elementwise(L)  # δ1 plants crop 1 on x1 and crop 2 on x2
sums = terms.row_join(terms @ sp.ones(2, 1))
sums = sums.col_join(sp.ones(1, 2) @ sums)

# %%
with c4.plot.figure(size=(6, 2.6)) as ax:
    ax.imshow([[0, 0, 1], [0, 0, 1], [1, 1, 2]], vmax=5, aspect="auto")
    for i, x in product(range(3), range(3)):
        ax.text(x, i, f"{float(sums[i, x]):.4g}", ha="center", va="center", size=15)
    ax.set_xticks(range(3), ["dry", "wet", "sum"])
    ax.set_yticks(range(3), [*states, "sum"])

# %% [markdown] slideshow={"slide_type": "slide"}
# ### First version: weigh each loss by $p(x \mid \theta)\,\pi(\theta)$
#
# The chapter calls the bracket $r'$. Take the least in each row.

# %%
r_prime = joint.T @ L
c4.plot.labelled(r_prime, forecast.observations, crops)

# %% [markdown] slideshow={"slide_type": "notes"}
# After "dry", 0.3128 beats 0.48: plant the hardy crop. After "wet", 0.12 beats 0.1352: plant
# the thirsty one. That is $\delta_1$ again, and we never listed a rule.
#
# > **Erratum.** The chapter writes $r'$ of $a_2$ given $x_2$ with $p(x_1 \mid \theta)$. It
# should be $p(x_2 \mid \theta)$, and those are the numbers it uses.

# %% [markdown] slideshow={"slide_type": "slide"}
# ### Divide by $m(x)$, and the weights become the posterior
#
# $\pi(\theta \mid x) = p(x \mid \theta)\,\pi(\theta) / m(x)$. The divisor is the chance of the forecast $x$.

# %%
heard = [x for x in (0, 1) if any(joint.col(x))]  # an impossible forecast has no posterior
m = sp.ones(1, 2) @ joint[:, heard]
posterior = joint[:, heard] @ sp.diag(*m).inv()
messages = [forecast.observations[x] for x in heard]
beliefs = ["m(x)", *(f"π({state} | x)" for state in states)]
c4.plot.labelled(m.col_join(posterior), beliefs, messages)

# %% [markdown] slideshow={"slide_type": "notes"}
# "Dry" lifts the probability of drought to 6/7. "Wet" lowers it to 3/11, only just below the
# 1/3 at which the crops tie. That is why the forecast is worth so little: one message changes
# nothing, and the other barely tips the scales.

# %% [markdown] slideshow={"slide_type": "slide"}
# ### Second version: minimise the posterior expected loss
#
# $r'' = \sum_\theta l(\theta, a)\,\pi(\theta \mid x)$ is $r'$ divided by $m(x)$, so the same
# crop wins each row.

# %%
r_double_prime = posterior.T @ L
c4.plot.labelled(r_double_prime.n(4), messages, crops)

# %% [markdown] slideshow={"slide_type": "notes"}
# This is the **posterior expected loss** (后验期望损失), and it is the whole method in one line:
# *update your beliefs, then choose as if there were no data.*
#
# > **Erratum.** For $a_1$ given $x_2$ the chapter prints 0.3061, because it first rounds the
# posterior to two decimals. The right value is 0.3073. The choice is the same.

# %% [markdown] slideshow={"slide_type": "skip"}
# Now the same in floating point. `extensive_form` shows the posteriors, $r'$ and $r''$ together,
# and its $r''$ should match ours.

# %% slideshow={"slide_type": "skip"}
extensive = c4.extensive_form(farm.numeric(), forecast)
extensive

# %% slideshow={"slide_type": "skip"}
c4.agree(r_double_prime, [choice.scores for choice in extensive.choices.values()])

# %% [markdown] slideshow={"slide_type": "slide"}
# ### The extensive form is the tree, rolled back

# %%
c4.plot.tree(farm, forecast);
# %% [markdown] slideshow={"slide_type": "notes"}
# The branches come in the order in which the farmer learns and acts: forecast, crop, weather.
# So the weather's branches carry posteriors, and the circles before them hold $r''$. The root
# averages the two winners with the weights $m(x)$, 0.56 and 0.44.

# %% [markdown] slideshow={"slide_type": "slide"}
# ### The two forms always agree
#
# By hand and by `chapter4`, rule by rule and forecast by forecast: one Bayes risk.

# %%
risks = {
    "normal form, by hand": min(r),
    "extensive form, by hand": sum(min(r_prime.row(x)) for x in (0, 1)),
    "normal form, in floats": c4.bayes(normal).value,
    "extensive form, in floats": extensive.value,
}
c4.plot.labelled(list(risks.values()), risks, ["Bayes risk"])

# %% slideshow={"slide_type": "skip"}
c4.agree([min(r)] * len(risks), risks)

# %% [markdown] slideshow={"slide_type": "slide"}
# ### Many analysts accept only the extensive form
#
# - **It is less work:** one small problem, for the $x$ that you saw.
# - **It uses what you know now.** After the experiment, the posterior is your belief, and a
#   loss built from utility should be averaged over that.
# - **It ignores what did not happen.** The Bayes risk judges a plan from before the data, under
#   the prior.

# %% [markdown] slideshow={"slide_type": "notes"}
# The chapter thinks these analysts are right in principle. But the answers are the same, so use
# whichever form is easier. The normal form keeps its place *before* the experiment, when you
# are deciding whether to run it, and when you have no prior at all.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## The forecast saves far less than certainty would
#
# The fall in Bayes risk is the **expected value of sample information**, EVSI (抽样信息期望值). A
# perfect forecast would give the EVPI (完全信息期望值).

# %%
informed = prior.dot([min(L.row(i)) for i in (0, 1)])
worth = [min(blind) - min(r), min(blind) - informed]
c4.plot.labelled(worth, ["EVSI", "EVPI"], ["loss saved"])

# %% slideshow={"slide_type": "skip"}
c4.agree(worth, [c4.evsi(farm.numeric(), forecast), c4.evpi(farm.numeric())])

# %% [markdown] slideshow={"slide_type": "notes"}
# The forecast saves 0.0152 of the 0.076 that perfect knowledge would save. An EVSI is never
# negative, since the rules that ignore the data are always on the list. This part goes beyond
# the chapter, but needs nothing new.

# %% [markdown] slideshow={"slide_type": "slide"}
# ### Predict: what if it were right 7 times in 10?
#
# That is clearly better than a coin. Will the farmer's loss fall **a little**, or **not at all**?

# %% [markdown] slideshow={"slide_type": "slide"}
# ### At an accuracy from 1/2 to 3/4, it is worth nothing
#
# Following the forecast must beat always planting the hardy crop:
# $r(\pi, \delta_1) < r(\pi, \delta_3)$.

# %%
r_q = prior.T @ R_q
ignore = 2 if r[2] <= r[3] else 3  # the better way of ignoring the forecast
tie = crossing(r_q[0], r_q[ignore], q) or ["no crossing"]
c4.plot.labelled([r_q[0], r_q[ignore], *tie], ["Bayes risk"], ["δ₁", names[ignore], "equal at q"])

# %% [markdown] slideshow={"slide_type": "notes"}
# Not at all, then. A weaker forecast still moves his beliefs, but never past the point where he
# would change the crop. **Information has value only if it can change the decision.** (Below 1/4 the
# forecast is useful again: it is wrong so often that doing the opposite pays.) Here is the EVSI at
# several accuracies, by our formulas and in floating point.

# %% slideshow={"slide_type": "skip"}
accuracies = [0.1, 0.5, 0.7, 0.8, 1]
by_hand = [min(blind) - min(r_q.subs(q, sp.Rational(str(value)))) for value in accuracies]
c4.agree(by_hand, [c4.evsi(farm.numeric(), forecaster(value)) for value in accuracies])

# %% [markdown] slideshow={"slide_type": "slide"}
# ### From there its value climbs to the EVPI

# %%
c4.plot.value_by_accuracy(farm);

# %% [markdown] slideshow={"slide_type": "slide"}
# ### Watch the pruning change with the accuracy


# %%
start = float(P[0, 0])


def prune(ax, accuracy=start):
    c4.plot.tree(farm, forecaster(accuracy), ax=ax)
    state_rule(ax, farm, forecaster(accuracy))


c4.explore(prune, accuracy=(0.5, 1, 0.025), captions={"accuracy": "accuracy q"})

# %% [markdown] slideshow={"slide_type": "notes"}
# Lower the accuracy and watch the square after "wet". At 0.75 the crops tie and neither is
# pruned. Below that the hardy crop wins after both forecasts, and the root stops changing.

# %% [markdown] slideshow={"slide_type": "slide"}
# ### A forecast is worth most when you are most torn

# %%
c4.plot.value_by_prior(farm, forecast);
# %% [markdown] slideshow={"slide_type": "notes"}
# Both curves peak where the crops tie. A farmer who is nearly sure of the weather, either way,
# would not act on the forecast. To find the two ends exactly, ask where two rules tie
# with no other below them.

# %% slideshow={"slide_type": "skip"}
lines = sp.Matrix([[p, 1 - p]]) @ R
ties = [(f, x) for f, g in combinations(lines, 2) for x in crossing(f, g, p) if 0 < x < 1]
ends = sorted({x for f, x in ties if f.subs(p, x) == min(lines.subs(p, x))})
c4.agree(ends, switches)

# %% [markdown] slideshow={"slide_type": "notes"}
# He should follow the forecast for drought probabilities from 1/9 to 2/3. His own 0.6 is near
# the end of that range.

# %% [markdown] slideshow={"slide_type": "slide"}
# ### To set a price, go back to the harvest
#
# He pays in grain, so the fee comes off the yield *before* the utility is applied. Is a fee of
# 1 too much?

# %% slideshow={"slide_type": "fragment"}
# Try your own numbers.
c4.value_of_information(harvest, forecast, cost=1, utility=utility)

# %% [markdown] slideshow={"slide_type": "notes"}
# No: he should pay up to about 1.31 units of yield. This uses the utility unrounded. A farmer
# who cared only for the average yield would pay more:

# %% slideshow={"slide_type": "skip"}
float(c4.evsi(harvest, forecast))

# %% [markdown] slideshow={"slide_type": "notes"}
# It may seem odd that the cautious farmer pays less than 6.4. But the hardy crop already
# insures him, and all that the forecast can do is tempt him into a gamble.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## A second example: ship the batch, or scrap it?
#
# One batch of circuit boards in five is bad: 25% of its boards are faulty, against 5% in a good
# batch. Shipping a bad batch costs 4,000, and scrapping a good one 1,500.

# %%
# Try your own numbers.
rates = [0.05, 0.25]
batch = c4.Problem(
    loss={"ship": [0, 4000], "scrap": [1500, 0]}, states=["good", "bad"], prior=[0.8, 0.2]
)
c4.bayes(batch)

# %% [markdown] slideshow={"slide_type": "notes"}
# Untested, a batch should be shipped, at an expected loss of 800. But we can test $n$ boards
# first and count the faulty ones. The count runs from 0 to $n$, so there are $2^{n+1}$ rules.

# %% [markdown] slideshow={"slide_type": "slide"}
# ### Testing two boards gives eight rules
#
# A rule lists its action for 0, 1 and 2 faulty boards. The four admissible ones are named.


# %%
def sample(n):
    return c4.Experiment.binomial(n, rates)


c4.plot.risk_set(batch, sample(2));
# %% [markdown] slideshow={"slide_type": "notes"}
# The Bayes rule scraps the batch at the first faulty board. This time the minimax point lies
# between two corners: someone who guards against the worst state does gain from tossing a coin,
# though a Bayesian never
# does.

# %% [markdown] slideshow={"slide_type": "slide"}
# ### Twenty boards give two million rules, but only 21 small decisions

# %%
# Try your own numbers.
tested = 20
inspection = c4.extensive_form(batch.numeric(), sample(tested))
with c4.plot.figure() as ax:
    for action in batch.actions:
        losses = [choice.scores[action] for choice in inspection.choices.values()]
        [line] = ax.plot(list(inspection.choices), losses, "o-")
        c4.plot.label_line(ax, line, action)
    ax.set(xlabel=f"faulty boards, n = {tested}", ylabel="posterior expected loss")
    ax.set(xticks=range(0, tested + 1, tested // 10 or 1), ymargin=0.15)

# %% [markdown] slideshow={"slide_type": "notes"}
# For each count, take the lower dot. The extensive form finds the best of $2^{21}$ rules
# without listing any, and it is one that a factory can use: ship on these counts, and scrap on
# the rest.

# %% slideshow={"slide_type": "skip"}
shipped = [count for count, best in inspection.rule.items() if "ship" in best]
shipped

# %% slideshow={"slide_type": "skip"}
len(batch.actions) ** (tested + 1)  # the rules that we did not list

# %% [markdown] slideshow={"slide_type": "skip"}
# By hand, compare the two values of $r'$ at each count $k$, in exact fractions. The binomial
# coefficient cancels.

# %% slideshow={"slide_type": "skip"}
def ship_is_best(k):
    faulty = [sp.nsimplify(rate, rational=True) for rate in rates]
    likelihood = sp.diag(*(f**k * (1 - f) ** (tested - k) for f in faulty))
    ship, scrap = sp.Matrix([[*batch.prior.values()]]) @ likelihood @ sp.Matrix(batch.table)
    return ship <= scrap


c4.agree([k for k in range(tested + 1) if ship_is_best(k)], shipped)

# %% [markdown] slideshow={"slide_type": "slide"}
# ### How many boards should be tested?
#
# Each test costs 10. A larger sample never tells you less, but the bill keeps growing.

# %%
# Try your own numbers.
test_cost, sizes = 10, range(61)
net = {n: c4.evsi(batch.numeric(), sample(n)) - test_cost * n if n else 0 for n in sizes}
best = max(net, key=net.get)
with c4.plot.figure() as ax:
    ax.plot(sizes, list(net.values()), ".-", linewidth=1)
    ax.plot(best, net[best], "o")
    c4.plot.label_point(ax, best, net[best], f"n = {best}: {net[best]:.0f}")
    ax.set(xlabel="boards tested, n", ylabel="EVSI less the cost of testing", ymargin=0.15)

# %% [markdown] slideshow={"slide_type": "notes"}
# Testing 18 boards is best, and saves about 442 a batch after paying for the tests. The curve is
# scalloped because counts are whole numbers: each arch belongs to one cut-off for scrapping.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## What to remember
#
# - A **rule** gives an action for every observation. A Bayes rule has the least Bayes risk.
# - The **normal form** compares whole rules. The **extensive form** minimises the posterior
#   expected loss, one observation at a time.
# - The two agree. There may be ties, and randomising never lowers the Bayes risk.
# - Information is worth something only if it can change what you do.

# %% [markdown] slideshow={"slide_type": "skip"}
# Now try the [exercises](../exercises/4_4_normal_and_extensive_form_exercises.ipynb), or put
# [your own problem](your_own_problem.ipynb) through the same steps. Next,
# [§4.5](4_5_improper_priors.ipynb) asks what is left of all this when the prior is not a
# probability distribution. For trees with several decisions in turn, go on to the
# [supplement on decision trees](supplement_decision_trees.ipynb).
