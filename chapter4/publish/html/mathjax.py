"""MathJax, which typesets JupyterLab's formulas too, run in a JavaScript engine with no network."""

import json
import platform
from contextlib import nullcontext
from threading import Lock
from typing import Any

from chapter4.publish.html.files import asset, packaged

FOLDER = packaged("mathjax", "static/mathjax/es5")  # a browser can load these files as they are
_PARTS = "startup core adaptors/liteDOM input/tex-full output/svg output/svg/fonts/tex"
_SETTINGS = """
var global = globalThis;
var MathJax = {
  loader: { load: [], require() {} },
  startup: {
    input: ["tex"], output: "svg", adaptor: "liteAdaptor", handler: "HTMLHandler",
    document: "", typeset: false, ready() {},
  },
  tex: { maxBuffer: 50000, formatError(jax, error) { throw error; } },
  svg: { fontCache: "none" },
};
"""
_ONE_AT_A_TIME = Lock()


def scripts() -> list[str]:
    """The scripts, in order, that define `typeset(formulas)`, here or in a browser."""
    parts = [(FOLDER / f"{name}.js").read_text(encoding="utf-8") for name in _PARTS.split()]
    return [_SETTINGS, *parts, asset("typeset.js"), "startTypesetting()"]


def convert(formulas: list[tuple[str, bool]]) -> list[dict[str, str]]:
    """For each TeX, displayed or not: its `svg` and `mathml`, or else an `error`."""
    with _ONE_AT_A_TIME, _engine() as engine:  # a new one, which knows no other notebook's macros
        for script in scripts():
            engine.eval(script + "\n;null")
        return list(
            json.loads(str(engine.eval(f"JSON.stringify(typeset({json.dumps(formulas)}))")))
        )


def _engine() -> Any:
    """QuickJS on Windows x64, since V8 cannot be tried under Wine. V8 has wheels for the rest."""
    if platform.machine() == "AMD64":
        import quickjs

        return nullcontext(quickjs.Context())
    from py_mini_racer import MiniRacer

    return MiniRacer()
