"""A notebook's pictures, embedded."""

import base64
import io
from functools import partial
from pathlib import Path
from typing import Any
from urllib.parse import unquote

import resvg_py
from lxml.html.builder import E
from PIL import ExifTags, Image, ImageOps

from chapter4.publish.html.blocks import Block, data_address
from chapter4.publish.html.files import CHINESE_FONT, SYMBOL_FONT

_LARGEST = 2560  # pixels along a picture's side


def picture_bytes(image: Block) -> bytes:
    return base64.b64decode(image.get("src").partition(",")[2])


def decode(bundle: dict[str, str], kind: str) -> bytes:
    text = bundle[kind]
    return text.encode() if text.lstrip().startswith("<") else base64.b64decode(text)


def embedded(address: str) -> Block | None:
    """The picture that a `data:` address holds, at its own size. No other address is opened."""
    image = picture_at(address, Path(), {}) if address.startswith("data:") else None
    if image is not None:
        image.classes.add("sized")
    return image


def picture_at(address: str, folder: Path, attachments: dict[str, Any]) -> Block | None:
    """The picture that is pasted into a cell or lies beside the notebook; never a remote one."""
    address = unquote(address.partition("?")[0])
    try:
        if address.startswith("data:"):
            kind, __, data = address.partition(",")
            return picture(base64.b64decode(data) if "base64" in kind else data.encode())
        if address.startswith("attachment:"):
            bundle = attachments[address.removeprefix("attachment:")]
            return picture(decode(bundle, next(iter(bundle))))
        if ":" in address or address.startswith(("/", "\\")):  # Windows would open \\host\share
            return None
        return picture((folder / address).read_bytes())
    except (KeyError, OSError, ValueError):
        return None


def picture(data: bytes) -> Block | None:
    """An `<img>` that holds the picture, in a format that browsers and PowerPoint both show."""
    try:
        if b"<svg" in data[:2000]:
            return _drawn(data.decode())
        image = Image.open(io.BytesIO(data))
        kind = "JPEG" if image.format in ("JPEG", "MPO") else "PNG"
        turned = kind == "JPEG" and image.getexif().get(ExifTags.Base.Orientation, 1) in range(2, 9)
        if image.format not in (kind, "GIF") or turned or max(image.size) > _LARGEST:
            upright = ImageOps.exif_transpose(image).convert("RGB" if kind == "JPEG" else "RGBA")
            upright.thumbnail((_LARGEST, _LARGEST))
            upright.save(buffer := io.BytesIO(), kind, quality=90)
            return picture(buffer.getvalue())
    except (OSError, ValueError, Image.DecompressionBombError):
        return None
    address = data_address(data, f"image/{image.format.lower()}")
    return E.img(src=address, width=str(image.width), height=str(image.height))


def _drawn(svg: str) -> Block:
    """A drawing as a sharp picture that is shown at the drawing's own size."""
    fonts = [str(CHINESE_FONT), str(SYMBOL_FONT)]
    draw = partial(resvg_py.svg_to_bytes, svg_string=svg, dpi=96, font_files=fonts)
    width, height = Image.open(io.BytesIO(bytes(draw()))).size
    address = data_address(bytes(draw(zoom=1600 / max(width, height))), "image/png")
    return E.img(src=address, width=str(width), height=str(height))
