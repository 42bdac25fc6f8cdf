import io
import itertools
from pathlib import Path

import matplotlib as mpl
import numpy as np
import pytest
from figure_checks import CHINESE, LONG, check_figure
from matplotlib import pyplot as plt
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image

import chapter4 as c4
from chapter4.plot.canvas.lettering import number
from chapter4.plot.canvas.style import png, text


@pytest.fixture
def ax():
    return Figure(layout="constrained").add_subplot()


def test_the_readers_settings_are_untouched_even_after_an_error():
    plt.close(plt.figure())  # matplotlib notes its backend in rcParams
    with mpl.rc_context({"font.size": 7, "font.family": "serif"}):
        before, open_figures = dict(mpl.rcParams), plt.get_fignums()
        with pytest.raises(ZeroDivisionError), c4.plot.figure():
            1 / 0
        assert dict(mpl.rcParams) == before
        assert plt.get_fignums() == open_figures


def test_chinese_holds_in_the_readers_axes_drawn_later(ax):
    with c4.plot.figure(ax):
        ax.bar(CHINESE[::2], [1, 2])
        ax.set(title=r"先验 $\pi(\theta)$", xlabel="行动", ylabel="θ₁ 的损失")
    assert {"休耕一年", "行动", "θ₁ 的损失"} <= set(check_figure(ax))


@pytest.mark.parametrize("label", ["$5 or $6", r"$\bad{$", r"a\$b$", "50% _x^ #1"])
def test_a_label_is_never_mathematics(ax, label):
    with c4.plot.figure(ax):
        drawn = ax.text(0.5, 0.5, text(label))
    check_figure(ax)
    assert drawn._preprocess_math(drawn.get_text()) == (label, False)


def test_long_labels_wrap_and_chinese_counts_double():
    assert text("把土地出租给邻村的合作社", 12) == "把土地出租给\n邻村的合作社"
    assert text("one two three four", 9, lines=1) == "one two…"
    assert text((80, "wait")) == "(80, wait)"


def test_numbers_are_short():
    values = (0.43280001, -0.0, 999.96, -1234.4)
    assert [number(x) for x in values] == ["0.4328", "0", "1,000", "−1,234"]


def test_labels_of_crowded_points_and_equal_lines_keep_apart(ax):
    with c4.plot.figure(ax):
        for long, chinese in zip(LONG, CHINESE, strict=True):
            [line] = ax.plot([0, 1], [0, 1])
            c4.plot.label_line(ax, line, text(long))
            c4.plot.label_point(ax, 0.5, 0.5, text(chinese))
    assert {text(label) for label in LONG + CHINESE} <= set(check_figure(ax))


def test_a_label_stays_by_its_point_and_goes_when_the_point_is_out_of_view(ax):
    with c4.plot.figure(ax):
        label = c4.plot.label_point(ax, 0.3, 0.6, "here")
    check_figure(ax)
    assert label.get_window_extent().padded(12).contains(*ax.transData.transform((0.3, 0.6)))
    ax.set_xlim(2, 3)
    assert "here" not in check_figure(ax)


@pytest.mark.parametrize("by_hand", [False, True])
def test_panels_share_the_place_of_their_axes(by_hand):
    page = Figure()
    ax = page.add_axes((0.1, 0.1, 0.4, 0.8)) if by_hand else page.add_subplot(121)
    place = ax.get_position().extents
    parts = [part.get_position() for part in c4.plot.panels(ax, 2, rows=2)]
    assert np.allclose(mpl.transforms.Bbox.union(parts).extents, place)
    assert not any(a.overlaps(b) for a, b in itertools.combinations(parts, 2))


def test_a_stored_picture_is_small_and_true(ax):
    ax.plot([0, 1], [0, 1])
    ax.fill_between([0, 1], [0, 1], color="orange", alpha=0.06)
    canvas = FigureCanvasAgg(ax.figure)
    canvas.draw()
    stored = np.asarray(Image.open(io.BytesIO(png(canvas))).convert("RGBA"), dtype=int)
    assert len(png(canvas)) < 15_000
    assert (stored[0, 0] == 255).all()
    assert abs(stored - np.asarray(canvas.buffer_rgba())).max() < 8


@pytest.mark.parametrize(
    ("texts", "fault"),
    [
        ([(0.5, "one"), (0.51, "two")], "overlap"),
        ([(0.95, "runs off the edge of the page")], "clipped"),
        ([(0.5, "ก")], "glyph"),
        ([(0.5, "ก $x$")], "glyph"),
    ],
)
def test_the_figure_check_can_fail(texts, fault):
    ax = Figure().add_subplot()
    for x, words in texts:
        ax.text(x, 0.5, words, family="DejaVu Sans")
    with pytest.raises(AssertionError, match=fault):
        check_figure(ax)


def test_the_manual_has_an_example_of_every_figure():
    page = (Path(__file__).parents[2] / "docs" / "figures.md").read_text(encoding="utf-8")
    functions = [name for name in c4.plot.__all__ if callable(getattr(c4.plot, name))]
    assert [name for name in functions if f"c4.plot.{name}(" not in page] == []
