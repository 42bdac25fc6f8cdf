"""What a student who knows the answer fills in."""

import numpy as np

from chapter4.tutor.answers.formula import Formula
from chapter4.tutor.answers.labelled import Actions, Options, Rule


def right_values(part):
    """The values of the form's fields, in their order."""
    kind = part.kind
    if isinstance(kind, Options):
        return [str(kind.right)]
    if isinstance(kind, Actions):
        return [str(i) for i in sorted(kind.right)] or ["none"]
    if isinstance(kind, Rule):
        return [str(min(best)) for best in kind.right]
    table = np.array(kind.answer(), dtype=object)
    if isinstance(kind, Formula) or None not in getattr(kind, "shape", ()):
        return [*map(str, table.flat)]
    return ["\n".join(", ".join(map(str, np.atleast_1d(row))) for row in table)]
