"""A threshold given as an inequality: "λ > 0.357", "0.357 < λ ≤ 1", "(0.357, 1]", "大于 0.357"."""

import re

from chapter4.core.language import _
from chapter4.tutor.answers.echoes import check_event
from chapter4.tutor.answers.entries import NO_NAME, is_name
from chapter4.tutor.answers.notation import rewritten
from chapter4.tutor.answers.typed import Mistaken, Typed, Unreadable, single, split, unbracketed

IN_SIGNS = {
    r"(?i)^(?:when|if|for|当)\s*|(?<!小)时$": "",
    r"(?i)^(.*?)\s*(?:\b(?:or|and) (?:more|above|higher|greater|over)|[及或]?以上)$": r"≥\1",
    r"(?i)^(.*?)\s*(?:\b(?:or|and) (?:less|below|lower|fewer|under)|[及或]?以[下内])$": r"≤\1",
    r"(?i)>=|[⩾≧]|\b(?:is )?(?:at least|not? less than)": "≥",
    r"(?i)<=|[⩽≦]|\b(?:is )?(?:at most|up to|not? more than)": "≤",
    r"大于或?等于|不[小低少]于|至少[为是要]?": "≥",
    r"小于或?等于|不[大高多]于|不超过|[至最]多[为是]?": "≤",
    r"(?i)\b(?:is )?(?:above|over|exceeds|(?:greater|more|larger|higher) than)\b": ">",
    r"[大高多]于|超过": ">",
    r"(?i)\b(?:is )?(?:below|under|(?:less|smaller|lower|fewer) than)\b|[小低少]于": "<",
    r"^\((.*)([<≤]) (\w+)\) & \(\3 ([<≤])(.*)\)$": r"\1\2 \3 \4\5",  # as sympy solves it
}
INTERVAL = re.compile(r"(?:\w+\s*(?:∈|\bin\b)\s*)?([(\[])(.*)([)\]])")
TURNED = {"<": ">", "≤": "≥", ">": "<", "≥": "≤"}
# Ends that bound nothing: those of a probability, and of the number line.
TOP, BOTTOM = r"1(\.0*)?|100 ?%|\+?(∞|oo|inf)", r"0(\.0*)?%?|[-−](∞|oo|inf)"


def threshold(typed: Typed, side: str, whole: bool = False, question: str = "") -> Typed:
    """The value in an inequality, if that points to the `side` asked about: >, <, ≥, ≤ or "".

    Only for the least or greatest `whole` number does it matter whether the value is included.
    """
    if side and isinstance(typed, list) and len(typed) == 2:  # a sympy Interval
        typed = "[{}, {}]".format(*typed)
    text = rewritten(single(typed) or "", IN_SIGNS)
    if not (bound := _bound(text, bool(side))):
        return typed
    sign, value = bound
    check_event(text, question)
    if not side:
        raise Unreadable(_("Leave out the inequality, and give only the value asked for."))
    if (sign in "<≤") != (side in "<≤"):
        raise Mistaken(_("Your inequality points the wrong way."))
    if whole and side in "≥≤" and sign != side:
        raise Unreadable(_("Leave out the inequality, and give only the value asked for."))
    return value


def _bound(text: str, intervals: bool) -> tuple[str, str] | None:
    """The sign and the value, turned to read "name > value"."""
    if intervals and (found := INTERVAL.fullmatch(text)) and len(ends := split(found[2], ",")) == 2:
        signs = ["<" if bracket in "()" else "≤" for bracket in (found[1], found[3])]
        text = f"{ends[0]}{signs[0]}x{signs[1]}{ends[1]}"
    pieces = split(unbracketed(text), "(?=[<>≤≥])|(?<=[<>≤≥])")
    if len(pieces) == 5 and pieces[1] in ">≥":
        pieces = [TURNED.get(piece, piece) for piece in reversed(pieces)]
    match pieces:
        case [low, "<" | "≤" as first, name, "<" | "≤" as second, high] if is_name(name):
            if re.fullmatch(TOP, high) and not re.fullmatch(BOTTOM, low):
                return TURNED[first], low
            if re.fullmatch(BOTTOM, low):
                return second, high
        case [sign, value] if sign in TURNED:
            return sign, value
        case [left, sign, right] if sign in TURNED:
            if is_name(right) and not is_name(left):
                return TURNED[sign], left
            if left[0].isalpha() and not NO_NAME.search(left):
                return sign, right
    return None
