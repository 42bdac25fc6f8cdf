"""From nested nodes to a checked list of forks, in which each comes after all that follow it."""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from typing import Any, TypeAlias

import sympy as sp

from chapter4.core.display import abridged
from chapter4.core.inputs.entries import probabilities
from chapter4.core.labels import Labels, read_labels
from chapter4.core.language import _
from chapter4.core.nodes import END, Chance, Decision, Fork, Node, example
from chapter4.core.numbers.scalars import EPS, rational_or_formula, typed, unreadable

MAX_BRANCHES, MAX_LEVELS = 500_000, 5_000
Trail: TypeAlias = "tuple[Trail, Any] | None"  # a path, as (the path before, the last label)
PAIR = (tuple, list)

_typed = lru_cache(maxsize=2**12)(typed)


def read_tree(root: Any) -> tuple[tuple[Fork, ...], Any]:
    """The forks, with the root last, and the cash flow before the root."""
    if not isinstance(root, Node):
        raise ValueError(_("A tree starts with a node: {example}.").format(example=example(False)))
    nodes = _leaves_first(root)
    places = {key: place for place, key in enumerate(nodes)}
    forks, trail = [], None
    try:
        for node, trail in nodes.values():  # noqa: B007
            forks.append(_fork(node, places))
        return tuple(forks), _flow(root, "")
    except ValueError as error:
        path: list[Any] = []
        while trail:
            trail, label = trail
            path.append(label)
        message = _("At {path}: {error}").format(path=path_text(path[::-1]), error=error)
        raise ValueError(message) from None


def substituted(forks: Sequence[Fork], values: dict[sp.Symbol, sp.Expr]) -> Node:
    """The nodes again, with values put in for symbols, ready to be checked afresh."""
    nodes: list[Any] = []
    for labels, p, cash, following, name in forks:
        outcomes = [
            (0 if k == END else nodes[k]) + sp.S(c).subs(values)
            for c, k in zip(cash, following, strict=True)
        ]
        if p:
            outcomes = [(sp.S(x).subs(values), y) for x, y in zip(p, outcomes, strict=True)]
        nodes.append((Chance if p else Decision)(dict(zip(labels, outcomes, strict=True)), name))
    return nodes[-1]  # type: ignore[no-any-return]


def path_text(path: list[Any] | Labels) -> str:
    steps = abridged(len(path), lambda i: str(path[i]), 10)
    return " → ".join(steps) or _("the root")


def too_large() -> ValueError:
    message = _("A tree may have at most {branches} branches and {levels} levels.")
    return ValueError(message.format(branches=f"{MAX_BRANCHES:,}", levels=f"{MAX_LEVELS:,}"))


def _leaves_first(root: Node) -> dict[int, tuple[Node, Trail]]:
    """Each node once, with a path to it. A loop, since Python cannot recurse 1,000 levels."""
    done: dict[int, tuple[Node, Trail]] = {}
    stack: list[tuple[Node, Trail, bool]] = [(root, None, False)]
    count = 0
    while stack:
        node, trail, opened = stack.pop()
        if opened:
            done[id(node.branches)] = node, trail
        elif id(node.branches) not in done:
            if (count := count + len(node.branches)) > MAX_BRANCHES:
                raise too_large()
            stack.append((node, trail, True))
            for label, branch in reversed(node.branches.items()):
                outcome = branch[-1] if isinstance(branch, PAIR) and branch else branch
                if isinstance(outcome, Node):
                    stack.append((outcome, (trail, label), False))
    return done


def _fork(node: Node, places: dict[int, int]) -> Fork:
    labels, outcomes, p = _labels(*node.branches), tuple(node.branches.values()), None
    if not labels:
        raise ValueError(_("A node needs at least one branch."))
    if isinstance(node, Chance):
        for label, pair in zip(labels, outcomes, strict=True):
            if not isinstance(pair, PAIR) or len(pair) != 2 or isinstance(pair[0], Node):
                message = _("The branch {label} must be (probability, outcome), as in {example}.")
                raise ValueError(message.format(label=label, example=example(True)))
        chances, outcomes = zip(*outcomes, strict=True)
        p = _chances(chances, labels)
    cash = tuple(map(_flow, outcomes, labels))
    following = tuple([places[id(x.branches)] if isinstance(x, Node) else END for x in outcomes])
    return Fork(labels, p, cash, following, node.name)


@lru_cache(maxsize=2**8, typed=True)  # True is not 1
def _labels(*given: Any) -> Labels:
    return read_labels(given, _("the branches"))


def _number(value: Any) -> Any:
    if type(value) is float and value - value == 0:
        return _typed(value)
    number: Any = rational_or_formula(value)
    return Fraction(number.p, number.q) if getattr(number, "is_Rational", False) else number


def _flow(outcome: Any, label: Any) -> Any:
    """The cash on a branch: its number, or what was added to its node."""
    if type(outcome) in (int, Fraction):
        return outcome
    if isinstance(outcome, Node):
        flows = outcome.flows
        return sum([sign * _amount(cash, label) for sign, cash in flows]) if flows else 0
    if isinstance(outcome, tuple | list | dict):
        message = _("The outcome of {label} must be a number or a node, such as {example}.")
        raise ValueError(message.format(label=label, example=example(True)))
    return _amount(outcome, label)


def _amount(value: Any, label: Any) -> Any:
    try:
        return _number(value)
    except ValueError as cause:
        raise unreadable(_("the amount on {label}").format(label=label), value, cause) from None


def _chances(given: tuple[Any, ...], labels: Labels) -> tuple[Any, ...]:
    """The usual case quickly. All else, and every error, is left to the check of a prior."""
    try:
        return _rational_chances(given)
    except (ValueError, TypeError, AttributeError):
        return tuple(map(_number, probabilities(given, labels, _("this node"), False).values))


@lru_cache(maxsize=2**12)
def _rational_chances(given: tuple[Any, ...]) -> tuple[Any, ...]:
    p = [*map(_number, given)]
    longest = max(range(len(p)), key=lambda i: p[i].denominator)
    if gap := 1 - sum(p):  # the rounding in a float such as 1 − 0.9999
        p[longest] += gap
    if abs(float(gap)) > len(p) * EPS or min(x.numerator for x in p) < 0:
        raise ValueError
    return tuple(p)
