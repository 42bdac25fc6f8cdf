"""A grid of typed cells, for the library's checks of a spreadsheet, where there is no pandas."""

import re
from collections.abc import Sequence
from typing import Any

import numpy as np

from chapter4.core.inputs.reader import clean
from chapter4.core.language import N_, _

# The library says what is wrong, and then how to mend it in code. This is how to mend it here.
ADVICE = {
    "header=None": N_(
        "The first row and the first column are for names. If these are names, "
        "leave the top left cell empty."
    ),
    "index_col=0": N_(
        "The first column is for names. If these are names, leave the top left cell empty."
    ),
    "skiprows": N_("Paste the table again, without the rows above it."),
    "sep=": N_("Put one name or one number in each cell."),
    "keep_default_na": "",
    "rows=": N_("Check whether each row is an action or a state."),
    "to_numpy": N_("If it does hold outcomes, give it another name and move it to the front."),
    "from_posteriors": N_("If so, choose “Posteriors” above."),
    "with_prior": N_("Give the prior in the table or below it, and not in both."),
}
_CODE = re.compile(r"\w=|\w\(…?\)|\b(c4|sp|np|pd)\.\w")
_PARAMETERS = {"states": N_("the states"), "actions": N_("the actions")}
_PARAMETERS |= {"observations": N_("the observations")}


class Names(list[str]):
    """What the library asks of a pandas index."""

    name: str | None = None
    dtype, nlevels = np.dtype(object), 1


class Sheet:
    """What the library asks of a DataFrame. The first row and the first column hold names.

    Where no row has a name, they get those in `rows`; likewise the columns.
    """

    ndim = 2

    def __init__(self, cells: list[list[str]], rows: Sequence[Any], columns: Sequence[Any]) -> None:
        texts = np.array([[cell if clean(cell) else "" for cell in row] for row in cells], object)
        used = texts != ""
        used[0, 0] = True
        texts = texts[used.any(axis=1)][:, used.any(axis=0)]
        self.iloc = texts[1:, 1:]
        self.shape = self.iloc.shape
        if not self.iloc.size:
            raise ValueError(_("Type the numbers below the first row, right of the first column."))
        corner = texts[0, 0] or None  # alone in its row it is a title, for the library to refuse
        self.columns = _named(texts[0, 1:], () if corner else columns)
        self.index = _named(texts[1:, 0], rows)
        self.index.name = corner

    def __len__(self) -> int:
        return len(self.iloc)

    def to_numpy(self) -> Any:
        return self.iloc


def _named(typed: Any, usual: Sequence[Any]) -> Names:
    if any(typed):
        return Names(typed)
    return Names([*usual, *[""] * len(typed)][: len(typed)])


def without_code(message: str) -> str:
    """One of the library's errors, for someone who has only a page.

    >>> without_code("The row 3 has no label. Read the sheet with keep_default_na=False.")
    'The row 3 has no label.'
    """
    sentences: list[str] = []
    for sentence in re.findall(r"(?s).+?(?:[.?] |[。？]|$)", message):
        advice = next((_(text) for code, text in ADVICE.items() if code in sentence), None)
        if advice is not None or not sentences or not _CODE.search(sentence):
            sentences.append(sentence if advice is None else advice + " " * sentence.endswith(" "))
    bare = rf"(?a)(?:(?<=\bin )|(?<=\bof )|(?<![ -~])|(?<=[^ -~] ))({'|'.join(_PARAMETERS)})\b"
    return re.sub(bare, lambda word: _(_PARAMETERS[word[0]]), "".join(sentences)).strip()
