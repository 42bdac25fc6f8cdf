"""Slow results, kept in the user's cache folder. Losing or spoiling one only costs time."""

import os
import sys
from collections.abc import Callable
from contextlib import suppress
from hashlib import sha256
from importlib.metadata import distributions
from pathlib import Path
from tempfile import NamedTemporaryFile

from platformdirs import user_cache_path

from chapter4.core.language import language
from chapter4.publish import book

MOST_BYTES = 300_000_000


def folder() -> Path:
    return Path(os.environ.get("CHAPTER4_CACHE") or user_cache_path("chapter4", appauthor=False))


def kept(recipe: Callable[[], bytes], make: Callable[[], bytes]) -> bytes:
    """What `make` gives, or once gave for the same recipe: all that the result depends on."""
    before = recipe()
    path = folder() / "results" / sha256(before).hexdigest()
    with suppress(OSError):
        entry = path.read_bytes()
        if entry[:32] == sha256(content := entry[32:]).digest():
            with suppress(OSError):
                os.utime(path)
            return content
    content = make()
    if recipe() == before:  # nothing was edited meanwhile
        with suppress(OSError):
            keep(path, sha256(content).digest() + content)
            _trim(path.parent)
    return content


def keep(path: Path, content: bytes) -> None:
    """Write a file whole or not at all, since two commands may run at once."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with NamedTemporaryFile(dir=path.parent, delete=False) as draft:
        draft.write(content)
    Path(draft.name).replace(path)


def _trim(results: Path) -> None:
    """Delete what has been unused for longest, until the rest fits."""
    files = [(entry.stat(), entry.path) for entry in list(os.scandir(results))]
    total = 0
    for facts, path in sorted(files, key=lambda file: -file[0].st_mtime_ns):
        if (total := total + facts.st_size) > MOST_BYTES:
            Path(path).unlink(missing_ok=True)


def circumstances() -> bytes:
    """A digest of all that a notebook of the book depends on, apart from its own cells."""
    from matplotlib import matplotlib_fname

    code = [path for path in book.PACKAGE.rglob("*.*") if "__pycache__" not in path.parts]
    paths = sorted(filter(Path.is_file, [*code, *book.data_files(), Path(matplotlib_fname())]))
    libraries = {
        each.read_text("RECORD") or f"{each.name} {each.version}" for each in distributions()
    }
    digest = sha256(repr([sys.version, sys.prefix, language(), paths, sorted(libraries)]).encode())
    for path in paths:
        digest.update(sha256(path.read_bytes()).digest())
    return digest.digest()
