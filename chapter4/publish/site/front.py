"""The front page: a cover, the contents, and how to use the book."""

import math
from copy import deepcopy

from lxml.html.builder import E

from chapter4.core.language import _
from chapter4.publish.html.blocks import Block
from chapter4.publish.site.chapters import Chapter


def front_page(chapters: list[Chapter]) -> Block:
    about = _(
        "How should you choose when the outcome depends on something that you do not know? "
        "Every example here is worked twice, in symbols and in numbers."
    )
    cover = E.div(
        E.p(_("Decision theory · Chapter 4"), {"class": "series"}),
        E.h1(_("Bayesian Analysis")),
        E.p(about, {"class": "lead"}),
        E.p(
            {"class": "ways"},
            E.a(_("Start reading"), {"class": "button primary"}, href=chapters[0].address),
            E.a(_("Exercises"), {"class": "button"}, href="practice.html"),
        ),
    )
    sections = E.ol(*(_line(chapter) for chapter in chapters if chapter.practice))
    others = [E.li(E.a(c.title, href=c.address)) for c in chapters if not c.practice]
    return E.div(
        {"class": "front"},
        E.header(cover, _beliefs()),
        E.nav(E.h2(_("Contents")), sections, E.ul(*others)),
        _advice(),
    )


def _line(chapter: Chapter) -> Block:
    """A section's title, the question that it opens with, and the way to its exercises."""
    question = deepcopy(chapter.text.find("p"))
    practice = E.a(_("Exercises"), {"class": "practice"}, href=chapter.practice)
    practice.set("aria-label", f"{practice.text}: {chapter.label}")
    return E.li(E.a(*chapter.caption(), href=chapter.address), question, practice)


def _advice() -> Block:
    uses = {
        _("Read"): _(
            "Move the sliders, and tap a figure to enlarge it. The Python behind each result is "
            "folded beneath it. To change and run it, open the notebooks in JupyterLab."
        ),
        _("Practise"): _(
            "Most exercises give you numbers of your own. They are checked in this browser, "
            "with no account, and nothing is sent anywhere."
        ),
        _("Solve"): _(
            "Type or paste a decision table, add a prior and an experiment, and see what each "
            "method chooses, step by step."
        ),
    }
    return E.footer(*(E.section(E.h3(use), E.p(text)) for use, text in uses.items()))


def _beliefs(draws: int = 36, step: int = 3) -> Block:
    """The cover's picture: beta posteriors from a flat prior, as two draws in three succeed."""
    drawing = E.svg(viewBox="0 0 400 270", role="img")
    drawing.set("aria-label", _("A flat curve that grows, step by step, into a tall narrow peak"))
    for n in range(0, draws + 1, step):
        hits = 2 * n // 3
        scale = (n + 1) * math.comb(n, hits)
        heights = [scale * (x / 100) ** hits * (1 - x / 100) ** (n - hits) for x in range(101)]
        points = " ".join(f"{4 * x},{268 - 50 * y:.1f}" for x, y in enumerate(heights))
        drawing.append(E.polyline(points=points, style=f"--share:{n / draws:.2f}"))
    caption = _("From a flat prior, belief sharpens with every three draws.")
    return E.figure(drawing, E.figcaption(caption))
