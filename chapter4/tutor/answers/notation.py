"""The ways in which people write arithmetic, brought to the one that `core.reader` reads."""

import re
from collections.abc import Collection

GROUP = r"\{((?:[^{}]|\{[^{}]*\})*)\}"
ARGUMENT = rf"\s*(?:{GROUP}|(\\[a-z]+|\w))"  # of a TeX command: {1 - p}, or a single sign
TEX = {
    r"\\(?:left|right|[bB]igg?[lr]?|displaystyle)(?![a-z])|\\[()\[\]!]": "",
    r"\\(?:begin|end)\{[pbv]?matrix\}": "",
    r"\\\\": ";",
    r"\\(?:[,;: ]|q?quad)": " ",
    r"\\(?:times|cdot|ast)": "*",
    r"\\div": "/",
    r"\\approx": "≈",
    r"\\sim": "~",
    r"\\ge(?:q|qslant)?(?![a-z])": "≥",
    r"\\le(?:q|qslant)?(?![a-z])": "≤",
    r"\\gt": ">",
    r"\\lt": "<",
    r"\\(?:[lr]?vert|mid)": "|",
    r"\\infty": "∞",
    r"\\in(?![a-z])": "∈",
    r"\\(?:to|rightarrow|mapsto)": "→",
    r"\\(?:emptyset|varnothing)": "∅",
    r"_\{(\w+)\}": r"_\1",
    r"\{,\}": ",",
    r"\\(?:var(?=theta|phi|epsilon))?": "",  # \lambda, \ln, \%
}
NUMBER = r"\d+(?:\.\d+)?"
NUMERALS = "zero one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
DIGITS = "零一二三四五六七八九"
SPOKEN = {
    r"(?i)^(?:(?:the )?answer(?: is|:)|答案?[:是为]+)\s*": "",
    r"(?i)(?:约等于|大?约为?|\b(?:about|approx(?:imately|\.)?|roughly)\s|^~)\s*|左右$": "",
    r"(?<=\d)\.\.+(?!\s*[\d.])": "",  # 0.357…
    **{rf"(?i)(^|least |most |= ?){word}\b(?!-)": rf"\g<1>{n}" for n, word in enumerate(NUMERALS)},
    rf"百分之({NUMBER})": r"\1%",
    rf"({NUMBER})分之({NUMBER})": r"\2/\1",
    r"(?i)\s*per ?cent\b": "%",
    r"萬|(?<=\d) ?wan\b": "万",
    r"lamda|Λ": "λ",
    r"负(?=\d)": "-",
    r"(\d)万(\d)千?(?!\d)": r"\1.\2万",
    r"\b(?:np|numpy|sp|sympy|math)\.": "",  # pasted from an output
    r"\b(?:Rational|Fraction)\((-?\d+), ?(\d+)\)": r"(\1/\2)",
    r"\b(?:float|int)\d*\(([^()]*)\)": r"\1",
    r"(?<=\d)\s*[xX]\s*(?=10\s*(?:\^|\*\*|[⁰¹²³⁴-⁹⁻]))": "*",
}


def rewritten(text: str, rules: dict[str, str]) -> str:
    for pattern, replacement in rules.items():
        text = re.sub(pattern, replacement, text)
    return text


def without_tex(text: str) -> str:
    r"""A formula in TeX as it would be typed on one line.

    >>> without_tex(r"\lambda \geq \frac{5}{14}")
    'lambda ≥ ((5)/(14))'
    """
    # Outside a raw string, Python has made control characters of \f, \t, \r and the like.
    text = re.sub(
        r"\f(?=rac)|\t(?=imes|heta|ext|frac)|\r(?=ight)|\a(?=lpha|pprox)",
        lambda found: "\\" + "ftra"["\f\t\r\a".index(found[0])],
        text,
    )
    if "\\" not in text and "_{" not in text:
        return text
    commands = {
        r"(\d+)\s*\\[dt]?frac\{(\d+)\}\{(\d+)\}": r"(\1+\2/\3)",  # two and a half
        rf"\\[cdt]?frac{ARGUMENT}{ARGUMENT}": r"((\1\2)/(\3\4))",
        rf"\\sqrt\[(\d+)\]{ARGUMENT}": r"(\2\3)^(1/\1)",
        rf"\\(?:text|mathrm|operatorname|boxed){GROUP}": r"\1",
    }
    while (simpler := rewritten(text, commands)) != text:  # one inside another
        text = simpler
    if "matrix}" in text:
        text = text.replace("&", ",")
    return rewritten(text, TEX)


def in_figures(text: str) -> str:
    """Numbers as they are spoken or pasted, in figures.

    >>> in_figures("约十四分之五"), in_figures("np.float64(0.25)")
    ('5/14', '0.25')
    """
    numeral = "[一-九两]?十[一-九]?|[一-九两]".replace("一-九", DIGITS)
    spoken = (
        rf"(?:^|(?<=分之)|(?<=[约负少多于过]))(?:{numeral})(?=$|分之|[个次天夜台条件份盒瓶万千百])"
    )
    return rewritten(re.sub(spoken, lambda found: _figure(found[0]), text), SPOKEN)


def _figure(numeral: str) -> str:
    tens, ten, ones = numeral.replace("两", "二").rpartition("十")
    return str(10 * DIGITS.index(tens or "一") * bool(ten) + DIGITS.index(ones or "零"))


def with_products(text: str, names: Collection[str]) -> str:
    """Products that the reader would not see: (1 − λ)5 and, unless x is a symbol, 3x4."""
    if not {"x", "X"} & {*names}:
        text = re.sub(r"(?<=[\d)%])\s*[xX]\s*(?=[\d(.])", "*", text)
    for name in names:  # P for p
        if len(name) == 1 and name.swapcase() not in (*names, "e", "E"):
            text = re.sub(rf"(?<![A-Za-z]){name.swapcase()}(?![A-Za-z])", name, text)
    return re.sub(r"(?<=[)\]}])\s*(?=[\d.])", "*", text)
