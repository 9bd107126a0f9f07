"""Every problem in a guide, where reading it stops at the first."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field
from difflib import get_close_matches
from pathlib import Path
from typing import TypeVar

from tripwright.tools.guides.reader import NEW_COLUMNS, GuideFolder, place_columns, place_rows, places_sheet
from tripwright.tools.guides.sheets import Sheet, SheetRow
from tripwright.tools.guides.timetables import COLUMNS, journey_rows, journeys_sheet
from tripwright.trip.errors import GuideError
from tripwright.trip.model.city import City
from tripwright.trip.model.geo import km
from tripwright.trip.model.guide import FARTHEST_KM
from tripwright.trip.model.place import Place

T = TypeVar("T")


@dataclass
class GuideReport:
    """An error keeps the guide, or one journey, from being read; a warning is probably a mistake."""

    folder: Path
    errors: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    counts: Counter[str] = field(default_factory=Counter)

    def sound(self, sheet: Sheet, rows: Iterable[SheetRow[T]], columns: Collection[str]) -> list[tuple[SheetRow[T], T]]:
        """Notes a sheet's unknown columns and its rows' faults, and gives the rows that have none."""
        for column in sheet.columns:
            if column and column not in columns:
                hint = "".join(f"; is it {near}?" for near in get_close_matches(column, columns, 1)) or "."
                if column in NEW_COLUMNS and sheet.path.name == "places.csv":
                    hint = " unless guide.toml says format = 2."
                self.warnings.append(f"{sheet.path}: the column {column} is not read{hint}")
        sound = []
        for row in rows:
            self.errors += map(row.says, row.faults)
            if row.value is not None:
                sound.append((row, row.value))
        return sound


def check_guides(root: Path) -> list[GuideReport]:
    """One guide's folder, or a folder of them. A sheet without its guide.toml counts, so that it is not overlooked."""
    if not root.is_dir():
        raise GuideError(f"{root} is not a folder.")
    folders = [root, *sorted(path for path in root.iterdir() if path.is_dir())]
    guides = [path for path in folders if (path / "guide.toml").exists() or (path / "places.csv").exists()]
    if not guides:
        raise GuideError(f"{root} holds no guide.toml, in itself or in a folder of its own.")
    return [_check(path) for path in guides]


def _check(path: Path) -> GuideReport:
    report, folder = GuideReport(path), None
    try:
        folder = GuideFolder(path)
        folder.with_places(())
    except GuideError as error:
        report.errors.append(str(error))
    try:
        _check_places(report, folder)
        if folder and not report.errors:  # whatever else would stop a plan
            report.counts.update(place.kind for place in folder.guide.places)
        if sheet := journeys_sheet(path):
            report.counts["journey"] = len(report.sound(sheet, journey_rows(sheet), COLUMNS))
    except GuideError as error:
        report.errors.append(str(error))
    return report


def _check_places(report: GuideReport, folder: GuideFolder | None) -> None:
    city, columns = (folder.city, folder.columns) if folder else (None, place_columns())
    sheet = places_sheet(report.folder / "places.csv")
    rows = report.sound(sheet, place_rows(sheet, "", "", columns), columns)
    sights = {place.name for _, place in rows if place.kind == "sight"}
    first: dict[str, int] = {}
    for row, place in rows:
        doubts = list(_doubts_of_position(place, city)) if city else []
        if (line := first.setdefault(place.id, row.line)) != row.line:
            doubts.append(f"{place.name} is on line {line} already, so this row is left out")
        if place.follows and place.follows not in sights - {place.name}:
            doubts.append(f"follows: no other sight has the name {place.follows!r}")
        if (place.peak_price is None) != (place.peak_dates is None):
            doubts.append("peak_price and peak_dates are of use only together")
        report.warnings += map(row.says, doubts)
    if not sights and not report.errors:
        report.warnings.append(f"{sheet.path} has no sights.")


def _doubts_of_position(place: Place, city: City) -> Iterator[str]:
    if (distance := km(place, city)) <= FARTHEST_KM:
        return
    if abs(place.lon) <= 90 and km(place.model_copy(update={"lat": place.lon, "lon": place.lat}), city) <= FARTHEST_KM:
        yield f"lat and lon of {place.name} seem to be swapped"
    else:
        yield f"{place.name} is {distance:,.0f} km from {city.name}, too far for a day trip"
