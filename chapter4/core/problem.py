"""A decision problem (§4.0): states θ, actions a, a loss or payoff for each pair, and a prior."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

import sympy as sp

from chapter4.core.bayes_formula import BayesTable, Prior, bayes_table
from chapter4.core.display import (
    MAX_COLUMNS,
    Line,
    Result,
    Table,
    Title,
    abridged,
    entry,
    immutable,
)
from chapter4.core.inputs.entries import is_frame, is_numeric, probabilities, to_array
from chapter4.core.inputs.margins import check_outcomes, without_prior
from chapter4.core.inputs.names import check_headings, symbol_order
from chapter4.core.inputs.tables import grid, tabulated
from chapter4.core.labels import ByLabel, Labels, Numbering, by_label, keys_of, own_labels
from chapter4.core.language import N_, _
from chapter4.core.numbers.arrays import Array, Exact, Floats, Values, read_only
from chapter4.core.numbers.scalars import EPS, exact
from chapter4.core.sense import Sensed
from chapter4.core.utility import Utility, blurs

MOST_EXACT = 2000  # entries of a float64 table that a utility may turn exact


@immutable
class Problem(Result, Sensed):
    """A table of losses or of payoffs, with or without a prior.

    >>> farm = Problem(loss={"hardy": [0.62, 0.19], "thirsty": [1, 0]},
    ...                states=["drought", "normal"], prior=[0.6, 0.4])
    >>> farm.table[0, 0], farm.prior
    (31/50, {'drought': 3/5, 'normal': 2/5})

    The table is a dict from action to outcomes, or a function of (state, action), or a nested
    list, array or DataFrame with `rows="states"` or `rows="actions"`.
    """

    states: Labels
    actions: Labels
    sense: str  # "loss" or "payoff"
    entries: Array  # the table, for formulas
    _prior: Array | None
    title: str | None = None  # if the entries are more than plain losses or payoffs
    averaged: bool = False  # whether they are expectations, as in a normal form
    nonnegative: tuple[sp.Expr, ...] = ()  # formulas that went into it and must not be negative

    def __init__(
        self,
        *,
        loss: Any = None,
        payoff: Any = None,
        states: Any = None,
        actions: Any = None,
        prior: Any = None,
        rows: str | None = None,
    ) -> None:
        if (loss is None) == (payoff is None):
            raise ValueError(_("Give the table as loss= or as payoff=, one of the two."))
        data, sense = (payoff, "payoff") if loss is None else (loss, "loss")
        if callable(data):
            table = tabulated(data, states, actions)
        else:
            if rows is None and isinstance(data, Mapping):
                rows = "actions"
            table = grid(data, actions if rows == "states" else states)
            if rows not in ("states", "actions"):
                message = _('Say what the rows of the table are: rows="states" or rows="actions".')
                raise ValueError(message)
            table = table if rows == "states" else table.T
        sheet, own_prior = is_frame(data), None
        if sheet:
            check_headings(str(rows), data.index.name, data.columns.name)
            table, own_prior = without_prior(table)
        states = _states_of(prior, table.rows) if states is None else states
        table = table.with_rows(states, "θ", "states").T.with_rows(actions, "a", "actions").T
        vars(self).update(states=table.rows, actions=table.columns, sense=sense)

        def place(i: int, j: int) -> str:
            message = _("the entry for state {state} and action {action}")
            return message.format(state=self.states[i], action=self.actions[j])

        entries = to_array(table.cells, place, is_numeric(data))
        priors = [self._read_prior(p, entries) for p in (prior, own_prior) if p is not None]
        if len(priors) == 2 and (priors[0].symbolic or (priors[0] - priors[1]).signs().any()):
            raise ValueError(
                _("The sheet has a prior of its own. To use another, call .with_prior(…).")
            )
        pi = priors[0] if priors else None
        if sheet and isinstance(entries, Floats):
            weights = pi.values if isinstance(pi, Floats) else None
            check_outcomes(self.states, self.actions, entries, weights)
        vars(self).update(entries=entries.exact() if pi and pi.symbolic else entries, _prior=pi)

    def _read_prior(self, prior: Any, entries: Array) -> Array:
        p = probabilities(prior, self.states, _("the prior"), isinstance(entries, Floats))
        if p.symbolic and keys_of(prior) is None:
            return p[symbol_order([x if x.is_Symbol else "" for x in p.values], self.states)]
        return p

    def changed(self, **changes: Any) -> Problem:
        """A copy with some checked attributes replaced. One symbol makes all of it exact."""
        entries, prior = changes.get("entries", self.entries), changes.get("_prior", self._prior)
        if prior is not None:
            entries = entries.exact() if prior.symbolic else entries
            changes |= {"entries": entries, "_prior": prior.like(entries)}
        return super().changed(**changes)

    @property
    def table(self) -> Values:
        """The entries, with a row for each state and a column for each action."""
        return read_only(self.entries.values)

    @property
    def prior(self) -> ByLabel | None:
        return None if self._prior is None else by_label(self.states, self._prior.values)

    @property
    def pi(self) -> Array:
        """The prior, for formulas that cannot do without one."""
        if self._prior is None:
            raise ValueError(_("This needs a prior. Give one with prior= or .with_prior(…)."))
        return self._prior

    @property
    def losses(self) -> Array:
        return self.as_losses(self.entries)

    def gains(self) -> Array:
        """The outcomes as gains, for a method that looks at more than their mean."""
        if self.averaged:
            raise ValueError(
                _(
                    "The entries of a normal form are averages, which hide the spread of outcomes. "
                    "Apply the utility first: normal_form(problem.with_utility(u), experiment)."
                )
            )
        return -self.losses if self.sense == "loss" else self.entries

    def saving(self, now: Array, informed: Array) -> Array:
        """How much better the second of two expected outcomes is. Mere rounding is 0."""
        gap = now - informed if self.sense == "loss" else informed - now
        if isinstance(gap, Floats):  # its error bound is slow to work out, and seldom needed
            if abs(gap.item()) <= 4 * EPS * abs(now.item()):
                return Floats(0.0, lambda: gap.error)
            if abs(gap.item()) > 1e-6 * abs(self.entries.values).max():
                return gap
        return gap.settled()

    def exact(self) -> Problem:
        """The same problem in exact arithmetic."""
        return self.changed(entries=self.entries.exact())

    def numeric(self) -> Problem:
        """The same problem in float64."""
        entries = self.entries.numeric()
        y = entries.values
        irrational = isinstance(self.entries, Exact) and not self.entries.rational
        if irrational and y.max() - y.min() <= 1e-12 * abs(y).max() and self.regret().table.any():
            raise _blurred()
        return self.changed(entries=entries, _prior=self._prior and self._prior.numeric())

    def regret(self) -> Problem:
        """What each action loses against the best one in the same state: l_ij − min_k l_ik."""
        regrets = self.losses - self.losses.min(axis=1)[:, None]
        return self.changed(entries=regrets.settled(), sense="loss", title=N_("Regrets"))

    def with_prior(self, prior: Any) -> Problem:
        return self.changed(_prior=None if prior is None else self._read_prior(prior, self.entries))

    def with_chance(self, state: Any, p: Any) -> Problem:
        """The prior with p for one state. The others share the rest in their present proportions.

        >>> Problem(loss={"a": [1, 2, 3]}, prior=[0.2, 0.2, 0.6]).with_chance("θ1", 0.6).prior
        {'θ1': 3/5, 'θ2': 1/10, 'θ3': 3/10}
        """
        if state not in self.states:
            message = _("There is no state {state}. Choose one of: {states}.")
            known = ", ".join(map(str, self.states))
            raise ValueError(message.format(state=repr(state), states=known))
        p = exact(p) if isinstance(p, str) else p
        rest = {s: chance for s, chance in (self.prior or {}).items() if s != state}
        if not any(rest.values()):  # there is no prior, or it is certain of this state
            rest = {s: 1 for s in self.states if s != state}
        share = (1 - p) / (sum(rest.values()) or 1)
        return self.with_prior({s: share * chance for s, chance in rest.items()} | {state: p})

    def given(self, likelihood: Any) -> Problem:
        """The problem after an observation with this p(x|θ): the posterior becomes the prior."""
        shares = (self.pi, likelihood) if isinstance(likelihood, Array) else (self.pi,)
        nonnegative = self.nonnegative + tuple(x for p in shares for x in symbolic_entries(p))
        return self.changed(_prior=self.update(likelihood).updated, nonnegative=nonnegative)

    def update(self, likelihood: Any, log: bool = False) -> BayesTable:
        """The working of Bayes' formula behind `given`."""
        return bayes_table(Prior(self.states, self.pi), likelihood, log)

    def with_utility(self, utility: Any) -> Problem:
        """The payoffs in utility: a function of one gain, or assessed points {gain: utility}.

        They are exact where floats would blur them, as they do 1 − e^(−y/50) at y = 2000.
        """
        gains = self.gains()
        u = utility if isinstance(utility, Utility) else Utility(utility, gains)
        y = gains.values
        if isinstance(gains, Floats) and blurs(u.function, y, 1e-8 * abs(y).max()):
            if y.size > MOST_EXACT:
                raise _blurred()
            return self.exact().in_utility(u)
        return self.in_utility(u)

    def in_utility(self, u: Utility) -> Problem:
        """As `with_utility`, for a caller that tells the utilities apart by its own means."""
        gains = self.gains()
        margins = [m for y in symbolic_entries(gains) for m in u.margins(y)]
        return self.changed(
            entries=u(gains),
            sense="payoff",
            nonnegative=(*self.nonnegative, *margins),
            title=N_("Utilities"),
        )

    @property
    def _title(self) -> str:
        return _(self.title or (N_("Losses") if self.sense == "loss" else N_("Payoffs")))

    def working(self) -> list[Line | Table]:
        return [Title(self._title), self.shown(corner=_("state"))]

    def shown(
        self,
        below: Sequence[tuple[str, Array]] = (),
        stress: Sequence[int] = (),
        prior: bool = True,
        corner: str | None = None,
    ) -> Table:
        """The table with further rows below it, and the `stress` columns bold in the last."""
        pi = self._prior if prior else None

        def line(name: Any, chance: Any, cell: Callable[[int], Any]) -> list[Any]:
            return [
                name,
                *[chance] * bool(pi),
                *abridged(len(self.actions), cell, MAX_COLUMNS, stress),
            ]

        def state(i: int) -> list[Any]:
            return line(self.states[i], pi and pi[i].item(), lambda j: self.entries[i, j].item())

        rows = abridged(len(self.states), state)
        for k, (name, row) in enumerate(below, 1):
            rows.append(line(name, "", partial(entry, row, stress if k == len(below) else ())))
        return Table(line(corner or self._title, "π(θ)", self.actions.__getitem__), rows)


def _blurred() -> ValueError:
    message = _(
        "Float64 cannot tell these utilities apart. Keep the problem exact, or shift the "
        "utility so that its values differ early: -sp.exp(-(y - wealth) / 50), with no constant."
    )
    return ValueError(message)


def symbolic_entries(array: Array) -> tuple[sp.Expr, ...]:
    return tuple(x for x in array.values.flat if x.free_symbols) if array.symbolic else ()


def _states_of(prior: Any, rows: Labels | None) -> Labels | None:
    """The states that a prior names, where the table does not.

    A dict is in the order that was typed. A Series, as from value_counts, may be in any order.
    """
    named = own_labels(prior)
    if isinstance(rows, Numbering) and set(map(str, named or ())) == set(map(str, rows)):
        return tuple(rows)
    unlabelled = rows is None or isinstance(rows, Numbering)
    return named if unlabelled and isinstance(prior, Mapping) else None
