"""What a lecturer gives the grader (archives and a roster), and what it says of the class."""

import io
import re
import zipfile
from contextlib import suppress

import pytest
from handing_in import hand_in, marks, notebook, saved, sheet, totals
from openpyxl import Workbook, load_workbook

import chapter4 as c4
from chapter4.cli import main
from chapter4.core.language import using
from chapter4.publish import book
from chapter4.tutor.grading import delivery, revision, roster
from chapter4.tutor.record import session
from chapter4.tutor.sections import SETS

CLASS = [("020302", "李四"), ("020301", "张三"), ("020317", "Ann Lee")]


@pytest.fixture
def work(tmp_path):
    session.records.clear()
    (tmp_path / "work").mkdir()
    return tmp_path / "work"


def paper(student):
    return notebook(saved("4.0.2", student))


def zipped(files, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(content := io.BytesIO(), "w", method) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return content.getvalue()


def workbook(path, rows):
    made = Workbook()
    for row in rows:
        made.active.append(row)
    made.save(path)
    return path


@pytest.mark.parametrize("encoding", ["gbk", "utf-8"])
def test_a_platforms_download_is_read_in_memory(tmp_path, capsys, encoding):
    name = "张三".encode(encoding)
    content = zipped(
        {
            "x" * len(name) + ".zip": zipped({"../../work.ipynb.json": paper("020301")}),
            "class/.hidden": paper("020302"),
            "__MACOSX/._a.ipynb": b"\0",
            "essay.docx": zipped({"[Content_Types].xml": ""}),
            "a.rar": b"Rar!\x1a\x07",
            "cut.zip": zipped({"a.ipynb": paper("3")})[:-30],
            "odd.zip": zipped({"a.ipynb": paper("3")}, zipfile.ZIP_BZIP2),
        }
    )
    (download := tmp_path / "download.zip").write_bytes(content.replace(b"x" * len(name), name))
    listed = workbook(tmp_path / "class.xlsx", [("学号", "姓名"), *CLASS])
    out = tmp_path / "grades.xlsx"
    assert main(["grade", str(download), "--roster", str(listed), "--out", str(out)]) == 0
    assert [(row["name"], row["total"], row["files"]) for row in sheet(download, "marks")] == [
        ("李四", 1, "class/.hidden"),
        ("张三", 1, "张三.zip/../../work.ipynb.json"),
        ("Ann Lee", 0, None),
    ]
    summary = capsys.readouterr().out
    for told in [
        r"essay.docx: .*not a notebook",
        r"a.rar: .*no zip",
        r"cut.zip: .*damaged",
        r"odd.zip/a.ipynb: .*compression",
        r"Passed over.*__MACOSX/._a.ipynb",
        r"No work to grade from \(1\): 020317 Ann Lee",
    ]:
        assert re.search(told, summary)
    assert {*tmp_path.rglob("*")} == {download, listed, out}


def test_links_and_dotted_names_are_graded_and_the_rest_is_named(work, tmp_path):
    (tmp_path / "elsewhere").mkdir()
    (tmp_path / "elsewhere/a.ipynb").write_bytes(paper("1"))
    (work / ".b.ipynb").write_bytes(paper("2"))
    (work / "work.ipynb.json").write_bytes(b"\xef\xbb\xbf" + paper("3"))
    (work / "Thumbs.db").touch()
    with suppress(OSError):
        for name, target in [("linked", "elsewhere"), ("loop", "work"), ("broken", "gone")]:
            (work / name).symlink_to(tmp_path / target, target_is_directory=True)
    if not (work / "linked").is_symlink():  # Windows may refuse; Wine agrees and makes none
        pytest.skip("this account may not make links")
    assert totals(work) == {"1": 1, "2": 1, "3": 1}
    assert {row["file"] for row in sheet(work, "problems")} == {"Thumbs.db", "loop", "broken"}


def test_an_archive_past_a_limit_is_refused_and_a_students_spoils_no_other(tmp_path, monkeypatch):
    monkeypatch.setattr(delivery, "LARGEST_ARCHIVE", delivery.MB)
    large, deep = zipped({"a": bytes(2 * delivery.MB)}), paper("2")
    for __ in range(delivery.DEEPEST):
        deep = zipped({"in.zip": deep})
    (download := tmp_path / "all.zip").write_bytes(deep)
    assert totals(download) == {"2": 1}
    download.write_bytes(zipped({"large.zip": large, "deep.zip": deep, "a.ipynb": paper("1")}))
    rows, summary = marks(download)
    assert list(rows) == ["1"]
    assert re.search(r"deep.zip.*at most 4 deep\n.*large.zip: .*at most 1 MB", summary)
    download.write_bytes(large)
    with pytest.raises(ValueError, match="at most 1 MB"):
        marks(download)


def test_the_roster_gives_the_order_and_finds_the_strays(work):
    (work / "a.ipynb").write_bytes(paper("020301"))
    (work / "b.ipynb").write_bytes(paper("020371"))
    (work / "王五-作业.ipynb").write_bytes(paper("student"))
    (work / "020302.pdf").write_bytes(b"%PDF")
    (work / "c.ipynb").write_bytes(paper("999"))
    rows = [
        ("序号", "学号", "姓名"),
        *((n, *s) for n, s in enumerate([*CLASS, ("020455", "王五")])),
    ]
    rows[2] = (1, 20301, "张三")  # Excel has dropped the zero
    found = marks(work, roster=workbook(work / "class.xlsx", rows))[0]
    assert [(id, row["total"], row["notes"]) for id, row in found.items()] == [
        ("020302", 0, "020302.pdf: not graded: it is damaged, or not a notebook"),
        ("020301", 1, None),
        ("020317", 0, "handed in nothing; may have used the id 020371"),
        ("020455", 0, "handed in nothing; may have used the id student"),
        ("020371", 1, "the id 020371 is not on the roster; it is likely to be 020317 Ann Lee"),
        ("999", 1, "the id 999 is not on the roster"),
        ("student", 1, "the id student is not on the roster; it is likely to be 020455 王五"),
    ]


@pytest.mark.parametrize(
    "text",
    [
        "\ufeffStudent ID,Name\r\n020302,李四\r\n020301,张三\r\n020317,Ann Lee\r\n",
        "决策理论, 2027\n\n序号;姓名;学号/工号\n1;李四;020302\n;;\n2;张三;020301\n3;Ann Lee;020317",
        "学号 Student ID\t姓名 Name\n'020302\t李四\n 020301 \t张三\n020317\tAnn Lee\n合计\t",
        "序号,学号,姓名,,序号,学号,姓名\n1,020302,李四,,3,020317,Ann  Lee\n2,020301,张三",
        "ID,First name,Surname,ID number\n1,李四,,020302\n2,,张三,020301\n3,Ann,Lee,020317",
        "name,id,country\n李四,020302,CN\n张三,020301,CN\nAnn Lee,020317,ID",
    ],
)
def test_a_roster_is_read_as_people_save_it(tmp_path, text):
    (tmp_path / "class.csv").write_bytes(text.encode())
    assert roster.read(tmp_path / "class.csv")[0] == CLASS


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("学号,姓名\n1,张三".encode("gbk"), "CSV UTF-8"),
        (b"020301,Ann\n020302,Bob", "column headed"),
        (b"id,name\n2.0203E+11,Ann", "class.csv:2: .* lost digits"),
        (b"id,name\n1,Ann\n1,Bob", "class.csv:3: .* twice"),
    ],
)
def test_a_roster_that_cannot_be_trusted_is_refused(tmp_path, content, cause):
    (tmp_path / "class.csv").write_bytes(content)
    with pytest.raises(ValueError, match=cause):
        roster.read(tmp_path / "class.csv")


