"""The vocabularies of the languages in one message, behind one interface, so that readers name no language."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Any

from tripwright.trip.languages import VOCABULARIES, Entries
from tripwright.trip.model.names import Language

_MACRO = re.compile(r"(?<!\?P)<([a-z_]+)>")
_LOOK_BACK = 48


def any_of(words: Any) -> str:
    return "(?:{})".format("|".join(map(re.escape, sorted(words, key=len, reverse=True))))


def _expand(pattern: str, table: Entries) -> str:
    def replacement(name: re.Match[str]) -> str:
        macro = table["macros"].get(name[1])
        return f"(?:{_expand(macro, table)})" if macro else any_of(table["words"][name[1]])

    return _MACRO.sub(replacement, pattern)


@cache
def _compiled(language: Language, key: str, suffix: str) -> list[re.Pattern[str]]:
    table = entry = VOCABULARIES[language]
    for part in key.split("."):
        entry = entry.get(part, {})
    # With re.ASCII, a word ends where Chinese begins.
    return [re.compile(f"(?:{_expand(pattern, table)}){suffix}", re.ASCII) for pattern in entry]


@cache
def _words(language: Language, table: str) -> tuple[re.Pattern[str], dict[str, Any]]:
    """`topics` lists the words for each meaning, and a bare list's words mean just that they are in it."""
    vocabulary = VOCABULARIES[language]
    if table == "topics":
        words = {word: topic for topic, words in vocabulary[table].items() for word in words}
    else:
        words = vocabulary["words"][table]
    words = words if isinstance(words, dict) else dict.fromkeys(words, True)
    return re.compile(
        f"({any_of(words)})" if language == "zh" else f"(?<![a-z])({any_of(words)})(?:e?s)?(?![a-z])"
    ), words


class Lexicon:
    def __init__(self, languages: tuple[Language, ...]) -> None:
        self.languages = languages
        self.tables = [VOCABULARIES[language] for language in languages]

    def patterns(self, key: str, suffix: str = "") -> list[re.Pattern[str]]:
        return [pattern for language in self.languages for pattern in _compiled(language, key, suffix)]

    def find(self, key: str, text: str) -> Iterator[re.Match[str]]:
        for pattern in self.patterns(key):
            yield from pattern.finditer(text)

    def occurs(self, key: str, text: str) -> bool:
        return any(pattern.search(text) for pattern in self.patterns(key))

    def is_all(self, key: str, text: str) -> bool:
        return any(pattern.fullmatch(text) for pattern in self.patterns(key))

    def before(self, key: str, text: str, position: int) -> re.Match[str] | None:
        """A match that ends at the position."""
        found = (pattern.search(text, max(0, position - _LOOK_BACK), position) for pattern in self.patterns(key, r"\Z"))
        return next(filter(None, found), None)

    def after(self, key: str, text: str, position: int) -> re.Match[str] | None:
        """A match that starts at the position."""
        return next(filter(None, (pattern.match(text, position) for pattern in self.patterns(key))), None)

    def words_in(self, table: str, text: str) -> Iterator[tuple[Any, tuple[int, int]]]:
        """The meaning and the span of each."""
        for pattern, words in (_words(language, table) for language in self.languages):
            yield from ((words[match[1]], match.span()) for match in pattern.finditer(text))

    def without(self, key: str, text: str) -> str:
        for pattern in self.patterns(key):
            text = pattern.sub("", text)
        return text

    def word(self, table: str, word: str | None, default: Any = None) -> Any:
        found = (words[word] for vocabulary in self.tables if word in (words := vocabulary["words"].get(table, {})))
        return next(found, default)
