"""The pages to read: one for each notebook, the glossary, the errata and the front page."""

from pathlib import Path

from lxml.html.builder import E
from nbformat import NotebookNode

from chapter4.core.language import _
from chapter4.publish import book
from chapter4.publish.html.blocks import Block, to_html
from chapter4.publish.html.formulas import for_browser, share_glyphs, typeset
from chapter4.publish.html.links import entry, link, name_headings
from chapter4.publish.site import articles, shell
from chapter4.publish.site.chapters import Chapter
from chapter4.publish.site.front import front_page


def write(out: Path, notebooks: dict[str, NotebookNode]) -> None:
    """Write the pages of notebooks that have been run."""
    texts = [articles.of_notebook(name, notebook, out) for name, notebook in notebooks.items()]
    texts += map(articles.of_page, book.READERS_DOCS)
    typeset(texts)
    name_headings(texts)
    chapters = [Chapter.of(text) for text in texts]
    addresses = {book.START: "index.html"}
    for chapter in chapters:
        addresses |= {id: f"{chapter.address}#{id}" for id in chapter.text.xpath("*/@id")}
        addresses[chapter.name] = chapter.address
        addresses[f"{chapter.name}_exercises"] = chapter.practice
    link(texts, addresses)
    _save(out / "index.html", _("Bayesian Analysis"), front_page(chapters), ["front.css"], [])
    for chapter in chapters:
        page = _page(chapter, chapters, chapter.name in notebooks)
        _save(out / chapter.address, chapter.label, page, [], ["sliders.js", "reading.js"])


def _save(path: Path, title: str, body: Block, styles: list[str], scripts: list[str]) -> None:
    for_browser(body)
    share_glyphs(body)
    shell.save(path, title, to_html(body), ["reading.css", *styles], scripts)


def _page(chapter: Chapter, chapters: list[Chapter], runs: bool) -> Block:
    text, heading = chapter.text, chapter.text.find("h1")
    heading[:], heading.text = [], chapter.title
    opening = E.header(E.p(chapter.number, {"class": "number"}), heading)
    if runs:
        opening.append(text.find("p"))
        opening[-1].classes.add("lead")
    if runs and chapter.name not in book.SECTIONS:
        note = _("This notebook is a template for JupyterLab. To get the working with no code:")
        solve = E.a(_("Solve a table here"), href="solve.html")
        opening.append(E.p(note, " ", solve, {"class": "note"}))
    text.insert(0, opening)
    return E.div({"class": "book"}, _contents(chapter, chapters), text, _ending(chapter, chapters))


def _contents(chapter: Chapter, chapters: list[Chapter]) -> Block:
    """The book's pages, with this one's headings. It is a sidebar, or on a phone a menu."""
    pages = E.ol()
    for other in chapters:
        pages.append(E.li(line := E.a(*other.caption(), href=other.address)))
        if other is chapter:
            line.set("aria-current", "page")
            parts = [entry(h2, "#" + h2.get("id")) for h2 in chapter.text.findall("h2")]
            parts += [E.a(_("Exercises"), href=chapter.practice)] * bool(chapter.practice)
            pages[-1].append(E.ol(*map(E.li, parts)))
    menu = E.details(E.summary(E.b(_("Contents")), E.span(chapter.label)), pages)
    return E.nav({"class": "contents", "aria-label": _("Contents")}, menu)


def _ending(chapter: Chapter, chapters: list[Chapter]) -> Block:
    ending, place = E.footer(), chapters.index(chapter)
    if chapter.practice:
        about = _("Every answer is checked at once, and the usual slips are named.")
        button = E.a(_("Practise this section"), {"class": "button primary"}, href=chapter.practice)
        ending.append(E.div({"class": "invitation"}, E.p(about), button))
    ending.append(turn := E.nav({"class": "turn", "aria-label": _("Previous and next page")}))
    for step, relation, word in (-1, "prev", _("Previous")), (1, "next", _("Next")):
        if 0 <= place + step < len(chapters):
            other = chapters[place + step]
            turn.append(E.a(E.small(word), other.label, href=other.address, rel=relation))
    return ending
