"""`chapter4 handout`: the whole book with its exercises, for readers who have no Python."""

import json
from functools import partial
from pathlib import Path
from typing import Any

from lxml.html.builder import E
from nbformat import NotebookNode

from chapter4.core.language import _
from chapter4.publish import book
from chapter4.publish.execute import run_book
from chapter4.publish.html.blocks import Block, box_tables, to_html
from chapter4.publish.html.cells import cell_blocks
from chapter4.publish.html.files import asset
from chapter4.publish.html.formulas import for_browser, share_glyphs, typeset
from chapter4.publish.html.links import entry, link, name_headings
from chapter4.publish.html.page import page
from chapter4.publish.html.questions import prompt_blocks, solution_blocks
from chapter4.publish.html.sliders import add_sliders
from chapter4.publish.paper.browser import find_browser, printed_once
from chapter4.publish.saving import in_edition, save
from chapter4.tutor.sections import SETS
from chapter4.tutor.sheets import exercises_of


def export(format: str, out: Path, solutions: bool = False) -> list[Path]:
    """Run the book's notebooks and write the handout into `out`."""
    if format == "pdf":
        find_browser()  # say that there is none before the long part
    notebooks = run_book(book.SECTIONS, format, _("Making the handout"))
    make = partial(render, notebooks, format, solutions)
    content = printed_once(json.dumps([notebooks, solutions]), make) if format == "pdf" else make()
    stem = in_edition("handout_with_solutions" if solutions else "handout")
    return save({f"{stem}.{format}": content}, out)


def render(notebooks: dict[str, NotebookNode], format: str, solutions: bool) -> bytes:
    """The handout of notebooks that have been run."""
    articles = [_article(name, notebook, solutions) for name, notebook in notebooks.items()]
    # The engine never gives its memory back, so before printing it gets a section at a time.
    for some in [articles] if format == "html" else [[article] for article in articles]:
        typeset(some)
    name_headings(articles)
    link(articles, {id: f"#{id}" for article in articles for id in article.xpath(".//@id")})
    title = _("Bayesian Analysis")
    about = _("A companion to Chapter 4, with exercises and their solutions")
    about = about if solutions else _("A companion to Chapter 4, with exercises")
    contents, up = _contents(articles), E.a(_("Contents"), {"class": "up"}, href="#contents")
    add_sliders(main := E.main(*articles), decks=len(articles))
    for_browser(root := E.div(header := E.header(E.h1(title), E.p(about)), contents, main, up))
    if format == "html":
        share_glyphs(root)
        return _page(title, root).encode()
    for section in root.iter("details"):
        section.set("open")
    return _pdf(title, E.div(header, contents), [E.div(E.main(article)) for article in articles])


def _page(title: str, root: Block) -> str:
    styles = [asset("content.css"), asset("handout.css")]
    return page(title, to_html(*root), styles, [asset("sliders.js"), asset("handout.js")])


def _pdf(title: str, front: Block, sections: list[Block]) -> bytes:
    from chapter4.publish.paper import binding

    binding.loosen([front, *sections])
    parts: list[Any] = []
    for part in front, *sections:
        share_glyphs(part)
        parts.append(binding.printed(_page(title, part), 1 + sum(len(p.pages) for p in parts)))
    places = binding.places(parts)  # only now is it known on which page each heading falls
    for line in front.xpath("nav//a"):
        number = places[line.get("href").removeprefix(binding.ELSEWHERE)][0] + 1
        line.set("data-page", str(number))
    return binding.bind([binding.printed(_page(title, front), 1), *parts[1:]])


def _article(name: str, notebook: NotebookNode, solutions: bool) -> Block:
    """A notebook, all of it, and then its exercises."""
    article = E.article(id=name)
    for cell in notebook.cells:
        blocks = cell_blocks(cell, notebook, book.NOTEBOOKS, code=True)
        together = cell.cell_type == "code"  # on paper, code and its output share a page
        article.extend([E.div({"class": "cell"}, *blocks)] if together else blocks)
    article.append(E.h2(_("Exercises"), id=f"{name}_exercises"))
    [exercise_set] = (key for key, (stem, __) in SETS.items() if stem == name)
    for question in exercises_of(exercise_set):
        article.append(E.h3(f"{question.id}\u2002{question.title}"))
        article.extend(prompt_blocks(question))
        if solutions:
            article.append(E.div({"class": "solution"}, E.h4(_("Solution"))))
            article[-1].extend(solution_blocks(question))
    box_tables(article)
    return article


def _contents(articles: list[Block]) -> Block:
    """A line for each section, which unfolds to its headings."""
    contents = E.nav(E.h2(_("Contents")), id="contents")
    for article in articles:
        items = [E.li(entry(heading, "#" + heading.get("id"))) for heading in article.findall("h2")]
        contents.append(
            E.details(E.summary(entry(article.find("h1"), "#" + article.get("id"))), E.ul(*items))
        )
    return contents
