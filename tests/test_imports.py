"""Imports run one way, and a first answer waits for no heavy library."""

import ast
import subprocess
import sys

import pytest

from chapter4.publish.book import PACKAGE

LAYERS = ["core", "solvers", "results", "theory", "plot", "tutor", "publish", "cli"]


def imported(path):
    """The full name of everything that a file imports, inside functions too."""
    package = ["chapter4", *path.relative_to(PACKAGE).parts[:-1]]
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".") for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            base = package[: len(package) + 1 - node.level] if node.level else []
            module = node.module.split(".") if node.module else []
            yield from ([*base, *module, alias.name] for alias in node.names)


@pytest.mark.parametrize("layer", LAYERS[:-1])
def test_no_layer_imports_one_above_it(layer):
    above = [["chapter4", name] for name in LAYERS[LAYERS.index(layer) + 1 :]]
    files = list((PACKAGE / layer).rglob("*.py"))
    assert files
    assert not [(path.name, name) for path in files for name in imported(path) if name[:2] in above]


def test_a_first_answer_loads_no_heavy_library():
    script = """
import sys
import chapter4 as c4
farm = c4.Problem(loss={"hardy": [0.62, 0.19], "thirsty": [1, 0]}, prior=[0.6, 0.4])
repr(c4.bayes(farm))
heavy = {"scipy", "matplotlib", "pandas", "ipywidgets", "babel"}
print(c4.bayes(farm).best, heavy & set(sys.modules))
"""
    output = subprocess.check_output([sys.executable, "-c", script], text=True)
    assert output == "('hardy',) set()\n"


def test_every_public_name_exists():
    import chapter4

    for module in (chapter4, chapter4.plot):
        assert all(getattr(module, name) is not None for name in module.__all__)


def test_the_lines_of_a_formula_print_something_readable():
    import chapter4 as c4

    farm = c4.Problem(loss={"hardy": [0.62, 0.19], "thirsty": [1, 0]}, prior=[0.6, 0.4])
    assert repr(farm.pi @ farm.entries) == "Exact([56/125, 3/5])"
    assert repr(farm.best_of(farm.numeric().entries, axis=1)) == "Floats([0.62, 0.  ])"
