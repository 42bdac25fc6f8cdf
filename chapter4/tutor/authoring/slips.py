"""Slips that recur from one exercise to the next. Each names the slip and keeps the answer back."""

from chapter4.core.language import N_

LOSS_AS_PAYOFF = N_("You have read the losses as payoffs. In this table, smaller is better.")
PAYOFF_AS_LOSS = N_("You have read the payoffs as losses. In this table, larger is better.")
TABLE_TURNED = N_("Rows and columns have changed places. Check which of them are the states.")
LAMBDA_SWAPPED = N_("You have swapped λ and 1 − λ. Check which outcome λ is the weight of.")
REGRET_WRONG_AXIS = N_(
    "You have taken regret along the wrong axis. Compare each outcome with the best one "
    "in the same state, not with the best one of the same action."
)
PRIOR_FORGOTTEN = N_("You have left out the prior, as if the states were equally likely.")
LIKELIHOOD_TURNED = N_(
    "You have read the likelihood table turned round. You need the chance of this one "
    "observation under each state."
)
NOT_NORMALISED = N_(
    "You have stopped at prior × likelihood. A posterior is divided by m(x), so that it sums to 1."
)
TIE_MISSED = N_("You have missed a tie: what you name is best, but not alone.")
SOME_FOR_ALL = N_("That holds for some prior in the set. The question asks about all of them.")
ALL_FOR_SOME = N_("That holds for all priors in the set. The question asks only for some prior.")
PROFIT_AS_VALUE = N_("That is the profit with the information. Its value is what it adds.")
UTILITY_OF_MEAN = N_(
    "That is the utility of the mean. Take the utilities first, and then their mean."
)
EXPECTED_MONEY = N_("That is the expected money. Someone who dislikes risk will settle for less.")
REPORT_IGNORED = N_("That ignores the report. Choose for each one separately.")
PRIORS_SWAPPED = N_("The two prior probabilities have changed places.")
PEAK_AS_MEAN = N_("That is the peak of the posterior. Squared loss asks for its mean.")
ROUNDED_EARLY = N_(
    "Your method is right, but you rounded a step on the way. Keep fractions, or more digits, "
    "until the last line."
)
