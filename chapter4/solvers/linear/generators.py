"""A few priors whose mixtures stand for a whole set, once an observation has been seen."""

from fractions import Fraction
from typing import Any

import numpy as np

from chapter4.core.inputs.entries import check_not_negative, place_in, vector
from chapter4.core.language import _
from chapter4.core.numbers.arrays import Array, Exact, Floats, Values, each
from chapter4.core.problem import Problem
from chapter4.solvers.linear.simplex import maximin

FEW_VERTICES = 100  # up to here, listing them is the quickest way to an answer


def exact_likelihood(problem: Problem, likelihood: Any) -> Exact:
    """p(x|θ), kept exact so that no scale is too small. With no observation it is 1."""
    if likelihood is None:
        return Exact(np.ones(len(problem.states), dtype=int))
    name = _("the likelihood")
    p = vector(likelihood, problem.states, name, floats=False)
    check_not_negative(p, place_in(name, problem.states))
    if not (p.values != 0).any():
        raise _impossible()
    return p.exact()


def _impossible() -> ValueError:
    return ValueError(_("This observation is impossible: m(x) = 0 for every prior in the set."))


def generators(
    problem: Problem, priors: Any, p: Exact, observed: bool
) -> tuple[Problem, Exact, Values | None, Values | None]:
    """The problem in a kind of number that suits a `PriorSet`, and points that span the set.

    If the points are not its vertices, their weights y must have A·y ≥ 0, and y·mass is m(x).
    """
    if priors.is_empty:
        raise ValueError(_("The set holds no prior."))
    table = problem.entries
    if priors.floats and isinstance(table, Exact) and not (table.rational or table.symbolic):
        problem = problem.numeric()  # or it would see past the rounding of the set's edges
    rational = all(x.rational for x in (priors.cone, priors.points or p, p))
    searchable = rational and not problem.entries.symbolic
    points = priors.spanning(FEW_VERTICES) if searchable else priors.listed
    listed = points is not None
    points = points or priors.points or Exact(np.eye(len(problem.states), dtype=int))
    sure = not observed and not points.rational  # sympy would not see that these sum to 1
    m = Exact(np.ones(points.shape[0], dtype=int)) if sure else (points @ p).exact()
    problem = problem.exact() if m.symbolic else problem
    seen = m.values != 0
    # Each point is scaled to an m(x) near 1, so that a tiny likelihood cannot vanish in floats.
    if listed:  # every posterior is a mixture of the posteriors of the vertices
        points, A, mass = (points[seen] / m[seen][:, None]).exact(), None, None
    else:  # powers of two keep the integers short
        bits = [int(x).bit_length() or m.bottom.bit_length() for x in m.top]
        scale = Exact.of([Fraction(2) ** (m.bottom.bit_length() - b) for b in bits])
        points = (points * scale[:, None]).exact()
        A, mass = (priors.cone * scale).exact().top, (m * scale).exact().top
    if not seen.any() or (mass is not None and maximin(mass[None], A, mass) is None):
        raise _impossible()
    return problem, points, A, mass


def widened(D: Exact, excess: Array, p: Exact) -> Exact:
    """D or, if rounding in floats would lose a region that has no interior, a hair more."""
    if isinstance(excess, Floats) and D.rational and maximin(D.top[:1] * 0, D.top) is None:
        return (Exact.of(each(Fraction, excess.values + excess.error)) * p).exact()
    return D
