"""From what was typed on the Solve page to the working of your_own_problem, step by step."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from html import escape
from typing import Any

import numpy as np
import sympy as sp

import chapter4 as c4
from chapter4.core.display import Line, Result, Table
from chapter4.core.inputs.reader import clean, read
from chapter4.core.inputs.tables import grid
from chapter4.core.labels import numbered, read_labels
from chapter4.core.language import _
from chapter4.core.numbers.scalars import exact, unreadable
from chapter4.publish.site.prose import to_html
from chapter4.publish.site.solving.sheet import Sheet, without_code

USUAL = {"optimism": "0.5", "confidence": "0.8", "aversion": "0.5", "cost": "0"}


@dataclass(frozen=True)
class Form:
    """The page's fields, as they were typed."""

    table: list[list[str]]
    sense: str = ""  # "payoff" or "loss"
    rows: str = "actions"
    prior: str = ""
    given: str = ""  # the field that holds the experiment, if there is one
    likelihoods: Any = None
    posteriors: Any = None
    cost: str = ""
    optimism: str = ""
    confidence: str = ""
    aversion: str = ""
    utility: str = ""
    state: str = ""

    def number(self, field: str, name: str) -> sp.Expr:
        return exact(clean(getattr(self, field)) or USUAL[field], name)


class Refused(Exception):
    """A field, and what is wrong with it."""


@contextmanager
def reading(field: str) -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        raise Refused(field, without_code(str(error))) from None


def solve(**fields: Any) -> dict[str, str]:
    """The working as HTML; or the field that cannot be read, and why."""
    form = Form(**fields)
    try:
        problem = _problem(form)
        with reading(form.given):
            experiment = _experiment(form, problem) if form.given else None
    except Refused as refusal:
        return dict(zip(("field", "error"), refusal.args, strict=True))
    return {"html": "".join(_steps(form, problem, experiment))}


def _problem(form: Form) -> c4.Problem:
    with reading("sense"):
        if form.sense not in ("payoff", "loss"):
            raise ValueError(_("Say whether the numbers are payoffs or losses."))
    letters = "aθ" if form.rows == "actions" else "θa"
    sizes = len(form.table), len(form.table[0])
    with reading("table"):
        sheet = Sheet(form.table, *map(numbered, letters, sizes))
        problem = c4.Problem(**{form.sense: sheet}, rows=form.rows)
    if clean(form.prior):
        with reading("prior"):
            problem = c4.Problem(**{form.sense: sheet}, rows=form.rows, prior=_listed(form.prior))
    return problem.exact()


def _listed(text: str) -> list[str]:
    """Numbers in a line. Spaces part them only where nothing else does: 33 1/3% is one number."""
    text = clean(re.sub(r"[\t\n]", ";", text.strip())).strip("()[] ")
    marks = next((mark for mark in ("[;、]", ",") if re.search(mark, text)), "(?<!/) (?![%/])")
    cells = re.split(marks, text)
    return [cell for cell in cells if cell.strip()]


def _experiment(form: Form, problem: c4.Problem) -> c4.Experiment:
    cells = getattr(form, form.given)
    seen = numbered("x", max(len(cells), len(cells[0])))
    if form.given == "likelihoods":
        experiment = c4.Experiment(Sheet(cells, problem.states, seen)).exact()
    else:
        names = zip(cells[0], ["", "P(x)", *problem.states, *[""] * len(cells[0])], strict=False)
        header = [typed if clean(typed) else str(usual) for typed, usual in names]
        table = grid(Sheet([header, *cells[1:]], seen, ())).with_rows(None, "x", "observations")
        states = read_labels((table.columns or ())[1:], "states")
        rows = dict(zip(table.rows or (), table.cells, strict=True))
        experiment = c4.Experiment.from_posteriors(
            {x: row[0] for x, row in rows.items()},
            {x: dict(zip(states, row[1:], strict=True)) for x, row in rows.items()},
        )
    experiment.matched(problem)
    return experiment


