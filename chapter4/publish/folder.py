"""The reader's own folder: add what is missing, overwrite nothing, and point out newer versions.

A hidden record keeps a fingerprint of each file as it was handed out. That is how a change in
the book is told from a change by the reader.
"""

import hashlib
import json
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Event, Lock

from chapter4.core.files import RECORD, readers_folder
from chapter4.core.language import _, language
from chapter4.publish import book
from chapter4.publish.translation import translated_page

DEFAULT = "my-notebooks"
ERRATA = "docs/errata.md"  # the glossary is in both languages already


def default_folder() -> Path:
    """The reader's folder that we are in, or else `my-notebooks` here."""
    return readers_folder(Path.cwd()) or Path.cwd() / DEFAULT


def start_page() -> str:
    """The page to open first, relative to the reader's folder."""
    return f"{_edition()}notebooks/{book.START}.ipynb"


class Delivery:
    """Adds what a folder lacks, in the current language.

    Translated notebooks are run to get their outputs, and each is written only then. So JupyterLab
    can be open meanwhile, and no file is ever replaced.
    """

    def __init__(self, folder: Path, solutions: bool = False) -> None:
        if folder.is_file():
            raise ValueError(_("{path} is a file. Name a folder instead.").format(path=folder))
        self.folder, self.solutions = folder.resolve(), solutions
        self.stopped = Event()
        self._files: dict[str, bytes] = {}
        self._to_run: dict[str, Lock] = {}
        self._added = 0
        self._notes: list[str] | None = None
        self._comparing = Lock()

    def begin(self) -> None:
        """Add the start page alone. It has no code, so this is quick."""
        from chapter4.publish.execute import as_bytes, portable

        if not (page := self.folder / start_page()).is_file():
            _create(page, as_bytes(portable(book.notebook(book.START))))
            self._added += 1

    def fetch(self, name: str) -> None:
        """Add this file now, if it is still to come."""
        self._compare()
        if lock := self._to_run.get(name):
            with lock:
                if name in self._to_run and not self.stopped.is_set():
                    _create(self.folder / name, self._with_outputs(name))
                    del self._to_run[name]

    def finish(self) -> list[str]:
        """Add all the rest, and return what to tell the reader."""
        notes = self._compare()
        if names := list(self._to_run):
            from chapter4.publish.execute import in_parallel

            list(in_parallel(self.fetch, names, _("Preparing the notebooks (first time only)")))
        summary = _("Your notebooks are in {folder} (files added: {count}).")
        return [summary.format(folder=self.folder, count=self._added), *notes]

    def _compare(self) -> list[str]:
        """Once: add the files that need no run, and find those of which there is a new version."""
        with self._comparing:
            if self._notes is None:
                self._files = {_edition() + path: content for path, content in _files().items()}
                record = _read_record(self.folder)
                try:
                    self._notes = [n for name in self._files if (n := self._check(name, record))]
                finally:
                    with suppress(OSError):  # a read-only folder that lacks nothing can be opened
                        text = json.dumps(record, indent=1)
                        (self.folder / RECORD).write_text(text, encoding="utf-8")
            return self._notes

    def _check(self, name: str, record: dict[str, str]) -> str | None:
        path, latest = self.folder / name, fingerprint(self._files[name])
        if not path.is_file():
            if "exercises/solutions/" in name and not self.solutions:
                return None
            if _edition() and path.suffix == ".ipynb":
                self._to_run[name] = Lock()
            else:
                _create(path, self._files[name])
            self._added += 1
        elif record.get(name) != latest and (mine := fingerprint(path.read_bytes())) != latest:
            return _advice(record.get(name), mine).format(file=name)
        record[name] = latest
        return None

    def _with_outputs(self, name: str) -> bytes:
        """The notebook, run beside fresh data files, since the reader may have changed theirs."""
        from chapter4.publish.execute import as_bytes, execute

        with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
            for other, content in self._files.items():
                if other == name or not other.endswith(".ipynb"):
                    _create(Path(scratch, other), content)
            fresh = Path(scratch, name)
            return as_bytes(execute(book.read(fresh), name, fresh.parent))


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
        files |= {f"notebooks/{path.name}": book.data(path) for path in book.data_files()}
        files[ERRATA] = translated_page(files[ERRATA], book.translator("errata"))
    return files


def _create(path: Path, content: bytes) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("xb") as file:  # "x" refuses to overwrite
            file.write(content)
    except OSError as error:
        if isinstance(error, FileExistsError) and path.is_file():
            return  # the reader, or a second command, was quicker
        message = _(
            "Cannot create {path} ({cause}). "
            "Move what is in its way, or name a folder that you can write to."
        )
        place = error.filename or path
        raise ValueError(message.format(path=place, cause=error.strerror)) from error
