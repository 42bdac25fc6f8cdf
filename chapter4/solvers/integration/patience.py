"""A time limit for sympy that needs no signal, thread or process, so it works everywhere."""

import inspect
import sys
import time
import traceback
from collections.abc import Callable
from types import FrameType
from typing import Any

from chapter4.solvers.integration.errors import NoClosedForm

SECONDS = 3.0  # of processor time, so that a busy machine gets the same answers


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
