"""A message, normalised once, and the claims that recognisers make on it."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cache, cached_property
from itertools import chain, pairwise
from typing import Any

from tripwright.trip.languages import VOCABULARIES
from tripwright.trip.model.names import HAN, Language, fold
from tripwright.trip.reading.lexicon import Lexicon

_TIDY = str.maketrans(
    {"’": "'", "‘": "'", "“": '"', "”": '"', "「": '"', "」": '"', "\t": " ", "\r": "\n"}
) | str.maketrans("壹贰貳叁肆伍捌玖仟", "一二二三四五八九千")
_INVISIBLE = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u200b-\u200f\u202a-\u202e\ufeff\ud800-\udfff]")
_TOKEN = re.compile(r"[\u3400-\u9fff]|[^\W_\u3400-\u9fff]+")
_INSIDE_A_NAME = re.compile(r"[ '.·&()-]{0,3}")
_LONGEST_NAME = 16  # tokens


@dataclass(frozen=True)
class Claim:
    """A value that a recogniser has found, and where. It says nothing of what the value is for."""

    kind: str
    value: Any
    start: int
    end: int


def longest(claims: Iterable[Claim]) -> list[Claim]:
    """In reading order. The longer of two overlapping claims wins, and of equals the earlier given."""
    taken: set[int] = set()
    kept = []
    for claim in sorted(claims, key=lambda claim: claim.start - claim.end):
        if taken.isdisjoint(range(claim.start, claim.end)):
            taken.update(range(claim.start, claim.end))
            kept.append(claim)
    return sorted(kept, key=lambda claim: claim.start)


@cache
def _known_words() -> list[str]:
    english = VOCABULARIES["en"]
    tables = ("weekday", "month", "day_shift", "day_part", "unit", "diet", "meal", "mode", "companions", "shift")
    return [
        *(word for table in tables for word in english["words"][table]),
        *chain(*english["topics"].values()),
        "weekend",
    ]


class Text:
    def __init__(self, message: str, within: "Text | None" = None) -> None:
        """Words that are quoted from `within` another text are read in its languages, since 7/6 tells none."""
        tidy = _INVISIBLE.sub("", unicodedata.normalize("NFKC", message).translate(_TIDY))
        self.shown = re.sub(" +", " ", tidy).strip()
        self.folded = fold(self.shown)
        """What patterns run on. It lines up with `shown`, letter for letter."""
        ideographs, words = len(HAN.findall(self.folded)), len(re.findall("[a-z]{2,}", self.folded))
        # An English sentence may name 成都, and a Chinese one the Sainte-Chapelle.
        chinese = ideographs > 2 * words or (
            ideographs > 0 and not Lexicon(("en",)).occurs("text.grammar", self.folded)
        )
        self.language: Language | None = "zh" if chinese else "en" if words else None
        present: dict[Language, int] = {"zh": ideographs, "en": words or not (ideographs or within)}
        inherited = within.lexicon.languages if within else ()
        self.lexicon: Lexicon = Lexicon(tuple(each for each, count in present.items() if count or each in inherited))

    @cached_property
    def phrases(self) -> list[tuple[int, int, str]]:
        """Every run of words that could be a name, with its span and its `name_key`."""
        tokens = list(_TOKEN.finditer(self.folded))
        joins = [bool(_INSIDE_A_NAME.fullmatch(self.folded, a.end(), b.start())) for a, b in pairwise(tokens)]
        found = []
        for first, token in enumerate(tokens):
            key = ""
            for last in range(first, min(first + _LONGEST_NAME, len(tokens))):
                key += tokens[last][0]
                if len(key) > 1:
                    found.append((token.start(), tokens[last].end(), key))
                if len(key) > 48 or last == len(joins) or not joins[last]:
                    break
        return found

    def find(self, key: str) -> Iterator[re.Match[str]]:
        return self.lexicon.find(key, self.folded)

    def before(self, key: str, position: int) -> re.Match[str] | None:
        return self.lexicon.before(key, self.folded, position)

    def after(self, key: str, position: int) -> re.Match[str] | None:
        return self.lexicon.after(key, self.folded, position)

    def has(self, key: str) -> bool:
        return self.lexicon.occurs(key, self.folded)

    def meanings(self, table: str) -> list[Any]:
        """Of the words of a table that occur, in order and once each. One with no meaning hides those within it."""
        found = (Claim(table, value, *span) for value, span in self.lexicon.words_in(table, self.folded))
        return list(dict.fromkeys(claim.value for claim in longest(found) if claim.value != ""))

    def respelt(self) -> "Text":
        """With each word that is a letter or two from one of the vocabulary's put right: "Satruday"."""
        known = _known_words()
        return (
            self
            if len(self.folded) > 40
            else Text(
                re.sub(
                    "[a-z]{4,20}", lambda word: [*get_close_matches(word[0], known, 1, 0.8), word[0]][0], self.folded
                ),
                self,
            )
        )

    def is_capitalised(self, position: int) -> bool:
        return self.shown[position].isupper()
