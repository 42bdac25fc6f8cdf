"""Evaluate a formula in logarithms, so that thousands of small factors do not underflow.

A point is θ = anchor + offset, kept as two floats. Then 1 − θ is exact at 1 − 10⁻⁸⁰, and so is
θ − 5000 on a peak of width 10⁻⁹.
"""

import functools
import operator
from collections.abc import Callable
from typing import Any

import numpy as np
import sympy as sp

from chapter4.core.language import _
from chapter4.core.numbers.arrays import Reals
from chapter4.solvers.integration.algebra import quadratic

Value = Callable[[Reals, Reals], Any]  # (anchor, offset) → values
Logarithm = Callable[[Reals, Reals], tuple[Any, Any]]  # → (log |value|, sign)

ELEMENTARY = {
    sp.exp: np.exp, sp.Abs: np.abs, sp.sign: np.sign, sp.Not: np.logical_not,
    sp.Heaviside: np.heaviside, sp.Lt: operator.lt, sp.Le: operator.le, sp.Gt: operator.gt,
    sp.Ge: operator.ge, sp.Eq: operator.eq, sp.Ne: operator.ne, sp.Pow: np.power,
}  # fmt: skip
FOLDED = {
    sp.Add: np.add, sp.Mul: np.multiply, sp.Max: np.maximum, sp.Min: np.minimum,
    sp.And: np.logical_and, sp.Or: np.logical_or,
}  # fmt: skip
AS_GAMMA = (sp.factorial, sp.binomial, sp.beta, sp.RisingFactorial, sp.FallingFactorial)
# Infinities and NaNs are expected far out in the tails, and are dealt with there.
quietly = np.errstate(all="ignore")


def real(number: sp.Expr) -> float:
    """A constant as a float; NaN if it is not real."""
    if number.is_Rational:
        return float(number.p / number.q) if abs(number.p) < number.q << 1023 else float(number)
    value = complex(number) if number is not sp.zoo else 1j
    return value.real if value.imag == 0 else np.nan


