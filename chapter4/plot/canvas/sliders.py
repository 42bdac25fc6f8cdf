"""A figure with sliders. Wherever no kernel is running, it is the starting picture."""

import asyncio
import contextlib
import functools
import inspect
import itertools
import math
import os
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from numbers import Integral, Real
from typing import Any

import ipywidgets
import numpy as np
from IPython.core.getipython import get_ipython
from IPython.display import display

from chapter4.core.files import FRAMES
from chapter4.core.language import _
from chapter4.plot.canvas.alternatives import describe
from chapter4.plot.canvas.easel import Easel
from chapter4.plot.canvas.style import FOR_SLIDES, encoded, for_listeners

MOST_FRAMES = 36  # of one figure in a slide deck
MOST_STOPS = 2001  # of one slider

# A widget dies with its kernel, and JupyterLab then shows an error, not the picture saved with it.
# So a hidden copy follows, which takes the widget's place whenever that has no picture.
STAND_IN = """<style>
.jp-OutputArea-child:not(:has(img)):has(+ * .chapter4-still) { display: none }
.jp-OutputArea-child:not(:has(img)) + * .chapter4-still { display: block !important }
</style><img class="chapter4-still" style="display: none" alt="" src="data:image/png;base64,%s">"""


def explore(
    draw: Callable[..., object], captions: Mapping[str, str] | None = None, **ranges: Any
) -> None:
    """Show `draw(ax, name=value)` with a slider for each name.

    A range is `(low, high, step)` or a list of choices. A default in the signature of `draw` is
    the starting value. `captions` gives a slider a caption other than its name.
    """
    explorer = Explorer(draw, captions or {}, ranges)
    display(explorer, metadata=explorer.metadata)  # type: ignore[no-untyped-call]
    request = getattr(get_ipython(), "parent_header", {})
    if "cellId" in request.get("metadata", {}):  # an editor sent it, not an export or a test
        display({"text/html": STAND_IN % encoded(explorer.first)}, raw=True)  # type: ignore[no-untyped-call]


@dataclass(frozen=True)
class Control:
    """One slider: its caption, the values that it stops at, and the index of the first shown."""

    caption: str
    values: Sequence[Any]
    start: int

    @property
    def labels(self) -> list[str]:
        return [f"{v:.10g}" if isinstance(v, float) else str(v) for v in self.values]

    def thinned(self, count: int) -> list[int]:
        """The indices of `count` evenly spread stops, the start among them."""
        stops = np.linspace(0, len(self.values) - 1, count).round().astype(int)
        if self.start not in stops:
            inner = stops[1:-1] if count > 2 else stops
            inner[abs(inner - self.start).argmin()] = self.start
        return [int(stop) for stop in stops]

    def widget(self) -> Any:
        numeric = not any(isinstance(value, str | bool | tuple) for value in self.values)
        return (ipywidgets.SelectionSlider if numeric else ipywidgets.Dropdown)(
            options=[(label, index) for index, label in enumerate(self.labels)],
            value=self.start,
            description=self.caption,
            style={"description_width": "initial"},
            layout={"width": "36em", "max_width": "95%"},
        )


def _stops(name: str, span: Any) -> list[Any]:
    """The values of a range. Steps are added exactly, so a slider meets 0.3, not 0.30000000004."""
    if not isinstance(span, tuple):
        values = list(itertools.islice(span, MOST_STOPS + 1)) if np.iterable(span) else []
        if 0 < len(values) <= MOST_STOPS and not isinstance(span, str):
            return values
    elif len(span) == 3 and all(isinstance(x, Real) and math.isfinite(x) for x in span):
        low, high, step = (Fraction(str(x)) for x in span)
        if step > 0 and 0 <= (high - low) / step < MOST_STOPS:
            count = math.floor((high - low) / step + 1e-9) + 1
            grid = [min(low + k * step, high) for k in range(count)]
            if all(isinstance(x, Integral) for x in span):
                return [int(x) for x in grid]
            return [float(x) for x in grid] if any(isinstance(x, float) for x in span) else grid
    raise ValueError(
        _(
            "The slider {name} needs (low, high, step), with low ≤ high and a step above 0, "
            "or a list of choices. It can have 1 to {most} stops."
        ).format(name=name, most=MOST_STOPS)
    )


