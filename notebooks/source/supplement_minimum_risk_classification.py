# %% [markdown] slideshow={"slide_type": "slide"}
# # Supplement: minimum-risk classification
#
# When is the likeliest answer the wrong one to act on?

# %% [markdown] slideshow={"slide_type": "slide"}
# ## A classifier gives probabilities; losses decide
#
# That is **minimum-risk classification** (最小风险分类). After this section you can
#
# - classify by the largest posterior, and say what that assumes;
# - turn a loss table into a threshold, with room for "not sure";
# - measure on new cases what a rule really costs.

# %% slideshow={"slide_type": "skip"} tags=["show-code"]
import numpy as np
import sympy as sp
from sklearn.datasets import load_breast_cancer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import chapter4 as c4

# %% [markdown] slideshow={"slide_type": "skip"}
# Where a cell says *Try your own numbers*, change them and run all cells: tables, figures and checks
# follow, while the text keeps to the book's numbers. To see the formula behind a function, run its
# name with two question marks, as in `c4.minimum_risk??`.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## The simplest rule picks the largest posterior
#
# A case $x$ belongs to one of the classes $w_1, \dots, w_c$. The posterior (后验概率) of $w_k$ is
#
# $$P(w_k\mid x) = \frac{p(x\mid w_k)\,P(w_k)}{m(x)}.$$
#
# All classes share $m(x)$, so choose $k^* = \arg\max_k\, p(x\mid w_k)\,P(w_k)$.

# %% [markdown] slideshow={"slide_type": "notes"}
# > **Errata.** This supplement follows a short article on Bayesian decision theory. It writes max where arg max is meant: we want the class, not its probability. It also calls this the most likely solution. The rule maximises the posterior, and the likelihood alone can point the other way, as it does for this cell under a microscope.

# %% [markdown] slideshow={"slide_type": "slide"}
# ### The likelihood says abnormal; the posterior does not
#
# One cell in ten is abnormal. This cell's reading $x$ is twice as likely if it is.

# %%
# Try your own numbers.
share, if_normal, if_abnormal = 0.1, 0.2, 0.4
cell = c4.bayes_table({"normal": 1 - share, "abnormal": share}, [if_normal, if_abnormal])
cell

# %% [markdown] slideshow={"slide_type": "notes"}
# These numbers are not ours: they are a stock example of Chinese courses in pattern recognition. By hand, let a share $p$ of the cells be abnormal. Our 0.1 gives the table's posterior, and the verdict changes only above 1/3.

# %% slideshow={"slide_type": "skip"}
p = sp.Symbol("p")
abnormal = sp.nsimplify(if_abnormal * p / (if_abnormal * p + if_normal * (1 - p)), rational=True)
sp.solve(abnormal - sp.Rational(1, 2), p)

# %% slideshow={"slide_type": "skip"}
c4.agree(abnormal.subs(p, share), cell.posterior["abnormal"])

# %% [markdown] slideshow={"slide_type": "slide"}
# ### Will the sun rise in the east tomorrow?
#
# It has on all $n$ mornings on record, so counting gives probability 1 to east and 0 to west.
#
# A uniform prior on the chance $\theta$ gives Laplace's rule of succession instead:

# %%
theta, n = sp.symbols("theta n", positive=True)
succession = sp.integrate(theta ** (n + 1), (theta, 0, 1)) / sp.integrate(theta**n, (theta, 0, 1))
succession

# %% [markdown] slideshow={"slide_type": "notes"}
# Both say east. But no evidence can revise a probability of 0, and counting gives that after a single morning. The rule of succession leaves room for surprise. For ten mornings, quadrature agrees with the formula.

# %% slideshow={"slide_type": "skip"}
# Try your own numbers.
mornings = 10
belief = c4.Posterior(theta, prior=1, likelihood=theta**mornings, support=(0, 1))
c4.agree(succession.subs(n, mornings), belief.numeric().mean())

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Risk is the loss you expect
#
# Action $\alpha_k$ loses $\lambda_{kj}$ when the class is $w_j$. Its conditional risk (条件风险) is
#
# $$R(\alpha_k\mid x) = \sum_j \lambda_{kj}\,P(w_j\mid x).$$
#
# The minimum-risk rule takes the action with the least risk. Under 0–1 loss the risk is $1 - P(w_k\mid x)$, and we are back at the largest posterior.

# %% [markdown] slideshow={"slide_type": "notes"}
# This is the extensive form of §4.4 in the notation of pattern recognition. Mind the orientation: $\lambda$ has a row for each **action**, while the chapter's tables, and the ones displayed here, have a row for each state.

