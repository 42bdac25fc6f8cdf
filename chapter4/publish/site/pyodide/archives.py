"""What a browser downloads: the modules that a rehearsal used, as bytecode, and the rest apart."""

import gzip
import json
import subprocess
import sys
import tarfile
from collections.abc import Callable
from hashlib import sha256
from importlib.metadata import distribution
from importlib.util import find_spec
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from chapter4.core.language import LANGUAGES, _, messages
from chapter4.publish import cache
from chapter4.publish.site.pyodide import downloads

Files = dict[str, bytes]  # by their paths in Pyodide

HERE = Path(__file__).parent
STANDARD = f"/lib/python{downloads.PYTHON}"
PACKAGES = f"{STANDARD}/site-packages"
# These are pure Python, so the browser gets the very versions that are installed here.
LIBRARIES = {
    "sympy": "sympy",
    "mpmath": "mpmath",
    "lazy_loader": "lazy-loader",
    "markdown_it": "markdown-it-py",
    "mdurl": "mdurl",
}
ENGINE = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip")


def build(bank: Path | None) -> dict[str, bytes]:
    """The archives, by name. Each changes only with what is in it, so browsers keep the others."""
    with tarfile.open(downloads.pyodide()) as package:
        engine = {
            name: file.read() for name in ENGINE if (file := package.extractfile(f"package/{name}"))
        }
    libraries, ours = _libraries(engine["python_stdlib.zip"]), _ours(bank)
    used, bytecode = _rehearsed(engine, libraries | ours)

    first, later = {name: engine[name] for name in ENGINE[:2]}, {}
    for path, content in libraries.items():
        if path not in used:
            later[path] = content
        elif path in bytecode:
            first[f"{path}c"] = bytecode[path]
        else:
            first[path] = content
    first["/later.txt"] = "\n".join(later).encode()
    # Our source goes too: a solution lists its own code.
    ours |= {_beside(path): code for path, code in bytecode.items() if path in ours}
    return {
        "engine": _compressed(engine["pyodide.asm.wasm"]),
        "libraries": _compressed(_joined(first)),
        "book": gzip.compress(_joined(ours), 6, mtime=0),
        "later": _cached(_joined(later), "later", lambda: _zipped(later)),
    }


def _libraries(standard: bytes) -> Files:
    files: Files = {}
    for folder, archive in ((STANDARD, BytesIO(standard)), (PACKAGES, downloads.numpy())):
        with ZipFile(archive) as zipped:
            files |= {f"{folder}/{n}": zipped.read(n) for n in zipped.namelist() if _needed(n)}
    for module, name in LIBRARIES.items():
        files |= _installed(module)
        for file in distribution(name).files or ():
            if "LICENSE" in file.name:
                files[f"{PACKAGES}/{file.as_posix()}"] = file.read_binary()
    # The licences travel with the code. Pyodide would take their folders for packages.
    return {path.replace(".dist-info/", "/"): content for path, content in files.items()}


def _ours(bank: Path | None) -> Files:
    files = _installed("chapter4", "*.pyi")
    for language in set(LANGUAGES) - {"en"}:
        catalogue = json.dumps(messages(language), ensure_ascii=False).encode()
        files[f"{PACKAGES}/chapter4/locale/{language}.json"] = catalogue
    if bank:
        files[f"/bank/{bank.name}"] = bank.read_bytes()
    return dict(sorted(files.items()))


def _installed(module: str, *also: str) -> Files:
    spec = find_spec(module)
    assert spec and spec.origin
    folder = Path(spec.origin).parent
    paths = sorted(path for pattern in ("*.py", *also) for path in folder.rglob(pattern))
    names = {path.relative_to(folder.parent).as_posix(): path for path in paths}
    return {
        f"{PACKAGES}/{name}": path.read_bytes()
        for name, path in names.items()
        if _needed(name) or path.suffix == ".pyi"
    }


def _needed(name: str) -> bool:
    unwanted = {"tests", "benchmarks", "_book"} & {*name.split("/")}
    return not unwanted and (name.endswith((".py", ".so")) or "LICENSE" in name.rpartition("/")[2])


def _beside(path: str) -> str:
    """Where Python looks for the bytecode of a source file that is there too."""
    folder, __, name = path.removesuffix(".py").rpartition("/")
    return f"{folder}/__pycache__/{name}.cpython-{downloads.PYTHON.replace('.', '')}.pyc"


def _rehearsed(engine: Files, files: Files) -> tuple[set[str], Files]:
    """The files that the exercises use, and their bytecode. Only Pyodide can tell or make it."""
    recipe = (downloads.PYODIDE_SHA256 + (HERE / "bytecode.py").read_text("utf-8")).encode()
    kept = {
        path: downloads.cache() / "bytecode" / sha256(recipe + path.encode() + source).hexdigest()
        for path, source in files.items()
        if path.endswith(".py")
    }

    def rehearse() -> bytes:
        print(_("Preparing Python for the browser."), file=sys.stderr)
        ready = {_beside(path): file.read_bytes() for path, file in kept.items() if file.is_file()}
        found = _in_pyodide(engine | {"files": _joined(files | ready)})
        for path, code in found["bytecode"].items():
            cache.keep(kept[path], bytes.fromhex(code))
        return json.dumps(found["used"]).encode()

    used = set(json.loads(_cached(recipe + _joined(files), "used", rehearse)))
    return used, {p: kept[p].read_bytes() for p in kept if p in used and kept[p].is_file()}


def _in_pyodide(files: Files) -> dict[str, dict[str, str]]:
    with TemporaryDirectory() as folder:
        scripts = {"unpack.mjs": "unpack.js", "rehearsal.mjs": "rehearsal.mjs"}
        for name, content in (
            files | {n: (HERE / s).read_bytes() for n, s in scripts.items()}
        ).items():
            Path(folder, name).write_bytes(content)
        done = subprocess.run(
            [downloads.node(), "rehearsal.mjs"],
            cwd=folder,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
        )
        if done.returncode:
            message = _("Node.js could not run Python for the browser. It must be 18 or newer.")
            raise ValueError(f"{message}\n{done.stderr.strip()[-1500:]}")
        found = json.loads(Path(folder, "found.json").read_bytes())
    if "refused" in found:
        message = _("{what} needs {module}, which a browser does not have. Use NumPy or sympy.")
        raise ValueError(message.format(**found["refused"]))
    return dict(found)


def _joined(files: Files) -> bytes:
    """A line of names and sizes, then the contents. unpack.js reads it."""
    index = json.dumps([(path, len(content)) for path, content in files.items()])
    return b"".join([index.encode(), b"\n", *files.values()])


def _compressed(content: bytes) -> bytes:
    return _cached(content, "gzip", lambda: gzip.compress(content, mtime=0))


def _zipped(files: Files) -> bytes:
    with ZipFile(result := BytesIO(), "w") as archive:
        for path, content in files.items():
            archive.writestr(ZipInfo(path[1:]), content, ZIP_DEFLATED)
    return result.getvalue()


def _cached(source: bytes, kind: str, make: Callable[[], bytes]) -> bytes:
    return cache.kept(lambda: kind.encode() + source, make)
