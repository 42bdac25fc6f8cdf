"""Names written beside their lines and points. Each finds a free place when the figure is drawn."""

from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.collections import PathCollection
from matplotlib.colors import to_rgb
from matplotlib.lines import Line2D
from matplotlib.text import Annotation, Text
from numpy.typing import NDArray

from chapter4.core.numbers.arrays import Reals
from chapter4.plot.canvas.lettering import GREY, INK, SMALL
from chapter4.plot.canvas.style import FONTS

# Where a label may go: eight ways from its anchor, the best first, at growing gaps in points.
WAYS = np.array([(1, 1), (0, 1), (1, 0), (-1, 1), (1, -1), (0, -1), (-1, 0), (-1, -1)])
GAPS = np.array([6, 14, 26, 42, 64, 95])
FAR = 20  # from this gap on, a thin line leads back to the anchor


def label_point(ax: Axes, x: Any, y: Any, words: str, color: Any = INK, **style: Any) -> Annotation:
    """Write `words` near (x, y), inside the Axes and clear of other text, lines and points."""
    return _add(ax, np.array([[float(x), float(y)]]), words, color, style)


def label_line(ax: Axes, line: Line2D, words: str, at: float = 0.9, **style: Any) -> Annotation:
    """Write `words` beside a line in its colour, as near as may be to the fraction `at` of it."""
    return _add(ax, (line, at), words, style.pop("color", line.get_color()), style)


def _add(ax: Axes, target: Any, words: str, color: Any, style: dict[str, Any]) -> Annotation:
    placer = next((a for a in ax.artists if isinstance(a, Placer)), None)
    if placer is None:
        placer = Placer()
        ax.add_artist(placer)
    darker = tuple(0.8 * level for level in to_rgb(color))  # thin strokes need more contrast
    style = {"fontsize": SMALL, "fontfamily": FONTS, "color": darker, "zorder": 5, **style}
    label = ax.annotate(words, (0, 0), xycoords="axes pixels", ha="center", va="center", **style)
    label.set_in_layout(False)
    placer.labels.append((label, target))
    return label


class Placer(Artist):
    """Drawn before the rest of its Axes, when sizes are known, it moves each label into place."""

    zorder = -100

    def __init__(self) -> None:
        super().__init__()
        self.labels: list[tuple[Annotation, Any]] = []
        self.set_in_layout(False)

    def draw(self, renderer: Any) -> None:
        ax: Any = self.axes
        point = renderer.points_to_pixels(1)
        ours = {label for label, __ in self.labels}
        others = [t for t in (*ax.texts, ax.get_legend()) if t and t not in ours]
        taken = [other.get_window_extent(renderer).extents for other in others]
        ink = _ink(ax)
        # A point's label has less choice than a line's, so it goes first.
        for label, target in sorted(self.labels, key=lambda pair: isinstance(pair[1], tuple)):
            anchors, detour = _anchors(ax, target)
            label.set_visible(len(anchors) > 0)
            if not len(anchors):
                continue
            rivals = np.zeros_like(ink)
            if isinstance(target, tuple):  # where lines crowd, it is unclear which is meant
                rivals = ink - _summed(ax, [_stroke(target[0])])
                around = np.hstack([anchors - 9 * point, anchors + 9 * point])
                detour += 0.15 * _covered(around, rivals, ax)
            half = np.divide(Text.get_window_extent(label, renderer).size, 2) + point
            a, g, w = np.indices((len(anchors), len(GAPS), len(WAYS))).reshape(3, -1)
            reach = GAPS[g] * point / np.hypot(*WAYS[w].T)
            centres = anchors[a] + WAYS[w] * (half + reach[:, None])
            inset = half + np.array([3 * point, 0])  # clear of the axis and its numbers
            centres = np.clip(centres, ax.bbox.min + inset, ax.bbox.max - half)
            boxes = np.hstack([centres - half, centres + half])
            cost = detour[a] + 1.5 * GAPS[g] + 0.5 * w + _covered(boxes, ink, ax)
            ends = np.stack([anchors[a], np.clip(anchors[a], boxes[:, :2], boxes[:, 2:])])
            between = np.hstack([ends.min(axis=0), ends.max(axis=0)])
            beyond = _covered(between, rivals, ax) > 25  # it would seem to name another line
            cost += 40 * beyond + 1e4 * _overlaps(boxes, np.array(taken).reshape(-1, 4))
            k = cost.argmin()
            label.xy = label.xyann = tuple(centres[k] - ax.bbox.min)
            taken.append(boxes[k])
            if GAPS[g[k]] > FAR or beyond[k]:
                Line2D(*ends[:, k].T, color=GREY, linewidth=0.7, figure=ax.figure).draw(renderer)


