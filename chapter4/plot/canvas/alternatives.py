"""A figure in words, for a reader who cannot see it."""

import re
from collections.abc import Iterable
from typing import Any

import numpy as np
from matplotlib.figure import Figure
from matplotlib.text import Annotation

from chapter4.core.language import _

MOST = 40  # labels or bars that are read out for one panel


def describe(figure: Figure) -> str:
    """Each panel's title, axes, labels and values. The figure must have been drawn."""
    sentences = [text.get_text() for text in figure.texts]
    sentences += [s for ax in figure.axes if ax.get_visible() for s in _panel(ax)]
    for legend in filter(None, [*figure.legends, *(ax.get_legend() for ax in figure.axes)]):
        sentences.append(_("Key: {labels}").format(labels=_listed(legend.get_texts())))
    plain = (_plain(sentence).rstrip(".。") for sentence in sentences)
    return " ".join(_("{sentence}.").format(sentence=s) for s in dict.fromkeys(plain) if s)


def _panel(ax: Any) -> Iterable[str]:
    yield from (ax.get_title(side) for side in ("left", "center", "right"))
    for axis, sentence in (ax.xaxis, _("Across: {scale}")), (ax.yaxis, _("Up: {scale}")):
        if ax.axison and axis.get_visible() and (scale := _scale(axis)):
            yield sentence.format(scale=scale)
    # Labels on a level with a name on the vertical axis, as in a table, are read row by row.
    marks = _marks(ax.yaxis)
    rows = marks if ax.axison and not _numbered(marks) else {}
    if labels := _listed(text for text in ax.texts if _level(text) not in rows):
        yield _("Labels: {labels}").format(labels=labels)
    for level, name in rows.items():
        if labels := _listed(text for text in ax.texts if _level(text) == level):
            yield f"{name}: {labels}"
    bars = [value for group in ax.containers for value in getattr(group, "datavalues", ())]
    if not ax.texts and 0 < len(bars) <= MOST:
        yield _("Bars: {values}").format(values=", ".join(f"{float(v):.3g}" for v in bars))


def _level(text: Any) -> Any:
    """The height, on the vertical axis, of the point that a label stands at."""
    if isinstance(text, Annotation):
        return text.xy[1] if text.xycoords == "data" else None
    return text.get_position()[1] if text.get_transform() is text.axes.transData else None


def _marks(axis: Any) -> dict[float, str]:
    """The ticks that can be seen, by their place."""
    low, high = np.sort(axis.get_view_interval())
    places, first = axis.get_majorticklocs(), axis.majorTicks[0]
    if not (first.label1.get_visible() or first.label2.get_visible()):
        return {}
    ticks = zip(places, map(str, axis.get_major_formatter().format_ticks(places)), strict=False)
    return {at: mark for at, mark in ticks if low - 1e-9 <= at <= high + 1e-9 and mark}


def _numbered(marks: dict[float, str]) -> bool:
    return len(marks) > 1 and all(re.fullmatch(r"[−\d.,%e]+", _plain(m)) for m in marks.values())


def _scale(axis: Any) -> str:
    """An axis's name, with its range if it has numbers and all its marks if it has names."""
    words = list((marks := _marks(axis)).values())
    if _numbered(marks):
        words = [_("from {low} to {high}").format(low=words[0], high=words[-1])]
    return ", ".join(filter(None, [axis.get_label_text(), *words[:MOST]]))


def _listed(texts: Iterable[Any]) -> str:
    shown = [text.get_text() for text in texts if text.get_visible() and text.get_text().strip()]
    return "; ".join(shown[:MOST] + ["…"] * (len(shown) > MOST))


def _plain(label: str) -> str:
    r"""A label on one line, without the marks of TeX.

    >>> _plain(r"$\mathdefault{10^{-2}}$ or \$5 for $\theta_1$")
    '10^-2 or $5 for theta_1'
    """

    def spoken(formula: re.Match[str]) -> str:
        return re.sub(r"\\(math|text)[a-z]*|[\\{}]", "", formula[1])

    return " ".join(re.sub(r"(?<!\\)\$([^$]*)\$", spoken, label).replace(r"\$", "$").split())
