"""Arithmetic written out for a solution, as on a blackboard.

A step is a formula, to go between $ signs. A list or a table of steps is a paragraph of its own.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any

import sympy as sp

import chapter4 as c4
from chapter4.tutor import Grid
from chapter4.tutor.authoring.wording import rounded, shown


@dataclass(frozen=True)
class Working:
    """Text that is written only when a solution is opened, and so in its reader's language."""

    write: Callable[[], str]

    def _latex(self, printer: object) -> str:
        return self.write().replace("\\frac", "\\dfrac")  # a fraction in a line is hard to read


def _is_exact(number: Any) -> bool:
    return isinstance(number, int | sp.Rational) or bool(number == 0)


def _is_short(number: Any) -> bool:
    return _is_exact(number) and 10**8 % sp.Rational(number).q == 0


def _number(number: Any) -> str:
    if _is_short(number):
        return shown(number)
    return str(sp.latex(number)) if _is_exact(number) else rounded(number, 4).removesuffix(".0000")


def _filled(template: str, numbers: Sequence[Any]) -> str:
    text, *pieces = template.split("#")
    for number, after in zip(numbers, pieces, strict=True):
        written = _number(number)
        signed = number < 0 and text.endswith(("+ ", "- ", "\\times "))
        raised = after.startswith("^") and not written.replace(".", "").isdigit()
        text += (f"\\left({written}\\right)" if signed or raised else written) + after
    return text


def formula(template: str, *numbers: Any) -> Working:
    """TeX with a number in place of each #, in brackets where it needs them."""
    return Working(lambda: _filled(template, numbers))


def step(result: Any, template: str, *numbers: Any, places: int = 4) -> Working:
    """A formula and what it comes to.

    >>> print(shown(step(sp.Rational(7, 3), "# - # / 3", 2, -1)))
    2 - \\left(-1\\right) / 3 = \\dfrac{7}{3} \\approx 2.3333
    """

    def write() -> str:
        text = _filled(template, numbers)
        exact = _is_exact(result) and all(map(_is_exact, numbers))
        if exact and _is_short(result):
            return f"{text} = {shown(result)}"
        if exact and result.q < 1000 and _number(result) != text:
            text += f" = {_number(result)}"
        return f"{text} \\approx {rounded(result, places)}"

    return Working(write)


def _slots(slot: str, joint: str, values: Sequence[Any]) -> str:
    return joint.join([slot] * len(values))


def total(values: Sequence[Any]) -> Working:
    return step(sum(values), _slots("#", " + ", values), *values)


def mean(values: Sequence[Any]) -> Working:
    template = f"({_slots('#', ' + ', values)}) / {len(values)}"
    return step(sp.Rational(sum(values), len(values)), template, *values)


def difference(first: Any, second: Any) -> Working:
    return step(first - second, "# - #", first, second)


def quotient(top: Any, bottom: Any) -> Working:
    return step(sp.S(top) / bottom, "\\frac{#}{#}", top, bottom)


def share(part: Any, rest: Any) -> Working:
    """One of two amounts over their sum. It is also the t at which part·(1 − t) = rest·t."""
    return step(sp.S(part) / (part + rest), "\\frac{#}{# + #}", part, part, rest)


def dot(weights: Iterable[Any], values: Iterable[Any]) -> Any:
    return sum(w * x for w, x in zip(weights, values, strict=True))


def weighted(weights: Sequence[Any], values: Sequence[Any]) -> Working:
    pairs = list(zip(weights, values, strict=True))
    return step(dot(weights, values), _slots("# \\times #", " + ", pairs), *chain(*pairs))


def given_x(joint: Sequence[Any], losses: Sequence[Any]) -> Working:
    """A posterior expected loss, worked from prior × likelihood with the division left to last."""
    pairs = list(zip(joint, losses, strict=True))
    terms = _slots("# \\times #", " + ", pairs)
    return step(dot(joint, losses) / sum(joint), f"({terms}) / #", *chain(*pairs), sum(joint))


def variance(weights: Sequence[Any], values: Sequence[Any]) -> Working:
    mu = dot(weights, values)
    terms = [(w, x, mu) for w, x in zip(weights, values, strict=True)]
    result = sum(w * (x - mu) ** 2 for w, x, mu in terms)
    return step(result, _slots("#(# - #)^2", " + ", terms), *chain(*terms))


def _extreme(pick: Callable[[Any], Any], values: Iterable[Any]) -> Working:
    decimals = [x if _is_short(x) else float(x) for x in values]
    return step(pick(decimals), f"\\{pick.__name__}({_slots('#', ', ', decimals)})", *decimals)


