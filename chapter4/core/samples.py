"""The likelihoods of a count among n draws, with and without replacement."""

import math
from collections.abc import Iterator
from numbers import Integral
from typing import Any

import numpy as np

from chapter4.core.inputs.entries import check_not_negative, is_list, is_numeric, place_in, vector
from chapter4.core.labels import Labels, keys_of, numbered, read_labels
from chapter4.core.language import _
from chapter4.core.numbers.arrays import Array, Exact, Floats
from chapter4.core.numbers.scalars import EPS, exact

MAX_EXACT_DRAWS, MAX_DRAWS, MAX_LOT = 1000, 100_000, 10**9


def by_state(given: Any, name: str) -> tuple[Labels | None, Array]:
    """A number for each state, none negative, and the states' labels if they came with any."""
    given = list(given) if isinstance(given, Iterator) else given
    if not is_list(given) or len(given) == 0:
        raise ValueError(_("Give {name} as a list, with one for each state.").format(name=name))
    keys = keys_of(given)
    states = read_labels(keys or numbered("θ", len(given)), name)
    numbers = vector(given, states, name, is_numeric(given))
    check_not_negative(numbers, place_in(name, states))
    return (states if keys else None), numbers


def binomial(n: Any, q: Array) -> tuple[Array, Array | None]:
    """C(n, k)·q^k·(1 − q)^(n − k) for each rate q; in floats also with each column rescaled."""
    limit = MAX_DRAWS if isinstance(q, Floats) else MAX_EXACT_DRAWS
    if not isinstance(n, Integral) or not 0 <= int(n) <= limit:
        message = _(
            "The number of draws must be a whole number from 0 to {exact}, "
            "or to {floats} if the rates are a NumPy array."
        )
        raise ValueError(message.format(exact=MAX_EXACT_DRAWS, floats=MAX_DRAWS))
    n, k = int(n), np.arange(int(n) + 1)
    if isinstance(q, Exact):
        k, yes = k.astype(object), q.top[:, None]
        ways = np.array([math.comb(n, i) for i in k], dtype=object)
        return Exact(ways * yes**k * (q.bottom - yes) ** (n - k), q.bottom**n, q.rational), None
    from scipy.stats import binom

    rates = q.values[:, None]
    logs = np.maximum(binom.logpmf(k, n, rates), -1e300)
    p = binom.pmf(k, n, rates)
    relative = np.exp(logs - np.where(logs.max(0) > -1e300, logs.max(0), 0))
    error = 8 * EPS * (n + 1) * math.log(n + 2)
    return Floats(p, error * p), Floats(relative, error * relative)


def hypergeometric(n: Any, lot: Any, faulty: Array) -> Exact:
    """C(f, k)·C(lot − f, n − k) / C(lot, n), for each number f of faulty items in the lot."""
    n, lot, counts = exact(n, "n"), exact(lot, "lot"), faulty.exact().values
    whole = all(x.is_Integer for x in (n, lot, *counts))
    if not (whole and 0 <= n <= min(lot, MAX_EXACT_DRAWS) and max(counts) <= lot <= MAX_LOT):
        message = _(
            "The draws, the lot and the faulty items must be whole numbers, with none above the "
            "lot, and at most {draws} draws from a lot of at most {lot}."
        )
        raise ValueError(message.format(draws=MAX_EXACT_DRAWS, lot=f"{MAX_LOT:,}"))
    n, lot = int(n), int(lot)
    ways = [[math.comb(f, k) * math.comb(lot - f, n - k) for k in range(n + 1)] for f in counts]
    return Exact(ways, math.comb(lot, n))
