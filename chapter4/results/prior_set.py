"""What is known of a prior (§4.6): the set Q = {π : A·π ≥ 0}, or the mixtures of some priors."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from typing import Any, Self

import numpy as np
import sympy as sp

from chapter4.core.display import Line, Result, Table, Title, immutable
from chapter4.core.inputs.entries import is_list, is_numeric, probabilities, to_array, vector
from chapter4.core.inputs.names import symbol_order
from chapter4.core.inputs.tables import grid
from chapter4.core.labels import Labels, numbered, own_labels, positions, read_labels
from chapter4.core.language import _
from chapter4.core.numbers.arrays import Array, Exact, Values
from chapter4.core.numbers.scalars import EPS, Undecided
from chapter4.solvers.linear.bounds import Bounds
from chapter4.solvers.linear.generators import FEW_VERTICES
from chapter4.solvers.linear.relations import empty, read_relations, read_symbols, rows_of
from chapter4.solvers.linear.simplex import maximin
from chapter4.solvers.linear.vertices import MAX_VERTICES, corners, distance_to_hull

MOST_IRRATIONAL = 6  # coefficients; with more, and over 3 states, exact vertices take minutes


@immutable
class PriorSet(Result):
    """The priors that meet linear constraints. Each state has a symbol: by name, else in order.

    >>> p1, p2, p3 = sp.symbols("p1:4")
    >>> ranked = PriorSet([p1, p2, p3], [p1 >= p2, p2 >= p3])
    >>> ranked.vertices
    ((1, 0, 0), (1/2, 1/2, 0), (1/3, 1/3, 1/3))
    >>> [0.5, 0.3, 0.2] in ranked
    True
    """

    A: Exact  # the priors have A·π ≥ 0 …
    points: Exact | None  # … and, if these are given, are mixtures of them
    states: Labels | None  # if the priors came with labels
    names: Labels  # of the columns, for display
    floats: bool
    relations: tuple[sp.Rel, ...]

    def __init__(self, symbols: Any, constraints: Any = ()) -> None:
        symbols, relations = read_symbols(symbols), tuple(read_relations(constraints))
        rows = [row for relation in relations for row in rows_of(relation, symbols)]
        A = Exact.of(np.array(rows, dtype=object).reshape(-1, len(symbols)))
        self._fill(A, names=symbols, relations=relations)._refuse_empty()

    def _fill(self, A: Exact, **parts: Any) -> Self:
        blank = {"points": None, "states": None, "floats": False, "relations": ()}
        vars(self).update(blank, A=A, names=parts.get("states") or numbered("π", A.shape[1]))
        vars(self).update(parts)
        if not (A.rational or A.symbolic) and A.shape[1] > 3:
            irrational = np.array([not x.is_Rational for x in A.values.flat]).reshape(A.shape)
            if irrational.sum() > MOST_IRRATIONAL:  # rounded outward, so that no prior is lost
                near = Bounds(A)
                outer = Exact(near.value + near.error * irrational, near.unit)
                vars(self).update(A=outer, floats=True)
        return self

    @classmethod
    def of(cls, A: Exact, **parts: Any) -> Self:
        """The set with these checked fields."""
        return cls([sp.Dummy()]).changed()._fill(A, **parts)

    def _refuse_empty(self) -> PriorSet:
        if not self.A.symbolic and self.is_empty:
            raise empty()
        return self

    @staticmethod
    def from_matrix(A: Any, b: Any = 0) -> PriorSet:
        """The priors with A·π ≥ b: a row of A for each constraint, and a column for each state."""
        table, name = grid(A), _("row {row}, column {column} of A")
        rows = to_array(table.cells, lambda i, j: name.format(row=i + 1, column=j + 1), False)
        labels = table.rows or tuple(range(1, len(table.cells) + 1))
        bounds = vector(b if is_list(b) else [b] * len(labels), labels, "b", False)
        states = table.columns and read_labels(table.columns, "A")
        homogeneous = (rows - bounds[:, None]).exact()  # since Σπ = 1
        found = PriorSet.of(homogeneous, states=states, floats=is_numeric(A))
        return found._refuse_empty()

    @staticmethod
    def from_vertices(rows: Any) -> PriorSet:
        """All the mixtures of some priors, one in each row."""
        table = grid(rows)
        states = table.columns and read_labels(table.columns, _("the priors"))
        labels, priors = states or numbered("θ", table.cells.shape[1]), []
        for i, row in enumerate(table.cells, 1):
            prior = probabilities(row, labels, _("row {label}").format(label=i), False)
            priors.append(prior.values)
        A, points = Exact(np.zeros((0, len(labels)), dtype=int)), Exact.of(priors)
        parts = {"points": points, "states": states, "floats": is_numeric(rows)}
        return PriorSet.of(A, **parts)

    def matched(self, states: Labels) -> PriorSet:
        """The same set, with its columns in the order of these states."""
        if len(states) != len(self.names):
            message = _("The priors are for {found} states, but there are {count}.")
            raise ValueError(message.format(found=len(self.names), count=len(states)))
        if self.states == states or not (self.states or self._has_symbols):
            return self
        if self.states or set(self.names) == set(states):
            order = positions(self.states or self.names, states, _("the priors"))
        else:
            order = symbol_order(self.names, states)
        if not self.states and order == sorted(order):
            return self
        return PriorSet.of(
            self.A[:, order].exact(),
            points=self.points and self.points[:, order],
            states=self.states and states,
            names=states if self.states else tuple(self.names[i] for i in order),
            floats=self.floats,
        )

    @property
    def _has_symbols(self) -> bool:
        return isinstance(self.names[0], sp.Symbol)

    def __and__(self, other: PriorSet) -> PriorSet:
        """The priors in both sets. There may be none."""
        lead = max(self, other, key=lambda one: (bool(one.states), one._has_symbols))
        self, other = self.matched(lead.names), other.matched(lead.names)
        if self.points and other.points:
            raise ValueError(_("To intersect two sets, give at least one of them by constraints."))
        return PriorSet.of(
            Exact.of(np.vstack([self.A.values, other.A.values])),
            points=self.points or other.points,
            states=lead.states,
            names=lead.names,
            floats=self.floats or other.floats,
        )

    def __contains__(self, prior: Any) -> bool:
        given = list(prior.values()) if isinstance(prior, dict) else prior
        rounded = self.floats or any(isinstance(x, float) for x in given)
        labels = self.states or own_labels(prior) or self.names
        self = self.matched(labels)
        pi = probabilities(prior, labels, _("the prior"), rounded)
        if ((self.A @ pi).signs() < 0).any():
            return False
        if self.points is None:
            return True
        both = Bounds(Exact.of(np.vstack([self.points.values, pi.exact().values])))
        slack = both.unit * sp.Rational(16 * EPS) if rounded else 2 * both.error.max()
        return bool(distance_to_hull(both.value[:-1], both.value[-1]) <= slack)

    @cached_property
    def cone(self) -> Exact:
        """The constraints on y ≥ 0, where y is the prior or else the weights of the points."""
        rows = self.A if self.points is None else (self.A @ self.points.T).exact()
        if not rows.rational:
            return rows
        return Exact(rows.top // np.maximum(np.gcd.reduce(rows.top, axis=1), 1)[:, None])

    def spanning(self, limit: int = MAX_VERTICES) -> Exact | None:
        """Priors whose mixtures are the whole set; None if that takes more than `limit`."""
        if not len(self.A.top):
            return self.points or Exact(np.eye(len(self.names), dtype=int))
        rays = corners(self.cone, limit)
        if rays is None:
            return None
        amounts = Exact(rays) if self.cone.rational else Exact.of(rays)
        weights = amounts / amounts.sum(axis=1)[:, None]
        return (weights if self.points is None else weights @ self.points).exact()

    @cached_property
    def is_empty(self) -> bool:
        if not len(self.A.top):
            return False
        if not self.cone.rational:
            return not self.listed.shape[0]
        return maximin(np.zeros((1, self.cone.shape[1]), dtype=object), self.cone.top) is None

    @cached_property
    def listed(self) -> Exact:
        found = self.spanning()
        if found is None:
            message = _(
                "This set has too many vertices to list (the limit is {limit}). "
                "c4.partial_prior does not need them, if the numbers are rational or floats."
            )
            raise ValueError(message.format(limit=MAX_VERTICES))
        return found

    @cached_property
    def vertices(self) -> tuple[tuple[Any, ...], ...]:
        """The corners of the set, each a prior."""
        return self._tidied(self.listed)

    def _tidied(self, found: Array) -> tuple[tuple[Any, ...], ...]:
        if found.symbolic or not found.shape[0]:
            return tuple(map(tuple, found.values))
        if self.points is not None:
            found = found[_extreme(Bounds(found).value)]
        elif found.shape[0] > 1:
            found = found[np.lexsort(-found.numeric().values.T[::-1])]
        rows = (found.numeric() if self.floats else found).values
        rows = rows * (rows > 1e-40) if self.floats else rows  # less is from rounding outward
        return tuple(dict.fromkeys(map(tuple, rows.tolist())))

    def described(self) -> Sequence[Line | Table]:
        lines = [Title(_("A set of priors"))]
        if not self.relations:
            return lines
        return [*lines, Line(_("Constraints: {relations}."), relations=list(self.relations))]

    def working(self) -> list[Line | Table]:
        try:
            found = self.spanning(FEW_VERTICES)
        except Undecided as undecided:
            line = Line(_("Its vertices depend on {symbols}."), symbols=undecided.args[0])
            return [*self.described(), line]
        if found is None or found.shape[0] > FEW_VERTICES:
            return [*self.described(), Line(_("It has too many vertices to show."))]
        rows = [(i, *vertex) for i, vertex in enumerate(self._tidied(found), 1)]
        if not rows:
            return [*self.described(), Line(_("It holds no prior."))]
        return [*self.described(), Table([_("vertex"), *self.names], rows)]


def _extreme(points: Values) -> list[int]:
    """Which points are not mixtures of the others."""
    kept = list(range(len(points)))
    for i in reversed(range(len(points))):
        others = [j for j in kept if j != i]
        if others and distance_to_hull(points[others], points[i]) == 0:
            kept = others
    return kept
