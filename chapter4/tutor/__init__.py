"""Exercises, their checking and grading. The names here are those an exercise is written with."""

from chapter4.core.language import N_
from chapter4.tutor.answers.formula import Formula
from chapter4.tutor.answers.labelled import Actions, Rule
from chapter4.tutor.answers.numeric import Number, Numbers
from chapter4.tutor.answers.properties import Function, Property
from chapter4.tutor.authoring import slips
from chapter4.tutor.authoring.draws import steps
from chapter4.tutor.authoring.question import Question
from chapter4.tutor.authoring.wording import Grid
from chapter4.tutor.catalogue import written
from chapter4.tutor.progress import progress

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
