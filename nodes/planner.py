"""Schedules the shortlisted places into days."""

import asyncio
from datetime import date
from typing import NamedTuple

from tripwright.nodes.expert import Expert
from tripwright.nodes.reports import Analysis, Draft, Findings, Forecast, Verdict
from tripwright.nodes.state import State
from tripwright.nodes.trace import Tracer
from tripwright.tools.rates import exchange_rate
from tripwright.tools.services import Services
from tripwright.trip.notes import warning
from tripwright.trip.request import Request
from tripwright.trip.scheduling.brief import Brief
from tripwright.trip.scheduling.plan import plan
from tripwright.trip.shortlist import Shortlist
from tripwright.trip.weather import Weather


class Task(NamedTuple):
    request: Request
    shortlist: Shortlist
    weather: tuple[Weather, ...]
    late_start: int
    barred: tuple[tuple[str, date], ...]


def prepare(state: State) -> Task:
    analysis, verdict, shortlist = Analysis.of(state), Verdict.saved(state), Findings.of(state).shortlist
    assert shortlist, "the gatekeeper admits the planner only after the scout has found places"
    barred = verdict.barred if verdict else ()
    return Task(analysis.understanding.request, shortlist, Forecast.of(state).days, analysis.late_start, barred)


async def run(task: Task, services: Services, tracer: Tracer) -> Draft:
    return await asyncio.to_thread(_draft, task, services, tracer)


def _draft(task: Task, services: Services, tracer: Tracer) -> Draft:
    request, rate = task.request, None
    guide = services.atlas.guide(request.destinations[0])
    assert guide, "the scout found this guide's places"
    quote = guide.city.currency
    base = request.budget.currency if request.budget else quote
    if base != quote and not (rate := exchange_rate(base, quote)):
        return Draft(notes=(warning("no_rate", base=base, quote=quote),), summary=tracer.say("did_nothing"), stops=True)
    weather = {day.date: day for day in task.weather}
    itinerary, notes, left_out = plan(
        Brief(request, guide, task.shortlist, weather, rate, task.late_start, frozenset(task.barred))
    )
    if not itinerary:
        return Draft(notes=tuple(notes), summary=tracer.say.note(notes[0]), stops=True)
    sights = sum(len(day.sights) for day in itinerary.days)
    summary = tracer.say("did_plan", sights=sights, total=(itinerary.total, itinerary.currency))
    return Draft(itinerary=itinerary, left_out=left_out, notes=tuple(notes), summary=summary)


PLANNER = Expert(Draft, (Analysis, Forecast, Findings), prepare, run)
