# %% [markdown]
# # Bayesian analysis (贝叶斯分析)
#
# How should you choose when the outcome depends on something that you do not know?
# These notebooks work through Chapter 4 of a course in decision theory, once in symbols and
# once in numbers. Read them in order, and try each section's exercises before you go on.
#
# | Read | The question it answers | Practise |
# |:--|:--|:--|
# | [4.0 Introduction](4_0_introduction.ipynb) | How is a decision written as a table, and which actions can be ruled out? | [Exercises](../exercises/4_0_introduction_exercises.ipynb) |
# | [4.1 Strict uncertainty](4_1_strict_uncertainty.ipynb) | What can you do with no probabilities at all? | [Exercises](../exercises/4_1_strict_uncertainty_exercises.ipynb) |
# | [4.2 Risk](4_2_risk.ipynb) | What changes once you have a prior? | [Exercises](../exercises/4_2_risk_exercises.ipynb) |
# | [4.3 Bayes' theorem](4_3_bayes_theorem.ipynb) | How far should evidence move your beliefs? | [Exercises](../exercises/4_3_bayes_theorem_exercises.ipynb) |
# | [4.4 Normal and extensive form](4_4_normal_and_extensive_form.ipynb) | How should you act on an observation, and what is it worth? | [Exercises](../exercises/4_4_normal_and_extensive_form_exercises.ipynb) |
# | [4.5 Improper priors](4_5_improper_priors.ipynb) | Can you use a prior whose total is infinite? | [Exercises](../exercises/4_5_improper_priors_exercises.ipynb) |
# | [4.6 Partial prior information](4_6_partial_prior_information.ipynb) | What if you know the prior only roughly? | [Exercises](../exercises/4_6_partial_prior_information_exercises.ipynb) |
# | [Minimum-risk classification](supplement_minimum_risk_classification.ipynb) | When should a classifier not pick the likeliest class? | [Exercises](../exercises/supplement_minimum_risk_classification_exercises.ipynb) |
# | [Decision trees](supplement_decision_trees.ipynb) | How do you choose now, when you will choose again later? | [Exercises](../exercises/supplement_decision_trees_exercises.ipynb) |
# | [Your own problem](your_own_problem.ipynb) | What do these methods say about a table or a tree of yours? | |
#
# Press **Shift+Enter** to run a cell, or choose **Run ▸ Run All Cells** for a whole notebook.
# Sliders appear once their cell has run.

# %% [markdown]
# ## Change the numbers
#
# These copies are yours. Each example states its numbers once, in a cell that says *Try your own
# numbers*. Change them there, and run all cells.
#
# - **The outputs follow your numbers**: every table, formula, figure and slider. A line that starts
#   with ✓ shows that two routes to a result agree. If they do not, the notebook stops there.
# - **The text does not.** Headings, paragraphs and errata, with the numbers and winners that they
#   name, always describe the book's own numbers.
#
# For a table of another size, or a tree of another shape, use [your own problem](your_own_problem.ipynb). To see the formula
# behind a function, run its name with two question marks in a section's notebook, as in `c4.evsi??`.

# %% [markdown]
# ## Come back another day
#
# Save your work, and next time start in the same folder with the same command: `python start.py` in
# a copy of the project, or `chapter4 lab` if you installed it with pip. Your changes are kept. To get
# a fresh copy of a notebook, rename or delete yours first.

# %% [markdown]
# The [errata](../docs/errata.md) list the chapter's misprints, and the
# [glossary](../docs/glossary.md) pairs its English and Chinese terms.
