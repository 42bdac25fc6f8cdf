import base64
import io
import itertools
from fractions import Fraction

import pytest
from figure_checks import check_figure
from PIL import Image

from chapter4.plot.canvas.sliders import FRAMES, MOST_FRAMES, Explorer
from chapter4.plot.canvas.style import png


def line(ax, slope=0.3):
    ax.plot([0, 1], [0, slope])
    ax.set(ylim=(0, 1), title="斜率")


def control(span, draw=lambda ax, slope: None):
    return Explorer(draw, {}, {"slope": span}).controls["slope"]


@pytest.mark.parametrize(
    ("span", "values"),
    [
        ((0, 0.4, 0.1), [0, 0.1, 0.2, 0.3, 0.4]),
        ((0, 1, 1 / 3), [0, pytest.approx(1 / 3), pytest.approx(2 / 3), pytest.approx(1)]),
        ((1, 6, 2), [1, 3, 5]),
        ((0, 1, Fraction(1, 2)), [0, Fraction(1, 2), 1]),
        (["a", "b"], ["a", "b"]),
        (range(2), [0, 1]),
    ],
)
def test_the_stops_are_what_was_typed(span, values):
    assert control(span).values == values


def test_a_default_is_the_start_even_between_stops():
    slider = control((0, 1, 0.5), line)
    assert (slider.values, slider.start) == ([0, 0.3, 0.5, 1], 1)


@pytest.mark.parametrize("span", [(1, 0, 1), (0, 1, 0), (0, 1), [], 3, "ab", (0, 1, 1e-9)])
def test_a_bad_range_is_refused_by_name(span):
    with pytest.raises(ValueError, match="slider slope needs"):
        control(span)


def test_moving_the_slider_redraws_and_moving_back_restores():
    explorer = Explorer(line, {"slope": "λ"}, {"slope": (0, 1, 0.1)})
    slider, __, image = explorer.widget.children
    assert (slider.description, slider.label) == ("λ", "0.3")
    at_start = explorer.picture([3], quick=True)
    slider.label = "0.8"
    assert list(explorer.easel.page.axes[0].lines[0].get_ydata()) == [0, 0.8]
    assert bytes(image.value) == explorer.picture([8], quick=True) != at_start
    slider.label = "0.3"
    assert bytes(image.value) == at_start
    assert "斜率" in check_figure(explorer.easel.page.axes[0])


def test_the_layout_makes_room_when_labels_grow():
    def draw(ax, top=1):
        ax.set(ylim=(0, top), ylabel="loss")

    explorer = Explorer(draw, {}, {"top": [1, 900_000]})
    explorer.picture([1])
    assert "800000" in check_figure(explorer.easel.page.axes[0])


def test_an_error_replaces_the_picture_until_the_slider_moves_on():
    explorer = Explorer(lambda ax, n=1: 1 / n, {}, {"n": (0, 2, 1)})
    slider, message, image = explorer.widget.children
    slider.value = 0
    assert "division by zero" in message.value
    assert image.layout.visibility == "hidden"
    slider.value = 2
    assert (image.layout.visibility, message.layout.display) == (None, "none")


def test_without_a_kernel_there_is_a_picture(monkeypatch):
    monkeypatch.delenv("CHAPTER4_FRAMES", raising=False)
    bundle = Explorer(line, {}, {"slope": (0, 1, 0.1)})._repr_mimebundle_()
    assert set(bundle) == {"text/plain", "image/png", "application/vnd.jupyter.widget-view+json"}
    assert bundle["text/plain"] == "<Figure: slope = 0.3>"
    assert Image.open(io.BytesIO(base64.b64decode(bundle["image/png"]))).size == (864, 486)


def test_a_deck_gets_few_frames_in_product_order_with_the_start_among_them(monkeypatch):
    monkeypatch.setenv("CHAPTER4_FRAMES", "1")
    seen = []

    def draw(ax, n=37, kind="b"):
        ax.set_axis_off()
        seen.append((str(n), kind))

    bundle = Explorer(draw, {"n": "样本量"}, {"n": (0, 100, 1), "kind": ["a", "b"]})
    deck = bundle._repr_mimebundle_()[FRAMES]
    n, kind = deck["controls"]
    assert seen[1:] == list(itertools.product(n["values"], kind["values"]))
    assert MOST_FRAMES / 2 < len(deck["frames"]) == len(seen) - 1 <= MOST_FRAMES
    assert n["name"] == "样本量"
    assert [n["values"][k] for k in (0, n["start"], -1)] == ["0", "37", "100"]
    assert kind["values"][kind["start"]] == "b"


@pytest.mark.sweep
@pytest.mark.parametrize(
    "change",
    [
        lambda ax: ax.plot([0, 1], [1, 0]),
        lambda ax: ax.set_ylim(0.1, 0.9),
        lambda ax: ax.set_xlabel("x"),
        lambda ax: ax.set_xticks([0.5]),
        lambda ax: ax.get_xticklabels()[2].set_color("red"),
        lambda ax: ax.tick_params(labelcolor="red"),
        lambda ax: ax.xaxis.set_major_formatter("{x:.0%}"),
        lambda ax: ax.grid(),
        lambda ax: ax.minorticks_on(),
        lambda ax: ax.spines["left"].set_position("center"),
        lambda ax: ax.set_axis_off(),
        lambda ax: ax.set_aspect(1),
    ],
)
def test_kept_pixels_give_the_picture_that_a_full_redraw_would(change):
    def draw(ax, changed=False):
        line(ax)
        ax.set_xlabel("state")
        if changed:
            change(ax)

    explorer = Explorer(draw, {}, {"changed": [False, True]})
    for stop in (0, 0, 1, 1, 0, 0):
        picture = explorer.picture([stop], quick=True)
        canvas = explorer.easel.page.canvas
        canvas.draw()
        assert picture == png(canvas, quick=True)
    assert explorer.easel.backdrop is not None


@pytest.mark.sweep
@pytest.mark.parametrize(
    "restyle",
    [
        lambda ax: None,
        lambda ax: ax.tick_params(labelcolor="red"),
        lambda ax: ax.get_yticklabels()[0].set_rotation(45),
        lambda ax: ax.yaxis.tick_right(),
    ],
)
def test_ticks_made_in_advance_change_no_pixel(restyle):
    def draw(ax, k):
        restyle(ax)
        ax.plot([0, 1], [0, 3 + k])

    waiting, hurried = (Explorer(draw, {}, {"k": (0, 4, 1)}) for __ in range(2))
    for stop in range(3):
        waiting.easel.prepare()
        assert waiting.picture([stop], quick=True) == hurried.picture([stop], quick=True)
