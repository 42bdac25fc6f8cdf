"""Finding records' texts in what a chat app, a mail program or a web form has made of them."""

import base64
import codecs
import html
import json
import re
import unicodedata
import zlib
from collections.abc import Iterator
from contextlib import suppress

from chapter4.core.language import _
from chapter4.tutor.record.records import Record, from_text

_LETTER = "[A-Za-z0-9+/=]"  # of base 64
_GAP = "[^A-Za-z0-9+/=:]*"  # line breaks, quoting marks and unseen characters may come anywhere
_START = re.compile(_GAP.join([*"chapter4:", r"\d+", ":"]), re.I)
_END = re.compile(_GAP.join(":end"), re.I)
_TAIL = re.compile(rf"(?<={_LETTER}{{12}}):end\b")
_TAG = re.compile(r"</?[a-zA-Z][\w:]{0,20}(?: [^<>\n]{0,500})?/?>")


def text_in(content: bytes) -> str:
    """A record's letters are ASCII, so any encoding will do. A photograph is not searched."""
    binary = b"\0" in content[:4000] and not content.startswith(codecs.BOM_UTF16_LE)
    return "" if binary else content.decode("utf-8-sig", "replace")


def pieces(text: str) -> Iterator[tuple[int, str]]:
    """Each record's text, whole or not, with the number of the line that it is found on."""
    text = unicodedata.normalize("NFKC", html.unescape(_TAG.sub(" ", text)))
    starts = [0, *(found.start() for found in _START.finditer(text)), len(text)]
    line = 1
    for i in range(len(starts) - 1):
        piece, rest = text[starts[i] : starts[i + 1]], 0
        if i:
            rest = end.end() if (end := _END.search(piece)) else len(piece)
            yield line, piece[:rest]
        if tail := _TAIL.search(piece, rest):  # of a text that has lost its beginning
            yield line + piece.count("\n", 0, tail.start()), piece[tail.start() - 12 : tail.end()]
        line += piece.count("\n")


def read(piece: str) -> Record:
    """The record in one piece. Its checksum shows whether it was put together rightly."""
    start, end = _START.match(piece), _END.search(piece)
    words = re.findall(f"{_LETTER}+", piece[start.end() if start else 0 : end and end.start()])
    reason = _("the record in it is cut short")
    if start and end:
        # A text that was sent as two messages has a name and a time between its halves.
        long = [word for i, word in enumerate(words) if len(word) > 20 or i in (0, len(words) - 1)]
        for chosen in dict.fromkeys(map("".join, (long, words))):
            try:
                return from_text(f"chapter4:0:{chosen}:end")
            except ValueError as error:
                reason = str(error)
    if student := _student("".join(words)):
        reason = _("{reason} (student {student})").format(reason=reason, student=student)
    raise ValueError(reason)


def _student(letters: str) -> str:
    """The id, which comes early enough to be read from the first part of a text."""
    for length in range(min(len(letters), 600) // 4 * 4, 0, -4):
        with suppress(ValueError, zlib.error):
            opening = zlib.decompressobj().decompress(base64.b64decode(letters[:length]), 800)
            if found := re.search(rb'"student": (".*?"), "', opening):
                return str(json.loads(found[1]))
    return ""
