"""A question must not change behind the back of work that was already handed in.

Run this file as a script to record the questions as they are now.
"""

import json
from pathlib import Path

import numpy as np
import pytest

import chapter4 as c4
from chapter4.tutor import Formula
from chapter4.tutor.catalogue import versions
from chapter4.tutor.draws import digest

RECORDED = Path(__file__).parent / "data/bank_versions.json"


def answer(kind):
    """A formula goes by its values, since each version of sympy may arrange it in its own way."""
    return f"{np.abs(kind.right).mean():.6g}" if isinstance(kind, Formula) else kind.markdown()


def codes(id):
    """For each version, a code for what a few students are asked and another for their answers."""
    found = {}
    for version, recipe in versions(id).items():
        questions = [recipe.variant(student) for student in ("", "020301", "张三")]
        asked = [(question.fingerprint, question.shown) for question in questions]
        answers = [answer(part.kind) for question in questions for part in question.parts.values()]
        found[str(version)] = f"asked {digest(str(asked)):016x} answers {digest(str(answers)):016x}"
    return found


@pytest.mark.parametrize("id", c4.exercise_ids())
def test_a_changed_question_has_a_new_version(id):
    assert codes(id) == json.loads(RECORDED.read_text(encoding="utf-8")).get(id), (
        f"Exercise {id} is new or has changed. If it asks something else, raise its version; if "
        "only its answer was mended, keep it. Then run: python tests/test_bank_versions.py"
    )


if __name__ == "__main__":
    recorded = json.dumps({id: codes(id) for id in c4.exercise_ids()}, indent=1)
    RECORDED.write_text(recorded + "\n", encoding="utf-8", newline="\n")
