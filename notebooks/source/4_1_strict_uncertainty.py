# %% [markdown] slideshow={"slide_type": "slide"}
# # 4.1 Deciding under strict uncertainty
#
# Five sensible ways to choose without probabilities, and why they disagree.

# %% [markdown] slideshow={"slide_type": "notes"}
# Some decisions have no history to learn from: a new product, a new disease, a first season.
# You can list what might happen, but cannot say how likely it is. That is **strict uncertainty**
# (严格不确定型). After this section you will be able to
#
# - apply the criteria of Wald, the optimist, Hurwicz, Savage and Laplace, by hand and in code;
# - find exactly how much optimism it takes to change a decision;
# - catch any criterion, your own included, behaving unreasonably.

# %% slideshow={"slide_type": "skip"}
from itertools import combinations
from statistics import median

import sympy as sp

import chapter4 as c4

# %% [markdown] slideshow={"slide_type": "skip"}
# Where a cell says *Try your own numbers*, change them and run all cells: tables, figures and checks
# follow, while the text keeps to the book's numbers. To see the formula behind a function, run its
# name with two question marks, as in `c4.hurwicz??`.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Four actions, four states, no probabilities
#
# The entries are losses. **Which column would you choose?**

# %%
# Try your own numbers.
columns = {"a1": [10, 4, 13, 6], "a2": [8, 1, 16, 9], "a3": [7, 9, 12, 8], "a4": [9, 2, 14, 10]}
problem = c4.Problem(loss=columns)
c4.plot.table(problem);

# %% [markdown] slideshow={"slide_type": "notes"}
# Pick one now, and note why; one of the criteria below will probably turn out to be yours. You
# choose a column $a_j$, nature chooses a row $\theta_i$, and you lose $l_{ij}$. Dominance, the tool
# of [§4.0](4_0_introduction.ipynb), is no help here, since all four actions survive it.

# %% slideshow={"slide_type": "skip"}
c4.dominance(problem).admissible

# %% [markdown] slideshow={"slide_type": "notes"}
# So we need a **decision criterion** (决策准则): a way to boil each column down to one score. We shall
# work out every score twice: by hand on the exact matrix `L`, and with `chapter4` on a
# floating-point copy of the table. Each time, `c4.agree` checks that the two routes meet, and
# stops the notebook if they do not.

# %% slideshow={"slide_type": "skip"}
L = sp.Matrix(problem.table)
n, m = L.shape  # states, actions
floats = problem.numeric()
L

# %% [markdown] slideshow={"slide_type": "slide"}
# ## The pessimist prepares for the worst
#
# **Wald's criterion** (悲观准则): find each action's largest loss, and take the smallest of those.
#
# $$\min_j \max_i \, l_{ij}$$

# %%
worst = sp.Matrix([[max(L.col(j)) for j in range(m)]])
c4.plot.labelled(worst, ["worst case"], problem.actions)

# %% [markdown] slideshow={"slide_type": "slide"}
# ### Wald picks a3, and can never lose more than 12

# %%
c4.wald(floats)

# %% slideshow={"slide_type": "skip"}
c4.agree(worst, c4.wald(floats).scores)

# %% [markdown] slideshow={"slide_type": "notes"}
# The bottom row agrees with ours. This rule, also called **minimax** (极小化极大), buys a
# guarantee: no other action promises a loss of 12 or less. But it treats nature as an enemy who
# sees your move and then does her worst. Here all four worst cases lie in $\theta_3$, so three
# quarters of the table had no say.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## The optimist counts on the best
#
# **Minimin** (极小化极小): find each action's smallest loss, and take the smallest of those.
#
# $$\min_j \min_i \, l_{ij}$$

# %%
best = sp.Matrix([[min(L.col(j)) for j in range(m)]])
c4.plot.labelled(best, ["best case"], problem.actions)

# %% [markdown] slideshow={"slide_type": "slide"}
# ### The optimist picks a2, the pessimist's last choice

# %%
c4.optimist(floats)

# %% slideshow={"slide_type": "skip"}
c4.agree(best, c4.optimist(floats).scores)

# %% [markdown] slideshow={"slide_type": "notes"}
# The optimist chases the loss of 1 and never notices the 16 below it. This is the reasoning of
# someone who buys a lottery ticket for the size of the jackpot.
#
# If a table holds utilities or profits $u_{ij}$ in place of losses, everything turns over: Wald
# takes $\max_j \min_i u_{ij}$, and the optimist $\max_j \max_i u_{ij}$.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Hurwicz blends hope and fear
#
# Choose your **coefficient of optimism** (乐观系数) $\lambda$, from 0 to 1, and minimise
#
# $$\lambda \min_i l_{ij} + (1 - \lambda) \max_i l_{ij}$$

