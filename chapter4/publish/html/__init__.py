"""What slides, the handout and quizzes share.

Cells become blocks of clean HTML (`cells`, `markup`), whose formulas MathJax draws (`formulas`).
The writers in slides/, paper/ and site/ turn those blocks into files.
"""
