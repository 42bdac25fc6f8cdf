"""A matrix with names on its rows and columns."""

import numpy as np
import pytest
import sympy as sp

import chapter4 as c4


@pytest.mark.parametrize("kind", [list, np.array, sp.Matrix])
def test_each_value_stands_under_its_names(kind):
    shown = c4.plot.labelled(kind([[1, 2, 3], [4, 5, 6]]), ["x", "y"], ["a", "b", "c"])
    assert repr(shown).split() == ["a", "b", "c", "x", "1", "2", "3", "y", "4", "5", "6"]


def test_a_table_the_wrong_way_up_is_refused():
    with pytest.raises(ValueError, match="3 × 2"):
        c4.plot.labelled([[1, 2, 3], [4, 5, 6]], ["a", "b", "c"], ["x", "y"])


def test_formulas_are_typeset_and_names_stay_text():
    shown = c4.plot.labelled([sp.Symbol("p") + 1], ["<b>"], ["a|b"])._repr_markdown_()
    assert "$p + 1$" in shown
    assert "<b>" not in shown
    assert "a|b" not in shown


def test_a_rounded_number_gains_no_false_digits():
    shown = c4.plot.labelled([sp.Rational(3, 11).n(4), sp.oo], ["x"], ["a", "b"])
    assert repr(shown).split()[-2:] == ["0.2727", "∞"]
