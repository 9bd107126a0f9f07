"""Finds the places worth trying, and those that the traveller named."""

import asyncio

from tripwright.nodes.bench import Bench
from tripwright.nodes.expert import Expert
from tripwright.nodes.reports import Analysis, Findings
from tripwright.nodes.state import State
from tripwright.trip.names import Named
from tripwright.trip.notes import warning
from tripwright.trip.request import Request
from tripwright.trip.shortlist import shortlists


def prepare(state: State) -> Request:
    return Analysis.of(state).understanding.request


async def run(request: Request, bench: Bench) -> Findings:
    return await asyncio.to_thread(_scout, request, bench)


def _scout(request: Request, bench: Bench) -> Findings:
    atlas = bench.services.atlas
    guides = [atlas.guide(city) for city in request.destinations]
    for city, guide in zip(request.destinations, guides):
        if not guide or not guide.of_kind("sight"):
            others = [other for other in atlas.cities if other != city]
            notes = [warning("no_places", city=city), *([warning("guided_cities", cities=others)] if others else [])]
            hosts = [host.city for host in atlas.guides_near(city) if host.directory.find(city.name)]
            notes += [warning("no_places_near", city=city, near=host) for host in hosts[:1]]
            return Findings(
                notes=tuple(notes), summary=bench.say("did_scout", sights=0, food=0), failed=True, stops=True
            )
    found = shortlists(request, guides)
    return Findings(shortlists=found, notes=[n for f in found for n in f.notes], summary="")


SCOUT = Expert("Finds the sights and restaurants that suit the trip.", Findings, (Analysis,), prepare, run)
