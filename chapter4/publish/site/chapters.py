"""What the contents say of each page. All of it is read from the page's own text."""

import re
from dataclasses import dataclass

from lxml.html.builder import E

from chapter4.publish.html.blocks import Block, words
from chapter4.tutor.sections import SETS


@dataclass(frozen=True, eq=False)
class Chapter:
    text: Block
    name: str
    number: str  # "4.2", or empty
    title: str
    practice: str  # the address of its exercises, or empty

    @classmethod
    def of(cls, text: Block) -> "Chapter":
        name, heading = text.get("id"), words(text.find("h1"))
        __, number, title = re.split(r"^([\d.]*)\s*", heading)
        practice = (f"practice.html?e={key}" for key, (stem, __) in SETS.items() if stem == name)
        return cls(text, name, number, title, next(practice, ""))

    @property
    def address(self) -> str:
        return f"{self.name}.html"

    @property
    def label(self) -> str:
        return f"{self.number} {self.title}".strip()

    def caption(self) -> list[Block]:
        """The number and the title, to be set in two columns."""
        return [E.span(self.number, {"class": "number"}), E.span(self.title, {"class": "title"})]
