"""Labels of states, actions and observations, and mappings keyed by them."""

from collections import Counter
from collections.abc import Hashable, Iterable, Mapping, Sequence, Set
from functools import lru_cache
from typing import Any, NoReturn, TypeAlias

import numpy as np

from chapter4.core.inputs.reader import clean
from chapter4.core.language import _

Label: TypeAlias = Hashable
Labels: TypeAlias = tuple[Label, ...]
STRAY = " \t\r\n\u00a0\u3000\u200b\ufeff"


class ByLabel(dict[Any, Any]):
    """A dict that cannot be changed."""

    def _refuse(self, *args: Any, **kwargs: Any) -> NoReturn:
        raise TypeError(_("A result cannot be changed; make a copy with dict(…)."))

    __setitem__ = __delitem__ = __ior__ = clear = pop = popitem = setdefault = update = _refuse

    def __reduce__(self) -> tuple[Any, ...]:
        return ByLabel, (dict(self),)


class Numbering(tuple[Label, ...]):
    """Pandas' 0, 1, 2, …: labels where the other side has the same ones, else mere positions."""


def by_label(labels: Iterable[Label], values: Any) -> ByLabel:
    entries = values.tolist() if isinstance(values, np.ndarray) else values
    return ByLabel(zip(labels, entries, strict=True))


def chosen(labels: Labels, mask: Any) -> Labels:
    return tuple(labels[i] for i in np.flatnonzero(mask))


@lru_cache(maxsize=8)
def numbered(letter: str, count: int) -> Labels:
    return tuple([f"{letter}{i}" for i in range(1, count + 1)])


def read_labels(given: Any, name: str) -> Labels:
    """Labels as given, without stray spaces. `name` says whose they are, for errors."""
    if isinstance(given, Numbering):
        return given
    if isinstance(given, str | Set) or not isinstance(given, Iterable):
        raise ValueError(
            _('Give {name} as a list of labels, such as ["a", "b"].').format(name=name)
        )
    labels = tuple([_stripped(label) for label in given])
    try:
        counts = Counter(labels)
    except TypeError:
        message = _("Each label in {name} must be text, a number or a tuple.")
        raise ValueError(message.format(name=name)) from None
    if len(counts) < len(labels):
        message = _("The label {label!r} is repeated in {name}; give each its own.")
        raise ValueError(message.format(label=counts.most_common(1)[0][0], name=name))
    return labels


def _stripped(label: Any) -> Any:
    if isinstance(label, np.generic):
        label = label.item()
    return label.strip(STRAY) if isinstance(label, str) else label


def positions(found: Sequence[Label], wanted: Labels, name: str) -> list[int]:
    """Where each wanted label stands among those found. 80 matches "80", and θ₁ matches θ1."""
    have: Sequence[Label] = found
    want: Sequence[Label] = wanted
    if set(found) != set(wanted):
        have, want = ([clean(str(label)) for label in side] for side in (found, wanted))
    where = {label: i for i, label in enumerate(have)}
    if len(have) != len(want) or len(where) != len(have) or where.keys() != set(want):
        if isinstance(found, Numbering) and len(found) == len(wanted):
            return list(range(len(found)))
        message = _("The labels of {name} are {found}, but they must be {wanted}.")
        raise ValueError(message.format(name=name, found=_few(found), wanted=_few(wanted)))
    return [where[label] for label in want]


def keys_of(data: Any) -> Labels | None:
    """The labels of a dict, a named tuple, a Series, or a DataFrame of one line; else None."""
    if isinstance(data, Mapping):
        return tuple(data)
    if isinstance(data, tuple) and hasattr(data, "_fields"):
        return tuple(data._fields)
    if not hasattr(data, "iloc"):
        return None
    index = data.columns if data.ndim == 2 and len(data) == 1 else data.index
    return Numbering(index) if is_counter(index) else tuple(index)


def own_labels(data: Any) -> Labels | None:
    """The labels that some numbers bring for themselves. θ2, θ1 are put in their usual order."""
    keys = keys_of(data)
    if keys is None or isinstance(keys, Numbering):
        return None
    usual = numbered("θ", len(keys))
    return usual if set(keys) == set(usual) else keys


def is_counter(index: Any) -> bool:
    """Whether a pandas index is just the default 0, 1, 2, …"""
    return index.name is None and index.dtype.kind == "i" and list(index) == list(range(len(index)))


def _few(labels: Sequence[Label]) -> str:
    return ", ".join(map(repr, labels[:8])) + (", …" if len(labels) > 8 else "")
