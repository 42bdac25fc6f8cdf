"""Bayes' formula (§4.3): π(θ|x) = p(x|θ)·π(θ) / m(x), where m(x) = Σ p(x|θ)·π(θ)."""

import math
from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
import sympy as sp

from chapter4.core.display import Line, Result, Table, Title, immutable
from chapter4.core.inputs.entries import (
    check_not_negative,
    in_order,
    is_list,
    is_numeric,
    place_in,
    probabilities,
    vector,
)
from chapter4.core.labels import (
    ByLabel,
    Labels,
    by_label,
    keys_of,
    numbered,
    own_labels,
    read_labels,
)
from chapter4.core.language import _
from chapter4.core.numbers.arrays import Array, Exact, Floats
from chapter4.core.numbers.scalars import EPS

EXP = sp.Lambda(sp.Symbol("t"), sp.exp(sp.Symbol("t")))


class Prior(NamedTuple):
    """A prior that has been checked."""

    states: Labels
    pi: Array


@immutable
class BayesTable(Result):
    """Prior × likelihood, scaled to sum to 1."""

    states: Labels
    pi: Array
    relative: Array  # the likelihood is this × scale
    scale: Array
    updated: Array

    @cached_property
    def prior(self) -> ByLabel:
        return by_label(self.states, self.pi.values)

    @cached_property
    def likelihood(self) -> ByLabel:
        return by_label(self.states, (self.relative * self.scale).values)

    @cached_property
    def posterior(self) -> ByLabel:
        return by_label(self.states, self.updated.values)

    @cached_property
    def marginal(self) -> Any:
        return (self.pi @ self.relative * self.scale).item()

    def working(self) -> list[Line | Table]:
        joint = (self.pi * self.relative * self.scale).values
        columns = (self.prior.values(), self.likelihood.values(), joint, self.posterior.values())
        header = [_("prior π(θ)"), _("likelihood p(x|θ)"), _("product"), _("posterior π(θ|x)")]
        return [
            Title(_("Bayes' formula")),
            Table([_("state"), *header], list(zip(self.states, *columns, strict=True))),
            Line(_("The products sum to m(x) = {marginal}."), marginal=self.marginal),
        ]


def bayes_table(prior: Any, likelihood: Any, log: bool = False) -> BayesTable:
    """The posterior, from a prior and one likelihood (or its logarithm) for each state.

    >>> bayes_table({"A": 0.5, "B": 0.5}, [0.3**4 * 0.7**8, 0.7**4 * 0.3**8]).posterior["A"]
    2401/2482
    """
    states, pi = prior if isinstance(prior, Prior) else _read_prior(prior, likelihood)
    p, scale = _read_likelihood(likelihood, states, pi, log)  # p(x|θ) = p·scale; the scale cancels
    joint = pi * p
    m = joint.sum()
    if m.item() == 0:
        raise ValueError(
            _("This observation is impossible: its likelihood is 0 wherever the prior is not.")
        )
    return BayesTable(states, pi, p, scale, updated=joint / m)


def _read_prior(prior: Any, likelihood: Any) -> Prior:
    if not is_list(prior):
        raise ValueError(_("Give the prior as a list of probabilities, or as a dict by state."))
    prior = list(prior) if isinstance(prior, Iterator) else prior
    typed = own_labels(likelihood) if isinstance(likelihood, Mapping) else None
    labels = own_labels(prior) or typed or numbered("θ", len(keys_of(prior) or prior))
    states = read_labels(labels, _("the prior"))
    return Prior(states, probabilities(prior, states, _("the prior"), is_numeric(prior)))


def _read_likelihood(data: Any, states: Labels, prior: Array, log: bool) -> tuple[Array, Array]:
    """The likelihood as (relative values, scale), so that floats neither overflow nor vanish."""
    if isinstance(data, Array):
        return data, Exact(1)
    name, floats = _("the likelihood"), isinstance(prior, Floats)
    cells = in_order(data, states, name)
    zero = np.array([log and (cell == -math.inf or cell == -sp.oo) for cell in cells], dtype=bool)
    p = vector(np.where(zero, 0, cells), states, name, floats and (log or is_numeric(data)))
    if not log:
        check_not_negative(p, place_in(name, states))
    if p.symbolic or not floats:
        return (p.map(EXP) * Exact((~zero).astype(int)) if log else p), Exact(1)
    counts = ~zero & (prior.values > 0)
    if not counts.any() or not (log or p.values[counts].any()):
        return Floats(np.zeros(len(states))), Floats(1)
    top = p[counts].max()
    if not log:
        return (p / top).numeric(), top.numeric()
    with np.errstate(over="ignore"):
        relative = np.where(zero, 0, np.exp(np.minimum(p.values - top.values, 700)))
        error = relative * 4 * EPS * (np.abs(p.values) + np.abs(top.values))
        return Floats(relative, error), Floats(np.exp(top.values))
