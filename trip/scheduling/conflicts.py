"""Says which wishes cannot be met together, and the smallest change that would work. Each change is tried first."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date, timedelta
from math import ceil
from typing import Any

from tripwright.trip.model.hours import entry_spans, open_spans
from tripwright.trip.model.itinerary import Itinerary
from tripwright.trip.model.notes import Note, warning
from tripwright.trip.model.place import Place
from tripwright.trip.requests.basics import MOST_DAYS
from tripwright.trip.scheduling.attempt import Attempt
from tripwright.trip.scheduling.brief import Brief
from tripwright.trip.scheduling.comfort import BAREST, LEVELS
from tripwright.trip.scheduling.days.pace import SHORTEST_SHARE, fullness
from tripwright.trip.scheduling.journey_choice import CHEAPEST, LONGEST, best_journeys
from tripwright.trip.scheduling.journeys import choices
from tripwright.trip.scheduling.weights.effort import EFFORT
from tripwright.trip.selection.lodging import lodgings
from tripwright.trip.transport.legs import LONGEST_WALK
from tripwright.trip.wishes.days import FreeTime
from tripwright.trip.wishes.hotel import Amenity
from tripwright.trip.wishes.travel import Layover
from tripwright.trip.wishes.wish import Subject, Wish
from tripwright.trip.wording.page import clock_spans

WHOLE_DAY = 8 * 60  # of daylight
_DORM = Amenity.model_construct(amenity="dorm")
MOST_SUSPECTS = 6  # wishes that are tried as the one in the way
# The wishes that cost money.
_COSTLY: tuple[Subject, ...] = ("journey_modes", "transport", "hotel", "rooms")


def closure(place: Place, brief: Brief) -> Note | None:
    def is_open(day: date) -> bool:
        spans = open_spans(place, day, brief.guide.city)
        return spans is None or bool(entry_spans(place, spans, ceil(SHORTEST_SHARE * place.usual_minutes)))

    pinned = brief.shortlist.wanted[place.id]
    dates = [brief.trip.dates[0] + timedelta(pinned - 1)] if pinned else brief.dates
    is_timed = brief.is_timed(place)  # the traveller knows better
    spans, (since, until) = (
        open_spans(place, dates[0], brief.guide.city),
        brief.shortlist.times.get(place.id, (0, 1440)),
    )
    if pinned and spans and not is_timed and not any(opens <= until and since < closes for opens, closes in spans):
        return warning("left_closed_then", place=place, date=dates[0], hours=clock_spans(spans))
    if is_timed or any(map(is_open, dates)):
        return None
    opens = next(filter(is_open, (dates[-1] + timedelta(n) for n in range(1, 366))), None)
    return warning("left_closed_until" if opens else "left_closed", place=place, dates=dates, next=opens)


def shortcomings(attempt: Attempt, itinerary: Itinerary) -> Iterator[Note]:
    first = attempt.stages[0][0].brief
    trip = first.trip
    whole = {frame.date for compiler, _ in attempt.stages for frame in compiler.frames if frame.daylight >= WHOLE_DAY}
    days = enumerate(itinerary.days, 1)
    thin = [number for number, day in days if day.date in whole and fullness(day.places, trip, number) < 0.45]
    # An edited day is as empty as the traveller made it.
    thin = [n for n in thin if not first.precedent or first.precedent.is_open(n) or not first.precedent.edited]
    thin = [n for n in thin if not itinerary.days[n - 1].open]
    thin = [n for n in thin if not any(item.kind == "event" for item in itinerary.days[n - 1].items)]
    if thin and not trip.all_of(FreeTime):
        meal = first.guide.meals.typical * trip.travellers
        tight = itinerary.limit is not None and itinerary.limit - itinerary.total < meal
        yield warning("ran_out_of_money" if tight else "ran_short", days=thin)
    seen = {place.id for place in itinerary.places} | {id for c, _ in attempt.stages for id, _ in c.brief.barred}
    best = (c.brief.headline for c, _ in attempt.stages if not c.brief.under_way)
    if missed := [place for place in dict.fromkeys(filter(None, best)) if place.id not in seen]:
        yield warning("headline_missed", places=missed)
    for number, day in enumerate(itinerary.days, 1):
        if (old := first.precedent) and old.is_to_be_filled(number, trip) and not first.under_way:
            is_fuller = any(place.id not in old.sights for place in day.places)
            yield from () if is_fuller else [warning("already_full", day=number)]


def _changed(
    briefs: Sequence[Brief],
    *,
    barest: bool = False,
    rehoused: bool = False,
    without: Subject | Wish | None = None,
    **fields: Any,
) -> Attempt | None:
    """With `barest`, the cheapest trip under the changed request; else the fullest, whatever it costs."""
    trip = briefs[0].trip.model_copy(update=fields if barest else {"budget": None, **fields})
    trip = trip.wishing(wish for wish in trip.wishes if without not in (wish.subject, wish))
    briefs = [replace(brief, trip=trip, precedent=None) for brief in briefs]
    if rehoused or without == "hotel":
        stays = [lodgings(trip, brief.guide, None, brief.sights, brief.wanted).stays for brief in briefs]
        briefs = [
            replace(brief, shortlist=brief.shortlist.model_copy(update={"stays": found, "nights": {}}))
            for brief, found in zip(briefs, stays, strict=True)
        ]
    options = [choice.journeys for choice in choices(briefs)]
    if not all(options) or not (journeys := best_journeys(briefs, options, CHEAPEST if barest else LONGEST)):
        return None
    level, effort = (BAREST, EFFORT.barest_a_day) if barest else (LEVELS["standard"], EFFORT.probes_a_day)
    return Attempt(briefs, journeys, level, effort)


def too_little(briefs: Sequence[Brief], barest: Attempt) -> Iterator[Note]:
    first = briefs[0]
    trip, currency, rate = first.trip, first.guide.city.currency, first.rate
    beds = sum(compiler.bed_cost for compiler, _ in barest.stages)
    food = sum(compiler.food_cost for compiler, _ in barest.stages)
    fares = 0 if trip.journeys_extra else barest.fares
    least = ceil((barest.cost + fares + first.spent) / (rate.value if rate else 1) + 0.01 * bool(rate))
    if budget := trip.budget:
        yield warning("too_little", budget=(budget.amount, budget.currency), least=(least, budget.currency))
    if fares:
        yield warning("least_journeys", fares=(fares, currency))
    if first.spent:
        yield warning("least_spent", spent=(first.spent, currency))
    rest = max(0, barest.cost - beds - food)
    yield warning("least_is", beds=(beds, currency), food=(food, currency), rest=(rest, currency))
    for subject in _COSTLY:
        is_free = all(wish.strength != "held" for wish in trip.about(subject))
        freed = trip.about(subject) and is_free and _changed(briefs, barest=True, without=subject)
        if freed and freed.affordable and freed.shortfall <= barest.shortfall:
            yield warning("or_give_up", wish=subject)
    if beds and any(stay.is_dorm for stay in first.guide.of_kind("stay")) and not trip.about("hotel"):
        freed = _changed(
            [replace(b, trip=trip.wishing([*trip.wishes, _DORM])) for b in briefs], barest=True, rehoused=True
        )
        yield from [warning("or_a_dorm")] if freed and freed.affordable and freed.shortfall <= barest.shortfall else ()
    if rate:
        yield warning("rate_rough" if rate.approximate else "rate", **dict(rate))


def no_time_in_town(briefs: Sequence[Brief]) -> Iterator[Note]:
    trip = briefs[0].trip
    if briefs[0].under_way:
        yield warning("leave_now")
        return
    if trip.all_of(Layover):
        yield warning("layover_too_short", city=briefs[0].city)
        return
    yield warning("no_time_in_town", days=len(trip.dates))
    freed = trip.about("journey_modes") and _changed(briefs, without="journey_modes")
    if freed and freed.works:
        yield warning("or_give_up", wish="journey_modes")
    yield from more_days(briefs, "works_in_days")


def transport_conflict(briefs: Sequence[Brief], attempt: Attempt) -> Iterator[Note]:
    """Said only where lifting the limit on transport would really help."""
    modes, wanted = briefs[0].trip.transport, [place for brief in briefs for place in brief.wanted]
    freed = _changed(briefs, without="transport") if modes else None
    if not freed or len(freed.missing) >= len(attempt.missing) + (modes == ("walk",)):
        return
    yield warning("transport_conflict", modes=modes, places=wanted)
    for compiler, _ in attempt.stages if modes == ("walk",) else ():
        brief = compiler.brief
        others = [other for other in brief.wanted if other not in attempt.missing] or [compiler.base]
        for place in (place for place in brief.wanted if place in attempt.missing):
            hop = min((brief.hop(other, place) for other in others), key=lambda hop: hop.km)
            if (minutes := hop.minutes("walk")) > LONGEST_WALK:
                yield warning("too_far_to_walk", place=place, start=hop.a, km=round(hop.road_km), minutes=minutes)
    if freed.missing:
        yield warning("ride_for_some", places=[place for place in wanted if place not in freed.missing])
        yield from more_days(briefs, "ride_more_days", without="transport")
    else:
        yield warning("ride_instead")
    if len(attempt.missing) < len(wanted):
        yield warning("or_drop", places=attempt.missing)


def more_days(briefs: Sequence[Brief], key: str, without: Subject | None = None) -> Iterator[Note]:
    days = len(briefs[0].trip.dates)
    for longer in range(days + 1, min(days + 3, MOST_DAYS) + 1):
        attempt = _changed(briefs, days=longer, days_by_city=(), without=without)
        if attempt and attempt.works and not attempt.missing:
            yield warning(key, days=longer)
            return


def blockers(briefs: Sequence[Brief], attempt: Attempt) -> Iterator[Note]:
    """The wishes, each of which alone keeps a must-see out."""
    trip = briefs[0].trip
    suspects = [wish for wish in trip.about("days", "bookings") if wish.strength != "prefer"]
    for wish in suspects[:MOST_SUSPECTS]:
        freed = _changed(briefs, without=wish)
        if freed and freed.works and (places := [place for place in attempt.missing if place not in freed.missing]):
            yield warning("blocked_by", places=places, wish=wish.labels)
            yield from (
                [warning("left_no_time", places=rest)]
                if (rest := [p for p in attempt.missing if p not in places])
                else ()
            )
            return
