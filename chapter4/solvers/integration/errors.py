"""The ways in which an integral can fail. One is that sympy takes too long.

Its time limit needs no signal, thread or process, so it works everywhere.
"""

import inspect
import sys
import time
import traceback
from collections.abc import Callable, Iterable
from types import FrameType
from typing import Any

import sympy as sp

from chapter4.core.language import _

SECONDS = 3.0  # of processor time, so that a busy machine gets the same answers


class ImproperPosterior(ValueError):
    """m(x) is infinite, so prior × likelihood cannot be scaled into a density."""


class Divergent(ValueError):
    """An integral is infinite. `where` is the value of θ to blame, if that is known."""

    def __init__(self, where: sp.Expr | float | None = None) -> None:
        super().__init__(where)
        self.where = None if where is None else sp.nsimplify(where, rational=True)

    def __str__(self) -> str:
        if self.where is None:
            return _("The integral diverges.")
        place = str(self.where).replace("oo", "∞")
        return _("The integral diverges towards {place}.").format(place=place)


class Impossible(ValueError):
    """An integrand is zero throughout."""

    def __str__(self) -> str:
        return _(
            "Prior × likelihood is zero on the whole support, so the data are impossible under "
            "this prior. Check the support and the data."
        )


class NoClosedForm(ValueError):
    """sympy found no formula in time, or none that agrees with quadrature."""

    def __str__(self) -> str:
        return _(
            "sympy found no reliable closed form within a few seconds. "
            "Give every other symbol a value and use .numeric()."
        )


class Unresolved(ValueError):
    """Quadrature cannot vouch for its answer."""

    def __str__(self) -> str:
        return _(
            "Quadrature cannot reach six digits here: the integrand is too sharp, too wavy or too "
            "heavy in a tail. Narrow the support, or change the variable (to its logarithm, say)."
        )


def improper(cause: Divergent) -> ImproperPosterior:
    message = _(
        "The posterior is improper: m(x) is infinite. {cause} "
        "Use a proper prior or more data, and check the support."
    )
    return ImproperPosterior(message.format(cause=cause))


def needs_numbers(symbols: set[sp.Symbol]) -> ValueError:
    message = _("Quadrature needs numbers. Give a value to {symbols}.")
    return ValueError(message.format(symbols=", ".join(sorted(map(str, symbols)))))


def several_estimates(places: Iterable[Any]) -> ValueError:
    message = _("No one estimate is best: the expected loss is equally low at {places}.")
    shown = (f"{x:.6g}" if isinstance(x, float) else str(x) for x in places)
    return ValueError(message.format(places=", ".join(shown)))


def several_modes(places: list[str]) -> ValueError:
    return ValueError(
        _(
            "The posterior has no single mode: its density is equally high at {places}. "
            "Use the mean or a quantile."
        ).format(places=", ".join(places))
    )


class _TimeIsUp(BaseException):
    """Not an `Exception`, which sympy would catch on its way to trying something else."""


def patiently(function: Callable[..., Any], *args: Any, **options: Any) -> Any:
    """Call one of sympy's functions. Raises `NoClosedForm` if it gives up or takes too long."""
    earliest, budget = time.monotonic() + SECONDS, time.thread_time() + SECONDS

    def watch(frame: FrameType, event: str, argument: object) -> None:
        # Python calls this as each function starts. A closing generator would swallow the stop.
        if (
            time.monotonic() > earliest  # the quicker clock to read
            and time.thread_time() > budget
            and _in_sympy(frame)
            and not frame.f_code.co_flags & inspect.CO_GENERATOR
        ):
            raise _TimeIsUp

    debugger = sys.gettrace()
    sys.settrace(watch)
    try:
        return function(*args, **options)
    except (_TimeIsUp, Exception) as error:  # sympy gives up with errors of many kinds
        if any(_in_sympy(frame) for frame, __ in traceback.walk_tb(error.__traceback__)):
            raise NoClosedForm from error
        raise
    finally:
        sys.settrace(debugger)


def if_quick(rewrite: Callable[..., Any], formula: Any, **options: Any) -> Any:
    """The formula as sympy rewrites it, or as it is if that takes too long."""
    try:
        return patiently(rewrite, formula, **options)
    except NoClosedForm:
        return formula


def _in_sympy(frame: FrameType) -> bool:
    return bool(frame.f_globals.get("__name__", "").startswith("sympy."))
