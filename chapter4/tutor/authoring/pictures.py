"""A decision tree in an exercise's text: a picture, and the same tree in words."""

import base64
import re

from chapter4.core.display import escape
from chapter4.core.language import _
from chapter4.core.tree import Tree
from chapter4.plot.canvas import svg
from chapter4.plot.canvas.drawing import MOST_LEVELS, Drawing, cash, figure
from chapter4.results.outline import Branch, opened
from chapter4.results.rollback import Rollback
from chapter4.theory.decision_trees import roll_back
from chapter4.tutor.answers.names import spelled

MOST_ENDS = 32  # as many as a sheet of A4 holds
PICTURE = re.compile(r"!\[([^\]]*)\]\(data:[^)]*\)")


def picture(tree: Tree | Rollback) -> str:
    """Markdown that draws a `Tree` unsolved, or the result of `roll_back` with its values."""
    result, solved = (roll_back(tree), False) if isinstance(tree, Tree) else (tree, True)
    root = opened(result, MOST_ENDS, MOST_LEVELS, solved)
    drawing = Drawing(root, svg.width, solved, spell=spelled)
    words = _("A decision tree ({outcome}): {tree}").format(
        outcome=drawing.outcome, tree=_in_words(root, drawing)
    )
    data = base64.b64encode(svg.svg(drawing).encode()).decode()
    return f"![{re.sub('</?span>', '', escape(words))}](data:image/svg+xml;base64,{data})"


def _in_words(branch: Branch, drawing: Drawing) -> str:
    """Such as: □(build→−300 ○(good (0.7)→700; poor (0.3)→−500); wait→0)."""
    if not (branch.to and branch.branches):
        return drawing.end(branch)
    sign = "□" if branch.branches[0].probability is None else "○"
    value = figure(branch.to.value) if drawing.solved else ""
    following = "; ".join(
        f"{drawing.caption(x)}{' //' * x.pruned}→{_in_words(x, drawing)}" for x in branch.branches
    )
    return f"{cash(branch)} {sign}{value}({following})".strip()


def without_pictures(markdown: str) -> str:
    """Each picture's words in its place."""
    return PICTURE.sub(r"\1", markdown)
