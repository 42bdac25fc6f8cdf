# %% [markdown] slideshow={"slide_type": "slide"}
# # 4.6 Partial prior information
#
# What can you decide when you know the prior only roughly?

# %% [markdown] slideshow={"slide_type": "slide"}
# ## A set of priors takes the place of one prior
#
# That is **partial prior information** (部分先验信息). After this section you can
#
# - turn statements such as "at least half" into a set of priors;
# - find all the priors for which an action is Bayes;
# - tell whether what you know settles the choice, and choose when it does not.

# %% slideshow={"slide_type": "skip"} tags=["show-code"]
from itertools import pairwise

import numpy as np
import sympy as sp
from scipy import stats

import chapter4 as c4

# %% [markdown] slideshow={"slide_type": "skip"}
# Where a cell says *Try your own numbers*, change them and run all cells: tables, figures and checks
# follow, while the text keeps to the book's numbers. To see the formula behind a function, run its
# name with two question marks, as in `c4.partial_prior??`.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Which of three diseases does the patient have?
#
# The white-cell count has a normal distribution under each disease. This patient's is $x = 5000$.

# %%
# Try your own numbers.
counts = {"θ1": (3000, 1000), "θ2": (7500, 2000), "θ3": (16000, 4000)}
observed, margin = 5000, 50  # a reading stands for all counts within the margin
c4.plot.labelled([*counts.values()], counts, ["mean", "standard deviation"])

# %% [markdown] slideshow={"slide_type": "slide"}
# ### The count speaks for θ2, and a little less for θ1

# %%
mean, sd = np.transpose([*counts.values()])
densities = {state: stats.norm(*pair).pdf for state, pair in counts.items()}
c4.plot.state_densities(densities, min(mean - 3 * sd), max(mean + 3 * sd), observed);

# %% [markdown] slideshow={"slide_type": "notes"}
# Read the three curves where the dashed line cuts them. The count is high for θ1 and low for θ2, and far too low for θ3. With a prior we could now apply Bayes' formula. But the doctor cannot name one; she has only a few rough facts, which we shall come to.

# %% [markdown] slideshow={"slide_type": "slide"}
# ### A reading of 5000 means 4950 to 5050
#
# The likelihood (似然) $p(x\mid\theta)$ is the area under each curve over that interval.

# %%
def likelihood(x):
    away = abs(x - mean)  # by symmetry; tail areas keep their digits far from the mean
    return stats.norm.sf((away - margin) / sd) - stats.norm.sf((away + margin) / sd)


c4.plot.labelled(likelihood(observed).round(6), ["p(x|θ)"], counts)

# %% [markdown] slideshow={"slide_type": "notes"}
# > **Erratum.** The chapter prints the third likelihood as 0.0000105, and as 0.000017 in its matrix. It is 0.000227. The conclusion does not change.
#
# As a second route, sympy integrates the three densities in closed form.

# %% slideshow={"slide_type": "skip"}
t = sp.Symbol("t")
bell = sp.integrate(sp.exp(-(t**2) / 2) / sp.sqrt(2 * sp.pi), t)


def below(x, mu, sigma):
    return bell.subs(t, sp.nsimplify((x - mu) / sigma, rational=True))


areas = [below(observed + margin, *c) - below(observed - margin, *c) for c in counts.values()]
c4.agree(areas, likelihood(observed))

# %% [markdown] slideshow={"slide_type": "slide"}
# ### Every wrong diagnosis costs the same
#
# Action $a_k$ is to diagnose $\theta_k$. This is the 0–1 loss.

