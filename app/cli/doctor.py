"""`tripwright doctor`: tries each thing that is set up, and says how it answered."""

import asyncio
import time
from collections.abc import AsyncIterator, Awaitable
from typing import Any, Literal, get_args
from urllib.parse import urlsplit

from langchain_core.messages import HumanMessage
from langchain_core.utils.function_calling import convert_to_openai_tool

from tripwright.graph.storage import open_storage
from tripwright.graph.storage.sqlite import damage
from tripwright.tools.agent.invoking import needs_approval, title_of
from tripwright.tools.llm.client import Model
from tripwright.tools.llm.profiles import PROFILES
from tripwright.tools.llm.replies import ModelError, find_json
from tripwright.tools.runtime.http import OfflineError, ServiceError
from tripwright.tools.services import Services
from tripwright.tools.settings import Agent, load_settings
from tripwright.trip.errors import StorageError, TripwrightError
from tripwright.trip.model.city import City
from tripwright.trip.model.place import Place
from tripwright.trip.wording.phrases import Voice

Diagnosis = tuple[Literal["ok", "off", "FAIL"], str]

_CAPITAL = {"type": "object", "properties": {"capital": {"type": "string"}}, "required": ["capital"]}


def examine(**settings: Any) -> bool:
    """Prints as it goes. False if anything that is set up fails."""
    return asyncio.run(_report(Services(load_settings(**settings))))


async def _report(services: Services) -> bool:
    checks = {
        "home": _home,
        "guides": _guides,
        "weather": _weather,
        "places": _places,
        "geocoder": _geocoder,
        "routes": _routes,
        "model": _models,
        "mcp": _servers,
    }
    healthy = True
    try:
        for subject, check in checks.items():
            try:
                async for verdict, detail in check(services):
                    print(f"{verdict:5}{subject:9}{detail}", flush=True)
                    healthy = healthy and verdict != "FAIL"
            except TripwrightError as error:
                print(f"FAIL {subject:9}{error}", flush=True)
                healthy = False
    finally:
        await services.close()
    return healthy


async def _home(services: Services) -> AsyncIterator[Diagnosis]:
    settings = services.settings
    if not settings.database_url and (told := await asyncio.to_thread(damage, settings.home)):
        raise StorageError(told)
    async with open_storage(settings):
        yield "ok", f"{settings.home}{'; threads and memory are in PostgreSQL' * bool(settings.database_url)}"


async def _guides(services: Services) -> AsyncIterator[Diagnosis]:
    atlas = services.atlas
    own = list(filter(None, map(atlas.guide, filter(atlas.is_users_own, atlas.cities))))
    guides = [f"{guide.city.label('en')} ({len(guide.places)} places)" for guide in own]
    guides += [f"{count} starter guides"] if (count := len(atlas.cities) - len(own)) else []
    yield "ok" if guides else "off", ", ".join(guides) or "none"


async def _weather(services: Services) -> AsyncIterator[Diagnosis]:
    city = (await services.find_towns("Beijing"))[0].city
    outlook = await services.weather(city, [services.clock.today(city.zone)])
    if outlook.error or outlook.offline:
        yield "FAIL" if outlook.error else "off", outlook.error or "offline, so plans use climate"
    else:
        yield "ok", f"{outlook.days[0].source} gives a forecast"


async def _places(services: Services) -> AsyncIterator[Diagnosis]:
    """Each service gets the least question that shows it works."""
    places, sources = services.places, services.places.open_data
    if not services.settings.live_places:
        yield "off", "live_places is false, so plans use guides alone"
        return
    yield await _tried("Overpass", sources.overpass.ping())
    yield await _tried("Wikidata", sources.wikidata.ping())
    yield await _tried("Wikivoyage", sources.wikivoyage.ping())
    if places.amap:
        yield await _tried("Amap", places.amap.spots("故宫", _beijing(services)))
    else:
        yield "off", "no Amap; set TRIPWRIGHT_AMAP_KEY for mainland China"


async def _geocoder(services: Services) -> AsyncIterator[Diagnosis]:
    if nominatim := services.places.nominatim:
        yield await _tried("Nominatim", nominatim.ping())


