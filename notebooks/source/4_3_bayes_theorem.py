# %% [markdown] slideshow={"slide_type": "slide"}
# # 4.3 Bayes' theorem
#
# How far should what you have seen change what you believe?

# %% [markdown] slideshow={"slide_type": "notes"}
# In [§4.2](4_2_risk.ipynb) the probabilities of the states were handed to us, and stayed put.
# Here evidence moves them. After this section you will be able to
#
# - derive Bayes' theorem (贝叶斯定理) from the definition of conditional probability;
# - turn a prior and an observation into a posterior, for a list of states or a continuous one;
# - sum up a posterior density by a credible interval;
# - explain why most positive results of a good medical test can be false.

# %% slideshow={"slide_type": "skip"} tags=["show-code"]
import numpy as np
import sympy as sp

import chapter4 as c4

# %% [markdown] slideshow={"slide_type": "skip"}
# Where a cell says *Try your own numbers*, change them and run all cells: tables, figures and checks
# follow, while the text keeps to the book's numbers. To see the formula behind a function, run its
# name with two question marks, as in `c4.bayes_table??`.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Predict: which urn are you holding?
#
# Two urns look alike. In **urn A** 30% of the balls are white, in **urn B** 70%. The rest are black.
#
# You pick one by tossing a coin, and draw 12 times, putting the ball back each time.
# You get **4 white and 8 black**.
#
# How likely is it that you hold urn A: about **two in three**, **four in five**, or **over 95%**?

# %% slideshow={"slide_type": "skip"}
# Try your own numbers.
white_a, white_b = 0.3, 0.7  # the share of white balls in each urn
prior_a = 0.5
draws, whites = 12, 4

# %% slideshow={"slide_type": "skip"}
blacks = draws - whites
prior = {"urn A": prior_a, "urn B": 1 - prior_a}
widths, black = np.array([*prior.values()]), 1 - np.array([white_a, white_b])

# %% [markdown] slideshow={"slide_type": "notes"}
# Write your guess down. We know how to go from an urn to its balls; the question runs the other
# way, from the balls to the urn. Turning it round takes three short steps, and a single draw is
# enough to see them.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Step 1: keep only the cases that fit the evidence
#
# The **conditional probability** (条件概率) of an event $H$, given an event $E$ with $P(E) > 0$, is
#
# $$P(H \mid E) = \frac{P(H \cap E)}{P(E)}.$$
#
# Of all the ways that $E$ can happen, it is the share in which $H$ happens too.

# %% [markdown]
# For one draw, $H$ is "I hold urn A" and $E$ is "the ball is black".

# %% [markdown] slideshow={"slide_type": "notes"}
# Think of $H$ as a hypothesis, "I hold urn A", and of $E$ as evidence, "the ball is black". (The
# chapter calls these events $A$ and $B$, letters that our urns have taken.) The same definition
# gives the chance of both events as a product, which is easy to draw:
#
# $$P(H \cap E) = P(E \mid H)\, P(H).$$

# %% [markdown] slideshow={"slide_type": "slide"}
# ### One black ball leaves only the coloured area
#
# Width is $P(\text{urn})$, height is $P(\text{black} \mid \text{urn})$, and area is their product.

# %%
with c4.plot.figure() as ax:
    middles = widths.cumsum() - widths / 2
    ax.bar(middles, 1, widths, color="white", edgecolor="grey")
    bars = ax.bar(middles, black, widths, color=[c4.plot.colour(0), c4.plot.colour(1)])
    areas = [f"{w:.3g} × {h:.3g} = {w * h:.3g}" for w, h in zip(widths, black, strict=True)]
    ax.bar_label(bars, areas, padding=5)
    ax.set_xticks(middles, prior)
    ax.set(xlim=(0, 1), ylim=(0, 1), ylabel="chance of a black ball")

