"""What an exercise is written with, and how it becomes one student's variant."""