# %%
# Try your own numbers.
diagnosis = c4.Problem(loss={"a1": [0, 1, 1], "a2": [1, 0, 1], "a3": [1, 1, 0]})
diagnosis

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Ask which priors make an action Bayes
#
# By the extensive form (扩展型), $a_k$ is a Bayes action (贝叶斯行动) if for every rival $a_j$
#
# $$\sum_i (l_{ij} - l_{ik})\,p(x\mid\theta_i)\,\pi_i \ge 0.$$
#
# With $L_k$ for column $k$ of the loss table $L$, these are the rows of
#
# $$D_k(x)\,\pi \ge 0, \qquad D_k(x) = (L^\top - \mathbf 1 L_k^\top)\operatorname{diag} p(x\mid\theta).$$
#
# The priors that satisfy them form the set $\Pi_k(x)$.

# %% [markdown] slideshow={"slide_type": "notes"}
# Read the inequality in two directions. Given a prior, it tests whether $a_k$ is Bayes. Given $a_k$, it describes the priors that would justify it. Because each condition is linear in $\pi$, the set $\Pi_k(x)$ has flat sides.

# %% [markdown] slideshow={"slide_type": "slide"}
# ### Each row of D compares a1 with one rival
#
# Write $p_i$ for $p(x\mid\theta_i)$. Then $D_1(x)\,\pi$ is

# %%
pi, p = sp.symbols("pi1:4"), sp.symbols("p1:4", positive=True)
L = sp.Matrix(diagnosis.table)
D1 = (L.T - sp.ones(3, 1) * L[:, 0].T) * sp.diag(*p)
c4.plot.labelled(D1 * sp.Matrix(pi), ["against a1", "against a2", "against a3"], ["must be ≥ 0"])

# %% [markdown] slideshow={"slide_type": "notes"}
# The first row compares $a_1$ with itself. The other two say that $\theta_1$ must have the largest product of likelihood and prior. `chapter4` builds the same matrix from the numbers.

# %% [markdown] slideshow={"slide_type": "slide"}
# ### With the numbers in, two inequalities define Π₁
#
# This is $D_1(x)$ at $x = 5000$. Each row, times $\pi$, must not be negative.

# %%
first = c4.bayes_region(diagnosis.numeric(), "a1", likelihood(observed))
c4.plot.labelled(first.matrix.round(6), ["against a1", "against a2", "against a3"], counts)

# %% slideshow={"slide_type": "skip"}
by_hand = D1.subs(zip(p, areas, strict=True))
c4.agree(by_hand, first.matrix)

# %% [markdown] slideshow={"slide_type": "notes"}
# The two routes agree. **The chapter's text stops at this matrix; the rest of the example is ours.**

# %% [markdown] slideshow={"slide_type": "skip"}
# The result also lists the four corners of $\Pi_1(x)$, the blue region of the next figure.

# %% slideshow={"slide_type": "skip"}
first

# %% [markdown] slideshow={"slide_type": "slide"}
# ### The three regions share out all the priors
#
# Each point is a prior; at a corner, that disease is certain.

# %%
c4.plot.prior_triangle(diagnosis, likelihood=likelihood(observed));

# %% [markdown] slideshow={"slide_type": "notes"}
# Three probabilities that sum to 1 make a point in a triangle: the nearer it is to a corner, the likelier that disease. Each colour is one $\Pi_k(x)$, and on a border two diagnoses tie. The region of $a_3$ is only the tip. After this count, you would diagnose θ3 only if you had been nearly sure of it before.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## What the doctor knows is a set Q
#
# At least half of such patients have θ1. The disease θ2 is no rarer than θ3, and θ3 does occur.

# %%
pi1, pi2, pi3 = pi
# Try your own numbers.
Q = c4.PriorSet(pi, [pi1 >= 0.5, pi2 >= pi3, pi3 >= 0.0001])
Q

# %% [markdown] slideshow={"slide_type": "notes"}
# The chapter writes such a set as $Q = \{\pi : A\pi \ge 0\}$. A bound fits that form because the probabilities sum to 1: $\pi_1 \ge 0.5$ is $\pi_1 - \pi_2 - \pi_3 \ge 0$. The method has three steps: find each $\Pi_k(x)$, find $Q$, and see where they meet.

