"""A kernel with numbers for all its parameters: its logarithm, its peaks and its sign."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import cached_property

import numpy as np
import sympy as sp

from chapter4.core.language import _
from chapter4.core.numbers.arrays import Reals
from chapter4.core.numbers.scalars import EPS
from chapter4.solvers.integration.algebra import quadratic
from chapter4.solvers.integration.errors import Unresolved
from chapter4.solvers.integration.kernel import Kernel
from chapter4.solvers.integration.logspace import Compiler, Value, quietly, real
from chapter4.solvers.roots import KINKS, smooth_pieces

MOST_PEAKS = 60
_DISTANCES = 10 ** np.r_[-100:-16:2.0, -16:-4:0.25, -4:6:0.04, 6:16:0.25, 16:101:2.0]


class Integrand:
    """log |kernel| = `log_constant` + a sum of terms, each a function of (anchor, offset)."""

    def __init__(self, kernel: Kernel) -> None:
        self.kernel, self.low, self.high = kernel, real(kernel.low), real(kernel.high)
        self.compiler = Compiler(kernel.theta)
        self.terms = [self._power(base, real(k)) for base, k in kernel.factors.powers.items()]
        squares = []
        for exponent in kernel.factors.exponents:
            if found := quadratic(exponent, kernel.theta):
                squares.append(found)
            else:
                self.terms.append(self.compiler.value(exponent))
        self._shift = sp.S.Zero
        if squares:
            self._add_quadratic(*(sp.Add(*column) for column in zip(*squares, strict=True)))

    def _power(self, base: sp.Expr, k: float) -> Value:
        logarithm = self.compiler.logarithm(base)
        return lambda a, d: k * logarithm(a, d)[0]

    def _add_quadratic(self, square: sp.Expr, linear: sp.Expr, constant: sp.Expr) -> None:
        """All normal and exponential factors at once, less their value at a point near the top."""
        vertex = real(-linear / (2 * square)) if square != 0 else 0.0
        start = min(max(vertex, self.low), self.high)
        at = sp.Rational(start)
        self._shift = square * at**2 + linear * at + constant
        curve, slope = real(square), real(2 * square * at + linear)
        self.compiler.landmarks.add(start)
        self.terms.append(lambda a, d: (x := (a - start) + d) * (slope + curve * x))

    @cached_property
    def log_constant(self) -> sp.Expr:
        sizes = (sp.log(abs(c.evalf(30))) * k for c, k in self.kernel.factors.constants)
        return sp.Add(*sizes, self._shift).evalf(30)

    @cached_property
    def kinks(self) -> list[float]:
        return float_kinks(self.kernel.expr, self.kernel)

    def __call__(self, anchor: Reals, offset: Reals) -> Reals:
        total = np.zeros(offset.shape)
        for term in self.terms:
            total += term(anchor, offset)
        return total

    def at(self, points: Reals) -> Reals:
        return self(points, np.zeros(points.shape))

    def grid(self) -> Reals:
        return _grid(self.low, self.high, [*self.compiler.landmarks, *self.kinks])

    @cached_property
    def peaks(self) -> list[float]:
        """Every local maximum and pole. A mixture's parts are searched too, as one may hide."""
        parts = [
            Integrand(replace(self.kernel, expr=self.kernel.expr / base * term))
            for base in self._mixtures
            for term in base.args
        ]
        return sorted({*self._climb(), *(peak for part in parts for peak in part._climb())})

    def summit(self, peak: float) -> float:
        """A peak's place to full accuracy, where the slope of the logarithm changes sign."""
        top, reach = self.at(np.array([peak])), []
        for way, room in ((-1, peak - self.low), (1, self.high - peak)):
            steps = way * np.minimum(2.0 ** np.arange(-200, 200), 0.99 * room)
            fallen = top - self(np.full(steps.shape, peak), steps) > 1e-2
            reach.append(steps[fallen.argmax() if fallen.any() else -1])
        try:
            return peak + lowest(lambda d: -self(np.array([peak]), np.array([d]))[0], *reach)
        except Unresolved:  # the peak is at a cliff
            return peak

    @property
    def _mixtures(self) -> list[sp.Expr]:
        sums = [
            base
            for base, k in self.kernel.factors.powers.items()
            if base.is_Add and k == 1 and not quadratic(base, self.kernel.theta)
        ]
        return sums if len(sums) <= 3 else []  # more are a likelihood's, whose landmarks suffice

    def _climb(self) -> list[float]:
        x = self.grid()
        height, noise = np.zeros(x.shape), np.full(x.shape, 1e-9)
        for term in self.terms:
            values = term(x, np.zeros(x.shape))
            height += values
            noise += 16 * EPS * np.abs(values)
        poles = [p for p in x[~(height < np.inf)].tolist() if p in self.compiler.landmarks]
        x, height, noise = (column[height < np.inf] for column in (x, height, noise))
        noise[height == -np.inf] = 0
        rise = np.diff(height)
        [steps] = np.nonzero(np.abs(rise) > noise[1:] + noise[:-1])
        turns = (rise[steps[:-1]] > 0) & (rise[steps[1:]] < 0)  # up, perhaps level, then down
        left, right = steps[:-1][turns], steps[1:][turns] + 1
        tops = np.array([i + height[i:j].argmax() for i, j in zip(left, right, strict=True)], int)
        best = np.argsort(-height[tops])[:MOST_PEAKS]
        return poles + self._zoom(x[left[best]], x[tops[best]], x[right[best]])

    def _zoom(self, left: Reals, top: Reals, right: Reals) -> list[float]:
        """Close in on each peak until its neighbours are nearly as high."""
        rows, steps = np.arange(len(top)), np.linspace(0, 1, 33)
        for __ in range(14 if len(top) else 0):
            x = top[:, None] + np.hstack(
                [np.outer(left - top, steps[:0:-1]), np.outer(right - top, steps)]
            )
            height = self.at(x.ravel()).reshape(x.shape)
            height[np.isnan(height)] = -np.inf
            best = np.clip(height.argmax(axis=1), 1, 63)
            left, top, right = x[rows, best - 1], x[rows, best], x[rows, best + 1]
            drops = height[rows, best] - np.array([height[rows, best - 1], height[rows, best + 1]])
            if (drops < 0.01).all():
                break
        else:
            # A jump is level on one side. What is level on neither is a pole between two floats.
            for peak in top.tolist():
                step = 4 * np.spacing(abs(peak))
                sides = self(np.full(4, peak), step * np.array([-1, -4, 1, 4.0]))
                steep = min(sides[0] - sides[1], sides[2] - sides[3]) > 0.01
                if steep and peak not in self.compiler.landmarks:
                    raise Unresolved
        return list(top.tolist())