# %% [markdown] slideshow={"slide_type": "notes"}
# The whole rectangle is everything that might have happened. A black ball rules out the blank
# part. What is left has two pieces, 0.35 for urn A and 0.15 for urn B, and A's is the larger.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Step 2: add up the ways the evidence can arise
#
# Let $H_1, \dots, H_n$ be a **partition** (划分): exactly one of them happens.
# The **law of total probability** (全概率公式) adds the pieces:
#
# $$P(E) = \sum_j P(E \mid H_j)\, P(H_j).$$

# %%
pieces = black * widths  # black from A, black from B
sources = ["from urn A", "from urn B", "total"]
c4.plot.labelled([*pieces, pieces.sum()], ["chance of black"], sources)

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Step 3: divide one piece by the total
#
# Put step 2 into step 1, and you have **Bayes' formula** (贝叶斯公式):
#
# $$P(H_i \mid E) = \frac{P(E \mid H_i)\, P(H_i)}{\sum_j P(E \mid H_j)\, P(H_j)}.$$

# %%
c4.plot.labelled([pieces, pieces / pieces.sum()], ["piece", "piece ÷ total"], ["urn A", "urn B"])

# %% [markdown] slideshow={"slide_type": "notes"}
# One black ball takes urn A from 0.5 to 0.7. That is the whole theorem: multiply, add, divide.
# In a decision problem the hypotheses are the states $\theta$, the evidence is an observation
# $x$, and each part of the formula has a name.

# %% [markdown] slideshow={"slide_type": "slide"}
# ### The four parts have names
#
# $$\pi(\theta \mid x) = \frac{p(x \mid \theta)\, \pi(\theta)}{m(x)}, \qquad m(x) = \sum_i p(x \mid \theta_i)\, \pi(\theta_i)$$
#
# | part | name | the question it answers |
# |:--|:--|:--|
# | $\pi(\theta)$ | **prior** (先验概率) | What did I believe before? |
# | $p(x \mid \theta)$ | **likelihood** (似然函数) | How probable is $x$ in this state? |
# | $m(x)$ | **marginal** (边缘概率) | How probable is $x$ overall? |
# | $\pi(\theta \mid x)$ | **posterior** (后验概率) | What do I believe now? |

# %% [markdown] slideshow={"slide_type": "notes"}
# The likelihood is read across the states with $x$ held fixed, so it need not sum to 1. The
# marginal is the same for every state and only sets the scale. Hence the form to remember:
# *the posterior is proportional to prior × likelihood*.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## All twelve draws, by hand
#
# The draws are independent given the urn, so their chances multiply. An urn with a share $w$ of
# white balls has the likelihood
#
# $$p(x \mid w) = \binom{12}{4}\, w^4 (1 - w)^8.$$
#
# If urn A has the prior probability $\pi_A$, Bayes' formula gives it the posterior


# %%
def likelihood(white):
    return sp.binomial(draws, whites) * white**whites * (1 - white) ** blacks


pi_a = sp.Symbol("pi_A")
w_a, w_b, coin = (sp.nsimplify(value, rational=True) for value in (white_a, white_b, prior_a))
from_a, from_b = likelihood(w_a), likelihood(w_b)
urn_a = sp.cancel(from_a * pi_a / (from_a * pi_a + from_b * (1 - pi_a)))
urn_a

# %% [markdown] slideshow={"slide_type": "notes"}
# The binomial coefficient counts the orders in which 4 white balls can come among 12. It is the
# same for both urns and cancels, as any factor does that is free of the state. (The chapter
# leaves it out from the start.) Our coin was fair, so $\pi_A = 1/2$:

# %% slideshow={"slide_type": "skip"}
answer = urn_a.subs(pi_a, coin)
answer, answer.n(3)

# %% [markdown] slideshow={"slide_type": "notes"}
# > **Erratum.** After cancelling, the chapter prints the denominator as $0.7^4 \times 0.3^4$. It
# > is a sum, $0.7^4 + 0.3^4$. The chapter's result, 0.967, is right.

# %% [markdown] slideshow={"slide_type": "slide"}
# ### A table keeps the working in order
#
# There are $\binom{12}{4} = 495$ orders. Multiply along each row, add the products, and divide.

