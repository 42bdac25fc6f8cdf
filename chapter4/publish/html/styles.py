"""The part of a notebook's CSS that carries meaning, and can neither fetch nor cover anything."""

import re
from contextlib import suppress
from typing import Any

import tinycss2
from cssselect import SelectorError
from tinycss2.color3 import parse_color

from chapter4.publish.html.blocks import Block

_KEPT = re.compile(
    "color|background(-color)?|font-(weight|style)|text-(align|decoration)|float"
    "|border(-(top|right|bottom|left))?(-(color|style|width))?|(max-)?width|height"
    "|display|visibility|opacity"
)
_FUNCTIONS = {"rgb", "rgba", "hsl", "hsla", "linear-gradient"}
# The tints of JupyterLab's <div class="alert alert-info"> and its kin.
_ALERTS = {"info": "#b2ebf2", "success": "#c8e6c9", "warning": "#ffe0b2", "danger": "#ffcdd2"}


def declared(style: str) -> dict[str, str]:
    """The declarations of a `style` attribute that are kept."""
    return {
        found.lower_name: tinycss2.serialize(found.value).strip()
        for found in tinycss2.parse_declaration_list(style)
        if found.type == "declaration" and _KEPT.fullmatch(found.lower_name) and _inert(found.value)
    }


def style_of(element: Block) -> dict[str, str]:
    return declared(style) if (style := element.get("style")) else {}


def set_style(element: Block, style: dict[str, str]) -> None:
    element.attrib.pop("style", None)
    if style:
        element.set("style", ";".join(f"{name}:{value}" for name, value in style.items()))


def _inert(tokens: list[Any]) -> bool:
    return all(
        token.lower_name in _FUNCTIONS and _inert(token.arguments)
        if token.type == "function"
        else token.type in ("ident", "hash", "number", "percentage", "dimension", "whitespace")
        or token == ","
        for token in tokens
    )


def restyle(element: Block) -> None:
    """Say in `style` what the element says in older ways, such as `<font color>` and `align`."""
    take = element.attrib.pop
    implied = [
        f"color:{take('color', '')}",
        f"background-color:{take('bgcolor', '')}",
        f"{'float' if element.tag == 'img' else 'text-align'}:{take('align', '')}",
        "text-align:center" * (element.tag == "center"),
        "background-color:yellow" * (element.tag == "mark"),
        "display:none" * (take("hidden", None) is not None),
        *(
            f"background-color:{tint}"
            for kind, tint in _ALERTS.items()
            if f"alert-{kind}" in element.get("class", "")
        ),
    ]
    take("class", None)
    stated = [part for part in (*implied, take("style", "")) if part and not part.endswith(":")]
    set_style(element, declared(";".join(stated)) if stated else {})


def apply_sheets(root: Block) -> None:
    """Write each `<style>` rule into the elements that it selects: so pandas marks its cells."""
    sheets = "\n".join(sheet.text or "" for sheet in root.iter("style"))
    for rule in reversed(tinycss2.parse_stylesheet(sheets)):
        if rule.type == "qualified-rule" and (style := declared(tinycss2.serialize(rule.content))):
            with suppress(SelectorError):
                for element in root.cssselect(tinycss2.serialize(rule.prelude)):
                    set_style(element, style | style_of(element))


def colour(value: str | None) -> str | None:
    """A CSS colour as RRGGBB, as it looks on white."""
    found = parse_color(value or "")
    if found is None or isinstance(found, str) or not found.alpha:
        return None
    seen = (min(1, max(0, part)) * found.alpha + 1 - found.alpha for part in found[:3])
    return "".join(f"{round(255 * part):02X}" for part in seen)


def background(element: Block) -> str | None:
    style = style_of(element)
    return colour(style.get("background-color") or style.get("background"))
