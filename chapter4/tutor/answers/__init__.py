"""The kinds of answer, and how what a student typed is read."""
