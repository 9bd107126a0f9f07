"""Towns and regions by name, offline. scripts/gazetteer/build.py writes the file."""

import gzip
from bisect import bisect_left
from importlib.resources import files
from threading import Condition

from cachetools import cached

from tripwright.tools.lookup.gazetteer.subdivisions import subdivision
from tripwright.trip.model.city import CHINESE_SPEAKING, City
from tripwright.trip.model.names import Named
from tripwright.trip.reading.atlas import Region, Town


class Gazetteer:
    """The lines stay text until one is asked for: parsing them all would double the start-up."""

    def __init__(self) -> None:
        text = gzip.decompress((files(__name__) / "places.tsv.gz").read_bytes()).decode()
        self._index, self._towns, regions, currencies = (part.split("\n") for part in text.split("\n\n"))
        self._currencies = dict(line.split("\t") for line in currencies)
        self._regions: dict[str, Region] = {}
        self._areas: dict[tuple[str, str], Named] = {}
        for name_en, name_zh, country, admin1, keys, suggested in (line.split("\t") for line in regions):
            names = Named(name=name_en, name_zh=name_zh)
            is_whole = self._areas.setdefault((country, admin1), names) is names and bool(country)
            for key in keys.split(";"):
                self._regions.setdefault(key, Region(names, country, admin1, tuple(suggested.split(";")), is_whole))

    def towns(self, key: str) -> list[Town]:
        position = bisect_left(self._index, key + "\t")
        found, _, rows = self._index[position].partition("\t") if position < len(self._index) else ("", "", "")
        return [self._town(row) for row in rows.split(",")] if found == key and key else []

    def region(self, key: str) -> Region | None:
        return self._regions.get(key)

    def nearest(self, lat: float, lon: float, timezone: str | None = None, country: str | None = None) -> City:
        """Tells the country and zone of a bare position."""
        rows = [line.split("\t") for line in self._towns]
        in_zone = [n for n, row in enumerate(rows) if row[6] == timezone or row[4] == country] or range(len(rows))
        return self._town(
            str(min(in_zone, key=lambda n: abs(float(rows[n][2]) - lat) + abs(float(rows[n][3]) - lon)))
        ).city

    def with_subdivision(self, city: City) -> City:
        towns = (town.city for key in sorted(city.keys) for town in self.towns(key) if town.city.is_same(city))
        return city.model_copy(update={"subdivision": city.subdivision or next(towns, city).subdivision})

    def currency(self, country: str) -> str:
        return self._currencies.get(country, "USD")

    def _town(self, row: str) -> Town:
        """A star marks the town that travellers mean by the name that was looked up."""
        name_en, name_zh, lat, lon, country, admin1, timezone, population = self._towns[int(row.rstrip("*"))].split(
            "\t"
        )
        city = City(
            name=name_zh if name_zh and country in CHINESE_SPEAKING else name_en,
            name_en=name_en,
            name_zh=name_zh or None,
            lat=float(lat),
            lon=float(lon),
            country=country,
            timezone=timezone,
            currency=self.currency(country),
            region=self._areas.get((country, admin1)) or self._areas.get((country, "")),
            subdivision=subdivision(country, admin1),
        )
        return Town(city, admin1, int(population) * 1000, row.endswith("*"))


@cached({}, condition=Condition())  # a server's first turns come together, and must not each load it
def gazetteer() -> Gazetteer:
    return Gazetteer()
