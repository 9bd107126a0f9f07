"""What each language says and understands, as tables. They are constants of the package, read once."""

from importlib.resources import files
from typing import Any

import tomli

from tripwright.trip.model.names import Language

Entries = dict[str, Any]

LANGUAGES: tuple[Language, ...] = ("zh", "en")


def _table(language: Language, name: str) -> Entries:
    return tomli.loads((files(__name__) / language / f"{name}.toml").read_text("utf-8"))


VOCABULARIES = {language: _table(language, "vocabulary") for language in LANGUAGES}
PAGES = {language: _table(language, "page") for language in LANGUAGES}
WORDINGS = {language: _table(language, "wording") for language in LANGUAGES}
