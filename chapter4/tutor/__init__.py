"""The exercise bank, answer checking and grading."""
