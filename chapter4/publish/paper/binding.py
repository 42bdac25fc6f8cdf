"""A long PDF, printed in parts and bound. A browser would need over 1 GB for the whole of it."""

import io
from collections.abc import Sequence
from typing import Any

from lxml.html.builder import E
from pypdf import PdfReader, PdfWriter
from pypdf.generic import ArrayObject, DictionaryObject, NameObject, NumberObject

from chapter4.publish.html.blocks import Block
from chapter4.publish.paper.browser import print_pdf

ELSEWHERE = "https://part.invalid/"  # a browser drops a link to a place that is not in the page


def loosen(parts: Sequence[Block]) -> None:
    """Make the links between the parts last through printing."""
    links = [link for part in parts for link in part.xpath(".//a[starts-with(@href, '#')]")]
    wanted = {link.get("href")[1:] for link in links}
    for link in links:
        link.set("href", ELSEWHERE + link.get("href")[1:])
    for part in parts:  # it also records only the places that the page links to
        part.extend(E.a(href=f"#{id}", hidden="") for id in part.xpath(".//@id") if id in wanted)


def printed(page: str, first: int) -> PdfReader:
    """A part whose first page has this number."""
    numbering = f"<style>@page :first {{ counter-increment: page {first} }}</style></head>"
    return PdfReader(io.BytesIO(print_pdf(page.replace("</head>", numbering, 1))))


def places(parts: Sequence[PdfReader]) -> dict[str, tuple[int, Any]]:
    """For each id that is linked to: its page in the whole, counted from 0, and where on it."""
    found, before = {}, 0
    for part in parts:
        for name, place in part.named_destinations.items():
            page = before + (part.get_destination_page_number(place) or 0)
            found[name.lstrip("/")] = page, place.dest_array[1:]
        before += len(part.pages)
    return found


def bind(parts: Sequence[PdfReader]) -> bytes:
    """One file, with the parts' bookmarks, links and tags."""
    whole, targets = PdfWriter(), places(parts)
    for part in parts:
        whole.append(part)
    for link in (link.get_object() for page in whole.pages for link in page.annotations or ()):
        if (address := link.get("/A", {}).get("/URI", "")).startswith(ELSEWHERE):
            page, where = targets[address.removeprefix(ELSEWHERE)]
            del link["/A"]
            link[NameObject("/Dest")] = ArrayObject([whole.pages[page].indirect_reference, *where])
    if "/StructTreeRoot" in parts[0].root_object:
        _join_tags(parts, whole)
    whole.metadata = parts[0].metadata
    whole.write(file := io.BytesIO())
    return file.getvalue()


def _join_tags(parts: Sequence[Any], whole: Any) -> None:
    """Screen readers follow a tree of tags. Pages and links name theirs by a number in an index."""
    root, kids, index = DictionaryObject(), ArrayObject(), ArrayObject()
    reference, pages = whole._add_object(root), iter(whole.pages)
    for part in parts:
        tree, shift = part.root_object["/StructTreeRoot"], len(index) // 2
        top = tree.raw_get("/K")
        del top.get_object()["/P"]
        kids.append(top.clone(whole))
        kids[-1].get_object()[NameObject("/P")] = reference
        numbers, entries = tree["/ParentTree"]["/Nums"][::2], tree["/ParentTree"]["/Nums"][1::2]
        new = {number: NumberObject(shift + k) for k, number in enumerate(numbers)}
        for number, entry in zip(numbers, entries, strict=True):
            index += [new[number], entry.clone(whole)]
        for old, page in zip(part.pages, pages, strict=False):
            if old.get("/StructParents") in new:
                page[NameObject("/StructParents")] = new[old["/StructParents"]]
            for link in (link.get_object() for link in page.annotations or ()):
                if link.get("/StructParent") in new:
                    link[NameObject("/StructParent")] = new[link["/StructParent"]]
    root[NameObject("/Type")], root[NameObject("/K")] = NameObject("/StructTreeRoot"), kids
    root[NameObject("/ParentTree")] = DictionaryObject({NameObject("/Nums"): index})
    whole.root_object[NameObject("/StructTreeRoot")] = reference
    for name in {"/MarkInfo", "/Lang", "/ViewerPreferences"} & set(parts[0].root_object):
        whole.root_object[NameObject(name)] = parts[0].root_object[name].clone(whole)
