# %% [markdown] slideshow={"slide_type": "slide"}
# # 4.5 Improper priors and generalised Bayes rules
#
# What is left of Bayesian analysis when you know nothing beforehand?

# %% [markdown] slideshow={"slide_type": "notes"}
# Every Bayes rule so far began with a prior. After this section you will be able to
#
# - recognise an improper prior, and check whether it gives a proper posterior;
# - find the generalised Bayes rule for a loss of your choice;
# - use risk functions to show that such a rule can be beaten in every state.
#
# The chapter gives two definitions and three remarks here, but no example. **All the examples
# in this notebook are ours**, and their data are made up.

# %% slideshow={"slide_type": "skip"} tags=["show-code"]
import numpy as np
import sympy as sp
from scipy.special import hyp1f1

import chapter4 as c4

theta, x, a, c = sp.symbols("theta x a c", real=True)
everywhere = (theta, -sp.oo, sp.oo)

# %% [markdown] slideshow={"slide_type": "skip"}
# Where a cell says *Try your own numbers*, change them and run all cells: tables, figures and checks
# follow, while the text keeps to the book's numbers. To see the formula behind a function, run its
# name with two question marks, as in `c4.Posterior??`.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## One reading, and no idea what to expect
#
# An instrument has an unknown offset $\theta$. A reading $X$ is $\theta$ plus a standard normal
# error, so $X \sim N(\theta, 1)$. You read $x = 3$.
#
# You have no reason to favour any value of $\theta$, so you try the **flat prior** (平坦先验):
#
# $$\pi(\theta) = 1 \quad \text{for every real } \theta.$$

# %% slideshow={"slide_type": "skip"}
# Try your own numbers.
seen = 3

# %% [markdown] slideshow={"slide_type": "notes"}
# This is Laplace's criterion of equal probabilities, from
# [§4.1](4_1_strict_uncertainty.ipynb), stretched over the whole line. A prior that is meant to favour
# no value is called **noninformative** (无信息先验). There is one thing wrong with this one.

# %% [markdown] slideshow={"slide_type": "slide"}
# ### The flat prior is not a probability
#
# A prior of infinite total weight breaks the first axiom. It is an **improper prior** (非正常先验).
#
# | axiom | it says | the flat prior |
# |:--|:--|:--|
# | **normalisation** (规范性) | $P(\Omega) = 1$ for the whole space $\Omega$ | fails |
# | **non-negativity** (非负性) | $P(A) \ge 0$ for every event $A$ | holds |
# | **countable additivity** (可列可加性) | $P(\bigcup_i A_i) = \sum_i P(A_i)$ for disjoint $A_i$ | holds |

# %%
weight = sp.Integral(1, everywhere)
sp.Eq(weight, weight.doit(), evaluate=False)

# %% [markdown] slideshow={"slide_type": "notes"}
# That is the flat prior's total weight. A finite total would be harmless, since we could divide
# by it; but no constant can mend an infinite one. The bound $P(A) \le 1$, which the chapter lists with non-negativity, follows
# from the three axioms and is lost along with the first.

# %% [markdown] slideshow={"slide_type": "slide"}
# ### Bayes' formula may work all the same
#
# It needs only that $m(x) = \int f(x \mid \theta)\, \pi(\theta)\, d\theta$ be positive and finite.
# With $\pi(\theta) = 1$, the posterior is the normal density $N(x, 1)$:
#
# $$\pi(\theta \mid x) = \frac{1}{\sqrt{2\pi}}\, e^{-(\theta - x)^2/2}$$


# %% slideshow={"slide_type": "skip"}
def normal(value, mean, sd):
    return sp.exp(-((value - mean) ** 2) / (2 * sd**2)) / (sd * sp.sqrt(2 * sp.pi))


f = normal(x, theta, 1)
m = sp.integrate(f * 1, everywhere)
f * 1 / m

# %% [markdown] slideshow={"slide_type": "notes"}
# Read as a function of $\theta$, that is a perfectly proper posterior. The
# likelihood has cut off the prior's endless tails. A prior of 7 in place of 1 would give the
# same, since the constant cancels. But can we trust a posterior that came from a non-probability?

# %% [markdown] slideshow={"slide_type": "slide"}
# ### That posterior is a limit of ordinary ones
#
# The proper prior $N(0, \tau^2)$ gives a normal posterior. Here are its mean and variance, and then
# their limits as $\tau$ grows.

# %%
tau = sp.Symbol("tau", positive=True)
proper = c4.Posterior(theta, prior=normal(theta, 0, tau), likelihood=f)
summary = sp.Tuple(proper.mean(), proper.variance())
limits = [sp.limit(part, tau, sp.oo) for part in summary]
c4.plot.labelled([[*summary], limits], ["posterior", "as τ → ∞"], ["mean", "variance"])

