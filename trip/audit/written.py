"""An itinerary as others write it: dates, times and names. Fields that are not listed here are ignored."""

import datetime
import re
from itertools import groupby
from typing import Annotated, Any

from pydantic import AliasChoices, BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from tripwright.trip.names import LocalTime
from tripwright.trip.reading.journeys import clock_times, read_clocks
from tripwright.trip.reading.text import Text

MOST_DAYS, MOST_STOPS, LONGEST_NAME = 60, 60, 300


def _clock(value: Any) -> Any:
    """Takes 9:00, 2 pm, 下午3点 and a whole ISO moment. A time is the place's own, whatever its offset."""
    if not isinstance(value, str) or len(value) > 40:
        return value
    if iso := re.fullmatch(r"(?:\d{4}-\d\d-\d\d[T ])?(\d\d:\d\d)(?::[\d.]+)?(?:Z|[+-][\d:]+)?", value):
        return iso[1].replace("24:", "00:")
    clocks = read_clocks(text := Text(value))
    times = clock_times(clocks[0], text) if clocks else None
    return times[0] or times[1] if times else value or None


def _amount(value: Any) -> Any:
    """Takes "€1,200" and a budget's {"amount": …}."""
    if isinstance(value, dict):
        return value.get("amount")
    if isinstance(value, str) and (figure := re.fullmatch(r"[^\d-]{0,4}([\d,.]+)\D{0,6}", value)):
        return re.sub(r",(?=\d{3}\b)", "", figure[1]).replace(",", ".")
    return value if value != "" else None


Clock = Annotated[LocalTime, BeforeValidator(_clock)]
Money = Annotated[Annotated[float, Field(ge=0, le=1e12)] | None, BeforeValidator(_amount)]
Name = Annotated[str, Field(min_length=1, max_length=LONGEST_NAME)]
Day = Annotated[datetime.date, Field(ge=datetime.date(1970, 1, 1), le=datetime.date(2200, 1, 1))]


class Written(BaseModel):
    model_config = ConfigDict(allow_inf_nan=False, str_strip_whitespace=True, populate_by_name=True)


class WrittenLeg(Written):
    cost: Money = None


class WrittenStop(Written):
    name: Name = Field(validation_alias=AliasChoices("name", "place", "title"))
    start: Clock = Field(validation_alias=AliasChoices("start", "time"), description="Local time, such as 09:30.")
    end: Annotated[LocalTime | None, BeforeValidator(_clock)] = None
    cost: Money = Field(None, description="For the whole party.")
    kind: str | None = Field(None, description="sight, breakfast, lunch, dinner, stay, train, flight or free.")
    leg: WrittenLeg | None = Field(None, description="The way here, if it costs anything.")


class WrittenDay(Written):
    date: Day
    city: Name | None = None
    stops: list[WrittenStop] = Field(validation_alias=AliasChoices("stops", "items"), max_length=MOST_STOPS)
    extras: Money = Field(None, description="The day's costs that belong to no stop.")
    total: Money = None


class WrittenTrip(Written):
    city: Name | None = Field(None, validation_alias=AliasChoices("city", "destination"))
    days: list[WrittenDay] = Field(min_length=1, max_length=MOST_DAYS)
    breakdown: list[Money] = Field([], max_length=200, description="If the total is summed by kind and not by stop.")
    total: Money = None
    budget: Money = Field(None, validation_alias=AliasChoices("budget", "limit"))

    @model_validator(mode="before")
    @classmethod
    def _in_days(cls, given: Any) -> Any:
        """Also takes one of our own results, and a flat list of stops that each have a date."""
        given = given.get("itinerary", given) if isinstance(given, dict) else given
        given = {"stops": given} if isinstance(given, list) else given
        rows = given.get("stops", given.get("items")) if isinstance(given, dict) and "days" not in given else None
        if not isinstance(rows, list) or not all(isinstance(row, dict) for row in rows):
            return given
        if rows and all("stops" in row or "items" in row for row in rows):
            return given | {"days": rows}
        dated = groupby(
            rows, lambda row: (row.get("date") or given.get("date") or str(row.get("start"))[:10], row.get("city"))
        )
        return given | {
            "days": [{"date": day, "city": city or None, "stops": [*stops]} for (day, city), stops in dated]
        }
