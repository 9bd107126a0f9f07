"""When a visit that is asked for may be."""

from bisect import bisect
from datetime import time
from typing import Any

from tripwright.trip.model.hours import minute_of, open_spans
from tripwright.trip.model.itinerary import Item
from tripwright.trip.reading.clauses import Clause
from tripwright.trip.reading.recognisers.clocks import time_at
from tripwright.trip.reading.resolving.resolver import Resolver

FIRST_THING = 9 * 60 + 15
LEEWAY = 20  # minutes by which a visit that is wished for at an hour may start later


def hours_asked(r: Resolver, clause: Clause) -> dict[str, Any]:
    """When a visit may start, as the fields of a must-see."""
    at, after, before = (r.clock(clause, role, since=7) for role in ("at", "after", "before"))
    if at:
        return {"earliest": at, "latest": time_at(minute_of(at) + LEEWAY)}
    if after or before:
        return {"earliest": after, "latest": before}
    light = [
        when for value in clause.all("part") for when in ("dawn", "dark") if r.quoted(value.words).has(f"timing.{when}")
    ]
    part = r.part(clause)
    if not light and r.quoted(clause.words).has("timing.first_thing") and not (part and part[0].hour >= 11):
        return {"earliest": None, "latest": _first_thing(r, clause)}
    return {"when": light[0]} if light else {"earliest": part[0], "latest": part[1]} if part else {}


def _first_thing(r: Resolver, clause: Clause) -> time:
    """As the day begins, or else as the place opens."""
    places = filter(None, map(r.find, r.names(clause, "place")))
    hours = (open_spans(place, day, r.trip.city_on(day)) for place in places for day in r.dates)
    return time_at(max([FIRST_THING, *(spans[0][0] for spans in hours if spans)]))


def beside_another(r: Resolver, clause: Clause) -> dict[str, Any]:
    """The day and the hours that put a visit after or before another stop."""
    for role in ("follows", "precedes"):
        for name in r.names(clause, role) if r.plan else ():
            if (item := item_called(r, name)) and (day := r.day_of(name)):
                return {"day": day} | (
                    {"earliest": item.start.time()} if role == "follows" else {"latest": item.start.time()}
                )
    r.unused += [value.words for value in clause.all("follows", "precedes")]
    return {}


def item_called(r: Resolver, name: str) -> Item | None:
    place = r.plan and r.plan.find(name)
    return next((item for item in r.plan.itinerary.items if item.place == place), None) if r.plan and place else None


def about_one(r: Resolver, clause: Clause, number: int, count: int) -> Clause:
    """With only those of its days and hours that are said of this one among its places."""
    places, kept = [clause.words.find(value.words) for value in clause.all("place")], []
    for values in (clause.all("day"), clause.all("part", "at", "meal")):
        start = clause.words.find(values[0].words) if values else -1
        if len(values) == count:  # "the Louvre in the morning and the tower at night"
            kept.append(values[number])
        elif len(values) == 1 and len(places) == count and 0 < (after := bisect(places, start)) < count:
            is_cut_off = r.quoted(clause.words[start : places[after]]).has("places.next")  # "Gion at dusk and Nara"
            kept += values * (number == after - is_cut_off)
        else:
            kept += values
    return clause.model_copy(update={"values": (*kept, *clause.all("after", "before", "city"))})