# %% [markdown] slideshow={"slide_type": "notes"}
# The posterior mean is the reading shrunk towards 0 by the factor
# $\tau^2/(\tau^2 + 1)$. As $\tau$ grows the pull fades, and we
# arrive at $N(x, 1)$ again. As a check, take $\tau = 3$ and our reading, by the formulas and by
# numerical integration:

# %% slideshow={"slide_type": "skip"}
# Try your own numbers.
spread = 3
vague = c4.Posterior(theta, normal(theta, 0, spread), f.subs(x, seen)).numeric()
c4.agree(summary.subs({tau: spread, x: seen}), [vague.mean(), vague.variance()])

# %% [markdown] slideshow={"slide_type": "slide"}
# ### As the priors flatten, the posteriors settle

# %%
reading = c4.Posterior(theta, prior=1, likelihood=f.subs(x, seen))
priors = {f"τ = {sd}": normal(theta, 0, sd) for sd in (1, 3, 10)}
c4.plot.flattening(reading, priors, span=(min(seen, 0) - 5, max(seen, 0) + 5));

# %% [markdown] slideshow={"slide_type": "notes"}
# Only a prior's shape matters, so on the left all are scaled to the same height. By
# $\tau = 10$ the prior is nearly level around the reading, and the posterior
# can hardly be told from the limit. A flat prior is shorthand for "much vaguer than my data".

# %% [markdown] slideshow={"slide_type": "slide"}
# ## A generalised Bayes rule keeps the extensive form
#
# Let $\pi$ be improper. For each $x$, a **generalised Bayes rule** (广义贝叶斯规则) takes an action
# $a$ that minimises
#
# $$\text{(i)} \quad \int_\Theta l(\theta, a)\, f(x \mid \theta)\, \pi(\theta)\, d\theta$$
#
# or, where $0 < m(x) < \infty$, the posterior expected loss
#
# $$\text{(ii)} \quad \int_\Theta l(\theta, a)\, \pi(\theta \mid x)\, d\theta.$$

# %% [markdown] slideshow={"slide_type": "notes"}
# These are the $r'$ and $r''$ of [§4.4](4_4_normal_and_extensive_form.ipynb). They differ by the
# factor $m(x)$, so they choose the same action wherever both make sense. The normal form is
# usually lost: averaged over an improper prior, the risk of every rule may be infinite.
#
# > **Errata.** The chapter prints $0 < m(x) < -\infty$, where $+\infty$ is meant. It also
# > minimises "for a given $\theta$"; it is $x$ that is given, and $\theta$ is integrated out.

# %% [markdown] slideshow={"slide_type": "slide"}
# ### Under squared loss, report the reading itself
#
# The action is an estimate $a$ of $\theta$, and the loss is $(\theta - a)^2$. Integral (i) is

# %%
expected_loss = sp.integrate((theta - a) ** 2 * f * 1, everywhere).simplify()
expected_loss

# %% [markdown]
# That is $(a - x)^2 + 1$, so the generalised Bayes rule is $\delta(x) = x$.

# %% slideshow={"slide_type": "skip"}
[best] = sp.solve(expected_loss.diff(a), a)
best

# %% slideshow={"slide_type": "skip"}
c4.agree(best.subs(x, seen), reading.numeric().estimate(c4.squared_loss))

# %% [markdown] slideshow={"slide_type": "notes"}
# Calculus gives $x$, and numerical integration at our reading gives 3. Under **squared loss**
# (平方损失) the best estimate is the posterior mean, so long as the posterior variance is finite.
# The rule that anyone would use without thinking turns out to be a generalised Bayes rule.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## How long does a pump seal last?
#
# Five seals of a new design failed after **4, 7, 9, 15 and 25 months**. Take lifetimes to be
# exponential, with an unknown mean $\theta > 0$.
#
# Here $\theta$ is a **scale parameter** (尺度参数). Knowing nothing of the scale, we give "1 to 2
# months" the same weight as "1 to 2 years". The prior $\pi(\theta) = 1/\theta$ does that.

# %%
life = sp.Symbol("theta", positive=True)
ranges = [(1, 2), (12, 24), (0, sp.oo)]
weights = [sp.integrate(1 / life, (life, low, high)).simplify() for low, high in ranges]
c4.plot.labelled(weights, ["weight"], ["1 to 2 months", "1 to 2 years", "total"])

