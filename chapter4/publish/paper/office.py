"""Pandoc, and the repair of what it and python-pptx leave wrong in an Office file."""

import io
import logging
import subprocess
from typing import Any
from zipfile import ZipFile

import pypandoc
from lxml import etree

from chapter4.core.language import _

_SCHEMAS = "http://schemas.openxmlformats.org"
_A = f"{{{_SCHEMAS}/drawingml/2006/main}}"
_M = f"{{{_SCHEMAS}/officeDocument/2006/math}}"
_P = f"{{{_SCHEMAS}/presentationml/2006/main}}"
_R = f"{{{_SCHEMAS}/officeDocument/2006/relationships}}"
_W = f"{{{_SCHEMAS}/wordprocessingml/2006/main}}"
SLIDE_FONT = "Microsoft YaHei"  # the theme's own 宋体 is too thin for a projector

logging.getLogger("pypandoc").disabled = True  # it logs a traceback for a Pandoc that cannot run


def pandoc(source: str, *options: str) -> bytes:
    """Pandoc's output. It is given everything it needs, so it opens no address."""
    try:
        program = pypandoc.get_pandoc_path()
    except OSError as error:
        message = _(
            "No Pandoc runs on this computer. Install it from pandoc.org, "
            "then run this command again in a new terminal."
        )
        raise ValueError(message) from error
    command = [program, "--quiet", "--output=-", *options]
    return subprocess.run(command, input=source.encode(), capture_output=True, check=True).stdout


def mended(package: bytes) -> bytes:
    """The same DOCX or PPTX, as Office's schema and its readers want it."""
    with ZipFile(io.BytesIO(package)) as old, ZipFile(buffer := io.BytesIO(), "w") as new:
        for entry in old.infolist():
            content = old.read(entry)
            if entry.filename.startswith(("word/", "ppt/")) and entry.filename.endswith(".xml"):
                part = etree.fromstring(content)
                _mend(entry.filename, part, old)
                content = etree.tostring(part, encoding="UTF-8", standalone=True)
            new.writestr(entry, content)
    return buffer.getvalue()


def _mend(name: str, part: Any, package: ZipFile) -> None:
    if name.startswith("ppt/theme/"):
        for font in part.iterfind(f".//{_A}font[@script='Hans']"):
            font.set("typeface", SLIDE_FONT)
    elif name == "ppt/presentation.xml":
        _list_notes_master(part, etree.fromstring(package.read("ppt/_rels/presentation.xml.rels")))
    elif name == "word/settings.xml":
        _word_2013(part)
    for languages in part.iter(f"{_W}lang", f"{_W}themeFontLang"):
        languages.set(f"{_W}eastAsia", "zh-CN")  # or Word may pick a Japanese font


def _list_notes_master(presentation: Any, links: Any) -> None:
    """Keynote refuses a deck whose notes have a master that is not listed."""
    for link in links:
        unlisted = presentation.find(f"{_P}notesMasterIdLst") is None
        if unlisted and link.get("Type").endswith("/notesMaster"):
            masters = presentation.makeelement(f"{_P}notesMasterIdLst")
            etree.SubElement(masters, f"{_P}notesMasterId", {f"{_R}id": link.get("Id")})
            presentation.find(f"{_P}sldMasterIdLst").addnext(masters)


def _word_2013(settings: Any) -> None:
    """Without this, Word opens the file in Compatibility Mode."""
    if settings.find(f"{_W}compat") is None:
        mode = {"name": "compatibilityMode", "uri": "http://schemas.microsoft.com/office/word"}
        values = {_W + key: value for key, value in (mode | {"val": "15"}).items()}
        compat = settings.makeelement(f"{_W}compat")
        etree.SubElement(compat, f"{_W}compatSetting", values)
        later = settings.iter(f"{_W}rsids", f"{_M}mathPr", f"{_W}themeFontLang")
        next(later).addprevious(compat)  # the schema fixes the order
