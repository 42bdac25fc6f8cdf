"""The summaries of a kernel by quadrature, in floats."""

from dataclasses import replace
from functools import cached_property

import numpy as np
import sympy as sp

from chapter4.core.numbers.arrays import Reals
from chapter4.solvers.integration.errors import Impossible, Unresolved, several_modes
from chapter4.solvers.integration.integrand import Integrand, float_kinks
from chapter4.solvers.integration.kernel import Kernel
from chapter4.solvers.integration.logspace import Compiler, Logarithm, quietly, real
from chapter4.solvers.integration.quadrature import Integral, Quadrature


class Numeric:
    """The distribution proportional to a kernel. `Divergent` says that an integral is infinite."""

    condition = sp.true  # there are no symbols

    def __init__(self, kernel: Kernel) -> None:
        self.kernel = kernel

    @cached_property
    @quietly
    def integrand(self) -> Integrand:
        return Integrand(self.kernel)

    @cached_property
    @quietly
    def anchors(self) -> list[float]:
        f = self.integrand
        return _spaced(f.low, f.peaks or [0.0], f.high)

    @cached_property
    def _plain(self) -> Quadrature:
        f = self.integrand
        return Quadrature(f, self.anchors, f.kinks)

    @cached_property
    @quietly
    def whole(self) -> Integral:
        whole = self._plain.integrate()
        if whole.total == 0:
            raise Impossible
        return whole

    @quietly
    def weighted(self, weight: Logarithm, cuts: list[float], blunt: bool = False) -> Integral:
        """∫ weight · kernel, for a weight that is smooth between the cuts."""
        f = self.integrand
        return Quadrature(f, self.anchors, f.kinks + cuts, weight, blunt).integrate()

    @quietly
    def integral(self, weight: sp.Expr, search: bool = True) -> Integral:
        """∫ weight · kernel. A weight such as exp(θ) moves the peaks, hence a new search."""
        f, compiler = self.integrand, Compiler(self.kernel.theta)
        logarithm = compiler.logarithm(weight)
        cuts = float_kinks(weight, self.kernel)
        marks = [*self.anchors[1:-1], *compiler.landmarks]
        if search:
            marks += Integrand(replace(self.kernel, expr=self.kernel.expr * weight)).peaks
        anchors = _spaced(f.low, marks, f.high)
        return Quadrature(f, anchors, f.kinks + cuts, logarithm, compiler.blunt).integrate()

    def unscaled(self, integral: Integral) -> sp.Expr:
        """With the kernel's constant put back, as a sympy Float, which cannot underflow."""
        return sp.exp(self.integrand.log_constant + integral.scale) * integral.total

    @cached_property
    def mass(self) -> sp.Expr:
        return self.unscaled(self.whole).evalf(15)

    @cached_property
    def density(self) -> sp.Expr:
        return self.kernel.expr / self.mass

    def require(self, order: int = 0) -> None:
        """Raise `Divergent` unless the moments up to this order exist."""
        getattr(self, ("whole", "mean", "variance")[order])

    def expect(self, weight: sp.Expr) -> sp.Expr:
        if weight == self.kernel.theta:
            return sp.Float(self.mean)
        if not weight.has(self.kernel.theta):
            return weight
        rate = weight.exp / self.kernel.theta if isinstance(weight, sp.exp) else weight
        if rate.is_number and abs(rate) * self.width < 0.01:
            return self._gentle_exponential(real(rate))
        above, below = self.integral(weight), self.whole
        return sp.exp(sp.Float(above.scale, 30) - below.scale) * above.total / below.total

    def _gentle_exponential(self, rate: float) -> sp.Expr:
        """E e^(rate·θ) by way of E[e^z − 1], which keeps its digits where z is small."""

        def excess(a: Reals, d: Reals) -> tuple[Reals, Reals]:
            z = rate * ((a - self._centre) + d)
            return np.maximum(z, 0) + np.log(-np.expm1(-np.abs(z))), np.sign(z)

        gain = sp.Float(self.weighted(excess, []).over(self.whole), 50)
        return sp.exp(sp.Float(rate, 50) * self._centre) * (1 + gain)

    @cached_property
    def width(self) -> float:
        """The interquartile range."""
        return self.quantile(sp.Rational(3, 4)) - self.quantile(sp.Rational(1, 4))

    @cached_property
    def _centre(self) -> float:
        panels = self.whole.panels
        return float(panels[panels[:, 4].argmax(), 0])

    def _moment(self, k: int, shift: float = 0.0) -> float:
        def power(a: Reals, d: Reals) -> tuple[Reals, Reals]:
            gap = (a - self._centre) + d - shift
            return k * np.log(np.abs(gap)), np.sign(gap) ** k

        return self.weighted(power, []).over(self.whole)

    @cached_property
    def _drift(self) -> float:
        return self._moment(1)

    @property
    def mean(self) -> float:
        return self._centre + self._drift

    @cached_property
    def variance(self) -> float:
        return self._moment(2, self._drift)

    @quietly
    def pdf(self, points: Reals) -> Reals:
        f, flat = self.integrand, points.ravel()
        values = np.exp(f.at(flat) - self.whole.scale) / self.whole.total
        return np.where((flat < f.low) | (flat > f.high), 0.0, values).reshape(points.shape)

    @quietly
    def cdf(self, t: sp.Expr) -> float:
        f, end, whole = self.integrand, real(t), self.whole
        if not f.low < end < f.high:
            return float(end >= f.high)
        for tail, mass in whole.tails:  # out here a tail is a straight line in u
            u = np.log(tail.direction * (end - tail.anchor))
            if tail.outwards * u > 200 and (tail.outwards > 0 or tail.anchor == f.low):
                beyond = mass and mass * np.exp(tail.outwards * tail.decay * (tail.u - u))
                share = float(beyond / whole.total)
                return 1 - share if tail.direction == tail.outwards == 1 else share
        part = replace(self._plain, anchors=_spaced(f.low, self.anchors, end))
        return min(1.0, part.integrate(floor=whole.scale - 800).over(whole))

    @quietly
    def quantile(self, q: sp.Expr) -> float:
        """Add up the panels from the nearer end, then solve within the last of them."""
        from scipy.optimize import brentq

        side, share = (1, real(q)) if q <= sp.S.Half else (-1, real(1 - q))
        whole = self.whole if share > 1e-4 else self._plain.integrate(share)
        stretches = [(*row, 0.0) for row in whole.panels.tolist()]
        for tail, mass in whole.tails:
            ends = sorted([tail.u, tail.outwards * np.inf])
            stretches.append((tail.anchor, tail.direction, ends[0], ends[1], mass, tail.decay))
        stretches.sort(key=lambda s: (s[0], s[1], s[1] * s[2]), reverse=side < 0)
        sums = np.cumsum([stretch[4] for stretch in stretches])
        i = int(np.searchsorted(sums, share * whole.total * (1 - 1e-13)))
        anchor, direction, start, stop, mass, decay = stretches[i]
        before = min(share * whole.total - (sums[i - 1] if i else 0.0), mass)
        inner, outer = (before, mass - before) if direction == side else (mass - before, before)
        if decay and start == -np.inf:
            u = stop + np.log(inner / mass) / decay
        elif decay:
            u = start - np.log(outer / mass) / decay
        else:

            def excess(u: float) -> float:
                part = [start, u] if inner < outer else [u, stop]
                [found], __ = self._plain.masses(
                    np.array([[anchor, direction, *part]]), whole.scale
                )
                return float(found - min(inner, outer))

            u = brentq(excess, start, stop, xtol=1e-14)
        return float(anchor + direction * np.exp(u))

    @cached_property
    @quietly
    def mode(self) -> float:
        f = self.integrand
        found: dict[float, float] = {}
        for x in {*map(f.summit, f.peaks), *filter(np.isfinite, self.anchors), *f.kinks}:
            ways = np.array([way for way, room in ((-1, x > f.low), (1, x < f.high)) if room])
            if f.low <= x <= f.high:
                near, nearer = (f(np.full(len(ways), x), ways * d) for d in (1e-50, 1e-100))
                found[x] = np.inf if (nearer > near + 1e-6).any() else np.fmax.reduce(nearer)
        top = np.fmax.reduce(list(found.values()))
        if not top > -np.inf:
            raise Unresolved
        grid = f.grid()
        heights = f.at(grid)
        modes = sorted(x for x, height in found.items() if height >= top - 1e-11)
        level = grid[np.abs(heights - top) <= 1e-13]
        width = self.width
        if modes[-1] - modes[0] > 1e-5 * width or (len(level) and np.ptp(level) > 0.02 * width):
            raise several_modes([f"{x:.6g}" for x in (modes if len(modes) > 1 else level[[0, -1]])])
        return float(max(modes, key=lambda x: (x in (f.low, f.high, 0, *f.kinks), found[x])))


def _spaced(low: float, points: list[float], high: float) -> list[float]:
    """The ends and the points between them; a hair from zero, a point is zero."""
    inside = {x if abs(x) > 1e-80 else 0.0 for x in points}
    return [low, *sorted(x for x in inside if low < x < high), high]
