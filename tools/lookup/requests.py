"""A request or acts given as data, not words. Their cities may be bare names."""

from collections.abc import Iterable, Mapping
from typing import Any

from pydantic import ValidationError

from tripwright.tools.guides.atlas import LocalAtlas
from tripwright.tools.lookup.gazetteer import gazetteer
from tripwright.trip.editing.acts import Act, Set
from tripwright.trip.errors import InputError, reason
from tripwright.trip.model.city import City
from tripwright.trip.reading.recognisers.cities import look_up
from tripwright.trip.requests.request import Request, as_trip
from tripwright.trip.requests.trip import Trip


def ready_request(fields: Mapping[str, Any], atlas: LocalAtlas) -> Trip:
    destinations = fields.get("destinations") or []
    if not isinstance(destinations, list):
        raise InputError("The request is wrong: destinations must be a list.")
    try:
        cities = [_city(city, atlas) for city in destinations]
        origin = _city(fields["origin"], atlas) if fields.get("origin") else None
        # What the caller hands in is stated, not assumed, and its `budget` is the last word.
        stated = {"destinations": cities, "origin": origin, "assumed": ()}
        return as_trip(
            Request.model_validate({**fields, **stated, **({"allowance": None} if "budget" in fields else {})})
        )
    except ValidationError as error:
        raise InputError(f"The request is wrong: {reason(error)}.") from None


def with_cities(acts: Iterable[Act], atlas: LocalAtlas) -> list[Act]:
    """With the cities that they give by name looked up."""

    def known(city: City | str) -> City:
        return _city(city, atlas) if isinstance(city, str) else city

    def looked_up(act: Set) -> Set:
        ends: dict[str, object] = {name: known(city) for name in ("origin", "return_to") if (city := dict(act)[name])}
        return act.model_copy(
            update=ends | ({"destinations": tuple(map(known, act.destinations))} if act.destinations else {})
        )

    return [looked_up(act) if isinstance(act, Set) else act for act in acts]


def _city(given: object, atlas: LocalAtlas) -> City:
    if isinstance(given, str):
        if not (towns := look_up(given[:100], atlas)):
            raise InputError(f"No city called {given[:100]!r} is known. Give its name, lat and lon.")
        return towns[0].city
    if (
        isinstance(given, dict)
        and "timezone" not in given
        and all(isinstance(given.get(k), int | float) and abs(given[k]) <= 180 for k in ("lat", "lon"))
    ):
        near = gazetteer().nearest(given["lat"], given["lon"])
        given = {"country": near.country, "timezone": near.timezone, "currency": near.currency} | given
    return atlas.as_guided(City.model_validate(given))