# %% [markdown] slideshow={"slide_type": "slide"}
# ### Should you buy a stock that will probably fall?
#
# A gain is a negative loss. A gain that you miss counts as a loss, and a fall that you escape as a gain.

# %%
# Try your own numbers.
stock = c4.Problem(
    loss={"buy": [20000, -10000], "stay out": [-20000, 10000]}, states=["falls", "rises"]
)
stock

# %% [markdown] slideshow={"slide_type": "notes"}
# > **Errata.** The article first puts the missed gain at 100,000, and then works with 10,000, as we do. It also names the action of staying out $\alpha_2$ after defining it as $\alpha_0$.

# %% [markdown] slideshow={"slide_type": "slide"}
# ### Each risk is linear in the chance q of a rise
#
# Weight the loss after a fall by $1 - q$, and the loss after a rise by $q$.

# %%
q = sp.Symbol("q")
risks = sp.Matrix(stock.table).T @ sp.Matrix([1 - q, q])
c4.plot.labelled(risks, stock.actions, ["conditional risk"])

# %% [markdown] slideshow={"slide_type": "slide"}
# ### At q = 0.1, stay out
#
# Your model gives the stock one chance in ten of rising.

# %%
# Try your own numbers.
rise = 0.1
decision = c4.minimum_risk(stock, np.array([[1 - rise, rise]]), classes=stock.states)
decision

# %% [markdown] slideshow={"slide_type": "notes"}
# The formulas give the same two risks. Setting them equal shows how sure of a rise you would have to be.

# %% slideshow={"slide_type": "skip"}
c4.agree(risks.subs(q, rise), decision.risks)

# %% slideshow={"slide_type": "skip"}
[point for point in sp.solve(risks[0] - risks[1], q) if 0 <= point <= 1]

# %% [markdown] slideshow={"slide_type": "slide"}
# ### Buying pays only above two in three

# %%
c4.plot.thresholds(stock);

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Predict: when should a tumour be treated?
#
# Treating a benign tumour loses 1. Sending a malignant one home loses $c$.
#
# With $c = 10$, how likely must malignancy be before you treat?

# %% slideshow={"slide_type": "fragment"}
# Try your own numbers.
miss, needless = 10, 1
c = sp.Symbol("c", positive=True)
[threshold] = sp.solve(c * q - needless * (1 - q), q)
c4.plot.labelled([threshold, threshold.subs(c, miss)], ["treat above"], ["any c", f"c = {miss}"])

# %% [markdown] slideshow={"slide_type": "slide"}
# ### The dearer a miss, the lower the threshold

# %%
def clinic(miss, more=None):
    losses = {"send home": [0, miss], "treat": [needless, 0]}
    return c4.Problem(loss=losses | (more or {}), states=["benign", "malignant"])


def state_threshold(ax, miss):
    ax.set_title(f"Treat above a posterior of {float(threshold.subs(c, miss)):.3g}")


def draw_threshold(ax, miss=miss):
    c4.plot.thresholds(clinic(miss), ax=ax).set_ylim(-0.3 * needless, 3 * needless)
    state_threshold(ax, miss)


c4.explore(draw_threshold, {"miss": "loss c of a miss"}, miss=(needless, 20 * needless, needless))

# %% [markdown] slideshow={"slide_type": "notes"}
# With a chance $q$ of malignancy, sending the patient home risks $cq$ and treating risks $1 - q$. The lines cross at $q = 1/(c + 1)$. Only at $c = 1$ is that one half, the rule of the largest posterior.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Real posteriors come from a fitted model
#
# We fit a logistic regression to two measurements of half the tumours in the Wisconsin breast-cancer data (Wolberg, Street and Mangasarian), and hold out the rest.

# %%
data = load_breast_cancer()
features, labels = data.data[:, :2], np.where(data.target == 0, "malignant", "benign")
X, X_new, y, y_new = train_test_split(features, labels, test_size=0.5, random_state=0)
model = make_pipeline(StandardScaler(), LogisticRegression()).fit(X, y)
posteriors, classes = model.predict_proba(X_new), model.classes_
states, ill = clinic(miss).states, y_new == "malignant"
tally = [[int(sum(part == state)) for state in states] for part in (y, y_new)]
c4.plot.labelled(tally, ["fitted on", "held out"], states)

