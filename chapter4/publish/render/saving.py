"""Put finished exports in place: all of them or none, and never over a lecturer's edits."""

import io
import zipfile
from itertools import count
from pathlib import Path

from chapter4.core.language import _, language

_OFFICE = (".pptx", ".docx")
_STAMP = b"as exported by chapter4"  # a zip comment, which an editor drops when it saves the file


def check_format(format: str, formats: tuple[str, ...]) -> None:
    if format not in formats:
        message = _("There is no format {format}. Choose one of {formats}.")
        raise ValueError(message.format(format=repr(format), formats=", ".join(formats)))


def in_edition(stem: str) -> str:
    """A file's name in the current language, so that both editions can share a folder."""
    return stem if language() == "en" else f"{stem}_{language()}"


def save(files: dict[str, bytes], out: Path) -> list[Path]:
    """Write the files into `out`. One that was edited since its export is kept under a new name."""
    drafts = {out / name: out / f"{name}.part" for name in files}
    try:
        out.mkdir(parents=True, exist_ok=True)
        for path, draft in drafts.items():
            content = files[path.name]
            draft.write_bytes(_stamped(content) if path.suffix in _OFFICE else content)
            if path.exists():
                path.open("r+b").close()  # Windows refuses a file that is open elsewhere
        kept = [_set_aside(path) for path in drafts if _edited(path)]
        return [draft.replace(path) for path, draft in drafts.items()] + kept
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


def _stamped(content: bytes) -> bytes:
    with zipfile.ZipFile(buffer := io.BytesIO(content), "a") as archive:
        archive.comment = _STAMP
    return buffer.getvalue()


def _edited(path: Path) -> bool:
    return path.suffix in _OFFICE and path.exists() and not path.read_bytes().endswith(_STAMP)


def _set_aside(path: Path) -> Path:
    names = (path.with_stem(f"{path.stem}_edited_{n}") for n in count(1))
    return path.rename(next(name for name in names if not name.exists()))
