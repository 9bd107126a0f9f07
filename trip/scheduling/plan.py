"""Plans a trip at the best level that the budget allows, or says why none can be planned."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import date, timedelta
from math import ceil
from typing import Any, NamedTuple

from tripwright.trip.hours import entry_spans, open_spans
from tripwright.trip.itinerary import Day, Itinerary
from tripwright.trip.legs import LONGEST_WALK, Hop
from tripwright.trip.notes import Note, warning
from tripwright.trip.pace import SHORTEST_SHARE, effort, rhythm
from tripwright.trip.place import Place
from tripwright.trip.request import MOST_DAYS
from tripwright.trip.scheduling.assemble import assemble
from tripwright.trip.scheduling.brief import Brief
from tripwright.trip.scheduling.comfort import BAREST, FRUGAL, LEVELS, Comfort, affordable_levels
from tripwright.trip.scheduling.compile import Compiler
from tripwright.trip.scheduling.search import search
from tripwright.trip.scheduling.solution import Solution

ITERATIONS_A_DAY = 340
# Finding out whether something fits at all takes far fewer.
PROBES_A_DAY = 100
LATEST_START = 21 * 60


class Outcome(NamedTuple):
    itinerary: Itinerary | None
    """None where the wishes cannot be met together; the notes then say why, and what would work."""
    notes: list[Note]
    left_out: tuple[str, ...] = ()


class Attempt:
    def __init__(self, brief: Brief, level: Comfort, iterations: int = ITERATIONS_A_DAY) -> None:
        self.compiler = Compiler(brief, level)
        self.solution: Solution = search(self.compiler.problem(), iterations * len(brief.request.dates))
        routes = self.solution.routes
        visited = {self.compiler.sites[v.site].id for route in routes for v in route.visits if not v.beside}
        self.missing = [place for place in brief.wanted if place.id not in visited]
        self.cost = self.compiler.fixed_cost + self.solution.cost
        self.shortfall = (not self.solution.complete, len(self.missing), sum(route.empty for route in routes))


def plan(brief: Brief) -> Outcome:
    if brief.not_before > LATEST_START:
        return Outcome(None, [warning("too_late")])
    closed = {place: note for place in brief.wanted if (note := _closure(place, brief))}
    notes = list(closed.values())
    wanted = {id: day for id, day in brief.shortlist.wanted.items() if brief.guide.by_id[id] not in closed}
    brief = replace(brief, shortlist=brief.shortlist.model_copy(update={"wanted": wanted}))

    best, *lower = affordable_levels(brief)
    attempt = Attempt(brief, best)
    if any(attempt.shortfall) and brief.limit is not None:
        # The barest trip does not depend on the budget, so the amount that it names is sure to work.
        barest = Attempt(brief, BAREST, PROBES_A_DAY * 2)
        if barest.shortfall < attempt.shortfall:
            if barest.cost > brief.limit + 1e-6:
                return Outcome(None, [*_too_little(brief, barest), *notes])
            retries = (Attempt(brief, level) for level in (*lower[-2:], FRUGAL))
            attempt = next((retry for retry in retries if retry.shortfall <= barest.shortfall), barest)
    if attempt.missing and (conflict := list(_transport_conflict(brief, attempt))):
        return Outcome(None, [*conflict, *notes])
    if not attempt.solution.complete or all(route.empty for route in attempt.solution.routes):
        return Outcome(None, [warning("too_late" if brief.not_before else "nothing_fits"), *notes])
    if attempt.missing:
        notes += [warning("left_no_time", places=attempt.missing), *_more_days(brief, "more_days")]
    itinerary = assemble(attempt.compiler, attempt.solution)
    notes += _shortcomings(brief, itinerary)
    return Outcome(itinerary, notes, tuple(place.id for place in (*closed, *attempt.missing)))


def _shortcomings(brief: Brief, itinerary: Itinerary) -> Iterator[Note]:
    def is_thin(day: Day) -> bool:
        return sum(effort(place, brief.request) for _, place in day.sights) < 0.45 * rhythm(brief.request).effort

    whole_days = list(enumerate(itinerary.days, 1))[bool(brief.not_before) :]
    if thin := [number for number, day in whole_days if is_thin(day)]:
        tight = (
            brief.limit is not None
            and brief.limit - itinerary.total < brief.guide.meals.typical * brief.request.travellers
        )
        yield warning("ran_out_of_money" if tight else "ran_short", days=thin)
    most, room = brief.request.night_price, itinerary.days[0].base.price
    if most is not None and room and room > brief.local(most):
        yield warning("over_night_price", price=(brief.local(most), itinerary.currency))


def _closure(place: Place, brief: Brief) -> Note | None:
    def is_open(day: date) -> bool:
        spans = open_spans(place, day, brief.guide.city)
        return spans is None or bool(entry_spans(place, spans, ceil(SHORTEST_SHARE * place.usual_minutes)))

    pinned = brief.shortlist.wanted[place.id]
    dates = [brief.request.dates[pinned - 1]] if pinned else brief.request.dates
    if any(map(is_open, dates)):
        return None
    opens = next(filter(is_open, (dates[-1] + timedelta(n) for n in range(1, 366))), None)
    return warning("left_closed_until" if opens else "left_closed", place=place, dates=dates, next=opens)


def _changed(brief: Brief, **fields: Any) -> Attempt:
    request = brief.request.model_copy(update={"budget": None, **fields})
    return Attempt(replace(brief, request=request), LEVELS["standard"], PROBES_A_DAY)


def _too_little(brief: Brief, barest: Attempt) -> Iterator[Note]:
    currency, budget = brief.guide.city.currency, brief.request.budget
    nights = len(brief.request.dates) - 1
    beds = (barest.compiler.base.price or 0) * brief.request.room_count * nights
    least = ceil(barest.cost / (brief.rate.value if brief.rate else 1) + 0.01 * bool(brief.rate))
    if budget:
        yield warning("too_little", budget=(budget.amount, budget.currency), least=(least, budget.currency))
    yield warning(
        "least_is",
        beds=(beds, currency),
        food=(barest.compiler.fixed_cost - beds, currency),
        rest=(barest.solution.cost, currency),
    )
    if brief.rate:
        yield warning("rate", **dict(brief.rate))


def _transport_conflict(brief: Brief, attempt: Attempt) -> Iterator[Note]:
    """Said only where lifting the limit on transport would really help."""
    modes = brief.request.transport
    if not modes or len((freed := _changed(brief, transport=())).missing) >= len(attempt.missing) + (
        modes == ("walk",)
    ):
        return
    yield warning("transport_conflict", modes=modes, places=brief.wanted)
    if modes == ("walk",):
        for place in attempt.missing:
            others = [other for other in brief.wanted if other not in attempt.missing] or [attempt.compiler.base]
            hops = {other: Hop(other, place, brief.guide.city) for other in others}
            start, hop = min(hops.items(), key=lambda pair: pair[1].km)
            if (minutes := hop.minutes("walk")) > LONGEST_WALK:
                yield warning("too_far_to_walk", place=place, start=start, km=round(hop.road_km), minutes=minutes)
    if freed.missing:
        yield warning("ride_for_some", places=[place for place in brief.wanted if place not in freed.missing])
        yield from _more_days(brief, "ride_more_days", transport=())
    else:
        yield warning("ride_instead")
    if len(attempt.missing) < len(brief.wanted):
        yield warning("or_drop", places=attempt.missing)


def _more_days(brief: Brief, key: str, **fields: Any) -> Iterator[Note]:
    days = len(brief.request.dates)
    for longer in range(days + 1, min(days + 3, MOST_DAYS) + 1):
        if not _changed(brief, days=longer, days_by_city=(), **fields).missing:
            yield warning(key, days=longer)
            return
