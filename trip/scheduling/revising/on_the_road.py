"""Replans a trip that is under way. The rest is planned as a trip of its own, and joined to what is past."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime, time, timedelta

from tripwright.trip.editing.rework import Rework
from tripwright.trip.model.hours import minute_of
from tripwright.trip.model.itinerary import Item, Itinerary
from tripwright.trip.model.notes import warning
from tripwright.trip.requests.trip import Trip
from tripwright.trip.scheduling.brief import Brief, UnderWay
from tripwright.trip.scheduling.days.pace import effort
from tripwright.trip.scheduling.days.windows import on_grid
from tripwright.trip.scheduling.plan import Schedule, plan
from tripwright.trip.scheduling.revising.progress import Progress
from tripwright.trip.wishes.bookings import Appointment, HeldJourney
from tripwright.trip.wishes.travel import JourneyTime
from tripwright.trip.wishes.wish import Wish
from tripwright.trip.wording.phrases import named

_A_MOMENT = timedelta(minutes=1)


def plan_rest(briefs: Sequence[Brief], old: Itinerary, rework: Rework, level: str | None) -> Schedule:
    trip = briefs[0].trip
    assert rework.now, "the trip is under way"
    if _rewrites_the_past(old, trip, rework, rework.now.at):
        return Schedule(None, [warning("is_past")])
    progress = Progress(old, trip, rework.now)
    spent, limit = _spent(progress, trip), briefs[0].limit
    if limit is not None and spent > limit:
        return Schedule(None, [warning("already_spent", spent=(round(spent, 2), old.currency))])
    if progress.is_over or progress.at.date() > trip.dates[-1]:
        if trip.dates != [day.date for day in old.days]:
            return Schedule(None, [warning("trip_over")])
        settled = old.model_copy(update={"settled_until": max(item.end for item in old.items) + _A_MOMENT})
        return Schedule(settled, [warning("trip_over")], tuple(id for b in briefs for id in b.shortlist.wanted), level)
    there = briefs[progress.city]
    if (told := progress.told) and told.id not in there.guide.by_id and any(told.id in b.guide.by_id for b in briefs):
        return Schedule(None, [warning("not_in_that_city", place=told, city=there.city)])
    rest = _remaining(briefs, progress)
    # Whoever stands at a sight of the plan sees it now, if it is open.
    here, first = progress.told, rest[0]
    if here and here.kind == "sight" and here.id in first.shortlist.sights and old.day_of(here):
        start = on_grid(first.not_before)
        pinned = {
            "wanted": first.shortlist.wanted | {here.id: 1},
            "times": first.shortlist.times | {here.id: (start, start)},
        }
        outcome = plan(replace(first, shortlist=first.shortlist.model_copy(update=pinned)), *rest[1:])
        if outcome.itinerary and here.id not in outcome.left_out:
            return _joined(outcome, progress, briefs, first)
    return _joined(plan(*rest), progress, briefs, first)


def _rewrites_the_past(old: Itinerary, trip: Trip, rework: Rework, at: datetime) -> bool:
    begun = [day for day in old.days if any(item.start < at for item in day.items)]
    same_days = all(day.date in trip.dates and trip.city_on(day.date).name == day.city for day in begun)
    in_order = rework.order[: len(begun)] in ((), tuple(range(1, len(begun) + 1)))
    came_by = next(old.items).service is not None
    return not (same_days and in_order and came_by == bool(trip.home and not trip.home.is_same(trip.destinations[0])))


def _spent(progress: Progress, trip: Trip) -> float:
    counted = (item for item in progress.done if not (item.service and trip.journeys_extra))
    legs = sum(item.leg.cost for item in progress.done if item.leg)
    return legs + sum(item.cost or item.likely_cost or 0 for item in (*counted, *progress.missed))


def _remaining(briefs: Sequence[Brief], progress: Progress) -> list[Brief]:
    first, gone, today = briefs[0], len(progress.past_days), progress.at.date()
    trip, visited = first.trip, {item.place.id for item in progress.done if item.place and item.kind != "stay"}
    shares = [sum(day >= today for day in dates) for dates in trip.dates_by_city[progress.city :]]
    budget = trip.budget
    if budget:
        left = budget.amount - _spent(progress, trip) / (first.rate.value if first.rate else 1) - 0.01
        budget = budget.model_copy(update={"amount": max(0, round(left, 2))})
    rest = trip.model_copy(
        update={
            "destinations": trip.destinations[progress.city :],
            "start_date": today,
            "days": sum(shares),
            "days_by_city": tuple(shares),
            "budget": budget,
            "return_to": trip.way_home,
            "origin": None,
        }
    )
    ahead = {day: day - gone for day in range(gone + 1, len(trip.dates) + 1)}
    wishes = [wish.dated(trip) for wish in trip.wishes if not _is_behind(wish, trip, progress)]
    gone_by = {each.key for each in trip.all_of(Appointment) if _is_behind(each, trip, progress)}
    gone_by -= {each.key for each in wishes if isinstance(each, Appointment)}
    visited |= {id for brief in briefs for key, id in brief.shortlist.named.items() if key in gone_by}
    rest = rest.wishing(filter(None, (wish.renumbered(ahead) for wish in wishes)))
    eaten = {item.kind for item in progress.today} - {"sight"}
    precedent = first.precedent and replace(
        first.precedent,
        stops={
            n - gone: [
                s for s in stops if not (s.named and s.site in visited) and (n - gone > 1 or s.kind not in eaten)
            ]
            for n, stops in first.precedent.stops.items()
            if n > gone
        },
        open_days=frozenset(day - gone for day in first.precedent.open_days)
        | ({1} if progress.is_news else frozenset()),
        thinned_days=frozenset(day - gone for day in first.precedent.thinned_days),
        swaps=tuple(swap.model_copy(update={"day": swap.day - gone}) for swap in first.precedent.swaps),
    )
    remaining = []
    for number, brief in enumerate(briefs[progress.city :]):
        listed = brief.shortlist
        unvisited = {
            "sights": {id: appeal for id, appeal in listed.sights.items() if id not in visited},
            "food": tuple(id for id in listed.food if id not in visited),
            "wanted": {
                id: day - gone if day and day > gone else None for id, day in listed.wanted.items() if id not in visited
            },
            "themes": {topic: ids for topic, ids in listed.themes.items() if visited.isdisjoint(ids)},
        }
        shortlist = listed.model_copy(update=unvisited)
        remaining.append(
            replace(brief, trip=rest, number=number, shortlist=shortlist, precedent=precedent, not_before=0)
        )
    return [
        replace(remaining[0], not_before=minute_of(progress.at), under_way=_under_way(progress, trip)),
        *remaining[1:],
    ]


def _is_behind(wish: Wish, trip: Trip, progress: Progress) -> bool:
    """Whether it is about a journey that has been made, or an appointment whose time has come."""
    if isinstance(wish, Appointment):
        due = datetime.combine(wish.on(trip) or trip.dates[0], wish.at or time.max)
        return due < progress.at.replace(tzinfo=None)
    if isinstance(wish, HeldJourney):
        return (wish.leads_to(trip) or 0) <= progress.city
    return isinstance(wish, JourneyTime) and wish.event in ("set_out", "arrival")


def _under_way(progress: Progress, trip: Trip) -> UnderWay:
    since_arrival = progress.done[max((n for n, item in enumerate(progress.done) if item.service), default=0) :]
    beds = (
        item.near if item.purpose == "bags" else item.place if item.kind == "stay" else None
        for item in reversed(since_arrival)
    )
    place, number = progress.told or progress.where, len(progress.past_days) + 1
    if place.kind != "stay" and not place.id.startswith("here/"):  # a spot to start from, and not a sight to see again
        place = place.model_copy(update={"id": f"here/{place.id}", "kind": "stay", "follows": None})
    tired = sum(effort(item.place, trip, number) for item in progress.today if item.kind == "sight" and item.place)
    seen = [(item.place, item.start.date()) for item in progress.done if item.place and item.kind != "stay"]
    return UnderWay(place, next(filter(None, beds), None), {item.kind for item in progress.today}, tired, seen)


def _joined(outcome: Schedule, progress: Progress, briefs: Sequence[Brief], rest: Brief) -> Schedule:
    whole = briefs[0]
    if not (new := outcome.itinerary):
        return outcome
    assert rest.under_way, "the rest starts where the party is"
    past, done, at, place = progress.past_days, progress.today, progress.at, rest.under_way.place
    missed = progress.missed
    for item in missed:  # it is paid for all the same
        names = named("passed_by", whole.trip.language, place=item)
        done.append(
            Item(kind="free", purpose="rest", start=at - _A_MOMENT, end=at - _A_MOMENT, cost=item.cost, **names)
        )
    items = [*done, *new.days[0].items]
    if progress.told:
        names = named("here", whole.trip.language, place=place)
        marker = Item(kind="free", purpose="here", start=at, end=at, near=place, lat=place.lat, lon=place.lon, **names)
        items.insert(len(done), marker)
    if past and past[-1].items and (night := past[-1].items[-1]).kind == "stay" and items:
        wakes = items[0].start - timedelta(minutes=items[0].early + (items[0].leg.minutes if items[0].leg else 0))
        past[-1] = past[-1].model_copy(
            update={"items": (*past[-1].items[:-1], night.model_copy(update={"end": wakes}))}
        )
    today = new.days[0].model_copy(update={"base": progress.old.days[len(past)].base, "items": tuple(items)})
    days = (*past, today, *new.days[1:])
    extra = sum(item.cost or 0 for day in days for item in day.items if item.service) * whole.trip.journeys_extra
    facts = {
        "days": days,
        "total": round(sum(day.cost for day in days), 2),
        "limit": None if whole.limit is None else round(whole.limit + whole.spent + extra, 2),
        "settled_until": at,
    }
    visited = {item.place.id for day in days for item in day.items if item.place}
    behind = [place for brief in briefs[: progress.city] for place in brief.wanted if place.id not in visited]
    # These speak of days by their numbers in the rest.
    notes = [note for note in outcome.notes if "days" not in note.facts]
    notes += [warning("left_behind", places=behind)] if behind else []

    notes += [warning("missed_booking", places=missed)] if missed else []
    left_out = (*outcome.left_out, *(place.id for place in behind), *(item.place.id for item in missed if item.place))
    return outcome._replace(itinerary=new.model_copy(update=facts), notes=notes, left_out=left_out)
