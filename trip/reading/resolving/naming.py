"""Which places a clause means."""

import re
from difflib import get_close_matches

from tripwright.trip.model.guide import Guide
from tripwright.trip.model.names import HAN, name_key
from tripwright.trip.model.place import Place
from tripwright.trip.reading.clauses import Clause, Value
from tripwright.trip.reading.recognisers.cities import look_up
from tripwright.trip.reading.recognisers.places import FAMOUS, read_places
from tripwright.trip.reading.resolving.resolution import Resolution
from tripwright.trip.reading.text import Claim, Text, longest
from tripwright.trip.selection.directory import Directory

_MARKS, _QUOTED = " '\"《》,", re.compile(r"""(?<![A-Za-z])['"《]([^'"《》\n]{2,60})['"》](?![A-Za-z])""")
_WANTING, _REFUSING = ("see", "move", "keep", "ticket", "table"), ("skip", "seen", "swap")


class Naming(Resolution):
    @property
    def guides(self) -> list[Guide]:
        return list(filter(None, map(self.atlas.guide, dict.fromkeys(self.trip.destinations))))

    @property
    def directories(self) -> list[Directory]:
        return [*(guide.directory for guide in self.guides), *(self.plan.directories[:1] if self.plan else ())]

    def find(self, name: str, *, loosely: bool = True) -> Place | None:
        if self.plan and loosely and (place := self.plan.find(name)):
            return place
        found = (each.find(name, loosely=way) for way in (False, loosely) for each in self.directories)
        return next(iter(next(filter(None, found), [])), None)

    def places_in(self, text: Text) -> list[Claim]:
        return longest(claim for directory in self.directories for claim in read_places(text, directory))

    def names(self, clause: Clause, *roles: str) -> list[str]:
        words = self.quoted(clause.words)
        known = self.places_in(words) if clause.all(*roles) else []
        names = (name for value in clause.all(*roles) for name in self._mended(value, words, known) if name)
        is_a_stop = clause.act in ("skip", "swap", "move", "keep") and roles == ("place",)
        return list(dict.fromkeys(map(self._respelt, names) if is_a_stop else names))

    def _respelt(self, name: str) -> str:
        """The stop of the plan that a name with a slip in it means."""
        places = self.plan.itinerary.places if self.plan and not self.find(name) else ()
        stops = {name_key(each): place.name for place in places for each in place.names}
        close = get_close_matches(name_key(name), stops, 1, 0.66 if HAN.search(name) and len(name) == 3 else 0.82)
        return stops[close[0]] if close and abs(len(close[0]) - len(name_key(name))) <= len(name) // 6 else name

    def _mended(self, value: Value, words: Text, known: list[Claim]) -> list[str]:
        """As it was said, unless its quote cuts a known name short or runs two together."""
        said = value.words.strip(_MARKS)
        said = next((match[1] for match in _QUOTED.finditer(words.shown) if said in match[1]), said)
        start = words.shown.find(said)
        end = start + len(said)
        touched = [claim for claim in known if start >= 0 and claim.start < end and start < claim.end]
        shared = sum(min(claim.end, end) - max(claim.start, start) for claim in touched)
        is_longer = any(claim.end - claim.start > len(said) for claim in touched)
        if is_longer or (shared >= 0.6 * len(said) and not self.find(said)):
            return [claim.value for claim in touched]
        famous = None if words.before("places.indefinite", max(start, 0)) else self._famous(said)
        ways = (said, self.text.lexicon.without("places.around", said), value.means, self._planned(said), famous)
        return [next((way for way in ways if way and self.find(way)), said)[:200]]

    def _planned(self, part: str) -> str | None:
        """The plan's one stop with this in its name: "the Wall", 索道."""
        key = name_key(part)
        places = self.plan.itinerary.places if self.plan and len(key) >= (2 if HAN.search(key) else 4) else ()
        found = {
            place.name
            for place in places
            if place.kind != "stay" and any(key in name_key(name) for name in place.names)
        }
        return found.pop() if len(found) == 1 else None

    def _famous(self, word: str) -> str | None:
        """The one great sight with this word in its name, or for a capital the greatest: "the castle", "the Tower"."""
        sights = (place for guide in self.guides for place in guide.of_kind("sight")[:FAMOUS])
        found = [place.name for place in sights if word.lower() in place.label("en").lower().split()]
        return found[0] if len(found) == 1 or (found and word.istitle()) else None

    def subjects(self, clause: Clause) -> list[str]:
        """The places that a clause names, unless it points at a slot."""
        found = self.names(clause, "place")
        return found or ([] if clause.all("day", "nth", "meal", "bed") else self.implied(clause))

    def implied(self, clause: Clause) -> list[str]:
        """A known place in its words that no value took, or else the one that it refers back to."""
        others = self.names(clause, "place2", "follows", "precedes", "near")
        inside = [claim.value for claim in self.places_in(self.quoted(clause.words)) if claim.value not in others]
        if inside or not self.last_place:
            return inside[:1]
        name, act = self.last_place
        is_opposed = (act in _WANTING and clause.act in _REFUSING) or (act in _REFUSING and clause.act == "see")
        return [] if is_opposed else [name]

    def day_of(self, name: str) -> int | None:
        place = self.plan and self.plan.find(name)
        return self.plan.itinerary.day_of(place) if self.plan and place else None

    def city_scope(self, clause: Clause) -> str | None:
        towns = self.read(clause.one("city"), lambda text: look_up(text.shown, self.atlas))
        return towns[0].city.name if towns and self.trip.destinations[1:] else None
