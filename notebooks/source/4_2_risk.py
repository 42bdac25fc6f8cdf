# %% [markdown] slideshow={"slide_type": "slide"}
# # 4.2 Deciding under risk
#
# The states now have probabilities. Is the best average all that matters?

# %% [markdown] slideshow={"slide_type": "notes"}
# In §4.1 we knew nothing about the states. Usually we know something, from records or from
# experience, and can put it as a probability $\pi(\theta)$ for each. That is a decision under
# **risk** (风险型). After this section you will be able to
#
# - find the action of least expected loss, and how far the probabilities can move before it changes;
# - allow for caution, with a utility or with the variance, and see where the variance misleads;
# - hedge against probabilities that you only half trust.

# %% slideshow={"slide_type": "skip"} tags=["show-code"]
from itertools import combinations

import sympy as sp

import chapter4 as c4

# %% [markdown] slideshow={"slide_type": "skip"}
# Where a cell says *Try your own numbers*, change them and run all cells: tables, figures and checks
# follow, while the text keeps to the book's numbers. To see the formula behind a function, run its
# name with two question marks, as in `c4.bayes??`.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Three actions, and a probability for each state
#
# The entries are losses. **Which column would you choose?**

# %%
# Try your own numbers.
columns = {"a1": [7, 3, 4], "a2": [6.5, 4, 1], "a3": [6, 5, 0]}
problem = c4.Problem(loss=columns, prior=[0.2, 0.5, 0.3])
problem

# %% [markdown] slideshow={"slide_type": "notes"}
# No action dominates another: $a_1$ is best in one state, $a_3$ in the other two, and $a_2$ always
# comes second. The probabilities are called the
# **prior** (先验分布), because they come before any new evidence. As in §4.1 we work everything twice:
# by hand on the exact `L` and `prior`, and with `chapter4` on a floating-point copy.

# %% slideshow={"slide_type": "skip"}
L = sp.Matrix(problem.table)
prior = sp.Matrix([[*problem.prior.values()]])
n, m = L.shape  # states, actions
floats = problem.numeric()

# %% [markdown] slideshow={"slide_type": "slide"}
# ## The quickest way: bet on the likeliest state
#
# The **most likely state criterion** (最大可能值准则) finds the state $\theta_k$ of largest probability,
# and acts as if it were certain:
#
# $$\min_j \, l(\theta_k, a_j)$$

# %%
likeliest = [i for i in range(n) if prior[i] == max(prior)]
rows = L[likeliest, :]
c4.plot.labelled(rows, [problem.states[i] for i in likeliest], problem.actions)

# %% [markdown] slideshow={"slide_type": "slide"}
# ### It picks a1, and ignores half the probability

# %%
c4.most_likely(floats)

# %% slideshow={"slide_type": "skip"}
# If several states are likeliest, their rows are averaged.
c4.agree(sp.ones(1, rows.rows) * rows / rows.rows, c4.most_likely(floats).scores)

# %% [markdown] slideshow={"slide_type": "notes"}
# In $\theta_2$ the losses are 3, 4 and 5, so $a_1$ wins. But $\theta_2$ fails to come half the time,
# and in both other states $a_1$ is the *worst* action. The shortcut is safe only when one state is
# nearly certain and none of the others is a disaster.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## The Bayes principle gives every state its say
#
# The **Bayes principle** (贝叶斯原则) weights each loss by its probability, and takes the least
# **expected loss** (期望损失):
#
# $$\min_j \sum_i l(\theta_i, a_j)\,\pi(\theta_i)$$

# %%
means = prior * L
c4.plot.labelled(means, ["expected loss"], problem.actions)

# %% [markdown] slideshow={"slide_type": "slide"}
# ### On average, a2 loses least

# %%
c4.bayes(floats)

# %% slideshow={"slide_type": "skip"}
c4.agree(means, c4.bayes(floats).scores)

