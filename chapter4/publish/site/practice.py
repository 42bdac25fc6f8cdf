"""The practice page. assets/practice.js runs it, and desk.py answers it."""

from html import escape
from itertools import groupby
from pathlib import Path
from string import Formatter

from chapter4.core.language import _
from chapter4.publish.site import prose, runtime, shell
from chapter4.tutor.authoring.question import Question, Text
from chapter4.tutor.authoring.wording import fill
from chapter4.tutor.catalogue import exercise, exercise_ids, recipe
from chapter4.tutor.progress import tally
from chapter4.tutor.record.records import LONGEST_STUDENT, Record
from chapter4.tutor.sections import SETS

BLANK = "□"
STYLES = ["prose.css", "practice.css"]
SCRIPTS = ["python.js", "prose.js", "kept.js", "answering.js", "handing.js", "practice.js"]


def write(out: Path) -> None:
    """Write practice.html, with every graded exercise. `runtime.write` must have run."""
    ids = [id for id in exercise_ids() if recipe(id).graded]
    parts = [_top(), _list(ids), _exercise(), _handing_in(), _state(), runtime.settings(out)]
    parts += (f'<template id="words-{id}">{prose.to_html(words(id))}</template>' for id in ids)
    shell.save(out / "practice.html", _("Exercises"), "\n".join(parts), STYLES, SCRIPTS)
    prose.write(out)


def words(id: str) -> str:
    """A question with a blank for each value, to read while Python loads."""
    item = exercise(id)
    others = [_texts(exercise(id, student).question) for student in "123"]
    paragraphs = []
    for i, (letter, text) in enumerate(_texts(item.question)):
        # An author may have written the drawn numbers into the words themselves.
        same = all(
            [t.template for __, t in other[i : i + 1]] == [text.template] for other in others
        )
        shown = str(text) if not item.varies else _blanked(text.template) if same else BLANK
        paragraphs.append(item.lettered(letter, shown) if letter else shown)
    return "\n\n".join(paragraphs)


def _texts(question: Question) -> list[tuple[str, Text]]:
    parts = ((letter, part.text) for letter, part in question.parts.items())
    return [*(("", text) for text in question.story), *parts]


def _blanked(template: str) -> str:
    pieces = Formatter().parse(_(template))
    text = "".join(words + BLANK * (field is not None) for words, field, *__ in pieces)
    return fill(text.replace("{", "{{").replace("}", "}}"), {})


def _top() -> str:
    about = _("It decides your numbers, and your work is graded under it. Leading zeros count.")
    blocked = _(
        "This browser is not keeping your work: its storage is blocked or full. "
        "Hand in before you close or reload this page, or the work is lost."
    )
    return f"""<noscript><p class="note bad">{_("This page needs JavaScript.")}</p></noscript>
<div id="top"><a id="back" href="#" hidden>← {_("Exercises")}</a>
<span id="who" hidden>{_("Student id")} <b></b>
<button class="link">{_("Change")}</button></span></div>
<form id="identify" class="note" hidden><label for="student">{_("Your student id")}</label>
<div><input id="student" required maxlength="{LONGEST_STUDENT}" autocomplete="off"
 autocapitalize="off" autocorrect="off" spellcheck="false" aria-describedby="about">
<button class="primary">{_("Start")}</button></div>
<p id="about" class="quiet">{about} {_("Each id's work is kept apart.")}</p></form>
<p id="blocked" class="note bad" role="alert" hidden>{blocked}
<a href="#hand-in">{_("Hand in")}</a></p>
<div id="loading" hidden><progress aria-labelledby="stage"></progress>
<p id="stage" class="quiet"></p></div>
<div id="failure" class="note bad" role="alert" hidden><p></p>
<button>{_("Try again")}</button></div>"""


