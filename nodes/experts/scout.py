"""Finds the places worth trying, and those that the traveller named."""

import asyncio
from contextlib import AbstractContextManager
from datetime import date
from typing import NamedTuple

from tripwright.nodes.context import Context
from tripwright.nodes.experts.expert import Expert
from tripwright.nodes.experts.reports import Findings
from tripwright.nodes.prompts.render import prompt
from tripwright.nodes.prompts.schemas import Proposed
from tripwright.nodes.state import State
from tripwright.tools.guides.atlas import LocalAtlas
from tripwright.tools.guides.usual_prices import bare_guide
from tripwright.tools.lookup.places import Survey
from tripwright.trip.checking.vetting import vetted_name
from tripwright.trip.model.city import City
from tripwright.trip.model.guide import Guide
from tripwright.trip.model.names import Named
from tripwright.trip.model.notes import Note, advice, warning
from tripwright.trip.requests.trip import Trip
from tripwright.trip.selection.shortlist import shortlists
from tripwright.trip.wishes.food import FoodFirst, MealPrice
from tripwright.trip.wishes.own_places import OwnPlace
from tripwright.trip.wishes.places import MustSee

MOST_PROPOSED = 15
FEWEST_CONFIRMED = 3
FEW_SIGHTS = 12
NEAR_KM = 600


class Found(NamedTuple):
    survey: Survey
    proposed: tuple[str, ...]

    @property
    def guide(self) -> Guide | None:
        """Unless it has too little for a plan."""
        guide, fewest = self.survey.guide, min(FEWEST_CONFIRMED, len(self.proposed)) or 1
        return guide if guide and len(guide.of_kind("sight")) >= fewest else None


async def scout(state: State, context: Context) -> Findings:
    """Reads: analysis, job, plan. Writes: findings."""
    trip, places = state.trip, context.services.places
    guides, names, notes = list[Guide](), list[tuple[str, ...]](), list[Note]()
    stays = list(zip(trip.destinations, trip.dates_by_city, strict=True))
    finds = await asyncio.gather(*(_places(city, len(dates), state, context) for city, dates in stays))
    failures = dict.fromkeys(failure for found in finds for failure in found.survey.failures)
    notes += [warning("places_failed", reason=failure) for failure in failures]
    if not any(found.guide for found in finds) and not trip.all_of(OwnPlace):
        (city, dates), found = stays[0], finds[0]
        outline = _outline(city, found.proposed, dates, trip.dates[0])
        notes += () if outline else await asyncio.to_thread(_no_places, city, found.survey, context.services.atlas)
        summary = context.say("did_scout", sights=0, food=0)
        return Findings(notes=tuple(notes), outline=outline, summary=summary, failed=True, stops=True)
    for (city, dates), found in zip(stays, finds, strict=True):
        if found.survey.guide and found.survey.guide.of_kind("sight"):
            count = len(found.survey.guide.of_kind("sight"))
            is_thin = count < FEW_SIGHTS and not await asyncio.to_thread(context.services.atlas.written_guide, city)
            notes += [warning("places_proposed", city=city)] if found.proposed else []
            notes += [warning("few_places", city=city, count=count)] if is_thin and not found.proposed else []
        else:
            days = list(map(trip.day_number, dates))
            notes.append(warning("only_own_places" if trip.all_of(OwnPlace) else "days_open", city=city, days=days))
            notes += [warning("no_places_offline")] * found.survey.offline
        guides.append(found.survey.guide or await asyncio.to_thread(bare_guide, city, (), ""))
        names.append(found.proposed)
    proposed = any(names)

    unknown = await asyncio.to_thread(_unknown_names, trip, guides)
    for n, city in enumerate(trip.destinations if unknown else ()):
        names[n] += unknown
        guides[n] = (await places.survey(city, names[n])).guide or guides[n]

    lists = await asyncio.to_thread(shortlists, trip, guides)
    shown = ((each, guide.with_places(each.own)) for each, guide in zip(lists, guides, strict=True))
    best = [guide.by_id[id] for shortlist, guide in shown for id in list(shortlist.sights)[: 8 // len(guides) or 1]]
    sights, food = sum(len(each.sights) for each in lists), sum(len(each.food) for each in lists)
    return Findings(
        shortlists=tuple(lists),
        names=tuple(names),
        proposed=proposed,
        best=tuple(Named(**place.model_dump(include=set(Named.model_fields))) for place in best),
        notes=(*(note for each in lists for note in each.notes), *notes),
        summary=context.say("did_scout", sights=sights, food=food),
        failed=any(found.survey.failures and not found.guide for found in finds),
    )


async def _places(city: City, days: int, state: State, context: Context) -> Found:
    """Where no source has sights, a model may name some for a geocoder to confirm."""

    def progress(source: str) -> AbstractContextManager[object]:
        return context.trace.step(f"fetch_{source}", "tool", {"city": city.name})

    with context.trace.step("survey_places", "tool", {"city": city.name}) as step:
        found = Found(await context.services.places.survey(city, progress=progress), ())
        step.content = "; ".join(found.survey.failures) or str(len(found.guide.places) if found.guide else 0)
        step.status = "failed" if found.survey.failures else "done"
    if found.guide or not context.llm.serves("planner"):
        return found
    where = ", ".join(each.label("en") for each in (city, city.region) if each)
    most = min(3 + 3 * days, MOST_PROPOSED)
    said = await context.llm.extract("planner", Proposed, await prompt("propose", state, where, city=where, most=most))
    names = tuple(dict.fromkeys(filter(None, map(vetted_name, said.sights if said else ()))))[:most]
    return Found(await context.services.places.survey(city, names), names)


def _unknown_names(trip: Trip, guides: list[Guide]) -> tuple[str, ...]:
    own = {wish.place for wish in trip.all_of(OwnPlace)}
    names = [name for name in dict.fromkeys(wish.place for wish in trip.all_of(MustSee)) if name not in own]
    return tuple(name for name in names if not any(g.directory.find(name, loosely=True) for g in guides))


def _no_places(city: City, found: Survey, atlas: LocalAtlas) -> list[Note]:
    near = [other for other in atlas.cities_near(city, NEAR_KM) if other != city][:4]
    hosts = [host for host in near if any(host in atlas.holders(key) for key in city.keys)]
    return [
        warning("no_places_now" if found.failures else "no_places", city=city),
        *(warning("no_places_near", city=city, near=host) for host in hosts[:1]),
        *([warning("guided_cities", cities=near)] if near else []),
        *([warning("no_places_offline")] if found.offline else []),
    ]


def _outline(city: City, names: tuple[str, ...], dates: list[date], first: date) -> tuple[Note, ...]:
    each = -(-len(names) // len(dates))
    days = [
        advice("outline_day", number=(day - first).days + 1, date=day, names=share)
        for n, day in enumerate(dates)
        if (share := names[n * each : (n + 1) * each])
    ]
    return (warning("outline", city=city), *days) if days else ()


def _inputs(state: State) -> object:
    """The part of a trip that bears on the choice of places."""
    trip = state.trip
    currency = trip.budget.currency if trip.budget and trip.all_of(MealPrice) else None
    wishes = [*trip.about("places", "hotel", "transport", "bookings"), *trip.all_of(FoodFirst)]
    has_station = bool(trip.home or trip.timing("arrival"))
    return trip.destinations, trip.dates_by_city, trip.party, wishes, has_station, currency


SCOUT = Expert(
    scout,
    "Finds the sights and restaurants that suit the trip.",
    writes="findings",
    needs=("analyzer", "route"),
    inputs=_inputs,
)
