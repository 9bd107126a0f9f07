"""Tells the time or the weather with one tool and no model."""

import asyncio
from datetime import timedelta
from itertools import groupby

from tripwright.nodes.calling.answers import worded
from tripwright.nodes.calling.calls import Outcome
from tripwright.nodes.context import Context
from tripwright.nodes.job import Answer
from tripwright.nodes.state import State, Update
from tripwright.trip.model.city import City
from tripwright.trip.reading.reading import Lookup
from tripwright.trip.reading.recognisers.cities import cities_named
from tripwright.trip.requests.basics import MOST_DAYS
from tripwright.trip.requests.trip import Trip

MOST_LOOKUPS = 4


async def direct(state: State, context: Context) -> Update:
    """Reads: job, analysis. Writes: answer."""
    job = state.job
    with context.trace.step("direct", "agent"):
        if not (lookups := job.reading.lookups if job.reading else []):  # it was begun by an earlier release
            cities = await asyncio.to_thread(cities_named, job.text, context.services.atlas)
            lookups = [Lookup(about="time" if job.kind == "time" else "weather", cities=tuple(cities))]
        return Update(answer=Answer(text="\n\n".join(await looked_up(lookups, state, context))))


async def looked_up(lookups: list[Lookup], state: State, context: Context) -> list[str]:
    lines = []
    for each in lookups[:MOST_LOOKUPS]:
        lines += await (_time([*each.cities], context) if each.about == "time" else _weather(each, state, context))
    return list(dict.fromkeys(lines))


async def _ask(context: Context, tool: str, city: City | None, /, **args: object) -> list[str]:
    output = await context.trace.call(context.services.tools[tool], dict(args))
    return list(worded(Outcome(tool=tool, args={}, output=output), context.say, city))


async def _time(cities: list[City], context: Context) -> list[str]:
    places: list[City | None] = [*cities] or [None]
    return [line for city in places for line in await _ask(context, "current_time", city, where=city and city.timezone)]


async def _weather(asked: Lookup, state: State, context: Context) -> list[str]:
    """With no city named, it is the trip's weather that is meant."""
    cities = asked.cities
    trip = state.trip if set(cities) <= set(state.trip.destinations) and not (cities and asked.start) else Trip()
    start = asked.start or trip.start_date
    days = min(max(asked.days or (1 if asked.start else len(trip.dates)), 1), MOST_DAYS)
    stays = [(city, start, days) for city in cities or trip.destinations[:1]]
    if trip.destinations[1:] and trip.dates and start and not cities:
        dates = [start + timedelta(n) for n in range(days)]
        where = [trip.city_on(min(max(day, trip.dates[0]), trip.dates[-1])) for day in dates]
        runs = [list(run) for _, run in groupby(range(days), lambda n: where[n])]  # a route may come back to a city
        stays = [(where[run[0]], dates[run[0]], len(run)) for run in runs]
    lines = []
    for city, first, count in stays:
        lines += await _ask(
            context, "get_weather", city, city=city.model_dump(mode="json"), start_date=first and str(first), days=count
        )
    return list(dict.fromkeys(lines)) or [context.say("weather_where")]