# %%
lam = sp.Symbol("lambda")
H = lam * best + (1 - lam) * worst
c4.plot.labelled([best, worst, H], ["best case", "worst case", "score"], problem.actions)

# %% [markdown] slideshow={"slide_type": "notes"}
# That is **Hurwicz's criterion** (乐观系数法). Each action's score is a straight line in
# $\lambda$. At 0 it is the pessimist's score and at 1 the optimist's. Nothing in the table tells
# you $\lambda$: it describes you. The chapter goes halfway.

# %% slideshow={"slide_type": "skip"}
# Try your own numbers.
optimism = 0.5
H.subs(lam, optimism).n(3)

# %% [markdown] slideshow={"slide_type": "slide"}
# ### Halfway between them, a third action wins

# %%
c4.hurwicz(floats, optimism)

# %% slideshow={"slide_type": "skip"}
c4.agree(H.subs(lam, optimism), c4.hurwicz(floats, optimism).scores)

# %% [markdown] slideshow={"slide_type": "notes"}
# Both routes give $a_4$, with a score of 8. Neither the optimist nor the pessimist would
# pick it. But its best case, 2, is nearly as good as any, and its worst, 14, is not the worst.

# %% [markdown] slideshow={"slide_type": "slide"}
# ### Predict: is there an optimism that picks a1?
#
# We have met $a_3$, $a_4$ and $a_2$. Does $a_1$ ever win, and on which side of 1/2?

# %% [markdown] slideshow={"slide_type": "notes"}
# Make your guess, then hunt with the slider. Each bar runs from an action's best case up to its
# worst. The dot is its score, which slides down the bar as optimism grows.

# %%
def draw(ax, optimism=optimism):
    choice = c4.hurwicz(floats, optimism)
    ax.vlines(floats.actions, floats.table.min(0), floats.table.max(0), color="#DDDDDD", lw=12)
    ax.plot(floats.actions, list(choice.scores.values()), "o")
    ax.plot(choice.best, [choice.value] * len(choice.best), "*", markersize=20)
    ax.axhline(choice.value, color="grey", linestyle=":", linewidth=1)
    ax.set(xlim=(-0.5, m - 0.5), xlabel="Bar: best to worst case. Dot: score.", ylabel="loss")
    ax.set_title("Lowest score: " + ", ".join(choice.best))


c4.explore(draw, optimism=(0, 1, 0.05), captions={"optimism": "optimism λ"})

# %% [markdown] slideshow={"slide_type": "slide"}
# ### The choice changes where two lines cross
#
# Set each pair of scores equal, and keep the crossings with no other score below them.

# %%
ties = {}
for (a, g), (b, h) in combinations(zip(problem.actions, H, strict=True), 2):
    for x in sp.solve(g - h, lam):  # parallel lines give no solution
        if 0 < x < 1 and g.subs(lam, x) == min(H.subs(lam, x)):
            ties[f"{a} and {b}"] = [g, h, x]
pairs = sorted(ties, key=lambda pair: ties[pair][2])
c4.plot.labelled([ties[pair] for pair in pairs], pairs, ["the first", "the second", "equal at λ"])

# %% [markdown] slideshow={"slide_type": "notes"}
# So $a_1$ does win, but only in the narrow window from 1/4 to 1/3. A step to either side of each
# crossing, the floating-point route should choose differently. And `c4.sensitivity`, which searches
# for such points, should find these and no others.

# %% slideshow={"slide_type": "skip"}
points = sorted({x for g, h, x in ties.values()})
near = [round(float(x + step * x * (1 - x)), 3) for x in points for step in (-0.05, 0.05)]
{x: c4.hurwicz(floats, x).best for x in near}

# %% slideshow={"slide_type": "skip"}
c4.agree(points, c4.sensitivity(c4.hurwicz(problem, lam), lam, 0, 1).points)

# %% [markdown] slideshow={"slide_type": "slide"}
# ### Each action is best for some temperament

# %%
c4.plot.hurwicz(problem);

# %% [markdown] slideshow={"slide_type": "notes"}
# The thick line is the **lower envelope** (下包络): the least score at each $\lambda$. At its corners
# two actions tie. The picture also makes $\lambda$ easier to choose: you need not name it to
# two decimals, only say which stretch you are in.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Savage asks how sorry you will be
#
# Once the state is known, your **regret** (后悔值) is what you lost beyond the least possible:
#
# $$s_{ij} = l_{ij} - \min_k l_{ik}$$

