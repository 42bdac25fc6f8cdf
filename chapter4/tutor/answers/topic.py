"""What a question asks for, found in its own words: a unit, and the side of a threshold.

An author need state neither. `unit=` and `side=` are for a question that misleads these rules.
"""

import re
from dataclasses import dataclass
from functools import lru_cache

from chapter4.tutor.answers.units import DECLARED, MENTIONED, Unit, stated

# The words from which a question asks, such as "Above what…?", or the Chinese clause that does.
ASKING = re.compile(
    r"(?:(?:^|[.?!:,]\s+|\n)(?:(?:above|below|over|under|from|up to|at|for|by)\s+)?"
    r"(?:what|(?<!, )which|how|find|write|give|estimate|score)\b|\bhow many\b).*"
    r"|(?P<chinese>[^，。；？\n]*(?:多少|几|求|写出|何值)[^，。；？\n]*)",
    re.I | re.S,
)
SUBJECT = re.compile(
    r"(?P<measured>\b(?:loss|cost|profit|payoff|regret|score|risk|worth|value of (?!\$)|pay|wealth"
    r"|fee|rent|price|sum\b|equivalent|refund|outcome|mean\b|deviation|bayes estimate"
    r"|posterior (?:exp|mean|st|med))"
    r"|损失|费用|成本|利润|收益|后悔值|风险|价值|价格|均值|标准差|估计)"
    r"|(?P<counted>\b(?:how many|number of|order\b)|多少[个件台次]|几[个件台次]|[订进]货量)"
    r"|(?P<pure>\b(?:probab|chance|prior|posterior|likelihood|utility|variance|share|fraction"
    r"|proportion|ratio\b|odds|accuracy|confidence|optimism|weight of|vert[ei])"
    r"|概率|分布|效用|方差|比例|系数|准确率|似然)"
    r"|(?P<symbol>\$[^$]+\$)",
    re.I,
)
AMOUNTS = re.compile(r"\$(?:[rRlLDEa](?![a-z])|\\(?:mu|sigma|theta))")  # r″, R(θ, δ), D₂(x)…
SIDES = {
    ">": r"\b(?:above|over|beyond|from) (?:what|which)|(?:大于|高于|超过)多少",
    "<": r"\b(?:below|under) (?:what|which)|(?:小于|低于)多少",
    "≥": r"the (?:smallest|least|lowest|minimum) .*(?:which|that)\b|how many .*(?:least|above)"
    r"|至少",
    "≤": r"the most that|up to what|the (?:largest|greatest|highest|maximum) .*which\b|最多|至多",
}
MEASURE_WORDS = "个只件台盒箱束份次条种粒倍张辆本批人位家项瓶包袋"


@dataclass(frozen=True)
class Topic:
    unit: Unit
    counted: bool  # the answer is a number of things, such as boxes
    side: str  # one of SIDES, or ""


@lru_cache(maxsize=1024)
def topic(question: str, setting: tuple[str, ...]) -> Topic:
    """`setting` is the story and the parts that come before the question."""
    found = ASKING.search(question)
    clause = found[0].lstrip(".?!:, \n") if found else question
    subjects = [*SUBJECT.finditer(clause)] or [*SUBJECT.finditer(question)]
    subject = subjects[-1 if found and found["chinese"] else 0] if subjects else None
    sort, texts = subject.lastgroup if subject else "measured", (question, *setting)
    whole = "\n".join(texts)
    unit = stated([question, *(re.sub("(?i)how many|多少|几", "", text) for text in setting)])
    if subject and sort == "symbol":  # "$n$ nights" tells what $n$ is
        sort = "measured" if AMOUNTS.match(subject[0]) else "pure"
        if use := re.search(
            re.escape(subject[0]) + rf" ?(?:[a-z]{{3,}}s\b|[{MEASURE_WORDS}])", whole
        ):
            if MENTIONED.search(use[0]):
                sort, unit = "measured", stated([use[0]])
            elif subject[0] in ("$n$", "$k$", "$m$", "$N$"):
                sort = "counted"
    if subject and sort == "counted" and DECLARED.match(subject.string, subject.start()):
        sort = "measured"  # "How many days…?"
    if sort == "measured" and re.search(r"\$ times (?:a|per) ", whole):
        sort = "counted"  # a rate
    if sort == "measured" and not unit.measure and re.search("temperature|温度", whole):
        unit = Unit("temperature")
    side = next((side for side, words in SIDES.items() if re.search(words, clause, re.I)), "")
    if not side and setting and re.match(r"\w+ that \w+ (?:when|if|for)", clause):
        side = topic(setting[-1], setting[:-1]).side  # "Find that probability when…"
    return Topic(unit if sort == "measured" else Unit(), sort == "counted", side)


@lru_cache(maxsize=1024)
def things(text: str, nouns: tuple[str, ...]) -> str:
    """A pattern for what a text counts or chooses among: "boxes", "decision rule", "盒", "路线".

    Chinese has no spaces to find nouns by, so those that may follow a measure word are given.
    """
    words = {
        *re.findall(r"(?i)(?<=which )[a-z]{3,}", text),
        *re.findall(r"(?<=哪[个些条种家])\w\w", text),
    }
    for before, plural in re.findall(r"(?i)(?<![\w\\{])(?=(?:([a-z]+) )?([a-z]{3,}s)\b)", text):
        for noun in (plural, plural[:-1], re.sub("(?<=[xsh])es$", "", plural)):
            words |= {noun, f"{before} {noun}".strip()}
    measures = {"个", "次", *re.findall(f"[{MEASURE_WORDS}]", text)}
    words |= {measure + noun for measure in measures for noun in ("", *nouns) if noun in text}
    words = (words | {"times"}) - {"less", "minus", "plus", "unless"}
    ordered = sorted(words, key=len, reverse=True)
    return "|".join(word + "(?![a-z])" * word.isascii() for word in ordered)
