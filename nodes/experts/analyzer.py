"""Turns what was read in a message into a request, or into changes to the last one."""

import asyncio
from datetime import date
from functools import partial
from importlib import import_module

from langchain_core.tools import ToolException

from tripwright.nodes.context import Context
from tripwright.nodes.experts.expert import Expert
from tripwright.nodes.experts.placing import with_bookings_placed
from tripwright.nodes.experts.reports import Analysis
from tripwright.nodes.experts.suggesting import with_suggestions
from tripwright.nodes.history.memory import recall
from tripwright.nodes.history.owner import Owner
from tripwright.nodes.job import Job
from tripwright.nodes.state import State
from tripwright.tools.lookup.requests import ready_request, with_cities
from tripwright.tools.services import Services
from tripwright.trip.editing.acts import Set
from tripwright.trip.editing.current import CurrentPlan
from tripwright.trip.editing.understanding import Understanding, settle, situation, understand, with_memory
from tripwright.trip.errors import TripwrightError
from tripwright.trip.importing.outline import NoStopsError
from tripwright.trip.messages import MOST_CHARACTERS, check_message
from tripwright.trip.model.city import City
from tripwright.trip.model.hours import minute_of
from tripwright.trip.reading.hints import Hints, with_hints
from tripwright.trip.reading.message import read
from tripwright.trip.reading.questions import which_city
from tripwright.trip.reading.reading import Reading
from tripwright.trip.reading.recognisers.cities import cities_named
from tripwright.trip.wording.phrases import Voice

TIME_TO_SET_OUT = 20  # minutes


def starting_point(state: State, services: Services) -> tuple[Understanding | None, CurrentPlan | None]:
    """What was understood before this job's message, and the plan that it grew from. This may read guides."""
    before = _before(state)
    return before, state.plan.in_view(services, state.job.today) if state.plan and before and before.planned else None


def _before(state: State) -> Understanding | None:
    last = state.analysis
    before = None if not last else last.before if last.job == state.job.id else last.understanding
    return None if before == Understanding() else before


async def analyzer(state: State, context: Context) -> Analysis:
    """Reads: job, analysis, plan. Writes: analysis."""
    services, job, before = context.services, state.job, _before(state)
    today = date.fromisoformat((await context.trace.call(services.tools["current_time"], {}))["date"])
    report = partial(Analysis, job=job.id, before=before, today=today)
    try:
        found = await _imported(state, context, today) or await asyncio.to_thread(_understand, today, state, services)
        found = await _geocoded(found, today, context)
        found = await with_bookings_placed(found, context)
        if job.ready is None:
            found = await asyncio.to_thread(
                with_memory, found, await recall(Owner.of_this_run()), before.trip if before else None, services.atlas
            )
    except TripwrightError as error:
        kept = before or Understanding()
        return report(understanding=kept, error=str(error), summary=str(error), failed=True, stops=True)
    trip, say = found.trip, Voice(found.trip.language)
    if found.questions or not found.understood:
        found, suggestions = await asyncio.to_thread(with_suggestions, found, services.atlas)
        summary = say("did_ask" if found.questions else "did_nothing")
        return report(understanding=found, suggestions=tuple(suggestions), summary=summary, stops=True)
    summary = say("did_read", cities=trip.destinations, days=trip.days, date=trip.start_date, count=trip.travellers)
    there = services.clock.now(trip.destinations[0].zone)
    started = not services.clock.fixed and not found.rework.now and trip.dates[0] <= there.date()
    late_start = minute_of(there) + TIME_TO_SET_OUT + 1440 * (trip.dates[0] < there.date()) if started else 0
    return report(understanding=found, late_start=late_start, summary=summary)


async def _imported(state: State, context: Context, today: date) -> Understanding | None:
    if not (given := state.job.itinerary):
        return None
    importing = await asyncio.to_thread(import_module, "tripwright.nodes.experts.importing")  # slow, and seldom needed
    try:
        found: Understanding = await importing.imported(state, context, today)
        return found
    except NoStopsError:
        if given.pasted and len(state.job.text) <= MOST_CHARACTERS:
            return None
        raise


def _understand(today: date, state: State, services: Services) -> Understanding:
    job, atlas = state.job, services.atlas
    if job.ready is not None:
        return settle(ready_request(job.ready, atlas), today, [], [])
    message, (before, plan) = check_message(job.text), starting_point(state, services)
    # Only a job that was begun by an earlier release comes unread.
    found = job.reading or read(message, situation(before, today, atlas, plan))
    by_a_model = job.strategy != "experts" or job.steps != Job().steps
    reading, hints = found if isinstance(found, Reading) else Reading(), Hints.model_validate(job.hints)
    if job.kind != "trip" and not before and (cities := cities_named(message, atlas)[:1]) and by_a_model:
        reading = reading.model_copy(update={"acts": [Set(destinations=tuple(cities))]})  # "What is there in Paris?"
    reading = with_hints(reading, hints, today, atlas)
    reading.acts = with_cities(reading.acts, atlas)
    return understand(message, reading, before, today, atlas, plan)


async def _geocoded(found: Understanding, today: date, context: Context) -> Understanding:
    """Asks a geocoder for a name that the gazetteer lacks, before asking the traveller."""
    question = next((q for q in found.questions if q.note.key == "unknown_city"), None)
    if not question:
        return found
    try:
        answer = await context.trace.call(
            context.services.tools["find_place"], {"name": str(question.note.facts["name"])[:100]}
        )
    except ToolException:  # the trace shows it, and the question stands
        return found
    cities = [City.model_validate(city) for city in answer["cities"]]
    if not cities:
        return found
    others = [q for q in found.questions if q is not question]
    namesakes = [city for city in cities if city.name == cities[0].name and not city.is_same(cities[0])]
    if namesakes:
        again = settle(found.trip, today, [which_city([cities[0], *namesakes]), *others], list(found.notes))
    else:
        trip = found.trip.model_copy(update={"destinations": (cities[0],)})
        again = settle(trip, today, others, [note for note in found.notes if note.key != "unread"])
    return found.model_copy(update={"trip": again.trip, "questions": again.questions, "notes": again.notes})


ANALYZER = Expert(
    analyzer,
    "Only reads the traveller's message into a trip request, and plans nothing.",
    writes="analysis",
    needs=(),
    inputs=lambda state: (state.job.id, state.job.hints),
    arguments=Hints,
)
