"""A time limit for sympy that needs no signal, thread or process, so it works everywhere."""

import inspect
import sys
import time
from collections.abc import Callable
from types import FrameType
from typing import TypeVar

from .errors import NoClosedForm

SECONDS = 3.0  # of processor time, so that a busy machine gets the same answers
T = TypeVar("T")


class _TimeIsUp(BaseException):
    """Not an `Exception`, which sympy would catch on its way to trying something else."""


def patiently(work: Callable[[], T]) -> T:
    """The result of `work()`, or `NoClosedForm` if sympy gives up or takes too long."""
    earliest, budget = time.monotonic() + SECONDS, time.thread_time() + SECONDS

    def watch(frame: FrameType, event: str, argument: object) -> None:
        # Python calls this as each function starts. A closing generator would swallow the stop.
        if (
            time.monotonic() > earliest  # the quicker clock to read
            and time.thread_time() > budget
            and frame.f_globals.get("__name__", "").startswith("sympy.")
            and not frame.f_code.co_flags & inspect.CO_GENERATOR
        ):
            raise _TimeIsUp

    debugger = sys.gettrace()
    sys.settrace(watch)
    try:
        return work()
    except (_TimeIsUp, Exception) as error:  # sympy gives up with errors of many kinds
        raise NoClosedForm from error
    finally:
        sys.settrace(debugger)
