"""The one reader of typed numbers and formulas. Text is parsed here, and never executed."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction

import sympy as sp

from chapter4.core.language import _

MAX_LENGTH = 500  # characters
MAX_DEPTH = 30  # brackets and powers inside one another
MAX_POWER = 1000  # of an exponent's numerator and denominator
MAX_BITS = 4000  # of any number on the way, about 1,200 digits

GREEK = dict(
    zip(
        "αβγδεθλμπρστφ",
        re.findall(r"\w+", "alpha beta gamma delta epsilon theta lambda mu pi rho sigma tau phi"),
        strict=True,
    )
)
CONSTANTS = {"pi": sp.pi, "π": sp.pi, "e": sp.E, "E": sp.E}
UNITS = {"%": sp.Rational(1, 100), "‰": sp.Rational(1, 1000), "万": 10**4, "亿": 10**8}
FUNCTIONS: dict[str, Callable[..., sp.Expr]] = {
    "sqrt": sp.sqrt,
    "√": sp.sqrt,
    "exp": lambda x: _power(sp.E, x),
    "log": sp.log,
    "ln": sp.log,
    "abs": sp.Abs,
    "min": sp.Min,
    "max": sp.Max,
}
FUNCTIONS |= {name.title(): function for name, function in FUNCTIONS.items()}

LOOKALIKES = str.maketrans("−–—‐‒×✕✖·⋅∙•∗÷⁄∕。∣", "-----********///.|")
BRACKETS = str.maketrans("[]{}", "()()")
NUMBER = r"(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?"
PLAIN = re.compile(r"-?[0-9]{1,30}(?:\.[0-9]{1,30}|/[1-9][0-9]{0,30})?")
GROUPED = re.compile(r"(?<![\d.,])[1-9]\d{0,2}(?:[, ]\d{3})+(?![\d,/])")


def visible(text: str) -> str:
    """Text without the unseen marks that come along when it is pasted."""
    if text.isascii():
        return text
    return "".join(c for c in text if unicodedata.category(c) != "Cf" and c not in "\ufe0e\ufe0f")


def clean(text: str) -> str:
    """Text with full-width forms, look-alike signs and stray spaces made plain.

    >>> clean(" −１．５×10⁻³ ")
    '-1.5*10^(-3)'
    """
    text = re.sub("[⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻]+", r"^(\g<0>)", visible(text))
    text = re.sub(r"(?<=\d)[¼-¾⅐-⅞]", r" \g<0>", text)
    return " ".join(unicodedata.normalize("NFKC", text).translate(LOOKALIKES).split())


def read(text: str, symbols: Iterable[sp.Symbol] | Mapping[str, sp.Symbol] = ()) -> sp.Expr:
    """The exact value of a number, or of a formula in the given symbols.

    >>> read("1,200"), read("20%"), read("2(1 − λ)", [sp.Symbol("lambda")])
    (1200, 1/5, 2 - 2*lambda)
    """
    if PLAIN.fullmatch(text):
        return sp.Rational(*Fraction(text).as_integer_ratio())
    if len(text) > MAX_LENGTH:
        raise ValueError(_("it is longer than {limit} characters").format(limit=MAX_LENGTH))
    names = _names(symbols)
    parser = _Parser(_tokens(clean(text), names), names)
    value = parser.sum()
    if parser.next:
        raise _unexpected(parser.next)
    if value.has(sp.zoo, sp.nan) or (value.is_number and value.is_real is False):
        raise ValueError(_("its value is not a finite real number"))
    return value


def _names(symbols: Iterable[sp.Symbol] | Mapping[str, sp.Symbol]) -> dict[str, sp.Expr]:
    """Each symbol under all its spellings: pi_1, pi1, π_1 and π1."""
    given = symbols if isinstance(symbols, Mapping) else {str(s): s for s in symbols}
    names = dict(CONSTANTS)
    for name, symbol in given.items():
        stem, index = re.findall(r"^(.*?)_?(\d*)$", clean(name))[0]
        stems = next((pair for pair in GREEK.items() if stem in pair), (stem,))
        names |= {s + tail: symbol for s in stems for tail in (index, index and "_" + index)}
    return names


def _tokens(text: str, names: Iterable[str]) -> list[str]:
    text = re.sub(r"[$¥€£]|元$", "", text).translate(BRACKETS).replace("**", "^")
    if not re.search("min|max", text, re.IGNORECASE):  # there, a comma parts the arguments
        text = GROUPED.sub(lambda number: re.sub("[, ]", "", number[0]), text)
        if re.search(r"\d,\d", text):
            raise ValueError(_("its comma is ambiguous (decimals take a point)"))
    text = re.sub(r"^(-?)(?:(\d+) )?(\d+/\d+)(%?)$", r"\1(\2+\3)\4", text)  # 33 1/3%
    words = sorted([*names, *FUNCTIONS], key=len, reverse=True)
    return re.findall("|".join([NUMBER, *map(re.escape, words), r"\S"]), text)


class _Parser:
    """A sum is made of products, a product of powers, and a power of atoms."""

    def __init__(self, tokens: list[str], names: Mapping[str, sp.Expr]) -> None:
        self.tokens, self.names, self.depth = ["", *reversed(tokens)], names, 0
        self.in_bars = False  # there a bar closes |…|, and starts no factor

    @property
    def next(self) -> str:
        return self.tokens[-1]

    def take(self, *wanted: str) -> str:
        return self.tokens.pop() if self.next in wanted else ""

    def sum(self) -> sp.Expr:
        value = self.product()
        while self.next in ("+", "-"):
            value = _bounded(value + self.product())
        return value

    def product(self) -> sp.Expr:
        value = self.power()
        starts = ("(", *self.names, *FUNCTIONS, *"|" * (not self.in_bars))
        while (sign := self.take("*", "/")) or self.next in starts:
            value = _bounded(value / self.power() if sign == "/" else value * self.power())
        return value

    def power(self) -> sp.Expr:
        self.depth += 1
        if self.depth > MAX_DEPTH:
            raise _too_large()
        if sign := self.take("+", "-"):
            value = -self.power() if sign == "-" else self.power()
        else:
            value = self.atom()
            value *= UNITS.get(self.take(*UNITS), 1)
            if self.take("^"):
                value = _power(value, self.power())
        self.depth -= 1
        return value

    def atom(self) -> sp.Expr:
        if name := self.take(*self.names):
            return self.names[name]
        if name := self.take(*FUNCTIONS):
            arguments = self.brackets() if self.next == "(" else [self.power()]
            if len(arguments) > (8 if name.lower() in ("min", "max") else 1):
                raise _unexpected(",")
            return FUNCTIONS[name](*arguments)
        if self.next == "(":
            value, *others = self.brackets()
            if others:
                raise _unexpected(",")
            return value
        if self.take("|"):
            outer, self.in_bars = self.in_bars, True
            value, self.in_bars = self.sum(), outer
            if not self.take("|"):
                raise _unexpected(self.next)
            return sp.Abs(value)
        if not re.fullmatch(NUMBER, self.next):
            raise _unexpected(self.next)
        if abs(int(self.next.lower().partition("e")[2] or 0)) > MAX_POWER:
            raise _too_large()
        return sp.Rational(*Fraction(self.tokens.pop()).as_integer_ratio())

    def brackets(self) -> list[sp.Expr]:
        self.take("(")
        values = [self.sum()]
        while self.take(","):
            values.append(self.sum())
        if not self.take(")"):
            raise _unexpected(self.next)
        return values


def _bits(value: sp.Expr) -> int:
    return max((max(abs(r.p), r.q).bit_length() for r in value.atoms(sp.Rational)), default=1)


def _bounded(value: sp.Expr) -> sp.Expr:
    if _bits(value) > MAX_BITS:
        raise _too_large()
    return value


def _power(base: sp.Expr, exponent: sp.Expr) -> sp.Expr:
    """base ** exponent, refused before any work if it would be enormous."""
    if exponent.has(sp.exp) or any(not p.exp.is_Rational for p in exponent.atoms(sp.Pow)):
        raise _too_large()
    if base != sp.E or exponent.has(sp.log):
        inner = max((abs(p.exp.p) for p in base.atoms(sp.Pow) if p.exp.is_Rational), default=1)
        size = max((max(abs(r.p), r.q) for r in exponent.atoms(sp.Rational)), default=1)
        if size * inner > MAX_POWER or size * max(_bits(base), _bits(exponent) // 4) > MAX_BITS:
            raise _too_large()
    elif exponent.is_number and exponent.is_finite and abs(exponent.evalf()) > MAX_POWER**2:
        raise _too_large()
    return base**exponent


def _too_large() -> ValueError:
    return ValueError(_("it is too large or too deeply nested to work out"))


def _unexpected(token: str) -> ValueError:
    if not token:
        return ValueError(_("it ends too early; a number or a bracket is missing"))
    return ValueError(_("“{token}” has no meaning at its place").format(token=token))
