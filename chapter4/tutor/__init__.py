"""Exercises, their checking and grading. The names here are those an exercise is written with."""

from ..core.language import N_
from . import slips
from .catalogue import written
from .draws import steps
from .formula import Formula
from .labelled import Actions, Rule
from .numeric import Number, Numbers
from .progress import progress
from .properties import Function, Property
from .question import Question
from .wording import Grid

__all__ = [
    "N_",
    "Actions",
    "Formula",
    "Function",
    "Grid",
    "Number",
    "Numbers",
    "Property",
    "Question",
    "Rule",
    "progress",
    "slips",
    "steps",
    "written",
]
