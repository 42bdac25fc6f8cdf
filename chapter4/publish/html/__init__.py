"""What slides, the handout and quizzes share.

Cells become blocks of clean HTML (`cells`, `markup`), whose formulas MathJax draws (`formulas`).
Blocks are dealt onto slides (`outline`, `pages`), and a writer turns them into a file (`deck`,
`browser`, `powerpoint`, `word`).
"""
