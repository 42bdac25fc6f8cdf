"""The handout and quizzes, and the PDF and Office files that slides use too."""