def _list(ids: list[str]) -> str:
    sets, untried = [], tally(ids, Record(""))[0]
    for name, members in groupby(ids, lambda id: id.rpartition(".")[0]):
        rows = "".join(
            f'<li data-id="{id}"><a href="#{id}"><span class="number">{id}</span> '
            f'<span class="title">{escape(_(recipe(id).title))}</span> '
            f'<span class="signs" data-untried="{untried[id]}"></span></a></li>'
            for id in members
        )
        page, title = (SETS[name][0] + ".html", _(SETS[name][1])) if name in SETS else ("", name)
        link = f' <a href="{page}">{_("Read the section")}</a>' * bool(page)
        sets.append(
            f"<section><header><h2>{escape(title)}</h2>{link}</header><ul>{rows}</ul></section>"
        )
    unknown = _("This link names exercises that are not here: {ids}. Ask your lecturer.")
    return f"""<div id="list" class="view"><h1 tabindex="-1">{_("Exercises")}</h1>
<p id="unknown" class="note warn" data-text="{escape(unknown)}" hidden></p>
<div id="score"><p><span class="total"></span> <a href="#hand-in">{_("Hand in")}</a></p>
<progress aria-hidden="true"></progress></div>
{"".join(sets)}
<p id="all" hidden><a href="practice.html">{_("Show all the exercises")}</a></p></div>"""


def _exercise() -> str:
    blanks = _("Your own numbers take the place of each {blank} in a moment.").format(blank=BLANK)
    sure = _("Your record will show that you opened the solution.")
    return f"""<div id="exercise" class="view" hidden><h1 tabindex="-1"></h1>
<p id="blanks" class="quiet">{blanks}</p><div id="question"></div>
<div id="help" hidden><div id="so-far" class="quiet"></div><div id="hints" tabindex="-1"></div>
<p class="buttons"><button id="hint">{_("Hint")}</button>
<button id="reveal" aria-controls="sure">{_("Solution")}</button></p>
<div id="sure" class="note warn" hidden><p>{sure}</p><button>{_("Open the solution")}</button></div>
<section id="worked" hidden><h2 tabindex="-1">{_("Solution")}</h2><div></div></section></div>
<nav id="turn"><a class="button" rel="prev">← {_("Previous")}</a>
<a class="button" rel="next">{_("Next")} →</a>
<a class="button" href="#hand-in">{_("Hand in")} →</a></nav></div>"""


def _handing_in() -> str:
    how = _(
        "Send your lecturer either the file or the text. Each holds your whole record: every "
        "attempt, hint and opened solution. This page sends nothing by itself."
    )
    paste = _("If this browser saves no file, copy the text. Paste all of it, as far as “:end”.")
    unchecked = _(
        "An answer counts only once you have checked it. Some are filled in but not checked:"
    )
    by_hand = _("Select all of the text, and copy it yourself.")
    load = _("Load the file or the text that you took there. It joins what is here.")
    return f"""<div id="hand-in" class="view" hidden><h1 tabindex="-1">{_("Hand in")}</h1>
<p id="unchecked" class="note warn" hidden>{unchecked}<span></span></p>
<p id="nothing" hidden>{_("There is nothing to hand in yet.")}</p>
<div id="give" hidden><p><b class="total"></b></p><p>{how}</p>
<p><a id="save" class="button primary">{_("Save the file")}</a></p>
<p><label for="text">{paste}</label></p><textarea id="text" rows="4" readonly></textarea>
<p class="buttons"><button id="copy">{_("Copy the text")}</button>
<span role="status" data-done="{_("Copied.")}" data-failed="{by_hand}"></span></p></div>
<div id="state-here"></div>
<h2>{_("Go on from another device")}</h2><p>{load}</p>
<p><label for="file">{_("From a file")}</label><br><input id="file" type="file"></p>
<form id="take"><label for="pasted">{_("From a text")}</label>
<textarea id="pasted" rows="3" required spellcheck="false"></textarea>
<button>{_("Load the text")}</button></form>
<p id="loaded" role="status" data-large="{_("That is too large to be a record.")}"></p></div>"""


def _state() -> str:
    """Whether the record has been handed in since it last changed."""
    states = {
        "never": _("Not handed in from this browser yet."),
        "changed": _("Your work has changed since you took it to hand in ({time}). Hand in again."),
        "same": _(
            "Nothing has changed since you took your work to hand in ({time}). "
            "Make sure that it reached your lecturer."
        ),
    }
    texts = " ".join(f'data-{name}="{escape(text)}"' for name, text in states.items())
    where = _(
        "Your record lives in this browser only. A private window, or clearing the browser's "
        "data, loses it."
    )
    return f"""<footer><div id="state" class="note" {texts}><p><b role="status"></b></p>
<p>{where}</p><p><a href="#hand-in">{_("Hand in, or load work from another device")}</a></p>
</div></footer>"""
