"""What every figure must pass: no text over other text, none cut off, and no missing glyph."""

import itertools
import logging
import warnings
from unittest import mock

from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.text import Text

LONG = [
    "Build the large plant now and expand it later",
    "Build a small plant and wait for the survey",
    "Lease the old works for $5 or $6 a day",
    "Do nothing at all until the market settles",
]
CHINESE = ["种植耐旱作物", "种植不耐旱的高产作物并购买保险", "休耕一年", "把土地出租给邻村的合作社"]
SLACK = 1.5  # points; a text's box is a little larger than its letters


def drawn_texts(figure):
    """Draw the figure, and return each text that appeared with its box in pixels."""
    found, draw = {}, Text.draw

    def record(text, renderer):
        draw(text, renderer)
        if text.get_visible() and text.get_text().strip():
            found[text] = Text.get_window_extent(text, renderer)

    with (
        mock.patch.object(Text, "draw", record),
        mock.patch.object(logging.getLogger("matplotlib.mathtext"), "warning") as logged,
        warnings.catch_warnings(record=True) as caught,
    ):
        warnings.simplefilter("always", UserWarning)
        FigureCanvasAgg(figure).draw()
    complaints = [str(w.message) for w in caught if w.category is UserWarning]
    complaints += [str(call.args) for call in logged.call_args_list]
    assert not complaints, f"missing glyph or failed layout: {complaints[0]}"
    return found


def check_figure(ax):
    """Fail on overlapping or clipped text or a missing glyph; else return the words drawn."""
    figure = ax.figure
    boxes = {
        text: box.padded(-SLACK * figure.dpi / 72) for text, box in drawn_texts(figure).items()
    }
    for text, box in boxes.items():
        frames = [figure.bbox]
        if text.get_clip_on() and text.get_clip_box():
            frames.append(text.get_clip_box())
        for frame in frames:
            inside = (box.min >= frame.min).all() and (box.max <= frame.max).all()
            assert inside, f"clipped: {text.get_text()!r}"
    for (one, box), (other, other_box) in itertools.combinations(boxes.items(), 2):
        assert not box.overlaps(other_box), f"overlap: {one.get_text()!r}, {other.get_text()!r}"
    return [text.get_text() for text in boxes]
