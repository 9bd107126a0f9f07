"""When a place is open on a date, and when the sun sets. Times are minutes from local midnight."""

import re
import unicodedata
from datetime import date, datetime, time, timedelta
from functools import lru_cache
from itertools import takewhile
from math import inf

import holidays
from astral import Observer, sun
from opening_hours import OpeningHours, State, validate

from tripwright.trip.model.city import City
from tripwright.trip.model.place import Place

Span = tuple[int, int]

_HOLIDAY = re.compile(r"\bPH\b(?: *([+-]\d{1,3}) days?)?( +(?=Mo|Tu|We|Th|Fr|Sa|Su))?")
_NO_COMMA = re.compile(r"(?<=Mo|Tu|We|Th|Fr|Sa|Su|.\]) +(?=PH)")  # as in "Su PH off", which the parser allows
# An offset stands in brackets: "sunrise-18:00" is a span, and "(sunrise-01:00)" an hour before sunrise.
_SUN = re.compile(r"\(?(dawn|sunrise|sunset|dusk)(?: *([+-]) *(\d\d):(\d\d) *\))?")
_DASH = re.compile(r"[‐-―−~]")


def minute_of(moment: time | datetime) -> int:
    return moment.hour * 60 + moment.minute


def minute_on(moment: datetime, day: date) -> int:
    """By the clock, from that day's midnight. It passes 1440 on the days after."""
    return (moment.replace(tzinfo=None) - datetime.combine(day, time())) // timedelta(minutes=1)


def tidy_hours(text: str) -> str:
    """Hours as the parser takes them. Raises ValueError for what is not OpenStreetMap's syntax."""
    hours = _DASH.sub("-", unicodedata.normalize("NFKC", text)).strip()
    # The sun becomes a time before parsing, and a lone "sunset" is valid where a lone time is not.
    if not all(map(validate, (hours, _SUN.sub("12:00", hours), _HOLIDAY.sub(_any_day, _NO_COMMA.sub(",", hours))))):
        raise ValueError(f"{text!r} is not in OpenStreetMap's syntax, such as 'Tu-Su 09:00-17:00'")
    return hours


def open_spans(place: Place, day: date, city: City) -> tuple[Span, ...] | None:
    """None where the hours are unknown, which is not the same as open."""
    if not place.hours:
        return None
    # The parser's own holidays end too soon for planning, and its sun needs a slow look-up.
    hours = _with_holiday(place.hours, day, city.country, city.subdivision)
    return _spans(_SUN.sub(lambda event: _clock_of(event, day, city), hours), day)


def _with_holiday(rules: str, day: date, country: str, subdivision: str | None = None) -> str:
    """Makes each PH that fits the day fit any day. In "PH Mo-Fr", the weekdays are left to decide."""

    def resolved(found: re.Match[str]) -> str:
        fits = is_holiday(day - timedelta(int(found[1] or 0)), country, subdivision)
        return _any_day(found) if fits else found[0]

    return _HOLIDAY.sub(resolved, _NO_COMMA.sub(",", rules)) if "PH" in rules else rules


def _any_day(holiday: re.Match[str]) -> str:
    return "" if holiday[2] else "Mo-Su"


def tidy_dates(text: str) -> str:
    """The days of an opening-hours rule, without its times. Raises ValueError for anything else."""
    dates = _DASH.sub("-", unicodedata.normalize("NFKC", text)).strip()
    if ":" in dates or not validate(_all_day(dates)):
        raise ValueError(f"{text!r} does not give dates in OpenStreetMap's syntax, such as 'Apr 01-Oct 31; Sa,Su'")
    return dates


def _all_day(dates: str) -> str:
    return "; ".join(f"{rule} 00:00-24:00" for rule in dates.split(";"))


def falls_in(dates: str | None, day: date, country: str) -> bool:
    return bool(dates and _spans(_all_day(_with_holiday(dates, day, country)), day))


def entry_spans(place: Place, spans: tuple[Span, ...], minutes: int) -> list[Span]:
    """When a visit of this length may start, counting the last entry."""
    entries = []
    for opens, closes in spans:
        if isinstance(place.last_entry, time):
            last: float = minute_of(place.last_entry)
        else:
            last = closes - place.last_entry if place.last_entry else inf
        if (latest := int(min(last, closes - minutes))) >= opens:
            entries.append((opens, latest))
    return entries


@lru_cache(maxsize=20_000)
def _spans(hours: str, day: date) -> tuple[Span, ...] | None:
    midnight = datetime.combine(day, time())
    parsed = OpeningHours(hours, auto_country=False, auto_timezone=False)
    found: dict[bool, list[Span]] = {True: [], False: []}
    for start, end, state, comment in parsed.intervals(midnight, midnight + timedelta(hours=30)):
        if state != State.CLOSED and start.date() == day:
            until = end or midnight + timedelta(hours=30)
            # The parser takes "by appointment" for open. In the syntax, a comment with no `open` means unknown.
            is_sure = state == State.OPEN and (not comment or 'open "' in hours)
            found[is_sure].append((minute_of(start), (until - midnight) // timedelta(minutes=1)))
    return None if found[False] and not found[True] else tuple(found[True])


def _clock_of(event: re.Match[str], day: date, city: City) -> str:
    rises, sets = daylight(day, city)
    minute = {"dawn": rises - 30, "sunrise": rises, "sunset": sets, "dusk": sets + 30}[event[1]]
    if event[2]:
        minute += int(event[2] + "1") * (int(event[3]) * 60 + int(event[4]))
    return "{:02}:{:02}".format(*divmod(min(max(minute, 0), 1440), 60))


@lru_cache(maxsize=2000)
def daylight(day: date, city: City) -> Span:
    observer = Observer(city.lat, city.lon)
    try:
        rises, sets = minute_of(sun.sunrise(observer, day, city.zone)), minute_of(sun.sunset(observer, day, city.zone))
    except ValueError:  # a polar day or night; in the night, the twilight around noon serves
        return (0, 1440) if sun.elevation(observer, sun.noon(observer, day)) > 0 else (600, 840)
    return rises, sets if sets > rises else 1440


@lru_cache(maxsize=200)
def _holidays(country: str, subdivision: str | None, year: int) -> frozenset[date]:
    try:
        return frozenset(holidays.country_holidays(country, subdivision, year))
    except NotImplementedError:
        return _holidays(country, None, year) if subdivision else frozenset()


def is_holiday(day: date, country: str, subdivision: str | None = None) -> bool:
    return day in _holidays(country, subdivision, day.year)


def public_break(day: date, country: str) -> list[date]:
    """The run of holidays and weekend days that a day belongs to. Empty where that has no holiday."""

    def is_off(each: date) -> bool:
        return each.weekday() > 4 or is_holiday(each, country)

    before, after = (list(takewhile(is_off, (day + timedelta(n * step) for n in range(15)))) for step in (-1, 1))
    days = [*before[::-1], *after[1:]]
    return days if any(is_holiday(each, country) for each in days) else []