# %% [markdown] slideshow={"slide_type": "notes"}
# Every doubling gets the same weight, $\log 2$, so the prior is the same in any unit of time. It
# is flat in $\log\theta$. And since there are infinitely many doublings, it is improper. It is the
# usual noninformative prior for a scale, known as **Jeffreys' prior** (Jeffreys 先验).

# %% [markdown] slideshow={"slide_type": "slide"}
# ### Five failures make the posterior proper
#
# A lifetime $t$ has the density $e^{-t/\theta}/\theta$. Multiply five of these by the prior.

# %% slideshow={"slide_type": "skip"}
# Try your own numbers.
months = [4, 7, 9, 15, 25]  # at least three, or the posterior has no variance
failures = sp.prod(sp.exp(-t / life) / life for t in months)
seal = c4.Posterior(life, prior=1 / life, likelihood=failures)
seal

# %%
far = 10 / 3 * np.mean(months)
with c4.plot.figure() as ax:
    c4.plot.posterior_density(seal, span=(far / 20, far), ax=ax)
    ax.set(xlabel="mean lifetime θ, in months")

# %% [markdown] slideshow={"slide_type": "notes"}
# The prior leans towards short lives, so the posterior lies a little to the left of the
# likelihood. Its mean is 15 months. Let us confirm it by hand, for any total lifetime $t$ of five
# seals (ours is 60), and then by numerical integration.

# %% slideshow={"slide_type": "skip"}
t = sp.Symbol("t", positive=True)
product, positive = sp.exp(-t / life) / life ** len(months) * (1 / life), (life, 0, sp.oo)
mean = sp.integrate(life * product, positive) / sp.integrate(product, positive)
mean

# %% slideshow={"slide_type": "skip"}
c4.agree([mean.subs(t, sum(months))] * 2, [seal.mean(), seal.numeric().mean()])

# %% [markdown] slideshow={"slide_type": "notes"}
# The three agree. But which single number should go into the maintenance plan? That is a decision,
# and the posterior alone cannot make it: we must say what an error costs.

# %% [markdown] slideshow={"slide_type": "slide"}
# ### Each loss puts the estimate somewhere else

# %%
# Try your own numbers.
ratio = 4
losses = {
    "squared loss, the mean": c4.squared_loss,
    "absolute loss, the median": c4.absolute_loss,
    f"too high costs {ratio} times as much": c4.linear_loss(under=1, over=ratio),
}
with c4.plot.figure() as ax:
    c4.plot.estimates(seal, losses, span=(0, far), ax=ax)
    ax.set(xlabel="mean lifetime θ, in months")

# %% [markdown] slideshow={"slide_type": "notes"}
# Squared loss fears large errors, so the long right tail drags it out to 15. **Absolute loss**
# (绝对值损失), $\lvert\theta - a\rvert$, gives the median. If each month too high costs $k$ times as
# much as a month too low, the best estimate has only $1/(1 + k)$ of the posterior below it.

# %% [markdown] slideshow={"slide_type": "slide"}
# ### The dearer an overestimate, the lower you aim
#
# A month too high costs $k$ times as much as a month too low.


# %%
def plan(ax, k=ratio):
    chosen = {"best estimate": c4.linear_loss(under=1, over=k)}
    c4.plot.estimates(seal, chosen, span=(0, far), ax=ax)
    planned = seal.numeric().estimate(chosen["best estimate"])
    ax.set(xlabel="mean lifetime θ, in months", title=f"Plan for {planned:.3g} months")


c4.explore(plan, {"k": "cost ratio k"}, k=sorted({0.1, 0.25, 0.5, 1, 2, ratio, 10, 25, 100}))

# %% [markdown] slideshow={"slide_type": "notes"}
# An overestimate means a leak, and an underestimate only a seal changed early. Slide $k$ to 1 and
# you are back at the median. Every one of these estimates comes from a generalised Bayes rule, for
# the same prior and the same data.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Predict: ten patients, and no side effect
#
# A drug has a side effect with unknown probability $\theta$. **Haldane's prior** (Haldane 先验),
# $\pi(\theta) = 1/(\theta(1 - \theta))$, is improper, and seems to let the data speak: after 2
# cases in 10 patients, its posterior mean is just the observed share:


# %%
# Try your own numbers.
patients, cases = 10, 2  # some cases, but not all


def haldane(cases):
    data = theta**cases * (1 - theta) ** (patients - cases)
    return c4.Posterior(theta, 1 / (theta * (1 - theta)), data, support=(0, 1))


c4.plot.labelled(haldane(cases).mean(), [f"{cases} / {patients}"], ["posterior mean"])

