"""start.py, on a small project whose packages come from a folder that pip is set to."""

import json
import os
import shutil
import subprocess
import sys
from types import SimpleNamespace
from zipfile import ZipFile

import pytest

from chapter4.publish.book import ROOT

pytestmark = pytest.mark.slow
PYPROJECT = """
project.dependencies = %s
project.optional-dependencies.slides = ["for_lecturers"]
dependency-groups.dev = ["chapter4[slides]", "pytest"]
"""
REPORT = "import json, sys; print(json.dumps([__file__, *sys.argv[1:]]))"


def wheel(folder, name):
    files = {
        f"{name}.py": f"{REPORT}; sys.exit(3)",
        f"{name}-1.dist-info/METADATA": f"Metadata-Version: 2.1\nName: {name}\nVersion: 1\n",
        f"{name}-1.dist-info/WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\n",
        f"{name}-1.dist-info/RECORD": "",
    }
    with ZipFile(folder / f"{name}-1-py3-none-any.whl", "w") as archive:
        for path, text in files.items():
            archive.writestr(path, text)


@pytest.fixture
def clone(tmp_path):
    mirror = tmp_path / "mirror"
    mirror.mkdir()
    for name in ("for_students", "for_lecturers", "pytest", "added"):
        wheel(mirror, name)
    settings = f"[global]\nno-index = true\nfind-links = {mirror.as_uri()}\n"
    (tmp_path / "pip.conf").write_text(settings, encoding="utf-8")
    env = {k: v for k, v in os.environ.items() if not k.startswith(("PIP_", "PYTHON"))}
    env["PIP_CONFIG_FILE"] = str(tmp_path / "pip.conf")

    def start(*arguments):
        command = [sys.executable, clone.root / "start.py", *arguments]
        return subprocess.run(command, env=env, cwd=tmp_path, capture_output=True)

    def needs(*names):
        (clone.root / "pyproject.toml").write_text(PYPROJECT % list(names), encoding="utf-8")

    def installed():
        return {path.stem for path in clone.root.glob(".venv/**/site-packages/*.py")}

    clone = SimpleNamespace(root=tmp_path / "决策 理论", mirror=mirror, start=start)
    clone.needs, clone.installed = needs, installed
    (clone.root / "chapter4").mkdir(parents=True)
    (clone.root / "chapter4/__main__.py").write_text(REPORT, encoding="utf-8")
    shutil.copy(ROOT / "start.py", clone.root)
    needs("for_students")
    return clone


def test_a_term_with_the_launcher(clone, tmp_path):
    def passed(*arguments):
        run = clone.start(*arguments)
        assert run.stdout, run.stderr
        file, *rest = json.loads(run.stdout)
        assert clone.root.resolve() in (tmp_path / file).resolve().parents
        return rest

    # The first install fails, in a .venv that came from another computer.
    (clone.root / ".venv/bin").mkdir(parents=True)
    (clone.root / ".venv/bin/python").touch()
    away = clone.mirror.rename(tmp_path / "away")
    failed = clone.start()
    assert failed.returncode == 1 and b"Run this again" in failed.stderr
    assert b"Traceback" not in failed.stderr
    away.rename(clone.mirror)

    # The second was cut off in the middle of a package.
    [packages] = {path.resolve() for path in clone.root.glob(".venv/**/site-packages")}
    with ZipFile(clone.mirror / "for_students-1-py3-none-any.whl") as archive:
        archive.extract("for_students-1.dist-info/METADATA", packages)
    assert passed() == ["lab"]
    assert clone.installed() == {"for_students"}

    assert passed("--lang", "zh", "quiz", "a b; c") == ["quiz", "--lang=zh", "a b; c"]
    assert clone.installed() == {"for_students", "for_lecturers"}

    clone.needs("for_students", "added")
    tested = clone.start("test", "-x")
    assert (tested.returncode, json.loads(tested.stdout)[1:]) == (3, ["-x"])
    assert clone.installed() == {"for_students", "for_lecturers", "added", "pytest"}

    # With no network, in another place, beside a file that has a standard module's name.
    shutil.rmtree(clone.mirror)
    clone.root = clone.root.rename(tmp_path / "moved")
    (tmp_path / "json.py").write_text("raise SystemExit", encoding="utf-8")
    assert passed("--no-start") == ["lab", "--no-start"]
    assert clone.start("slides").stderr == b""


def test_help_installs_nothing(clone):
    assert b"python start.py test" in clone.start("--help").stdout
    assert not (clone.root / ".venv").exists()