# %% [markdown] slideshow={"slide_type": "notes"}
# The two routes agree on $a_2$, with 3.6. If you faced this decision many times over, your average
# loss would be close to that. So the action that is never the best in any state is the best overall.
# Laplace's criterion was the special case of equal probabilities. The rest of the chapter is built
# on the Bayes principle.

# %% [markdown] slideshow={"slide_type": "slide"}
# ### How wrong may the prior be?
#
# Give $\theta_2$ the probability $p$, and let the other two share the rest as before, 2 : 3.
# Where does the best action change?


# %% slideshow={"slide_type": "skip"}
def crossings(scores, x, high=1):
    # Where two straight lines cross, with no other below them.
    found = {}
    for (a, g), (b, h) in combinations(zip(problem.actions, scores, strict=True), 2):
        for tie in sp.solve(g - h, x):  # parallel lines give no solution
            gaps = [(other - g).subs(x, tie).n(chop=True) for other in scores]
            if 0 < tie < high and min(gaps) >= 0:
                found[f"{a} and {b}"] = [g, h, tie]
    return dict(sorted(found.items(), key=lambda item: item[1][2]))


def points(ties):
    return sorted({sp.radsimp(tie) for g, h, tie in ties.values()})


# %% slideshow={"slide_type": "fragment"}
p = sp.Symbol("p")
shares = list(prior) if prior[1] < 1 else [1] * n
moved = [p if i == 1 else (1 - p) * shares[i] / (sum(shares) - shares[1]) for i in range(n)]
by_prior = crossings(sp.Matrix([moved]) * L, p)
c4.plot.labelled([*by_prior.values()], by_prior, ["the first", "the second", "equal at p"])

# %% [markdown] slideshow={"slide_type": "notes"}
# Each expected loss is a straight line in $p$, and the best action can change only where two lines
# cross. `c4.sensitivity` finds such switch points for any one symbol, and we can draw them.

# %% [markdown] slideshow={"slide_type": "slide"}
# ### a2 stays best from 4/9 to 2/3

# %%
switches = c4.sensitivity(c4.bayes(problem.with_prior(moved)), p, 0, 1)
with c4.plot.figure() as ax:
    c4.plot.sensitivity(switches, ax=ax).set_xlabel("p, the probability of θ2")

# %% slideshow={"slide_type": "skip"}
c4.agree(points(by_prior), switches.points)

# %% [markdown] slideshow={"slide_type": "notes"}
# Our 0.5 is inside that range, but near its left end: a slightly smaller $p$ would favour $a_3$. The
# likeliest state's choice, $a_1$, becomes right only once that state has two chances in three.

# %% [markdown] slideshow={"slide_type": "slide"}
# ### Knowing the state would be worth 0.9
#
# Told the state in advance, you would take the least loss in its row. The saving is the
# **expected value of perfect information** (完全信息期望值), or EVPI.

# %%
informed = prior.dot([min(L.row(i)) for i in range(n)])
news = [min(means), informed, min(means) - informed]
c4.plot.labelled(news, ["expected loss"], ["not told", "told", "saving"])

# %% [markdown] slideshow={"slide_type": "notes"}
# No forecast, survey or test can be worth more than the EVPI, a bound that we shall use in
# [§4.4](4_4_normal_and_extensive_form.ipynb). In floating point:

# %% slideshow={"slide_type": "skip"}
c4.agree(min(means) - informed, c4.evpi(floats))

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Would you really go by the average?
#
# Take **4,000 yuan** for sure, or toss a coin for **10,000 or nothing**?

# %% slideshow={"slide_type": "fragment"}
# Try your own numbers.
prizes = {"toss": [10000, 0], "take": [4000, 4000]}
offer = c4.Problem(payoff=prizes, states=["heads", "tails"], prior=[0.5, 0.5])
c4.bayes(offer)

# %% [markdown] slideshow={"slide_type": "notes"}
# The toss has the better average, 5,000, yet many people take the sure money. They are not being
# foolish. The first few thousand yuan pay the rent, and the last few only buy a better phone.

