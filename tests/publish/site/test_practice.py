"""The practice page in Chromium at a phone's size, with the real Python behind it."""

import json
import shutil
from pathlib import Path

import nbformat
import pytest
from filling import right_values
from handing_in import marks, sheet
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell, new_notebook
from playwright.sync_api import expect

import chapter4 as c4
from chapter4.publish.site import practice

pytestmark = pytest.mark.slow
ME = "020301"
PATIENCE = 180_000  # ms


@pytest.fixture(scope="module")
def address(runtime_folder, tmp_path_factory, serve):
    out = shutil.copytree(runtime_folder, tmp_path_factory.mktemp("practice") / "course")
    practice.write(out)
    return serve(out) + "practice.html"


@pytest.fixture(autouse=True)
def patient(phone):
    phone.context.set_default_timeout(PATIENCE)


def says(page, selector, text):
    expect(page.locator(selector)).to_contain_text(text, timeout=PATIENCE)


def begin(page, address, student=ME):
    page.goto(address)
    page.get_by_label("Your student id").fill(student)
    page.keyboard.press("Enter")


def go(page, place):
    page.evaluate("place => { location.hash = place }", place)
    says(page, ".view:not([hidden]) h1", place.replace("hand-in", "Hand in"))


def answer(page, letter, values, reply):
    form = page.locator(f"form[data-part={letter}]")
    form.wait_for()
    groups = form.locator("fieldset").all()
    for i, value in enumerate(values):
        if groups:
            groups[i % len(groups)].locator(f"[value='{value}']").check()
        else:
            form.locator("[name]").nth(i).fill(value)
    form.get_by_role("button", name="Check").tap()
    says(page, f"form[data-part={letter}] .reply:not(.stale)", reply)
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def part(id, letter="a"):
    return c4.exercise(id, ME).question.parts[letter]


def solve(page, id):
    go(page, id)
    answer(page, "a", right_values(part(id)), "Correct.")


def test_a_homework_gets_the_marks_of_a_notebook_with_the_same_answers(address, phone, tmp_path):
    ids = ["4.0.1", "4.0.3", "4.0.4", "4.0.6", "4.1.1", "4.3.1", "4.3.2"]
    cells = ["import chapter4 as c4", *(f'e = c4.exercise("{id}", "{ME}")' for id in ids)]

    def attempt(id, letter, reply, typed=None):
        values = [typed] if typed else right_values(part(id, letter))
        answer(phone, letter, values, reply)
        kind = part(id, letter).kind
        cells[ids.index(id) + 1] += f"\ne.check({letter}={typed or kind.take(kind.answer())!r})"

    begin(phone, f"{address}?e={','.join(ids)}")
    assert phone.locator("#list .number").all_inner_texts() == ids
    phone.locator("#list li a").first.tap()
    for id in ids[:5]:
        says(phone, "#exercise h1", id)
        for letter in [*c4.exercise(id).question.parts][: 1 if id == "4.1.1" else None]:
            attempt(id, letter, "Correct.")
        if id == "4.0.6":
            phone.locator(".reading [role=math] svg").first.wait_for()
        phone.get_by_role("link", name="Next").tap()
    says(phone, "#exercise h1", "4.3.1")
    attempt("4.3.1", "a", "Could not read that.", "<img src=x onerror=alert(1)>")
    says(phone, "form[data-part=a] .reply", "<img src=x")
    attempt("4.3.1", "a", "Not right.", str(part("4.3.1").slips[0].answer))
    phone.get_by_role("button", name="Hint").tap()
    says(phone, "#hints", "Hint 1 of")
    phone.get_by_role("button", name="Solution").tap()
    phone.get_by_role("button", name="Open the solution").tap()
    says(phone, "#worked", "Answer")
    cells[6] += "\ne.hint()\ne.solution()"

    go(phone, "hand-in")
    says(phone, "#state", "Not handed in")
    says(phone, "#give", "4 of 7 exercises done")
    with phone.expect_download() as download:
        phone.get_by_role("link", name="Save the file").tap()
    download.value.save_as(file := tmp_path / "file" / download.value.suggested_filename)
    says(phone, "#state", "Nothing has changed")
    phone.get_by_role("button", name="Copy the text").tap()
    phone.locator("#pasted").press("ControlOrMeta+v")
    chat = tmp_path / "file" / "chat.txt"
    chat.write_text(f"My homework: {phone.input_value('#pasted')} Thanks", encoding="utf-8")

    notebook = new_notebook(cells=[*map(new_code_cell, cells)])
    NotebookClient(notebook, resources={"metadata": {"path": tmp_path}}).execute()
    nbformat.write(notebook, tmp_path / "work.ipynb")
    found = []
    for work in (tmp_path / "work.ipynb", file, chat):
        row = marks(work, ids)[0][ME]
        found.append(([row[id] for id in ids], sheet(work, "tries"), sheet(work, "slips")))
    assert found[0][0] == [1, 1, 1, 1, 0.5, 0, 0] and found[0][2]
    assert found[0] == found[1] == found[2]
    assert file.name == "answers_020301.txt"

    # The next day, on a device that has nothing.
    phone.evaluate("localStorage.clear()")
    phone.reload()
    phone.set_input_files("#file", file)
    says(phone, "#loaded", "The work of 020301 is loaded")
    says(phone, "#give", "4 of 7 exercises done")
    go(phone, "4.3.1")
    says(phone, "#so-far", "solution opened")


