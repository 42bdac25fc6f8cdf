"""The files in what a course platform delivers: a folder, an archive or one file.

Archives are read in memory. Nothing is unpacked onto the disk.
"""

import io
import zlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO, NamedTuple
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from chapter4.core.files import RECORD
from chapter4.core.language import _
from chapter4.tutor.grading import collected

MB = 2**20
LARGEST_FILE = 100 * MB  # but for an archive on the disk
LARGEST_ARCHIVE = 1000 * MB  # unpacked, with the archives inside it
MOST_FILES = 20_000  # likewise
DEEPEST = 4  # archives inside one another
LITTER = {".ipynb_checkpoints", "__MACOSX", "__pycache__", ".DS_Store", "Thumbs.db", "desktop.ini"}
LITTER |= {".git", RECORD}
ZIP, OTHER_ARCHIVES = b"PK\x03\x04", (b"Rar!", b"7z\xbc\xaf", b"\x1f\x8b")
OLD_OFFICE, WORD, EXCEL = b"\xd0\xcf\x11\xe0", "word/document.xml", "xl/workbook.xml"
UNREADABLE = (OSError, BadZipFile, zlib.error, EOFError, NotImplementedError, UnicodeError)


class File(NamedTuple):
    name: str
    content: bytes = b""
    fault: str = ""  # why it has no content
    passed_over: bool = False  # it is nobody's work


@dataclass
class Room:
    """What an archive and those inside it may still hold."""

    size: int
    files: int

    def take(self, entries: list[ZipInfo]) -> None:
        size = sum(entry.file_size for entry in entries)
        if size > self.size or len(entries) > self.files:
            message = _("an archive may unpack to at most {size} MB and {count} files in all")
            raise ValueError(message.format(size=LARGEST_ARCHIVE // MB, count=MOST_FILES))
        self.size, self.files = self.size - size, self.files - len(entries)


def files(path: Path, is_ours: Callable[[Path], bool]) -> Iterator[File]:
    """Every file, or the reason why it cannot be had. `is_ours` tells the lecturer's own."""
    if path.is_dir():
        return _in_folder(path, "", is_ours, set())
    return _on_disk(path, path.name, "")


def _in_folder(
    folder: Path, prefix: str, is_ours: Callable[[Path], bool], visited: set[Path]
) -> Iterator[File]:
    visited.add(folder.resolve())
    try:
        paths = sorted(folder.iterdir())
    except OSError as error:
        yield File(prefix or folder.name, fault=_cause(error))
        return
    for path in paths:
        name = prefix + path.name
        if _is_litter(name) or is_ours(path) or (path.is_dir() and path.resolve() in visited):
            yield File(name, passed_over=True)
        elif path.is_dir():
            yield from _in_folder(path, f"{name}/", is_ours, visited)
        else:
            yield from _on_disk(path, name, f"{name}/")


def _on_disk(path: Path, name: str, prefix: str) -> Iterator[File]:
    try:
        if not path.is_file():
            raise ValueError(_("it is a broken link, or no ordinary file"))
        with path.open("rb") as stream:
            yield from _opened(stream, name, prefix, Room(LARGEST_ARCHIVE, MOST_FILES), 0)
    except (ValueError, *UNREADABLE) as error:
        yield File(name, fault=_cause(error))


def _opened(stream: IO[bytes], name: str, prefix: str, room: Room, depth: int) -> Iterator[File]:
    start = stream.read(len(ZIP))
    if start.startswith(OTHER_ARCHIVES):
        raise ValueError(_("it is an archive but no zip; unpack it, or ask for the notebook"))
    if start == OLD_OFFICE:
        raise ValueError(_("it is in an old Office format; save it as .xlsx or .docx"))
    if start != ZIP:
        content = start + stream.read(LARGEST_FILE)
        _check_size(len(content))
        yield from _texts(collected.in_text(name, content)) or [File(name, content)]
        return
    with ZipFile(stream) as archive:
        entries = [entry for entry in archive.infolist() if not entry.is_dir()]
        if not entries or "[Content_Types].xml" in archive.namelist():
            yield from _in_document(archive, stream, name, room)
            return
        if depth == DEEPEST:
            raise ValueError(_("archives may be nested at most {depth} deep").format(depth=DEEPEST))
        room.take(entries)
        for entry in entries:
            inner = prefix + _name(entry)
            try:
                if _is_litter(inner):
                    yield File(inner, passed_over=True)
                else:
                    yield from _opened(_read(archive, entry), inner, f"{inner}/", room, depth + 1)
            except (ValueError, *UNREADABLE) as error:
                yield File(inner, fault=_cause(error))


def _in_document(archive: ZipFile, stream: IO[bytes], name: str, room: Room) -> list[File]:
    """The records' texts that were pasted into a file of Word's or Excel's."""
    names, found = archive.namelist(), []
    if WORD in names or EXCEL in names:
        room.take(archive.infolist())
        _check_size(sum(entry.file_size for entry in archive.infolist()))
        # Reading every part shows that none has a compression without a bound.
        parts = {entry.filename: _read(archive, entry) for entry in archive.infolist()}
        if WORD in parts:
            content = parts[WORD].read()
            found = _texts(collected.in_text(name, content)) or [File(name, content)]
        else:
            found = _texts(collected.in_workbook(name, stream))
    if not found:
        raise ValueError(_("it is damaged, or not a notebook"))
    return found


def _texts(entries: list[collected.Entry]) -> list[File]:
    if len(entries) > MOST_FILES:
        raise ValueError(_("it has more than {count} texts").format(count=MOST_FILES))
    other = _("what was pasted there is no record")
    return [File(place, text.encode(), "" if text else other) for place, text in entries]


def _read(archive: ZipFile, entry: ZipInfo) -> IO[bytes]:
    _check_size(entry.file_size)
    # Python sets no bound on what the other methods unpack to.
    if entry.flag_bits & 1 or entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        raise ValueError(_("it has a password or an unusual compression; unpack it yourself"))
    with archive.open(entry) as stream:
        return io.BytesIO(stream.read(entry.file_size))


def _name(entry: ZipInfo) -> str:
    """A name that is not marked as UTF-8 is UTF-8 from a Mac, or GBK from Chinese Windows."""
    for encoding in () if entry.flag_bits & 0x800 else ("utf-8", "gb18030"):
        with suppress(UnicodeError):
            return entry.filename.encode("cp437").decode(encoding)
    return entry.filename


def _is_litter(name: str) -> bool:
    return any(part in LITTER or part.startswith(("._", "~$")) for part in name.split("/"))


def _check_size(size: int) -> None:
    if size > LARGEST_FILE:
        raise ValueError(_("it is larger than {size} MB").format(size=LARGEST_FILE // MB))


def _cause(error: Exception) -> str:
    if isinstance(error, OSError):
        return _("it cannot be read: {cause}").format(cause=error.strerror or error)
    return _("the archive is damaged") if isinstance(error, UNREADABLE) else str(error)
