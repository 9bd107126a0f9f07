"""Reads a guide's journeys.csv. docs/guides.md describes the format."""

import re
from datetime import time
from pathlib import Path
from typing import Any, NamedTuple

from pydantic import ValidationError

from tripwright.tools.sheets import Sheet
from tripwright.trip.errors import GuideError, reason
from tripwright.trip.names import name_key
from tripwright.trip.timetable import Departure

MOST_JOURNEYS = 50_000
_REQUIRED = ("mode", "to_city", "departs", "minutes")
_MODES = {"火车": "train", "高铁": "train", "rail": "train", "飞机": "flight", "航班": "flight", "plane": "flight"}
_COLUMNS = ("mode", "code", "class", "from_station", "to_city", "to_station", "departs", "minutes", "price")
_CLOCK = re.compile(r"(\d\d?)[:：](\d\d)(?::00)? ?([ap]m)?", re.IGNORECASE)


class Timetable(NamedTuple):
    departures: list[Departure]
    faults: list[str]
    """Rows that cannot be read. Timetables are long and often scraped, so one bad row does not spoil the rest."""


def read_timetables(path: Path) -> dict[str, Timetable]:
    """By the key of the city that they go to."""
    if not path.exists():
        return {}
    sheet, found = Sheet(path, _REQUIRED), dict[str, Timetable]()
    for count, (line, row) in enumerate(sheet.rows(), 1):
        if count > MOST_JOURNEYS:
            raise GuideError(f"{path} has more than {MOST_JOURNEYS:,} journeys, which is the limit.")
        timetable = found.setdefault(name_key(row.get("to_city", "")).removesuffix("市"), Timetable([], []))
        try:
            cells = {column: _cell(column, row[column], sheet) for column in _COLUMNS if column in row}
            timetable.departures.append(Departure.model_validate({"travel_class": cells.pop("class", None), **cells}))
        except ValueError as error:
            cause = reason(error) if isinstance(error, ValidationError) else error
            timetable.faults.append(f"{path.parent.name}/{path.name}, line {line}: {cause}")
    return found


def _cell(column: str, cell: str, sheet: Sheet) -> Any:
    try:
        match column:
            case "mode":
                return _MODES.get(cell.lower(), cell.lower())
            case "minutes" | "price":
                return sheet.figure(cell, may_group=True)
            case "departs":
                if not (clock := _CLOCK.fullmatch(cell)):
                    raise ValueError(f"{cell!r} is not a time such as 08:30")
                hour, half = int(clock[1]), (clock[3] or "").lower()
                return time(hour % 12 + 12 * (half == "pm") if half else hour, int(clock[2]))
    except ValueError as error:
        raise ValueError(f"{column}: {error}") from None
    return cell
