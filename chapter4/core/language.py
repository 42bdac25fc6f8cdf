"""The language of everything that readers see."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path

from chapter4.core.fonts import use_chinese_font

LANGUAGES = ("en", "zh")
LOCALE = Path(__file__).resolve().parents[1] / "locale"

_language = "en"


def set_language(language: str) -> None:
    """Show everything in English ("en") or in Simplified Chinese ("zh") from now on."""
    global _language
    code = str(language).strip().lower().replace("_", "-").partition("-")[0]  # "zh_CN" is "zh"
    if code not in LANGUAGES:
        message = _('There is no {language} edition. Choose "en" (English) or "zh" (Chinese).')
        raise ValueError(message.format(language=repr(language)))
    _language = code
    if code == "zh":
        use_chinese_font()


def language() -> str:
    """The current language: "en" or "zh"."""
    return _language


@contextmanager
def using(language: str) -> Iterator[None]:
    """Change the language for the length of a `with` block."""
    before = _language
    set_language(language)
    try:
        yield
    finally:
        set_language(before)


def _(message: str) -> str:
    """The message in the reader's language."""
    return translate(message, _language)


def N_(message: str) -> str:
    """Mark a message for the catalogue; `_` translates it later, when it is shown."""
    return message


def translate(message: str, language: str) -> str:
    """The message in the given language, whatever the current one is."""
    return message if language == "en" else messages(language).get(message, message)


@cache
def messages(language: str) -> dict[str, str]:
    """The package's catalogues as one. Those of the notebooks are in a folder below them."""
    if (ready := LOCALE / f"{language}.json").exists():  # in a browser, which has no Babel
        return dict(json.loads(ready.read_bytes()))
    paths = sorted((LOCALE / language).glob("*.po"))
    return {english: text for path in paths for english, text in translations(path).items()}


def translations(path: Path) -> dict[str, str]:
    """The finished entries of one gettext catalogue, by their English text."""
    from babel.messages.pofile import read_po

    with path.open("rb") as file:
        entries = read_po(file)
    return {str(e.id): str(e.string) for e in entries if e.id and e.string and not e.fuzzy}
