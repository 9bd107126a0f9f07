"""The one object through which nodes reach the world."""

import asyncio
from collections.abc import Sequence
from datetime import date

from tripwright.tools.atlas import LocalAtlas
from tripwright.tools.cache import Cache
from tripwright.tools.clock import Clock
from tripwright.tools.http import Http, OfflineError
from tripwright.tools.open_meteo import OpenMeteo
from tripwright.tools.qweather import QWeather
from tripwright.tools.settings import Settings, load_settings
from tripwright.tools.toolbox import toolbox
from tripwright.tools.weather import Outlook, outlook
from tripwright.trip.city import City
from tripwright.trip.reading.atlas import Town
from tripwright.trip.reading.cities import look_up


class Services:
    """Reads files as it starts, so make it outside an event loop."""

    def __init__(self, settings: Settings | None = None) -> None:
        self.settings = settings = settings or load_settings()
        self.clock = Clock(settings.today)
        self.atlas = LocalAtlas(settings.guides, starter_guides=settings.starter_guides)
        self.http = Http(Cache(settings.home / "cache"), offline=settings.offline, timeout=settings.http_timeout)
        self._open_meteo = OpenMeteo(settings, self.http, self.clock)
        self._provider = QWeather(settings, self.http, self.clock) if settings.qweather_url else self._open_meteo
        self.tools = toolbox(self.clock, self.find_towns, self.weather)

    async def find_towns(self, name: str) -> list[Town]:
        """The gazetteer first; a geocoder only for what it lacks."""
        if towns := await asyncio.to_thread(look_up, name, self.atlas):
            return towns
        try:
            towns = await self._provider.towns(name)
        except OfflineError:
            return []
        return [town._replace(city=self.atlas.as_guided(town.city)) for town in towns]

    async def weather(self, city: City, dates: Sequence[date]) -> Outlook:
        guide = await asyncio.to_thread(self.atlas.guide, city)
        return await outlook(city, dates, guide, self._provider, self._open_meteo)

    async def close(self) -> None:
        await self.http.close()
