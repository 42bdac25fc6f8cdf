"""Put finished exports in place: all of them or none, and never over a lecturer's edits."""

import sys
from itertools import count
from pathlib import Path
from zlib import crc32

from chapter4.core.language import _, language

# Each export ends in a comment with its checksum. A file that does not is the lecturer's work.
_STAMP = b"<!-- as exported by chapter4: %08x -->\n"
_LENGTH = len(_STAMP % 0)


def in_edition(stem: str) -> str:
    """A file's name in the current language, so that both editions can share a folder."""
    return stem if language() == "en" else f"{stem}_{language()}"


def save(files: dict[str, bytes], out: Path) -> list[Path]:
    """Write the files into `out`. One there that is not as we exported it is kept, renamed."""
    drafts = {out / name: out / f"{name}.part" for name in files}
    try:
        out.mkdir(parents=True, exist_ok=True)
        for path, draft in drafts.items():
            draft.write_bytes(_stamped(files[path.name], path.suffix))
            if path.exists():
                path.open("r+b").close()  # Windows refuses a file that is open elsewhere
        for path in drafts:
            if path.exists() and _edited(path):
                _set_aside(path)
        return [draft.replace(path) for path, draft in drafts.items()]
    except OSError as error:
        message = _(
            "Cannot write {path} ({cause}). Close it if it is open, or choose another --out."
        )
        raise ValueError(
            message.format(path=error.filename or out, cause=error.strerror)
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


def _set_aside(path: Path) -> None:
    names = (path.with_stem(f"{path.stem}_edited_{n}") for n in count(1))
    kept = path.rename(next(name for name in names if not name.exists()))
    print(
        _("Your own {path} is kept as {name}.").format(path=path, name=kept.name), file=sys.stderr
    )
