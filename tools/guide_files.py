"""Reads a guide's folder. docs/guides.md describes the format."""

import re
import tomllib
from dataclasses import dataclass
from datetime import time
from functools import cached_property
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from tripwright.tools.rates import exchange_rate
from tripwright.tools.sheets import Sheet
from tripwright.tools.text_files import read_text
from tripwright.trip.city import City
from tripwright.trip.errors import GuideError, reason
from tripwright.trip.guide import Climate, Dish, Fares, Guide, Meals, with_shared_reach
from tripwright.trip.hours import tidy_hours
from tripwright.trip.names import Named, name_key
from tripwright.trip.place import Place

FORMAT = 1
MOST_PLACES = 50_000
_REQUIRED = ("name", "kind", "lat", "lon")
_FREE = ("free", "免费", "免票")
_UNKNOWN = ("-", "—", "?", "n/a", "na", "#n/a", "null", "none", "unknown", "未知")
_YES_NO = {"是": "yes", "否": "no"}

# Rough prices for a guide that gives none: in yuan for mainland China, and in euros for anywhere else.
_USUAL_PRICES = {
    "CNY": (
        {"transit": 2, "transit_per_km": 0.25, "taxi": 11, "taxi_per_km": 2.2},
        {"breakfast": 12, "simple": 22, "typical": 65},
    ),
    "EUR": (
        {"transit": 2.5, "transit_per_km": 0.05, "taxi": 4, "taxi_per_km": 1.8},
        {"breakfast": 6, "simple": 10, "typical": 22},
    ),
}


@dataclass
class GuideFolder:
    """The city is read at once; its places only when a trip goes there."""

    path: Path

    def __post_init__(self) -> None:
        file = self.path / "guide.toml"
        try:
            self._about = tomllib.loads(read_text(file))
            if str(self._about.get("format", FORMAT)) != str(FORMAT):
                raise GuideError(f"{file} has format {self._about['format']!r}; this version reads format {FORMAT}.")
            self.city = City.model_validate(
                {key: value for key, value in self._about.items() if key in City.model_fields}
            )
        except (OSError, UnicodeError, tomllib.TOMLDecodeError) as error:
            raise GuideError(f"{file} cannot be read: {error}") from None
        except ValidationError as error:
            raise GuideError(f"{file}: {reason(error)}.") from None

    @cached_property
    def guide(self) -> Guide:
        about = self._about
        source = str(about.get("source") or self.path.name)
        places = _places(self.path / "places.csv", self.city, source)
        try:
            return Guide(
                city=self.city,
                source=source,
                places=places,
                fares=Fares.model_validate(self._priced("fares", 0)),
                meals=Meals.model_validate(self._priced("meals", 1)),
                dishes=tuple(map(Dish.model_validate, about.get("dishes", ()))),
                climate=Climate.model_validate(about["climate"]) if "climate" in about else None,
            )
        except ValidationError as error:
            raise GuideError(f"{self.path / 'guide.toml'}: {error.title.lower()}: {reason(error)}.") from None

    def _priced(self, table: str, position: int) -> object:
        given, currency = self._about.get(table, {}), self.city.currency
        base = currency if currency in _USUAL_PRICES else "EUR"
        rate = exchange_rate(base, currency)
        usual = (
            {key: float(f"{price * rate.value:.2g}") for key, price in _USUAL_PRICES[base][position].items()}
            if rate
            else {}
        )
        return usual | given if isinstance(given, dict) else given


def _places(path: Path, city: City, source: str) -> tuple[Place, ...]:
    sheet = Sheet(path, _REQUIRED)
    rows = list(sheet.rows())
    if len(rows) > MOST_PLACES:
        raise GuideError(f"{path} has {len(rows):,} places; the limit is {MOST_PLACES:,}.")
    prefix, places = name_key(city.name_en or city.name), dict[str, Place]()
    for line, row in rows:
        try:
            fields = {
                column: _cell(column, cell, sheet)
                for column, cell in row.items()
                if column in Place.model_fields and (column == "name" or cell.lower() not in _UNKNOWN)
            }
            place = Place.model_validate(
                {"source": source, **fields, "id": f"{prefix}/{fields.get('kind')}/{row.get('name')}"}
            )
        except ValidationError as error:
            raise GuideError(f"{path}, line {line}: {reason(error)}.") from None
        except ValueError as error:
            raise GuideError(f"{path}, line {line}: {error}.") from None
        places.setdefault(place.id, place)
    return with_shared_reach(list(places.values()))


def _cell(column: str, cell: str, sheet: Sheet) -> Any:
    try:
        match column:
            case "price" | "reach_price" if cell.lower() in _FREE:
                return 0
            case "lat" | "lon" | "price" | "reach_price" | "minutes" | "rank" | "booking" | "beds" | "reach_minutes":
                return sheet.figure(cell, may_group=column not in ("lat", "lon"))
            case "kind" | "best_time" | "indoor":
                return _YES_NO.get(cell, cell.lower())
            case "aliases" | "tags" | "meals":
                return [
                    part.strip()
                    for part in re.split("[;；]", cell.lower() if column == "meals" else cell)
                    if part.strip()
                ]
            case "hours":
                return tidy_hours(cell)
            case "last_entry":
                return (
                    time.fromisoformat(cell.zfill(5 if cell.count(":") == 1 else 8))
                    if ":" in cell
                    else int(sheet.figure(cell, may_group=False))
                )
            case "area":
                return Named(
                    **{key: part.strip() for key, part in zip(Named.model_fields, cell.split(";"), strict=False)}
                )
    except ValueError as error:
        raise ValueError(f"{column}: {error}") from None
    return cell
