"""Compiles a module, in Pyodide, so that no student's phone has to."""

import ast
import marshal
from importlib.util import MAGIC_NUMBER
from pathlib import Path

UNCHECKED = b"\1\0\0\0" + bytes(8)  # the header of bytecode that is never compared with its source


def compiled(path: Path) -> bytes:
    """The libraries lose their docstrings, a third of their size, and keep their assertions."""
    tree = ast.parse(path.read_bytes())
    if not {"chapter4", "numpy"} & {*path.parts}:  # NumPy reads its own as it is imported
        for node in ast.walk(tree):
            match node:
                case ast.Expr(value=ast.Constant(value=str()) as text):
                    text.value = ""
    return MAGIC_NUMBER + UNCHECKED + marshal.dumps(compile(tree, path, "exec", dont_inherit=True))