def lowest(function: Callable[[float], float], low: float, high: float) -> float:
    """Where a function with one minimum between low and high takes it."""
    from scipy.optimize import minimize_scalar

    width = high - low
    found = minimize_scalar(
        lambda s: function(low + s * width), bounds=(0, 1), options={"xatol": 1e-10}
    )
    x, h = low + float(found.x) * width, 3e-4 * width
    # Rounding flattens a smooth minimum, so finish with a parabola through wider points.
    left, right = function(x - h) - found.fun, function(x + h) - found.fun
    if not math.isfinite(left + right):
        raise Unresolved
    if left + right <= 0:
        return x
    vertex = x + h * (left - right) / (2 * (left + right))
    return float(vertex if function(vertex) - found.fun <= 1e-4 * (left + right) else x)


def float_kinks(expr: sp.Expr, kernel: Kernel) -> list[float]:
    """Where `expr` changes its formula. One kink at a time, as a likelihood may have hundreds."""
    kinks = (sp.Tuple(node) for node in expr.atoms(*KINKS))
    pieces = (smooth_pieces(kink, kernel.theta, *kernel.ends)[1:] for kink in kinks)
    return [real(low) for later in pieces for low, *__ in later]


def _grid(low: float, high: float, landmarks: list[float]) -> Reals:
    """Points to search: even steps, steps of every size from each end, and the landmarks."""
    marks = np.array([*landmarks, low, high, 0.0])
    marks = np.unique(marks[np.isfinite(marks) & (marks >= low) & (marks <= high)])
    origins = {marks[0], marks[-1]} | ({0.0} if low < 0 < high else set())
    rays = [origin + sign * _DISTANCES for origin in origins for sign in (1, -1)]
    even = np.linspace(marks[0], marks[-1], 257)
    points = np.unique(np.concatenate([marks, (marks[1:] + marks[:-1]) / 2, even, *rays]))
    return points[(points > low) & (points < high)]


@quietly
def check_sign(name: str, expr: sp.Expr, kernel: Kernel) -> None:
    """Refuse a formula that is negative, or not real, on the support.

    Factors with other symbols in them are taken to keep one sign.
    """
    theta, compiler = kernel.theta, Compiler(kernel.theta)
    known, settled = [], True
    for factor in sp.Mul.make_args(expr):
        if isinstance(factor, sp.exp) or (factor.is_Rational and factor.p > 0):
            continue
        if not factor.free_symbols - {theta}:
            known.append(factor)
        elif factor.is_Pow and factor.base.free_symbols == {theta}:
            if not (factor.exp.is_even or (factor.base == theta and kernel.low.is_nonnegative)):
                known.append(factor.base)
        elif factor.is_negative:
            known.append(sp.S.NegativeOne)
        elif not factor.is_positive:
            settled = False
    if not known or not (kernel.low.is_number and kernel.high.is_number):
        return
    logarithms = [compiler.logarithm(factor) for factor in known]
    cuts = [x for factor in known for x in float_kinks(factor, kernel)]
    points = _grid(real(kernel.low), real(kernel.high), [*compiler.landmarks, *cuts])
    sign, zeros = np.ones(points.shape), np.zeros(points.shape)
    for logarithm in logarithms:
        sign = sign * logarithm(points, zeros)[1]
    suspects = points[np.isnan(sign) | ((sign < 0) & (settled or bool((sign > 0).any())))]
    # Overflow gives NaN too, and rounding can push a zero below: sympy has the last word.
    suspects = suspects[np.abs(suspects) < 1e15]
    suspects = suspects[np.argsort(np.abs(np.log(np.abs(suspects))))]
    for point in suspects[[len(suspects) // 4, len(suspects) // 2, 0] if len(suspects) else []]:
        try:
            value = sp.Mul(*(f.evalf(subs={theta: sp.Rational(point)}, strict=True) for f in known))
        except ArithmeticError:  # zero, to a hundred digits
            continue
        if value.is_finite and not value.is_nonnegative:
            raise ValueError(
                _(
                    "The {name} is negative or not real at {theta} = {point}. "
                    "Check its formula, and give support=(low, high)."
                ).format(name=name, theta=theta, point=f"{point:.6g}")
            )
