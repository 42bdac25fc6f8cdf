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
ROUNDED_EARLY = N_(
    "Your method is right, but you rounded a step on the way. Keep fractions, or more digits, "
    "until the last line."
)
