"""The dates, times and sums in an itinerary, as people write them."""

import re
from collections.abc import Iterable, Iterator
from datetime import date, datetime, time, timedelta
from typing import Any, NamedTuple

from tripwright.trip.errors import InputError
from tripwright.trip.importing.written import MOST_WRITTEN_DAYS
from tripwright.trip.languages import LANGUAGES
from tripwright.trip.model.hours import minute_of
from tripwright.trip.model.names import HAN
from tripwright.trip.reading.lexicon import Lexicon
from tripwright.trip.reading.recognisers.clocks import clock_time, read_clocks
from tripwright.trip.reading.recognisers.dates import read_dates
from tripwright.trip.reading.recognisers.numbers import whole
from tripwright.trip.reading.text import Claim, Text, longest

LONGEST_LINE = 600
_DASH = re.compile(r" ?(?:-+|~|to|until|至|到) ?")
# What the readers of requests do not take for a time, and what they do.
_RESPELT = [
    (re.compile(r"[‐-―−]"), "-"),
    (re.compile(r"(\d{4}-\d\d-\d\d)T"), r"\1 "),
    (re.compile(r"(\d\d:\d\d):\d\d(?:\.\d+)?(?:Z|[+-]\d\d:?\d\d)?"), r"\1"),
    (re.compile(r"\b24:00"), "00:00"),
    (re.compile(r"(?i)(?<![\d:.])(\d\d?)(?= ?- ?\d\d?(?:[:.]\d\d)? ?[ap]\.?m)"), r"\1:00"),  # 9-11 am
]
_DOTTED = re.compile(r"(?i)(?<![\d.,€$£¥])(?<![€$£¥] )([012]?\d)\.([03]0|[14]5)\b(?! ?(?:[€$£.]|eur|usd|km|h))")
_BARE_END = re.compile(r"(?i)(\d:\d\d ?- ?[012]?\d)(?![\d:]| ?(?:[ap]\.?m|点|h|min|€))")


class WrittenHours(NamedTuple):
    start: time
    end: time | None
    roughly: bool
    span: tuple[int, int]

    @property
    def fields(self) -> dict[str, Any]:
        return {"start": self.start, "end": self.end, "roughly": self.roughly}


def scrap(words: str, *, chinese: bool) -> Text:
    """In a Chinese itinerary even a line with no character is Chinese, so that 4.13 is a date and no time."""
    words = words[:LONGEST_LINE]
    for pattern, spelling in _RESPELT:
        words = pattern.sub(spelling, words)
    text = Text(_BARE_END.sub(r"\1:00", words if chinese else _DOTTED.sub(r"\1:\2", words)))
    text.lexicon = Lexicon(LANGUAGES if chinese else ("en",))
    return text


def is_chinese(words: str) -> bool:
    return bool(HAN.search(words))


def read_hours(text: Text) -> Iterator[WrittenHours]:
    """Each time or span of time; with none, a part of the day that the words begin with."""
    timed = [(clock, at) for clock in read_clocks(text) if (at := clock_time(clock.value, text))]
    if not timed and (part := next(text.find("audit.day_part"), None)):
        first, last = map(int, text.lexicon.word("day_part", part["part"], "0 23").split())
        yield WrittenHours(time(first), time(last), True, part.span())
    while timed:
        first_clock, start = timed.pop(0)
        if not (timed and _DASH.fullmatch(text.folded, first_clock.end, timed[0][0].start)):
            yield WrittenHours(start, None, False, (first_clock.start, first_clock.end))
            continue
        last_clock, end = timed.pop(0)
        if _length(start, end) > 12 * 60 and end.hour < 12 and _length(start, _pm(end)) < 8 * 60:
            end = _pm(end)  # 下午5点-7点
        elif _length(start, end) > 12 * 60 and start.hour < 12 and last_clock.value.groupdict().get("part"):
            start = start if first_clock.value.groupdict().get("part") else _pm(start)  # 7-9 pm
        yield WrittenHours(start, end, False, (first_clock.start, last_clock.end))


def _pm(clock: time) -> time:
    return clock.replace(hour=clock.hour + 12)


def _length(start: time, end: time) -> int:
    return (minute_of(end) - minute_of(start)) % 1440


def lasting(start: time | None, text: Text) -> time | None:
    """The end of a visit whose length is given, as in "2 hrs"."""
    if not start or not (length := next(text.find("audit.length"), None)):
        return None
    minutes = float(length["count"]) * (1 if length["minutes"] else 60)
    return (datetime.combine(date(2000, 1, 1), start) + timedelta(minutes=minutes)).time() if minutes < 720 else None


def _exact_dates(text: Text) -> list[Claim]:
    claims = longest(read_dates(text))
    return [claim for claim in claims if {"day", "month"} <= claim.value.parts.keys() or "first" in claim.value.parts]


class Calendar:
    """Reads each date in the light of the others, which settle its year and whether 4/12 is in April."""

    def __init__(self, texts: Iterable[Text], today: date) -> None:
        whens = [claim.value for text in texts for claim in _exact_dates(text)][:200]
        lead = next((when for when in whens if "year" in when.parts and when.readings(today)), None)
        anchors = next(filter(None, (when.readings(today) for when in [*filter(None, [lead]), *whens])), [today])

        def spread(anchor: date) -> int:
            return sum(abs((day - anchor).days) for when in whens if (day := self._nearest(when, anchor)))

        self._anchor = min(anchors, key=spread)
        self._first: date | None = None

    @staticmethod
    def _nearest(when: Any, anchor: date) -> date | None:
        since = date.fromordinal(max(1, anchor.toordinal() - 100))
        return min(when.readings(since), key=lambda day: abs(day - anchor), default=None)

    def dates(self, text: Text) -> list[Claim]:
        """In May, the 9/11 Memorial is no date."""

        def is_ours(when: Any) -> bool:
            is_bare = "first" in when.parts and "year" not in when.parts
            day = self._nearest(when, self._anchor) if is_bare else self._anchor
            return day is not None and abs((day - self._anchor).days) <= MOST_WRITTEN_DAYS

        return [claim for claim in _exact_dates(text) if is_ours(claim.value)]

    def day(self, text: Text, before: int | None = None) -> dict[str, Any] | None:
        """The date and any weekday that the words give, by a date or as "Day 2"."""
        dates = [claim for claim in self.dates(text) if before is None or claim.start < before]
        counted = next(text.find("audit.day"), None)
        number = min(whole(counted["count"], text.lexicon) or 1, 400) if counted else None
        if dates:
            if not (day := self._nearest(dates[0].value, self._anchor)) or not 1970 <= day.year < 2200:
                raise InputError(f"There is no such date as {text.shown[dates[0].start : dates[0].end]!r}.")
            self._first = self._first or day - timedelta((number or 1) - 1)
        elif number and self._first:
            day = self._first + timedelta(number - 1)
        elif number:
            raise InputError("The days have no dates. Give the first one, as in: Day 1, 14 July 2027.")
        else:
            return None
        near = (dates[0].end if dates else counted.end() if counted else 0) + 4
        named = next((match for match in text.find("audit.weekday") if match.start() <= near), None)
        return {"date": day, "weekday": named and text.lexicon.word("audit_weekday", named["name"])}
