"""An exercise as blocks, for a reader who has pen and paper but no Python."""

from chapter4.publish.html.blocks import Block
from chapter4.publish.html.markup import read_markdown
from chapter4.publish.html.pictures import embedded
from chapter4.tutor.answers.formula import Formula
from chapter4.tutor.checker import Exercise


def prompt_blocks(question: Exercise) -> list[Block]:
    """The question. A line all in italics says what form the answer takes, and is marked."""
    prompt: str = question.prompt
    for part in question.question.parts.values():
        if isinstance(part.kind, Formula):
            prompt = prompt.replace(part.kind.wanted(), part.kind.wanted(on_paper=True))
    blocks = read_markdown(prompt, embedded)
    for block in blocks:
        if block.xpath("self::p[em][string(.) = string(em)]"):
            block.classes.add("wanted")
    return blocks


def solution_blocks(question: Exercise) -> list[Block]:
    """The solution without its code, unless code is what was asked for."""
    blocks = read_markdown(question.solution(), embedded)
    return [block for block in blocks if block.tag != "pre" or not question.graded]
