"""Gets each day's weather. Without a forecast the plan still comes, on climate."""

import asyncio
from collections import Counter
from datetime import date

from tripwright.nodes.context import Context
from tripwright.nodes.experts.expert import Expert
from tripwright.nodes.experts.reports import Forecast, needed
from tripwright.nodes.prompts.render import prompt
from tripwright.nodes.prompts.schemas import Advice
from tripwright.nodes.state import State
from tripwright.tools.llm.quoting import data
from tripwright.tools.lookup.weather import Outlook
from tripwright.trip.checking.vetting import vetted_tip
from tripwright.trip.model.city import City
from tripwright.trip.model.notes import assumption, warning
from tripwright.trip.model.weather import Weather
from tripwright.trip.requests.trip import Trip


def _stays(trip: Trip) -> list[tuple[City, list[date]]]:
    return list(zip(trip.destinations, trip.dates_by_city, strict=True))


async def weather(state: State, context: Context) -> Forecast:
    """Reads: analysis, job. Writes: forecast."""
    if said := state.trip.weather:
        stated = tuple(Weather(date=day, basis="user", sky=said.sky, high=said.high) for day in state.trip.dates)
        return Forecast(days=stated, summary=context.say("did_stated"))
    outlooks = await asyncio.gather(*(_outlook(city, days, context) for city, days in _stays(state.trip)))
    days = tuple(day for outlook in outlooks for day in outlook.days)
    if error := next((outlook.error for outlook in outlooks if outlook.error), None):
        return Forecast(days=days, notes=(warning("weather_failed", reason=error),), summary=error, failed=True)
    counts = Counter(day.basis for day in days)
    summary = context.say(
        "did_weather", forecast=counts["forecast"], climate=counts["climate"], unknown=counts["unknown"]
    )
    offline = any(outlook.offline for outlook in outlooks)
    return Forecast(
        days=await _advised(days, state, context), notes=(assumption("weather_offline"),) * offline, summary=summary
    )


async def _outlook(city: City, dates: list[date], context: Context) -> Outlook:
    where = city.model_dump(mode="json", exclude_none=True)
    arguments = {"city": where, "start_date": str(dates[0]), "days": len(dates)}
    return Outlook.model_validate(await context.trace.call(context.services.tools["get_weather"], arguments))


async def _advised(days: tuple[Weather, ...], state: State, context: Context) -> tuple[Weather, ...]:
    """In `auto`, the templates' advice is enough."""
    figures = {
        str(day.date): data(day.model_dump(mode="json", exclude_none=True, exclude={"source"}))
        for day in days
        if day.basis != "unknown"
    }
    if not figures or state.job.mode == "auto" or not context.llm.serves("weather"):
        return days
    advice = await context.llm.extract("weather", Advice, await prompt("advise", state, "\n".join(figures.values())))
    said = {
        day.date: vetted_tip(day.advice, figures[day.date])
        for day in (advice.days if advice else ())
        if day.date in figures
    }
    return tuple(day.model_copy(update={"advice": said.get(str(day.date))}) for day in days)


WEATHER = Expert(
    weather,
    "Gets the weather for each day of the trip.",
    writes="forecast",
    needs=("analyzer", "route"),
    # Today's date is among them, since a day-old forecast is stale.
    inputs=lambda state: (_stays(state.trip), needed(state.analysis).today, state.trip.weather),
)
