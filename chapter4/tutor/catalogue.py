"""Every exercise, by id: the book's own, and any that a lecturer's file adds."""

import importlib
import pkgutil
import re
import runpy
from collections.abc import Callable, Iterable
from functools import cache
from numbers import Integral
from pathlib import Path

from chapter4.core.language import _
from chapter4.tutor import bank
from chapter4.tutor.authoring.proofreading import proofread
from chapter4.tutor.authoring.question import Question
from chapter4.tutor.authoring.recipe import Recipe, student_key
from chapter4.tutor.checker import Exercise
from chapter4.tutor.record.records import LONGEST_STUDENT

Writer = Callable[[Question], None]

_recipes: dict[str, dict[int, Recipe]] = {}  # by id, then by version


def written(id: str, title: str, version: int = 1) -> Callable[[Writer], Writer]:
    """Add the decorated function to the catalogue. Raise `version` when its question changes."""

    def add(write: Writer) -> Writer:
        if not re.fullmatch(r"\w+(\.\w+)+", id):
            raise ValueError(f'An exercise id is a set and a number, like "week3.1", not {id!r}.')
        if not write.__module__.startswith(bank.__name__):
            _load_bank()
            try:
                proofread(Recipe(id, title, version, write))
            except ValueError as error:
                # A helper may be defined further down the file. `load_own` looks again at its end.
                if not isinstance(error.__cause__, NameError):
                    raise
        versions = _recipes.setdefault(id, {})
        if any(
            _origin(r.write) != _origin(write)
            and (r.version == version or r.write.__module__ != write.__module__)
            for r in versions.values()
        ):
            raise ValueError(f"There is already an exercise {id}. Give yours another id.")
        versions[version] = Recipe(id, title, version, write)
        return write

    return add


def _origin(write: Writer) -> tuple[str, str]:
    return write.__module__, write.__name__


@cache
def _load_bank() -> None:
    for module in pkgutil.walk_packages(bank.__path__, f"{bank.__name__}."):
        importlib.import_module(module.name)


def load_own(file: Path) -> None:
    """Add the exercises in a lecturer's own file."""
    if not file.is_file():
        raise ValueError(_("There is no exercise file {file}.").format(file=file))
    runpy.run_path(str(file), run_name=file.stem)
    for found in _recipes.values():
        for own in found.values():
            if own.write.__module__ == file.stem:
                proofread(own)


def exercise_ids() -> tuple[str, ...]:
    """The id of every exercise, in the book's order.

    >>> exercise_ids()[:2]
    ('4.0.1', '4.0.2')
    """
    _load_bank()
    return tuple(
        sorted(
            _recipes,
            key=lambda id: [
                piece.zfill(9) if piece.isdigit() else piece for piece in id.split(".")
            ],
        )
    )


def selected(names: Iterable[str]) -> list[str]:
    """The ids that are meant by ids and by whole sets such as "4.1", with or without commas."""
    ids: list[str] = []
    for name in re.findall(r"[^\s,，、;]+", " ".join(names)):
        ids += [id for id in exercise_ids() if id.startswith(f"{name}.")] or [recipe(name).id]
    return list(dict.fromkeys(ids))


def versions(id: str) -> dict[int, Recipe]:
    _load_bank()
    return _recipes.get(id, {})


def recipe(id: str) -> Recipe:
    """The newest version of an exercise."""
    found = versions(student_key(str(id)).upper()) or versions(str(id).strip())
    if not found:
        sets = {id.rpartition(".")[0]: id for id in exercise_ids()}
        known = ", ".join(f"{name}.1–{last}" for name, last in sets.items())
        message = _("There is no exercise {id}. The exercises are {known}.")
        raise ValueError(message.format(id=repr(id), known=known))
    return found[max(found)]


def student_id(student: object) -> str | None:
    """The id as text: None when none was asked for, and "" while it is still to be filled in."""
    if student is None:
        return None
    if not isinstance(student, str | Integral) or len(str(student)) > LONGEST_STUDENT:
        message = _('A student id is up to {most} characters in quotes, such as "020301".')
        raise ValueError(message.format(most=LONGEST_STUDENT))
    return str(student).strip() if student_key(str(student)) else ""


def exercise(id: str, student: str | int | None = None) -> Exercise:
    """An exercise, with the student's own numbers if a student id is given.

    >>> exercise("4.0.2").check("A₃, a1").status
    'correct'
    """
    return Exercise(recipe(id), student_id(student))
