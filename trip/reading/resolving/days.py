"""How full the days are, and their hours."""

from collections.abc import Sequence
from datetime import time
from typing import Any

from tripwright.trip.editing.acts import Set, removing
from tripwright.trip.editing.memory import Fact
from tripwright.trip.model.hours import minute_of, open_spans
from tripwright.trip.model.itinerary import Item
from tripwright.trip.reading.clauses import Clause
from tripwright.trip.reading.recognisers.clocks import MIDNIGHT, minutes_of, time_at
from tripwright.trip.reading.resolving.resolution import IncompleteError, UnusableError, or_none
from tripwright.trip.reading.resolving.resolver import Resolver
from tripwright.trip.requests.basics import USUAL_DAYS, StatedWeather
from tripwright.trip.wishes.days import DayHours, FreeTime, FullDay, Indoors, KeepPace, LightDay

NAP = time(13, 30), time(15)
LIE_IN, LATEST_LIE_IN, EARLY_END = 10 * 60, 11 * 60 + 30, 18 * 60  # minutes from midnight, where no time is given


def pace(r: Resolver, clause: Clause) -> None:
    wish = KeepPace(pace="relaxed" if clause.act in ("relaxed", "lighten") else "packed")
    r.wish(wish)
    if r.quoted(clause.words).has("memory.habit"):
        r.learn(clause, Fact(kind="pace", value=wish.pace))


def reshape(r: Resolver, clause: Clause) -> None:
    """What is said of no day is said of them all."""
    if not (days := r.days_meant(clause)):
        return pace(r, clause)
    for day in days:
        if r.plan:
            r.edit("lighten" if clause.act == "lighten" else "fill", day=day)
        else:
            r.wish(LightDay(day=day) if clause.act == "lighten" else FullDay(day=day))
    return None


def indoors(r: Resolver, clause: Clause) -> None:
    r.wish(*(Indoors(day=day) for day in or_none(r.days_meant(clause))))


def free(r: Resolver, clause: Clause) -> None:
    words, days, part = r.quoted(clause.words), r.days(clause), r.part(clause)
    start = r.clock(clause, "after", "at")
    end = r.clock(clause, "before", since=start.hour + 1 if start else 6)
    if not end and (value := clause.one("after", "at")) and words.before("timing.until", words.shown.find(value.words)):
        start, end = None, start
    minutes = r.read(clause.one("length"), minutes_of)
    is_nap = words.has("timing.nap")
    if not (days or is_nap or words.has("days.every")):
        days = r.days_meant(clause)
    if not (start or end) and (is_nap or (minutes and minutes < 240)):
        start, end = NAP[0], None if minutes else NAP[1]
    elif not (start or end) and part:  # a free morning lasts until lunch, and a free afternoon from then
        start, end = (
            (time.min if part[0].hour < 11 else time(12) if part[0].hour == 13 else part[0]),
            part[1] if part[1].hour < 22 else None,
        )
    elif not (start or end) and days and days == r.todays and r.plan and r.plan.now:
        start = r.plan.now.time().replace(second=0, microsecond=0)
    if start and not end and (minutes or is_nap):
        end = time_at(minute_of(start) + (minutes or 90))
    if not (days or start or end):
        raise IncompleteError("which_day")
    hours: dict[str, Any] = {name: clock for name, clock in (("start", start), ("end", end)) if clock}
    r.wish(*(FreeTime(day=day, **hours) for day in or_none(days)))


def _sights(r: Resolver, day: int | None) -> list[Item]:
    days = r.plan.itinerary.days if r.plan else ()
    return [item for number, each in enumerate(days, 1) if day in (None, number) for item, _ in each.sights]


def _days(r: Resolver, clause: Clause) -> Sequence[int | None]:
    return or_none(r.days(clause) or ([] if r.quoted(clause.words).has("days.every") else r.last_days))


def start_late(r: Resolver, clause: Clause) -> None:
    """With no time, it is at least an hour later than now."""
    part = r.part(clause)
    given = r.clock(clause, "after") or (part[0] if part and part[0].hour >= 11 else None)
    for day in _days(r, clause):
        now = min((minute_of(item.start) for item in _sights(r, day)), default=0)
        r.wish(DayHours(day=day, start=given or time_at(min(max(LIE_IN, now // 30 * 30 + 60), LATEST_LIE_IN))))


def end_early(r: Resolver, clause: Clause) -> None:
    given = r.clock(clause, "before", since=12)
    given = MIDNIGHT if given == time(12) and not r.quoted(clause.words).meanings("day_part") else given
    for day in _days(r, clause):
        now = max((minute_of(item.end) for item in _sights(r, day)), default=1440)
        r.wish(DayHours(day=day, end=given or time_at(min(EARLY_END, now // 30 * 30 - 60))))


def start_early(r: Resolver, clause: Clause) -> None:
    """A late start is given up, or else the first sight is brought forward."""
    days, at = r.days(clause), r.clock(clause, "at", since=4)
    late = [wish for wish in r.trip.all_of(DayHours) if wish.start and (not days or wish.day in days)]
    r.do(*map(removing, late))
    firsts = [items[0] for day in days or range(1, len(r.dates) + 1) if (items := _sights(r, day))]
    if not late and not firsts:
        raise UnusableError
    for item in () if late else firsts:
        day = item.start.date()
        spans = open_spans(item.place, day, r.plan.trip.city_on(day)) if item.place and r.plan else None
        latest = max(minute_of(at) + 45 if at else minute_of(item.start) - 30, spans[0][0] if spans else 0)
        if latest < minute_of(item.start):
            r.edit("move", place=item.name, latest=time_at(latest))


def swap_days(r: Resolver, clause: Clause) -> None:
    days = list(dict.fromkeys([*r.days(clause), *r.days(clause, "day2")]))
    if len(days) < 2:
        raise IncompleteError("which_day")
    r.edit("swap_days", day=days[0], other_day=days[1])


def drop_day(r: Resolver, clause: Clause) -> None:
    if not r.reading.given("days"):
        for day in or_none(sorted(r.days_meant(clause), reverse=True)):
            r.edit("drop_day", day=day)


def weather(r: Resolver, clause: Clause) -> None:
    """What is said of one day is no forecast for the trip. Its rain sends that day indoors."""
    said = [r.quoted(value.words) for value in clause.all("weather")] or [r.quoted(clause.words)]
    skies = [sky for text in said for sky in text.meanings("sky")]
    highs = [float(match["high"]) for text in said for match in text.find("weather.high")]
    days = r.days(clause) if (r.trip.days or USUAL_DAYS) > 1 else []
    if days and not r.of("indoors") and not {"rain", "storm", "snow"}.isdisjoint(skies):
        r.wish(*(Indoors(day=day) for day in days))
    elif not days and (skies or highs):
        r.do(Set(weather=StatedWeather(sky=next(iter(skies), None), high=max(highs, default=None))))
