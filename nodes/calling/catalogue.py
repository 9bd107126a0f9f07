"""The tools and experts that can be called, as a model is shown them."""

import json
from typing import Any, NamedTuple

from langchain_core.tools import BaseTool
from langchain_core.utils.function_calling import convert_to_openai_tool

from tripwright.nodes.context import Context
from tripwright.nodes.experts.team import EXPERTS
from tripwright.nodes.state import Json, State
from tripwright.trip.model.notes import warning

BUILT_IN = {"current_time", "find_place", "get_weather", *EXPERTS}


class Listing(NamedTuple):
    name: str
    description: str
    parameters: Json

    @property
    def schema(self) -> Json:
        return {"type": "function", "function": self._asdict()}

    @property
    def signature(self) -> str:
        required = self.parameters.get("required", [])
        properties = self.parameters.get("properties", {}).items()
        return ", ".join(f"{name}{'' if name in required else '?'}: {_type(spec)}" for name, spec in properties)


def _type(spec: Any) -> str:
    """Short where the type is simple; a nested one stays whole, or the model could not fill it."""
    if not isinstance(spec, dict):
        return "any"
    if "anyOf" in spec:
        kind = "|".join(_type(option) for option in spec["anyOf"] if option != {"type": "null"})
    elif {"enum", "properties", "items"} & set(spec):
        kind = json.dumps(
            {k: v for k, v in spec.items() if k not in ("title", "description")},
            ensure_ascii=False,
            separators=(",", ":"),
        )
    else:
        kind = str(spec.get("format") or spec.get("type", "any"))
    return f"{kind} ({spec['description']})" if spec.get("description") else kind


async def available(context: Context) -> dict[str, BaseTool]:
    tools, dead = await context.services.all_tools(EXPERTS)
    for server, why in dead.items():
        context.note(warning("server_dead", server=server, reason=why))
    return tools


async def catalogue(state: State, context: Context) -> list[Listing]:
    """A question of the weather or the time gets no experts, or a small model would plan a trip for it."""
    experts = {} if state.job.kind in ("weather", "time") else EXPERTS
    described = [convert_to_openai_tool(tool)["function"] for tool in (await available(context)).values()]
    described += [
        convert_to_openai_tool(expert.arguments)["function"] | {"name": name, "description": expert.description}
        for name, expert in reversed(experts.items())  # a small model takes the first that fits
    ]
    return [
        Listing(each["name"], " ".join(each.get("description", "").split())[:600], each["parameters"])
        for each in described
    ]
