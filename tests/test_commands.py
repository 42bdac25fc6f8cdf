"""What we tell people to type works in every shell, and what we import is installed."""

import ast
import json
import re
import sys
import tomllib
from importlib.metadata import packages_distributions

import pytest
from babel.messages.pofile import read_po

from chapter4.publish.book import PACKAGE, ROOT

PROGRAM = (
    r"(?:\S*/)?(?:python3?|py|pipx?|uvx?|chapter4|pytest|conda|micromamba|git|cd|export|run)\b"
)
SHELL_BLOCK = r"(?ms)^ *```(?:sh|bash|shell|console|bat|powershell)\n(.*?)^ *```"


def commands(text):
    lines = [line for block in re.findall(SHELL_BLOCK, text) for line in block.splitlines()]
    return lines + re.findall(rf"`({PROGRAM} [^`]*)`", text)


def unportable(text):
    return [command for command in commands(text) if re.search(r";|&&|\|\||(^|\s)#", command)]


def pages():
    for path in (*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")):
        yield path.name, path.read_text(encoding="utf-8")


def readers_texts():
    """Each cell of a notebook, and each message, in both languages."""
    for path in (*ROOT.glob("notebooks/*.ipynb"), *ROOT.glob("exercises/*.ipynb")):
        for cell in json.loads(path.read_bytes())["cells"]:
            yield path.name, "".join(cell["source"])
    for path in PACKAGE.glob("locale/**/*.po"):
        with path.open("rb") as file:
            for entry in read_po(file):
                yield from ((path.name, text) for text in (entry.id, entry.string))


@pytest.mark.parametrize(
    "text", ["`pip install a; b`", "`cd a && b`", "```sh\npython start.py  # opens\n```"]
)
def test_an_unportable_command_is_noticed(text):
    assert len(unportable(text)) == 1


def test_every_command_means_the_same_in_every_shell():
    texts = [*pages(), *readers_texts()]
    assert not [(name, command) for name, text in texts for command in unportable(text)]


def test_a_reader_is_given_a_command_that_the_readme_installs():
    other = r"\buv run|(?<!-m )\bchapter4 (lab|slides|handout|quiz|grade|site)\b"
    found = [(name, text) for name, text in readers_texts() if re.search(other, text)]
    assert not [(name, text) for name, text in found if "python start.py" not in text]


def test_ci_runs_the_readmes_test_command():
    for name in ("README.md", "README.zh.md", ".ci/run", ".github/workflows/test.yml"):
        assert "python start.py test" in (ROOT / name).read_text(encoding="utf-8")


def test_every_imported_package_is_declared():
    def plain(name):
        return re.match(r"[\w.-]+", name)[0].lower().replace("_", "-")

    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    declared = {*map(plain, project["dependencies"] + project["optional-dependencies"]["slides"])}
    modules = set()
    for path in PACKAGE.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                modules |= {alias.name.partition(".")[0] for alias in node.names}
            elif isinstance(node, ast.ImportFrom) and not node.level:
                modules.add(node.module.partition(".")[0])
    sources = packages_distributions()
    others = modules - sys.stdlib_module_names - {"chapter4"}
    assert "sympy" in others
    installed = others & sources.keys()  # some are for other systems
    assert not [name for name in installed if not declared & {*map(plain, sources[name])}]
