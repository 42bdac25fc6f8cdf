"""Runs in the browser's worker: starts the book, and answers a page's calls in JSON."""

import gc
import json
import sys
import time
from collections.abc import Callable
from functools import cached_property
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder, all_suffixes
from io import BytesIO
from pathlib import Path
from typing import Any

from chapter4.core.language import set_language


class Later:
    """Finds the modules that the rehearsal did not use, in an archive fetched when needed."""

    def __init__(self, fetch: Callable[[], Any]) -> None:
        self.fetch = fetch
        self.paths = set(Path("/later.txt").read_text(encoding="utf-8").splitlines())

    @cached_property
    def archive(self) -> Any:
        from zipfile import ZipFile

        return ZipFile(BytesIO(self.fetch().to_bytes()))

    def find_spec(self, name: str, path: Any, target: Any = None) -> ModuleSpec | None:
        stems = [f"{folder}/{name.rpartition('.')[2]}" for folder in path or sys.path]
        files = [stem + end for stem in stems for end in ("/__init__.py", *all_suffixes())]
        for file in self.paths.intersection(files):
            self.archive.extract(file[1:], "/")
            sys.path_importer_cache.clear()
            return PathFinder.find_spec(name, path)
        return None


def start(language: str, fetch_later: Callable[[], Any] | None = None) -> None:
    if fetch_later:
        sys.meta_path.append(Later(fetch_later))
    time.thread_time = time.monotonic  # Pyodide has no clock for a thread
    gc.disable()  # importing makes many objects and no garbage
    from chapter4.tutor.catalogue import exercise_ids, load_own

    exercise_ids()
    for file in Path("/bank").glob("*"):
        load_own(file)
    set_language(language)
    gc.freeze()
    gc.enable()


def call(target: str, arguments: str) -> str:
    """Call "module:function" with a list of arguments, or a dict of them by name."""
    module, __, name = target.partition(":")
    function, given = getattr(import_module(module), name), json.loads(arguments)
    result = function(**given) if isinstance(given, dict) else function(*given)
    return json.dumps(result, allow_nan=False)
