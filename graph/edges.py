"""The conditional edges."""

from langgraph.graph import END
from langgraph.types import Send

from tripwright.nodes.gatekeeper import EXPERTS
from tripwright.nodes.state import State


async def as_steered(state: State) -> list[str | Send]:
    """Goes where the node said. Each call to a tool is sent by itself, so each is run and saved by itself."""
    targets: list[str | Send] = [name for name in state["next"] if name != "tool"]
    if "tool" in state["next"]:
        runnable = [call for call in state["calls"] if call["tool"] not in EXPERTS and call["stage"] != "unapproved"]
        targets += [Send("tool", {"course": state["course"], "calls": [call]}) for call in runnable]
    return targets


async def to_caller(state: State) -> str:
    return state["caller"]


async def after_respond(state: State) -> str:
    """A question is written as a reply first, so that a plain chat shows it, and only then waited on."""
    return "clarify" if state["result"]["pending"] else END
