"""`chapter4 slides`: a deck for each notebook, as HTML, PDF or PowerPoint."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from chapter4.core.language import _, language, using
from chapter4.publish import book
from chapter4.publish.execute import book_runner, execute, for_export, in_parallel
from chapter4.publish.html.blocks import remarks
from chapter4.publish.paper.browser import find_browser, print_pdf, printed_once
from chapter4.publish.saving import in_edition, save
from chapter4.publish.slides.outline import Slide, outline
from chapter4.publish.slides.pages import paginate, unfold
from chapter4.publish.slides.reveal import deck


def export(notebooks: list[Path], format: str, out: Path) -> list[Path]:
    """Run the notebooks (the book's own, if none is named) and write their decks into `out`.

    It ends by listing whatever the decks do not show as it was written.
    """
    if format == "pdf":
        find_browser()  # say that there is none before the long part
    sources = _own(notebooks)
    paths = [*sources] or [book.NOTEBOOKS / f"{name}.ipynb" for name in book.SECTIONS]
    differences: dict[Path, list[str]] = {path: [] for path in paths}

    def make(path: Path) -> tuple[str, bytes]:
        if notebooks:
            env = for_export(format)
            notebook = execute(sources[path], path.name, path.parent, env, keep_widgets=True)
        else:
            notebook = run(path.stem)
        slides = arrange(notebook, path, format)
        differences[path] = list(_differences(slides))
        return f"{in_edition(path.stem)}.{format}", _write(slides, format)

    editions: dict[str, list[Path]] = {}
    names: set[str] = set()
    for path in paths:
        edition = _edition(sources[path]) if sources else language()
        editions.setdefault(edition, []).append(path)
        with using(edition):
            name = in_edition(path.stem).casefold()
        if name in names:
            message = _(
                "Two notebooks are called {name}. Rename one, or export each to its own --out."
            )
            raise ValueError(message.format(name=path.name))
        names.add(name)
    decks: dict[str, bytes] = {}
    for edition, some in editions.items():
        with using(edition), book_runner(format) as run:
            decks.update(in_parallel(make, some, _("Making slides")))
    if format == "pdf":  # only now, so that browsers and kernels do not need memory at once
        pages = [page.decode() for page in decks.values()]
        printed = in_parallel(print_pdf if sources else _print_once, pages, "PDF")
        decks = dict(zip(decks, printed, strict=True))
    saved = save(decks, out)
    for path, lines in differences.items():
        if lines:
            heading = _("{notebook}: not shown as written").format(notebook=path.name)
            print(heading, *lines, sep="\n  ", file=sys.stderr)
    return saved


def render(notebook: NotebookNode, path: Path, format: str) -> bytes:
    """The deck of a notebook that has been run."""
    content = _write(arrange(notebook, path, format), format)
    return print_pdf(content.decode()) if format == "pdf" else content


def arrange(notebook: NotebookNode, path: Path, format: str) -> list[Slide]:
    """The slides as that format will have them."""
    slides = outline(notebook, path)
    if format == "pptx":
        from chapter4.publish.slides.powerpoint import adapt

        adapt(slides)
    return paginate(slides) if format == "html" else unfold(paginate(slides))


def _differences(slides: list[Slide]) -> Iterator[str]:
    for number, slide in enumerate(slides, 1):
        for remark in remarks(slide.title, *slide.above, *slide.body, *slide.notes, *slide.unseen):
            yield _("slide {number}: {remark}").format(number=number, remark=remark)


def _write(slides: list[Slide], format: str) -> bytes:
    """The file or, for a PDF, the page to print."""
    if format == "pptx":
        from chapter4.publish.slides.powerpoint import presentation

        return presentation(slides)
    return deck(slides, printed=format == "pdf").encode()


def _print_once(page: str) -> bytes:
    return printed_once(page, lambda: print_pdf(page))


def _edition(notebook: NotebookNode) -> str:
    """A notebook of the Chinese edition makes a Chinese deck, with or without --lang."""
    code = "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "code")
    return "zh" if re.search(r"(?m)^[\w.]*set_language\(.zh.\)", code) else language()


def _own(paths: list[Path]) -> dict[Path, NotebookNode]:
    """A lecturer's notebooks, all read before any is run."""
    notebooks: dict[Path, NotebookNode] = {}
    for path in (found.resolve() for typed in paths for found in _matching(typed)):
        if not path.is_file():
            raise ValueError(_("There is no notebook at {path}.").format(path=path))
        try:
            notebooks[path] = book.read(path)
        except (OSError, ValueError, AttributeError, nbformat.ValidationError) as error:
            message = _(
                "{path} cannot be read as a notebook. Name an .ipynb file saved by Jupyter."
            )
            raise ValueError(message.format(path=path)) from error
        written_in = notebooks[path].metadata.get("kernelspec", {}).get("language") or "python"
        if not written_in.lower().startswith("python"):
            message = _("{path} is written in {language}. Only Python notebooks can be exported.")
            raise ValueError(message.format(path=path, language=written_in))
    return notebooks


def _matching(path: Path) -> list[Path]:
    """Windows' shells leave *.ipynb for the program to expand."""
    found = sorted(path.parent.glob(path.name)) if "*" in path.name else []
    return found or [path]
