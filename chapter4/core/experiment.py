"""An experiment (§4.4): the probability p(x|θ) of each observation x in each state θ."""

from __future__ import annotations

import math
from collections.abc import Iterator
from numbers import Integral
from typing import Any

import numpy as np

from .arrays import Array, Exact, Floats, Values
from .display import GAP, MAX_COLUMNS, Line, Result, Table, Title, abridge
from .entries import (
    check_not_negative,
    is_list,
    is_numeric,
    misses_one,
    normalised,
    place_in,
    to_shares,
    total_text,
    vector,
)
from .labels import Labels, Numbering, keys_of, numbered, positions, read_labels
from .language import _
from .numbers import EPS
from .problem import Problem
from .tables import grid

MAX_EXACT_DRAWS, MAX_DRAWS = 1000, 100_000


class Experiment(Result):
    """A likelihood table, with a row for each state and a column for each observation.

    >>> forecast = Experiment([[0.8, 0.2], [0.2, 0.8]], observations=["dry", "wet"])
    >>> forecast.likelihood[0, 1]
    1/5
    """

    states: Labels | None  # None if the rows simply follow the problem's states
    observations: Labels
    entries: Array
    _relative: Array | None  # each column over its largest entry, where floats could underflow
    _rates: Array | None  # of a binomial, from which its exact table can be made again

    def __init__(self, likelihood: Any, observations: Any = None) -> None:
        table = grid(likelihood, observations)
        rows = table.rows
        table = (
            table.with_rows(None, "θ", "states").T.with_rows(observations, "x", "observations").T
        )
        states, self.observations = table.rows or (), table.columns or ()

        def place(i: int, k: int) -> str:
            return f"p({self.observations[k]}|{states[i]})"

        p = to_shares(table.cells, place, is_numeric(likelihood))
        totals = p.sum(axis=1)
        if (wrong := misses_one(totals)).any():
            message = _("The likelihoods for state {state} sum to {total}, not 1. {mend}")
            mend = _("Each row must give the probability of every observation in one state.")
            if not misses_one(p.sum(axis=0)).any():
                mend = _("The columns do, so the table seems turned round: transpose it.")
            i = int(np.argmax(wrong))
            total = total_text(totals.values[i])
            raise ValueError(message.format(state=states[i], total=total, mend=mend))
        self.states = rows if rows is None or isinstance(rows, Numbering) else states
        self.entries, self._relative, self._rates = normalised(p, totals), None, None

    @staticmethod
    def binomial(n: int, rates: Any) -> Experiment:
        """Count the successes in n draws, with a rate of success for each state.

        >>> Experiment.binomial(2, [0.3, 0.7]).likelihood[0].tolist()
        [49/100, 21/50, 9/100]
        """
        rates = list(rates) if isinstance(rates, Iterator) else rates
        if not is_list(rates) or len(rates) == 0:
            raise ValueError(_("Give the rates as a list, with one for each state."))
        keys, name = keys_of(rates), _("the rates")
        states = read_labels(keys or numbered("θ", len(rates)), name)
        q = vector(rates, states, name, is_numeric(rates))
        check_not_negative(q, place_in(name, states))
        check_not_negative(1 - q, lambda i: _("1 − the rate for {label}").format(label=states[i]))
        limit = MAX_DRAWS if isinstance(q, Floats) else MAX_EXACT_DRAWS
        if not isinstance(n, Integral) or not 0 <= n <= limit:
            message = _(
                "The number of draws must be a whole number from 0 to {exact}, "
                "or to {floats} if the rates are a NumPy array."
            )
            raise ValueError(message.format(exact=MAX_EXACT_DRAWS, floats=MAX_DRAWS))
        return _experiment(states if keys else None, tuple(range(n + 1)), *_binomial(int(n), q), q)

    @property
    def likelihood(self) -> Values:
        return self.entries.values

    def exact(self) -> Experiment:
        if self._rates is None or isinstance(self.entries, Exact):
            entries: Array = self.entries.exact()
        elif (n := len(self.observations) - 1) <= MAX_EXACT_DRAWS:
            entries, __ = _binomial(n, self._rates.exact())
        else:
            message = _("Over {limit} draws need float64: use problem.numeric().")
            raise ValueError(message.format(limit=MAX_EXACT_DRAWS))
        return _experiment(self.states, self.observations, entries, None, self._rates)

    def numeric(self) -> Experiment:
        entries, relative = self.entries.numeric(), self._rescaled().numeric()
        return _experiment(self.states, self.observations, entries, relative, self._rates)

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
        if self.states and set(self.observations) == set(problem.states) != set(self.states):
            raise ValueError(_("The likelihood table seems turned round: transpose it."))
        if p.shape[0] != len(problem.states):
            message = _(
                "The likelihood table has {rows} rows, but the problem has {count} states. "
                "Give it a row for each state; it may be turned round."
            )
            raise ValueError(message.format(rows=p.shape[0], count=len(problem.states)))
        if self.states is None:
            return p
        return p[positions(self.states, problem.states, _("the likelihood's rows"))]

    def working(self) -> list[Line | Table]:
        states = self.states or numbered("θ", self.entries.shape[0])
        columns = abridge(len(self.observations), MAX_COLUMNS)
        header = [GAP if k is None else self.observations[k] for k in columns]
        rows = [
            [GAP if i is None else states[i]]
            + [GAP if None in (i, k) else self.entries[i, k].item() for k in columns]
            for i in abridge(len(states))
        ]
        return [Title(_("Likelihoods p(x|θ)")), Table([_("state"), *header], rows)]


def _experiment(
    states: Labels | None, seen: Labels, p: Array, relative: Array | None, rates: Array | None
) -> Experiment:
    new = object.__new__(Experiment)
    vars(new).update(states=states, observations=seen, entries=p, _relative=relative, _rates=rates)
    return new


def _binomial(n: int, q: Array) -> tuple[Array, Array | None]:
    """C(n, k)·q^k·(1 − q)^(n − k) for each rate q; in floats, through logarithms."""
    k = np.arange(n + 1)
    if isinstance(q, Exact):
        k, yes = k.astype(object), q.top[:, None]
        ways = np.array([math.comb(n, i) for i in k], dtype=object)
        return Exact(ways * yes**k * (q.bottom - yes) ** (n - k), q.bottom**n, q.rational), None
    from scipy.stats import binom

    rates = q.values[:, None]
    logs = np.maximum(binom.logpmf(k, n, rates), -1e300)
    p = binom.pmf(k, n, rates)
    relative = np.exp(logs - np.where(logs.max(0) > -1e300, logs.max(0), 0))
    error = 8 * EPS * (n + 1) * math.log(n + 2)
    return Floats(p, error * p), Floats(relative, error * relative)
