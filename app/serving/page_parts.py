"""What the page's scripts ask for. These routes are not public: they change with the page."""

import asyncio
from contextlib import suppress
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Query
from fastapi.responses import HTMLResponse

from tripwright.engine import Engine
from tripwright.nodes.history.archive import TripSummary, Unplanned
from tripwright.nodes.history.version import Version
from tripwright.serving.api import TheQueue, TheUser
from tripwright.serving.page import shows_photos
from tripwright.tools.providers.wikipedia import Photo, Sight
from tripwright.tools.runtime.http import ServiceError
from tripwright.trip.messages import LOCAL_USER
from tripwright.trip.model.city import CHINESE_SPEAKING, City
from tripwright.trip.model.guide import Guide
from tripwright.trip.model.names import Language
from tripwright.trip.model.place import OWN
from tripwright.views.chat import reply_html, suggestion_cards
from tripwright.views.plan import fragment
from tripwright.views.search import found_places, place_names

page_parts = APIRouter(prefix="/page", include_in_schema=False)


@page_parts.get("/start")
async def start(queue: TheQueue, user: TheUser) -> dict[str, Any]:
    """Who is signed in, if the token names someone; and the cities that have a guide."""
    cities = await asyncio.to_thread(lambda: queue.background.services.atlas.cities)
    return {"user": None if user == LOCAL_USER else user, "cities": [city.labels for city in cities]}


@page_parts.get("/threads")
async def threads(queue: TheQueue, user: TheUser) -> list[TripSummary | Unplanned]:
    return await queue.background.run(lambda engine: engine.archive.threads(user))


@page_parts.get("/conversation")
async def conversation(
    thread: str, language: Language, queue: TheQueue, user: TheUser, after: int = 0
) -> dict[str, Any]:
    """`after` is how many turns the page has already."""
    found, versions, request = await queue.background.run(lambda engine: engine.news(thread, user, after))
    turns = [
        turn.model_dump(exclude={"suggestions"})
        | {"html": reply_html(turn.reply), "cards": suggestion_cards(turn.suggestions, language)}
        for turn in found.turns
    ]
    return dict(found) | {"turns": turns, "versions": versions, "request": request}


@page_parts.get("/plan")
async def plan(
    thread: str, language: Language, queue: TheQueue, user: TheUser, since: int | None = None
) -> HTMLResponse:
    result = await queue.background.run(lambda engine: engine.layout(thread, user, None, language))
    before = await queue.background.run(lambda engine: engine.version(thread, user, since)) if since else None
    today = queue.background.services.clock.today()
    return HTMLResponse(await asyncio.to_thread(fragment, result, before.itinerary if before else None, today))


async def _guides(engine: Engine, thread: str, user: str | None) -> tuple[Version, dict[City, Guide]]:
    plan = await engine.version(thread, user, None)
    surveys = {city: await engine.services.places.survey(city) for city in dict.fromkeys(plan.trip.destinations)}
    return plan, {city: survey.guide for city, survey in surveys.items() if survey.guide}


@page_parts.get("/places")
async def places(
    thread: str,
    language: Language,
    day: int,
    kind: Literal["sight", "food"],
    queue: TheQueue,
    user: TheUser,
    words: Annotated[str, Query(max_length=100)] = "",
) -> HTMLResponse:
    """Those of one day's city that could be added to it."""
    plan, guides = await queue.background.run(lambda engine: _guides(engine, thread, user))
    return HTMLResponse(await asyncio.to_thread(found_places, plan, guides, day, kind, words, language))


@page_parts.get("/names")
async def names(thread: str, language: Language, queue: TheQueue, user: TheUser) -> dict[str, list[str]]:
    """For the forms to offer."""
    _, guides = await queue.background.run(lambda engine: _guides(engine, thread, user))
    return place_names(guides.values(), language)


@page_parts.get("/photos")
async def photos(thread: str, queue: TheQueue, user: TheUser) -> dict[str, Photo]:
    """By the place's id. The traveller's own places are not asked about, and a failure leaves only gaps."""

    async def found(engine: Engine) -> dict[str, Photo]:
        plan, photos = await engine.version(thread, user, None), dict[str, Photo]()
        sights = [(place, plan.trip.city_on(day.date)) for day in plan.itinerary.days for place in day.places]
        editions: dict[Language, list[Sight]] = {"en": [], "zh": []}
        for place, city in (each for each in sights if not (each[0].id.startswith(OWN) or each[0].is_placeholder)):
            editions["zh" if city.country in CHINESE_SPEAKING else "en"].append((place, city))
        for language, some in editions.items():
            with suppress(ServiceError):
                photos |= await engine.services.wikipedia.photos(some, language)
        return photos

    return await queue.background.run(found) if shows_photos(queue.settings) else {}
