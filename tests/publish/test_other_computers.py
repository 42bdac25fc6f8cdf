"""Kernels, browsers and Office programs that behave otherwise than ours."""

import io
import json
import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

import pptx
import pytest
from jupyter_client.manager import AsyncKernelManager
from lxml import etree
from nbformat.v4 import new_code_cell, new_notebook

from chapter4.publish.execute import execute
from chapter4.publish.html.markup import read_markdown
from chapter4.publish.paper import browser
from chapter4.publish.paper.office import mended
from chapter4.publish.paper.word import document


@pytest.fixture
def lose_port(monkeypatch):
    """Makes the next kernels die as one does whose port is taken."""
    usual, left = AsyncKernelManager.format_kernel_cmd, []
    dying = [sys.executable, "-c", "raise OSError('Address already in use')"]
    monkeypatch.setattr(
        AsyncKernelManager,
        "format_kernel_cmd",
        lambda *a, **k: left.pop() if left else usual(*a, **k),
    )
    return lambda times: left.extend([dying] * times)


def run(code, folder, env=None):
    return execute(new_notebook(cells=[new_code_cell(code)]), "a.ipynb", folder, env).cells[0]


@pytest.mark.slow
def test_a_kernel_that_does_not_start_is_tried_again(lose_port, tmp_path, capfd):
    lose_port(1)
    assert run("6 * 7", tmp_path).outputs[0].data["text/plain"] == "42"
    assert "Traceback" not in capfd.readouterr().err


@pytest.mark.slow
def test_the_second_failure_is_reported_in_a_line(lose_port, tmp_path):
    lose_port(2)
    with pytest.raises(
        ValueError, match=r"^[^\n]*a\.ipynb, twice: OSError: Address already in use$"
    ):
        run("6 * 7", tmp_path)


@pytest.mark.slow
def test_a_cell_that_fails_runs_once_and_is_told_of_the_tag(tmp_path):
    with pytest.raises(ValueError, match=r"ZeroDivisionError.*raises-exception"):
        run("with open('runs', 'a') as file: file.write('x')\n1 / 0", tmp_path)
    assert (tmp_path / "runs").read_bytes() == b"x"


@pytest.mark.slow
def test_fonts_are_listed_before_a_kernel_could_say_so(tmp_path, monkeypatch):
    monkeypatch.setenv("MPLCONFIGDIR", str(tmp_path))
    script = """
import pathlib, nbformat.v4 as v4
from chapter4.publish.execute import execute
cell = v4.new_code_cell("import os; assert os.listdir(os.environ['MPLCONFIGDIR'])")
execute(v4.new_notebook(cells=[cell]), "a", pathlib.Path())
"""
    assert subprocess.call([sys.executable, "-c", script]) == 0


def test_a_browsers_new_profile_tries_no_windows_password(monkeypatch):
    def printer(command, **options):
        given = dict(option.partition("=")[::2] for option in command)
        assert {"--do-not-de-elevate", "--edge-skip-compat-layer-relaunch"} <= set(given)
        state = Path(given["--user-data-dir"], "Local State").read_bytes()
        Path(given["--print-to-pdf"]).write_bytes(state)
        return subprocess.CompletedProcess(command, 0, b"", b"")

    monkeypatch.setattr(browser, "find_browser", lambda: "edge")
    monkeypatch.setattr(subprocess, "run", printer)
    assert json.loads(browser.print_pdf(""))["password_manager"] == {
        "os_password_blank": False,
        "os_password_last_changed": "9223372036854775807",
    }


def test_a_pandoc_that_cannot_run_is_one_line(tmp_path, monkeypatch):
    (tmp_path / "pandoc").write_bytes(b"for another processor")
    monkeypatch.setenv("PYPANDOC_PANDOC", str(tmp_path / "pandoc"))
    command = [sys.executable, "-m", "chapter4", "quiz", "4.1.1", "--out", tmp_path]
    [line] = subprocess.run(command, capture_output=True).stderr.splitlines()
    assert b"Install it from pandoc.org" in line


def part(package, name):
    return etree.fromstring(ZipFile(io.BytesIO(package)).read(name))


def values(element):
    return {etree.QName(name).localname: value for name, value in element.items()}


def test_a_word_paper_follows_the_schema():
    paper = document("测验", read_markdown(r"损失 $\text{loss} + \text{gain}$"))
    plain = [nor.getparent() for nor in part(paper, "word/document.xml").iter("{*}nor")]
    assert [len(properties) for properties in plain] == [1, 1]

    settings, styles = part(paper, "word/settings.xml"), part(paper, "word/styles.xml")
    mode = values(settings.find("{*}compat/{*}compatSetting"))
    assert (mode["name"], mode["val"]) == ("compatibilityMode", "15")
    assert values(styles.find("{*}docDefaults//{*}lang"))["eastAsia"] == "zh-CN"
    assert values(settings.find("{*}themeFontLang"))["eastAsia"] == "zh-CN"
    defined = {values(style)["styleId"] for style in styles.iter("{*}style")}
    assert values(part(paper, "word/footer1.xml").find(".//{*}pStyle"))["val"] in defined


def test_a_deck_lists_its_notes_master_and_has_a_chinese_font_for_screens():
    deck = pptx.Presentation()
    deck.slides.add_slide(deck.slide_layouts[0]).notes_slide.notes_text_frame.text = "say this"
    deck.save(file := io.BytesIO())
    package = mended(mended(file.getvalue()))
    __, masters, slides, *__ = part(package, "ppt/presentation.xml")
    [master] = masters
    assert slides.tag.endswith("sldIdLst")
    related = pptx.Presentation(io.BytesIO(package)).part.related_part(values(master)["id"])
    assert "notesMaster" in related.partname
    fonts = part(package, "ppt/theme/theme1.xml").iterfind(".//{*}font[@script='Hans']")
    assert {font.get("typeface") for font in fonts} == {"Microsoft YaHei"}
