"""The reader's own folder: add what is missing, overwrite nothing, and point out newer versions.

A hidden record keeps a fingerprint of each file as it was handed out. That is how a change in
the book is told from a change by the reader.
"""

import hashlib
import json
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from chapter4.core.language import _, language
from chapter4.publish import book
from chapter4.publish.translation import translated_page, translated_workbook

DEFAULT = "my-notebooks"
RECORD = ".chapter4.json"
ERRATA = "docs/errata.md"  # the glossary is in both languages already


def default_folder() -> Path:
    """The reader's folder that we are in, or else `my-notebooks` here."""
    here = Path.cwd()
    return next((up for up in (here, *here.parents) if (up / RECORD).is_file()), here / DEFAULT)


def start_page() -> str:
    """The page to open first, relative to the reader's folder."""
    return f"{_edition()}notebooks/{book.START}.ipynb"


def fill(folder: Path, solutions: bool = False) -> list[str]:
    """Add what is missing, in the current language, and return what to tell the reader."""
    if folder.is_file():
        raise ValueError(_("{path} is a file. Name a folder instead.").format(path=folder))
    record = _read_record(folder)
    files = _files()
    missing, notes = [], []
    for path, content in files.items():
        name, latest = _edition() + path, fingerprint(content)
        if not (folder / name).is_file():
            if solutions or not path.startswith("exercises/solutions/"):
                missing.append(path)
        elif record.get(name) != latest:
            mine = fingerprint((folder / name).read_bytes())
            if mine == latest:
                record[name] = latest
            else:
                notes.append(_advice(record.get(name), mine).format(file=name))
    try:
        for path, content in _with_outputs(missing, files):
            _create(folder / _edition() / path, content)
            record[_edition() + path] = fingerprint(content)
    finally:
        with suppress(OSError):  # a read-only folder that lacks nothing can still be opened
            (folder / RECORD).write_text(json.dumps(record, indent=1), encoding="utf-8")
    summary = _("Your notebooks are in {folder} (files added: {count}).")
    return [summary.format(folder=folder.resolve(), count=len(missing)), *notes]


def fingerprint(content: bytes) -> str:
    """Identifies a notebook by what its cells say, so that running it is not an edit."""
    try:
        cells = json.loads(content)["cells"]
        content = json.dumps([text for cell in cells if (text := "".join(cell["source"]))]).encode()
    except (ValueError, LookupError, TypeError):
        pass  # a data file, or a damaged notebook
    return hashlib.sha256(content).hexdigest()[:16]


def _advice(handed_out: str | None, mine: str) -> str:
    if handed_out is None:
        return _(
            "{file} differs from the book's version, which may be newer. "
            "To get the book's, rename yours and run this command again."
        )
    if handed_out == mine:
        return _(
            "There is a newer version of {file}. You have not edited yours: "
            "to get the new one, delete yours and run this command again."
        )
    return _(
        "There is a newer version of {file}. You have edited yours: "
        "to get the new one, rename yours and run this command again."
    )


def _edition() -> str:
    """English is at the top of the folder; another language has a folder of its own inside."""
    return "" if language() == "en" else f"{language()}/"


def _read_record(folder: Path) -> dict[str, str]:
    try:
        return dict(json.loads((folder / RECORD).read_text(encoding="utf-8")))
    except (OSError, ValueError, TypeError):
        return {}


def _files() -> dict[str, bytes]:
    """Everything a reader may get, by path. Translated notebooks are not yet run."""
    patterns = ("notebooks/*.*", "exercises/*.*", "exercises/solutions/*.*", *book.READERS_DOCS)
    files = {
        path.relative_to(book.ROOT).as_posix(): path.read_bytes()
        for pattern in patterns
        for path in sorted(book.ROOT.glob(pattern))
        if path.is_file() and not path.name.startswith((".", "~$"))
    }
    if language() != "en":
        from chapter4.publish.build import sources
        from chapter4.publish.execute import as_bytes

        files |= {path: as_bytes(notebook) for path, notebook in sources().items()}
        for path in [path for path in files if path.endswith(".xlsx")]:
            files[path] = translated_workbook(files[path], book.translator(Path(path).stem))
        files[ERRATA] = translated_page(files[ERRATA], book.translator("errata"))
    return files


def _with_outputs(paths: list[str], files: dict[str, bytes]) -> Iterator[tuple[str, bytes]]:
    """The English notebooks come with outputs; translated ones are run to get theirs."""
    to_run = [path for path in paths if path.endswith(".ipynb") and language() != "en"]
    yield from ((path, files[path]) for path in paths if path not in to_run)
    if not to_run:
        return
    from chapter4.publish.execute import as_bytes, execute, in_parallel

    # They run beside fresh data files, since the reader may have changed theirs.
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        for path, content in files.items():
            _create(Path(scratch, path), content)

        def run(path: str) -> tuple[str, bytes]:
            fresh = Path(scratch, path)
            return path, as_bytes(execute(book.read(fresh), path, fresh.parent))

        yield from in_parallel(run, to_run, _("Preparing the notebooks (first time only)"))


def _create(path: Path, content: bytes) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("xb") as file:  # "x" refuses to overwrite
            file.write(content)
    except OSError as error:
        message = _(
            "Cannot create {path} ({cause}). "
            "Move what is in its way, or name a folder that you can write to."
        )
        place = error.filename or path
        raise ValueError(message.format(path=place, cause=error.strerror)) from error
