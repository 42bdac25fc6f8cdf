"""Records that are handed in as text, and reach the lecturer through chats, mail and forms."""

import base64
import csv
import textwrap
import zlib
from zipfile import ZipFile

import docx
import pytest
from handing_in import hand_in, marks, saved, totals
from openpyxl import Workbook

from chapter4.tutor.record.records import LARGEST, load


def text(student, *ids):
    records = [load(saved(id, student)) for id in ids or ["4.0.2", "4.1.1"]]
    return (records[0] | records[-1]).text()


def wrapped(text, width, joint):
    return joint.join(textwrap.wrap(text, width))


@pytest.fixture
def work(tmp_path):
    (tmp_path / "work").mkdir()
    return tmp_path / "work"


MANGLED = {
    "among words": lambda t: "老师好，这是我的作业：" * 200 + f"{t}。Thanks: the end",
    "wrapped": lambda t: wrapped(t, 7, "\r\n"),
    "quoted": lambda t: "> " + wrapped(t, 60, "\n> "),
    "unseen breaks": lambda t: wrapped(t, 30, "\u200b\xad"),
    "corrected": lambda t: "C" + t[1:].replace(":", "： "),
    "web page": lambda t: f"<p>{wrapped(t, 50, '<br />').replace('+', '&#43;')}</p>",
    "two messages": lambda t: f"Li Na 12:30\n{t[:150]}\n\n李娜 Li Na 2027-03-01 12:31\n{t[150:]}",
}


@pytest.mark.parametrize("mangle", MANGLED.values(), ids=MANGLED)
def test_a_mangled_text_earns_the_same(work, mangle):
    (work / "a.txt").write_text(mangle(text("01")), encoding="utf-8")
    rows, summary = marks(work)
    assert rows["01"]["total"] == 2 and "attention" not in summary


def test_texts_are_read_beside_notebooks_whatever_they_were_saved_as(work):
    hand_in(work / "a.ipynb", saved("4.0.2", "01"))
    (work / "a.txt").write_text(text("01", "4.1.1"), encoding="utf-8")
    (work / "b.txt").write_text(text("02"), encoding="utf-16")
    (work / "c.txt").write_text("作业" + text("03"), encoding="gbk")
    document = docx.Document()
    for line in textwrap.wrap(text("04"), 100):
        document.add_paragraph(line)
    document.save(work / "d.docx")
    assert totals(work) == {"01": 2, "02": 2, "03": 2, "04": 2}


def test_a_chats_log_gives_each_student_a_row_and_names_what_is_cut_short(work):
    log = [text("01"), text("02")[:200], text("03"), text("04")[60:], text("05").replace("A", "")]
    (work / "chat.txt").write_text("".join(f"Someone 9:00\n{x}\n" for x in log), encoding="utf-8")
    rows, summary = marks(work)
    assert {student: row["total"] for student, row in rows.items()} == {"01": 2, "03": 2}
    assert "chat.txt, line 4: not graded: the record in it is cut short (student 02)" in summary
    assert "chat.txt, line 8: not graded: the record in it is cut short" in summary
    assert "chat.txt, line 10: not graded" in summary


@pytest.mark.parametrize("kind", ["xlsx", "csv", "csv;", "zip"])
def test_a_column_of_a_spreadsheet(tmp_path, kind):
    table = [
        ["name", "your text", "remark"],
        ["Ann", wrapped(text("01"), 40, "\n"), "hard"],
        ["Bo", text("02")[:-20], "the end"],
        ["Cy", "I could not find it", None],
        ["Di", None, None],
        ["Ann", text("01", "4.3.1"), None],
    ]
    path = tmp_path / ("form.csv" if "csv" in kind else "form.xlsx")
    if "csv" in kind:
        with path.open("w", encoding="utf-8-sig", newline="") as file:
            csv.writer(file, delimiter=kind[3:] or ",").writerows(table)
    else:
        book = Workbook()
        for row in table:
            book.active.append(row)
        book.save(path)
    if kind == "zip":
        with ZipFile(tmp_path / "all.zip", "w") as archive:
            archive.write(path, path.name)
    rows, summary = marks(tmp_path / "all.zip" if kind == "zip" else path)
    assert {student: row["total"] for student, row in rows.items()} == {"01": 3}
    assert "row 3 (Bo the end): not graded: the record in it is cut short (student 02)" in summary
    assert "row 4 (Cy): not graded: what was pasted there is no record" in summary
    assert "row 1" not in summary and "row 5" not in summary


def test_the_roster_shows_whose_text_was_cut_short(work):
    (work / "a.txt").write_text(text("01") + "\n" + text("02")[:-1], encoding="utf-8")
    (roster := work.parent / "class.csv").write_text("id\n01\n02\n", encoding="utf-8")
    assert "cut short" in str(marks(work, roster=roster)[0]["02"])


def test_a_text_that_unpacks_too_far_is_refused(work):
    packed = base64.b64encode(zlib.compress(b" " * (LARGEST + 1))).decode()
    (work / "a.txt").write_text(f"chapter4:2:{packed}:end", encoding="utf-8")
    assert "unpacks to more than 20 MB" in marks(work)[1]


def test_a_file_of_too_many_texts_is_one_problem(work):
    (work / "a.txt").write_text("chapter4:2:x\n" * 20_001, encoding="utf-8")
    assert "a.txt: not graded: it has more than 20000 texts" in marks(work)[1]
