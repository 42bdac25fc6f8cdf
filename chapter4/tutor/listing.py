"""A solution's function as the code of a notebook cell, with the student's numbers written in."""

import ast
import inspect
import textwrap
from collections.abc import Callable
from types import ModuleType
from typing import Any

import numpy as np
import sympy as sp

from ..core.language import _
from .wording import shown

WIDTH = 88


def listing(solver: Callable[[], Any], result: str) -> str:
    """The function's imports, the values it uses, and its body, which ends by setting `result`."""
    source = textwrap.dedent(inspect.getsource(solver))
    function = ast.parse(source).body[0]
    if not isinstance(function, ast.FunctionDef) or not isinstance(function.body[-1], ast.Return):
        raise ValueError("A solution's function must end with its only return statement.")
    lines = source.splitlines()
    last = function.body[-1].lineno - 1
    lines[last] = lines[last].replace("return", f"{result} =", 1)
    body = textwrap.dedent("\n".join(lines[function.lineno :]))
    outer = inspect.getclosurevars(solver).nonlocals
    given = [_assignment(name, value) for name, value in outer.items()]
    used = {node.id for node in ast.walk(ast.parse(body)) if isinstance(node, ast.Name)}
    shared = {
        name: value for name, value in solver.__globals__.items() if name in used - set(outer)
    }
    imports = [line for name, value in shared.items() if (line := _import(name, value))]
    given[:0] = (_assignment(n, v) for n, v in shared.items() if not _is_imported(v))
    return "\n\n".join(filter(None, ["\n".join(imports), "\n".join([*given, body])]))


def _is_imported(value: Any) -> bool:
    return isinstance(value, ModuleType) or (callable(value) and not isinstance(value, sp.Basic))


def _import(name: str, value: Any) -> str | None:
    """The line that imports a name, unless every exercise notebook opens with it."""
    if not _is_imported(value) or name in ("c4", "sp"):
        return None
    if isinstance(value, ModuleType):
        return f"import {value.__name__}" + ("" if name == value.__name__ else f" as {name}")
    return f"from {value.__module__} import {name}"


def _assignment(name: str, value: Any) -> str:
    line = f"{name} = {literal(value)}"
    if len(line) > WIDTH and isinstance(value, list):
        return "\n".join([f"{name} = [", *(f"    {literal(item)}," for item in value), "]"])
    return line


def literal(value: Any) -> str:
    """Python source for plain data. Labels are in the reader's language."""
    if isinstance(value, str):
        return '"{}"'.format(_(value).replace("\\", "\\\\").replace('"', '\\"'))
    if isinstance(value, list | np.ndarray):
        return "[{}]".format(", ".join(map(literal, value)))
    if isinstance(value, tuple):
        return "({}{})".format(", ".join(map(literal, value)), "," * (len(value) == 1))
    if isinstance(value, dict):
        return "{{{}}}".format(", ".join(f"{literal(k)}: {literal(v)}" for k, v in value.items()))
    if isinstance(value, sp.Integer):
        return f"sp.Integer({value})"
    if isinstance(value, sp.Rational):
        return f'sp.Rational("{shown(value)}")'
    if isinstance(value, sp.Symbol):
        return "sp." + str(sp.srepr(value)).replace("'", '"')
    if isinstance(value, int | float | range):
        return repr(value)
    raise ValueError(
        "A solution can take only numbers, labels, symbols, and lists or dicts of them from its "
        f"exercise. Build this inside the solution: {value!r}"
    )
