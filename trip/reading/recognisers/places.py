"""A guide's places, and its words for kinds of place."""

from collections.abc import Iterator

from tripwright.trip.model.geo import km
from tripwright.trip.model.names import HAN, name_key
from tripwright.trip.model.place import Kind, Place
from tripwright.trip.reading.text import Claim, Text, longest
from tripwright.trip.selection.directory import Directory
from tripwright.trip.selection.topics import AMENITIES, is_known

FAMOUS = 15  # of a guide's sights


def read_places(text: Text, directory: Directory) -> Iterator[Claim]:
    """Wherever they are named. A shortened name must be long, or look like a name."""
    for start, end, key in text.phrases:
        places = directory.called(key)
        is_famous = any(place.kind == "sight" and (place.rank or 99) <= FAMOUS for place in places)
        looks_named = len(key) >= 3 or is_famous if HAN.match(key) else text.is_capitalised(start)
        if places and (branch := _branch(places, start, text, directory)):
            yield Claim("place", branch[1].name, branch[0], end)
        elif places and (looks_named or directory.written(key)):
            closed = text.folded.count("(", start, end) > text.folded.count(")", start, end)
            end += closed and text.folded[end : end + 1] == ")"
            yield Claim("place", text.shown[start:end], start, end)


def _branch(places: list[Place], start: int, text: Text, directory: Directory) -> tuple[int, Place] | None:
    """前门附近的四季民福 is one branch of a restaurant, and no wish to see 前门."""
    match = text.before("places.beside", start)
    if not match or places[0].kind not in ("food", "stay"):
        return None
    for first in range(match.start(), start - 1):
        for last in range(start, max(first + 1, start - 4), -1):
            area = name_key(text.folded[first:last])
            if not text.lexicon.is_all("places.beside_mark", text.folded[last:start]):
                continue
            if named := [place for place in places if area in name_key(place.name.partition("(")[2])]:
                return first, named[0]
            if last < start and (sites := directory.called(area)):
                return first, min(places, key=lambda place: km(place, sites[0]))
    return None


def _labels(text: Text, directories: list[Directory], *kinds: Kind) -> Iterator[Claim]:
    """A guide's own categories and tags are words for what to ask of it, even those that no vocabulary has."""
    for labels in (directory.labels[kind] for directory in directories for kind in kinds):
        for start, end, key in text.phrases:
            label = labels.get(key) or labels.get(key.removesuffix("s"))
            if label and len(label) > (1 if HAN.match(label) else 3) and not is_known(label):
                yield Claim("label", label, start, end)


def topics_of(text: Text, directories: list[Directory]) -> list[str]:
    known = (
        Claim(table, topic, *span)
        for table in ("topics", "cuisines")
        for topic, span in text.lexicon.words_in(table, text.folded)
    )
    found = longest([*known, *_labels(text, directories, "sight", "food")])
    # "Thai food" is a cuisine, and "Beijing duck" a dish.
    telling = [claim for claim in found if claim.value not in ("food", "sight")] or found
    dishes = [claim for claim in telling if claim.kind != "cuisines" and claim.value != "local"]
    return list(dict.fromkeys(claim.value for claim in telling if claim.kind != "cuisines" or not dishes))


def amenities_of(text: Text, directories: list[Directory]) -> list[str]:
    known = (Claim("amenity", each, *match.span()) for each in AMENITIES for match in text.find(f"amenities.{each}"))
    own = (claim for claim in _labels(text, directories, "stay") if HAN.match(claim.value))
    return list(dict.fromkeys(claim.value for claim in longest([*known, *own])))
