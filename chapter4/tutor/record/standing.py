"""What a record comes to for one exercise. The ticks and the grade are both worked out here."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache

from chapter4.core.language import _, language, using
from chapter4.tutor.answers.typed import plain
from chapter4.tutor.authoring.draws import digest
from chapter4.tutor.authoring.recipe import Recipe
from chapter4.tutor.marking import Mark, Status, mark, mark_format_1
from chapter4.tutor.record.records import HINT, SOLUTION, Asked, Record, Step

QUICK = 30  # seconds: a wrong answer this soon after another was hardly worked out


@dataclass
class Standing:
    """Tries are counted part by part, up to the first right one. Unreadable text is no try."""

    marks: dict[str, Status] = field(default_factory=dict)  # the best at each part that was tried
    answers: dict[str, str] = field(default_factory=dict)  # what earned each, as JSON
    score: float | None = 0  # the share of graded parts that are right; None is to be settled
    note: str = ""
    tries: int = 0
    wrong: int = 0
    run: int = 0  # the most wrong answers to one part in quick succession
    slips: dict[str, str] = field(default_factory=dict)  # the replies, by a name for the slip
    solved_at: float = 0  # when the last of the right parts became right
    hints: int = 0
    opened_at: float | None = None  # the solution

    @property
    def solution_first(self) -> bool:
        """Whether a right answer came only after the solution was opened."""
        return self.opened_at is not None and self.opened_at < self.solved_at


@lru_cache(256)
def identify(recipe: Recipe, student: str) -> Asked:
    question = recipe.variant(student)
    with using("en"):
        texts = [*question.story, *(part.text for part in question.parts.values())]
        texts += (text for part in question.parts.values() for text in part.options.values())
        words = f"{digest(' '.join(map(str, texts))):016x}"[:10]
    return Asked(recipe.id, recipe.version, question.fingerprint, question.shown, words)


def standing(record: Record, id: str, versions: Mapping[int, Recipe]) -> Standing:
    """Mark every attempt again, against the version that it answered. The best counts."""
    steps = record.of(id)
    attempts: dict[int, list[Step]] = {}
    for step in steps:
        if step.is_attempt:
            attempts.setdefault(step.asked.version, []).append(step)
    each = [
        _of_version(versions[version], record.student, found)
        if version in versions
        else Standing(note=_changed(id))
        for version, found in sorted(attempts.items(), reverse=True)
    ]
    best = max(each, key=lambda found: found.score or 0, default=Standing())
    if best.score != 1 and any(found.note == _changed(id) for found in each):
        best = replace(best, score=None, note=_changed(id))
    best.hints = len({step.given for step in steps if step.what == HINT})
    best.opened_at = next((step.time for step in steps if step.what == SOLUTION), None)
    return best


def _of_version(recipe: Recipe, student: str, attempts: list[Step]) -> Standing:
    question, now = recipe.variant(student), identify(recipe, student)
    found, doubted, mended = Standing(), set[str](), set[str]()
    counted: set[tuple[str, str]] = set()
    runs: dict[str, tuple[float, int]] = {}  # by part: the last wrong try's time, and its run
    for step in attempts:
        letter, then = step.what, step.asked
        if found.marks.get(letter) == "correct":
            continue
        if then.numbers != now.numbers or letter not in question.parts:
            doubted.add(letter)
            continue
        if question.parts[letter].kind.graded:
            result = _marked(recipe, student, step, language())
        else:  # a function, which cannot be saved
            result = Mark("correct" if step.ticked else "wrong")
        right = result.status == "correct"
        if then.shown not in ("", now.shown) and not (right and step.ticked):
            doubted.add(letter)
            continue
        if step.ticked and not right:
            (mended if then.words == now.words else doubted).add(letter)
        if result.status not in ("correct", "wrong") or (letter, step.given) in counted:
            continue
        counted.add((letter, step.given))
        found.marks[letter], found.answers[letter] = result.status, step.given
        found.tries += 1
        if right:
            found.solved_at = step.time
            continue
        found.wrong += 1
        last, run = runs.get(letter, (step.time, 0))
        runs[letter] = step.time, run + 1 if step.time - last <= QUICK else 1
        found.run = max(found.run, runs[letter][1])
        # A reply may hold the student's own numbers; its template is the same for everyone.
        names = {str(slip.reply): slip.reply.template for slip in question.parts[letter].slips}
        found.slips |= {names.get(reply, reply): reply for reply in result.slips}
    graded = {letter for letter, part in question.parts.items() if part.kind.graded}
    correct = {letter for letter, status in found.marks.items() if status == "correct"}
    found.score = len(graded & correct) / max(len(graded), 1)
    if doubted - correct:
        found.note = _changed(recipe.id)
    elif mended - correct:
        message = _("{id} was ticked, but is wrong by today's checker, or the file was edited")
        found.note = message.format(id=recipe.id)
    return found


def _changed(id: str) -> str:
    message = _("{id} is not marked: its question has changed since, or the file was edited")
    return message.format(id=id)


@lru_cache(4096)
def _marked(recipe: Recipe, student: str, step: Step, language: str) -> Mark:
    try:
        typed = plain(json.loads(step.given))  # within the checker's limits: files get edited
    except ValueError:
        return Mark("unreadable")
    part = recipe.variant(student).parts[step.what]
    if not step.asked.words:
        return mark_format_1(part, typed)
    return mark(part, typed, recipe.sample.parts.get(step.what) if student else None)
