"""The language of everything that readers see."""

import gettext

_translations = gettext.NullTranslations()


def _(message: str) -> str:
    """The message in the reader's language."""
    return _translations.gettext(message)


def N_(message: str) -> str:
    """Mark a message for the catalogue; `_` translates it later, when it is shown."""
    return message
