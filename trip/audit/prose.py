"""Reads an itinerary from text or Markdown: a line with a date starts a day, and a line with a time is a stop."""

import re
from datetime import date, datetime, time, timedelta
from typing import Any

from tripwright.trip.audit.written import LONGEST_NAME
from tripwright.trip.errors import InputError
from tripwright.trip.reading.amounts import read_amounts
from tripwright.trip.reading.dates import read_dates
from tripwright.trip.reading.journeys import clock_times, read_clocks
from tripwright.trip.reading.numbers import whole
from tripwright.trip.reading.resolver import resolve
from tripwright.trip.reading.text import Claim, Text

MOST_LINES = 2000
_LONGEST_LINE = 500
_BULLET = re.compile(r"\s*(?:[-*•·+|]|\d+[.)、](?!\d))")
_MARKUP = re.compile(r"\[[^\]]*\](?:\([^)]*\)|\[\d+\])$|\]\([^)]*\)|[*_`#\\\[\]]")
_DASH = re.compile(r" ?(?:-+|~|to|until|至|到) ?")
_BARE_START = re.compile(r"(?<![\d:])(\d\d?)(?= ?[-–] ?\d\d?(?::\d\d)? ?[ap]\.?m)", re.IGNORECASE)  # 9-11 am
_EDGES = " -:|·,;.()、。"


def read_itinerary(prose: str, today: date) -> dict[str, Any]:
    """The fields of a `WrittenTrip`."""
    if len(lines := prose.splitlines()) > MOST_LINES:
        raise InputError(f"An itinerary may have {MOST_LINES:,} lines; this one has {len(lines):,}.")
    reader = _Reader(today)
    for line in filter(str.strip, lines):
        reader.read(line[:_LONGEST_LINE].rstrip())
    if not (days := [day for day in reader.days if day["stops"]]):
        raise InputError('No stop was found. Give each day a date, and each stop a line, as "09:00-11:00 Louvre".')
    # A plain "Total" is its day's if a day before the last has one too.
    is_daily = any(day and day is not days[-1] for _, day in reader.totals)
    for amount, day in reader.totals:
        (day if is_daily and day and "total" not in day else reader.trip)["total"] = amount
    return reader.trip | {"days": days}


class _Reader:
    def __init__(self, today: date) -> None:
        self.today = today
        self.trip: dict[str, Any] = {"breakdown": []}
        self.days: list[dict[str, Any]] = []
        self.day: dict[str, Any] | None = None
        self.first: date | None = None
        self.totals: list[tuple[float, dict[str, Any] | None]] = []
        """Each with the day that it stands under."""

    def read(self, line: str) -> None:
        is_listed, is_heading = bool(_BULLET.match(line)) and not line.startswith("**"), line.startswith(("#", "**"))
        if line[0].isspace() and not is_listed and self.day and self.day["stops"] and not line.lstrip()[0].isdigit():
            return  # a note on the stop above
        text = Text(_BARE_START.sub(r"\1:00", _MARKUP.sub("", line)))
        clocks = [clock for clock in read_clocks(text) if clock.value.groupdict().get("hour")]
        claims = resolve([*clocks, *read_amounts(text), *read_dates(text)], text)
        clocks, sums, dates = ([c for c in claims if c.kind == kind] for kind in ("clock", "money", "date"))
        sums = [claim for claim in sums if claim.value.symbol or text.lexicon.occurs("audit.total", text.folded)]
        # A date after the time, as in "closed on Monday", starts no day.
        dates = [claim for claim in dates if not clocks or claim.start < clocks[0].start]
        starts_day = self._date(text, dates, may_count=not is_listed or not sums, is_listed=is_listed and not clocks)
        if clocks and self.day and (is_listed or len(text.folded) < 80 or clocks[0].start < 3):
            self._stop(text, clocks, sums, dates)
        elif sums:
            self._sum(text, sums, is_listed)
        elif not starts_day and not is_listed and text.lexicon.occurs("audit.after_days", text.folded[:40]):
            self.day = None if is_heading or len(text.folded) < 30 else self.day

    def _date(self, text: Text, dates: list[Claim], *, may_count: bool, is_listed: bool) -> bool:
        counted = next((m for m in text.find("audit.day") if m.start() < 4), None) if may_count else None
        number = counted and (whole(counted["count"], text.lexicon) or 1)
        exact = [claim for claim in dates if {"day", "month"} <= claim.value.parts.keys()]
        if is_listed and not counted and not (exact and exact[0].start < 12):
            return False
        readings = exact[0].value.readings(self.first or self.today) if exact else []
        if readings:
            day = readings[0]
            self.first = self.first or day - timedelta(min(number or 1, day.toordinal()) - 1)
        elif number and not self.first:
            raise InputError("The days have no dates. Give the first one, as in: Day 1, 14 July 2027.")
        elif number and self.first and number < 400 and self.first.year < 9000:
            day = self.first + timedelta(number - 1)
        else:
            return False
        if not self.day or self.day["date"] != day:
            self.days.append({"date": day, "stops": [], "extras": 0})
            self.day = self.days[-1]
        return True

    def _stop(self, text: Text, clocks: list[Claim], sums: list[Claim], dates: list[Claim]) -> None:
        assert self.day, "a stop has its day"
        is_span = clocks[1:] and _DASH.fullmatch(text.folded, clocks[0].end, clocks[1].start)
        used = clocks[: 2 if is_span else 1]
        start, *rest = (next(filter(None, clock_times(clock, text) or ()), None) for clock in used)
        if not start:
            return
        end = next(iter(rest), None)
        if end and _hours_from(start, end) > 12 and end.hour < 12 and _hours_from(start, later := _pm(end)) < 8:
            end = later  # 下午5点-7点
        elif end and start.hour < 12 and used[1].value.groupdict().get("part") and _hours_from(start, end) > 12:
            start = _pm(start)  # 7-9 pm
        name = text.shown
        for first, last in sorted([(used[0].start, used[-1].end), *((c.start, c.end) for c in (*sums, *dates))])[::-1]:
            name = f"{name[:first]} {name[last:]}"
        name = re.sub(r" ?(?:[·|] ?)+| +", " ", name).strip(_EDGES)[:LONGEST_NAME].strip()
        is_unknown = text.lexicon.occurs("audit.unpriced", text.folded)
        cost = sums[0].value.amount if sums and not is_unknown else None
        self.day["stops"].append({"name": name or "?", "start": start, "end": end, "cost": cost})

    def _sum(self, text: Text, sums: list[Claim], is_listed: bool) -> None:
        def says(key: str) -> bool:
            return text.lexicon.occurs(f"audit.{key}", text.folded)

        amount = sums[-1].value.amount if "=" in text.folded else sums[0].value.amount
        if says("left"):
            return
        if says("day_total") and self.day:
            self.day["total"] = amount
        elif says("total"):
            self.totals.append((amount, self.day if self.day and self.day["stops"] and not says("grand") else None))
        elif says("budget"):
            self.trip["budget"] = sums[-1].value.amount
        elif self.day and is_listed:
            self.day["extras"] += amount
        elif not self.day and any(day["stops"] for day in self.days) and all(day for _, day in self.totals):
            self.trip["breakdown"].append(amount)


def _pm(clock: time) -> time:
    return clock.replace(hour=clock.hour + 12)


def _hours_from(start: time, end: time) -> float:
    return (datetime.combine(date.min, end) - datetime.combine(date.min, start)).total_seconds() / 3600 % 24
