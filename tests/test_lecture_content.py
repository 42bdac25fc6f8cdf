"""The book's notebooks keep their code off the slides, whatever a lecturer names them."""

import pytest

from chapter4.publish import book


@pytest.mark.parametrize("name", book.SECTIONS)
def test_a_renamed_copy_still_picks_the_code_that_it_shows(name):
    """With no such tag anywhere, not even on a skipped cell, the export shows all code."""
    assert any("show-code" in cell.metadata.get("tags", []) for cell in book.notebook(name).cells)
