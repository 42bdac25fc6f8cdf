"""A figure in words, for a reader who cannot see it."""

import re
from collections.abc import Iterable
from typing import Any

import numpy as np
from matplotlib.figure import Figure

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
    if labels := _listed(ax.texts):
        yield _("Labels: {labels}").format(labels=labels)
    elif 0 < len(bars := [v for c in ax.containers for v in getattr(c, "datavalues", ())]) <= MOST:
        yield _("Bars: {values}").format(values=", ".join(f"{float(v):.3g}" for v in bars))


def _scale(axis: Any) -> str:
    """An axis's name, with its range if it has numbers and all its marks if it has names."""
    low, high = np.sort(axis.get_view_interval())
    ticks = zip(axis.get_majorticklocs(), axis.get_majorticklabels(), strict=False)
    marks = [t.get_text() for at, t in ticks if low - 1e-9 <= at <= high + 1e-9 and t.get_text()]
    numbers = len(marks) > 2 and all(re.fullmatch(r"[−\d.,%e]+", _plain(m)) for m in marks)
    span = _("from {low} to {high}").format(low=marks[0], high=marks[-1]) if numbers else ""
    return ", ".join(filter(None, [axis.get_label_text(), *([span] if span else marks[:MOST])]))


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
