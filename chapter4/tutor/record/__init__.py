"""A student's record of attempts, and where it is kept."""
