"""The few messages that are taken only at their word: a yes to an action, "continue", and a version's number."""

import re

from tripwright.trip.reading.lexicon import any_of
from tripwright.trip.reading.recognisers.numbers import whole
from tripwright.trip.reading.text import Text


def assent(message: str) -> bool | None:
    """Only words of assent make a yes: "yes, send it" does, and "yes, but first…" approves nothing."""
    text = Text(message)
    words = [word for table in text.lexicon.tables for name in ("assent", "courtesy") for word in table["words"][name]]
    phrases = re.findall(rf"{any_of(words)}(?!(?<=[a-z])[a-z])|[a-z]+|[^\s.,!。、~]", text.folded)
    said = {text.lexicon.word("assent", phrase) for phrase in phrases} - {None}
    return said.pop() if len(said) == 1 and set(phrases) <= set(words) else None


def says_continue(message: str) -> bool:
    text = Text(message)
    return text.lexicon.is_all("intent.resume", text.folded.strip(" .!。"))


def version_named(message: str) -> int | None:
    text = Text(message)
    return next((whole(match["count"], text.lexicon) or 1 for match in text.find("intent.version")), None)