def _control(draw: Callable[..., object], name: str, caption: str, span: Any) -> Control:
    values = _stops(name, span)
    parameter = inspect.signature(draw).parameters.get(name)
    if parameter is None or parameter.default is parameter.empty or parameter.default is None:
        return Control(caption, values, (len(values) - 1) // 2 if isinstance(span, tuple) else 0)
    start = parameter.default
    if isinstance(span, tuple):
        others = [value for value in values if not math.isclose(value, start)]
        values = sorted([*others, start])
    elif start not in values:
        values = [start, *values]
    return Control(caption, values, values.index(start))


class Explorer:
    """The pictures of one drawing function, and the widgets that choose among them."""

    def __init__(
        self, draw: Callable[..., object], captions: Mapping[str, str], ranges: Mapping[str, Any]
    ) -> None:
        self.draw = draw
        self.controls = {
            name: _control(draw, name, captions.get(name, name), span)
            for name, span in ranges.items()
        }
        self.easel = Easel()
        self.first = self.picture([control.start for control in self.controls.values()])
        self.metadata = for_listeners(self.easel.page)

    def picture(self, stops: Sequence[int], quick: bool = False) -> bytes:
        """The PNG with each slider at the given stop."""
        chosen = zip(self.controls.items(), stops, strict=True)
        values = {name: control.values[stop] for (name, control), stop in chosen}
        return self.easel.picture(lambda ax: self.draw(ax, **values), quick)

    @functools.cached_property
    def widget(self) -> Any:
        sliders = [control.widget() for control in self.controls.values()]
        image = ipywidgets.Image(value=self.first, layout={"align_self": "flex-start"})
        message = ipywidgets.Label(layout={"display": "none"})

        def redraw(change: object) -> None:
            try:
                image.value = self.picture([slider.value for slider in sliders], quick=True)
            except Exception as error:  # say so, and never leave the last picture standing
                message.value = f"{type(error).__name__}: {error}"
                image.layout.visibility, message.layout.display = "hidden", None
            else:
                image.layout.visibility, message.layout.display = None, "none"
            with contextlib.suppress(RuntimeError):  # outside a kernel there is no event loop
                asyncio.get_running_loop().call_later(0.03, self.easel.prepare)

        for slider in sliders:
            slider.observe(redraw, "value")
        return ipywidgets.VBox([*sliders, message, image])

    def frames(self) -> dict[str, Any]:
        """Pictures drawn in advance, for a slide deck's sliders."""
        controls = list(self.controls.values())
        sizes = [len(control.values) for control in controls]
        strides, counts = [1] * len(sizes), sizes.copy()
        while math.prod(counts) > MOST_FRAMES:
            k = counts.index(max(counts))
            strides[k] += 1
            counts[k] = (sizes[k] - 1) // strides[k] + 1
        kept = [control.thinned(count) for control, count in zip(controls, counts, strict=True)]
        frames, alts = [], []
        for stops in itertools.product(*kept):
            frames.append(encoded(self.picture(stops)))
            alts.append(describe(self.easel.page))
        return {
            "controls": [
                {
                    "name": control.caption,
                    "values": [control.labels[stop] for stop in stops],
                    "start": stops.index(control.start),
                }
                for control, stops in zip(controls, kept, strict=True)
            ],
            "frames": frames,
            "alts": alts,
        }

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        bundle = self.widget._repr_mimebundle_()
        bundle |= {"text/plain": repr(self), "image/png": encoded(self.first)}
        if os.environ.get(FOR_SLIDES) == "1":
            bundle[FRAMES] = self.frames()
        return dict(bundle)

    def __repr__(self) -> str:
        starts = ", ".join(f"{c.caption} = {c.labels[c.start]}" for c in self.controls.values())
        return f"<Figure: {starts}>"
