"""A wheel carries the whole book, and works away from the checkout."""

import os
import shutil
import subprocess
import sys

from hatchling.builders.wheel import WheelBuilder

from chapter4.publish import book


def test_lab_works_from_a_wheel(tmp_path):
    [wheel] = WheelBuilder(str(book.ROOT)).build(directory=str(tmp_path), versions=["standard"])
    site = tmp_path / "site"
    shutil.unpack_archive(wheel, site, "zip")
    carried = site / "chapter4" / "_book"
    (carried / "notebooks" / "only_in_the_wheel.csv").touch()

    command = [sys.executable, "-m", "chapter4", "lab", "--no-start", "--solutions"]
    subprocess.run(command, cwd=tmp_path, env={**os.environ, "PYTHONPATH": str(site)}, check=True)

    def found(root, pattern):
        return sorted(path.relative_to(root) for path in root.glob(pattern))

    reader = tmp_path / "my-notebooks"
    assert (reader / "notebooks" / "only_in_the_wheel.csv").exists()
    for pattern in ("notebooks/*.ipynb", "exercises/*.ipynb", "exercises/solutions/*.ipynb"):
        assert found(reader, pattern) == found(book.ROOT, pattern) != []
    assert found(carried, "notebooks/source/*.py") == found(book.ROOT, "notebooks/source/*.py")
    for pattern in ("**/*.po", "**/*.css", "**/*.pyi"):
        assert found(site / "chapter4", pattern) == found(book.PACKAGE, pattern)


def test_a_clone_in_a_chinese_path_can_be_imported_under_any_locale(tmp_path):
    clone, site = tmp_path / "决策 理论", tmp_path / "site"
    (clone / "chapter4").mkdir(parents=True)
    for name in ("pyproject.toml", "hatch_build.py", "README.md", "chapter4/__init__.py"):
        shutil.copy(book.ROOT / name, clone / name)
    [wheel] = WheelBuilder(str(clone)).build(directory=str(tmp_path), versions=["editable"])
    shutil.unpack_archive(wheel, site, "zip")
    assert all(path.read_bytes().isascii() for path in site.glob("*.pth"))
    script = "import site, sys; site.addsitedir('site'); print(ascii(sys.path[-1]))"
    found = subprocess.check_output([sys.executable, "-S", "-c", script], cwd=tmp_path, text=True)
    assert found.strip() == ascii(str(clone))