async def _routes(services: Services) -> AsyncIterator[Diagnosis]:
    routes, city = services.routes, _beijing(services)
    a, b = (Place(id="", name="", kind="sight", lat=city.lat + north, lon=city.lon) for north in (0, 0.01))
    if routes.amap:
        yield await _tried("Amap", routes.amap.measure(city, a, b, "walk"))
    for osrm in routes.osrm:
        yield await _tried(f"OSRM ({osrm.mode})", osrm.measure([(a, b)]))
    if routes.motis:
        yield await _tried(routes.motis.source, routes.motis.measure(a, b, services.clock.now(city.zone)))
    if not routes.serves(city):
        settings = services.settings
        is_set = settings.osrm_foot_url or settings.osrm_car_url or settings.motis_url or settings.amap_key
        hint = "set TRIPWRIGHT_OSRM_FOOT_URL, TRIPWRIGHT_OSRM_CAR_URL or TRIPWRIGHT_AMAP_KEY"
        yield "off", f"travel times are estimates; {'offline' if is_set else hint}"


def _beijing(services: Services) -> City:
    return services.atlas.towns("beijing")[0].city


async def _tried(service: str, question: Awaitable[object]) -> Diagnosis:
    try:
        await question
    except ServiceError as error:
        return "off" if isinstance(error, OfflineError) else "FAIL", str(error)
    return "ok", f"{service} answers"


async def _models(services: Services) -> AsyncIterator[Diagnosis]:
    users: dict[Model, list[str]] = {}
    for agent in get_args(Agent):
        if model := services.model(agent):
            users.setdefault(model, []).append(agent)
    if not users:
        yield "off", "none, so the local reader does the work; set TRIPWRIGHT_MODEL or BAI_LIAN_KEY"
    for model, agents in users.items():
        where = f"{model.endpoint.model} at {urlsplit(model.endpoint.url).hostname} ({model.profile.name})"
        try:
            works, abilities = await _abilities(model, services)
            yield "ok" if works else "FAIL", f"{where}, for {', '.join(agents)}: {abilities}"
        except ModelError as error:
            yield (
                "off" if error.reason == "offline" else "FAIL",
                f"{where}: {Voice('en').word('model_faults', error.reason)}",
            )


async def _abilities(model: Model, services: Services) -> tuple[bool, str]:
    """Whether it gives JSON, without which it is of no use; and what was found, with what to change."""
    started, declared = time.perf_counter(), model.profile
    asked = [HumanMessage('What is the capital of France? Reply with JSON only: {"capital": …}')]
    reply = await model.complete(asked, most_tokens=200, schema=_CAPITAL)
    found = [f"streams in {time.perf_counter() - started:.1f} s"]
    if gives_json := "capital" in (find_json(reply.text) or {}):
        found.append(f"gives JSON ({model.profile.json_mode})")
    elif reply.cut_off:
        found.append("was cut off: set TRIPWRIGHT_MODEL_PROFILE=plain, or raise TRIPWRIGHT_THINKING_TOKENS")
    else:
        found.append("gave no JSON: try another model")
    if model.profile != declared:
        found.append(
            f"refused the profile {declared.name}: set TRIPWRIGHT_MODEL_PROFILE to one of {', '.join(PROFILES)}"
        )
    return gives_json, "; ".join([*found, await _tool_calls(model, services)])


async def _tool_calls(model: Model, services: Services) -> str:
    if not model.profile.native_tools:
        return "tools by text"
    clock, asked = convert_to_openai_tool(services.tools["current_time"]), HumanMessage("Call current_time for Tokyo.")
    try:
        if (await model.complete([asked], most_tokens=200, tools=[clock])).calls:
            return "calls tools"
    except ModelError as error:
        if error.lasting:
            raise
    return "called no tool: " + ", or ".join(
        filter(None, [model.profile.tools_hint, "set TRIPWRIGHT_TOOL_CALLING=text"])
    )


async def _servers(services: Services) -> AsyncIterator[Diagnosis]:
    if not services.servers:
        yield "off", "no servers; set TRIPWRIGHT_MCP_CONFIG"
        return
    tools, dead = await services.all_tools()
    for name, why in dead.items():
        yield "FAIL", f"{name}: {why}"
    if remote := [
        (title_of(tool) or name) + " (asks first)" * needs_approval(tool)
        for name, tool in tools.items()
        if name not in services.tools
    ]:
        yield "ok", ", ".join(remote)