def largest(values: Iterable[Any]) -> Working:
    return _extreme(max, values)


def smallest(values: Iterable[Any]) -> Working:
    return _extreme(min, values)


def bullets(steps: Iterable[tuple[str, Any]]) -> str:
    items = [f"- {label}: ${shown(work)}$" for label, work in steps]
    return ("\n\n" if any("frac" in item for item in items) else "\n").join(items)


def lines(steps: Mapping[Any, Any]) -> Working:
    """A list with a line for each label."""
    return Working(lambda: bullets((shown(label), work) for label, work in steps.items()))


def per_action(work: Callable[[Any], Any], problem: c4.Problem) -> Working:
    """The same work on the column of every action."""
    return lines({a: work(list(x)) for a, x in zip(problem.actions, problem.table.T, strict=True)})


def per_state(work: Callable[[Any], Any], problem: c4.Problem) -> Working:
    """The same work on the row of every state."""
    return lines({s: work(list(x)) for s, x in zip(problem.states, problem.table, strict=True)})


def expected(weights: Sequence[Any], problem: c4.Problem) -> Working:
    return per_action(lambda column: weighted(weights, column), problem)


def table(rows: Sequence[Any], columns: Sequence[Any], work: Callable[[int, int], Any]) -> Grid:
    """A table with the step `work(i, j)` in row i and column j."""

    def cell(i: int, j: int) -> Working:
        return Working(lambda: f"${shown(work(i, j))}$")

    cells = [[cell(i, j) for j in range(len(columns))] for i in range(len(rows))]
    return Grid(cells, rows, columns)


def regrets(problem: c4.Problem) -> Grid:
    """Each outcome against the best one in its state."""

    def work(i: int, j: int) -> Working:
        row = problem.table[i]
        if problem.sense == "loss":
            return difference(row[j], min(row))
        return difference(max(row), row[j])

    return table(problem.states, problem.actions, work)


def sales(problem: c4.Problem, price: int, cost: int) -> Grid:
    """Takings less costs, where a state is a demand and an action is a stock."""
    demands: Sequence[Any] = problem.states
    stocks: Sequence[Any] = problem.actions

    def work(i: int, j: int) -> Working:
        numbers = price, min(demands[i], stocks[j]), cost, stocks[j]
        return step(problem.table[i, j], "# \\cdot # - # \\cdot #", *numbers)

    return table(demands, stocks, work)


def products(states: Sequence[Any], prior: Sequence[Any], chances: Sequence[Any]) -> Working:
    """Prior × likelihood for one observation."""
    return lines({s: weighted([p], [f]) for s, p, f in zip(states, prior, chances, strict=True)})


def normalised(states: Sequence[Any], weights: Sequence[Any]) -> Working:
    return lines({s: quotient(w, sum(weights)) for s, w in zip(states, weights, strict=True)})


def odds(prior: Any, chance: Any, otherwise: Any, count: int) -> Working:
    """The odds of a state after each of so many like observations."""
    template, numbers = (
        "\\frac{#}{#} \\times \\left(\\frac{#}{#}\\right)^{#}",
        (prior, 1 - prior, chance, otherwise),
    )
    start, ratio = prior / (1 - prior), chance / otherwise
    return lines({n: step(start * ratio**n, template, *numbers, n) for n in range(1, count + 1)})


def integral(function: Any, antiderivative: Any, result: Any) -> Working:
    """An integral over θ from 0 to infinity."""
    template = "\\displaystyle \\int_0^\\infty {}\\, d\\theta = \\left[{}\\right]_0^\\infty = {}"
    return Working(
        lambda: template.format(
            shown(function), sp.latex(antiderivative, ln_notation=True), sp.latex(result)
        )
    )


def joint(prior: Sequence[Any], likelihood: Grid) -> Grid:
    """Prior × likelihood for every observation."""
    chances = likelihood.entries
    return table(
        likelihood.rows, likelihood.columns, lambda i, x: weighted([prior[i]], [chances[i][x]])
    )


def r_prime(prior: Sequence[Any], likelihood: Grid, problem: c4.Problem) -> Working:
    """For each observation and action, the outcomes weighted by a column of `joint`."""
    steps = {}
    for x, seen in enumerate(likelihood.columns):
        weights = [p * row[x] for p, row in zip(prior, likelihood.entries, strict=True)]
        for action, outcomes in zip(problem.actions, problem.table.T, strict=True):
            steps[seen, action] = weighted(weights, outcomes)
    return lines(steps)
