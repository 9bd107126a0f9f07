"""Tells a pasted itinerary from a request or an edit that only speaks of days."""

import re
from datetime import date

from tripwright.trip.errors import InputError
from tripwright.trip.importing.outline import DayOutline

_OPENING = 20_000  # characters that tell
_ENTRY = re.compile(r"→|、|,|;| then | and ")
_SHORT = 100  # letters, below which one line is a request
_LONG = 400  # letters, beyond which days with one stop each are no request


def is_itinerary(message: str) -> bool:
    """It is mostly days, one after another, that say what is done and not what to change."""
    if "\n" not in message.strip() and len(message) < _SHORT / 2:
        return False  # before the readers below are imported, which is slow
    from tripwright.trip.importing.forms import is_calendar, read_outline
    from tripwright.trip.importing.scraps import is_chinese, read_hours, scrap

    if is_calendar(message):
        return True
    size = len(message) * (1 + is_chinese(message))
    if "\n" not in message.strip() and size < _SHORT:
        return False
    try:
        outline = read_outline(message if message.lstrip()[:1] in "[{" else message[:_OPENING], date(2000, 1, 1))
    except InputError:
        return False
    days, texts = outline.days, [scrap(line.words) for day in outline.days for line in (day.title, *day.lines[:2])]
    if 2 * sum(text.has("audit.edit") for text in texts) >= len(days) and size < 2 * _LONG:
        return False
    if len(days) == 1:
        lines = [scrap(line.words) for line in (days[0].title, *days[0].lines)]
        return sum(hours.span[0] < 4 and not hours.roughly for line in lines for hours in read_hours(line)) >= 3
    inside = sum(len(line.words) + 10 for day in days for line in (day.title, *day.lines))
    is_most = inside >= sum(len(line.words) for line in outline.before) or inside > _LONG
    return is_most and (sum(map(_entries, days)) >= 5 or len(days) > 2 or size > _LONG)


def _entries(day: DayOutline) -> int:
    return sum(len(_ENTRY.split(line.words)) for line in (day.title, *day.lines) if line.words)
