"""Tickets, tables and appointments."""

from datetime import time, timedelta
from difflib import SequenceMatcher
from functools import partial
from typing import Any

from tripwright.trip.editing.acts import removing
from tripwright.trip.model.hours import minute_of
from tripwright.trip.model.names import name_key
from tripwright.trip.reading.clauses import Clause
from tripwright.trip.reading.recognisers.clocks import clocks_of, minutes_of, time_at
from tripwright.trip.reading.recognisers.days import dated_days, numbered_days
from tripwright.trip.reading.resolving.money import paid
from tripwright.trip.reading.resolving.resolution import IncompleteError, UnusableError
from tripwright.trip.reading.resolving.resolver import Resolver
from tripwright.trip.reading.resolving.stops import see, skip
from tripwright.trip.requests.basics import MOST_DAYS
from tripwright.trip.wishes.bookings import Booking, Event, Table, Ticket
from tripwright.trip.wishes.places import MustSee


def booked_on(r: Resolver, clause: Clause) -> dict[str, Any]:
    """Its `date` or its `day`. A trip that has no dates yet takes them from the booking."""
    value = clause.one("day")
    if (
        value
        and not r.dates
        and not numbered_days(text := r.quoted(value.words), 1)
        and (dates := dated_days(text, r.today, []))
    ):
        return {"date": dates[0]}
    days = (
        r.days(clause)
        if clause.act in ("hotel", "friends", "onward")
        else r.days_meant(clause) or [1] * (r.trip.days == 1)
    )
    if days and r.dates:
        return {"date": r.dates[0] + timedelta(days[0] - 1)}
    return {"day": days[0]} if days else {}


def ticket(r: Resolver, clause: Clause) -> None:
    """With no day, all that is known is that the place is wanted."""
    if not (names := r.names(clause, "place") or r.implied(clause)):
        raise IncompleteError("which_stop", places=[])
    for name, own in zip(names, clause.shared_out(len(names)), strict=True):
        when, at = booked_on(r, own), r.clock(own, "at", since=12 if clause.act == "table" and not r.meal(own) else 8)
        if clause.act == "table" and at and at.hour >= 23:
            at = at.replace(hour=11)
        kind, held = Table if clause.act == "table" else Ticket, []
        if r.plan and not r.quoted(own.words).has("intent.another"):  # the same booking, at another time
            held = [each for each in r.plan.trip.all_of(kind) if r.plan.is_same(each.title, name)]
        if not when and at and len(held) == 1:
            when = {"date": held[0].date, "day": held[0].day}
        if not when and at:
            raise IncompleteError("which_day")
        if not when or (clause.act == "table" and not at):
            see(r, own, [name])
            continue
        fields = {"place": name, "at": at, "near": next(iter(r.names(own, "near")), None), "paid": paid(r, own), **when}
        r.do(*map(removing, held))
        r.wish(kind(**fields))
        if not at and (part := r.part(own)):
            r.wish(MustSee(place=name, earliest=part[0], latest=part[1]))


def table(r: Resolver, clause: Clause) -> None:
    """One at a restaurant that is not named only takes its hours."""
    if clause.all("place") or not clause.all("at"):
        ticket(r, clause)
    else:
        event(r, clause)


def _is_akin(a: str, b: str) -> bool:
    shared = SequenceMatcher(a=a, b=b).find_longest_match().size
    return 2 * shared >= max(len(a), len(b)) and (shared >= 4 or not a.isascii())


def _retold(r: Resolver, clause: Clause) -> Event | None:
    """The one event of the plan that this changes: "the meeting now runs until five"."""
    names, words = [name_key(value.words) for value in clause.all("name")], r.quoted(clause.words)
    if not r.plan or words.has("intent.another") or (clause.all("at") and not words.has("intent.revises")):
        return None
    events = [each for each in r.plan.trip.all_of(Event) if name_key(each.name) in names]
    if not events and words.has("intent.revises"):  # 会议 is the 开会 of before
        events = [
            each for each in r.plan.trip.all_of(Event) if any(_is_akin(name_key(each.name), name) for name in names)
        ]
    days = r.days(clause) if events[1:] else []
    found = [each for each in events if not days or r.trip.day_number(each.on(r.trip) or r.today) in days]
    return found[0] if len(found) == 1 else None


