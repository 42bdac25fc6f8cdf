"""The Python that answers the practice page, run natively."""

import re

import lxml.html
import pytest
from filling import right_values

import chapter4 as c4
from chapter4.core.language import using
from chapter4.publish.site import desk, practice
from chapter4.tutor import Function, Number, Property, catalogue
from chapter4.tutor.answers.formula import Formula
from chapter4.tutor.authoring.question import Question
from chapter4.tutor.authoring.recipe import Recipe
from chapter4.tutor.catalogue import exercise_ids, recipe
from chapter4.tutor.record import session

ME = "020301"
GRADED = [id for id in exercise_ids() if recipe(id).graded]


def parsed(html):
    return lxml.html.fragment_fromstring(html, create_parent=True)


def check(lines, id, *values, student=ME, letter="a"):
    reply = desk.check(student, lines, id, letter, [["", value] for value in values])
    lines += filter(None, [reply["line"]])
    return reply


def solve(lines, id, student=ME):
    for letter, part in c4.exercise(id, student).question.parts.items():
        reply = check(lines, id, *right_values(part), student=student, letter=letter)
    return reply


@pytest.mark.sweep
@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize("id", GRADED)
def test_every_graded_exercise_can_be_answered_with_its_form(id, language):
    with using(language):
        parts, lines = c4.exercise(id, ME).question.parts, []
        for form in parsed(desk.question(ME, [], id)["question"]).forms:
            values = right_values(parts[form.get("data-part")])
            offered = form.xpath(".//input[@type]/@value")
            assert {*values} <= {*offered} if offered else len(values) == len(form.inputs), id
            reply = check(lines, id, *values, letter=form.get("data-part"))
            assert reply["status"] == "correct", (id, reply)
        assert desk.overview(ME, lines, [id])["done"] == [id]
        text = parsed(desk.solution(ME, lines, id)["solution"]).text_content()
        assert text and not re.search(r"\*\*\S+\*\*|</?span|&#", text.replace(" ** ", "")), id


def test_the_words_shown_at_once_have_no_drawn_number():
    for id in GRADED:
        if c4.exercise(id).varies:
            for student in (None, ME):
                own = set(re.findall(r"\d+", c4.exercise(id, student).prompt))
                assert set(re.findall(r"\d+", practice.words(id))) <= own, id
    assert "□" in practice.words("4.3.1") and len(practice.words("4.3.1")) > 100


def test_numbers_written_into_an_authors_words_are_not_shown(monkeypatch):
    def write(q: Question):
        n = q.pick(777, range(100, 200))
        q.tell(f"There are {n} boxes.")
        q.ask("How many are left of {n}?", Number(n), n=n)

    own = Recipe("week.1", "Boxes", 1, write)
    monkeypatch.setitem(catalogue._recipes, "week.1", {1: own})
    assert practice.words("week.1") == "□\n\nHow many are left of □?"


def test_an_authors_table_of_any_size_is_typed_and_a_function_is_left_out(monkeypatch):
    def write(q: Question):
        q.ask("A table with a zero?", Property([[0]], (None, None), {"No.": lambda t: 0 in t[0]}))
        q.ask("A function?", Function(abs, [(1,)]))

    monkeypatch.setitem(catalogue._recipes, "week.1", {1: Recipe("week.1", "Own", 1, write)})
    page = parsed(desk.question(ME, [], "week.1")["question"])
    assert [field.tag for form in page.forms for field in form.inputs] == ["textarea"]
    assert "in the notebook" in page.text_content()
    assert check(lines := [], "week.1", "1, 0\n2, 3")["status"] == "correct"
    assert desk.overview(ME, lines, ["week.1"])["done"] == ["week.1"]


def test_no_question_is_shown_without_an_id():
    with pytest.raises(ValueError, match="No student id"):
        desk.question("\u200b ", [], "4.3.1")


def test_only_the_lines_hold_the_record_and_ids_are_kept_apart():
    lines = []
    solve(lines, "4.0.2")
    solve(lines, "4.1.1", "other")
    for student, done in [(" ０２０３０１", ["4.0.2"]), ("OTHER", ["4.1.1"]), ("20301", [])]:
        assert desk.overview(student, lines, ["4.0.2", "4.1.1"])["done"] == done
    assert not desk.overview(ME, ["{broken"], ["4.0.2"])["text"]
    assert "○" not in desk.overview(ME, lines, ["4.0.2"])["signs"]["4.0.2"]


def test_the_stamp_changes_only_with_the_record():
    lines = []
    solve(lines, "4.0.2")
    stamp = desk.overview(ME, lines, [])["stamp"]
    assert not solve(lines, "4.0.2")["line"]
    assert desk.overview(ME, lines * 2, [])["stamp"] == stamp
    lines.append(desk.hint(ME, lines, "4.0.2")["line"])
    assert desk.overview(ME, lines, [])["stamp"] != stamp


def test_hints_come_one_by_one_and_stay_open():
    lines, count = [], len(c4.exercise("4.1.1").question.hints)
    assert not desk.question(ME, lines, "4.1.1")["hints"]
    for read in range(1, count + 1):
        lines.append(desk.hint(ME, lines, "4.1.1")["line"])
        shown = desk.question(ME, lines, "4.1.1")
        assert (len(parsed(shown["hints"])), shown["hintsLeft"]) == (read, count - read)
        assert not shown["solution"]


def test_a_slip_gets_the_notebooks_reply():
    part = c4.exercise("4.3.1", ME).question.parts["a"]
    reply = check([], "4.3.1", str(part.slips[0].answer))
    assert reply["status"] == "wrong"
    assert desk.to_html(str(part.slips[0].reply), inline=True) in reply["reply"]


def test_no_tick_is_no_try_and_none_is_one():
    assert [check([], "4.0.2", *ticks)["status"] for ticks in ([], ["none"])] == [
        "untried",
        "wrong",
    ]


def test_a_formula_is_shown_as_it_was_read():
    id, letter, name = next(
        (id, letter, "p")
        for id in GRADED
        for letter, part in recipe(id).sample.parts.items()
        if isinstance(part.kind, Formula) and "p" in part.kind.points
    )

    def read(text):
        return parsed(desk.reading(ME, id, letter, text))

    session.records.clear()
    tex = [x.split(" ", 1)[1] for t in ("y = 1/1+p", "15/2p") for x in read(t).xpath("//@data-tex")]
    assert tex == ["p + 1", r"\frac{15 p}{2}", r"\frac{15}{2 p}"]
    assert "Cannot read" in read(f"<b>{name}").text_content() and not read("<b>p").xpath("//b")
    assert not any(session.records.values())


def test_loading_joins_work_under_its_own_id():
    phone, laptop = [], []
    solve(phone, "4.0.2")
    solve(laptop, "4.1.1")
    text = desk.overview(ME, phone, [])["text"]
    laptop.append(desk.load(ME, laptop, f"here it is\n{text[:30]}\n{text[30:]} thanks")["line"])
    assert desk.overview(ME, laptop, ["4.0.2", "4.1.1"])["done"] == ["4.0.2", "4.1.1"]
    borrowed = desk.load("friend", [], text)
    assert "That is the work of 020301" in borrowed["message"]
    assert not desk.overview("friend", [borrowed["line"]], [])["text"]
    assert "cut short" in desk.load(ME, [], text[:-9])["error"]
    assert "no record" in desk.load(ME, [], "hello")["error"]
