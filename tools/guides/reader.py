"""Reads a guide's folder. docs/guides.md describes the format."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import time
from functools import cached_property
from pathlib import Path
from typing import Any

import tomli
from pydantic import BaseModel, ValidationError

from tripwright.tools.guides.sheets import Sheet, SheetRow
from tripwright.tools.guides.timetables import Timetables, read_timetables
from tripwright.tools.guides.usual_prices import usual_prices
from tripwright.tools.lookup.gazetteer import gazetteer
from tripwright.tools.runtime.text_files import read_text
from tripwright.trip.destinations.profiles import profile_of
from tripwright.trip.errors import GuideError, reason
from tripwright.trip.model.base import Frozen
from tripwright.trip.model.choices import AdviceTopic
from tripwright.trip.model.city import City
from tripwright.trip.model.guide import Climate, Dish, Fares, Guide, Meals, Tip, Water, with_shared_reach
from tripwright.trip.model.hours import tidy_dates, tidy_hours
from tripwright.trip.model.names import Named, name_key
from tripwright.trip.model.place import Place
from tripwright.trip.model.profile import Portrait, Profile
from tripwright.trip.selection.lodging import ON_REQUEST

GUIDE_FORMAT = 2
# A guide of format 1 may use these names for columns of its own.
NEW_COLUMNS = frozenset(
    {
        "age_prices",
        "peak_price",
        "peak_dates",
        "season",
        "min_age",
        "access",
        "ticket",
        "ticket_days",
        "metro",
        "inside",
        "ends_at",
        "estimate",
        "reach_by",
    }
)
_FIGURES = frozenset(
    {
        "lat",
        "lon",
        "price",
        "reach_price",
        "estimate",
        "peak_price",
        "minutes",
        "rank",
        "booking",
        "beds",
        "reach_minutes",
        "min_age",
        "ticket_days",
    }
)
_AGE_BAND = re.compile(r"(\d{1,3}) *(?:[-–~] *(\d{1,3})|\+) *= *(.+)")
MOST_PLACES = 50_000
_REQUIRED = ("name", "kind", "lat", "lon")
_FREE = ("free", "免费", "免票")
_UNKNOWN = ("-", "—", "?", "n/a", "na", "#n/a", "null", "none", "unknown", "未知")
_YES_NO = {"是": "yes", "否": "no"}


class _Tables(BaseModel, title="tables"):
    dishes: tuple[Dish, ...] = ()
    waters: tuple[Water, ...] = ()


class _Advice(Frozen):
    topics: dict[AdviceTopic, Tip]


@dataclass
class GuideFolder:
    """The city is read at once; its places only when a trip goes there."""

    path: Path

    def __post_init__(self) -> None:
        file = self.path / "guide.toml"
        try:
            self._about = tomli.loads(read_text(file))
            if (written := str(self._about.get("format", 1))) not in ("1", str(GUIDE_FORMAT)):
                raise GuideError(
                    f"{file} has format {self._about['format']!r}; this version reads up to format {GUIDE_FORMAT}."
                )
            self._format, self.columns = int(written), place_columns(int(written))
            city = City.model_validate({key: value for key, value in self._about.items() if key in City.model_fields})
            self.city = gazetteer().with_subdivision(city)
        except (OSError, UnicodeError, tomli.TOMLDecodeError) as error:
            raise GuideError(f"{file} cannot be read: {error}") from None
        except ValidationError as error:
            raise GuideError(f"{file}: {reason(error)}.") from None

    @cached_property
    def guide(self) -> Guide:
        return self.with_places(_places(self.path / "places.csv", self.city, self._source, self.columns))

    @property
    def profile(self) -> Profile:
        try:
            portrait = Portrait.model_validate(self._about.get("profile", {}) if self._format > 1 else {})
        except ValidationError as error:
            raise GuideError(f"{self.path / 'guide.toml'}: profile: {reason(error)}.") from None
        return profile_of(self.guide, portrait)

    @property
    def _source(self) -> str:
        return str(self._about.get("source") or self.path.name)

    def with_places(self, places: tuple[Place, ...]) -> Guide:
        about, source = self._about, self._source
        try:
            lists = _Tables.model_validate(about)
            return Guide(
                city=self.city,
                source=source,
                places=places,
                fares=Fares.model_validate(self._priced("fares", 0)),
                meals=Meals.model_validate(self._priced("meals", 1)),
                dishes=lists.dishes,
                waters=lists.waters,
                climate=Climate.model_validate(about["climate"]) if "climate" in about else None,
                advice=self._advice(),
                is_high=about.get("high_altitude") is True,
            )
        except ValidationError as error:
            raise GuideError(f"{self.path / 'guide.toml'}: {error.title.lower()}: {reason(error)}.") from None

    @cached_property
    def timetables(self) -> Timetables:
        return read_timetables(self.path)

    def _advice(self) -> dict[AdviceTopic, Tip]:
        file = self.path / "advice.toml"
        if self._format < 2 or not file.exists():
            return {}
        try:
            return _Advice.model_validate({"topics": tomli.loads(read_text(file))}).topics
        except (OSError, UnicodeError, tomli.TOMLDecodeError) as error:
            raise GuideError(f"{file} cannot be read: {error}") from None
        except ValidationError as error:
            raise GuideError(f"{file}: {reason(error)}.") from None

    def _priced(self, table: str, position: int) -> object:
        given = self._about.get(table, {})
        return usual_prices(self.city)[position] | given if isinstance(given, dict) else given


def place_columns(format: int = GUIDE_FORMAT) -> set[str]:
    return {*Place.model_fields, "ends_at"} - {"id", "exit", *(NEW_COLUMNS if format < 2 else ())}


def _places(path: Path, city: City, source: str, columns: set[str]) -> tuple[Place, ...]:
    places: dict[str, Place] = {}
    for row in place_rows(places_sheet(path), name_key(city.name_en or city.name), source, columns):
        place = row.or_raise()
        places.setdefault(place.id, place)
    return with_shared_reach(list(places.values()))


def places_sheet(path: Path) -> Sheet:
    sheet = Sheet(path, _REQUIRED)
    if sheet.is_longer_than(MOST_PLACES):
        raise GuideError(f"{path} has too many places; the limit is {MOST_PLACES:,}.")
    return sheet


def place_rows(sheet: Sheet, prefix: str, source: str, columns: set[str]) -> Iterator[SheetRow[Place]]:
    def cell(column: str, text: str) -> Any:
        known = column in columns and (column == "name" or text.lower() not in _UNKNOWN)
        return _cell(column, text, sheet) if known else None

    def place(fields: dict[str, Any]) -> Place:
        if fields.get("category") in ON_REQUEST and not columns >= NEW_COLUMNS:  # in format 1, only a label
            fields = fields | {"category": None, "tags": [fields["category"], *fields.get("tags", ())]}
        if end := fields.pop("ends_at", None):
            fields["exit"] = {
                "id": f"{prefix}/exit/{fields.get('name')}",
                "kind": "sight",
                "name": fields.get("name"),
                **end,
            }
        id = f"{prefix}/{fields.get('kind')}/{fields.get('name')}"
        return Place.model_validate({"source": source, **fields, "id": id})

    return sheet.parsed(cell, place)


def _cell(column: str, cell: str, sheet: Sheet) -> Any:
    try:
        match column:
            case "price" | "reach_price" | "peak_price" if cell.lower() in _FREE:
                return 0
            case _ if column in _FIGURES:
                return sheet.figure(cell, may_group=column not in ("lat", "lon"))
            case "kind" | "best_time" | "indoor" | "access" | "reach_by":
                return _YES_NO.get(cell, cell.lower())
            case "aliases" | "tags" | "meals":
                return [
                    part.strip()
                    for part in re.split("[;；]", cell.lower() if column == "meals" else cell)
                    if part.strip()
                ]
            case "ends_at":
                lat, _, lon = cell.partition(";")
                return {
                    "lat": sheet.figure(lat.strip(), may_group=False),
                    "lon": sheet.figure(lon.strip(), may_group=False),
                }
            case "hours":
                return tidy_hours(cell)
            case "peak_dates" | "season":
                return tidy_dates(cell)
            case "age_prices":
                return [_age_band(part.strip(), sheet) for part in re.split("[;；]", cell) if part.strip()]
            case "last_entry":
                return (
                    time.fromisoformat(cell.zfill(5 if cell.count(":") == 1 else 8))
                    if ":" in cell
                    else int(sheet.figure(cell, may_group=False))
                )
            case "area" | "metro":
                return Named(
                    **{
                        key: part.strip()
                        for key, part in zip(Named.model_fields, cell.split(";"), strict=False)
                        if part or key == "name"
                    }
                )
    except (ValueError, OverflowError) as error:
        raise ValueError(f"{column}: {error}") from None
    return cell


def _age_band(text: str, sheet: Sheet) -> dict[str, object]:
    if not (found := _AGE_BAND.fullmatch(text)):
        raise ValueError(f"{text!r} is not ages with a price, such as 6-17=10 or 65+=0")
    return {"youngest": found[1], "price": _cell("price", found[3], sheet)} | ({"oldest": found[2]} if found[2] else {})
