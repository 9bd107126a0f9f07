"""The analyzer's work on a message that is an itinerary."""

import asyncio
from datetime import date
from functools import partial

from tripwright.nodes.context import Context
from tripwright.nodes.state import State
from tripwright.tools.lookup.itineraries import ReadItinerary, read_itinerary
from tripwright.tools.lookup.itinerary_model import SaidStops, read_by_model
from tripwright.tools.runtime.storable import storable
from tripwright.trip.editing.acts import AddWish, Set
from tripwright.trip.editing.changes import apply
from tripwright.trip.editing.rework import Rework
from tripwright.trip.editing.understanding import Understanding, settle
from tripwright.trip.importing.adopting import Adoption
from tripwright.trip.importing.outline import NoStopsError, Outline
from tripwright.trip.importing.whereabouts import cities_by_day
from tripwright.trip.model.city import City
from tripwright.trip.model.geo import km
from tripwright.trip.reading.atlas import Atlas
from tripwright.trip.reading.message import read
from tripwright.trip.reading.reading import Reading
from tripwright.trip.reading.resolving.resolution import Situation
from tripwright.trip.reading.text import Text
from tripwright.trip.requests.trip import Trip
from tripwright.trip.wishes.own_places import OwnPlace

_OPENING = 400  # characters; more is a blog's introduction, and not about the traveller
_MOST_LOOKED_UP = 15
_PERSONAL = ("diet", "allergy", "need", "mobility")


async def imported(state: State, context: Context, today: date) -> Understanding:
    """Raises InputError where no trip can be made of it."""
    assert state.job.itinerary, "the message is one"
    asks = partial(context.llm.extract, "analyzer", SaidStops, most_tokens=4000)
    by_model = partial(read_by_model, asks) if context.llm.serves("analyzer") and state.job.mode != "static" else None
    with context.trace.step("read_itinerary", "tool", {"characters": len(state.message.text)}) as step:
        found = await read_itinerary(storable(state.message.text), state.job.itinerary.city, context.services, by_model)
        step.content = str(len(found.outline.stops))
    if not any(stop.is_named for stop in found.outline.stops):
        raise NoStopsError(context.say("import_nothing"))
    adoption = await asyncio.to_thread(_adopted, found, state, context.services.atlas, today)
    trip = await _geocoded(adoption.trip, context)
    settled = settle(trip, today, [], adoption.notes)
    return settled.model_copy(update={"rework": Rework(written=tuple(adoption.visits)), "revision": 1})


def _adopted(found: ReadItinerary, state: State, atlas: Atlas, today: date) -> Adoption:
    cities = cities_by_day(found.outline, found.cities, atlas)
    given = _travellers(found.outline, cities[0], atlas, today)
    language = state.job.reply_in or ("zh" if found.outline.is_chinese else "en")
    return Adoption(found.outline, cities, given.model_copy(update={"language": language}), today)


def _travellers(outline: Outline, city: City, atlas: Atlas, today: date) -> Trip:
    """Who goes, when, and with what money and needs, if a few words before the days tell."""
    words, empty = ". ".join(line.words for line in outline.before if line.words), Understanding().trip
    is_short = 0 < len(words) <= _OPENING
    reading = (
        read(words, Situation(today, atlas, empty.model_copy(update={"destinations": (city,)}))) if is_short else None
    )
    if not isinstance(reading, Reading):
        return empty
    is_a_cost = (text := Text(words)).has("money.estimate") and not text.has("money.budget_word")  # and no limit
    names = ("travellers", "party", "start_date", *["allowance"] * (not is_a_cost))
    basics = Set(**{name: reading.given(name) for name in names})
    needs = [act for act in reading.acts if isinstance(act, AddWish) and act.wish.kind in _PERSONAL]
    return apply(empty, [basics, *needs])


async def _geocoded(trip: Trip, context: Context) -> Trip:
    """Online, a place that no guide has may still be found."""
    placed = {}
    for own in [each for each in trip.all_of(OwnPlace) if each.unplaced][:_MOST_LOOKED_UP]:
        city = min(trip.destinations, key=partial(km, own))
        if place := await context.services.places.locate(city, own.place):
            placed[own.place] = own.model_copy(update={"lat": place.lat, "lon": place.lon, "unplaced": False})
    return trip.wishing(placed.get(wish.place, wish) if isinstance(wish, OwnPlace) else wish for wish in trip.wishes)
