"""The student notebooks and the solved ones, both made from the bank."""

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from chapter4.core.files import KERNEL
from chapter4.core.language import _, language
from chapter4.tutor.answers.properties import Function
from chapter4.tutor.catalogue import exercise, exercise_ids
from chapter4.tutor.checker import Exercise
from chapter4.tutor.sections import SETS


def sheets() -> dict[str, NotebookNode]:
    """Every exercise notebook by its path, in the current language and not yet run."""
    found = {}
    for name, (stem, __) in SETS.items():
        exercises = exercises_of(name)
        found[f"exercises/{stem}_exercises.ipynb"] = _student_sheet(name, exercises)
        found[f"exercises/solutions/{stem}_solutions.ipynb"] = _solved_sheet(name, exercises)
    return found


def exercises_of(name: str) -> list[Exercise]:
    return [exercise(id) for id in exercise_ids() if id.rpartition(".")[0] == name]


def _student_sheet(name: str, exercises: list[Exercise]) -> NotebookNode:
    stem, title = SETS[name]
    opening = _(
        "# Exercises: {title}\n\n"
        "These go with [the notebook of the same name]({link}).\n\n"
        "1. Type your student id in the next cell, then choose *Run ▸ Run All Cells*. "
        "The questions change to your own numbers.\n"
        "2. Put each answer between the quotes of its `check`, and run that cell: "
        '`"0.75"`, `"3/4"`, `"75%"`, `"a1, a3"`, `"1, 2; 3, 4"` for a table, or a formula such as '
        '`"2p/(1 + p)"`. A value that you computed in Python goes in without quotes.\n'
        "3. Try as often as you like. When you are stuck, run `ex1.hint()` in a new cell, "
        "and as a last resort `ex1.solution()`.\n"
        "4. Every attempt, hint and opened solution goes into your record, which your lecturer "
        "sees. Your best answer to each part counts. On another day, begin with "
        "*Run ▸ Run All Cells* again.\n"
        "5. Save the notebook, with its outputs, and hand it in. It carries your record."
    )
    comment = _("your student id, between the quotes")
    progress = f'c4.progress("{name}", student)'  # first too, so that no failing cell is above it
    cells = [
        new_markdown_cell(opening.format(title=_(title), link=f"../notebooks/{stem}.ipynb")),
        new_code_cell(_setup(f'student = ""  # {comment}\n{progress}')),
    ]
    for item in exercises:
        cells += [*_question(item, ", student"), new_code_cell(_blank(item))]
    closing = _("## Your progress\n\nWhat is ticked here is graded as right.")
    cells += [new_markdown_cell(closing), new_code_cell(progress)]
    return _notebook(cells)


def _solved_sheet(name: str, exercises: list[Exercise]) -> NotebookNode:
    stem, title = SETS[name]
    opening = _(
        "# Solutions: {title}\n\n"
        "These solve [the exercises]({link}) with the sample numbers. Each answer is worked out "
        "in the open and then checked. For your own numbers, run `ex1.solution()` and so on in "
        "your own notebook."
    )
    link = f"../{stem}_exercises.ipynb"
    cells = [
        new_markdown_cell(opening.format(title=_(title), link=link)),
        new_code_cell(_setup("")),
    ]
    for item in exercises:
        cells += _question(item, "")
        for letter in item.question.parts:
            words, code = item.working(letter)
            is_function = isinstance(item.question.parts[letter].kind, Function)
            argument = f"{letter}=answer" if len(item.question.parts) > 1 else "answer"
            check = f"{_variable(item)}.check({argument})"
            cells.append(new_markdown_cell("**{}** {}".format(_("Solution."), words)))
            if is_function or item.question.parts[letter].options:
                cells.append(new_code_cell(f"{code}\n{check}"))
            else:
                cells += [new_code_cell(f"{code}\nanswer"), new_code_cell(check)]
    cells.append(new_code_cell(f'c4.progress("{name}")'))
    return _notebook(cells)


def _notebook(cells: list[NotebookNode]) -> NotebookNode:
    notebook: NotebookNode = new_notebook(cells=cells, metadata={"kernelspec": KERNEL})
    return notebook


def _setup(last_line: str) -> str:
    lines = [f'c4.set_language("{language()}")'] * (language() != "en") + [last_line]
    source = "import sympy as sp\n\nimport chapter4 as c4\n\n" + "\n".join(lines)
    return source.strip()


def _variable(item: Exercise) -> str:
    return "ex" + item.id.rpartition(".")[2]


def _question(item: Exercise, student: str) -> list[NotebookNode]:
    source = f'{_variable(item)} = c4.exercise("{item.id}"{student})\n{_variable(item)}'
    return [new_markdown_cell(f"## {item.id} {item.title}"), new_code_cell(source)]


def _blank(item: Exercise) -> str:
    """The cell to fill in: an empty string, or an empty function, for each part."""
    stubs, blanks = [], {}
    for letter, part in item.question.parts.items():
        blanks[letter] = '""'
        if isinstance(part.kind, Function):
            stubs.append(f"def {part.kind.signature}:\n    return ...\n\n\n")
            blanks[letter] = part.kind.model.__name__
    lines = "".join(f"\n    {letter}={blank}," for letter, blank in blanks.items()) + "\n"
    return "".join(stubs) + f"{_variable(item)}.check({lines if len(blanks) > 1 else blanks['a']})"
