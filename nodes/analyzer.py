"""Turns the traveller's words into a request, or into changes to the last one."""

import asyncio
from datetime import date
from typing import NamedTuple

from langchain_core.tools import ToolException

from tripwright.nodes.expert import Expert
from tripwright.nodes.reports import Analysis
from tripwright.nodes.state import Json, State
from tripwright.nodes.trace import Tracer
from tripwright.nodes.turn import READY_REQUEST, last_message
from tripwright.tools.ready import ready_request
from tripwright.tools.services import Services
from tripwright.trip.city import City
from tripwright.trip.errors import TripwrightError
from tripwright.trip.hours import minute_of
from tripwright.trip.reading.route import which_city
from tripwright.trip.understanding import Understanding, settle, understand
from tripwright.trip.wording.phrases import Voice

TIME_TO_SET_OUT = 20  # minutes


class Task(NamedTuple):
    turn: str
    text: str
    ready: Json | None
    before: Understanding | None


def prepare(state: State) -> Task:
    message, last = last_message(state), Analysis.saved(state)
    before = last.understanding if last and last.understanding != Understanding() else None
    return Task(state["turn"], message.text, message.additional_kwargs.get(READY_REQUEST), before)


async def run(task: Task, services: Services, tracer: Tracer) -> Analysis:
    today = date.fromisoformat((await tracer.call(services.tools["current_time"]))["date"])
    try:
        found = await asyncio.to_thread(_read, task, today, services)
        found = await _geocoded(found, today, services, tracer)
    except TripwrightError as error:
        kept = task.before or Understanding()
        return Analysis(understanding=kept, today=today, error=str(error), summary=str(error), failed=True, stops=True)
    request, say = found.request, Voice(found.request.language)
    if found.questions or not found.understood:
        return Analysis(
            understanding=found, today=today, summary=say("did_ask" if found.questions else "did_nothing"), stops=True
        )
    summary = say(
        "did_read", cities=request.destinations, days=request.days, date=request.start_date, count=request.travellers
    )
    there = services.clock.now(request.destinations[0].zone)
    started = not services.clock.fixed and request.dates[0] <= there.date()
    late_start = minute_of(there) + TIME_TO_SET_OUT + 1440 * (request.dates[0] < there.date()) if started else 0
    return Analysis(understanding=found, today=today, late_start=late_start, summary=summary)


def _read(task: Task, today: date, services: Services) -> Understanding:
    if task.ready is not None:
        return settle(ready_request(task.ready, services.atlas), today, [], [])
    return understand(task.text, task.before, today, services.atlas)


async def _geocoded(found: Understanding, today: date, services: Services, tracer: Tracer) -> Understanding:
    """Asks a geocoder for a name that the gazetteer lacks, before asking the traveller."""
    question = next((q for q in found.questions if q.note.key == "unknown_city"), None)
    if not question:
        return found
    try:
        answer = await tracer.call(services.tools["find_place"], name=str(question.note.facts["name"])[:100])
    except ToolException:  # the trace shows it, and the question stands
        return found
    cities = [City.model_validate(city) for city in answer["cities"]]
    if not cities:
        return found
    others = [q for q in found.questions if q is not question]
    namesakes = [city for city in cities if city.name == cities[0].name and not city.is_same(cities[0])]
    if namesakes:
        return settle(found.request, today, [which_city([cities[0], *namesakes]), *others], list(found.notes))
    request = found.request.model_copy(update={"destinations": (cities[0],)})
    return settle(request, today, others, [note for note in found.notes if note.key != "unread"])


ANALYZER = Expert(Analysis, (), prepare, run, identity=lambda task: task.turn)
