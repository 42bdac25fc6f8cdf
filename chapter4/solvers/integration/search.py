"""Minimise a function of one number."""

import math
from collections.abc import Callable

from chapter4.core.language import _
from chapter4.solvers.integration.errors import Unresolved, several_estimates


def lowest(function: Callable[[float], float], low: float, high: float) -> float:
    """Where a function with one minimum between low and high takes it."""
    from scipy.optimize import minimize_scalar

    width = high - low
    found = minimize_scalar(
        lambda s: function(low + s * width), bounds=(0, 1), options={"xatol": 1e-10}
    )
    x, h = low + float(found.x) * width, 3e-4 * width
    # Rounding flattens a smooth minimum, so finish with a parabola through wider points.
    left, right = function(x - h) - found.fun, function(x + h) - found.fun
    if not math.isfinite(left + right):
        raise Unresolved
    if left + right <= 0:
        return x
    vertex = x + h * (left - right) / (2 * (left + right))
    return float(vertex if function(vertex) - found.fun <= 1e-4 * (left + right) else x)


def least(function: Callable[[float], float], starts: list[float]) -> float | None:
    """The best minimum among the starts or downhill from them; None if all are infinite."""
    values = {x: function(x) for x in starts}
    if min(values.values()) == math.inf:
        return None
    for __ in range(80):
        points = sorted(values)
        floor = min(values.values())
        ends = [i for i in (0, -1) if values[points[i]] <= floor + 1e-10 * abs(floor)]
        if not ends:
            break
        if sum(values[x] <= floor + 1e-10 * abs(floor) for x in values.keys() - starts) > 3:
            raise no_minimum()  # it has levelled off
        for i in ends:
            beyond = points[i] + (points[i] - points[-1 - i] or 1.0)
            values[beyond] = function(beyond)
    else:
        raise no_minimum()
    dips = [
        (left, x, right)
        for left, x, right in zip(points, points[1:], points[2:], strict=False)
        if values[x] < values[left] and values[x] <= values[right]
    ]
    best = sorted(dips, key=lambda dip: values[dip[1]])[:3]
    refined = [lowest(function, left, right) for left, __, right in best]
    x, start = min(refined, key=function), best[0][1]
    x = start if values[start] < function(x) - 1e-10 * abs(values[start]) else x
    # A rival as low, in another dip or a short step away, is a tie.
    floor, step = function(x), min(right - left for left, __, right in best) / 10
    rivals = [y for y in refined if abs(y - x) > step] + [x - step, x + step]
    if tied := [y for y in rivals if function(y) <= floor + 1e-11 * abs(floor)]:
        raise several_estimates(sorted([x, *tied]))
    return x


def no_minimum() -> ValueError:
    return ValueError(
        _(
            "The expected loss has no minimum in a. Check that the loss grows as the estimate "
            "moves away, on both sides."
        )
    )