# %%
all_draws = c4.Experiment.binomial(draws, np.array([white_a, white_b], dtype=float))
chances = dict(zip(prior, all_draws.likelihood[:, whites], strict=True))
urns = c4.bayes_table(widths, chances)
urns

# %% [markdown] slideshow={"slide_type": "notes"}
# A NumPy prior asks for floating point; a plain list or dict would give exact fractions. The two
# routes should agree to within rounding.

# %% slideshow={"slide_type": "skip"}
c4.agree(answer, urns.posterior["urn A"])

# %% [markdown] slideshow={"slide_type": "slide"}
# ### The answer is 0.967
#
# Neither urn makes this result probable, but one makes it *far more* so.

# %%
c4.plot.prior_times_likelihood(prior, chances);

# %% [markdown] slideshow={"slide_type": "notes"}
# Did you guess lower? The tempting answer is two in three, the share of black balls. But that
# describes the sample, and the question was which of just two urns produced it.

# %% [markdown] slideshow={"slide_type": "slide"}
# ### In odds, evidence simply multiplies
#
# The **odds** (几率) on A are its probability divided by B's. In that ratio, $m(x)$ drops out:
#
# $$\frac{\pi(A \mid x)}{\pi(B \mid x)} = \frac{\pi(A)}{\pi(B)} \times \frac{p(x \mid A)}{p(x \mid B)}$$
#
# Each black ball multiplies the odds on A by $7/3$, and each white by $3/7$.

# %%
by_ball = ((1 - w_a) / (1 - w_b)) ** blacks * (w_a / w_b) ** whites
factors = [by_ball, from_a / from_b] if from_b else [sp.oo, sp.oo]  # urn B may be ruled out
c4.plot.labelled(factors, [f"{blacks} black, {whites} white"], ["ball by ball", "all at once"])

# %% slideshow={"slide_type": "skip"}
c4.agree(*factors)

# %% [markdown] slideshow={"slide_type": "notes"}
# The factor, 29.6 here, is the **likelihood ratio** (似然比). For these two urns, only the lead of
# black over white enters it. Four black balls in four draws would be just as convincing as our twelve draws, and
# so would 52 black against 48 white.

# %% [markdown] slideshow={"slide_type": "slide"}
# ### Each posterior is the prior for the next draw

# %%
one_draw = c4.Experiment([[w_a, 1 - w_a], [w_b, 1 - w_b]], observations=["white", "black"])
balls = ["white"] * whites + ["black"] * blacks
np.random.default_rng(seed=10).shuffle(balls)
c4.plot.draw_by_draw(prior, one_draw, balls);

# %% [markdown] slideshow={"slide_type": "notes"}
# Two white balls at the start point to the wrong urn, and the later draws put it right. Change
# the seed to shuffle the balls afresh: the path changes, but its end does not. Updating ball by ball,
# in any order, is the same as updating once on all twelve.

# %% [markdown] slideshow={"slide_type": "slide"}
# ### In doubt? Play the game
#
# Pick an urn and draw 12 balls, many times over. Keep the games with 4 white, and count.

# %%
random = np.random.default_rng(1)
is_a = random.random(100_000) < prior_a
kept = is_a[random.binomial(draws, np.where(is_a, white_a, white_b)) == whites]
counted = round(kept.mean(), 3) if kept.size else "no game kept"
tally = [len(is_a), len(kept), int(kept.sum()), counted]
c4.plot.labelled(tally, ["games"], ["played", f"with {whites} white", "of those, urn A", "share"])

# %% slideshow={"slide_type": "skip"}
# Chance moves a share by less than this: at least four standard errors.
c4.agree(answer, counted, within=2 / kept.size**0.5) if kept.size else counted

# %% [markdown] slideshow={"slide_type": "notes"}
# There is no Bayes' formula in that cell. It keeps the cases that fit the evidence and takes a
# share, which is step 1 acted out. Here is a fresh set of games, with the share as it builds up.

