"""A question must not change behind the back of work that was already handed in.

Run this file as a script to record the questions as they are now.
"""

import json
from pathlib import Path

import numpy as np
import pytest

import chapter4 as c4
from chapter4.tutor import Formula, Number
from chapter4.tutor.authoring.draws import digest
from chapter4.tutor.authoring.recipe import Recipe
from chapter4.tutor.catalogue import versions

RECORDED = Path(__file__).parents[1] / "data/bank_versions.json"


def answer(kind):
    """A formula goes by its values, since each version of sympy may arrange it in its own way."""
    return f"{np.abs(kind.right).mean():.6g}" if isinstance(kind, Formula) else kind.markdown()


def words(question):
    parts = question.parts.values()
    texts = [*question.story, *(t for part in parts for t in (part.text, *part.options.values()))]
    return " ".join(text.template for text in texts).split()


def codes(id):
    """For each version, codes for a few students' numbers, words and answers."""
    found = {}
    for version, recipe in versions(id).items():
        questions = [recipe.variant(student) for student in ("", "020301", "张三")]
        facts = {
            "numbers": [(question.fingerprint, question.shown) for question in questions],
            "words": [words(question) for question in questions],
            "answers": [answer(part.kind) for q in questions for part in q.parts.values()],
        }
        found[str(version)] = {name: f"{digest(str(fact)):016x}" for name, fact in facts.items()}
    return found


def needs_new_version(before, now):
    """Words alone may be polished and an answer alone mended. Anything more is a new question."""
    for version in before.keys() & now.keys():
        changed = {name for name, code in now[version].items() if before[version][name] != code}
        if "numbers" in changed or changed == {"words", "answers"}:
            return True
    return False


def recorded():
    return json.loads(RECORDED.read_text(encoding="utf-8"))


@pytest.mark.parametrize("id", c4.exercise_ids())
def test_a_changed_question_has_a_new_version(id):
    before, now = recorded().get(id, {}), codes(id)
    assert not needs_new_version(before, now), f"Exercise {id} has changed: raise its version."
    assert now == before, (
        f"Exercise {id} is new, reworded or mended. If it asks something else, raise its version. "
        "Then run: python tests/tutor/test_bank_versions.py"
    )


def test_new_words_with_a_new_answer_are_a_new_question(monkeypatch):
    def with_question(text, right):
        recipe = Recipe("mine.1", "Mine", 1, lambda q: q.ask(text, Number(right)))
        monkeypatch.setitem(globals(), "versions", lambda id: {1: recipe})
        return codes("mine.1")

    before = with_question("What is the larger of 2 and 3?", 3)
    assert needs_new_version(before, with_question("What is the smaller of 2 and 3?", 2))
    assert needs_new_version(before, with_question("What is the larger of 1 and 3?", 3))
    polished = with_question("Find the larger of 2 and 3.", 3)
    assert polished != before
    assert not needs_new_version(before, polished)


if __name__ == "__main__":
    old, new = recorded(), {id: codes(id) for id in c4.exercise_ids()}
    if stale := [id for id in new if needs_new_version(old.get(id, {}), new[id])]:
        raise SystemExit(f"Nothing was recorded. Raise the version of {', '.join(stale)} first.")
    RECORDED.write_text(json.dumps(new, indent=1) + "\n", encoding="utf-8", newline="\n")