def _steps(form: Form, problem: c4.Problem, experiment: c4.Experiment | None) -> Iterator[str]:
    both = Line(
        _("Actions: {actions}. States: {states}."),
        actions=list(problem.actions),
        states=list(problem.states),
    )
    yield _heading(_("Is this the table that you meant?")) + _html(both, problem)
    yield _heading(_("Can any action be ruled out?")) + _html(c4.dominance(problem))
    yield _heading(_("What does each criterion choose?"))
    yield _tried(lambda: _criteria(problem, form.number("optimism", _("the optimism"))))

    if problem.prior is None and experiment and form.given == "posteriors":
        yield _note(_("No prior was given: from here on, it is the one that the report implies."))
        problem = experiment.backed(problem)
    elif problem.prior is None:
        yield _note(_("No prior was given: from here on, the states are equally likely."))
        problem = problem.with_prior([sp.Rational(1, len(problem.states))] * len(problem.states))

    yield _heading(_("What if you are cautious?"))
    trust, aversion = ("confidence", _("the confidence")), ("aversion", _("the aversion"))
    yield _tried(lambda: _folded(c4.hodges_lehmann(problem, form.number(*trust))))
    yield _tried(lambda: _folded(c4.mean_variance(problem, form.number(*aversion), "sd")))
    yield _tried(lambda: _folded(c4.bernoulli(problem.numeric(), _utility(form.utility, problem))))

    if experiment:
        yield _heading(_("What should you do after an observation?")) + _html(experiment)
        yield _tried(lambda: _html(c4.extensive_form(problem, experiment)))
    yield _heading(_("What is information worth?"))
    yield _tried(lambda: _worth(form, problem, experiment))
    if len(problem.states) > 1:
        yield _heading(_("How far can the prior move?"))
        yield _tried(lambda: _switches(problem, form.state))


def _criteria(problem: c4.Problem, optimism: sp.Expr) -> str:
    criteria = c4.compare(problem, optimism)
    return _html(criteria) + "".join(map(_folded, criteria.values()))


def _utility(typed: str, problem: c4.Problem) -> sp.Lambda:
    """The student's own, or a cautious one that is fitted to the range of the table."""
    y, gains = sp.Symbol("y", real=True), problem.gains().values
    if not clean(typed):
        return sp.Lambda(y, -sp.exp((gains.min() - y) / (np.ptp(gains) or 1)))
    try:
        return sp.Lambda(y, read(typed.rpartition("=")[2], {"y": y, "x": y}))
    except ValueError as cause:
        raise unreadable(_("the utility"), typed, cause) from None


def _worth(form: Form, problem: c4.Problem, experiment: c4.Experiment | None) -> str:
    rows = [[_("perfect information (EVPI)"), c4.evpi(problem)]]
    header = [_("information"), _("worth")]
    if not experiment:
        return _html(Table(header, rows))
    cost = form.number("cost", _("the price"))
    rows.append([_("your experiment (EVSI)"), c4.evsi(problem, experiment)])
    shown = _html(Table(header, rows), c4.value_of_information(problem, experiment, cost))
    offer = {_("pay, observe, then act"): (experiment, cost)}
    tree = _tried(lambda: _html(c4.roll_back(c4.Tree.from_problem(problem, offer))))
    title = _("The decision tree")
    return f"{shown}<details><summary>{title}</summary>{tree}</details>"


def _switches(problem: c4.Problem, name: str) -> str:
    state = next((s for s in problem.states if str(s) == name.strip()), problem.states[0])
    p = sp.Symbol("p")
    words = _(
        "Let {state} have the probability p, which is now {now}, while the other states share "
        "the rest in their present proportions."
    )
    now = Line(words, state=state, now=problem.pi[problem.states.index(state)].item())
    return _html(now, c4.sensitivity(c4.bayes(problem.with_chance(state, p)), p, 0, 1))


def _html(*blocks: Result | Line | Table) -> str:
    texts = (b._repr_markdown_() if isinstance(b, Result) else b.render(True) for b in blocks)
    return to_html("\n\n".join(texts))


def _folded(choice: c4.Choice) -> str:
    """A criterion and what it chooses, which open to show the working."""
    title, *working = choice.working()
    best = Line("{actions}", actions=list(choice.best))
    name, chosen = (to_html(line.render(True), inline=True) for line in (title, best))
    return f"<details><summary>{name} <span>→ {chosen}</span></summary>{_html(*working)}</details>"


def _tried(work: Callable[[], str]) -> str:
    """One step's trouble does not stop the others."""
    try:
        return work()
    except ValueError as error:
        return _note(without_code(str(error)), "bad")


def _heading(text: str) -> str:
    return f"<h2>{escape(text)}</h2>"


def _note(text: str, tone: str = "warn") -> str:
    return f'<p class="note {tone}">{escape(text)}</p>'