# %% [markdown] slideshow={"slide_type": "slide"}
# ### The share settles where the formula said
#
# These are fresh games. The grey band shows how far chance usually takes the share.

# %%
try:
    c4.plot.simulation(prior, all_draws, seen=whites)
except ValueError as too_rare:
    print(too_rare)

# %% [markdown] slideshow={"slide_type": "notes"}
# Notice how many games were
# thrown away. The fraction kept is close to $m(x)$ in the table
# above, and that is what the marginal means: how often this observation turns up at all.

# %% [markdown] slideshow={"slide_type": "slide"}
# ### How much doubt can the evidence overcome?
#
# Suppose that urn A was the less likely pick to begin with.


# %%
def weigh(ax, prior_a=0.1, white=whites):
    belief, seen = {"urn A": prior_a, "urn B": 1 - prior_a}, all_draws.likelihood[:, white]
    c4.plot.prior_times_likelihood(belief, seen, ax=ax)
    posterior = c4.bayes_table(belief, seen).posterior["urn A"]
    ax.figure.supxlabel(f"Posterior of urn A: {float(posterior):.3g}")


captions = {"prior_a": "prior of urn A", "white": "white balls drawn"}
nearby = (max(whites - 2, 0), min(whites + 3, draws), 1)
c4.explore(weigh, captions, prior_a=[0, 0.01, 0.03, 0.1, 0.5, 0.9], white=nearby)

# %% [markdown] slideshow={"slide_type": "notes"}
# Try 6 white balls: the likelihoods are equal, and the prior comes through untouched. Try a prior
# of 0: no evidence can revive a state that you have ruled out. With our 4 white balls, urn A
# stays the favourite until its prior falls below about 0.033:

# %% slideshow={"slide_type": "skip"}
[(point, point.n(2)) for point in sp.solve(urn_a - sp.Rational(1, 2), pi_a)]

# %% [markdown] slideshow={"slide_type": "slide"}
# ## For a continuous state, sums become integrals
#
# Suppose the urn could hold *any* share $\theta$ of white balls. Beliefs are now densities:
#
# $$\pi(\theta \mid x) = \frac{f(x \mid \theta)\, \pi(\theta)}{m(x)}, \qquad m(x) = \int_\Theta f(x \mid \theta)\, \pi(\theta)\, d\theta$$
#
# The **prior density** (先验概率密度) goes in, and the **posterior density** (后验概率密度) comes out.

# %% [markdown] slideshow={"slide_type": "notes"}
# For any two random variables, the **conditional density** (条件概率密度) is
# $f(\theta \mid x) = f(x \mid \theta) f(\theta) / f(x)$. The formula above is that one in new
# letters. Our urn was picked by a coin, but most states are not drawn by lot. We write $\pi$
# because their distribution is a **subjective probability** (主观概率), a statement of what you believe.

# %% [markdown] slideshow={"slide_type": "slide"}
# ### Multiply, integrate, divide
#
# Take the same 4 white and 8 black, and a prior density of 1 for every share from 0 to 1.

# %%
theta = sp.Symbol("theta")
m = sp.integrate(likelihood(theta) * 1, (theta, 0, 1))
density = likelihood(theta) * 1 / m
steps = ["prior × likelihood", "its integral, m(x)", "posterior density"]
c4.plot.labelled([likelihood(theta) * 1, m, density], steps, ["result"])

# %% [markdown] slideshow={"slide_type": "notes"}
# This is a beta density (贝塔分布). Its mean is the chance that the next ball is white. Here are
# $m(x)$ and that mean exactly, and then as `c4.Posterior` finds them by numerical integration.

# %% slideshow={"slide_type": "skip"}
mean = sp.integrate(theta * density, (theta, 0, 1))
m, mean

# %% slideshow={"slide_type": "skip"}
share = c4.Posterior(theta, prior=1, likelihood=likelihood(theta), support=(0, 1)).numeric()
c4.agree([m, mean], [share.marginal, share.mean()])

