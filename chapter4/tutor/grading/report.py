"""The lecturer's tables: the marks, how each student worked, and what the class found hard."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any

from chapter4.core.language import N_, _
from chapter4.tutor.catalogue import recipe
from chapter4.tutor.grading.revision import teach_again
from chapter4.tutor.grading.roster import Student
from chapter4.tutor.record.standing import Standing
from chapter4.tutor.verdict import unescaped

Table = list[list[Any]]  # the first row has the headings
UNSETTLED = "?"
GUESSES = 3  # so many wrong answers in quick succession are a run of guesses
OUTCOMES = (
    N_("right first time"),
    N_("right later"),
    N_("right after the solution"),
    N_("not all right"),
    N_("not tried"),
)


@dataclass
class Row:
    student: Student
    work: dict[str, Standing] = field(default_factory=dict)
    files: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def at(self, id: str) -> Standing:
        return self.work.get(id, Standing())


@dataclass
class Report:
    exercises: list[str]
    rows: list[Row]
    named: bool  # whether there is a roster

    def marks(self) -> Table:
        table = [[*self._who(), *self.exercises, _("total"), _("files"), _("notes")]]
        for row in self.rows:
            scores = [row.at(id).score for id in self.exercises]
            total = _score(sum(score or 0 for score in scores))
            texts = ("; ".join(row.files), "; ".join(dict.fromkeys(row.notes)))
            table.append([*self._who(row), *map(_score, scores), total, *texts])
        return table

    def students(self) -> Table:
        headings = [_("total"), *_effort_headings(), _("right after the solution")]
        table = [[*self._who(), *headings, _("runs of guesses")]]
        for row in self.rows:
            work = {id: row.at(id) for id in self.exercises}
            total = _score(sum(found.score or 0 for found in work.values()))
            helped = ", ".join(id for id, found in work.items() if found.solution_first)
            guessed = ", ".join(id for id, found in work.items() if found.run >= GUESSES)
            table.append([*self._who(row), total, *_effort([*work.values()]), helped, guessed])
        return table

    def tries(self) -> Table:
        headings = [_("exercise"), _("mark"), *_effort_headings()[:-1], _("solution")]
        table = [[*self._who(), *headings, _("guesses in a run")]]
        for row in self.rows:
            for id in self.exercises:
                if (found := row.at(id)) != Standing():
                    run = found.run if found.run >= GUESSES else ""
                    cells = [id, _score(found.score), *_effort([found])[:-1], _solution(found), run]
                    table.append([*self._who(row), *cells])
        return table

    def hardest(self) -> Table:
        """By the share of those who tried that were right first time, and then by the mean mark."""
        ranked = []
        for id in self.exercises:
            work = [row.at(id) for row in self.rows if row.files and row.at(id).score is not None]
            counts = Counter(map(_outcome, work))
            tried = len(work) - counts[OUTCOMES[-1]]
            mean = sum(found.score or 0 for found in work) / tried if tried else 0
            cells = [id, _(recipe(id).title), *(counts[outcome] for outcome in OUTCOMES)]
            cells += [round(mean, 2) if tried else "", *_effort(work), teach_again(id)]
            ranked.append(((counts[OUTCOMES[0]] / tried if tried else 2, mean), cells))
        headings = [_("exercise"), _("title"), *map(_, OUTCOMES), _("mean mark of those who tried")]
        headings += [*_effort_headings(), _("teach again")]
        return [headings, *(cells for __, cells in sorted(ranked, key=lambda pair: pair[0]))]

    def slips(self) -> Table:
        """Each slip with those who made it on the way, whether or not they then got it right."""
        made: dict[tuple[str, str], tuple[str, list[str]]] = {}
        for id in self.exercises:
            for row in self.rows:
                for name, reply in row.at(id).slips.items():
                    who = made.setdefault((id, name), (unescaped(reply), []))[1]
                    who.append(" ".join(row.student).strip())
        table = [
            [len(who), id, reply, "; ".join(who), teach_again(id)]
            for (id, __), (reply, who) in sorted(made.items(), key=lambda item: -len(item[1][1]))
        ]
        return [[_("students"), _("exercise"), _("slip"), _("who"), _("teach again")], *table]

    def _who(self, row: Row | None = None) -> list[Any]:
        return list(row.student if row else (_("student"), _("name")))[: 1 + self.named]


def _score(score: float | None) -> float | str:
    return UNSETTLED if score is None else int(score) if score % 1 == 0 else round(score, 2)


def _effort_headings() -> list[str]:
    return [_("tries"), _("wrong tries"), _("hints"), _("solutions opened")]


def _effort(work: list[Standing]) -> list[int]:
    each = [(found.tries, found.wrong, found.hints, found.opened_at is not None) for found in work]
    return [sum(counts[i] for counts in each) for i in range(4)]


def _solution(found: Standing) -> str:
    if found.opened_at is None:
        return ""
    if found.solution_first:
        return _("opened before the right answer")
    return _("opened after the right answer") if found.score == 1 else _("opened, and not solved")


def _outcome(found: Standing) -> str:
    first_time, later, helped, not_right, untried = OUTCOMES
    if found.score == 1:
        return helped if found.solution_first else later if found.wrong else first_time
    return untried if found == Standing() else not_right
