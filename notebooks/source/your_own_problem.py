# %% [markdown]
# # Your own problem
#
# Put in a decision table, from your homework or your work, and get the whole chapter's analysis
# of it.
#
# Change the cells marked ✏️, then choose **Run ▸ Run All Cells**. The others adapt to a table
# of any size, of losses or of payoffs. Five [recipes](#Recipes) at the end cover other kinds of
# problem, among them a decision tree. To see the formula behind a function, run its name with two question
# marks, as in `c4.evsi??`.

# %%
import numpy as np
import pandas as pd
import sympy as sp
from IPython.display import display
from sympy.stats import Normal, cdf, density

import chapter4 as c4

# %% [markdown]
# ## 1. The table
#
# ✏️ **Type it.** Give each action its outcomes, one for each state. Write `payoff=` if more is
# better and `loss=` if less is. Fractions and percentages go in quotes: `"1/3"`, `"20%"`. The
# sample is a café's yearly profit, in thousands, for three sizes of premises.

# %%
typed = c4.Problem(
    payoff={
        "kiosk": [30, 40, 45],
        "shop": [-10, 70, 90],
        "restaurant": [-90, 50, 180],
    },
    states=["quiet", "steady", "busy"],
    prior=[0.3, 0.5, 0.2],  # leave this line out if you have no probabilities
)

# %% [markdown]
# ✏️ **Or load it.** Drag your file into JupyterLab's file list, beside this notebook. Lay it
# out like the sample, `your_own_problem.xlsx`: names in the first row and the first column, and
# numbers in the rest. For a CSV file, remove the # from the second line and give the file's
# `encoding=`: `"utf-8"`, or `"gbk"` for a plain CSV from Chinese Excel.

# %%
sheet = pd.read_excel("your_own_problem.xlsx", index_col=0)
# sheet = pd.read_csv("mine.csv", index_col=0, encoding="utf-8")
sheet

# %% [markdown]
# ✏️ **Choose** what to analyse. A sheet does not say whether more is better, so you must: remove
# the # from the `payoff=` line for profits, or from the `loss=` line for costs, as in the sample.
# Say whether its rows are `"actions"` or `"states"`, and add `prior=[…]` if you have probabilities
# that are not in the sheet. Then check that the table shown is the one you meant.

# %%
problem = typed
# problem = c4.Problem(payoff=sheet, rows="actions")  # more is better
# problem = c4.Problem(loss=sheet, rows="actions")  # less is better
problem

# %% [markdown]
# ## 2. Can any action be ruled out?
#
# An action is dominated if another is never worse and sometimes better
# ([§4.0](4_0_introduction.ipynb)). You can drop it, whatever you believe about the states.

# %%
c4.dominance(problem)

# %% [markdown]
# ## 3. What does each criterion choose?
#
# First the verdicts, side by side. They often differ, because each criterion stands for a
# different attitude to not knowing ([§4.1](4_1_strict_uncertainty.ipynb)).
#
# ✏️ Hurwicz's optimism runs from 0, which looks only at the worst outcome, to 1, which looks
# only at the best.

# %%
criteria = c4.compare(problem, optimism=0.5)
criteria

# %% [markdown]
# Here is the working of each, to check your own against.

# %%
for choice in criteria.values():
    display(choice)

# %% [markdown]
# The rest needs a prior. If you gave none, the next cell takes the states as equally likely,
# and says so.

# %%
n = len(problem.states)
if problem.prior is None:
    print("No prior was given: from here on, the states are equally likely.")
    problem = problem.with_prior([sp.Rational(1, n)] * n)

# %% [markdown]
# Two more criteria temper the expected value with caution ([§4.2](4_2_risk.ipynb)).
#
# ✏️ `confidence` is your trust in the prior, from 0 to 1. `aversion` is what you charge for
# each unit of standard deviation.

# %%
display(c4.hodges_lehmann(problem, confidence=0.8))
display(c4.mean_variance(problem, aversion=0.5, form="sd"))

# %% [markdown]
# Bernoulli's principle takes the expected utility instead.
#
# ✏️ Write your utility of a gain; a loss counts as a negative gain. This one is cautious, and is
# fitted to the range of your table.

# %%
gains = problem.numeric().table * (1 if problem.sense == "payoff" else -1)
least, spread = gains.min(), np.ptp(gains) or 1
c4.bernoulli(problem.numeric(), lambda gain: -sp.exp((least - gain) / spread))

# %% [markdown]
# ## 4. What should you do after an observation?
#
# ✏️ Describe the experiment by its likelihood $p(x \mid \theta)$: a row for each state, a
# column for each observation, and each row summing to 1. Until you do, the cell uses a forecast
# that names the true state 8 times in 10. If you are given the chances of the states *after* each
# report, use the [recipe](#Recipes) for posteriors instead.

