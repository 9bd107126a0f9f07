"""Finds the names in a line: those that a guide has, and those that only look like a place's."""

import re
from collections.abc import Iterator, Sequence

from tripwright.trip.importing.scraps import is_chinese
from tripwright.trip.model.guide import Guide
from tripwright.trip.model.names import HAN, fold, name_key
from tripwright.trip.model.place import Place
from tripwright.trip.reading.recognisers.places import read_places
from tripwright.trip.reading.text import Claim, Text, longest

_WELL_KNOWN = 20  # the rank down to which one word of a name is enough
_WORD = r"(?:[A-ZÀ-Þ][\w'’.-]*|[dl]['’][A-ZÀ-Þ]\w+)"
_JOINT = "(?:of|the|de|del|della|di|da|do|dos|du|des|la|le|van|der|y|on|al|&)"
_CAPITALISED = re.compile(rf"(?<![\w'])(?:(?<![:.])\d+ (?![AP]M\b))?{_WORD}(?: (?:{_JOINT} ){{0,2}}{_WORD})*")
_SEGMENT = re.compile(r"[^\W\d](?:[^\W\d]|['. -](?=[^\W\d]))+")
_MOST_WORDS = 5
_SMALL_WORDS = {"the", "of", "de", "del", "di", "la", "le", "and", "s"}

Known = tuple[Place, Guide]


def known_in(text: Text, guides: Sequence[Guide]) -> list[Claim]:
    """The longest name wins, and of equals the earlier guide's."""
    return longest([claim for guide in guides for claim in _claims(text, guide)])


def _claims(text: Text, guide: Guide) -> Iterator[Claim]:
    directory = guide.directory
    for claim in read_places(text, directory):
        key, places = name_key(claim.value), directory.find(claim.value)
        # "Galata Tower" is not Guangzhou's, though that too is "the Tower" there.
        shortened = {name_key(city + key) for city in guide.city.keys} if key.isascii() else set()
        is_sure = places and (" " in claim.value or not key.isascii() or (places[0].rank or 99) <= _WELL_KNOWN)
        if places and (directory.written(key) or (is_sure and shortened.isdisjoint(map(name_key, places[0].names)))):
            yield Claim("known", (places[0], guide), claim.start, claim.end)


def _words(name: str) -> set[str]:
    return {word.removesuffix("s") for word in re.findall(r"\w+", fold(name))} - _SMALL_WORDS - {""}


def alike(name: str, guides: Sequence[Guide]) -> Known | None:
    """For a name that no guide has in just those words: the one place whose name has them all."""
    words = _words(name)
    for guide in guides:
        places = guide.directory.find(name, loosely=len(words) > 1 or is_chinese(name))
        if not places and len(words) > 1:
            stops = (*guide.of_kind("sight"), *guide.of_kind("food"))
            places = [place for place in stops if any(words <= _words(each) for each in place.names)]
        if len(places) == 1 or (places and guide.directory.find(name)):
            return places[0], guide
    return None


def names_in(text: Text, marked: Sequence[str], *, is_lower_case: bool) -> list[Claim]:
    """By their capitals, their last word, or the markup round them."""
    found = []
    for match in _CAPITALISED.finditer(text.shown):
        start, end = _name_span(text, *match.span())
        end -= text.shown[end - 1] in ".-"
        found += [Claim("name", None, start, end)] if end - start > 2 and not text.shown[start:end].isdigit() else []
    found += [Claim("name", None, *match.span("name")) for match in text.find("audit.name")]
    found += _uncapitalised(text) if is_lower_case else ()
    for words in (words for words in marked if HAN.search(words) and 1 < len(words) < 14):
        start = text.shown.find(words)
        found = [Claim("marked", None, start, start + len(words)), *found] if start >= 0 else found
    return longest(found)


def _name_span(text: Text, start: int, end: int) -> tuple[int, int]:
    """Without the opening words that are no part of a name."""
    while (verb := text.after("audit.not_a_name", start)) and verb.end() <= end + 1:
        start = verb.end()
    return start, end


def _uncapitalised(text: Text) -> Iterator[Claim]:
    """Where the writer uses no capitals: the few words that open a clause, up to one that is in no name."""
    for match in _SEGMENT.finditer(text.folded):
        start, end = _name_span(text, *match.span())
        words = text.folded[start:end]
        words = words[: stop.start()] if (stop := next(text.lexicon.find("audit.name_ends", words), None)) else words
        is_everyday = text.lexicon.is_all("audit.everyday", words) or HAN.search(words)
        if len(words) > 3 and words.count(" ") < _MOST_WORDS and not is_everyday:
            yield Claim("name", None, start, start + len(words))