# %% [markdown] slideshow={"slide_type": "slide"}
# ### Bernoulli: average the utility, not the money
#
# A **utility** (效用) $u(y)$ says what the consequence $y$ is worth to you.
#
# The **Bernoulli principle** (伯努利原则) takes minus the utility as the loss, and then applies the
# Bayes principle. That is, it maximises
#
# $$\sum_i u(y_{ij})\,\pi(\theta_i)$$

# %% [markdown] slideshow={"slide_type": "notes"}
# The chapter gives no example here, so these are ours. Suppose $u(y) = \sqrt{y}$. The sure sum that
# you would find exactly as good as the toss is its **certainty equivalent** (确定性等价): the $y$ whose
# utility equals the toss's expected utility.

# %% slideshow={"slide_type": "skip"}
y = sp.Symbol("y", nonnegative=True)
toss = zip(offer.prior.values(), offer.table[:, 0], strict=True)
expected_utility = sum(chance * sp.sqrt(prize) for chance, prize in toss)
[equivalent] = sp.solve(sp.sqrt(y) - expected_utility, y)
equivalent

# %% [markdown] slideshow={"slide_type": "slide"}
# ### With a square-root utility, the toss is worth 2,500
#
# The certainty equivalent is the sure sum with the same utility as the gamble.

# %%
c4.plot.utility(offer, sp.sqrt, action="toss");

# %% [markdown] slideshow={"slide_type": "notes"}
# The square is the toss: halfway along the chord, at the mean payoff and the mean utility.
# Go left from it to the curve, and you find the sure sum of the same utility. The width of the band
# is the **risk premium** (风险溢价), what you would give up to be rid of the gamble.
#
# Someone whose curve is concave, like this one, is **risk-averse** (风险厌恶). A straight line gives
# back the Bayes principle.
# With our square root you should take the 4,000, as this table of utilities confirms.

# %% slideshow={"slide_type": "skip"}
by_utility = c4.bernoulli(offer.numeric(), sp.sqrt)
by_utility

# %% slideshow={"slide_type": "skip"}
c4.agree(equivalent, by_utility.certainty_equivalents["toss"])

# %% [markdown] slideshow={"slide_type": "slide"}
# ### Back to our table, with a dial for caution
#
# A loss $l$ is the gain $y = -l$. Take $u(y) = -e^{-cy}$: the larger $c$, the more a big loss hurts.
# Here are the expected utilities of $a_1$, $a_2$ and $a_3$.

# %%
c = sp.Symbol("c", positive=True)
U = prior * L.applyfunc(lambda loss: -sp.exp(c * loss))
c4.plot.labelled(U, problem.actions, ["expected utility"])

# %% [markdown] slideshow={"slide_type": "notes"}
# For a small $c$ the utility is nearly straight, and $a_2$ still wins. As $c$ grows, the largest loss
# in each column takes over. Here is the $c$ at which the choice changes.

# %% slideshow={"slide_type": "skip"}
# c is per unit of loss: 1 for losses below 10, 0.1 for losses below 100, and so on.
caution = sp.S(10) ** -sp.floor(sp.log(max(abs(L)) or 1, 10))
c4.sensitivity(c4.Choice(problem, list(U), sense="payoff"), c, caution / 100, 2 * caution)

# %% [markdown] slideshow={"slide_type": "notes"}
# So take $c = 1$, a little past the tie: first in our formulas, then through `chapter4`.

# %% slideshow={"slide_type": "skip"}
U.subs(c, caution).n(4)

# %% [markdown] slideshow={"slide_type": "slide"}
# ### With c = 1, caution picks a3

# %%
cautious = c4.bernoulli(floats, lambda y: -sp.exp(-caution * y))
cautious

# %% slideshow={"slide_type": "skip"}
c4.agree(U.subs(c, caution), cautious.scores)

