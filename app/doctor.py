"""`tripwright doctor`: tries each thing that is set up, and says how it answered."""

import asyncio
import time
from collections.abc import AsyncIterator
from typing import Any, Literal, get_args
from urllib.parse import urlsplit

from langchain_core.messages import HumanMessage
from langchain_core.utils.function_calling import convert_to_openai_tool

from tripwright.graph.storage import open_checkpointer
from tripwright.tools.invoking import needs_approval
from tripwright.tools.model.client import Model
from tripwright.tools.model.replies import ModelError, find_json
from tripwright.tools.services import Services
from tripwright.tools.settings import Agent, load_settings
from tripwright.trip.errors import TripwrightError
from tripwright.trip.wording.phrases import Voice

Finding = tuple[Literal["ok", "off", "FAIL"], str, str]

_CAPITAL = {"type": "object", "properties": {"capital": {"type": "string"}}, "required": ["capital"]}


def examine(**settings: Any) -> bool:
    """Prints as it goes. False if anything that is set up fails."""
    return asyncio.run(_report(Services(load_settings(**settings))))


async def _report(services: Services) -> bool:
    healthy = True
    try:
        for check in (_home, _guides, _weather, _models, _servers):
            try:
                async for verdict, subject, detail in check(services):
                    print(f"{verdict:5}{subject:9}{detail}", flush=True)
                    healthy = healthy and verdict != "FAIL"
            except TripwrightError as error:
                print(f"FAIL {check.__name__[1:]:9}{error}", flush=True)
                healthy = False
    finally:
        await services.close()
    return healthy


async def _home(services: Services) -> AsyncIterator[Finding]:
    async with open_checkpointer(services.settings.home):
        yield "ok", "home", str(services.settings.home)


async def _guides(services: Services) -> AsyncIterator[Finding]:
    guides = [f"{guide.city.label('en')} ({len(guide.places)} places)" for guide in services.atlas.guides()]
    yield "ok" if guides else "off", "guides", ", ".join(guides) or "none"


async def _weather(services: Services) -> AsyncIterator[Finding]:
    city = (await services.find_towns("Beijing"))[0].city
    outlook = await services.weather(city, [services.clock.today(city.zone)])
    if outlook.error or outlook.offline:
        yield "FAIL" if outlook.error else "off", "weather", outlook.error or "offline, so plans use climate"
    else:
        yield "ok", "weather", f"{outlook.days[0].source} gives a forecast"


async def _models(services: Services) -> AsyncIterator[Finding]:
    users: dict[Model, list[str]] = {}
    for agent in get_args(Agent):
        if model := services.model(agent):
            users.setdefault(model, []).append(agent)
    if not users:
        yield "off", "model", "none, so the rules do the work; set TRIPWRIGHT_MODEL or BAI_LIAN_KEY"
    for model, agents in users.items():
        where = f"{model.endpoint.model} at {urlsplit(model.endpoint.url).hostname} ({model.dialect.name})"
        try:
            yield "ok", "model", f"{where}, for {', '.join(agents)}: {await _abilities(model, services)}"
        except ModelError as error:
            yield (
                "off" if error.reason == "offline" else "FAIL",
                "model",
                f"{where}: {Voice('en').word('model_faults', error.reason)}",
            )


async def _abilities(model: Model, services: Services) -> str:
    started = time.perf_counter()
    asked = [HumanMessage('What is the capital of France? Reply with JSON only: {"capital": …}')]
    reply = await model.complete(asked, most_tokens=200, schema=_CAPITAL)
    seconds = time.perf_counter() - started
    json = "gives JSON" if "capital" in (find_json(reply.text) or {}) else "gave no JSON"
    calls = []
    if model.dialect.native_tools:
        clock = convert_to_openai_tool(services.tools["current_time"])
        try:
            calls = (
                await model.complete([HumanMessage("Call current_time for Tokyo.")], most_tokens=200, tools=[clock])
            ).calls
        except ModelError as error:
            if error.lasting:
                raise
    tools = (
        "calls tools"
        if calls
        else "called no tool; try tool_calling=text"
        if model.dialect.native_tools
        else "tools by text"
    )
    return f"streams in {seconds:.1f} s; {json} ({model.dialect.json_mode}); {tools}"


async def _servers(services: Services) -> AsyncIterator[Finding]:
    if not services.servers:
        yield "off", "mcp", "no servers; set TRIPWRIGHT_MCP_CONFIG"
        return
    tools, dead = await services.all_tools()
    for name, why in dead.items():
        yield "FAIL", "mcp", f"{name}: {why}"
    if remote := [
        name + " (asks first)" * needs_approval(tool) for name, tool in tools.items() if name not in services.tools
    ]:
        yield "ok", "mcp", ", ".join(remote)
