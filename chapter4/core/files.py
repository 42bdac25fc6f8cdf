"""What the commands share about files."""

from itertools import count
from pathlib import Path

FRAMES = "application/vnd.chapter4.frames+json"  # a slider's pictures, among a cell's outputs
WIDGET = "application/vnd.jupyter.widget-view+json"
KERNEL = {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"}
RECORD = ".chapter4.json"  # marks the top of a reader's folder, which both editions share


def readers_folder(inside: Path) -> Path | None:
    return next((up for up in (inside, *inside.parents) if (up / RECORD).is_file()), None)


def set_aside(path: Path, word: str) -> Path:
    """Rename a user's file out of the way, as NAME_word_1 or the next number that is free."""
    names = (path.with_stem(f"{path.stem}_{word}_{n}") for n in count(1))
    return path.rename(next(name for name in names if not name.exists()))
