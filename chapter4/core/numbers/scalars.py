"""Single numbers: what was typed, how two compare, and how one is shown."""

import math
import re
import sys
from decimal import Decimal
from fractions import Fraction
from typing import Any, TypeAlias

import numpy as np
import sympy as sp

from chapter4.core.inputs.reader import clean, read
from chapter4.core.language import _
from chapter4.core.numbers.digits import approximate

Scalar: TypeAlias = int | float | Fraction | Decimal | str | sp.Expr
EPS = sys.float_info.epsilon
NOT_FINITE = (sp.oo, -sp.oo, sp.zoo, sp.nan)

# The reader of formulas would work out 10%-20% or 100 (30%), but a cell must hold one number.
UNIT = re.compile(r"[$¥€£元%‰千万亿,]")
ONE_NUMBER = re.compile(r"[-+ ]*([\d .]+([eE][-+]?\d+| ?\* ?10)?(\^\(?-?\d+\)?)?|[\d ]+/[\d ]+) *")
IRRATIONAL = re.compile(r"(?i)sqrt|√|exp|log|ln|pi|π|e\^")


class Undecided(ValueError):
    """The order of two expressions depends on a free symbol."""

    def __init__(self, symbols: object) -> None:
        super().__init__(symbols)

    def __str__(self) -> str:
        return _(
            "The answer depends on {symbols}. Put in a number, or find where the choice "
            "changes with c4.sensitivity(choice, symbol, low, high)."
        ).format(symbols=self.args[0])


def typed(x: float, slack: float = 0.0) -> Fraction:
    """The decimal or fraction that a float stands for. `slack` is any error known to be in it.

    >>> typed(0.62), typed(1 / 3), typed(1 - 0.8)
    (Fraction(31, 50), Fraction(1, 3), Fraction(1, 5))
    """
    if x.is_integer() and abs(x) < 2**53:
        return Fraction(int(x))
    rounding = 8 * EPS * abs(x)
    short = f"{x:.12g}"
    if abs(float(short) - x) <= rounding:
        return Fraction(Decimal(short))
    full = Fraction(Decimal(repr(x)))
    guesses = (full.limit_denominator(10**6), Fraction(Decimal(short)), full)
    near = [g for g in guesses if abs(float(g) - x) <= rounding + slack]
    return near[0] if slack == 0 else min(near, key=lambda g: g.denominator)


def rational_or_formula(value: Any) -> Fraction | int | sp.Expr:
    """As `exact`, but rationals stay Python numbers, and an error gives the cause alone."""
    if isinstance(value, int | Fraction):
        return value
    if isinstance(value, str):
        return _from_text(value)
    if isinstance(value, np.generic):  # through str, a float32 keeps the digits that were typed
        floating = isinstance(value, np.floating)
        return rational_or_formula(float(str(value)) if floating else value.item())
    if isinstance(value, sp.Expr) and not value.is_Matrix:
        return _from_sympy(value)
    if isinstance(value, float | Decimal):
        if math.isnan(value):
            raise ValueError(_("it is empty or NaN; fill it in, with 0 if that is meant"))
        if math.isinf(value):
            raise ValueError(_("it is infinite; use a large finite number"))
        return typed(value) if isinstance(value, float) else Fraction(value)
    if isinstance(value, np.ndarray) and value.ndim == 0:
        return rational_or_formula(value[()])
    if value is None:
        return rational_or_formula(math.nan)
    raise _mend(_("it is not a number"))


def _from_text(text: str) -> sp.Expr:
    plain = text if text.isascii() and " " not in text else clean(text)
    if plain.lower().lstrip("+-") in ("", "nan", "inf", "infinity", "∞"):
        return rational_or_formula(math.inf if re.search("(?i)inf|∞", plain) else None)
    if not any(map(str.isnumeric, plain)):
        raise _mend(_("it is not a number"))
    try:
        value = read(text)
    except ValueError as error:
        raise _mend(str(error)) from None
    bare = UNIT.sub("", plain)
    if ONE_NUMBER.fullmatch(bare) or IRRATIONAL.search(bare):
        return value
    if bare.strip().startswith("("):
        raise ValueError(_("brackets may mean a negative amount; write a minus sign or none"))
    raise ValueError(_("it looks like a range or a date, or holds several numbers; write one"))


def _mend(cause: str) -> ValueError:
    return ValueError(_("{cause}; write a number such as 0.6, 1/3 or 20%").format(cause=cause))


def _from_sympy(value: sp.Expr) -> sp.Expr:
    if value.is_Rational:
        return value
    if value.has(sp.nan) or (value.is_number and value.is_infinite):
        return rational_or_formula(math.nan if value.has(sp.nan) else math.inf)
    if value.is_number and value.is_real is False:
        raise ValueError(_("its value is not a finite real number"))
    return value.xreplace({x: _from_float(x) for x in value.atoms(sp.Float)})