# %% [markdown] slideshow={"slide_type": "slide"}
# ### Predict: does Q settle the diagnosis?
#
# The prior favours θ1. The count favours θ2.
#
# Is one diagnosis Bayes for every prior in $Q$? Can any be ruled out?

# %% [markdown] slideshow={"slide_type": "slide"}
# ### Q lies across a border, so two diagnoses remain

# %%
c4.plot.prior_triangle(diagnosis, Q, likelihood(observed));

# %% [markdown] slideshow={"slide_type": "notes"}
# The hatched triangle is $Q$. It stays far from the tip, so θ3 is ruled out. Most of it is blue, but not all: two doctors who both accept the stated facts could still disagree.

# %% [markdown] slideshow={"slide_type": "slide"}
# ### The border is where a1 and a2 tie
#
# By the second row of $D_1(x)$, $a_1$ is Bayes in $Q$ when $\pi_1/\pi_2$ is at least $p_2/p_1$:

# %%
row = by_hand.row(1).n(20)
scaled = [entry.n(6) if entry % 1 else int(entry) for entry in row / (abs(row[0]) or 1)]
sp.Ge(sp.Matrix(scaled).dot(pi), 0, evaluate=False)

# %% [markdown] slideshow={"slide_type": "notes"}
# That row, times $\pi$ and divided by $m(x)$, is the lead of $a_1$ over $a_2$ in posterior expected
# loss. At each vertex of $Q$, `chapter4` should find the same lead in floating point.

# %% slideshow={"slide_type": "skip"}
leads = [row.dot(prior) / sp.Matrix(areas).dot(prior).n(20) for prior in Q.vertices]
updated = [diagnosis.numeric().with_prior(v).given(likelihood(observed)) for v in Q.vertices]
c4.agree(leads, [c4.bayes(each).scores["a2"] - c4.bayes(each).scores["a1"] for each in updated])

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Bayes for some prior is not Bayes for all
#
# - If $\Pi_k(x)$ misses $Q$, then $a_k$ is ruled out.
# - If $\Pi_k(x)$ meets $Q$, then $a_k$ is **possible**.
# - If $\Pi_k(x)$ contains $Q$, then $a_k$ is **certain**.
#
# > **Erratum.** The chapter calls $a_k$ the Bayes action as soon as the sets meet. Meeting shows this only for some of the priors in $Q$.

# %% [markdown] slideshow={"slide_type": "slide"}
# ### Here a1 and a2 are possible, and neither is certain
#
# **Maximal**: no one rival beats it on all of $Q$. **Γ-minimax**: its worst case is the best.

# %%
verdict = c4.partial_prior(diagnosis.numeric(), Q, likelihood(observed))
verdict

# %% [markdown] slideshow={"slide_type": "notes"}
# Each possible action comes with a prior in $Q$ that justifies it. An action is *maximal* if no single rival beats it for every prior in $Q$. Every possible action is maximal; a compromise can be maximal without ever being Bayes.
#
# The doctor must still act. A cautious way, conditional Γ-minimax, judges each action by its worst posterior expected loss over $Q$.

# %% [markdown] slideshow={"slide_type": "slide"}
# ### The best worst case is to diagnose θ1
#
# Conditional Γ-minimax takes the action whose dot is furthest left.

# %%
c4.plot.expectation_ranges(diagnosis, Q, likelihood(observed));

# %% [markdown] slideshow={"slide_type": "notes"}
# The worst case always lies at a vertex of $Q$, so three posteriors are enough to check it by hand.

# %% slideshow={"slide_type": "skip"}
joint = np.array(Q.vertices, dtype=float) * likelihood(observed)
posteriors = joint / joint.sum(axis=1, keepdims=True)
c4.agree((posteriors @ diagnosis.numeric().table).max(axis=0), verdict.gamma_minimax.scores)

# %% [markdown] slideshow={"slide_type": "slide"}
# ### The count moves the regions; Q stays still

# %%
def draw(ax, x=observed):
    c4.plot.prior_triangle(diagnosis, Q, likelihood(x), ax=ax)