# %%
accuracy = 0.8 if n > 1 else 1
likelihood = [
    [accuracy if x == i else (1 - accuracy) / (n - 1) for x in range(n)] for i in range(n)
]
experiment = c4.Experiment(likelihood, observations=problem.states)

# To type your own, remove the # from the next line.
# experiment = c4.Experiment([[0.1, 0.9], [0.5, 0.5], [0.8, 0.2]], observations=["good", "poor"])

# %% [markdown]
# The extensive form updates the prior for each observation, and picks the best action under
# that posterior ([§4.4](4_4_normal_and_extensive_form.ipynb)).

# %%
c4.extensive_form(problem.numeric(), experiment)  # leave out .numeric() for exact fractions

# %% [markdown]
# ## 5. Is the information worth its price?
#
# The **EVSI**, or expected value of sample information, is how much your experiment improves the
# expected outcome. The **EVPI**, or expected value of perfect information, is the most that any
# experiment could.

# %%
worth = [c4.evsi(problem, experiment), c4.evpi(problem)]
c4.plot.labelled(worth, ["EVSI", "EVPI"], ["value"])

# %% [markdown]
# ✏️ Give the price in the units of your table. The experiment is worth buying if its EVSI is
# more than that.

# %%
cost = 5
c4.value_of_information(problem, experiment, cost=cost)

# %% [markdown]
# The tree shows the whole decision: whether to buy, and then what to do. Follow the thick
# branches. The outcomes after "buy" include the price.

# %%
try:
    c4.plot.tree(problem, experiment, cost=cost)
except ValueError as too_large:
    print(too_large)

# %% [markdown]
# ## 6. How far can the prior move?
#
# A prior is rarely known well. Let one state have probability $p$, while the others share the
# rest in their present proportions. Without the experiment, where does the best action change?
#
# ✏️ Name the state that you are least sure about.

# %%
state = problem.states[0]  # or a name, such as "busy"

# %%
p = sp.Symbol("p")
choice = c4.bayes(problem.exact().with_chance(state, p))

# %%
print(f"{state}: p = {float(problem.prior[state]):.4g}")
switches = c4.sensitivity(choice, p, 0, 1)
switches

# %% [markdown]
# If your own $p$ lies well inside its range, a rough prior is good enough. If it is near a
# switch, think harder about it, or buy information: that is where an experiment is worth most.

# %%
c4.plot.sensitivity(switches);

# %% [markdown]
# And here is the worth of your experiment as that probability moves. The dot is your own prior.
# Wherever the area is shaded, the experiment is worth its price.
# %%
if n > 1:
    c4.plot.value_by_prior(problem, experiment, state, cost=cost)

# %% [markdown]
# ## Recipes
#
# Each recipe stands alone, and needs only the imports at the top.
#
# ### A table from a formula
#
# A stall buys cakes at 3 and sells them at 8; those left over fetch 1. How many should it
# order? Give the payoff as a function of the state and the action, in that order.


# %%
def profit(demand, order):
    sold = min(demand, order)
    return 8 * sold + 1 * (order - sold) - 3 * order


amounts = [20, 30, 40, 50]
stall = c4.Problem(payoff=profit, states=amounts, actions=amounts, prior=[0.2, 0.4, 0.3, 0.1])
c4.bayes(stall)

# %% [markdown]
# ### A sample of n items
#
# A lot has 5% or 25% of faulty items. You draw 4, with replacement or from a large lot, and
# count the faulty ones. `Experiment.binomial` takes the sample size and the rate in each state.

# %%
lot = c4.Problem(
    loss={"accept": [0, 400], "reject": [150, 0]}, states=["good", "bad"], prior=[0.8, 0.2]
)
rates = [0.05, 0.25]
c4.extensive_form(lot.numeric(), c4.Experiment.binomial(4, rates))

# %% [markdown]
# If you are asked for every rule and its risk, use the normal form. With one item drawn there are
# four rules, each written (action if the item is sound, action if it is faulty).

# %%
c4.bayes(c4.normal_form(lot, c4.Experiment.binomial(1, rates)))

# %% [markdown]
# ### A continuous measurement with two states
#
# A gauge reads $N(10, 2^2)$ on a sound machine and $N(14, 2^2)$ on a worn one, and one machine
# in five is worn. A needless repair costs 1; running a worn machine costs 9. The boundary is
# the reading at which the two actions have the same $r'$, that is, loss × density × prior.

# %%
x = sp.Symbol("x", real=True)
gauge = [(10, 2), (14, 2)]  # mean and standard deviation: sound, worn
share_worn = sp.Rational(1, 5)
sound, worn = Normal("X1", *gauge[0]), Normal("X2", *gauge[1])
needless, missed = 1 * (1 - share_worn), 9 * share_worn  # loss × prior
repair, run = needless * density(sound)(x), missed * density(worn)(x)

