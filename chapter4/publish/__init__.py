"""The reader's folder, slides, the handout and quizzes."""