def test_the_report_tells_how_each_student_worked_and_what_to_teach_again(work, monkeypatch):
    clock = [1.8e9]
    monkeypatch.setattr(session.time, "time", lambda: clock[0])
    plans = {
        "sure": ["right", "solution", 50],
        "slow": ["slip", "hint", "what?", 51, 52, "slip", "right"],
        "quick": ["slip", 51, 52, 53, "right"],
        "reader": ["solution", "right"],
        "stuck": ["hint", 51, "solution"],
    }
    for student, plan in plans.items():
        easy, hard = c4.exercise("4.0.2", student), c4.exercise("4.0.7", student)
        answers = {"right": hard.answer, "slip": hard.question.parts["a"].slips[0].answer}
        for move in plan:
            clock[0] += 5 if student == "quick" else 120
            if move in ("hint", "solution"):
                getattr(hard, move)()
            else:
                hard.check(answers.get(move, move))
        hand_in(work / f"{student}.ipynb", easy.check(easy.answer).record.packed())
    summary = marks(work)[1]
    tries = {
        r["student"]: [*r.values()][2:] for r in sheet(work, "tries") if r["exercise"] > "4.0.2"
    }
    assert tries == {
        "sure": [1, 1, 0, 0, "opened after the right answer", None],
        "slow": [1, 4, 3, 1, None, None],
        "quick": [1, 5, 4, 0, None, 4],
        "reader": [1, 1, 0, 0, "opened before the right answer", None],
        "stuck": [0, 1, 1, 1, "opened, and not solved", None],
    }
    effort = {row["student"]: [*row.values()][1:] for row in sheet(work, "effort")}
    assert effort["quick"] == [2, 6, 4, 0, 0, None, "4.0.7"]
    assert effort["reader"] == [2, 2, 0, 0, 1, "4.0.7", None]
    again = "§4.0 Introduction ▸ How much faster must the bus be to survive?"
    hardest, easiest = ([*row.values()] for row in sheet(work, "class"))
    assert hardest[2:] == [1, 2, 1, 1, 0, 0.8, 12, 8, 2, 3, again]
    assert easiest[:3] == ["4.0.2", "Admissible actions", 5]
    slip = sheet(work, "slips")[0]
    assert (slip["students"], slip["who"], slip["teach again"]) == (2, "quick; slow", again)
    assert re.search(r"1/5  4.0.7 .*the bus", summary)
    assert [len(s._charts) for s in load_workbook(work.parent / "grades.xlsx")].count(1) == 1


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize("name", SETS)
def test_every_part_to_teach_again_is_a_heading_of_its_notebook(name, language):
    numbers = [n for listed in revision.PARTS[name].values() for n in listed]
    assert len(numbers) == len({*numbers})
    with using(language):
        cells = book.notebook(SETS[name][0]).cells
        real = [h for c in cells if c.cell_type == "markdown" for h in revision.headings(c.source)]
        for id in (f"{name}.{n}" for n in numbers):
            assert id in c4.exercise_ids()
            assert revision.teach_again(id).partition(" ▸ ")[2] in real


def test_an_exercise_that_is_not_listed_gets_its_section():
    assert (revision.teach_again("4.2.99"), revision.teach_again("own.1")) == ("§4.2 Risk", "")


def test_the_plan_of_lectures_names_real_slides_and_graded_exercises():
    plan = (book.ROOT / "docs/lectures.md").read_text(encoding="utf-8")
    cells = [cell for name in book.SECTIONS for cell in book.notebook(name).cells]
    slides = [c for c in cells if c.metadata.get("slideshow", {}).get("slide_type") == "slide"]
    titles = {title for cell in slides for title in revision.headings(cell.source)}
    named = set(re.findall(r"\*(.+?)\*", plan))
    assert named and not named - titles
    assert all(c4.exercise(id).graded for id in re.findall(r"(?:4\.\d|S|T)\.\d+", plan))
    for lecture in plan.split("\n## ")[1:]:
        assert sum(map(int, re.findall(r"(?m)^\| (\d+) \|", lecture))) == 90
