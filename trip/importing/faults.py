"""Whether a written stop meets a closed door, or cannot be reached in time. In doubt, it says nothing."""

from collections.abc import Iterator, Sequence
from datetime import date, timedelta
from itertools import pairwise

from tripwright.trip.importing.outline import DayOutline, ReadStop
from tripwright.trip.model.city import City
from tripwright.trip.model.hours import entry_spans, minute_of, open_spans
from tripwright.trip.model.notes import Note, warning
from tripwright.trip.model.place import Place
from tripwright.trip.transport.hop import Hop
from tripwright.trip.wording.page import clock_spans

AT_BEST = 0.6  # of our cautious estimate of a leg; less than that is called impossible
GRACE = 5  # minutes, since few write down the walk next door
QUEUE, OVERSTAY = 30, 30  # minutes by which a visit may begin before the opening, and end after the closing
_SEASONS = (0, 91, 182, 273)  # days; a weekday with no date is tried in each
_SHORTEST = 30  # minutes of opening that make a morning or an evening possible
_FAR_KM, _FASTEST_KM_A_MINUTE = 150, 12
_NEXT_DOOR_KM, _WIDE_KM = 1, 1.5  # the second is how far a park's edge may be from its position


def _likely_dates(day: DayOutline, today: date) -> list[date]:
    """Those that it could be on. Only what is wrong on them all is wrong."""
    days = (today + timedelta(season + n) for season in _SEASONS for n in range(7))
    return [day.date] if day.date else [each for each in days if day.weekday in (None, each.weekday())]


def faults_of(day: DayOutline, today: date) -> Iterator[tuple[ReadStop, Note]]:
    dates = _likely_dates(day, today)
    yield from ((stop, note) for stop in day.stops if (note := door_fault(stop, dates)))
    timed = [stop for stop in day.stops if stop.start and not stop.roughly and stop.is_named]
    yield from ((b, note) for a, b in pairwise(timed) if (note := leg_fault(a, b)))


def door_fault(stop: ReadStop, dates: Sequence[date]) -> Note | None:
    """It must hold on each of the dates."""
    if not (stop.place and stop.guide and stop.is_entered):
        return None
    notes = []
    for day in dates:
        if not (note := _door(stop, stop.place, day, stop.guide.city)):
            return None
        notes.append(note)
    return next((note for note in notes if note.key != "audit_closed"), notes[0])


def _door(stop: ReadStop, place: Place, day: date, city: City) -> Note | None:
    if (spans := open_spans(place, day, city)) is None:
        return None
    # A guide gives a street or a free park the hours at which it is worth going.
    has_door = place.indoor or place.price or place.category in ("market", "temple", "garden", "museum")
    if not spans:
        return warning("audit_closed", place=place)
    if not stop.start or not has_door:
        return None
    first = minute_of(stop.start) + 1440 * (stop.start.hour < 4 and not stop.roughly)
    last = first + ((minute_of(stop.end) - minute_of(stop.start)) % 1440 if stop.end else 0)
    morrow = open_spans(place, day + timedelta(1), city) or ()
    opened = [*spans, *((opens + 1440, closes + 1440) for opens, closes in morrow if not opens)]
    when, leeway = clock_spans([dict.fromkeys((first, last))]), 2 if place.kind == "food" else 1
    if stop.roughly:
        fits = place.kind == "food" or any(
            min(last, closes) - max(first, opens) > -_SHORTEST for opens, closes in spans
        )
    else:
        fits = any(o - leeway * QUEUE <= first < c and last <= c + leeway * OVERSTAY for o, c in opened)
    entry = max((latest for opens, latest in entry_spans(place, spans, 0) if opens <= first), default=2880)
    if not fits:
        return warning("audit_outside_hours", place=place, time=when, hours=clock_spans(spans))
    is_late = not stop.roughly and place.last_entry and first > entry + GRACE
    return warning("audit_last_entry", place=place, time=when, last=clock_spans([(entry,)])) if is_late else None


def leg_fault(a: ReadStop, b: ReadStop) -> Note | None:
    """Between two stops that both have a time."""
    assert a.start, "it has a time"
    assert b.start, "it has a time"
    leaves = minute_of(a.start) + ((minute_of(a.end) - minute_of(a.start)) % 1440 if a.end else 0)
    gap = minute_of(b.start) + 1440 * (b.start.hour < 5 and a.start.hour >= 17) - leaves
    names = {"place": b.place or b.words, "before": a.place or a.words}
    hop = None
    if a.place and b.place and (guide := a.guide):
        hop = Hop(a.place, b.place, guide.city, waters=guide.waters, fares=guide.fares)
    is_inside = b.meal or (hop and (hop.a.id == hop.b.id or hop.km < _NEXT_DOOR_KM / 4))
    if gap < -GRACE and a.end and a.start <= b.start and not is_inside:
        return warning("audit_overlap", **names, time=f"{b.start:%H:%M}")
    if not hop or b.start <= a.start or hop.km < _NEXT_DOOR_KM + _WIDE_KM * any(map(_is_wide, (hop.a, hop.b))):
        return None
    usual = min(hop.minutes("walk"), hop.minutes("transit"), hop.minutes("taxi"))
    if a.guide is not b.guide or hop.km > _FAR_KM:
        usual = min(usual, 100 + round(hop.km / _FASTEST_KM_A_MINUTE))
    # Those who write one stop's end as the next one's start count a short way as part of it.
    is_short = gap + GRACE < usual * AT_BEST and (gap or usual > 25)
    return warning("audit_leg", **names, gap=max(gap, 0), minutes=usual, km=round(hop.km, 1)) if is_short else None


def _is_wide(place: Place) -> bool:
    return place.category in ("park", "nature", "street", "beach", "garden", "cruise", "town") or bool(place.exit)
