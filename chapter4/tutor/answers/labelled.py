"""Answers made of labels: a set of actions, a decision rule, one of several options."""

import re
from collections.abc import Hashable, Iterable, Mapping, Sequence
from itertools import groupby
from math import inf
from string import ascii_uppercase
from typing import Any

from chapter4.core.display import escape
from chapter4.core.language import _
from chapter4.tutor.answers.entries import miscounted
from chapter4.tutor.answers.kind import Kind
from chapter4.tutor.answers.names import by_name, find, mentioned, places_named, position, spelled
from chapter4.tutor.answers.typed import Typed, Unreadable, pairs, plain_text, split, unbracketed
from chapter4.tutor.authoring import slips
from chapter4.tutor.authoring.wording import shown

ALL_BUT = re.compile(
    r"(?i)(?:all(?: of them)?|全部|所有)(?:,? (?:but|except)(?: for)? (.+))?"
    r"|除了?(.+?)(?:[以之]?外)?,?的?(?:全部|所有|都是)"
)
OTHERWISE = re.compile(r"(?i)\b(?:otherwise|else)\b|否则|其[余他](?:情况)?")
COUNTS = re.compile(r"(?<![a-z])[a-z] ?([<>≤≥]=?) ?(\d+)(?![\d.]\d)|(?<![\w.])(\d+)[-–~](\d+)")


def _counts_listed(text: str, observations: Sequence[Any]) -> str:
    """Where the observations are counts, "x ≥ 1" and "1-3" become "1; 2; 3"."""

    def listed(found: re.Match[str]) -> str:
        if found[3]:
            low, high = int(found[3]), float(found[4])
        else:
            sign, strict = found[1][0], found[1] in "<>"
            low, high = (
                (int(found[2]) + strict, inf) if sign in ">≥" else (0, int(found[2]) - strict)
            )
        return "; ".join(str(x) for x in observations if low <= x <= high) or found[0]

    counted = all(isinstance(x, int) for x in observations)
    return COUNTS.sub(listed, plain_text(text)) if counted else text


def _places(chosen: Any, among: Sequence[Hashable]) -> frozenset[int]:
    """The positions of one label, or of several."""
    several = chosen not in among and isinstance(chosen, Iterable) and not isinstance(chosen, str)
    labels = list(chosen) if several else [chosen]
    if missing := [label for label in labels if label not in among]:
        message = _("{label} is not in `among`, which must list every choice: {labels}.")
        raise ValueError(message.format(label=repr(missing[0]), labels=list(among)))
    return frozenset(map(among.index, labels))


def _listed(places: Iterable[int], among: Sequence[Hashable]) -> str:
    return escape(", ".join(spelled(among[i]) for i in sorted(places))) or _("none")


class Actions(Kind):
    """A set of actions, or of any other labels. `missing` is the reply to only some of them."""

    picks = ("best",)

    def __init__(
        self, best: Any, among: Iterable[Hashable], missing: str = slips.TIE_MISSED
    ) -> None:
        self.among, self.missing = tuple(among), missing
        self.right = self.adopt(best)

    def wanted(self) -> str:
        text = _("Name all that qualify, or write “none”. Choose from: {labels}.")
        return text.format(labels=shown(self.among))

    def take(self, answer: Any) -> Any:
        filtered = getattr(answer, "ndim", 0) == 1 and hasattr(answer, "index")  # a pandas column
        if filtered and answer.index.dtype.kind == "i":
            answer = answer.tolist()
        return super().take(answer)

    def read(self, typed: Typed) -> frozenset[int]:
        try:
            return self.named(typed)
        except Unreadable:
            if isinstance(typed, str) and (but := ALL_BUT.fullmatch(plain_text(typed))):
                return frozenset(range(len(self.among))) - self.named(but[1] or but[2] or "")
            raise

    def named(self, typed: Typed) -> frozenset[int]:
        return places_named(typed, self.among)

    def adopt(self, value: Any) -> frozenset[int]:
        return _places(value, self.among)

    def answer(self) -> tuple[Hashable, ...]:
        return tuple(self.among[i] for i in sorted(self.right))

    def markdown(self) -> str:
        return _listed(self.right, self.among)

    def remark(self, given: frozenset[int]) -> str | None:
        return _(self.missing) if given and given < self.right else None


