"""The exercises need only NumPy, sympy and mpmath, which is all that a browser is given."""

import subprocess
import sys

import pytest

EVERY_EXERCISE = """
import sys

sys.modules.update(dict.fromkeys(["scipy", "pandas", "matplotlib"]))  # importing these now fails

import sympy as sp

import chapter4 as c4

for id in c4.exercise_ids():
    try:
        for student in (None, "020301", "020302"):
            exercise = c4.exercise(id, student)
            assert exercise.prompt and exercise.hint() and exercise.solution()
            for letter, part in exercise.question.parts.items():
                names = {"c4": c4, "sp": sp}
                exec(exercise.working(letter)[1], names)
                assert exercise.check(**{letter: names["answer"]}).parts[letter].status == "correct"
                exercise.check(**{letter: "factorial(3)"})
    except ImportError as error:
        print(id, error)
"""


@pytest.mark.slow
def test_every_exercise_is_asked_checked_and_solved_without_scipy(tmp_path):
    command = [sys.executable, "-c", EVERY_EXERCISE]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", cwd=tmp_path)
    assert (done.stdout, done.returncode) == ("", 0), done.stderr
