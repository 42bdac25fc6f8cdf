"""The site's Python: the files in python/, and what a page needs to start it."""

from hashlib import sha256
from pathlib import Path

from chapter4.core.language import _, language
from chapter4.publish.site import shell
from chapter4.publish.site.pyodide import archives

# How long a page waits in silence: for the next bytes, the late archive, the start, and a result.
SECONDS = {"download": 30, "later": 120, "starting": 120, "slow": 30}


def write(out: Path, bank: Path | None = None) -> None:
    """Each file is named after its content, so a browser never mixes two versions."""
    # As ".gz", some servers would declare an encoding, and the browser unpack them too early.
    files = {f"{name}.bin": content for name, content in archives.build(bank).items()}
    scripts = [(archives.HERE / name).read_bytes() for name in ("unpack.js", "worker.js")]
    files["worker.js"] = b"\n".join(scripts)
    folder = out / "python"
    folder.mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        stem, suffix = name.split(".")
        for old in folder.glob(f"{stem}-{'[0-9a-f]' * 16}.{suffix}"):
            old.unlink()
        (folder / f"{stem}-{sha256(content).hexdigest()[:16]}.{suffix}").write_bytes(content)


def settings(out: Path) -> str:
    """The element that assets/python.js reads. It ties a page to the files that `write` made."""
    found = {
        "worker": f"python/{next((out / 'python').glob('worker-*.js')).name}",
        "archives": {
            path.name.partition("-")[0]: {"name": path.name, "size": path.stat().st_size}
            for path in sorted((out / "python").glob("*.bin"))
        },
        "language": language(),
        "seconds": SECONDS,
        "texts": {
            "loading": _("Loading Python…"),
            "starting": _("Starting Python…"),
            "old": _(
                "This browser cannot run Python. Update it, or open this page in a recent "
                "Chrome, Edge, Firefox or Safari."
            ),
            "download": _(
                "Python could not be downloaded: the connection failed, or the site has been "
                "updated. Reload the page."
            ),
            "file": _(
                "Python cannot start in a page opened as a file. Open the site by its web "
                "address, or preview it with python start.py site --serve."
            ),
            "slow": _("That took too long, and was stopped. Try something smaller or simpler."),
            "fault": _("Something went wrong in the program. Please tell your lecturer."),
        },
    }
    return shell.data("python", found)