class Rule(Kind):
    """An action for each observation. Where actions tie, any of them will do."""

    picks = ("rule", "best")

    def __init__(self, rule: Mapping[Any, Any], among: Iterable[Hashable]) -> None:
        self.observations, self.among = tuple(rule), tuple(among)
        self.right = self.adopt(rule)

    def wanted(self) -> str:
        text = _(
            "Give one choice for each of these, in order: {observations}. Choose from: {labels}."
        )
        return text.format(observations=shown(self.observations), labels=shown(self.among))

    def take(self, answer: Any) -> Any:
        if isinstance(answer, set | frozenset) and len(answer) > 1:
            raise Unreadable("")  # it does not say which action goes with which observation
        return super().take(answer)

    def read(self, typed: Typed) -> tuple[frozenset[int], ...]:
        try:
            return self._listed(typed)
        except Unreadable:
            if isinstance(typed, str) and (rule := self._spoken(typed)):
                return rule
            raise

    def _spoken(self, text: str) -> tuple[frozenset[int], ...] | None:
        """A rule in a sentence: "a3 and a1", "Wald a3, optimist a1", "lend if high or middle…"."""
        count = len(self.observations)
        if any(find(str(seen), self.among) is not None for seen in self.observations):
            return None
        text, *otherwise = OTHERWISE.split(_counts_listed(text, self.observations), maxsplit=1)
        found = mentioned(text, (*self.observations, *self.among))
        if found and otherwise:
            rest = [place for place in range(count) if place not in found]
            action = [count + place for place in mentioned(otherwise[0], self.among)]
            if not (rest and action):
                return None
            found += rest + action if found[0] < count else action + rest
        runs = [list(run) for __, run in groupby(found, lambda place: place < count)]
        if len(runs) == 1 and len(found) == count and min(found) >= count:
            runs.insert(0, list(range(count)))
        if len(runs) % 2 or sorted(place for place in found if place < count) not in (
            [],
            [*range(count)],
        ):
            return None
        rule = {}
        for seen, chosen in map(sorted, zip(runs[::2], runs[1::2], strict=True)):
            if 1 not in (len(seen), len(chosen)) and len(seen) != len(chosen):
                return None
            for i, place in enumerate(seen):
                actions = chosen if 1 in (len(seen), len(chosen)) else [chosen[i]]
                rule[place] = frozenset(action - count for action in actions)
        return tuple(rule[place] for place in sorted(rule))

    def _listed(self, typed: Typed) -> tuple[frozenset[int], ...]:
        if isinstance(typed, list) and len(typed) == 1 < len(self.observations):
            [typed] = typed  # the one best rule of a normal form
        if isinstance(typed, str):
            text = unbracketed(plain_text(typed))
            items = split(text, r"[,;\n]")
            typed = pairs(typed) or [*(items if len(items) > 1 else split(text, r"\s"))]
        if isinstance(typed, dict):
            typed = by_name(typed, self.observations)
        rule = tuple(places_named(item, self.among) for item in typed)
        if len(rule) != len(self.observations) or not all(rule):
            raise miscounted(typed)
        return rule

    def adopt(self, value: Any) -> tuple[frozenset[int], ...]:
        if isinstance(value, Mapping):
            value = [value[observation] for observation in self.observations]
        return tuple(_places(chosen, self.among) for chosen in value)

    def matches(self, given: Any, target: Any) -> bool:
        return all(chosen <= best for chosen, best in zip(given, target, strict=True))

    def could_accept(self, slip: Any) -> bool:
        return all(chosen & best for chosen, best in zip(slip, self.right, strict=True))

    def answer(self) -> dict[Any, tuple[Hashable, ...]]:
        actions = (tuple(self.among[i] for i in sorted(best)) for best in self.right)
        return dict(zip(self.observations, actions, strict=True))

    def markdown(self) -> str:
        return shown(self.answer())


class Options(Kind):
    """One of several options, named by its letter."""

    def __init__(self, count: int, right: int) -> None:
        self.letters, self.right = tuple(ascii_uppercase[:count]), right

    def wanted(self) -> str:
        return _("Give one letter.")

    def read(self, typed: Typed) -> int:
        if isinstance(typed, str):
            typed = re.sub(
                r"(?i)^(?:(?:the )?answer(?: is)?|option|答案?[是为]?|应?选[择项]?)\s*:?|选?项$",
                "",
                plain_text(typed),
            )
        return position(typed, self.letters)

    def answer(self) -> str:
        return str(self.letters[self.right])

    def markdown(self) -> str:
        return self.answer()
