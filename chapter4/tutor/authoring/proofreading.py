"""Finding an author's mistakes when their file is loaded, before any student meets them."""

import re
import traceback
from collections.abc import Iterator
from contextlib import suppress

from chapter4.core.language import _
from chapter4.tutor.answers.properties import Property
from chapter4.tutor.authoring.listing import listing
from chapter4.tutor.authoring.question import Question, Text
from chapter4.tutor.authoring.recipe import Recipe

CONTROLS = dict(zip("\a\b\f\r\t\v", "abfrtv", strict=True))


def proofread(recipe: Recipe) -> None:
    """Raise a ValueError that names the exercise, the line if it is known, and the cause."""
    try:
        for student in ("", "020301"):
            _check(recipe.variant(student))
    except Exception as error:
        file = recipe.write.__code__.co_filename
        lines = [f.lineno for f in traceback.extract_tb(error.__traceback__) if f.filename == file]
        cause = str(error) if isinstance(error, ValueError) else f"{type(error).__name__}: {error}"
        raise ValueError(
            _("Exercise {id} ({file}, line {line}): {cause}").format(
                id=recipe.id,
                file=file,
                line=lines[-1] if lines else recipe.write.__code__.co_firstlineno,
                cause=cause,
            )
        ) from error


def _check(question: Question) -> None:
    for text in _texts(question):
        _check_text(text)
    for part in question.parts.values():
        kind = part.kind
        if isinstance(kind, Property) and not kind.accepts(kind.read(kind.take(kind.answer()))):
            raise ValueError(_("The example does not pass its own tests."))
        if part.solver:
            with suppress(OSError):  # no source to show: it was typed at a prompt
                listing(part.solver, "answer")


def _texts(question: Question) -> Iterator[Text]:
    yield from (*question.story, *question.hints)
    for part in question.parts.values():
        yield from (part.text, *part.options.values(), *(slip.reply for slip in part.slips))
        yield from filter(None, [part.explanation])


def _check_text(text: Text) -> None:
    if found := re.search(f"([{''.join(CONTROLS)}])([a-z]+)", text.template):
        message = _('Python has taken the backslash of {command}. Put r before the quotes: r"…".')
        raise ValueError(message.format(command=f"\\{CONTROLS[found[1]]}{found[2]}"))
    for formula in re.finditer(r"\$\$.*?\$\$|\$([^$]+)\$(\d?)", str(text), re.S):
        if formula[2] and re.fullmatch(r"\d[^\\]*", formula[1]):
            message = _("“{text}” would be shown as a formula. Write a dollar sign as {sign}.")
            raise ValueError(message.format(text=formula[0], sign="\\$"))
