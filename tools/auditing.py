"""Checks an itinerary that anyone wrote: reads it in whatever form it has, and finds the places of its cities."""

import asyncio
import csv
import json
import re
from datetime import date
from io import StringIO
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from tripwright.tools.services import Services
from tripwright.tools.settings import Settings
from tripwright.tools.text_files import read_text
from tripwright.trip.audit.findings import Audit, Auditor, locate
from tripwright.trip.audit.prose import read_itinerary
from tripwright.trip.audit.written import WrittenTrip
from tripwright.trip.city import City
from tripwright.trip.errors import InputError, reason
from tripwright.trip.reading.intent import cities_named
from tripwright.trip.reading.text import Text
from tripwright.trip.wording.phrases import Voice

LONGEST_ITINERARY = 1_000_000  # characters; a month's plan of our own, as JSON, has about half as many
_MOST_CITIES, _SAMPLE = 12, 30


def parse(text: str, today: date) -> WrittenTrip:
    """JSON, a table with a date column, or prose."""
    if len(text) > LONGEST_ITINERARY:
        raise InputError(f"An itinerary may have {LONGEST_ITINERARY:,} characters; this one has {len(text):,}.")
    text = text.encode(errors="replace").decode().strip()
    given: Any
    try:
        if re.match(r"\{|\[\s*[{\]]", text):
            given = json.loads(text)
        elif header := re.match(r'(?i)(?:"?\w{1,20}"?[,;\t]){0,20}?"?date"?([,;\t])(?=.*(?:start|time))', text):
            rows = csv.DictReader(StringIO(text), delimiter=header[1])
            given = [{name.strip().lower(): cell for name, cell in row.items() if name} for row in rows]
            given = [row for row in given if any(row.values())]
        else:
            given = read_itinerary(text, today)
        return WrittenTrip.model_validate(given)
    except ValidationError as error:
        raise InputError(f"The itinerary cannot be read: {reason(error)}.") from None
    except InputError:
        raise
    except (ValueError, csv.Error, RecursionError) as error:
        raise InputError(f"The itinerary cannot be read: {error}.") from None


async def audit(itinerary: str | WrittenTrip, city: str | None, services: Services) -> Audit:
    prose = itinerary if isinstance(itinerary, str) else ""
    trip = await asyncio.to_thread(parse, prose, services.clock.today()) if isinstance(itinerary, str) else itinerary
    names = [stop.name for day in trip.days for stop in day.stops]
    stated = dict.fromkeys(filter(None, [city, trip.city, *(day.city for day in trip.days)]))
    cities = [await services.city_called(name) for name in list(stated)[:_MOST_CITIES]]
    cities = cities or await asyncio.to_thread(_likely_cities, prose, names, services)
    surveys = [await services.places.survey(each) for each in dict.fromkeys(cities)]
    guides = [survey.guide for survey in surveys if survey.guide]
    say = Voice(Text(" ".join(names[:_SAMPLE])).language or "en")
    return await asyncio.to_thread(Auditor(trip, guides, say).audit)


def audit_file(path: Path, city: str | None, settings: Settings) -> Audit:
    try:
        if path.stat().st_size > 4 * LONGEST_ITINERARY:
            raise InputError(f"{path} is too large: an itinerary may have {LONGEST_ITINERARY:,} characters.")
        text, services = read_text(path), Services(settings)
    except (OSError, UnicodeError) as error:
        raise InputError(f"{path} cannot be read: {getattr(error, 'strerror', 'it is not text')}.") from None

    async def run() -> Audit:
        try:
            return await audit(text, city, services)
        finally:
            await services.close()

    return asyncio.run(run())


def _likely_cities(prose: str, names: list[str], services: Services) -> list[City]:
    """Those with a guide that knows the stops, the best first; else those that the opening lines name."""
    cities, left = list[City](), list(dict.fromkeys(names))[:: len(names) // _SAMPLE + 1]
    named = cities_named(prose[:300], services.atlas)[:3]
    known = {guide.city: {name for name in left if locate(name, [guide])} for guide in services.atlas.guides()}
    while known and len(cities) < _MOST_CITIES:
        best = max(known, key=lambda city: (len(known[city]), city in named))
        # One name may be a coincidence: many cities have a People's Park.
        if len(found := known.pop(best)) < (1 if best in named or not (named or cities) else 2):
            break
        cities.append(best)
        known = {city: others - found for city, others in known.items()}
    if not cities and not named:
        raise InputError("The city cannot be told from the stops. Name it.")
    return cities or named
