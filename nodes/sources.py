"""Resolves a request's cities to their places, timetables and prices, for the experts that need them."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any

from tripwright.tools.atlas import LocalAtlas
from tripwright.tools.rates import exchange_rate
from tripwright.trip.city import City
from tripwright.trip.guide import Guide, converted
from tripwright.trip.money import Rate
from tripwright.trip.notes import Note, assumption
from tripwright.trip.request import Request
from tripwright.trip.timetable import Departure


def rates(request: Request) -> dict[str, Rate | None]:
    """To the trip's currency, which is its first city's, from each other that it meets."""
    quote = request.destinations[0].currency
    others = [*([request.budget.currency] if request.budget else []), *(city.currency for city in request.destinations)]
    return {base: exchange_rate(base, quote) for base in others if base != quote}


def city_facts(request: Request, guides: Sequence[Guide], atlas: LocalAtlas) -> Iterator[dict[str, Any]]:
    """The fields of each city's brief that come from the world outside, in the trip's currency."""
    quote, home = request.destinations[0].currency, request.home
    euro = exchange_rate("EUR", quote)

    def timetable(a: City | None, b: City | None) -> list[Departure]:
        rows = atlas.timetable(a, b).departures if a and b else []
        if not rows or not a or a.currency == quote:
            return rows
        rate = exchange_rate(a.currency, quote)
        return [converted(row, rate.value, "price") if rate else row.model_copy(update={"price": None}) for row in rows]

    for number, (guide, before) in enumerate(zip(guides, [home, *request.destinations], strict=False)):
        rate = guide.city.currency != quote and exchange_rate(guide.city.currency, quote)
        yield {
            "number": number,
            "guide": guide.priced_at(rate.value) if rate else guide,
            "inward": timetable(before, guide.city),
            "homeward": timetable(guide.city, home) if number + 1 == len(guides) else (),
            "euro": euro and euro.value,
        }


def timetable_notes(request: Request, atlas: LocalAtlas) -> list[Note]:
    faults = [fault for a, b in pairwise(request.route) for fault in atlas.timetable(a, b).faults]
    return [assumption("timetable_faults", count=len(faults), first=faults[0])] if faults else []
