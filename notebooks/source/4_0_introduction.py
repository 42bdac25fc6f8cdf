# %% [markdown] slideshow={"slide_type": "slide"}
# # 4.0 A decision problem is a table
#
# What you can do, what may happen, and what each pairing costs.

# %% [markdown] slideshow={"slide_type": "notes"}
# You must act now, and will learn only afterwards how things stand. The whole chapter is about
# that predicament. After this first section you will be able to
#
# - write a decision as a loss table, and read the same problem from a tree;
# - tell strict uncertainty from risk;
# - strike out the actions that nobody should take, with no probabilities at all.

# %% slideshow={"slide_type": "skip"} tags=["show-code"]
import sympy as sp

import chapter4 as c4

# %% [markdown] slideshow={"slide_type": "skip"}
# Where a cell says *Try your own numbers*, change them and run all cells: tables, figures and checks
# follow, while the text keeps to the book's numbers. To see the formula behind a function, run its
# name with two question marks, as in `c4.dominance??`.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Metro, bus or bike?
#
# Tonight you must settle how to get to tomorrow's exam. The entries are minutes of delay.

# %%
# Try your own numbers.
delays = {"metro": [4, 6, 3], "bus": [7, 6, 4], "bike": [2, 8, 7]}
weather = ["fair", "rain", "wind"]
trip = c4.Problem(loss=delays, states=weather)
c4.plot.table(trip);

# %% [markdown] slideshow={"slide_type": "notes"}
# The numbers are the chapter's, and the story is ours. Take the bike, and if it rains you lose 8
# minutes; if the day is fair, only 2. The column is up to you. The row is not.

# %% [markdown] slideshow={"slide_type": "slide"}
# ### Actions, states and losses
#
# - You choose an **action** (行动): one of $a_1, \dots, a_m$.
# - Nature settles the **state** (自然状态): exactly one of $\theta_1, \dots, \theta_n$.
# - The **loss** (损失) $l_{ij} = l(\theta_i, a_j)$ says how bad that pairing is.
#
# Together the losses make the **loss matrix** (损失矩阵), $n$ rows by $m$ columns.

# %%
L = sp.Matrix(trip.table)
L

# %% [markdown] slideshow={"slide_type": "notes"}
# The states must cover all that can happen, without overlap, and your choice must not affect
# which one comes. You also get no forecast first: this is a **no-data problem** (无观察问题). Later, a
# **decision rule** (决策规则) $\delta$ will name an action for each thing you might observe. With
# nothing to observe, a rule is just an action, $\delta = a$.
#
# > **Erratum.** The chapter's general table swaps the indices at two corners. The first row ends
# > in $l_{1m}$, and the last row begins with $l_{n1}$.
#
# Books print the matrix either way up, and the chapter shows both. So when you type a bare list of
# rows, you must say what the rows are. Here is the same problem typed with a row for each action; it
# displays just as before.

# %% slideshow={"slide_type": "skip"}
turned = list(delays.values())
print(turned)
c4.Problem(loss=turned, rows="actions", states=weather, actions=trip.actions)

# %% [markdown] slideshow={"slide_type": "slide"}
# ## The table is a tree, folded up
#
# Each column is a branch, and each cell is a leaf.

# %%
c4.plot.table_and_tree(trip);

# %% [markdown] slideshow={"slide_type": "notes"}
# A **decision tree** (决策树) tells the story in the order of time. At the square you choose; at a
# circle nature does. Follow "bike" and then "rain", and you reach the same 8. The table is more
# compact, and we can do algebra on it. The tree comes into its own in
# [§4.4](4_4_normal_and_extensive_form.ipynb), when there is a forecast to hear first.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Predict: can you rule one out already?
#
# You know nothing about tomorrow's weather. Is one of the three a mistake all the same?

# %%
trip

# %% [markdown] slideshow={"slide_type": "notes"}
# No column is best in every row, so there is no outright winner. But there may be an outright
# loser. Take the columns two at a time, and decide before you read on.

# %% [markdown] slideshow={"slide_type": "slide"}
# ### Compare two actions, state by state
#
# Action $a_j$ **dominates** (按状态优于) $a_k$ if it is no worse in any state and better in at least one:
#
# $$l_{ij} \le l_{ik} \text{ for every } i, \qquad l_{ij} < l_{ik} \text{ for some } i$$

# %%
metro, bus, bike = L.col(0), L.col(1), L.col(2)
c4.plot.labelled([bus - metro, bike - metro], ["bus − metro", "bike − metro"], weather)

# %% [markdown] slideshow={"slide_type": "notes"}
# The first difference has no negative entry and some positive ones, so the metro dominates the
# bus. A tie in the rain does not save the bus. The second has both signs: the bike wins on a fair day
# and loses otherwise, so neither dominates.
#
# An action that nothing dominates is **admissible** (可容许的). `chapter4` checks every pair, here in
# floating point, and should reach the same verdict.

# %% slideshow={"slide_type": "skip"}
c4.dominance(trip.numeric())

# %% slideshow={"slide_type": "skip"}
def dominates(j, k):
    gaps = L.col(k) - L.col(j)
    return min(gaps) >= 0 and max(gaps) > 0


beaten = [any(dominates(j, k) for j in range(L.cols)) for k in range(L.cols)]
kept = [action for action, out in zip(trip.actions, beaten, strict=True) if not out]
c4.agree(kept, c4.dominance(trip.numeric()).admissible)