# %% [markdown] slideshow={"slide_type": "notes"}
# The numbers agree. This person accepts a slightly worse average to get the mildest worst case.
# Utilities have no natural zero or unit, so their size and sign mean nothing; only the order of the
# expected utilities counts. The certainty equivalent puts the result back in units of loss.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## A shortcut to caution: mean and variance
#
# A utility is hard to assess. The **E–V criterion** (均值—方差准则) sums up an action by two numbers:
# its mean loss $\mu$, and its variance
#
# $$\sigma_j^2 = \sum_i (l_{ij} - \mu_j)^2\,\pi(\theta_i)$$

# %%
variances = prior * sp.Matrix(n, m, lambda i, j: (L[i, j] - means[j]) ** 2)
c4.plot.labelled([means, variances], ["mean μ", "variance σ²"], problem.actions)

# %% slideshow={"slide_type": "skip"}
c4.agree(variances, c4.mean_variance(floats, aversion=0, form="variance").variances)

# %% [markdown] slideshow={"slide_type": "notes"}
# > **Erratum.** The chapter prints 5.967 for the variance of $a_3$. It is 6.01. No decision changes.
#
# One action beats another if its mean loss and its variance are both no larger, and one of them is
# smaller. An action that none beats is **efficient** (有效的). We hope for a single action that beats
# all the others, and seldom get one.

# %% [markdown] slideshow={"slide_type": "slide"}
# ### a2 beats a3 in both, but no action wins outright

# %%
c4.plot.mean_variance(problem);

# %% [markdown] slideshow={"slide_type": "notes"}
# Down and to the left is better. So $a_3$ is out, and we are left with a trade: $a_2$ has the lower
# mean, and $a_1$ the lower variance. To settle it we must put a price on spread.

# %% [markdown] slideshow={"slide_type": "slide"}
# ### Put a price α on the spread
#
# | form | for gains, maximise | for losses, minimise |
# |:--|:--|:--|
# | standard deviation | $\mu - \alpha\sigma$ | $\mu + \alpha\sigma$ |
# | variance | $\mu - \alpha\sigma^2$ | $\mu + \alpha\sigma^2$ |
# | second moment | $\mu - \alpha(\mu^2 + \sigma^2)$ | $\mu + \alpha(\mu^2 + \sigma^2)$ |
#
# **Predict:** the cautious utility moved from $a_2$ to $a_3$. Where will a large $\alpha$ move?

# %% [markdown] slideshow={"slide_type": "notes"}
# The chapter writes these scores $f(\mu, \sigma)$ for gains; our table holds losses, so we use the
# last column. The number $\alpha$ is your attitude to risk: positive if you dislike spread, zero if
# you go by the mean alone, and negative if you enjoy a gamble.
#
# In the next figure, all points on the dashed line have the same score. Raise $\alpha$, and watch it tilt.

# %% [markdown] slideshow={"slide_type": "slide"}
# ### The more you dislike variance, the steeper the line


# %%
most = float(caution)


def draw(ax, aversion=most / 5):
    c4.plot.mean_variance(floats, aversion, form="variance", ax=ax)
    ax.set_title("Best: " + ", ".join(c4.mean_variance(floats, aversion, form="variance").best))


c4.explore(draw, aversion=(0, most, most / 20), captions={"aversion": "aversion α"})

# %% [markdown] slideshow={"slide_type": "slide"}
# ### a2 gives way to a1, not to a3
#
# Find where the best action changes: first in the variance form, then with the standard deviation.

# %%
alpha = sp.Symbol("alpha")
by_variance = crossings(means + alpha * variances, alpha, sp.oo)
by_sd = crossings(means + alpha * variances.applyfunc(sp.sqrt), alpha, sp.oo)
ties = {f"μ + ασ²: {pair}": row for pair, row in by_variance.items()}
ties |= {f"μ + ασ: {pair}": [g.n(4), h.n(4), tie.n(5)] for pair, (g, h, tie) in by_sd.items()}
c4.plot.labelled([*ties.values()], ties, ["the first", "the second", "equal at α"])

