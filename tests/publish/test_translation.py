"""The machinery that makes the Chinese edition. The edition itself is in test_chinese.py."""

import ast
import io

import pandas as pd
import pytest
from babel.messages.catalog import Catalog
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

import chapter4 as c4
from chapter4.core.language import language, translations
from chapter4.publish import catalogues
from chapter4.publish.proofread import faults
from chapter4.publish.translation import (
    keep_language,
    translated,
    translated_code,
    translated_workbook,
)

WORDS = {"hardy": "耐旱", "the crop": "作物", "states": "状态"}


def chinese(code, words=WORDS):
    return translated_code(code, lambda text: words.get(text, text))


def test_language_names():
    c4.set_language("zh_CN")
    assert language() == "zh"
    c4.set_language("EN")
    with pytest.raises(ValueError, match="no 'fr' edition"):
        c4.set_language("fr")
    assert language() == "en"


@pytest.mark.parametrize(
    ("english", "expected"),
    [
        ('θ = {"θ": "hardy"}  # the crop', 'θ = {"θ": "耐旱"}  # 作物'),
        ('c4.explore(f, {"hardy": "hardy"}, hardy=r)', 'c4.explore(f, {"hardy": "耐旱"}, hardy=r)'),
        ('farm.sense == "hardy"', 'farm.sense == "hardy"'),
        ("hardy = 'har' 'dy'", 'hardy = "耐旱"'),
        ('f(rows="states", label="states")', 'f(rows="states", label="状态")'),
        ('sp.Symbol("hardy"), "# the crop"', 'sp.Symbol("hardy"), "# the crop"'),
        ('c4.hurwicz??\n%time 1\nx = "hardy"', 'c4.hurwicz??\n%time 1\nx = "耐旱"'),
        ('x = (\n    "hardy"\n    % ()\n)', 'x = (\n    "耐旱"\n    % ()\n)'),
    ],
)
def test_only_comments_and_labels_change(english, expected):
    assert chinese(english) == expected


def test_a_label_inside_an_f_string_changes_too():
    code = chinese("""f"{risk['hardy']:.2f}" """)
    assert ast.dump(ast.parse(code)) == ast.dump(ast.parse("""f"{risk['耐旱']:.2f}" """))


@pytest.mark.parametrize("text", ['说"好"', "\\theta\\", "一\n二", '一\n"""\n三"', "it's {x}"])
def test_any_translation_stays_text(text):
    assert ast.literal_eval(chinese('"hardy"  # hardy', {"hardy": text})) == text


def test_a_link_follows_its_heading():
    words = {"[See](#Two-crops)": "[见](#Two-crops)", "## Two crops": "## 两种作物"}
    notebook = new_notebook(cells=[new_markdown_cell(text) for text in words])
    assert translated(notebook, words.get).cells[0].source == "[见](#两种作物)"


def test_a_workbook_keeps_its_numbers():
    english = io.BytesIO()
    pd.DataFrame({"R&D": [0.62]}, index=["hardy"]).to_excel(english)
    words = {"hardy": "耐旱", "R&D": "<研发>"}
    content = translated_workbook(english.getvalue(), words.get)
    assert pd.read_excel(io.BytesIO(content), index_col=0).to_dict() == {"<研发>": {"耐旱": 0.62}}


def test_what_a_translator_is_given_and_how_the_language_is_kept():
    code = 'import chapter4 as c4\nf("hardy", "a1", "3/4", "hardy")  # the crop'
    notebook = new_notebook(cells=[new_markdown_cell("# Risk"), new_code_cell(code)])
    asked = []
    translated(notebook, lambda text: asked.append(text) or text)
    assert asked == ["# Risk", "hardy", "hardy", "the crop"]
    keep_language(notebook, "zh")
    assert notebook.cells[1].source.startswith('import chapter4 as c4\n\nc4.set_language("zh")\nf(')


@pytest.mark.parametrize(
    ("english", "text", "fault"),
    [
        ("So $a + b$.", "故 $a - b$。", "formulas"),
        ("It is 0.6, not 0.4 or 0.6.", "是0.4，不是0.4或0.6。", "numbers"),
        ("It is 75%.", "是75。", "numbers"),
        ("{action} is best", "{行动}最优", "placeholders"),
        ("[Next](risk.ipynb)", "[下一节](../risk.ipynb)", "link targets"),
        ("## Risk", "风险", "headings"),
        ("**Note.** Read on", "**注意。**请继续", "asterisks"),
        ("The hardy crop wins this year.", "The hardy crop wins this year.", "still in English"),
    ],
)
def test_an_unfaithful_translation_is_caught(english, text, fault):
    [found] = faults(english, text)
    assert found.startswith(fault)


def test_a_faithful_translation_may_reorder_and_translate_words_in_formulas():
    english = r"**Loss** $l = \text{cost}$ of {action} is 1,000 at 0.6."
    assert faults(english, r"在0.6处，{action}的**损失** $l=\text{成本}$ 为1000。") == []


def test_a_catalogue_from_missing_to_filled_to_outdated(tmp_path, monkeypatch):
    monkeypatch.setattr(catalogues, "FOLDER", tmp_path)
    name, old, new = "notebooks/farm", "The loss is\n$$l(a)$$", "The mean loss is\n$$l(a)$$"
    before, after = Catalog(), Catalog()
    before.add(old)
    after.add(new)
    catalogue = catalogues.updated(name, before)
    assert catalogues.problems(catalogue, before) == {old: "missing"}

    catalogues.fill([catalogue], f"@@ {catalogues.key(old)}\n损失为\n$$=$$\n")
    catalogues.save(name, catalogue)
    assert catalogues.problems(catalogues.load(name), before) == {}
    assert translations(tmp_path / f"{name}.po") == {old: "损失为\n$$l(a)$$"}

    stale = {new: "missing", old: "no longer in the English"}
    assert catalogues.problems(catalogues.load(name), after) == stale
    catalogues.save(name, catalogues.updated(name, after))
    assert catalogues.problems(catalogues.load(name), after) == {new: "outdated"}
    assert translations(tmp_path / f"{name}.po") == {}
