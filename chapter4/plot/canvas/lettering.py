"""The colours, labels and numbers of a figure. Nothing here needs matplotlib."""

import textwrap
import unicodedata
from typing import Any

# Okabe and Ito's palette for colour-blind readers, without its yellow, which is faint on white.
BLUE, ORANGE, GREEN, RED = "#0072B2", "#E69F00", "#009E73", "#D55E00"
PURPLE, SKY = "#CC79A7", "#56B4E9"
INK, GREY, PALE = "#222222", "#767676", "#DDDDDD"
TYPE, SMALL = 14, 13  # points: large enough to read beside the text of a slide


def columns_of(words: str) -> str:
    """The words with a filler after each Chinese character, which is two letters wide."""
    return "".join(c + "\0" * (unicodedata.east_asian_width(c) in "WF") for c in words)


def wrapped(label: object, width: int, lines: int) -> str:
    """A label in at most so many lines, each so many letters wide."""
    words = f"({', '.join(map(str, label))})" if isinstance(label, tuple) else str(label)
    rows = textwrap.wrap(columns_of(" ".join(words.split())), width)
    if len(rows) > lines:
        rows[lines - 1 :] = [rows[lines - 1][: width - 1] + "…"]
    return "\n".join(rows).replace("\0", "")


def number(value: Any, digits: int = 4) -> str:
    """A number short enough for a figure.

    >>> number(6 / 7), number(-17000), number(1234567.8), number(2e-9)
    ('0.8571', '−17,000', '1,234,568', '2e−09')
    """
    x = float(value) + 0.0  # adding 0 turns −0 into 0
    whole = 10 ** (digits - 1) <= abs(x) < 1e12
    return (f"{x:,.0f}" if whole else f"{x:,.{digits}g}").replace("-", "−")