# %% slideshow={"slide_type": "skip"}
c4.agree(sp.Rational(cases, patients), haldane(cases).numeric().mean())

# %% [markdown]
# What is the posterior after **no** case in 10?

# %% [markdown] slideshow={"slide_type": "slide"}
# ### There is no posterior: $m(x)$ is infinite
#
# With no case in 10, prior × likelihood has no finite integral to divide by.

# %%
total = sp.Integral((1 - theta) ** (patients - 1) / theta, (theta, 0, 1))
sp.Eq(total, total.doit(), evaluate=False)

# %% [markdown]
# **With an improper prior, always check $m(x)$.**

# %% slideshow={"slide_type": "skip"}
haldane(0)

# %% [markdown] slideshow={"slide_type": "notes"}
# Near 0 the prior grows like $1/\theta$, and with no case the likelihood does nothing to hold it
# down. So form (ii) does not exist. Form (i)
# still has an answer under squared loss, since the integral is finite for just one action. Here
# is that action, and then the estimate from the proper, uniform prior:

# %% slideshow={"slide_type": "skip"}
uniform = c4.Posterior(theta, prior=1, likelihood=(1 - theta) ** patients, support=(0, 1))
haldane(0).estimate(c4.squared_loss), uniform.estimate(c4.squared_loss)

# %% [markdown] slideshow={"slide_type": "notes"}
# Haldane's prior declares the drug perfectly safe after ten patients; the uniform prior says 1/12.
# A prior that was meant to say nothing has said a great deal.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Why use such rules? Three remarks
#
# A rule is **admissible** (可容许的) if no other has a risk $R(\theta, \delta)$ that is never higher
# and somewhere lower.
#
# 1. In many important problems, **every admissible rule is a generalised Bayes rule**, if we
#    count ordinary Bayes rules among them.
# 2. Sometimes **no proper prior can be had**, and this is the way to go on.
# 3. A generalised Bayes rule **need not be the best rule**.

# %% [markdown] slideshow={"slide_type": "notes"}
# This is the idea of [§4.0](4_0_introduction.ipynb), applied to rules (the chapter's word is 允许的). The pump
# seals were a case of remark 2: a new design, with no record to base a prior on. To see remark 1
# at work, go back to the instrument and try all the rules $\delta(x) = cx$. The risk is the
# squared loss averaged over readings, each of them $\theta$ plus an error $z$.


# %% slideshow={"slide_type": "skip"}
def risk(estimate, target):
    z = sp.Symbol("z", real=True)
    loss = sp.expand((estimate.subs(x, theta + z) - target) ** 2)
    return sp.expand(sp.integrate(loss * normal(z, 0, 1), (z, -sp.oo, sp.oo)))


linear = risk(c * x, theta)
linear.collect(theta, sp.factor)

# %% [markdown] slideshow={"slide_type": "slide"}
# ### Remark 1: good rules often come from priors
#
# For the instrument, the rule $\delta(x) = cx$ has risk $c^2 + (c - 1)^2\theta^2$. Dashed: inadmissible.

# %%
slopes = {"0.5x, from the prior N(0, 1)": 0.5, "x, from the flat prior": 1, "1.2x": 1.2}
c4.plot.risk_curves({name: linear.subs(c, slope) for name, slope in slopes.items()}, (-3, 3));

# %% [markdown] slideshow={"slide_type": "notes"}
# Each $c$ between 0 and 1 is $\tau^2/(\tau^2 + 1)$ for some proper prior. Such rules cross: each
# wins somewhere. The dashed rule, with $c > 1$, is beaten everywhere. On the border stands
# $\delta(x) = x$. It is admissible, yet Bayes for no proper prior (two facts that we quote without
# proof). Without improper priors we would miss it.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Remark 3: the same prior can give a bad rule
#
# Keep the instrument and the flat prior, but now estimate $\theta^2$, under squared loss.
# The generalised Bayes rule is the posterior mean of $\theta^2$:

# %%
rule = sp.integrate(theta**2 * f * 1, everywhere).simplify()
rule

# %% [markdown] slideshow={"slide_type": "notes"}
# A check: at our reading the rule gives $3^2 + 1$, and so does minimising the expected loss
# numerically.

# %% slideshow={"slide_type": "skip"}
estimate = reading.numeric().estimate(lambda theta, a: (theta**2 - a) ** 2)
c4.agree(rule.subs(x, seen), round(estimate, 4), within=1e-4 * (1 + seen**2))

# %% [markdown] slideshow={"slide_type": "fragment"}
# **Predict:** of all the rules $x^2 + c$, which has the least risk: $c = 1$, $c = 0$, or another?

