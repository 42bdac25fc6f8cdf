"""A formula that holds for some values of its symbols only. Every symbol stands for a real number.

It is a `Piecewise` with one case, here called a guard, which sympy makes NaN everywhere else.
"""

from typing import Any

import sympy as sp

from chapter4.solvers.integration.errors import if_quick

Condition = Any  # one of sympy's Booleans


def guarded(formula: sp.Expr, *conditions: Condition) -> sp.Expr:
    """The formula under one guard, which takes in those of its parts.

    >>> x = sp.Symbol("x")
    >>> guarded(1 + guarded(1 / x, x > 0), x > 1)
    Piecewise((1 + 1/x, x > 1))
    """
    bare, inner = unguarded(formula)
    kept = list(sp.And.make_args(sp.And(inner, *conditions)))
    for clause in sorted(kept, key=sp.default_sort_key):
        if any(other != clause and _implies(other, clause) for other in kept):
            kept.remove(clause)
    return bare if kept == [sp.true] else sp.Piecewise((bare, sp.And(*kept)))


def unguarded(formula: sp.Expr) -> tuple[sp.Expr, Condition]:
    """The bare formula, and the condition under which it holds."""
    if isinstance(formula, sp.Piecewise) and len(formula.args) == 1:
        bare, inner = unguarded(formula.args[0].expr)
        return bare, inner & formula.args[0].cond
    if isinstance(formula, sp.Piecewise) or not formula.has(sp.Piecewise):
        return formula, sp.true
    parts, conditions = zip(*map(unguarded, formula.args), strict=True)
    return formula.func(*parts), sp.And(*conditions)


def positive(amount: sp.Expr, strict: bool = True) -> Condition:
    """amount > 0, or amount ≥ 0, less the factors whose sign is known.

    >>> n, x, sigma = sp.symbols("n x sigma")
    >>> positive((n - x) / sigma**2), positive(1 + x**2)
    (n > x, True)
    """
    if amount.is_extended_positive or (not strict and amount.is_extended_nonnegative):
        return sp.true
    if amount.is_extended_nonpositive and (strict or amount.is_extended_negative):
        return sp.false
    factors = [f.as_base_exp() for f in sp.Mul.make_args(if_quick(sp.factor, amount))]
    real = as_real(amount, nonzero=[base for base, k in factors if k.is_negative])
    rest, others = sp.S.One, []
    for base, k in factors:
        known = (base**k).xreplace(real)
        if known.is_positive or known.is_negative:
            rest *= 1 if known.is_positive else -1
        elif not k.is_integer:  # a root is real only if its base is positive
            others.append(positive(base) if base != sp.E else sp.true)
        elif not (k.is_even or known.is_nonnegative):
            rest *= base if k.is_odd else base**k
            strict = strict or bool(k.is_negative)
        elif strict and not k.is_negative:
            others.append(sp.Ne(base, 0))
    terms = sp.Add.make_args(rest)
    minus = sp.Add(*(term for term in terms if term.could_extract_minus_sign()))
    return sp.And((sp.Gt if strict else sp.Ge)(rest - minus, -minus), *others)


def has_room(low: sp.Expr, high: sp.Expr) -> Condition:
    """low < high, where either may be infinite."""
    return sp.true if low == -sp.oo or high == sp.oo else positive(high - low)


def as_real(formula: sp.Expr, nonzero: Any = ()) -> dict[sp.Symbol, sp.Dummy]:
    """A stand-in for each symbol, which sympy knows to be real."""
    return {
        s: sp.Dummy(**s.assumptions0 | {"real": True} | ({"zero": False} if s in nonzero else {}))
        for s in formula.free_symbols
        if isinstance(s, sp.Symbol) and s.is_real is not False
    }


def _implies(first: Condition, second: Condition) -> bool:
    if not all(isinstance(each, sp.Gt | sp.Ge | sp.Lt | sp.Le) for each in (first, second)):
        return False
    slack = (second.gts - second.lts) - (first.gts - first.lts)
    enough = isinstance(first, sp.Gt | sp.Lt) or isinstance(second, sp.Ge | sp.Le)
    return bool(slack.is_positive or (enough and slack.is_nonnegative))
