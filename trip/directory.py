"""Finds a city's places by the names that people use for them."""

import re
from collections.abc import Iterable, Iterator
from difflib import SequenceMatcher

from tripwright.trip.city import City
from tripwright.trip.languages import VOCABULARIES
from tripwright.trip.names import HAN, fold, name_key
from tripwright.trip.place import Place

_ASIDE = re.compile(r"[(（][^)）]*[)）]")
_SUFFIX = re.compile("(?:{})$".format("|".join(v["places"]["suffix"] for v in VOCABULARIES.values())))
# 成都博物馆 does not shorten to 博物馆, which means any museum.
_GENERIC = {name_key(word) for v in VOCABULARIES.values() for words in v["topics"].values() for word in words}
_ARTICLE = re.compile(r"^the ")
_KINDS = ("sight", "food", "stay", "station")


class Directory:
    def __init__(self, city: City, places: Iterable[Place]) -> None:
        self._city = re.compile("^(?:{})市?".format("|".join(map(re.escape, sorted(city.keys)))))
        self._written: dict[str, list[Place]] = {}
        self._short: dict[str, list[Place]] = {}
        for place in sorted(places, key=lambda place: (_KINDS.index(place.kind), place.rank or 1e9)):
            for name in place.names:
                self._written.setdefault(name_key(_ARTICLE.sub("", fold(name))), []).append(place)
                for key in self._shortenings(name):
                    self._short.setdefault(key, []).append(place)
        for key in ("", *city.keys):
            self._written.pop(key, None)

    def _shortenings(self, name: str) -> Iterator[str]:
        """成都杜甫草堂博物馆(南门) is also 成都杜甫草堂博物馆, 杜甫草堂博物馆 and 杜甫草堂."""
        whole = name_key(_ARTICLE.sub("", fold(_ASIDE.sub("", name))))
        for key in dict.fromkeys((whole, self._city.sub("", whole))):
            for short in dict.fromkeys((key, _SUFFIX.sub("", key))):
                if (
                    len(short) >= (2 if HAN.search(short) else 4)
                    and self._city.sub("", short)
                    and short not in _GENERIC
                ):
                    yield short

    def written(self, key: str) -> list[Place]:
        """The places that the guide itself calls this, sights first."""
        return self._written.get(key, [])

    def called(self, key: str) -> list[Place]:
        """The same, or else the places whose name shortens to this."""
        return self.written(key) or self._short.get(key, [])

    def find(self, name: str) -> list[Place]:
        keys = (name_key(_ARTICLE.sub("", fold(name))), *self._shortenings(name))
        return next(filter(None, map(self.called, keys)), [])

    def near_matches(self, name: str, count: int = 3) -> list[Place]:
        matcher = SequenceMatcher(b=name_key(name)[:60])
        least = 0.4 if HAN.search(name) else 0.6  # one shared ideograph says more than one shared letter
        scores: dict[Place, float] = {}
        for key, places in self._written.items():
            matcher.set_seq1(key)
            if places[0].kind in ("sight", "food") and matcher.quick_ratio() >= least and matcher.ratio() >= least:
                scores[places[0]] = max(matcher.ratio(), scores.get(places[0], 0))
        return sorted(scores, key=lambda place: -scores[place])[:count]
