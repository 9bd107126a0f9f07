"""Times of day, and lengths of time."""

import re
from datetime import time

from tripwright.trip.reading.recognisers.numbers import count_of, number, whole
from tripwright.trip.reading.text import Claim, Text, longest

Hours = tuple[time, time]
MIDNIGHT = time(23, 59)  # as the end of a day


def time_at(minute: int) -> time:
    """From midnight, and held within the day."""
    return time(*divmod(min(max(minute, 0), 1439), 60))


def read_clocks(text: Text, key: str = "timing.clock") -> list[Claim]:
    return longest(Claim("clock", match, *match.span()) for match in text.find(key))


def clock_time(match: re.Match[str], text: Text, since: int = 6) -> time | None:
    """Where its words leave it open, an hour before `since` is taken for one after noon."""
    parts, lexicon = match.groupdict(), text.lexicon
    hour, minute = whole(parts["hour"], lexicon) or 0, lexicon.word("minutes", parts.get("minute"))
    minute = whole(parts.get("minute"), lexicon) or 0 if minute is None else minute
    minute = -minute if parts.get("to") else minute
    if part := lexicon.word("day_part", parts.get("part")):
        first, last = map(int, part.split())
        since = 0 if last <= 12 else first - 1
        hour = 0 if hour == 12 and first == 0 else hour
    is_night = since > 15
    if hour == 12 and is_night and not minute:
        return MIDNIGHT
    if 2 * is_night < hour < min(since, 12) and (part or parts["hour"][0] != "0"):
        hour += 12
    return time(*divmod(max(0, 60 * hour + minute), 60)) if hour < 24 and minute < 60 else None


def clocks_of(text: Text, since: int = 6) -> list[time]:
    """A word such as "noon" gives the hour at which its part of the day starts."""
    found = read_clocks(text, "timing.spoken") or read_clocks(text) or read_clocks(text, "timing.bare")
    hours = part_of(text)
    if not found:
        return [time(12) if hours[0].hour == 11 else hours[0]] if hours else []
    return list(filter(None, (clock_time(claim.value, text, pm_before(hours) if hours else since) for claim in found)))


def pm_before(part: Hours) -> int:
    """The hour below which one that is said within a part of the day is after noon."""
    return 0 if part[1].hour <= 12 else part[0].hour - 1


def part_of(text: Text) -> Hours | None:
    """The first and the last hour of a part of the day, or of several."""
    hours = [int(hour) for span in text.meanings("day_part") for hour in span.split()]
    return (time(min(hours)), time(max(hours))) if hours else None


def minutes_of(text: Text) -> int | None:
    spell, match = next(iter(text.meanings("spell")), None), next(text.find("timing.minutes"), None)
    if not match or (spell in (15, 30) and not match["half"]):  # "half an hour" has "an hour" in it
        return spell or (count if (count := count_of(text)) and count >= 10 else None)
    parts, lexicon = match.groupdict(), text.lexicon
    hours = (number(parts["hours"], lexicon) or 0 if parts["hours"] else 0) + bool(
        parts["half"] or parts.get("and_half")
    ) / 2
    return round(60 * hours) + (whole(parts["minutes"] or parts["more"], lexicon) or 0)
