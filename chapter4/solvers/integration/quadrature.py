"""Integrals in logarithms, outwards from every peak and every end of the support.

From each such anchor a ray θ = anchor ± eᵘ runs halfway to the next. In u, a peak of any width
has about the same shape, and a pole or a heavy tail is a straight line whose slope tells whether
the integral converges. Panels in u are halved until two Clenshaw–Curtis rules agree.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from chapter4.core.numbers.arrays import Reals
from chapter4.core.numbers.scalars import EPS
from chapter4.solvers.integration.errors import Divergent, Unresolved
from chapter4.solvers.integration.integrand import Integrand
from chapter4.solvers.integration.logspace import Logarithm

# The values of |u| at which to test a tail.
REACH = np.array([230.0, 120, 60, 36, 26, 20, 16, 12, 8, 6, 5, 4, 3])
STEP = 2.0


def _weights(n: int) -> Reals:
    """Clenshaw–Curtis weights on [0, 1]: those that integrate each Chebyshev polynomial."""
    k = np.arange(n + 1)
    integrals = np.zeros(n + 1)
    integrals[::2] = 1 / (1 - k[::2] ** 2)
    return np.linalg.solve(np.cos(np.outer(k, k) * np.pi / n), integrals).astype(float)


NODES = np.clip((1 - np.cos(np.arange(33) * np.pi / 32)) / 2, 1e-11, 1 - 1e-11)  # off any jump
FINE, COARSE = _weights(32), _weights(16)


class Tail(NamedTuple):
    """The end of a ray: beyond `u` the integrand is exp(height − decay·distance)."""

    anchor: float
    direction: float
    outwards: float  # +1 towards infinity, −1 towards the anchor
    u: float
    height: float
    decay: float
    sign: float
    doubt: float  # the relative error of that line


@dataclass(frozen=True)
class Integral:
    """exp(`scale`) · `total`, with the panels and tails that add up to it."""

    scale: float
    panels: Reals  # rows of anchor, direction, u at the start, u at the end, mass
    tails: list[tuple[Tail, float]]

    @property
    def total(self) -> float:
        return float(self.panels[:, 4].sum() + sum(mass for __, mass in self.tails))

    def over(self, other: "Integral") -> float:
        return float(np.exp(self.scale - other.scale) * self.total / other.total)


@dataclass(frozen=True)
class Quadrature:
    """∫ weight · integrand between the first and the last of the `anchors`."""

    integrand: Integrand
    anchors: list[float]
    kinks: list[float]
    weight: Logarithm | None = None
    blunt: bool = False  # as `Compiler.blunt`, of the weight

    def _sample(self, panels: Reals, nodes: Reals) -> tuple[Reals, Reals]:
        """The logarithm and the sign of the integrand in u, at these nodes of each panel."""
        anchor, direction, start, stop = panels.T[:4, :, None]
        u = start + (stop - start) * nodes
        a, d = np.broadcast_to(anchor, u.shape).ravel(), (direction * np.exp(u)).ravel()
        size, sign = self.integrand(a, d), np.ones(d.shape)
        if self.weight:
            extra, sign = self.weight(a, d)
            size = np.where(size == -np.inf, size, size + extra + 0 * sign)
        return size.reshape(u.shape) + u, np.nan_to_num(sign).reshape(u.shape)

    def integrate(self, share: float = 1.0, floor: float = -np.inf) -> Integral:
        """The integral, accurate for a part as small as `share`; zero if below exp(`floor`)."""
        rays = []
        for low, high in zip(self.anchors, self.anchors[1:], strict=False):
            top = float(np.log((high - low) / 2))
            rays += [(end, way, top) for end, way in ((low, 1.0), (high, -1.0)) if np.isfinite(end)]
        ends = [(end, way, -1.0) for end, way, __ in rays]
        tails = self._tails(ends + [(end, way, 1.0) for end, way, top in rays if top == np.inf])
        reach = {tail[:3]: tail.u for tail in tails}
        panels = np.vstack(
            [
                self._panels(end, way, reach[end, way, -1.0], reach.get((end, way, 1.0), top))
                for end, way, top in rays
            ]
        )
        heights = np.fmax.reduce(self._sample(panels, np.array([1e-6, 0.5, 1 - 1e-6]))[0], axis=1)
        scale = float(np.fmax.reduce(heights))
        if scale <= floor:
            return Integral(floor if floor > -np.inf else 0.0, np.zeros((0, 5)), [])
        panels, error = self._refine(panels[~(heights < scale - 40 + np.log(share))], scale, share)
        masses = [(t, t.sign * float(np.exp(t.height - scale)) / t.decay) for t in tails]
        error += sum(abs(mass) * tail.doubt for tail, mass in masses)
        size = np.abs(panels[:, 4]).sum() + sum(abs(mass) for __, mass in masses)
        if not error <= 1e-6 * size < np.inf:
            raise Unresolved
        return Integral(scale, panels, masses)

    def _panels(self, anchor: float, direction: float, start: float, stop: float) -> Reals:
        if not start < stop:
            raise Unresolved
        cuts = np.log(direction * (np.array(self.kinks) - anchor))
        steps = np.arange(stop, start, -STEP)
        u = np.unique(np.concatenate([[start], steps, cuts[(cuts > start) & (cuts < stop)]]))
        return np.column_stack(np.broadcast_arrays(anchor, direction, u[:-1], u[1:]))

    def masses(self, panels: Reals, scale: float) -> tuple[Reals, Reals]:
        """Each panel's integral by the fine rule, and how far the coarse rule is from it."""
        size, sign = self._sample(panels, NODES)
        values = sign * np.exp(size - scale) * (panels[:, 3] - panels[:, 2])[:, None]
        mass = values @ FINE
        return mass, np.abs(mass - values[:, ::2] @ COARSE)

    def _refine(self, panels: Reals, scale: float, share: float) -> tuple[Reals, float]:
        done, size, error = [], 0.0, 0.0
        for rounds_left in range(45, -1, -1):
            mass, doubt = self.masses(panels, scale)
            allowed = 1e-11 * np.maximum(np.abs(mass), share * (size + np.abs(mass).sum()))
            rough = doubt > allowed
            if not rounds_left or rough.sum() > 2000 or _is_noise(rough, doubt, mass):
                rough[:] = False
            done.append(np.column_stack([panels, mass])[~rough])
            size += np.abs(mass[~rough]).sum()
            error += doubt[~rough].sum()
            if not rough.any():
                break
            panels = np.repeat(panels[rough], 2, axis=0)
            panels[::2, 3] = panels[1::2, 2] = panels[::2, 2:].mean(axis=1)
        return np.vstack(done), float(error)

    def _tails(self, ends: list[tuple[float, float, float]]) -> list[Tail]:
        """Measure each tail's slope term by term, so that a huge constant cannot hide it."""
        anchor, direction, outwards = np.array(ends).T[:, :, None, None]
        u = outwards * (REACH[:, None] - STEP * np.arange(3))
        a, d = np.broadcast_to(anchor, u.shape).ravel(), (direction * np.exp(u)).ravel()
        weight, sign = self.weight(a, d) if self.weight else (np.zeros(d.shape), np.ones(d.shape))
        terms = np.array([u.ravel(), weight, *(term(a, d) for term in self.integrand.terms)])
        terms = terms.reshape(-1, *u.shape)
        falls = np.diff(terms) / STEP
        noise = 4 * EPS * np.where(falls[..., 0] == 0, 0, np.abs(terms[..., 0])).sum(axis=0)
        decay, height, sign = falls.sum(axis=0), terms[..., 0].sum(axis=0), sign.reshape(u.shape)
        vanished = (height == -np.inf) | (terms[2:, ..., 0].sum(axis=0) == -np.inf)
        trusted = vanished | (noise < 1e-7 * np.maximum(1, np.abs(decay[..., 0])))
        trusted &= vanished | np.isfinite(height + decay.sum(axis=-1))
        tails, blunt = [], self.blunt or self.integrand.compiler.blunt
        for i, end in enumerate(ends):
            rounded = blunt and end[2] < 0 and end[0] in (self.anchors[0], self.anchors[-1])
            usable = trusted[i] & (not rounded or np.exp(u[i, :, 0]) > 1e-9 * abs(end[0]))
            if not usable.any():
                raise Unresolved
            j = int(usable.argmax())
            if vanished[i, j]:
                tails.append(Tail(*end, u[i, j, 0], -np.inf, 1.0, 1.0, 0.0))
                continue
            far, near = decay[i, j]
            slack = 1e-5 if rounded and end[0] else 10 * noise[i, j]
            if end[2] > 0 and REACH[j] < 12 and not far > max(0, near - 0.01):
                raise Unresolved  # overflow hides the rest of a tail that may yet turn
            if _diverges(far, near, REACH[j], slack):
                raise Divergent(end[0] if end[2] < 0 else end[1] * np.inf)
            doubt = min(1.0, abs(far - near) / far**2)
            tails.append(Tail(*end, u[i, j, 0], height[i, j], far, sign[i, j, 0], doubt))
        return tails


def _diverges(far: float, near: float, u: float, slack: float) -> bool:
    """Whether a tail that decays at these two rates is no thinner than 1/θ, or 1/(θ·log θ)."""
    if far <= slack:
        return True
    logs = np.log([u, u - STEP, u - 2 * STEP])
    bends = -np.diff(logs) / STEP  # the rates at which 1/u decays
    power = (far - near) / (bends[0] - bends[1])
    return bool(far < 0.05 and abs(far - power * bends[0]) < 1e-7 and power < 1.001)


def _is_noise(rough: Reals, doubt: Reals, mass: Reals) -> bool:
    """Many panels that all nearly agree are limited by rounding; halving them gains nothing."""
    return bool(rough.sum() > 16 and doubt.sum() < 1e-8 * np.abs(mass).sum())