# %% [markdown] slideshow={"slide_type": "notes"}
# They agree. But a mean does not say how sure we are; for that, give a range.

# %% [markdown] slideshow={"slide_type": "slide"}
# ### A credible interval holds most of the posterior
#
# A 90% **credible interval** (可信区间) contains $\theta$ with posterior probability 0.9. The
# **equal-tailed** (等尾) one leaves out 5% on each side.

# %% slideshow={"slide_type": "skip"}
# Try your own numbers.
level = 0.9

# %%
equal_tailed = share.interval(level)
everywhere, inside = np.linspace(0, 1, 401), np.linspace(*equal_tailed, 201)
with c4.plot.figure() as ax:
    ax.plot(everywhere, share.pdf(everywhere))
    ax.fill_between(inside, share.pdf(inside), alpha=0.3)
    ax.set_title(f"P({inside[0]:.3g} ≤ θ ≤ {inside[-1]:.3g} | x) = {level:.3g}")
    ax.set(xlabel="share of white balls, θ", ylabel="posterior density", xlim=(0, 1), ylim=0)

# %% [markdown] slideshow={"slide_type": "notes"}
# Given these twelve draws and our prior, the share lies between 0.166 and 0.573 with probability 0.9.
# A confidence interval makes another claim: that its method covers the truth in 90% of repeated
# samples. To check the ends, integrate our density by hand up to each.

# %% slideshow={"slide_type": "skip"}
below = sp.Poly(density, theta).integrate()  # the posterior probability of θ or less
tails = [float(below(sp.Rational(end))) for end in equal_tailed]
c4.agree(tails, [(1 - level) / 2, (1 + level) / 2], 1e-6)

# %% [markdown] slideshow={"slide_type": "slide"}
# ### The shortest interval takes the highest density
#
# In the **highest posterior density** (最高后验密度) interval, HPD for short, every value is at least
# as plausible as any outside.

# %%
hpd = share.interval(level, "hpd")
ends = np.round([[low, high, high - low] for low, high in (equal_tailed, hpd)], 3)
c4.plot.labelled(ends, ["equal-tailed", "HPD"], ["from", "to", "width"])

# %% [markdown] slideshow={"slide_type": "notes"}
# Our posterior has its longer tail on the right, so the HPD interval lies a little to the left. For
# a symmetric posterior with one peak, the two are the same. By hand, it must hold 0.9, and the density must
# be equally high at its two ends, unless one of them is 0 or 1.

# %% slideshow={"slide_type": "skip"}
low, high = map(sp.Rational, hpd)
heights = density.subs(theta, low) / density.subs(theta, high) if whites and blacks else 1
c4.agree([float(below(high) - below(low)), float(heights)], [level, 1], 1e-6)

# %% [markdown] slideshow={"slide_type": "notes"}
# Now let the prior and the data disagree, and see which of them wins.

# %% [markdown] slideshow={"slide_type": "slide"}
# ### With enough data, the likelihood outweighs the prior
#
# You expected mostly white, $\pi(\theta) \propto \theta^7 (1 - \theta)^3$, but only a third of the draws are.


