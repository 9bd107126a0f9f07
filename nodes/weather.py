"""Gets each day's weather. Without a forecast the plan still comes, on climate."""

from collections import Counter
from datetime import date
from typing import NamedTuple

from tripwright.nodes.expert import Expert
from tripwright.nodes.reports import Analysis, Forecast
from tripwright.nodes.state import State
from tripwright.nodes.trace import Tracer
from tripwright.tools.services import Services
from tripwright.tools.weather import Outlook
from tripwright.trip.city import City
from tripwright.trip.notes import assumption, warning


class Task(NamedTuple):
    city: City
    dates: list[date]
    today: date  # yesterday's forecast is stale


def prepare(state: State) -> Task:
    analysis = Analysis.of(state)
    request = analysis.understanding.request
    return Task(request.destinations[0], request.dates, analysis.today)


async def run(task: Task, services: Services, tracer: Tracer) -> Forecast:
    city = task.city.model_dump(mode="json", exclude_none=True)
    answer = await tracer.call(
        services.tools["get_weather"], city=city, start_date=str(task.dates[0]), days=len(task.dates)
    )
    outlook = Outlook.model_validate(answer)
    if outlook.error:
        notes = (warning("weather_failed", reason=outlook.error),)
        return Forecast(days=outlook.days, notes=notes, summary=outlook.error, failed=True)
    counts = Counter(day.basis for day in outlook.days)
    summary = tracer.say(
        "did_weather", forecast=counts["forecast"], climate=counts["climate"], unknown=counts["unknown"]
    )
    return Forecast(days=outlook.days, notes=(assumption("weather_offline"),) * outlook.offline, summary=summary)


WEATHER = Expert(Forecast, (Analysis,), prepare, run)
