"""`chapter4 slides`: a deck for each notebook, as HTML, PDF or PowerPoint."""

from pathlib import Path

import nbformat
from nbformat import NotebookNode

from chapter4.core.language import _
from chapter4.publish import book
from chapter4.publish.execute import each, execute
from chapter4.publish.render.browser import find_browser, print_pdf
from chapter4.publish.render.deck import deck
from chapter4.publish.render.layout import paginate
from chapter4.publish.render.outline import outline
from chapter4.publish.render.saving import check_format, in_edition, save

FORMATS = ("html", "pdf", "pptx")


def export(notebooks: list[Path], format: str, out: Path) -> list[Path]:
    """Run the notebooks (the book's own, if none is named) and write their decks into `out`."""
    check_format(format, FORMATS)
    if format == "pdf":
        find_browser()  # say that there is none before the long part
    sources = _own(notebooks) or {
        book.NOTEBOOKS / f"{name}.ipynb": book.notebook(name) for name in book.SECTIONS
    }
    env = {"CHAPTER4_FRAMES": "1" if format == "html" else "0"}  # either way, sharper figures

    def make(path: Path) -> tuple[str, bytes]:
        notebook = execute(sources[path], path.name, path.parent, env, keep_widgets=True)
        stem = path.stem if notebooks else in_edition(path.stem)
        return f"{stem}.{format}", render(notebook, path, format)

    return save(dict(each(make, list(sources), _("Making slides"))), out)


def render(notebook: NotebookNode, path: Path, format: str) -> bytes:
    """The deck of a notebook that has been run."""
    slides = paginate(outline(notebook, path))
    if format == "pptx":
        from chapter4.publish.render.powerpoint import presentation

        return presentation(slides)
    return print_pdf(deck(slides, printed=True)) if format == "pdf" else deck(slides).encode()


def _own(paths: list[Path]) -> dict[Path, NotebookNode]:
    """A lecturer's notebooks, all read before any is run."""
    notebooks: dict[Path, NotebookNode] = {}
    for path in dict.fromkeys(path.resolve() for path in paths):
        if path.stem.casefold() in {other.stem.casefold() for other in notebooks}:
            message = _(
                "Two notebooks are called {name}. Rename one, or export each to its own --out."
            )
            raise ValueError(message.format(name=path.name))
        if not path.is_file():
            raise ValueError(_("There is no notebook at {path}.").format(path=path))
        try:
            notebooks[path] = book.read(path)
        except (OSError, ValueError, AttributeError, nbformat.ValidationError) as error:
            message = _(
                "{path} cannot be read as a notebook. Name an .ipynb file saved by Jupyter."
            )
            raise ValueError(message.format(path=path)) from error
    return notebooks
