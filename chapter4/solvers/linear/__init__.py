"""Linear programs and polytopes, beneath dominance, minimax and sets of priors."""