# %%
S = sp.Matrix(n, m, lambda i, j: L[i, j] - min(L.row(i)))
c4.plot.labelled(S, problem.states, problem.actions)

# %% [markdown] slideshow={"slide_type": "notes"}
# In $\theta_3$ you lose at least 12 whatever you do. That much is bad luck, and only the rest is
# your own doing. Regret, also called **opportunity cost** (机会成本), keeps just that rest, so every
# row of $S$ has a zero.
#
# > **Erratum.** The chapter gives $S$ the size $m \times n$. With $n$ states as rows and $m$ actions
# > as columns, it is $n \times m$.

# %% [markdown] slideshow={"slide_type": "slide"}
# ### Subtract along rows, then look down columns
#
# The **Savage–Niehans criterion** (后悔值极小化极大准则) is Wald's, applied to regrets: $\min_j \max_i s_{ij}$.

# %%
c4.plot.regret(floats);

# %% [markdown] slideshow={"slide_type": "slide"}
# ### With a1, regret is never more than 3

# %%
c4.savage(floats)

# %% slideshow={"slide_type": "skip"}
c4.agree([max(S.col(j)) for j in range(m)], c4.savage(floats).scores)

# %% [markdown] slideshow={"slide_type": "notes"}
# The table is our $S$ again. Look at $a_3$, the pessimist's safe choice: it risks the largest
# regret of all. Should $\theta_2$ come, you lose 9 where you might have lost 1, and have 8 to
# explain. The usual slip in homework is to subtract the least entry of each *column*; regret
# always compares actions within one state.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Laplace treats all states alike
#
# With no reason to favour a state, give each the same probability.
# **Laplace's criterion** (等概率准则) then minimises the mean, or equally the sum:
#
# $$\min_j \sum_i l_{ij}$$

# %%
sums = sp.ones(1, n) * L
c4.plot.labelled(sums, ["sum"], problem.actions)

# %% [markdown] slideshow={"slide_type": "slide"}
# ### Laplace also picks a1, by a nose

# %%
c4.laplace(floats)

# %% slideshow={"slide_type": "skip"}
c4.agree(sums / n, c4.laplace(floats).scores)

# %% [markdown] slideshow={"slide_type": "notes"}
# The sums agree, and dividing them by 4 changes no order. Unlike the others, this score feels a
# change in any entry of the column. But "equally likely" is itself a claim about the world, and
# it depends on how you cut the world into states, as we shall see.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Five criteria, four different answers

# %%
c4.plot.criteria(problem, optimism);

# %% [markdown] slideshow={"slide_type": "notes"}
# Whichever column you picked at the start, some respectable criterion agrees with you. That should
# worry you: choosing the criterion *is* choosing the action. So we need a way to judge the
# criteria themselves.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Milnor: what should any criterion do?
#
# 1. **Rank** all the actions, ties allowed.
# 2. Ignore how actions and states are **numbered**.
# 3. Rank an action above any that it **dominates**.
# 4. Keep the order of the old actions when a **new action** is added.
# 5. Keep the order when a **constant is added** to one state's row.
# 6. Keep the order when a **row is repeated**.

# %% [markdown] slideshow={"slide_type": "notes"}
# These are the chapter's six requirements, after Milnor (1954). The fourth is called
# **independence of irrelevant alternatives** (无关方案独立性). Each sounds too mild to argue with.
# Yet every one of our criteria breaks at least one. Tiny tables are enough to show it, set
# side by side before and after a change that should not matter.
#
# > **Erratum.** The chapter prints the name as Molnor. It is Milnor.

# %% slideshow={"slide_type": "skip"}
def side_by_side(left, right, titles=("Losses before", "Losses after")):
    with c4.plot.figure(size=(9, 4.05)) as ax:
        first, second = c4.plot.panels(ax, 2, wspace=0.1)
        c4.plot.scores(left, ax=first).set_title(titles[0])
        c4.plot.scores(right, ax=second).set_title(titles[1])

# %% [markdown] slideshow={"slide_type": "slide"}
# ### Requirement 5: a fixed bill sways Wald
#
# Add a bill of 10 in the first state, to be paid whatever you do.