# %% [markdown] slideshow={"slide_type": "slide"}
# ### A dominated line never dips below its rival
#
# Nothing dominates the metro or the bike: their lines cross, and both are admissible.

# %%
c4.plot.dominance(trip);

# %% [markdown] slideshow={"slide_type": "slide"}
# ### How much faster must the bus be to survive?
#
# Suppose a bus lane cuts its fair-weather delay from 7 to $t$. For which $t$ does the metro
# still dominate it?

# %% slideshow={"slide_type": "fragment"}
t = sp.Symbol("t", real=True)
gaps = sp.Matrix([t, *bus[1:]]) - metro
sp.reduce_inequalities([*(gap >= 0 for gap in gaps), sum(gaps) > 0], t).simplify()

# %% [markdown] slideshow={"slide_type": "notes"}
# Even at $t = 4$ the metro dominates, thanks to the windy day. Below that the bus has a state in
# which it beats the metro, and one is enough. Drag the slider down, and watch the dashed line
# turn solid. From $t = 2$ down, it is the bike that is dominated, by the bus.

# %% [markdown] slideshow={"slide_type": "slide"}
# ### One good state is enough to escape


# %%
low, high, start = float(min(L)) - 1, float(max(L)), float(metro[0]) + 1


def draw(ax, t=start):
    faster = c4.Problem(loss=delays | {"bus": [t, *bus[1:]]}, states=weather).numeric()
    c4.plot.dominance(faster, ax=ax).set_ylim(low - 1, high + 1.5)
    ax.set_title("Admissible: " + ", ".join(c4.dominance(faster).admissible))


c4.explore(draw, t=(low, high, (high - low) / 14), captions={"t": "bus delay t"})

# %% [markdown] slideshow={"slide_type": "slide"}
# ## To choose among the rest, we need a criterion
#
# A **decision criterion** (决策准则) is a principle that ranks the actions. Which ones are open to you
# depends on what you know.
#
# | kind of problem | probabilities of the states | where |
# |:--|:--|:--|
# | **strict uncertainty** (严格不确定型) | cannot be estimated | §4.1 |
# | **risk** (风险型) | can be estimated, as $\pi(\theta_i)$ | §4.2 onward |
#
# Bayesian analysis uses one criterion: the greatest expected utility.

# %% [markdown] slideshow={"slide_type": "notes"}
# When loss is utility with its sign reversed, that is the least expected loss,
# $\sum_i l_{ij}\,\pi(\theta_i)$. We shall meet its rivals first, to see why it is preferred. It never
# makes us sorry to have dropped the bus. Here is the bus's expected delay less the metro's, for any
# probabilities $\pi_1, \pi_2, \pi_3$.

# %% slideshow={"slide_type": "skip"}
pi = sp.Matrix(sp.symbols("pi1:4"))
pi.dot(bus - metro)

# %% [markdown] slideshow={"slide_type": "notes"}
# That cannot be negative. Between metro and bike, though, the probabilities decide. The bike wins
# where eight days in ten are fair, and the metro where only four are.

# %% slideshow={"slide_type": "skip"}
sunny, stormy = trip.with_prior([0.8, 0.1, 0.1]), trip.with_prior([0.4, 0.3, 0.3])
c4.bayes(sunny).best, c4.bayes(stormy).best

# %% [markdown] slideshow={"slide_type": "slide"}
# ## A factory weighs six energy contracts
#
# Next year's gas will be cheap or dear. The entries are profits, in millions of yuan.

# %%
# Try your own numbers.
profits = {
    "spot market": [9, 1],
    "price cap": [8, 4],
    "half fixed": [7, 3.5],
    "fixed price": [5, 6],
    "solar roof": [3, 7],
    "broker": [4, 5],
}
factory = c4.Problem(payoff=profits, states=["cheap gas", "dear gas"])
factory

# %% [markdown] slideshow={"slide_type": "notes"}
# These are **payoffs** (收益), so more is better, and we say `payoff=` in place of `loss=`. Six
# contracts make many pairs to compare. But with only two states, each contract is a point in a
# plane, and the eye can do the work.

# %% [markdown] slideshow={"slide_type": "slide"}
# ### Whatever lies in a shadow is dominated

# %%
c4.plot.dominance_plane(factory);

# %% [markdown] slideshow={"slide_type": "notes"}
# Each admissible contract casts a shadow down and to the left, over all that is no better in either
# state. The price cap's shadow covers the half-fixed deal, and the fixed price's covers the
# broker. Four contracts remain, along the upper right edge. Dominance has shortened the list, and
# that is as far as it can go.

# %% slideshow={"slide_type": "skip"}
c4.dominance(factory)

# %% [markdown] slideshow={"slide_type": "slide"}
# ## What to remember
#
# - A no-data problem is **actions**, **states** and a **loss** for each pair. The table and the tree
#   say the same thing.
# - An action is **dominated** if another is never worse and sometimes better. Strike it out.
# - Choosing among the **admissible** actions takes a criterion.
# - Under **risk** the states have probabilities; under **strict uncertainty** they have none.

# %% [markdown] slideshow={"slide_type": "skip"}
# Now try the [exercises](../exercises/4_0_introduction_exercises.ipynb). Then
# [§4.1](4_1_strict_uncertainty.ipynb) offers five ways to choose with no probabilities at all.