class Compiler:
    """Turns formulas in θ into NumPy functions, and notes the points where they may peak."""

    def __init__(self, theta: sp.Symbol) -> None:
        self.theta = theta
        self.landmarks: set[float] = set()
        self.blunt = False  # some function sees only the rounded sum anchor + offset

    def value(self, expr: sp.Basic) -> Value:
        if not expr.has(self.theta):
            constant = bool(expr) if expr.is_Boolean else real(expr)
            return lambda a, d: np.full(d.shape, constant)
        if isinstance(expr, sp.Expr) and (found := quadratic(expr, self.theta)):
            return self._quadratic(*found)
        if isinstance(expr, sp.log):
            inner = self.logarithm(expr.args[0])
            return lambda a, d: (pair := inner(a, d))[0] + np.where(pair[1] < 0, np.nan, 0)
        if isinstance(expr, sp.Piecewise):
            return self._cases(expr, self.value, 0.0)
        if isinstance(expr, sp.Rel):
            gap, compare = self.value(expr.lhs - expr.rhs), ELEMENTARY[expr.func]
            return lambda a, d: compare(gap(a, d), 0)  # type: ignore[operator]
        if isinstance(expr, sp.ITE):
            return self.value(expr.to_nnf(simplify=False))
        parts = [self.value(arg) for arg in expr.args if not isinstance(arg, sp.Tuple)]
        if expr.func in FOLDED:
            fold: Any = FOLDED[expr.func]
            return lambda a, d: functools.reduce(fold, (part(a, d) for part in parts))
        function: Any = ELEMENTARY.get(expr.func)
        if function is not None:
            return lambda a, d: function(*(part(a, d) for part in parts))
        return self._special(expr)

    def _quadratic(self, square: sp.Expr, linear: sp.Expr, constant: sp.Expr) -> Value:
        """Written about its roots or its vertex, so that nothing cancels."""
        if square == 0 and linear == 0:
            return self.value(constant)
        if square == 0:
            slope, root = real(linear), real(-constant / linear)
            self.landmarks.add(root)
            return lambda a, d: slope * ((a - root) + d)
        centre = -linear / (2 * square)
        excess = constant / square - centre**2
        scale, vertex, height = real(square), real(centre), real(excess)
        self.landmarks.add(vertex)
        if height >= 0:
            return lambda a, d: scale * (((a - vertex) + d) ** 2 + height)
        left, right = (real(centre + sign * sp.sqrt(-excess)) for sign in (-1, 1))
        self.landmarks |= {left, right}
        return lambda a, d: scale * ((a - left) + d) * ((a - right) + d)

    def _cases(self, expr: sp.Piecewise, compile: Callable[[Any], Value], otherwise: Any) -> Value:
        cases = [(compile(f), self.value(case)) for f, case in expr.args]

        def select(a: Reals, d: Reals) -> Any:
            result = otherwise
            for f, case in reversed(cases):
                result = np.where(case(a, d), f(a, d), result)
            return result

        return select

    def _special(self, expr: sp.Expr) -> Value:
        self.blunt = True
        function = sp.lambdify(self.theta, expr, ["scipy", "numpy"])

        def special(a: Reals, d: Reals) -> Any:
            try:
                return np.real_if_close(function(a + d)).astype(float)
            except (NameError, TypeError) as error:
                message = _("Quadrature cannot evaluate {formula}. Write it with other functions.")
                raise ValueError(message.format(formula=expr)) from error

        return special

    def logarithm(self, expr: sp.Expr) -> Logarithm:
        if not expr.has(self.theta):
            size = abs(number := real(expr))
            if expr != 0 and not 1e-300 < size < 1e300 and not np.isnan(size):
                pair = real(sp.log(abs(expr.evalf(20)))), real(sp.sign(expr))
            else:
                pair = np.log(size) if size else -np.inf, np.sign(number)
            return lambda a, d: (np.full(d.shape, pair[0]), np.full(d.shape, pair[1]))
        if found := quadratic(expr, self.theta):
            if found[0] == 0 and found[1] != 0:
                return self._log_linear(real(found[1]), real(-found[2] / found[1]))
        elif isinstance(expr, sp.exp):
            exponent = self.value(expr.exp)
            return lambda a, d: (exponent(a, d), np.ones(d.shape))
        elif expr.is_Pow:
            return self._log_power(self.logarithm(expr.base), self.value(expr.exp))
        elif expr.is_Add and (tail := _as_erfc(expr)) is not None:
            return self.logarithm(tail)
        elif expr.is_Add or expr.is_Mul:
            parts = [self.logarithm(arg) for arg in expr.args]
            fold = _log_add if expr.is_Add else lambda x, y: (x[0] + y[0], x[1] * y[1])
            return lambda a, d: functools.reduce(fold, (part(a, d) for part in parts))
        elif isinstance(expr, sp.Abs):
            inner = self.logarithm(expr.args[0])
            return lambda a, d: ((pair := inner(a, d))[0], np.abs(pair[1]))
        elif isinstance(expr, sp.Piecewise):
            return self._cases(expr, self.logarithm, np.array([[-np.inf], [0.0]]))
        elif isinstance(expr, AS_GAMMA):
            return self.logarithm(expr.rewrite(sp.gamma, piecewise=False))
        elif isinstance(expr, (sp.sinh, sp.cosh, sp.sech)):
            return self.logarithm(expr.rewrite(sp.exp))
        elif isinstance(expr, (sp.gamma, sp.erfc)):
            from scipy.special import gammaln, gammasgn, log_ndtr

            x = self.value(expr.args[0])
            if isinstance(expr, sp.gamma):
                return lambda a, d: (gammaln(at := x(a, d)), gammasgn(at))
            return lambda a, d: (log_ndtr(-np.sqrt(2) * x(a, d)) + np.log(2), np.ones(d.shape))
        elif isinstance(expr, sp.besseli) and expr.order.is_nonnegative:
            return self._log_bessel(real(expr.order), self.value(expr.argument))
        plain = self.value(expr)
        return lambda a, d: (np.log(np.abs(values := plain(a, d))), np.sign(values))

    def _log_linear(self, slope: float, root: float) -> Logarithm:
        self.landmarks.add(root)

        def linear(a: Reals, d: Reals) -> tuple[Reals, Reals]:
            start, step = slope * (a - root), slope * d
            values = slope * ((a - root) + d)
            near_one = (start == 1) & (np.abs(step) < 0.5)
            return np.where(near_one, np.log1p(step), np.log(np.abs(values))), np.sign(values)

        return linear

    @staticmethod
    def _log_bessel(order: float, argument: Value) -> Logarithm:
        from scipy.special import ive

        def bessel(a: Reals, d: Reals) -> tuple[Reals, Reals]:
            scaled = ive(order, x := argument(a, d))
            return np.log(np.abs(scaled)) + np.abs(x), np.sign(scaled)

        return bessel

    @staticmethod
    def _log_power(base: Logarithm, exponent: Value) -> Logarithm:
        def power(a: Reals, d: Reals) -> tuple[Reals, Reals]:
            (size, sign), k = base(a, d), exponent(a, d)
            return k * size, np.where(sign == 0, 1.0, sign) ** k

        return power


def _log_add(x: tuple[Reals, Reals], y: tuple[Reals, Reals]) -> tuple[Reals, Reals]:
    top = np.maximum(x[0], y[0])
    gap = np.where(np.isinf(top), -np.inf, -np.abs(x[0] - y[0]))
    signs = x[1] * y[1]
    close = (signs < 0) & (gap > -0.5)
    size = np.where(close, np.log(-np.expm1(gap)), np.log1p(signs * np.exp(gap)))
    return top + size, np.where(x[0] > y[0], x[1], y[1])


def _as_erfc(expr: sp.Expr) -> sp.Expr | None:
    """c·(1 ± erf z) as c·erfc(∓z), which keeps its digits in the tail."""
    constant, rest = expr.as_coeff_Add()
    scale, function = rest.as_coeff_Mul()
    if isinstance(function, sp.erf) and abs(scale) == abs(constant):
        return constant * sp.erfc(-scale / constant * function.args[0], evaluate=False)
    return None