def test_the_record_survives_two_tabs_a_closed_tab_and_another_id(address, phone):
    begin(phone, f"{address}?e=4.0")
    other = phone.context.new_page()
    other.goto(f"{address}?e=4.0")
    solve(phone, "4.0.1")
    go(phone, "hand-in")
    says(phone, "#give", "1 of 7")
    phone.get_by_role("button", name="Copy the text").tap()
    solve(other, "4.0.2")
    go(other, "4.0.1")
    other.locator("#question input").first.fill("1/3")
    go(other, "4.0.3")
    other.locator("#question input").first.check()
    other.close()
    says(phone, "#state", "Your work has changed")
    says(phone, "#give", "2 of 7")
    go(phone, "4.0.2")
    go(phone, "hand-in")
    expect(phone.locator("#unchecked a")).to_have_text(["4.0.3"], timeout=PATIENCE)

    phone.goto(f"{address}?e=4.0.1,4.0.2,9.9")
    says(phone, "#unknown", "not here: 9.9")
    says(phone, "#score", "2 of 2")
    says(phone, "#state", "Your work has changed")
    for student, score in [("<b>x", "0 of 2"), ("０２０３０１", "2 of 2")]:
        phone.get_by_role("button", name="Change").tap()
        phone.keyboard.type(f"{student}\n")
        says(phone, "#who", student)
        says(phone, "#score", score)
    go(phone, "4.0.1")
    says(phone, ".reply", "Answered correctly before.")
    assert phone.locator("#question input").first.input_value() == "1/3"


FILL_UP = """for (let size = 2 ** 22, n = 0; size >= 1; ) {
  try { localStorage.setItem(n++, "x".repeat(size)); } catch (full) { size /= 2; } }"""
BLOCK = "Object.defineProperty(window, 'localStorage', { get() { throw new DOMException('') } })"


@pytest.mark.parametrize("script", [FILL_UP, BLOCK], ids=["full", "blocked"])
def test_work_that_storage_refuses_is_told_of_and_can_be_handed_in(address, phone, script):
    phone.add_init_script(script)
    begin(phone, f"{address}?e=4.0")
    expect(phone.locator("#blocked")).to_be_visible()
    solve(phone, "4.0.2")
    if script == FILL_UP:  # once there is room, nothing is missing
        phone.evaluate("localStorage.clear()")
        solve(phone, "4.0.3")
        expect(phone.locator("#blocked")).to_be_hidden()
        assert sum("work:" in key for key in phone.evaluate("Object.keys(localStorage)")) == 2
    go(phone, "hand-in")
    says(phone, "#give", f"{1 + (script == FILL_UP)} of 7")


def test_words_come_before_python_a_failure_is_told_and_old_work_opens(address, phone):
    lines = (
        (Path(__file__).parents[2] / "data" / "answers_020301.jsonl").read_text("utf-8").split("\n")
    )
    stored = {f"chapter4:work:{i}": line for i, line in enumerate(lines)}
    phone.add_init_script(f"Object.assign(localStorage, {json.dumps(stored)})")
    held = []
    phone.context.route("**/python/**", lambda route: held.append(route))
    begin(phone, f"{address}#4.3.1")
    says(phone, "#question", "□")
    expect(phone.locator("#loading progress")).to_be_visible()
    assert not phone.locator("#question form").count()
    phone.context.route("**/python/**", lambda route: route.abort())
    phone.reload()
    expect(phone.locator("#failure")).to_be_visible(timeout=PATIENCE)
    says(phone, "#question", "□")
    phone.context.unroute_all(behavior="ignoreErrors")
    phone.get_by_role("button", name="Try again").tap()
    answer(phone, "a", right_values(part("4.3.1")), "Correct.")
    assert "□" not in phone.inner_text("#question")
    go(phone, "4.0.2")
    says(phone, "#so-far", "✓")
    go(phone, "hand-in")
    says(phone, "#give", " exercises done")
    assert phone.text_content("[data-id='4.3.1'] .signs") == "✓○"
    assert phone.text_content("[data-id='4.3.2'] .signs") == "○○"
