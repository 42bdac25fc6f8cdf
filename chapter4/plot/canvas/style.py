"""One quiet style for every figure. It is set on the figure's own parts, never globally."""

import base64
import io
import os
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import matplotlib as mpl
import numpy as np
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.ticker import AutoLocator
from PIL import Image

from chapter4.core.fonts import CHINESE_FONT, add_chinese_font
from chapter4.plot.canvas.alternatives import describe
from chapter4.plot.canvas.lettering import (
    BLUE,
    GREEN,
    GREY,
    INK,
    ORANGE,
    PURPLE,
    RED,
    SKY,
    SMALL,
    TYPE,
    wrapped,
)

COLOURS = (BLUE, ORANGE, GREEN, RED, PURPLE, SKY)

SIZE, DPI = (7.2, 4.05), 120  # inches, in the shape of a slide
EXPORT_DPI = 180
FOR_SLIDES = "CHAPTER4_FRAMES"  # set during an export: 1 if its sliders can move, else 0
LABEL_PIXELS = SMALL / 72 * EXPORT_DPI  # the smallest type in an exported figure

add_chinese_font()
FONTS = [CHINESE_FONT, "DejaVu Sans"]  # Chinese first, or it is lost beside mathematics

SETTINGS: dict[Any, Any] = {
    "font.family": FONTS,
    "font.size": TYPE,
    "text.color": INK,
    "text.usetex": False,
    "text.parse_math": True,
    "mathtext.fontset": "dejavusans",
    "axes.titlesize": TYPE,
    "axes.titlelocation": "left",
    "axes.titleweight": "normal",
    "axes.titley": 1.0,  # a fixed height spares matplotlib a slow search
    "axes.titlepad": 9,
    "axes.prop_cycle": mpl.rcsetup.cycler(color=COLOURS),
    "lines.linewidth": 2,
    "lines.markersize": 7,
    "legend.frameon": False,
    "legend.fontsize": SMALL,
    "image.cmap": "Blues",
}


def resolution() -> int:
    """Dots an inch. A projector has more of them than a notebook's column."""
    return EXPORT_DPI if FOR_SLIDES in os.environ else DPI


class Picture(Figure):
    """A figure that a notebook stores as a small PNG."""

    def _ipython_display_(self) -> None:
        from IPython.display import publish_display_data

        window, canvas = self.canvas, FigureCanvasAgg(self)
        canvas.draw()  # type: ignore[no-untyped-call]
        self.set_canvas(window)
        bundle = {"image/png": encoded(png(canvas)), "text/plain": "<Figure>"}
        publish_display_data(bundle, for_listeners(self))  # type: ignore[no-untyped-call]


def for_listeners(drawn: Figure) -> dict[str, Any]:
    """During an export, an output's metadata with the figure in words."""
    return {"image/png": {"alt": describe(drawn)}} if FOR_SLIDES in os.environ else {}


def png(canvas: FigureCanvasAgg, quick: bool = False) -> bytes:
    """What has been drawn, in 256 colours or, if `quick`, in 128."""
    pixels = np.asarray(canvas.buffer_rgba())  # type: ignore[no-untyped-call]
    packing = zlib.Z_RLE if quick else zlib.Z_DEFAULT_STRATEGY
    _with_palette(pixels, quick).save(file := io.BytesIO(), "png", compress_type=packing)
    return file.getvalue()


def _with_palette(pixels: Any, quick: bool) -> Image.Image:
    """A figure is mostly long runs of one colour, so each run is looked at only once."""
    flat = pixels.view(np.uint32).ravel()
    starts = np.flatnonzero(np.r_[True, flat[1:] != flat[:-1]])
    lengths = np.diff(starts, append=flat.size)
    colours, of_run = np.unique(flat[starts], return_inverse=True)
    rgb = colours.view(np.uint8).reshape(-1, 4)[:, :3]
    # The search for the groups costs the square of their number.
    groups = Image.fromarray(rgb[None]).quantize(128 if quick else 256, Image.Quantize.MAXCOVERAGE)
    group = np.asarray(groups)[0]
    # A group is drawn in its commonest colour, so backgrounds and pale fills stay exact.
    commonest = np.argsort(-np.bincount(of_run, lengths), kind="stable")
    used, first = np.unique(group[commonest], return_index=True)
    palette = np.zeros((256, 3), np.uint8)
    palette[used] = rgb[commonest[first]]
    image = Image.fromarray(np.repeat(group[of_run], lengths).reshape(pixels.shape[:2]))
    image.putpalette(palette.tobytes())
    return image