def _along(line: Line2D, count: int) -> Reals:
    """Evenly spaced pixels along a line."""
    path: Reals = line.get_transform().transform(np.asarray(line.get_xydata()))
    path = path[np.isfinite(path).all(axis=1)]
    if not len(path):
        return path
    box = line.axes.bbox  # type: ignore[union-attr]
    steps = np.diff(np.clip(path, box.min, box.max), axis=0)  # only what is in view counts
    walked = np.append(0, np.hypot(*steps.T).cumsum())
    stops = np.linspace(0, walked[-1], count)
    return np.column_stack([np.interp(stops, walked, side) for side in path.T])


def _in_view(ax: Axes, pixels: Reals) -> NDArray[np.bool_]:
    return np.asarray(((pixels + 1 >= ax.bbox.min) & (pixels - 1 <= ax.bbox.max)).all(axis=1))


def _anchors(ax: Axes, target: Any) -> tuple[Reals, Reals]:
    """The pixels that a label may hang from, and the cost of each."""
    if isinstance(target, tuple):
        line, at = target
        anchors = _along(line, 25)
        detour = 20 * abs(np.linspace(0, 1, len(anchors)) - at)
    else:
        anchors, detour = ax.transData.transform(target), np.zeros(1)
    seen = _in_view(ax, anchors)
    return anchors[seen], detour[seen]


CELL = 3  # pixels


def _stroke(line: Line2D) -> tuple[Reals, int]:
    return _along(line, 300), 25


def _ink(ax: Axes) -> Reals:
    """All the lines and markers of an Axes. To hide a marker costs more than to cross a line."""
    marks = [_stroke(line) for line in ax.lines if line.get_linestyle() != "None"]
    dots = [
        line.get_transform().transform(np.asarray(line.get_xydata()))
        for line in ax.lines
        if line.get_marker() != "None"
    ]
    dots += [
        c.get_offset_transform().transform(np.asarray(c.get_offsets()))
        for c in ax.collections
        if isinstance(c, PathCollection)
    ]
    return _summed(ax, marks + [(dot + 4 * way, 60) for dot in dots for way in WAYS])


def _summed(ax: Axes, marks: list[tuple[Reals, int]]) -> Reals:
    """The weight of the marks below and to the left of each cell of a grid."""
    grid = np.zeros([int(side // CELL) + 3 for side in ax.bbox.size])
    for pixels, weight in marks:
        i, j = ((pixels[_in_view(ax, pixels)] - ax.bbox.min) // CELL + 1).astype(int).T
        grid[i, j] = weight
    return grid.cumsum(axis=0).cumsum(axis=1)


def _covered(boxes: Reals, ink: Reals, ax: Axes) -> Reals:
    """How much ink each box would cover."""
    cells = ((boxes - np.tile(ax.bbox.min, 2)) // CELL).astype(int) + np.array([0, 0, 1, 1])
    x0, y0, x1, y1 = np.clip(cells, 0, np.tile(ink.shape, 2) - 1).T
    return np.asarray(ink[x1, y1] - ink[x0, y1] - ink[x1, y0] + ink[x0, y0])


def _overlaps(boxes: Reals, taken: Reals) -> Reals:
    """The area that each box shares with those taken."""
    low = np.maximum(boxes[:, None, :2], taken[:, :2])
    high = np.minimum(boxes[:, None, 2:], taken[:, 2:])
    return np.asarray(np.clip(high - low, 0, None).prod(axis=2).sum(axis=1))