# %%
# Try your own numbers.
losses, bill = {"a1": [1, 8, 5], "a2": [5, 5, 3]}, 10
before = c4.Problem(loss=losses)
after = c4.Problem(loss={a: [first + bill, *rest] for a, (first, *rest) in losses.items()})
side_by_side(c4.wald(before), c4.wald(after))

# %% [markdown] slideshow={"slide_type": "notes"}
# You cannot affect the bill, yet it reverses the choice, because it moves both worst cases into
# the first row. Let all five criteria choose before and after. The same bill sways the optimist,
# and Hurwicz at $\lambda = 1/2$; Savage and Laplace do not budge.

# %% slideshow={"slide_type": "skip"}
criteria = {
    "Wald": c4.wald,
    "optimist": c4.optimist,
    "Hurwicz": lambda problem: c4.hurwicz(problem, optimism=0.5),
    "Savage": c4.savage,
    "Laplace": c4.laplace,
}
for name, choose in criteria.items():
    print(name, *choose(before).best, "→", *choose(after).best)

# %% [markdown] slideshow={"slide_type": "slide"}
# ### Requirement 4: an unwanted option sways Savage
#
# "Fish or chicken?" "Chicken." "We also have duck." "In that case, fish."

# %%
# Try your own numbers.
menu = {"fish": [4, 8], "chicken": [8, 2]}
longer = menu | {"duck": [0, 12]}
titles = ("Regrets before", "Regrets after")
side_by_side(c4.savage(c4.Problem(loss=menu)), c4.savage(c4.Problem(loss=longer)), titles)

# %% [markdown] slideshow={"slide_type": "notes"}
# The menu lists losses, and the pictures show regrets. The duck is not chosen, but it is superb in
# the first state, and that adds 4 to every other regret there. Chicken's largest regret was in
# that state, so it doubles. Fish's was in the other, and stays at 6.

# %% [markdown] slideshow={"slide_type": "slide"}
# ### Requirement 6: a repeated row sways Laplace
#
# Split "rain" into "drizzle" and "shower", with the same losses.

# %%
# Try your own numbers.
ways = {"walk": [0, 7], "taxi": [4, 4]}
split = {way: [dry, rain, rain] for way, (dry, rain) in ways.items()}
two = c4.Problem(loss=ways, states=["dry", "rain"])
three = c4.Problem(loss=split, states=["dry", "drizzle", "shower"])
side_by_side(c4.laplace(two), c4.laplace(three))

# %% [markdown] slideshow={"slide_type": "notes"}
# You know no more about the sky than before, yet rain now fills two rows out of three, and you
# call a taxi. Ignorance does not say how finely to list the states, and Laplace's answer hangs
# on the list.

# %% [markdown] slideshow={"slide_type": "slide"}
# ### Every criterion fails somewhere
#
# The crosses in row 3 come from ties between an action and one that it dominates.

# %%
reports = {name: c4.milnor(choose) for name, choose in criteria.items()}
c4.plot.milnor(reports);

# %% [markdown] slideshow={"slide_type": "notes"}
# `c4.milnor` searches small tables for counterexamples. A cross is a proof of failure; a tick only
# says that the search found nothing. We have met the crosses of rows 4, 5 and 6. Each cross has a
# table behind it: change the name or the number here to see any of them.

# %% slideshow={"slide_type": "skip"}
reports["Wald"].counterexamples[3]

# %% [markdown] slideshow={"slide_type": "notes"}
# Wald never *prefers* a dominated action, but he can fail to tell it from its better. So can the
# optimist, Hurwicz and Savage. Below, $a_1$ dominates $a_2$, and only Laplace notices.

# %% slideshow={"slide_type": "skip"}
c4.compare(c4.Problem(loss={"a1": [0, 3, 9], "a2": [0, 6, 9], "a3": [9, 9, 0]}))

# %% [markdown] slideshow={"slide_type": "notes"}
# If dominance is taken to mean better in *every* state, all five keep requirement 3. In practice
# you strike out the dominated actions first. That mends requirement 3 at the price of 4: a new
# action may dominate one of two tied actions, and so break their tie.

# %% [markdown] slideshow={"slide_type": "slide"}
# ### Can you do better? Try the median loss


# %% tags=["show-code"]
def median_loss(problem):
    return c4.Choice(problem, [median(column) for column in problem.table.T])


# %%
c4.milnor(median_loss)

# %% [markdown] slideshow={"slide_type": "notes"}
# A criterion is any function that gives each action a score and returns a `c4.Choice`. This one
# breaks three requirements. **Your turn:** put any recipe you like in place of `median(column)`, and
# run both cells again. Try the mean of the two largest losses, or the sum of squares.

