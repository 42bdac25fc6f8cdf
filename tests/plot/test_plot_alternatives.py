"""Figures in words."""

from matplotlib import pyplot

import chapter4 as c4
from chapter4.plot.canvas.alternatives import describe


def test_a_table_is_read_row_by_row():
    problem = c4.Problem(loss={"bus": [7, 6], "bike": [2, 8]}, states=["fair", "rain"])
    figure = c4.plot.table(problem).figure
    figure.draw_without_rendering()
    pyplot.close(figure)
    assert describe(figure) == "Losses. Up: fair, rain. Labels: bus; bike. fair: 7; 2. rain: 6; 8."
