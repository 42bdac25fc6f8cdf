"""Take a product apart, however it is written: constant · Π baseᵏ · exp(Σ terms)."""

from collections import defaultdict

import sympy as sp

from chapter4.solvers.integration.errors import if_quick

Polynomial = dict[int, sp.Expr]


def polynomial(expr: sp.Expr, theta: sp.Symbol) -> Polynomial | None:
    """The coefficient of each power of θ from −2 to 2, or None if `expr` holds anything else."""
    if expr == theta:
        return {1: sp.S.One}
    if not expr.has(theta):
        return {0: expr}
    if isinstance(expr, sp.Sum):
        inner = polynomial(expr.function, theta)
        return inner and {k: sp.Sum(c, *expr.limits).doit() for k, c in inner.items()}
    if expr.is_Pow and expr.base == theta and expr.exp in (-2, -1, 2):
        return {int(expr.exp): sp.S.One}
    if expr.is_Pow and expr.exp == 2:
        operands = 2 * [expr.base.args[0] if isinstance(expr.base, sp.Abs) else expr.base]
    elif expr.is_Add or expr.is_Mul:
        operands = expr.args
    else:
        return None
    parts = []
    for operand in operands:
        if (part := polynomial(operand, theta)) is None:
            return None
        parts.append(part)
    result = parts[0]
    if expr.is_Add:
        return _collect([item for part in parts for item in part.items()])
    for part in parts[1:]:
        result = _collect([(j + k, b * c) for j, b in result.items() for k, c in part.items()])
    return result if all(abs(k) <= 2 for k in result) else None


def _collect(terms: list[tuple[int, sp.Expr]]) -> Polynomial:
    groups = defaultdict(list)
    for power, coefficient in terms:
        groups[power].append(coefficient)
    return {k: total for k, group in groups.items() if (total := sp.Add(*group)) != 0}


def quadratic(expr: sp.Expr, theta: sp.Symbol) -> tuple[sp.Expr, sp.Expr, sp.Expr] | None:
    """(A, B, C) where `expr` is Aθ² + Bθ + C, or None."""
    found = polynomial(expr, theta)
    if found is None or min(found, default=0) < 0:
        return None
    return found.get(2, sp.S.Zero), found.get(1, sp.S.Zero), found.get(0, sp.S.Zero)


def _shared(total: sp.Expr, theta: sp.Symbol) -> sp.Expr:
    """The factors with θ in them that every term of a sum has."""
    common = set.intersection(*(set(sp.Mul.make_args(term)) for term in total.args))
    return sp.Mul(*(factor for factor in common if factor.has(theta)))


class Factors:
    """A product as Π cᵏ over `constants` · Π baseᵏ over `powers` · exp(Σ `exponents`)."""

    def __init__(self, expr: sp.Expr, theta: sp.Symbol) -> None:
        self.theta = theta
        self.constants: list[tuple[sp.Expr, sp.Expr]] = []
        self.powers: dict[sp.Expr, sp.Expr] = {}
        self.exponents: list[sp.Expr] = []
        self._take(expr, sp.S.One)
        self.powers = {base: k for base, k in self.powers.items() if k != 0}

    @property
    def logarithm(self) -> sp.Expr:
        """The logarithm of the product, without its constants."""
        return sp.Add(*(k * sp.log(base) for base, k in self.powers.items()), *self.exponents)

    def _take(self, expr: sp.Expr, k: sp.Expr, unsigned: bool = False) -> None:
        """Multiply by exprᵏ. Under a fractional power only sizes count: √(θ²) is |θ|."""
        theta = self.theta
        if not expr.has(theta):
            self.constants.append((abs(expr) if unsigned else expr, k))
        elif expr.is_Mul:
            for factor in expr.args:
                self._take(factor, k, unsigned or not k.is_integer)
        elif isinstance(expr, sp.exp):
            self._take_exponent(expr.exp, k)
        elif expr.is_Pow and expr.exp.has(theta):
            free, bound = expr.exp.as_independent(theta, as_Add=True)
            self._take(expr.base, k * free)
            self.exponents.append(k * bound * sp.log(expr.base))
        elif expr.is_Pow:
            self._take(expr.base, k * expr.exp, unsigned or not k.is_integer)
        elif isinstance(expr, sp.Product):
            self._take_product(expr, k)
        elif expr.is_Add and (factored := self._factored(expr)) is not None:
            self._take(factored, k, unsigned)
        else:
            base = sp.Abs(expr, evaluate=False) if unsigned else expr
            self.powers[base] = self.powers.get(base, 0) + k

    def _take_exponent(self, expr: sp.Expr, k: sp.Expr) -> None:
        for term in sp.Add.make_args(expr):
            scale, rest = term.as_independent(self.theta, as_Add=False)
            if isinstance(rest, sp.log):
                self._take(rest.args[0], k * scale)
            elif rest.is_Add:
                self._take_exponent(rest, k * scale)
            else:
                self.exponents.append(term if k == 1 else k * term)

    def _take_product(self, product: sp.Product, k: sp.Expr) -> None:
        """Π over a sample x[i]: powers and exponents add up."""
        one = Factors(product.function, self.theta)
        if any(base.has(*product.variables) for base in one.powers):
            self.powers[product] = self.powers.get(product, 0) + k
            return
        self.constants += [(sp.Product(c**j, *product.limits).doit(), k) for c, j in one.constants]
        for base, power in one.powers.items():
            self._take(base, k * sp.Sum(power, *product.limits).doit())
        self.exponents += [k * sp.Sum(term, *product.limits) for term in one.exponents]

    def _factored(self, expr: sp.Expr) -> sp.Expr | None:
        """A sum as a product, where it is one: θ − θ² is θ(1 − θ)."""
        theta = self.theta
        if found := quadratic(expr, theta):
            a, b, c = found
            if a == 0 or (b * b - 4 * a * c).is_negative:
                return None
            product = sp.factor(expr)
        elif expr.is_polynomial(theta):
            expanded = not any(p.base.is_Add for p in expr.atoms(sp.Pow))
            product = if_quick(sp.factor, expr) if expanded else expr
        else:
            denominators = (term.as_numer_denom()[1] for term in expr.args)
            lone = not expr.as_independent(theta, as_Add=True)[1].is_Add  # as in 1 − 1/(1 + θ)
            fraction = lone and any(d.is_Add or d == theta for d in denominators)
            product = sp.together(expr) if fraction else expr
            if not fraction and (shared := _shared(expr, theta)) != 1:  # θᵃ − θ·θᵃ
                product = shared * sp.Add(*(term / shared for term in expr.args))
        if sum(factor.has(theta) for factor in sp.Mul.make_args(product)) > 1:
            return product
        return product if product.as_independent(theta, as_Add=False)[1].is_Pow else None
