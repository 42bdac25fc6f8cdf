"""The named events of a tree, and the trees in which their outcomes are known from the start."""

import math
from collections.abc import Iterable, Iterator, Sequence, Set
from itertools import product
from typing import Any

from chapter4.core.display import text
from chapter4.core.labels import Label
from chapter4.core.language import _
from chapter4.core.nodes import Fork
from chapter4.core.numbers.arrays import Array
from chapter4.core.stages import as_array
from chapter4.core.tree import Tree

MAX_OUTCOMES, MAX_WORK = 2000, 2_000_000  # of the events together; those × the tree's branches


def known_events(tree: Tree, about: Any) -> Iterator[tuple[Array, Tree]]:
    """For each way that the events can fall: its probability, and the tree where it is certain."""
    events = {name: _chances(tree.forks, name) for name in _names(tree.forks, about)}
    ways = math.prod(map(len, events.values()))
    if ways > MAX_OUTCOMES or ways * sum(len(fork.labels) for fork in tree.forks) > MAX_WORK:
        message = _("These events can fall in {count} ways, too many for a tree of this size.")
        raise ValueError(message.format(count=ways))
    for name, chances in events.items():
        _check_tells_all(tree.forks, name, chances)
    for way in product(*events.values()):
        known = dict(zip(events, way, strict=True))
        forks = [
            fork._replace(p=tuple(int(label == known[fork.name]) for label in fork.labels))
            if fork.p and fork.name in known
            else fork
            for fork in tree.forks
        ]
        p = math.prod(events[name][label] for name, label in known.items())
        yield as_array(p, tree.floats), tree.changed(forks=forks)


def _names(forks: Sequence[Fork], about: Any) -> list[Any]:
    named = [*dict.fromkeys(fork.name for fork in reversed(forks) if fork.p)]
    if about is None and None not in named:
        return named
    several = isinstance(about, list | tuple | Set) and about not in named
    wanted = [*about] if several else [about]
    if not wanted or any(name is None or name not in named for name in wanted):
        message = _(
            'Say which events would be known: about="market" for c4.Chance(…, name="market"). '
            "The names in this tree are: {names}."
        )
        raise ValueError(message.format(names=text([x for x in named if x is not None]) or "—"))
    return wanted


def _chances(forks: Sequence[Fork], name: Any) -> dict[Label, Any]:
    """The probabilities of an event, which must be the same at each of its nodes."""
    found, beneath = [], [False] * (len(forks) + 1)
    for k, fork in enumerate(forks):
        beneath[k] = any(beneath[j] for j in fork.following)
        if fork.p and fork.name == name:
            if beneath[k]:
                message = _(
                    "One path meets {name} twice, as two draws. Give each draw its own name."
                )
                raise ValueError(message.format(name=name))
            beneath[k] = True
            found.append({x: p for x, p in zip(fork.labels, fork.p, strict=True) if p != 0})
    if other := next((chances for chances in found if chances != found[0]), None):
        message = _(
            "The nodes named {name} are not one event: one has {first}, and another {second}. "
            "Name only nodes with the same branches and probabilities alike."
        )
        first, second = (text([*chances.items()]) for chances in (found[0], other))
        raise ValueError(message.format(name=name, first=first, second=second))
    return found[0]


def _check_tells_all(forks: Sequence[Fork], name: Any, outcomes: Iterable[Label]) -> None:
    """Refuse a report whose news would change chances on a path that does without it."""
    own = {k for k, fork in enumerate(forks) if fork.p and fork.name == name}

    def met(reached: set[int]) -> dict[Any, set[Any]]:
        """The chances of each event, by its name or else its labels, on paths that avoid `own`."""
        found: dict[Any, set[Any]] = {}
        for k in reversed(range(len(forks))):
            if k in reached and k not in own:
                labels, p, __, following, event = forks[k]
                reached.update(following)
                if p:
                    chances = frozenset(zip(labels, p, strict=True))
                    found.setdefault(event or text(sorted(map(str, labels))), set()).add(chances)
        return found

    steps = [step for k in own for step in zip(forks[k].labels, forks[k].following, strict=True)]
    after = [met({k for label, k in steps if label == outcome}) for outcome in outcomes]
    for event in met({len(forks) - 1}):
        told = [found[event] for found in after if event in found]
        if told and not set.intersection(*told):
            message = _(
                "The chances of {event} depend on {name}, but some paths reach them without it. "
                "For a report's worth, compare the branches with and without it."
            )
            raise ValueError(message.format(event=event, name=name))
