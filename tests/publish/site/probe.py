"""What a student can see of an exercise. This file runs both here and in the browser."""

from chapter4.tutor.catalogue import exercise


def observed(id, student):
    task, other = exercise(id, student), exercise(id, f"not {student}")
    verdicts = []
    for letter, part in task.question.parts.items():
        if part.kind.graded:
            answers = {
                "right": [part.kind.answer()],
                "slip": [slip.value for slip in part.slips],
                "other": [other.question.parts.get(letter, part).kind.answer(), "0.123", "x^2/3"],
                "unreadable": ["(?"],
            }
            for sort, given in answers.items():
                for answer in given:
                    verdict = task.check(**{letter: answer})
                    verdicts.append([sort, verdict.parts[letter].status, repr(verdict)])
    hints = [task.hint(n + 1) for n in range(len(task.question.hints))]
    return {
        "asked": repr(verdict.question),
        "prompt": task.prompt,
        "verdicts": verdicts,
        "help": [*hints, task.solution()],
    }
