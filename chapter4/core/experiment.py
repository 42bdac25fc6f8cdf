"""An experiment (§4.4): the probability p(x|θ) of each observation x in each state θ."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import numpy as np

from chapter4.core import samples
from chapter4.core.display import MAX_COLUMNS, Line, Result, Table, Title, abridged, immutable, warn
from chapter4.core.inputs.entries import (
    check_not_negative,
    is_numeric,
    misses_one,
    normalised,
    to_shares,
    total_text,
)
from chapter4.core.inputs.reports import read_reports
from chapter4.core.inputs.tables import grid
from chapter4.core.labels import Labels, Numbering, numbered, positions
from chapter4.core.language import _
from chapter4.core.numbers.arrays import Array, Exact, Floats, Values
from chapter4.core.problem import Problem


@immutable
class Experiment(Result):
    """A likelihood table, with a row for each state and a column for each observation.

    >>> forecast = Experiment([[0.8, 0.2], [0.2, 0.8]], observations=["dry", "wet"])
    >>> forecast.likelihood[0, 1]
    1/5
    """

    states: Labels | None  # None if the rows simply follow the problem's states
    observations: Labels
    entries: Array
    _relative: Array | None = None  # each column over its largest, where floats could underflow
    _rates: Array | None = None  # of a binomial, from which its exact table can be made again
    _implied: Array | None = None  # the prior behind a report that was given as posteriors …
    _rounding: Any = 0  # … and how far the rounding of those numbers may have moved it

    def __init__(self, likelihood: Any, observations: Any = None) -> None:
        table = grid(likelihood, observations)
        rows = table.rows
        table = (
            table.with_rows(None, "θ", "states").T.with_rows(observations, "x", "observations").T
        )
        states, seen = table.rows or (), table.columns or ()

        def place(i: int, k: int) -> str:
            return f"p({seen[k]}|{states[i]})"

        p = to_shares(table.cells, place, is_numeric(likelihood))
        totals = p.sum(axis=1)
        if (wrong := misses_one(totals)).any():
            message = _("The likelihoods for state {state} sum to {total}, not 1. {mend}")
            mend = _("Each row must give the probability of every observation in one state.")
            if not misses_one(p.sum(axis=0)).any():
                mend = _turned_round()
            i = int(np.argmax(wrong))
            total = total_text(totals.values[i])
            raise ValueError(message.format(state=states[i], total=total, mend=mend))
        named = rows if rows is None or isinstance(rows, Numbering) else states
        vars(self).update(states=named, observations=seen, entries=normalised(p, totals))

    @staticmethod
    def binomial(n: int, rates: Any) -> Experiment:
        """Count the successes in n draws, with a rate of success for each state.

        >>> Experiment.binomial(2, [0.3, 0.7]).likelihood[0].tolist()
        [49/100, 21/50, 9/100]
        """
        states, q = samples.by_state(rates, _("the rates"))
        labels = states or numbered("θ", q.shape[0])
        check_not_negative(1 - q, lambda i: _("1 − the rate for {label}").format(label=labels[i]))
        p, relative = samples.binomial(n, q)
        return _made(states, range(n + 1), p, _relative=relative, _rates=q)

    @staticmethod
    def hypergeometric(n: int, lot: int, faulty: Any) -> Experiment:
        """Count the faulty among n drawn without replacement; `faulty` has each state's number.

        >>> Experiment.hypergeometric(2, 10, [1, 5]).likelihood[1].tolist()
        [2/9, 5/9, 2/9]
        """
        states, counts = samples.by_state(faulty, "faulty")
        p = samples.hypergeometric(n, lot, counts)
        return _made(states, range(p.shape[1]), p)

    @staticmethod
    def from_posteriors(marginal: Any, posteriors: Any) -> Experiment:
        """From P(x) and P(θ|x), both keyed by observation: p(x|θ) = P(x)·P(θ|x) / Σ_x of those.

        >>> report = {"good": [0.9, 0.1], "bad": [0.4, 0.6]}
        >>> Experiment.from_posteriors({"good": 0.5, "bad": 0.5}, report).likelihood[0].tolist()
        [9/13, 4/13]
        """
        states, seen, m, after, rounding = read_reports(marginal, posteriors)
        joint, prior = after.T * m, m @ after
        never = Exact((prior.values == 0).astype(int))[:, None]  # such a state may have any row
        p = (joint + never * m) / (prior[:, None] + never)
        return _made(states, seen, p, _implied=prior, _rounding=rounding)

    @property
    def likelihood(self) -> Values:
        return self.entries.values

    def exact(self) -> Experiment:
        if isinstance(self.entries, Exact):
            return self
        if self._rates is None:
            return self.changed(entries=self.entries.exact(), _relative=None)
        if (n := len(self.observations) - 1) > samples.MAX_EXACT_DRAWS:
            message = _("Over {limit} draws need float64: use problem.numeric().")
            raise ValueError(message.format(limit=samples.MAX_EXACT_DRAWS))
        return self.changed(entries=samples.binomial(n, self._rates.exact())[0], _relative=None)

    def numeric(self) -> Experiment:
        return self.changed(entries=self.entries.numeric(), _relative=self._rescaled().numeric())

    def _rescaled(self) -> Array:
        p = self.entries
        if not isinstance(p, Exact) or not p.rational:
            return self._relative or p
        return Floats(p.top / np.maximum(p.top.max(axis=0), 1))

    def matched(self, problem: Problem, relative: bool = False) -> Array:
        """p(x|θ) in the problem's order of states and kind of number.

        With `relative`, each column may be scaled, which changes no posterior.
        """
        if isinstance(problem.entries, Floats):
            p = (self._rescaled() if relative else self.entries).like(problem.entries)
        else:
            p = self.exact().entries
        return self._by_state(p, problem)

    def _by_state(self, rows: Array, problem: Problem) -> Array:
        """The rows in the problem's order of states."""
        likelihoods = self._implied is None
        if (
            likelihoods
            and self.states
            and {*self.observations} == {*problem.states} != {*self.states}
        ):
            raise ValueError(_turned_round())
        try:
            if rows.shape[0] != len(problem.states):
                message = _("The experiment is for {rows} states, but the problem has {count}.")
                raise ValueError(message.format(rows=rows.shape[0], count=len(problem.states)))
            if self.states is None:
                return rows
            return rows[positions(self.states, problem.states, _("the experiment's states"))]
        except ValueError as error:
            turned = likelihoods and len(self.observations) == len(problem.states)
            raise ValueError(f"{error} {_turned_round() * turned}".strip()) from None

    def backed(self, problem: Problem) -> Problem:
        """The problem with the prior behind the values after a report: its own, or that implied."""
        if self._implied is None:
            return problem
        for line in self.disagreement(problem):
            warn(line.render(False))
        return problem.changed(_prior=self._by_state(self._implied, problem))

    def disagreement(self, problem: Problem) -> list[Line]:
        """Both priors, if the problem's and the one implied differ by more than rounding."""
        if self._implied is None or problem.prior is None:
            return []
        implied = self._by_state(self._implied, problem)
        gaps = (implied - problem.pi).settled().exact().values
        if all(gap.is_number and abs(gap) <= self._rounding for gap in gaps):
            return []
        message = _(
            "The report's numbers imply the prior {implied}, but the problem has {own}. Values "
            "after the report use the first, and the value without it the second."
        )
        return [Line(message, implied=tuple(implied.values), own=tuple(problem.pi.values))]

    def working(self) -> list[Line | Table]:
        states = self.states or numbered("θ", self.entries.shape[0])

        def line(name: Any, cell: Callable[[int], Any]) -> list[Any]:
            return [name, *abridged(len(self.observations), cell, MAX_COLUMNS)]

        def row(i: int) -> list[Any]:
            return line(states[i], lambda k: self.entries[i, k].item())

        header, rows = line(_("state"), self.observations.__getitem__), abridged(len(states), row)
        return [Title(_("Likelihoods p(x|θ)")), Table(header, rows)]


def _made(states: Labels | None, seen: Any, p: Array, **more: Any) -> Experiment:
    return Experiment([[1]]).changed(states=states, observations=tuple(seen), entries=p, **more)


def _turned_round() -> str:
    return _(
        "The table seems turned round. Are these posteriors, P(state | report)? Then use "
        "c4.Experiment.from_posteriors(marginal, posteriors). Transpose it only if they are "
        "likelihoods, P(report | state)."
    )
