"""What slides, the handout and quizzes share.

Cells become blocks of clean HTML (`cells`, `markup`), blocks are dealt onto slides (`outline`,
`layout`), and a writer turns them into a file (`deck`, `browser`, `powerpoint`, `word`).
"""
