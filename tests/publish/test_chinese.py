"""The Chinese edition is complete and faithful, and gives the English edition's numbers."""

import json
import re

import pytest
from nbformat.v4 import new_code_cell, new_notebook

from chapter4.cli import main
from chapter4.publish import book, catalogues
from chapter4.publish.execute import as_bytes

CHINESE = re.compile("[\u4e00-\u9fff]")


def test_every_text_has_a_faithful_translation():
    english = catalogues.templates()
    found = [
        f"{name}: {problem}: {text[:60]!r}"
        for name, template in english.items()
        for text, problem in catalogues.problems(catalogues.load(name), template).items()
    ]
    assert not found, "run: python start.py catalogues"
    assert set(catalogues.FOLDER.rglob("*.po")) == {catalogues.FOLDER / f"{n}.po" for n in english}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """A reader's folder with both editions. Making it runs every Chinese notebook."""
    folder = tmp_path_factory.mktemp("reader")
    for language in ("zh", "en"):
        assert main(["lab", str(folder), "--no-start", "--solutions", "--lang", language]) == 0
    return folder


def decimals(cell):
    shown = [o.get("text") or o.get("data", {}).get("text/plain", "") for o in cell.outputs]
    return set(re.findall(r"\d+[./]\d+", " ".join(shown)))


@pytest.mark.slow
@pytest.mark.parametrize(
    "path",
    [
        path.relative_to(book.ROOT).as_posix()
        for pattern in ("notebooks/*.ipynb", "exercises/*.ipynb", "exercises/solutions/*.ipynb")
        for path in sorted(book.ROOT.glob(pattern))
    ],
)
def test_chinese_notebook_runs_and_agrees_with_the_english(folder, path):
    english, chinese = book.read(folder / path), book.read(folder / "zh" / path)
    assert CHINESE.search(chinese.cells[0].source)
    pairs = zip(english.cells, chinese.cells, strict=True)
    code = [(old, new) for old, new in pairs if new.cell_type == "code"]
    if code:
        assert any('c4.set_language("zh")' in new.source for old, new in code)
    for old, new in code:
        assert new.execution_count == old.execution_count
        assert decimals(new) == decimals(old), new.source
        assert '"stderr"' not in json.dumps(new.outputs), new.source


@pytest.mark.slow
def test_only_what_is_missing_is_made_again(folder, capsys):
    page = folder / "zh/notebooks/start_here.ipynb"
    before = page.read_bytes()
    page.unlink()
    main(["lab", str(folder), "--no-start", "--lang", "zh"])
    [line] = capsys.readouterr().out.splitlines()
    assert CHINESE.search(line)
    assert re.findall(r"\d+", line.replace(str(folder.resolve()), "")) == ["1"]
    assert page.read_bytes() == before


@pytest.mark.slow
def test_the_chinese_reader_gets_the_errata_in_chinese(folder):
    english, chinese = (
        (folder / edition / "docs/errata.md").read_text(encoding="utf-8") for edition in ("", "zh")
    )
    assert all(CHINESE.search(paragraph) for paragraph in chinese.split("\n\n"))
    assert chinese.count("|") == english.count("|")


@pytest.mark.slow
def test_a_lecturers_own_notebook_shows_its_results_in_chinese(tmp_path):
    code = 'import chapter4 as c4\nc4.wald(c4.Problem(loss={"a": [1, 9], "b": [4, 6]}))'
    mine = tmp_path / "mine.ipynb"
    mine.write_bytes(as_bytes(new_notebook(cells=[new_code_cell(code)])))
    assert main(["slides", str(mine), "--out", str(tmp_path), "--lang", "zh"]) == 0
    deck = (tmp_path / "mine_zh.html").read_text(encoding="utf-8")
    assert "悲观准则" in deck and "worst case" not in deck
