"""A wheel carries the whole book, and works away from the checkout."""

import os
import subprocess
import sys
import zipfile

from hatchling.builders.wheel import WheelBuilder

from chapter4.publish import book


def test_lab_works_from_a_wheel(tmp_path):
    [wheel] = WheelBuilder(str(book.ROOT)).build(directory=str(tmp_path), versions=["standard"])
    site = tmp_path / "site"
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(site)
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
