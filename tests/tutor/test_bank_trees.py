"""The exercises on trees, and a tree as a picture in an exercise's text."""

import base64
import io
import re
from itertools import combinations
from zipfile import ZipFile

import pytest
from homework import TREES, shale_gas
from IPython.core.formatters import DisplayFormatter
from lxml import etree
from PIL import Image
from real_lab import serving

import chapter4 as c4
from chapter4.core.language import using
from chapter4.publish.book import ROOT
from chapter4.publish.html.markup import read_markdown
from chapter4.publish.html.pictures import embedded
from chapter4.publish.paper import quiz
from chapter4.tutor.authoring.wording import shown

IDS = [id for id in c4.exercise_ids() if id.startswith("T.")]


def pictures(markdown):
    return [base64.b64decode(x) for x in re.findall(r"svg\+xml;base64,([^)]+)\)", markdown)]


def words(picture):
    return [text.text for text in etree.fromstring(picture).iter("{*}text")]


@pytest.mark.parametrize(
    ("id", "answers"),
    [
        ("T.1", ["4", "37.6", "open a café"]),
        ("T.2", ["108, 154", "建小厂"]),
        ("T.3", ["3.5, 4", "build a wall"]),
        ("T.4", ["32.6, 39.2", "low bid"]),
        ("T.5", ["32", "42.2, 32", "try the bridge", "18%"]),
        ("T.6", ["492, 364", "311.4, 334.9", "small plant", "89.6万元"]),
        ("T.7", ["30", "62", "90"]),
        ("T.8", ["0.5", "large, small", "111.4, 90", "29.4"]),
        ("T.9", ["0.4, 0.42", "0.7, 0.2; 6/7, 2/29", "58.8, 63.4, 24", "pilot"]),
        ("T.10", ["112", "37.6", "28.2", "39.4"]),
        ("T.11", ["74.4", "0.2, 0.4, 0.24, 0.16", "0.4"]),
        ("T.12", ["87.9", "12.8, 13", "sell at home", "63.84"]),
        ("T.13", ["970", "3/4, 1/13", "打井，转让开采权", "140, 88, 206.4", "0.228", "96.4"]),
    ],
)
def test_the_samples_as_a_student_types_them(id, answers):
    assert c4.exercise(id).check(answers).status == "correct"


@pytest.mark.parametrize(
    ("answer", "slip"),
    [("811.4, 534.9", "left out a cost"), ("311.4, 110.9", "twice"), ("311.4, 290.1", "average")],
)
def test_the_usual_slips_are_named(answer, slip):
    assert slip in c4.exercise("T.6").check(b=answer).parts["b"].reply


@pytest.mark.parametrize("id", IDS)
def test_a_solution_draws_its_whole_tree_in_the_readers_language(id):
    with using("zh"):
        drawn = [words(x) for x in pictures(c4.exercise(id, "020301").solution())]
    assert drawn and not re.search("[a-z…]", str(drawn))


def test_a_question_gives_no_value_away():
    exercise = c4.exercise("T.1")
    [asked], [answered] = pictures(exercise.prompt), pictures(exercise.solution())
    assert "37.6" in words(answered) and "37.6" not in f"{words(asked)} {exercise}"


def test_plain_text_has_the_tree_in_words():
    exercise = c4.exercise("T.1")
    for thing in (exercise, exercise.prompt, exercise.solution()):
        forms = DisplayFormatter().format(thing)[0]
        assert pictures(forms["text/markdown"])
        for text in (str(thing), repr(thing), forms["text/plain"]):
            assert "base64" not in text and "many guests (0.6)→60" in text


def test_the_picture_has_the_words_of_the_figure():
    result = c4.roll_back(shale_gas())
    [picture] = pictures(shown(result))
    lines = [x for text in c4.plot.tree(result).texts for x in text.get_text().split("\n")]
    assert words(picture) == lines


def test_labels_stay_text():
    labels = ["<b>R&D</b>", "$5 or $6", "a](b) *c*", 'say "no"\x01']
    markdown = shown(c4.Tree(payoff=c4.Decision(dict.fromkeys(labels, 1))))
    assert {x.rstrip("\x01") for x in labels} <= {*words(*pictures(markdown))}
    [block] = read_markdown(markdown, embedded)
    assert len(block.xpath(".//img")) == 1 and not block.text_content().strip()


@pytest.mark.slow
def test_no_words_overlap_in_a_browser(page):
    subjects = [shown(c4.roll_back(make())) for make in TREES]
    for code in ("en", "zh"):
        with using(code):
            subjects += [c4.exercise(id, "020301").solution() for id in IDS]
    for picture in pictures(" ".join(subjects)):
        page.set_content(picture.decode())
        frame, *boxes = page.evaluate("""[...document.querySelectorAll("svg, text")].map(x => {
            const box = x.getBoundingClientRect();
            return [box.left, box.right, box.top + 3, box.bottom - 3, x.textContent];
        })""")
        assert all(frame[0] <= box[0] and box[1] <= frame[1] for box in boxes)
        for a, b in combinations(boxes, 2):
            assert a[1] <= b[0] or b[1] <= a[0] or a[3] <= b[2] or b[3] <= a[2], (a, b)


def test_a_quiz_and_its_key_hold_the_tree_as_a_png(tmp_path):
    for file in quiz.export(["T.1"], 1, tmp_path):
        with ZipFile(file) as paper:
            [name] = (x for x in paper.namelist() if x.startswith("word/media/"))
            assert Image.open(io.BytesIO(paper.read(name))).format == "PNG"


@pytest.mark.slow
def test_jupyterlab_shows_the_tree_before_and_after_it_trusts_the_sheet(page, tmp_path):
    name = "supplement_decision_trees_exercises.ipynb"
    (tmp_path / name).write_bytes((ROOT / "exercises" / name).read_bytes())
    drawn = "[...document.querySelectorAll('.jp-OutputArea img')].some(x => x.naturalWidth > 300)"
    with serving(tmp_path, ours=False) as lab:
        notebook = lab.open(page, name)
        page.wait_for_function(drawn)
        notebook.run(0)
        notebook.run(1, 'c4.exercise("T.6").solution()')
        page.wait_for_function(drawn)
        assert notebook.cells.nth(1).locator(".jp-OutputArea img").count() == 2
