"""The searches of §4.6 over a set of priors, whether or not its vertices can be listed.

A belief is a vector y ≥ 0 with A·y ≥ 0, and y·table / y·mass is each action's posterior expected
loss. Where the vertices are few, y weights them and A is empty. Otherwise y is the prior itself.
"""

from functools import cached_property

import numpy as np

from chapter4.core.numbers.arrays import Array, Exact, Values
from chapter4.solvers.linear.bounds import Bounds, relative_bounds
from chapter4.solvers.linear.screening import Screen
from chapter4.solvers.linear.simplex import Solution, maximin


class Beliefs:
    def __init__(self, table: Array, A: Values | None = None, mass: Values | None = None) -> None:
        self.table, self.A, self.mass = table, A, mass
        self.size, self.actions = table.shape

    @cached_property
    def _bounds(self) -> Bounds:
        return relative_bounds(self.table)

    @cached_property
    def _ranks(self) -> Values:
        return self.table.ranks()

    def _maximin(self, G: Values) -> Solution:
        found = maximin(G, self.A, self.mass)
        assert found is not None, "the set holds a prior with m(x) > 0"
        return found

    @cached_property
    def witnesses(self) -> dict[int, Values]:
        """For each action that is best for some belief, such a belief."""
        found, ranks = {}, self._ranks
        standing = np.ones(self.actions, dtype=bool)
        for k in np.argsort(-ranks.sum(axis=0), kind="stable").tolist():
            rivals = np.flatnonzero(standing & (ranks < ranks[:, [k]]).any(axis=0))
            witness = self._witness(k, rivals)
            if witness is None:
                standing[k] = False  # wherever it would beat an action, another does too
            else:
                found[k] = witness
        return dict(sorted(found.items()))

    def _witness(self, k: int, rivals: Values) -> Values | None:
        if self.A is None:
            if not (own := self._ranks[:, k]).all():  # it is best at a vertex
                return np.array([int(i) for i in np.arange(self.size) == own.argmin()], object)
            if (self._ranks[:, rivals] < own[:, None]).all(axis=0).any():
                return None
        if not len(rivals):
            return self._maximin(np.zeros((1, self.size), dtype=object)).point
        proof = self._screen(k, rivals)
        if proof.weights is not None or proof.mixture is not None:
            return proof.weights
        for side in (0, 1) if self._bounds.error.any() else (0,):  # then allow for rounding
            best = self._maximin(self._bounds.excess(k, rivals, side))
            if best.value >= 0:
                return best.point
        return None

    @cached_property
    def _screen(self) -> Screen:
        return Screen(self._bounds, self.A)

    def _ranked_at(self, beliefs: list[Values]) -> Values:
        shares = [Exact(y[None], y.sum()).like(self.table) for y in beliefs]
        return np.vstack([(y @ self.table).ranks() for y in shares])

    @cached_property
    def _seen(self) -> Values:
        """The actions' ranks at every vertex or, failing that, at some beliefs."""
        return self._ranks if self.A is None else self._ranked_at([*self.witnesses.values()])

    def certain(self) -> Values:
        """Which actions are best for every belief."""
        always = np.asarray(~self._seen.any(axis=0))
        for k in np.flatnonzero(always).tolist() if self.A is not None else ():
            excesses = (self._bounds.excess(j, [k], -1) for j in self.witnesses)
            always[k] = all(self._maximin(excess).value <= 0 for excess in excesses)
        return always

    def maximal(self) -> Values:
        """Which actions no single other action beats for every belief."""
        seen, unbeaten = self._seen, np.ones(self.actions, dtype=bool)
        for k in range(self.actions):
            rivals = np.flatnonzero((seen < seen[:, [k]]).all(axis=0))
            plainly = (self._ranks[:, rivals] < self._ranks[:, [k]]).all(axis=0).any()
            while len(rivals) and not plainly:
                j = rivals[np.argmin(seen[:, rivals].sum(axis=0))]
                closest = self._maximin(self._bounds.excess(k, [j], 1))
                if closest.value < 0:
                    break
                [ranks] = self._ranked_at([closest.point])
                rivals = rivals[(ranks[rivals] < ranks[k]) & (rivals != j)]
            unbeaten[k] = not len(rivals)
        return unbeaten

    def worst(self) -> list[Values]:
        """For each action, the belief at which it loses most."""
        return [self._maximin(column[None]).point for column in Bounds(self.table).value.T]
