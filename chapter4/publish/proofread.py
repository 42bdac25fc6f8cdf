"""What a translation must share with its English: formulas, numbers, placeholders and links."""

import re
from collections import Counter
from collections.abc import Callable

from markdown_it import MarkdownIt

FORMULA = re.compile(r"\$\$.+?\$\$|(?<!\\)\$[^$]+?(?<!\\)\$", re.DOTALL)
WORDS_IN_FORMULA = re.compile(r"\\text(?:bf|it)?\{\{?[^{}]*\}")
CODE = re.compile(r"```.*?```|`[^`]+`", re.DOTALL)
PLACEHOLDER = re.compile(r"\{[A-Za-z_][\w.\[\]]*(?:[!:][^{}]*)?\}", re.ASCII)
LINK = re.compile(r"\]\(([^)\s]+)\)")


def _masked(text: str) -> str:
    return WORDS_IN_FORMULA.sub(r"\\text{}", text)


SHARED: dict[str, Callable[[str], list[str]]] = {
    "formulas": lambda text: ["".join(f.split()) for f in FORMULA.findall(_masked(text))],
    "numbers": lambda text: re.findall(
        r"\d+(?:[./]\d+)*%?", re.sub(r"(?<=\d),(?=\d{3})", "", text)
    ),
    "placeholders": lambda text: sorted(set(PLACEHOLDER.findall(_masked(text)))),
    "link targets": LINK.findall,
    "headings": lambda text: re.findall(r"^#+(?= )", text, re.MULTILINE),
}


def faults(english: str, text: str) -> list[str]:
    """What is wrong with `text` as a translation of `english`.

    >>> faults("The prior is $p$ = 0.6.", "先验为 $p$ = 0.4。")
    ["numbers differ: lost ['0.6'], added ['0.4']"]
    """
    found = []
    for kind, parts in SHARED.items():
        old, new = Counter(parts(english)), Counter(parts(text))
        if old != new:
            lost, added = list((old - new).elements()), list((new - old).elements())
            found.append(f"{kind} differ: lost {lost}, added {added}")
    if _stray_asterisks(text) > _stray_asterisks(english):
        found.append("asterisks would show: move punctuation out of the bold, or add a space")
    words = re.findall("[A-Za-z]{3,}", PLACEHOLDER.sub("", _prose(english)))
    if text == english and len(words) > 4 and len(english.split()) > 4:
        found.append("still in English")
    return found


def _prose(text: str) -> str:
    return FORMULA.sub("$x$", CODE.sub("`x`", text))


def _stray_asterisks(text: str) -> int:
    return str(MarkdownIt().render(_prose(text))).count("*") if "*" in text else 0