boundaries = sorted(sp.solve(sp.expand_log(sp.log(repair / run), force=True), x))
[boundary.n(5) for boundary in boundaries]

# %% [markdown]
# Repair above that reading, and run below it. The Bayes risk adds the two ways of being wrong:
# a sound machine that reads high, and a worn one that reads low. It is the shaded area. With unequal
# variances there can be two boundaries, and the same cells work.

# %%
edges = [-sp.oo, *boundaries, sp.oo]
if_repair = np.diff([float(needless * cdf(sound)(edge)) for edge in edges])
if_run = np.diff([float(missed * cdf(worn)(edge)) for edge in edges])
bayes_risk = np.minimum(if_repair, if_run).sum()  # the better action on each stretch
print(f"{bayes_risk:.4g}")

# %%
mean, sd = np.array(gauge, dtype=float).T
readings = np.linspace(min(mean - 4.5 * sd), max(mean + 4.5 * sd), 2000)
curves = sp.lambdify(x, [repair, run])(readings)
with c4.plot.figure() as ax:
    for curve, name in zip(curves, ["if you repair", "if you run it"], strict=True):
        c4.plot.label_line(ax, ax.plot(readings, curve)[0], name, at=0.4)
    ax.fill_between(readings, np.minimum(*curves), color="lightgrey")
    for boundary in boundaries:
        ax.axvline(float(boundary), color="grey", linestyle=":")
    ax.set(xlabel="reading x", ylabel="r′", title="At each reading, take the lower curve")

# %%
area = np.trapezoid(np.minimum(*curves), readings)
c4.agree(bayes_risk, area, within=float(needless + missed) / 10_000)

# %% [markdown]
# ### A report given as posteriors
#
# A publisher can print a long run or a short one, and may first ask a panel of readers. Many books
# give such a report by its own probability, $m(x)$, and the posterior $\pi(\theta \mid x)$ after it.
# These are not likelihoods, so they go into `Experiment.from_posteriors`.

# %%
novel = c4.Problem(
    payoff={"long run": [90, -30], "short run": [40, 10]}, states=["hit", "flop"], prior=[0.4, 0.6]
)
reports = {"keen": 0.25, "cool": 0.75}
after = {"keen": [0.85, 0.15], "cool": [0.25, 0.75]}  # a probability for each state
panel = c4.Experiment.from_posteriors(reports, after)
informed = c4.extensive_form(novel.numeric(), panel)
informed

# %%
c4.value_of_information(novel, panel, cost=5)

# %%
c4.plot.tree(novel, panel, cost=5);

# %% [markdown]
# To check it, take the best action after each report, average over the reports, and subtract the best
# that you could do without one. The posteriors should also average to the prior: you are warned
# if they miss it by more than rounding.

# %%
payoffs = novel.numeric().table * (1 if novel.sense == "payoff" else -1)


def best_under(belief):
    return max([*novel.with_prior(belief).numeric().prior.values()] @ payoffs)


with_report = sum(chance * best_under(after[x]) for x, chance in informed.marginal.items())
without = best_under(novel.prior)
c4.agree(with_report - without, c4.evsi(novel, panel))

# %% [markdown]
# ### A decision tree
#
# You may bid for a contract, at a cost of 10, and you win it 6 times in 10. If you win, you can
# subcontract the work for a sure 40, or do it yourself for 100 if it proves easy and −30 if it
# proves hard, at even odds.
#
# Type the tree from its ends. A `Chance` gives each branch a probability and an outcome, and a
# `Decision` just an outcome: a number, or another node. Subtract a cost from the node that it leads
# to. For a tree of costs, write `loss=` and add them instead.

# %%
work = c4.Chance({"easy": (0.5, 100), "hard": (0.5, -30)}, name="work")
won = c4.Decision({"subcontract": 40, "do it yourself": work})
award = c4.Chance({"win": (0.6, won), "lose": (0.4, 0)}, name="award")
contract = c4.Tree(payoff=c4.Decision({"bid": award - 10, "do not bid": 0}))
plan = c4.roll_back(contract)
plan

# %%
c4.plot.tree(plan);

# %% [markdown]
# The risk profile gives the chance of each outcome under the best plan. It is found forwards, by
# multiplying along the paths, and its mean should be the value found by rolling back.

# %%
c4.plot.labelled([*plan.profile.values()], ["probability"], plan.profile)

# %%
expected = sum(outcome * chance for outcome, chance in plan.profile.items())
c4.agree(expected, c4.roll_back(contract.numeric()).value)

# %% [markdown]
# A chance node with a name is an event that you might learn in advance. This is the most that you
# should pay to know how hard the work is. For utilities, switch points and a tornado diagram, see the
# [supplement on decision trees](supplement_decision_trees.ipynb).

# %%
c4.evpi(contract, about="work")
