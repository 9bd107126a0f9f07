"""The fixed points of a stay: what is booked for a time, and a sight at dawn."""

from collections.abc import Iterator, Sequence
from datetime import date, time, timedelta
from itertools import pairwise
from typing import NamedTuple

from tripwright.trip.model.hours import daylight, entry_spans, minute_of, open_spans
from tripwright.trip.model.itinerary import ItemKind, Meal
from tripwright.trip.model.names import Named
from tripwright.trip.model.place import Place
from tripwright.trip.scheduling.brief import Brief
from tripwright.trip.scheduling.days.windows import GRID, on_grid
from tripwright.trip.wishes.bookings import USUAL_EVENT, Appointment

SMALL_HOURS_END = 4 * 60  # anything earlier belongs to the evening before
LUNCH_UNTIL = 16 * 60
BEFORE_SUNRISE = 45


class Anchor(NamedTuple):
    """Times are minutes from the midnight of `date`."""

    kind: ItemKind
    place: Place | None
    """None for wherever the party is staying."""
    date: date
    start: int
    end: int
    early: int = 0
    booking: Appointment | None = None
    meal: Meal | None = None
    """A lunch inside it, or a breakfast straight after."""

    @property
    def title(self) -> Named:
        is_named = self.booking and (self.kind == "event" or not self.place)
        return Named(name=self.booking.title) if self.booking and is_named else self.place or Named(name="")

    @property
    def facts(self) -> dict[str, object]:
        """For a note."""
        return {"what": self.title, "date": self.date, "time": "{:02}:{:02}".format(*divmod(self.start % 1440, 60))}


def held_anchors(brief: Brief) -> list[Anchor]:
    found = [_held(each, place, day, brief) for each, place, day in brief.appointments if each.at or not place]
    found.sort(key=lambda anchor: (anchor.date, anchor.start))
    # The traveller gave no end, so the visit is as long as what follows allows, within reason.
    for n, (anchor, following) in enumerate(pairwise(found)):
        if anchor.booking and not anchor.booking.until and anchor.date == following.date:
            way = (
                brief.hop(anchor.place, following.place).minutes("transit") if anchor.place and following.place else 30
            )
            shortest = anchor.start + on_grid((anchor.end - anchor.start) / 2)
            leave = (following.start - following.early - way - 10) // GRID * GRID
            found[n] = anchor._replace(end=max(shortest, min(anchor.end, leave)))
    return found


def _held(booking: Appointment, place: Place | None, day: date, brief: Brief) -> Anchor:
    start = minute_of(booking.at or time(10))
    kind: ItemKind = "event"
    minutes = USUAL_EVENT
    if booking.kind == "table":
        kind, minutes = "lunch" if SMALL_HOURS_END <= start < LUNCH_UNTIL else "dinner", 90
    elif booking.kind == "ticket" and place:
        kind, minutes = "sight", on_grid(place.usual_minutes)
    if place and kind != "event":
        minutes = brief.shortlist.lengths.get(place.id, minutes)
        closing = [
            closes for opens, closes in open_spans(place, day, brief.guide.city) or () if opens <= start < closes
        ]
        minutes = min([minutes, *(closes - start for closes in closing)])
    if booking.until:
        minutes = (minute_of(booking.until) - start) % 1440
    if start < SMALL_HOURS_END:
        day, start = day - timedelta(1), start + 1440
    return Anchor(kind, place, day, start, start + minutes, booking.early, booking)


def dawn_anchors(brief: Brief, mornings: Sequence[date]) -> Iterator[Anchor]:
    """Each on a morning of its own. `mornings` are those on which the party is free to get up for it."""
    free, pins = list(mornings), brief.shortlist.wanted
    kept = {
        stop.site: day for day, stops in (brief.precedent.stops if brief.precedent else {}).items() for stop in stops
    }
    for place in (place for place in brief.wanted if is_at_dawn(place, brief)):
        days = [day for day in free if pins[place.id] in (None, brief.trip.day_number(day))]
        for day in sorted(days, key=lambda day: brief.trip.day_number(day) != kept.get(place.id)):
            sunrise = daylight(day, brief.guide.city)[0] // GRID * GRID
            minutes, spans = (
                on_grid(brief.shortlist.lengths.get(place.id, place.usual_minutes)),
                open_spans(place, day, brief.guide.city),
            )
            entries = [(0, 1440)] if spans is None else entry_spans(place, spans, minutes)
            starts = (
                min(max(on_grid(first), sunrise - BEFORE_SUNRISE), last // GRID * GRID) for first, last in entries
            )
            start = next((each for each in starts if abs(each - sunrise) <= 2 * BEFORE_SUNRISE), None)
            if start and start >= 3 * 60 and (place.id, day) not in brief.barred:
                free.remove(day)
                yield Anchor("sight", place, day, start, start + minutes)
                break


def is_at_dawn(place: Place, brief: Brief) -> bool:
    return not brief.is_timed(place) and brief.shortlist.light.get(place.id, place.best_time) == "dawn"
