"""Ranks and schedules the shortlisted places into days."""

import asyncio
from datetime import date
from typing import NamedTuple

from tripwright.nodes.bench import Bench
from tripwright.nodes.expert import Expert
from tripwright.nodes.ranking import Picks, rank, reranked
from tripwright.nodes.reports import Analysis, Draft, Findings, Forecast, Verdict
from tripwright.nodes.state import State
from tripwright.tools.rates import exchange_rate
from tripwright.trip.guide import Guide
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
    picks: Picks | None


def prepare(state: State) -> Task:
    analysis, verdict, shortlist = Analysis.of(state), Verdict.saved(state), Findings.of(state).shortlist
    assert shortlist, "the gatekeeper admits the planner only after the scout has found places"
    barred, picks = (verdict.barred, Draft.of(state).picks) if verdict and verdict.barred else ((), None)
    return Task(analysis.understanding.request, shortlist, Forecast.of(state).days, analysis.late_start, barred, picks)


async def run(task: Task, bench: Bench) -> Draft:
    guide = await asyncio.to_thread(bench.services.atlas.guide, task.request.destinations[0])
    assert guide, "the scout found this guide's places"
    picks = task.picks
    if picks is None:
        picks = await rank(task.request, task.shortlist, guide, bench) if bench.has_model("planner") else {}
    draft = await asyncio.to_thread(
        _draft, task._replace(shortlist=reranked(task.shortlist, picks), picks=picks), guide, bench
    )
    return draft.model_copy(update={"picks": picks})


def _draft(task: Task, guide: Guide, bench: Bench) -> Draft:
    request, rate = task.request, None
    quote = guide.city.currency
    base = request.budget.currency if request.budget else quote
    if base != quote and not (rate := exchange_rate(base, quote)):
        return Draft(notes=(warning("no_rate", base=base, quote=quote),), summary=bench.say("did_nothing"), stops=True)
    tips = {id: tip for id, tip in (task.picks or {}).items() if tip}
    weather = {day.date: day for day in task.weather}
    itinerary, notes, left_out = plan(
        Brief(request, guide, task.shortlist, weather, rate, task.late_start, frozenset(task.barred), tips)
    )
    if not itinerary:
        return Draft(notes=tuple(notes), summary=bench.say.note(notes[0]), stops=True)
    sights = sum(len(day.sights) for day in itinerary.days)
    summary = bench.say("did_plan", sights=sights, total=(itinerary.total, itinerary.currency))
    return Draft(itinerary=itinerary, left_out=left_out, notes=tuple(notes), summary=summary)


PLANNER = Expert(
    "Ranks the places for this traveller and schedules them into days.",
    Draft,
    (Analysis, Forecast, Findings),
    prepare,
    run,
    identity=lambda task: task._replace(picks=None),
)
