"""A notebook or a page of Markdown as an article to read, with its code folded away."""

import base64
import io
from hashlib import sha256
from itertools import groupby
from pathlib import Path

from lxml.html.builder import E
from nbformat import NotebookNode
from PIL import Image

from chapter4.core.language import _
from chapter4.plot.canvas.lettering import columns_of
from chapter4.publish import book, cache
from chapter4.publish.html.blocks import Block, box_tables, words
from chapter4.publish.html.cells import cell_blocks
from chapter4.publish.html.markup import read_markdown
from chapter4.publish.html.sliders import add_sliders
from chapter4.publish.translation import translated_page

SHORT = 14  # letters in a table's cell that is never wrapped


def of_notebook(name: str, notebook: NotebookNode, out: Path) -> Block:
    """Code cells in a row show their outputs, and then share one fold. Figures go into `out`."""
    article = E.article(id=name)
    for is_code, cells in groupby(notebook.cells, lambda cell: cell.cell_type == "code"):
        blocks = [b for c in cells for b in cell_blocks(c, notebook, book.NOTEBOOKS, code=True)]
        code = [block for block in blocks if is_code and "source" in block.classes]
        article.extend(block for block in blocks if block not in code)
        if code:
            article.append(E.details({"class": "code"}, E.summary(_("Code")), *code))
    for advice in article.xpath("p[code[contains(., '??')]]"):  # on how to work in JupyterLab
        advice.drop_tree()
    for line in article.xpath("*[self::p or self::pre][starts-with(., '✓')]"):
        line.classes.add("agreed")
    _set_figures(article, out)
    return _with_tables(article)


def of_page(path: str) -> Block:
    """One of the reader's documents, translated if it has a catalogue."""
    name = Path(path).stem
    text = translated_page((book.ROOT / path).read_bytes(), book.translator(name)).decode()
    return _with_tables(E.article(*read_markdown(text, curl_quotes=True), id=name))


def _with_tables(article: Block) -> Block:
    box_tables(article)
    for cell in article.iter("td", "th"):
        if len(columns_of(words(cell))) > SHORT:
            cell.classes.add("long")
    return article


def _as_webp(encoded: str) -> bytes:
    picture = Image.open(io.BytesIO(base64.b64decode(encoded)))
    picture.save(file := io.BytesIO(), "WEBP", lossless=True, quality=25, method=2)
    return file.getvalue()


def _set_figures(article: Block, out: Path) -> None:
    """Each picture becomes a file, fetched when the reader comes near it."""

    def store(encoded: str) -> str:
        address = f"figures/{sha256(encoded.encode()).hexdigest()[:16]}.webp"
        (out / "figures").mkdir(exist_ok=True)
        webp = cache.kept(f"WebP {encoded}".encode, lambda: _as_webp(encoded))
        (out / address).write_bytes(webp)
        return address

    add_sliders(article, store)
    for image in article.iter("img"):
        image.attrib.update({"src": store(image.get("src").partition(",")[2]), "loading": "lazy"})
    for image in article.xpath("figure/img"):
        # The book's headings say what the figure below them shows.
        heading = image.xpath("../preceding-sibling::*[self::h1 or self::h2 or self::h3][1]")
        alt = _("A figure for “{heading}”. {details}")
        image.set("alt", alt.format(heading="".join(map(words, heading)), details=image.get("alt")))
        image.addprevious(frame := E.div({"class": "picture"}))
        frame.append(image)
