"""Runs in Pyodide as the site is built: does every exercise, and compiles the modules it took."""

import ast
import json
import marshal
import sys
from importlib.util import MAGIC_NUMBER, cache_from_source
from pathlib import Path

from chapter4.publish.site.pyodide import bridge

UNCHECKED = b"\1\0\0\0" + bytes(8)  # the header of bytecode that is never compared with its source


def main() -> str:
    import encodings.cp437  # noqa: F401  # with zipfile, it opens the archive of all other modules
    import zipfile  # noqa: F401

    if refused := rehearse():
        return json.dumps({"refused": refused})
    used = {getattr(module, "__file__", None) or "" for module in [*sys.modules.values()]}
    used |= {str(path) for path in Path(__file__).parents[3].rglob("*.py") if _runs_here(path)}
    sources = [path for path in map(Path, used) if path.suffix == ".py" and path.is_file()]
    new = [path for path in sources if not Path(cache_from_source(path)).exists()]
    return json.dumps({"used": sorted(used), "bytecode": {str(p): _compiled(p).hex() for p in new}})


def rehearse() -> dict[str, str] | None:
    """What needs which missing module, if anything does."""
    what = "--bank"
    try:
        bridge.start("en")
        from chapter4.tutor.catalogue import exercise, exercise_ids

        for what in exercise_ids():
            task = exercise(what, student="1")
            task.prompt, task.hint(), task.solution(), task.check(task.answer)._repr_mimebundle_()
    except Exception as error:
        for cause in (error, error.__cause__):
            if isinstance(cause, ModuleNotFoundError):
                return {"what": what, "module": str(cause.name)}
        raise
    return None


def _runs_here(path: Path) -> bool:
    return not {"plot", "publish"} & {*path.parts}


def _compiled(path: Path) -> bytes:
    """The libraries lose their docstrings, a third of their size, and keep their assertions."""
    tree = ast.parse(path.read_bytes())
    if "chapter4" not in path.parts:
        for node in ast.walk(tree):
            match node:
                case ast.Expr(value=ast.Constant(value=str()) as text):
                    text.value = ""
    return MAGIC_NUMBER + UNCHECKED + marshal.dumps(compile(tree, path, "exec", dont_inherit=True))
