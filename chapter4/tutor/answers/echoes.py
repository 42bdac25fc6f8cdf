"""Words that an answer repeats from its question, and that add nothing to it."""

import re
from collections.abc import Hashable, Sequence

from chapter4.core.language import _, translate
from chapter4.tutor.answers.names import spelled
from chapter4.tutor.answers.typed import CHINESE, Unreadable, plain_text

CONSEQUENCES = (
    r"(?P<bound>.{0,60}\d.{0,20}?)(?:(?<!小)时,? ?|,? then |, ?|(?=[就则]))"
    r"(?P<then>[^\W\d][^<>≤≥=]*)",
    r"(?P<then>[^\W\d][^<>≤≥=]*) (?:if|when) (?P<bound>.+)",
)
IDLE = r"\b(?:s?he|they|it|should|will|would|then|choose)\b|^(?:[她他就则才会]|应[当该]?|选择?)+"
# Such a question names both actions, or the one that is given up.
TWO_SIDED = re.compile(r"\b(?:not?|than|dominates)\b|[不没]|[优好劣]于")
OBJECT = r"(?: (?:the|this|its|her|his) ([a-z]+)|((?:(?![不没非最差坏])[一-鿿]){2,4}))(?![\w])"
DENIAL = re.compile(r"\bno[tn]?\b|[不没无非未¬]")
EVENT = re.compile(
    r"\bpr?(?:ob)? ?[(\[{]([^|∣)\]}]+)|(?:probability|chance) (?:of|that) ([a-z ]+)"
    r"|([一-鿿]+?)的?概率"
)


def in_both_languages(texts: Sequence[str], answer: str) -> str:
    """The Chinese catalogue is opened only at need."""
    chinese = [translate(text, "zh") for text in texts if CHINESE.search(answer)]
    return " ".join([*texts, *chinese]).casefold()


def without_consequence(text: str, question: str, story: Sequence[str] = ()) -> str:
    """A threshold, less what the question itself says will follow from it.

    >>> without_consequence("she buys if p > 0.7", "Above what $p$ should she buy?")
    'p > 0.7'
    """
    for pattern in CONSEQUENCES:
        if not (found := re.fullmatch(pattern, text)):
            continue
        asked, told = in_both_languages([question], text), in_both_languages(story, text)
        words = re.sub(IDLE, "", found["then"].casefold()).split()
        words = [word if word in asked else _glossed(word, told) for word in words]
        stems = (r"(?<![a-z])" * w.isascii() + re.escape(w.removesuffix("s")) for w in words)
        if words and not TWO_SIDED.search(question) and all(re.search(s, asked) for s in stems):
            return found["bound"]
        if pattern is CONSEQUENCES[-1]:  # perhaps the opposite action
            raise Unreadable(_("Leave out the inequality, and give only the value asked for."))
    return text


def check_event(inequality: str, question: str) -> None:
    """Refuse "P(fall) > 0.7" where the question is about the probability of a rise."""
    whole = in_both_languages([question], inequality)
    own, asked = _events(inequality.casefold()), _events(whole) or whole
    words = re.findall("[a-z]{3,}|[一-鿿]", own)  # a symbol, such as θ1, tells nothing
    other = words and not any(word.removesuffix("s") in asked for word in words)
    denied = DENIAL.search(own) and not DENIAL.search(asked)
    if (other or denied) and re.search("probab|chance|share|概率", whole):
        message = _("The question does not speak of “{event}”. Give only the value asked for.")
        raise Unreadable(message.format(event=own[:40]))


def _events(text: str) -> str:
    found = " ".join(map("".join, EVENT.findall(text)))
    return re.sub(r"\bthe\b|当|[先后]验|的", "", found).strip()


def _glossed(label: str, story: str) -> str:
    """The word that a story puts before a label: "herself" in "print it herself (a2)"."""
    found = re.search(rf"([a-z]{{4,}}) \({re.escape(label)}\)", story)
    return found[1] if found else label


def without_question(text: str, labels: Sequence[Hashable], question: str) -> str:
    """Actions, less the words that the question has too.

    >>> without_question("a1 is admissible", ["a1"], "Which action is admissible?").split()
    ['a1']
    """
    if TWO_SIDED.search(question):
        return text
    word, names = r"[a-z]+\d*|[一-鿿]", _names(labels, text)
    asking = re.findall(r"[^.。\n?？]*[?？]", in_both_languages([question], text))
    idle = {*re.findall(word, " ".join(asking)), *"应该当"} - {*names}
    pattern = "|".join([*map(re.escape, names), word])
    return re.sub(pattern, lambda m: " " if m[0] in idle else m[0], plain_text(text).casefold())


def _names(labels: Sequence[Hashable], answer: str) -> list[str]:
    """The labels as they may be typed, the longest first."""
    codes = ("en", "zh") if CHINESE.search(answer) else ("en",)
    names = {spelled(label, code).casefold() for label in labels for code in codes}
    return sorted(names, key=len, reverse=True)


def without_objects(text: str, labels: Sequence[Hashable], story: Sequence[str]) -> str:
    """Actions, less the thing in the story that they are done to.

    >>> without_objects("service the engine", ["service"], ["An engine may be worn."])
    'service'
    """
    told, names = in_both_languages(story, text), _names(labels, text)
    verbs = "|".join(re.escape(name) for name in names if name[-1:].isalpha())

    def shorter(found: re.Match[str]) -> str:
        thing = found[2] or found[3]
        return found[1] if thing in told and not any(name in thing for name in names) else found[0]

    return re.sub(f"({verbs}){OBJECT}", shorter, plain_text(text).casefold()) if verbs else text
