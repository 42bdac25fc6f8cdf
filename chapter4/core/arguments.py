"""A plain message where a bare table is passed in place of a `Problem` or an `Experiment`."""

from collections.abc import Callable
from functools import wraps
from inspect import signature
from typing import ParamSpec, TypeVar

from chapter4.core.experiment import Experiment
from chapter4.core.language import _
from chapter4.core.problem import Problem
from chapter4.core.tree import Tree

Arguments = ParamSpec("Arguments")
Answer = TypeVar("Answer")
KINDS = {"problem": Problem, "experiment": Experiment, "tree": Tree}


def checked(function: Callable[Arguments, Answer]) -> Callable[Arguments, Answer]:
    names = list(signature(function).parameters)

    @wraps(function)
    def call(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Answer:
        for name, value in (*zip(names, args, strict=False), *kwargs.items()):
            if name in KINDS and not isinstance(value, KINDS[name]):
                message = _("{name} must be a c4.{kind}(…), not a {found}.")
                kind, found = KINDS[name].__name__, type(value).__name__
                raise ValueError(message.format(name=name, kind=kind, found=found))
        return function(*args, **kwargs)

    return call