# %% slideshow={"slide_type": "skip"}
shifted = risk(x**2 + c, theta**2)
shifted

# %% [markdown] slideshow={"slide_type": "slide"}
# ### Subtracting 1 beats adding 1, whatever the truth
#
# The risk of $x^2 + c$ is $4\theta^2 + 2 + (c + 1)^2$. The flat prior's rule is **inadmissible** (不可容许的).

# %%
rivals = {"x² + 1, generalised Bayes": shifted.subs(c, 1), "x² − 1": shifted.subs(c, -1)}
c4.plot.risk_curves(rivals, span=(-2, 2));

# %% [markdown] slideshow={"slide_type": "notes"}
# The gap is 4 at every $\theta$. Noise already makes $x^2$ too large by 1 on average, and the flat
# prior, with nearly all its weight far from 0, adds 1 more. (Nor is $x^2 - 1$ the last word: it can
# be negative, and reporting 0 then is better still.)
#
# A Bayes rule with a finite Bayes risk cannot lose at every $\theta$, for then its rival's Bayes
# risk would be smaller. Here both Bayes risks are infinite, and that argument fails.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Even the obvious rule fails, from three dimensions on
#
# Now there are $k$ instruments, with independent readings $X_i \sim N(\theta_i, 1)$. The loss is
# the sum of the squared errors. The flat prior says: report each reading. Its risk is $k$.
#
# For $k \ge 3$, the **James–Stein** rule (James–Stein 估计) shrinks all the readings towards 0:
#
# $$\delta(x) = \left(1 - \frac{k - 2}{\lVert x \rVert^2}\right) x, \qquad R(\theta, \delta) = k - (k - 2)^2\, E_\theta\!\left[\frac{1}{\lVert X \rVert^2}\right] < k.$$

# %% [markdown] slideshow={"slide_type": "notes"}
# Here $\lVert x \rVert^2$ is the sum of the squared readings. We quote the risk without proof. The
# expectation in it depends only on the distance of $\theta$ from 0, through a special function that
# SciPy has. A claim this odd deserves a test, so we simulate ten instruments, each with offset 1.


# %% slideshow={"slide_type": "skip"}
def james_stein_risk(distance, k):
    return k - (k - 2) * hyp1f1(1, k / 2, -(distance**2) / 2)


# Try your own numbers.
k, offset = 10, 1
readings = offset + np.random.default_rng(0).standard_normal((400_000, k))
shrunk = (1 - (k - 2) / (readings**2).sum(axis=1, keepdims=True)) * readings
simulated = [((guess - offset) ** 2).sum(axis=1).mean() for guess in (readings, shrunk)]
formulas = [k, james_stein_risk(offset * np.sqrt(k), k)]
c4.agree(np.round(formulas, 2), np.round(simulated, 2), within=0.15)

# %% [markdown] slideshow={"slide_type": "notes"}
# The plain readings lose 10 on average, and the shrunken ones 6.2, as the formula says.

# %% [markdown] slideshow={"slide_type": "slide"}
# ### Shrinking wins everywhere, and most near 0


# %%
most = max(k, 12)


def shrink(ax, k=k):
    risks = {"the readings themselves": k, "James–Stein": lambda d: james_stein_risk(d, k)}
    c4.plot.risk_curves(risks, span=(0, 10), ax=ax)
    ax.set(xlabel="distance of θ from 0", ylim=(0, most + 2))
    ax.set_title("James–Stein has less risk everywhere" if k > 2 else "The two rules are the same")


c4.explore(shrink, {"k": "instruments k"}, k=(2, most, 1))

# %% [markdown] slideshow={"slide_type": "notes"}
# At $k = 2$ the two rules are the same. From 3 on, the flat prior's rule is inadmissible, even if
# the instruments have nothing to do with one another. The gain is in the *total* loss; a single
# estimate may get worse. James–Stein acts as if it used the proper prior $N(0, \tau^2)$, and let the
# readings choose $\tau$.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## What to remember
#
# - An **improper prior** has infinite total weight. Think of it as a limit of vague proper priors.
# - It gives a posterior only if $0 < m(x) < \infty$. Check.
# - A **generalised Bayes rule** minimises $\int l\, f\, \pi\, d\theta$ for each $x$. The loss decides
#   whether that is a mean, a median or something else.
# - Such a rule is often good, but may be **inadmissible**. Look at its risk function.

# %% [markdown] slideshow={"slide_type": "skip"}
# Now try the [exercises](../exercises/4_5_improper_priors_exercises.ipynb). Next,
# [§4.6](4_6_partial_prior_information.ipynb) takes the middle road, where you know something
# about the prior but not everything.