# %%
def learn(ax, draws=12):
    data = theta ** (draws // 3) * (1 - theta) ** (2 * draws // 3)
    belief = c4.Posterior(theta, theta**7 * (1 - theta) ** 3, data, support=(0, 1))
    c4.plot.posterior_density(belief, span=(0, 1), ax=ax)
    ax.set(xlabel="share of white balls, θ", title=f"Posterior mean: {float(belief.mean()):.3g}")


c4.explore(learn, {"draws": "balls drawn"}, draws=[3, 6, 12, 24, 48, 96, 192, 384])

# %% [markdown] slideshow={"slide_type": "notes"}
# At 12 draws the posterior sits between the prior and the likelihood, and is narrower than
# either. At 384 it is hard to tell from the likelihood. People who start with different priors
# are brought together by the same data, so long as neither has ruled out the truth.
#
# This prior is a beta density, and so is every posterior. A prior whose family the data preserve is
# called a **conjugate prior** (共轭先验).

# %% [markdown] slideshow={"slide_type": "slide"}
# ### Before the draws, $m(x)$ is a forecast of them
#
# So the **marginal density** (边缘密度) is also called the **predictive density** (预测密度).
# For the two urns $x$ is a count, so $m(x)$ is a probability.

# %%
with c4.plot.figure() as ax:
    parts, counts = widths[:, None] * all_draws.likelihood, range(draws + 1)
    ax.bar(counts, parts[0], label="from urn A")
    ax.bar(counts, parts[1], bottom=parts[0], label="from urn B")
    ax.set(xlabel="white balls drawn, x", ylabel="m(x)", ylim=(0, 1.25 * parts.sum(axis=0).max()))
    ax.set_xticks(counts[:: draws // 13 + 1])
    ax.legend(ncols=2, loc="upper center")

# %% [markdown] slideshow={"slide_type": "notes"}
# Each bar's height is $m(x)$, and the way it is split is the
# posterior: look at the thin slice of urn B at $x = 4$. [§4.4](4_4_normal_and_extensive_form.ipynb)
# needs both, to judge an experiment before it is run.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Predict: how worried should you be?
#
# A disease affects **4 people in 1,000**. A screening test is positive for **95%** of those who
# have it, and for **4%** of those who do not.
#
# You have no symptoms, and your test is positive.
#
# Is the chance that you are ill nearer to **90%**, **50%** or **10%**?

# %% [markdown] slideshow={"slide_type": "notes"}
# This example is ours, and its figures are made up, but every screening programme meets the
# same arithmetic. Choose before you look.

# %% [markdown] slideshow={"slide_type": "slide"}
# ### Under 9%: the prior outweighs one good test

# %%
# Try your own numbers.
prevalence, positive = 0.004, [0.95, 0.04]
first = c4.bayes_table({"ill": prevalence, "healthy": 1 - prevalence}, positive)
first

# %% [markdown]
# Among 100,000 people, 380 positives are ill and 3,984 are healthy.

# %% [markdown] slideshow={"slide_type": "notes"}
# Counting people is a good check on the table. Here are the two groups of positives, and the
# share of them who are ill:

# %% slideshow={"slide_type": "skip"}
ill, healthy = 100_000 * np.array([prevalence, 1 - prevalence]) * positive
c4.plot.labelled([ill, healthy], ["positives"], ["ill", "healthy"])

# %% slideshow={"slide_type": "skip"}
c4.agree(ill / (ill + healthy), first.posterior["ill"])

# %% [markdown] slideshow={"slide_type": "notes"}
# The test seldom errs, but it has so many healthy people to err on.
# Mistaking $p(\text{positive} \mid \text{ill})$ for
# $\pi(\text{ill} \mid \text{positive})$ is an easy error to make. The test is
# still useful: it has found the people who are worth testing again.

# %% [markdown] slideshow={"slide_type": "slide"}
# ### A second positive result changes the picture

# %%
c4.plot.prior_times_likelihood(first.posterior, positive);

# %% [markdown] slideshow={"slide_type": "notes"}
# The first posterior is the new prior, and the chance of illness rises to 0.694. This assumes
# that the two tests err independently, given your state. If something in your blood fools the
# test every time, repeating it tells you much less; that is why the second test should be of
# another kind. Whether to treat is then a *decision*, and needs losses as well.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## What to remember
#
# - **Posterior ∝ prior × likelihood.** Divide by $m(x)$, the sum or integral of the products.
# - Evidence acts through the **ratio** of the likelihoods, not their size.
# - Each posterior is the next prior. Likelihoods multiply if the draws are independent given the state.
# - A rare state can stay unlikely after strong evidence. Never drop the prior.

# %% [markdown] slideshow={"slide_type": "skip"}
# Now try the [exercises](../exercises/4_3_bayes_theorem_exercises.ipynb). Next,
# [§4.4](4_4_normal_and_extensive_form.ipynb) puts the posterior to work in choosing an action.
