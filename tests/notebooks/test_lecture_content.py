"""The book's notebooks read well on slides and in any editor."""

import re

import pytest

from chapter4.publish import book
from chapter4.publish.proofread import FORMULA


@pytest.mark.parametrize("name", book.SECTIONS)
def test_a_renamed_copy_still_picks_the_code_that_it_shows(name):
    """With no such tag anywhere, not even on a skipped cell, the export shows all code."""
    assert any("show-code" in cell.metadata.get("tags", []) for cell in book.notebook(name).cells)


@pytest.mark.parametrize("name", book.SECTIONS)
def test_checks_stay_off_the_slides(name):
    checks = [
        c for c in book.notebook(name).cells if c.cell_type == "code" and "agree(" in c.source
    ]
    assert {cell.metadata.get("slideshow", {}).get("slide_type") for cell in checks} == {"skip"}


@pytest.mark.parametrize("name", book.names())
def test_no_formula_touches_a_word(name):
    """VS Code shows $k$th as raw text."""
    prose = "\n".join(c.source for c in book.notebook(name).cells if c.cell_type == "markdown")
    assert not re.findall(r"\w+\0|\0\w+", FORMULA.sub("\0", prose), re.ASCII)
