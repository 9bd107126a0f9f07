"""Which days of a trip some words mean: by number, by date or by weekday."""

from contextlib import suppress
from datetime import date

from tripwright.trip.reading.recognisers.dates import whens_of
from tripwright.trip.reading.recognisers.numbers import count_of, counts_of
from tripwright.trip.reading.text import Text


def numbered_days(text: Text, last: int) -> list[int]:
    """Those that need no calendar. `last` is the number of the last one."""
    if match := next(text.find("days.several"), None):
        count = min(count_of(Text(match["count"])) or 1, last)
        return list(range(1, count + 1) if match["first"] else range(last - count + 1, last + 1))
    if match := next(text.find("days.from_the_end"), None):
        return [last + 1 - (count_of(Text(match["count"])) or 2)]
    found = []
    for match in text.find("days.numbered"):
        said = Text(match["numbers"])
        numbers = counts_of(said)
        is_range = len(numbers) == 2 and said.has("days.range") and numbers[1] <= last
        found += [
            *(range(numbers[0], numbers[1] + 1) if is_range else numbers),
            *[last] * (-1 in said.meanings("nth_word")),
        ]
    named = {"first": 1, "middle": (last + 1) // 2, "last": last}
    return list(dict.fromkeys([*found, *(day for name, day in named.items() if text.has(f"days.{name}"))]))


def dated_days(text: Text, today: date, dates: list[date]) -> list[date]:
    """Of two readings, the one within the trip. A weekend is both of its days."""
    whens = [when for when in whens_of(text) if not when.is_rough]
    found = [today] if text.has("days.today") else []
    for when in whens:
        if when.precision == 2 and "weekday" in when.parts and any(other.precision == 3 for other in whens):
            continue  # "Tuesday the 11th"
        if "weekend" in when.parts:
            found += [day for day in dates if day.weekday() > 4][:2]
            continue
        since = dates[0] if dates else today
        readings = [*when.readings(today, since), *when.readings(today)]
        on_its_weekday = (
            day for day in dates if readings and "weekday" in when.parts and day.weekday() == readings[0].weekday()
        )
        found += [
            *(day for day in readings if day in dates),
            *on_its_weekday,
            *sorted(readings, key=lambda day: abs(day - since)),
        ][:1]
        with suppress(ValueError):  # "5-7 May"
            if found and (last := when.last_day(found[-1])):
                found += [day for day in dates if found[-1] < day <= last]
    return list(dict.fromkeys(found))
