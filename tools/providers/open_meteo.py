"""Open-Meteo: forecasts, past years as climate, and place names. It needs no key."""

import asyncio
from collections.abc import Callable, Iterator, Sequence
from datetime import UTC, date, datetime, timedelta, timezone
from statistics import mean
from typing import Any, TypeVar
from zoneinfo import ZoneInfo

from dateutil.relativedelta import relativedelta

from tripwright.tools.lookup.gazetteer import gazetteer
from tripwright.tools.runtime.clock import Clock
from tripwright.tools.runtime.http import Http, Service, ServiceError
from tripwright.tools.settings import Settings
from tripwright.trip.model.choices import Sky
from tripwright.trip.model.city import City
from tripwright.trip.model.names import HAN, Named
from tripwright.trip.model.place import Place
from tripwright.trip.model.weather import Weather
from tripwright.trip.reading.atlas import Town

T = TypeVar("T")

SERVICE = Service("Open-Meteo", spacing=0.1)
HOUR = 3600
PAST_YEARS = 5  # every 14 days of a request count as a call, so whole decades are too dear

_DAILY = {
    "weather_code": "sky",
    "temperature_2m_min": "low",
    "temperature_2m_max": "high",
    "precipitation_sum": "rain_mm",
    "precipitation_probability_max": "rain_chance",
}
# GeoNames' codes for airports, stations, hotels and administrative areas.
_NO_SIGHTS = ("AIR", "RSTN", "MTRO", "BUS", "HTL", "ADM", "PCL")
# Each sky with the highest WMO code that means it.
_SKIES: tuple[tuple[int, Sky], ...] = (
    (1, "clear"), (2, "cloudy"), (3, "overcast"), (48, "fog"), (57, "drizzle"),
    (67, "rain"), (77, "snow"), (82, "rain"), (86, "snow"), (99, "storm"),
)  # fmt: skip


def is_wet(mm: float | None, chance: float | None) -> bool:
    """Whether an hour is worth planning around."""
    return (mm or 0) >= 1 or ((mm or 0) >= 0.2 and (chance is None or chance >= 40))


class OpenMeteo:
    def __init__(self, settings: Settings, http: Http, clock: Clock) -> None:
        self.settings, self.http, self.clock = settings, http, clock

    def last_day(self, city: City) -> date:
        return self.clock.today(UTC) + timedelta(15)

    async def forecast(self, city: City, dates: Sequence[date]) -> list[Weather]:
        params = _query(city, dates[0], dates[-1]) | {
            "daily": ",".join(_DAILY),
            "hourly": "precipitation,precipitation_probability",
        }
        return await self.http.get(SERVICE, f"{self.settings.open_meteo_url}/v1/forecast", params, _forecast, keep=HOUR)

    async def climate(self, city: City, dates: Sequence[date]) -> list[Weather]:
        """The same dates in past years, averaged."""
        url, back = f"{self.settings.open_meteo_archive_url}/v1/archive", dates[-1].year - self.clock.today().year + 1
        shifts = [relativedelta(years=back + n) for n in range(PAST_YEARS)]
        daily = {"daily": "temperature_2m_min,temperature_2m_max"}
        asked = (_query(city, dates[0] - shift, dates[-1] - shift) | daily for shift in shifts)
        years = [await self.http.get(SERVICE, url, next(asked), _forecast, keep=720 * HOUR)]  # if one fails, all would
        years += await asyncio.gather(
            *(self.http.get(SERVICE, url, query, _forecast, keep=720 * HOUR) for query in asked)
        )
        days = [day for year in years for day in year]
        low = round(mean(day.low for day in days if day.low is not None), 1)
        high = round(mean(day.high for day in days if day.high is not None), 1)
        return [Weather(date=day, basis="climate", source=SERVICE.name, low=low, high=high) for day in dates]

    async def towns(self, name: str) -> list[Town]:
        return await self._search(name, 10, _towns)

    async def spots(self, name: str, city: City) -> list[Place]:
        """GeoNames has mountains, lakes, parks and monuments as well as towns, under the same search."""
        return await self._search(name, 30, _spots, countryCode=city.country)

    async def _search(self, name: str, count: int, parse: Callable[[Any], T], **filters: str) -> T:
        language = "zh" if HAN.search(name) else "en"
        params: dict[str, str | float] = {"name": name, "count": count, "language": language, **filters}
        url = f"{self.settings.open_meteo_geocoding_url}/v1/search"
        return await self.http.get(SERVICE, url, params, parse, keep=720 * HOUR)


def _query(city: City, first: date, last: date) -> dict[str, str | float]:
    position = {"latitude": round(city.lat, 2), "longitude": round(city.lon, 2)}
    return {**position, "timezone": city.timezone, "start_date": str(first), "end_date": str(last)}


def _rows(columns: dict[str, list[Any]]) -> Iterator[dict[str, Any]]:
    return (dict(zip(columns, values, strict=True)) for values in zip(*columns.values(), strict=True))


def _local(written: str, body: Any) -> datetime:
    """A reply has one offset throughout, today's, even past a change of the clocks."""
    at = datetime.fromisoformat(written)
    if "utc_offset_seconds" not in body:
        return at
    return at.replace(tzinfo=timezone(timedelta(seconds=body["utc_offset_seconds"]))).astimezone(
        ZoneInfo(body["timezone"])
    )


def _forecast(body: Any) -> list[Weather]:
    wet_hours: dict[str, list[int]] = {}
    for hour in _rows(body.get("hourly", {})):
        if hour.get("precipitation") is not None:
            at = _local(hour["time"], body)
            hours = wet_hours.setdefault(str(at.date()), [])
            # A figure is the sum of the hour before its time.
            if is_wet(hour["precipitation"], hour.get("precipitation_probability")) and at.hour:
                hours.append(at.hour - 1)
    days = []
    for row in _rows(body["daily"]):
        facts = {field: row.get(column) for column, field in _DAILY.items()}
        if facts["sky"] is not None:
            facts["sky"] = next((sky for highest, sky in _SKIES if facts["sky"] <= highest), None)
        if facts["low"] is not None and facts["high"] is not None:
            known = {
                "date": row["time"],
                "basis": "forecast",
                "source": SERVICE.name,
                "wet_hours": wet_hours.get(row["time"]),
            }
            days.append(Weather.model_validate(facts | known))
    if not days:
        raise ServiceError(f"{SERVICE.name} sent no figures")
    return days


def _towns(body: Any) -> list[Town]:
    return [
        Town(
            City(
                name=found["name"],
                lat=found["latitude"],
                lon=found["longitude"],
                country=found["country_code"],
                timezone="Asia/Shanghai" if found["country_code"] == "CN" else found["timezone"],
                currency=gazetteer().currency(found["country_code"]),
                region=Named(name=found["admin1"]) if "admin1" in found else None,
            ),
            "",
            found.get("population", 0),
            False,
        )
        for found in sorted(body.get("results", []), key=lambda found: -found.get("population", 0))
        if "country_code" in found and "timezone" in found
    ]


def _spots(body: Any) -> list[Place]:
    return [
        Place(
            id=f"geonames/{found['id']}",
            name=found["name"],
            kind="sight",
            lat=found["latitude"],
            lon=found["longitude"],
            source=SERVICE.name,
        )
        for found in body.get("results", [])
        if not found.get("feature_code", "").startswith(_NO_SIGHTS)
    ]