# %% slideshow={"slide_type": "skip"}
sp.FiniteSet(*points(by_sd))  # with the standard deviation, exactly

# %% [markdown] slideshow={"slide_type": "notes"}
# The switch is at 1/3 in one form and about 1.1534 in the other, so an $\alpha$ means nothing without
# its form. `c4.sensitivity` should find the same places.

# %% slideshow={"slide_type": "skip"}
choices = [c4.mean_variance(problem, alpha, form=form) for form in ("variance", "sd")]
found = [c4.sensitivity(choice, alpha, 0, sp.oo).points for choice in choices]
c4.agree([points(by_variance), points(by_sd)], found)

# %% [markdown] slideshow={"slide_type": "notes"}
# And the third form? Since $\mu^2 + \sigma^2$ is the mean of the squared loss, it is the Bernoulli
# principle with the quadratic loss $l + \alpha l^2$. Here $a_2$ has both the least mean and the least
# mean square, so it wins for every positive $\alpha$.

# %% slideshow={"slide_type": "skip"}
quadratic = means + alpha * prior * L.applyfunc(lambda loss: loss**2)
quadratic.n(4)

# %% slideshow={"slide_type": "skip"}
c4.agree(quadratic.subs(alpha, 1), c4.mean_variance(floats, 1, form="second_moment").scores)

# %% [markdown] slideshow={"slide_type": "slide"}
# ### Variance punishes good surprises too
#
# A free lottery ticket cannot lose. Yet E–V can tell you to refuse it.

# %%
# Try your own numbers.
gift = c4.Problem(payoff={"accept": [0, 100], "refuse": [0, 0]}, prior=[0.5, 0.5])
c4.mean_variance(gift, aversion=0.1, form="variance")

# %% [markdown] slideshow={"slide_type": "notes"}
# It has chosen a dominated action, which expected utility would not do here with any rising $u$.
# This also explains our two kinds of caution. Much of the variance of $a_3$ comes from its happy
# chance of losing nothing, and E–V holds that against it. Use E–V for outcomes that are roughly
# symmetric, and check dominance first.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## What if you only half trust the prior?
#
# The **Hodges–Lehmann criterion** (不完全信息情况下的决策准则) blends Bayes with Wald. With confidence
# $\lambda$ in the prior, minimise
#
# $$\lambda \sum_i l_{ij}\,\pi(\theta_i) + (1 - \lambda) \max_i l_{ij}$$

# %%
lam = sp.Symbol("lambda")
worst = sp.Matrix([[max(L.col(j)) for j in range(m)]])
blend = lam * means + (1 - lam) * worst
c4.plot.labelled(blend, ["score"], problem.actions)

# %% [markdown] slideshow={"slide_type": "notes"}
# Read it so: with probability $\lambda$ your prior is right, and otherwise the worst happens. For
# utilities, as in the chapter, maximise $\lambda \sum_i u_{ij}\,\pi(\theta_i) + (1 - \lambda) \min_i u_{ij}$.
#
# > **Erratum.** The chapter leaves out the weight $1 - \lambda$ on the worst case. It also swaps $m$
# > and $n$ here: $i$ runs over the $n$ states and $j$ over the $m$ actions.
#
# We solve for the point where the choice changes, and `c4.sensitivity` should find it too.

# %% slideshow={"slide_type": "skip"}
by_trust = crossings(blend, lam)
c4.plot.labelled([*by_trust.values()], by_trust, ["the first", "the second", "equal at λ"])

# %% slideshow={"slide_type": "skip"}
c4.agree(points(by_trust), c4.sensitivity(c4.hodges_lehmann(problem, lam), lam, 0, 1).points)

# %% [markdown] slideshow={"slide_type": "slide"}
# ### A little doubt is enough to switch to a3

# %%
c4.plot.hodges_lehmann(problem);

