"""Names that say where a thing belongs: a function's parameters, symbols, a table's headings."""

import inspect
import re
from collections.abc import Callable, Sequence
from typing import Any

import sympy as sp

from chapter4.core.labels import Labels
from chapter4.core.language import _

STATE = re.compile(r"(?i)(^|_)(states?|theta|θ|demand|scenario|weather|truth)($|_)|状态|需求")
ACTION = re.compile(
    r"(?i)(^|_)(act|actions?|decision|choice|order|stock|supply|plan)($|_)|行动|方案|决策|[进订]货"
)
HEADINGS = {
    "states": re.compile(r"(?i)states?( of nature)?|θ\d*|(自然)?状态"),
    "actions": re.compile(r"(?i)actions?|行动|方案"),
}


def state_first(formula: Callable[[Any, Any], Any]) -> Callable[[Any, Any], Any]:
    """A function of (state, action), even if its parameters are named the other way round.

    >>> state_first(lambda action, state: (state, action))("dry", "plant")
    ('dry', 'plant')
    """
    try:
        given = formula.variables if isinstance(formula, sp.Lambda) else None
        first, second, *__ = map(str, given or inspect.signature(formula).parameters)
    except ValueError:  # a built-in, or *args
        return formula
    if STATE.search(first) or ACTION.search(second):
        return formula
    action_first = ACTION.search(first) or (first == "a" and second != "b")
    if action_first and (STATE.search(second) or second == "s"):
        return lambda state, action: formula(action, state)
    if action_first or STATE.search(second):
        message = _(
            "The table's function takes ({first}, {second}), but the state comes first. "
            "Name its parameters state and action, in either order."
        )
        raise ValueError(message.format(first=first, second=second))
    return formula


def symbol_order(symbols: Sequence[Any], states: Labels) -> list[int]:
    """Which symbol belongs to each state: the one named after it, else the one in its place.

    >>> symbol_order(sp.symbols("p_wet p_dry"), ("dry", "wet"))
    [1, 0]
    """
    names, wanted = [_stem(x) for x in symbols], [_stem(state) for state in states]
    in_place = list(range(len(states)))
    words = {name for name in names if name and not name.isdigit()}
    if len(words) == len(states) and words == set(wanted):
        return [names.index(state) for state in wanted]
    # A name out of its place is a contradiction. So is a whole set of initials or numbers.
    meant = [[i for i in in_place if name and wanted[i].startswith(name)] for name in names]
    astray = [i for i in in_place if meant[i] and i not in meant[i]]
    if astray and (all(meant) or any(len(names[i]) > 1 and names[i] in words for i in astray)):
        message = _(
            "The symbol {symbol} stands in the place of the state {state}, but seems to name "
            "another. List the symbols in the order of the states, or name each after its state."
        )
        raise ValueError(message.format(symbol=symbols[astray[0]], state=states[astray[0]]))
    return in_place


def _stem(label: Any) -> str:
    """The part that tells names apart: "dry" in p_dry or P(dry), and "2" in π2 or θ2."""
    name = re.sub(r"^\\?(p|q|pi|pr|prob|prior|π|θ|theta)(?![a-z])", "", str(label).casefold())
    return re.sub(r"[\W_]", "", name)


def check_headings(rows: str, row_heading: Any, column_heading: Any) -> None:
    """Refuse a DataFrame whose own headings say that it is the other way round."""
    other = "actions" if rows == "states" else "states"
    for heading, wrong in ((row_heading, other), (column_heading, rows)):
        if HEADINGS[wrong].fullmatch(str(heading).strip()):
            message = _(
                "The table's heading {heading!r} says that its rows are {other}, not {rows}. "
                'Write rows="{other}", or delete that heading.'
            )
            raise ValueError(message.format(heading=heading, rows=rows, other=other))