low, high = float(min(mean - sd)), float(max(mean))
c4.explore(draw, x=(low, high, (high - low) / 28), captions={"x": "white-cell count"})

# %% [markdown] slideshow={"slide_type": "slide"}
# ### At some counts a rough prior is all you need
#
# Where only one diagnosis is possible, every prior in $Q$ agrees.

# %%
readings = sorted({observed, *mean.tolist()})
possible = [", ".join(c4.partial_prior(diagnosis, Q, likelihood(x)).possible) for x in readings]
c4.plot.labelled(possible, [f"x = {x}" for x in readings], ["possible diagnoses"])

# %% [markdown] slideshow={"slide_type": "notes"}
# At 3000 and at 7500 all of $Q$ agrees, and pinning down the prior would be wasted work. At 16000 the count points to $\theta_3$, but $Q$ allows that disease to be so rare that $a_2$ stays possible.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## A second example: how large a plant to build?
#
# Profits are in millions. The managers will only rank the markets: steady is at least as likely as strong, and strong at least as likely as weak.

# %%
# Try your own numbers.
plant = c4.Problem(
    payoff={"small": [3, 4, 4], "medium": [0, 7, 8], "large": [-8, 5, 16]},
    states=["weak", "steady", "strong"],
)
plant

# %% [markdown] slideshow={"slide_type": "slide"}
# ### The ranking alone rules out the small plant

# %%
# Try your own numbers.
ranking = ["steady", "strong", "weak"]  # the likeliest first
chance = dict(zip(plant.states, pi, strict=True))
ranked = c4.PriorSet(pi, [chance[more] >= chance[less] for more, less in pairwise(ranking)])
c4.partial_prior(plant, ranked)

# %% [markdown] slideshow={"slide_type": "notes"}
# This example is ours. A ranking is a set of linear inequalities too, and with no observation the method is the same. No prior that respects the ranking favours the small plant. Of the other two, the medium plant has the better worst case.

# %% [markdown] slideshow={"slide_type": "slide"}
# ### After a poor survey, all of Q picks the medium plant
#
# A survey comes back poor. That has probability 0.6 in a weak market, 0.5 in a steady one and 0.1 in a strong one.

# %%
# Try your own numbers.
poor = [0.6, 0.5, 0.1]
c4.plot.prior_triangle(plant, ranked, poor);

# %% slideshow={"slide_type": "skip"}
surveyed = c4.partial_prior(plant, ranked, poor)
surveyed

# %% [markdown] slideshow={"slide_type": "skip"}
# Now by hand. The corners of the ranked set spread their weight evenly over the likeliest one, two or three markets. Here are the expected profits at each corner, after the survey.

# %% slideshow={"slide_type": "skip"}
corners = {k: np.isin(plant.states, ranking[:k]) * poor for k in (1, 2, 3)}  # prior × likelihood
profits = {k: w @ plant.numeric().table / w.sum() for k, w in corners.items() if w.any()}
c4.plot.labelled([*profits.values()], profits, plant.actions)

# %% slideshow={"slide_type": "skip"}
c4.agree(np.min([*profits.values()], axis=0), surveyed.gamma_minimax.scores)

# %% [markdown] slideshow={"slide_type": "skip"}
# The medium plant wins every row, so it wins for every mixture of the corners too. The least entry of each column is the worst case in the table above.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## What to remember
#
# - The priors that make $a_k$ Bayes form $\Pi_k(x) = \{\pi : D_k(x)\,\pi \ge 0\}$.
# - Bounds and rankings describe a set of priors, $Q$.
# - If $Q$ lies inside one region, you know enough. If not, learn more, or guard against the worst case.

# %% [markdown] slideshow={"slide_type": "skip"}
# Now try the [exercises](../exercises/4_6_partial_prior_information_exercises.ipynb). The
# [supplement](supplement_minimum_risk_classification.ipynb) takes these ideas to machine learning.
