"""Notebooks as lecturers really write and keep them."""

import io
import zipfile
from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook, new_output
from PIL import ExifTags, Image
from pptx import Presentation
from pypdf import PdfReader, PdfWriter
from test_slides import PATH, notebook, saved, shown, text

from chapter4.publish.html.blocks import words
from chapter4.publish.html.formulas import typeset
from chapter4.publish.html.markup import read_markdown
from chapter4.publish.saving import save
from chapter4.publish.slides import decks as slides
from chapter4.publish.slides.outline import outline


def test_the_title_makes_the_cover_even_below_the_imports():
    source = notebook(new_code_cell("import os"), text("# Risk\nWeek 3"), text("## Why"))
    found = [(words(slide.title), [*map(words, slide.body)]) for slide in outline(source, PATH)]
    assert found == [("Risk", ["Week 3"]), ("Risk", ["import os"]), ("Why", [])]


@pytest.mark.parametrize(
    ("markdown", "lines"),
    [
        ("<Risk>, List<int> and <your name> <b>x</b>", ["<Risk>, List<int> and <your name> x"]),
        (
            "<dl><dt>Regret</dt><dd>a loss</dd></dl><center>end</center>",
            ["Regret", "a loss", "end"],
        ),
        ("if a<b or c>d", ["if a<b or c>d"]),
        ("<table><caption>Yield</caption><tr><td>1</td></tr></table>", ["Yield", "1"]),
    ],
)
def test_no_word_is_lost_to_html_or_run_into_another(markdown, lines):
    assert [*map(words, read_markdown(markdown))] == lines


@pytest.mark.parametrize("tex", [r"a \over b", r"{a \over b} + 1", r"x\,\rm d x", r"{\bf x}_1"])
def test_old_tex_is_typeset(tex):
    typeset(blocks := read_markdown(f"${tex}$"))
    assert bool(blocks[0].xpath(".//math//mfrac")) == ("over" in tex) and blocks[0].xpath(".//math")


def test_equations_side_by_side_wrap_between_them():
    typeset(blocks := read_markdown(r"$$a = b + c, \qquad d = e$$"))
    assert [len(svg.xpath(".//path")) for svg in blocks[0].iter("svg")] == [6, 3]


def test_printed_text_is_never_taken_for_a_plots_handle():
    printed = new_code_cell(outputs=[new_output("stream", text="Text(1) is a label")])
    [__, slide] = outline(notebook(printed, shown({"text/plain": "Text(0.5, 1, 'a')"}, "")), PATH)
    assert [*map(words, slide.body)] == ["Text(1) is a label"]


def test_a_dataframes_numbers_line_up():
    table = '<table class="dataframe"><tr><td>-1.5</td></tr></table>'
    [__, slide] = outline(notebook(shown({"text/html": table}, "")), PATH)
    assert "right" in slide.body[0].find(".//td").get("style")


def test_a_phones_photo_stands_upright_and_an_icon_stays_in_its_line(tmp_path):
    (exif := Image.Exif())[ExifTags.Base.Orientation] = 6
    Image.new("RGB", (4000, 2000)).save(tmp_path / "photo.jpg", exif=exif)
    Image.new("RGB", (24, 24)).save(tmp_path / "icon.png")
    source = notebook(text("## A\nPress ![](icon.png?raw=true) now\n\n![](photo.jpg)"))
    line, photo = outline(source, tmp_path / PATH)[1].body
    assert words(line) == "Press now" and line.find("img") is not None
    assert (photo[0].get("width"), photo[0].get("height")) == ("1280", "2560")
    deck = Presentation(io.BytesIO(slides.render(source, tmp_path / PATH, "pptx")))
    shapes = deck.slides[1].shapes
    assert min(shape.width for shape in shapes if hasattr(shape, "image")) == 24 * 9525
    [line] = (shape for shape in shapes if shape.has_text_frame and "Press" in shape.text)
    assert line.text_frame.paragraphs[0].runs[0].font.size.pt >= 17


def test_code_in_a_list_keeps_its_own_line_in_powerpoint():
    source = notebook(text("## A\n1. Type\n   ```\n   x = 1\n   ```"))
    deck = Presentation(io.BytesIO(slides.render(source, PATH, "pptx")))
    assert deck.slides[1].shapes[1].text_frame.text.split("\v")[1] == "x = 1"


@pytest.mark.slow
def test_copies_in_both_languages_get_a_deck_each(tmp_path):
    (tmp_path / "zh").mkdir()
    english = saved(tmp_path / "risk.ipynb", text("# Risk"))
    english.write_text(english.read_text(encoding="utf-8"), encoding="utf-8-sig")  # as Notepad may
    choice = new_code_cell('import chapter4 as c4\n\nc4.set_language("zh")')
    saved(tmp_path / "zh/risk.ipynb", text("# 风险"), choice)
    first, second = slides.export([english, tmp_path / "zh/*.ipynb"], "html", tmp_path)
    assert (first.name, second.name) == ("risk.html", "risk_zh.html")
    assert b'<html lang="en">' in first.read_bytes()
    assert b'<html lang="zh-Hans">' in second.read_bytes()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("code", "language", "message"),
    [("input()", "python", "cell 1 .*Put a value in its place"), ("x <- 1", "R", "written in R")],
)
def test_a_notebook_that_cannot_run_here_says_why(code, language, message, tmp_path):
    kernel = {"name": "on-another-machine", "display_name": "Theirs", "language": language}
    source = new_notebook(cells=[new_code_cell(code)], metadata={"kernelspec": kernel})
    nbformat.write(source, tmp_path / PATH)
    with pytest.raises(ValueError, match=message):
        slides.export([tmp_path / PATH], "html", tmp_path)


@pytest.mark.parametrize("name", ["a.html", "a.pdf"])
def test_only_an_untouched_export_is_replaced(name, tmp_path, capsys):
    (path := tmp_path / name).write_bytes(b"their own")
    save({name: b"first"}, tmp_path)
    save({name: b"second"}, tmp_path)
    path.write_bytes(path.read_bytes().replace(b"second", b"edited"))
    save({name: b"third"}, tmp_path)
    kept = [file.read_bytes()[:5] for file in sorted(tmp_path.iterdir())]
    assert kept == [b"third", b"their", b"edite"]
    assert f"kept as a_edited_2{Path(name).suffix}" in capsys.readouterr().err


def test_saved_files_are_still_well_formed(tmp_path):
    (blank := PdfWriter()).add_blank_page(10, 10)
    blank.write(buffer := io.BytesIO())
    files = {"a.pdf": buffer.getvalue(), "a.pptx": slides.render(notebook(), PATH, "pptx")}
    pdf, pptx = save(files, tmp_path)
    assert len(PdfReader(pdf, strict=True).pages) == 1
    with zipfile.ZipFile(pptx) as archive:
        assert archive.testzip() is None and archive.comment.endswith(b"-->\n")