def event(r: Resolver, clause: Clause) -> None:
    part, when, old = r.part(clause), booked_on(r, clause), _retold(r, clause)
    at = r.clock(clause, "at", since=8) or (part and max(part[0], time(9))) or (old and old.at)
    minutes = r.read(clause.one("length"), minutes_of)
    if old:
        r.do(removing(old))
        when = when or {"date": old.date, "day": old.day}
    until = r.clock(clause, "before", since=at.hour + 1 if at else 8)
    if at and until and at.hour + 12 < until.hour and not r.quoted(clause.words).has("timing.morning"):  # "8 to 10pm"
        at = at.replace(hour=at.hour + 12)
    if not until and at and clause.all("at")[1:]:
        until = next(reversed(r.read(clause.all("at")[-1], partial(clocks_of, since=at.hour + 1)) or []), None)
    if not at and (until or (minutes or 0) >= 240):
        at = time(9)
    told = r.quoted(clause.words)
    is_daily = not when and (told.has("days.every") or (r.trip.days == 2 and told.has("days.both")))
    if is_daily or not (when or r.plan or r.trip.days):
        when = {"day": 1}
    if not (when and at):
        raise IncompleteError("when_is_it" if when else "which_day")
    if not until and minutes:
        until = time_at(minute_of(at) + minutes)
    elif not until and part and not clause.all("at"):
        until = part[1]
    place, near = (next(iter(r.names(clause, role)), None) for role in ("place", "near"))
    name = value.words if (value := clause.one("name", "meal")) else place or clause.words[:60]
    if len(name) == 1:  # a scrap of the name, as the 会 of 演唱会
        name = clause.words
        for each in clause.all("day", "at", "before", "part"):
            name = name.replace(each.words, "")
        name = name.strip(" ,.;，。；").removeprefix("有")[:60]
    if old and not (place or near):
        place, near = old.place, old.near
    if (place or near) and not until and r.quoted(name).has("timing.eating") and 11 <= at.hour < 22:
        r.wish(Table(place=place or name, near=near, at=at, **when))  # so that no second meal follows it
        return
    numbers = range(1, min(r.trip.days or 1, MOST_DAYS) + 1) if is_daily else r.days(clause) if r.dates else []
    days = [{"day": day} for day in numbers] if numbers[1:] else [when]
    r.wish(*(Event(name=name, at=at, until=until, place=place, near=near, **each) for each in days))


def cancel(r: Resolver, clause: Clause) -> None:
    names, days = [name_key(value.words) for value in clause.all("place", "name")], r.days(clause)

    def is_meant(booking: Booking) -> bool:
        day = booking.on(r.trip)
        if days and not (day and r.trip.day_number(day) in days):
            return False
        own = [name_key(name) for name in (*booking.names, *([booking.name] if isinstance(booking, Event) else []))]
        kinds = {"bed": "hotel", "mode": "journey", "meal": "table", "name": "event"}
        is_named = any(name in each or each in name for name in names for each in own)
        is_same = r.plan and any(r.plan.is_same(a, b) for a in r.names(clause, "place") for b in booking.names)
        return bool(is_named or is_same) or (
            not clause.all("place")
            and booking.kind in ({kinds[v.role] for v in clause.values if v.role in kinds} or [booking.kind])
        )

    meant = [booking for booking in (r.situation.known or r.trip).all_of(Booking) if is_meant(booking)]
    if len(meant) > 1 and not days:
        raise IncompleteError("which_day")
    if meant:
        r.do(*map(removing, meant))
    elif any(map(r.day_of, r.names(clause, "place"))):
        skip(r, clause)
    elif len(r.acts_said - {"story"}) == 1:
        raise UnusableError