def _from_float(x: sp.Float) -> sp.Rational:
    if abs(x._mpf_[2]) > 10**6:  # its power of 2: as a fraction it would be too long to work with
        raise ValueError(_("it is too large or too deeply nested to work out"))
    fits = sys.float_info.min < abs(x) < sys.float_info.max
    return sp.Rational(typed(float(x)) if fits else Fraction(Decimal(str(x))))


def unreadable(place: str, value: Any, cause: Exception) -> ValueError:
    """The error for a value that is not a number."""
    message = _("Cannot use {value} as {place}: {cause}.")
    shown = repr(value) if isinstance(value, str) else str(value)
    return ValueError(message.format(value=shown[:40], place=place or _("a number"), cause=cause))


def exact(value: Any, place: str = "") -> sp.Expr:
    """A number, numeric text or sympy expression, as what was typed.

    >>> exact(0.62), exact("1,200"), exact(0.5 * sp.Symbol("x"))
    (31/50, 1200, x/2)
    """
    try:
        number = rational_or_formula(value)
    except ValueError as cause:
        raise unreadable(place, value, cause) from None
    return number if isinstance(number, sp.Expr) else sp.Rational(*number.as_integer_ratio())


def exact_or_infinite(value: Any, place: str) -> sp.Expr:
    """As `exact`, for the end of a range, which may be infinite.

    >>> exact_or_infinite(0.1, "low"), exact_or_infinite(np.float32("inf"), "high")
    (1/10, oo)
    """
    scalar = isinstance(value, float | np.floating | Decimal | sp.Expr)
    if scalar and value in (math.inf, -math.inf):
        return sp.oo if value > 0 else -sp.oo
    return exact(value, place)


def sign(value: sp.Expr) -> int:
    """−1, 0 or 1. Raises `Undecided` if that depends on a symbol."""
    if value.is_Rational:
        return int(value.p > 0) - int(value.p < 0)
    if value.free_symbols and not value.has(sp.Min, sp.Max):  # which are slow to rebuild
        plain = value.is_polynomial() and not any(x.is_real for x in value.free_symbols)
        # To `factor`, e^(7000/r) is a polynomial of degree 7000.
        steep = any(x.exp.free_symbols for x in value.atoms(sp.exp, sp.Pow))
        shorten = sp.factor_terms if steep else sp.factor
        value = sp.expand(value) if plain else shorten(sp.expand_power_exp(value))
    if value.free_symbols:
        if value.is_positive or value.is_negative:
            return 1 if value.is_positive else -1
        raise Undecided(", ".join(sorted(map(str, value.free_symbols))))
    return int(sp.sign(approximate(value)))


def show(value: Any) -> str:
    """A number as a decimal, with its fraction beside it where that is short.

    >>> show(sp.Rational(541, 1250)), show(sp.Rational(6, 7)), show(sp.sqrt(2)), show(0.1 + 0.2)
    ('0.4328', '6/7 ≈ 0.857', '1.41421', '0.3')
    """
    if isinstance(value, sp.Expr) and (not value.is_number or value.has(*NOT_FINITE)):
        return str(with_decimals(value))
    if isinstance(value, int | Fraction | sp.Rational):
        top, bottom = value.numerator, value.denominator
        ends = 10**6 % bottom == 0
        if ends and abs(top) < 10**15:
            return f"{Decimal(top) / bottom:f}"
        if not ends and bottom < 10**4 and abs(top) < 10**5:
            return f"{top}/{bottom} ≈ {top / bottom:.{3 if abs(top) < bottom else 5}g}"
    if isinstance(value, float) and not math.isfinite(value):
        return str(value)
    number = Decimal(str(value if isinstance(value, float) else approximate(sp.S(value))))
    digits = number.adjusted() + 3 if 3 < number.adjusted() < 15 else 6
    number = Decimal(f"{number:.{digits}g}").normalize() or Decimal(0)  # never −0
    return f"{number:f}" if -7 < number.adjusted() < 15 else f"{number:g}"


def with_decimals(formula: sp.Expr) -> sp.Expr:
    """A formula for display: 0.62·p, not 31·p/50. Short fractions and exponents stay."""
    if formula.is_Rational:
        text = show(formula)
        return formula if formula.q == 1 or "/" in text else sp.Float(text)
    if formula.is_Mul and sp.denom(formula).free_symbols:
        return formula
    if formula.is_Pow:
        return sp.Pow(with_decimals(formula.base), formula.exp, evaluate=False)
    if formula.is_Add or formula.is_Mul or isinstance(formula, sp.Min | sp.Max):
        return formula.func(*map(with_decimals, formula.args), evaluate=False)
    return formula
