"""The sections of the book, in order."""

from chapter4.core.language import N_

# For each set of exercises: the notebook that it goes with, and its heading.
SETS = {
    "4.0": ("4_0_introduction", N_("§4.0 Introduction")),
    "4.1": ("4_1_strict_uncertainty", N_("§4.1 Strict uncertainty")),
    "4.2": ("4_2_risk", N_("§4.2 Risk")),
    "4.3": ("4_3_bayes_theorem", N_("§4.3 Bayes' theorem")),
    "4.4": ("4_4_normal_and_extensive_form", N_("§4.4 Normal and extensive form")),
    "4.5": ("4_5_improper_priors", N_("§4.5 Improper priors")),
    "4.6": ("4_6_partial_prior_information", N_("§4.6 Partial prior information")),
    "S": ("supplement_minimum_risk_classification", N_("Minimum-risk classification")),
    "T": ("supplement_decision_trees", N_("Decision trees")),
}
