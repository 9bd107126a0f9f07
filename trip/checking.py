"""Re-derives every constraint from a finished itinerary. It shares hours and distances with the scheduler, no more."""

from collections import Counter
from collections.abc import Iterator
from datetime import date, datetime, timedelta

from tripwright.trip.city import City
from tripwright.trip.hours import entry_spans, minute_of, open_spans
from tripwright.trip.itinerary import Day, Item, Itinerary
from tripwright.trip.legs import Hop, longest_walk
from tripwright.trip.names import Frozen
from tripwright.trip.pace import MEALTIMES, SHORTEST_SHARE, effort, rhythm
from tripwright.trip.place import Place
from tripwright.trip.request import Request
from tripwright.trip.shortlist import Shortlist
from tripwright.trip.tastes import is_unwanted

CENT = 0.011


class Violation(Frozen):
    rule: str
    subject: str = ""
    place: str | None = None
    """With `day`, the visit for the planner to bar."""
    day: date | None = None


def check(
    itinerary: Itinerary, request: Request, shortlist: Shortlist, excused: frozenset[str] = frozenset()
) -> list[Violation]:
    """`excused` are the must-sees that the plan says it left out."""
    found = [*_whole_trip(itinerary, request, shortlist, excused)]
    for number, day in enumerate(itinerary.days, 1):
        tomorrow = itinerary.days[number] if number < len(itinerary.days) else None
        faults = [*_way(day, request), *_meals(day, number), *_night(day, tomorrow, request)]
        faults += _visits(day, number, request, shortlist)
        found += [
            Violation(rule=rule, subject=item.name, place=item.place.id if item.place else None, day=day.date)
            if item
            else Violation(rule=rule, day=day.date)
            for rule, item in faults
        ]
    return found


Fault = tuple[str, Item | None]


def _whole_trip(
    itinerary: Itinerary, request: Request, shortlist: Shortlist, excused: frozenset[str]
) -> Iterator[Violation]:
    if [day.date for day in itinerary.days] != request.dates:
        yield Violation(rule="dates")
    spent = sum((item.cost or 0) + (item.leg.cost if item.leg else 0) for item in itinerary.items)
    if abs(spent - itinerary.total) > CENT:
        yield Violation(rule="total")
    if budget := request.budget:
        rate = itinerary.rate
        factor = rate.value if rate and (rate.base, rate.quote) == (budget.currency, itinerary.currency) else 1
        if (
            factor == 1 and not rate and budget.currency != itinerary.currency
        ) or spent > budget.amount * factor + CENT:
            yield Violation(rule="budget")
    visits = Counter(item.place.id for item in itinerary.items if item.place and item.kind != "stay")
    yield from (Violation(rule="repeat", subject=id) for id, count in visits.items() if count > 1)
    yield from (Violation(rule="must_see", subject=id) for id in shortlist.wanted if id not in {*visits, *excused})


def _way(day: Day, request: Request) -> Iterator[Fault]:
    here, free_from = day.base, None
    for item in day.items:
        there, leg = item.place or item.near or here, item.leg
        hop = Hop(here, there, request.destinations[0])
        if item.end < item.start or item.start.date() != day.date:
            yield "times", item
        if free_from and item.start < free_from + timedelta(minutes=leg.minutes if leg else 0):
            yield "no_time", item
        if leg is None:
            if not hop.same_spot:
                yield "no_leg", item
        elif leg.minutes < hop.minutes(leg.mode) or leg.cost < 0:
            yield "leg", item
        elif (
            leg.minutes > longest_walk(request)
            if leg.mode == "walk"
            else leg.mode not in (request.transport or [leg.mode])
        ):
            yield "mode", item
        here, free_from = there, item.end


def _meals(day: Day, number: int) -> Iterator[Fault]:
    # Only a first day may start late, when the trip starts today.
    begins = min((minute_of(item.start) for item in day.items), default=0) if number == 1 else 0
    for meal, (first, last) in MEALTIMES.items():
        eaten = [item for item in day.items if item.kind == meal]
        if len(eaten) > 1 or (not eaten and meal != "breakfast" and begins < last - 120):
            yield meal, None
        yield from (
            ("mealtime", item) for item in eaten if not first <= minute_of(item.start) <= last or item.minutes < 20
        )


def _night(day: Day, tomorrow: Day | None, request: Request) -> Iterator[Fault]:
    stays = [item for item in day.items if item.kind == "stay"]
    if len(stays) != bool(tomorrow):
        yield "sleep", None
    elif tomorrow and tomorrow.items:
        stay, first = stays[0], tomorrow.items[0]
        wakes = first.start - timedelta(minutes=first.leg.minutes if first.leg else 0)
        if stay is not day.items[-1] or stay.end != wakes or stay.minutes < 6 * 60 or stay.place != tomorrow.base:
            yield "sleep", None
        if stay.place and (stay.rooms != request.room_count or not _costs(stay, stay.place, request.room_count)):
            yield "price", stay


def _visits(day: Day, number: int, request: Request, shortlist: Shortlist) -> Iterator[Fault]:
    for position, item in enumerate(day.items):
        if (place := item.place) is None or item.kind == "stay":
            continue
        end = next((later.end for later in day.items[position + 2 :][:1] if later.purpose == "continue"), item.end)
        if not _is_open(place, item.start, end, request.destinations[0]):
            yield "closed", item
        if item.kind == "sight" and end - item.start < timedelta(minutes=SHORTEST_SHARE * place.usual_minutes):
            yield "too_short", item
        if not _costs(item, place, request.travellers):
            yield "price", item
        if place.id in shortlist.skipped or (place.id not in shortlist.wanted and is_unwanted(place, request)):
            yield "unwanted", item
        if shortlist.wanted.get(place.id) not in (None, number):
            yield "pin", item
    optional = [item for item, place in day.sights if place.id not in shortlist.wanted]
    if optional and sum(effort(place, request) for _, place in day.sights) > rhythm(request).effort:
        yield "pace", optional[-1]


def _is_open(place: Place, start: datetime, end: datetime, city: City) -> bool:
    """Unknown hours pass here; the reply flags them."""
    spans = open_spans(place, start.date(), city)
    minute = minute_of(start)
    minutes = (end - start) // timedelta(minutes=1)
    return spans is None or any(first <= minute <= last for first, last in entry_spans(place, spans, minutes))


def _costs(item: Item, place: Place, count: int) -> bool:
    if place.price is None or item.cost is None:
        return place.price is None and item.cost is None
    return abs(item.cost - place.price * count) < CENT
