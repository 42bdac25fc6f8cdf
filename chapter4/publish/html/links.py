"""Links between the book's notebooks, each of which is an `<article>` named by its id."""

import re
from collections import Counter
from collections.abc import Mapping
from copy import deepcopy
from pathlib import PurePosixPath
from urllib.parse import unquote, urlsplit
from zlib import crc32

from lxml.html.builder import E

from chapter4.publish.html.blocks import HEADINGS, Block, words


def name_headings(articles: list[Block]) -> None:
    """Give every heading an id."""
    seen: Counter[str] = Counter()
    for article in articles:
        for heading in article.iter(*HEADINGS):
            anchor = f"{article.get('id')}-{_slug(words(heading))}"
            seen[anchor] += 1
            heading.set("id", heading.get("id", anchor + "-" * (seen[anchor] - 1)))


def link(articles: list[Block], addresses: Mapping[str, str]) -> None:
    """Point each link to the address of its heading, or else of its file. Others become text."""
    for article in articles:
        for anchor in article.xpath(".//a"):
            address = urlsplit(anchor.get("href"))
            if address.scheme:
                continue
            name = PurePosixPath(address.path).stem or article.get("id")
            name = name.replace("_solutions", "_exercises")
            heading = f"{name}-{_slug(unquote(address.fragment))}"
            if found := addresses.get(heading) or addresses.get(name):
                anchor.set("href", found)
            else:
                anchor.drop_tag()


def entry(heading: Block, address: str) -> Block:
    """A link in the heading's own words, for a table of contents."""
    text = deepcopy(heading)
    for inner in text.xpath(".//a"):
        inner.drop_tag()
    text.tag, text.tail = "span", None
    text.attrib.clear()
    return E.a(text, href=address)


def _slug(heading: str) -> str:
    """A short ASCII code, the same for a heading and for its anchor in Jupyter or on GitHub."""
    return format(crc32(re.sub(r"\W", "", heading).lower().encode()), "x")
