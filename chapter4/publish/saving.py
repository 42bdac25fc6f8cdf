"""Put finished exports in place: all of them or none, and never over a lecturer's edits."""

import sys
from collections.abc import Callable
from itertools import starmap
from pathlib import Path
from zlib import crc32

from chapter4.core.files import set_aside
from chapter4.core.language import _, language

# Each export ends in a comment with its checksum. A file that does not is the lecturer's work.
_STAMP = b"<!-- as exported by chapter4: %08x -->\n"
_LENGTH = len(_STAMP % 0)
RECORD = ".chapter4-export"


def in_edition(stem: str) -> str:
    """A file's name in the current language, so that both editions can share a folder."""
    return stem if language() == "en" else f"{stem}_{language()}"


def save(files: dict[str, bytes], out: Path) -> list[Path]:
    """Write the files into `out`. One there that is not as we exported it is kept, renamed."""
    stamped = {out / name: _stamped(content, Path(name).suffix) for name, content in files.items()}
    return _put(stamped, _edited)


def save_folder(files: dict[str, bytes], out: Path) -> None:
    """The same for many files of any kind, whose checksums are listed beside them.

    What the last export wrote and this one does not is removed, unless it has been edited.
    """
    record = out / RECORD
    listed = record.read_text(encoding="utf-8").splitlines() if record.is_file() else []

    def line(name: str, content: bytes) -> str:
        return f"{crc32(content):08x} {name}"

    def ours(path: Path) -> bool:
        return line(path.relative_to(out).as_posix(), path.read_bytes()) in listed

    # A file that stays the same keeps its date, so browsers need not fetch it again.
    changed = {out / name: content for name, content in files.items()}
    changed = {p: c for p, c in changed.items() if not (p.is_file() and p.read_bytes() == c)}
    changed[record] = "\n".join(starmap(line, files.items())).encode()
    _put(changed, lambda path: path != record and not ours(path))
    for name in {entry.partition(" ")[2] for entry in listed} - set(files):
        path = out / name
        if path.resolve().is_relative_to(out.resolve()) and path.is_file() and ours(path):
            path.unlink()


def _put(files: dict[Path, bytes], edited: Callable[[Path], bool]) -> list[Path]:
    drafts = {path: path.with_name(f"{path.name}.part") for path in files}
    try:
        for path, draft in drafts.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            draft.write_bytes(files[path])
            if path.exists():
                path.open("r+b").close()  # Windows refuses a file that is open elsewhere
        for path in drafts:
            if path.exists() and edited(path):
                _keep(path)
        return [draft.replace(path) for path, draft in drafts.items()]
    except OSError as error:
        message = _(
            "Cannot write {path} ({cause}). Close it if it is open, or choose another --out."
        )
        raise ValueError(
            message.format(path=error.filename or path, cause=error.strerror)
        ) from error
    finally:
        for draft in filter(Path.is_file, drafts.values()):
            draft.unlink()


def _stamped(content: bytes, suffix: str) -> bytes:
    if suffix == ".pdf":
        content += b"%"
    elif suffix != ".html":  # an Office file is a zip, which ends with the length of its comment
        content = content[:-2] + _LENGTH.to_bytes(2, "little")
    return content + _STAMP % crc32(content)


def _edited(path: Path) -> bool:
    content = path.read_bytes()
    return content[-_LENGTH:] != _STAMP % crc32(content[:-_LENGTH])


def _keep(path: Path) -> None:
    kept = set_aside(path, "edited")
    print(
        _("Your own {path} is kept as {name}.").format(path=path, name=kept.name), file=sys.stderr
    )
