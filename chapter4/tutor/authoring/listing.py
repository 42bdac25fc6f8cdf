"""A solution's function as the code of a notebook cell, with the student's numbers written in."""

import ast
import inspect
import re
import textwrap
from collections.abc import Callable
from types import ModuleType
from typing import Any

import numpy as np
import sympy as sp

from chapter4.core.language import _
from chapter4.tutor.authoring.wording import shown

WIDTH = 92
OPENING = ("c4", "sp")  # every exercise notebook opens by importing these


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

    used = _used(solver, body)
    imports = sorted(_import(n, v) for n, v in used.items() if _is_imported(v) and n not in OPENING)
    given = [_assignment(name, value) for name, value in used.items() if not _is_imported(value)]
    code = "\n".join([*imports, *[""] * bool(imports), *given, body])
    return re.sub(r"\n+(?=def )", "\n\n\n", re.sub(r"(?m)^( .*\n\n)(?=\S)", r"\1\n", code))


def _used(solver: Callable[[], Any], body: str) -> dict[str, Any]:
    """What the body takes from its exercise and its module, in the order of first use."""
    scope = inspect.getclosurevars(solver).nonlocals
    nodes = list(ast.walk(ast.parse(body)))
    own = {node.name for node in nodes if isinstance(node, ast.FunctionDef)}
    names = [node for node in nodes if isinstance(node, ast.Name)]
    own |= {name.id for name in names if isinstance(name.ctx, ast.Store)}
    own |= {node.arg for node in nodes if isinstance(node, ast.arg)}
    scope = {**{n: v for n, v in solver.__globals__.items() if n not in own}, **scope}
    names.sort(key=lambda name: (name.lineno, name.col_offset))
    return {name.id: scope[name.id] for name in names if name.id in scope}


def _is_imported(value: Any) -> bool:
    return isinstance(value, ModuleType) or (callable(value) and not isinstance(value, sp.Basic))


def _import(name: str, value: Any) -> str:
    if isinstance(value, ModuleType):
        return f"import {value.__name__}" + ("" if name == value.__name__ else f" as {name}")
    return f"from {value.__module__.lstrip('_')} import {name}"


def _assignment(name: str, value: Any) -> str:
    line = f"{name} = {literal(value)}"
    if len(line) <= WIDTH or not isinstance(value, list | tuple | dict | np.ndarray):
        return line
    items = (f"    {item}," for item in _items(value))
    return "\n".join([line[: len(name) + 4], *items, line[-1]])


def _items(value: Any) -> list[str]:
    if isinstance(value, dict):
        return [f"{literal(key)}: {literal(item)}" for key, item in value.items()]
    return [literal(item) for item in value]


def literal(value: Any) -> str:
    """Python source for plain data. Labels are in the reader's language."""
    if isinstance(value, str):
        return '"{}"'.format(_(value).replace("\\", "\\\\").replace('"', '\\"'))
    if isinstance(value, list | np.ndarray):
        return "[{}]".format(", ".join(_items(value)))
    if isinstance(value, tuple):
        return "({}{})".format(", ".join(_items(value)), "," * (len(value) == 1))
    if isinstance(value, dict):
        return "{{{}}}".format(", ".join(_items(value)))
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