# %% [markdown] slideshow={"slide_type": "slide"}
# ### No criterion can keep all six
#
# - A criterion that keeps requirements 1 to 5 must rank actions by their **sums**, as Laplace does.
# - Ranking by sums breaks requirement 6.
#
# So you can only choose which requirement to give up, or go and find some probabilities.

# %% [markdown] slideshow={"slide_type": "notes"}
# The proof is short. Take two actions, say $a_2$ and $a_1$, and let $d$ be the difference of their
# columns. Start from a column of zeros and add $d$ once for each state, rotating its entries by one
# place each time.

# %% slideshow={"slide_type": "skip"}
d = list(L.col(1) - L.col(0))
sp.Matrix(n, n + 1, lambda i, steps: sum(d[(i + k) % n] for k in range(steps)))

# %% [markdown] slideshow={"slide_type": "notes"}
# Treat these columns as actions. By requirement 4 we may compare them two at a time. By 5 and 2,
# each compares with its left neighbour just as $a_2$ compares with $a_1$, since the two differ by
# $d$ with the states renumbered. By 1, the last then compares with the first in that same way.
#
# But the last column holds the sum of $d$ in every state, here 1, so by requirement 3 it is worse than
# the zeros. Hence $a_2$ is worse than $a_1$: the larger sum loses. Equal sums bring us back to the
# zeros, and must tie.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## A new bakery orders mooncakes
#
# A box costs 60 yuan and sells for 100; after the festival it fetches 30. The shop has no past
# sales to go on. Rows are demand, and columns are boxes ordered.


# %%
# Try your own numbers.
cost, price, leftover = 60, 100, 30
boxes = [100, 200, 300, 400, 500]


def profit(demand, order):
    sold = min(demand, order)
    return price * sold + leftover * (order - sold) - cost * order


bakery = c4.Problem(payoff=profit, states=boxes, actions=boxes)
bakery

# %% [markdown] slideshow={"slide_type": "notes"}
# This table holds payoffs, so more is better; `payoff=` tells every criterion so. Regret is still
# a loss. Before you go on, guess which criteria will choose an order in the middle.

# %% [markdown] slideshow={"slide_type": "slide"}
# ### The criteria pull the baker three ways

# %%
c4.compare(bakery)

# %% [markdown] slideshow={"slide_type": "notes"}
# Wald orders the 100 boxes that are sure to sell, and the optimist orders 500. Savage and Laplace
# both order 300, weighing unsold boxes against customers turned away. Hurwicz was meant as a
# compromise, so it is a surprise to find him at an extreme. Would another $\lambda$ help?

# %% [markdown] slideshow={"slide_type": "slide"}
# ### Blending two extremes can still give an extreme

# %%
c4.plot.hurwicz(bakery);

# %% [markdown] slideshow={"slide_type": "notes"}
# No. With payoffs we follow the upper envelope, and all five lines pass through one point. Below
# $\lambda = 3/7$ the baker orders 100 boxes and above it 500; a middle order at best ties.
#
# To see why, order $q$ boxes. At best you sell them all, and at worst only 100. The score is then
# a straight line in $q$, so it is greatest at one end. Its slope changes sign at 3/7.

# %% slideshow={"slide_type": "skip"}
q, few = sp.Symbol("q"), min(boxes)
all_sold, few_sold = (price - cost) * q, price * few + leftover * (q - few) - cost * q
slope = sp.diff(lam * all_sold + (1 - lam) * few_sold, q)
slope.factor()

# %% slideshow={"slide_type": "skip"}
level = [x for x in sp.solve(slope, lam) if 0 < x < 1]
c4.agree(level, c4.sensitivity(c4.hurwicz(bakery, lam), lam, 0, 1).points)

# %% [markdown] slideshow={"slide_type": "slide"}
# ## What to remember
#
# | criterion | scores an action by | is swayed by |
# |:--|:--|:--|
# | Wald | its worst case | a constant added to a row |
# | optimist | its best case | a constant added to a row |
# | Hurwicz | a blend of the two | a constant added to a row |
# | Savage | its largest regret | a new action |
# | Laplace | its mean | a repeated row |
#
# No criterion keeps all six requirements. Try several, and say which you used.

# %% [markdown] slideshow={"slide_type": "skip"}
# Now try the [exercises](../exercises/4_1_strict_uncertainty_exercises.ipynb). Then
# [§4.2](4_2_risk.ipynb) shows how much easier life becomes once the states have probabilities.
