"""Which notebooks make up the book, and where they are in a clone or an installed wheel."""

from pathlib import Path
from typing import TYPE_CHECKING

from chapter4.core.language import LOCALE, language, translations
from chapter4.publish.translation import Translate, keep_language, translated, translated_workbook
from chapter4.tutor.sections import SETS

if TYPE_CHECKING:
    from nbformat import NotebookNode

PACKAGE = Path(__file__).resolve().parents[1]
# A wheel carries notebooks/ and exercises/ inside the package; a clone has them beside it.
ROOT = PACKAGE / "_book" if (PACKAGE / "_book").is_dir() else PACKAGE.parent
NOTEBOOKS = ROOT / "notebooks"
SOURCES = NOTEBOOKS / "source"
READERS_DOCS = ("docs/errata.md", "docs/glossary.md")  # the notebooks link to these

START = "start_here"
SECTIONS = tuple(stem for stem, __ in SETS.values())


def names() -> list[str]:
    """Every notebook that has a source: the sections, the start page and the template."""
    return sorted(path.stem for path in SOURCES.glob("*.py"))


def read(path: Path) -> "NotebookNode":
    """The notebook saved at `path`."""
    import nbformat

    notebook: NotebookNode = nbformat.reads(path.read_text(encoding="utf-8-sig"), as_version=4)
    return notebook


def notebook(name: str) -> "NotebookNode":
    """One of the book's notebooks in the current language, not yet run."""
    import jupytext

    text = (SOURCES / f"{name}.py").read_text(encoding="utf-8")
    source: NotebookNode = jupytext.reads(text, fmt="py:percent")
    source.metadata.clear()  # readers get copies that are not paired with the source
    for cell in source.cells:
        cell.metadata.pop("lines_to_next_cell", None)
    if language() == "en":
        return source
    source = translated(source, translator(name))
    keep_language(source, language())
    return source


def data_files() -> list[Path]:
    """What the notebooks read from beside them."""
    paths = sorted(path for path in NOTEBOOKS.glob("*.*") if path.suffix != ".ipynb")
    return [path for path in paths if path.is_file() and not path.name.startswith((".", "~$"))]


def data(path: Path) -> bytes:
    """One of those, in the current language."""
    if language() != "en" and path.suffix == ".xlsx":
        return translated_workbook(path.read_bytes(), translator(path.stem))
    return path.read_bytes()


def translator(name: str) -> Translate:
    """Puts a text of one notebook, or of the workbook of the same name, in the current language."""
    path = LOCALE / language() / "notebooks" / f"{name}.po"
    catalogue = translations(path) if path.exists() else {}
    return lambda text: catalogue.get(text, text)