# %% [markdown] slideshow={"slide_type": "notes"}
# The data are Breast Cancer Wisconsin (Diagnostic), made by W. H. Wolberg, W. N. Street and O. L. Mangasarian; scikit-learn includes a copy from the UCI Machine Learning Repository. We use only the mean radius and texture of the cell nuclei, so that the rule can be drawn. The losses are made up for teaching. The columns of `posteriors` follow `model.classes_`, which the classifier has sorted. Pass it as `classes=`, and each column is matched to its state by name.

# %% slideshow={"slide_type": "skip"}
model.classes_.tolist()

# %% [markdown] slideshow={"slide_type": "slide"}
# ### The losses move the boundary; the model is unchanged

# %%
def draw_boundary(ax, miss=miss):
    problem = clinic(miss)
    c4.plot.decision_regions(problem, model.predict_proba, X_new, y_new, ax=ax, classes=classes)
    ax.set(xlabel="mean radius", ylabel="mean texture")
    state_threshold(ax, miss)


stops = sorted({miss, *(times * needless for times in (1, 2, 5, 10, 20, 50))})
c4.explore(draw_boundary, miss=stops, captions={"miss": "loss c of a miss"})

# %% [markdown] slideshow={"slide_type": "slide"}
# ### On held-out patients, minimum risk loses less
#
# A miss loses $c = 10$. Both rules use the same model.

# %%
c4.plot.held_out_loss(clinic(miss), posteriors, y_new, classes=classes);

# %% [markdown] slideshow={"slide_type": "slide"}
# ### Minimum risk makes more mistakes, but cheaper ones
#
# The largest posterior is the rule for $c = 1$. We compare it with the rule for $c = 10$.

# %%
def mistakes(miss):
    treated = c4.minimum_risk(clinic(miss), posteriors, classes=classes).actions == "treat"
    return int(sum(ill & ~treated)), int(sum(~ill & treated))


rules = ["largest posterior", "minimum risk"]
errors = [mistakes(needless), mistakes(miss)]
c4.plot.labelled(errors, rules, ["missed cancers", "needless treatments"])

# %% [markdown] slideshow={"slide_type": "skip"}
# Our threshold, applied by hand, should make the same mistakes.

# %% slideshow={"slide_type": "skip"}
above = posteriors[:, list(classes).index("malignant")] > float(threshold.subs(c, miss))
c4.agree([sum(ill & ~above), sum(~ill & above)], mistakes(miss))

# %% [markdown] slideshow={"slide_type": "slide"}
# ## A third action lets the rule say "not sure"
#
# Referring to a specialist loses 0.4 whatever the truth. This is a reject option (拒判).

# %%
# Try your own numbers.
referral = 0.4
careful = clinic(miss, {"refer": [referral, referral]})
c4.plot.thresholds(careful).set_ylim(-0.3 * needless, 2 * needless);

# %% [markdown] slideshow={"slide_type": "notes"}
# Follow the lowest line. Send the patient home below 0.04, treat above 0.6, and refer in between. The rule now acts alone only where it is fairly sure.

# %% [markdown] slideshow={"slide_type": "slide"}
# ### The doubtful cases form a reject region

# %%
ax = c4.plot.decision_regions(careful, model.predict_proba, X_new, y_new, classes=classes)
ax.set(xlabel="mean radius", ylabel="mean texture");

# %% [markdown] slideshow={"slide_type": "slide"}
# ## The rule is only as good as its probabilities
#
# Estimated posteriors make it a plug-in rule. Compare the mean risk that the model promises with the mean loss that the patients meet.

# %%
rule = c4.minimum_risk(clinic(miss), posteriors, classes=classes)
promised, met = rule.risks.min(axis=1).mean(), np.dot([miss, needless], mistakes(miss)) / len(y_new)
c4.plot.labelled(np.round([promised, met], 2), ["minimum risk"], ["promised risk", "actual loss"])

# %% [markdown] slideshow={"slide_type": "notes"}
# Here the two are close. The article calls such a rule empirical risk minimisation (经验风险最小化). That term usually means choosing the rule with the least mean loss on the training cases. We estimate probabilities first and then treat them as true, so an overconfident model would promise too little risk. Always check on cases that it has not seen.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## What to remember
#
# - The largest posterior is best when all mistakes cost the same.
# - Otherwise minimise $R(\alpha_k\mid x)$: the losses set the threshold.
# - Actions need not be classes; "refer" is one more row of $\lambda$.
# - Judge a rule by its loss on new cases, not by its error rate.

# %% [markdown] slideshow={"slide_type": "skip"}
# Now try the [exercises](../exercises/supplement_minimum_risk_classification_exercises.ipynb).
