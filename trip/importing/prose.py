"""Reads an itinerary from text or Markdown: a line with a date starts a day, and a time or a bullet is a stop."""

import re
from datetime import date
from itertools import pairwise

from tripwright.trip.errors import InputError
from tripwright.trip.importing.scraps import Calendar, WrittenHours, is_chinese, lasting, read_hours, scrap
from tripwright.trip.importing.written import LONGEST_NAME, Fields
from tripwright.trip.reading.recognisers.amounts import read_amounts
from tripwright.trip.reading.text import Claim, Text, longest

MOST_LINES = 2000
_BULLET = re.compile(r"\s*(?:[-*•·+](?![*\d])|\||\d+[.)、](?!\d))")
_NUMBERED = re.compile(r"^\s*\d+[.)、](?!\d)")
_MARKUP = re.compile(r"\[[^\[\]]*\]\[\d+\]$|^\[\d+\]: .*|\]\([^()]*\)|[*_`#\\\[\]]")
_BETWEEN_STOPS = re.compile(r"→|->|=>|\||[;。]|\. |,(?! ?\d)")
_EDGES = " -:|·,;.()、。~"


def read_prose(prose: str, today: date) -> Fields:
    """The fields of a `WrittenTrip`."""
    if len(lines := prose.splitlines()) > MOST_LINES:
        raise InputError(f"An itinerary may have {MOST_LINES:,} lines; this one has {len(lines):,}.")
    chinese = is_chinese(prose)
    texts = [
        (line, scrap(_MARKUP.sub("", _NUMBERED.sub("- ", line[:2000])), chinese=chinese))
        for line in lines
        if line.strip()
    ]
    reader = _Reader(Calendar((text for _, text in texts), today), chinese)
    for line, text in texts:
        reader.read(line, text)
    return reader.finish()


def _says(text: Text, key: str) -> bool:
    return text.lexicon.occurs(f"audit.{key}", text.folded)


def _sums(text: Text) -> list[Claim]:
    return [claim for claim in longest(read_amounts(text)) if claim.value.symbol or _says(text, "total")]


