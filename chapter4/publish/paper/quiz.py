"""`chapter4 quiz`: Word papers, each with its own numbers, and their answer key."""

from pathlib import Path
from string import ascii_uppercase
from zlib import crc32

from lxml.html.builder import E

from chapter4.core.language import _
from chapter4.publish.html.blocks import Block
from chapter4.publish.html.questions import prompt_blocks, solution_blocks
from chapter4.publish.paper.word import ANSWER_SPACE, NEW_PAGE, document
from chapter4.publish.saving import in_edition, save
from chapter4.tutor.catalogue import exercise, selected
from chapter4.tutor.checker import Exercise

LETTERS = ascii_uppercase
PATIENCE = 200  # draws in a row that bring no new numbers


def export(exercises: list[str], versions: int, out: Path) -> list[Path]:
    """Write a paper for each version, and one key. The same request gives the same quiz."""
    if not 1 <= versions <= len(LETTERS):
        raise ValueError(_("--versions is a number from 1 to {most}.").format(most=len(LETTERS)))
    ids = selected(exercises)
    if not ids:
        raise ValueError(_("Name the exercises for the quiz, such as 4.1.3 4.4.2."))
    if versions > 1 and not any(exercise(id).varies for id in ids):
        message = _(
            "The numbers in {ids} never change, so the papers would be alike. "
            "Add an exercise that varies, or use --versions 1."
        )
        raise ValueError(message.format(ids=", ".join(ids)))
    columns = [variants(id, versions) for id in ids]
    papers = dict(zip(LETTERS, zip(*columns, strict=True), strict=False))
    # Named after its exercises, so that one quiz's papers never lie beside another's key.
    stem = "_".join([in_edition("quiz"), *ids[:3]]) + (
        f"_{crc32(str(ids).encode()):08x}" if ids[3:] else ""
    )
    files = {f"{stem}_{letter}.docx": _paper(letter, paper) for letter, paper in papers.items()}
    return save(files | {f"{stem}_key.docx": _key(papers)}, out)


def variants(id: str, count: int) -> list[Exercise]:
    """Variants with different numbers and, as far as they can be had, different answers."""
    if not exercise(id).varies:
        return [exercise(id, f"quiz {n}") for n in range(count)]
    found: list[Exercise] = []
    while len(found) < count:
        numbers = [other.question.drawn for other in found]
        answers = {other.answer_text for other in found}
        spare = None
        for attempt in range(PATIENCE):
            candidate = exercise(id, f"quiz {len(found)} {attempt}")
            if candidate.question.drawn not in numbers:
                spare = candidate
                if candidate.answer_text not in answers or attempt >= 20:
                    break
        if spare is None:
            message = _("Exercise {id} has only {count} sets of numbers. Ask for fewer versions.")
            raise ValueError(message.format(id=id, count=len(found)))
        found.append(spare)
    return found


def _with_marks(heading: str, question: Exercise) -> str:
    count = len(question.question.parts)
    text = _("{heading} [1 mark]") if count == 1 else _("{heading} [{count} marks]")
    return text.format(heading=heading, count=count)


def _paper(letter: str, questions: tuple[Exercise, ...]) -> bytes:
    title = _("Quiz, version {letter}").format(letter=letter)
    blanks = _("Name: {blank}  Student id: {blank}").format(blank="_" * 22)
    marks = _("Each part is worth one mark. Marks: {blank} out of {total}").format(
        blank="_" * 6, total=sum(len(question.question.parts) for question in questions)
    )
    blocks: list[Block] = [E.h1(title), E.p(blanks), E.p(marks)]
    for number, question in enumerate(questions, 1):
        blocks += [E.h2(_with_marks(_("Question {number}").format(number=number), question))]
        blocks += prompt_blocks(question)
        blocks += [E.p(ANSWER_SPACE) for __ in question.question.parts]
    return document(title, blocks)


def _key(papers: dict[str, tuple[Exercise, ...]]) -> bytes:
    title = _("Answer key")
    blocks: list[Block] = []
    for letter, questions in papers.items():
        blocks += [E.p(NEW_PAGE)] * bool(blocks)
        blocks.append(E.h1(_("Answer key, version {letter}").format(letter=letter)))
        for number, question in enumerate(questions, 1):
            heading = _("Version {letter}, question {number} (exercise {id})")
            heading = heading.format(letter=letter, number=number, id=question.id)
            blocks.append(E.h2(_with_marks(heading, question)))
            blocks += solution_blocks(question)
    return document(title, blocks)
