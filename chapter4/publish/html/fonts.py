"""Fonts, cut down to the characters that are needed."""

from collections.abc import Iterable
from pathlib import Path

import uharfbuzz


def subset(font: Path, characters: Iterable[int]) -> bytes:
    wanted = uharfbuzz.SubsetInput()
    wanted.unicode_set.update(set(characters))
    wanted.name_id_set.update({13, 14})  # the font's licence
    return bytes(uharfbuzz.subset(uharfbuzz.Face(font.read_bytes()), wanted).blob.data)
