"""Pyodide and NumPy as their makers publish them: fetched once, checked, and kept."""

import shutil
import subprocess
import sys
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory

from chapter4.core.language import _
from chapter4.publish.cache import folder as cache_folder
from chapter4.publish.cache import keep

# The wheel must be built for this Pyodide's Python and platform. Change them together.
PYODIDE, PYTHON, PLATFORM, NUMPY = "314.0.8", "3.14", "pyemscripten_2026_0_wasm32", "2.6.0"
PYODIDE_SHA256 = "9a52704e0ae5b07aaacb8e4fed9f1658e8024694a078695ea45ac79dee4cefcb"
NUMPY_SHA256 = "25d2d483a1f15de63ea4a840f2ba0995bcf6e752a51394d67d3460632022a7fc"


def cache() -> Path:
    return cache_folder() / "site"


def node(program: str = "node") -> str:
    """Where Node, or its npm, is."""
    if found := shutil.which(program):
        return found
    raise ValueError(
        _("The site is built with Node.js and its npm. Install them from nodejs.org and try again.")
    )


def pyodide() -> Path:
    """The npm package, a .tgz."""
    command = [node("npm"), "pack", f"pyodide@{PYODIDE}"]
    return _fetched(f"pyodide-{PYODIDE}.tgz", PYODIDE_SHA256, command)


def numpy() -> Path:
    """The wheel."""
    command = [sys.executable, "-m", "pip", "download", f"numpy=={NUMPY}", "--no-deps"]
    command += ["--only-binary=:all:", f"--platform={PLATFORM}", f"--python-version={PYTHON}"]
    return _fetched(f"numpy-{NUMPY}-{PLATFORM}.whl", NUMPY_SHA256, command)


def _fetched(name: str, checksum: str, command: list[str]) -> Path:
    """The one file that the command saves."""
    path = cache() / name
    if path.is_file() and sha256(path.read_bytes()).hexdigest() == checksum:
        return path
    print(_("Fetching {name}, once.").format(name=name), file=sys.stderr)
    with TemporaryDirectory() as folder:
        done = subprocess.run(
            command, cwd=folder, capture_output=True, encoding="utf-8", errors="replace"
        )
        content = b"".join(file.read_bytes() for file in Path(folder).iterdir() if file.is_file())
    if done.returncode:
        message = _("Cannot fetch {name}. Check the network and try again.")
        raise ValueError(f"{message.format(name=name)}\n{done.stderr.strip()[-600:]}")
    if sha256(content).hexdigest() != checksum:
        message = _("The {name} that arrived is not the one its makers published. Try again.")
        raise ValueError(message.format(name=name))
    keep(path, content)
    return path