def encoded(picture: bytes) -> str:
    """A picture as a notebook stores it."""
    return base64.b64encode(picture).decode("ascii")


@contextmanager
def settings() -> Iterator[None]:
    """Our settings inside the block, and the reader's again after it."""
    # Not rc_context: that would also undo a backend that starts up inside the block.
    before = {name: mpl.rcParams[name] for name in SETTINGS}
    mpl.rcParams.update(SETTINGS)
    try:
        yield
    finally:
        mpl.rcParams.update(before)


def dress(ax: Axes) -> Axes:
    """Style the parts that an Axes is born with, and the ticks that it will make when drawn."""
    if ax.xaxis.label.get_fontfamily() == FONTS and not ax.spines["top"].get_visible():
        return ax
    ax.set_facecolor("white")
    for side, spine in ax.spines.items():
        spine.set(visible=side in ("left", "bottom"), color=GREY, linewidth=0.8)
    ax.tick_params(which="both", color=GREY, labelcolor=INK, labelsize=SMALL, labelfontfamily=FONTS)
    for axis in (ax.xaxis, ax.yaxis):
        if isinstance(ticks := axis.get_major_locator(), AutoLocator):
            ticks.set_params(nbins=6, steps=[1, 2, 5, 10])
    titles = (ax.title, ax._left_title, ax._right_title)  # type: ignore[attr-defined]
    for part in (*titles, ax.xaxis.label, ax.yaxis.label):
        part.set(fontfamily=FONTS, fontsize=TYPE, color=INK, usetex=False, parse_math=True)
    if not ax.has_data():
        ax.set_prop_cycle(color=COLOURS)
    return ax


@contextmanager
def figure(ax: Axes | None = None, size: tuple[float, float] = SIZE) -> Iterator[Axes]:
    """Draw in the book's style: `with figure() as ax: ax.plot(...)`.

    Without `ax` it makes a new figure, `size` inches wide and high.
    """
    with settings():
        if ax is not None:
            yield dress(ax)
            return
        from matplotlib import pyplot

        new = pyplot.figure(
            None, size, resolution(), facecolor="white", layout="constrained", FigureClass=Picture
        )
        try:
            yield dress(new.add_subplot())
        except BaseException:
            pyplot.close(new)  # an error shows no half-drawn figure
            raise


def panels(ax: Axes, columns: int, rows: int = 1, **grid: Any) -> list[Axes]:
    """Split an Axes into panels, row by row; the first is `ax`. `grid` goes to `subgridspec`."""
    place = ax.get_subplotspec()
    if place is None:  # an Axes that was placed by hand
        left, bottom, right, top = ax.get_position().extents
        place = ax.figure.add_gridspec(left=left, bottom=bottom, right=right, top=top)[0]
    cells = place.subgridspec(rows, columns, **grid)
    ax.set_subplotspec(cells[0])
    return [ax, *(dress(ax.figure.add_subplot(cells[k])) for k in range(1, rows * columns))]


def colour(index: int) -> str:
    """The colour of the action or state at this place in its table."""
    return COLOURS[index % len(COLOURS)]


def text(label: object, width: int = 18, lines: int = 3) -> str:
    r"""A reader's label, safe to draw: `$` is a dollar sign, and a long label wraps.

    >>> print(text("pay $5 now or $6 later", width=12))
    pay \$5 now
    or \$6 later
    """
    return wrapped(label, width, lines).replace("$", r"\$")