# %% [markdown] slideshow={"slide_type": "notes"}
# At the left edge the scores are Wald's, and at the right edge Bayes's. The Bayes action $a_2$ holds
# only while your confidence is above 5/6, because it is barely ahead on average and clearly behind
# in the worst case.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Should a workshop buy insurance?
#
# Its owner is worth 1,000, in thousands. Full cover costs 36. Basic cover costs 20, but she pays the
# first 100 of any damage.

# %%
# Try your own numbers.
wealth, damage = 1000, [0, 100, 800]
costs = {
    "no cover": damage,
    "basic": [20 + min(d, 100) for d in damage],
    "full": [36 for d in damage],
}
workshop = c4.Problem(loss=costs, states=["quiet year", "flood", "fire"], prior=[0.9, 0.08, 0.02])
c4.bayes(workshop)

# %% [markdown] slideshow={"slide_type": "notes"}
# Going by expected money, she should not insure: 24 against 30 and 36. That is no accident, since
# an insurer must charge more than it expects to pay out. But a fire would take most of what she
# has. So we give her a utility that bends.

# %% [markdown] slideshow={"slide_type": "slide"}
# ### Going uninsured feels like a sure loss of 39.8
#
# Her utility is the logarithm of the wealth that she has left.


# %%
def log_wealth(gain):
    return sp.log(wealth + gain)


c4.plot.utility(workshop, log_wealth, action="no cover");

# %% [markdown] slideshow={"slide_type": "notes"}
# The curve falls ever more steeply toward ruin, so the rare fire weighs more than its share of the
# mean. With no other offer, she would pay up to 39.8 for full cover. By hand, a certainty
# equivalent is her wealth less the sure wealth of the same expected logarithm. Here are all three.

# %% slideshow={"slide_type": "skip"}
chances = sp.Matrix([[*workshop.prior.values()]])
logs = chances * sp.Matrix(workshop.table).applyfunc(lambda loss: log_wealth(-loss))
equivalents = logs.applyfunc(lambda u: wealth - sp.exp(u))
equivalents.n(3)

# %% [markdown] slideshow={"slide_type": "slide"}
# ### Insure the disaster, and bear the small losses

# %%
mean = c4.bayes(workshop.numeric()).scores
sure = c4.bernoulli(workshop.numeric(), log_wealth).certainty_equivalents
with c4.plot.figure() as ax:
    for width, values, name in [(-0.35, mean, "mean loss"), (0.35, sure, "certainty equivalent")]:
        bars = ax.bar(range(len(costs)), [*values.values()], width, align="edge", label=name)
        ax.bar_label(bars, fmt="%.1f")
    ax.set(xticks=range(len(costs)), xticklabels=costs, ymargin=0.3, ylabel="loss, in thousands")
    ax.legend(ncols=2, loc="upper center")

# %% slideshow={"slide_type": "skip"}
c4.agree(equivalents, sure)

# %% [markdown] slideshow={"slide_type": "notes"}
# Basic cover wins, at 30.5. It removes the one loss that she cannot afford, and spares her the
# insurer's margin on the ones she can. The insurer, with thousands of such customers, goes by the
# mean and profits too. Both sides gain from the same contract.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## What to remember
#
# | criterion | scores an action by | on our table |
# |:--|:--|:--|
# | most likely state | its loss in that state | $a_1$ |
# | Bayes | its expected loss | $a_2$ |
# | Bernoulli | its expected utility | $a_2$; with caution, $a_3$ |
# | E–V | its mean and its spread | $a_2$; with caution, $a_1$ |
# | Hodges–Lehmann | its mean and its worst case | $a_2$; with doubt, $a_3$ |
#
# From here on, loss is minus utility, and we minimise its expectation.

# %% [markdown] slideshow={"slide_type": "skip"}
# Now try the [exercises](../exercises/4_2_risk_exercises.ipynb). Then
# [§4.3](4_3_bayes_theorem.ipynb) shows how evidence turns a prior into something better.
