"""Runs in Pyodide as the site is built: does every exercise, and notes the modules that it took."""

import json
import sys
from importlib import import_module
from importlib.util import cache_from_source, find_spec
from pathlib import Path

from chapter4.publish.site.pyodide import bridge
from chapter4.publish.site.pyodide.bytecode import compiled

# What the pages call, and what opens the archive of all the modules that are not noted.
MODULES = ("chapter4.publish.site.desk", "zipfile", "encodings.cp437")
PROBLEM = {
    "table": [["", "", ""], ["", "1", "4"], ["", "3", "2"]],
    "sense": "loss",
    "given": "likelihoods",
    "likelihoods": [["", "", ""], ["", "0.8", "0.2"], ["", "0.3", "0.7"]],
}


def main() -> str:
    if refused := rehearse():
        return json.dumps({"refused": refused})
    used = {getattr(module, "__file__", None) or "" for module in [*sys.modules.values()]}
    sources = [path for path in map(Path, used) if path.suffix == ".py" and path.is_file()]
    new = [path for path in sources if not Path(cache_from_source(path)).exists()]
    return json.dumps({"used": sorted(used), "bytecode": {str(p): compiled(p).hex() for p in new}})


def rehearse() -> dict[str, str] | None:
    """What needs which missing module, if anything does."""
    what = "--bank"
    try:
        bridge.start("en")
        import_module("chapter4.publish.site.solving.steps").solve(**PROBLEM)
        for what in filter(find_spec, MODULES):
            import_module(what)
        from chapter4.tutor.catalogue import exercise, exercise_ids

        for what in exercise_ids():
            task = exercise(what, student="1")
            task.prompt, task.hint(), task.solution(), repr(task.check(task.answer))
    except Exception as error:
        for cause in (error, error.__cause__):
            if isinstance(cause, ModuleNotFoundError):
                return {"what": what, "module": str(cause.name)}
        raise
    return None