class _Reader:
    def __init__(self, calendar: Calendar, chinese: bool) -> None:
        self.calendar, self.chinese = calendar, chinese
        self.trip: Fields = {"breakdown": []}
        self.days: list[Fields] = []
        self.day: Fields | None = None
        self.totals: list[tuple[float, Fields | None]] = []
        """Each with the day that it stands under."""

    def read(self, line: str, text: Text) -> None:
        is_listed, hours = bool(_BULLET.match(line)), list(read_hours(text))
        is_note = line[0].isspace() and not is_listed and not (hours and hours[0].span[0] < 3)
        if people := next(text.find("audit.people"), None):
            self.trip["travellers"] = int(people["count"])
        is_heading = not is_listed and (line.startswith(("#", "**")) or len(text.folded) < 30)
        if (is_note and self.day and self.day["stops"]) or (_says(text, "aside") and not line.startswith("#")):
            return
        starts_day = self._start_day(text, hours, is_listed)
        sums = _sums(text)
        if sums and not hours and (not (self.day and is_listed) or _says(text, "total")):
            self._sum(text, sums)
        elif self.day and hours and (is_listed or starts_day or len(text.folded) < 80 or hours[0].span[0] < 4):
            cuts = [self._cut(text, *pair) for pair in pairwise(hours)]
            # In a table, the cells before the first time are the day's, unless the time has a cell of its own.
            opening = text.folded.rfind("|", 0, hours[0].span[0]) + 1 if cuts and starts_day else 0
            for first, last in pairwise([opening, *filter(None, cuts), len(text.shown)]):
                self._stop(scrap(text.shown[first:last], chinese=self.chinese))
        elif self.day and starts_day:
            self.day["heading"] = text
        elif self.day and is_listed and not _says(text, "table_head"):
            self._stop(text)
        elif is_heading and _says(text, "after_days"):
            self.day = None

    def _start_day(self, text: Text, hours: list[WrittenHours], is_listed: bool) -> bool:
        """In a list or after a time, a date may be only mentioned."""
        is_over = not self.day and any(day["stops"] for day in self.days)
        if is_listed and is_over and not hours:
            return False
        day = self.calendar.day(text, min([12 if is_listed else len(text.folded), *(h.span[0] for h in hours[:1])]))
        if day and not (self.day and self.day["date"] == day["date"]):
            self.days.append(day | {"stops": []})
            self.day = self.days[-1]
        return day is not None

    @staticmethod
    def _cut(text: Text, first: WrittenHours, second: WrittenHours) -> int | None:
        """Where one stop ends and the next begins; None if the second time is a remark on the first."""
        if text.before("audit.remark", second.span[0]):
            return None
        marks = list(_BETWEEN_STOPS.finditer(text.folded, first.span[1], second.span[0]))
        firm = [mark for mark in marks if mark[0] != ","]
        return (firm or marks)[-1].end() if marks else second.span[0] if first.span[0] < 4 else None

    def _stop(self, text: Text) -> None:
        assert self.day, "a stop has its day"
        hours, sums = next(read_hours(text), None), _sums(text)
        stop: Fields = hours.fields if hours else {}
        if hours and not hours.end:
            stop["end"] = lasting(hours.start, text)
        if sums and not _says(text, "unpriced"):
            stop["cost"] = sums[-1 if "=" in text.folded else 0].value.amount  # 2 × €25 = €50
        name, marks = list(text.shown), [*text.find("audit.day"), *text.find("audit.day_part")]
        spans = [
            (claim.start, claim.end)
            for claim in (*sums, *self.calendar.dates(text))
            if not hours or claim in sums or claim.start < hours.span[0]
        ]
        for first, last in [*spans, *([hours.span] if hours else []), *(mark.span() for mark in marks)]:
            name[first:last] = " " * (last - first)
        words = re.sub(r"(?:[·| ]|\([ ,~]*\))+", " ", "".join(name)).strip(_EDGES)[:LONGEST_NAME]
        if self.day["stops"] and text.lexicon.is_all("audit.label", words.lower()):  # "Time: 10:00", under a name
            self.day["stops"][-1] |= stop
        elif words or sums:
            self.day["stops"].append(stop | {"name": words or "-", "kind": None if words else "free"})

    def _sum(self, text: Text, sums: list[Claim]) -> None:
        amounts = [claim.value.amount for claim in sums]
        is_worked = "=" in text.folded[: sums[-1].start]
        amount, has_stops = amounts[-1 if is_worked else 0], bool(self.day and self.day["stops"])
        if _says(text, "not_a_total") and not is_worked:
            return
        if is_worked and "+" in text.folded and amounts[2:] and not re.search("[×x*]", text.folded[sums[0].start :]):
            if has_stops and _says(text, "day_total") and self.day:
                self.day["total"] = amount
            elif not self.trip["breakdown"]:
                self.trip["breakdown"], self.totals = amounts[:-1], [*self.totals, (amount, None)]
        elif _says(text, "day_total") and self.day:
            self.day["total"] = amount
        elif _says(text, "budget") and not self.trip["breakdown"][1:]:
            self.trip["budget"] = amounts[-1]
        elif _says(text, "total"):
            self.totals.append((amount, self.day if has_stops and not _says(text, "grand") else None))
        elif not self.day and any(day["stops"] for day in self.days) and all(day for _, day in self.totals):
            self.trip["breakdown"].append(amount)

    def finish(self) -> Fields:
        if not any(day["stops"] for day in self.days):  # "14 July: the Louvre and the Tuileries"
            for day in (day for day in self.days if "heading" in day):
                self.day = day
                self._stop(day["heading"])
        days = [day for day in self.days if day["stops"]]
        # A plain "Total" is its day's if a day before the last has one too.
        is_daily = any(day and day is not days[-1] for _, day in self.totals)
        for amount, under in self.totals:
            (under if is_daily and under and "total" not in under else self.trip)["total"] = amount
        return self.trip | {"days": days}
