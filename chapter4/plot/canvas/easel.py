"""One figure, drawn again and again for a slider, without redoing what has not changed."""

from collections.abc import Callable
from functools import cache
from itertools import compress
from typing import Any

from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine

from chapter4.plot.canvas.style import SIZE, dress, figure, png, resolution, settings

SPARE_TICKS = 8


class Easel:
    """Each picture starts from a new Axes, so nothing is left over from the one before.

    The layout is kept while all still fits, which also holds the axes still. The ticks and axis
    labels, half of the work, are kept as pixels while they stay the same.
    """

    def __init__(self) -> None:
        self.page: Any = Figure(SIZE, resolution(), facecolor="white")
        self.page.set_layout_engine("none")
        FigureCanvasAgg(self.page)
        self.places: list[Any] = []
        self.scales: list[Any] = []
        self.kept: list[Any] = []  # the scales of the rulers in the backdrop
        self.backdrop: Any = None
        self.blank: Axes | None = None
        self.spare: dict[Any, Any] = {}  # for each axis of the blank, its style and ticks in it

    def prepare(self, ticks: int = SPARE_TICKS) -> None:
        """Make the next picture's Axes and ticks, which can be done before anyone waits for it."""
        if self.blank is None:
            with settings():
                self.blank, self.spare = dress(Axes(self.page, 111)), {}
                for axis in self.blank.xaxis, self.blank.yaxis:
                    self.spare[axis] = axis.get_tick_params(), axis.get_major_ticks(1 + ticks)[1:]
                    del axis.majorTicks[1:]

    def picture(self, draw: Callable[[Axes], object], quick: bool) -> bytes:
        for old in self.page.axes:
            self.page.delaxes(old)  # far quicker than clearing it
        self.page.clear()
        self.prepare(ticks=0)
        blank, self.blank = self.blank, None
        with settings(), figure(self.page.add_subplot(blank)) as ax:
            draw(ax)
            if not self._drawn_in_place():
                ConstrainedLayoutEngine().execute(self.page)
                self.places = [part.get_position(original=True) for part in self.page.axes]
                self.scales = []
                self.page.canvas.draw()
        return png(self.page.canvas, quick)

    def _drawn_in_place(self) -> bool:
        """Draw in the last layout, and say whether all of it fits."""
        if len(self.places) != len(self.page.axes):
            return False
        for ax, place in zip(self.page.axes, self.places, strict=True):
            ax.set_position(place)
            ax.set_in_layout(True)
            ax.apply_aspect()
        axes = [ax for ax in self.page.axes if ax.axison and ax.get_visible()]
        rulers = [axis for ax in axes for axis in (ax.xaxis, ax.yaxis) if axis.get_visible()]
        scales = [_scale(axis) for axis in rulers]
        before = self.scales if len(self.scales) == len(scales) else [None] * len(scales)
        same = [new if new == old else None for new, old in zip(scales, before, strict=True)]
        if same != self.kept:
            self.backdrop = None
        self.scales, self.kept = scales, same
        plain = list(compress(rulers, scales))
        for axis in plain:
            style, ticks = self.spare.get(axis, (None, []))
            if style == axis.get_tick_params():
                axis.majorTicks.extend(ticks)
            axis._update_ticks = cache(axis._update_ticks)  # or it is done seven times over
        try:
            return self._drawn_over_backdrop(list(compress(rulers, same)))
        finally:
            for axis in plain:
                del axis._update_ticks

    def _drawn_over_backdrop(self, rulers: list[Any]) -> bool:
        canvas, renderer = self.page.canvas, self.page.canvas.get_renderer()
        kept = [self.page.patch, *rulers]
        if self.backdrop is None:
            renderer.clear()
            for part in kept:
                part.draw(renderer)
            self.backdrop = canvas.copy_from_bbox(self.page.bbox)
        canvas.restore_region(self.backdrop)
        try:
            for part in kept:
                part.set_visible(False)
            self.page.draw(renderer)
            return self._fits()
        finally:
            for part in kept:
                part.set_visible(True)

    def _fits(self) -> bool:
        used = self.page.get_tightbbox()
        return bool((used.min >= 0).all() and (used.max <= self.page.get_size_inches()).all())


def _scale(axis: Any) -> Any:
    """All that decides how a plain axis looks; None for one that is styled or enters the plot."""
    ax, style = axis.axes, axis.get_tick_params()
    if (
        ax.name != "rectilinear"
        or len(axis.majorTicks) > 1  # its ticks were asked for, perhaps to restyle one
        or len(axis.get_minorticklocs())
        or style.get("gridOn")
        or style.get("direction", "out") != "out"
        or any(map(_moved, ax.spines.values()))
    ):
        return None
    ticks, label = axis.get_majorticklocs(), axis.label
    return (
        (ax.bbox.bounds, tuple(axis.get_view_interval()), style),
        axis.get_transform().transform(ticks).tolist(),
        axis.get_major_formatter().format_ticks(ticks),
        (
            label.get_text(),
            str(label.get_color()),
            label.get_fontproperties(),
            label.get_rotation(),
        ),
        (axis.get_label_position(), axis.labelpad),
    )


def _moved(spine: Any) -> bool:
    sides = ("left", "right", "top", "bottom")
    return spine.spine_type not in sides or spine.get_position() != ("outward", 0)
