"""The places worth trying for one request, by id, and what the traveller's names refer to."""

from collections.abc import Iterator
from heapq import nsmallest

from tripwright.trip.geo import km
from tripwright.trip.guide import Guide
from tripwright.trip.names import Frozen, name_key
from tripwright.trip.notes import Note, warning
from tripwright.trip.place import Place
from tripwright.trip.request import Request
from tripwright.trip.tastes import appeal, is_unwanted, topics

FARTHEST_KM = 200
FIRST_OF_A_KIND = 70


class Shortlist(Frozen):
    sights: dict[str, float]
    """Each with its appeal, the best first."""
    food: tuple[str, ...]
    wanted: dict[str, int | None]
    """Asked for by name, each with the day that it is pinned to."""
    skipped: tuple[str, ...] = ()
    stay_near: str | None = None
    notes: tuple[Note, ...] = ()


def shortlist(request: Request, guide: Guide) -> Shortlist:
    notes: list[Note] = []

    def find(name: str) -> list[Place]:
        if not (found := guide.directory.find(name)):
            near = guide.directory.near_matches(name)
            notes.append(warning("not_found_near" if near else "not_found", name=name, near=near))
        return found

    skipped = {place.id for name in request.skip for place in _with_stand_ins(find(name), name, guide)}
    wanted: dict[str, int | None] = {}
    for name, day in (dict.fromkeys(request.must_see) | {pin.place: pin.day for pin in request.pins}).items():
        for place in [place for place in find(name) if place.id not in skipped][:1]:
            if place.kind in ("sight", "food"):
                wanted[place.id] = day if day and day <= len(request.dates) else None
    stay_near = sorted(find(request.stay_near), key=lambda place: place.kind != "stay") if request.stay_near else []

    def welcome(place: Place) -> bool:
        in_reach = km(place, guide.city) <= FARTHEST_KM
        return place.id in wanted or (in_reach and place.id not in skipped and not is_unwanted(place, request))

    appeals = {
        place.id: round(appeal(place, standing, request), 2)
        for standing, place in enumerate(guide.of_kind("sight"), 1)
        if welcome(place)
    }
    for interest in request.interests:  # so that even a short trip has one of each
        if fitting := [id for id in appeals if interest in topics(guide.by_id[id])]:
            appeals[max(fitting, key=lambda id: appeals[id])] += FIRST_OF_A_KIND
    sights = _best_sights(appeals, wanted, guide, 16 + 5 * len(request.dates))
    food = [place for place in guide.of_kind("food") if welcome(place)]
    return Shortlist(
        sights={place.id: appeals[place.id] for place in sights},
        food=tuple(dict.fromkeys(place.id for place in _food_for(sights, food, wanted, request))),
        wanted=wanted,
        skipped=tuple(sorted(skipped)),
        stay_near=stay_near[0].id if stay_near else None,
        notes=tuple(notes),
    )


def _with_stand_ins(found: list[Place], name: str, guide: Guide) -> list[Place]:
    """Whoever says "not the Great Wall" means no section of it; "not Badaling" means that one."""
    groups, key = {place.group for place in found[:1] if place.group}, name_key(name)
    alike = [p for p in guide.places if p.group in groups and any(key in name_key(other) for other in p.names)]
    return [*found[:1], *alike]


def _best_sights(appeals: dict[str, float], wanted: dict[str, int | None], guide: Guide, count: int) -> list[Place]:
    """The most appealing, and enough free ones and neighbours of the must-sees for a tight budget or a walk."""
    ranked = [guide.by_id[id] for id in sorted(appeals, key=lambda id: -appeals[id])]
    chosen = {place.id for place in ranked[:count]} | set(wanted)
    chosen.update([place.id for place in ranked if place.price == 0 and km(place, guide.city) < 8][: count // 2])
    for must in (guide.by_id[id] for id in wanted):
        chosen.update([place.id for place in ranked if km(place, must) < 2][:3])
    return [place for place in ranked if place.id in chosen]


def _food_for(
    sights: list[Place], food: list[Place], wanted: dict[str, int | None], request: Request
) -> Iterator[Place]:
    yield from (place for place in food if place.id in wanted)
    for interest in request.interests:
        yield from [place for place in food if interest in topics(place)][:4]
    yield from food[: 20 + 2 * len(request.dates)]
    for sight in sights:
        yield from nsmallest(2, food, key=lambda place: km(place, sight))
