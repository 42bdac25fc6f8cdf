"""The browser's Python is 32-bit, and of another version. No student may notice."""

import runpy
from pathlib import Path

import pytest

from chapter4.core.language import using
from chapter4.tutor.catalogue import exercise_ids, recipe

PROBE = Path(__file__).with_name("probe.py")
OBSERVE = """([source, id, student]) => call("builtins:eval",
    ["exec(source, globals()) or observed(id, student)", {source, id, student}])"""


@pytest.mark.slow
@pytest.mark.parametrize(("language", "student"), [("en", "020301"), ("zh", "王芳 2027")])
def test_every_graded_exercise(language, student, phone, serve, runtime_folder, bare_page):
    observed, source = runpy.run_path(str(PROBE))["observed"], PROBE.read_text(encoding="utf-8")
    seen = set()
    with using(language):
        phone.goto(serve(runtime_folder) + bare_page(runtime_folder, f"{language}.html"))
        phone.evaluate("async () => { window.call = await startPython() }")
        book = phone.evaluate("call('chapter4:exercise_ids')")
        assert {id for id in exercise_ids() if id.startswith(("4.", "S."))} <= {*book}
        for id in (id for id in book if recipe(id).graded):
            here = observed(id, student)
            assert phone.evaluate(OBSERVE, [source, id, student]) == here, id
            seen |= {(sort, status) for sort, status, __ in here["verdicts"]}
            assert (language == "zh") == any("一" <= c <= "鿿" for c in here["prompt"]), id
    assert {status for sort, status in seen if sort == "right"} == {"correct"}
    assert {("slip", "wrong"), ("other", "wrong"), ("unreadable", "unreadable")} <= seen
